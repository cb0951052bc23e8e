// Package replay writes a session as one ordinary Go program: it runs, unseen, the earlier steps that a
// cell depends on, and then the cell. That is how scratch cells are compiled where there are no plugins,
// and how cells run in the published page and in the grader.
//
// The package touches no process and no file, so that it can itself be compiled to WebAssembly.
package replay

import (
	"fmt"
	"slices"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/typecheck"
)

// RuntimePath is the import path of the package that every program links.
const RuntimePath = "lectern/kernel/internal/scratch/replay/stage"

// Names in a program that is Embedded.
const (
	PastFunc = typecheck.Mark + "past"
	CellFunc = typecheck.CellFunc
)

// Options say what a program is for.
type Options struct {
	Seed uint64
	// Kept is for a session that has really run. Variables are checked against how they were last
	// seen, and saved afterwards; and the cell can be interrupted.
	Kept bool
	// Embedded leaves out main, and leaves chance, the clock and maps as they are. Other code calls
	// PastFunc and then CellFunc.
	Embedded  bool
	Pictures  bool // lib/show can be imported, for the echo
	Raw       bool // for %vars: see values.List
	WholeEcho bool // see values.Echoer

	shown []*typecheck.Event // the cell's earlier units, which the user is to see run
}

// A Program is one file of package main.
type Program struct {
	Source    string
	Imports   []string
	Args, Env []string
	Cells     []int // the earlier cells that it depends on
	// A Session sets these two.
	Skipped     []*engine.Failure // of the cells above that do not compile
	UsesScratch bool              // it runs more of the cells above than GoNB's initialisers

	unit    *typecheck.Unit
	watched []*typecheck.Variable
	probe   string // the key of the fact that it is to find, if it runs no cell
}

// Write returns the program that runs a unit. Its error is an *engine.Failure.
func Write(unit *typecheck.Unit, options Options) (*Program, error) {
	needs := unit.Needs()
	events := history(options.shown, needs.Reads)
	if err := refusal(unit, needs.Reads, events); err != nil {
		return nil, err
	}
	w := newWriter(options, unit, events)
	for _, e := range events {
		if slices.Contains(options.shown, e) {
			w.show()
		}
		w.rerun(e)
	}
	w.enter(unit)
	p := &Program{unit: unit}
	if options.Kept {
		digests := map[int]uint64{}
		for _, v := range slices.Concat(needs.Reads, needs.Writes) {
			if !unit.CanWatch(v) || slices.Contains(p.watched, v) {
				continue
			}
			if digest, known := v.Digest(); known && slices.Contains(needs.Reads, v) && v.Last() != nil && v.Last().Restores == nil {
				digests[v.ID] = digest
			} else if !slices.Contains(needs.Writes, v) {
				continue
			}
			p.watched = append(p.watched, v)
		}
		w.watch(p.watched, digests, true, needs.Watch.Launches)
	}
	w.show()
	w.run(unit)
	return w.finish(p, events)
}

// writeProbe returns a program that shows nothing, and portrays some variables. It tells whether the
// events of an outcome, if one is given, have changed them.
func writeProbe(key string, variables []*typecheck.Variable, last []*typecheck.Event, of *typecheck.Outcome, options Options) (*Program, error) {
	events := slices.DeleteFunc(history(last, nil), func(e *typecheck.Event) bool { return e.Doubt != nil })
	w, watching := newWriter(options, nil, events), false
	for _, e := range events {
		if e.Outcome == of && !watching {
			w.watch(variables, nil, false, true)
			watching = true
		}
		w.rerun(e)
	}
	if !watching {
		w.watch(variables, nil, false, true)
	}
	return w.finish(&Program{probe: key, watched: variables}, events)
}

// history returns, in order, some events and all that those and the variables' values have come from.
func history(roots []*typecheck.Event, variables []*typecheck.Variable) []*typecheck.Event {
	roots = slices.Clone(roots)
	for _, v := range variables {
		roots = append(roots, v.Last())
	}
	return typecheck.History(roots)
}

// obstacle says why an event must not or cannot happen again, or is "".
func obstacle(e *typecheck.Event) string {
	if e.Unit == nil || e.Outcome.Assumed {
		return ""
	}
	switch readings, timed := e.Outcome.Clock[e.From]; {
	case e.Outside != "":
		return "calls " + e.Outside + ", which acts outside the program and must not happen twice"
	case e.Outcome.Interrupted && e.To > e.Outcome.Steps:
		return "was interrupted half way"
	case timed && readings == "":
		return "read the clock too often for that to be recorded"
	case e.Varies && !e.Outcome.Compiled:
		return "may come out otherwise"
	}
	return ""
}

func refusal(unit *typecheck.Unit, reads []*typecheck.Variable, events []*typecheck.Event) error {
	at := slices.IndexFunc(events, func(e *typecheck.Event) bool { return obstacle(e) != "" })
	if at < 0 {
		return nil
	}
	e, name := events[at], ""
	for _, v := range reads { // the libraries' state comes first, so that a variable's name is preferred
		if slices.Contains(history(nil, []*typecheck.Variable{v}), e) {
			name = v.Name
		}
	}
	step := e.Unit.Steps[e.From]
	return &engine.Failure{
		Name: engine.Refused, Cell: unit.Number(),
		Message: fmt.Sprintf("this cell needs %s, and without plugins that means running cell %d again; but its line %d %s", name, step.Cell, step.Line, obstacle(e)),
		Detail:  []string{WayOut(name)},
	}
}

// WayOut says what to do about a variable that cannot be replayed.
func WayOut(name string) string {
	return "Make " + name + " in the cell that uses it, or keep what you need of it in numbers, strings, slices, maps or structs of them, which are saved."
}
