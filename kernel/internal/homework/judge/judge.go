// Package judge runs an assignment's tests on one notebook.
package judge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"time"

	"lectern/kernel/internal/course"
	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/build"
	"lectern/kernel/internal/homework/compose"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/sandbox"
)

// A Judge builds and runs tests in a sandbox. It is safe for concurrent use once Calibrate has
// returned.
type Judge struct {
	box      sandbox.Sandbox
	packages *build.Packages
	work     *workspace
	floors   map[string]time.Duration // the least time that each test is allowed on this machine
	chatty   map[string]bool          // the tests that write to standard error even for the solution, so that it shows no failure

	isLearning bool // the solution is being run for the first time
}

// An Outcome is how one test went.
type Outcome struct {
	Name    string               `json:"name"`
	Verdict Verdict              `json:"verdict"`
	Points  float64              `json:"points,omitempty"` // if the verdict is Partial
	Doubt   string               `json:"doubt,omitempty"`  // for the lecturer alone
	Message string               `json:"message,omitempty"`
	Errors  []compose.Diagnostic `json:"errors,omitempty"`
	Output  string               `json:"output,omitempty"`

	cpu        time.Duration
	byValue    bool                 // its last value decided
	declared   float64              // the points of all its calls of check.Worth
	past       string               // the place of the replayed statement that it did not get past
	stuck      bool                 // that was for a limit or a panic
	skipped    []compose.Diagnostic // the statements that this try and earlier ones did not get past
	complained bool                 // the source's code wrote to standard error
	secret     string               // what went wrong in a hidden case
}

// A Verdict is the kind of an outcome.
type Verdict string

// The verdicts. Only the first two earn points.
const (
	Passed       Verdict = "passed"
	Partial      Verdict = "partly right"
	Wrong        Verdict = "wrong"
	NotAttempted Verdict = "not attempted"
	NotCompiled  Verdict = "does not compile"
	Crashed      Verdict = "crashed"
	OverLimit    Verdict = "over a limit"
)

// New returns a judge whose programs can import the course's lib. Close removes its files.
func New(ctx context.Context, c course.Course, box sandbox.Sandbox) (*Judge, error) {
	packages, err := build.LoadPackages(ctx, c)
	if err != nil {
		return nil, err
	}
	work, err := newWorkspace()
	if err != nil {
		return nil, err
	}
	return &Judge{box: box, packages: packages, work: work}, nil
}

// Close removes the judge's files.
func (j *Judge) Close() error { return j.work.close() }

// Plan lays a notebook beside the assignment, ready to Run.
func (j *Judge) Plan(a *assignment.Assignment, work assignment.Copy) (*compose.Plan, error) {
	return compose.New(a, work, j.packages)
}

// Try runs the assignment's tests on a notebook.
func (j *Judge) Try(ctx context.Context, a *assignment.Assignment, nb *notebook.Notebook) ([]Outcome, error) {
	plan, err := j.Plan(a, a.Match(nb))
	if err != nil {
		return nil, err
	}
	return j.run(ctx, a, plan)
}

// Run returns the outcome of each of the plan's tests, in order. An error means that the work could
// not be judged, and says nothing of its worth.
func (j *Judge) Run(ctx context.Context, a *assignment.Assignment, plan *compose.Plan) ([]Outcome, error) {
	outcomes, err := j.run(ctx, a, plan)
	for i, o := range outcomes {
		test := plan.Tests[i].Cell
		if !test.Race || o.Earned(test.Points) == 0 {
			continue
		}
		if err := j.packages.WhyNoRaceDetector(j.box); err != nil {
			return nil, fmt.Errorf("test %s needs the race detector, but %w", test.Name, err)
		}
	}
	return outcomes, err
}

// run does without the race detector where there is none.
func (j *Judge) run(ctx context.Context, a *assignment.Assignment, plan *compose.Plan) ([]Outcome, error) {
	ran := map[*compose.Test]Outcome{}
	for {
		request, err := plan.Request()
		if err != nil {
			return nil, err
		}
		if len(request.Sessions) == 0 {
			break
		}
		programs, err := j.programs(ctx, plan, request)
		if err != nil {
			return nil, err
		}
		for _, program := range programs {
			if err := j.buildAndRun(ctx, a, plan, program, ran); err != nil {
				return nil, err
			}
		}
	}
	var outcomes []Outcome
	for _, t := range plan.Tests {
		o, ok := ran[t]
		if !ok {
			o = Outcome{Verdict: NotCompiled, Message: t.Failure}
		}
		if o.Name = t.Cell.Name; o.Verdict != Passed {
			o.Errors = slices.Concat(o.Errors, t.Errors, t.TooLate)
		}
		outcomes = append(outcomes, o)
	}
	return outcomes, nil
}

var tooLarge = regexp.MustCompile(`too much data|symbol too large|relocation .* (?:too big|overflow|out of range)`)

func (j *Judge) buildAndRun(ctx context.Context, a *assignment.Assignment, plan *compose.Plan, program *compose.Program, ran map[*compose.Test]Outcome) error {
	dir, err := os.MkdirTemp(j.work.dir, "build")
	if err != nil {
		return err
	}
	defer sandbox.RemoveAll(dir) //nolint:errcheck // Close tries again
	executable, err := j.packages.Build(ctx, j.box, dir, program)
	if failure, ok := errors.AsType[*build.Failure](err); ok {
		if err := j.work.checkSpace(failure.Output); err != nil {
			return err
		}
		switch {
		case failure.Exceeded == "" && program.Reject(failure.Output), program.Separate():
			return nil
		case failure.Exceeded != "" || tooLarge.MatchString(failure.Output):
			ran[program.Tests[0]] = Outcome{Verdict: OverLimit, Message: "The code that this test needs, or one of its variables, is too large to compile."}
			return nil
		}
	}
	if err != nil {
		return err
	}
	for _, t := range program.Tests {
		run := j.runTest
		if t.Cell.Cases != nil {
			run = j.runCases
		}
		o, err := run(ctx, a, plan, t, executable)
		if err != nil {
			return fmt.Errorf("test %s: %w", t.Cell.Name, err)
		}
		ran[t] = afterRun(t, ran[t], o)
	}
	return nil
}

// ForStudent returns the outcome without what it would show of hidden tests.
func (o Outcome) ForStudent(a *assignment.Assignment) Outcome {
	o.Errors = slices.DeleteFunc(slices.Clone(o.Errors), func(d compose.Diagnostic) bool { return d.InSource && a.Cells[d.Cell-1].Hidden })
	if slices.ContainsFunc(a.Cells, func(c assignment.Cell) bool { return c.Name == o.Name && c.Hidden }) {
		o.Output = ""
	}
	return o
}

// String says how the test went, for a terminal.
func (o Outcome) String() string {
	text := string(o.Verdict)
	if o.Verdict == NotAttempted {
		return text
	}
	if o.Message != "" {
		text += ": " + o.Message
	}
	for _, d := range o.Errors {
		text += fmt.Sprintf("\n  cell %d, line %d: %s", d.Cell, d.Line, d.Message)
	}
	return text
}
