// Package homework sets homework and grades it.
//
// Its parts, in the order of use: assignment reads the source; inbox finds the submissions; compose
// makes programs of the two, build compiles them and judge runs them; record keeps the results;
// gradebook adds the marks, which marking takes in a browser; report, with alike, and lms write it
// all out; sheet reads and writes CSV.
package homework

import (
	"context"
	"fmt"
	"io"

	"lectern/kernel/internal/course"
	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/judge"
	"lectern/kernel/internal/homework/sheet"
	"lectern/kernel/internal/sandbox"
)

// readRoster returns nil for the path "".
func readRoster(path string, log io.Writer) (*sheet.Roster, error) {
	if path == "" {
		return nil, nil
	}
	table, err := sheet.Read(path)
	if err != nil {
		return nil, err
	}
	if table.Guess != "" {
		fmt.Fprintf(log, "%s: read as %s; if names come out wrong, save it as CSV UTF-8\n", path, table.Guess)
	}
	if table.IsSpoiltWorksheet() {
		fmt.Fprintf(log, "%s: not every row has Moodle's identifier, so it is read as a plain roster: to have it filled in, download it again\n", path)
	}
	return table.Roster()
}

func parseRoster(name string, data []byte) (*sheet.Roster, error) {
	table, err := sheet.Parse(name, data)
	if err != nil {
		return nil, err
	}
	return table.Roster()
}

// ownJudge returns a judge for the user's own code, which needs no sandbox. It uses one all the
// same, so that what fails in grading fails here.
func ownJudge(ctx context.Context, a *assignment.Assignment) (*judge.Judge, error) {
	c, err := course.Find(ctx, a.Path)
	if err != nil {
		return nil, err
	}
	box, err := sandbox.Find()
	if err != nil {
		return nil, err
	}
	return judge.New(ctx, c, box)
}
