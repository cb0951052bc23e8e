package values

import (
	"runtime"
	"runtime/metrics"
	"slices"
	"strings"
	"time"
)

// The runtime ends a program that is deadlocked or recurses for ever. It never sees the first in a program that
// listens to lectern, and the second would cost every variable. So lectern looks for both itself.

// DeadlockMessage is the runtime's.
const DeadlockMessage = "fatal error: all goroutines are asleep - deadlock!"

// DeadlockPatience is how long a cell runs before anyone looks for a deadlock.
const DeadlockPatience = time.Second

func metric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// IsStill reports whether the caller's is the only goroutine that could run.
func IsStill() bool {
	samples := []metrics.Sample{
		{Name: "/sched/goroutines/running:goroutines"}, {Name: "/sched/goroutines/runnable:goroutines"},
	}
	metrics.Read(samples)
	return samples[0].Value.Uint64()+samples[1].Value.Uint64() <= 1
}

// GoroutineID returns the runtime's number for the calling goroutine.
func GoroutineID() string {
	var head [32]byte
	return strings.Fields(string(head[:runtime.Stack(head[:], false)]))[1]
}

// Deadlock returns the stacks of the cells' goroutines if all wait for each other, and otherwise "".
// It cannot see timers.
func Deadlock() (stacks string) {
	if !IsStill() {
		return ""
	}
	dump := make([]byte, 1<<20)
	size := runtime.Stack(dump, true)
	for _, stack := range strings.Split(string(dump[:size]), "\n\n")[1:] { // the first is this one
		_, state, _ := strings.Cut(stack, "[")
		waits := slices.ContainsFunc([]string{"chan ", "select", "sync.", "semacquire", "coroutine"},
			func(start string) bool {
				return strings.HasPrefix(state, start)
			})
		switch {
		case strings.Contains(stack, ".listen("):
		case !waits || strings.Contains(stack, "hook.Sleep") || size == len(dump):
			return ""
		case strings.Contains(stack, "cell-"):
			stacks += stack + "\n\n"
		}
	}
	return stacks
}

// Overflows reports whether a stack has grown past the runtime's usual limit, which the caller must have raised.
func Overflows() bool {
	return metric("/memory/classes/heap/stacks:bytes") >= 1<<30 && runtime.NumGoroutine() < 10_000
}

// Settle reports whether goroutines are left, beyond so many. Those that were waited for have yet to return.
func Settle(own int) (left bool) {
	for patience := 20; runtime.NumGoroutine() > own; patience-- {
		if patience == 0 {
			return true
		}
		time.Sleep(time.Millisecond)
	}
	return false
}
