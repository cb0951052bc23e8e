//go:build e2e

package live_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"lectern/kernel/internal/site/browsertest"
	"lectern/kernel/internal/testenv"
)

const assignment = `// %% [markdown]
// # Sums
// ## 1. Double

// %%
// FORBID: slices
// FILES: words.txt
import "lectern/lib/check"

const seed = 271828 // STUDENT SEED

// %%
func Double(n int) int {
	// BEGIN SOLUTION
	secretSum := n + n
	return secretSum
	// END SOLUTION
}

// %%
// TEST double: 2 points
//gonb:%%
text, _ := os.ReadFile("words.txt")
check.Equal("Double(4)", Double(len(text)), 8)
// BEGIN HIDDEN TESTS
check.Equal("secretCase", Double(seed), 2*seed)
// END HIDDEN TESTS

// %%
// TEST share: 2 points
min(2, Double(1))

// %% [markdown]
// ## 2. Why is $2n$ even?

// %% [markdown]
// <!-- MANUAL proof: 2 points -->
// By secretLemma.

// %% [markdown]
// What is $2^5$?
// <!-- NUMBER power: 1 point = 32 -->
`

// tabTo presses Tab until the focus is on an element, as one who has no mouse would.
func (r reader) tabTo(element string) {
	r.t.Helper()
	for range 80 {
		if browsertest.Eval[bool](r.Page, "document.activeElement == "+element) {
			return
		}
		r.Do(chromedp.KeyEvent(kb.Escape + "\t"))
	}
	r.t.Fatalf("the keyboard never reaches %s", element)
}

// answer replaces what an editor holds.
func (r reader) answer(cell int, keys string) {
	r.t.Helper()
	r.tabTo(fmt.Sprintf("reader.find(%d).querySelector('.cm-content')", cell))
	r.Press("a", 'A', browsertest.Control, "")
	r.Do(chromedp.KeyEvent(keys))
}

func (r reader) load(name, text string) {
	r.text(fmt.Sprintf(`reader.load(%s, %s)`, strconv.Quote(name), strconv.Quote(text)))
}

func TestHomeworkByKeyboardOnAPhone(t *testing.T) {
	d := newDesk(t)
	d.write("ps.nb.go", assignment)
	d.write("words.txt", "four")
	d.write("roster.csv", "id\nann\nbob\n")
	d.lectern("assign", "ps.nb.go", "-o", "out", "--live", "--roster", "roster.csv")
	d.check(filepath.WalkDir(filepath.Join(d.dir, "out"), func(path string, entry fs.DirEntry, err error) error {
		if text, _ := os.ReadFile(path); strings.Contains(string(text), "secretSum") || strings.Contains(string(text), "secretCase") ||
			strings.Contains(string(text), "secretLemma") || strings.Contains(string(text), "point = 32") || strings.Contains(string(text), "271828") {
			t.Errorf("%s gives away what only the source may hold", path)
		}
		return err
	}))

	r := reader{browsertest.Open(t), t}
	r.Resize(360, 640)
	r.visit(d.address("out/ann/ps.html"))
	r.await(`document.querySelector('.live-homework')`)
	const verdicts = `[2, 3].map(i => reader.find(i).querySelector('.live-status').textContent).join(' ')`
	runTests := func(passing, want string) {
		t.Helper()
		r.tabTo(`document.querySelector('.live-test')`)
		r.Do(chromedp.KeyEvent("\r"))
		r.await(`document.querySelector('.live-homework .live-status').textContent.includes('visible')`)
		d.expect(r.text(`document.querySelector('.live-homework .live-status').textContent + ' ' + `+verdicts), passing+" of 2 visible tests pass", want)
	}
	runTests("0", "The test fails. The test fails.")
	r.answer(1, "func Double(n int) int { return n * n / 2 + n % 2 }")
	runTests("1", "The test passes. Points for this test: 1 of 2.")
	r.answer(1, "func Double(n int) int { return slices.Max([]int{2 * n}) }")
	runTests("0", "Grading fails an answer that uses slices.")
	r.answer(1, "func Double(n int) int { return 2 * n }")
	runTests("2", "The test passes. The test passes.")
	r.do("edit", 4, `\(x^2\) if a<b and c>d, <b>so</b>`)
	r.await(`reader.output(reader.find(4)) == '(x^2) if a<b and c>d, so'`)
	r.answer(4, `Since $2 \mid 2n$.`)
	r.await(`reader.find(4).querySelector('.live-outputs .katex')`)
	r.answer(5, "32")
	r.Require(`reader.find(5).previousElementSibling.querySelector('.katex') && reader.source(reader.find(5)) == '32'`)
	r.Require(`document.documentElement.scrollWidth <= 360`)
	r.tabTo(`document.querySelector('.live-download')`)
	work := r.do("download")

	d.write("in/ann.ipynb", work)
	d.lectern("grade", "ps.nb.go", "in", "-o", "grades", "--roster", "roster.csv")
	grades, err := os.ReadFile(filepath.Join(d.dir, "grades", "grades.csv"))
	d.check(err)
	t.Log(string(grades))
	d.expect(string(grades), "ann,2,2,,1,")

	const said = `document.querySelector('.live-homework .live-status').textContent`
	r.visit(d.address("out/bob/ps.html"))
	r.await(`reader.source(reader.find(1)).includes('YOUR CODE HERE') && document.querySelector('.live-homework')`)
	r.load("ps.ipynb", work)
	r.await(said + `.includes('other numbers')`)
	r.load("ps.ipynb", "<html>")
	r.await(said + `.includes('is not a notebook')`)

	r.text(`localStorage.clear()`) // as on another computer
	r.visit(d.address("out/ann/ps.html"))
	r.await(`reader.source(reader.find(1)).includes('YOUR CODE HERE') && document.querySelector('.live-homework')`)
	r.load("ps.ipynb", "\ufeff"+work)
	r.await(said + ` == 'Loaded ps.ipynb.'`)
	r.visit(d.address("out/ann/ps.html"))
	r.await(`[1, 4, 5].map(i => reader.source(reader.find(i))).join() == 'func Double(n int) int { return 2 * n },Since $2 \\mid 2n$.,32'`)
	if complaints := r.Complaints(); len(complaints) > 0 {
		t.Error(complaints)
	}
}

