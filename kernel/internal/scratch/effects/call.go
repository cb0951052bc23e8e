package effects

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"lectern/kernel/internal/scratch/typecheck"
)

// useAsReceiver returns what a method does with the value that it is selected from.
func (f *File) useAsReceiver(selector *ast.SelectorExpr, stack []ast.Node) Use {
	method := f.Info.Uses[selector.Sel].(*types.Func)
	receiver := method.Signature().Recv().Type()
	byPointer := typecheck.Is[*types.Pointer](types.Unalias(receiver))
	call, _ := stack[len(stack)-1].(*ast.CallExpr)
	var use Use
	switch outer := stack[:len(stack)-1]; {
	case !typecheck.HoldsReference(receiver):
	case call == nil || call.Fun != selector || isLaunched(outer): // a method value keeps its receiver
		use = Changes
	case types.IsInterface(receiver):
		use = Runs | f.useAt(call, outer)
	default:
		use = f.useInside(call, method, -1, outer)
	}
	if byPointer && !typecheck.Is[*types.Pointer](f.typeOf(selector.X).Underlying()) {
		return addressed(use)
	}
	return use
}

// useAsArgument returns what a call does with an argument that leads to other memory.
func (f *File) useAsArgument(call *ast.CallExpr, i int, stack []ast.Node) Use {
	argument := call.Args[i]
	callee := f.Info.Uses[calledName(call)]
	switch {
	case f.Info.Types[call.Fun].IsType():
		return f.useAt(call, stack)
	case typecheck.Is[*types.Tuple](f.typeOf(argument)) && library().arguments[nameOfCallee(callee)] != prints:
		return Changes
	case f.Info.Types[call.Fun].IsBuiltin():
		spreads := i > 0 && (call.Ellipsis.IsValid() || callee.Name() == "copy")
		if slice, ok := f.typeOf(argument).Underlying().(*types.Slice); ok && spreads &&
			!typecheck.HoldsReference(slice.Elem()) {
			return 0
		}
		if slices.Contains([]string{"len", "cap", "print", "println"}, callee.Name()) {
			return 0
		}
	case callee != nil && callee.Pkg() != nil && !f.isMethodExpression(call.Fun):
		if use := f.useInside(call, callee, i, stack); use&Changes == 0 {
			return use
		}
	}
	return f.escape(argument)
}

// useInside returns what a function does with a parameter, or with its receiver if i is -1.
func (f *File) useInside(call *ast.CallExpr, callee types.Object, i int, stack []ast.Node) Use {
	if callee.Pkg() != f.Pkg {
		return f.useInLibrary(call, callee, i, stack)
	}
	function, _ := callee.(*types.Func)
	if function == nil || f.functions[function.Origin()] == nil {
		return Changes
	}
	signature := function.Origin().Signature()
	parameter := signature.Recv()
	if i >= 0 {
		parameter = signature.Params().At(min(i, signature.Params().Len()-1))
	}
	wasFlat := f.flat
	f.flat = f.isFlatInstance(call)
	use := returned // which must be assumed of a parameter that is still being followed
	if !f.followed[trail{parameter.Pos(), f.flat}] {
		use = f.follow(parameter.Pos())
	}
	f.flat = wasFlat
	if use&returned != 0 {
		return use&^returned | f.useAt(call, stack)
	}
	return use
}

func (f *File) useInLibrary(call *ast.CallExpr, callee types.Object, i int, stack []ast.Node) Use {
	operand, isFirst := f.operand(call, i)
	of := f.typeOf(operand)
	isFunc := f.whenCalled(operand) != 0
	printing := f.whenPrinted(of)
	use := printing
	if typecheck.HoldsCode(of) {
		use |= Runs
	}
	switch kind := library().arguments[nameOfCallee(callee)]; {
	case kind == "" || kind == sorts && isFirst || strings.HasSuffix(of.String(), ".Rand"):
		return Changes
	case kind == prints || kind == sorts && !isFunc:
		return printing
	case f.isFlatInstance(call) && !typecheck.HoldsFunc(f.typeOf(call)):
		return use
	case f.isFlatInstance(call) || isFunc || !slices.ContainsFunc(f.operands(call), f.holdsFunc):
		return use | f.useAt(call, stack)
	}
	return Changes // a func is given its elements
}

