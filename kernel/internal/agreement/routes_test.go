package agreement

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/judge"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/sandbox"
	"lectern/kernel/internal/session"
	"lectern/kernel/internal/testenv"
	"lectern/kernel/internal/testenv/testpackages"
)

// A screen keeps all that a cell shows but standard error, and types the lines that it has.
type screen struct {
	mu    sync.Mutex
	text  string
	lines *[]string
}

var traces atomic.Int64

// isTraced chooses a third of the cells by their text. To trace one must make no difference.
func isTraced(source string) bool { return crc32.ChecksumIEEE([]byte(source))%3 == 0 }

func (s *screen) Output(o notebook.Output) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if html, _ := o.Data.Text("text/html"); strings.HasPrefix(html, `<div class="lectern-trace"`) {
		traces.Add(1)
	} else if plain, ok := o.Data.Text("text/plain"); ok {
		s.text += plain + "\n"
	} else if o.Name == "stdout" && !strings.HasPrefix(o.Text, ". removed") {
		s.text += o.Text
	}
}

func (s *screen) Input(context.Context, string, bool) (line string, err error) {
	if len(*s.lines) == 0 {
		return "", io.EOF
	}
	line, *s.lines = (*s.lines)[0], (*s.lines)[1:]
	return line, nil
}

// A result is what a cell has shown, and its failure.
type result struct {
	shown   string
	failure *engine.Failure
}

func resultOf(front *screen, err error) result {
	failure, _ := errors.AsType[*engine.Failure](err)
	return result{front.text, failure}
}

// String is what the plain program prints for the same.
func (r result) String() string {
	if r.failure != nil {
		return r.shown + r.failure.Name + "\n"
	}
	return r.shown
}

// isRefusal holds for the one way in which a kernel without plugins may differ.
func (r result) isRefusal() bool {
	return r.failure != nil && r.failure.Name == engine.Refused && strings.HasPrefix(r.failure.Message, "this cell needs ")
}

// kernel returns a function that runs the next cell of a new session.
func kernel(t *testing.T, style session.Style, plugins, traced bool, input []string) func(source string, number int) result {
	options := session.Options{Dir: t.TempDir(), Course: testpackages.Course, Style: style}
	if plugins {
		testenv.Need(t, "gcc")
	} else {
		options.NoPlugins = "the test says so"
	}
	s := session.New(options)
	t.Cleanup(s.Close)
	return func(source string, number int) result {
		front := &screen{lines: &input}
		return resultOf(front, s.Execute(t.Context(), engine.Cell{Source: source, Number: number, Traced: traced && isTraced(source)}, front))
	}
}

var theJudge = sync.OnceValues(func() (*judge.Judge, error) {
	box, _ := sandbox.Find() // the results are the same without one
	return judge.New(context.Background(), testpackages.Course, box)
})

func TestMain(m *testing.M) {
	m.Run()
	if j, err := theJudge(); err == nil {
		_ = j.Close()
	}
}

const source = `// %%%%
// BEGIN SOLUTION
var %s int
// END SOLUTION

// %%%%
// TEST state: 1 point
// LIMIT: 20s
//gonb:%%%%
check.Equal("state", fmt.Sprintln(%s), %q)
`

// grade hands in cells as the answer to a test that prints some values, and returns what is wrong with its verdict.
// The test is one that Run All passes, or else one that it fails.
func grade(t *testing.T, cells []string, names, values, shown string, passes bool) error {
	want, expected := judge.Passed, shown
	if !passes {
		want, expected = judge.Wrong, "not "+shown
	}
	path := filepath.Join(t.TempDir(), "hw.nb.go")
	written := os.WriteFile(path, fmt.Appendf(nil, source, names, values, expected), 0o666)
	a, read := assignment.Read(path)
	j, found := theJudge()
	if err := errors.Join(written, read, found); err != nil {
		return err
	}
	nb := a.Release()
	nb.Cells[0].Source = cells[0]
	for i, cell := range cells[1:] {
		nb.Cells = slices.Insert(nb.Cells, 1+i, &notebook.Cell{Type: notebook.Code, Source: cell})
	}
	outcomes, err := j.Try(t.Context(), a, nb)
	if err != nil || outcomes[0].Verdict != want || !passes && !strings.Contains(outcomes[0].Message, fmt.Sprintf("%q, want", shown)) {
		return fmt.Errorf("the grader gives %v, %v; want %s with %q", outcomes, err, want, shown) //nolint:errorlint // it may be nil
	}
	return nil
}
