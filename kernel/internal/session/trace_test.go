package session

import (
	"context"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
)

// A step is all the parts of a shot, read here by code that is neither the tracer's nor the player's.
type step struct {
	parts   map[string]string
	printed string // between this step and the next
}

type traced struct {
	steps        []step
	size         int
	shown, table string
	IsCut        bool
	Failure      string
	failure      error
}

func (r *traced) Input(context.Context, string, bool) (string, error) { return "", io.EOF }

func (r *traced) Output(o notebook.Output) {
	markup, _ := o.Data.Text("text/html")
	plain, _ := o.Data.Text("text/plain")
	_, data, isTrace := strings.Cut(markup, "data-trace='")
	if !isTrace {
		if o.Name != "stderr" {
			r.shown += o.Text + plain
		}
		return
	}
	data, _, _ = strings.Cut(data, "'")
	var recording struct {
		Steps   []any
		IsCut   bool
		Failure string
	}
	if err := json.Unmarshal([]byte(html.UnescapeString(data)), &recording); err != nil {
		panic(err)
	}
	r.size, r.table, r.IsCut, r.Failure = len(markup), plain, recording.IsCut, recording.Failure
	parts := map[string]string{}
	for _, entry := range recording.Steps {
		changes, isStep := entry.([]any)
		if !isStep {
			r.steps[len(r.steps)-1].printed += entry.(string)
			continue
		}
		for change := range slices.Chunk(changes, 4) {
			old := parts[change[0].(string)]
			parts[change[0].(string)] = old[:int(change[1].(float64))] + change[3].(string) + old[len(old)-int(change[2].(float64)):]
		}
		r.steps = append(r.steps, step{parts: maps.Clone(parts)})
	}
}

func (s step) list(key any) (list []any) {
	if err := json.Unmarshal([]byte(s.parts[fmt.Sprint(key)]), &list); err != nil {
		panic(fmt.Sprint(key, ": ", err))
	}
	return list
}

// calls returns those of the goroutine that takes the step, each as key, number, function, cell, line, ….
func (s step) calls() (calls [][]any) {
	top := s.list("step")
	for _, g := range top[2:] {
		for _, call := range g.([]any)[2:] {
			if g.([]any)[0] == top[1] {
				calls = append(calls, call.([]any))
			}
		}
	}
	return calls
}

// value returns a variable of one of the calls as fmt prints it, with a pointer as & and what it points to.
func (s step) value(call []any, name string) string {
	for _, row := range s.list(call[0]) {
		if row.([]any)[0] == name {
			return s.leaf(row.([]any)[1])
		}
	}
	return "(none)"
}

func (s step) leaf(l any) string {
	leaf, ok := l.([]any)
	switch {
	case !ok:
		return l.(string)
	case len(leaf) < 4 || leaf[1] != "…":
		return leaf[1].(string)
	}
	object, texts := s.list(leaf[3]), []string{}
	for _, row := range object[3:] {
		row := row.([]any)
		if text := s.leaf(row[1]); object[0] == "map" {
			texts = append(texts, fmt.Sprint(row[0], ":", text))
		} else {
			texts = append(texts, text)
		}
	}
	switch {
	case object[0] == "map":
		return "map[" + strings.Join(texts, " ") + "]"
	case len(leaf) == 8:
		return fmt.Sprint(texts[int(leaf[4].(float64)):][:int(leaf[6].(float64))])
	case object[0] == "array":
		return fmt.Sprint(texts)
	}
	return "{" + strings.Join(texts, " ") + "}"
}

// where returns the step's calls, as in "/2 find/5".
func (s step) where() string {
	var places []string
	for _, call := range s.calls() {
		places = append(places, fmt.Sprint(call[2], "/", call[4]))
	}
	return strings.Join(places, " ")
}

func (r *traced) last() step { return r.steps[len(r.steps)-1] }

func (r *traced) has(is func(step) bool) bool { return slices.ContainsFunc(r.steps, is) }

