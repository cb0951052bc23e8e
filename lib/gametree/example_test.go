package gametree_test

import (
	"context"
	"fmt"

	"lectern/lib/gametree"
)

// In digits the players take turns to append a 1 or a 2 to a number, until it has four digits.
var digits = gametree.Game[int]{
	Moves: func(n int) []int {
		if n >= 1000 {
			return nil
		}
		return []int{10*n + 2, 10*n + 1}
	},
	Score: func(n int) int { return n },
}

func ExampleGame() {
	sticks := gametree.Game[[2]int]{ // the sticks left, and +1 or -1 for whose turn it is
		Moves: func(s [2]int) [][2]int { return [][2]int{{s[0] - 1, -s[1]}, {s[0] - 2, -s[1]}}[:min(s[0], 2)] },
		Score: func(s [2]int) int { return -s[1] }, // whoever cannot move loses
	}
	fmt.Println(sticks.AlphaBeta([2]int{5, 1}).Value, sticks.AlphaBeta([2]int{6, 1}).Value)
	// Output: 1 -1
}

func ExampleGame_Minimax() {
	fmt.Println(digits.Minimax(0))
	// Output: value 2121 (31 nodes, 16 leaves, 0 cuts)
}

func ExampleGame_AlphaBeta() {
	fmt.Println(digits.AlphaBeta(0))
	// Output: value 2121 (20 nodes, 8 leaves, 5 cuts)
}

func ExampleGame_ShallowAlphaBeta() {
	fmt.Println(digits.ShallowAlphaBeta(0))
	// Output: value 2121 (21 nodes, 9 leaves, 4 cuts)
}

func ExampleGame_Tree() {
	fmt.Println(digits.Tree(0))
	// Output: ((((2222 2221) (2212 2211)) ((2122 2121) (2112 2111))) (((1222 1221) (1212 1211)) ((1122 1121) (1112 1111))))
}

func ExampleGame_MinimaxContext() {
	fmt.Println(digits.MinimaxContext(context.Background(), 0))
	// Output: value 2121 (31 nodes, 16 leaves, 0 cuts) <nil>
}

func ExampleGame_ShallowAlphaBetaContext() {
	fmt.Println(digits.ShallowAlphaBetaContext(context.Background(), 0))
	// Output: value 2121 (21 nodes, 9 leaves, 4 cuts) <nil>
}

func ExampleGame_AlphaBetaContext() {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	_, err := digits.AlphaBetaContext(ctx, 0)
	fmt.Println(err)
	// Output: gametree: stopped after 0 nodes: context canceled
}

func ExampleGame_Strategies() {
	fmt.Println(digits.Strategies(0, gametree.Max), digits.Strategies(0, gametree.Min))
	// Output: 8 64
}

func ExampleGame_StrategiesContext() {
	fmt.Println(digits.StrategiesContext(context.Background(), 0, gametree.Max))
	// Output: 8 <nil>
}

func ExampleResult() {
	r := digits.AlphaBeta(0)
	fmt.Println(r.Value, digits.Moves(0)[r.Best])
	// Output: 2121 2
}

func ExamplePlayer() {
	tree := gametree.MustParse("((3 12 8) (2 4 6) (14 5 2))")
	fmt.Println(tree.Player, tree.Children[0].Player)
	// Output: Max Min
}

func ExampleParse() {
	_, err := gametree.Parse("((1 2) 3")
	fmt.Println(err)
	// Output: gametree: the tree lacks 1 closing ")"
}

func ExampleMustParse() {
	fmt.Println(gametree.MustParse("((1, 2), 3)"))
	// Output: ((1 2) 3)
}

func ExampleTree() {
	tree := &gametree.Tree{Player: gametree.Min, Children: []*gametree.Tree{{Score: 4}, {Score: 7}}}
	fmt.Println(tree, tree.Minimax().Value)
	// Output: (4 7) 4
}

func ExampleTree_Minimax() {
	tree := gametree.MustParse("((3 12 8) (2 4 6) (14 5 2))")
	fmt.Println(tree.Minimax())
	// Output: value 3 (13 nodes, 9 leaves, 0 cuts)
}

func ExampleTree_AlphaBeta() {
	tree := gametree.MustParse("((3 12 8) (2 4 6) (14 5 2))")
	fmt.Println(tree.AlphaBeta())
	// Output: value 3 (11 nodes, 7 leaves, 2 cuts)
}

func ExampleTree_Strategies() {
	tree := gametree.MustParse("((3 12 8) (2 4 6) (14 5 2))")
	fmt.Println(tree.Strategies(gametree.Max), tree.Strategies(gametree.Min))
	// Output: 3 27
}

func ExampleTree_Trace() {
	tree := gametree.MustParse("((3 12 8) (2 4 6) (14 5 2))")
	learnt := tree.Trace()
	fmt.Println(learnt[tree], learnt[tree.Children[1]], len(learnt))
	// Output: 3 ≤2 11
}

func ExampleBound() {
	fmt.Println(gametree.Bound{Low: 3, High: 3}, gametree.Bound{Low: 1, High: 4})
	// Output: 3 1…4
}

func ExampleTree_GoString() {
	t := gametree.MustParse("(((3 4)) 5)")
	fmt.Printf("%#v\n%#v\n", t, t.Children[0])
	// Output:
	// gametree.MustParse("(((3 4)) 5)")
	// &gametree.Tree{Player: gametree.Min, Children: []*gametree.Tree{gametree.MustParse("(3 4)")}}
}
