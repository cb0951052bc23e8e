package typecheck

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/pkgindex"
	"lectern/kernel/internal/scratch/splice"
)

// A resolver settles, once and for all, which of a piece's names are packages.
type resolver struct {
	*Scope
	packages Packages
	cell     engine.Cell
	trusting bool // GoNB has the cell, so build nothing merely to check it
	chosen   map[string]string
}

func (r *registry) alias(path, name string) string {
	if r.aliases[path] == "" {
		r.aliases[path] = name + Mark + strconv.Itoa(len(r.aliases)+1)
		r.paths[r.aliases[path]] = path
	}
	return r.aliases[path]
}

// reserved names cannot be a variable's at package level without changing earlier code's meaning.
func reserved(name string) bool {
	return name == "main" || name == "init" || types.Universe.Lookup(name) != nil
}

func (r *resolver) takeImports(p *piece) error {
	for _, spec := range p.file.Imports {
		path, _ := strconv.Unquote(spec.Path.Value) // it has been parsed
		name := pkgindex.GuessName(path)
		if !r.trusting {
			pkg, err := r.packages.Import(path)
			if err != nil {
				return p.failure(spec.Pos(), "cannot import %q: %v", path, err)
			}
			name = pkg.Name()
		}
		if spec.Name != nil {
			name = spec.Name.Name
		}
		switch {
		case name == "." && !slices.Contains(r.dotted, path):
			r.dotted = append(r.dotted, path)
		case name == "_" && !slices.Contains(r.blank, path):
			r.blank = append(r.blank, path)
		case name != "." && name != "_":
			r.imports[name] = path
		}
	}
	return nil
}

var structType = regexp.MustCompile(`^type\s+[\pL\pN_]+(\[[^\]]+\s[^\]]+\])?\s+struct\b`)

// resolve returns a piece as a declaration. fresh gives the keys of the variables that the cell
// declares, as far as the piece can see them.
func (r *resolver) resolve(p *piece, fresh map[string]string, isStep bool) (*Decl, error) {
	d := &Decl{Kind: p.kind, Names: p.names(), Receiver: p.receiver(), Cell: p.cell, Line: p.line, id: r.NextID(),
		given: r.cell.Given, strict: r.cell.Strict}
	var edits splice.Edits
	uses, sure := Names{}, Names{}
	for _, m := range p.mentions() {
		if of := r.decls[m.literal]; of != nil && structType.MatchString(of.Text) {
			continue
		}
		m.isKey = m.isKey && r.mayBeField(p, m)
		name, replacement, err := r.meaning(m, fresh, isStep)
		if err != nil {
			return nil, p.failure(m.Pos(), "%v", err)
		}
		if replacement != "" {
			edits.Replace(p.offset(m.Pos()), p.offset(m.End()), replacement)
		}
		uses[name], sure[name] = true, sure[name] || !m.isKey
	}
	if f, ok := p.node.(*ast.FuncDecl); ok && f.Recv == nil && (f.Name.Name == "init" || f.Name.Name == "main") {
		edits.Append(p.offset(f.Name.End()), Mark) // so that it can be called
	}
	if f, ok := p.node.(*ast.FuncDecl); ok && d.Receiver != "" {
		d.Signature = types.ExprString(f.Recv.List[0].Type) + types.ExprString(f.Type)
	}
	if group, ok := p.node.(*ast.GenDecl); ok && p.kind == cellsrc.Type {
		if spec := group.Specs[0].(*ast.TypeSpec); spec.Assign.IsValid() {
			d.aliasOf = BaseName(spec.Type)
		}
	}
	if d.Receiver != "" {
		uses[d.Receiver], sure[d.Receiver] = true, true
	}
	d.Text, d.Uses = edits.Apply(p.text, 0, len(p.text)), uses.Sorted()
	d.perhaps = slices.DeleteFunc(uses.Sorted(), func(name string) bool { return sure[name] })
	d.hash = Hash(d.Text)
	return d, nil
}

