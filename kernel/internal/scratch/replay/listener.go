package replay

import (
	"cmp"
	"encoding/hex"
	"sync"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/scratch/protocol"
	"lectern/kernel/internal/scratch/values"
)

// A Listener takes a program's outputs. It keeps what the program tells lectern, hides what earlier
// cells print, and passes on the rest.
type Listener struct {
	// OnRerun, if set, is told when an earlier cell starts to be run again, and with 0 when the last has ended.
	OnRerun func(cell int)

	program  *Program
	show     func(notebook.Output)
	mu       sync.Mutex
	begun    map[string]bool // by stream
	rerun    Place           // the last step that began
	hasShown bool
	crash    engine.LastWords
	reply    *protocol.Reply
}

// Listen returns a listener for one run of the program.
func (p *Program) Listen(show func(notebook.Output)) *Listener {
	return &Listener{program: p, show: show, begun: map[string]bool{}}
}

// Output takes an output, as an engine.Splitter gives it.
func (l *Listener) Output(o notebook.Output) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if text, ok := o.Data.Text(protocol.ReplyFrame); ok {
		if data, err := hex.DecodeString(text); err == nil {
			l.reply = new(protocol.Reply)
			values.Decode(string(data), l.reply)
		}
	} else if text, ok := o.Data.Text(protocol.RerunFrame); ok {
		l.rerun = ParsePlace(text)
		l.announce(l.rerun.Cell)
	} else if name, ok := o.Data.Text(protocol.BeginFrame); ok {
		l.begun[name] = true
		if name == "stdout" {
			l.announce(0)
		} else {
			l.crash.Take() // an earlier cell printed it, and lived
		}
	} else if o, rest := l.crash.Sift(o); rest && l.begun[cmp.Or(o.Name, "stdout")] { // a picture comes by stdout
		l.hasShown = true
		l.show(o)
	}
}

func (l *Listener) announce(cell int) {
	if l.OnRerun != nil && (cell == 0 || !l.begun["stdout"]) {
		l.OnRerun(cell)
	}
}

// Reply returns the program's report, or nil if it ended without one.
func (l *Listener) Reply() *protocol.Reply {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.reply
}

// Began reports whether the program got past the earlier cells.
func (l *Listener) Began() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.begun["stdout"]
}
