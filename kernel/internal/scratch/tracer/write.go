package tracer

import (
	"fmt"
	"reflect"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"lectern/kernel/internal/scratch/protocol"
	"lectern/lib/scene"
)

// What a step shows at most.
const (
	mostGoroutines         = 12
	outerCalls, innerCalls = 2, 8
)

// write adds a line for a step: its cell, entries of the table, and JSON, with tabs between.
//
// The JSON is a list of changes to a scene.Shot, which has one more part, "step":
//
//	[event, goroutine, [goroutine, waits for, call, …], …]
//
// A call is [group's key, number, function, cell, line, depth, whether its line is the one that runs].
// A cell's own call has no function. A line of 0 is not known, or past the end.
func (r *recording) write(e event, own *goroutine) {
	r.camera.SkipMaps = !r.settle()
	// A goroutine that is not traced may be halfway through writing a value. Then the step is left out.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() { _ = recover() }()

	var groups []scene.Group
	step := append(make([]byte, 0, 512), `["`+string(e)+`",`+strconv.Itoa(own.number)...) // fmt is slow in the page
	for _, g := range r.shown(own) {
		waits := ""
		if (g == own || !g.isQueued.Load()) && !g.isBehind { // the player knows if the own one has come to wait for good
			waits = g.active.site.Waits
		}
		step = append(step, ",["+strconv.Itoa(g.number)+","+scene.Quote(waits)...)
		calls := g.calls()
		for depth, f := range calls {
			if depth >= outerCalls && depth < len(calls)-innerCalls {
				continue
			}
			step = append(step, f.describe(depth)...)
			groups = append(groups, scene.Group{Key: f.key, Variables: f.named(calls[:depth])})
			if g == own { // its innermost call is the first to be given room
				groups = slices.Insert(groups[:len(groups)-1], 0, groups[len(groups)-1])
			}
		}
		step = append(step, ']')
	}
	shot := append(r.camera.Shoot(groups, r.markers(own)), scene.Part{Key: "step", JSON: string(step) + "]"})
	entries := r.table.entries(e, own.active, r.main, r.camera.SkipMaps)
	line := strconv.Itoa(own.active.site.Cell) + "\t" + entries + "\t" + r.reel.Add(shot) + "\n"
	r.unsent, r.steps, r.bytes = append(r.unsent, line...), r.steps+1, r.bytes+len(line)
}

// describe returns the call's piece of the part "step".
func (f *call) describe(depth int) string {
	if f.key == "" {
		f.key = "g" + strconv.Itoa(f.goroutine.number) + "-" + strconv.Itoa(depth)
		f.head = `,["` + f.key + `",` + strconv.Itoa(f.number) + "," + scene.Quote(f.function) + ","
	}
	line := f.site.Line
	if f.isBehind {
		line = 0
	}
	return f.head + strconv.Itoa(f.site.Cell) + "," + strconv.Itoa(line) + "," + strconv.Itoa(depth) + "," +
		strconv.FormatBool(f == f.active) + "]"
}

func (r *recording) send() {
	if len(r.unsent) > 0 {
		fmt.Fprintf(stdout, "\x1b_%s{%q:%s}\x1b\\", token, protocol.TraceFrame, scene.Quote(string(r.unsent)))
		r.unsent = r.unsent[:0]
	}
}

// shown returns the first goroutines, and always the one that takes the step.
func (r *recording) shown(own *goroutine) []*goroutine {
	shown := slices.Clone(r.goroutines[:min(len(r.goroutines), mostGoroutines)])
	if !slices.Contains(shown, own) {
		shown = append(shown, own)
	}
	return shown
}

// calls returns those of which it is known that they are in progress, or were when a panic began.
func (g *goroutine) calls() []*call {
	calls := g.stack
	if g.fallen != nil {
		calls = g.fallen
	}
	switch {
	case !g.isBehind:
		return calls
	case g == g.recording.main.goroutine:
		return []*call{g.recording.main}
	}
	return nil
}

func variablesOf(names string, pointers []any) []scene.Variable {
	variables := make([]scene.Variable, len(pointers))
	for i, pointer := range pointers {
		variables[i].Name, names, _ = strings.Cut(names, " ")
		variables[i].Value = reflect.ValueOf(pointer).Elem()
	}
	return variables
}

// named returns the call's variables and results. A variable that it shares with a caller is shown only there.
func (f *call) named(callers []*call) []scene.Variable {
	variables := variablesOf(f.site.Names, f.variables)
	if f.isBehind { // only the cell's own variables are still what they were
		variables = variables[:f.site.Lasting]
	}
	owners := append(callers[max(0, len(callers)-innerCalls):len(callers):len(callers)], f.recording.main)
	variables = slices.DeleteFunc(variables, func(v scene.Variable) bool {
		return f.site.Is&Captures != 0 && v.Value.Type().Size() > 0 && slices.ContainsFunc(owners, func(owner *call) bool {
			return slices.Contains(owner.variables, v.Value.Addr().Interface())
		})
	})
	for i, result := range f.results {
		name := "returns"
		if len(f.results) > 1 {
			name += " " + strconv.Itoa(i+1)
		}
		variables = append(variables, scene.Variable{Name: name, Value: reflect.ValueOf(result).Elem()})
	}
	return variables
}

//go:noinline
func noteClosure(f any, names string, pointers []any) {
	r := current.Load()
	r.withTurn(func() {
		if r.camera.Closures == nil {
			r.camera.Closures = map[unsafe.Pointer][]scene.Variable{}
		}
		if r.isRecording() {
			r.camera.Closures[scene.ClosureOf(reflect.ValueOf(f))] = variablesOf(names, pointers)
		}
	})
}
