package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"lectern/kernel/internal/scratch/typecheck"
)

// A marker is an integer variable that stands for a place in a slice, an array or a string. To find them is
// a guess, which can only leave a marker out, or draw a true value where it says little.
type marker struct {
	path  string         // as in h.rows[i]
	needs []types.Object // the variables of the path
	index types.Object
}

// markersIn returns the variables that a function uses as indices, and those that it makes them from or into:
// in a binary search only m is an index, but lo and hi belong under the slice as well.
func (t *Tracing) markersIn(decl *ast.FuncDecl) (markers []marker) {
	add := func(m marker) bool {
		isNew := m.index != nil && m.path != "" && !slices.ContainsFunc(markers, func(old marker) bool {
			return old.path == m.path && old.index == m.index && slices.Equal(old.needs, m.needs)
		})
		if isNew {
			markers = append(markers, m)
		}
		return isNew
	}
	index := func(of ast.Expr, indices ...ast.Expr) {
		path, needs := t.pathOf(of)
		for _, e := range indices {
			if near := t.near(e); len(near) == 1 {
				add(marker{path, needs, near[0]})
			}
		}
	}
	var kin [][]types.Object
	for n := range ast.Preorder(decl) {
		switch n := n.(type) {
		case *ast.IndexExpr:
			index(n.X, n.Index)
		case *ast.SliceExpr:
			index(n.X, n.Low, n.High)
		case *ast.RangeStmt:
			index(n.X, n.Key)
		case *ast.AssignStmt:
			isPlain := len(n.Lhs) == len(n.Rhs) && (n.Tok == token.ASSIGN || n.Tok == token.DEFINE)
			for i := 0; isPlain && i < len(n.Lhs); i++ {
				if left, right := t.near(n.Lhs[i]), t.near(n.Rhs[i]); left != nil && right != nil {
					kin = append(kin, append(left, right...))
				}
			}
		}
	}
	for i := 0; i < len(markers); i++ {
		for _, related := range kin {
			if m := markers[i]; slices.Contains(related, m.index) {
				for _, v := range related {
					add(marker{m.path, m.needs, v})
				}
			}
		}
	}
	return markers
}

// near returns the integer variables of i, of i+1, or of a midpoint such as (lo+hi)/2. For any other it is nil.
func (t *Tracing) near(e ast.Expr) (variables []types.Object) {
	isPlain, halves := e != nil, false
	for n := range ast.Preorder(&ast.ParenExpr{X: orBlank(e)}) {
		switch n := n.(type) {
		case *ast.Ident:
			object := t.Info.ObjectOf(n)
			if v, ok := object.(*types.Var); ok && isInteger(v.Type()) && !slices.Contains(variables, t.canonical(v)) {
				variables = append(variables, t.canonical(v))
			}
		case *ast.BinaryExpr:
			halves = halves || n.Op == token.QUO || n.Op == token.SHR
			isPlain = isPlain && (n.Op == token.ADD || n.Op == token.SUB || n.Op == token.QUO || n.Op == token.SHR)
		case *ast.CallExpr:
			isPlain = isPlain && t.Info.Types[n.Fun].IsType()
		case *ast.ParenExpr, *ast.BasicLit:
		default:
			isPlain = false
		}
	}
	if !isPlain || len(variables) > 1 && !halves {
		return nil
	}
	return variables
}

func orBlank(e ast.Expr) ast.Expr {
	if e == nil {
		return &ast.BadExpr{}
	}
	return e
}

func isInteger(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0
}

// canonical gives one object for a variable of the session, which statements and functions know by two names.
func (t *Tracing) canonical(v *types.Var) types.Object {
	if lasting := t.VariableFor(v); lasting != nil {
		if object := t.Pkg.Scope().Lookup(lasting.Unique()); object != nil {
			return object
		}
	}
	return v
}

// pathOf returns "" unless an expression is a variable with fields, and indices that are variables.
func (t *Tracing) pathOf(e ast.Expr) (path string, needs []types.Object) {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if v, ok := t.Info.Uses[e].(*types.Var); ok {
			return typecheck.Clean(e.Name), []types.Object{t.canonical(v)}
		}
	case *ast.StarExpr:
		return t.pathOf(e.X)
	case *ast.SelectorExpr:
		if path, needs := t.pathOf(e.X); path != "" {
			return path + "." + e.Sel.Name, needs
		}
	case *ast.IndexExpr:
		path, needs := t.pathOf(e.X)
		if index, more := t.pathOf(e.Index); path != "" && token.IsIdentifier(index) {
			return path + "[" + index + "]", append(needs, more...)
		}
	}
	return "", nil
}

// markersOf returns, as in tracer.Site, the markers whose names mean the same where these variables are visible.
func (f *function) markersOf(visible []*types.Var) string {
	isHidden := func(object types.Object) bool {
		name := typecheck.Clean(object.Name())
		at := slices.IndexFunc(visible, func(v *types.Var) bool { return v.Name() == name })
		return at >= 0 && visible[at] != object || at < 0 && f.isLocal(object)
	}
	var all []string
	for _, m := range f.markers {
		if !isHidden(m.index) && !slices.ContainsFunc(m.needs, isHidden) {
			all = append(all, m.path+":"+typecheck.Clean(m.index.Name()))
		}
	}
	return strings.Join(all, " ")
}
