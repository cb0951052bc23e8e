package check_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"

	"lectern/lib/check"
)

func printPanic() { fmt.Println(recover()) }

func ExampleEqual() {
	defer printPanic()
	check.Equal("a half", big.NewRat(2, 4), big.NewRat(1, 2))
	check.Equal("Moves(4)", []int{1, 2}, []int{1, 2, 3})
	// Output: Moves(4) = [1 2], want [1 2 3]
}

func ExampleAgainst() {
	defer printPanic()
	largest := func(xs []int) (most int) { // wrong if all are negative
		for _, x := range xs {
			most = max(most, x)
		}
		return most
	}
	check.Against("Largest", largest, slices.Max[[]int], 20, func(random *rand.Rand, size int) []any {
		xs := make([]int, size+1)
		for i := range xs {
			xs[i] = 3 - random.IntN(5)
		}
		return []any{xs}
	})
	// Output: Largest([]int{-1}) = 0, want -1
}

func ExampleNear() {
	defer printPanic()
	check.Near("a third", 0.3333333, 1.0/3, 1e-6)
	check.Near("Mean(coin)", 0.25, 0.5, 1e-9)
	// Output: Mean(coin) = 0.25, want 0.5 within 1e-09
}

func ExampleTrue() {
	defer printPanic()
	cut := 3
	check.True(2*cut >= 7, "only %d of 7 edges are cut", cut)
	// Output: only 3 of 7 edges are cut
}

func ExamplePanics() {
	defer printPanic()
	check.Panics("1/0", func() { big.NewRat(1, 0) })
	check.Panics("0/1", func() { big.NewRat(0, 1) })
	// Output: 0/1 returned, want a panic
}

func ExampleWorth() {
	for _, n := range []int{2, -3} {
		check.Worth(0.5, func() { check.Equal(fmt.Sprintf("max(%d, 0)", n), max(n, 0) >= 0, true) })
	}
	fmt.Println("both halves earned")
	// Output: both halves earned
}

func ExampleExercise() {
	mex := func(xs []int) int { return len(xs) }
	check.Exercise("mex", mex,
		check.Call([]int{0, 1}).Gives(2),
		check.Call([]int{1}).Satisfies("a missing number", func(got int) bool { return got != 1 }).Hint("Start at 0."),
	)
	// Output:
	// ✗ mex([]int{1}) = 1, want a missing number
	// Start at 0.
}
