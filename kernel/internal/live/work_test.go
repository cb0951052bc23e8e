//go:build e2e

package live_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"lectern/kernel/internal/notebook"
)

func (r reader) wantCells(want string) {
	r.t.Helper()
	r.await(`document.querySelector('.cm-content')`)
	r.Await(fmt.Sprintf(`reader.cells().map(reader.source).join('|').replaceAll('// your code', '_') == %q`, want))
}

func (r reader) press(selector string) {
	r.t.Helper()
	r.await(fmt.Sprintf(`document.querySelector(%q)`, selector))
	r.text(fmt.Sprintf(`document.querySelector(%q).click()`, selector))
}

// exercises makes a chapter as convert would, with a heading and a stub for each topic.
func (d desk) exercises(name, title string, topics ...string) {
	cells := []*notebook.Cell{prose("# " + title)}
	for _, topic := range topics {
		cells = append(cells, prose("## "+topic), code("", "// your code"))
	}
	d.notebook("notebooks/"+name+".ipynb", cells...)
}

// moodle serves each desk's folder under /N/content/V/, whatever the V.
func moodle(t *testing.T, folder string, desks ...desk) string {
	mux, version := http.NewServeMux(), regexp.MustCompile(`^/\d+/content/\d+`)
	for n, d := range desks {
		mux.HandleFunc(fmt.Sprintf("/%d/", n), func(w http.ResponseWriter, r *http.Request) {
			http.ServeFile(w, r, filepath.Join(d.dir, folder, version.ReplaceAllString(r.URL.Path, "")))
		})
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

func TestEditsFollowTheirQuestionsAndCanBeBroughtBack(t *testing.T) {
	d := newDesk(t)
	d.exercises("a", "Fruit", "Apples", "Pears", "Plums", "Figs")
	d.exercises("b", "Dogs", "Poodles")
	d.exercises("c", "Cats", "Lions")
	d.export()
	r := newReader(t, d.address("notes/a.html"))
	for i, text := range []string{"apples()", "pears()", "plums()", "figs()"} {
		r.do("edit", i, text)
	}
	d.check(os.Remove(filepath.Join(d.dir, "notebooks/a.ipynb")))
	d.exercises("renamed", "Fruit", "Warmup", "Apples", "Plums", "Dates")
	d.exercises("b", "Dogs", "Pears", "Poodles")
	d.export()
	const leftovers = `[...document.querySelectorAll('.live-leftovers :is(p, pre)')].map(e => e.textContent).join()`
	r.visit(d.address("notes/c.html"))
	r.Await(leftovers + ` == '## Figs,figs()'`)
	r.visit(d.address("notes/b.html"))
	r.wantCells("pears()|_")
	page := d.address("notes/renamed.html")
	r.visit(page)
	r.wantCells("_|apples()|plums()|_")

	r.press(".live-leftovers button")
	r.press(".live-reset")
	r.visit(page)
	r.wantCells("_|_|plums()|_")
	r.Require(leftovers + ` == ''`)
	r.do("edit", 1, "second()")
	r.press(".live-undo:not([hidden])")
	r.wantCells("_|apples()|plums()|_")
	r.press(".live-undo:not([hidden])")
	r.wantCells("_|second()|plums()|_")
	r.press(".live-bin > :last-child button")
	r.Await(leftovers + ` == '## Figs,figs()'`)
	if complaints := r.Complaints(); len(complaints) > 0 {
		t.Error(complaints)
	}
}

// homework has an answer in Go and one in words for each topic.
func (d desk) homework(title string, topics ...string) {
	source := "// %% [markdown]\n// # " + title + "\n"
	for _, topic := range topics {
		source += strings.ReplaceAll("\n// %% [markdown]\n// ## TOPIC\n\n"+
			"// %% [markdown]\n// <!-- MANUAL TOPIC: 1 point -->\n// So.\n\n"+
			"// %%\n// BEGIN SOLUTION\nconst TOPIC = 1\n// END SOLUTION\n", "TOPIC", topic)
	}
	d.write("hw.nb.go", source)
	d.write("roster.csv", "id\nann\nbob\n")
	d.check(os.RemoveAll(filepath.Join(d.dir, "out")))
	d.lectern("assign", "hw.nb.go", "-o", "out", "--live", "--roster", "roster.csv")
}

func (r reader) wantAnswers(want string) {
	r.t.Helper()
	r.await(`document.querySelector('.live-homework')`)
	const answers = `reader.cells().map(reader.source).map(text => text.includes('YOUR') ? '_' : text).join('|')`
	r.Await(fmt.Sprintf(answers+` == %q`, want))
}

func TestHomeworkIsKeptByWhoseItIsAndNotByItsAddress(t *testing.T) {
	d, other := newDesk(t), desk{t, filepath.Join(t.TempDir(), "other")}
	d.homework("Homework 1", "Apples", "Pears")
	other.homework("Homework 1", "Poodles", "Lions")
	host := moodle(t, "out", d, other)
	r := newReader(t, host+"/0/content/1/ann/hw.html")
	r.wantAnswers("_|_|_|_")
	r.do("edit", 1, "apples()")
	r.do("edit", 2, "Pears, since.")
	before := r.do("download")
	r.do("edit", 3, "pears()")

	d.homework("Homework 1, due on Friday", "Warmup", "Apples", "Pears")
	r.visit(host + "/0/content/2/ann/hw.html")
	r.wantAnswers("_|_|_|apples()|Pears, since.|pears()")
	for _, page := range []string{"/0/content/2/bob/hw.html", "/1/content/1/ann/hw.html"} {
		r.visit(host + page)
		r.await(`document.querySelector('.live-homework')`)
		r.Require(`!/apples\(|since/.test(document.body.textContent)`)
	}

	r.text(`localStorage.clear()`)
	r.visit(host + "/0/content/2/ann/hw.html")
	r.wantAnswers("_|_|_|_|_|_")
	r.load("hw.ipynb", before)
	r.wantAnswers("_|_|_|apples()|Pears, since.|_")
}

// These are items as the first live pages stored them.
func TestWhatEarlierPagesStoredIsTakenOver(t *testing.T) {
	d := newDesk(t)
	d.homework("Homework 1", "Apples", "Pears")
	host := moodle(t, "out", d)
	r := newReader(t, host+"/0/content/2/bob/hw.html")
	const proof = `<!-- MANUAL Apples: 1 point -->\nYOUR ANSWER HERE`
	for i, item := range []string{
		`"place":{"kind":"code","id":"answer_","source":"// YOUR CODE HERE","above":"YOUR ANSWER HERE"},"text":"pears()"`,
		`"place":{"kind":"answer","id":"Apples","source":"` + proof + `"},"text":"<!-- MANUAL Apples: 1 point -->\nBecause."`,
		`"place":{"kind":"answer","id":"Apples","source":"` + proof + `"},"text":"own()","own":{"order":1,"kind":"code"}`,
		`"place":{"kind":"code","id":"answer_Gone","source":"func Gone() {}"},"text":"gone()"`,
	} {
		r.text(fmt.Sprintf(`localStorage.setItem('lectern-live /0/content/1/live/ ann%%2Fhw.html 7-%d', %q)`,
			i, `{"chapter":"hw","time":1,`+item+`}`))
	}
	r.visit(host + "/0/content/2/bob/hw.html")
	r.wantAnswers("_|_|_|_")
	for _, version := range []string{"2", "3"} {
		r.visit(host + "/0/content/" + version + "/ann/hw.html")
		r.wantAnswers("Because.|own()|_|_|pears()")
		r.Require(`document.querySelector('.live-leftovers pre').textContent == 'gone()'`)
		r.Require(`reader.find('pears()').querySelector('.live-note')`)
		r.Require(`!reader.find('Because.').querySelector('.live-note')`)
	}
}

func TestTwoTabsAndAFileWithPictures(t *testing.T) {
	d := newDesk(t)
	d.homework("Homework 1", "Apples")
	page := moodle(t, "out", d) + "/0/content/1/ann/hw.html"
	r := newReader(t, page)
	r.wantAnswers("_|_")
	const reminds = `!document.querySelector('.live-unsent').hidden`
	r.Require("!" + reminds)
	r.text(`void (window.tab = open(location.href))`)
	r.await(`tab.document.querySelector('.live-homework')`)
	r.text(`(view => view.dispatch({changes: {from: 0, to: view.state.doc.length, insert: 'there()'}}))(
		reader.view(tab.document.querySelectorAll('[data-live]')[1]))`)
	r.text(`tab.document.querySelectorAll('.live-add')[1].click()`)
	r.wantAnswers("_|there()|")
	r.Require(reminds)
	r.do("edit", 2, "here()")
	r.Await(`tab.document.body.textContent.includes('here()')`)
	saved := r.download()
	if n := len(saved.Cells); saved.Cells[n-2].Source != "there()" || saved.Cells[n-1].Source != "here()" {
		t.Errorf("the download has %s", r.do("download"))
	}
	r.Await("!" + reminds + ` && tab.document.querySelector('.live-unsent').hidden`)
	r.text(`tab.document.querySelectorAll('.live-reset')[1].click()`)
	r.wantAnswers("_|_|here()")
	r.text(`tab.close()`)

	// The picture is larger than all that localStorage holds.
	const dot = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
	pictures := map[string]notebook.Bundle{"my dot.png": {"image/png": json.RawMessage(`"` + dot + `"`)},
		"photo.png": {"image/png": json.RawMessage(`"` + strings.Repeat("AAAA", 1_500_000) + `"`)}}
	proof := saved.Cells[2]
	proof.Source, proof.Attachments = "See ![a dot](attachment:my%20dot.png)", pictures
	saved.Cells = append(saved.Cells[:3:3], append([]*notebook.Cell{code("", "helper()")}, saved.Cells[3:]...)...)
	file, err := notebook.Format("hw.ipynb", saved)
	d.check(err)
	r.load("hw.ipynb", string(file))
	r.wantAnswers(proof.Source + "|helper()|there()|here()")
	r.visit(page)
	r.wantAnswers(proof.Source + "|helper()|there()|here()")
	r.Await(`reader.find(0).querySelector('.live-outputs img')?.naturalWidth == 1 && !` + reminds)
	if got := r.download().Cells[2].Attachments; len(got) != 2 || len(got["photo.png"]["image/png"]) < 6_000_000 {
		t.Errorf("the download has %d pictures", len(got))
	}
	if complaints := r.Complaints(); len(complaints) > 0 && !strings.Contains(complaints[0], "404") {
		t.Error(complaints)
	}
}
