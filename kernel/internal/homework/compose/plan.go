// Package compose turns a source and a student's notebook into sessions that run the tests.
//
// Each test is the last cell of a session, which package replay runs as Restart and Run All would. This package
// holds only the grader's policy on top of that. Given code and tests come from the source, and their names mean
// what the source says, whatever the student declares (scope.go). A stub never counts, an answer counts wherever
// it stands, and a mistake in one problem costs only that problem (session.go, verdicts.go).
//
// It reads the student's code by syntax alone, since only the planner, in the sandbox, may type-check it.
package compose

import (
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/scratch/replay"
)

// The most that a submission may hold, far above any homework.
const (
	maxCode  = 2 << 20 // bytes in code cells
	maxDecls = 2000
	maxSteps = 5_000_000 // names looked up for one test, since planning is not in the sandbox
)

// A Plan holds the tests of one submission while they are compiled.
type Plan struct {
	Tests []*Test

	assignment      *assignment.Assignment
	work            assignment.Copy
	packages        Packages
	source, student code
	stubs           map[string]bool  // the declarations of answers and tests, as handed out
	stubNames       map[string]bool  // those of the answers
	trustedNames    map[string]bool  // declared by given code or by tests
	answerNames     map[string]bool  // declared by the solution
	stepNames       map[string]*decl // the source's that only a statement declares
	tested          map[string]bool  // named by the body of a test
	fields          map[string]bool  // of any struct
	embedded        map[string]bool  // by the student
	borrowed        map[*decl]*decl  // the student's own copies of given variables
	imported        map[importUse]string
	edited          map[int]bool      // the given cells of which the student has changed a copy
	aliases         map[string]string // by import path
	requested       []*Test           // of the planner, in order
	loggers         map[string]bool   // that those need: see hooks.go
	steps           int
	err             error // why the work cannot be judged; it ends planning
}

// A Test is one test cell, to be run on the submission.
type Test struct {
	Cell       assignment.Cell
	Args, Env  []string
	Failure    string       // why it cannot be run, once that is known
	Errors     []Diagnostic // in the code that it needs, or that might have changed its outcome
	TooLate    []Diagnostic // other versions of its answer, which stand below it
	Flags      []string     // about the notebook
	Suspicions []string     // for the lecturer alone

	plan      *Plan
	index     int  // of its cell
	isProgram bool // that has a %% line or a main
	body      *decl
	horizon   int // the last of the student's cells that counts as above it
	position  int // the first of them whose statements Run All would not run before it

	// What earlier attempts have shown.
	leftOut     set
	refused     set // those of the broken that would compile, but use what homework may not
	stops       replay.Stops
	failedCells map[int]bool
	errorsAbove []Diagnostic // of cells that do not compile
	broken      map[*decl][]lineError
	alone       bool // it shares no program
	attempts    int

	// The present attempt.
	pending  bool
	needed   set
	pieces   map[*decl]piece
	entry    int // in its program
	ranFirst []int
}

// New plans the tests of an assignment for a student's work.
func New(a *assignment.Assignment, work assignment.Copy, packages Packages) (*Plan, error) {
	p := &Plan{
		assignment: a, work: work, packages: packages, student: code{student: true},
		stubs: map[string]bool{}, stubNames: map[string]bool{}, trustedNames: map[string]bool{}, answerNames: map[string]bool{},
		stepNames: map[string]*decl{}, tested: map[string]bool{}, fields: map[string]bool{}, embedded: map[string]bool{},
		borrowed: map[*decl]*decl{}, imported: map[importUse]string{}, edited: map[int]bool{}, aliases: map[string]string{},
	}
	if err := p.readSource(); err != nil {
		return nil, err
	}
	if err := p.readWork(); err != nil {
		return nil, err
	}
	for _, d := range slices.Concat(p.source.decls, p.student.decls) {
		for _, name := range slices.Concat(d.fields, d.embedded) {
			p.fields[name] = true
		}
	}
	for _, t := range p.Tests {
		t.horizon = p.horizon(t.index)
		t.position = p.position(t)
	}
	return p, nil
}