// onBothRoutes gives a test the function that runs the cells of a session, and returns the last one's trace.
func onBothRoutes(t *testing.T, test func(t *testing.T, run func(context.Context, ...string) *traced)) {
	t.Parallel()
	for route, noPlugins := range map[string]string{"plugins": "", "replay": "the test says so"} {
		t.Run(route, func(t *testing.T) {
			if t.Parallel(); noPlugins == "" {
				needPlugins(t)
			}
			s, count := open(t, Options{Style: Scratch, NoPlugins: noPlugins}), 0
			test(t, func(ctx context.Context, sources ...string) (r *traced) {
				for _, source := range sources {
					if r != nil && r.failure != nil {
						t.Fatal(r.failure)
					}
					count, r = count+1, &traced{}
					r.failure = s.Execute(ctx, engine.Cell{Source: source, Number: count}, r)
				}
				return r
			})
		})
	}
}

func traceCase(t *testing.T, name string) (sources []string) {
	book, err := notebook.Read("testdata/trace/" + name + ".nb.go")
	if err != nil {
		t.Fatal(err)
	}
	for _, cell := range book.Cells {
		sources = append(sources, cell.Source)
	}
	return sources
}

func TestEachBugCanBeSeenInItsTrace(t *testing.T) {
	onBothRoutes(t, func(t *testing.T, run func(context.Context, ...string) *traced) {
		r := run(t.Context(), traceCase(t, "shared-array")...)
		for _, want := range []string{`["a",["","…",3,1,0,-1,1,4]]`, `["b",["","…",3,1,0,-1,2,4]]`, `["c",["","…",3,1,0,-1,2,4]]`} {
			if got := r.last().parts["g0-0"]; !strings.Contains(got, strings.ReplaceAll(want, "…", `\u2026`)) {
				t.Errorf("the windows are %s, want %s", got, want)
			}
		}
		if !strings.Contains(r.table, "c := append(a, 2)       b=[0 2] c=[0 2]") || r.shown != "[0 2] [0 2]\n" {
			t.Errorf("it shows %q, and the table is\n%s", r.shown, r.table)
		}

		r = run(t.Context(), traceCase(t, "reverse-list")...)
		if last := r.last(); !strings.Contains(r.Failure, "nil pointer") || last.where() != "/4" ||
			last.value(last.calls()[0], "list") != "{3 {2 {1 nil}}}" || last.parts["4"] != "" || !strings.Contains(last.parts["1"], `"value","1"`) {
			t.Errorf("the list ends with %q at %v", r.Failure, last)
		}

		r = run(t.Context(), traceCase(t, "search-tree")...)
		if got := r.last().value(r.last().calls()[0], "root"); got != "{{nil 2 {nil 3 nil}} 4 {nil 6 {nil 7 {nil 8 nil}}}}" ||
			!r.has(func(s step) bool { return s.where() == "/4 Tree.Insert/12 Tree.Insert/14 Tree.Insert/10" }) {
			t.Errorf("the tree is %s, or a call is missing", got)
		}

		r = run(t.Context(), traceCase(t, "shared-map")...)
		waits := func(text string) bool {
			return r.has(func(s step) bool {
				top := s.list("step")
				return slices.ContainsFunc(top[2:], func(g any) bool { return g.([]any)[0] != top[1] && g.([]any)[1] == text })
			})
		}
		if r.shown != "map[0:20 1:20 2:20]\n" || r.last().value(r.last().calls()[0], "count") != "map[0:20 1:20 2:20]" ||
			!waits("mu.Lock()") || !waits("wg.Wait()") || !r.has(func(s step) bool { return s.list("step")[1] == 3.0 }) {
			t.Errorf("the goroutines show %q, %v, and end at %v", r.shown, r.failure, r.last())
		}

		cells := traceCase(t, "search-never-ends")
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		run(ctx, cells[0], "wd, _ := os.Getwd()")
		go stopOnceThere(run(ctx, "wd").shown+"/begun", stop)
		r = run(ctx, strings.Replace(cells[1], "\n", "\nos.WriteFile(\"begun\", nil, 0o666);", 1))
		find := r.last().calls()[len(r.last().calls())-1]
		if len(r.steps) != 1001 || !r.IsCut || r.size > 500_000 || r.last().value(find, "lo") != "2" || r.last().value(find, "hi") != "3" ||
			!r.has(func(s step) bool { return s.parts["markers"] == `[["m",2,1,2,-1],["lo",2,1,2,-1],["hi",3,1,3,-1]]` }) {
			t.Errorf("the search has %d steps in %d bytes, and ends with %v at %v", len(r.steps), r.size, r.failure, r.last())
		}
	})
}

