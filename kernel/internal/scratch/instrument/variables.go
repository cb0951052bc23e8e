package instrument

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"lectern/kernel/internal/scratch/typecheck"
)

// pin finds the variables that have to be passed by address, since a copy could go out of date before the
// next report: those that are pointed at or captured, named results, and those that a switch's init sets.
func (t *Tracing) pin() {
	t.pinned = map[types.Object]bool{}
	pin := func(e ast.Expr) {
		if name, ok := ast.Unparen(e).(*ast.Ident); ok {
			t.pinned[t.Info.ObjectOf(name)] = true
		}
	}
	pinAssigned := func(s ast.Stmt) {
		switch s := s.(type) {
		case *ast.AssignStmt:
			for _, e := range s.Lhs {
				pin(e)
			}
		case *ast.IncDecStmt:
			pin(s.X)
		}
	}
	for n := range ast.Preorder(t.Syntax) {
		switch n := n.(type) {
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				pin(n.X)
			}
		case *ast.SelectorExpr: // a method may take the address of its receiver
			s := t.Info.Selections[n]
			if s != nil && s.Kind() == types.MethodVal && !typecheck.Is[*types.Pointer](s.Recv()) {
				pin(n.X)
			}
		case *ast.FuncLit:
			for _, v := range t.capturedBy(n) {
				t.pinned[v] = true
			}
		case *ast.FuncType:
			for i := 0; n.Results != nil && i < len(n.Results.List); i++ {
				for _, name := range n.Results.List[i].Names {
					pin(name)
				}
			}
		case *ast.SwitchStmt:
			pinAssigned(n.Init)
		case *ast.TypeSwitchStmt:
			pinAssigned(n.Init)
		}
	}
}

func (t *Tracing) isLocal(object types.Object) bool {
	v, ok := object.(*types.Var)
	return ok && !v.IsField() && v.Pkg() == t.Pkg && v.Parent() != t.Pkg.Scope() && v.Name() != "_"
}

func (t *Tracing) capturedBy(literal *ast.FuncLit) (captured []*types.Var) {
	for n := range ast.Preorder(literal) {
		name, _ := n.(*ast.Ident)
		v, ok := t.Info.Uses[name].(*types.Var)
		if ok && t.isLocal(v) && v.Pos() < literal.Pos() && !slices.Contains(captured, v) {
			captured = append(captured, v)
		}
	}
	return captured
}

// visible returns the function's own and captured variables that can be named at a position, as they were declared.
func (f *function) visible(pos token.Pos) (variables []*types.Var) {
	innermost := f.Pkg.Scope().Innermost(pos)
	for scope := innermost; scope != nil && scope != f.Pkg.Scope(); scope = scope.Parent() {
		for _, name := range scope.Names() {
			_, object := innermost.LookupParent(name, pos)
			if object != scope.Lookup(name) || !f.isLocal(object) {
				continue
			}
			if v := object.(*types.Var); v.Pos() >= f.node.Pos() || slices.Contains(f.captured, v) {
				variables = append(variables, v)
			}
		}
	}
	slices.SortFunc(variables, func(a, b *types.Var) int { return cmp.Compare(a.Pos(), b.Pos()) })
	return variables
}

// pass returns the names of variables, and a pointer to each or to a copy.
func (f *function) pass(variables []*types.Var) (names, pointers []string) {
	for _, v := range variables {
		pointer := "&" + v.Name()
		switch v.Type().Underlying().(type) {
		case *types.Struct, *types.Array: // each is drawn as an object, which is known by its address
		default:
			if !f.pinned[v] && !typecheck.Is[*types.TypeParam](types.Unalias(v.Type())) {
				pointer = f.tracer + ".Copy(" + v.Name() + ")"
			}
		}
		names, pointers = append(names, v.Name()), append(pointers, pointer)
	}
	return names, pointers
}

// named returns those of the session's variables that the cell or its functions can name.
func (t *Tracing) named(variables []*typecheck.Variable) []*typecheck.Variable {
	return slices.DeleteFunc(slices.Clone(variables), func(v *typecheck.Variable) bool {
		isInUnit := slices.ContainsFunc(t.Parts, func(p typecheck.Part) bool { return p.Variable == v })
		return !isInUnit || t.Draft.Value(v.Key) != v
	})
}

// assigned returns the session's variables to which a statement gives a whole new value.
func (t *Tracing) assigned(s ast.Stmt) (variables []*typecheck.Variable) {
	if assignment, ok := s.(*ast.AssignStmt); ok {
		for _, e := range assignment.Lhs {
			if name, ok := e.(*ast.Ident); ok && t.VariableOf(name) != nil {
				variables = append(variables, t.VariableOf(name))
			}
		}
	}
	return variables
}
