package typecheck

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/splice"
)

// A piece is one declaration or statement, parsed by itself.
type piece struct {
	kind       cellsrc.Kind
	text       string
	cell, line int
	file       *ast.File
	base       token.Pos // of the text's first byte
	node       ast.Node  // an ast.Decl or, for a statement, an ast.Stmt
}

// isLocal holds for what is parsed inside a function. That includes a var, so that "var x = x+1" mentions an earlier x.
func isLocal(kind cellsrc.Kind) bool { return kind == cellsrc.Statement || kind == cellsrc.Var }

// parseText returns a piece that has no node yet.
func parseText(kind cellsrc.Kind, text string, cell, line int) (*piece, error) {
	before, after := "package main;", "\n"
	if isLocal(kind) {
		before, after = "package main;func _(){", "\n}"
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", before+text+after, 0)
	list, failed := errors.AsType[scanner.ErrorList](err)
	if !failed {
		return &piece{kind: kind, text: text, cell: cell, line: line, file: file,
			base: file.FileStart + token.Pos(len(before))}, nil
	}
	at, message := min(list[0].Pos.Line, 1+strings.Count(strings.TrimRight(text, "\n"), "\n")), "syntax error: "+list[0].Msg
	if bracket, unbalanced := cellpos.Unbalanced(text); bracket > 0 {
		at, message = bracket, unbalanced
	} else if list[0].Pos.Offset >= len(before+text) && cellsrc.Parse(text).Unfinished() {
		message = "syntax error: the cell ends too soon"
	}
	return nil, &engine.Failure{Name: engine.CompileError, Cell: cell, Line: line + at - 1, Message: message}
}

func parsePiece(kind cellsrc.Kind, text string, cell, line int) (*piece, error) {
	p, err := parseText(kind, text, cell, line)
	if err != nil {
		return nil, err
	}
	isOne := len(p.file.Decls) == 1
	if isOne {
		p.node = p.file.Decls[0]
	}
	if function, ok := p.node.(*ast.FuncDecl); ok && isLocal(kind) {
		isOne = len(function.Body.List) == 1
		p.node = append(function.Body.List, nil)[0]
	}
	if declaration, ok := p.node.(*ast.DeclStmt); ok {
		p.node = declaration.Decl
	}
	if !isOne {
		return nil, p.failure(p.base, "syntax error: unexpected }")
	}
	return p, nil
}

func (p *piece) offset(pos token.Pos) int { return int(pos - p.base) }

func (p *piece) lineOf(pos token.Pos) int {
	return p.line + strings.Count(p.text[:p.offset(pos)], "\n")
}

func (p *piece) failure(pos token.Pos, format string, args ...any) error {
	return &engine.Failure{Name: engine.CompileError, Cell: p.cell, Line: p.lineOf(pos), Message: fmt.Sprintf(format, args...)}
}

// ungroup makes a piece of each type or var in a group.
func (p *piece) ungroup() (pieces []*piece, err error) {
	group, ok := p.node.(*ast.GenDecl)
	if !ok || !group.Lparen.IsValid() || p.kind != cellsrc.Type && p.kind != cellsrc.Var {
		return []*piece{p}, nil
	}
	for _, spec := range group.Specs {
		one, err := parsePiece(p.kind, group.Tok.String()+" "+p.text[p.offset(spec.Pos()):p.offset(spec.End())], p.cell, p.lineOf(spec.Pos()))
		if err != nil {
			return nil, err
		}
		pieces = append(pieces, one)
	}
	return pieces, nil
}

// Defined returns the identifiers that a top-level declaration or statement declares, blanks too.
func Defined(node ast.Node) (names []*ast.Ident) {
	switch node := node.(type) {
	case *ast.LabeledStmt:
		return Defined(node.Stmt)
	case *ast.DeclStmt:
		return Defined(node.Decl)
	case *ast.FuncDecl:
		return []*ast.Ident{node.Name}
	case *ast.AssignStmt:
		for _, left := range node.Lhs {
			if name, ok := left.(*ast.Ident); ok && node.Tok == token.DEFINE {
				names = append(names, name)
			}
		}
	case *ast.GenDecl:
		for _, spec := range node.Specs {
			switch spec := spec.(type) {
			case *ast.ValueSpec:
				names = append(names, spec.Names...)
			case *ast.TypeSpec:
				names = append(names, spec.Name)
			}
		}
	}
	return names
}

// Declared returns the names that a chunk declares; a method's is "T.M".
func Declared(chunk cellsrc.Chunk) []string {
	p, err := parsePiece(chunk.Kind, chunk.Text, 0, 0)
	if err != nil {
		return nil
	}
	return p.names()
}

func (p *piece) names() (names []string) {
	for _, name := range Defined(p.node) {
		if name.Name != "_" {
			names = append(names, name.Name)
		}
	}
	if receiver := p.receiver(); receiver != "" && names != nil {
		names[0] = receiver + "." + names[0]
	}
	return names
}

func (p *piece) receiver() string {
	if f, ok := p.node.(*ast.FuncDecl); ok && f.Recv != nil && len(f.Recv.List) > 0 {
		return BaseName(f.Recv.List[0].Type)
	}
	return ""
}

// BaseName returns the T of T, *T or T[P], and otherwise "".
func BaseName(e ast.Expr) string {
	if name := baseIdent(e); name != nil {
		return name.Name
	}
	return ""
}

// baseIdent returns the T of T, *T or T[P], or nil.
func baseIdent(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.StarExpr:
		return baseIdent(e.X)
	case *ast.IndexExpr:
		return baseIdent(e.X)
	case *ast.IndexListExpr:
		return baseIdent(e.X)
	}
	return nil
}

