package assignment

import (
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/testcell"
)

// A region is the lines from one that holds "BEGIN " and its name to one that holds "END " and it.
type region string

const (
	solution   region = "SOLUTION"
	hidden     region = "HIDDEN TESTS"
	markScheme region = "MARK SCHEME"
)

// What stands in the students' copy in place of a solution.
const (
	codeStub = "// YOUR CODE HERE"
	// PanicStub follows it inside a function, which then compiles whatever it returns.
	PanicStub = `panic("not implemented")`
	textStub  = "YOUR ANSWER HERE"
)

var (
	// nearMarker finds a line that is meant as a marker. Misspelt, it would give a solution away.
	nearMarker = regexp.MustCompile(`(?im)^[^\pL\n]*(?:begin|start|end)[ _-]*(?:solutions?|hidden(?:[ _-]*tests?)?|mark(?:ing)?[ _-]*scheme)[^\pL\n]*$`)
	autotest   = regexp.MustCompile(`(?m)^\W*(?:HASHED )?AUTOTEST\b`)
)

func (r region) in(text string) bool { return strings.Contains(text, "BEGIN "+string(r)) }

// cut replaces each region by what stub returns for the lines before and after it.
func (r region) cut(text string, stub func(before, after []string) []string) (string, error) {
	var kept []string
	lines, begun := strings.Split(text, "\n"), -1
	for i, line := range lines {
		switch begins, ends := r.in(line), strings.Contains(line, "END "+string(r)); {
		case begins && begun >= 0:
			return "", fmt.Errorf("line %d: BEGIN %s inside another", i+1, r)
		case begins:
			begun = i
		case ends && begun < 0:
			return "", fmt.Errorf("line %d: END %s without its BEGIN", i+1, r)
		case ends && stub != nil:
			indent := lines[begun][:len(lines[begun])-len(strings.TrimLeft(lines[begun], " \t"))]
			for _, line := range stub(lines[:begun], lines[i+1:]) {
				kept = append(kept, indent+line)
			}
			begun = -1
		case ends:
			begun = -1
		case begun < 0:
			kept = append(kept, line)
		}
	}
	if begun >= 0 {
		return "", fmt.Errorf("line %d: BEGIN %s without its END", begun+1, r)
	}
	return strings.Join(kept, "\n"), nil
}

// strip works out the text that students get.
func (c *Cell) strip() (err error) {
	c.Hidden = hidden.in(c.Source) || c.IsTest() && testcell.HiddenCases(c.Source) != nil
	switch {
	case solution.in(c.Source) && !c.Answer:
		return errors.New("BEGIN SOLUTION in a cell that is not an answer; a written one needs a line such as \"<!-- MANUAL proof: 4 points -->\"")
	case c.Hidden && !c.Graded:
		return errors.New("BEGIN HIDDEN TESTS in a cell that is not a test; start it with a line such as \"// TEST mean_hidden: 3 points\"")
	case autotest.MatchString(c.Source):
		return errors.New("nbgrader's AUTOTEST lines are not supported: write the checks out")
	}
	if c.Released, err = solution.cut(c.Source, c.stub); err != nil {
		return err
	}
	if c.Key != nil {
		c.Released, err = solution.cut(c.withAnswer(textStub), nil)
	} else if c.Answer && !solution.in(c.Source) {
		c.Released = strings.TrimSpace(roleLine.FindString(c.Source) + "\n" + c.stub(nil, nil)[0])
	}
	if err != nil {
		return err
	}
	for _, r := range []region{hidden, markScheme} {
		if c.Released, err = r.cut(c.Released, nil); err != nil {
			return err
		}
	}
	if line := nearMarker.FindString(c.Released); line != "" {
		return fmt.Errorf("%q is not a marker: they are BEGIN and END, then %s, %s or %s", strings.TrimSpace(line), solution, hidden, markScheme)
	}
	return nil
}

func (c *Cell) stub(before, after []string) []string {
	if c.Type != notebook.Code {
		return []string{textStub}
	}
	// The panic goes only where a statement may stand, which is where a return may.
	const probe = "return /*here*/;"
	for _, chunk := range cellsrc.Parse(strings.Join(slices.Concat(before, []string{probe}, after), "\n")).Chunks {
		_, err := parser.ParseFile(token.NewFileSet(), "", "package p;"+chunk.Text, parser.SkipObjectResolution)
		if err == nil && strings.Contains(chunk.Text, probe) {
			return []string{codeStub, PanicStub}
		}
	}
	return []string{codeStub}
}
