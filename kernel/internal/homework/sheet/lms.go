package sheet

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A Worksheet says where the columns of Moodle's grading worksheet are; -1 stands for none. Its
// headings are in the lecturer's language, so the columns are known by their order and their cells.
type Worksheet struct {
	Identifier, Name, Status, Grade, Max, Modified, Comment int
}

var (
	participantID = regexp.MustCompile(`^(\D*\pL\D*)(\d+)$`)
	maximum       = regexp.MustCompile(`^\d+(?:[.,]\d+)?$`)
	moment        = regexp.MustCompile(`^-$|^.{0,80}\d[:.h時时] ?\d\d.{0,40}$`)
	dash          = regexp.MustCompile(` [-–—] `)
	address       = regexp.MustCompile(`^[^@\s]+@[^@\s]+$`)
)

// worksheetWidth is the fewest columns that a worksheet has.
const worksheetWidth = 6

// shortestWord tells Moodle's word for a participant, in bytes, from the start of an id such as "st01".
const shortestWord = 5

func (t *Table) all(column int, holds func(cell string) bool) bool {
	return !slices.ContainsFunc(t.Rows, func(r Row) bool { return !holds(r.Cell(column)) })
}

// Worksheet returns nil if the table is not one.
func (t *Table) Worksheet() *Worksheet {
	if len(t.Rows) == 0 || len(t.Header) < worksheetWidth {
		return nil
	}
	w := &Worksheet{Name: -1, Status: -1, Grade: -1, Max: -1, Modified: -1, Comment: -1}
	w.Identifier = max(t.column(participant), 0)
	word := strings.TrimRight(t.Rows[0].Cell(w.Identifier), "0123456789")
	if !t.all(w.Identifier, func(cell string) bool { m := participantID.FindStringSubmatch(cell); return m != nil && m[1] == word }) {
		return nil
	}
	isMoment := func(cell string) bool {
		return moment.MatchString(cell) && !maximum.MatchString(cell) && (cell == "-" || strings.ContainsAny(cell, " 年"))
	}
	// The maximum is the same number in every row, between the grade and a word. Moments come after it.
	moments := 0
	for i := len(t.Header) - 1; i > w.Identifier+1 && w.Max < 0; i-- {
		first := t.Rows[0].Cell(i)
		switch {
		case t.all(i, isMoment):
			moments, w.Modified = moments+1, max(w.Modified, i)
			if moments == 1 && i+1 < len(t.Header) {
				w.Comment = i + 1
			}
		case moments > 0 && maximum.MatchString(first) && t.all(i, func(cell string) bool { return cell == first }) &&
			t.all(i-1, func(cell string) bool { return cell == "" || maximum.MatchString(cell) }):
			w.Grade, w.Max = i-1, i
		}
	}
	if grade, most := t.named("Grade"), t.named("Maximum Grade"); grade >= 0 && most >= 0 {
		w.Grade, w.Max = grade, most
	}
	if modified := t.named("Last modified (grade)"); modified >= 0 {
		w.Modified = modified
	}
	if comment := t.named("Feedback comments"); comment >= 0 {
		w.Comment = comment
	}
	if w.Max < 0 && moments < 2 || len(word) < shortestWord { // with a scale there is no maximum
		return nil
	}
	t.findNameAndStatus(w)
	return w
}

// dropAddedRows removes from a worksheet what a person has added and Moodle would not take, such as a
// row of sums. A student's row has words in two cells at least: the identifier and the status.
func (t *Table) dropAddedRows() {
	own := *t
	own.Rows = slices.DeleteFunc(slices.Clone(t.Rows), func(r Row) bool {
		return len(slices.DeleteFunc(slices.Clone(r.Cells), func(cell string) bool { return !strings.ContainsFunc(cell, unicode.IsLetter) })) < 2
	})
	if len(own.Rows) < len(t.Rows) && own.Worksheet() != nil {
		t.Rows = own.Rows
	}
}