func isContainer(e ast.Expr) bool {
	_, isMap := e.(*ast.MapType)
	_, isList := e.(*ast.ArrayType)
	return isMap || isList
}

// typePlaces returns the parts of a node that must be types.
func typePlaces(n ast.Node) []ast.Expr {
	switch n := n.(type) {
	case *ast.CompositeLit:
		return []ast.Expr{n.Type}
	case *ast.Field:
		return []ast.Expr{n.Type}
	case *ast.ValueSpec:
		return []ast.Expr{n.Type}
	case *ast.TypeAssertExpr:
		return []ast.Expr{n.Type}
	case *ast.ArrayType:
		return []ast.Expr{n.Elt}
	case *ast.MapType:
		return []ast.Expr{n.Key, n.Value}
	}
	return nil
}

// A mention is an identifier that the piece uses and does not declare.
type mention struct {
	*ast.Ident
	selected string // the name after its dot
	called   bool
	isType   bool   // it stands where no variable can
	literal  string // the type of the literal in which it is a key, if that is a plain name
	isKey    bool   // in a literal, so perhaps a field
}

// mentions relies on the parser's own resolution of scopes, since it must be known what a piece
// needs before it can be type-checked.
//
//nolint:staticcheck // deprecated for its blindness to literals' keys, which isKey allows for
func (p *piece) mentions() []mention {
	found := map[*ast.Ident]*mention{}
	for _, name := range p.file.Unresolved {
		found[name] = &mention{Ident: name}
	}
	var list []mention
	elided := map[ast.Expr]ast.Expr{} // the types of literals' elements
	ast.Inspect(p.node, func(n ast.Node) bool {
		for _, e := range typePlaces(n) {
			if x := baseIdent(e); found[x] != nil {
				found[x].isType = true
			}
		}
		switch n := n.(type) {
		case *ast.SelectorExpr:
			if x, ok := n.X.(*ast.Ident); ok && found[x] != nil {
				found[x].selected = n.Sel.Name
			}
		case *ast.CallExpr:
			if x, ok := n.Fun.(*ast.Ident); ok && found[x] != nil {
				found[x].called = true
			}
		case *ast.CompositeLit:
			of := cmp.Or(n.Type, elided[n])
			for _, element := range n.Elts {
				if pair, ok := element.(*ast.KeyValueExpr); ok {
					if x, ok := pair.Key.(*ast.Ident); ok && x.Obj == nil {
						found[x] = &mention{Ident: x, isKey: !isContainer(of), literal: BaseName(of)}
					}
					element = pair.Value
				}
				switch of := of.(type) {
				case *ast.ArrayType:
					elided[element] = of.Elt
				case *ast.MapType:
					elided[element] = of.Value
				}
			}
		case *ast.Ident:
			if m := found[n]; m != nil {
				list = append(list, *m)
			}
		}
		return true
	})
	return list
}

// without returns the declaration with a blank for one of its names.
func (d *Decl) without(name string) *Decl {
	rest := *d
	rest.Names = slices.DeleteFunc(slices.Clone(d.Names), func(n string) bool { return n == name })
	rest.Uses = append(slices.Clone(d.Uses), name) // its neighbours may refer to it
	if p, err := parsePiece(d.Kind, d.Text, d.Cell, d.Line); err == nil {
		var edits splice.Edits
		for _, id := range Defined(p.node) {
			if id.Name == name {
				edits.Replace(p.offset(id.Pos()), p.offset(id.End()), "_")
			}
		}
		if rest.Text = edits.Apply(d.Text, 0, len(d.Text)); !mentionsName(d.Kind, rest.Text, name) {
			rest.Uses = d.Uses
		}
	}
	return &rest
}

func mentionsName(kind cellsrc.Kind, text, name string) bool {
	p, err := parsePiece(kind, text, 0, 0)
	return err == nil && slices.ContainsFunc(p.mentions(), func(m mention) bool { return m.Name == name })
}
