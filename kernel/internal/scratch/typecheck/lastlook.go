package typecheck

import (
	"slices"
	"strings"

	"lectern/kernel/internal/engine"
)

// LastLook returns a cell to run unseen before this one, if it needs any.
//
// Scratch's copy of one of GoNB's variables is brought up to date only when a cell uses it. But once the name
// is gone or has another type, nothing can do that for the pointers and funcs that keep the old variable.
func (b *Scope) LastLook(cell engine.Cell, packages Packages) (look engine.Cell, needed bool) {
	var after *Scope
	for _, v := range b.Variables() {
		if !v.Exposed || !b.isGoNBs(v.key) || !b.isHeld(v) || b.startup().isCurrent(v.key) {
			continue
		}
		if after == nil {
			after = b.declarationsAfter(cell, packages)
		}
		if now := b.declaredType(v.key, packages); now != "" && now != after.declaredType(v.key, packages) {
			look.Source += "_ = " + v.key + "\n"
		}
	}
	look.Number = cell.Number
	return look, look.Source != ""
}

// isHeld reports whether another variable may lead to this one.
func (b *Scope) isHeld(v *Variable) bool {
	others := slices.DeleteFunc(b.Variables(), func(other *Variable) bool { return other == v })
	return slices.Contains(heldNames(others, b), v.key)
}

// declarationsAfter returns a scope with only those of GoNB's variables that the cell would leave to it.
func (b *Scope) declarationsAfter(cell engine.Cell, packages Packages) *Scope {
	after := b.Clone()
	for _, command := range cell.Parts().Commands {
		if command.Name == "rm" || command.Name == "remove" {
			for _, name := range strings.Fields(command.Args) {
				after.undeclare(name)
			}
		}
	}
	d, err := after.draft(cell, packages, true)
	if err != nil {
		return after
	}
	for name := range d.keys {
		d.undeclare(name)
	}
	if !d.inOrder {
		d.declareVars()
	}
	return d.Scope
}

// declaredType spells the type that GoNB would give to one of its variables, or is "".
func (b *Scope) declaredType(name string, packages Packages) string {
	if !b.isGoNBs(name) {
		return ""
	}
	f := b.assemble(packages, []string{name}, nil, "", sharing)
	if f.check(packages, true) != nil || len(f.problems) > 0 {
		return ""
	}
	return f.Pkg.Scope().Lookup(name).Type().String()
}
