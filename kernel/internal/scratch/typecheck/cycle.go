package typecheck

import (
	"slices"
	"strings"

	"lectern/kernel/internal/cellsrc"
)

// cycle returns the compiler's error if GoNB's variables, with the cell's own or without them, would
// wait for each other. The cell's statements cannot show that, since they run in order.
func (d *Draft) cycle(withOwn bool) error {
	if len(d.Own) == 0 && !withOwn {
		return nil
	}
	b := d.Clone()
	for _, s := range d.Steps {
		for _, name := range s.decl.Names {
			b.Undeclare(d.Keys[name])
		}
		if withOwn && s.decl.Kind == cellsrc.Var {
			b.declare(s.decl)
		}
	}
	var suspects []string // a type brings all its methods here, so only go/types can be sure
	for name, decl := range b.decls {
		if decl.Kind == cellsrc.Var && b.Reach(decl.Uses, Sharing)[name] {
			suspects = append(suspects, name)
		}
	}
	if suspects == nil {
		return nil
	}
	f := b.assemble(d.Packages, suspects, nil, "", Sharing)
	if err := f.check(d.Packages, true); err != nil {
		return err
	}
	if f.problems = slices.DeleteFunc(f.problems, func(p problem) bool { return !strings.HasPrefix(p.message, "initialization cycle") }); len(f.problems) == 0 {
		return nil
	}
	for i := range f.problems {
		f.problems[i].part = &Part{} // it is this cell that closes the cycle
	}
	return b.failure(f, d.Number)
}

// readsOldValues reports whether variables that the cell declares again are made from themselves, as
// in "var n = next()". That can only mean their old values.
func (d *Draft) readsOldValues() bool {
	return slices.ContainsFunc(d.Steps, func(s *Step) bool { return slices.ContainsFunc(s.decl.Names, d.isVar) }) &&
		d.cycle(true) != nil
}