func stopOnceThere(path string, stop func()) {
	for _, err := os.Stat(path); err != nil; _, err = os.Stat(path) {
		time.Sleep(50 * time.Millisecond)
	}
	time.Sleep(3 * time.Second) // long after the tracer has ceased to follow it
	stop()
}

func TestTheStateAtTheEnd(t *testing.T) {
	onBothRoutes(t, func(t *testing.T, run func(context.Context, ...string) *traced) {
		r := run(t.Context(), "func sum(xs []int) (total int) {\nfor i := 0; ; i++ {\ntotal += xs[i]\n}\n}", "%trace\nsum(make([]int, 2000))")
		if last := r.last(); last.where() != "/2 sum/3" || last.value(last.calls()[1], "i") != "2000" || !r.IsCut {
			t.Errorf("a late panic ends at %v", last)
		}
		for _, start := range []string{"%trace\n", "%trace\n%%\n"} {
			r = run(t.Context(), start+"a, b := make(chan int), make(chan int)\ngo func() { b <- 1 }()\n<-a")
			if end := r.last().parts["step"]; !strings.Contains(r.Failure, "deadlock") || !strings.Contains(end, `"b <- 1"`) || !strings.Contains(end, `"<-a"`) {
				t.Errorf("a deadlock ends with %v at %s", r.failure, end)
			}
		}
		if r = run(t.Context(), "%trace\nfunc only() {}"); !strings.Contains(r.shown, "nothing to step through") {
			t.Errorf("a cell of declarations shows %q", r.shown)
		}
		r = run(t.Context(), "%trace\n%%\nn := 7\nos.Exit(n)")
		if last := r.last(); last.value(last.calls()[0], "n") != "7" || !strings.Contains(r.Failure, "exit status 7") {
			t.Errorf("os.Exit ends with %v at %v", r.failure, last)
		}
		r = run(t.Context(), "%trace\nn := 0\nfor i := range 50_000_000 { n += i & 1 }")
		if last := r.last(); last.value(last.calls()[0], "n") != "25000000" || r.failure != nil {
			t.Errorf("a long loop ends with %v at %v", r.failure, last)
		}
	})
}

func TestATraceCallsNoMethodAndStepsIntoInterfaces(t *testing.T) {
	onBothRoutes(t, func(t *testing.T, run func(context.Context, ...string) *traced) {
		r := run(t.Context(), `type Shape interface{ Area() int }
type Square struct{ side int }
func (s Square) Area() int { return s.side * s.side }
func (s Square) String() string { panic("called") }
type Heap struct{ sort.IntSlice }
func (h *Heap) Push(x any) { h.IntSlice = append(h.IntSlice, x.(int)) }
func (h *Heap) Pop() any { return nil }`, "shapes := []Shape{Square{3}}\nh := &Heap{}\nheap.Push(h, 1)",
			"%trace\nheap.Push(h, 2)\nshapes[0].Area()")
		for _, want := range []string{"/2 Heap.Push/6", "/3 Square.Area/3"} {
			if r.shown != "9" || !r.has(func(s step) bool { return s.where() == want }) {
				t.Errorf("it shows %q, %v, or has no step at %s:\n%s", r.shown, r.failure, want, r.table)
			}
		}
		if r = run(t.Context(), "heap.Push(h, 0)\nshapes[0].Area() + h.Len()"); r.shown != "12" || r.steps != nil {
			t.Errorf("the next cell shows %q, %v", r.shown, r.failure)
		}
		if r = run(t.Context(), "%trace\nfunc thrice(n int) int { return 3 * n }\n%%\nfmt.Print(thrice(1))", "%%\nfmt.Print(thrice(2))"); r.shown != "6" {
			t.Errorf("after a traced program, GoNB shows %q, %v", r.shown, r.failure)
		}
	})
}

// A goroutine may be woken at any time, by a timer or from code that is not traced, and then write its map.
func TestATraceOutlivesThoseWhoWriteMaps(t *testing.T) {
	onBothRoutes(t, func(t *testing.T, run func(context.Context, ...string) *traced) {
		r := run(t.Context(), `%trace
%%
m, more, ticks := map[int]int{}, map[int]int{}, time.Tick(50*time.Microsecond)
for i := range 50 { more[i] = i }
var wg sync.WaitGroup
wg.Go(func() { for range 150 { m[(<-ticks).Nanosecond()%40]++; maps.Copy(m, more); clear(m) } })
n := 0
for range 300 { n++ }
wg.Wait()
fmt.Print(n, len(m))`)
		if r.shown != "300 0" || r.failure != nil {
			t.Errorf("it shows %q, %v", r.shown, r.failure)
		}
	})
}

