// Package effects says what a statement may do, from its source alone.
//
// Everything here errs one way. A mention of a variable counts as a change unless it is one of a few things
// that are plainly a look: reading a part that holds no reference, comparing, measuring, printing, or handing
// the value to a local, a function of the notebook's or a listed function of a library that does no more than
// that. A library's function may do anything unless library.txt says less. So what is not understood makes a
// statement seem to do more than it does, and that costs only time.
//
// There are three steps.
//
//   - The walker, in this file, goes through the statement and every function that it may call, and gathers
//     an Effect. It knows when it is inside code that is kept: a func value or a goroutine, which may run
//     after the statement has ended.
//   - For each variable that it meets, use.go and call.go follow the value outwards and give its Use.
//   - For each value that it meets, boxing.go tells whether that goes into an interface, from where its
//     methods may be called.
//
// The package knows nothing of earlier cells. Package model joins effects with what variables already hold.
package effects

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"lectern/kernel/internal/scratch/typecheck"
)

// An Effect is all that one statement may do.
type Effect struct {
	Uses    map[*types.Var]Use // every variable of the notebook's that it may see
	Traits  Traits
	Outside string // a function through which it acts outside the process

	// What it may leave in a variable depends on these declarations, by name.
	Called typecheck.Names // by a func, or by a goroutine
	Boxed  typecheck.Names // the types of values inside interfaces, and Func if any holds a func
	Stuck  typecheck.Names // the same, where those cannot be given new methods
}

// Func stands among the names of types for any func.
const Func = "func"

// A File is a checked cell, ready to be asked about its statements.
type File struct {
	*typecheck.File
	// Boxes gives the types that a variable holds inside interfaces.
	Boxes func(*types.Var) []string
	// Survey, unless nil, gives the traits of something that library.txt does not have.
	Survey func(types.Object) Traits

	functions         map[*types.Func]*ast.FuncDecl
	printingMethods   []*types.Func
	locals            map[token.Pos][]mention // by where each is declared
	keptLiterals      map[ast.Node]bool
	constrainsMethods bool // some type parameter has methods
	followed          map[trail]bool
	flat              bool // the type parameters of the function being followed hold no reference
}

// Read indexes a file.
func Read(file *typecheck.File) *File {
	f := &File{
		File: file, functions: map[*types.Func]*ast.FuncDecl{}, locals: map[token.Pos][]mention{},
		keptLiterals: map[ast.Node]bool{}, followed: map[trail]bool{},
	}
	var literals [][]ast.Node
	ast.PreorderStack(file.Syntax, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			function := f.Info.Defs[n.Name].(*types.Func)
			f.functions[function] = n
			if IsPrintingMethod(function) {
				f.printingMethods = append(f.printingMethods, function)
			}
		case *ast.FuncLit:
			f.keptLiterals[n] = true // until it is shown not to be
			literals = append(literals, append(slices.Clone(stack), n))
		case *ast.Ident:
			if v, ok := f.Info.Uses[n].(*types.Var); ok && isLocal(v) {
				f.locals[v.Pos()] = append(f.locals[v.Pos()], mention{n, slices.Clone(stack)})
			}
			if parameter, ok := f.Info.TypeOf(n).(*types.TypeParam); ok {
				f.constrainsMethods = f.constrainsMethods || parameter.Underlying().(*types.Interface).NumMethods() > 0
			}
		}
		return true
	})
	for _, stack := range literals {
		last := len(stack) - 1
		f.keptLiterals[stack[last]] = f.isKept(stack[last].(ast.Expr), stack[:last])
	}
	return f
}

// isKept reports whether a func may be called after the statement that makes it.
func (f *File) isKept(function ast.Expr, stack []ast.Node) bool {
	if call, ok := stack[len(stack)-1].(*ast.CallExpr); ok && call.Fun == function {
		return isLaunched(stack[:len(stack)-1])
	}
	return f.useOf(function, stack)&^Runs != 0
}

// A walker gathers the effect of one statement.
type walker struct {
	*File
	Effect
	visited        map[visit]bool
	typeArguments  []types.Type
	boxesParameter bool // generic code puts its values into interfaces
	hides          bool // a kept func holds an interface
	makesFunc      bool
}

type visit struct {
	function *types.Func
	kept     bool
}

