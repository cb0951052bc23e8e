// Package stage is linked into each replayed session. It runs the earlier steps and then the new cell,
// and tells lectern what became of them. It uses nothing that a Mac or a browser lacks.
package stage

import (
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"os"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"lectern/kernel/internal/scratch/hook"
	"lectern/kernel/internal/scratch/protocol"
	"lectern/kernel/internal/scratch/values"
)

// Echoer is given what the new cell's echo may need.
var Echoer values.Echoer

// EchoImages takes png.Encode.
func EchoImages[Image interface{ Bounds() R }, R values.Rectangle](encode func(io.Writer, Image) error) {
	Echoer.Image = values.Images(encode)
}

var (
	mu       sync.Mutex // guards the reply, which an interrupt may send while the cell runs
	reply    protocol.Reply
	past     *Past // the steps that are being run again, if any
	watcher  *values.Watcher
	declared = values.Declared{}
	stopping = make(chan struct{})

	// A cell may replace os.Stdout or set the environment, so these are taken first.
	stdout, stderr, token = os.Stdout, os.Stderr, os.Getenv("LECTERN_DISPLAY")
)

func init() {
	hook.Done = func() <-chan struct{} { return stopping }
	hook.Halt = halt
	hook.Fail = func(message string) { abandon(message, string(debug.Stack())) }
	hook.Step = func(n int) {
		if past == nil {
			update(func() { reply.Steps = n })
		}
		hook.Poll()
	}
	hook.Echo = func(shown ...any) {
		forms := Echoer.Forms(shown)
		if past == nil {
			update(func() { reply.Echo = forms })
		} else if past.Shown != nil {
			fmt.Fprint(stdout, forms["text/plain"])
		}
	}
	hook.Pause = func(nanoseconds int64) {
		if past == nil || past.Sleeps {
			hook.Receive(time.After(time.Duration(nanoseconds)))
		}
	}
}

func update(change func()) {
	mu.Lock()
	defer mu.Unlock()
	change()
}

func frame(to *os.File, kind, text string) {
	fmt.Fprintf(to, "\x1b_%s{%q:%q}\x1b\\", token, kind, text)
}

var (
	ownGoroutines = 1
	cannotBeWoken atomic.Bool
)

// Main runs a session, reports on it, and ends the program.
func Main(entry func(index int, onStep func(string))) {
	if os.Getenv(protocol.LifelineEnv) != "" {
		_ = os.Unsetenv(protocol.LifelineEnv) // it is not for the cell's children
		go listen()
		go watchForDeadlock()
		values.GuardMemory()
		ownGoroutines = runtime.NumGoroutine()
	}
	defer func() {
		problem := recover()
		update(func() {
			if problem != nil {
				reply.Panic, reply.Stack = "panic: "+fmt.Sprint(problem), string(debug.Stack())
			}
			if watcher != nil {
				watcher.Report(&reply, ownGoroutines)
			}
			finish()
		})
	}()
	entry(0, func(place string) {
		if place != "" {
			frame(stdout, protocol.RerunFrame, place)
		}
	})
}

// abandon ends a program whose cell cannot go on.
func abandon(message, stack string) {
	update(func() {
		reply.Panic, reply.Stack, reply.Abandoned = message, stack, true
		finish()
	})
}

func watchForDeadlock() {
	for range time.Tick(values.DeadlockPatience) {
		if stacks := values.Deadlock(); stacks != "" && cannotBeWoken.Load() {
			abandon(values.DeadlockMessage, stacks)
		}
	}
}

func finish() {
	hook.EndTrace()
	reply.Clock = clock.recorded()
	frame(stdout, protocol.ReplyFrame, hex.EncodeToString([]byte(values.Encode(&reply))))
	os.Exit(0)
}

// listen waits for an interrupt, or for lectern to go away.
func listen() {
	const patience = 300 * time.Millisecond
	if _, err := os.NewFile(protocol.RequestFD, "lifeline").Read(make([]byte, 1)); err != nil {
		os.Exit(1)
	}
	hook.Stop = true
	close(stopping)
	time.Sleep(patience)
	update(func() { // the cell is waiting, or inside a library
		reply.Interrupted, reply.Abandoned = true, true
		finish()
	})
}

// halt ends the cell's goroutine, running its deferred calls, and holds any other where it is.
func halt() {
	if values.GoroutineID() != "1" {
		select {}
	}
	update(func() { reply.Interrupted = true })
	runtime.Goexit()
}

// Restore gives a variable a value that was saved.
func Restore(variable any, saved string) { values.Decode(saved, variable) }

// Declare tells of the notebook's types, as nil pointers. Inlined into a cell, its use of reflect would have the
// compiler write some sixty wrappers of methods each time.
//
//go:noinline
func Declare(pointers ...any) { add(declared, pointers) }

func add(to values.Declared, pointers []any) values.Declared {
	for _, pointer := range pointers {
		to[reflect.TypeOf(pointer).Elem()] = true
	}
	return to
}

// Variables are pointers to variables, by id.
type Variables map[int]any

func (v Variables) reflected() values.Variables {
	all := values.Variables{}
	for id, pointer := range v {
		all[id] = reflect.ValueOf(pointer)
	}
	return all
}

// Renew moves the values inside interfaces from older versions of a type to the first one given.
func Renew(variables Variables, versions ...any) {
	values.Renew(variables.reflected(), add(values.Declared{}, versions), versions[:1])
}

// IDs are those of variables.
type IDs []int

// Watch starts watching variables: see protocol.Watch and protocol.Run.
func Watch(variables Variables, shared IDs, launches, mayBeWoken bool) {
	watch := protocol.Watch{Variables: slices.Collect(maps.Keys(variables)), Shared: shared, Launches: launches}
	watcher = values.Watch(watch, variables.reflected())
	cannotBeWoken.Store(!mayBeWoken)
}

// Show lets the user see what is printed from now on.
func Show() {
	frame(stdout, protocol.BeginFrame, "stdout")
	frame(stderr, protocol.BeginFrame, "stderr")
}

// Run runs the new cell. raw is for %vars: see values.List.
func Run(cellSeed uint64, raw bool, cell func()) {
	hook.List = func(variables ...any) {
		listed := values.List(variables, raw)
		update(func() { reply.Listed = listed })
	}
	OnStep("")
	seed = cellSeed
	Begin(0)
	cell()
}
