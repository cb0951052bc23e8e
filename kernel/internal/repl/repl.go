package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/peterh/liner"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/session"
)

const greeting = `Go, with lib and the standard library imported for you. Try prob.EmptyBoxes(10).
Tab completes, %vars lists your variables, Ctrl-C stops a cell, Ctrl-D leaves.`

type repl struct {
	session *session.Session
	editor  *liner.State
	history *os.File // nil if there is nowhere to keep it
	lines   []string // of the cell being typed
}

// Loop reads and runs cells until the end of input, or of ctx.
func Loop(ctx context.Context, s *session.Session) error {
	ordinary, err := liner.TerminalMode()
	if err != nil {
		return err
	}
	r := &repl{session: s, editor: liner.NewLiner(), history: openHistory()}
	defer r.editor.Close()
	editing, err := liner.TerminalMode()
	if err != nil {
		return err
	}
	r.editor.SetCtrlCAborts(true)
	r.editor.SetMultiLineMode(true)
	r.editor.SetTabCompletionStyle(liner.TabPrints)
	r.editor.SetWordCompleter(func(line string, at int) (string, []string, string) { return r.complete(ctx, line, at) })
	if r.history != nil {
		defer r.history.Close()
		_, _ = r.editor.ReadHistory(r.history) // what could be read is kept
	}
	_, _ = os.Stdout.WriteString(greeting + "\n")
	for number := 1; ; number++ {
		source, err := r.read(ctx, number)
		if errors.Is(err, io.EOF) || ctx.Err() != nil {
			fmt.Println()
			return nil
		}
		if err = errors.Join(err, ordinary.ApplyMode()); err != nil {
			return err
		}
		front := newTerminal()
		failure := front.run(ctx, s, engine.Cell{Source: source, Number: number})
		if front.midLine { // the prompt would erase it
			fmt.Println()
		}
		if failure != nil {
			fmt.Fprintln(os.Stderr, failure)
			if word := strings.TrimSuffix(strings.TrimSpace(source), "()"); word == "exit" || word == "quit" {
				fmt.Fprintln(os.Stderr, "hint: Ctrl-D leaves")
			}
		}
		if err := editing.ApplyMode(); err != nil {
			return err
		}
	}
}

// read returns a cell: one line, or more while something is open. Ctrl-C starts it afresh.
func (r *repl) read(ctx context.Context, number int) (string, error) {
	for r.lines = nil; ; {
		prompt := fmt.Sprintf("[%d] ", number)
		if r.lines != nil {
			prompt = fmt.Sprintf("%*s ", len(prompt)-1, "...")
		}
		line, err := r.prompt(ctx, prompt)
		if errors.Is(err, liner.ErrPromptAborted) {
			r.lines = nil
			continue
		}
		blank := strings.TrimSpace(line) == ""
		if err != nil {
			return "", err
		} else if !blank {
			r.remember(line)
		} else if r.lines == nil {
			continue
		}
		r.lines = append(r.lines, line)
		source := strings.Join(r.lines, "\n")
		cell := cellsrc.Parse(source)
		if untilBlank := cell.Foreign || cell.MainLine > 0; !cell.Unfinished() && (blank || !untilBlank) {
			return source, nil
		}
	}
}

// prompt gives up when ctx ends, which the editor cannot be told to do.
func (r *repl) prompt(ctx context.Context, prompt string) (string, error) {
	type answer struct {
		line string
		err  error
	}
	answered := make(chan answer, 1)
	go func() {
		line, err := r.editor.Prompt(prompt)
		answered <- answer{line, err}
	}()
	select {
	case a := <-answered:
		return a.line, a.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func (r *repl) complete(ctx context.Context, line string, at int) (head string, matches []string, tail string) {
	head, tail = string([]rune(line)[:at]), string([]rune(line)[at:])
	if strings.TrimSpace(head) == "" || strings.HasSuffix(head, " ") { // as in pasted code
		return head, []string{"    "}, tail
	}
	above := strings.Join(append(r.lines[:len(r.lines):len(r.lines)], ""), "\n")
	found, _ := r.session.Complete(ctx, above+line, len(above+head)) // then nothing is offered
	return head[:min(len(head), max(0, found.Start-len(above)))], found.Matches, tail
}

func (r *repl) remember(line string) {
	r.editor.AppendHistory(line)
	if r.history != nil {
		fmt.Fprintln(r.history, line)
	}
}

// openHistory opens the file for appending, so that two REPLs at once both keep their lines.
func openHistory() *os.File {
	state := os.Getenv("XDG_STATE_HOME")
	if state == "" {
		home, err := os.UserHomeDir()
		if err != nil {
			return nil
		}
		state = filepath.Join(home, ".local", "state")
	}
	if os.MkdirAll(filepath.Join(state, "lectern"), 0o700) != nil {
		return nil
	}
	file, _ := os.OpenFile(filepath.Join(state, "lectern", "history"), os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	return file
}
