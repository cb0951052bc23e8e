package homework

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/judge"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/testcell"
)

// Try runs the tests that a notebook holds on its own answers, as grading would, and reports
// whether all passed.
func Try(ctx context.Context, path string, out io.Writer) (bool, error) {
	nb, err := notebook.Read(path)
	if err != nil {
		return false, err
	}
	a, err := assignment.FromCopy(nb)
	if err != nil {
		return false, err
	}
	j, err := ownJudge(ctx, a)
	if err != nil {
		return false, err
	}
	defer j.Close()
	outcomes, err := j.Try(ctx, a, nb)
	if err != nil {
		return false, err
	}
	passed, tests := 0, 0
	for _, c := range a.Graded() {
		i := slices.IndexFunc(outcomes, func(o judge.Outcome) bool { return o.Name == c.Name })
		switch {
		case i < 0:
			fmt.Fprintf(out, "-     %s: marked when you hand it in\n", c.Name)
		case testcell.IsEmpty(c.Source):
			fmt.Fprintf(out, "-     %s: hidden\n", c.Name)
		case outcomes[i].Verdict == judge.Passed:
			passed, tests = passed+1, tests+1
			fmt.Fprintf(out, "ok    %s\n", c.Name)
		default:
			tests++
			fmt.Fprintf(out, "FAIL  %s: %s\n", c.Name, strings.ReplaceAll(outcomes[i].String(), "\n", "\n      "))
		}
	}
	fmt.Fprintf(out, "%d of %d visible tests pass. Grading may run hidden ones too.\n", passed, tests)
	return passed == tests, nil
}
