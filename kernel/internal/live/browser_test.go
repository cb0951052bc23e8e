//go:build e2e

package live_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/site/browsertest"
)

func TestAChapter(t *testing.T) { checkChapters(t, "07-*.ipynb") }

func TestSomeScratchCases(t *testing.T) { checkScratchCases(t, 30) }

func TestALookChangesNothingBelowIt(t *testing.T) {
	d := newDesk(t)
	d.notebook("notebooks/a.ipynb",
		code("vars", "const floors = 5\n\nvar walk = markov.Floors(floors)\nvar die = prob.Uniform(1, 6)"),
		code("trial", "// trial"),
		code("below", "%%\nfmt.Println(walk.After(1)[1], prob.Mean(die))", "1 7/2\n"))
	d.export()
	r := newReader(t, d.address("notes/a.html"))
	d.expect(r.do("run", 1, "fmt.Println(walk.After(6))"), "/")
	r.want("1 7/2", 2)
	r.do("start", 1, "fmt.Println(`spinning`)\nfor prob.Mean(die).Float64() > 0 {\n}")
	r.await(`reader.output(reader.find(1)) != '' && !reader.output(reader.find(1)).includes('/')`)
	d.expect(r.text(`reader.output(reader.find(1))`), "spinning")
	r.text(`reader.find(1).querySelector('.live-stop').click()`)
	r.await(`reader.find(1).ariaBusy == 'false'`)
	r.Require(`!reader.outdated().includes('After(1)')`)
	r.want("1 7/2", 2)
}

// lecture is a lecturer's own course, with a package, a module that it requires and a data file.
func lecture(t *testing.T, flags ...string) desk {
	d := newDesk(t)
	d.write("go.mod", "module example.org/graphs\n\ngo 1.26.0\n\nrequire example.org/greet v0.0.0\n\nreplace example.org/greet => ./greet\n")
	d.write("greet/go.mod", "module example.org/greet\n\ngo 1.26.0\n")
	d.write("greet/greet.go", "package greet\n\nconst Word = \"привет\"\n")
	d.write("walk/walk.go", "package walk\n\nfunc Depth(n int) int {\n\tif n == 0 {\n\t\treturn 0\n\t}\n\treturn 1 + Depth(n-1)\n}\n")
	d.write("data/edges.txt", "1 2")
	d.notebook("notebooks/a.ipynb",
		prose("# Walks"),
		code("size", "const size = 3"),
		code("list", "xs := make([]int, size)"),
		code("length", "len(xs)", "3\n"),
		code("apart", "%%\nfmt.Println(walk.Depth(2), greet.Word)", "2 привет\n"),
		code("file", "text, _ := os.ReadFile(\"../data/edges.txt\")\nstring(text)", "1 2\n"),
		prose("## Things to try\n\n```go\nsize * 7\n```"),
		code("trial", "// trial"))
	d.export(flags...)
	return d
}

const deepRecursion = "func down(n int) int {\n\tif n == 0 {\n\t\treturn 0\n\t}\n\treturn n + down(n-1)\n}\nfmt.Println(\"start\")\ndown(1_000_000) + walk.Depth(1_000_000)"

func TestEditingAndRunning(t *testing.T) {
	d := lecture(t)
	var sent atomic.Int64
	files := http.StripPrefix("/some/folder", http.FileServer(http.Dir(filepath.Join(d.dir, "notes"))))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { files.ServeHTTP(counter{w, &sent}, r) }))
	defer server.Close()
	r := newReader(t, server.URL+"/some/folder/a.html")
	r.Require(`document.querySelectorAll('.live-edit').length == 7`)
	if early := slices.DeleteFunc(r.Requests(), func(a string) bool { return !strings.Contains(a, "/live/") }); len(early) != 1 {
		t.Errorf("reading loaded %s", early)
	}
	r.do("open", "len(xs)")
	r.await(`document.querySelector('.live-status progress')`)
	r.want("3", "len(xs)")
	if sent.Load() > 25_000_000 {
		t.Errorf("%d bytes crossed the wire", sent.Load())
	}
	r.want("2 привет", "walk.Depth")
	r.want("1 2", "edges.txt")
	r.want("21", "size * 7")

	r.do("edit", "const size", "const size = 5")
	r.await(`reader.outdated() == 'len(xs) | size * 7'`)
	r.text(`reader.find('len(xs)').querySelector('.live-outdated button').click()`)
	r.await(`reader.output(reader.find('len(xs)')) == '5' && reader.outdated() == 'size * 7'`)
	r.text(`reader.find('len(xs)').querySelector('.live-add').click()`)
	r.Do(chromedp.KeyEvent("cap(xs) + 100"))
	r.shiftEnter()
	r.await(`reader.output(reader.find('cap(xs) + 100')) == '105'`)

	saved := r.download()
	if len(saved.Cells) != 10 || saved.Cells[1].Source != "const size = 5" || saved.Cells[4].Source != "cap(xs) + 100" || len(saved.Cells[8].Outputs) > 0 {
		t.Errorf("the download has %s", r.do("download"))
	}
	r.visit(server.URL + "/some/folder/a.html")
	r.await(`reader.cells().length == 8 && reader.source(reader.find(0)) == 'const size = 5' && reader.outdated().includes('len(xs)')`)
	r.Require(`reader.source(reader.find(3)) == 'cap(xs) + 100' && !document.querySelector('.live-outputs *')`)
	r.text(`reader.find(0).querySelector('.live-reset').click()`)
	r.want("103", "cap(xs)")
	r.await(`reader.outdated() == ''`)
	if complaints := r.Complaints(); len(complaints) > 0 {
		t.Error(complaints)
	}
}

