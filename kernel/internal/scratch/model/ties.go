package model

import (
	"go/types"
	"maps"
	"slices"

	"lectern/kernel/internal/scratch/effects"
	"lectern/kernel/internal/scratch/typecheck"
)

// A reference can pass from one variable to another only in a statement that does more than look at both. So
// all such variables of a statement are tied into one family, and a step that may change one member may change
// them all. What is tied to the process or to the disk is changed with it. A variable leaves its family only
// when it is given a whole new value, and nothing may point to it.
//
// Each variable knows the last event that may have changed it, and each event the last events of all that it
// saw. So History holds every step that a value may depend on, and the others can be left out of a replay.

// An Event is something that gave variables their values: some steps of a run, or a saved copy.
type Event struct {
	Order int // among all events

	Run      *Run
	Outcome  *Outcome
	From, To int // the steps
	After    []*Event
	Traits   effects.Traits
	Outside  string // a function through which it may have acted outside the process

	Restores *Variable
	Value    string
}

// History returns, in order, some events and all that those have come from. Any of them may be nil.
func History(events ...*Event) []*Event {
	found := map[*Event]bool{}
	for queue := slices.Clone(events); len(queue) > 0; queue = queue[1:] {
		if e := queue[0]; e != nil && !found[e] {
			found[e], queue = true, append(queue, e.After...)
		}
	}
	return slices.SortedFunc(maps.Keys(found), func(a, b *Event) int { return a.Order - b.Order })
}

// An action is a step's effect, on variables.
type action struct {
	effects.Effect
	uses map[*Variable]effects.Use
	cell int
}

// A trace is the variables that an action may see, and those that it may change.
type trace struct{ seen, changed []*Variable }

const (
	world = effects.Process | effects.Disk
	// carried are the traits that stay with the code and the handles that a step leaves in variables.
	carried = ^(effects.Outside | effects.Everywhere | effects.Foreign)
)

// apply takes an action as done by an event.
func (s *State) apply(a action, event *Event) (t trace) {
	traits, mayWrite := a.Traits, a.Traits&effects.Outside != 0
	var changed, fresh, tied []*Variable
	for _, v := range sortedByID(a.uses) {
		use, f := a.uses[v], s.facts[v]
		if use&(effects.Runs|effects.Changes) != 0 && typecheck.HoldsCode(v.Type) {
			traits, mayWrite = traits|f.holds, mayWrite || f.holds&effects.Disk != 0
			if f.holds&effects.Stateful != 0 {
				use |= effects.Changes
			}
		}
		isShared := f.addressed && (v.LaunchedBy != 0 || len(s.family(v)) > 1)
		if use&effects.Sets != 0 && isShared {
			use |= effects.Reads | effects.Changes
		}
		if use&effects.Reads != 0 {
			t.seen = append(t.seen, v)
		}
		switch {
		// What a goroutine has may be a signal, so even a look may be waiting for it.
		case use&(effects.Changes|effects.Keeps) != 0, use&effects.Reads != 0 && f.exposed&effects.Process != 0:
			changed = append(changed, v)
		case use&effects.Sets != 0:
			fresh = append(fresh, v)
		}
		if use&(effects.Changes|effects.Keeps|effects.Sets) != 0 &&
			(use&effects.Pins != 0 || typecheck.HoldsReference(v.Type)) {
			tied = append(tied, v)
		}
	}
	event.Traits |= s.inWorld(traits)
	if event.Traits&(effects.Sees|effects.Waits) != 0 {
		t.seen = append(t.seen, process)
	}
	parts := event.Traits & world
	if parts&effects.Disk != 0 && !mayWrite {
		t.seen, parts = append(t.seen, disk), parts&^effects.Disk
	}
	t.changed = s.spread(changed, parts)
	t.seen = append(t.seen, t.changed...)
	if slices.Contains(t.changed, process) {
		event.Traits |= effects.Process | s.facts[process].holds&effects.Racy
		s.update(process, func(f *fact) { f.holds |= traits })
	}
	for _, v := range t.seen {
		if last := s.Last(v); last != nil && last != event && !slices.Contains(event.After, last) {
			event.After = append(event.After, last)
		}
	}
	for _, v := range fresh {
		delete(s.facts, v)
		delete(s.Boxes, v)
	}
	s.tie(tied, a, traits, event.Traits&world|a.Traits&effects.Lasting)
	t.changed = append(t.changed, fresh...)
	for _, v := range t.changed {
		s.update(v, func(f *fact) { f.last = event })
	}
	return t
}

// inWorld returns what some traits come to in the world as it now is.
func (s *State) inWorld(traits effects.Traits) effects.Traits {
	held := s.facts[process].holds
	if held&effects.Everywhere != 0 {
		traits |= effects.Waits
	}
	if traits&effects.Waits != 0 && (held&effects.Racy != 0 || len(s.spread(nil, effects.Process)) > 1) {
		traits |= effects.Process
	}
	if s.Mode != Planning { // a kernel's files stay as they are without a replay
		traits &^= effects.Disk
	}
	return traits
}

// spread returns all that may change with some variables and some parts of the world.
func (s *State) spread(variables []*Variable, parts effects.Traits) []*Variable {
	found, families := map[*Variable]bool{}, map[int]bool{}
	add := func(v *Variable) {
		found[v], parts = true, parts|s.facts[v].exposed
		if s.facts[v].family != 0 && !s.isSaved(v) {
			families[s.facts[v].family] = true
		}
	}
	for _, v := range variables {
		add(v)
	}
	for size := -1; size < len(found) && (len(families) > 0 || parts != 0); {
		size = len(found)
		for v, f := range s.facts {
			if f.exposed&parts != 0 || families[f.family] && !s.isSaved(v) {
				add(v)
			}
		}
	}
	return sortedByID(found)
}

// family returns the variables that are tied to v, and v.
func (s *State) family(v *Variable) []*Variable {
	members := map[*Variable]bool{v: true}
	for other, f := range s.facts {
		if f.family != 0 && f.family == s.facts[v].family {
			members[other] = true
		}
	}
	return sortedByID(members)
}

// tie makes one family of some variables and their families.
func (s *State) tie(variables []*Variable, a action, traits, exposed effects.Traits) {
	family, holds := s.NextID(), traits&carried
	var members []*Variable
	for _, v := range variables {
		members, holds = append(members, s.family(v)...), holds|s.facts[v].holds
		s.update(v, func(f *fact) {
			f.addressed = f.addressed || a.uses[v]&effects.Pins != 0
			f.exposed |= exposed
		})
		if traits&effects.Process != 0 && traits&effects.Racy != 0 {
			v.LaunchedBy = a.cell
		}
	}
	for _, v := range members {
		s.update(v, func(f *fact) { f.family, f.holds = family, holds })
	}
	s.noteMaking(variables, a)
}

// pointerTo returns a variable that may point to v and that the cell does not declare again, or nil.
func (s *State) pointerTo(v *Variable, d *typecheck.Draft) *Variable {
	if !s.facts[v].addressed {
		return nil
	}
	isArray := typecheck.HasPart(v.Type, true, typecheck.Is[*types.Array])
	for _, other := range s.family(v) {
		canPoint := isArray || typecheck.HoldsCode(other.Type) ||
			typecheck.HasPart(other.Type, true, typecheck.Is[*types.Pointer])
		if other != v && canPoint && s.isNamed(other) && d.Keys[other.Name] == "" {
			return other
		}
	}
	return nil
}
