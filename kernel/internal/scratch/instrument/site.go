package instrument

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"lectern/kernel/internal/scratch/typecheck"
)

// A site is what a tracer.Site says of a statement.
type site struct {
	line       token.Pos // if it is not where the report stands
	outside    token.Pos // the variables that are declared after this have ended
	waits      string
	isQuiet    bool
	calls      bool
	leaves     bool
	writesMaps bool
}

// These two stand, among the parts of a statement, for what it does that is no node of its own.
type (
	selection struct{ *ast.SelectStmt }
	nextTurn  struct{ *ast.RangeStmt }
)

// at returns the call that reports from a position.
func (f *function) at(pos token.Pos, s site) string {
	hasEnded := func(v *types.Var) bool { return s.outside.IsValid() && v.Pos() > s.outside }
	visible := slices.DeleteFunc(f.visible(pos), hasEnded)
	names, pointers := f.pass(visible)
	lasting := slices.DeleteFunc(slices.Clone(f.lasting), func(v *typecheck.Variable) bool {
		return slices.Contains(names, v.Name)
	})
	for _, v := range slices.Backward(lasting) {
		names, pointers = slices.Insert(names, 0, v.Name), slices.Insert(pointers, 0, "&"+f.refer(v))
	}
	kind := 0
	for bit, is := range []bool{s.isQuiet, s.leaves || s.waits != "", s.writesMaps, f.captured != nil} { // as in tracer.Kind
		if is {
			kind |= 1 << bit
		}
	}
	cell, line := f.PlaceOf(cmp.Or(s.line, pos))
	return fmt.Sprintf("%s.At(%s.Site{%d, %d, %q, %d, %q, %q, %d}, %s)", frame, f.tracer, cell, line,
		strings.Join(names, " "), len(lasting), f.markersOf(visible), s.waits, kind, strings.Join(pointers, ", "))
}

// siteOf says what the parts of a statement may do, apart from the bodies of func literals.
func (f *function) siteOf(parts ...ast.Node) (s site) {
	for _, part := range parts {
		switch part := part.(type) {
		case nil:
		case selection:
			f.selects(&s, part.SelectStmt)
		case nextTurn:
			f.ranges(&s, part.RangeStmt)
		default:
			ast.Inspect(part, func(n ast.Node) bool {
				f.note(&s, n)
				_, isLiteral := n.(*ast.FuncLit)
				return !isLiteral
			})
		}
	}
	return s
}

func (f *function) selects(s *site, statement *ast.SelectStmt) {
	var cases []string
	for _, clause := range statement.Body.List {
		comm := clause.(*ast.CommClause).Comm
		if comm == nil {
			s.waits = ""
			return
		}
		cases = append(cases, f.siteOf(comm).waits)
	}
	s.waits = cmp.Or(strings.Join(cases, " or "), "select {}")
}

func (f *function) ranges(s *site, statement *ast.RangeStmt) {
	switch f.Info.TypeOf(statement.X).Underlying().(type) {
	case *types.Chan:
		s.waits = "<-" + f.text(statement.X)
	case *types.Signature, *types.Interface: // the second is a type parameter, which may be either
		s.calls, s.leaves = true, true
	}
	s.writesMaps = s.writesMaps || f.isInMap(statement.Key) || f.isInMap(statement.Value)
}

func (f *function) note(s *site, n ast.Node) {
	switch n := n.(type) {
	case *ast.SendStmt:
		s.waits = f.text(n)
	case *ast.UnaryExpr:
		if n.Op == token.ARROW && s.waits == "" {
			s.waits = f.text(n)
		}
	case *ast.AssignStmt:
		s.writesMaps = s.writesMaps || slices.ContainsFunc(n.Lhs, f.isInMap)
	case *ast.IncDecStmt:
		s.writesMaps = s.writesMaps || f.isInMap(n.X)
	case *ast.CallExpr:
		f.noteCall(s, n)
	}
}

var waiting = strings.Fields(`(*sync.Mutex).Lock (*sync.RWMutex).Lock (*sync.RWMutex).RLock (sync.Locker).Lock
	(*sync.WaitGroup).Wait (*sync.Cond).Wait time.Sleep`)

func (f *function) noteCall(s *site, call *ast.CallExpr) {
	if f.Info.Types[call.Fun].IsType() {
		return
	}
	switch callee := f.calleeOf(call.Fun).(type) {
	case *types.Builtin:
		s.writesMaps = s.writesMaps || callee.Name() == "delete" || callee.Name() == "clear"
	case *types.Func:
		receiver := callee.Signature().Recv()
		isDynamic := receiver != nil && types.IsInterface(receiver.Type())
		s.calls, s.leaves = true, s.leaves || isDynamic || callee.Pkg() != f.Pkg
		switch {
		case slices.Contains(waiting, callee.FullName()):
			s.waits = f.text(call)
		case isDynamic:
			s.writesMaps = true
		case callee.Pkg() != f.Pkg && !slices.Contains([]string{"fmt", "sync", "time"}, callee.Pkg().Path()):
			s.writesMaps = s.writesMaps || slices.ContainsFunc(call.Args, f.mayHoldMap) ||
				receiver != nil && mayHoldMap(receiver.Type())
		}
	default: // with plugins, a closure of an earlier cell is not traced
		s.calls, s.leaves, s.writesMaps = true, true, true
	}
}

func (f *function) calleeOf(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return f.Info.Uses[e]
	case *ast.SelectorExpr:
		return f.Info.Uses[e.Sel]
	case *ast.IndexExpr:
		return f.calleeOf(e.X)
	case *ast.IndexListExpr:
		return f.calleeOf(e.X)
	}
	return nil
}

func (f *function) mayHoldMap(e ast.Expr) bool { return mayHoldMap(f.Info.TypeOf(e)) }

func mayHoldMap(t types.Type) bool {
	return typecheck.HasPart(t, true, mayBeMap)
}

func mayBeMap(t types.Type) bool { return typecheck.Is[*types.Map](t) || types.IsInterface(t) }

func (f *function) isInMap(e ast.Expr) bool {
	index, ok := ast.Unparen(e).(*ast.IndexExpr)
	return ok && mayBeMap(f.Info.TypeOf(index.X).Underlying())
}

// text returns a node as the user wrote it, on one short line.
func (f *function) text(n ast.Node) string {
	source := typecheck.Clean(f.Source[f.Offset(n.Pos()):f.Offset(n.End())])
	return fmt.Sprintf("%.60s", strings.Join(strings.Fields(source), " "))
}
