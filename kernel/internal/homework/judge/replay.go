package judge

import (
	"context"
	"fmt"
	"os"
	"slices"

	"lectern/kernel/internal/homework/compose"
	"lectern/kernel/internal/homework/planner"
	"lectern/kernel/internal/sandbox"
)

// programs has the planner write the programs that a plan has asked for.
func (j *Judge) programs(ctx context.Context, plan *compose.Plan, request planner.Request) ([]*compose.Program, error) {
	dir, err := os.MkdirTemp(j.work.dir, "plan")
	if err != nil {
		return nil, err
	}
	defer sandbox.RemoveAll(dir) //nolint:errcheck // Close tries again
	reply, err := j.packages.Plan(ctx, j.box, dir, request)
	if err != nil {
		return nil, err
	}
	return plan.Planned(reply), nil
}

// afterRun returns a test's outcome, given that of any earlier try. A student whose trial panics or exits, or who
// interrupts an endless one, goes on to see the test run. So a test that is stuck in a statement above it gets
// another try. If that earns points, the lecturer is told.
func afterRun(t *compose.Test, earlier, o Outcome) Outcome {
	if o.Verdict != Passed {
		o.Message += t.RanFirst()
	}
	if o.past != "" {
		if o.Errors == nil {
			o.Errors = t.Step(o.past, "the test depends on this statement, and did not get past it")
		}
		t.GetPast(o.past, o.stuck && o.Verdict != OverLimit)
		o.skipped = slices.Concat(earlier.skipped, t.Step(o.past, "this statement does not finish"))
		return o
	}
	for _, at := range earlier.skipped {
		if o.Earned(t.Cell.Points) > 0 || o.Verdict == Passed {
			t.Flags = append(t.Flags, fmt.Sprintf("the statement in cell %d, line %d, does not finish, and was left out", at.Cell, at.Line))
		}
	}
	if o.Verdict != Passed {
		o.Errors = slices.Concat(o.Errors, earlier.skipped)
	}
	return o
}
