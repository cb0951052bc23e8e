package judge

import (
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/testcell"
)

// leeway is how many times the solution's time an answer may always take.
const leeway = 5

// Calibrate proves that the solution earns full marks here, and makes sure that no test allows
// less than five times what the solution took: a limit that was set on a fast machine must not
// fail right answers on a slow one. It gives each case that has no output the solution's.
func (j *Judge) Calibrate(ctx context.Context, a *assignment.Assignment) error {
	for _, pattern := range a.Forbidden {
		if !j.exists(pattern) {
			return fmt.Errorf("%s: FORBID: there is no package %s, and no such name in a package", a.Path, pattern)
		}
	}
	if err := j.proveAnnounced(a); err != nil {
		return err
	}
	j.floors, j.chatty = map[string]time.Duration{}, map[string]bool{}
	for _, c := range a.Graded() {
		j.floors[c.Name], j.chatty[c.Name] = leeway*c.Limits.Time, true
	}
	j.isLearning = true
	outcomes, err := j.Try(ctx, a, a.Solution())
	j.isLearning = false
	for _, o := range outcomes {
		j.floors[o.Name], j.chatty[o.Name] = leeway*o.cpu, o.complained
	}
	if err == nil {
		err = j.keepPace(ctx, a, outcomes)
	}
	return errors.Join(err, blame(a, outcomes, failsSolution), blame(a, outcomes, func(c assignment.Cell, o Outcome) string {
		if o.declared > 0 && math.Abs(o.declared-c.Points) > testcell.Tolerance {
			return fmt.Sprintf("test %s has %v points, and its calls of check.Worth add up to %.6g", c.Name, c.Points, o.declared)
		}
		return ""
	}))
}

// exists reports whether a word of a FORBID line stands for anything.
func (j *Judge) exists(pattern string) bool {
	if j.packages.Export(func(path string) bool { return testcell.Forbidden{pattern}.Finds(path, "") != "" }) != nil {
		return true
	}
	dot := strings.LastIndex(pattern, ".")
	return dot > 0 && j.packages.Name(pattern[:dot]) != "" && j.packages.Exports(pattern[:dot], pattern[dot+1:])
}

// proveAnnounced refuses a test that uses a helper of the solution's, which no student would know to write.
func (j *Judge) proveAnnounced(a *assignment.Assignment) error {
	plan, err := j.Plan(a, a.Match(a.Solution()))
	if err != nil {
		return err
	}
	for _, name := range plan.Asked() {
		word := regexp.MustCompile(`(?:^|[^\pL\pN_])` + regexp.QuoteMeta(name) + `(?:$|[^\pL\pN_])`)
		if !strings.Contains(name, ".") && !slices.ContainsFunc(a.Cells, func(c assignment.Cell) bool { return word.MatchString(c.Released) }) {
			return fmt.Errorf("%s: a test uses %s, which only the solution declares and students are never told of: move it into the test", a.Path, name)
		}
	}
	return nil
}

// ProveSolution proves that the solution earns full marks.
func (j *Judge) ProveSolution(ctx context.Context, a *assignment.Assignment) error {
	outcomes, err := j.Try(ctx, a, a.Solution())
	return errors.Join(err, blame(a, outcomes, failsSolution))
}

// ProveUntouched proves that the students' copy earns nothing as it is handed out.
func (j *Judge) ProveUntouched(ctx context.Context, a *assignment.Assignment) error {
	outcomes, err := j.Try(ctx, a, a.Release())
	return errors.Join(err, blame(a, outcomes, func(c assignment.Cell, o Outcome) string {
		switch {
		case o.Earned(c.Points) == 0:
		case o.Verdict == Passed:
			return "the untouched copy passes test " + c.Name
		default:
			return "the untouched copy earns points in test " + c.Name
		}
		return ""
	}))
}

// ProveVisible proves that the solution passes the tests as students have them.
func (j *Judge) ProveVisible(ctx context.Context, a *assignment.Assignment) error {
	outcomes, err := j.Try(ctx, a.Visible(), a.Solution())
	return errors.Join(err, blame(a, outcomes, func(c assignment.Cell, o Outcome) string {
		// A last value counts only the checks that are left.
		if o.Verdict != Passed && !o.byValue {
			return "without its hidden part, " + failsSolution(c, o)
		}
		return ""
	}))
}

func failsSolution(c assignment.Cell, o Outcome) string {
	if o.Verdict == Passed {
		return ""
	}
	return fmt.Sprintf("the solution fails test %s: %s%s", c.Name, o, o.secret)
}

// blame returns an error, at its cell, for each outcome in which fault finds one.
func blame(a *assignment.Assignment, outcomes []Outcome, fault func(assignment.Cell, Outcome) string) error {
	var errs []error
	for _, o := range outcomes {
		i := slices.IndexFunc(a.Cells, func(c assignment.Cell) bool { return c.Name == o.Name })
		if message := fault(a.Cells[i], o); message != "" {
			errs = append(errs, &notebook.CellError{Path: a.Path, Cell: i + 1, Err: errors.New(message)})
		}
	}
	return errors.Join(errs...)
}
