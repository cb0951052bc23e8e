// Package engine holds what the session and its engines, GoNB and scratch, say to each other.
package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/notebook"
)

// A Cell is source to run.
type Cell struct {
	Source string
	Number int // what the user knows it by: its place in the file, or its count in Jupyter
	// Given marks a lecturer's code in a student's session. No variable hides from it a built-in name, or
	// one that other such code declares.
	Given bool
	// Strict marks a cell that is checked as GoNB would check it: an unused variable is an error.
	Strict bool
	// Traced marks a cell whose steps are to be recorded.
	Traced bool
	// Input, unless nil, is all of the standard input of the cell's program.
	Input []byte

	parsed string // the Source that parts were made from
	parts  *cellsrc.Cell
}

// Parsed returns the cell with its parts at hand, so that all who get it share one parse.
func (c Cell) Parsed() Cell {
	if c.parts == nil || c.parsed != c.Source {
		parts := cellsrc.Parse(c.Source)
		c.parts, c.parsed = &parts, c.Source
	}
	return c
}

// Parts returns the cell's commands, declarations and statements, which must not be changed.
func (c Cell) Parts() cellsrc.Cell { return *c.Parsed().parts }

// A Front is whoever shows a running cell. Its methods may be called from several goroutines,
// but not after the cell has ended.
type Front interface {
	Output(notebook.Output)
	// Input asks for a line, which it returns without the newline. It returns io.EOF where
	// nobody can answer, and gives up when ctx ends.
	Input(ctx context.Context, prompt string, password bool) (string, error)
}

// The names of failures.
const (
	CompileError = "CompileError"
	Panic        = "Panic"
	ExitError    = "ExitError"
	Interrupted  = "Interrupted"
	WrongOutput  = "WrongOutput"  // of a homework's program
	CommandError = "CommandError" // a magic or a ! line
	Refused      = "Refused"      // we cannot give the compiler's answer
	KernelError  = "KernelError"  // not the cell's fault
)

// A Failure is why a cell did not run to its end.
type Failure struct {
	Name    string
	Message string   // one line
	Cell    int      // the Number of the cell at fault, which may be an earlier one; 0 if unknown
	Line    int      // from 1, within that cell; 0 if unknown
	Detail  []string // further lines: source, more errors, the stack
}

// Interruption is the failure of a cell that was interrupted.
func Interruption() *Failure { return &Failure{Name: Interrupted, Message: "interrupted"} }

func (f *Failure) Error() string { return strings.Join(f.lines(), "\n") }

// Output is the failure as a notebook shows it.
func (f *Failure) Output() notebook.Output {
	return notebook.Output{Type: notebook.Error, ErrorName: f.Name, ErrorValue: f.Message, Traceback: f.lines()}
}

func (f *Failure) lines() []string {
	head := f.Message
	if f.Line > 0 {
		head = fmt.Sprintf("cell %d, line %d: %s", f.Cell, f.Line, head)
	}
	return append([]string{head}, f.Detail...)
}

// A Completion offers replacements for the source's bytes from Start to End.
type Completion struct {
	Matches    []string
	Start, End int
}

// A Comm is a message between a widget in the browser and the program that made it.
type Comm struct {
	Type    string // comm_open, comm_msg or comm_close
	Content json.RawMessage
}

// Discard is a front that shows nothing and has no input.
var Discard Front = discard{}

type discard struct{}

func (discard) Output(notebook.Output) {}

func (discard) Input(context.Context, string, bool) (string, error) { return "", io.EOF }

// Notices is a writer whose text reaches the front as standard error.
type Notices struct{ Front }

func (n Notices) Write(p []byte) (int, error) {
	n.Output(notebook.Stderr(string(p)))
	return len(p), nil
}

// Advise shows a hint, unless it is "". It is a display, since graders take standard error for a failure.
func Advise(show func(notebook.Output), hint string) {
	if hint != "" {
		show(notebook.Output{Type: notebook.DisplayData, Data: notebook.TextBundle(map[string]string{"text/plain": hint})})
	}
}
