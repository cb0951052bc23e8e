package gradebook

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"lectern/kernel/internal/atomicfile"
	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/record"
	"lectern/kernel/internal/homework/sheet"
)

// firstReleaseFiles lists, oldest first, the copies of grades.csv that the first release kept where
// there is now a history.
func firstReleaseFiles() (files []string) {
	for age := 20; age > 0; age-- {
		files = append(files, fmt.Sprintf("%s/grades-earlier-%d.csv", record.Folder, age))
	}
	return append(files, record.Folder+"/grades-written.csv", record.Folder+"/grades-writing.csv")
}

func (b *Book) readFirstRelease() (copies []*sheet.Table, err error) {
	for _, file := range firstReleaseFiles() {
		t, err := sheet.Read(b.path(file))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		copies = append(copies, t)
	}
	return copies, nil
}

// migrateProblems takes the problems' names from the latest of those copies, if there is any.
func (b *Book) migrateProblems() error {
	copies, err := b.readFirstRelease()
	if len(copies) > 0 {
		b.state.Problems, b.migrated = copies[len(copies)-1].Header, true
	}
	return err
}

// migrateQuestions makes the questions of a folder that has kept none. A problem is known by its
// name alone, unless the folder has a copy of the source with it.
func (b *Book) migrateQuestions() {
	s := &b.state
	isNow := func(column string) bool {
		return slices.ContainsFunc(b.problems, func(c assignment.Cell) bool { return c.Column() == column })
	}
	// A run that failed on a renamed problem has left marks under both names, those under the new one
	// as if they were given to no work.
	columns := slices.Clone(s.Problems)
	for p, seen := range s.Seen.all() {
		switch {
		case slices.Contains(s.Problems, p.column) || !strings.HasSuffix(seen, seenFor+noWork):
		case isNow(p.column):
			delete(s.Seen[p.student], p.column)
		case !slices.Contains(columns, p.column):
			columns = append(columns, p.column)
		}
	}
	var kept []assignment.Question
	if class, err := record.LoadClass(b.dir); err == nil {
		if a, err := class.Assignment(); err == nil {
			kept = a.Questions()
		}
	}
	for _, column := range columns {
		if slices.Contains([]string{Student, Total, Max, Status, Version}, column) {
			continue
		}
		q := assignment.Question{Name: strings.Fields(column)[0]}
		at := slices.IndexFunc(kept, func(other assignment.Question) bool { return other.Name == q.Name })
		if at >= 0 && slices.Contains(s.Problems, column) {
			q = kept[at]
		}
		s.Questions = append(s.Questions, assignment.Known{Question: q, Now: q.Name})
	}
}

// migrateHistory makes the history of grades.csv from the first release's copies.
func (b *Book) migrateHistory() error {
	copies, err := b.readFirstRelease()
	if err != nil {
		return err
	}
	columnNow := b.state.columnsNow(0)
	for _, t := range copies {
		written := cells{}
		for _, row := range t.Rows {
			for i, column := range t.Header[1:] {
				p := place{row.Cell(0), column}
				written.put(p, row.Cell(i+1))
				// The marks of that time were not kept. Where there is one now, there may have been this one.
				if b.marks.at(place{b.owner(p.student), columnNow(column)}) != "" {
					written.put(place{p.student, markOf(column)}, row.Cell(i+1))
				}
			}
		}
		b.state.Grades = b.state.Grades.add(written, 0)
	}
	b.migrateTyped()
	return nil
}

// migrateTyped notes what the last sheet to be saved had in it, since that sheet may still be open.
// Its marks are in marks.csv already, so a copy that cannot be read loses nothing.
func (b *Book) migrateTyped() {
	t, err := sheet.Read(b.path(backupFile))
	if err != nil {
		return
	}
	s, err := b.readSaved(t)
	if err != nil {
		return
	}
	h, origin := b.state.Grades, b.originOf(s)
	changes, _ := b.typedInto(s, origin)
	for _, t := range changes {
		h.noteTyped(origin, t.place, t.cell)
		h.noteTyped(origin, place{t.student, markOf(t.column)}, t.mark)
	}
	if origin == len(h)-1 {
		b.state.Grades = h.add(h.latest(), 0)
	}
}

func (b *Book) removeFirstReleaseFiles() error {
	for _, file := range firstReleaseFiles() {
		if err := atomicfile.Remove(b.path(file)); err != nil {
			return err
		}
	}
	return nil
}