// IsSpoiltWorksheet reports whether the table has the headings of a worksheet, and rows that Moodle did not write.
func (t *Table) IsSpoiltWorksheet() bool {
	return t.named("Identifier") >= 0 && t.named("Maximum Grade") >= 0 && t.Worksheet() == nil
}

// findNameAndStatus goes by their order: the name, then logins, numbers and addresses, then the
// status. With blind marking the identifier stands again in place of the name.
func (t *Table) findNameAndStatus(w *Worksheet) {
	next := w.Identifier + 1
	w.Status = max(t.named("Status"), t.named("Статус"), t.named("Statut"), t.named("Estado"), t.named("Stato"))
	if named := t.column(fullName); named >= 0 {
		w.Name = named
	} else if w.Status != next && next < len(t.Header) && !slices.ContainsFunc(t.Rows, func(r Row) bool { return r.Cell(next) == r.Cell(w.Identifier) }) {
		w.Name = next
	}
	for i := next + 1; i < w.Grade && w.Status < 0; i++ {
		if t.all(i, func(cell string) bool {
			return strings.ContainsFunc(cell, func(r rune) bool { return r == ' ' || r > '~' })
		}) {
			w.Status = i
		}
	}
}

// isLate reads a status such as "Submitted for grading - 2 days 3 hours late". In any language
// that is the only part of it with a number and no colon; an extension has both.
func isLate(status string) bool {
	return slices.ContainsFunc(dash.Split(status, -1)[1:], func(part string) bool {
		return strings.ContainsAny(part, "0123456789") && !strings.ContainsAny(part, ":：") && !strings.Contains(part, "early")
	})
}

// A Gradebook says where the columns of Canvas's export are.
type Gradebook struct {
	ID          int
	Who         []int // the columns that say who the student is, in the order that Canvas demands
	Assignments []GradebookColumn
}

// A GradebookColumn is one assignment in Canvas.
type GradebookColumn struct {
	Column    int
	Title, ID string
	Max       float64 // 0 if the export does not say
}

var (
	titleAndID = regexp.MustCompile(`(?s)^(.*) \((\d+)\)$`)
	// Canvas's own test student has a digest for a login.
	testLogin = regexp.MustCompile(`^[[:xdigit:]]{40}$`)
)

// Gradebook returns nil if the table is not one.
func (t *Table) Gradebook() *Gradebook {
	g := &Gradebook{ID: t.named("ID")}
	if g.ID < 0 || t.named("Section") < 0 || t.named("Student") < 0 && t.named("LastName") < 0 {
		return nil
	}
	for _, heading := range []string{"Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section"} {
		if i := t.named(heading); i >= 0 {
			g.Who = append(g.Who, i)
		}
	}
	possible := slices.IndexFunc(t.Rows, isPointsPossible)
	for i := range t.Header {
		if m := titleAndID.FindStringSubmatch(t.Header[i]); m != nil {
			c := GradebookColumn{Column: i, Title: m[1], ID: m[2]}
			if possible >= 0 {
				c.Max, _ = ParsePoints(t.Rows[possible].Cell(i))
			}
			g.Assignments = append(g.Assignments, c)
		}
	}
	if g.Assignments == nil && possible < 0 && t.named("SIS Login ID") < 0 {
		return nil
	}
	return g
}

func isPointsPossible(row Row) bool {
	return slices.ContainsFunc(row.Cells, func(cell string) bool { return strings.EqualFold(cell, "Points Possible") })
}

// user returns Canvas's number for a row's student. A table that was saved from pandas has "4101.0".
func (g *Gradebook) user(row Row) string { return strings.TrimSuffix(row.Cell(g.ID), ".0") }

func (g *Gradebook) isTestStudent(row Row) bool {
	name := ""
	for _, column := range g.Who[:slices.Index(g.Who, g.ID)] {
		name += row.Cell(column)
	}
	return Fold(name) == "studenttest" || slices.ContainsFunc(g.Who, func(column int) bool { return testLogin.MatchString(row.Cell(column)) })
}
