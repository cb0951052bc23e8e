package typecheck

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/scratch/splice"
)

// infer checks the statements as written, their variables local, to learn those variables' types.
// Go's own scoping thus decides what "x := x+1" reads. It then rewrites each statement to assign
// to package-level variables instead.
func (d *Draft) infer() (*File, error) {
	body, roots, blocks := d.asWritten()
	f := d.assemble(d.Packages, roots, nil, body, Running)
	if err := f.check(d.Packages, false); err != nil {
		return nil, err
	}
	statements := flatten(f.body().List, blocks)
	all := f.problems
	f.problems = slices.DeleteFunc(slices.Clone(all), func(p problem) bool {
		// The second check finds the problems of declarations, if it needs them.
		return p.part.Decl != nil || p.part.Variable != nil || strings.HasSuffix(p.message, " is not used") && isBare(statements, p.pos)
	})
	if len(f.problems) > 0 {
		return f, nil
	}
	latest := map[string]types.Object{}
	for i, s := range d.Steps {
		if !d.define(f, s, statements[i], latest) {
			f.problems = all
			return f, nil
		}
		s.text = d.rewrite(f, s, statements[i], d.echoes && i == len(d.Steps)-1)
	}
	return f, nil
}

// asWritten joins the statements, opening a block wherever one declares a name again.
func (d *Draft) asWritten() (source string, roots []string, blocks int) {
	var body strings.Builder
	inBlock := Names{}
	for _, s := range d.Steps {
		again := 0
		for _, name := range s.decl.Names {
			if roots = append(roots, d.Keys[name]); inBlock[name] {
				again++
			}
		}
		if again > 0 && (again == len(s.decl.Names) || s.decl.Kind == cellsrc.Var) {
			inBlock, blocks = Names{}, blocks+1
			body.WriteString("\n{")
		}
		for _, name := range s.decl.Names {
			inBlock[name] = true
		}
		roots = append(roots, s.decl.Uses...)
		body.WriteString(cellpos.Directive(s.Cell, s.Line) + s.decl.Text)
	}
	return body.String() + "\n" + strings.Repeat("}", blocks), roots, blocks
}

// flatten undoes the blocks that let a cell declare a name twice.
func flatten(statements []ast.Stmt, blocks int) []ast.Stmt {
	if last := len(statements) - 1; blocks > 0 {
		return slices.Concat(statements[:last], flatten(statements[last].(*ast.BlockStmt).List, blocks-1))
	}
	return statements
}

func isBare(statements []ast.Stmt, pos token.Pos) bool {
	return slices.ContainsFunc(statements, func(s ast.Stmt) bool {
		bare, ok := s.(*ast.ExprStmt)
		return ok && (pos == bare.Pos() || pos == ast.Unparen(bare.X).Pos())
	})
}

// define finds storage for the variables that a statement declares: that of the last one of the
// name if the type is the same, so that functions and pointers see the new value. It fails if a
// type is invalid.
func (d *Draft) define(f *File, s *Step, statement ast.Stmt, latest map[string]types.Object) bool {
	s.Defines = nil
	names := Defined(statement)
	for i, name := range names {
		object := f.Info.Defs[name]
		if object == nil || name.Name == "_" {
			continue
		}
		if strings.Contains(object.Type().String(), "invalid type") {
			return false
		}
		key := d.Keys[name.Name]
		old := latest[key]
		if old == nil {
			old = f.Pkg.Scope().Lookup(key)
		}
		v := f.variables[old]
		// A goroutine that waits on the old channel would otherwise answer on the new one.
		inUse := v != nil && v.LaunchedBy != 0 && Is[*types.Chan](v.Type.Underlying())
		if v == nil || inUse || !types.Identical(old.Type(), object.Type()) {
			v = &Variable{ID: d.NextID(), Name: name.Name, Type: object.Type(), Key: key}
			d.spell(f, v, statement, i, len(names))
		}
		f.variables[object], latest[key], s.Defines = v, object, append(s.Defines, v)
	}
	return true
}

func (d *Draft) spell(f *File, v *Variable, statement ast.Stmt, i, n int) {
	if text, ok := d.typeText(v.Type); ok {
		v.spelling = "var \x00 " + text
		if p, err := parsePiece(cellsrc.Var, "var _ "+text, 0, 0); err == nil {
			for _, m := range p.mentions() {
				v.uses = append(v.uses, m.Name)
			}
		}
	} else {
		values, left := initialisers(statement), slices.Repeat([]string{"_"}, n)
		value := values[0]
		if len(values) == n {
			value, left, i = values[i], left[:1], 0
		}
		left[i] = "\x00"
		var edits splice.Edits
		v.needs, v.uses = f.rename(&edits, value)
		v.spelling = "var " + strings.Join(left, ", ") + " = " + edits.Apply(f.Source, f.Offset(value.Pos()), f.Offset(value.End()))
	}
	v.layout = d.Digest(v.allUses(), Layout)
}

