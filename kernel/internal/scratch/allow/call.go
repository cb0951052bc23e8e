package allow

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"lectern/kernel/internal/scratch/protocol"
)

// pure packages' functions, given only numbers and strings, change nothing.
var pure = []string{"math", "math/cmplx", "strconv", "unicode", "unicode/utf8"}

// needsCompiler holds for waits and log.Fatal, which only compiled cells make harmless, and for
// what would see the interpreter's frames.
func needsCompiler(f *types.Func) bool {
	return f.FullName() == "time.Sleep" || f.FullName() == "(*sync.WaitGroup).Wait" ||
		strings.HasPrefix(f.FullName(), "log.Fatal") || f.Pkg() != nil && strings.HasPrefix(f.Pkg().Path(), "runtime")
}

func (t *translator) call(e *ast.CallExpr) []operand {
	switch fun := t.Info.Types[e.Fun]; {
	case fun.IsType():
		return []operand{t.convert(e.Args[0], fun.Type)}
	case fun.IsBuiltin():
		name, ok := ast.Unparen(e.Fun).(*ast.Ident)
		require(ok)
		return []operand{t.builtin(name.Name, e)}
	}
	signature := t.typeOf(e.Fun).Underlying().(*types.Signature)
	callee := t.callee(e.Fun)
	if hook := t.Info.Uses[nameIn(e.Fun)]; hook != nil && hook.Pkg() != nil && hook.Pkg().Path() == t.HookPath() {
		t.used[Echo] = true
		t.emit("%s(%s...)", hook.Name(), t.arguments(e, signature, false)[0])
		return nil
	}
	require(callee == nil || !needsCompiler(callee))
	inPackage := func(paths ...string) bool {
		return callee != nil && callee.Signature().Recv() == nil && slices.Contains(paths, callee.Pkg().Path())
	}
	harmless := inPackage(pure...) && !slices.ContainsFunc(typesOf(signature.Params()), func(p types.Type) bool { return !computable(p) })
	require(harmless || !t.pending)

	function, arguments := t.function(e.Fun, callee)
	arguments = append(arguments, t.arguments(e, signature, !inPackage("fmt") || callee.Name() == "Errorf")...)
	if strings.HasPrefix(function, "(") {
		t.check("Pointer(%s)", function[2:len(function)-1])
	}
	text := function + "(" + list(arguments)
	if signature.Variadic() {
		text += "..."
	}
	var results []operand
	var locals []string
	for i, of := range typesOf(signature.Results()) {
		results, locals = append(results, t.temporary(of)), append(locals, "r"+strings.Repeat("r", i))
	}
	if results == nil {
		t.emit("%s)", text)
	} else {
		t.emit("{ %s := %s)", strings.Join(locals, ", "), text)
		for i, result := range results {
			t.emit("%s = %s", result, locals[i])
		}
		t.emit("}")
	}
	if !harmless {
		t.pending, t.risks = false, 0
	}
	return results
}

// callee returns the function or method that an expression names, or nil.
func (t *translator) callee(e ast.Expr) *types.Func {
	f, _ := t.Info.Uses[nameIn(e)].(*types.Func)
	return f
}

func nameIn(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.IndexExpr:
		return nameIn(e.X)
	case *ast.IndexListExpr:
		return nameIn(e.X)
	}
	return nil
}

// funcSlot returns the slot of a package-level function, or "".
func (t *translator) funcSlot(e ast.Expr) string {
	f := t.callee(e)
	if f == nil {
		return ""
	}
	require(f.Signature().Recv() == nil && !needsCompiler(f))
	return t.slot(protocol.Slot{Kind: protocol.Func, Text: t.FuncKey(f, t.Info.Instances[nameIn(e)].TypeArgs)})
}

// function returns what to call and, for a method, its receiver.
func (t *translator) function(e ast.Expr, callee *types.Func) (string, []operand) {
	t.used[Call] = true
	if callee == nil {
		return "(" + t.value(e).String() + ")", nil
	}
	if callee.Signature().Recv() == nil {
		return t.funcSlot(e), nil
	}
	require(callee.Origin().Signature().TypeParams().Len() == 0) // reflect cannot reach a generic method
	selector := ast.Unparen(e).(*ast.SelectorExpr)
	selection := t.Info.Selections[selector]
	require(selection.Kind() == types.MethodVal)
	receiver, of := t.descend(selector.X, selection.Index()[:len(selection.Index())-1])
	wanted, form := callee.Signature().Recv().Type(), MethodCall
	switch {
	case types.IsInterface(of):
		wanted, form = of, InterfaceCall
		fallthrough
	case !isPointer(wanted) && !isPointer(of):
		receiver, t.pending = t.compute(of, "%s", receiver), t.pending || !t.isPrivate(selector.X) && t.Info.Types[selector.X].Addressable()
	case !isPointer(wanted):
		receiver, t.pending = t.compute(wanted, "%s", t.follow(receiver)), true
	case !isPointer(of):
		receiver = t.pointer(receiver, wanted)
	}
	t.used[form] = true
	if key := t.MethodKey(callee); key != "" && form == MethodCall {
		return t.slot(protocol.Slot{Kind: protocol.Func, Text: key}), []operand{receiver}
	}
	return t.slot(protocol.Slot{Kind: protocol.Method, Type: t.describe(wanted), Text: callee.Name()}), []operand{receiver}
}

