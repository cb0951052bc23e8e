package replay

import (
	"fmt"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
)

// A Place is a step of an earlier cell, as the program that runs it again tells of it.
type Place struct {
	Cell, Line int    // of its text
	Name       string // of the cell that runs it, after those above; or own
	Run, Step  int    // among that cell's runs, and that run's steps
}

// own names the last cell, whose failure is to be shown, and any cell that has really run.
const own = "-"

// ParsePlace reads what a program has told.
func ParsePlace(text string) (p Place) {
	_, _ = fmt.Sscan(text, &p.Cell, &p.Line, &p.Step, &p.Name, &p.Run) // what is missing stays zero
	return p
}

// Add notes that a step above did not finish, and reports whether that is news.
func (stops Stops) Add(at Place, undone bool) bool {
	stop := Stop{at, undone}
	if at.Name == "" || at.Name == own || stops[at.Name] == stop {
		return false
	}
	stops[at.Name] = stop
	return true
}

// Finish takes the end of a program. If a cell above has stopped it, it reports that the cell is to be
// planned again. Otherwise it shows the cell's value, or returns why the cell failed.
func (s *Session) Finish(l *Listener, exitStatus int) (again bool, err error) {
	plan, reply := l.program.plans[0], l.Reply()
	if !l.Began() && s.Stops.Add(l.rerun, reply == nil) {
		return true, nil
	}
	crash := l.crash.Take()
	switch {
	case reply == nil && crash != "" && exitStatus != 0:
		return false, s.sources.Crash(crash)
	case crash != "":
		l.show(notebook.Stderr(crash))
	}
	switch {
	case reply == nil && exitStatus != 0:
		return false, &engine.Failure{Name: engine.ExitError, Cell: plan.run.Draft.Number,
			Message: fmt.Sprint("the program ended with exit status ", exitStatus)}
	case reply == nil:
		return false, nil
	}
	for _, notice := range plan.notices {
		l.show(notebook.Stderr("lectern: " + notice + "\n"))
	}
	if reply.Echo != nil {
		l.show(notebook.Output{Type: notebook.ExecuteResult, Data: notebook.TextBundle(reply.Echo),
			ExecutionCount: plan.run.Draft.Number})
	}
	if plan.hint != nil && !l.hasShown && reply.Panic == "" {
		engine.Advise(l.show, plan.hint())
	}
	return false, Stopped(plan.run.Unit, *reply, s.sources)
}

// CompileFailure is for the few errors that the compiler finds and go/types does not.
func (s *Session) CompileFailure(output string) *engine.Failure {
	return s.sources.CompileFailure(output)
}
