package gametree

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// A Tree is a game written out in full, small enough to draw. Make one with [Parse] or
// [Game.Tree], or by hand; no node may be in it twice. Its methods take O(nodes) steps.
type Tree struct {
	Player   Player  // who moves here, unless it is a leaf
	Score    int     // of a leaf
	Children []*Tree // none for a leaf
}

var writtenOut = Game[*Tree]{
	Moves:     func(t *Tree) []*Tree { return t.Children },
	Score:     func(t *Tree) int { return t.Score },
	MaxToMove: func(t *Tree) bool { return t.Player == Max },
}

const maxTreeNodes = 2_000_000

// Tree writes out the game from start. It panics beyond 2 million nodes, and with [ErrTooDeep]
// if the game does not end.
func (g Game[S]) Tree(start S) *Tree {
	w := g.walk(context.Background())
	t := w.tree(start, 0)
	return must(t, w.err)
}

func (w *walk[S]) tree(s S, depth int) *Tree {
	if w.counts.Nodes >= maxTreeNodes {
		panic(fmt.Sprintf("gametree: the tree from start has more than %d nodes; search the Game instead of writing it out", maxTreeNodes))
	}
	moves := w.visit(s, depth)
	if len(moves) == 0 {
		return &Tree{Score: w.score(s)}
	}
	t := &Tree{Player: w.player(s, depth)}
	for _, next := range moves {
		t.Children = append(t.Children, w.tree(next, depth+1))
	}
	return t
}

// String writes the tree's shape and scores in the notation of [Parse].
func (t *Tree) String() string {
	if len(t.Children) == 0 {
		return strconv.Itoa(t.Score)
	}
	parts := make([]string, len(t.Children))
	for i, child := range t.Children {
		parts[i] = child.String()
	}
	return "(" + strings.Join(parts, " ") + ")"
}

// GoString returns the Go that makes the tree, as %#v and a failed check show it.
func (t *Tree) GoString() string {
	if t.alternatesFrom(Max) {
		return fmt.Sprintf("gametree.MustParse(%q)", t.String())
	}
	return fmt.Sprintf("&gametree.Tree{Player: %#v, Children: %#v}", t.Player, t.Children)
}

// alternatesFrom reports whether first moves at the root, and the players then take turns.
func (t *Tree) alternatesFrom(first Player) bool {
	for _, child := range t.Children {
		if t.Player != first || !child.alternatesFrom(!first) {
			return false
		}
	}
	return true
}

// Minimax is [Game.Minimax] on the tree.
func (t *Tree) Minimax() Result { return writtenOut.Minimax(t) }

// AlphaBeta is [Game.AlphaBeta] on the tree.
func (t *Tree) AlphaBeta() Result { return writtenOut.AlphaBeta(t) }

// Strategies is [Game.Strategies] on the tree.
func (t *Tree) Strategies(player Player) *big.Int { return writtenOut.Strategies(t, player) }

// A Bound is what a search has learnt of a node: Low ≤ its value ≤ High. An end of which
// nothing is known is math.MinInt or math.MaxInt.
type Bound struct{ Low, High int }

// String returns a text like "3", "≤2", "≥5" or "1…4".
func (b Bound) String() string {
	switch {
	case b.Low == b.High:
		return strconv.Itoa(b.Low)
	case b.Low == math.MinInt:
		return fmt.Sprint("≤", b.High)
	case b.High == math.MaxInt:
		return fmt.Sprint("≥", b.Low)
	}
	return fmt.Sprint(b.Low, "…", b.High)
}

// Trace runs [Tree.AlphaBeta] and returns, for each node that it visits, all that the leaves seen
// tell of its value. The nodes that are not in the map are those of the cut branches.
func (t *Tree) Trace() map[*Tree]Bound {
	learnt := map[*Tree]Bound{}
	g := writtenOut
	g.Moves = func(node *Tree) []*Tree {
		learnt[node] = Bound{node.Score, node.Score} // right for a leaf; deduce replaces the rest
		return node.Children
	}
	g.AlphaBeta(t)
	t.deduce(learnt)
	return learnt
}

// deduce is minimax on both ends of the bounds.
func (t *Tree) deduce(learnt map[*Tree]Bound) Bound {
	bound, visited := learnt[t]
	if !visited {
		return Bound{math.MinInt, math.MaxInt}
	}
	for i, child := range t.Children {
		b := child.deduce(learnt)
		if i == 0 || t.Player.prefers(b.Low, bound.Low) {
			bound.Low = b.Low
		}
		if i == 0 || t.Player.prefers(b.High, bound.High) {
			bound.High = b.High
		}
	}
	learnt[t] = bound
	return bound
}