// Effect returns what a top-level statement may do. It may be nil.
func (f *File) Effect(statement ast.Stmt) Effect {
	w := &walker{File: f, visited: map[visit]bool{}, Effect: Effect{
		Uses: map[*types.Var]Use{}, Called: typecheck.Names{}, Boxed: typecheck.Names{}, Stuck: typecheck.Names{},
	}}
	if statement != nil {
		w.walk(statement, false)
		w.finish()
	}
	return w.Effect
}

// finish draws the conclusions that need the whole statement.
func (w *walker) finish() {
	for i := 0; w.boxesParameter && i < len(w.typeArguments); i++ {
		w.box(w.typeArguments[i], true)
	}
	if w.hides || w.Traits&(Process|Foreign) != 0 {
		for _, name := range w.Boxed.Sorted() {
			if declared := w.Pkg.Scope().Lookup(name); declared != nil {
				w.box(declared.Type(), true)
			}
		}
	}
	if w.makesFunc && w.Traits&Process != 0 {
		w.Traits |= Racy
	}
	for v, use := range w.Uses {
		if use&Runs != 0 && w.Traits&Stateful != 0 {
			w.Uses[v] |= Changes | Pins
		}
	}
	for v, use := range w.Uses {
		if use&Keeps != 0 && use&Changes == 0 && !w.canKeep(v) {
			w.Uses[v] &^= Keeps | Pins
		}
	}
}

// canKeep reports whether the statement has anywhere to leave a func that refers to the variable.
func (w *walker) canKeep(v *types.Var) bool {
	for other, use := range w.Uses {
		if use&(Changes|Sets|Runs) != 0 && (other != v || use&Sets != 0) && typecheck.HoldsCode(other.Type()) {
			return true
		}
	}
	return w.Traits&(Process|Foreign) != 0
}

func (w *walker) walk(root ast.Node, kept bool) {
	ast.PreorderStack(root, nil, func(n ast.Node, stack []ast.Node) bool {
		kept := kept || slices.ContainsFunc(stack, func(outer ast.Node) bool { return w.keptLiterals[outer] })
		switch n := n.(type) {
		case *ast.GoStmt:
			w.Traits |= Process | Racy | Stateful
		case *ast.SelectStmt:
			w.Traits |= Racy
		case *ast.FuncLit:
			w.makesFunc = w.makesFunc || w.keptLiterals[n]
		case *ast.RangeStmt:
			if typecheck.IsMap(w.typeOf(n.X)) {
				w.Traits |= Chance
			}
		case *ast.Ident:
			w.mention(n, stack, kept)
		}
		if e, ok := n.(ast.Expr); ok {
			w.noteBoxing(e, stack, kept)
			w.notePrinting(e, stack, kept)
		}
		return true
	})
}

// notePrinting takes an argument of a function that may show it.
func (w *walker) notePrinting(e ast.Expr, stack []ast.Node, kept bool) {
	call, ok := stack[len(stack)-1].(*ast.CallExpr)
	if !ok || call.Fun == e || library().arguments[nameOfCallee(w.Info.Uses[calledName(call)])] == "" {
		return
	}
	for _, method := range w.printers(w.typeOf(e)) {
		w.call(method, kept)
	}
	if kept && !w.isFlatInstance(call) || kept && isInterface(w.lastParameter(call)) {
		w.stick(w.typeOf(e)) // or the func would never see a String method that is added later
	}
}

func (w *walker) lastParameter(call *ast.CallExpr) types.Type {
	parameters := w.typeOf(call.Fun).Underlying().(*types.Signature).Params()
	last := parameters.At(parameters.Len() - 1).Type()
	return append(partsOf(last), last)[0]
}

func (w *walker) mention(name *ast.Ident, stack []ast.Node, kept bool) {
	object := w.Info.Uses[name]
	if object == nil || object.Pkg() == nil {
		return
	}
	w.instantiate(name, kept)
	switch object := object.(type) {
	case *types.Var:
		w.mentionVariable(object, name, stack, kept)
	case *types.Func:
		// Whatever selects or instantiates the function is part of its value.
		var function ast.Expr = name
		for isPartOfName(stack[len(stack)-1], function) {
			function, stack = stack[len(stack)-1].(ast.Expr), stack[:len(stack)-1]
		}
		if w.isKept(function, stack) {
			kept, w.makesFunc = true, true
			if object.Signature().Recv() != nil && typecheck.HoldsReference(object.Signature().Recv().Type()) {
				w.Traits |= Stateful
			}
		}
		w.call(object, kept)
	default:
		if kept && w.isDeclared(object) {
			w.Called[object.Name()] = true
		}
	}
}