func (p *Plan) readSource() error {
	var stubs code
	var env []string
	for i, c := range p.assignment.Cells {
		if c.Type != notebook.Code {
			continue
		}
		cell := cellsrc.Parse(c.Source)
		p.source.mainName, stubs.mainName = p.sourceMain(i), p.sourceMain(i)
		p.source.addCell(i, cell)
		if c.Answer || c.IsTest() {
			stubs.addCell(i, cellsrc.Parse(c.Released))
		}
		if c.Answer {
			continue
		}
		env = append(env, cell.Env()...)
		if c.IsTest() {
			t := &Test{
				Cell: c, Env: slices.Clone(env), plan: p, index: i, isProgram: cell.IsProgram() || hasCases(c),
				alone: c.Race, pending: true,
				leftOut: set{}, refused: set{}, stops: replay.Stops{}, failedCells: map[int]bool{}, broken: map[*decl][]lineError{},
			}
			if err := p.readBody(t, cell); err != nil {
				return &notebook.CellError{Path: p.assignment.Path, Cell: i + 1, Err: err}
			}
			p.Tests = append(p.Tests, t)
		}
	}
	for _, d := range slices.Concat(stubs.decls, stubs.steps) {
		if p.stubs[squeeze(d.text)] = true; p.isAnswer(d) && !d.isStep {
			addKeys(p.stubNames, d)
		}
	}
	for _, d := range p.source.decls {
		if p.isAnswer(d) {
			addKeys(p.answerNames, d)
		} else {
			addKeys(p.trustedNames, d)
		}
	}
	// A statement gives a name only if no declaration does, and a solution's only if that is not a trial's.
	for _, d := range p.source.steps {
		for _, key := range d.keys {
			switch {
			case !token.IsIdentifier(key) || p.inTest(d) || p.trustedNames[key] || p.answerNames[key] || isPredeclared(key):
			case !p.isAnswer(d):
				p.trustedNames[key], p.stepNames[key] = true, d
			case p.tested[key] || slices.ContainsFunc(p.source.decls,
				func(other *decl) bool { return !p.isAnswer(other) && other.mentions(key) }):
				p.answerNames[key], p.stepNames[key] = true, d
			}
		}
	}
	return nil
}

// spend counts work, and reports whether planning may go on.
func (p *Plan) spend(steps int) bool {
	if p.steps += steps; p.steps > maxSteps {
		p.err = errors.New("the notebook's declarations name each other more than can be followed")
	}
	return p.err == nil
}

func addKeys(set map[string]bool, d *decl) {
	for _, key := range d.keys {
		set[key] = true
	}
}

func (p *Plan) isAnswer(d *decl) bool { return !d.student && p.assignment.Cells[d.cell].Answer }
func (p *Plan) inTest(d *decl) bool   { return !d.student && p.assignment.Cells[d.cell].IsTest() }

func (p *Plan) isGivenCell(i int) bool {
	return i != assignment.Own && p.assignment.Cells[i].Type == notebook.Code && !p.assignment.Cells[i].Answer && !p.assignment.Cells[i].IsTest()
}

// readBody makes a function of all that the cell runs: its statements, and its main.
func (p *Plan) readBody(t *Test, cell cellsrc.Cell) error {
	if cell.Foreign || cell.Has("test", "exec", "wasm") || slices.ContainsFunc(cell.Commands, func(c cellsrc.Command) bool { return c.Shell }) {
		return errors.New("a test must be Go: grading runs no shell line, cell magic or %exec, and no %test with flags")
	}
	t.Args = cell.Args()
	var body strings.Builder
	if len(t.Args) > 0 && cell.MainLine > 0 {
		body.WriteString("flag.Parse();")
	}
	if hasCases(t.Cell) {
		body.WriteString(p.mainFor(t.index) + "();")
	}
	done := 0
	for i, chunk := range cell.Chunks {
		body.WriteString(cell.Go[done:chunk.Offset])
		done = chunk.Offset + len(chunk.Text)
		switch {
		case chunk.Kind == cellsrc.Statement && i == len(cell.Chunks)-1 && !cell.IsProgram():
			body.WriteString(withValue(chunk, cell.Go[done:]))
		case chunk.Kind == cellsrc.Statement:
			body.WriteString(chunk.Text)
		case chunk.IsMain():
			body.WriteString(strings.Replace(chunk.Text, "main", "", 1) + "()")
		default:
			body.WriteString(strings.Repeat("\n", strings.Count(chunk.Text, "\n")))
		}
	}
	t.body, _ = p.source.parse(t.index, 1, fmt.Sprintf("func test%s%d() {%s%s\n}", mark, t.index, body.String(), cell.Go[done:]))
	for _, r := range t.body.refs {
		p.tested[r.name] = true
	}
	t.body.order = maxDecls
	return nil
}

