package typecheck

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/splice"
)

// Adopt returns the scope with the declarations of a cell that GoNB has accepted. Its variables are
// initialised when a scratch cell first needs them.
func (b *Scope) Adopt(cell engine.Cell, packages Packages) *Scope {
	d, err := b.draft(cell, packages, true)
	if err != nil {
		return b
	}
	decls := slices.Concat(d.own, d.declareVars())
	d.undeclare("main")
	for _, decl := range decls {
		for _, name := range decl.Names {
			if d.decls[name] != nil {
				d.given[name] = decl.id
			}
		}
	}
	for name, path := range d.imports {
		if b.imports[name] != path {
			d.told[name] = path
		}
	}
	d.expireLent()
	return d.Scope
}

// declareVars makes the cell's vars GoNB's, and returns them.
func (d *draft) declareVars() (decls []*Decl) {
	for _, s := range d.steps {
		if s.decl.Kind == cellsrc.Var {
			old := d.variablesIn(setOf(s.decl.Names))
			d.declare(s.decl)
			for _, v := range old { // out of date, but funcs and pointers are to see its next value
				d.vars[v.key] = v
			}
			decls = append(decls, s.decl)
		}
	}
	return decls
}

// Facts are what decides where a cell can run.
type Facts struct {
	UsesScratch bool     // it needs a variable that GoNB has no copy of, itself or through functions
	Imports     []string // the packages that its own code and all that it reaches refer to
}

// HasScratch reports whether there is, or was, any variable that GoNB has no copy of.
func (b *Scope) HasScratch() bool {
	return slices.ContainsFunc(slices.AppendSeq(slices.Collect(maps.Keys(b.vars)), maps.Keys(b.lost)), b.isScratch)
}

// Facts builds nothing. Of a cell with a syntax error it knows none.
func (b *Scope) Facts(cell engine.Cell, packages Packages) (facts Facts) {
	d, err := b.draft(cell, packages, true)
	if err != nil {
		return facts
	}
	for name := range d.earlierNames(sharing) {
		if path := b.paths[name]; path != "" {
			facts.Imports = append(facts.Imports, path)
		}
	}
	for name, path := range d.imports {
		if b.imports[name] != path {
			facts.Imports = append(facts.Imports, path)
		}
	}
	facts.Imports = slices.Concat(facts.Imports, d.blank[len(b.blank):], d.dotted[len(b.dotted):])
	facts.UsesScratch = d.usesScratch()
	return facts
}

// A Share is what GoNB must be told to see the scope's declarations.
type Share struct {
	Remove []string      // as %rm takes them
	Cells  []engine.Cell // each declaration on the lines where it was written
	// Done records that GoNB has been told.
	Done func()
}

// Share returns what GoNB lacks. It gets only what compiles without scratch variables, since one
// bad declaration would fail all its cells.
func (b *Scope) Share(packages Packages) Share {
	wanted := set{}
	for name := range b.decls {
		wanted[name] = true
	}
	withhold := func(bad func(name string) bool) {
		maps.DeleteFunc(wanted, func(name string, _ bool) bool {
			return slices.ContainsFunc(b.reach([]string{name}, sharing).sorted(), bad)
		})
	}
	withhold(b.isScratch)
	var f *File
	for b.differs(wanted) {
		f = b.assemble(packages, wanted.sorted(), nil, "", sharing)
		if f.check(packages, true) != nil {
			return Share{Done: func() {}}
		}
		broken := set{}
		for _, problem := range f.problems {
			if d := problem.part.Decl; d != nil && len(d.Names) > 0 && b.unproven(d) {
				for _, name := range d.Names {
					broken[name] = true
				}
			}
		}
		before := len(wanted)
		if withhold(func(name string) bool { return broken[name] }); len(wanted) == before {
			break
		}
	}
	return b.share(wanted, f)
}

// unproven is false for what GoNB has compiled just as it is, perhaps with packages that we lack.
func (b *Scope) unproven(d *Decl) bool {
	return slices.ContainsFunc(b.reach(d.Names, sharing).sorted(), func(name string) bool {
		return b.decls[name] == nil && b.given[name] != 0 || b.decls[name] != nil && b.given[name] != b.decls[name].id
	})
}

func (b *Scope) differs(wanted set) bool {
	return len(wanted) != len(b.given) || slices.ContainsFunc(wanted.sorted(), func(name string) bool { return b.given[name] != b.decls[name].id })
}

func (b *Scope) share(wanted set, f *File) Share {
	var share Share
	var imports strings.Builder
	given, aliases := map[string]int{}, set{}
	for name := range wanted {
		given[name] = b.decls[name].id
	}
	for _, name := range slices.Sorted(maps.Keys(b.given)) {
		if given[name] != b.given[name] {
			share.Remove = append(share.Remove, strings.Replace(name, ".", "~", 1))
		}
	}
	if f != nil {
		var edits splice.Edits
		f.UseUnused(&edits)
		for _, part := range f.Parts {
			if d := part.Decl; d != nil && wanted[d.Names[0]] && b.given[d.Names[0]] != d.id {
				text := edits.Apply(f.Source, f.Offset(part.Node.Pos()), part.To)
				text = strings.Repeat("\n", d.Line-1) + strings.Replace(text, "init"+Mark+"(", "init(", 1)
				share.Cells = append(share.Cells, engine.Cell{Source: text, Number: d.Cell})
				maps.Copy(aliases, f.packageNames(part.Node))
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(b.imports)) {
		if b.told[name] != b.imports[name] && !wanted[name] {
			fmt.Fprintf(&imports, "import %s %q\n", name, b.imports[name])
		}
	}
	told := maps.Clone(b.imports)
	for _, path := range b.blank {
		if told["_"+path] = path; b.told["_"+path] == "" {
			fmt.Fprintf(&imports, "import _ %q\n", path)
		}
	}
	if text := imports.String() + b.importLines(aliases); text != "" {
		share.Cells = slices.Insert(share.Cells, 0, engine.Cell{Source: text})
	}
	share.Done = func() { b.given, b.told = given, told }
	return share
}

func (b *Scope) importLines(names set) (lines string) {
	for _, name := range names.sorted() {
		if path := b.paths[name]; path != "" {
			lines += fmt.Sprintf("import %s %q\n", name, path)
		}
	}
	return lines
}

// Withdraw records that GoNB is being told to remove a name, and reports whether it has the name.
func (b *Scope) Withdraw(name string) bool {
	name = strings.Replace(name, "~", ".", 1)
	had := b.given[name] != 0 || b.told[name] != ""
	delete(b.given, name)
	delete(b.told, name)
	return had
}
