package typecheck

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/splice"
)

// Adopt returns the draft's scope as it is once GoNB has accepted the cell. Its variables have no values.
func (d *Draft) Adopt(before *Scope) *Scope {
	decls := slices.Concat(d.Own, d.DeclareVars())
	d.Undeclare("main")
	for _, decl := range decls {
		for _, name := range decl.Names {
			if d.decls[name] != nil {
				d.sharedDecls[name] = decl.id
			}
		}
	}
	for name, path := range d.imports {
		if before.imports[name] != path {
			d.sharedPaths[name] = path
		}
	}
	return d.Scope
}

// Imports returns the packages that the cell imports, and that its code and all that it reaches refer to.
func (d *Draft) Imports(before *Scope) []string {
	paths := slices.Concat(d.blank[len(before.blank):], d.dotted[len(before.dotted):])
	for name := range d.EarlierNames(Sharing) {
		if path := d.paths[name]; path != "" {
			paths = append(paths, path)
		}
	}
	for name, path := range d.imports {
		if before.imports[name] != path {
			paths = append(paths, path)
		}
	}
	return paths
}

// Breaks returns an error if the cell redefines something so that another of GoNB's declarations no longer
// compiles. GoNB compiles them all for each cell, and so refuses such a one.
func (d *Draft) Breaks(before *Scope) error {
	after := *d
	after.Scope = d.Clone()
	after.DeclareVars()
	var dependents []string
	for name, decl := range before.decls {
		reached := before.Reach([]string{name}, Sharing).Sorted()
		isRedefined := func(other string) bool {
			return before.decls[other] != nil && before.decls[other] != after.decls[other]
		}
		if after.decls[name] == decl && slices.ContainsFunc(reached, isRedefined) &&
			!slices.ContainsFunc(reached, before.IsScratch) {
			dependents = append(dependents, name)
		}
	}
	if dependents == nil || after.problems(dependents, d) == nil {
		return nil
	}
	dependents = slices.DeleteFunc(dependents, func(name string) bool { return before.problems([]string{name}, d) != nil })
	return after.problems(dependents, d)
}

// problems returns the errors of some declarations as GoNB would compile them.
func (s *Scope) problems(names []string, d *Draft) error {
	f := s.assemble(d.Packages, names, nil, "", Sharing)
	if err := f.check(d.Packages, true); err != nil || len(f.problems) == 0 {
		return err
	}
	return s.failure(f, d.Number)
}

// HasScratch reports whether there is, or was, any variable that GoNB has no copy of.
func (s *Scope) HasScratch() bool {
	return slices.ContainsFunc(slices.AppendSeq(slices.Collect(maps.Keys(s.vars)), maps.Keys(s.lost)), s.IsScratch)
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
func (s *Scope) Share(packages Packages) Share {
	wanted := Names{}
	for name := range s.decls {
		wanted[name] = true
	}
	withhold := func(bad func(name string) bool) {
		maps.DeleteFunc(wanted, func(name string, _ bool) bool {
			return slices.ContainsFunc(s.Reach([]string{name}, Sharing).Sorted(), bad)
		})
	}
	withhold(s.IsScratch)
	var f *File
	for s.differs(wanted) {
		f = s.assemble(packages, wanted.Sorted(), nil, "", Sharing)
		if f.check(packages, true) != nil {
			return Share{Done: func() {}}
		}
		broken := Names{}
		for _, problem := range f.problems {
			if d := problem.part.Decl; d != nil && len(d.Names) > 0 && s.unproven(d) {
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
	return s.share(wanted, f)
}

// unproven is false for what GoNB has compiled just as it is, perhaps with packages that we lack.
func (s *Scope) unproven(d *Decl) bool {
	return slices.ContainsFunc(s.Reach(d.Names, Sharing).Sorted(), func(name string) bool {
		return s.decls[name] == nil && s.sharedDecls[name] != 0 ||
			s.decls[name] != nil && s.sharedDecls[name] != s.decls[name].id
	})
}

func (s *Scope) differs(wanted Names) bool {
	return len(wanted) != len(s.sharedDecls) ||
		slices.ContainsFunc(wanted.Sorted(), func(name string) bool { return s.sharedDecls[name] != s.decls[name].id })
}

func (s *Scope) share(wanted Names, f *File) Share {
	var share Share
	var imports strings.Builder
	given, aliases := map[string]int{}, Names{}
	for name := range wanted {
		given[name] = s.decls[name].id
	}
	for _, name := range slices.Sorted(maps.Keys(s.sharedDecls)) {
		if given[name] != s.sharedDecls[name] {
			share.Remove = append(share.Remove, strings.Replace(name, ".", "~", 1))
		}
	}
	if f != nil {
		var edits splice.Edits
		f.UseUnused(&edits)
		for _, part := range f.Parts {
			if d := part.Decl; d != nil && wanted[d.Names[0]] && s.sharedDecls[d.Names[0]] != d.id {
				text := edits.Apply(f.Source, f.Offset(part.Node.Pos()), part.To)
				text = strings.Repeat("\n", d.Line-1) + strings.Replace(text, "init"+Mark+"(", "init(", 1)
				share.Cells = append(share.Cells, engine.Cell{Source: text, Number: d.Cell})
				maps.Copy(aliases, f.packageNames(part.Node))
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.imports)) {
		if s.sharedPaths[name] != s.imports[name] && !wanted[name] {
			fmt.Fprintf(&imports, "import %s %q\n", name, s.imports[name])
		}
	}
	told := maps.Clone(s.imports)
	for _, path := range s.blank {
		if told["_"+path] = path; s.sharedPaths["_"+path] == "" {
			fmt.Fprintf(&imports, "import _ %q\n", path)
		}
	}
	if text := imports.String() + s.importLines(aliases); text != "" {
		share.Cells = slices.Insert(share.Cells, 0, engine.Cell{Source: text})
	}
	share.Done = func() { s.sharedDecls, s.sharedPaths = given, told }
	return share
}

func (s *Scope) importLines(names Names) (lines string) {
	for _, name := range names.Sorted() {
		if path := s.paths[name]; path != "" {
			lines += fmt.Sprintf("import %s %q\n", name, path)
		}
	}
	return lines
}

// Withdraw records that GoNB is being told to remove a name, and reports whether it has the name.
func (s *Scope) Withdraw(name string) bool {
	name = strings.Replace(name, "~", ".", 1)
	had := s.sharedDecls[name] != 0 || s.sharedPaths[name] != ""
	delete(s.sharedDecls, name)
	delete(s.sharedPaths, name)
	return had
}
