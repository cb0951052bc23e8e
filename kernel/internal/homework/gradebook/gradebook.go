// Package gradebook writes grades.csv, and keeps the marks that a person gives in marks.csv.
//
// Marks come from three places: marks.csv itself, grades.csv and the marking page. grades.csv is
// written anew each time, so what was typed there is first found, by comparing it with the version
// that it was made from, and moved to marks.csv. Every edit is merged with what others have done
// since its author last saw the cell.
//
// A mark is for a question, whatever its name. When the source changes, its problems are paired with
// those that the folder knows, and the columns follow them.
package gradebook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"lectern/kernel/internal/atomicfile"
	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/record"
	"lectern/kernel/internal/homework/sheet"
)

// The files of a gradebook, within its folder.
const (
	GradesFile = "grades.csv"
	MarksFile  = "marks.csv"
	// backupFile is grades.csv as a person last left it, with whatever else they put in it.
	backupFile = record.Folder + "/grades-edited.csv"
	stateFile  = record.Folder + "/=marking.json" // no student's file can have this name
)

// stateFormat 1 has no Questions.
const stateFormat = 2

// state is what the two sheets cannot hold.
type state struct {
	Format   int      `json:"format"`
	Late     string   `json:"late_penalty,omitempty"`
	Problems []string `json:"problems,omitempty"` // the columns of the latest grades.csv
	Written  string   `json:"written,omitempty"`  // a digest of the latest grades.csv
	Grades   history  `json:"grades,omitempty"`
	Marks    history  `json:"marks,omitempty"` // since it was last edited other than on the marking page
	// Seen has each mark, then seenFor, then a digest of the work that it was given to.
	Seen cells `json:"seen,omitempty"`

	Questions []assignment.Known `json:"questions,omitempty"` // of each version of the source, oldest first
	Renamings []renaming         `json:"renamings,omitempty"`
	Told      []string           `json:"told,omitempty"` // each OLD=NEW that the lecturer has ever given
}

const seenFor = " for "

// A Book is the grades of one assignment. Only one may be open on a folder at a time.
type Book struct {
	Notes []string // for the lecturer

	dir      string
	problems []assignment.Cell
	max      float64
	columns  columns
	ever     columns      // those, and the ones that problems had before a renaming
	index    *sheet.Index // of those who can have marks: students and groups
	state    state

	table  *sheet.Table   // marks.csv
	lines  map[string]int // each student's row in it
	marks  cells
	strays []stray

	savedRenamings int // how many the folder had when it was opened

	changed, fromPage, migrated bool
}

// Open reads the marks in a folder, with those typed into grades.csv, and tells log of each of
// those. It moves the marks of problems that the source has renamed, or asks where it cannot tell.
// It writes nothing but a copy of grades.csv until Save or Write.
func Open(dir string, a *assignment.Assignment, members []record.Member, given Told, log io.Writer) (*Book, error) {
	told := Told{}
	for {
		b := newBook(dir, a, members)
		if err := b.readState(); err != nil {
			return nil, err
		}
		// A command is often run again. What it said before may be stale, and serves only in doubt.
		for old, now := range given {
			if pair := old + "=" + now; !slices.Contains(b.state.Told, pair) {
				told[old], b.state.Told = now, append(b.state.Told, pair)
			}
		}
		questions := a.Questions()
		successors, err := b.state.successors(questions, told)
		if err != nil {
			return nil, err
		}
		if err := b.requireOwnGrades(successors, given); err != nil {
			return nil, err
		}
		b.follow(questions, successors)
		var typed bytes.Buffer
		if err := b.readSheets(&typed); err != nil {
			return nil, err
		}
		learnt, err := b.settleDoubts(successors, given, told)
		if err != nil {
			return nil, err
		}
		if !learnt {
			_, _ = typed.WriteTo(log)
			b.tellOfRenaming(log)
			return b, nil
		}
	}
}

func newBook(dir string, a *assignment.Assignment, members []record.Member) *Book {
	b := &Book{dir: dir, problems: a.Graded(), max: a.Max(), index: sheet.NewIndex()}
	for _, m := range members {
		// Marks may have been given under the submission's name, or under another roster's id.
		b.index.Add(m.ID, m.Former...)
		if m.Work != "" {
			b.index.Add(m.Work, m.Submitted)
		}
	}
	return b
}

