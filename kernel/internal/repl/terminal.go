// Package repl runs scratch cells from a terminal: one, or one after another.
package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/session"
	"lectern/kernel/internal/stdinwatch"
)

// terminal is the front of a cell whose streams are the process's own.
type terminal struct {
	input     stdinwatch.Lines
	mu        sync.Mutex
	midLine   bool
	stop      context.CancelFunc
	unwritten error // why standard output has lost some of it
}

func (t *terminal) Output(o notebook.Output) {
	t.mu.Lock()
	defer t.mu.Unlock()
	text, to := o.Text, os.Stdout
	if plain, ok := o.Data.Text("text/plain"); ok {
		if text = strings.TrimSuffix(plain, "\n") + "\n"; t.midLine {
			text = "\n" + text
		}
	}
	if o.Name == "stderr" {
		to = os.Stderr
	} else if text != "" {
		t.midLine = !strings.HasSuffix(text, "\n")
	}
	if _, err := to.WriteString(text); err != nil && to == os.Stdout {
		t.unwritten = err
		t.stop()
	}
}

func newTerminal() *terminal { return &terminal{input: stdinwatch.Lines{Read: readLine}} }

func (t *terminal) Input(ctx context.Context, _ string, _ bool) (string, error) {
	return t.input.Next(ctx)
}

// readLine reads byte by byte, and only what is there, so that it can give up without taking anything
// that is meant for the prompt.
func readLine(ctx context.Context) (string, error) {
	const pollMilliseconds = 50
	var line []byte
	for ctx.Err() == nil {
		if ready, _ := unix.Poll([]unix.PollFd{{Fd: 0, Events: unix.POLLIN}}, pollMilliseconds); ready <= 0 {
			continue
		}
		var b [1]byte
		n, _ := os.Stdin.Read(b[:])
		switch {
		case n == 0 && line == nil:
			return "", io.EOF
		case n == 0 || b[0] == '\n':
			return string(line), nil
		}
		line = append(line, b[0])
	}
	return "", ctx.Err()
}

// Eval runs one cell, which Ctrl-C interrupts.
func Eval(ctx context.Context, s *session.Session, source string) error {
	t := newTerminal()
	return t.run(stdinwatch.WithLines(ctx, &t.input), s, engine.Cell{Source: source, Number: 1})
}

func (t *terminal) run(ctx context.Context, s *session.Session, cell engine.Cell) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	t.stop = stop
	err := s.Execute(ctx, cell, t)
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.unwritten != nil {
		return fmt.Errorf("cannot write to standard output: %w", errors.Unwrap(t.unwritten))
	}
	if failure, ok := errors.AsType[*engine.Failure](err); ok && failure.Cell == cell.Number && !strings.Contains(strings.TrimSpace(cell.Source), "\n") {
		failure.Line = 0 // there is only the one, and it is quoted
	}
	return err
}
