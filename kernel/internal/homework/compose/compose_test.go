package compose

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/pkgindex"
)

// What the programs do is tested in package judge, with the compiler.

// anyPackage has a package of every name, which exports nothing.
type anyPackage struct{}

func (anyPackage) Name(path string) string                       { return path }
func (anyPackage) Candidates(name string) []string               { return []string{name} }
func (anyPackage) Fit(paths []string, _ ...pkgindex.Uses) string { return paths[0] }
func (anyPackage) Exports(string, ...string) bool                { return false }

var problemSet = sync.OnceValues(func() (*assignment.Assignment, error) { return assignment.Read("../testdata/ps1.ipynb") })

func plan(t *testing.T, cell string) (*Plan, error) {
	a, err := problemSet()
	if err != nil {
		t.Fatal(err)
	}
	nb := a.Solution()
	nb.Cells[3].Source = cell
	return New(a, a.Match(nb), anyPackage{})
}

func TestAnErrorThatBlamesNoDeclarationIsNotTheStudents(t *testing.T) {
	p, _ := plan(t, "func Mean(p []float64) float64 { return 0 }")
	for _, output := range []string{"internal compiler error", "harness.go:1: a file that is no cell"} {
		if (&Program{Tests: p.Tests}).Reject(output) {
			t.Errorf("%q was laid on the student", output)
		}
	}
}

func TestTooMuchCodeIsRefused(t *testing.T) {
	for _, cell := range []string{strings.Repeat("var x int\n", maxDecls+1), "const (" + strings.Repeat("x;", maxDecls+1) + ")", strings.Repeat(" ", maxCode+1)} {
		if _, err := plan(t, cell); err == nil || !strings.Contains(err.Error(), "more than") {
			t.Errorf("%.20q: %v", cell, err)
		}
	}
}

func TestPlanningIsBounded(t *testing.T) {
	cell := "type T int\nfunc Mean(T) {}\nfunc big() {" + strings.Repeat("x();", 20_000) + "}\n"
	for i := range 1500 {
		cell += fmt.Sprintf("func (T) m%d() { big() }\n", i)
	}
	p, _ := plan(t, cell)
	if _, err := p.Request(); err == nil || !strings.Contains(err.Error(), "more than can be followed") {
		t.Error(err)
	}
}

// Each of these took minutes while splitting a cell was quadratic.
func TestLongGarbageIsReadInOnePass(t *testing.T) {
	if _, err := plan(t, "if +"+strings.Repeat("{};", 100_000)); err == nil || !strings.Contains(err.Error(), "more than") {
		t.Errorf("100,000 statements: %v", err)
	}
	p, _ := plan(t, "%a"+strings.Repeat("xxxx\\\n", 300_000))
	if request, err := p.Request(); err != nil || len(request.Sessions) != 2 {
		t.Errorf("a magic of 300,000 lines: %d sessions, %v", len(request.Sessions), err)
	}
}

func TestTricksThatMayBeHonestAreFlagged(t *testing.T) {
	a, err := assignment.Read("../../../../notebooks/homework/source/hw3-impartial-games.ipynb")
	if err != nil {
		t.Fatal(err)
	}
	nb := a.Solution()
	nb.Cells[0] = &notebook.Cell{Type: notebook.Code, Source: "func (Move) String() string { return os.Args[0] }"}
	p, _ := New(a, a.Match(nb), anyPackage{})
	_, err = p.Request()
	want := []string{"cell 1 reaches for the program's own memory or file", "cell 1 changes how the given type Move is printed"}
	if err != nil || p.Tests[0].Suspicions != nil || !slices.Equal(p.Tests[2].Suspicions, want) {
		t.Errorf("%v, %q, %q", err, p.Tests[0].Suspicions, p.Tests[2].Suspicions)
	}
}

// Whatever is in one answer's cell, planning ends, and the other problem's tests get a session.
func FuzzAnswer(f *testing.F) {
	for _, cell := range []string{
		"import (m \"math\"; . \"os\")\nvar (a, _ = f(); b [2]T)\nfunc (t *T[P]) m() {}\ntype T struct{ U }\nfunc Mean() { _ = T{U: a} }",
		"func Mean( {\n//line x:1\nconst ( a = iota; b )\n%%\nx := `\r`",
		"func init() { near = 1 }\nfunc Mean() { L: for { switch x := y.(type) {}; goto L } }",
		"func Mean() { _ = " + strings.Repeat("(", 2000),
	} {
		f.Add(cell)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		p, err := plan(t, cell)
		if err != nil {
			return
		}
		if _, err := p.Request(); err != nil {
			t.Fatal(err)
		}
		if nim := p.Tests[3]; nim.Failure != "" && !strings.Contains(cell, "Wins") && !strings.Contains(cell, "int") && !strings.Contains(cell, "bool") {
			t.Fatalf("%s: %s", nim.Cell.Name, nim.Failure)
		}
	})
}
