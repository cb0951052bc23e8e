package effects

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"lectern/kernel/internal/scratch/typecheck"
)

// A Use is what code may do with a variable. Reads alone is a look.
type Use uint8

// The uses.
const (
	Reads    Use = 1 << iota // it is named anywhere but before the = of the statement itself
	Runs                     // code that it holds is called
	Keeps                    // a func that may outlive the statement refers to it, or is copied from it
	Changes                  // it or what it leads to may be written, or be given to whoever might
	Pins                     // so may the address of the variable itself
	Sets                     // the statement gives it a whole new value
	Indirect                 // it is named inside a function

	returned // by the function whose parameter it is
)

// A mention is an identifier with the nodes around it, the outermost first.
type mention struct {
	name  *ast.Ident
	stack []ast.Node
}

// A trail is a local that is being followed.
type trail struct {
	local token.Pos
	flat  bool
}

// useOf returns what becomes of a value, or of the variable that is named.
func (f *File) useOf(e ast.Expr, stack []ast.Node) Use {
	clear(f.followed)
	return settled(f.useAt(e, stack))
}

// settled gives up on a value that is returned to a caller whom nobody follows.
func settled(use Use) Use {
	if use&returned != 0 {
		return use&^returned | Changes
	}
	return use
}

// useAt follows a value outwards, through the expressions that give a part of it or wrap it.
func (f *File) useAt(e ast.Expr, stack []ast.Node) Use {
	parent, outer := stack[len(stack)-1], stack[:len(stack)-1]
	onward := func() Use { return f.useAt(parent.(ast.Expr), outer) }
	isArray := typecheck.Is[*types.Array](f.typeOf(e).Underlying())
	switch parent := parent.(type) {
	case *ast.ParenExpr, *ast.TypeAssertExpr:
		return onward()
	case *ast.StarExpr:
		return onward() &^ Pins
	case *ast.IndexExpr:
		if parent.X == e {
			return behind(onward(), !isArray)
		}
		if !isAssigned(parent, outer) { // else the map keeps it as a key
			return 0
		}
	case *ast.SliceExpr:
		if parent.X == e {
			return behind(addressed(onward()), !isArray)
		}
	case *ast.UnaryExpr:
		if parent.Op == token.AND {
			return addressed(onward())
		}
	case *ast.SelectorExpr:
		selection := f.Info.Selections[parent]
		if selection == nil {
			return Changes | Pins
		}
		if selection.Kind() == types.FieldVal {
			return behind(onward(), selection.Indirect())
		}
		return behind(f.useAsReceiver(parent, outer), selection.Indirect())
	case *ast.IncDecStmt:
		return Changes
	case *ast.AssignStmt:
		if slices.Contains(parent.Lhs, e) {
			return Changes
		}
	case *ast.RangeStmt:
		if parent.X != e {
			return Changes
		}
	}
	if !f.holdsReference(e) {
		return 0
	}
	return f.useOfReference(e, stack)
}

// useOfReference returns what a statement or an expression does with an operand that leads to other memory.
func (f *File) useOfReference(e ast.Expr, stack []ast.Node) Use {
	outer := stack[:len(stack)-1]
	switch parent := stack[len(stack)-1].(type) {
	case *ast.BinaryExpr, *ast.SwitchStmt, *ast.CaseClause, *ast.ExprStmt:
		return 0
	case *ast.CompositeLit, *ast.KeyValueExpr:
		return f.useAt(parent.(ast.Expr), outer) &^ Pins
	case *ast.AssignStmt:
		if len(parent.Lhs) == len(parent.Rhs) {
			return f.flowInto(e, parent.Lhs[slices.Index(parent.Rhs, e)])
		}
		return f.flowInto(e, parent.Lhs...)
	case *ast.RangeStmt:
		if !typecheck.Is[*types.Chan](f.typeOf(e).Underlying()) {
			return f.whenCalled(e) | f.flowInto(e, parent.Key, parent.Value)
		}
	case *ast.ReturnStmt:
		if innermostLiteral(stack) == nil {
			return returned
		}
	case *ast.CallExpr:
		switch {
		case isLaunched(outer):
		case parent.Fun == e:
			return Runs | f.useAt(parent, outer)
		default:
			return f.useAsArgument(parent, slices.Index(parent.Args, e), outer)
		}
	}
	return f.escape(e)
}

