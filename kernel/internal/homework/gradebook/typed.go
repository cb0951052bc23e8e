package gradebook

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"

	"lectern/kernel/internal/atomicfile"
	"lectern/kernel/internal/homework/record"
	"lectern/kernel/internal/homework/sheet"
)

// A version of grades.csv also holds the mark behind each cell, in a column of this name.
func markOf(column string) string { return "=" + column }

// statusWeight makes a status count for more than a mark and its total: nobody types one, so it
// tells best which version a sheet was made from.
const statusWeight = 3

// A savedSheet is grades.csv as a person saved it.
type savedSheet struct {
	*sheet.Table
	cells     cells // empty ones too
	rows      map[string]sheet.Row
	names     []string // of its columns, "" for those that are not ours
	hasExtras bool     // columns for marks that grades.csv is written without
}

func (b *Book) isWritten(column string) bool { return b.ever.kinds[column] <= points }

// readSaved keys the rows by the ids that the grades were written with, which a spreadsheet may have changed.
func (b *Book) readSaved(t *sheet.Table) (*savedSheet, error) {
	s := &savedSheet{Table: t, cells: cells{}, rows: map[string]sheet.Row{}, names: b.ever.locate(t)}
	present, ever, who := sheet.NewIndex(), sheet.NewIndex(), t.StudentColumn()
	for student, row := range b.state.Grades.latest() {
		if ever.Add(student); row[Max] != "" {
			present.Add(student)
		}
	}
	for _, row := range t.Rows {
		student := present.Find(row.Cell(who))
		if student == "" {
			student = ever.Find(row.Cell(who))
		}
		switch earlier, repeated := s.rows[student]; {
		case row.Cell(who) == "":
			continue
		case student == "":
			return nil, t.ErrorAt(row, "%q is not a student of the grades as they were written", row.Cell(who))
		case repeated && !slices.Equal(earlier.Cells, row.Cells):
			return nil, t.ErrorAt(row, "%s is also on line %d, with other marks", student, earlier.Line)
		}
		s.rows[student] = row
		for i, name := range s.names {
			if name != "" {
				value, _ := b.ever.tidy(name, row.Cell(i)) // only what was typed has to be valid
				s.cells.put(place{student, name}, value)
				s.hasExtras = s.hasExtras || !b.isWritten(name)
			}
		}
	}
	return s, nil
}

func (b *Book) originOf(s *savedSheet) int {
	index, _ := b.state.Grades.origin(func(p place, value string, isTyped bool) int {
		switch now, has := s.cells[p.student][p.column]; {
		case !has || now == value || now == "" && !b.isWritten(p.column) && !isTyped:
			return 0
		case p.column == Status:
			return statusWeight
		}
		return 1
	}, s.hasExtras)
	return index
}

// A typed is a cell of grades.csv that a person has changed.
type typed struct {
	place
	cell      string
	was, mark string // the mark that they saw, and the one that they gave
	isSetBack bool   // to what was written
}

// typedInto returns the changes that a sheet has from the version that it was made from.
func (b *Book) typedInto(s *savedSheet, origin int) (changes []typed, err error) {
	h := b.state.Grades
	written, latest := h.written(origin), h.latest()
	for student := range s.rows {
		if written[student][Max] == "" { // the row was copied from a later version
			written[student] = latest[student]
		}
	}
	base, now := cells{}.apply(written).apply(h[origin].Typed), b.state.columnsNow(h[origin].Renamings)
	for p, cell := range s.cells.all() {
		mark := place{p.student, markOf(p.column)}
		// A column of comments that is added to a fresh sheet is empty, and takes nothing back.
		if b.ever.kinds[p.column] == noMarks || cell == base.at(p) || cell == "" && !b.isWritten(p.column) &&
			h[origin].Typed.at(p) == "" {
			continue
		}
		t := typed{p, cell, base.at(mark), cell, cell == written.at(p)}
		switch _, err := b.columns.tidy(now(p.column), cell); {
		case t.isSetBack && b.isWritten(p.column):
			t.mark = written.at(mark)
		case b.columns.kinds[now(p.column)] == noMarks:
			return nil, s.ErrorAt(s.rows[p.student], "the column %q has a mark, and no problem has that name any more",
				p.column)
		case err != nil:
			return nil, s.ErrorAt(s.rows[p.student], "%v", err)
		case p.column == Total && b.addsUp(s.cells[p.student]):
			t.mark = ""
		}
		changes = append(changes, t)
	}
	return changes, nil
}

// noteOvertaken names each mark that a sheet had when it was last saved, and that has been changed
// elsewhere since. The same file would result from typing the old mark again into a fresh sheet.
func (b *Book) noteOvertaken(s *savedSheet, origin int) {
	typed, columnNow := b.state.Grades[origin].Typed, b.state.columnsNow(b.state.Grades[origin].Renamings)
	for p, cell := range typed.all() {
		mark, isMark := typed[p.student][markOf(p.column)]
		now := b.marks.at(place{b.owner(p.student), columnNow(p.column)})
		wasTakenBack := isMark && mark == "" && now != "" && p.column != Total
		if (mark != "" || wasTakenBack) && s.cells.at(p) == cell && !slices.Contains(Alternatives(now), mark) {
			b.note("%s still has %q for %s of %s, which has been changed to %q since: to have it back, put it in %s", s.Path, cell, p.column, p.student, now, MarksFile)
		}
	}
}

