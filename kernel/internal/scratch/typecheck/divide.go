package typecheck

import (
	"errors"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"lectern/kernel/internal/engine"
)

// A Rebinding is the refusal of a cell whose functions use a variable both before and after it
// changes type. One unit compiles each function once, so that takes two.
type Rebinding struct{ *engine.Failure }

func (r Rebinding) Unwrap() error { return r.Failure }

// Divide cuts a refused cell into parts that run one after another, each on its own lines. It
// checks them all, so that a cell which does not compile still changes nothing.
func (s *Scope) Divide(cell engine.Cell, packages Packages, refusal Rebinding) ([]engine.Cell, error) {
	for _, chunk := range slices.Backward(cell.Parts().Chunks) {
		if chunk.Line > refusal.Line {
			continue
		}
		head, tail := cell, cell
		head.Source = cell.Source[:chunk.Offset] + "{}" // it stays a cell of statements, and echoes nothing
		tail.Source = strings.Repeat("\n", chunk.Line-1) + "{};" + cell.Source[chunk.Offset:]
		p, err := s.Check(head, packages)
		if err != nil || has[*ast.DeferStmt](p.body()) ||
			!slices.ContainsFunc(p.Steps, func(step *Step) bool { return len(step.Defines) > 0 }) {
			continue
		}
		after, rest := p.Draft.Commit(len(p.Steps)), []engine.Cell{tail}
		_, err = after.Check(tail, packages)
		if again, ok := errors.AsType[Rebinding](err); ok {
			rest, err = after.Divide(tail, packages, again)
		}
		return append([]engine.Cell{head}, rest...), err
	}
	return nil, refusal.Failure
}

// has reports whether a function's body has a statement of the kind, outside its func literals.
func has[Kind ast.Stmt](body ast.Node) (found bool) {
	ast.Inspect(body, func(n ast.Node) bool {
		_, is := n.(Kind)
		_, literal := n.(*ast.FuncLit)
		found = found || is
		return !literal
	})
	return found
}

// Jumps reports whether the unit's steps may do other than run one after another.
func (u *Unit) Jumps() bool {
	return has[*ast.DeferStmt](u.body()) || has[*ast.ReturnStmt](u.body()) ||
		slices.ContainsFunc(u.body().List, func(s ast.Stmt) bool {
			labelled, ok := s.(*ast.LabeledStmt)
			return ok && slices.ContainsFunc(slices.Collect(ast.Preorder(u.body())), func(n ast.Node) bool {
				branch, ok := n.(*ast.BranchStmt)
				return ok && branch.Tok == token.GOTO && branch.Label.Name == labelled.Label.Name
			})
		})
}
