// Package protocol holds the messages between lectern and the programs that run scratch cells: the
// worker, which takes them as gobs, and replayed sessions.
package protocol

// The worker's descriptors, after the standard three.
const (
	RequestFD = 3
	ReplyFD   = 4
)

// A Request asks for one thing. Each but Interrupt gets one Reply.
type Request struct {
	Interrupt bool
	Prompting bool   // with Interrupt: something is waiting for standard input
	Stdin     string // the path of a new pipe for it
	Load      string // the path of a plugin
	Run       *Run
	Chdir     string
	Setenv    []string // NAME=value
}

// A Run asks for a cell to be run.
type Run struct {
	Serial  int            // labels the cell's goroutines
	Program *Program       // if nil, the cell of the plugin loaded last
	Keep    []int          // all other variables are forgotten
	Restore map[int]string // values that other programs have saved, by variable
	// Renew gives, for each of the notebook's types that has new methods, the key of its new
	// version. Values inside interfaces are moved to it first.
	Renew map[string]string
	Watch Watch
	// MayBeWoken says that goroutines which all wait are not yet a deadlock.
	MayBeWoken bool
	Raw        bool // %vars is to call none of the notebook's methods
	// Images says that the echo may be an image, and WholeEcho that it is not to be abridged.
	Images, WholeEcho bool
}

// A Watch asks what a cell does to some variables.
type Watch struct {
	Variables []int
	Shared    []int // those that cannot be looked into while goroutines run
	Launches  bool  // the cell may start goroutines
}

// A Reply answers a Request.
type Reply struct {
	Err string // the request could not be carried out, and nothing ran

	Steps       int // top-level statements that ran to their end
	Echo        map[string]string
	Listed      []string
	Interrupted bool
	LeftReading bool   // its goroutine still waits on standard input, which must stay silent and open
	Panic       string // its first line is never empty; also for a stack overflow, a deadlock and log.Fatal
	Stack       string

	Portraits map[int]Portrait // of the variables watched
	Launched  bool             // goroutines are still running

	// Only a replayed session fills in the rest.
	Abandoned bool           // it did not heed an interrupt
	Clock     map[int]string // the readings that each step took; "" if they were too many to keep
	TiedKeys  bool           // a map had keys that point to equal values, whose order cannot be repeated
	Differs   []int          // variables that came out otherwise than before, or 0 for output; the cell was not run
}

// A Portrait describes all that a variable reaches.
type Portrait struct {
	Digest  uint64 // the same for equal values, in any process
	Changed bool   // by the cell: a value, or where a pointer, slice or map leads

	Opaque bool // it holds a closure, a channel or the like, which the digest does not cover

	Saved bool // it is plain data that shares no memory, and Value is a copy
	Value string
}

// A replayed session speaks through frames in its output, as pictures do. These are their types.
const (
	RerunFrame = "lectern/rerun" // an earlier step is being run again; holds its replay.Place
	BeginFrame = "lectern/begin" // what follows in this stream is the new cell's
	ReplyFrame = "lectern/reply" // holds the Reply, in hexadecimal
	TraceFrame = "lectern/trace" // holds steps of a traced cell, a line each
)

// LifelineEnv, if set, tells a replayed session that RequestFD is a pipe from lectern: a byte on it
// interrupts the cell, and its end ends the program.
const LifelineEnv = "LECTERN_LIFELINE"

// A Program is an allow-listed cell, as statements of one operation each over named slots.
type Program struct {
	Source string
	Slots  []Slot // slot i is called Si
	Boxed  []Type // put in interfaces that may outlive the cell, so they need compiled descriptors
}

// SlotKind says what a slot holds.
type SlotKind int

// The kinds of slot. The first four are pointers, the next three functions.
const (
	Temporary  SlotKind = iota // a new Type
	Constant                   // a new Type holding Text; floats as hexadecimal, complex as two
	Variable                   // variable Index, made if need be
	PackageVar                 // the symbol Text
	Func                       // the symbol Text
	Method                     // Type's method Text, taking the receiver first
	Field                      // from a pointer to Type, a pointer to its field Index
	TypeName                   // Type itself
)

// A Slot is something compiled or allocated that a Program names.
type Slot struct {
	Kind  SlotKind
	Type  Type
	Text  string
	Index int
}

// Shape says how a Type is made.
type Shape int

// The shapes of type.
const (
	Named     Shape = iota // found by Key
	Pointer                // to Parts[0]
	Slice                  // of Parts[0]
	Array                  // of Len Parts[0]
	Map                    // from Parts[0] to Parts[1]
	Signature              // from Parts[:Len] to Parts[Len:]
)

// A Type describes a Go type.
type Type struct {
	Shape    Shape
	Key      string
	Parts    []Type
	Len      int
	Variadic bool
}

// What package tracer and package trace agree on.
const (
	MostSteps  = 1000
	TableRows  = 20
	TraceIsCut = "cut" // the line after which steps are no longer recorded
)
