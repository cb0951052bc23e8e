package whist_test

import (
	"fmt"
	"slices"

	"lectern/lib/whist"
)

func ExampleParse() {
	_, err := whist.Parse("011")
	fmt.Println(err)
	// Output: whist: the hands of the deal "011" are unequal: the leader (1) holds 2 and the opponent (0) holds 1
}

func ExampleMustParse() {
	fmt.Println(whist.MustParse("0110000111").Value())
	// Output: 2
}

func ExampleDeals() {
	fmt.Println(slices.Collect(whist.Deals(2)))
	// Output: [0011 0101 0110 1001 1010 1100]
}

func ExampleDeal() {
	d := whist.MustParse("0110000111")
	fmt.Println(d, d.Leader(), d.Opponent())
	// Output: 0110000111 [9 8 3 2 1] [10 7 6 5 4]
}

func ExampleDeal_Size() {
	d := whist.MustParse("0110000111")
	fmt.Println(d.Size())
	// Output: 5
}

func ExampleDeal_Leader() {
	d := whist.MustParse("0110000111")
	fmt.Println(d.Leader())
	// Output: [9 8 3 2 1]
}

func ExampleDeal_Opponent() {
	d := whist.MustParse("0110000111")
	fmt.Println(d.Opponent())
	// Output: [10 7 6 5 4]
}

func ExampleDeal_Index() {
	d := whist.MustParse("0110000111")
	fmt.Println(d.Index(9), d.Index(3), d.Index(4))
	// Output: 0 -2 3
}

func ExampleDeal_Trick() {
	d := whist.MustParse("0110000111")
	fmt.Println(d.Trick(9, 10))
	// Output: 01111000
}

func ExampleDeal_Value() {
	d := whist.MustParse("0110000111")
	fmt.Println(d.Value())
	// Output: 2
}

func ExampleDeal_LeadValue() {
	d := whist.MustParse("0110000111")
	fmt.Println(d.LeadValue(9), d.LeadValue(3))
	// Output: 1 2
}

func ExampleDeal_ReplyValue() {
	d := whist.MustParse("0110000111")
	fmt.Println(d.ReplyValue(9, 10), d.ReplyValue(9, 4))
	// Output: 1 2
}

func ExampleDeal_BestLeads() {
	d := whist.MustParse("0110000111")
	fmt.Println(d.BestLeads())
	// Output: [3 2 1]
}

func ExampleDeal_BestReplies() {
	d := whist.MustParse("0110000111")
	fmt.Println(d.BestReplies(9))
	// Output: [10]
}

func ExampleDeal_ReducedLeads() {
	d := whist.MustParse("0110000111")
	fmt.Println(d.ReducedLeads())
	// Output: [9 3]
}

func ExampleDeal_ReducedReplies() {
	d := whist.MustParse("0110000111")
	fmt.Println(d.ReducedReplies(9), d.ReducedReplies(3))
	// Output: [10 4] [4]
}

func ExampleDeal_DropDominated() {
	d := whist.MustParse("0110000111")
	fmt.Println(d.DropDominated(d.Leader()))
	// Output: [9 3]
}

func ExampleDeal_Start() {
	d := whist.MustParse("0110000111")
	fmt.Println(d.Start())
	// Output: West [9 8 3 2 1], East [10 7 6 5 4], West has won 0
}

func ExampleDeal_DropSingletons() {
	d := whist.MustParse("10110010")
	fmt.Println(d.Leader(), d.DropSingletons(d.Leader()))
	// Output: [8 6 5 2] [6 5 2]
}

func ExampleDeal_DropAces() {
	d := whist.MustParse("101010")
	fmt.Println(d.Leader(), d.DropAces(d.Leader()))
	// Output: [6 4 2] [4 2]
}

func ExampleDeal_Trap() {
	d := whist.MustParse("0111000110")
	fmt.Println(d.Trap(9), d.Trap(2))
	// Output: 4/5 2/5
}

func ExampleDeal_Risk() {
	d := whist.MustParse("0110001011")
	fmt.Println(d.Risk(9), d.Risk(1))
	// Output: 3/4 1/2
}