func initialisers(statement ast.Stmt) []ast.Expr {
	switch statement := statement.(type) {
	case *ast.LabeledStmt:
		return initialisers(statement.Stmt)
	case *ast.AssignStmt:
		return statement.Rhs
	}
	return statement.(*ast.DeclStmt).Decl.(*ast.GenDecl).Specs[0].(*ast.ValueSpec).Values
}

// rename gives the variables in a node their unique names, and returns them and its other names.
func (f *File) rename(edits *splice.Edits, node ast.Node) (variables []*Variable, others []string) {
	names := f.packageNames(node)
	for n := range ast.Preorder(node) {
		if name, ok := n.(*ast.Ident); ok {
			if v := f.variables[f.Info.ObjectOf(name)]; v != nil {
				edits.Replace(f.Offset(name.Pos()), f.Offset(name.End()), v.Unique())
				if f.Info.Uses[name] != nil {
					variables = append(variables, v)
					delete(names, name.Name)
				}
			}
		}
	}
	return variables, names.Sorted()
}

func (d *Draft) rewrite(f *File, s *Step, statement ast.Stmt, echo bool) string {
	var edits splice.Edits
	from, to := f.Offset(statement.Pos()), f.Offset(statement.End())
	s.mentions, s.names = f.rename(&edits, statement)
	s.lengths = f.lengths(statement, s)
	for labelled, ok := statement.(*ast.LabeledStmt); ok; labelled, ok = statement.(*ast.LabeledStmt) {
		statement = labelled.Stmt
	}
	switch statement := statement.(type) {
	case *ast.AssignStmt:
		if at := f.Offset(statement.TokPos); statement.Tok == token.DEFINE {
			edits.Replace(at, at+2, "=")
		}
	case *ast.DeclStmt:
		if len(s.Defines) == 0 {
			break
		}
		spec := statement.Decl.(*ast.GenDecl).Specs[0].(*ast.ValueSpec)
		if spec.Values == nil {
			return d.zeroing(f, s, edits.Apply(f.Source, f.Offset(spec.Type.Pos()), to))
		}
		edits.Replace(f.Offset(statement.Pos()), f.Offset(spec.Pos()), "")
		if spec.Type != nil {
			edits.Replace(f.Offset(spec.Names[len(spec.Names)-1].End()), f.Offset(spec.Type.End()), "")
		}
	case *ast.ExprStmt:
		switch isCall, prints := f.classify(statement.X); {
		case !f.Info.Types[statement.X].IsValue() || prints:
		case echo:
			edits.Wrap(f.Offset(statement.Pos()), to, Hook+".Echo(", ")")
		case !isCall:
			edits.Insert(f.Offset(statement.Pos()), "_ = ")
		}
	}
	return edits.Apply(f.Source, from, to)
}

// lengths returns the notebook's constants that may give an array in the statement its length.
func (f *File) lengths(statement ast.Stmt, s *Step) (names []string) {
	for _, v := range s.mentions {
		names = append(names, v.lengths...)
	}
	nodes := []ast.Node{statement}
	for _, part := range f.Parts {
		if function, ok := part.Node.(*ast.FuncDecl); ok && slices.Contains(s.names, function.Name.Name) {
			nodes = append(nodes, function.Type)
		}
	}
	for _, node := range nodes {
		for n := range ast.Preorder(node) {
			if array, ok := n.(*ast.ArrayType); ok && array.Len != nil {
				names = append(names, slices.DeleteFunc(f.packageNames(array.Len).Sorted(), func(name string) bool {
					_, isConstant := f.Pkg.Scope().Lookup(name).(*types.Const)
					return !isConstant
				})...)
			}
		}
	}
	return names
}

// zeroing resets those variables of "var x T" that take over old storage. It avoids new, which the
// notebook may have redefined.
func (d *Draft) zeroing(f *File, s *Step, typeText string) string {
	var left, right []string
	for _, v := range s.Defines {
		objects := 0
		for _, other := range f.variables {
			if other == v {
				objects++
			}
		}
		if objects > 1 {
			left, right = append(left, v.Unique()), append(right, "[1]"+typeText+"{}[0]")
		}
	}
	if left == nil {
		return ""
	}
	return strings.Join(left, ", ") + " = " + strings.Join(right, ", ")
}

// classify reports whether an expression calls a function, and whether that is one of fmt's printers.
func (f *File) classify(e ast.Expr) (isCall, prints bool) {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	if !ok || !f.Info.Types[call.Fun].IsValue() {
		return false, false
	}
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		if function, ok := f.Info.Uses[selector.Sel].(*types.Func); ok {
			return true, strings.HasPrefix(function.FullName(), "fmt.Print") || strings.HasPrefix(function.FullName(), "fmt.Fprint")
		}
	}
	return true, false
}
