// Package replay writes a session as one ordinary Go program: it runs, unseen, the earlier steps that a
// cell depends on, and then the cell. That is how scratch cells are compiled where there are no plugins,
// and how cells run in the published page and in the grader. Package model says which steps those are.
//
// The package touches no process and no file, so that it can itself be compiled to WebAssembly.
package replay

import (
	"go/types"
	"slices"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/model"
	"lectern/kernel/internal/scratch/typecheck"
)

// RuntimePath is the import path of the package that every program links.
const RuntimePath = "lectern/kernel/internal/scratch/replay/stage"

// ZonesPath is that of the package which a program also links if it loads a time zone.
const ZonesPath = "time/tzdata"

// EntryFunc is what a program that is Embedded has in place of main. It takes the index of a plan, and
// a func that is told the Place of each earlier step as it starts, and "" once they have all run.
const EntryFunc = typecheck.Mark + "entry"

// Options say what a program is for.
type Options struct {
	// Embedded leaves out main, and leaves chance, the clock and maps as they are.
	Embedded  bool
	InKernel  bool // variables are checked and saved, and the cell can be interrupted
	Traced    bool // the cell reports its steps: see package instrument
	Pictures  bool // lib/show can be imported, for the echo
	Raw       bool // for %vars: see values.List
	WholeEcho bool // see values.Echoer
}

// A Plan is a run to make after all that it depends on.
type Plan struct {
	Args, Env []string
	Failures  []*engine.Failure // of the cells above

	run     *model.Run
	seed    uint64
	shown   []*model.Event // the cell's earlier runs, which the user is to see
	notices []string
	hint    func() string
}

// PlanOf returns the plan of a run in a kernel. Its error is an *engine.Failure.
func PlanOf(run *model.Run, seed uint64) (*Plan, error) {
	return &Plan{run: run, seed: seed}, refusal(run)
}

// Unit returns the cell as it was checked.
func (p *Plan) Unit() *typecheck.Unit { return p.run.Unit }

// history returns, in order, the events that the plan has to make again.
func (p *Plan) history() []*model.Event {
	roots := slices.Clone(p.shown)
	for _, v := range p.run.Reads {
		roots = append(roots, p.run.Before.Last(v))
	}
	return model.History(roots...)
}

// Cells returns those above whose statements the plan runs.
func (p *Plan) Cells() (cells []int) {
	for _, e := range p.history() {
		if e.Run != nil && !e.Run.Draft.Declares {
			cells = append(cells, e.Run.Draft.Number)
		}
	}
	slices.Sort(cells)
	return slices.Compact(cells)
}

// Agrees reports whether two plans can share a program, in which each type has its name only once.
func (p *Plan) Agrees(other *Plan) bool {
	return !slices.ContainsFunc(p.run.Parts, func(part typecheck.Part) bool {
		isType := part.Decl != nil && part.Decl.Kind == cellsrc.Type && len(part.Decl.Names) > 0
		return isType && other.run.Pkg.Scope().Lookup(part.Decl.Names[0]) != nil &&
			p.run.Version(part.Decl.Names[0]) != other.run.Version(part.Decl.Names[0])
	})
}

// A Program is one file of package main.
type Program struct {
	Source  string
	Imports []string

	plans []*Plan
}

// Write returns the program that makes a plan or, if it is Embedded, any one of several. Its error is an *engine.Failure.
func Write(options Options, plans ...*Plan) (*Program, error) {
	w := newWriter(options, plans)
	for _, plan := range plans {
		w.write(plan)
	}
	return w.finish(&Program{plans: plans})
}

// Uses yields each thing that the plan's code names, with the cell that names it.
func (p *Plan) Uses(yield func(cell int, object types.Object) bool) {
	for _, e := range append(p.history(), &model.Event{Run: p.run, To: len(p.run.Steps)}) {
		if e.Run == nil {
			continue
		}
		for name, object := range e.Run.Info.Uses {
			holds := func(step *typecheck.Step) bool {
				return step.Statement != nil && step.Statement.Pos() <= name.Pos() && name.Pos() < step.Statement.End()
			}
			step := slices.IndexFunc(e.Run.Steps, holds)
			cell, _ := e.Run.PlaceOf(name.Pos())
			if (step < 0 || e.From <= step && step < e.To) && !yield(cell, object) {
				return
			}
		}
	}
}