// arguments returns one operand for each parameter: the variadic ones are put in a slice here.
func (t *translator) arguments(e *ast.CallExpr, signature *types.Signature, kept bool) (arguments []operand) {
	parameters := typesOf(signature.Params())
	last, packs := len(parameters)-1, signature.Variadic() && !e.Ellipsis.IsValid()
	wanted := func(i int) types.Type {
		if packs && i >= last {
			return parameters[last].(*types.Slice).Elem()
		}
		return parameters[i]
	}
	for i, argument := range e.Args {
		if tuple, ok := t.Info.TypeOf(argument).(*types.Tuple); ok {
			for j, v := range t.values(argument) {
				arguments = append(arguments, t.assignable(v, tuple.At(j).Type(), wanted(j), kept))
			}
		} else {
			arguments = append(arguments, t.valueAs(argument, wanted(i), kept))
		}
	}
	if !packs {
		return arguments
	}
	t.used[VariadicCall] = true
	return append(arguments[:last:last], t.pack(arguments[last:], parameters[last]))
}

func (t *translator) pack(elements []operand, of types.Type) operand {
	if len(elements) == 0 {
		return t.temporary(of)
	}
	packed := t.compute(of, "make(%s, %d)", t.typeName(of), len(elements))
	for i, v := range elements {
		t.store(packed, i, v, of.Underlying().(*types.Slice).Elem())
	}
	return packed
}

func (t *translator) builtin(name string, e *ast.CallExpr) operand {
	require(len(e.Args) > 0)
	first := e.Args[0]
	_, spread := t.Info.TypeOf(first).(*types.Tuple)
	require(!spread)
	switch of := t.typeOf(e); name {
	case "len", "cap":
		t.used[Length] = true
		_, isSlice := t.typeOf(first).Underlying().(*types.Slice)
		require(isSlice && (name == "len" || t.hasSettledCap(first)) || t.isMap(first) || is(t.typeOf(first), types.IsString))
		v := t.value(first)
		t.pending = t.pending || t.isMap(first)
		return t.compute(of, "%s(%s)", name, v)
	case "min", "max":
		t.used[MinMax] = true
		require(is(of, types.IsInteger|types.IsString) && computable(of))
		best := t.compute(of, "%s", t.value(first))
		for _, argument := range e.Args[1:] {
			t.emit("if %[1]s %[2]s %[3]s { %[3]s = %[1]s }", t.value(argument), map[string]string{"min": "<", "max": ">"}[name], best)
		}
		return best
	case "append":
		t.used[Append] = true
		spreadsString := e.Ellipsis.IsValid() && is(t.typeOf(e.Args[1]), types.IsString)
		require(!t.pending && t.hasSettledCap(first) && !spreadsString)
		arguments := t.arguments(e, t.Info.TypeOf(e.Fun).(*types.Signature), true)
		t.pending, t.risks = false, 0
		result := t.temporary(of)
		t.emit("Append(%s, %s, %s)", string(result), string(arguments[0]), string(arguments[1]))
		return result
	case "make":
		return t.make(e, of)
	case "delete":
		t.used[Delete] = true
		t.emit("delete(%s, %s)", t.value(first), t.key(e.Args[1], t.typeOf(first)))
		return ""
	}
	panic(notAllowed{})
}

func (t *translator) make(e *ast.CallExpr, of types.Type) operand {
	t.used[Make] = true
	if t.isMap(e) {
		require(len(e.Args) == 1)
		return t.compute(of, "make(%s)", t.typeName(of))
	}
	_, isSlice := of.Underlying().(*types.Slice)
	require(isSlice && !t.pending)
	length := t.integer(e.Args[1])
	room := length
	if len(e.Args) > 2 {
		room = t.integer(e.Args[2])
	}
	size := types.SizesFor("gc", "amd64").Sizeof(of.Underlying().(*types.Slice).Elem())
	t.check("Make(%s, %s, %s)", length, room, t.constant(constant.MakeInt64(size), intType))
	t.pending = true
	return t.compute(of, "make(%s, %s, %s)", t.typeName(of), length, room)
}
