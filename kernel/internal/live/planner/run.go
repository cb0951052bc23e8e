//go:build wasip1

package main

import (
	"strings"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/scratch/replay"
	"lectern/kernel/internal/scratch/trace"
	"lectern/kernel/internal/testcell"
)

// A piece is the next bytes that a program wrote to one stream.
type piece struct {
	Stream string
	Size   int
}

// An output is the Output of web/live/types.d.ts.
type output struct {
	Stream   string            `json:"stream,omitempty"`
	Text     string            `json:"text,omitempty"`
	Forms    map[string]string `json:"forms,omitempty"`
	ID       string            `json:"id,omitempty"`
	Replaces bool              `json:"replaces,omitempty"`
	IsValue  bool              `json:"isValue,omitempty"`
}

// A run follows one program.
type run struct {
	request  request
	plan     *replay.Plan
	program  *replay.Program
	trial    *testcell.Trial // if the cell is a test with cases
	token    string
	listener *replay.Listener
	streams  map[string]*engine.Splitter
	outputs  []output // not yet given to the page
	rerun    int
	steps    *trace.Collector

	hasComplained bool   // on standard error
	value         string // its last
}

func (r *run) begin() {
	var limit engine.Limit
	if r.trial != nil {
		r.trial.Begin(r.request.Case)
	}
	r.outputs, r.rerun, r.steps = nil, 0, &trace.Collector{}
	r.listener = r.program.Listen(func(o notebook.Output) {
		if r.steps.Take(o) || r.trial != nil && r.trial.Keep(o) {
			return
		}
		for _, admitted := range limit.Admit(o) {
			r.show(admitted)
		}
	})
	r.listener.OnRerun = func(cell int) { r.rerun = cell }
	r.streams = map[string]*engine.Splitter{}
	for _, name := range []string{"stdout", "stderr"} {
		r.streams[name] = engine.NewSplitter(name, r.token, r.listener.Output)
	}
}

func (r *run) show(o notebook.Output) {
	r.rerun = 0
	forms := map[string]string{}
	for mime := range o.Data {
		forms[mime], _ = o.Data.Text(mime)
	}
	r.hasComplained = r.hasComplained || o.Name == "stderr" && !strings.HasPrefix(o.Text, "lectern: ")
	if o.Type == notebook.ExecuteResult {
		r.value = forms["text/plain"]
	}
	if o.Text != "" || len(forms) > 0 {
		r.outputs = append(r.outputs, output{o.Name, o.Text, forms, o.DisplayID, o.Type == notebook.UpdateDisplay, o.Type == notebook.ExecuteResult})
	}
}

func (r *run) hear(pieces []piece, written []byte) reply {
	for _, p := range pieces {
		must(r.streams[p.Stream].Write(written[:p.Size]))
		written = written[p.Size:]
	}
	outputs := r.outputs
	r.outputs = nil
	return reply{Outputs: outputs, Rerun: r.rerun}
}

func isTraced(cells []engine.Cell) bool {
	last := cells[len(cells)-1]
	return last.Traced || last.Parts().Has("trace")
}

// showTrace shows the player, if the cell has reported any steps.
func (r *run) showTrace(err error) {
	sources := cellpos.Sources{}
	for _, cell := range r.request.Cells {
		sources[cell.Number] = cell.Source
	}
	if forms := r.steps.Forms(r.request.Cells[len(r.request.Cells)-1].Number, sources, err, ""); forms != nil {
		r.outputs = append(r.outputs, output{Forms: forms})
	}
}

// stopped is the status of a program that the reader has ended.
const stopped = -1

func (r *run) finish(session *replay.Session, status int) reply {
	if status == stopped {
		r.showTrace(engine.Interruption())
		return reply{Outputs: r.outputs}
	}
	r.streams["stdout"].Flush()
	r.streams["stderr"].Flush()
	again, err := session.Finish(r.listener, status)
	next := r.request.Case
	if r.trial != nil && !again {
		err, next = r.trial.End(next, err), next+1
		if again = err == nil && next < len(r.trial.Cases); err == nil && !again {
			r.show(r.trial.Success())
		}
	}
	if !again {
		r.showTrace(err)
	}
	end := reply{Outputs: r.outputs, Failure: failureOf(err), Again: again, Case: next}
	if r.request.Test != nil && err == nil {
		end.Doubt = r.doubt()
	}
	return end
}
