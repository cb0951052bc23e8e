package typecheck

import (
	"fmt"
	"go/types"
	"slices"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/scratch/protocol"
)

// An Outcome is what became of a unit.
type Outcome struct {
	protocol.Reply
	Serial   int
	Compiled bool   // and not interpreted
	Assumed  bool   // it has not been run, and is taken to have reached its end
	Undone   bool   // the step that did not finish has left no trace
	Seed     uint64 // of its random numbers and its maps' order, if it was replayed
	Input    string // the lines that were typed for it

	Events []*Event // set by Ran, if the scope keeps history
}

// Ran returns the scope after the unit.
func (p *Unit) Ran(o *Outcome) *Scope {
	b := p.commit(o.Steps)
	if p.changes != nil {
		for name := range p.changes.names {
			delete(b.compiled, name)
			for _, v := range b.vars {
				delete(v.saw, name)
			}
		}
	}
	for _, part := range p.Parts {
		if (o.Compiled || b.history) && part.Decl != nil {
			for _, name := range part.Decl.Names {
				b.compiled[name] = p.stamp(name)
			}
		}
	}
	for _, s := range p.Steps[:o.Steps] {
		for _, v := range s.defines {
			v.Cell, v.lengths = s.Cell, nil
			if hasPart(v.Type, false, is[*types.Array]) {
				v.lengths = setOf(s.lengths).sorted()
				v.sized = b.digest(v.lengths, layout)
			}
		}
	}
	for _, v := range p.variables {
		if b.history && v.home == nil {
			v.home = p
		}
	}
	for _, key := range p.told {
		delete(b.untold, key)
	}
	p.settle(b, o, p.remember(o))
	if o.Assumed {
		p.noteUnsure(b)
	}
	b.save(o)
	b.expireLent()
	return b
}

// commit returns the scope's names after so many steps have run to their end. A variable whose
// initialiser did not finish is not declared, so that its zero value is never taken for a result.
func (p *Unit) commit(steps int) *Scope {
	b := p.draft.Clone()
	for _, s := range p.Steps[:steps] {
		for _, v := range s.defines {
			if !p.Prelude && v.key == v.Name {
				b.release(v.Name)
			}
			b.vars[v.key] = v
			delete(b.lost, v.key)
		}
		if p.shared && !p.Prelude && len(s.defines) > 0 {
			b.record(s.decl)
		}
	}
	for _, decl := range p.draft.own {
		if len(decl.Names) > 0 && decl.Kind == cellsrc.Func && (decl.Names[0] == "main" || decl.isInit()) {
			b.undeclare(decl.Names[0])
		}
	}
	return b
}

// addNotices says which reading was taken where two are fair.
func (p *Unit) addNotices() {
	d := p.draft
	notice := func(format string, args ...any) { p.Notices = append(p.Notices, fmt.Sprintf(format, args...)) }
	if p.Prelude {
		p.noticeParting()
	}
	if d.hasMain && len(d.untold) > 0 {
		for _, key := range d.earlierNames(sharing).sorted() {
			if cell, ok := d.untold[key]; ok && d.isScratch(key) {
				notice("%s is no longer fresh in each %%%% cell: it goes on from the value that cell %d gave it. Declare it again to start afresh", key, cell)
				p.told = append(p.told, key)
			}
		}
	}
	for _, s := range p.Steps {
		for _, v := range s.defines {
			old := d.vars[v.key]
			if old == nil || p.Prelude {
				continue
			}
			if old.region != nil && old.region.busy != 0 && old.Exposed {
				which := "old"
				if old == v {
					which = "new"
				}
				notice("a goroutine of cell %d that still runs has the %s %s; %%reset ends it", old.region.busy, which, v.Name)
			}
			holders := slices.DeleteFunc(d.Variables(), func(holder *Variable) bool {
				return old == v || d.keys[holder.Name] != "" || holder.held().uses[old] == 0 || !hasPart(holder.Type, false, is[*types.Signature])
			})
			for _, holder := range holders {
				notice("%s has a new type, so it is a new variable; %s goes on using the old one until you declare it again", v.Name, holder.Name)
			}
		}
	}
}
