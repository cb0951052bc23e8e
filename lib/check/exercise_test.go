package check

import (
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"
)

func printedBy(t *testing.T, f func()) string {
	t.Helper()
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer func(old *os.File) { os.Stdout = old }(os.Stdout)
	os.Stdout = w
	f()
	w.Close()
	text, _ := io.ReadAll(r)
	return string(text)
}

func earlierᐧᐧ1(int) int { panic("not implemented") }

func TestExerciseGivesEachAnswerItsVerdict(t *testing.T) {
	double := func(n int) int { return 2 * n }
	upToSize := func(_ *rand.Rand, size int) []any { return []any{size} }
	shared, calls := [][]int{{2, 1}}, 0
	const right = "✓ f passes every check."
	for _, c := range []struct {
		answer any
		cases  []Case
		want   string
	}{
		{double, []Case{Call(2).Gives(4), Random(double, 9, upToSize)}, right},
		{double, []Case{Call(2).Gives(4).Hint("no"), Call(3).Gives(7).Hint("Add.")}, "✗ f(3) = 6, want 7\nAdd."},
		{func(n int) int { return 2 * (n % 5) }, []Case{Random(double, 9, upToSize)}, "✗ f(5) = 0, want 10"},
		{func(int) int { panic("not implemented") }, []Case{Call(1).Gives(2)}, "○ f is not written yet."},
		{func(int) int { panic("not implemented") }, []Case{Random(double, 1, upToSize)}, "○ f is not written yet."},
		{func(n int) int { return earlierᐧᐧ1(n) }, []Case{Call(1).Gives(2)}, "○ earlier is not written yet."},
		{func(n int) int { return 1 / n }, []Case{Call(0).Gives(0)}, "✗ f(0): runtime error: integer divide by zero"},
		{func(int) int { panic([]int{1}) }, []Case{Call(0).Gives(0)}, "✗ f(0): [1]"},
		{func(int) int { calls++; return calls }, []Case{Call(0).Gives(1), Call(0).Gives(1)}, "✗ f(0) = 2, want 1"},
		{func(x float64, z complex128, u uint8) complex128 { return complex(x/3, float64(u)) * z },
			[]Case{Call(1, 3, 0).Gives(1.0000000001)}, right},
		{func(x float64) float64 { return x }, []Case{Call(1).Gives(1.00001)}, "✗ f(1) = 1, want 1.00001"},
		{func(xs ...int) (int, bool) { return len(xs), false }, []Case{Call([]int{5}).Gives(1, true)},
			"✗ f([]int{5}...): result 2 is false, want true"},
		{slices.Reverse[[]int], []Case{Call(shared[0]).Gives([]int{1, 2}), Call(shared[0]).Gives([]int{1, 2})}, right},
		{func(m [][]int) int { m[0][0]++; return m[0][0] }, []Case{Call(shared).Gives(3), Call(shared).Gives(3)}, right},
		{func() []int { return nil }, []Case{Call().Satisfies("a 1 first", func(xs []int) bool { return xs[0] == 1 })},
			"✗ f() = [], want a 1 first"},
		{double, []Case{Call(2).Satisfies("an even number", func(n int) bool { return n%2 == 0 })}, right},

		// A changed signature, or a fault in the checks, passes nothing.
		{double, nil, "✗ check.Exercise: f must be a function, with a case or more"},
		{double, []Case{Call(1, 2).Gives(2)}, "✗ check: f has 1 arguments, and is given 2"},
		{double, []Case{Call(1).Gives()}, "✗ check: f has 1 results, and is given 0"},
		{double, []Case{Call(1).Gives(2.5)}, "✗ check: result 1 of f is float64, and must be int"},
		{func() uint { return 1<<64 - 1 }, []Case{Call().Gives(-1)}, "✗ check: result 1 of f is int, and must be uint"},
		{func(int8) int { return 0 }, []Case{Random(double, 1, upToSize)}, "✗ f must be a func(int) int"},
	} {
		if got := printedBy(t, func() { Exercise("f", c.answer, c.cases...) }); got != c.want+"\n" {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestExerciseNamesTheCallThatNeverReturns(t *testing.T) {
	defer func(old time.Duration) { patience = old }(patience)
	patience = time.Second
	stuckAtTwo := func(n int) int {
		if n == 2 {
			select {}
		}
		return n
	}
	got := printedBy(t, func() { Exercise("f", stuckAtTwo, Call(1).Gives(1), Call(2).Gives(2).Hint("Halve it.")) })
	if want := "✗ f(2) has not returned after 1s\nHalve it.\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
