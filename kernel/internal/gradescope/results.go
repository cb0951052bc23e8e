package gradescope

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/gradebook"
	"lectern/kernel/internal/homework/judge"
)

// The results are results.json. Gradescope adds up the entries' scores.
type results struct {
	Output  string  `json:"output,omitempty"`
	Format  string  `json:"output_format"` // the default would read a student's text as HTML
	Entries []entry `json:"tests"`
}

type entry struct {
	Name       string     `json:"name"`
	Score      *float64   `json:"score,omitempty"`
	Most       *float64   `json:"max_score,omitempty"`
	Status     string     `json:"status,omitempty"`
	Output     string     `json:"output,omitempty"`
	Visibility visibility `json:"visibility"`
}

// A visibility says when the student sees an entry. While one is out of sight, so is their total.
type visibility string

const (
	atOnce         visibility = "visible"
	afterPublished visibility = "after_published"
	never          visibility = "hidden"
)

func (r results) json() []byte {
	r.Format = "text"
	text, _ := json.MarshalIndent(r, "", " ") // points are finite
	return text
}

// notGraded tells the student one thing and the lecturer more. Gradescope demands a score, so the
// score is in an entry that the student never sees.
func notGraded(reason, detail string) results {
	return results{
		Output:  "Not graded. " + reason + "\nThis is not a zero. Hand it in again, or ask your lecturer.",
		Entries: []entry{{Name: "NOT GRADED", Score: new(0.0), Status: "failed", Output: detail, Visibility: never}},
	}
}

// graded gives the results of a row. All that the student sees at once is from the outcomes of
// programs without the hidden tests: an answer could find those in its own memory, and print them.
func graded(a *assignment.Assignment, row gradebook.Row) results {
	visible := row.Record.Visible
	r := results{Output: strings.Join(append([]string{"Graded " + row.Record.File + "."}, row.Record.Flags...), "\n")}
	for _, item := range row.Items {
		c, written := item.Cell, row.Record.Written[item.Cell.Name].Text
		scored := entry{Name: c.Name, Score: &item.Points, Most: &c.Points, Visibility: afterPublished}
		var seen judge.Outcome
		if i := slices.IndexFunc(visible, func(o judge.Outcome) bool { return o.Name == c.Name }); i >= 0 {
			seen = visible[i]
		}
		switch {
		case !isAutomatic(c):
			scored = entry{Name: c.Name + " (marked by hand)", Output: written, Visibility: atOnce}
		case !c.IsTest() && !item.Known:
			r.Output += "\nYour reply to " + c.Name + " could not be marked automatically. Is it in the form asked for?"
			scored.Name, scored.Score, scored.Most = c.Name+" (NEEDS MARKING)", nil, nil
			scored.Output = fmt.Sprintf("%s\nIts %v points are to be given by hand.", written, c.Points)
		case !c.IsTest():
			scored.Output = written
		case c.Hidden:
			scored.Output = describe(item.Outcome.ForStudent(a))
			if hasVisiblePart(c) {
				r.Entries = append(r.Entries, visiblePart(seen))
			}
		case seen.Verdict == item.Outcome.Verdict:
			scored.Output, scored.Visibility = describe(seen), atOnce
		default: // the answer depends on chance or on time
			scored.Output, scored.Visibility = string(item.Outcome.Verdict), atOnce
		}
		r.Entries = append(r.Entries, scored)
	}
	return r
}

func visiblePart(o judge.Outcome) entry {
	e := entry{Name: o.Name + " (visible part)", Status: "failed", Output: describe(o), Visibility: atOnce}
	if o.Verdict == judge.Passed {
		e.Status = "passed"
	}
	return e
}

func hasVisiblePart(c assignment.Cell) bool {
	cell := cellsrc.Parse(c.Released)
	return cell.Chunks != nil || cellsrc.Parse(cell.Main).Chunks != nil
}

func describe(o judge.Outcome) string {
	if o.Output == "" {
		return o.String()
	}
	return o.String() + "\n\nIt printed:\n" + o.Output
}
