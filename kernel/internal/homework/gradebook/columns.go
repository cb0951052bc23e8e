package gradebook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/sheet"
)

// The columns of grades and marks that are not problems. Since a problem's name has no space, none
// can be taken for those that have one.
const (
	Student = "student"
	Total   = "total"
	Max     = "max"
	Status  = "status"
	Comment = "comment"
	Late    = "late penalty"
	Version = "chosen file"
)

// CommentOn returns the column for comments on one problem.
func CommentOn(c assignment.Cell) string { return commentOn(c.Column()) }

func commentOn(column string) string { return column + " " + Comment }

// A kind is what a column of marks holds.
type kind int

const (
	noMarks kind = iota
	points
	adjustment
	text
	fileName
)

// columns are those in which marks may stand.
type columns struct {
	names      []string // the problems' first
	problems   []string
	kinds      map[string]kind
	most       map[string]float64 // of each problem
	adjustment string
}

// newColumns also takes the names of problems that the source no longer has.
func newColumns(cells []assignment.Cell, former []string) columns {
	c := columns{kinds: map[string]kind{}, most: map[string]float64{}, adjustment: "adjustment"}
	add := func(name string, k kind) { c.names, c.kinds[name] = append(c.names, name), k }
	for _, cell := range cells {
		add(cell.Column(), points)
		if c.most[cell.Column()] = cell.Points; sheet.Fold(cell.Name) == c.adjustment {
			c.adjustment = "total adjustment"
		}
	}
	for _, name := range former {
		if c.kinds[columnOf(name)] == noMarks {
			add(columnOf(name), points)
		}
	}
	c.problems = slices.Clone(c.names)
	add(Total, points)
	add(Comment, text)
	add(c.adjustment, adjustment)
	add(Late, adjustment)
	add(Version, fileName)
	for _, problem := range c.problems {
		add(commentOn(problem), text)
	}
	add(Max, noMarks)
	add(Status, noMarks)
	return c
}

func (c columns) isNumeric(column string) bool {
	return c.kinds[column] == points || c.kinds[column] == adjustment
}

// locate returns the name of each of a table's columns, or "" if it is none of ours.
func (c columns) locate(t *sheet.Table) []string {
	found := make([]string, len(t.Header))
	claim := func(name string, matches func(heading string) bool) {
		for i, heading := range t.Header {
			if found[i] == "" && i != t.StudentColumn() && matches(heading) && !slices.Contains(found, name) {
				found[i] = name
			}
		}
	}
	for _, name := range c.names {
		claim(name, func(heading string) bool { return heading == name })
	}
	for _, name := range c.names {
		claim(name, func(heading string) bool { return strings.EqualFold(heading, name) })
	}
	for _, name := range c.names {
		claim(name, func(heading string) bool {
			folded := sheet.Fold(heading)
			return folded == sheet.Fold(name) || c.kinds[name] == text && (folded == sheet.Fold(name)+"s" || folded == strings.TrimSuffix(sheet.Fold(name), Comment)+"feedback")
		})
	}
	return found
}

// Where two edits conflict, the cell holds both, as in "3 or 4", until a person chooses.
const (
	or      = " or "
	neither = "none"
)

// Alternatives returns the values between which a mark is in conflict, or else just the mark.
func Alternatives(mark string) []string {
	all := strings.Split(mark, or)
	for i := range all {
		if all[i] == neither {
			all[i] = ""
		}
	}
	return all
}

func joinAlternatives(all []string) string {
	var shown []string
	for _, value := range all {
		if value = cmp.Or(value, neither); !slices.Contains(shown, value) {
			shown = append(shown, value)
		}
	}
	return strings.Join(shown, or)
}

// both returns a cell that keeps two values.
func (c columns) both(column, first, second string) string {
	switch {
	case c.isNumeric(column):
		return joinAlternatives(append(Alternatives(first), second))
	case column == Version:
		return joinAlternatives([]string{first, second})
	case strings.Contains(first, second):
		return first
	}
	return first + "\n" + second
}

// tidy spells a cell in one way, so that "3,50" and "3.5" are the same, and checks it.
func (c columns) tidy(column, cell string) (string, error) {
	if cell == "" {
		return "", nil
	}
	k := c.kinds[column]
	if _, isNumber := sheet.ParsePoints(cell); isNumber && k == text {
		return cell, fmt.Errorf("the %s is %s: if a decimal comma has split a mark, write it with a point", column, cell)
	}
	if !c.isNumeric(column) {
		return cell, nil
	}
	all := Alternatives(cell)
	var err error
	for i, value := range all {
		if value != "" || len(all) == 1 {
			var wrong error
			all[i], wrong = c.tidyMark(column, value)
			err = cmp.Or(err, wrong)
		}
	}
	return joinAlternatives(all), err
}

func (c columns) tidyMark(column, value string) (string, error) {
	if c.kinds[column] == adjustment {
		a, err := ParseAdjustment(value, column == Late)
		if err != nil {
			return value, fmt.Errorf("%s: %w", column, err)
		}
		return a.String(), nil
	}
	number, ok := sheet.ParsePoints(value)
	most, isProblem := c.most[column]
	switch {
	case !ok && column == Total:
		return value, fmt.Errorf("%s is %q, which is not a number of points; a penalty goes in a column headed %q", column, value, c.adjustment)
	case !ok:
		return value, fmt.Errorf("%s is %q, which is not a number of points", column, cmp.Or(value, neither))
	case isProblem && number > most:
		return sheet.FormatPoints(number), fmt.Errorf("%s is %s, and has only %s points; a bonus is an %s", column, value, sheet.FormatPoints(most), c.adjustment)
	}
	return sheet.FormatPoints(number), nil
}

// An Adjustment changes a total, by points or by a part of the points earned.
type Adjustment struct {
	amount  float64
	percent bool
}

// ParseAdjustment reads one such as "-2", "-20%" or "+1". A spreadsheet drops a plus, so no sign
// means a bonus, except in a penalty.
func ParseAdjustment(cell string, isPenalty bool) (Adjustment, error) {
	number, percent := strings.CutSuffix(strings.Join(strings.Fields(cell), ""), "%")
	unsigned := strings.TrimPrefix(strings.NewReplacer("−", "-", "–", "-").Replace(number), "-")
	amount, ok := sheet.ParsePoints(unsigned)
	if !ok || percent && amount > 100 || isPenalty && strings.HasPrefix(number, "+") {
		return Adjustment{}, fmt.Errorf("cannot read %q: write it like -2 or -20%%", cell)
	}
	if (isPenalty || unsigned != number) && amount != 0 {
		amount = -amount
	}
	return Adjustment{amount, percent}, nil
}

func (a Adjustment) String() string {
	text := sheet.FormatPoints(a.amount)
	if a.amount > 0 {
		text = "+" + text
	}
	if a.percent {
		text += "%"
	}
	return text
}

// of returns the points by which it changes a sum.
func (a Adjustment) of(sum float64) float64 {
	if a.percent {
		return sum * a.amount / 100
	}
	return a.amount
}
