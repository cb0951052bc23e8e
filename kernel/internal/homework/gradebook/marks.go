package gradebook

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"lectern/kernel/internal/homework/sheet"
)

// readMarks reads marks.csv, if there is one.
func (b *Book) readMarks() (err error) {
	b.marks, b.lines = cells{}, map[string]int{}
	if b.table, err = sheet.Read(b.path(MarksFile)); errors.Is(err, fs.ErrNotExist) {
		b.table, b.state.Marks = &sheet.Table{Path: b.path(MarksFile), Header: []string{Student}}, nil
		return nil
	} else if err != nil {
		return err
	}
	b.updateHeadings()
	t, names, who := b.table, b.columns.locate(b.table), b.table.StudentColumn()
	if err := b.checkOtherColumns(names); err != nil {
		return err
	}
	for at, row := range t.Rows {
		marks := map[string]string{}
		for i, cell := range row.Cells {
			if b.columns.kinds[names[i]] != noMarks && cell != "" {
				if marks[names[i]], err = b.columns.tidy(names[i], cell); err != nil {
					return t.ErrorAt(row, "%v", err)
				}
			}
		}
		student := b.owner(row.Cell(who))
		switch earlier, seen := b.lines[student]; {
		case len(marks) == 0:
			if !seen {
				b.lines[student] = at
			}
		case student == "":
			return t.ErrorAt(row, "it has marks and no student")
		case b.marks[student] != nil:
			return t.ErrorAt(row, "%s also has marks on line %d", student, t.Rows[earlier].Line)
		default:
			if b.marks[student], b.lines[student] = marks, at; b.index.Find(student) == "" {
				b.note("%s: line %d: %s is not among these students, so the marks are not used", t.Path, row.Line, student)
			}
		}
	}
	return nil
}

// checkOtherColumns keeps what stands under an unknown heading from being lost without a word.
func (b *Book) checkOtherColumns(names []string) error {
	t := b.table
	for i, heading := range t.Header {
		if names[i] != "" || sheet.IsAboutStudent(heading) {
			continue
		}
		for _, row := range t.Rows {
			if isNumber(row.Cell(i)) {
				return t.ErrorAt(row, "the column %q has a mark, and is not the one column of a test or problem", heading)
			}
		}
		b.noteUnused(t, i, "")
	}
	return nil
}

func isNumber(cell string) bool {
	_, isPoints := sheet.ParsePoints(cell)
	_, err := ParseAdjustment(cell, false)
	return isPoints || err == nil
}

func (b *Book) noteUnused(t *sheet.Table, column int, more string) {
	if at := slices.IndexFunc(t.Rows, func(r sheet.Row) bool { return r.Cell(column) != "" }); at >= 0 {
		b.note("%s: line %d: the column %q reaches no student: head it %q, or %q for one problem, if it should%s",
			t.Path, t.Rows[at].Line, t.Header[column], Comment, CommentOn(b.problems[len(b.problems)-1]), more)
	}
}

// put changes a cell of marks.csv, adding a row or a column if it must.
func (b *Book) put(p place, value string) {
	if b.marks.at(p) == value {
		return
	}
	b.marks.put(p, value)
	b.write(p.student, slices.Index(b.columns.locate(b.table), p.column), p.column, value)
}

// write sets a cell of the table, in a new column with the heading if column is -1.
func (b *Book) write(student string, column int, heading, value string) {
	t, who := b.table, max(b.table.StudentColumn(), 0)
	if column < 0 {
		column, t.Header = len(t.Header), append(t.Header, heading)
	}
	at, hasRow := b.lines[student]
	if !hasRow {
		at, b.lines[student], t.Rows = len(t.Rows), len(t.Rows), append(t.Rows, sheet.Row{})
	}
	row := make([]string, len(t.Header))
	copy(row, t.Rows[at].Cells)
	row[who], row[column], t.Rows[at].Cells, b.changed = student, value, row, true
}

// merge makes an edit by someone who last saw the mark as was. If another has changed it since,
// both values are kept, and it reports a conflict.
func (b *Book) merge(p place, was, value string) (conflict bool) {
	now := b.marks.at(p)
	// Whoever gave one of the values that are in conflict may settle it.
	if now == was || now == value || now == "" || b.columns.isNumeric(p.column) && slices.Contains(Alternatives(now), was) {
		b.put(p, value)
		return false
	}
	b.conflict(p, value)
	return true
}

// conflict keeps a value beside the one that a cell has.
func (b *Book) conflict(p place, value string) {
	now := b.marks.at(p)
	b.put(p, b.columns.both(p.column, now, value))
	b.note("conflict: %s of %s was changed both to %q and to %q; %s keeps both until you choose", p.column, p.student, now, value, MarksFile)
}

