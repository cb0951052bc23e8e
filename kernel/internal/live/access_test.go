//go:build e2e

package live_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/site/browsertest"
	"lectern/kernel/internal/testenv"
)

const unfoldAll = `[...document.querySelectorAll('article details')].map(fold => fold.open = true)`

// answerAll gives each question its first choice, or the number 2, of which some are right.
const answerAll = `[...document.querySelectorAll('form:has(.reply)')].map(form => {
	const input = form.querySelector('input');
	input.type == 'radio' || input.type == 'checkbox' ? input.click() : input.value = '2';
	form.requestSubmit();
})`

// checkAccess audits the front page, and chapters of the course with their slides.
func checkAccess(t *testing.T, pattern string) {
	d := newDesk(t)
	folder := filepath.Join(testenv.Root(), "notebooks")
	d.lectern("export", folder, "-o", "notes", "--live", "--slides", "--no-run")
	r := newReader(t, d.address("notes/index.html"))
	r.Audit()
	r.Press("/", 191, 0, "")
	r.Type("nim")
	r.Await(`document.querySelector('dialog[open] a')`)
	r.Audit()
	paths, _ := filepath.Glob(filepath.Join(folder, pattern))
	for i, path := range paths {
		r.Resize([]int64{1280, 375}[i%2], 720)
		r.visit(d.address("notes/" + notebook.Name(path) + ".html"))
		r.text(unfoldAll)
		r.text(answerAll)
		r.Audit()

		r.Resize(1280, 720)
		r.visit(d.address("notes/" + notebook.Name(path) + ".slides.html"))
		r.Await(`window.Reveal?.isReady()`)
		for _, part := range []string{"h1", ".code", ".out", "img", "table", ".lg", ".lf", ".reply", ".ld"} {
			slide := fmt.Sprintf(`document.querySelector('.sheet %s')?.closest('section')`, part)
			if browsertest.Eval[bool](r.Page, "Boolean("+slide+")") {
				r.text(`(({h, v}) => Reveal.slide(h, v))(Reveal.getIndices(` + slide + `))`)
				r.Audit()
			}
		}
	}
}

func TestTheNotesAndSlidesAreAccessible(t *testing.T) { checkAccess(t, "0[09]-*.ipynb") }

func TestHomeworkAndTheEditorAreAccessible(t *testing.T) {
	d := newDesk(t)
	d.write("ps.nb.go", assignment)
	d.write("words.txt", "four")
	d.write("roster.csv", "id\nann\n")
	d.lectern("assign", "ps.nb.go", "-o", "out", "--live", "--roster", "roster.csv")
	r := newReader(t, d.address("out/ann/ps.html"))
	r.Resize(375, 4000) // so that no button is scrolled half under a bar
	r.await(`document.querySelector('.live-homework')`)
	r.Audit()

	// A failed test, an outdated output, a preview, removed work, and a prompt.
	r.do("run", 2)
	r.do("edit", 4, "Since $2n = n + n$.")
	r.do("edit", 1, "func Double(n int) int { return n }")
	r.text(`reader.find(1).querySelector('.live-reset').click()`)
	r.do("edit", 1, "func Double(n int) int { return 2 * n }")
	r.text(`reader.find(-1).querySelector('.live-add').click()`)
	r.do("start", -1, "go func() {}()\nshow.Bars(`Bars`, []int{1}, []int{2})\nfmt.Scanln()")
	r.await(`document.querySelector('.live-input') && reader.outdated()`)
	r.text(unfoldAll)
	r.Audit()

	r.text(`reader.find(-1).querySelector('.live-stop').click()`)
	r.do("edit", -1, "xs := []int{3, 1}\nfor i := range xs {\n\txs[i] = Double(i)\n\tfmt.Println(xs)\n}")
	r.text(`reader.find(-1).querySelector('.live-step').click()`)
	r.await(`document.querySelector('.ld input[type=range]')`)
	r.text(`document.querySelector('.ld input[type=range]').focus()`)
	r.Type(strings.Repeat(browsertest.Right, 7))
	r.Audit()

	r.do("edit", -1, "missing"+strings.Repeat("\n", 16)) // room for the list, which would hide a part of a button
	r.text(`(view => (view.focus(), view.dispatch({selection: {anchor: 7}})))(reader.view(reader.find(-1)))`)
	r.await(status + `.includes('undefined')`)
	r.Type("\rstrings.")
	r.await(offered + `.includes('Repeat')`)
	r.Type(browsertest.Down)
	r.await(hinted)
	r.Audit()
}
