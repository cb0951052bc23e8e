package agreement

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"lectern/kernel/internal/session"
)

var (
	sessions  = flag.Int("sessions", 4, "how many sessions to generate")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first")
)

// typed is the answer to every prompt, since the page asks only for what it needs.
var typed = slices.Repeat([]string{"7"}, 100)

type tally struct{ cells, failed, refused, looks, graded atomic.Int64 }

func TestGeneratedSessions(t *testing.T) {
	const batch = 50 // sessions in one plain program
	var count tally
	for first := 0; first < *sessions; first += batch {
		t.Run(fmt.Sprint("from ", *firstSeed+uint64(first)), func(t *testing.T) {
			var all []*generator
			program, calls := plainPrelude, ""
			for i := first; i < min(first+batch, *sessions); i++ {
				g := generate(*firstSeed + uint64(i))
				all, program, calls = append(all, g), program+g.top, calls+g.calls
			}
			printed := runPlain(t, program+"func main() {\n"+calls+"}\n", strings.Repeat("7\n", 100*batch))
			for _, g := range all {
				want := printed[:len(g.cells)]
				printed = printed[len(g.cells):]
				t.Run(fmt.Sprint("seed ", g.seed), func(t *testing.T) {
					t.Parallel()
					play(t, g, want, &count)
				})
			}
		})
	}
	t.Logf("%d cells, of which %d fail; %d looks; %d traces; %d sessions graded, and %d refused without plugins",
		count.cells.Load(), count.failed.Load(), count.looks.Load(), traces.Load(), count.graded.Load(), count.refused.Load())
	if n := int64(*sessions); n >= 20 && (count.graded.Load() < n/2 || count.failed.Load() == 0 || traces.Load() < n || count.refused.Load() > n/5) {
		t.Error("the sessions are too poor to show much")
	}
}

// play runs every cell in both kernels, on one of them with looks in between. The page runs the last cell and
// one other, and the grader has the last as its test. Every other session has some cells traced.
func play(t *testing.T, g *generator, want []string, count *tally) {
	log := ""
	for i, cell := range g.cells {
		log += fmt.Sprintf("// %%%% %d\n%s\n// prints %q; a look: %s\n", i+1, cell, want[i], g.looks[i])
	}
	compare := func(route string, i int, got result) {
		if got.String() != want[i] {
			t.Fatalf("%s// but %s, cell %d gives %q %v", log, route, i+1, got.shown, got.failure)
		}
	}
	for route, plugins := range []bool{true, false} {
		style := []session.Style{session.Undecided, session.Scratch}[(g.seed+uint64(route))%2]
		run := kernel(t, style, plugins, g.seed%2 == 0, typed)
		for i, cell := range g.cells {
			got := run(cell, i+1)
			if !plugins && got.isRefusal() {
				count.refused.Add(1)
				t.Logf("%s// without plugins, cell %d: %v", log, i+1, got.failure)
				break
			}
			compare(fmt.Sprint("with plugins ", plugins), i, got)
			if g.looks[i] != "" && int(g.seed/2%2) == route {
				count.looks.Add(1)
				run(g.looks[i], 100+i)
			}
		}
	}
	last, inPage := len(g.cells)-1, page(t, g.seed%2 == 0, typed)
	for _, i := range []int{g.IntN(last), last} {
		compare("in the page", i, inPage(g.cells[:i+1]))
	}
	count.cells.Add(int64(len(g.cells)))
	count.failed.Add(int64(strings.Count(strings.Join(want, ""), "Panic") + strings.Count(strings.Join(want, ""), "CompileError")))
	if !strings.Contains(log, "Scan") {
		count.graded.Add(1)
		if err := grade(t, g.cells[:last], strings.Join(allNames, ", "), g.finalValues, want[last], g.IntN(4) > 0); err != nil {
			t.Errorf("%s// but %v", log, err)
		}
	}
}
