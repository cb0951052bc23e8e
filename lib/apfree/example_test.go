package apfree_test

import (
	"context"
	"fmt"

	"lectern/lib/apfree"
)

func ExampleLargest() {
	fmt.Println(apfree.Largest(9))
	fmt.Println(len(apfree.Largest(9)))
	// Output:
	// [1 2 4 8 9]
	// 5
}

func ExampleLargestUpTo() {
	fmt.Println(apfree.LargestUpTo(context.Background(), 4))
	// Output: [[] [1] [1 2] [1 2] [1 2 4]] <nil>
}

func ExampleLargestTextbook() {
	fmt.Println(apfree.LargestTextbook(context.Background(), 11))
	// Output: [1 2 4 5 10 11] <nil>
}

func ExampleFree() {
	fmt.Println(apfree.Free([]int{3, 5, 6, 8}), apfree.Free([]int{2, 5, 6, 8}))
	// Output: true false
}

func ExampleGreedy() {
	fmt.Println(apfree.Greedy(30))
	// Output: [1 2 4 5 10 11 13 14 28 29]
}

func ExampleBehrend() {
	// Less one, and in base 3, these are the orderings of 0011.
	fmt.Println(apfree.Behrend(40))
	// Output: [5 11 13 29 31 37]
}

func ExamplePattern() {
	powers := apfree.Pattern(func(y int) []int { return []int{y, y * y, y * y * y} })
	fmt.Println(powers.Find([]int{5, 7, 11, 29}))
	// Output: [[5 7 11] [5 11 29]]
}

func ExampleProgression() {
	fmt.Println(apfree.Progression(4)(10))
	// Output: [0 10 20 30]
}

func ExampleConsecutive() {
	fmt.Println(apfree.Consecutive(3).Find([]int{1, 3, 5, 6, 7}))
	// Output: [[5 6 7]]
}

func ExamplePattern_Find() {
	fmt.Println(apfree.Progression(3).Find([]int{1, 3, 5, 6, 7}))
	// Output: [[1 3 5] [3 5 7] [5 6 7]]
}

func ExamplePattern_Completed() {
	fmt.Println(apfree.Progression(3).Completed([]int{3, 5, 8, 9}, 1))
	// Output: [[1 3 5] [1 5 9]]
}

func ExamplePattern_Subsets() {
	for set := range apfree.Progression(3).Subsets(3) {
		fmt.Print(set)
	}
	// Output: [][1][1 2][1 3][2][2 3][3]
}

func ExamplePattern_LargestUpTo() {
	sets, err := apfree.Progression(4).LargestUpTo(context.Background(), 10)
	fmt.Println(sets[10], err)
	// Output: [1 2 3 5 6 8 9 10] <nil>
}

func ExampleSet() {
	var nothing apfree.Set
	fmt.Println(nothing.With(3).With(5) == apfree.SetOf(5, 3))
	// Output: true
}

func ExampleSetOf() {
	fmt.Println(apfree.SetOf(8, 3, 5, 3))
	// Output: {3,5,8}
}

func ExampleSet_With() {
	fmt.Println(apfree.SetOf(3, 8).With(5))
	// Output: {3,5,8}
}

func ExampleSet_Has() {
	fmt.Println(apfree.SetOf(3, 8).Has(3), apfree.SetOf(3, 8).Has(5))
	// Output: true false
}

func ExampleSet_Members() {
	fmt.Println(apfree.SetOf(8, 3).Members())
	// Output: [3 8]
}

func ExampleSet_String() {
	fmt.Println(apfree.Set{}.String())
	// Output: {}
}

func ExampleGame() {
	g := apfree.NewGame(9, apfree.Progression(3))
	var crossed apfree.Set
	for _, x := range []int{3, 5, 8, 6} {
		crossed = crossed.With(x)
		fmt.Println(crossed, g.Safe(crossed))
	}
	// Output:
	// {3} [1 2 4 5 6 7 8 9]
	// {3,5} [2 6 8 9]
	// {3,5,8} [6 9]
	// {3,5,6,8} []
}

func ExampleNewGame() {
	fmt.Println(apfree.NewGame(9, apfree.Consecutive(3)))
	// Output: crossing out 1..9, with 7 ways to lose
}

func ExampleGame_String() {
	fmt.Println(apfree.NewGame(9, apfree.Progression(3)).String())
	// Output: crossing out 1..9, with 16 ways to lose
}

func ExampleGame_Safe() {
	fmt.Println(apfree.NewGame(9, apfree.Consecutive(3)).Safe(apfree.SetOf(3, 5, 8, 9)))
	// Output: [1 2 6]
}

func ExampleGame_Moves() {
	g := apfree.NewGame(9, apfree.Progression(3))
	fmt.Println(g.Moves(apfree.SetOf(3, 5, 8)))
	// Output: [{3,5,6,8} {3,5,8,9}]
}

func ExampleGame_Solve() {
	var start apfree.Set
	solved := apfree.NewGame(5, apfree.Consecutive(3)).Solve(start)
	fmt.Println(solved.Outcome(start), solved.WinningMoves(start))
	// Output: W [{3}]
}

func ExampleGame_Grundy() {
	fmt.Println(apfree.NewGame(17, apfree.Progression(3)).Grundy(context.Background(), apfree.Set{}))
	// Output: 2 <nil>
}

func ExampleGame_WinningMoves() {
	g := apfree.NewGame(9, apfree.Progression(3))
	fmt.Println(g.WinningMoves(context.Background(), apfree.SetOf(3, 5, 8)))
	// Output: [6 9] <nil>
}

func ExampleSet_GoString() {
	fmt.Printf("%#v %#v\n", apfree.SetOf(8, 3, 5), apfree.Set{})
	// Output: apfree.SetOf(3, 5, 8) apfree.SetOf()
}
