package model

import (
	"slices"

	"lectern/kernel/internal/scratch/effects"
	"lectern/kernel/internal/scratch/protocol"
	"lectern/kernel/internal/scratch/typecheck"
)

// A kernel sees its cells run, and so can cut a history short. None of this changes what a cell means.

// Watch returns the variables that the program is to portray.
func (r *Run) Watch() (watch protocol.Watch) {
	watch.Shared, watch.Launches = r.Shared, slices.Contains(r.Writes, process)
	for _, v := range r.Writes {
		if r.Before.Mode == Replay && r.HasStorage(v) {
			watch.Variables = append(watch.Variables, v.ID)
		}
	}
	return watch
}

// HasStorage reports whether the program that makes the run has the variable under a name.
func (r *Run) HasStorage(v *Variable) bool { return slices.Contains(r.Keep(), v.ID) }

// isSaved holds for a variable that was seen to share no memory, whatever its family.
func (s *State) isSaved(v *Variable) bool { return s.Last(v) != nil && s.Last(v).Restores != nil }

func (r *Run) useReport(s *State, o *Outcome) {
	touchesProcess := slices.Contains(r.Writes, process)
	if touchesProcess && !o.Launched && !o.Undone {
		s.endGoroutines()
	}
	written := slices.DeleteFunc(slices.Clone(r.Writes), func(v *Variable) bool { return s.Last(v) == r.Before.Last(v) })
	isLook := !touchesProcess && !slices.ContainsFunc(written, func(v *Variable) bool {
		portrait, seen := o.Portraits[v.ID]
		isFlat := !typecheck.HoldsReference(v.Type) && !s.facts[v].addressed
		isSame := seen && !portrait.Changed && !typecheck.HoldsCode(v.Type) && r.Before.Last(v) != nil
		isCopied := isFlat && portrait.Saved
		return !isSame && !isCopied
	})
	var saved []*Variable
	for _, v := range written {
		portrait, seen := o.Portraits[v.ID]
		s.update(v, func(f *fact) {
			f.portrait = nil
			if seen {
				f.portrait = &portrait
			}
		})
		if !slices.ContainsFunc(s.spread([]*Variable{v}, 0), func(other *Variable) bool {
			return !o.Portraits[other.ID].Saved
		}) {
			saved = append(saved, v)
		}
	}
	for _, v := range written {
		if slices.Contains(saved, v) {
			event := &Event{Order: s.NextID(), Restores: v, Value: o.Portraits[v.ID].Value}
			s.update(v, func(f *fact) { f.last = event })
		} else if isLook {
			s.update(v, func(f *fact) { f.last = r.Before.Last(v) })
		}
	}
}

// endGoroutines frees from the process all that only goroutines had.
func (s *State) endGoroutines() {
	for v, f := range s.facts {
		if v.ID > 0 && f.exposed&effects.Lasting == 0 {
			s.update(v, func(f *fact) { f.exposed = 0 })
		}
	}
	s.update(process, func(f *fact) {
		f.holds, f.madeWith = f.holds&^effects.Racy, nil
		if f.holds&effects.Lasting == 0 {
			f.last, f.holds = nil, 0
		}
	})
}
