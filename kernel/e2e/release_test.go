//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"lectern/kernel/internal/handout"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/runner"
	"lectern/kernel/internal/testenv"
)

// With no go.mod above them, the chapters call today's lib. It may draw their pictures better, so of
// those only the number is compared.
func TestReleasedChaptersSayTheSameWithTodaysLib(t *testing.T) {
	m := &machine{t: t, course: t.TempDir()}
	files, err := handout.FirstRelease()
	m.check(err)
	for name, file := range files {
		if strings.HasPrefix(name, "notebooks/") {
			m.write(name, string(file.Data))
		}
	}
	second := testenv.SecondRelease(t)
	m.check(os.Remove(filepath.Join(second, "go.mod")))
	m.check(os.RemoveAll(filepath.Join(second, "lib")))
	paths, err := notebook.Find(filepath.Join(m.course, "notebooks"))
	later, _ := filepath.Glob(filepath.Join(second, "notebooks/*.ipynb"))
	paths = append(paths, later...)
	if m.check(err); len(paths) != 30 {
		t.Fatalf("the releases have the chapters %q", paths)
	}
	var stored, books []*notebook.Notebook
	for _, path := range paths {
		book, err := notebook.Read(path)
		m.check(err)
		stored, books = append(stored, book), append(books, book.Clone())
	}
	for i, err := range runner.RunAll(t.Context(), books, runner.Options{}) {
		if err != nil {
			t.Error(err)
			continue
		}
		for j, cell := range stored[i].Cells {
			if diff := cmp.Diff(wordsOf(cell), wordsOf(books[i].Cells[j])); diff != "" {
				t.Errorf("%s: cell %d (-released +now):\n%s", notebook.Name(paths[i]), j+1, diff)
			}
		}
	}
}

func wordsOf(cell *notebook.Cell) string {
	var words strings.Builder
	for _, o := range cell.Outputs {
		text, _ := o.Data.Text("text/plain")
		if o.Name != "stderr" {
			words.WriteString(o.Text + o.ErrorName + text)
		}
		if o.Data != nil {
			words.WriteString("\n[shown]\n")
		}
	}
	return words.String()
}
