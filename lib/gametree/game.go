// Package gametree searches two-player games of perfect information in which one player, Max,
// wants a high score and the other, Min, a low one.
//
// Describe a game of your own as a [Game], or write out a small tree for [Parse]. A search walks
// the tree and remembers nothing, so it needs memory only for one line of play, and its time
// grows with the nodes visited: it reaches some tens of millions of them in a few seconds.
package gametree

import (
	"context"
	"errors"
	"fmt"

	"lectern/lib/interrupt"
)

// A Player is [Max] or [Min].
type Player bool

// The two players.
const (
	Max Player = false // wants the score high, and moves first unless told otherwise
	Min Player = true  // wants the score low
)

// String returns "Max" or "Min".
func (p Player) String() string {
	if p == Max {
		return "Max"
	}
	return "Min"
}

// GoString returns the player's name in Go.
func (p Player) GoString() string { return "gametree." + p.String() }

func (p Player) prefers(a, b int) bool { return p == Max && a > b || p == Min && a < b }

// A Game gives the rules, over states of type S.
type Game[S any] struct {
	// Moves lists the states one move away, in the order to search them; none when play is over.
	Moves func(S) []S
	// Score gives the result of a state that has no moves.
	Score func(S) int
	// MaxToMove says whose turn it is. If it is nil the players alternate, and Max moves first
	// from whichever state a search starts at.
	MaxToMove func(S) bool
}

// A Result is what a search found, and the work that it did.
type Result struct {
	Value  int // the score when both play their best
	Best   int // the index, among the start's moves, of the first best one; -1 if it has none
	Nodes  int // states visited, leaves included
	Leaves int // states scored
	Cuts   int // branches left out, each counted once however much lies below it
}

// String gives the value and the counts.
func (r Result) String() string {
	return fmt.Sprintf("value %d (%d nodes, %d leaves, %d cuts)", r.Value, r.Nodes, r.Leaves, r.Cuts)
}

// ErrTooDeep means that a line of play went on for more than 10,000 moves, as it does when the
// game can cycle.
var ErrTooDeep = errors.New("a line of play does not end")

const maxDepth = 10_000

// A walk is what all searches share: the counts, and the reason for stopping early.
type walk[S any] struct {
	game    Game[S]
	counts  Result
	shallow bool // alpha-beta makes no deep cut-offs
	ctx     context.Context
	err     error
}

func (g Game[S]) walk(ctx context.Context) *walk[S] {
	if g.Moves == nil {
		panic("gametree: Game.Moves is nil")
	}
	return &walk[S]{game: g, ctx: ctx}
}

// visit counts a state and lists its moves. After an error it lists none, so the search unwinds.
func (w *walk[S]) visit(s S, depth int) []S {
	interrupt.Check()
	if w.err == nil && depth > maxDepth {
		w.err = fmt.Errorf("gametree: %w: after %d moves it is at %v; can the game cycle?", ErrTooDeep, depth, s)
	}
	if w.err == nil && w.counts.Nodes%256 == 0 && w.ctx.Err() != nil {
		w.err = fmt.Errorf("gametree: stopped after %d nodes: %w", w.counts.Nodes, w.ctx.Err())
	}
	if w.err != nil {
		return nil
	}
	w.counts.Nodes++
	return w.game.Moves(s)
}

func (w *walk[S]) score(s S) int {
	if w.err != nil {
		return 0 // s may be no leaf, and the result is thrown away
	}
	if w.game.Score == nil {
		panic("gametree: Game.Score is nil")
	}
	w.counts.Leaves++
	return w.game.Score(s)
}

func (w *walk[S]) player(s S, depth int) Player {
	if w.game.MaxToMove == nil {
		return depth%2 == 1
	}
	return Player(!w.game.MaxToMove(s))
}

func (w *walk[S]) result(value, best int) (Result, error) {
	if w.err != nil {
		return Result{}, w.err
	}
	w.counts.Value, w.counts.Best = value, best
	return w.counts, nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
