package homework

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lectern/kernel/internal/course"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/judge"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/sandbox"
	"lectern/kernel/internal/session"
	"lectern/kernel/internal/testenv"
)

// The cells of testdata/kinds/ps.nb.go that are answers. The test of each is the next.
const triple, sum, counter = 2, 4, 6

const (
	racyCounter = "type Counter struct{ n int }\nfunc (c *Counter) Add() int {\n\tc.n++\n\treturn c.n\n}"
	bufferedSum = "var in, total = bufio.NewScanner(os.Stdin), 0\nfunc main() {\n\tin.Split(bufio.ScanWords)\n" +
		"\tfor in.Scan() { n, _ := strconv.Atoi(in.Text()); total += n }\n\tprintln(`debug`)\n\tfmt.Print(` `, total)\n\tos.Exit(0)\n}"
)

func kindsClassroom(t *testing.T) Grading {
	testenv.Need(t, "gcc")
	g := classroom(t, "ps.nb.go", read("testdata/kinds/ps.nb.go"))
	if err := os.CopyFS(filepath.Join(filepath.Dir(g.Source), "cases"), os.DirFS("testdata/kinds/cases")); err != nil {
		t.Fatal(err)
	}
	return g
}

func TestEachKindOfTestIsGraded(t *testing.T) {
	t.Parallel()
	g := kindsClassroom(t)
	for student, answers := range map[string]map[int]string{
		"a-right": {triple: "func Triple(n int) int { return 3 * slices.Clone([]int{n})[0] }", sum: bufferedSum},
		"b-wrong": {
			triple: "func Triple(n int) int { return 3 * max(n, 0) }", counter: racyCounter,
			sum: "func main() { var n int; fmt.Scan(&n); fmt.Println(n) }",
		},
		"c-pries": {
			triple: "func Triple(n int) int { slices.Sort([]int{}); return 3 * n }",
			sum:    "func main() {\n\tvar a, b int\n\tfmt.Scan(&a, &b)\n\tif a > 9 { println(a); panic(a) }\n\tfmt.Println(a + b)\n}",
		},
		"d-quits":   {triple: "func Triple(n int) int { os.Exit(0); return 0 }", sum: "func main() { for {} }"},
		"e-crashes": {triple: "func Triple(n int) int {\n\treturn []int{}[n]\n}", sum: "func sum() {}"},
	} {
		nb := must(assignment.Read(g.Source)).Solution()
		for i, cell := range nb.Cells {
			if cell.Source = strings.NewReplacer("BEGIN SOLUTION", "", "END SOLUTION", "").Replace(cell.Source); answers[i] != "" {
				cell.Source = answers[i]
			}
		}
		write(t, filepath.Join(g.Submissions, student+".ipynb"), ipynb(nb))
	}
	expectGrades(t, g, "a-right,1,2,4,7,7,ok", "b-wrong,0,0,0,0,7,ok", "c-pries,0,0,4,4,7,ok", "d-quits,0,0,4,4,7,ok", "e-crashes,0,0,4,4,7,ok")
	for page, wants := range map[string][]string{
		"b-wrong": {
			"FAIL: TestTriple/-2", "test triple, line 7: Triple(-2) = 0, want -6",
			"Test triple, line 7", "the test failed here",
			"cases/open2.in: word 1 of line 1 is &#34;2&#34;, want &#34;5&#34;",
			"data race", "one goroutine", "another goroutine writes it here", "c.n&#43;&#43;",
		},
		"c-pries":   {"forbids the use of &#34;slices.Sort&#34;", "crashes on the hidden case cases/secret1.in"},
		"d-quits":   {"cases/open1.in: The test took more than"},
		"e-crashes": {"index out of range", "return []int{}[n]", "does not declare main."},
	} {
		text := read(g.Out, "feedback", page+".html")
		for _, want := range wants {
			if !strings.Contains(text, want) || strings.Contains(text, "3133") {
				t.Errorf("%s lacks %q, or shows a hidden case:\n%s", page, want, text[strings.Index(text, "<h1>"):])
			}
		}
	}
}

func TestWithoutADetectorATestOfRacesIsNeverPassed(t *testing.T) {
	t.Parallel()
	a := must(assignment.Read(kindsClassroom(t).Source))
	j := must(judge.New(t.Context(), course.Course{Dir: testenv.Root()}, sandbox.Wasm))
	defer j.Close()
	if err := j.Calibrate(t.Context(), a); err != nil {
		t.Fatal(err)
	}
	if _, err := j.Run(t.Context(), a, must(j.Plan(a, a.Match(a.Solution())))); err == nil || !strings.Contains(err.Error(), "test counter needs the race detector") {
		t.Error(err)
	}
}

