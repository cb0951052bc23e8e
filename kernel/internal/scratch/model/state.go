// Package model says what a cell does to a session. The kernel, the page and the grader all ask it, and differ
// only in what they do with the answer: a kernel runs each Run at once, and the others note it for later.
//
// It decides everything that a user can see from the source alone, so that they cannot disagree:
//
//   - route.go: whether a cell is GoNB's or a scratch cell.
//   - borrow.go: how a scratch cell gets copies of GoNB's variables, and when it takes them for good.
//   - ties.go: which variables may share memory, and so which earlier steps a value comes from.
//   - stale.go: which variables a redefinition spoils.
//   - execute.go: the Runs that a scratch cell needs, in order, and outcome.go: the State after each.
//
// What a running program reports is used only for how far it got, and in saved.go, to make a replay shorter.
// A State never changes, so the page can keep one for each cell. docs/architecture.md has the rules in full.
package model

import (
	"maps"
	"slices"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/effects"
	"lectern/kernel/internal/scratch/protocol"
	"lectern/kernel/internal/scratch/typecheck"
)

// A Mode says where the values of a session are.
type Mode int

// The modes.
const (
	Plugins  Mode = iota // in the worker
	Replay               // in the history of a kernel, whose cells have run
	Planning             // in the history of cells that have not run, on a disk that is still empty
)

// A Variable is one of the notebook's, or a part of the world.
type Variable = typecheck.Variable

// The world is two more variables, which have no storage.
var (
	process = &Variable{ID: -1, Name: "what earlier cells left in the process"}
	disk    = &Variable{ID: -2, Name: "the files"}
)

// A State is a session between cells.
type State struct {
	*typecheck.Scope
	Mode Mode

	facts    map[*Variable]fact
	untold   map[string]int    // the cell that took each variable from GoNB, until a %% cell has said so
	compiled map[string]uint64 // the version of each declaration that was compiled last
	hasTimer bool              // something may wake a goroutine with no other's help
	// initialisers is shared by all states, by the digest of each.
	initialisers map[uint64]*initialiser
}

// A fact is what is known of one variable.
type fact struct {
	family    int            // the same for all that are tied together; 0 if it is alone
	addressed bool           // a pointer to it may have been kept
	holds     effects.Traits // of the code inside it
	// the parts of the world that it is tied to: Process, Disk; and Lasting if a package may keep it
	exposed  effects.Traits
	madeWith map[dependency]uint64
	recipe   uint64 // of a copy of one of GoNB's: see borrow.go

	last     *Event             // the latest that may have changed it
	portrait *protocol.Portrait // as it was last seen
}

// New returns an empty session.
func New(mode Mode) *State {
	return &State{
		Scope: typecheck.New(), Mode: mode, untold: map[string]int{}, compiled: map[string]uint64{},
		facts:        map[*Variable]fact{process: {exposed: effects.Process}, disk: {exposed: effects.Disk}},
		initialisers: map[uint64]*initialiser{},
	}
}

// with returns a state that has other names, and may be changed apart from s.
func (s *State) with(scope *typecheck.Scope) *State {
	next := *s
	next.Scope, next.facts = scope, maps.Clone(s.facts)
	next.untold, next.compiled = maps.Clone(s.untold), maps.Clone(s.compiled)
	return &next
}

func (s *State) update(v *Variable, change func(*fact)) {
	f := s.facts[v]
	change(&f)
	s.facts[v] = f
}

func (s *State) isNamed(v *Variable) bool { return s.Value(v.Key) == v }

// Last returns the latest event that may have changed the variable, or nil.
func (s *State) Last(v *Variable) *Event { return s.facts[v].last }

// Portrait returns the variable as it was last seen, or nil.
func (s *State) Portrait(v *Variable) *protocol.Portrait { return s.facts[v].portrait }

// Adopt returns the state after a cell that GoNB has accepted.
func (s *State) Adopt(cell engine.Cell, packages typecheck.Packages) *State {
	d, err := s.Draft(cell, packages, true)
	if err != nil {
		return s
	}
	next := s.with(d.Adopt(s.Scope))
	next.dropStaleCopies(packages)
	return next
}

// Remove returns the state after %rm, and whether the name meant anything.
func (s *State) Remove(name string, packages typecheck.Packages) (next *State, known bool) {
	next = s.with(s.Clone())
	known = next.Scope.Remove(name)
	next.dropStaleCopies(packages)
	return next, known
}

// Restart returns the state once the values are gone, and the names of the variables that are lost.
func (s *State) Restart(why string) (next *State, lost []string) {
	next = New(s.Mode)
	next.Scope, next.initialisers = s.Clone(), s.initialisers
	for _, v := range s.Variables() {
		if next.Lose(v, why) {
			lost = append(lost, v.Name)
		}
	}
	return next, lost
}

// Reset returns the state after %reset, which leaves only the files.
func (s *State) Reset() *State {
	next := New(s.Mode)
	next.Scope = s.Emptied()
	return next.WithDisk(s)
}

// WithDisk returns the state with the files as a program of GoNB's has left them.
func (s *State) WithDisk(after *State) *State {
	next := s.with(s.Scope)
	for v, f := range s.facts {
		if f.exposed&effects.Disk != 0 && after.Last(v) != nil {
			next.update(v, func(f *fact) { f.last = after.Last(v) })
		}
	}
	return next
}

// AsProgram returns the state as a program of GoNB's finds it: with the files, and nothing else.
func (s *State) AsProgram() *State {
	fresh, _ := s.Restart("")
	return fresh.WithDisk(s)
}

// Apart returns a kernel's names as a program that is planned by itself finds them. The files are really there.
func (s *State) Apart() *State {
	fresh, _ := s.Restart("")
	fresh.Mode = Planning
	return fresh
}

func sortedByID[T any](variables map[*Variable]T) []*Variable {
	return slices.SortedFunc(maps.Keys(variables), func(a, b *Variable) int { return a.ID - b.ID })
}
