package homework

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"runtime"

	"lectern/kernel/internal/atomicfile"
	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/judge"
	"lectern/kernel/internal/homework/record"
	"lectern/kernel/internal/homework/sheet"
	"lectern/kernel/internal/notebook"
)

// An Edition says what is handed out.
type Edition struct {
	Solved bool // the copy for after the deadline
	Live   bool // with each copy, a page in which it can be done
}

// Assign writes the students' copy of a source to dir, or with a roster each student's to a folder
// of their own there. It writes nothing until it has proved every copy sound.
func (e Edition) Assign(ctx context.Context, source, dir, rosterPath string, log io.Writer) error {
	a, err := assignment.Read(source)
	if err != nil {
		return err
	}
	roster, err := readRoster(rosterPath, log)
	if err != nil {
		return err
	}
	students := []string{""}
	if roster != nil {
		students = roster.IDs
	}
	name, makeCopy := a.Name+".ipynb", (*assignment.Assignment).Release
	if e.Solved {
		name, makeCopy = a.Name+"-solutions.ipynb", (*assignment.Assignment).Solved
	}
	pathOf := func(student string) string { return filepath.Join(dir, record.FileName(student), name) }
	for _, student := range students {
		if old, err := notebook.Read(pathOf(student)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%w; it may hold answers: remove it, or choose another folder", err)
		} else if err == nil && !a.IsUntouched(old) {
			return fmt.Errorf("%s is not an untouched students' copy, and would be lost: choose another folder", pathOf(student))
		}
	}
	j, err := ownJudge(ctx, a)
	if err != nil {
		return err
	}
	defer j.Close()
	if err := prove(ctx, j, a, students, log); err != nil {
		return err
	}
	files, complaints := a.Pictures(makeCopy(a))
	for _, complaint := range complaints {
		fmt.Fprintln(log, complaint)
	}
	maps.Copy(files, a.FilesWithCases(false))
	copies := map[string]*notebook.Notebook{}
	for _, student := range students {
		copies[pathOf(student)] = makeCopy(a.WithSeed(a.Seed(student)))
	}
	if e.Live {
		if err := writePages(ctx, a, copies, dir, log); err != nil {
			return err
		}
	}
	for path, nb := range copies {
		if err := handOut(nb, files, path); err != nil {
			return err
		}
	}
	fmt.Fprintf(log, "%s: %s points; the solution passes every test, and the untouched copy earns nothing.\n", source, sheet.FormatPoints(a.Max()))
	switch {
	case roster == nil:
		fmt.Fprintf(log, "Wrote %s.\n", pathOf(""))
	case a.Seed("") == "":
		fmt.Fprintf(log, "Wrote %d copies to %s, all alike: the source has no STUDENT SEED line.\n", len(students), dir)
	default:
		fmt.Fprintf(log, "Wrote %d copies to %s, each with its own numbers. Grade with the same roster.\n", len(students), dir)
	}
	return nil
}

func prove(ctx context.Context, j *judge.Judge, a *assignment.Assignment, students []string, log io.Writer) error {
	first := a.WithSeed(a.Seed(""))
	if err := j.Calibrate(ctx, first); err != nil {
		return err
	}
	if err := errors.Join(j.ProveUntouched(ctx, first), j.ProveVisible(ctx, first)); err != nil || a.Seed(students[0]) == a.Seed("") {
		return err
	}
	return inParallel(ctx, runtime.GOMAXPROCS(0), "Proving", students, log, func(ctx context.Context, student string) error {
		own := a.WithSeed(a.Seed(student))
		err := j.ProveSolution(ctx, own)
		if err == nil {
			err = j.ProveUntouched(ctx, own)
		}
		if err != nil {
			return fmt.Errorf("with the numbers of %s (seed %s): %w", student, a.Seed(student), err)
		}
		return nil
	})
}

func handOut(nb *notebook.Notebook, files map[string][]byte, path string) error {
	for name, data := range files {
		if err := atomicfile.Update(filepath.Join(filepath.Dir(path), name), data); err != nil {
			return err
		}
	}
	data, err := notebook.Format(path, nb)
	if err != nil {
		return err
	}
	return atomicfile.Update(path, data)
}
