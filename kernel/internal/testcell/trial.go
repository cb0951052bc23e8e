package testcell

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/scratch/typecheck"
)

// A Trial is a student's own run of an answer on the open cases of a test, in a kernel or in the page.
type Trial struct {
	Cases []Case

	test   int // the number of its cell
	main   engine.Cell
	mu     sync.Mutex
	output strings.Builder // of the case that is running
}

// NewTrial takes the last cell above the test that has a main, if there is one. Its error is an *engine.Failure.
func NewTrial(folder fs.FS, test, answer engine.Cell) (*Trial, error) {
	cases, err := ReadCases(folder, OpenCases(test.Source))
	if at := slices.IndexFunc(cases, func(c Case) bool { return c.WantName == "" }); at >= 0 {
		err = fmt.Errorf("there is no .out beside %s; in a source, lectern assign takes it from the solution",
			cases[at].Name)
	}
	if err == nil && !answer.Parts().HasMain() {
		err = errors.New("this test runs your func main: run the cell that has it first")
	}
	if err != nil {
		return nil, &engine.Failure{Name: engine.Refused, Cell: test.Number, Message: err.Error()}
	}
	return &Trial{Cases: cases, test: test.Number, main: typecheck.Keeping(answer, cellsrc.Chunk.IsMain, false)}, nil
}

// Begin returns the program to run for a case, with its input.
func (t *Trial) Begin(i int) engine.Cell {
	t.output.Reset()
	program := t.main
	program.Input = append([]byte{}, t.Cases[i].Input...)
	return program
}

// Keep takes an output of that program, and reports whether it is one to compare rather than to show.
func (t *Trial) Keep(o notebook.Output) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if o.Name == "stdout" {
		t.output.WriteString(o.Text)
	}
	return o.Name == "stdout"
}

// End takes the failure of that program, if it had one, and returns that of the test.
func (t *Trial) End(i int, err error) error {
	c := t.Cases[i]
	if failure, ok := errors.AsType[*engine.Failure](err); ok && failure.Name != engine.CompileError {
		told := *failure
		told.Detail = append(slices.Clip(told.Detail), "The input was "+c.Name+".")
		return &told
	}
	if difference := c.Difference(t.output.String()); err == nil && difference != "" {
		return &engine.Failure{Name: engine.WrongOutput, Cell: t.test, Message: c.Name + ": " + difference,
			Detail: []string{fmt.Sprintf("The program is the main of cell %d.", t.main.Number)}}
	}
	return err
}

// Success is what the test shows after its last case.
func (t *Trial) Success() notebook.Output {
	return notebook.Stdout(fmt.Sprintf("The main of cell %d passes %d of %[2]d cases.\n", t.main.Number, len(t.Cases)))
}
