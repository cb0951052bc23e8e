package scratch

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func replayBench(t *testing.T) *bench {
	t.Parallel()
	return newBenchWith(t, Options{Course: ourCourse, NoPlugins: "the test says so"})
}

// A variable behind a pointer or a func cannot be saved, so each of these is made again for the next cell.
func TestAReplayComesOutAsItDid(t *testing.T) {
	b := replayBench(t)
	for _, source := range []string{
		"v := new(rand.Int64())", "import old \"math/rand\"\nv := new(old.Perm(20))", "v := new(rand.N(time.Hour))",
		"v := new(time.Now().UnixNano())", "start := time.Now()\ntime.Sleep(time.Millisecond)\nv := new(time.Since(start))",
		"v := new(\"\")\nfor k := range map[rune]bool{'a': true, 'b': true, 'c': true, 'd': true, 'e': true, 'f': true} { *v += string(k) }",
		"v := new(slices.Collect(maps.Keys(map[int]int{1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6})))",
		"v := new(\"\")\nfmt.Scan(v)", "lines := bufio.NewScanner(os.Stdin)\nlines.Scan()\nv := new(lines.Text())",
	} {
		first := b.tryWith(t.Context(), source+"\nfmt.Println(*v)", &transcript{answers: []string{"typed"}})
		for range 2 {
			if again := b.try("for range 1 { fmt.Println(*v) }"); again != first || strings.Contains(first, "error") || len(first) < 4 {
				t.Errorf("%s\ngave %q, and then %q", source, first, again)
			}
		}
	}
	if first := b.try("for range 1 { fmt.Println(rand.Int64()) }"); first == b.try("for range 1 { fmt.Println(rand.Int64()) }") {
		t.Error("a cell that was run again drew the same number")
	}
}

func TestWhatCannotBeReplayedIsRefused(t *testing.T) {
	b := replayBench(t)
	b.want("count := new(0)\n{ f, _ := os.OpenFile(\"log\", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666); *count, _ = f.WriteString(\"once\") }", "")
	if got := b.try("for range 1 { fmt.Println(*count) }"); !strings.Contains(got, "this cell needs count") || !strings.Contains(got, "Make count in the cell") {
		t.Errorf("after an effect: %s", got)
	}
	if log, err := os.ReadFile(filepath.Join(b.options.Dir, "log")); string(log) != "once" {
		t.Errorf("the file holds %q, %v", log, err)
	}
	b.want("pid := new(os.Getpid())\nfor range 1 {}", "")
	if got := b.try("for range 1 { fmt.Println(*pid) }"); !strings.Contains(got, "this cell needs pid, which came out otherwise") {
		t.Errorf("after a difference: %s", got)
	}
}

func TestAnInterruptWithoutPluginsKeepsVariables(t *testing.T) {
	b := replayBench(t)
	b.want("_ = time.After // so that waiting is not taken for a deadlock\nkept, n := new(42), 0\nfunc say() int { fmt.Println(\"go\"); return 200 }", "")
	for _, endless := range []string{
		"for say(); ; { n++ }", "for say(); ; { *kept++ }", "say(); time.Sleep(time.Hour)", "var mu sync.Mutex; mu.Lock(); func() { say(); mu.Lock() }()",
	} {
		if got := b.interrupt(endless); !strings.Contains(got, "interrupted") || strings.Contains(got, "lost") {
			t.Errorf("%s gave %s", endless, got)
		}
		b.want("for range 1 { fmt.Println(*kept) }", "42")
	}
	b.interrupt("{ n = -1; apfree.Largest(say() - 72) }")
	b.want("n", "-1") // a search of lib's heeds the interrupt, so nothing is undone
}

func TestWhatOneCellLeavesUnreadAnswersNoOther(t *testing.T) {
	onBothRoutes(t, func(t *testing.T, b *bench) {
		for _, answer := range []string{"1 2 3", "7"} {
			if got := b.tryWith(t.Context(), "var n int\nfmt.Scan(&n)\nn", &transcript{answers: []string{answer}}); got != answer[:1]+"\n" {
				t.Errorf("the answer %q gave %q", answer, got)
			}
		}
	})
}

func TestBothValuesOfACommaOKAreShown(t *testing.T) {
	onBothRoutes(t, func(_ *testing.T, b *bench) { b.want("v, ok := map[int]int{1: 5}[1]\nv, ok", "5 true") })
}