func (r reader) shiftEnter() { r.Press("Enter", '\r', browsertest.Shift, "\r") }

type counter struct {
	http.ResponseWriter
	sent *atomic.Int64
}

func (c counter) Write(p []byte) (int, error) {
	c.sent.Add(int64(len(p)))
	return c.ResponseWriter.Write(p)
}

func TestCellsThatGoWrong(t *testing.T) {
	d := lecture(t, "--trust") // which has no content policy, so that only the sanitiser stops a script
	r := newReader(t, d.address("notes/a.html"))
	try := func(source string) string { t.Helper(); return r.do("run", -1, source) }

	d.expect(try("a := 1\n\nfmt.Println(a + missing)"), "cell 8, line 3: undefined: missing")
	r.Require(`reader.find(-1).querySelector('.cm-lintRange-error').closest('.cm-line').textContent.includes('missing')`)
	d.expect(try("fmt.Println(\"before\")\nxs[7]"), "before\ncell 8, line 2: ", "index out of range [7]")
	d.expect(try("%%\n<-make(chan int)"), "deadlock")
	d.expect(try("var all [][]byte\nfor {\n\tall = append(all, make([]byte, 300<<20))\n}"), "memory")
	d.expect(try("!ls"), "cell 8, line 1: ")
	d.expect(try(`http.Get("http://127.0.0.1/")`), "the page does not have the package net/http")
	r.want("start\n500001500000", -1, deepRecursion)

	r.do("start", -1, "fmt.Println(\"spinning\")\nfor {\n}")
	r.await(`reader.output(reader.find(-1)) == 'spinning'`)
	r.text(`reader.find(-1).querySelector('.live-stop').click()`)
	r.await(`reader.find(-1).ariaBusy == 'false' && reader.find(-1).querySelector('.live-status').textContent == 'Stopped.'`)
	r.do("start", -1, "for {\n\tfmt.Println(strings.Repeat(\"long \", 200))\n}")
	r.await(`reader.output(reader.find(-1)).endsWith('left out')`)
	loads := len(r.Requests())
	r.want("42", -1, "6 * 7")
	for _, address := range r.Requests()[loads:] {
		if !strings.HasPrefix(address, "blob:") {
			t.Errorf("after Stop the page loaded %s", address)
		}
	}

	r.do("start", -1, "%%\nsecret, guess := rand.Int64()^time.Now().UnixNano(), int64(0)\nfmt.Println(secret)\nfmt.Scan(&guess)\nfmt.Println(guess == secret)")
	r.await(`document.activeElement.matches('.live-input input') && reader.find(-1).querySelector('samp')`)
	secret := r.text(`reader.find(-1).querySelector('samp').textContent`)
	r.Do(chromedp.KeyEvent(secret))
	r.Press("Enter", '\r', 0, "\r")
	r.await(`reader.output(reader.find(-1)) == '` + secret + `\n` + secret + `\ntrue'`)

	r.want("", "edges.txt", "%%\nos.WriteFile(\"kept.txt\", []byte(\"kept\"), 0o666)")
	r.want("kept", -1, "%%\ntext, _ := os.ReadFile(\"kept.txt\")\nfmt.Println(string(text))")

	try("show.InPlace(func() {\n\tfor i := range 50 {\n\t\tshow.Formula(fmt.Sprint(i))\n\t}\n})")
	r.Require(`reader.looks(reader.find(-1).children) == 'formula: 49'`)

	try(`show.Animate("Note: a[i]>0 --> done", func() { show.Strip("a[i]>0", []int{1}); show.Strip("]]> -->", []int{2}) })`)
	r.Require(`reader.looks(reader.find(-1).children) == 'player: Note: a[i]>0 --> done'`)

	forms, _ := json.Marshal(map[string]string{"text/html": `<b style="position:fixed;color:red" class="bar" id="lectern_main" onclick="ran=1">bold</b>` +
		`<script>ran=1</script><img src="data:image/png," onerror="ran=1"><img src="elsewhere.png"><a href="javascript:ran=1">link</a>` +
		`<svg onload="ran=1"><script>ran=1</script></svg><iframe srcdoc="x"></iframe><style>*{display:none}</style><form><input></form>`})
	try("%%\nfmt.Print(\"<i>text</i>\\x1b_\" + os.Getenv(\"LECTERN_DISPLAY\") + `" + string(forms) + "` + \"\\x1b\\\\\")")
	r.Require(`!window.ran && !reader.find(-1).querySelector('.live-outputs :is(i, script, svg, iframe, style, form, [onclick], [onerror], [id], [href], .bar)')`)
	r.Require(`reader.find(-1).querySelector('.live-outputs b').style.cssText == 'color: red;'`)
	if complaints := r.Complaints(); len(complaints) > 0 {
		t.Error(complaints)
	}
}

