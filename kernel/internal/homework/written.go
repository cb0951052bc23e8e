package homework

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/record"
	"lectern/kernel/internal/notebook"
)

// The most of one answer that is kept for the marker.
const (
	longestAnswer = 20_000 // characters of a cell
	mostCells     = 50
	mostPictures  = 20 << 20 // bytes of attachments and outputs
)

func shortened(text string) string {
	if runes := []rune(text); len(runes) > longestAnswer {
		return string(runes[:longestAnswer]) + "\n[It goes on: open the notebook.]"
	}
	return text
}

// writtenAnswers returns the answers that are marked by hand or by a key.
func writtenAnswers(a *assignment.Assignment, work assignment.Copy, files beside) map[string]record.Written {
	all := map[string]record.Written{}
	writings := map[int]assignment.Writing{}
	for i, c := range a.Cells {
		if c.IsManual() {
			w := work.Written(i)
			for j := range w.Cells {
				w.Cells[j].Cell = w.Cells[j].Clone()
				assignment.Attach(w.Cells[j].Cell, files.read)
			}
			writings[i] = w
		}
	}
	if len(writings) == 0 {
		return all
	}
	likely, rest := files.loose(a)
	for i, w := range writings {
		loose := likely
		if w.Blank {
			loose = slices.Concat(files.inOtherVersions(i), likely, rest)
		}
		c, written := a.Cells[i], record.Written{Text: shortened(w.Text), Blank: w.Blank && len(loose) == 0}
		if c.Key != nil {
			if right, sure := c.Key.Judge(c.Reply(w.Text)); sure {
				written.Right = &right
			}
		}
		written.Cells, written.Digest = keep(append(w.Cells, loose...))
		all[c.Name] = written
	}
	return all
}

// keep returns as much of the cells as the marker gets, and a digest of those that may be the answer.
func keep(placed []assignment.Placed) (cells []record.Cell, digest string) {
	room, parts := mostPictures, []string{}
	fits := func(b notebook.Bundle) bool {
		size := 0
		for _, form := range b {
			size += len(form)
		}
		if size > room {
			return false
		}
		room -= size
		return true
	}
	for i, p := range placed {
		cell := record.Cell{Place: p.Place, Type: p.Type, Source: shortened(p.Source), Attachments: map[string]notebook.Bundle{}}
		own := []string{strings.TrimSpace(p.Source)}
		for _, name := range slices.Sorted(maps.Keys(p.Attachments)) {
			if own = append(own, fmt.Sprintf("%s", p.Attachments[name])); fits(p.Attachments[name]) {
				cell.Attachments[name] = p.Attachments[name]
			}
		}
		for _, o := range p.Outputs[:min(len(p.Outputs), mostCells)] {
			if o.Data == nil {
				o.Data = notebook.TextBundle(map[string]string{"text/plain": shortened(cmp.Or(o.Text, o.ErrorValue))})
			}
			if fits(o.Data) {
				cell.Outputs = append(cell.Outputs, o.Data)
			}
		}
		if p.Place != assignment.Context {
			parts = append(parts, record.Digest(own...))
		}
		if i < mostCells {
			cells = append(cells, cell)
		} else if i == mostCells {
			cells = append(cells, record.Cell{Place: assignment.InProblem, Type: notebook.Raw, Source: "[There are more cells: open the notebook.]"})
		}
	}
	return cells, record.Digest(parts...)
}

// ownWork returns what the student wrote under each heading, and a digest of their code.
func ownWork(work assignment.Copy) (own []record.OwnWork, digest string) {
	var code []string
	for i, section := range work.Problems() {
		if !work.IsWork(i) || work.Origin(i).IsTest() {
			continue
		}
		at := slices.IndexFunc(own, func(w record.OwnWork) bool { return w.Section == section })
		if at < 0 {
			at, own = len(own), append(own, record.OwnWork{Section: section})
		}
		text, source := &own[at].Text, strings.TrimSpace(work.Cells[i].Source)
		if work.Cells[i].Type == notebook.Code {
			text, code = &own[at].Code, append(code, source)
		}
		if len(*text) < longestAnswer {
			*text = strings.TrimSpace(*text + "\n\n" + shortened(source))
		}
	}
	return own, record.Digest(code...)
}
