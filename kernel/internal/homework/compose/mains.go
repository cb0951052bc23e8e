package compose

import (
	"fmt"
	"slices"
	"strings"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/homework/assignment"
)

// A test with cases calls an answer's main. So where there are such tests, a main is a function like any other.
// A notebook has one for each such problem, which is named after the source's cell of its answer.

// mainFor returns the name of the main that the test in a cell of the source runs.
func (p *Plan) mainFor(test int) string {
	answer := test
	for answer > 0 && !p.assignment.Cells[answer].IsProgram() {
		answer--
	}
	return fmt.Sprint("main", cellpos.Mark, answer)
}

func hasCases(c assignment.Cell) bool { return c.Cases != nil }

// sourceMain returns the name of the main in a cell of the source, or "" if no test runs that.
func (p *Plan) sourceMain(cell int) string {
	for i, c := range p.assignment.Cells {
		if hasCases(c) && i > cell && p.mainFor(i) == fmt.Sprint("main", cellpos.Mark, cell) {
			return p.mainFor(i)
		}
	}
	return ""
}

// studentMain is the same for the student's. A main in a cell of their own is for the next test that runs one,
// as in a kernel, or else for the last.
func (p *Plan) studentMain(cell int) string {
	if from := p.work.Origin(cell); from.IsTest() || p.isGivenCell(p.work.Origins[cell]) {
		return ""
	} else if from.Answer && p.sourceMain(p.work.Origins[cell]) != "" {
		return p.sourceMain(p.work.Origins[cell])
	}
	for i := cell; i < len(p.work.Cells); i++ {
		if hasCases(p.work.Origin(i)) {
			return p.mainFor(p.work.Origins[i])
		}
	}
	for i, c := range slices.Backward(p.assignment.Cells) {
		if hasCases(c) {
			return p.mainFor(i)
		}
	}
	return ""
}

// addProgram declares a main under the name that it has in this cell.
func (c *code) addProgram(cell, line int, text string) {
	written, _ := c.parse(cell, line, text)
	d, _ := new(code).parse(cell, line, strings.Replace(text, "main", c.mainName, 1)) // a name that no student may write
	d.student, d.errors = c.student, written.errors
	c.add(d)
}
