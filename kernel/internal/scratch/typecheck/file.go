package typecheck

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/splice"
)

// A File is generated source that has been type-checked. Its line directives name cells.
type File struct {
	Source string
	Syntax *ast.File
	Info   *types.Info
	Pkg    *types.Package
	Parts  []Part

	positions *token.FileSet
	strict    bool // the cell's function may have no unused variable
	unused    []token.Pos
	problems  []problem
	variables map[types.Object]*Variable
}

// A Part is one top-level declaration of a File: a Decl, a Variable, or else the cell's function.
type Part struct {
	Decl     *Decl
	Variable *Variable
	From, To int // line directive included
	Node     ast.Decl
}

type problem struct {
	pos     token.Pos
	part    *Part
	message string
}

const noDirective = "\n//line generated:1\n"

// Unique returns the name by which top-level statements refer to the variable.
func (v *Variable) Unique() string { return v.Name + Mark + strconv.Itoa(v.ID) }

// assemble writes a file of all that the roots reach, the given variables, and a body for the cell.
func (s *Scope) assemble(packages Packages, roots []string, variables []*Variable, body string, v View) *File {
	f := &File{}
	var declared []*Variable
	var need func(*Variable)
	need = func(variable *Variable) {
		if !slices.Contains(declared, variable) {
			declared, roots = append(declared, variable), slices.Concat(roots, variable.uses, s.Boxes[variable])
			for _, other := range variable.needs {
				need(other)
			}
		}
	}
	for _, variable := range variables {
		need(variable)
	}
	names := s.Reach(roots, v).Sorted()
	text := fmt.Appendf(nil, "package main\nimport (\n")
	if body != "" {
		text = fmt.Appendf(text, "%s %q\n", Hook, packages.HookPath())
	}
	for _, name := range names {
		if path := s.paths[name]; path != "" {
			text = fmt.Appendf(text, "%s %q\n", name, path)
		}
	}
	text = append(text, ')')
	add := func(part Part, source string) {
		part.From = len(text)
		text = append(text, source...)
		part.To = len(text)
		text, f.Parts = append(text, '\n'), append(f.Parts, part)
	}
	written := map[*Decl]bool{}
	for _, name := range names {
		if d, variable := s.decls[name], s.vars[name]; variable != nil && v != Sharing {
			add(Part{Variable: variable}, noDirective+strings.Replace(variable.spelling, "\x00", name, 1))
			for _, other := range variable.needs {
				need(other)
			}
		} else if d != nil && !written[d] {
			written[d] = true
			add(Part{Decl: d}, cellpos.Directive(d.Cell, d.Line)+d.Text)
		}
	}
	for _, variable := range declared {
		add(Part{Variable: variable}, noDirective+strings.Replace(variable.spelling, "\x00", variable.Unique(), 1))
	}
	add(Part{}, noDirective+"func "+CellFunc+"() {"+body+"\n}")
	f.Source = string(text)
	return f
}

type importer struct{ Packages }

// check parses and type-checks the file, with or without the bodies of its declared functions.
func (f *File) check(packages Packages, bodies bool) (err error) {
	f.positions = token.NewFileSet()
	if f.Syntax, err = parser.ParseFile(f.positions, "", f.Source, parser.SkipObjectResolution); err != nil {
		return &engine.Failure{Name: engine.CompileError, Message: Clean(err.Error())}
	}
	for i, node := range f.Syntax.Decls[1:] {
		f.Parts[i].Node = node
		if function, ok := node.(*ast.FuncDecl); ok && !bodies && f.Parts[i].Decl != nil {
			function.Body = nil
		}
	}
	f.Info = &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, Instances: map[*ast.Ident]types.Instance{},
	}
	config := types.Config{Importer: importer{packages}, Error: func(err error) {
		e := err.(types.Error) //nolint:errorlint // as Config documents
		switch {
		case e.Pos > f.Syntax.FileEnd: // in a file beside ours
		case strings.Contains(e.Msg, "declared and not used") && !strings.HasPrefix(e.Msg, "label") && !f.isStrictAt(e.Pos):
			f.unused = append(f.unused, e.Pos)
		case e.Soft && strings.Contains(e.Msg, "imported") && strings.HasSuffix(e.Msg, "not used"):
		case !bodies && strings.Contains(e.Msg, "missing function body"):
		default:
			f.problems = append(f.problems, problem{e.Pos, f.PartAt(e.Pos), e.Msg})
		}
	}}
	f.Pkg, _ = config.Check("main", f.positions, append([]*ast.File{f.Syntax}, f.beside(packages)...), f.Info) // the errors have been gathered
	f.variables = map[types.Object]*Variable{}
	for _, part := range f.Parts {
		for _, name := range Defined(part.Node) {
			if part.Variable != nil && name.Name != "_" {
				f.variables[f.Info.Defs[name]] = part.Variable
			}
		}
	}
	return nil
}

func (f *File) isStrictAt(pos token.Pos) bool {
	if d := f.PartAt(pos).Decl; d != nil {
		return d.strict
	}
	return f.strict
}

// beside parses the other files that the program will have, if the packages tell of any.
func (f *File) beside(packages Packages) (files []*ast.File) {
	if program, ok := packages.(interface{ Beside() []string }); ok {
		for _, source := range program.Beside() {
			if file, err := parser.ParseFile(f.positions, "", source, parser.SkipObjectResolution); err == nil {
				files = append(files, file)
			}
		}
	}
	return files
}

