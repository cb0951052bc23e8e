// Package session runs the cells of one notebook, and knows nothing of who asks or how.
package session

import (
	"context"
	"errors"
	"io"
	"strings"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/course"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/gonb"
	"lectern/kernel/internal/scratch"
	"lectern/kernel/internal/scratch/model"
	"lectern/kernel/internal/testcell"
)

// Options say where a session runs.
type Options struct {
	Dir    string // the cells' working folder
	Course course.Course
	Style  Style
	// NoPlugins, unless "", is a reason to do without plugins where they would work.
	NoPlugins string
	// WholeEcho leaves long slices unabridged, for output that another program may read.
	WholeEcho bool

	// For a front where someone types: completion is wanted, and widgets may be.
	Interactive bool
	KernelID    string            // Jupyter's name for the kernel
	Comm        func(engine.Comm) // takes messages for widgets
}

// A Session holds what a notebook's cells have declared. Its engines start when first needed.
// Only SendComm may be called while another method runs.
type Session struct {
	gonb    *gonb.Kernel
	scratch *scratch.Engine

	interactive bool
	router      model.Router
	lastRoute   string
	goflags     string      // of the last %goflags
	lastMain    engine.Cell // for a test with cases
}

// New returns an empty session, which must be closed.
func New(options Options) *Session {
	s := &Session{router: model.Router{Style: options.Style}, interactive: options.Interactive}
	s.gonb = gonb.New(gonb.Options{
		Dir: options.Dir, Course: options.Course,
		Complete: options.Interactive, KernelID: options.KernelID, Comm: options.Comm,
	})
	s.scratch = scratch.New(scratch.Options{
		Dir: options.Dir, Course: options.Course, NoPlugins: options.NoPlugins, WholeEcho: options.WholeEcho,
		Workspace: s.gonb.Workspace, Fetch: s.gonb.Fetch,
	})
	return s
}

// Ready does any one-time building that the cell needs, saying so on log, so that a time limit
// on Execute measures the cell alone.
func (s *Session) Ready(ctx context.Context, cell engine.Cell, log io.Writer) error {
	parsed := cell.Parts()
	if parsed.HasStatements() || s.router.Offers(parsed) {
		if err := s.scratch.Warm(ctx, log); err != nil || len(parsed.Commands) == 0 {
			return err
		}
	}
	return s.gonb.Warm(ctx, log)
}

// Execute runs a cell; ending ctx interrupts it. Any error is an *engine.Failure.
func (s *Session) Execute(ctx context.Context, cell engine.Cell, front engine.Front) error {
	cell.Source = strings.ReplaceAll(cell.Source, "\r\n", "\n")
	if testcell.IsTest(cell.Source) {
		cell.Source = testcell.CallingGoTests(cell.Source)
	}
	cell = cell.Parsed()
	if s.router.Style != Stock {
		cell = s.scratch.WithNegations(ctx, cell, engine.Notices{Front: front})
	}
	// Commands can change what the Go means, so those that concern scratch cells come before its route is chosen.
	if parts := cell.Parts(); parts.Has(cellsrc.Shared...) && !parts.Foreign {
		var err error
		cell.Traced = cell.Traced || parts.Has("trace")
		if cell, err = s.runCommands(ctx, cell, front); err != nil {
			return err
		}
	}
	if testcell.OpenCases(cell.Source) != nil && cell.Traced {
		return &engine.Failure{Name: engine.Refused, Cell: cell.Number,
			Message: "a test with cases cannot be traced: put %trace in the cell of main, and type a case's input"}
	} else if testcell.OpenCases(cell.Source) != nil {
		return s.tryCases(ctx, cell, front)
	}
	err := s.run(ctx, cell, testcell.HasRaceLine(cell.Source), front)
	failure, failed := errors.AsType[*engine.Failure](err)
	if cell.Parts().HasMain() && (!failed || failure.Name != engine.CompileError) {
		s.lastMain, s.lastMain.Traced = cell, false
	}
	return err
}

// run gives a cell to its engine.
func (s *Session) run(ctx context.Context, cell engine.Cell, race bool, front engine.Front) error {
	isScratch, err := s.router.Route(cell, s.scratch.Source(ctx, engine.Notices{Front: front}))
	switch {
	case err != nil:
		return err
	case isScratch && (race || cell.Input != nil):
		return &engine.Failure{Name: engine.Refused, Cell: cell.Number, Message: needsOwnProgram}
	case isScratch:
		return s.onScratch(ctx, cell, front)
	case cell.Traced:
		return s.traceProgram(ctx, cell, race, front)
	case race:
		return s.withRaceDetector(ctx, cell, front)
	}
	return s.onGoNB(ctx, cell, front)
}

// NoPlugins says why scratch cells that have run could not be compiled as plugins, or is "".
func (s *Session) NoPlugins() string { return s.scratch.NoPlugins() }

// SendComm passes a widget's message to the program that made it.
func (s *Session) SendComm(comm engine.Comm) { s.gonb.SendComm(comm) }

// Close ends the session's processes and removes its files.
func (s *Session) Close() {
	s.scratch.Close()
	s.gonb.Close()
}
