// Package hook is what compiled cells share with the worker that loads them. It imports nothing,
// because every cell pays to link what it imports.
package hook

// A Plugin is what a compiled cell hands over.
type Plugin struct {
	Variables Variables // by id, a **T that the worker points at the variable's storage
	Symbols   Symbols
	Cell      func()
	Traced    Values // nil unless the cell is traced; they only give the plugin its itabs
}

// Symbols are compiled things that the interpreter may use, by key.
type Symbols struct {
	Funcs Table
	Vars  Table  // pointers
	Types Table  // nil pointers
	Seen  Values // nil pointers to types that have no key
}

// Generated source uses these names, since a notebook may redefine int, string or any.
type (
	Variables = map[int]any
	Table     = map[string]any
	Values    = []any
)

// Stop is set while a cell is being interrupted. It is read without synchronisation: an atomic
// load would keep the compiler from optimising the loop around it.
var Stop bool

// The worker sets these.
var (
	Halt  func()                 // ends the calling goroutine if it belongs to the interrupted cell
	Done  func() <-chan struct{} // closed when the calling goroutine is to halt
	Step  func(n int)            // n top-level statements have run to their end
	List  func(values ...any)    // the values for %vars
	Echo  func(values ...any)    // the values of the cell's last expression
	Pause func(nanoseconds int64)
	Fail  func(message string) // ends the cell where it is, as log.Fatal would end a program
)

// Tracer is set while a cell is traced.
var Tracer interface {
	End()                   // records the last state, for a cell that cannot end by itself
	Helps() (isDone func()) // says that the calling goroutine is lectern's, and touches no variable
}

// EndTrace ends the trace, if there is one.
func EndTrace() {
	if t := Tracer; t != nil {
		t.End()
	}
}

// Poll stands in every loop and recursion.
func Poll() {
	if Stop {
		Halt()
	}
}

// PollCell is Poll for the cell's own goroutine, where Halt never returns. Knowing that, the compiler
// keeps the loop's variables in registers.
func PollCell() {
	if Stop {
		Halt()
		panic("halted")
	}
}

// Sleep is time.Sleep, but can be interrupted.
func Sleep[Duration ~int64](d Duration) { Pause(int64(d)) }

// Wait calls a function that only waits, and can be interrupted.
func Wait(wait func()) {
	over := make(chan struct{})
	go func() {
		if t := Tracer; t != nil {
			defer t.Helps()()
		}
		wait()
		close(over)
	}()
	Receive(over)
}

// Receive is <-c, but can be interrupted.
func Receive[T any](c <-chan T) T {
	v, _ := ReceiveOK(c)
	return v
}

// ReceiveOK is v, ok := <-c, but can be interrupted.
func ReceiveOK[T any](c <-chan T) (T, bool) {
	select {
	case v, ok := <-c:
		return v, ok
	default:
	}
	for {
		select {
		case v, ok := <-c:
			return v, ok
		case <-Done():
			Halt()
		}
	}
}

// Each ranges over c, and can be interrupted.
func Each[T any](c <-chan T) func(func(T) bool) {
	return func(yield func(T) bool) {
		for {
			if v, ok := ReceiveOK(c); !ok || !yield(v) {
				return
			}
		}
	}
}

// Send(c)(v) is c <- v, but can be interrupted. It takes two calls so that v plays no part in
// inferring T.
func Send[T any](c chan<- T) func(T) {
	return func(v T) {
		select {
		case c <- v:
		case <-Done():
			Halt()
		}
	}
}