// escape is the use of a value that goes where it is not followed. Only its own code can change a func.
func (f *File) escape(e ast.Expr) Use {
	if f.whenCalled(e) != 0 {
		return Runs | Keeps
	}
	return Changes
}

func (f *File) whenCalled(e ast.Expr) Use {
	if typecheck.Is[*types.Signature](f.typeOf(e).Underlying()) {
		return Runs
	}
	return 0
}

// addressed is the use of a variable, given that of its address.
func addressed(use Use) Use {
	if use&^Runs != 0 {
		return use | Pins
	}
	return use
}

// behind is the use of a value, given that of a part of it which may lie behind a reference.
func behind(use Use, isBehind bool) Use {
	if isBehind {
		return use &^ Pins
	}
	return use
}

// flowInto returns what becomes of a value that is assigned to any of the targets, which may be nil.
func (f *File) flowInto(value ast.Expr, targets ...ast.Expr) (use Use) {
	for _, target := range targets {
		name, _ := target.(*ast.Ident)
		v, _ := f.Info.ObjectOf(name).(*types.Var)
		switch {
		case target == nil || name != nil && name.Name == "_" || !f.holdsReference(target):
		case name != nil && v == nil: // the x of "switch x := y.(type)"
			use |= f.follow(name.Pos())
		case v != nil && isLocal(v) && v.Kind() != types.ResultVar:
			use |= f.follow(v.Pos())
		default:
			use |= f.escape(value)
		}
	}
	return use
}

// follow returns what is done with the references that a local is given. It answers only once in each useOf,
// which ends cycles, so its answer must never be thrown away.
func (f *File) follow(local token.Pos) (use Use) {
	const mostLocals = 500
	if f.followed[trail{local, f.flat}] {
		return 0
	}
	if len(f.followed) > mostLocals {
		return Changes
	}
	f.followed[trail{local, f.flat}] = true
	for _, m := range f.locals[local] {
		if assignment, ok := m.stack[len(m.stack)-1].(*ast.AssignStmt); ok &&
			slices.Contains(assignment.Lhs, ast.Expr(m.name)) {
			continue // the local changes, and not what it led to
		}
		use |= f.useAt(m.name, m.stack) &^ Pins
		if f.isCaptured(local, m.stack) {
			use |= Keeps
		}
	}
	return use
}

func (f *File) typeOf(e ast.Expr) types.Type {
	if of := f.Info.TypeOf(e); of != nil {
		return of
	}
	return types.Universe.Lookup("any").Type()
}

func (f *File) holdsReference(e ast.Expr) bool {
	if parameter, ok := f.typeOf(e).(*types.TypeParam); ok && f.flat && !isContainer(parameter) {
		return false
	}
	return typecheck.HoldsReference(f.typeOf(e))
}

func isLocal(v *types.Var) bool { return !v.IsField() && v.Parent() != v.Pkg().Scope() }

// isAssigned reports whether the expression, or a part of it, is given a value.
func isAssigned(e ast.Expr, stack []ast.Node) bool {
	for _, outer := range slices.Backward(stack) {
		switch outer := outer.(type) {
		case *ast.AssignStmt:
			return e.Pos() < outer.TokPos
		case *ast.RangeStmt:
			return e.Pos() < outer.TokPos
		case ast.Stmt:
			_, counts := outer.(*ast.IncDecStmt)
			return counts
		}
	}
	return false
}

func isLaunched(stack []ast.Node) bool {
	_, launched := stack[len(stack)-1].(*ast.GoStmt)
	return launched
}

func innermostLiteral(stack []ast.Node) *ast.FuncLit {
	for _, outer := range slices.Backward(stack) {
		if literal, ok := outer.(*ast.FuncLit); ok {
			return literal
		}
	}
	return nil
}

// isCaptured reports whether a func literal that may be kept uses a local from outside itself.
func (f *File) isCaptured(local token.Pos, stack []ast.Node) bool {
	return slices.ContainsFunc(stack, func(n ast.Node) bool {
		return f.keptLiterals[n] && (local < n.Pos() || local >= n.End())
	})
}
