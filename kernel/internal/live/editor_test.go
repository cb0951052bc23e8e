//go:build e2e

package live_test

import (
	"testing"

	"github.com/chromedp/chromedp"

	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/site/browsertest"
)

const (
	offered = `[...document.querySelectorAll('.cm-tooltip-autocomplete li')].map(e => e.textContent).join(' ')`
	hinted  = `document.querySelector('.live-hint')?.innerText`
	status  = `reader.find(-1).querySelector('.live-status').textContent`
)

// retype puts keys in place of the last cell's text.
func (r reader) retype(keys string) {
	r.text(`reader.edit(-1, '').then(cell => reader.view(cell).focus())`)
	r.Do(chromedp.KeyEvent(keys))
}

func TestTheEditorHelps(t *testing.T) {
	d := newDesk(t)
	d.notebook("notebooks/a.ipynb", prose("# Lists"),
		code("type", "type node struct {\n\tValue int\n\tNext  *node\n}\n\n"+
			"// push adds a link.\nfunc push(n *node) *node {\n\treturn &node{1, n}\n}"),
		code("head", "head := push(nil)"), code("trial", "// trial"))
	d.export()
	r := newReader(t, d.address("notes/a.html"))

	r.retype("for n := head; n != nil; n = n.N")
	r.await(offered + ` == 'Next'`)
	r.Press("Tab", '\t', 0, "")
	r.await(`reader.source(reader.find(-1)).endsWith('n = n.Next')`)
	r.retype("stri")
	r.await(offered + ` == 'string strings'`)
	r.Press("Escape", 27, 0, "")
	r.Press("Tab", '\t', 0, "")
	r.Require(`document.activeElement.matches('.live-run')`)
	r.retype("stri")
	r.await(offered)
	r.Press("Enter", '\r', 0, "\r")
	r.Require(`reader.source(reader.find(-1)) == 'stri\n'`)

	for keys, want := range map[string]string{
		"push(":             `/^func push\(n \*node\) \*node\s+push adds a link.$/`,
		"strings.Repeat(":   `/^func strings.Repeat\(s string, count int\) string\s+Repeat returns a new string/`,
		"prob.Uniform(1,":   `/^func prob.Uniform\(.*\s+Uniform /`,
		"len(":              `/The len built-in function/`,
		"new(big.Int).Exp(": `/Exp sets z/`,
	} {
		r.retype(keys)
		r.await(want + `.test(` + hinted + `)`)
	}
	r.retype("head")
	r.Press("Tab", '\t', browsertest.Shift, "")
	r.await(hinted + `?.trim() == 'var head *node'`)

	r.retype("head.Value + missing + 1")
	r.await(status + ` == 'line 1: undefined: missing'`)
	r.Require(`document.querySelector('.cm-lintRange-error').textContent == 'missing' && !reader.output(reader.find(-1))`)
	r.do("edit", -1, "%%\nvar wg sync.WaitGroup\n  wg.Go(func(){fmt.Println(head.Value+1)})\nwg.Wait( )")
	r.await(status + ` == '' && !document.querySelector('.cm-lintRange-error')`)
	r.text(`reader.find(-1).querySelector('.live-format').click()`)
	r.await(`reader.source(reader.find(-1)).endsWith('\nwg.Go(func() { fmt.Println(head.Value + 1) })\nwg.Wait()')`)

	const hasNote = `reader.find(-1).querySelector('.live-threads').checkVisibility()`
	r.want("2", -1)
	r.Require(hasNote)
	r.want("1", -1, "head.Value")
	r.Require("!" + hasNote)
	if complaints := r.Complaints(); len(complaints) > 0 {
		t.Error(complaints)
	}
}

func TestOwnCellsLastWithTheirNumbers(t *testing.T) {
	d := newDesk(t)
	d.notebook("notebooks/a.ipynb", prose("# A"), code("first", "a := 1"), code("second", "b := 2"))
	d.export()
	r := newReader(t, d.address("notes/a.html"))
	for _, added := range [][3]string{
		{"b := 2", "add", "gone"}, {"b := 2", "add", "below"},
		{"below", "add-text", "My **note**"}, {"a := 1", "add", "above"},
	} {
		r.text(call("open", added[0]) + `.then(cell => cell.querySelector('.live-` + added[1] + `').click())`)
		r.Do(chromedp.KeyEvent(added[2]))
	}
	r.text(`(window.confirm = () => true, reader.find('gone').querySelector('.live-delete').click())`)
	const own = `reader.cells().filter(cell => cell.dataset.live.startsWith('own'))
		.map(cell => cell.querySelector('.live-name').textContent + ' ' + reader.source(cell)).join(', ')`
	for range 2 {
		r.await(`reader.cells().length == 5 && reader.find('My').querySelector('.live-outputs strong')`)
		if got, want := r.text(own), "Cell 7 above, Cell 5 below, Cell 6 My **note**"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		r.visit(d.address("notes/a.html"))
	}
	if last := r.download().Cells[5]; last.Type != notebook.Markdown || last.Source != "My **note**" {
		t.Errorf("the download ends in %+v", last)
	}
}
