package compose

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"lectern/kernel/internal/scratch/typecheck"
)

// A step is code that runs in its cell's turn: a scratch statement, or the cell's main.

// A statement is read as the body of a function.
const openStep, closeStep = "func _() {", "\n}"

func (c *code) addStatement(cell, line int, text string) {
	c.scratchCells[cell] = true
	d, body := c.parseStep(cell, line, openStep+text+closeStep)
	if d.errors != nil { // perhaps a list of values to show
		if list, listBody := c.parseStep(cell, line, openStep+"print("+text+")"+closeStep); list.errors == nil {
			d, body = list, listBody
			d.text = openStep + "[]any{" + text + "}" + closeStep // every offset holds
			d.refs = slices.DeleteFunc(d.refs, func(r ref) bool { return r.offset < len(openStep+"print(") })
		}
	}
	if len(body) > 0 && typecheck.Defined(body[0]) != nil {
		if define, ok := body[0].(*ast.AssignStmt); ok && d.errors == nil {
			// As an assignment, its left side counts among the names that it takes from outside.
			colon := offset(define.TokPos)
			assignment, _ := c.parse(cell, line, d.text[:colon]+" "+d.text[colon+1:])
			d.uses, d.errors = assignment.uses, assignment.errors
		} else if d.errors == nil {
			d.errors = []lineError{{line, "grading cannot run a declaration that has a label"}}
		}
		for _, name := range typecheck.Defined(body[0]) {
			if name.Name != "_" {
				d.keys = append(d.keys, name.Name)
			}
		}
	}
	if len(body) > 1 {
		d.errors = []lineError{{line, "syntax error: one statement runs into the next"}}
	}
	c.addStep(d)
}

func (c *code) addMain(cell, line int, text string) {
	d, _ := c.parseStep(cell, line, text)
	d.isMain = true
	c.addStep(d)
}

func (c *code) parseStep(cell, line int, text string) (*decl, []ast.Stmt) {
	d, syntax := c.parse(cell, line, text)
	d.kind, d.keys, d.signature, d.isStep = token.VAR, nil, "", true
	function, ok := syntax.(*ast.FuncDecl)
	if !ok || function.Body == nil {
		return d, nil
	}
	if d.errors == nil && offset(function.End()) < len(strings.TrimSpace(text)) {
		d.errors = []lineError{{d.lineAt(offset(function.End())), "syntax error: unexpected }"}}
	}
	return d, function.Body.List
}

func (c *code) addStep(d *decl) {
	if d.keys == nil {
		d.keys = []string{fmt.Sprint("_ ", len(c.steps))}
	}
	d.order, c.steps = len(c.decls)+len(c.steps), append(c.steps, d)
}

// isScratchVar reports whether a declaration is of variables that are initialised once, in their turn.
func (c *code) isScratchVar(d *decl) bool {
	readsItself := func(r ref) bool { return r.role == plain && !r.declares && slices.Contains(d.keys, r.name) }
	return d.kind == token.VAR && (c.scratchCells[d.cell] || slices.ContainsFunc(d.refs, readsItself))
}

// stepsAbove returns the steps that Run All comes to before a test: the given ones, and the student's.
func (p *Plan) stepsAbove(t *Test) (steps []*decl) {
	for _, d := range p.source.steps {
		if d.cell < t.index && !p.isAnswer(d) && !p.inTest(d) && (!p.edited[d.cell] || token.IsIdentifier(d.keys[0])) {
			steps = append(steps, d)
		}
	}
	for _, d := range p.student.steps {
		if origin := p.work.Origins[d.cell]; d.cell < t.position && (!p.work.Origin(d.cell).IsTest() || origin < t.index) &&
			(!p.isGivenCell(origin) || p.work.Edited(d.cell)) {
			steps = append(steps, d)
		}
	}
	return steps
}
