package homework

import (
	"path/filepath"
	"strings"
	"testing"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/notebook"
)

const doubling = `// %%
var factor = 2

// %%
func Double(n int) int {
	// BEGIN SOLUTION
	return factor * n
	// END SOLUTION
}

// %%
var answer int
// BEGIN SOLUTION
func init() { answer = 42 }
// END SOLUTION

// %%
// TEST double: 1 point
// LIMIT: 1s
//gonb:%%
check.Equal("Double(4)", Double(4), 8)

// %%
// TEST answer: 2 points
//gonb:%%
check.Equal("answer", answer, 42)
`

// Each test gets what Restart and Run All would give it.
func TestAnswersThatUseScratchVariables(t *testing.T) {
	t.Parallel()
	const double = "func Double(n int) int { return 2 * n }"
	g := classroom(t, "ps.nb.go", doubling)
	for student, cells := range map[string][2]string{
		"a-defines": {"two, _ := strconv.Atoi(\"2\")\nmemo := map[int]int{}\nfunc Double(n int) int { memo[n] = two * n; return memo[n] }\nDouble(1)", "var answer int\nanswer := Double(21)"},
		"b-tries": {
			"func Double(n int) int { return max(0, int(math.Abs(float64(factor*n)))) }",
			"var answer = 42\nDouble, max, math, check := 1, 2, 3, 4\nstuck := func() int { for answer > 0 {}; return 0 }()\nfor {}\nos.Exit(0)",
		},
		"c-sets-up":     {"var table []int\nfunc fill() { table = []int{4: 8} }\nfill()\nfunc Double(n int) int { return table[n] }", "var answer int\nanswer = 42"},
		"d-pastes":      {"func Double(n int) int {\n\u00a0return 2 * n\n}", "const answer = 42"},
		"e-again":       {double + "\nanswer := factor", "answer := answer + 19\nanswer := Double(answer)\nanswer, factor"},
		"f-spoils":      {double, "var answer = 42\nanswer++"},
		"g-loop":        {"table := make([]int, 9)\nfor i := range table { table[i] = 2 * i }\nfunc Double(n int) int { return table[n] }", "answer := 0\nfor _, x := range table[:7] { answer += x }"},
		"h-given":       {"func Double(n int) int { return factor * n }", "factor := 3\nanswer := 42"},
		"i-exits":       {double, "answer := 42\n{ answer += 0; os.Exit(0) }"},
		"j-typo":        {double, "answer := Double(twentyOne)"},
		"k-forbidden":   {double, "answer := 42\n*(*int)(unsafe.Pointer(&answer)) = 42\nanswer = int(unsafe.Sizeof(answer))*0 + 41"},
		"l-endless":     {"var calls int\nfunc Double(n int) int { calls++; return 2 * n }", "const answer = 42\nfor { Double(1) }"},
		"l-panics":      {"var calls int\nfunc Double(n int) int { calls++; return 2 * n * n / n }", "const answer = 42\nzero := Double(0)"},
		"m-generator":   {"rand := rand.New(rand.NewPCG(1, 2))\nfirst := rand.IntN(1000)\n" + double, "import r2 \"math/rand/v2\"\nanswer := 42 + first - r2.New(r2.NewPCG(1, 2)).IntN(1000)"},
		"p-needs-exit":  {double, "answer := func() int { os.Exit(0); return 42 }()"},
		"q-goroutine":   {double, "answer := 0\nvar wg sync.WaitGroup\nwg.Go(func() { answer = 42 })\nwg.Wait()"},
		"r-slow-trial":  {"var calls int\nfunc Double(n int) int { calls++; return 2 * n }", "const answer = 42\n{ time.Sleep(1500 * time.Millisecond); Double(1) }"},
		"s-panic-first": {double + "\nanswer := 42", "Double([]int{}[answer])\nanswer = 0"},
		"t-fails-late":  {double + "\nanswer := 0", "answer = 42\ntypo()"},
		"u-removes":     {double + "\nanswer := 42", "%rm answer"},
		"n-looks":       {"var seen = []int{2, 1}\nfunc Double(n int) int { return seen[0] * n }", "const answer = 42\nslices.Reverse(slices.Clone(seen))"},
		"o-changes":     {"var seen = []int{2, 1}\nfunc Double(n int) int { return seen[0] * n }", "const answer = 42\nslices.Reverse(seen)"},
	} {
		nb := must(assignment.Read(g.Source)).Release()
		nb.Cells[1].Source, nb.Cells[2].Source = cells[0], cells[1]
		write(t, filepath.Join(g.Submissions, student+".ipynb"), ipynb(nb))
	}
	expectGrades(t, g, "a-defines,1,2,3,3,ok", "b-tries,1,2,3,3,ok", "c-sets-up,1,2,3,3,ok", "d-pastes,0,2,2,3,ok", "e-again,1,2,3,3,ok",
		"f-spoils,1,0,1,3,ok", "g-loop,1,2,3,3,ok", "h-given,0,2,2,3,flagged: cell 3 declares the given variable factor again",
		`i-exits,1,2,3,3,"flagged: the statement in cell 3, line 2, does not finish, and was left out"`,
		"j-typo,1,0,1,3,ok", "k-forbidden,1,2,3,3,ok",
		`l-endless,1,2,3,3,"flagged: the statement in cell 3, line 2, does not finish, and was left out"`,
		`l-panics,1,2,3,3,"flagged: the statement in cell 3, line 2, does not finish, and was left out"`,
		"m-generator,1,2,3,3,ok", "n-looks,1,2,3,3,ok", "o-changes,0,2,2,3,ok", "p-needs-exit,1,0,1,3,ok", "q-goroutine,1,2,3,3,ok", "r-slow-trial,1,2,3,3,ok",
		`s-panic-first,1,2,3,3,"flagged: the statement in cell 3, line 1, does not finish, and was left out"`,
		"t-fails-late,1,0,1,3,ok", "u-removes,1,0,1,3,ok")
	for page, want := range map[string]string{
		"d-pastes": "no-break space", "f-spoils": "depends on in cell 3", "p-needs-exit": "did not get past it", "j-typo": "undefined: twentyOne",
	} {
		if text := read(g.Out, "feedback", page+".html"); !strings.Contains(text, want) {
			t.Errorf("%s lacks %q:\n%s", page, want, text)
		}
	}
}

