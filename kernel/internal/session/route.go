package session

import (
	"cmp"
	"context"
	"io"
	"strings"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/scratch"
	"lectern/kernel/internal/scratch/model"
)

// A Style says where cells of declarations alone go: see model.Style.
type Style = model.Style

// The styles.
const (
	Undecided = model.Undecided
	Stock     = model.Stock
	Scratch   = model.Scratch
)

// StyleOf chooses the style for a notebook whose cells are known beforehand.
func StyleOf(book *notebook.Notebook) Style {
	for _, cell := range book.Cells {
		if cell.Type == notebook.Code && cellsrc.Parse(cell.Source).HasStatements() {
			return Scratch
		}
	}
	return Stock
}

const routeGoNB = "gonb"

func (s *Session) ran(route string) {
	if route != "" {
		s.lastRoute = route
	}
}

func (s *Session) onScratch(ctx context.Context, cell engine.Cell, front engine.Front) (err error) {
	if cell, err = s.runCommands(ctx, cell, front); err != nil {
		return err
	}
	route, err := s.scratch.Execute(ctx, cell, front)
	s.ran(string(route))
	return err
}

func (s *Session) onGoNB(ctx context.Context, cell engine.Cell, front engine.Front) error {
	parsed := cell.Parts()
	hasGo := len(parsed.Chunks) > 0 || parsed.IsProgram()
	if hasGo || parsed.Has("ls", "list") {
		if err := s.share(ctx, front); err != nil {
			return err
		}
	}
	if hasGo {
		s.ran(routeGoNB)
	}
	heard := &listener{Front: front}
	declared, err := s.gonb.Execute(ctx, cell, heard)
	if declared {
		s.scratch.Adopt(cell)
	}
	if _, call := parsed.LastCall(cell.Source); call != "" && err == nil && !heard.hasShown.Load() {
		if state, packages := s.scratch.Source(ctx, io.Discard)(true); state != nil {
			engine.Advise(front.Output, state.Hint(cell, packages))
		}
	}
	return err
}

// traceProgram runs a cell in GoNB's place, since GoNB cannot trace.
func (s *Session) traceProgram(ctx context.Context, cell engine.Cell, race bool, front engine.Front) error {
	if parts := cell.Parts(); race || s.router.CustomBuild || parts.Has(cellsrc.OwnProgram...) || len(parts.Args()) > 0 {
		return &engine.Failure{Name: engine.Refused, Cell: cell.Number,
			Message: "a traced cell cannot have arguments, %goflags, the race detector, %test, %exec, %wasm or %capture"}
	}
	if err := s.share(ctx, front); err != nil {
		return err
	}
	compiled, err := s.scratch.TraceProgram(ctx, cell, front)
	if !compiled {
		return err
	}
	s.ran(string(scratch.Replayed))
	s.scratch.Adopt(cell)
	return cmp.Or(s.gonb.Declare(context.WithoutCancel(ctx), cell), err)
}

// share brings GoNB's declarations up to date with those of scratch cells.
func (s *Session) share(ctx context.Context, front engine.Front) error {
	share := s.scratch.Share(ctx)
	if len(share.Remove) > 0 {
		if err := s.gonb.Start(ctx, front); err != nil {
			return err
		}
		if _, err := s.gonb.Execute(ctx, engine.Cell{Source: "%rm " + strings.Join(share.Remove, " ")}, engine.Discard); err != nil {
			return err
		}
	}
	for _, cell := range share.Cells {
		if err := s.gonb.Declare(ctx, cell); err != nil {
			return err
		}
	}
	share.Done()
	return nil
}
