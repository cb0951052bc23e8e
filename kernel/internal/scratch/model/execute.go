package model

import (
	"errors"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/effects"
	"lectern/kernel/internal/scratch/typecheck"
)

// A Run is a unit that is ready to be run, and what it may do.
type Run struct {
	*typecheck.Unit
	Before *State
	// Prelude marks a run that only initialises GoNB's variables for the cell. GoNB has shown what that prints.
	Prelude bool
	Traits  effects.Traits
	// Reads holds the variables whose earlier values it may depend on, and Named those of them that it names.
	Reads, Named, Writes []*Variable
	Shared               []int // those of the Writes that goroutines may have, by id
	// PrintingWrites is set for %vars if a String method or the like may change a variable.
	PrintingWrites bool

	effects     []effects.Effect // of each step
	makesCopies bool
	taken       typecheck.Names
	told        []string
	replaces    *typecheck.Scope // what its vars meant before it, if it declares any for GoNB
}

// A Machine runs a unit, or takes note of it. Its outcome is nil if nothing has run.
type Machine func(*Run) (*Outcome, error)

// Listing returns the cell that gives the values of all variables to hook.List, in the order of Variables.
func (s *State) Listing() engine.Cell {
	source := listCall
	for _, v := range s.Variables() {
		source += v.Key + ","
	}
	return engine.Cell{Source: source + ");"}
}

const listCall = typecheck.Hook + ".List("

// Execute gives a machine the runs of a scratch cell, and returns the state after them. Mostly there is one,
// but a prelude may have to come first, and a cell may have to be divided. It stops at the first run
// that does not reach its end. An error that is not the machine's is an *engine.Failure.
func (s *State) Execute(cell engine.Cell, packages typecheck.Packages, machine Machine) (*State, error) {
	for parts := []engine.Cell{cell}; len(parts) > 0; {
		run, err := s.plan(parts[0], packages)
		if refusal, ok := errors.AsType[typecheck.Rebinding](err); ok && len(parts) == 1 {
			parts, err = s.Divide(parts[0], packages, refusal)
			if err == nil {
				continue
			}
		}
		if err != nil {
			return s, err
		}
		next, ended, err := run.on(machine)
		if next != nil {
			s = next
		}
		if err != nil || !ended {
			return s, err
		}
		if !run.Prelude {
			parts = parts[1:]
		}
	}
	return s, nil
}

func (r *Run) on(machine Machine) (next *State, ended bool, err error) {
	r.forecast()
	o, err := machine(r)
	if o == nil {
		return nil, false, err
	}
	return r.after(o), o.Steps == len(r.Steps), err
}

// plan returns the cell's own run, or a prelude that must come before it.
func (s *State) plan(cell engine.Cell, packages typecheck.Packages) (*Run, error) {
	d, err := s.Draft(cell, packages, false)
	if err != nil {
		return nil, err
	}
	if d.Declares && len(d.Steps) > 0 && !s.usesScratch(d) {
		return s.planVars(d)
	}
	// GoNB's variables are to be as the cell's own declarations make them.
	declared := s.with(d.Commit(0))
	if len(d.Own) > 0 {
		declared.dropStaleCopies(packages)
		for _, v := range d.Variables() {
			if !declared.isNamed(v) {
				d.Lose(v, "")
			}
		}
	}
	used := d.EarlierNames(typecheck.Running)
	run, err := s.check(d)
	if err != nil { // a name can mean more once it has a value: see typecheck's resolver
		return s.with(s.Clone()).borrow(used.Sorted(), d, nil, err)
	}
	if strings.HasPrefix(cell.Source, listCall) {
		run.onlyLook()
	}
	declared = s.with(d.Commit(0))
	run.taken = declared.taken(run, used)
	prelude, err := declared.borrow(slices.Concat(run.taken.Sorted(), used.Sorted()), d, run, nil)
	if prelude == run {
		s.addNotices(run)
	}
	return prelude, err
}

// borrow returns a prelude if any of the names needs one, and otherwise the cell's own run or error.
func (s *State) borrow(names []string, d *typecheck.Draft, own *Run, failure error) (*Run, error) {
	due := s.due(names, d.Packages)
	if len(due) == 0 {
		return own, failure
	}
	prelude, err := s.prelude(due, d.Packages, d.Number)
	switch {
	case err == nil && own != nil:
		prelude.Lost, prelude.Notices = own.Lost, own.Notices
	case err != nil && failure != nil:
		return nil, failure
	case err != nil && len(d.Own) > 0:
		return nil, &engine.Failure{Name: engine.Refused, Cell: d.Number, Message: fmt.Sprintf(
			"this cell uses %s, and also redefines what that was made with; put the declarations in a cell of their own", due[0].Names[0])}
	}
	return prelude, err
}

// planVars is plan for a cell whose vars are to be GoNB's. It makes copies of them at once, for all to see.
func (s *State) planVars(d *typecheck.Draft) (*Run, error) {
	names := slices.Concat(d.EarlierNames(typecheck.Running).Sorted(), namesOf(d.DeclareVars()))
	declared := s.with(d.Scope)
	declared.dropStaleCopies(d.Packages)
	d.Initialise(declared.due(names, d.Packages))
	run, err := declared.check(d)
	if err == nil {
		run.makesCopies, run.replaces = true, s.Scope
	}
	return run, err
}

