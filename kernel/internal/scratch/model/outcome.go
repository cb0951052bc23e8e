package model

import (
	"cmp"
	"maps"
	"slices"

	"lectern/kernel/internal/scratch/effects"
	"lectern/kernel/internal/scratch/protocol"
	"lectern/kernel/internal/scratch/typecheck"
)

// An Outcome is what became of a run.
type Outcome struct {
	protocol.Reply
	Compiled bool // and not interpreted
	Undone   bool // the step that did not finish has left no trace

	// A replay needs the rest.
	Seed  uint64  // of its random numbers and its maps' order
	Input string  // the lines that were typed for it
	Shown *string // what it printed, unless it also drew
	Name  string  // of a run that has not been made, for the program to say where it stopped

	// These are set once the machine has returned.
	Events []*Event
	Left   *State
}

// forecast finds what the run may read and write, if it reaches its end.
func (r *Run) forecast() {
	reads, writes, named := map[*Variable]bool{}, map[*Variable]bool{}, map[*Variable]bool{}
	s := r.Before.with(r.Draft.Commit(len(r.Steps)))
	for i := range r.Steps {
		a, event := r.action(i, true), &Event{}
		t := s.apply(a, event)
		for _, v := range t.seen {
			if !writes[v] {
				reads[v] = true
			}
			if !writes[v] && a.uses[v] != 0 {
				named[v] = true
			}
		}
		for _, v := range t.changed {
			writes[v] = true
		}
		r.Traits |= event.Traits
	}
	r.Reads, r.Named, r.Writes = sortedByID(reads), sortedByID(named), sortedByID(writes)
	for _, v := range r.Writes {
		if v.ID > 0 && s.facts[v].exposed&effects.Process != 0 {
			r.Shared = append(r.Shared, v.ID)
		}
	}
}

// action returns what a step does. One that does not finish gives no variable its new value.
func (r *Run) action(step int, finishes bool) action {
	a := action{r.effects[step], map[*Variable]effects.Use{}, r.Draft.Number}
	for _, v := range r.Steps[step].Defines {
		a.uses[v] = effects.Sets
	}
	for object, use := range a.Uses {
		if v := r.VariableFor(object); v != nil {
			a.uses[v] |= use
			v.Exposed = v.Exposed || use&(effects.Pins|effects.Indirect) != 0
		}
	}
	for v := range a.uses {
		if !finishes {
			a.uses[v] &^= effects.Sets
		}
	}
	return a
}

// after returns the state that the run has left.
func (r *Run) after(o *Outcome) *State {
	if o.Undone && r.IsOneEvent() {
		o.Steps = 0
	}
	s := r.Before.with(r.Draft.Commit(o.Steps))
	s.hasTimer = r.MayBeWoken()
	if _, isOld := s.culprit(process, s.Scope); isOld { // the user has been told
		s.update(process, func(f *fact) { f.madeWith = nil })
	}
	r.applySteps(s, o)
	for _, part := range r.Parts {
		if v := part.Variable; v != nil && v.Home == nil && s.Mode != Plugins {
			v.Home = r.Unit
		}
		for i := 0; o.Compiled && part.Decl != nil && i < len(part.Decl.Names); i++ {
			s.compiled[part.Decl.Names[i]] = r.Version(part.Decl.Names[i])
		}
	}
	r.settleOwners(s, o)
	if s.Mode != Planning {
		r.useReport(s, o)
	}
	// One that has lost its name lives on only if something may point to it.
	maps.DeleteFunc(s.facts, func(v *Variable, f fact) bool { return v.ID > 0 && !s.isNamed(v) && !f.addressed })
	maps.DeleteFunc(s.Boxes, func(v *Variable, _ []string) bool { return !s.isNamed(v) })
	o.Left = s
	return s
}

func (r *Run) applySteps(s *State, o *Outcome) {
	begun, isOne := min(o.Steps+1, len(r.Steps)), r.IsOneEvent()
	if o.Undone {
		begun = o.Steps
	}
	var event *Event
	whole := action{uses: map[*Variable]effects.Use{}, cell: r.Draft.Number}
	for i := range begun {
		if previous := event; event == nil || !isOne {
			event = &Event{}
			if s.Mode != Plugins {
				*event = Event{Order: s.NextID(), Run: r, Outcome: o, From: i, To: i + 1}
				o.Events = append(o.Events, event)
			}
			if s.Mode == Planning && !r.makesCopies { // nobody has seen that the steps above this one end
				event.After = append(event.After, previous)
			}
		}
		if isOne {
			event.To = len(r.Steps)
		}
		a := r.action(i, i < o.Steps)
		s.apply(a, event)
		event.Outside = cmp.Or(event.Outside, a.Outside)
		if s.Mode == Plugins { // so that no chain of events grows
			event.After = nil
		}
		for v, use := range a.uses {
			if use&^(effects.Reads|effects.Runs|effects.Indirect) != 0 {
				whole.uses[v] |= use | effects.Reads | effects.Changes
			}
		}
	}
	if begun > 1 && r.Jumps() { // the steps may have run in any order
		whole.Boxed = typecheck.Names{}
		s.apply(whole, event)
	}
}

// settleOwners says which variables are GoNB's after the run.
func (r *Run) settleOwners(s *State, o *Outcome) {
	for _, key := range r.told {
		delete(s.untold, key)
	}
	for name := range r.taken {
		s.Undeclare(name)
	}
	for _, v := range s.Variables() {
		if r.Before.IsGoNBs(v.Key) && s.IsScratch(v.Key) {
			s.untold[v.Key] = r.Draft.Number
		}
	}
	maps.DeleteFunc(s.untold, func(name string, _ int) bool { return !s.IsScratch(name) })
	if !r.makesCopies {
		return
	}
	var made []*Variable
	for i, step := range r.Steps {
		made = append(made, step.Defines...)
		for _, v := range step.Defines {
			if i >= o.Steps && r.replaces != nil {
				s.Restore(v.Key, r.replaces)
			}
		}
	}
	if o.Steps < len(r.Steps) { // what is half made may have been changed by the step that failed
		s.dropCopies(func(v *Variable) bool { return slices.Contains(made, v) })
		return
	}
	for _, v := range made {
		recipe := s.recipe(v.Key, r.Draft.Packages)
		s.update(v, func(f *fact) { f.recipe = recipe })
	}
}
