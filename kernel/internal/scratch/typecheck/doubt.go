package typecheck

import (
	"slices"

	"lectern/kernel/internal/cellsrc"
)

// The page and the grader take the cells above as run, without running them. Whether such a cell has changed
// one of GoNB's variables is then a guess, which an Event with a Doubt stands for.

// doubt reports whether it can only be guessed if a unit has changed some variables. If so, a cell that
// needs any of those that rest on the guess has it settled first.
func (b *Scope) doubt(o *Outcome, changed, resting []*Variable) bool {
	if !o.Assumed || o.Portraits != nil || len(changed) == 0 {
		return false
	}
	doubt := &Event{Order: b.nextID(), Outcome: o, Doubt: changed}
	for _, v := range changed {
		doubt.After = append(doubt.After, v.Last())
	}
	for _, v := range resting {
		if v.region != nil && v.Last() != doubt {
			doubt.After, v.region.last = append(doubt.After, v.Last()), doubt
		}
	}
	return true
}

// noteUnsure is for a cell with initialisers. If it is a guess that they are not GoNB's to run, or that
// they change nothing, then so is the value of what they may write, even once that is declared again.
func (p *Unit) noteUnsure(b *Scope) {
	d := p.draft
	initialises := slices.ContainsFunc(p.Steps, func(s *Step) bool { return s.decl.Kind == cellsrc.Var }) || slices.ContainsFunc(d.own, (*Decl).isInit)
	if d.inOrder || p.Prelude || !initialises {
		return
	}
	for _, v := range p.Needs().Writes {
		for _, e := range History([]*Event{v.Last()}) {
			if e.Doubt != nil && d.keys[v.key] == "" {
				b.unsure[v.key] = append(b.unsure[v.key], e)
			}
		}
	}
}
