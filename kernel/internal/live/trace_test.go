//go:build e2e

package live_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A student at a phone finds each bug with the player's own controls.
func TestStepInThePage(t *testing.T) {
	d := newDesk(t)
	script := "// %% [markdown]\n// # Bugs\n"
	for _, name := range []string{"search-never-ends", "shared-array", "reverse-list", "search-tree", "shared-map"} {
		text, err := os.ReadFile(filepath.Join("../session/testdata/trace", name+".nb.go"))
		d.check(err)
		script += "\n" + strings.ReplaceAll(string(text), "// %trace\n", "")
	}
	d.write("notebooks/bugs.nb.go", script)
	d.export()
	r := newReader(t, d.address("notes/bugs.html"))
	r.Resize(390, 844)
	r.text(`Object.assign(window, {
		$: selector => cell.querySelector(selector),
		press: async (name, times = 1) => { for (; times; times--) [...cell.querySelectorAll('.ld button')].find(b => b.textContent === name).click() },
		picture: () => $('.ld svg').ariaLabel,
		places: () => [...cell.querySelectorAll('[data-thing]')].map(g => g.dataset.thing + g.getAttribute('transform')).sort().join(),
		step: async text => { window.cell = await reader.open(text); $('.live-step').focus(); $('.live-step').click() },
	})`)
	see := func(name, expression string, wants ...string) {
		t.Helper()
		d.expect(r.text(expression), wants...)
		r.text(`$('.ld').scrollIntoView(), new Promise(done => setTimeout(done, 300))`)
		r.Require(`document.documentElement.scrollWidth <= 390`)
		r.Screenshot("trace-" + name)
	}

	r.text(`step('append(a, 1)')`)
	r.await(`$('.ld') && document.activeElement.textContent === 'Next'`)
	r.Do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight + kb.ArrowRight))
	see("shared-array", `picture() + $('[data-thing] .ld-changed').textContent`, "a len 1 cap 4, b len 2 cap 4, c len 2 cap 4): [0 2 0 0]12")
	r.Require(`$('.ld-output').textContent === ''`)
	d.expect(r.text(`press('Next').then(() => $('.ld-output').textContent)`), "[0 2] [0 2]")

	r.text(`reader.run('list := reverse').then(() => { window.cell = reader.find('list := reverse'); $('.live-offer').click() })`)
	r.await(`$('.ld') && $('.live-end').textContent.includes('nil pointer')`)
	before := r.text(`press('Next').then(places)`)
	see("reverse-list", `press('Next', 7).then(picture)`, "node #2 (head): {value: 2, next: → node #1}")
	see("reverse-list-end", `press('Out').then(() => press('Over')).then(() => picture() + $('.ld-status').textContent)`,
		"node #3 (list)", "node #1: {value: 1, next: nil}", "A panic at line 3.")
	if after := r.text(`places()`); after != before || strings.Count(before, "node") != 3 {
		t.Errorf("the nodes went from %s to %s", before, after)
	}

	r.text(`step('root.Insert')`)
	r.await(`$('.ld')`)
	see("search-tree", `press('Next change', 4).then(picture)`, "Key: 2, Right: → Tree #4", "Tree #4: {Left: nil, Key: 3")
	r.Require(`(([two, three, four]) => two.x < three.x && three.x < four.x && four.y < two.y && two.y < three.y)(
		[2, 4, 1].map(n => $('[data-thing="Tree #' + n + '"] rect').getBoundingClientRect()))`)

	r.text(`step('wg.Go')`)
	r.await(`$('.ld')`)
	see("shared-map", `press('Next', 30).then(() => $('.ld-calls').textContent)`, "goroutine 1 waits for wg.Wait()", "takes this step", "goroutine 4")
	r.Do(chromedp.KeyEvent(kb.End))
	d.expect(r.text(`picture()`), "{0: 20, 1: 20, 2: 20}")

	r.text(`step('find([]int')`)
	r.await(`$('.live-status').textContent === 'Running…'`)
	r.text(`new Promise(done => setTimeout(done, 5000)).then(() => $('.live-stop').click())`)
	r.await(`$('.ld')`)
	see("search", `press('Next', 16).then(() => picture() + $('.ld-counter').textContent)`, "m=2", "lo=2", "hi=3", "17/1000")
	see("search-end", `(() => { $('.ld select').value = 'find lo'; press('Next change'); return $('.ld-status').textContent })()`, "lo does not change again")
	if complaints := r.Complaints(); complaints != nil {
		t.Error(complaints)
	}
}

func TestStepThroughAHomeworksTest(t *testing.T) {
	d := newDesk(t)
	d.write("ps.nb.go", assignment)
	d.write("words.txt", "four")
	d.lectern("assign", "ps.nb.go", "-o", "out", "--live")
	r := newReader(t, d.address("out/ps.html"))
	r.await(`document.querySelector('.live-homework')`)
	r.do("edit", 1, "func Double(n int) int {\n\treturn n + 2\n}")
	d.expect(r.do("run", 2), "Double(4) = 6, want 8")
	r.text(`reader.find(2).querySelector('.live-offer').click()`)
	r.await(`document.querySelector('.ld') && reader.find(2).querySelector('.live-status').textContent == 'The test fails.'`)
	d.expect(r.text(`[1, 2, 3].map(() => (document.querySelectorAll('.ld button')[1].click(), document.querySelector('.ld-calls').textContent))`),
		"Double", "n 4", "returns 6")
}
