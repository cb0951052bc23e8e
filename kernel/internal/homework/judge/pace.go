package judge

import (
	"context"
	"slices"
	"time"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/sandbox"
)

// measurable is the least time from which a solution's pace can be told.
const measurable = 50 * time.Millisecond

// keepPace stretches each test's limit by as much as WebAssembly slows its solution, beyond what the
// sandbox allows for. Big numbers, say, take three times that. It is given the solution's outcomes there.
func (j *Judge) keepPace(ctx context.Context, a *assignment.Assignment, slow []Outcome) error {
	if j.box != sandbox.Wasm || !slices.ContainsFunc(slow, func(o Outcome) bool { return o.cpu > measurable }) {
		return nil
	}
	native := *j
	native.box = sandbox.None // the solution is the lecturer's own code
	fast, err := native.Try(ctx, a, a.Solution())
	for i, o := range fast {
		at := slices.IndexFunc(a.Cells, func(c assignment.Cell) bool { return c.Name == o.Name })
		stretch := float64(slow[i].cpu) / float64(max(o.cpu, measurable))
		j.floors[o.Name] = max(j.floors[o.Name], time.Duration(stretch*float64(a.Cells[at].Limits.Time)))
	}
	return err
}
