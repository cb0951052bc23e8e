package assignment

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"lectern/kernel/internal/notebook"
)

func textCells(t *testing.T, texts ...string) *Assignment {
	nb := &notebook.Notebook{}
	for _, text := range texts {
		nb.Cells = append(nb.Cells, &notebook.Cell{Type: notebook.Markdown, Source: text})
	}
	a, err := FromSnapshot(nb)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// The lecturer has swapped two parts of a problem and numbered them anew, and the student has made a mess.
func TestAnswersAreFoundUnderTheirQuestion(t *testing.T) {
	const leaf, cycle = "Prove that every tree has a leaf.", "Prove that no tree has a cycle."
	const first, second = "<!-- MANUAL a: 1 point -->\nSo.", "<!-- MANUAL b: 1 point -->\nSo."
	now := textCells(t, "## 3. Trees", "**(a)** "+cycle, first, "**(b)** "+leaf, second)
	before := textCells(t, "## 2. Trees", "**(a)** "+leaf, first, "**(b)** "+cycle, second)
	now.EarlierTexts = before.Texts()
	insert := func(at int, cell *notebook.Cell) func(*notebook.Notebook) {
		return func(nb *notebook.Notebook) { nb.Cells = slices.Insert(nb.Cells, at, cell) }
	}
	for name, change := range map[string]func(*notebook.Notebook){
		"as handed out":           func(*notebook.Notebook) {},
		"a note above the answer": insert(2, &notebook.Cell{Type: notebook.Markdown, Source: "## My solution"}),
		"work set aside": insert(1, &notebook.Cell{
			Type: notebook.Markdown, Source: first, Metadata: notebook.Metadata{"lectern_earlier": json.RawMessage(`"answer"`)},
		}),
		"no metadata": func(nb *notebook.Notebook) {
			nb.Metadata = nil
			for _, cell := range nb.Cells {
				cell.Metadata = nil
			}
		},
	} {
		nb := before.Release()
		for at, answer := range map[int]string{2: "On leaves.", 4: "On cycles."} {
			nb.Cells[at].Source = strings.Replace(nb.Cells[at].Source, textStub, answer, 1)
		}
		change(nb)
		work := now.Match(nb)
		if a, b := work.Written(2).Text, work.Written(4).Text; a != "On cycles." || b != "On leaves." {
			t.Errorf("%s: %q and %q", name, a, b)
		}
	}
}
