package compose

import (
	"slices"
	"strings"

	"lectern/kernel/internal/pkgindex"
)

// Packages tells what may be imported: see pkgindex.Index.
type Packages interface {
	Name(path string) string
	Candidates(name string) []string
	Fit(paths []string, uses ...pkgindex.Uses) string
	Exports(path string, names ...string) bool
}

// An importUse is a name that a declaration uses as a package's.
type importUse struct {
	decl *decl
	name string
}

// packageFor returns the package that a name in a declaration means, or "". As in GoNB, an import
// in any cell serves every cell, and one that is missing is found from what is used of it.
func (p *Plan) packageFor(d *decl, name string) string {
	use := importUse{d, name}
	if found, ok := p.imported[use]; ok {
		return found
	}
	candidates := p.importsNamed(d, name)
	if known := p.packages.Candidates; len(candidates) == 0 || !p.anyExports(candidates, p.selectors(name, d)) && p.anyExports(known(name), p.selectors(name, d)) {
		candidates = known(name)
	}
	var uses []pkgindex.Uses
	if len(candidates) > 1 {
		uses = []pkgindex.Uses{pkgindex.UsesIn(d.text, name), p.usesBeside(d, name)}
	}
	p.imported[use] = p.packages.Fit(candidates, uses...)
	return p.imported[use]
}

func (p *Plan) anyExports(paths, names []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return p.packages.Exports(path, names...) })
}

// usesBeside returns the uses of a name in the notebook that a declaration comes from.
func (p *Plan) usesBeside(d *decl, name string) pkgindex.Uses {
	neighbours := p.source.decls
	if d.student {
		neighbours = p.student.decls
	}
	var text strings.Builder
	for _, other := range neighbours {
		if p.spend(len(other.refs)) {
			text.WriteString(other.text + "\n")
		}
	}
	return pkgindex.UsesIn(text.String(), name)
}

// dotPackageFor returns the package, imported with a dot, that exports the name, or "".
func (p *Plan) dotPackageFor(d *decl, name string) string {
	for _, path := range p.importsNamed(d, ".") {
		if p.packages.Exports(path, name) {
			return path
		}
	}
	return ""
}

// importsNamed lists the imports that could give a name to a declaration: those above it, nearest
// first, then those below it, then for a student's the source's.
func (p *Plan) importsNamed(d *decl, name string) (paths []string) {
	if !p.spend(1 + len(p.student.imports)) {
		return nil
	}
	add := func(imports []importSpec, cell int) {
		var above, below []string
		for _, spec := range imports {
			switch {
			case p.nameOfImport(spec) != name:
			case spec.cell <= cell:
				above = append(above, spec.path)
			default:
				below = append(below, spec.path)
			}
		}
		slices.Reverse(above)
		paths = slices.Concat(paths, above, below)
	}
	if !d.student || d.isBorrowed {
		add(p.source.imports, d.cell)
		return paths
	}
	add(p.student.imports, d.cell)
	add(slices.DeleteFunc(slices.Clone(p.source.imports), func(spec importSpec) bool {
		return p.assignment.Cells[spec.cell].Answer || p.assignment.Cells[spec.cell].IsTest()
	}), 0)
	return paths
}

func (p *Plan) nameOfImport(spec importSpec) string {
	if spec.name != "" {
		return spec.name
	}
	if name := p.packages.Name(spec.path); name != "" {
		return name
	}
	return pkgindex.GuessName(spec.path)
}

// selectors returns each x of name.x in the declarations.
func (p *Plan) selectors(name string, decls ...*decl) (names []string) {
	for _, d := range decls {
		if !p.spend(len(d.refs)) {
			break
		}
		for _, r := range d.refs {
			if r.name == name && r.selector != "" {
				names = append(names, r.selector)
			}
		}
	}
	return names
}
