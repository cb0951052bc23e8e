package worker

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"lectern/kernel/internal/scratch/hook"
	"lectern/kernel/internal/scratch/protocol"
	"lectern/kernel/internal/scratch/values"
)

// A job is one run of the user's code. Its goroutines are known by a profiler label, which is the
// one thing that a goroutine passes on to those it starts.
type job struct {
	label     atomic.Pointer[byte]
	goroutine string
	prompting bool
	giveUp    time.Time // see guard
	stopOnce  sync.Once
	stopping  chan struct{}
	ended     chan struct{}
	values    []any // to echo
	listed    []any // for %vars
	reply     protocol.Reply
	fault     atomic.Pointer[fault]
}

// A fault is what would have ended an ordinary program. Here it only ends the cell.
type fault struct{ message, stack string }

const overflow = "fatal error: stack overflow"

var (
	current atomic.Pointer[job]
	stopMu  sync.Mutex // keeps a late interrupt from raising hook.Stop for the next job
)

//go:linkname profilerLabel runtime/pprof.runtime_getProfLabel
func profilerLabel() unsafe.Pointer

func newJob() *job { return &job{stopping: make(chan struct{}), ended: make(chan struct{})} }

func init() {
	current.Store(newJob())
	hook.Halt = func() { current.Load().halt() }
	hook.Done = func() <-chan struct{} {
		if j := current.Load(); j.ownsCaller() {
			return j.stopping
		}
		return nil
	}
	hook.Fail = func(message string) {
		current.Load().fail(message, string(debug.Stack()))
		select {}
	}
	hook.Step = func(n int) {
		j := current.Load()
		if !j.ownsCaller() { // it was given up in a deadlock, and a later cell has woken it
			runtime.Goexit()
		}
		j.reply.Steps = n
		hook.Poll()
	}
	hook.List = func(variables ...any) { current.Load().listed = variables }
	hook.Echo = func(values ...any) { current.Load().values = values }
	hook.Pause = func(nanoseconds int64) {
		timer := time.NewTimer(time.Duration(nanoseconds))
		defer timer.Stop()
		hook.Receive(timer.C)
	}
}

func (j *job) ownsCaller() bool {
	label := (*byte)(profilerLabel())
	return label != nil && label == j.label.Load()
}

func (j *job) interrupt(prompting bool) {
	stopMu.Lock()
	defer stopMu.Unlock()
	if !isClosed(j.ended) {
		hook.Stop = true
		j.stopOnce.Do(func() { j.prompting = prompting; close(j.stopping) })
	}
}

func (j *job) fail(message, stack string) {
	j.fault.CompareAndSwap(nil, &fault{message, stack})
	j.interrupt(false)
}

// guard makes the job halt, as if interrupted, if it goes on for long or recurses deeply. A String
// method may do either, and a stack overflow under %vars would cost every variable.
func (j *job) guard() {
	j.giveUp, hook.Stop = time.Now().Add(time.Second), true
}

// halt uses Goexit, which runs deferred calls and which no recover can swallow. The cell's own
// goroutine goes first, lest it take the others' half-done work for a result.
func (j *job) halt() {
	const deepest = 2000 // calls
	if !j.ownsCaller() || time.Now().Before(j.giveUp) && runtime.Callers(deepest, make([]uintptr, 1)) == 0 {
		return
	}
	if f := j.fault.Load(); f != nil && f.message == overflow && runtime.Callers(deepest, make([]uintptr, 1)) > 0 {
		j.fault.Store(&fault{overflow, innermostCalls()})
	}
	if values.GoroutineID() == j.goroutine {
		j.reply.Interrupted = true
	} else {
		<-j.ended
	}
	runtime.Goexit()
}

// innermostCalls is the start of debug.Stack, which would take seconds to reach the end.
func innermostCalls() string {
	callers := make([]uintptr, 12)
	frames, stack := runtime.CallersFrames(callers[:runtime.Callers(1, callers)]), "goroutine 1\n"
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		stack += fmt.Sprintf("%s()\n\t%s:%d\n", frame.Function, frame.File, frame.Line)
	}
	return stack
}

func (j *job) run(request *protocol.Run, code func()) protocol.Reply {
	serial := request.Serial
	over := make(chan struct{})
	go func() {
		defer close(over)
		defer func() {
			if problem := recover(); problem != nil {
				j.reply.Panic, j.reply.Stack = describePanic(problem)
			}
		}()
		pprof.SetGoroutineLabels(pprof.WithLabels(context.Background(), pprof.Labels("cell", strconv.Itoa(serial))))
		j.goroutine = values.GoroutineID()
		j.label.Store((*byte)(profilerLabel()))
		code()
	}()
	j.await(over, request.MayBeWoken)
	hook.EndTrace()
	stopMu.Lock()
	defer stopMu.Unlock()
	close(j.ended)
	if hook.Stop {
		// Those that are blocked, or inside a library, never look at the flag.
		for patience := 50; patience > 0 && slices.Contains(liveCells(), serial); patience-- {
			time.Sleep(5 * time.Millisecond)
		}
		hook.Stop = false
	}
	if f := j.fault.Load(); f != nil {
		j.reply.Panic, j.reply.Stack = f.message, f.stack
		debug.FreeOSMemory()
	}
	return j.reply
}

// await returns once the cell has ended, or has been given up.
func (j *job) await(over <-chan struct{}, mayBeWoken bool) {
	const often = 50 * time.Millisecond
	ticks := time.NewTicker(often)
	defer ticks.Stop()
	for waited := often; !isClosed(j.stopping); waited += often {
		select {
		case <-over:
			return
		case <-j.stopping:
		case <-ticks.C:
			if values.Overflows() {
				j.fail(overflow, "")
			} else if waited%values.DeadlockPatience == 0 && !mayBeWoken {
				if stacks := values.Deadlock(); stacks != "" {
					j.fail(values.DeadlockMessage, stacks)
				}
			}
		}
	}
	select {
	case <-over:
	case <-time.After(100 * time.Millisecond): // an answer may have been on its way
		if f := j.fault.Load(); f != nil && f.message != overflow {
			return
		}
		if j.prompting && isReading(j.goroutine) {
			j.reply.Interrupted, j.reply.LeftReading = true, true
			return
		}
		<-over
	}
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// A relayedPanic was caught on its way, with the stack of where it began.
type relayedPanic struct {
	value any
	stack []byte
}

func describePanic(problem any) (message, stack string) {
	relayed, ok := problem.(relayedPanic)
	if !ok {
		relayed = relayedPanic{problem, debug.Stack()}
	}
	return "panic: " + fmt.Sprint(relayed.value), string(relayed.stack)
}

var cellLabel = regexp.MustCompile(`(?m)^# labels: .*"cell": ?"(\d+)"`)

// liveCells returns the serials of the cells that have goroutines left.
func liveCells() (serials []int) {
	var profile bytes.Buffer
	_ = pprof.Lookup("goroutine").WriteTo(&profile, 1) // a buffer takes everything
	for _, match := range cellLabel.FindAllStringSubmatch(profile.String(), -1) {
		serial, _ := strconv.Atoi(match[1])
		serials = append(serials, serial)
	}
	return serials
}
