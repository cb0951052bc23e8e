package compose

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/homework/planner"
	"lectern/kernel/internal/scratch/replay"
)

// The planner, the compiler and the running program each may find something wrong above a test. This file
// fails the test for it, or has it planned again without.

// Planned takes the planner's reply to the last Request, and returns the programs that are to be built.
func (p *Plan) Planned(reply planner.Reply) (programs []*Program) {
	for i, t := range p.requested {
		result := reply.Results[i]
		t.ranFirst = result.Cells
		for _, failure := range result.Above {
			t.noteFailedCell(failure)
		}
		if result.Failure != nil {
			t.blame(result.Failure)
		}
	}
	for _, planned := range reply.Programs {
		program := &Program{planned: planned, harness: p.harness()}
		for entry, i := range planned.Sessions {
			if t := p.requested[i]; !t.pending {
				t.entry, program.Tests = entry, append(program.Tests, t)
			}
		}
		if program.Tests != nil {
			programs = append(programs, program)
		}
	}
	return programs
}

// noteFailedCell takes a cell above that does not compile. If the test was to have a declaration from it that
// is not the first of its name, it is planned again, to have the earlier one.
func (t *Test) noteFailedCell(failure *engine.Failure) {
	if failure.Cell < 1 || failure.Cell > sourceBase || failure.Name == engine.Panic {
		return
	}
	found := t.plan.diagnosticAt(cellpos.Place{Cell: failure.Cell, Line: failure.Line}, failure.Message)
	if !strings.Contains(failure.Message, poison) && len(t.Errors) < maxErrors && !slices.Contains(t.errorsAbove, found) {
		t.Errors, t.errorsAbove = append(t.Errors, found), append(t.errorsAbove, found)
	}
	replaces := func(d *decl) bool {
		return d.student && cellNumber(d) == failure.Cell &&
			slices.ContainsFunc(t.plan.student.decls, func(other *decl) bool {
				return other.cell < d.cell && other.keys[0] == d.keys[0] && !t.plan.isStub(other)
			})
	}
	if !t.failedCells[failure.Cell-1] && t.needed.any(replaces) {
		t.failedCells[failure.Cell-1], t.pending = true, true
	}
}

// blame fails the test, or has it planned again without the declarations that do not compile.
func (t *Test) blame(failure *engine.Failure) {
	first := t.at(cellpos.Place{Cell: failure.Cell, Line: failure.Line})
	if failure.Name == engine.Refused || first != nil && first.isStep {
		t.Failure = doesNotCompile
		if failure.Name == engine.Refused {
			t.Failure = t.plan.Readable(failure.Message)
		}
		if first != nil {
			t.Errors = append(t.Errors, t.plan.diagnosticAt(cellpos.Place{Cell: failure.Cell, Line: failure.Line},
				failure.Message))
		}
		return
	}
	found := map[*decl][]lineError{}
	for line := range strings.Lines(failure.Error()) {
		var at cellpos.Place
		if _, err := fmt.Sscanf(line, "cell %d, line %d:", &at.Cell, &at.Line); err == nil {
			_, message, _ := strings.Cut(strings.TrimSpace(line), ": ")
			d := cmp.Or(t.at(at), t.body)
			found[d] = append(found[d], lineError{at.Line, t.plan.Readable(message)})
		}
	}
	t.pending, t.attempts = true, t.attempts+1
	if t.dropValue(found[t.body]) {
		return
	}
	// Errors in the source's code may only follow from the student's, so those go first.
	if slices.ContainsFunc(slices.Collect(maps.Keys(found)), func(d *decl) bool { return d.student }) {
		maps.DeleteFunc(found, func(d *decl, _ []lineError) bool { return !d.student })
	}
	maps.Copy(t.broken, found)
}

// Reject takes the few errors that the compiler finds and the planner does not, and puts the program's tests back.
// It reports false if the output blames no cell.
func (p *Program) Reject(output string) bool {
	failure := cellpos.Sources{}.CompileFailure(output)
	if failure.Line == 0 {
		return false
	}
	if !p.Separate() {
		p.Tests[0].blame(failure)
	}
	return true
}

// at returns the declaration or step that holds a place of the test's session, or nil.
func (t *Test) at(place cellpos.Place) (found *decl) {
	for _, d := range slices.SortedFunc(maps.Keys(t.pieces), byPlace) {
		holds := cellNumber(d) == place.Cell && d.line <= place.Line &&
			place.Line <= d.line+strings.Count(t.pieces[d].text, "\n")
		if holds && (found == nil || found == t.body) {
			found = d
		}
	}
	return found
}

// Step describes the step at a place that the program has reported, if it is the student's.
func (t *Test) Step(place, message string) []Diagnostic {
	if at := replay.ParsePlace(place); at.Cell > 0 && at.Cell < sourceBase {
		return []Diagnostic{t.plan.diagnosticAt(cellpos.Place{Cell: at.Cell, Line: at.Line}, message)}
	}
	return nil
}

// RanFirst says which of the student's cells had statements run before the test, or is "".
func (t *Test) RanFirst() string {
	var cells []string
	for _, cell := range t.ranFirst {
		if cell < sourceBase {
			cells = append(cells, fmt.Sprint("cell ", cell))
		}
	}
	if cells == nil {
		return ""
	}
	return "\nAs Run All does, grading first ran what this test depends on in " + strings.Join(cells, ", ") + "."
}

// GetPast has the test planned again, to get past a step that did not finish. After a panic the rest of that cell
// does not run, as in a kernel. Any other step of the student's is left out, unless too many have been.
func (t *Test) GetPast(place string, panicked bool) {
	const mostStops, mostLeftOut = 20, 3
	at := replay.ParsePlace(place)
	if panicked && len(t.stops) < mostStops && t.stops.Add(at, false) {
		t.pending = true
		return
	}
	stuck := t.at(cellpos.Place{Cell: at.Cell, Line: at.Line})
	if at.Cell > sourceBase || stuck == nil || len(t.leftOut) >= mostLeftOut {
		return
	}
	for d := range t.pieces { // all of the line, as it does not say which statement
		if d == stuck || cellNumber(d) == at.Cell && d.line == at.Line && d.isStep {
			t.leftOut[d], t.pending = true, true
		}
	}
}