func (p *Plan) readWork() error {
	size := 0
	for i, cell := range p.work.Cells {
		from := p.work.Origin(i)
		if cell.Type != notebook.Code && (!from.Answer || from.Type != notebook.Code) {
			continue
		}
		if size += len(cell.Source); size > maxCode {
			return fmt.Errorf("the notebook has more than %d MB of code", maxCode>>20)
		}
		if origin := p.work.Origins[i]; p.isGivenCell(origin) && p.work.Edited(i) {
			p.edited[origin] = true
		}
		parts := cellsrc.Parse(cell.Source)
		if parts.HasMain() {
			p.student.mainName = p.studentMain(i)
		}
		p.student.addCell(i, parts)
		if p.student.names > maxDecls || len(p.student.steps) > maxDecls {
			return fmt.Errorf("the notebook has more than %d declarations or statements", maxDecls)
		}
	}
	for _, d := range p.student.decls {
		for _, name := range d.embedded {
			p.embedded[name] = true
		}
	}
	return nil
}

// horizon finds, in the student's notebook, the last of the tests that follow the same answer as
// this one. They share it, so that nobody can put a different answer above each test. If none is
// there, the whole notebook comes before them.
func (p *Plan) horizon(test int) int {
	isAnswer := func(c assignment.Cell) bool { return c.Answer && c.Type == notebook.Code }
	for i, origin := range slices.Backward(p.work.Origins) {
		if p.work.Origin(i).IsTest() && !slices.ContainsFunc(p.assignment.Cells[min(origin, test):max(origin, test)], isAnswer) {
			return i
		}
	}
	return len(p.work.Cells)
}

// position finds a test's own place in the student's notebook, unless an answer to it has been moved below that.
func (p *Plan) position(t *Test) int {
	position := t.horizon
	for i, origin := range p.work.Origins {
		if origin == t.index {
			position = i
		}
	}
	for i, origin := range p.work.Origins {
		if from := p.work.Origin(i); from.Answer && from.Type == notebook.Code && origin < t.index && !slices.Contains(p.work.Origins[:i], origin) {
			position = max(position, i+1)
		}
	}
	return position
}

func (p *Plan) isStub(d *decl) bool {
	text := squeeze(d.text)
	return p.stubs[text] || strings.HasSuffix(text, "{"+squeeze(assignment.PanicStub)+"}")
}

// Answered counts the names of the source's answers that the work declares, and how many of those
// are more than the stub that was handed out.
func (p *Plan) Answered() (declared, written int) {
	all, changed := map[string]bool{}, map[string]bool{}
	for _, d := range slices.Concat(p.student.decls, p.student.steps) {
		addKeys(all, d)
		if !p.isStub(d) {
			addKeys(changed, d)
		}
	}
	for name := range p.answerNames {
		if all[name] {
			declared++
		}
		if changed[name] {
			written++
		}
	}
	return declared, written
}

// Asked returns the names that the tests need a student to declare.
func (p *Plan) Asked() (names []string) {
	for _, t := range p.Tests {
		s := p.scope(t)
		p.steps = 0
		for _, d := range s.asked(s.reach(t.body)) {
			names = append(names, unmarked(d.name))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
