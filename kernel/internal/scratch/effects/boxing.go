package effects

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"lectern/kernel/internal/scratch/typecheck"
)

// A value that is put into an interface takes its type along, and whoever gets it may call any method.

// destinations returns the types to which a value may be converted where it stands.
func (f *File) destinations(e ast.Expr, stack []ast.Node) (all []types.Type) {
	var siblings []ast.Expr
	switch parent := stack[len(stack)-1].(type) {
	case *ast.AssignStmt:
		siblings = parent.Rhs
		for _, left := range parent.Lhs {
			all = append(all, f.Info.TypeOf(left))
		}
	case *ast.ValueSpec:
		return []types.Type{f.Info.TypeOf(parent.Names[0])}
	case *ast.ReturnStmt:
		siblings, all = parent.Results, typesOf(f.enclosingSignature(stack).Results())
	case *ast.CallExpr:
		siblings, all = parent.Args, f.parameterTypes(parent)
	case *ast.SendStmt:
		return partsOf(f.typeOf(parent.Chan))
	case *ast.IndexExpr:
		if of, ok := f.typeOf(parent.X).Underlying().(*types.Map); ok && parent.Index == e {
			return []types.Type{of.Key()}
		}
	case *ast.KeyValueExpr:
		if key, ok := parent.Key.(*ast.Ident); ok && f.Info.Types[key].Type == nil { // a field
			return []types.Type{f.Info.TypeOf(key)}
		}
		return partsOf(f.typeOf(stack[len(stack)-2].(ast.Expr)))
	case *ast.CompositeLit:
		siblings, all = parent.Elts, partsOf(f.typeOf(parent))
	case *ast.RangeStmt:
		if parent.Tok == token.ASSIGN && parent.X == e {
			return []types.Type{f.Info.TypeOf(parent.Key), f.Info.TypeOf(parent.Value)}
		}
	}
	i := slices.Index(siblings, e)
	if i < 0 || all == nil {
		return nil
	}
	if len(siblings) == 1 && typecheck.Is[*types.Tuple](f.typeOf(e)) {
		return all
	}
	return all[min(i, len(all)-1):][:1]
}

// parameterTypes returns none for a function that only prints.
func (f *File) parameterTypes(call *ast.CallExpr) []types.Type {
	if f.Info.Types[call.Fun].IsType() {
		return []types.Type{f.typeOf(call)}
	}
	signature, ok := f.typeOf(call.Fun).Underlying().(*types.Signature)
	if !ok {
		return nil
	}
	all := typesOf(signature.Params())
	if last := len(all) - 1; signature.Variadic() && !call.Ellipsis.IsValid() {
		all[last] = partsOf(all[last])[0]
	}
	switch name := nameOfCallee(f.Info.Uses[calledName(call)]); {
	case strings.HasPrefix(name, "fmt.Fprint"):
		return []types.Type{all[0], nil}
	case library().arguments[name] == prints || library().arguments[name] == sorts:
		return nil
	}
	return all
}

func (f *File) enclosingSignature(stack []ast.Node) *types.Signature {
	if literal := innermostLiteral(stack); literal != nil {
		return f.typeOf(literal).(*types.Signature)
	}
	if function, ok := stack[0].(*ast.FuncDecl); ok {
		return f.Info.Defs[function.Name].Type().(*types.Signature)
	}
	return &types.Signature{}
}

func typesOf(list *types.Tuple) (all []types.Type) {
	for v := range list.Variables() {
		all = append(all, v.Type())
	}
	return all
}

// partsOf returns the types of a container's keys and elements, or of a struct's fields.
func partsOf(t types.Type) []types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok { // of a literal whose & is left out
		t = pointer.Elem()
	}
	return typecheck.Parts(t.Underlying())
}

// noteBoxing takes an expression whose value may be put into an interface.
func (w *walker) noteBoxing(e ast.Expr, stack []ast.Node, kept bool) {
	if !w.Info.Types[e].IsValue() || w.Info.Types[e].IsNil() ||
		!slices.ContainsFunc(w.destinations(e, stack), isInterface) {
		return
	}
	values := []types.Type{w.typeOf(e)}
	if _, ranges := stack[len(stack)-1].(*ast.RangeStmt); ranges || typecheck.Is[*types.Tuple](values[0]) {
		values = partsOf(values[0])
	}
	for _, of := range values {
		w.boxesParameter = w.boxesParameter || typecheck.HasPart(of, false, typecheck.Is[*types.TypeParam])
		if !types.IsInterface(of) {
			w.box(of, kept)
		}
	}
}

func isInterface(t types.Type) bool {
	return t != nil && types.IsInterface(t) && !typecheck.Is[*types.TypeParam](t)
}

// box notes that a value of the type is inside an interface, and so that any of its methods may run.
// Lectern can give it new methods later only if it is a T or a *T, and no func hides it.
func (w *walker) box(of types.Type, kept bool) {
	named := namedIn(of)
	if named != nil && w.isDeclared(named.Obj()) && named.TypeArgs().Len() == 0 && !kept {
		w.Boxed[named.Obj().Name()] = true
	} else {
		w.stick(of)
	}
	if typecheck.HoldsFunc(of) {
		w.Boxed[Func] = true
	}
	w.offerMethods(of, kept)
}

// stick notes that what the statement makes depends on the methods of the type, as they now are.
func (w *walker) stick(of types.Type) {
	for part := range typecheck.Components(of, true) {
		if named, ok := part.(*types.Named); ok && w.isDeclared(named.Obj()) {
			w.Stuck[named.Obj().Name()] = true
		}
	}
}

// offerMethods takes all the methods of a type and of its parts as called.
func (w *walker) offerMethods(of types.Type, kept bool) {
	for part := range typecheck.Components(of, true) {
		named, ok := part.(*types.Named)
		if !ok || types.IsInterface(named) {
			continue
		}
		for method := range named.Origin().Methods() {
			receiver := method.Signature().Recv()
			clear(w.followed)
			mayChange := named.Obj().Pkg() != w.Pkg || w.follow(receiver.Pos())&Changes != 0
			if mayChange && typecheck.HoldsReference(receiver.Type()) && library().arguments[fullName(method)] != reads {
				w.Traits |= Stateful
			}
			if named.Obj().Pkg() == w.Pkg {
				w.call(method, kept)
			} else if named == namedIn(of) {
				w.useLibrary(method, kept)
			}
		}
	}
}
