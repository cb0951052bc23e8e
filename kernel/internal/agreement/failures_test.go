package agreement

import (
	"strings"
	"testing"

	"lectern/kernel/internal/session"
)

// A turn is a cell, and parts of what it shows and of its failure, with bars between them.
type turn struct{ source, says string }

var failures = map[string][]turn{
	"a failed cell declares nothing": {
		{"func g() int { return 1 }", ""},
		{"func g() int { return 2 }\n%%\nundefined()", "cell 2, line 3|undefined"},
		{"%%\nfmt.Println(g())", "1\n"},
	},
	"brackets": {
		{"%%\nfmt.Println(prob.EmptyBoxes(3)))", "cell 1, line 2"},
		{"%%\nfor n := range 5 {\n\tif n == 3\n\t\tfmt.Println(n)\n\t}\n}", "cell 2, line 3"},
	},
	"embed": {
		{"//go:embed hello.txt\nvar text string", "cell 1, line 1|//go:embed"},
	},
	"log.Fatal": {
		{"keep := []int{4, 2}", ""},
		{"log.Fatal(`no`)", "ended"},
		{"keep", "[4 2]\n"},
	},
	"runaway recursion": {
		{"keep := []int{4, 2}", ""},
		{"func fact(n int) int { return n * fact(n-1) }\nfact(3)", "stack overflow|fact"},
		{"keep", "[4 2]\n"},
	},
	"a deadlock in a scratch cell": {
		{"ch := make(chan int)\nch <- 1", "deadlock|cell 1, line 2"},
	},
	"a deadlock of two goroutines": {
		{"func worker(in, out chan int) {\n\tfor x := range in {\n\t\tout <- x * x\n\t}\n}\n%%\n" +
			"in, out := make(chan int), make(chan int)\ngo worker(in, out)\nfor i := range 3 {\n\tin <- i\n}", "deadlock|line 10|line 3"},
	},
	"no generated name": {
		{"var floors = 4\nvar walk = markov.Floors(floors)", ""},
		{"floors = 1", ""},
		{"%%\nvar n int = walk\nfmt.Println(n)", "cell 3, line 2|markov.Chain"},
	},
}

func TestFailuresReadTheSameOnEveryRoute(t *testing.T) {
	for name, turns := range failures {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var cells []string
			withPlugins, without, inPage := kernel(t, session.Undecided, true, false, nil), kernel(t, session.Undecided, false, false, nil), page(t, false, nil)
			for i, turn := range turns {
				cells = append(cells, turn.source)
				for route, r := range map[string]result{
					"plugins": withPlugins(turn.source, i+1), "replay": without(turn.source, i+1), "the page": inPage(cells),
				} {
					got := r.shown
					if r.failure != nil {
						got += r.failure.Error()
					}
					for part := range strings.SplitSeq(turn.says, "|") {
						if isWhole := part == "" || strings.HasSuffix(part, "\n"); isWhole && got != part || !strings.Contains(got, part) {
							t.Errorf("%s: cell %d gave\n%s\nwant %q", route, i+1, got, part)
						}
					}
				}
			}
		})
	}
}

func TestTheGraderTakesNothingFromAFailedCell(t *testing.T) {
	cells := []string{"func g() int { return 1 }", "func g() int { return 2 }\n%%\nundefined()", "answer := g()"}
	if err := grade(t, cells, "answer", "answer", "1\n", true); err != nil {
		t.Error(err)
	}
}

func TestOneReaderIsReadInTwoCells(t *testing.T) {
	playEverywhere(t, []string{
		"in := bufio.NewReader(os.Stdin)\na, _ := in.ReadString('\\n')", "b, _ := in.ReadString('\\n')", "fmt.Println(a + b)",
	}, []string{"one", "two"}, "one\ntwo\n\n", false)
}
