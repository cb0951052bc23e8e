//go:build e2e

package e2e

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"lectern/kernel/internal/notebook"
)

// stepsThroughBugs presses some keys in the player of each case, and looks at the picture.
func stepsThroughBugs(l *lab) {
	next := func(times int) string { return strings.Repeat(kb.ArrowRight, times) }
	for _, c := range []struct{ name, keys, want string }{
		{"shared-array", next(2), "c len 2 cap 4): [0 2 0 0]"},
		{"reverse-list", next(7), "node #2 (head): {value: 2, next: → node #1}"},
		{"search-tree", next(31), "Key: 2, Right: → Tree #4"},
		{"shared-map", kb.End, "{0: 20, 1: 20, 2: 20}"},
		{"search-never-ends", next(16), "m=2, lo=2, hi=3"},
	} {
		book, err := notebook.Read(inCheckout("kernel/internal/session/testdata/trace/" + c.name + ".nb.go"))
		l.check(err)
		for _, cell := range book.Cells {
			if strings.Contains(cell.Source, "find([]int") {
				l.enter(strings.Replace(cell.Source, "\n", "\nfmt.Println(\"looking\")\n", 1))
				l.expectSoon("looking")
				l.menu("notebook:interrupt-kernel")
			} else {
				l.enter(cell.Source)
			}
			l.expect("")
		}
		l.awaitPage(fmt.Sprintf(`output.querySelector(".ld") && (output.querySelectorAll(".ld button")[1].id = %q)`, c.name))
		l.do(chromedp.Click(chromedp.CSS("#"+c.name)), chromedp.KeyEvent(c.keys))
		if got := evaluate[string](l, `(output.scrollIntoView({block: "center"}), output.querySelector(".ld svg").ariaLabel)`); !strings.Contains(got, c.want) {
			l.t.Errorf("%s shows %s, want %s", c.name, got, c.want)
		}
		l.screenshot("lab-" + c.name)
	}
}