// check type-checks a draft, without the variables that it makes stale, and finds the effects of its steps.
func (s *State) check(d *typecheck.Draft) (*Run, error) {
	losses, notices := s.stale(d.Scope)
	unit, err := d.Check(losses...)
	if err != nil {
		return nil, err
	}
	unit.Notices = append(unit.Notices, notices...)
	run, file := &Run{Unit: unit, Before: s}, effects.Read(unit.File)
	file.Boxes = func(object *types.Var) []string { return d.Boxes[unit.VariableFor(object)] }
	if surveyor, ok := d.Packages.(Surveyor); ok {
		file.Survey = surveyor.Survey
	}
	for _, step := range unit.Steps {
		effect := file.Effect(step.Statement)
		run.effects, run.Traits = append(run.effects, effect), run.Traits|effect.Traits
	}
	return run, nil
}

// A Surveyor is Packages that can tell from a package's source what one of its functions may do.
type Surveyor interface {
	Survey(types.Object) effects.Traits
}

func (r *Run) keyOf(object *types.Var) string {
	if v := r.VariableFor(object); v != nil {
		return v.Key
	}
	return object.Name()
}

// onlyLook is for %vars, which calls no method of the notebook's if one may change anything.
func (r *Run) onlyLook() {
	effect := &r.effects[0]
	r.PrintingWrites = effect.Traits&^(effects.Chance|effects.Stateful) != 0
	for object, use := range effect.Uses {
		r.PrintingWrites = r.PrintingWrites || use&effects.Changes != 0
		effect.Uses[object] = effects.Reads
	}
	effect.Traits, r.Traits = 0, 0
}

// addNotices says which reading was taken where two are fair.
func (s *State) addNotices(r *Run) {
	d := r.Draft
	notice := func(format string, args ...any) { r.Notices = append(r.Notices, fmt.Sprintf(format, args...)) }
	if d.HasMain && len(s.untold) > 0 {
		for _, key := range d.EarlierNames(typecheck.Sharing).Sorted() {
			if cell, ok := s.untold[key]; ok && d.IsScratch(key) {
				advice := "Declare it again"
				if holder := s.pointerTo(d.Value(key), d); holder != nil {
					advice = fmt.Sprintf("As %s may point to it, remove it with %%rm and declare it again", holder.Name)
				}
				notice("%s is no longer fresh in each %%%% cell: it goes on from the value that cell %d gave it. %s to start afresh", key, cell, advice)
				r.told = append(r.told, key)
			}
		}
	}
	for _, step := range r.Steps {
		for _, v := range step.Defines {
			old := d.Value(v.Key)
			if old == nil {
				continue
			}
			if s.Mode != Planning && old.LaunchedBy != 0 && old.Exposed && s.facts[old].exposed&effects.Process != 0 {
				which := map[bool]string{true: "new", false: "old"}[old == v]
				notice("a goroutine of cell %d that still runs has the %s %s; %%reset ends it", old.LaunchedBy, which,
					v.Name)
			}
			if holder := s.pointerTo(old, d); old != v && holder != nil && typecheck.HoldsFunc(holder.Type) {
				notice("%s has a new type, so it is a new variable; %s goes on using the old one until you declare it again", v.Name, holder.Name)
			}
		}
	}
}

// IsOneEvent reports whether the steps can only be replayed together: they may jump, or share what is typed,
// or be timed, or have to show what they showed before.
func (r *Run) IsOneEvent() bool {
	return r.IsRechecked() || r.Traits&(effects.Input|effects.Clock) != 0 || r.Jumps()
}

// IsRechecked holds for a run with goroutines, whose replay is to show and leave what it did. That takes all
// of its steps, so none may act outside.
func (r *Run) IsRechecked() bool {
	return r.Before.Mode == Replay && r.Traits&(effects.Racy|effects.Outside) == effects.Racy
}

// MayBeWoken reports whether the run may go on although all goroutines wait for each other.
func (r *Run) MayBeWoken() bool { return r.Before.hasTimer || r.Traits&effects.Timer != 0 }

// IsUncompiled reports whether the cell has a function or a type that has not been compiled as it now is.
func (r *Run) IsUncompiled() bool {
	return slices.ContainsFunc(r.Draft.Own, func(decl *typecheck.Decl) bool {
		return decl.Kind != cellsrc.Const && len(decl.Names) > 0 &&
			r.Before.compiled[decl.Names[0]] != r.Version(decl.Names[0])
	})
}

// Renews gives the keys of the types whose values inside interfaces are to get new methods first.
func (r *Run) Renews() map[string]string {
	keys := map[string]string{}
	for _, names := range r.Draft.Boxes {
		for _, name := range names {
			if r.Pkg.Scope().Lookup(name) != nil && r.Before.compiled[name] != r.Version(name) {
				keys[name] = r.Key(name)
			}
		}
	}
	return keys
}

// Said returns what the user is to be told of the run.
func (r *Run) Said() []string {
	said := slices.Clone(r.Notices)
	for _, loss := range r.Lost {
		if r.Draft.Keys[loss.Variable.Name] == "" {
			said = append(said, fmt.Sprintf("the variable %s is lost: %s", loss.Variable.Name, loss.Why))
		}
	}
	return said
}