func (f *File) holdsFunc(e ast.Expr) bool { return typecheck.HoldsFunc(f.typeOf(e)) }

// operands returns a call's arguments, after its receiver if it has one.
func (f *File) operands(call *ast.CallExpr) []ast.Expr {
	if selector, ok := uninstantiated(call.Fun).(*ast.SelectorExpr); ok && f.Info.Selections[selector] != nil {
		return slices.Concat([]ast.Expr{selector.X}, call.Args)
	}
	return call.Args
}

func (f *File) operand(call *ast.CallExpr, i int) (operand ast.Expr, isFirst bool) {
	operands := f.operands(call)
	i += len(operands) - len(call.Args)
	return operands[i], i == 0
}

// whenPrinted returns what the methods by which a value shows itself do with it.
func (f *File) whenPrinted(of types.Type) (use Use) {
	for _, method := range f.printers(of) {
		use |= settled(f.follow(method.Signature().Recv().Pos()))
	}
	return use
}

// printers returns the notebook's methods that may be called to show a value of the type.
func (f *File) printers(of types.Type) (methods []*types.Func) {
	for _, method := range f.printingMethods {
		owner := namedIn(method.Signature().Recv().Type())
		if typecheck.HasPart(of, true, func(part types.Type) bool {
			named, ok := part.(*types.Named)
			return types.IsInterface(part) || ok && named.Obj() == owner.Obj()
		}) {
			methods = append(methods, method)
		}
	}
	return methods
}

// IsPrintingMethod reports whether a library may call the function to show a value.
func IsPrintingMethod(f *types.Func) bool {
	names := " String Error GoString Format HTML SVG Markdown LaTeX Float64 MarshalJSON MarshalText At Bounds ColorModel "
	return f.Signature().Recv() != nil && strings.Contains(names, " "+f.Name()+" ")
}

// isFlatInstance reports whether the elements that a generic function is to work on hold no reference.
func (f *File) isFlatInstance(call *ast.CallExpr) bool {
	function, ok := f.Info.Uses[calledName(call)].(*types.Func)
	if !ok {
		return true
	}
	parameters, arguments := function.Signature().TypeParams(), f.Info.Instances[calledName(call)].TypeArgs
	if receiver := function.Signature().Recv(); receiver != nil && namedIn(receiver.Type()) != nil {
		parameters, arguments = namedIn(receiver.Type()).TypeParams(), namedIn(receiver.Type()).TypeArgs()
	}
	for i := range arguments.Len() {
		argument := arguments.At(i)
		isFlat := !typecheck.HoldsReference(argument) || f.flat && typecheck.Is[*types.TypeParam](argument)
		if !isFlat && !isContainer(parameters.At(i)) {
			return false
		}
	}
	return true
}

// isContainer holds for the S of [S ~[]E, E any].
func isContainer(parameter *types.TypeParam) bool {
	constraint, ok := parameter.Constraint().(*types.Interface)
	return ok && constraint.IsImplicit()
}

func (f *File) isMethodExpression(function ast.Expr) bool {
	selector, ok := uninstantiated(function).(*ast.SelectorExpr)
	return ok && f.Info.Selections[selector] != nil && f.Info.Selections[selector].Kind() == types.MethodExpr
}

func nameOfCallee(callee types.Object) string {
	if callee == nil || callee.Pkg() == nil {
		return ""
	}
	return fullName(callee)
}

// uninstantiated returns a function without its brackets and type arguments.
func uninstantiated(function ast.Expr) ast.Expr {
	switch instance := ast.Unparen(function).(type) {
	case *ast.IndexExpr:
		return instance.X
	case *ast.IndexListExpr:
		return instance.X
	}
	return ast.Unparen(function)
}

// calledName returns the F of F(), x.F() or F[T](), or nil.
func calledName(call *ast.CallExpr) *ast.Ident {
	function := uninstantiated(call.Fun)
	if selector, ok := function.(*ast.SelectorExpr); ok {
		return selector.Sel
	}
	name, _ := function.(*ast.Ident)
	return name
}
