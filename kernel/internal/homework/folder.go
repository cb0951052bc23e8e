package homework

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/gradebook"
	"lectern/kernel/internal/homework/record"
)

// A Folder is the output of a grading. It holds all that is needed to mark the work and to write
// the grades anew. It is not safe for concurrent use, but other processes may use the same folder.
type Folder struct {
	Dir        string
	Assignment *assignment.Assignment
	Class      *record.Class

	stamp   string // of the class's file
	records map[string]loaded
}

type loaded struct {
	*record.Record
	stamp string
}

// OpenFolder opens the output of a grading.
func OpenFolder(dir string) (*Folder, error) {
	f := &Folder{Dir: dir, records: map[string]loaded{}}
	err := f.refresh()
	if errors.Is(err, fs.ErrNotExist) {
		if _, absent := os.Stat(filepath.Join(dir, record.Folder)); absent == nil {
			return nil, fmt.Errorf("%s has no copy of the questions yet: run the same \"lectern grade\" once more, which keeps all marks", dir)
		}
		return nil, fmt.Errorf("%s is not a folder of grades: give the one that followed -o in \"lectern grade\"", dir)
	}
	return f, err
}

func (f *Folder) refresh() error {
	stamp := record.FileStamp(filepath.Join(f.Dir, record.ClassFile))
	if stamp == f.stamp && f.Class != nil {
		return nil
	}
	class, err := record.LoadClass(f.Dir)
	if err != nil {
		return err
	}
	a, err := class.Assignment()
	if err != nil {
		return err
	}
	f.Assignment, f.Class, f.stamp = a, class, stamp
	return nil
}

// record returns a member's record without its cells, so that a large class fits in memory.
func (f *Folder) record(m record.Member) (*record.Record, error) {
	if m.Work == "" {
		return &record.Record{Student: m.ID, Missing: true}, nil
	}
	stamp := record.Stamp(f.Dir, m.Work)
	if stamp == "" {
		return &record.Record{Student: m.Work, Reason: "its result was deleted: grade again", Internal: true}, nil
	}
	if f.records[m.Work].stamp != stamp {
		r, err := record.Load(f.Dir, m.Work)
		if err != nil {
			return nil, err
		}
		r.DropCells()
		f.records[m.Work] = loaded{r, stamp}
	}
	return f.records[m.Work].Record, nil
}

// withCells returns a row's record with the cells that [Folder.record] leaves out.
func (f *Folder) withCells(row gradebook.Row) (*record.Record, error) {
	if len(row.Record.Written) == 0 {
		return row.Record, nil
	}
	return record.Load(f.Dir, row.Work)
}

// written returns the answers in a row's record, with their cells.
func (f *Folder) written(row gradebook.Row) (map[string]record.Written, error) {
	r, err := f.withCells(row)
	if err != nil {
		return nil, err
	}
	return r.Version(row.Record.File).Written, nil
}

// WithCells works a row out anew, from its record as that is now and with the student's cells.
func (f *Folder) WithCells(b *gradebook.Book, row gradebook.Row) (gradebook.Row, error) {
	r, err := f.withCells(row)
	if err != nil {
		return row, err
	}
	return b.Row(row.Member, r), nil
}

// Stamp changes whenever the marks or the results do, in whatever process.
func (f *Folder) Stamp() string {
	// Every record and the class are written by a rename, which changes their folder.
	return record.FileStamp(filepath.Join(f.Dir, record.Folder)) + gradebook.Stamp(f.Dir)
}

// lockMarks waits until no other process is changing the marks of a folder.
func lockMarks(ctx context.Context, dir string) (io.Closer, error) {
	lock := flock.New(filepath.Join(dir, record.Folder, "marks-lock"))
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return nil, fmt.Errorf("locking %s: %w", dir, err)
	}
	return lock, nil
}

// Grades are the state of a folder.
type Grades struct {
	*gradebook.Book
	Rows  []gradebook.Row
	Stamp string // the folder's
}

// Update takes in what was typed into the sheets, makes the change if there is one, and writes grades.csv.
func (f *Folder) Update(ctx context.Context, log io.Writer, change func(*gradebook.Book) error) (Grades, error) {
	lock, err := lockMarks(ctx, f.Dir)
	if err != nil {
		return Grades{}, err
	}
	defer lock.Close()
	return f.update(log, change)
}

func (f *Folder) update(log io.Writer, change func(*gradebook.Book) error) (g Grades, err error) {
	if err := f.refresh(); err != nil {
		return g, err
	}
	if g.Book, err = gradebook.Open(f.Dir, f.Assignment, f.Class.Members, nil, log); err != nil {
		return g, err
	}
	if change != nil {
		if err := change(g.Book); err != nil {
			return g, err
		}
	}
	for _, m := range f.Class.Members {
		r, err := f.record(m)
		if err != nil {
			return g, err
		}
		g.Rows = append(g.Rows, g.Row(m, r))
	}
	flagCopies(g.Rows)
	err = g.Write(g.Rows)
	g.Stamp = f.Stamp()
	return g, err
}