// Offset returns the place of a position in Source.
func (f *File) Offset(pos token.Pos) int { return int(pos - f.Syntax.FileStart) }

// VariableOf returns the variable that an identifier uses, or nil.
func (f *File) VariableOf(name *ast.Ident) *Variable { return f.variables[f.Info.Uses[name]] }

// VariableFor returns the variable that an object stands for, or nil.
func (f *File) VariableFor(object types.Object) *Variable { return f.variables[object] }

// PartAt returns the part that holds a position, or an empty one.
func (f *File) PartAt(pos token.Pos) *Part {
	for i, part := range f.Parts {
		if part.From <= f.Offset(pos) && f.Offset(pos) <= part.To {
			return &f.Parts[i]
		}
	}
	return &Part{From: -1}
}

func (f *File) body() *ast.BlockStmt { return f.Parts[len(f.Parts)-1].Node.(*ast.FuncDecl).Body }

// PlaceOf returns where in a cell a position is.
func (f *File) PlaceOf(pos token.Pos) (cell, line int) {
	position := f.positions.Position(pos)
	if cell, err := strconv.Atoi(strings.TrimPrefix(position.Filename, "cell-")); err == nil {
		return cell, position.Line
	}
	return 0, 0
}

// failure reports the file's problems, those of the given cell first.
func (s *Scope) failure(f *File, number int) error {
	const most = 10
	var first *engine.Failure
	for _, own := range []bool{true, false} {
		for _, p := range f.problems {
			cell, line := f.PlaceOf(p.pos)
			if own != (cell == number) {
				continue
			}
			message := strings.Split(Clean(p.message), "\n")
			next := &engine.Failure{Name: engine.CompileError, Cell: cell, Line: line, Message: message[0], Detail: message[1:]}
			if name, ok := strings.CutPrefix(p.message, "undefined: "); ok && s.lost[name] != "" {
				next.Name, next.Message = engine.Refused, fmt.Sprintf("%s has no value: %s; declare it again",
					Clean(name), s.lost[name])
			}
			if d := p.part.Decl; first == nil && !own && d != nil && len(d.Names) > 0 && next.Name != engine.Refused {
				next.Detail = append(next.Detail, fmt.Sprintf("This cell needs %s, which does not compile now: declare it again, or remove it with %%rm %[1]s", d.Names[0]))
			}
			if first == nil {
				first = next
			} else if len(first.Detail) < most {
				first.Detail = append(first.Detail, strings.Split(next.Error(), "\n")...)
			}
		}
	}
	return first
}

// UseUnused adds "_ = x" for each variable that the compiler would call unused.
func (f *File) UseUnused(edits *splice.Edits) {
	if len(f.unused) == 0 {
		return
	}
	ast.PreorderStack(f.Syntax, nil, func(n ast.Node, stack []ast.Node) bool {
		if name, ok := n.(*ast.Ident); ok && slices.Contains(f.unused, name.Pos()) {
			f.use(edits, name, stack)
		}
		return true
	})
}

func (f *File) use(edits *splice.Edits, name *ast.Ident, stack []ast.Node) {
	at := len(stack) - 1
	for ; ; at-- {
		if _, ok := stack[at].(ast.Stmt); ok {
			break
		}
	}
	statement, owner := stack[at], stack[at-1]
	if _, ok := statement.(*ast.RangeStmt); ok {
		owner = statement
	}
	var body *ast.BlockStmt
	inside := token.NoPos
	switch owner := owner.(type) {
	case *ast.RangeStmt:
		inside = owner.Body.Lbrace
	case *ast.ForStmt:
		inside = owner.Body.Lbrace
	case *ast.IfStmt:
		inside = owner.Body.Lbrace
	case *ast.CommClause:
		if owner.Comm == statement {
			inside = owner.Colon
		}
	case *ast.SwitchStmt:
		body = owner.Body
	case *ast.TypeSwitchStmt:
		body = owner.Body
	}
	switch use := "_ = " + name.Name; {
	case body != nil && len(body.List) == 0:
		edits.Append(f.Offset(body.Lbrace)+1, "default: "+use)
	case body != nil:
		edits.Append(f.Offset(body.List[0].(*ast.CaseClause).Colon)+1, use+";")
	case inside.IsValid():
		edits.Append(f.Offset(inside)+1, use+";")
	default:
		edits.Insert(f.Offset(statement.End()), ";"+use)
	}
}

// refine strikes from declarations' uses the keys that proved to be fields.
func (f *File) refine() {
	for _, part := range f.Parts {
		if d := part.Decl; d != nil && d.perhaps != nil && d.Kind != cellsrc.Var {
			used := f.packageNames(part.Node)
			d.Uses = slices.DeleteFunc(slices.Clone(d.Uses), func(name string) bool {
				return slices.Contains(d.perhaps, name) && !used[name]
			})
			d.perhaps = nil
		}
	}
}

// packageNames returns the notebook's names and the packages' aliases that a node uses.
func (f *File) packageNames(node ast.Node) Names {
	names := Names{}
	for n := range ast.Preorder(node) {
		if name, ok := n.(*ast.Ident); ok {
			object := f.Info.Uses[name]
			if _, imported := object.(*types.PkgName); imported || object != nil && object.Parent() == f.Pkg.Scope() {
				names[strings.TrimSuffix(name.Name, Mark)] = true
			}
		}
	}
	return names
}
