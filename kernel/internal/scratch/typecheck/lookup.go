package typecheck

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/engine"
)

// A Sight is what can be seen from one place in a cell that is still being written.
type Sight struct {
	Type    types.Type     // of the expression asked about, if it is a value or a type
	Object  types.Object   // what it names, if anything
	Package *types.Package // if it is a package
	Main    *types.Package
	Locals  []string
	Decl    *Decl // of the Object, if it is the notebook's
}

// LookAt asks about the expression from start to the end of the text. It drops the unfinished statement
// and closes the blocks that are open; failing that it drops line after line, and then the whole text.
func (s *Scope) LookAt(text string, start int, packages Packages) Sight {
	question := Hook + ".Echo(" + text[start:] + ")"
	line := strings.LastIndex(text[:start], "\n") + 1
	header := openHeader.ReplaceAllString(text[line:start], "$1{$2") // what it declares is then simply in a block
	ends := []string{text[:line] + header[:strings.LastIndexAny(header, ";{")+1],
		text[:line+strings.LastIndex(text[line:start], ";")+1]}
	const mostDropped = 20
	for ; line > 0 && len(ends) < mostDropped; line = strings.LastIndex(text[:line-1], "\n") + 1 {
		ends = append(ends, text[:line])
	}
	for _, end := range append(ends, "") {
		above := cellsrc.Parse(end).Go
		if sight, ok := s.look(above+question+closingBraces(above), packages); ok {
			return sight
		}
	}
	return Sight{}
}

// openHeader matches the start of a for, if or switch that has a first statement, and no body yet.
var openHeader = regexp.MustCompile(`(^|[{;]\s*|\s)(?:for|if|switch)\b([^{;]*;[^{]*)$`)

func closingBraces(source string) (closing string) {
	for _, open := range cellpos.OpenBrackets(source) {
		if source[open] == '{' {
			closing += "\n}"
		}
	}
	return closing
}

// look type-checks as far as it can a source in which the place is marked by a call Hook.Echo(x).
func (s *Scope) look(source string, packages Packages) (sight Sight, ok bool) {
	d, err := s.Draft(engine.Cell{Source: source}, packages, true)
	if err != nil {
		return sight, false
	}
	var roots []string
	for _, decl := range d.Own {
		roots = append(roots, decl.Names...)
	}
	body, uses, _ := d.asWritten()
	f := d.assemble(packages, append(roots, uses...), nil, body, Running)
	if f.check(packages, true) != nil {
		return sight, false
	}
	for n := range ast.Preorder(f.Syntax) {
		if call, isCall := n.(*ast.CallExpr); isCall && types.ExprString(call.Fun) == Hook+".Echo" {
			return d.sight(f, call), true
		}
	}
	return sight, false
}

func (d *Draft) sight(f *File, call *ast.CallExpr) Sight {
	sight := Sight{Main: f.Pkg}
	for scope := f.Pkg.Scope().Innermost(call.Pos()); scope != nil && scope.Parent() != f.Pkg.Scope(); scope = scope.Parent() {
		sight.Locals = append(sight.Locals, scope.Names()...)
	}
	for _, decl := range d.Own {
		sight.Locals = append(sight.Locals, decl.Names...)
	}
	if len(call.Args) == 0 {
		return sight
	}
	name, _ := call.Args[0].(*ast.Ident)
	if selector, ok := call.Args[0].(*ast.SelectorExpr); ok {
		name = selector.Sel
	}
	sight.Type, sight.Object = f.Info.TypeOf(call.Args[0]), f.Info.Uses[name]
	if sight.Object != nil {
		sight.Decl = f.PartAt(sight.Object.Pos()).Decl
		if sight.Object.Pkg() != f.Pkg {
			sight.Decl = nil
		}
	} else if name != nil && name == call.Args[0] {
		r := resolver{Scope: d.Scope, packages: d.Packages, chosen: map[string]string{}}
		if path := r.choose(name.Name); path != "" {
			sight.Package, _ = d.Packages.Import(path) // with none there is nothing to offer
		}
	}
	return sight
}

// Names returns all that the notebook has declared or imported.
func (s *Scope) Names() []string {
	names := slices.Collect(maps.Keys(s.imports))
	for name, d := range s.decls {
		if token.IsIdentifier(name) && (d.Kind != cellsrc.Func || !cellsrc.IsInit(name)) {
			names = append(names, name)
		}
	}
	for _, v := range s.vars {
		names = append(names, v.Name)
	}
	return names
}

// IsResult reports whether the expression is a value to look at. What ends in an error is done for its effect.
func (s Sight) IsResult() bool {
	last := s.Type
	if results, isList := last.(*types.Tuple); isList {
		last = nil
		for result := range results.Variables() {
			last = result.Type()
		}
	}
	return last != nil && last != types.Typ[types.Invalid] && last != types.Universe.Lookup("error").Type()
}