// mayBeField is for a key in a literal whose type the syntax does not show. It is asked only when the
// name is both a variable and something older, so that the two readings differ.
func (r *resolver) mayBeField(p *piece, key mention) bool {
	if r.vars[hiddenKey(key.Name)] == nil || token.IsExported(key.Name) && r.decls[key.literal] == nil {
		return true
	}
	field := regexp.MustCompile(`(?s)\bstruct\b.*[^\pL\pN_]` + key.Name + `[^\pL\pN_].*}`)
	for _, d := range r.decls {
		if d.Kind == cellsrc.Type && r.decls[key.literal] == nil && field.MatchString(d.Text) {
			return true
		}
	}
	return field.MatchString(p.text)
}

// meaning returns the name that a mention depends on, and the text to put in its place, if any.
func (r *resolver) meaning(m mention, fresh map[string]string, isStep bool) (name, replacement string, err error) {
	if key := fresh[m.Name]; key != "" {
		if isStep || m.isKey {
			return key, "", nil
		}
		return key, key, nil
	}
	v, d := r.variable(m.Name), r.decls[m.Name]
	if v != nil && v.Key != m.Name && r.cell.Given && (reserved(m.Name) || d != nil && d.given) {
		return m.Name, "", nil
	}
	if m.Name == "main" && d != nil && !m.isKey {
		return m.Name, m.Name + Mark, nil
	}
	free := v == nil && d == nil
	if m.selected != "" && (free || d != nil && d.Kind == cellsrc.Func || v != nil && !r.hasMember(v, m.selected)) {
		path := r.choose(m.Name)
		if path != "" && !r.trusting && r.lost[m.Name] == "" && free {
			if _, err := r.packages.Import(path); err != nil {
				return "", "", fmt.Errorf("cannot import %q: %w", path, err)
			}
		}
		if path != "" && (free && r.lost[m.Name] == "" || r.exports(path, m.selected)) {
			alias := r.alias(path, m.Name)
			return alias, alias, nil
		}
	}
	if v != nil && v.Key != m.Name && !m.isKey {
		if _, callable := v.Type.Underlying().(*types.Signature); (callable || !m.called) && !m.isType {
			return v.Key, v.Key, nil
		}
	}
	if key := hiddenKey(m.Name); r.lost[key] != "" && !m.called && !m.isType && !m.isKey {
		return key, key, nil
	}
	if free && !m.isKey && token.IsExported(m.Name) {
		for _, path := range r.dotted {
			if r.exports(path, m.Name) {
				alias := r.alias(path, pkgindex.GuessName(path))
				return alias, alias + "." + m.Name, nil
			}
		}
	}
	return m.Name, "", nil
}

// hasMember errs towards yes: the variable's type may have gained methods since it was checked.
func (r *resolver) hasMember(v *Variable, name string) bool {
	if member, _, _ := types.LookupFieldOrMethod(v.Type, true, nil, name); member != nil || !token.IsExported(name) {
		return true
	}
	for reached := range r.Reach(v.uses, Running) {
		if d := r.decls[reached]; d != nil && d.Receiver != "" && reached == d.Receiver+"."+name {
			return true
		}
	}
	return false
}

func (r *resolver) exports(path, name string) bool {
	pkg, err := r.packages.Import(path)
	return err == nil && token.IsExported(name) && pkg.Scope().Lookup(name) != nil
}

// choose returns the package that a name means in this cell, or "".
func (r *resolver) choose(name string) string {
	if path := r.imports[name]; path != "" {
		return path
	}
	if path, ok := r.chosen[name]; ok {
		return path
	}
	// What earlier cells have left behind breaks ties, so that its types fit this cell's.
	index, earlier := r.packages.Index(), ""
	candidates := index.Candidates(name)
	if len(candidates) > 1 {
		for _, d := range r.decls {
			earlier += Clean(d.Text) + "\n"
		}
		if at := slices.IndexFunc(candidates, r.holdsTypeOf); at > 0 {
			candidates = slices.Insert(slices.Delete(slices.Clone(candidates), at, at+1), 0, candidates[at])
		}
	}
	r.chosen[name] = index.Fit(candidates, pkgindex.UsesIn(r.cell.Parts().Go, name), pkgindex.UsesIn(earlier, name))
	return r.chosen[name]
}

// holdsTypeOf reports whether a variable's type is written with one of the package's.
func (r *resolver) holdsTypeOf(path string) bool {
	for _, v := range r.Variables() {
		for part := range Components(v.Type, false) {
			if named, ok := part.(*types.Named); ok && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == path {
				return true
			}
		}
	}
	return false
}
