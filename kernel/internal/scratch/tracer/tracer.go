// Package tracer is linked into a traced cell, whose code calls it before each statement (see package
// instrument). It writes the steps to standard output as they happen, where they keep their order with what
// is printed and outlive the program. Package trace gathers them.
//
// A recording goes through three phases. It records the first steps. Then it follows the calls and their variables
// for a while, so that it can show where a panic happened. Then it is off, and the cell runs at nearly full speed.
//
// Goroutines take turns at their steps, and a step is recorded only once the others stand still (turns.go).
package tracer

import (
	"os"
	"runtime"
	"slices"
	"sync/atomic"

	"lectern/kernel/internal/scratch/hook"
	"lectern/kernel/internal/scratch/protocol"
	"lectern/lib/scene"
)

const (
	mostBytes = 3 << 20
	// Following costs one for a step, and more for a call, which has to find out its goroutine.
	mostFollowed, callCost, depthCost = 1_000_000, 50, 5
)

// On is set until the recording is off. Like hook.Stop, it is read without synchronisation.
var On bool

var current atomic.Pointer[recording]

// A cell may replace os.Stdout or set the environment, so these are taken first.
var stdout, token = os.Stdout, os.Getenv("LECTERN_DISPLAY")

// A Site is a place in the source, before a statement.
type Site struct {
	Cell, Line int
	Names      string // of the variables that are passed with it
	Lasting    int    // so many of the first are the session's own
	Markers    string // as in "xs:lo grid[i]:j"
	Waits      string // what the statement may wait for
	Is         Kind
}

// A Kind says what a site's statement may do.
type Kind int

// The kinds.
const (
	Quiet      Kind = 1 << iota // there is no statement, and so no step: the variables are only brought up to date
	Leaves                      // it calls code that is not traced, which may print or end the program
	WritesMaps                  // by itself, or through code that is not traced
	Captures                    // some of its variables are another call's
)

// A Frame stands for a call. It is nil for one that began with no recording on.
//
// It hides the call's type: where the compiler can reach reflect.Value from a cell, it writes all its wrappers again.
type Frame struct{ call any }

type call struct {
	*goroutine
	number    int
	function  string
	site      Site
	variables []any // pointers
	results   []any // likewise, as it returns

	key, head string // see describe
}

// An event is what a step shows.
type event string

const (
	atLine   event = "line"
	atReturn event = "return"
	atPanic  event = "panic"
	atEnd    event = "end"
)

// A recording is guarded by its turn.
type recording struct {
	*turns
	main     *call // the cell's
	calls    int
	steps    int
	bytes    int
	followed int
	hasEnded bool
	camera   scene.Camera
	reel     scene.Reel
	table    table
	unsent   []byte
}

// Start begins a recording, and returns the cell's frame. hasCompany says that a goroutine of an earlier cell
// may be using the cell's variables.
//
//go:noinline
func Start(hasCompany bool) *Frame {
	r := &recording{turns: newTurns(hasCompany), reel: scene.Reel{}}
	r.main = r.push(r.caller(), "")
	current.Store(r)
	On, hook.Tracer = true, r
	return &Frame{r.main}
}

// Enter begins a call.
func Enter(function string) *Frame {
	if !On {
		return nil
	}
	return enter(function)
}

//go:noinline
func enter(function string) (f *Frame) {
	r := current.Load()
	g := r.caller()
	g.arrive(func(r *recording) {
		if !r.isOff() {
			f = &Frame{r.push(g, function)}
		}
	})
	return f
}

func (r *recording) push(g *goroutine, function string) *call {
	if len(g.stack) == 0 {
		r.meet(g)
	}
	r.calls++
	f := &call{goroutine: g, number: r.calls, function: function}
	g.stack, g.active = append(g.stack, f), f
	r.follow(callCost + depthCost*len(g.stack))
	return f
}

// Copy passes a variable whose address nothing needs, so that it can stay in a register.
//
//go:noinline
func Copy[T any](v T) *T { return &v }

// At stands before a statement. It returns true, so that it can stand in a condition.
//
//go:noinline
func (frame *Frame) At(site Site, variables ...any) bool {
	if frame == nil {
		return true
	}
	f := frame.call.(*call)
	f.arrive(func(r *recording) {
		f.site, f.variables = site, append(f.variables[:0], variables...)
		f.active, f.fallen, f.isBehind = f, nil, false
		if site.Is&Quiet == 0 {
			r.step(atLine, f.goroutine)
		}
		if site.Is&Leaves != 0 {
			r.send()
		}
	})
	return true
}

// IsKnown reports whether the call is to say when it ends.
func (frame *Frame) IsKnown() bool { return frame != nil }

// Leave is called by a deferred func, however the call ends.
//
//go:noinline
func (frame *Frame) Leave(results ...any) {
	f := frame.call.(*call)
	var callers [1]uintptr
	runtime.Callers(3, callers[:]) // past Callers, Leave and the deferred func
	caller, _ := runtime.CallersFrames(callers[:]).Next()
	panics, exits := caller.Function == "runtime.gopanic", caller.Function == "runtime.Goexit"
	f.arrive(func(r *recording) {
		g, at := f.goroutine, slices.Index(f.stack, f)
		switch {
		case g.fallen != nil && (panics || exits): // an inner call has said so
		case panics || exits:
			g.fallen = slices.Clone(g.stack)
			if panics {
				r.step(atPanic, g)
			}
		case f != r.main:
			f.results, g.active, g.fallen = results, f, nil
			r.step(atReturn, g)
		default:
			f.site.Line, g.active, g.fallen = 0, f, nil
		}
		if f == r.main || panics && at == 0 && !r.isRecording() {
			r.end(g)
		}
		if g.stack = g.stack[:at]; at == 0 {
			r.forget(g)
		} else if g.fallen == nil {
			g.active = g.stack[at-1]
		}
		if at == 0 || panics || g.stack[at-1].site.Is&Leaves != 0 {
			r.send()
		}
	})
}

// Closure notes what a func literal has captured, and returns it.
func Closure[F any](f F, names string, variables ...any) F {
	if On {
		noteClosure(f, names, variables)
	}
	return f
}

func (r *recording) isRecording() bool {
	return !r.hasEnded && r.steps < protocol.MostSteps && r.bytes < mostBytes
}
func (r *recording) isOff() bool { return r.hasEnded || r.followed > mostFollowed }

func (r *recording) follow(cost int) {
	if r.isRecording() || r.isOff() {
		return
	}
	if r.followed += cost; r.isOff() {
		On = false
		for _, g := range r.goroutines {
			g.isBehind = true
		}
	}
}

func (r *recording) step(e event, g *goroutine) {
	if !r.isRecording() {
		r.follow(1)
		return
	}
	r.write(e, g)
	if !r.isRecording() {
		r.unsent = append(r.unsent, protocol.TraceIsCut+"\n"...)
		r.send()
		_ = stdout.Sync() // which makes the page send on any steps that it holds, or Stop would lose them
	}
}

func (r *recording) End() { r.withTurn(func() { r.end(r.main.goroutine) }) }

// end records the last state, as far as it is known.
func (r *recording) end(g *goroutine) {
	if r.hasEnded {
		return
	}
	r.write(atEnd, g)
	r.send()
	r.hasEnded = true
	if current.Load() == r {
		On, hook.Tracer = false, nil
	}
}