func TestRepublishingLosesNoEdit(t *testing.T) {
	d := newDesk(t)
	twin := func(id string) *notebook.Cell { return code(id, "show(board)") }
	d.notebook("notebooks/a.ipynb", prose("# A"), code("moved", "first := 1"), code("reworded", "second := compute(alpha, beta)"),
		code("reused", "third := 3"), twin("twin1"), code("between", "play(board)"), twin("twin2"))
	d.notebook("notebooks/old.ipynb", prose("# Old"), code("kept", "renamed := true"))
	d.export()
	r := newReader(t, d.address("notes/old.html"))
	r.do("edit", 0, "mine of old")
	r.visit(d.address("notes/a.html"))
	for i, text := range map[int]string{0: "mine 0", 1: "mine 1", 2: "mine 2", 5: "mine 5"} {
		r.do("edit", i, text)
	}
	r.text(`reader.find(0).querySelector('.live-add').click()`)
	r.do("edit", 1, "my own")

	d.notebook("notebooks/a.ipynb", prose("# A"), code("reused", "something := entirely(different)"), twin("new1"), code("between", "play(board)"),
		twin("new2"), code("reworded", "second := compute(alpha, beta, gamma)"), code("new3", "first := 1"))
	d.check(os.Rename(filepath.Join(d.dir, "notebooks/old.ipynb"), filepath.Join(d.dir, "notebooks/new.ipynb")))
	d.export()
	r.visit(d.address("notes/new.html"))
	r.await(`reader.source(reader.find(0)) == 'mine of old'`)
	r.visit(d.address("notes/a.html"))
	r.await(`document.querySelector('.live-leftovers')`)
	if got, want := r.text(`reader.cells().map(reader.source).join(' | ')`),
		"something := entirely(different) | show(board) | play(board) | mine 5 | mine 1 | mine 0 | my own"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	r.Require(`[...document.querySelectorAll('.live-leftovers pre')].map(e => e.textContent) == 'mine 2'`)
	r.Require(`reader.find('mine 1').querySelector('.live-note').textContent.includes('gamma')`)
}

func TestFirefox(t *testing.T) {
	d := lecture(t)
	f := browsertest.OpenFirefox(t)
	f.Go(d.address("notes/a.html"))
	f.Text("(() => {" + readerScript + "})()")
	f.Text(call("edit", "const size", "const size = 5"))
	for source, want := range map[string]string{"len(xs)": "5", deepRecursion: "start\n500001500000", "time.Sleep(time.Millisecond)\ngreet.Word": "привет"} {
		if got := f.Text(call("run", -1, source)); got != want {
			t.Errorf("%s\ngave\n%s", source, got)
		}
	}
	f.Text(call("start", -1, "fmt.Println(1)\nfor {\n}"))
	f.Await(`reader.output(reader.find(-1)) == '1'`)
	f.Text(call("run", -1, `show.Bars("Bars", []int{1, 2}, []int{3, 4})`))
	f.Await(`reader.find(-1).querySelector('.live-outputs img').naturalWidth > 100`)
	f.Go(d.address("notes/a.html"))
	f.Await(`document.querySelector('.cm-content').textContent == 'const size = 5'`)
}