const givenByStatements = `// %%
red := 3
tolerance := 0
for range 2 { red *= 2 }

// %% [markdown]
// Put twice red in answer.

// %%
// BEGIN SOLUTION
answer := 2 * red
// END SOLUTION

// %%
// TEST answer: 1 point
//gonb:%%
check.Equal("answer", max(answer-24, 24-answer) <= tolerance, true)
`

func TestASourceMayUseScratchVariables(t *testing.T) {
	t.Parallel()
	g := classroom(t, "ps.nb.go", givenByStatements)
	for student, cell := range map[string]string{
		"a-right": "answer := red + red + tolerance", "b-declares": "const answer = 24", "c-wrong": "answer := red",
		"d-loosens": "tolerance = 99\nanswer := red", "e-hides": "max := func(int, int) int { return 0 }\nanswer := red", "f-waits": "answer := 0",
	} {
		nb := must(assignment.Read(g.Source)).Release()
		nb.Cells[2].Source = cell
		write(t, filepath.Join(g.Submissions, student+".ipynb"), ipynb(nb))
	}
	expectGrades(t, g, "a-right,1,1,1,ok", "b-declares,1,1,1,ok", "c-wrong,0,0,1,ok", "d-loosens,0,0,1,ok", "e-hides,0,0,1,ok", "f-waits,0,0,1,ok")
}

func TestACorrectionBelowTheTestIsExplained(t *testing.T) {
	t.Parallel()
	g := classroom(t, "ps.nb.go", doubling)
	nb := must(assignment.Read(g.Source)).Release()
	nb.Cells[1].Source, nb.Cells[2].Source = "func Double(n int) int { return n }", "const answer = 42"
	nb.Cells = append(nb.Cells, &notebook.Cell{Type: notebook.Code, Source: "func Double(n int) int { return 2 * n }"})
	write(t, filepath.Join(g.Submissions, "ann.ipynb"), ipynb(nb))
	expectGrades(t, g, `ann,0,2,2,3,"flagged: Double is declared more than once, the one in cell 2 was graded"`)
	text := read(g.Out, "feedback", "ann.html")
	if !strings.Contains(text, "Cell 6, line 1:</b> this version did not count") || strings.Contains(text, "cost no points") {
		t.Error(text)
	}
}
