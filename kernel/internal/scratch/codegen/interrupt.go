package codegen

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"lectern/kernel/internal/scratch/effects"
	"lectern/kernel/internal/scratch/instrument"
	"lectern/kernel/internal/scratch/splice"
	"lectern/kernel/internal/scratch/typecheck"
)

const poll = typecheck.Hook + ".Poll();"

// AllowInterrupts makes the same edits for a replayed session as a plugin gets.
func AllowInterrupts(unit *typecheck.Unit, edits *splice.Edits, tracing *instrument.Tracing) {
	p := &plugin{Unit: unit, edits: *edits, tracing: tracing}
	p.allowInterrupts()
	*edits = p.edits
}

// allowInterrupts puts a poll wherever code can go on for ever, and makes the common ways of waiting
// give way to an interrupt. Elsewhere an interrupt costs the worker, and so the variables.
func (p *plugin) allowInterrupts() {
	calls := p.callGraph()
	ast.PreorderStack(p.Syntax, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.ForStmt:
			p.pollIn(n.Body, stack)
		case *ast.RangeStmt:
			p.pollIn(n.Body, stack)
		case *ast.BranchStmt:
			if n.Tok == token.GOTO {
				p.edits.Insert(p.Offset(n.Pos()), poll)
			}
		case *ast.FuncDecl:
			if f, ok := p.Info.Defs[n.Name].(*types.Func); ok && n.Body != nil &&
				(p.callsUnknown(n.Body) || recurses(calls, f) || effects.IsPrintingMethod(f)) {
				p.pollIn(n.Body, nil)
			}
		case *ast.FuncLit:
			if p.callsUnknown(n.Body) {
				p.pollIn(n.Body, nil)
			}
		case *ast.CallExpr:
			p.rewriteWait(n, stack[len(stack)-1])
		}
		if onCellGoroutine(stack) { // in functions, a second channel in each select would slow pipelines
			p.rewriteChannel(n, stack)
		}
		return true
	})
}

func (p *plugin) pollIn(body *ast.BlockStmt, stack []ast.Node) {
	text := poll
	if onCellGoroutine(stack) {
		text = typecheck.Hook + ".PollCell();"
	}
	if p.tracing != nil && p.tracing.Halts[body] != "" {
		text = "if " + typecheck.Hook + ".Stop {" + p.tracing.Halts[body] + ";" + text + "};"
	}
	p.edits.Append(p.Offset(body.Lbrace)+1, text)
}

func (p *plugin) callGraph() map[*types.Func][]*types.Func {
	calls := map[*types.Func][]*types.Func{}
	for _, part := range p.Parts {
		if decl, ok := part.Node.(*ast.FuncDecl); ok {
			caller, _ := p.Info.Defs[decl.Name].(*types.Func)
			for n := range ast.Preorder(decl) {
				name, _ := n.(*ast.Ident)
				if callee, ok := p.Info.Uses[name].(*types.Func); ok && callee.Pkg() == p.Pkg {
					calls[caller] = append(calls[caller], callee.Origin())
				}
			}
		}
	}
	return calls
}

func recurses(calls map[*types.Func][]*types.Func, f *types.Func) bool {
	seen := map[*types.Func]bool{}
	for queue := slices.Clone(calls[f]); len(queue) > 0; queue = queue[1:] {
		if !seen[queue[0]] {
			seen[queue[0]], queue = true, append(queue, calls[queue[0]]...)
		}
	}
	return seen[f]
}

// callsUnknown reports whether the body calls a func variable or an interface's method, through
// which it may recurse.
func (p *plugin) callsUnknown(body *ast.BlockStmt) bool {
	for n := range ast.Preorder(body) {
		if call, ok := n.(*ast.CallExpr); ok {
			name, _ := call.Fun.(*ast.Ident)
			if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
				name = selector.Sel
			}
			switch callee := p.Info.Uses[name].(type) {
			case *types.Var:
				return true
			case *types.Func:
				if receiver := callee.Signature().Recv(); receiver != nil && types.IsInterface(receiver.Type()) {
					return true
				}
			}
		}
	}
	return false
}

func (p *plugin) rewriteWait(call *ast.CallExpr, parent ast.Node) {
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return
	}
	callee, ok := p.Info.Uses[selector.Sel].(*types.Func)
	_, isStatement := parent.(*ast.ExprStmt)
	switch {
	case ok && callee.FullName() == "time.Sleep":
		p.replace(selector, typecheck.Hook+".Sleep["+p.Alias("time", "time")+".Duration]")
	case ok && strings.HasPrefix(callee.FullName(), "log.Fatal") && isStatement: // which need not cost every variable
		p.replace(selector.Sel, strings.Replace(callee.Name(), "Fatal", "Print", 1))
		p.wrap(call, "func() {", "; "+typecheck.Hook+`.Fail("log.Fatal ended the cell") }()`)
	case ok && callee.FullName() == "(*sync.WaitGroup).Wait" && isStatement && len(call.Args) == 0:
		p.edits.Insert(p.Offset(call.Pos()), typecheck.Hook+".Wait(")
		p.edits.Replace(p.Offset(call.Lparen), p.Offset(call.Lparen)+1, "")
	}
}

// onCellGoroutine holds for top-level statements, outside their func literals.
func onCellGoroutine(stack []ast.Node) bool {
	if len(stack) < 2 {
		return false
	}
	function, ok := stack[1].(*ast.FuncDecl)
	return ok && function.Name.Name == typecheck.CellFunc && !slices.ContainsFunc(stack, func(n ast.Node) bool {
		_, literal := n.(*ast.FuncLit)
		return literal
	})
}

func (p *plugin) rewriteChannel(n ast.Node, stack []ast.Node) {
	for _, outer := range stack {
		if clause, ok := outer.(*ast.CommClause); ok && n.Pos() < clause.Colon {
			return
		}
	}
	switch n := n.(type) {
	case *ast.UnaryExpr:
		if n.Op == token.ARROW {
			function := ".Receive("
			if _, commaOK := p.Info.TypeOf(n).(*types.Tuple); commaOK {
				function = ".ReceiveOK("
			}
			p.edits.Replace(p.Offset(n.OpPos), p.Offset(n.OpPos)+2, typecheck.Hook+function)
			p.edits.Append(p.Offset(n.End()), ")")
		}
	case *ast.SendStmt:
		p.wrap(n, typecheck.Hook+".Send(", ")")
		p.edits.Replace(p.Offset(n.Arrow), p.Offset(n.Arrow)+2, ")(")
	case *ast.RangeStmt:
		if _, channel := p.Info.TypeOf(n.X).Underlying().(*types.Chan); channel {
			p.wrap(n.X, typecheck.Hook+".Each(", ")")
		}
	case *ast.SelectStmt:
		if !slices.ContainsFunc(n.Body.List, func(s ast.Stmt) bool { return s.(*ast.CommClause).Comm == nil }) {
			p.edits.Append(p.Offset(n.Body.Lbrace)+1, "case <-"+typecheck.Hook+".Done(): "+typecheck.Hook+".Halt();")
		}
	}
}
