package values

import (
	"reflect"
	"slices"
	"strings"

	"lectern/kernel/internal/scratch/protocol"
)

// A Watcher knows how some variables were before a cell.
type Watcher struct {
	watch     protocol.Watch
	variables Variables
	before    map[int][2]uint64
}

// Watch takes note of the variables.
func Watch(watch protocol.Watch, variables Variables) *Watcher {
	w := &Watcher{watch, variables, map[int][2]uint64{}}
	for _, id := range watch.Variables {
		if pointer, ok := variables[id]; ok && !slices.Contains(watch.Shared, id) {
			p := paint(pointer)
			w.before[id] = [2]uint64{p.Digest, p.addresses}
		}
	}
	return w
}

// Digest is the same for equal values in any process, as far as they can be looked into.
func Digest(pointer any) uint64 { return paint(reflect.ValueOf(pointer)).Digest }

// Report portrays the variables as they now are, but none that goroutines may be changing. The program
// has so many goroutines of its own.
func (w *Watcher) Report(reply *protocol.Reply, own int) {
	reply.Launched = w.watch.Launches && Settle(own)
	reply.Portraits = map[int]protocol.Portrait{}
	var spans []span
	for _, id := range w.watch.Variables {
		pointer, ok := w.variables[id]
		if !ok || reply.Launched && slices.Contains(w.watch.Shared, id) {
			continue
		}
		p, e := paint(pointer), encoder{owner: id, room: MaxSaved}
		p.Changed, p.Saved = w.before[id] != [2]uint64{p.Digest, p.addresses}, e.pointer(pointer)
		if p.Saved {
			p.Value, spans = string(e.data), append(spans, e.spans...)
		}
		reply.Portraits[id] = p.Portrait
	}
	for _, id := range overlapping(spans) {
		p := reply.Portraits[id]
		p.Saved, p.Value = false, ""
		reply.Portraits[id] = p
	}
}

// List describes variables in brief. With raw set, none of the notebook's own methods is called.
func List(variables []any, raw bool) (listed []string) {
	for _, v := range variables {
		t := reflect.TypeOf(v)
		listed = append(listed, brief(v, raw && t != nil && (!inert(t) || strings.Contains(t.String(), "main."))))
	}
	return listed
}
