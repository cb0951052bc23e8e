package gradescope

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"lectern/kernel/internal/atomicfile"
	"lectern/kernel/internal/course"
	"lectern/kernel/internal/homework"
	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/judge"
	"lectern/kernel/internal/homework/sheet"
	"lectern/kernel/internal/sandbox"
)

// A Container is Gradescope's folder /autograder, in which source holds the unpacked zip.
type Container struct {
	Dir string
	Log io.Writer // which only the lecturer sees
}

func (c Container) packed(name string) string { return filepath.Join(c.Dir, "source", name) }

func (c Container) assignment() (*assignment.Assignment, error) {
	assignment.DefaultLimits.Memory = testMemory // for all of this process, which grades nothing else
	name, err := os.ReadFile(c.packed(sourceNameFile))
	if err != nil {
		return nil, err
	}
	return assignment.Read(c.packed(filepath.Join(homeworkFolder, string(name))))
}

// Prepare proves the solution, so that the lecturer learns of a fault before any student does. That also
// compiles the packages into the image, both ways: a later run may be on a machine with another sandbox.
func (c Container) Prepare(ctx context.Context) error {
	a, err := c.assignment()
	if err != nil {
		return err
	}
	modules, err := course.Find(ctx, a.Path)
	if err != nil {
		return err
	}
	for _, box := range []sandbox.Sandbox{sandbox.None, sandbox.Wasm} {
		j, err := judge.New(ctx, modules, box)
		if err != nil {
			return err
		}
		if err := errors.Join(j.Calibrate(ctx, a.WithSeed(a.Seed(""))), j.Close()); err != nil {
			return fmt.Errorf("under %s: %w", box, err)
		}
	}
	fmt.Fprintln(c.Log, "The solution passes every test.")
	return nil
}

// Grade writes the results of the submission, whatever goes wrong.
func (c Container) Grade(ctx context.Context, within time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, within)
	defer cancel()
	r, err := c.grade(ctx)
	if err != nil && ctx.Err() != nil {
		r = notGraded(fmt.Sprintf("Grading took more than %v. Does your code loop for ever?", within), err.Error())
	} else if err != nil {
		r = notGraded("The grader could not finish.", err.Error())
	}
	return errors.Join(err, atomicfile.Write(filepath.Join(c.Dir, "results", "results.json"), r.json()))
}

func (c Container) grade(ctx context.Context) (results, error) {
	a, err := c.assignment()
	if err != nil {
		return results{}, err
	}
	dir, err := os.MkdirTemp("", "lectern-gradescope-")
	if err != nil {
		return results{}, err
	}
	defer os.RemoveAll(dir)
	grading := homework.Grading{
		Source: a.Path, Submissions: filepath.Join(dir, "submitted"), Out: filepath.Join(dir, "grades"),
		Jobs: 1, TryVisible: true, Log: c.Log,
	}
	if _, err := os.Stat(c.packed(rosterFile)); err == nil {
		grading.Roster = filepath.Join(dir, rosterFile)
		if err := c.writeRoster(grading.Roster); err != nil {
			return results{}, err
		}
	}
	submission := os.DirFS(filepath.Join(c.Dir, "submission"))
	if err := os.CopyFS(filepath.Join(grading.Submissions, owner), submission); err != nil {
		return results{}, err
	}
	class, err := grading.Run(ctx)
	if err != nil {
		return results{}, err
	}
	for _, row := range class.Rows {
		if row.Record.Missing {
			continue
		}
		fmt.Fprintf(c.Log, "%s: %s\n", row.ID, row.Status())
		switch {
		case row.Record.Internal:
			return results{}, errors.New(row.Record.Reason)
		case row.Record.Reason != "":
			return notGraded(row.Record.Reason, row.Status()), nil
		}
		return graded(a, row), nil
	}
	return notGraded("No notebook was handed in.", ""), nil
}

// owner is the name under which the work is graded.
const owner = "submission"

// writeRoster writes a roster in which those who handed the work in are a group, the owner, so that it
// may have the numbers of any of them, and of nobody else.
func (c Container) writeRoster(file string) error {
	var metadata struct{ Users []struct{ Email string } }
	text, err := os.ReadFile(filepath.Join(c.Dir, "submission_metadata.json"))
	if err := errors.Join(err, json.Unmarshal(text, &metadata)); err != nil {
		return fmt.Errorf("submission_metadata.json: %w", err)
	}
	roster, err := readRoster(c.packed(rosterFile))
	if err != nil {
		return err
	}
	groups := map[string]string{}
	for _, user := range metadata.Users {
		groups[roster.Find(user.Email)] = owner
	}
	rows := [][]string{{"id", "group"}}
	for _, id := range roster.IDs {
		rows = append(rows, []string{id, groups[id]})
	}
	return os.WriteFile(file, sheet.FormatVerbatim(rows), 0o600)
}