// Generated programs print their own variables with fmt. Each step that prints must hold the same values.
func TestRecordedValuesAreThoseThatTheProgramPrints(t *testing.T) {
	const declarations = `type cell struct { v int; next *cell }
func text(c *cell) string { if c == nil { return "nil" }; return fmt.Sprint("{", c.v, " ", text(c.next), "}") }
func bump(p *int, by int) int { *p += by; return by }
func two(yield func(int) bool) { _ = yield(1) && yield(2) }
func same(n int) int { return n }`
	const look = `fmt.Println(a, b, xs, ys, m, text(c), arr)`
	changes := []string{
		"a += %d", "a, b = b, a+%d", "bump(&b, %d)", "xs = append(xs[:len(xs):len(xs)], %d)", "ys = xs[%d%%len(xs):]", "ys[0] = a + %d",
		"m[a%%3] = %d", "delete(m, %d%%3)", "c = &cell{%d, c}", "if c != nil { c.v += %d; c = c.next }", "arr[b%%2] = %d",
		"func() { b += %d }()", "for i := range two { a += i * %d; LOOK }", "for i := 0; i < 2; i = same(i + 1) { a += %d; LOOK; a++ }",
		"switch a += %d; same(a) %% 2 { case 0: LOOK; fallthrough; default: b++ }", "{ a := a + %d; LOOK }",
		"for k := range 2 { if k == 0 { a += %d; continue }; LOOK }", "func() { defer func() { recover(); LOOK }(); a += %d; panic(0) }()",
	}
	onBothRoutes(t, func(t *testing.T, run func(context.Context, ...string) *traced) {
		run(t.Context(), declarations)
		random := rand.New(rand.NewPCG(27, 1))
		for _, frame := range []string{"%s", "%%%%\n%s", "func f() {\n%s\n}\nf()"} {
			body := "a, b, xs, m, arr := 1, 2, []int{3}, map[int]int{}, [2]int{}\nys := xs\nvar c *cell"
			for _, i := range slices.Concat(random.Perm(len(changes)), random.Perm(len(changes))) {
				body += "\n" + strings.ReplaceAll(fmt.Sprintf(changes[i], 1+random.IntN(9)), "LOOK", look) + "\n" + look
			}
			r, looks := run(t.Context(), "%trace\n"+fmt.Sprintf(frame, body)), 0
			for _, s := range r.steps {
				if s.printed == "" {
					continue
				}
				// The step is the return of text, so the variables are those of its callers.
				var values []string
				for _, name := range strings.Fields("a b xs ys m c arr") {
					value := "(none)"
					for _, call := range s.calls() {
						if found := s.value(call, name); found != "(none)" && call[2] != "text" {
							value = found
						}
					}
					values = append(values, value)
				}
				if looks++; strings.Join(values, " ")+"\n" != s.printed {
					t.Fatalf("%s\nprints %q at %s, where the trace has %q", body, s.printed, s.where(), values)
				}
			}
			if looks < 36 || r.failure != nil || r.IsCut {
				t.Errorf("%d looks in %d steps, %v", looks, len(r.steps), r.failure)
			}
		}
	})
}

func TestACellThatDoesNotTraceLinksNoneOfIt(t *testing.T) {
	t.Parallel()
	const look = `show.Animate("", func() { show.Strip("", []int{1}) })
path, _ := os.Executable()
program, _ := os.ReadFile(path)
for _, mark := range []string{"tracer.(*REcording)", "scene.(*SUrvey).merge", "ld-PIcture"} {
	fmt.Print(bytes.Contains(program, []byte(strings.NewReplacer("RE", "re", "SU", "su", "PI", "pi").Replace(mark))), " ")
}`
	s := open(t, Options{Style: Scratch, NoPlugins: "so that each cell is a program"})
	for i, c := range [][2]string{
		{look, "false false false "}, {"%%\n" + look, "false false false "},
		{"%trace\n" + look, "true true false "}, {"%%\nshow.Value(\"\", 1)\n" + look, "false true true "},
	} {
		if got := show(t, s, c[0], i+1); !strings.Contains(got, c[1]) {
			t.Errorf("cell %d shows %.600q, want %q", i+1, got, c[1])
		}
	}
}
