// Package instrument edits a checked cell so that it reports to package tracer. Lines stay where they are.
//
//	func gcd(a, b int) (ᐧr0 int) { ᐧf := tracer.Enter("gcd"); defer func() { ᐧf.Leave(tracer.Copy(ᐧr0)) }()
//		for (!tracer.On || ᐧf.At(site, tracer.Copy(a), tracer.Copy(b))) && b != 0 {
//			if tracer.On { ᐧf.At(site, tracer.Copy(a), tracer.Copy(b)) }; a, b = b, a%b
//
// A variable is passed as a copy unless something else can change it while the call waits (variables.go), so
// that a cell runs fast once the recording is off. The edits declare nothing that a goto could jump over, and
// use no predeclared name, since a notebook may redefine those.
package instrument

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"lectern/kernel/internal/scratch/splice"
	"lectern/kernel/internal/scratch/typecheck"
)

// TracerPath is the import path of the package that traced code calls.
const TracerPath = "lectern/kernel/internal/scratch/tracer"

const frame = typecheck.Mark + "f"

// A Tracing is the edits to one unit.
type Tracing struct {
	// Halts holds, by the body of a loop or a function, what is to be run before an interrupt halts it there.
	Halts map[*ast.BlockStmt]string

	*typecheck.Unit
	edits  *splice.Edits
	refer  func(*typecheck.Variable) string
	tracer string
	pinned map[types.Object]bool
}

// A function is a declared one, a literal, or the cell.
type function struct {
	*Tracing
	name     string
	node     ast.Node
	captured []*types.Var
	markers  []marker
	lasting  []*typecheck.Variable // the session's variables that the cell has at this point
	loops    []loop                // those around this point
}

// A loop may have to report between its turns.
type loop struct {
	label   string
	between func(at token.Pos) string
}

// Functions edits the unit's functions, and the literals in its statements. It must come before any other edit.
// refer returns how the program names one of the session's variables.
func Functions(unit *typecheck.Unit, edits *splice.Edits, refer func(*typecheck.Variable) string) *Tracing {
	t := &Tracing{
		Halts: map[*ast.BlockStmt]string{}, Unit: unit, edits: edits, refer: refer,
		tracer: unit.Alias(TracerPath, "tracer"),
	}
	t.pin()
	for _, part := range unit.Parts {
		decl, ok := part.Node.(*ast.FuncDecl)
		if !ok || decl.Body == nil {
			continue
		}
		f := &function{Tracing: t, node: decl, markers: t.markersIn(decl)}
		if part.Decl != nil {
			f.name = t.nameOf(decl)
			f.body(decl.Type, decl.Body)
		}
		f.literalsIn(decl.Body)
	}
	return t
}

// Cell edits the cell's own statements, and returns what is to stand before and after them. Of the session's
// variables it starts with those that it reads, since a replay gives the others no value.
func (t *Tracing) Cell(reads []*typecheck.Variable) (prologue, epilogue string) {
	decl := t.Parts[len(t.Parts)-1].Node.(*ast.FuncDecl)
	f := &function{Tracing: t, node: decl, markers: t.markersIn(decl), lasting: t.named(reads)}
	end := decl.Body.Rbrace
	for i, step := range t.Steps {
		if step.Statement != nil {
			f.statement(step.Statement)
		}
		if block, ok := step.Statement.(*ast.BlockStmt); ok && t.Draft.HasMain && i == len(t.Steps)-1 {
			// The last state of a %% body is that of its own variables.
			t.edits.Insert(t.Offset(block.Rbrace), ";"+f.at(block.Rbrace, site{isQuiet: true}))
			end = token.NoPos
		}
		for _, v := range slices.Concat(step.Defines, t.assigned(step.Statement)) {
			if slices.Contains(f.lasting, v) {
				continue
			}
			isReplaced := func(old *typecheck.Variable) bool { return old.Name == v.Name }
			f.lasting = append(slices.DeleteFunc(f.lasting, isReplaced), v)
		}
	}
	if end.IsValid() {
		epilogue = ";" + f.at(end, site{isQuiet: true}) + ";"
	}
	hasCompany := "0 != 0"
	if slices.ContainsFunc(reads, func(v *typecheck.Variable) bool { return v.LaunchedBy != 0 }) {
		hasCompany = "0 == 0"
	}
	return fmt.Sprintf("%s := %s.Start(%s); defer func() { %[1]s.Leave() }();", frame, t.tracer, hasCompany), epilogue
}

