package linear_test

import (
	"fmt"

	"lectern/lib/frac"
	"lectern/lib/linear"
)

func ExampleVector() {
	fmt.Println(linear.Vector{frac.New(1, 2), frac.Int(0)})
	// Output: [1/2 0]
}

func ExampleVec() {
	fmt.Println(linear.Vec(3, 6))
	// Output: [3 6]
}

func ExampleVector_Add() {
	fmt.Println(linear.Vec(1, 2).Add(linear.Vec(10, 20)))
	// Output: [11 22]
}

func ExampleVector_Scale() {
	fmt.Println(linear.Vec(1, 2).Scale(frac.New(1, 4)))
	// Output: [1/4 1/2]
}

func ExampleMatrix() {
	fmt.Println(linear.Matrix{linear.Vec(1, 2), linear.Vec(3, 4)}[1][0])
	// Output: 3
}

func ExampleInts() {
	fmt.Println(linear.Ints([][]int{{6, 8}, {1, 3}}))
	// Output:
	// 6 8
	// 1 3
}

func ExampleZero() {
	m := linear.Zero(2, 3)
	m[0][2] = frac.Int(5)
	fmt.Println(m)
	// Output:
	// 0 0 5
	// 0 0 0
}

func ExampleIdentity() {
	fmt.Println(linear.Identity(2))
	// Output:
	// 1 0
	// 0 1
}

func ExampleParse() {
	_, err := linear.Parse("1 2; 3")
	fmt.Println(err)
	// Output: row 2 has 1 entries but row 1 has 2
}

func ExampleMustParse() {
	fmt.Println(linear.MustParse("0.5 0; 1/2 1"))
	// Output:
	// 1/2 0
	// 1/2 1
}

func ExampleMatrix_Clone() {
	m := linear.MustParse("1 2")
	m.Clone()[0][0] = frac.Int(9)
	fmt.Println(m)
	// Output: 1 2
}

func ExampleMatrix_Equal() {
	fmt.Println(linear.MustParse("2/2").Equal(linear.Identity(1)))
	// Output: true
}

func ExampleMatrix_Transpose() {
	fmt.Println(linear.MustParse("1 2 3; 4 5 6").Transpose())
	// Output:
	// 1 4
	// 2 5
	// 3 6
}

func ExampleMatrix_Apply() {
	fmt.Println(linear.MustParse("6 8; 1 3").Apply(linear.Vec(3, 6)))
	// Output: [66 21]
}

func ExampleMatrix_Mul() {
	fmt.Println(linear.MustParse("1 2; 3 4").Mul(linear.MustParse("0 1; 1 0")))
	// Output:
	// 2 1
	// 4 3
}

func ExampleMatrix_Pow() {
	fmt.Println(linear.MustParse("1 1; 1 0").Pow(100)[0][1]) // the 100th Fibonacci number
	// Output: 354224848179261915075
}

func ExampleMatrix_String() {
	fmt.Printf("%q\n", linear.MustParse("1 1/2; 10 0").String())
	// Output: " 1 1/2\n10   0"
}

func ExampleMatrix_GoString() {
	fmt.Printf("%#v\n", linear.MustParse("1/2 10\n -3 4"))
	fmt.Printf("%#v\n", linear.Matrix{})
	// Output:
	// linear.MustParse("1/2 10; -3 4")
	// linear.Matrix{}
}

func ExampleMatrix_LaTeX() {
	fmt.Println(linear.Identity(2).LaTeX())
	// Output: \left[\begin{array}{rr}1 & 0 \\ 0 & 1\end{array}\right]
}

func ExampleSolve() {
	fmt.Println(linear.Solve(linear.MustParse("2 4 1; 1 2 5; 3 1 1"), linear.Vec(16, 17, 8)))
	// Output: one solution: [1 3 2]
}

func ExampleSolution() {
	s := linear.Solve(linear.MustParse("1 1; 1 1"), linear.Vec(5, 7))
	fmt.Println(s.X == nil, s.Free)
	// Output: true [1]
}

func ExampleSolution_String() {
	fmt.Println(linear.Solve(linear.MustParse("1 1; 2 2"), linear.Vec(2, 4)).String())
	// Output: infinitely many solutions: [2 0] + t·[-1 1]
}

func ExampleSteps() {
	for _, step := range linear.Steps(linear.MustParse("0 2; 3 1"), linear.Vec(1, 2)) {
		fmt.Println(step.Operation)
	}
	// Output:
	// start
	// R1 ↔ R2
	// R1 ← 1/3 · R1
	// R2 ← 1/2 · R2
	// R1 ← R1 − 1/3 · R2
}

func ExampleStep() {
	steps := linear.Steps(linear.MustParse("1 1; 1 -1"), linear.Vec(5, 1))
	fmt.Println(steps[len(steps)-1].Matrix)
	// Output:
	// 1 0 3
	// 0 1 2
}

func ExampleStep_String() {
	fmt.Println(linear.Steps(linear.MustParse("1 1; 1 1"), linear.Vec(5, 7))[1].String())
	// Output:
	// R2 ← R2 − 1 · R1
	// 1 1 | 5
	// 0 0 | 2
}

func ExampleStep_LaTeX() {
	fmt.Println(linear.Steps(linear.MustParse("2"), linear.Vec(6))[0].LaTeX())
	// Output: \left[\begin{array}{r|r}2 & 6\end{array}\right] \quad \text{start}
}
