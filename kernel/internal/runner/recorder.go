package runner

import (
	"context"
	"strings"
	"sync"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
)

// A recorder is the front of one cell: it stores outputs as JupyterLab would.
type recorder struct {
	book *notebook.Notebook
	cell *notebook.Cell
	lane *lane

	mu        sync.Mutex
	limit     engine.Limit
	clearNext bool
	text      strings.Builder // of the last output, while it is a stream that may grow
}

func (r *recorder) Input(ctx context.Context, _ string, _ bool) (string, error) {
	r.lane.console.close()
	return r.lane.input.Next(ctx)
}

func (r *recorder) Output(o notebook.Output) {
	r.lane.print(o)
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, admitted := range r.limit.Admit(o) {
		r.store(admitted)
	}
}

func (r *recorder) store(o notebook.Output) {
	if o.DisplayID != "" {
		r.update(o)
	}
	switch {
	case o.Type == notebook.UpdateDisplay:
		return
	case o.Type == notebook.ClearOutput && o.Wait:
		r.clearNext = true
		return
	case o.Type == notebook.ClearOutput || r.clearNext:
		r.cell.Outputs, r.clearNext = nil, false
		r.text.Reset()
		if o.Type == notebook.ClearOutput {
			return
		}
	}
	if o.Type == notebook.ExecuteResult {
		o.ExecutionCount = r.cell.ExecutionCount
	}
	if n := len(r.cell.Outputs); o.Type != notebook.Stream || r.text.Len() == 0 || r.cell.Outputs[n-1].Name != o.Name {
		r.endStream()
		r.cell.Outputs = append(r.cell.Outputs, o)
	}
	r.text.WriteString(o.Text)
}

func (r *recorder) update(o notebook.Output) {
	for _, cell := range r.book.Cells {
		for i, old := range cell.Outputs {
			if old.DisplayID == o.DisplayID {
				cell.Outputs[i].Data, cell.Outputs[i].Metadata = o.Data, o.Metadata
			}
		}
	}
}

func (r *recorder) endStream() {
	if r.text.Len() > 0 {
		// Through runes, so that bytes that are not UTF-8 are held as a notebook file holds them.
		r.cell.Outputs[len(r.cell.Outputs)-1].Text = string([]rune(r.text.String()))
		r.text.Reset()
	}
}

// flush completes the cell's outputs.
func (r *recorder) flush() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.endStream()
}
