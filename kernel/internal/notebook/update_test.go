package notebook

import (
	"fmt"
	"testing"
)

func TestKeepRunsStopsAtTheFirstChangedCode(t *testing.T) {
	old := mustParse(t, "a.go", "// %%\na\n// %% [md]\n// text\n// %%\nb\n// %%\nc\n// %%\nb")
	for i, cell := range old.Cells {
		cell.ID, cell.Outputs = fmt.Sprint("id", i), []Output{Stdout(cell.Source)}
	}
	nb := mustParse(t, "a.go", "// %%\na\n// %% [md]\n// new text\n// %%\nb\n// %%\nchanged\n// %%\nb")
	nb.KeepRuns(old)
	got := ""
	for _, cell := range nb.Cells {
		got += fmt.Sprintf("%s:%d ", cell.ID, len(cell.Outputs))
	}
	if want := "id0:1 id1:0 id2:1 id3:0 id4:0 "; got != want {
		t.Errorf("ids and outputs are %q, want %q", got, want)
	}
}