func (t *Tracing) nameOf(decl *ast.FuncDecl) string {
	name := strings.TrimSuffix(decl.Name.Name, typecheck.Mark)
	if decl.Recv == nil {
		return name
	}
	for n := range ast.Preorder(decl.Recv.List[0].Type) {
		if receiver, ok := n.(*ast.Ident); ok {
			return receiver.Name + "." + name
		}
	}
	return name
}

// literalsIn edits the func literals in a function's body, the outer ones first.
func (f *function) literalsIn(body *ast.BlockStmt) {
	ast.PreorderStack(body, nil, func(n ast.Node, stack []ast.Node) bool {
		if e, ok := n.(ast.Expr); ok && (f.Info.Types[e].Value != nil || f.Info.Types[e].IsType()) {
			return false // it is never evaluated, and must stay a constant
		}
		literal, ok := n.(*ast.FuncLit)
		if !ok {
			return true
		}
		inner := &function{
			Tracing: f.Tracing, name: "func", node: literal, markers: f.markers, captured: f.capturedBy(literal),
		}
		switch parent := stack[len(stack)-1].(type) {
		case *ast.CallExpr:
			if parent.Fun == literal {
				inner.body(literal.Type, literal.Body)
				return true
			}
		case *ast.AssignStmt:
			if name, ok := parent.Lhs[max(0, slices.Index(parent.Rhs, ast.Expr(literal)))].(*ast.Ident); ok {
				inner.name = typecheck.Clean(name.Name)
			}
		}
		if names, pointers := f.pass(inner.captured); names != nil {
			f.edits.Insert(f.Offset(literal.Pos()), f.tracer+".Closure(")
			f.edits.Replace(f.Offset(literal.Body.Rbrace), f.Offset(literal.End()),
				fmt.Sprintf("}, %q, %s)", strings.Join(names, " "), strings.Join(pointers, ", ")))
		}
		inner.body(literal.Type, literal.Body)
		return true
	})
}

// body edits a function, but for the literals in it. It names the results, so that they can be read at its end.
func (f *function) body(signature *ast.FuncType, body *ast.BlockStmt) {
	var results []string
	name := func() string { return fmt.Sprint(typecheck.Mark, "r", len(results)) }
	add := func(name string) { results = append(results, f.tracer+".Copy("+name+")") }
	for i := 0; signature.Results != nil && i < len(signature.Results.List); i++ {
		field := signature.Results.List[i]
		if !signature.Results.Opening.IsValid() {
			f.edits.Wrap(f.Offset(field.Pos()), f.Offset(field.End()), " (", ")")
		}
		if field.Names == nil {
			f.edits.Insert(f.Offset(field.Pos()), name()+" ")
			add(name())
		}
		for _, given := range field.Names {
			if given.Name == "_" {
				f.edits.Replace(f.Offset(given.Pos()), f.Offset(given.End()), name())
				add(name())
			} else {
				add(given.Name)
			}
		}
	}
	const prologue = "%s := %s.Enter(%q); defer func() { if %[1]s.IsKnown() { %[1]s.Leave(%[4]s) } }();"
	f.edits.Insert(f.Offset(body.Lbrace)+1, fmt.Sprintf(prologue, frame, f.tracer, f.name, strings.Join(results, ", ")))
	f.statements(body.List)
	if results == nil {
		f.edits.Insert(f.Offset(body.Rbrace), ";"+f.update(body.Rbrace))
	}
}

func (f *function) statements(list []ast.Stmt) {
	for _, s := range list {
		f.statement(s)
	}
}

// before puts a step before a statement, which does what the parts do.
func (f *function) before(s ast.Node, parts ...ast.Node) {
	f.edits.Insert(f.Offset(s.Pos()), f.guarded(f.at(s.Pos(), f.siteOf(parts...))))
}

// update brings the variables up to date, and takes no step.
func (f *function) update(at token.Pos) string { return f.guarded(f.at(at, site{isQuiet: true})) }

func (f *function) guarded(call string) string { return "if " + f.tracer + ".On { " + call + " };" }

