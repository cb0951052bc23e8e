package scratch

import (
	"context"
	"slices"
	"strings"

	"lectern"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/scratch/replay"
	"lectern/kernel/internal/scratch/trace"
)

// tracing is the front of a traced cell.
type tracing struct {
	engine.Front
	steps trace.Collector
}

func (t *tracing) Output(o notebook.Output) {
	if !t.steps.Take(o) {
		t.Front.Output(o)
	}
}

func (e *Engine) showTrace(t *tracing, cell int, err error) {
	script, _ := lectern.Lib.ReadFile("lib/show/data.min.js") // embedded, so it is there
	if forms := t.steps.Forms(cell, e.sources, err, string(script)); forms != nil {
		t.Front.Output(notebook.Output{Type: notebook.DisplayData, Data: notebook.TextBundle(forms)})
	}
}

// TraceProgram runs a traced cell that would otherwise be GoNB's, as the program of its own that GoNB would make.
// If it has compiled, its declarations are to be given to GoNB and to Adopt. Any error is an *engine.Failure.
func (e *Engine) TraceProgram(ctx context.Context, cell engine.Cell, front engine.Front) (compiled bool, err error) {
	e.sources[cell.Number] = cell.Source
	program, plan, err := e.writeProgram(ctx, cell, front)
	if err != nil {
		return false, e.explain(ctx, err, cell.Number)
	}
	steps := &tracing{Front: front}
	defer func() { e.showTrace(steps, cell.Number, err) }()
	heard := &recorder{Front: steps}
	death, err := e.runProgram(ctx, program, true, heard, front)
	switch {
	case err != nil:
		return false, e.explain(ctx, err, cell.Number)
	case heard.Reply() != nil:
		return true, replay.Stopped(plan.Unit(), *heard.Reply(), e.sources)
	case death.Status == "exit status 0":
		return true, nil
	}
	failure, _ := e.describeDeath(death, cell.Number)
	return true, failure
}

func (e *Engine) writeProgram(ctx context.Context, cell engine.Cell,
	front engine.Front) (*replay.Program, *replay.Plan, error) {
	if err := e.fetch(ctx, cell, front); err != nil {
		return nil, nil, err
	}
	if err := e.start(ctx, front); err != nil {
		return nil, nil, err
	}
	plan, err := replay.PlanProgram(e.state, cell, e.packages(ctx))
	if err != nil {
		return nil, nil, err
	}
	program, err := replay.Write(replay.Options{InKernel: true, Traced: true}, plan)
	isGoNBs := func(path string) bool { return strings.HasPrefix(path, "github.com/janpfeifer/gonb") }
	if err == nil && slices.ContainsFunc(program.Imports, isGoNBs) {
		err = &engine.Failure{Name: engine.Refused, Cell: cell.Number,
			Message: "a cell that uses GoNB's own packages cannot be traced"}
	}
	return program, plan, err
}
