//go:build e2e

package live_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/runner"
	"lectern/kernel/internal/site/browsertest"
	"lectern/kernel/internal/testenv"
)

// checkChapters runs every cell and every thing to try in the page. Each output must be the stored one, and look like it.
func checkChapters(t *testing.T, pattern string) {
	d := newDesk(t)
	folder := filepath.Join(testenv.Root(), "notebooks")
	if said := d.lectern("export", folder, "-o", "notes", "--live", "--no-run"); strings.Contains(said, "downloads") || strings.Contains(said, "cannot use") {
		t.Error(said)
	}
	paths, _ := filepath.Glob(filepath.Join(folder, pattern))
	if len(paths) == 0 {
		t.Fatal("no chapters")
	}
	for _, path := range paths {
		t.Run(notebook.Name(path), func(t *testing.T) {
			r := newReader(t, d.address("notes/"+notebook.Name(path)+".html"))
			for _, i := range browsertest.Eval[[]int](r.Page, `reader.cells().flatMap((cell, i) => cell.matches('.cell') ? [i] : [])`) {
				r.do("open", i)
				if browsertest.Eval[bool](r.Page, fmt.Sprintf(`/^[!%%][a-z]/m.test(reader.source(reader.find(%d)))`, i)) && strings.HasPrefix(notebook.Name(path), "00") {
					continue // the tour shows what only a kernel can do
				}
				stored := r.text(fmt.Sprintf(`reader.looks(reader.find(%d).querySelectorAll('.live-stored'))`, i))
				r.do("run", i)
				if live := r.text(fmt.Sprintf(`reader.looks(reader.find(%d).querySelectorAll('.live-outputs, .live-end'))`, i)); live != stored {
					t.Errorf("%s\nlooks like\n%.1500s\nand stored like\n%.1500s", r.text(fmt.Sprintf("reader.source(reader.find(%d))", i)), live, stored)
				}
			}
			stored, err := notebook.Read(path)
			desk{t, d.dir}.check(err)
			if err := runner.Compare(stored, r.download()); err != nil {
				t.Error(err)
			}
			for _, i := range browsertest.Eval[[]int](r.Page, `reader.cells().flatMap((cell, i) => cell.querySelector('.live-open') ? [] : [i])`) {
				if output := r.do("run", i); browsertest.Eval[bool](r.Page, fmt.Sprintf(`!!reader.find(%d).querySelector('.live-end .error')`, i)) {
					t.Errorf("%s\nfails with\n%s", r.text(fmt.Sprintf("reader.source(reader.find(%d))", i)), output)
				}
			}
			if complaints := r.Complaints(); len(complaints) > 0 {
				t.Error(complaints)
			}
		})
	}
}

func (r reader) download() *notebook.Notebook {
	r.t.Helper()
	d := newDesk(r.t)
	d.write("a.ipynb", r.do("download"))
	nb, err := notebook.Read(filepath.Join(d.dir, "a.ipynb"))
	d.check(err)
	return nb
}

// checkScratchCases runs one in so many of the scripts with which scratch cells are tested.
func checkScratchCases(t *testing.T, oneIn int) {
	d := newDesk(t)
	scripts, _ := filepath.Glob(filepath.Join(testenv.Root(), "kernel/internal/scratch/testdata/cases/*.cells"))
	if len(scripts) < 81 {
		t.Fatalf("only %d cases", len(scripts))
	}
	// Loading Go takes longer than a case does, so all are in one page, with %reset between them.
	type script struct {
		name, want string
		from, to   int
	}
	var cases []script
	var cells []*notebook.Cell
	for i := 0; i < len(scripts); i += oneIn {
		name := strings.TrimSuffix(scripts[i], ".cells")
		source, err := os.ReadFile(scripts[i])
		d.check(err)
		want, err := os.ReadFile(name + ".out")
		d.check(err)
		from := len(cells)
		for _, cell := range strings.Split(string(source), "// %%\n")[1:] {
			cells = append(cells, code("", strings.TrimSuffix(cell, "\n")))
		}
		cases, cells = append(cases, script{filepath.Base(name), string(want), from, len(cells)}), append(cells, code("", "%reset"))
	}
	d.notebook("notebooks/cases.ipynb", cells...)
	d.export()
	r := newReader(t, d.address("notes/cases.html"))
	for _, c := range cases {
		for i := c.from; i < c.to; i++ {
			r.do("run", i)
		}
		got := ""
		for _, cell := range r.download().Cells[c.from:c.to] {
			for _, o := range cell.Outputs {
				if plain, ok := o.Data.Text("text/plain"); ok {
					o.Text = plain + "\n"
				}
				got += o.Text + strings.Join(o.Traceback, "\n")
			}
		}
		if got != c.want {
			t.Errorf("%s gave\n%s\nwant\n%s", c.name, got, c.want)
		}
		t.Log("ran", c.name)
	}
}

// Package agreement runs the same sessions in kernels.
func TestSessionsThatOnceWentWrong(t *testing.T) {
	d := newDesk(t)
	scripts, _ := filepath.Glob(filepath.Join(testenv.Root(), "kernel/internal/agreement/testdata/sessions/*.nb.go"))
	scripts = slices.DeleteFunc(scripts, func(script string) bool { return strings.Contains(script, "stdin") })
	if len(scripts) == 0 {
		t.Fatal("no sessions")
	}
	var cells []*notebook.Cell
	var lasts []int
	for _, script := range scripts {
		book, err := notebook.Read(script)
		d.check(err)
		for _, cell := range book.Cells {
			cells = append(cells, code("", cell.Source))
		}
		lasts, cells = append(lasts, len(cells)-1), append(cells, code("", "%reset"))
	}
	d.notebook("notebooks/sessions.ipynb", cells...)
	d.export()
	r := newReader(t, d.address("notes/sessions.html"))
	for i, script := range scripts {
		want, err := os.ReadFile(strings.TrimSuffix(script, ".nb.go") + ".out")
		d.check(err)
		if got := r.do("run", lasts[i]); got == "" || !strings.HasSuffix("\n"+string(want), "\n"+got+"\n") {
			t.Errorf("%s gave\n%s\nwant the end of\n%s", filepath.Base(script), got, want)
		}
	}
}