// inCondition puts a step before a condition. Comparing gives an untyped bool, whatever the condition's type.
func (f *function) inCondition(condition ast.Expr) {
	step := "(!" + f.tracer + ".On || " + f.at(condition.Pos(), f.siteOf(condition)) + ")"
	f.edits.Wrap(f.Offset(condition.Pos()), f.Offset(condition.End()), step+" && (", ") == (0 == 0)")
}

func (f *function) statement(s ast.Stmt) { f.labelled(s, s, "") }

// labelled edits a statement. If it has a label that break or continue may name, it starts there.
func (f *function) labelled(start, s ast.Stmt, label string) {
	switch s := s.(type) {
	case *ast.LabeledStmt:
		switch s.Stmt.(type) {
		case *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
			f.labelled(s, s.Stmt, s.Label.Name) // nothing may come between these and their labels
		default:
			f.statement(s.Stmt)
		}
	case *ast.BlockStmt:
		f.statements(s.List)
	case *ast.IfStmt:
		if s.Init == nil {
			f.before(s, s.Cond)
		} else {
			f.before(s, s.Init)
			f.inCondition(s.Cond)
		}
		f.statements(s.Body.List)
		if next, ok := s.Else.(*ast.IfStmt); ok {
			f.edits.Wrap(f.Offset(next.Pos()), f.Offset(next.End()), "{", "}")
		}
		f.statement(s.Else)
	case *ast.ForStmt:
		if s.Init != nil || s.Cond == nil {
			f.before(start, s.Init)
		}
		if s.Cond != nil {
			f.inCondition(s.Cond)
		}
		f.loop(s, s.Body, label, s.Cond == nil, s.Post)
	case *ast.RangeStmt:
		f.before(start, s.X, nextTurn{s})
		f.loop(s, s.Body, label, true, nextTurn{s})
	case *ast.SwitchStmt:
		f.before(start, append(casesOf(s.Body), s.Init, s.Tag)...)
		f.statements(s.Body.List)
	case *ast.TypeSwitchStmt:
		f.before(start, s.Init, s.Assign)
		f.statements(s.Body.List)
	case *ast.SelectStmt:
		f.before(start, append(casesOf(s.Body), selection{s})...)
		f.statements(s.Body.List)
	case *ast.CaseClause:
		f.statements(s.Body)
	case *ast.CommClause:
		f.statements(s.Body)
	case *ast.BranchStmt:
		f.before(s)
		for _, l := range slices.Backward(f.loops) {
			if s.Tok == token.CONTINUE && (s.Label == nil || s.Label.Name == l.label) {
				f.edits.Insert(f.Offset(s.Pos()), l.between(s.Pos()))
				break
			}
		}
	case *ast.DeclStmt:
		if s.Decl.(*ast.GenDecl).Tok == token.VAR {
			f.before(s, s)
		}
	case *ast.EmptyStmt, nil:
	default:
		f.before(s, s)
	}
}

// loop edits a loop's body. next is what runs between its turns, which may be a step. Even where it is not, the
// call's line and variables must be right by then if it may call or wait.
func (f *function) loop(s ast.Stmt, body *ast.BlockStmt, label string, isStep bool, next ast.Node) {
	between := f.siteOf(next)
	between.isQuiet, between.line, between.outside = !isStep, s.Pos(), body.Lbrace
	l := loop{label, func(at token.Pos) string {
		if !isStep && !between.calls && between.waits == "" && !between.writesMaps {
			return ""
		}
		return f.guarded(f.at(at, between))
	}}
	f.Halts[body] = f.at(body.Lbrace+1, site{isQuiet: true, line: s.Pos()})
	f.loops = append(f.loops, l)
	f.statements(body.List)
	f.loops = f.loops[:len(f.loops)-1]
	f.edits.Insert(f.Offset(body.Rbrace), ";"+l.between(body.Rbrace))
}

// casesOf returns what a switch or a select evaluates to choose a case.
func casesOf(body *ast.BlockStmt) (parts []ast.Node) {
	for _, clause := range body.List {
		switch clause := clause.(type) {
		case *ast.CaseClause:
			for _, e := range clause.List {
				parts = append(parts, e)
			}
		case *ast.CommClause:
			parts = append(parts, clause.Comm)
		}
	}
	return parts
}