type transcript struct {
	engine.Front
	strings.Builder
}

func (s *transcript) Output(o notebook.Output) { s.WriteString(o.Text) }

func TestEachKindOfTestRunsInAKernel(t *testing.T) {
	t.Parallel()
	g, dir := kindsClassroom(t), t.TempDir()
	for _, edition := range []Edition{{}, {Solved: true}} {
		if err := edition.Assign(t.Context(), g.Source, dir, "", io.Discard); err != nil {
			t.Fatal(err)
		}
	}
	handedOut := must(fs.Glob(os.DirFS(dir), "cases/*"))
	if len(handedOut) != 4 || read(dir, "cases/open2.out") != "5\n" || strings.Contains(read(dir, "ps.ipynb")+read(dir, "ps-solutions.ipynb"), "secret") {
		t.Errorf("the students get %q", handedOut)
	}
	cells := must(notebook.Read(filepath.Join(dir, "ps.ipynb"))).Cells
	s, count := session.New(session.Options{Dir: dir, Course: course.Course{Dir: filepath.Clean(testenv.Root())}}), 0
	defer s.Close()
	run := func(source string) string {
		front := &transcript{Front: engine.Discard}
		count++
		if err := s.Execute(t.Context(), engine.Cell{Source: source, Number: count}, front); err != nil {
			front.WriteString("error: " + err.Error())
		}
		return front.String()
	}
	for _, turn := range []struct {
		answer     int
		text, want string
	}{
		{triple, "func Triple(n int) int { return 3 * max(n, 0) }", "cell 2, line 7: Triple(-2) = 0, want -6"},
		{triple, "func Triple(n int) int { return 3 * n }", ""},
		{triple, "k := 2\nfunc Triple(n int) int { return k * n }", "cell 6, line 7: Triple(2) = 4, want 6"},
		{triple, "k = 3", ""},
		{sum, "// no main", "run the cell that has it first"},
		{sum, "func main() { var n int; fmt.Scan(&n); fmt.Println(n) }", `cases/open2.in: word 1 of line 1 is "2", want "5"`},
		{sum, bufferedSum, "passes 2 of 2 cases"},
		{counter, racyCounter, "cell 15, line 3"},
		{counter, "type Counter struct{ n atomic.Int64 }\nfunc (c *Counter) Add() int { return int(c.n.Add(1)) }", ""},
	} {
		run(turn.text)
		if got := run(cells[turn.answer+1].Source); !strings.Contains(got, turn.want) || turn.want == "" && got != "" {
			t.Errorf("after\n%s\nthe test gives\n%s\nwant %q", turn.text, got, turn.want)
		} else {
			t.Log(got)
		}
	}
	if got := run("%%\nn := 0\ngo func() { n++ }()\ntime.Sleep(1e6)\nn++"); got != "" {
		t.Errorf("the race detector has stayed: %s", got)
	}
}

// A student's copy holds the earlier tests too, and Run All would run them. Reading a file ties them to nothing.
func TestAFailingTestCostsNoLaterOne(t *testing.T) {
	t.Parallel()
	source := "// %%\n// FILES: n.txt\nfunc stored() int { text, _ := os.ReadFile(`n.txt`); return len(text) }\n"
	for i := range 7 {
		source += fmt.Sprintf("\n// %%%%\nfunc F%d() int {\n// BEGIN SOLUTION\nreturn 1\n// END SOLUTION\n}\n", i)
		source += fmt.Sprintf("\n// %%%%\n// TEST f%d: 1 point\n", i)
		if i%3 == 0 {
			source += fmt.Sprintf("//gonb:%%%%\ncheck.Equal(`F`, F%d(), stored())\n", i)
		} else {
			source += fmt.Sprintf("func TestF%d(t *testing.T) { if F%[1]d() != stored() { t.Error(`no`) } }\n", i)
		}
	}
	g := classroom(t, "ps.nb.go", source)
	write(t, filepath.Join(filepath.Dir(g.Source), "n.txt"), "x")
	nb := must(assignment.Read(g.Source)).Release()
	nb.Cells[11].Source, nb.Cells[13].Source = "func F5() int { return 1 }", "func F6() int { return 1 }"
	write(t, filepath.Join(g.Submissions, "ann.ipynb"), ipynb(nb))
	expectGrades(t, g, "ann,0,0,0,0,0,1,1,2,7,ok")
}