// lackedByAnotherCopy counts the marks that a sheet seems to take back, if it may instead be a second
// copy of the same version, such as a colleague's: it has marks of its own, and none of those typed before.
func (b *Book) lackedByAnotherCopy(changes []typed, origin int) (lacked int) {
	h := b.state.Grades
	written, hasOwn := h.written(origin), false
	for _, t := range changes {
		hasOwn = hasOwn || !t.isSetBack && t.column != Total
	}
	for p, cell := range h[origin].Typed.all() {
		if b.ever.kinds[p.column] == noMarks || p.column == Total || cell == written.at(p) {
			continue
		}
		if lacked++; !slices.ContainsFunc(changes, func(t typed) bool { return t.place == p && t.isSetBack }) {
			return 0
		}
	}
	return lacked * count(hasOwn)
}

// addsUp reports whether a row's total is just the sum of its points, which overrides nothing.
func (b *Book) addsUp(row map[string]string) bool {
	sum, hasPoints := 0.0, false
	for _, problem := range b.ever.problems {
		number, ok := sheet.ParsePoints(row[problem])
		sum, hasPoints = sum+number, hasPoints || ok
	}
	return hasPoints && row[Total] == sheet.FormatPoints(sum)
}

// adoptTyped moves what was typed into grades.csv to marks.csv.
func (b *Book) adoptTyped(log io.Writer) error {
	data, err := os.ReadFile(b.path(GradesFile))
	switch {
	case errors.Is(err, fs.ErrNotExist) || err == nil && record.Digest(string(data)) == b.state.Written:
		return nil
	case err != nil:
		return err
	case b.state.Grades == nil:
		return fmt.Errorf("%s: without %s there is no telling what was typed into it: move it away, and put any marks in %s", b.path(GradesFile), stateFile, MarksFile)
	}
	table, err := sheet.Parse(b.path(GradesFile), data)
	if err != nil {
		return err
	}
	s, err := b.readSaved(table)
	if err != nil {
		return err
	}
	h, origin := b.state.Grades, b.originOf(s)
	changes, err := b.typedInto(s, origin)
	if err != nil {
		return err
	}
	if err := atomicfile.Update(b.path(backupFile), data); err != nil {
		return err
	}
	if origin < len(h)-1 {
		b.note("%s was saved from the grades of an earlier run, whose points were not taken as typed: to bring any back, put them in %s", table.Path, MarksFile)
	}
	b.noteOvertaken(s, origin)
	lacked := b.lackedByAnotherCopy(changes, origin)
	if lacked > 1 {
		b.note("%s lacks %d marks that were typed into another copy of it, and they are kept", table.Path, lacked)
	}
	columnNow := b.state.columnsNow(h[origin].Renamings)
	for _, t := range changes {
		h.noteTyped(origin, t.place, t.cell)
		h.noteTyped(origin, place{t.student, markOf(t.column)}, t.mark)
		p := place{b.owner(t.student), columnNow(t.column)}
		switch before := b.marks.at(p); {
		case t.isSetBack && (lacked > 1 || lacked == 1 && before != t.was):
		case t.isSetBack && lacked == 1:
			b.conflict(p, t.mark)
		case t.mark == t.was, b.merge(p, t.was, t.mark), before == t.mark:
		case t.mark == "":
			fmt.Fprintf(log, "taken back in %s: %s: %s, which was %q\n", MarksFile, p.student, p.column, before)
		default:
			fmt.Fprintf(log, "kept in %s: %s: %s = %q\n", MarksFile, p.student, p.column, t.mark)
		}
	}
	b.keepOtherColumns(s, h.written(origin))
	return nil
}

// keepOtherColumns moves words under an unknown heading to marks.csv, since grades.csv is about to be replaced.
func (b *Book) keepOtherColumns(s *savedSheet, written cells) {
	for i, heading := range s.Header {
		wasOurs, whereNow := false, "; it is kept in "+backupFile
		for _, row := range written {
			wasOurs = wasOurs || row[heading] != "" // a test that is gone
		}
		if s.names[i] != "" || sheet.IsAboutStudent(heading) || wasOurs {
			continue
		}
		for _, student := range slices.Sorted(maps.Keys(s.rows)) {
			if cell := s.rows[student].Cell(i); cell != "" && !isNumber(cell) && heading != "" {
				b.write(b.owner(student), slices.Index(b.table.Header, heading), heading, cell)
				whereNow = "; it is now in " + MarksFile
			}
		}
		b.noteUnused(s.Table, i, whereNow)
	}
}
