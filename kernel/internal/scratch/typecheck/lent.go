package typecheck

import (
	"fmt"
	"slices"

	"lectern/kernel/internal/engine"
)

// After "top := xs[:2]" a scratch variable shares memory with the copy of GoNB's xs, and a prelude that
// made xs again would part the two. So for such a copy, whether that happens must not depend on when
// cells look at it, nor on whether the cells above have really been run.

// sharers returns the scratch variables that may share what one of GoNB's points to.
func (b *Scope) sharers(name string) []*Variable {
	v := b.vars[name]
	if v == nil || !b.isGoNBs(name) || !holdsReference(v.Type) {
		return nil
	}
	return slices.DeleteFunc(v.neighbours(), func(other *Variable) bool { return b.vars[other.key] != other || b.isGoNBs(other.key) })
}

func (b *Scope) isLent(name string) bool { return len(b.sharers(name)) > 0 }

// expireLent puts out of date for good each lent copy that a look would now make again.
func (b *Scope) expireLent() {
	if !slices.ContainsFunc(b.Variables(), func(v *Variable) bool { return b.isLent(v.key) }) {
		return
	}
	s := b.startup()
	for _, d := range s.due(s.names(b.isGoNBs)) {
		for _, name := range d.Names {
			if b.isLent(name) {
				b.vars[name].recipe = 0
			}
		}
	}
}

// MakesFromVars reports whether a cell's vars are made from earlier ones of GoNB's, which may be lent now
// or later. Only running the cell tells that it leaves those alone, so that they need not be made again.
func (b *Scope) MakesFromVars(cell engine.Cell, packages Packages) bool {
	d, err := b.draft(cell, packages, true)
	return err == nil && len(d.steps) > 0 && slices.ContainsFunc(d.earlierNames(running).sorted(), b.isGoNBs)
}

// noticeParting says when a prelude makes a lent copy again for the sake of another's initialiser.
func (p *Unit) noticeParting() {
	s := p.draft.startup()
	for _, name := range s.names(func(name string) bool { return p.draft.keys[name] != "" && s.isLent(name) }) {
		if s.vars[name].madeFrom == s.hash(s.decls[name]) {
			p.Notices = append(p.Notices, fmt.Sprintf("%s is made afresh, since an initialiser may change it; %s goes on with the old one", name, s.sharers(name)[0].Name))
		}
	}
}
