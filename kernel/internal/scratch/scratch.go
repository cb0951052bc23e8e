// Package scratch runs scratch cells: statements and expressions outside any function, over
// variables that stay. It gives the compiler's answer or a refusal, never another answer.
//
// A cell is planned by package model, and then goes one of three ways. If it is on the allow-list, Yaegi runs
// it in the worker, a child process that holds the variables. Otherwise codegen and workerbuild make it a
// plugin of that worker or, where there are no plugins, replay makes it a program of its own.
package scratch

import (
	"context"
	"errors"
	"go/types"
	"io"
	"slices"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/course"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/codegen"
	"lectern/kernel/internal/scratch/model"
	"lectern/kernel/internal/scratch/process"
	"lectern/kernel/internal/scratch/protocol"
	"lectern/kernel/internal/scratch/typecheck"
	"lectern/kernel/internal/scratch/workerbuild"
)

// Options say where scratch cells run.
type Options struct {
	Dir    string
	Course course.Course
	// NoPlugins, unless "", is a reason to do without plugins where they would work.
	NoPlugins string
	// WholeEcho leaves long slices unabridged, for output that another program may read.
	WholeEcho bool
	// Workspace, unless nil, returns the go.work in which %% cells are built, once it has more than the course.
	Workspace func() string
	// Fetch, unless nil, adds the modules of packages to that workspace.
	Fetch func(ctx context.Context, importPaths []string, front engine.Front) error
}

// An Engine holds a notebook's scratch variables, and a copy of its declarations. It builds and
// starts nothing until a method needs it to. It is not safe for concurrent use.
type Engine struct {
	options Options
	env     []string
	state   *model.State
	backlog []func(typecheck.Packages) // what GoNB cells did before there was a builder to make sense of it
	sources cellpos.Sources            // by cell, for quoting
	build   *workerbuild.Builder
	serial  int

	worker    *process.Worker
	loaded    []string // its bundles
	generator codegen.Generator
	copies    map[*model.Variable]*model.Outcome // without plugins: the run that left each variable as it has it
	surveys   map[string]*packageSurvey          // by import path

	onDecline func(process.Declined) // for tests
}

// New returns an engine with no variables, which must be closed.
func New(options Options) *Engine {
	return &Engine{options: options, state: model.New(model.Plugins), sources: map[int]string{}}
}

// Warm builds all that scratch cells on the course commonly need, saying on log what takes time.
func (e *Engine) Warm(ctx context.Context, log io.Writer) error {
	if err := e.Ready(ctx, log); err != nil {
		return err
	}
	e.build.BuildLib(ctx)
	return ctx.Err()
}

// Ready builds the worker, if that has not been done, and catches up with GoNB's cells.
func (e *Engine) Ready(ctx context.Context, log io.Writer) (err error) {
	if e.build == nil {
		if e.build, err = workerbuild.Open(ctx, workerSource, e.options.Course, e.options.Workspace, e.options.NoPlugins, log); err != nil {
			e.build = nil
			return err
		}
		e.surveys = map[string]*packageSurvey{}
	}
	if e.replays() {
		e.state.Mode = model.Replay
	}
	for _, event := range e.backlog {
		event(e.packages(ctx))
	}
	e.backlog = nil
	return nil
}

// NoPlugins says why cells cannot be compiled as plugins. It is "" if they can, and before Ready.
func (e *Engine) NoPlugins() string {
	if e.build == nil {
		return ""
	}
	return e.build.NoPlugins
}

// packages shows the builder to the scope.
type packages struct {
	ctx context.Context
	*workerbuild.Builder
	surveys map[string]*packageSurvey
}

func (e *Engine) packages(ctx context.Context) packages { return packages{ctx, e.build, e.surveys} }

func (p packages) Import(path string) (*types.Package, error) { return p.Builder.Import(p.ctx, path) }
func (packages) HookPath() string                             { return workerbuild.HookPath }

// start makes sure of a worker that is alive and has the course as it now is.
func (e *Engine) start(ctx context.Context, front engine.Front) error {
	if e.worker != nil {
		if death := e.worker.Died(); death != nil {
			failure := e.reportDeath(death, 0)
			notify(front, "the scratch worker ended between cells: %s", failure.Error())
		}
	}
	if e.build != nil {
		if edited := e.build.Edited(ctx); edited != "" {
			if lost := e.stop(edited + " was edited"); lost != "" {
				notify(front, "%s was edited, so scratch cells start afresh. %s", edited, lost)
			}
			e.build = nil
		}
	}
	if err := e.Ready(ctx, engine.Notices{Front: front}); err != nil || e.worker != nil {
		return err
	}
	worker, err := process.Start(e.build.Worker, e.options.Dir, e.env)
	e.worker, e.loaded, e.generator, e.copies = worker, nil, codegen.Generator{}, map[*model.Variable]*model.Outcome{}
	return err
}

// stop ends the worker and forgets the variables. It returns a sentence on those, or "".
func (e *Engine) stop(why string) string {
	e.closeWorker()
	state, lost := e.state.Restart(why)
	e.state = state
	return lostSentence(lost)
}

// afterDeath is stop for a program that has died. Without plugins the variables outlive it.
func (e *Engine) afterDeath(why string) string {
	if !e.replays() {
		return e.stop(why)
	}
	if e.worker.Died() != nil {
		e.closeWorker()
	}
	return ""
}

func (e *Engine) closeWorker() {
	if e.worker != nil {
		_ = e.worker.Close() // at worst a temporary folder stays
		e.worker = nil
	}
}

// loadBundles gives the worker the packages that the builder has built.
func (e *Engine) loadBundles(ctx context.Context, front engine.Front) error {
	for _, bundle := range e.build.Bundles {
		if !slices.Contains(e.loaded, bundle) {
			if _, err := e.worker.Ask(ctx, protocol.Request{Load: bundle}, front); err != nil {
				return err
			}
			e.loaded = append(e.loaded, bundle)
		}
	}
	return nil
}

// tell passes a setting to the worker, if there is one. If it has died, the next cell says so.
func (e *Engine) tell(request protocol.Request) error {
	if alive := e.worker != nil && e.worker.Died() == nil; !alive {
		return nil
	}
	_, err := e.worker.Ask(context.Background(), request, nil)
	if _, declined := errors.AsType[process.Declined](err); declined {
		return err
	}
	return nil
}

// Dir returns the cells' working folder.
func (e *Engine) Dir() string { return e.options.Dir }

// Chdir changes the cells' working folder.
func (e *Engine) Chdir(dir string) error {
	e.options.Dir = dir
	return e.tell(protocol.Request{Chdir: dir})
}

// Setenv sets a variable of the cells' environment.
func (e *Engine) Setenv(name, value string) error {
	e.env = append(e.env, name+"="+value)
	return e.tell(protocol.Request{Setenv: []string{name + "=" + value}})
}

// Reset forgets all variables and declarations, and ends any goroutines.
func (e *Engine) Reset() {
	e.stop("")
	e.state, e.backlog = model.New(e.state.Mode), nil
}

// Close ends the worker and removes its files.
func (e *Engine) Close() { e.stop("the session was closed") }
