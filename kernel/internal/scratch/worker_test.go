package scratch

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lectern/kernel/internal/course"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/testenv"
)

// interrupt runs a cell until it prints "go".
func (b *bench) interrupt(source string) string {
	ctx, cancel := context.WithCancel(b.t.Context())
	defer cancel()
	return b.tryWith(ctx, source, &transcript{onText: func(text string) {
		if strings.Contains(text, "go") {
			cancel()
		}
	}})
}

func TestInterruptKeepsVariables(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.want("_ = time.After // so that waiting is not taken for a deadlock\nkept, n := 42, 0\nfunc fib(n int) int { if n < 2 { return n }; return fib(n-1) + fib(n-2) }\nfunc say() int { fmt.Println(\"go\"); return 200 }", "")
	for _, endless := range []string{
		"for say(); ; { n++ }",
		"result := fib(say())",
		"say(); for { func() { defer func() { recover() }(); for {} }() }",
		"say(); time.Sleep(time.Hour)",
		"say(); <-make(chan int)",
		"var wg sync.WaitGroup; wg.Go(func() { say(); for {} }); wg.Wait(); result := 1",
		"say(); again: goto again",
	} {
		if got := b.interrupt(endless); !strings.Contains(got, "interrupted") || strings.Contains(got, "lost") {
			t.Errorf("%s gave %s", endless, got)
		}
		b.want("fib(3) + kept", "44")
	}
	if got := b.try("result"); !strings.Contains(got, "undefined: result") {
		t.Errorf("an unfinished result gave %s", got)
	}
	if got := b.interrupt("var mu sync.Mutex; mu.Lock(); func() { say(); mu.Lock() }()"); !strings.Contains(got, "These variables are lost: kept, n") {
		t.Errorf("a deadlock gave %s", got)
	}
	b.want("fib(10)", "55")
}

func TestInterruptAtAPromptKeepsVariables(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.want("n, lines := 5, bufio.NewScanner(os.Stdin)\nfunc read() int { lines.Scan(); return len(lines.Text()) }", "")
	for _, source := range []string{"n = read()", "fmt.Scan(&n)"} {
		ctx, cancel := context.WithCancel(t.Context())
		if got := b.tryWith(ctx, source, &transcript{onInput: cancel}); !strings.Contains(got, "interrupted") || strings.Contains(got, "lost") {
			t.Errorf("%s gave %s", source, got)
		}
		cancel()
	}
	if got := b.tryWith(t.Context(), "n + read()", &transcript{answers: []string{"abc"}}); got != "8\n" {
		t.Errorf("afterwards a read gave %s", got)
	}
}

func TestRunningOutOfMemory(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc")
	b := newBench(t)
	if err := b.Setenv("GOMEMLIMIT", "100MiB"); err != nil {
		t.Fatal(err)
	}
	b.want("x := 1", "")
	got := b.try("var all [][]byte\nfor range 2000 { all = append(all, bytes.Repeat([]byte{1}, 1<<20)); time.Sleep(time.Millisecond) }")
	if !strings.Contains(got, "out of memory") || !strings.Contains(got, "lost: x") {
		t.Errorf("got %s", got)
	}
	b.want("2+2", "4")
}

func TestInputAndPictures(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	for _, c := range []struct {
		answers []string
		want    string
	}{{[]string{"6"}, "6 <nil>\n"}, {nil, "0 EOF\n"}, {[]string{"7"}, "7 <nil>\n"}} {
		if got := b.tryWith(t.Context(), "var n int\n_, err := fmt.Scan(&n)\nfmt.Println(n, err)", &transcript{answers: c.answers}); got != c.want {
			t.Errorf("answers %q gave %q", c.answers, got)
		}
	}
	front := &transcript{}
	b.tryWith(t.Context(), "show.Bars(\"bars\", []int{1, 2}, []int{3, 4})\nprob.EmptyBoxes(2)", front)
	if len(front.outputs) != 2 || front.outputs[0].Data["image/svg+xml"] == nil ||
		front.outputs[1].Type != notebook.ExecuteResult || front.outputs[1].Data["text/latex"] == nil {
		t.Errorf("got %d outputs: %s", len(front.outputs), &front.text)
	}
}

func TestEditedLibIsNeverStale(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write := func(name, text string) {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	write("go.mod", course.GoMod+"require example.com/extra v0.0.0\nreplace example.com/extra => ./extra\n")
	write("extra/go.mod", "module example.com/extra\n")
	write("extra/extra.go", "package extra\nvar Names = map[int]string{1: \"one\"}\n")
	write("lib/mine/mine.go", "package mine\nfunc N() int { return 1 }\n")
	b := newBenchWith(t, Options{Course: course.Course{Dir: dir}})
	b.want("import \"example.com/extra\"\nn := mine.N()\nextra.Names[n]", "one")
	write("lib/mine/mine.go", "package mine\nfunc N() int { return 22 }\n")
	b.want("mine.N()", "lectern: lib was edited, so scratch cells start afresh. These variables are lost: n. Functions and types remain.\n22")
	write("lib/mine/mine.go", "package mine\nfunc N() int { return unknown }\n")
	b.want("2+2", "4")
	if got := b.try("mine.N()"); !strings.Contains(got, "mine.go:2:23: undefined: unknown") {
		t.Errorf("a broken lib gave %s", got)
	}
}

func TestNothingStaysOnDisk(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.want("for range 1 {}", "")
	folder := b.worker.Folder
	if entries, err := os.ReadDir(folder); err != nil || len(entries) != 1 {
		t.Errorf("beside the pipe for input there are %v, %v", entries, err)
	}
	b.Close()
	if _, err := os.Stat(folder); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%s is still there: %v", folder, err)
	}
}