// restoreMarks brings back the marks that were given on the marking page, if a spreadsheet that had
// marks.csv open from before has saved over them.
func (b *Book) restoreMarks() {
	h := b.state.Marks
	saved, latest := cells{}.apply(b.marks), h.latest()
	differences := latest.changesTo(saved)
	if len(differences) == 0 && len(h) > 0 {
		return
	}
	at, _ := h.origin(saved.differsAt, true)
	// Undoing the last student's marks looks just the same, and is likelier.
	if at >= len(h)-1 || len(differences) == 1 && h[at].Typed == nil {
		b.state.Marks = history{{Changes: saved}}
		return
	}
	base := h.written(at).apply(h[at].Typed)
	for p := range differences.all() {
		b.put(p, latest.at(p))
	}
	for p, value := range base.changesTo(saved).all() {
		b.merge(p, base.at(p), value)
		h.noteTyped(at, p, value)
	}
	if len(saved.changesTo(b.marks)) > 0 {
		b.note("%s was saved from an earlier version, and the marks given since are put back: take any back in %s or on the marking page", b.table.Path, GradesFile)
	}
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// An Edit is a change made on the marking page.
type Edit struct {
	Owner  string `json:"owner"` // a student's id or a group's name
	Column string `json:"column"`
	Was    string `json:"was"` // the mark that the page showed
	Value  string `json:"value"`
	Seen   string `json:"seen"` // the [Mark.Digest] that the page showed
	// Sure confirms a total above the maximum, which is likelier a slip than a bonus.
	Sure bool `json:"sure"`
	// Renamings is the [Book.Renamings] at which Column had that name, if not now.
	Renamings *int `json:"renamings"`
}

// An EditError says what is wrong with an edit.
type EditError struct{ Err error }

func (e EditError) Error() string { return e.Err.Error() }

// Saved says what became of an edit.
type Saved struct {
	Value    string `json:"value"`    // as it is spelt in marks.csv
	Conflict bool   `json:"conflict"` // it was put beside another's
}

// longestMark bounds what the marking page may put in one cell.
const longestMark = 20_000

// Edit makes a change. With the value that the mark already has, it confirms the mark for the work as it is now.
func (b *Book) Edit(e Edit) (Saved, error) {
	if e.Owner == "" && e.Column == Late {
		err := b.SetLatePenalty(strings.TrimSpace(e.Value))
		return Saved{Value: b.state.Late}, err
	}
	if e.Renamings != nil {
		e.Column = b.state.columnsNow(*e.Renamings)(e.Column)
	}
	value, err := b.columns.tidy(e.Column, sheet.Plain(sheet.Guard(e.Value)))
	number, _ := sheet.ParsePoints(value)
	switch {
	case b.index.Find(e.Owner) != e.Owner || e.Owner == "" || b.columns.kinds[e.Column] == noMarks:
		return Saved{}, EditError{fmt.Errorf("there is no %q of %q: load the page again", e.Column, e.Owner)}
	case len(value) > longestMark || strings.ContainsFunc(value, func(r rune) bool { return r < ' ' && r != '\n' && r != '\t' }):
		return Saved{}, EditError{fmt.Errorf("a comment may have %d bytes, and no control characters", longestMark)}
	case err != nil && b.columns.kinds[e.Column] == text:
		return Saved{}, EditError{errors.New("a comment must be more than a number")}
	case err != nil:
		return Saved{}, EditError{err}
	case e.Column == Total && number > b.max && value != e.Was && !e.Sure:
		return Saved{}, EditError{fmt.Errorf("%s is more than the %s points of the whole homework", value,
			sheet.FormatPoints(b.max))}
	}
	p := place{e.Owner, e.Column}
	conflict := b.mergeFromPage(p, e.Was, value)
	if !conflict && e.Seen != "" {
		b.state.Seen.put(p, value+seenFor+e.Seen)
	}
	b.fromPage = true
	return Saved{value, conflict}, nil
}

// mergeFromPage is merge for the marking page, which saves as the marker types. Someone who has not
// seen a conflict may still be typing their own side of it, and must change only that.
func (b *Book) mergeFromPage(p place, was, value string) (conflict bool) {
	now := b.marks.at(p)
	sides := Alternatives(now)
	switch own := slices.Index(sides, was); {
	case now == was:
	case b.columns.isNumeric(p.column) && own >= 0:
		sides[own] = value
		joined := joinAlternatives(sides)
		if conflict = len(Alternatives(joined)) > 1; conflict {
			value = joined
		}
	case b.columns.kinds[p.column] == text && was != "" && strings.HasSuffix(now, "\n"+was):
		value, conflict = strings.TrimSpace(strings.TrimSuffix(now, was)+value), true
	default:
		notes := b.Notes
		conflict = b.merge(p, was, value)
		b.Notes = notes // the page tells of it, for as long as it lasts
		return conflict
	}
	b.put(p, value)
	return conflict
}
