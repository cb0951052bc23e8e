package typecheck_test

import (
	"strings"
	"testing"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/typecheck"
	"lectern/kernel/internal/testenv/testpackages"
)

// after checks cells in turn, and returns the scope that they leave, or the first error.
func after(packages typecheck.Packages, cells ...string) (*typecheck.Scope, error) {
	scope := typecheck.New()
	for i, source := range cells {
		unit, err := scope.Check(engine.Cell{Source: source, Number: i + 1}, packages)
		if err != nil {
			return scope, err
		}
		scope = unit.Draft.Commit(len(unit.Steps))
	}
	return scope, nil
}

func variables(scope *typecheck.Scope) string {
	var list []string
	for _, v := range scope.Variables() {
		list = append(list, v.Name+" "+v.TypeName())
	}
	return strings.Join(list, ", ")
}

func TestVariablesAndTheirTypes(t *testing.T) {
	packages := testpackages.Open(t)
	for _, c := range []struct {
		cells []string
		want  string
	}{
		{[]string{"x, s := 1, `a`"}, "s string, x int"},
		{[]string{"x := 1", "x := float64(x) / 2"}, "x float64"},
		{[]string{"r := big.NewRat(1, 2)"}, "r *big.Rat"},
		{[]string{"for i := range 3 { j := i; _ = j }"}, ""},
		{[]string{"func id[T any](x T) T { return x }", "y := id([]bool{})"}, "y []bool"},
		{[]string{"x := 1", "func x() {}"}, ""},
		{[]string{"func roll() int { return rand.IntN(6) }", "rand := `mine`", "n := roll()"}, "n int, rand string"},
		{[]string{"type P struct{ X int }", "p, n := P{}, 1", "type P struct{ X, Y int }"}, "n int"},
		{[]string{"type P struct{ X int }", "p := P{}", "func (P) M() {}", "p.M()"}, "p P"},
		{[]string{"const n = 2", "a := [n]int{}", "const n = 3"}, ""},
	} {
		scope, err := after(packages, c.cells...)
		if got := variables(scope); got != c.want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", c.cells, got, err, c.want)
		}
	}
}

func TestErrorsNameTheCellAndLine(t *testing.T) {
	packages := testpackages.Open(t)
	for _, c := range []struct {
		cells       []string
		place, says string
	}{
		{[]string{"x := 1", "y := 2\nx + `a`"}, "cell 2, line 2", "mismatched types"},
		{[]string{"f := 1\nif f == 1 {\n\tg()\n}"}, "cell 1, line 3", "undefined: g"},
		{[]string{"var a = b\nvar b = a"}, "cell 1, line 1", "cycle"},
		{[]string{"type P struct{ X int }", "p := P{}", "type P struct{ Y string }", "p"}, "cell 4, line 1", "was redefined"},
		{[]string{"var n int = prob.Uniform(1, 6)"}, "cell 1, line 1", "prob.Dist[int]"},
		{[]string{"%%\nfmt.Println(1))"}, "cell 1, line 2", ")"},
	} {
		_, err := after(packages, c.cells...)
		if err == nil || !strings.Contains(err.Error(), c.place) || !strings.Contains(err.Error(), c.says) ||
			strings.Contains(err.Error(), typecheck.Mark) {
			t.Errorf("%q: got %v, want %s and %q", c.cells, err, c.place, c.says)
		}
	}
}

func TestOnlyTheStepsThatEndedDeclareVariables(t *testing.T) {
	packages := testpackages.Open(t)
	before, _ := after(packages, "b := `old`")
	unit, err := before.Check(engine.Cell{Source: "a := 1\nb := 2\nc := 3"}, packages)
	if err != nil {
		t.Fatal(err)
	}
	for steps, want := range []string{"b string", "a int, b string", "a int, b int", "a int, b int, c int"} {
		if got := variables(unit.Draft.Commit(steps)); got != want {
			t.Errorf("after %d steps: got %q, want %q", steps, got, want)
		}
	}
	if got := variables(before); got != "b string" {
		t.Errorf("the earlier scope has become %q", got)
	}
}

func TestADigestChangesWithWhatANameUses(t *testing.T) {
	packages := testpackages.Open(t)
	const base = "const k = 1\nfunc g() int { return k }\nfunc f() int { return g() }\nfunc other() {}"
	digest := func(cells ...string) uint64 {
		scope, err := after(packages, cells...)
		if err != nil {
			t.Fatal(err)
		}
		return scope.Digest([]string{"f"}, typecheck.Running)
	}
	for cell, changes := range map[string]bool{
		"const k = 2": true, "func g() int { return 0 }": true, "func other() { println() }": false, "const k = 1": false,
	} {
		if got := digest(base) != digest(base, cell); got != changes {
			t.Errorf("%s: changes is %t", cell, got)
		}
	}
}