func TestACellOnASlide(t *testing.T) {
	d := lecture(t, "--slides")
	r := newReader(t, d.address("notes/a.slides.html"))
	r.await(`document.querySelector('.live-edit')`)
	r.text(`(at => Reveal.slide(at.h, at.v))(Reveal.getIndices(reader.find('len(xs)').closest('section')))`)
	slide, cell := r.text("Reveal.getSlidePastCount()"), `[data-live="`+r.text("reader.find('len(xs)').dataset.live")+`"]`
	r.Click(cell+" .live-edit", 1)
	r.await(`document.activeElement.matches('.cm-content')`)
	r.Do(chromedp.KeyEvent(kb.End + " + size" + kb.ArrowLeft + kb.ArrowRight)) // a space, an s and the arrows mean something to a deck
	r.shiftEnter()
	r.await(`reader.output(reader.find('len(xs) + size')) == '6'`)
	r.Require(`Reveal.getSlidePastCount() == ` + slide)
	r.visit(d.address("notes/a.html"))
	r.await(`reader.cells().map(reader.source).includes('len(xs) + size')`)
}

func TestEachKindOfTestInThePage(t *testing.T) {
	d := newDesk(t)
	d.check(os.CopyFS(d.dir, os.DirFS(filepath.Join(testenv.Root(), "kernel/internal/homework/testdata/kinds"))))
	d.lectern("assign", "ps.nb.go", "-o", "out", "--live")
	r := newReader(t, d.address("out/ps.html"))
	verdict := func(test string) string {
		t.Helper()
		return r.do("run", "TEST "+test) + "\n" + r.text(`reader.find('TEST `+test+`').querySelector('.live-status').textContent`)
	}
	r.do("edit", "func Triple", "func Triple(n int) int { return 3 * max(n, 0) }")
	d.expect(verdict("triple"), "--- FAIL: TestTriple/-2", "cell 4, line 7: Triple(-2) = 0, want -6", "The test fails.")
	r.do("edit", "func Triple", "func Triple(n int) int { slices.Sort([]int{n}); return 3 * n }")
	d.expect(verdict("triple"), "Grading fails an answer that uses slices.Sort.")
	r.do("edit", "func Triple", "func Triple(n int) int { println(n); return 3 * slices.Clone([]int{n})[0] }")
	d.expect(verdict("triple"), "The test passes.")

	r.do("edit", "func main", "var total int\nfunc main() { var n int; fmt.Scan(&n); total += n; fmt.Println(total) }")
	d.expect(verdict("sum"), `cases/open2.in: word 1 of line 1 is "2", want "5"`, "The test fails.")
	r.do("edit", "func main", "var total int\nfunc main() {\n\tfor n := 0; ; total += n {\n\t\tif _, err := fmt.Scan(&n); err != nil { fmt.Println(total); os.Exit(0) }\n\t}\n}")
	d.expect(verdict("sum"), "passes 2 of 2 cases", "The test passes.")

	r.text(`reader.find('func Triple').querySelector('.live-add').click()`)
	d.expect(r.do("run", "type Counter", "type Counter x"), "cell 8, line 1: undefined: x")
	if source := r.download().Cells[8-1].Source; source != "type Counter x" {
		t.Errorf("in the download cell 8 is %q", source)
	}

	r.do("edit", "type Counter", "type Counter struct{ n int }\nfunc (c *Counter) Add() int { c.n++; return c.n }")
	d.expect(verdict("counter"), "the page has no detector")
}