func ExampleSolver() {
	// A rule of thumb, for both players: always lead the lowest card.
	low := whist.Solver{Leads: func(d whist.Deal) []int { return d.Leader()[d.Size()-1:] }}
	d := whist.MustParse("01100101")
	fmt.Println(low.Value(d), d.Value())
	// Output: 1 2
}

func ExampleSolver_Value() {
	d := whist.MustParse("0110000111")
	var plain whist.Solver
	fmt.Println(plain.Value(d))
	// Output: 2
}

func ExampleSolver_LeadValue() {
	d := whist.MustParse("0110000111")
	var plain whist.Solver
	fmt.Println(plain.LeadValue(d, 9))
	// Output: 1
}

func ExampleSolver_ReplyValue() {
	d := whist.MustParse("0110000111")
	var plain whist.Solver
	fmt.Println(plain.ReplyValue(d, 9, 4))
	// Output: 2
}

func ExampleSolver_BestLeads() {
	d := whist.MustParse("0110000111")
	var plain whist.Solver
	fmt.Println(plain.BestLeads(d))
	// Output: [3 2 1]
}

func ExampleSolver_BestReplies() {
	d := whist.MustParse("0110000111")
	var plain whist.Solver
	fmt.Println(plain.BestReplies(d, 9))
	// Output: [10]
}

func ExampleSolver_Solved() {
	d := whist.MustParse("0110000111")
	var plain whist.Solver
	plain.Value(d)
	fmt.Println(plain.Solved())
	// Output: 21
}

func ExamplePosition() {
	p := whist.MustParse("100101").Start().Play(3)
	fmt.Println(p)
	// Output: West [6 1], East [5 4 2], 3 led, West has won 0
}

func ExamplePosition_West() {
	p := whist.MustParse("100101").Start().Play(3)
	fmt.Println(p.West())
	// Output: [6 1]
}

func ExamplePosition_East() {
	p := whist.MustParse("100101").Start().Play(3)
	fmt.Println(p.East())
	// Output: [5 4 2]
}

func ExamplePosition_Last() {
	p := whist.MustParse("100101").Start().Play(3)
	fmt.Println(p.Last())
	// Output: 3
}

func ExamplePosition_Led() {
	p := whist.MustParse("100101").Start().Play(3)
	fmt.Println(p.Led(), p.Play(4).Led())
	// Output: 3 0
}

func ExamplePosition_WestToPlay() {
	p := whist.MustParse("100101").Start().Play(3)
	fmt.Println(p.WestToPlay(), p.Play(2).WestToPlay())
	// Output: false true
}

func ExamplePosition_Tricks() {
	p := whist.MustParse("100101").Start().Play(3)
	fmt.Println(p.Tricks(), p.Play(2).Tricks())
	// Output: 0 1
}

func ExamplePosition_Play() {
	p := whist.MustParse("100101").Start().Play(3)
	fmt.Println(p.Play(4))
	// Output: West [6 1], East [5 2], West has won 0
}

func ExamplePosition_Deal() {
	p := whist.MustParse("100101").Start().Play(3)
	fmt.Println(p.Deal(), p.Play(4).Deal())
	// Output: 100101 0110
}

func ExamplePosition_Value() {
	p := whist.MustParse("100101").Start().Play(3)
	fmt.Println(p.Value(), p.Play(2).Value())
	// Output: 1 2
}

func ExamplePosition_Moves() {
	p := whist.MustParse("100101").Start().Play(3)
	for _, next := range p.Moves() {
		fmt.Println(next)
	}
	// Output:
	// West [6 1], East [4 2], West has won 0
	// West [6 1], East [5 2], West has won 0
	// West [6 1], East [5 4], West has won 1
}

func ExamplePosition_ReducedMoves() {
	p := whist.MustParse("100101").Start().Play(3)
	fmt.Println(p.ReducedMoves())
	// Output: [West [6 1], East [5 2], West has won 0]
}

func ExampleDeal_GoString() {
	fmt.Printf("%#v\n", whist.MustParse("0110"))
	// Output: whist.MustParse("0110")
}
