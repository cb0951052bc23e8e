package scratch

import (
	"context"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"lectern/kernel/internal/course"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/scratch/process"
	"lectern/kernel/internal/testenv"
)

// A transcript is a front that writes down what a terminal would show.
type transcript struct {
	mu      sync.Mutex
	text    strings.Builder
	outputs []notebook.Output
	traces  []string
	answers []string
	onInput func()
	onText  func(string)
}

func (t *transcript) Output(o notebook.Output) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if html, _ := o.Data.Text("text/html"); strings.HasPrefix(html, `<div class="lectern-trace"`) {
		t.traces = append(t.traces, html)
		return
	}
	t.outputs = append(t.outputs, o)
	if plain, ok := o.Data.Text("text/plain"); ok {
		o.Text = plain + "\n"
	}
	t.text.WriteString(o.Text)
	if t.onText != nil {
		t.onText(o.Text)
	}
}

func (t *transcript) Input(ctx context.Context, _ string, _ bool) (answer string, err error) {
	if t.onInput != nil {
		t.onInput()
		<-ctx.Done()
		return "", ctx.Err()
	}
	if len(t.answers) == 0 {
		return "", io.EOF
	}
	answer, t.answers = t.answers[0], t.answers[1:]
	return answer, nil
}

// A bench is an engine under test.
type bench struct {
	*Engine
	t     *testing.T
	count int
	route Route

	traces bool
}

var allTraced = flag.Bool("traced", false, "trace every cell, which must make no difference")

var ourCourse = course.Course{Dir: filepath.Clean(testenv.Root()), Builtin: true} // so not watched for edits

func newBench(t *testing.T) *bench {
	t.Helper()
	return newBenchWith(t, Options{Course: ourCourse})
}

// onBothRoutes runs a test with plugins and without, in parallel.
func onBothRoutes(t *testing.T, test func(*testing.T, *bench)) {
	t.Parallel()
	for name, noPlugins := range map[string]string{"plugins": "", "replay": "the test says so"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, newBenchWith(t, Options{Course: ourCourse, NoPlugins: noPlugins}))
		})
	}
}

func newBenchWith(t *testing.T, options Options) *bench {
	t.Helper()
	options.Dir = t.TempDir()
	e := New(options)
	t.Cleanup(e.Close)
	e.onDecline = func(why process.Declined) { t.Log("the interpreter declined:", why) }
	if err := e.Ready(t.Context(), io.Discard); err != nil {
		t.Fatal(err)
	}
	if why := e.build.NoPlugins; why != options.NoPlugins && os.Getenv("LECTERN_NO_PLUGINS") == "" {
		if strings.Contains(why, "this Go") {
			t.Fatal(why)
		}
		testenv.Missing(t, "scratch cells cannot be compiled: "+why)
	}
	return &bench{Engine: e, t: t, traces: *allTraced}
}

// try returns what a cell shows, with any failure last.
func (b *bench) try(source string) string { return b.tryWith(b.t.Context(), source, &transcript{}) }

func (b *bench) tryWith(ctx context.Context, source string, front *transcript) string {
	b.count++
	var err error
	if source = strings.TrimSuffix(source, "\n"); source == "%vars" {
		err = b.ListVariables(ctx, front)
	} else {
		b.route, err = b.Execute(ctx, engine.Cell{Source: source, Number: b.count, Traced: b.traces}, front)
	}
	if err != nil {
		return front.text.String() + "error: " + err.Error() + "\n"
	}
	return front.text.String()
}

func (b *bench) want(source, want string) {
	b.t.Helper()
	if got := strings.TrimSuffix(b.try(source), "\n"); got != want {
		b.t.Errorf("%s\ngave\n%s\nwant\n%s", source, got, want)
	}
}

// Each case is a script and what the compiler prints for it. Most of them are wrong in plain Yaegi.
func TestCases(t *testing.T) {
	t.Parallel()
	scripts, _ := filepath.Glob("testdata/cases/*.cells")
	if len(scripts) < 81 {
		t.Fatalf("only %d cases", len(scripts))
	}
	for _, script := range scripts {
		name := strings.TrimSuffix(script, ".cells")
		t.Run(filepath.Base(name), func(t *testing.T) {
			source, err := os.ReadFile(script)
			want, err2 := os.ReadFile(name + ".out")
			if err != nil || err2 != nil {
				t.Fatal(err, err2)
			}
			onBothRoutes(t, func(t *testing.T, b *bench) {
				got := ""
				for _, cell := range strings.Split(string(source), "// %%\n")[1:] {
					got += b.try(cell)
				}
				if got != string(want) {
					t.Errorf("got\n%s\nwant\n%s", got, want)
				}
			})
		})
	}
}
