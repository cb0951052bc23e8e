package scratch

import (
	"context"
	"errors"
	"fmt"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/scratch/allow"
	"lectern/kernel/internal/scratch/effects"
	"lectern/kernel/internal/scratch/instrument"
	"lectern/kernel/internal/scratch/model"
	"lectern/kernel/internal/scratch/process"
	"lectern/kernel/internal/scratch/protocol"
	"lectern/kernel/internal/scratch/replay"
	"lectern/kernel/internal/scratch/typecheck"
)

// A Route is how a cell was run.
type Route string

// The routes. A cell that failed its checks has none.
const (
	Interpreted Route = "yaegi"
	Compiled    Route = "compiled" // as a plugin
	Replayed    Route = "replay"
)

// Execute runs a cell, whose commands must have been left blank; ending ctx interrupts it. Any
// error is an *engine.Failure.
func (e *Engine) Execute(ctx context.Context, cell engine.Cell, front engine.Front) (_ Route, err error) {
	cell = cell.Parsed()
	e.sources[cell.Number] = cell.Source
	if err := e.fetch(ctx, cell, front); err != nil {
		return "", e.explain(ctx, err, cell.Number)
	}
	if cell.Traced {
		steps := &tracing{Front: front}
		defer func() { e.showTrace(steps, cell.Number, err) }()
		front = steps
	}
	ran, err := e.execute(ctx, cell, front, false)
	if ran.Echo != nil && err == nil {
		front.Output(notebook.Output{Type: notebook.ExecuteResult, Data: notebook.TextBundle(ran.Echo), ExecutionCount: cell.Number})
	}
	return ran.route, err
}

// A run is a unit, and what became of it.
type run struct {
	*model.Run
	model.Outcome
	serial    int
	raw       bool // %vars is to call none of the notebook's methods
	wholeEcho bool
	isTraced  bool
	route     Route
}

// execute returns the cell's last run.
func (e *Engine) execute(ctx context.Context, cell engine.Cell, front engine.Front, raw bool) (r *run, err error) {
	r = &run{}
	if err := e.start(ctx, front); err != nil {
		return r, e.explain(ctx, err, cell.Number)
	}
	e.state, err = e.state.Execute(cell, e.packages(ctx), func(planned *model.Run) (*model.Outcome, error) {
		e.serial++
		r = &run{Run: planned, serial: e.serial, raw: raw || planned.PrintingWrites, wholeEcho: e.options.WholeEcho}
		r.isTraced = cell.Traced && !planned.Prelude
		err := e.run(ctx, r, front)
		if r.route == "" {
			return nil, err
		}
		return &r.Outcome, err // even if the program has died: the cell's declarations stand
	})
	if death, ok := errors.AsType[*process.Death](err); ok && death.Status == "exit status 0" && cell.Number != 0 {
		if lost := e.afterDeath("a cell called os.Exit"); lost != "" {
			notify(front, "the cell called os.Exit. %s", lost)
		}
		return r, nil
	} else if err != nil {
		return r, e.explain(ctx, err, cell.Number)
	}
	return r, nil
}

// unseen is the front of a prelude, whose output GoNB has shown: when it runs must make no difference.
type unseen struct{ engine.Front }

func (unseen) Output(notebook.Output) {}

func (e *Engine) run(ctx context.Context, r *run, front engine.Front) error {
	if r.EchoesNamed() {
		_ = e.build.AddLib(ctx) // without it the echo is plain
	}
	if r.EchoesImage() {
		_ = e.build.Add(ctx, typecheck.PNGPath) // likewise
	}
	if r.isTraced && !e.replays() {
		if err := e.build.Add(ctx, instrument.TracerPath); err != nil {
			return err
		}
	}
	if err := errors.Join(ctx.Err(), e.loadBundles(ctx, front)); err != nil {
		return err
	}
	for _, notice := range r.Said() {
		notify(front, "%s", notice)
	}
	shown := front
	if r.Prelude {
		shown = unseen{front}
	}
	err := e.interpret(ctx, r, shown)
	if r.route == "" && e.replays() {
		err = e.replay(ctx, r, shown, front)
	} else if r.route == "" {
		err = e.compile(ctx, r, shown)
	}
	if r.route != "" && e.replays() {
		e.keep(r, err != nil, front)
	}
	if err != nil {
		return err
	}
	return replay.Stopped(r.Unit, r.Reply, e.sources)
}

func (r *run) request() *protocol.Run {
	return &protocol.Run{
		Serial: r.serial, Keep: r.Keep(), Watch: r.Watch(), MayBeWoken: r.MayBeWoken(), Raw: r.raw,
		Images: r.EchoesImage(), WholeEcho: r.wholeEcho,
	}
}

func (r *run) mayRead() bool { return r.Traits&effects.Input != 0 }

func (e *Engine) ask(ctx context.Context, r *run, request *protocol.Run, front engine.Front) (err error) {
	e.worker.MayRead = r.mayRead()
	r.Reply, err = e.worker.Ask(ctx, protocol.Request{Run: request}, front)
	return err
}

// interpret gives the run its route if Yaegi can run it.
func (e *Engine) interpret(ctx context.Context, r *run, front engine.Front) error {
	// With plugins, new functions are compiled at once, so that the cells which call them need not wait.
	if r.isTraced || !e.replays() && (len(r.Renews()) > 0 || r.IsUncompiled()) {
		return nil
	}
	request := r.request()
	request.Program, _ = allow.Translate(r.Unit)
	if request.Program == nil || e.replays() && !e.supply(r, request) {
		return nil
	}
	err := e.ask(ctx, r, request, front)
	if why, declined := errors.AsType[process.Declined](err); !declined {
		r.route = Interpreted
	} else if e.onDecline != nil {
		e.onDecline(why)
	}
	return err
}

// compile runs the unit as a plugin.
func (e *Engine) compile(ctx context.Context, r *run, front engine.Front) error {
	err := e.build.Compile(ctx, e.worker.Folder, r.serial, e.generator.Source(r.Run, r.isTraced), func(plugin string) error {
		_, err := e.worker.Ask(ctx, protocol.Request{Load: plugin}, front)
		return err
	})
	if err != nil {
		return err
	}
	request := r.request()
	request.Renew, r.route, r.Compiled = r.Renews(), Compiled, true
	return e.ask(ctx, r, request, front)
}

func notify(front engine.Front, format string, args ...any) {
	front.Output(notebook.Stderr("lectern: " + fmt.Sprintf(format, args...) + "\n"))
}
