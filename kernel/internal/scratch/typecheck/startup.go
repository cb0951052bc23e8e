package typecheck

import (
	"cmp"
	"maps"
	"slices"

	"lectern/kernel/internal/cellsrc"
)

// Startup returns what GoNB runs before main, in the order in which it writes them: its vars and init functions.
func (s *Scope) Startup() []*Decl {
	decls := slices.DeleteFunc(slices.Collect(maps.Values(s.decls)), func(d *Decl) bool {
		return d.Kind != cellsrc.Var && !d.IsInit()
	})
	slices.SortFunc(decls, func(a, b *Decl) int { return cmp.Compare(a.Names[0], b.Names[0]) })
	return slices.Compact(decls)
}

// DeclareVars makes the cell's vars GoNB's, and returns them.
func (d *Draft) DeclareVars() (decls []*Decl) {
	for _, s := range d.Steps {
		if s.decl.Kind == cellsrc.Var {
			d.declare(s.decl)
			decls = append(decls, s.decl)
		}
	}
	return decls
}

// Initialise has the draft run a part of the Startup as GoNB would, in place of its own named vars. That gives
// scratch cells copies of those variables, which must have none yet.
func (d *Draft) Initialise(decls []*Decl) {
	d.initialising = true
	d.Steps = slices.DeleteFunc(d.Steps, func(s *Step) bool { return len(s.decl.Names) > 0 })
	var roots []string
	for _, decl := range decls {
		roots = append(roots, decl.Names...)
		if decl.IsInit() {
			d.Steps = append(d.Steps, callStep(decl))
			continue
		}
		for _, name := range decl.Names {
			d.Keys[name] = name
		}
		d.Steps = append(d.Steps, &Step{Cell: decl.Cell, Line: decl.Line, decl: decl})
	}
	d.orderAsPackage()
	// GoNB's program starts with no flags defined, and defining one twice panics.
	if flag := d.aliases["flag"]; flag != "" && d.Reach(roots, Sharing)[flag] {
		text := flag + ".CommandLine = " + flag + `.NewFlagSet("", ` + flag + ".ContinueOnError)"
		d.Steps = slices.Insert(d.Steps, 0, &Step{decl: &Decl{Kind: cellsrc.Statement, Text: text, Uses: []string{flag}}})
	}
}
