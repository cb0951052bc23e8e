// Package runner runs whole notebooks, each in a fresh session, with nobody watching.
package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"lectern/kernel/internal/course"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/session"
	"lectern/kernel/internal/stdinwatch"
)

// skipTag marks a cell that is not run, as it does for nbconvert. Its stored outputs stay.
const skipTag = "skip-execution"

// Options say how notebooks are run. The zero value runs them silently, with no time limit.
type Options struct {
	Timeout  time.Duration // for each cell
	Progress io.Writer     // takes notices and, if it is a terminal, a line of progress
	// Stdout and Stderr take what cells print, notebook after notebook in the order given.
	Stdout, Stderr io.Writer
	Stdin          io.Reader // answers cells that read, if there is only one notebook
	// Begin, if set, is called as each cell begins, with its number from 1, possibly from several goroutines.
	Begin func(index, cell int)
	// Done, if set, is called as each notebook ends, possibly from several goroutines.
	Done func(index int, err error)
}

// RunAll runs notebooks in parallel and replaces their outputs in memory. It returns an error, or
// nil, for each; a cell's failure is a *notebook.CellError, and ends only its own notebook.
func RunAll(ctx context.Context, books []*notebook.Notebook, options Options) []error {
	console := newConsole(books, options)
	defer console.close()
	errs := make([]error, len(books))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, book := range books {
		group.Go(func() error {
			errs[i] = run(ctx, book, options.Timeout, console.lanes[i])
			console.lanes[i].finish()
			if options.Done != nil {
				options.Done(i, errs[i])
			}
			return nil
		})
	}
	_ = group.Wait() // the errors are in errs
	return errs
}

var errTimeout = errors.New("timeout")

func run(ctx context.Context, book *notebook.Notebook, timeout time.Duration, out *lane) error {
	if err := book.RequireGo(); err != nil {
		return err
	}
	c, err := course.Find(ctx, book.Path)
	if err != nil {
		return fmt.Errorf("%s: %w", book.Path, err)
	}
	s := session.New(session.Options{Dir: filepath.Dir(book.Path), Course: c, Style: session.StyleOf(book)})
	defer s.Close()
	for _, cell := range book.Cells {
		if !cell.HasTag(skipTag) {
			cell.Outputs, cell.ExecutionCount = nil, 0
		}
	}
	count := 0
	for i, cell := range book.Cells {
		if cell.Type != notebook.Code || strings.TrimSpace(cell.Source) == "" || cell.HasTag(skipTag) {
			continue
		}
		code := engine.Cell{Source: cell.Source, Number: i + 1}
		err := s.Ready(ctx, code, out.console)
		if ctx.Err() != nil {
			return fmt.Errorf("%s: interrupted", book.Path)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", book.Path, err)
		}
		count++
		cell.ExecutionCount = count
		out.begin(i)
		if err := runCell(ctx, s, code, timeout, &recorder{book: book, cell: cell, lane: out}); err != nil {
			return err
		}
	}
	return nil
}

func runCell(ctx context.Context, s *session.Session, code engine.Cell, timeout time.Duration, front *recorder) error {
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, timeout, errTimeout)
		defer cancel()
	}
	err := s.Execute(stdinwatch.WithLines(ctx, &front.lane.input), code, front)
	defer front.flush()
	failure, failed := errors.AsType[*engine.Failure](err)
	switch {
	case errors.Is(context.Cause(ctx), errTimeout): // even if the program then ended politely
		failure = &engine.Failure{Name: engine.Interrupted, Message: fmt.Sprintf("timed out after %v; --timeout gives a cell longer", timeout)}
	case ctx.Err() != nil:
		failure = engine.Interruption()
	case !failed:
		return err
	}
	front.Output(failure.Output())
	if ctx.Err() == nil && failure.Name != engine.KernelError && front.cell.HasTag("raises-exception") {
		return nil
	}
	return locate(front.book.Path, code.Number, failure)
}

// locate names the cell that ran, even when the line at fault is in an earlier one.
func locate(path string, number int, f *engine.Failure) error {
	unplaced := *f
	unplaced.Line = 0
	if f.Line > 0 && f.Cell != number {
		unplaced.Message += fmt.Sprintf(" (at cell %d, line %d)", f.Cell, f.Line)
		return &notebook.CellError{Path: path, Cell: number, Err: &unplaced}
	}
	return &notebook.CellError{Path: path, Cell: number, Line: f.Line, Err: &unplaced}
}