func (b *Book) readSheets(log io.Writer) error {
	renamed := b.state.renamed()
	removed := slices.DeleteFunc(slices.Clone(renamed), func(name string) bool { return !isRemoved(name) })
	b.columns = newColumns(b.problems, removed)
	b.ever = newColumns(b.problems, renamed)
	b.ever.most = nil // a name may have had other points
	b.state.Seen = b.state.Seen.renamed(b.owner)
	b.state.Marks = b.state.Marks.mapped(func(c cells) cells { return c.renamed(b.owner) })
	if err := b.readMarks(); err != nil {
		return err
	}
	if b.migrated {
		if err := b.migrateHistory(); err != nil {
			return err
		}
	}
	b.restoreMarks()
	err := b.adoptTyped(log)
	b.findStrays()
	return err
}

func (b *Book) readState() error {
	data, err := os.ReadFile(b.path(stateFile))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = b.migrateProblems()
	case err == nil && (json.Unmarshal(data, &b.state) != nil || b.state.Format < 1 || b.state.Format > stateFormat):
		err = fmt.Errorf("%s is damaged, or was written by a later lectern", b.path(stateFile))
	}
	if b.state.Questions == nil {
		b.migrateQuestions()
	}
	b.savedRenamings = b.Renamings()
	return err
}

// owner returns the id of the student or group that goes by a name, or the name if there is none.
func (b *Book) owner(name string) string { return cmp.Or(b.index.Find(name), name) }

func (b *Book) path(file string) string { return filepath.Join(b.dir, file) }

func (b *Book) note(format string, args ...any) {
	b.Notes = append(b.Notes, fmt.Sprintf(format, args...))
}

// HasMarks reports whether a student or their group has any.
func (b *Book) HasMarks(m record.Member) bool { return len(b.marks[m.ID])+len(b.marks[m.Work]) > 0 }

// Stamp changes whenever a sheet in the folder is saved.
func Stamp(dir string) string {
	return fmt.Sprint(record.FileStamp(filepath.Join(dir, GradesFile)), ",", record.FileStamp(filepath.Join(dir, MarksFile)))
}

// LatePenalty returns what is taken from all late work, as a mark that has no owner.
func (b *Book) LatePenalty() Mark { return Mark{Column: Late, Value: b.state.Late} }

// SetLatePenalty sets that. "" and "0" remove it.
func (b *Book) SetLatePenalty(penalty string) error {
	a, err := ParseAdjustment(cmp.Or(penalty, "0"), true)
	if err != nil {
		return EditError{fmt.Errorf("%s: %w", Late, err)}
	}
	if b.state.Late = a.String(); a.amount == 0 {
		b.state.Late = ""
	}
	return nil
}

// Save stores the marks. The order of the writes here and in Write lets a kill lose nothing: each
// edit is in marks.csv before it is noted as taken, and each version of grades.csv is noted before
// it can be seen.
func (b *Book) Save() error {
	if b.changed {
		if err := atomicfile.Write(b.path(MarksFile), b.table.Format()); err != nil {
			return err
		}
		if !b.fromPage && len(b.state.Marks) == 1 {
			b.state.Marks = nil
		}
		b.state.Marks, b.changed = b.state.Marks.add(b.marks, 0), false
	}
	b.state.Format = stateFormat
	data, err := json.Marshal(b.state)
	if err != nil {
		return err
	}
	if err := atomicfile.Update(b.path(stateFile), data); err != nil || !b.migrated {
		return err
	}
	return b.removeFirstReleaseFiles()
}

// Write stores the marks, and writes the rows to grades.csv.
func (b *Book) Write(rows []Row) error {
	b.state.Problems = b.columns.names[:len(b.problems)]
	header := slices.Concat([]string{Student}, b.state.Problems, []string{Total, Max, Status})
	lines, written := [][]string{header}, cells{}
	for _, row := range rows {
		line := []string{row.ID}
		for _, item := range row.Items {
			line = append(line, item.String())
		}
		line = append(line, row.Total.String(), sheet.FormatPoints(b.max), row.Status())
		for i := 1; i < len(line); i++ {
			written.put(place{row.ID, header[i]}, line[i])
		}
		for column, mark := range b.marks[row.ID] {
			if written.put(place{row.ID, markOf(column)}, mark); !b.isWritten(column) {
				written.put(place{row.ID, column}, mark)
			}
		}
		lines = append(lines, line)
	}
	data := sheet.Format(lines)
	b.state.Grades, b.state.Written = b.state.Grades.add(written, b.Renamings()), record.Digest(string(data))
	if err := b.Save(); err != nil {
		return err
	}
	return atomicfile.Update(b.path(GradesFile), data)
}
