package compose

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"lectern/kernel/internal/cellpos"
)

// A Diagnostic is a message about a line of the student's notebook, or of the source.
type Diagnostic struct {
	Cell     int    `json:"cell"` // from 1
	Line     int    `json:"line"`
	InSource bool   `json:"in_source,omitempty"`
	Code     string `json:"code"` // the line itself
	Message  string `json:"message"`
}

// maxErrors is the most that are kept for one test.
const maxErrors = 20

var inSource = regexp.MustCompile(`cell (1\d{6}), line (\d+)`)

// unmarked returns a name or a signature as the student wrote it.
func unmarked(text string) string { return strings.ReplaceAll(cellpos.Readable(text), mark, "") }

// Readable puts a message of the compiler's or the runtime's in the student's terms.
func (p *Plan) Readable(message string) string {
	return inSource.ReplaceAllStringFunc(unmarked(message), func(place string) string {
		m := inSource.FindStringSubmatch(place)
		cell, _ := strconv.Atoi(m[1]) // seven digits
		if i := cell - sourceBase - 1; i >= 0 && i < len(p.assignment.Cells) && p.assignment.Cells[i].IsTest() {
			return "test " + p.assignment.Cells[i].Name + ", line " + m[2]
		}
		return "the given code"
	})
}

// Blame returns the innermost line of the student's in a stack trace, if there is one.
func (p *Plan) Blame(stack, message string) []Diagnostic {
	for line := range strings.Lines(stack) {
		if at := cellpos.PlaceIn(line); at.Cell >= 1 && at.Cell <= len(p.work.Cells) {
			return []Diagnostic{p.diagnosticAt(at, message)}
		}
	}
	return nil
}

// diagnosticAt takes a place of a session.
func (p *Plan) diagnosticAt(at cellpos.Place, message string) Diagnostic {
	found := Diagnostic{Cell: at.Cell % sourceBase, InSource: at.Cell > sourceBase,
		Message: fmt.Sprintf("%.1000s", p.Readable(message))}
	var lines []string
	if found.InSource {
		lines = strings.Split(p.assignment.Cells[found.Cell-1].Source, "\n")
	} else {
		lines = strings.Split(p.work.Cells[found.Cell-1].Source, "\n")
	}
	found.Line = max(1, min(at.Line, len(lines)))
	found.Code = fmt.Sprintf("%.200s", strings.TrimSpace(lines[found.Line-1]))
	return found
}

// diagnostics returns the errors that bear on a test: in what it needs, in what was left out, and
// in the student's other versions of those.
func (s *scope) diagnostics(needed, leftOut set) (found []Diagnostic) {
	relevant, names := maps.Clone(needed), map[string]bool{}
	maps.Copy(relevant, leftOut)
	for d := range relevant {
		if d.student {
			addKeys(names, d)
		}
	}
	for _, d := range s.student.decls {
		if names[d.keys[0]] || d.isInit() {
			relevant[d] = true
		}
	}
	for _, d := range s.above {
		if d.student && !s.work.Origin(d.cell).IsTest() {
			relevant[d] = true
		}
	}
	for _, d := range relevant.sorted() {
		errors := d.errors
		if errors == nil {
			errors = s.test.broken[d]
		}
		for _, e := range errors {
			found = append(found, s.diagnosticAt(cellpos.Place{Cell: cellNumber(d), Line: e.line}, e.message))
		}
	}
	slices.SortStableFunc(found, func(a, b Diagnostic) int { return cmp.Or(a.Cell-b.Cell, a.Line-b.Line) })
	return found[:min(len(found), maxErrors)]
}

// Named returns the first lines that a message names, as those of package testing do.
func (p *Plan) Named(text, message string) (found []Diagnostic) {
	const most = 3
	for line := range strings.Lines(text) {
		at := cellpos.PlaceIn(line)
		if at.Cell >= 1 && at.Cell <= len(p.work.Cells) ||
			at.Cell > sourceBase && at.Cell-sourceBase <= len(p.assignment.Cells) {
			found = append(found, p.diagnosticAt(at, message))
		}
	}
	return slices.Compact(found[:min(len(found), most)])
}