func isPartOfName(parent ast.Node, function ast.Expr) bool {
	switch parent := parent.(type) {
	case *ast.SelectorExpr, *ast.ParenExpr, *ast.IndexListExpr:
		return true
	case *ast.IndexExpr:
		return parent.X == function
	}
	return false
}

// instantiate takes the methods that generic code may call through its constraints.
func (w *walker) instantiate(name *ast.Ident, kept bool) {
	arguments := w.Info.Instances[name].TypeArgs
	if method, ok := w.Info.Uses[name].(*types.Func); ok && method.Signature().Recv() != nil {
		if receiver := namedIn(method.Signature().Recv().Type()); receiver != nil {
			arguments = receiver.TypeArgs()
		}
	}
	for argument := range arguments.Types() {
		w.typeArguments = append(w.typeArguments, argument)
		if _, known := Known(fullName(w.Info.Uses[name])); w.constrainsMethods ||
			!known && w.Info.Uses[name].Pkg() != w.Pkg {
			w.offerMethods(argument, kept)
		}
	}
}

func (w *walker) mentionVariable(v *types.Var, name *ast.Ident, stack []ast.Node, kept bool) {
	switch {
	case v.IsField():
	case v.Pkg() != w.Pkg:
		w.useLibrary(v, kept)
		if isAssigned(name, stack) {
			w.Traits |= Process | Lasting | Everywhere
		}
	case isLocal(v):
		if w.isCaptured(v.Pos(), stack) {
			w.hides = w.hides || typecheck.HasPart(v.Type(), true, types.IsInterface)
			w.noteState(w.useOf(name, stack))
		}
	case isWholeTarget(name, stack):
		w.Uses[v] |= Sets
	default:
		use := w.useOf(name, stack)
		if kept {
			w.noteState(use)
			use |= Keeps | Pins
		}
		if _, inFunction := stack[0].(*ast.FuncDecl); inFunction || innermostLiteral(stack) != nil {
			use |= Indirect
		}
		w.Uses[v] |= use | Reads
		for _, boxed := range w.Boxes(v) {
			if declared := w.Pkg.Scope().Lookup(boxed); declared != nil && use&(Runs|Changes) != 0 {
				w.offerMethods(declared.Type(), kept)
			}
		}
	}
}

// noteState takes a use that a kept func makes of something outside itself.
func (w *walker) noteState(use Use) {
	if use&Changes != 0 {
		w.Traits |= Stateful
	}
}

// isWholeTarget reports whether the statement itself is "name = value".
func isWholeTarget(name *ast.Ident, stack []ast.Node) bool {
	assignment, ok := stack[0].(*ast.AssignStmt)
	return ok && len(stack) == 1 && assignment.Tok == token.ASSIGN && name.Pos() < assignment.TokPos
}

func (w *walker) isDeclared(object types.Object) bool { return object.Parent() == w.Pkg.Scope() }

// call takes a function or a method as called.
func (w *walker) call(function *types.Func, kept bool) {
	function = function.Origin()
	if w.visited[visit{function, kept}] {
		return
	}
	w.visited[visit{function, kept}] = true
	if function.Pkg() != w.Pkg {
		w.useLibrary(function, kept)
	} else if declaration := w.functions[function]; declaration != nil { // else it is an interface's
		if kept {
			w.Called[memberName(function)] = true
		}
		w.walk(declaration, kept)
	}
}

// useLibrary takes the traits of another package's function or variable.
func (w *walker) useLibrary(object types.Object, kept bool) {
	name := fullName(object)
	traits, known := Known(name)
	if !known && w.Survey != nil {
		traits = w.Survey(object) | Foreign
	}
	if traits&Outside != 0 {
		w.Outside = name
	}
	// Nobody sees what a func or an interface from a library keeps. Those of lib, and those that only read, keep nothing.
	function, ok := object.(*types.Func)
	keepsNothing := strings.HasPrefix(name, "lectern/lib/") || library().arguments[name] == reads
	if ok && !keepsNothing && typecheck.HoldsCode(function.Signature().Results()) && !isError(function) {
		traits |= Stateful
	}
	if strings.HasPrefix(name, "reflect.") {
		w.hides = true
	}
	w.Traits |= traits
}

func isError(function *types.Func) bool {
	return !slices.ContainsFunc(typesOf(function.Signature().Results()), func(result types.Type) bool {
		return typecheck.HoldsCode(result) && result.String() != "error"
	})
}
