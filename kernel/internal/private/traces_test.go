package private

import (
	"strings"
	"testing"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/scratch/protocol"
	"lectern/kernel/internal/scratch/trace"
)

func TestATraceIsPublishedOnlyWithAllItsCode(t *testing.T) {
	const function, call = "func f() string { return \"it's <424242>\" }", "%trace\nf()"
	var steps trace.Collector
	steps.Take(notebook.Output{Data: notebook.TextBundle(map[string]string{protocol.TraceFrame: "2\t\t[]\n1\t1 1 1 \f\t[]\n"})})
	forms := steps.Forms(2, cellpos.Sources{1: function, 2: "\nf()"}, nil, "")
	player := notebook.Output{Type: notebook.DisplayData, Data: notebook.TextBundle(forms)}
	for _, c := range []struct {
		cell        notebook.Cell
		isPublished bool
	}{
		{notebook.Cell{Source: function}, true},
		{notebook.Cell{Source: function, Metadata: notebook.Metadata{"tags": []byte(`["remove-input"]`)}}, false},
		{notebook.Cell{Source: function, Metadata: notebook.Metadata{"tags": []byte(`["solution"]`)}}, false},
		{notebook.Cell{Source: "func f() string { return \"\" }"}, false}, // the output is older than the cell
	} {
		c.cell.Type = notebook.Code
		nb := &notebook.Notebook{Cells: []*notebook.Cell{&c.cell, {Type: notebook.Code, Source: call, Outputs: []notebook.Output{player}}}}
		public, err := Cuts{NoSolutions: true}.Strip(nb)
		if err != nil {
			t.Fatal(err)
		}
		file, _ := Download(public)
		if strings.Contains(string(file), "424242") != c.isPublished || strings.Contains(string(file), "A trace is left out") == c.isPublished {
			t.Errorf("with %v, the notebook is\n%s", c.cell, file)
		}
	}
}
