// Package sandbox runs a program that nobody has vouched for. Landlock, or else bubblewrap, shows
// it only the files it is given; a seccomp filter leaves it only the system calls of a program
// that computes, so no sockets, no processes and no signals to others; and it is ended when it
// passes a limit. Where there is neither, the program is built as WebAssembly: see wasm.go.
package sandbox

import (
	"fmt"
	"os"
	"strings"
	"time"
)

// A Sandbox is a way to confine programs.
type Sandbox string

// The sandboxes. None sets the limits and confines nothing.
const (
	Landlock   Sandbox = "Landlock"
	Bubblewrap Sandbox = "bubblewrap"
	Wasm       Sandbox = "WebAssembly"
	None       Sandbox = "no sandbox"
)

// Env names the variable that chooses a sandbox.
const Env = "LECTERN_SANDBOX"

// Find returns the sandbox that Env names, or else the fastest that works here. Without Env it cannot fail.
func Find() (Sandbox, error) {
	name := os.Getenv(Env)
	if name == "" {
		for _, s := range []Sandbox{Landlock, Bubblewrap} {
			if s.Available() == nil {
				return s, nil
			}
		}
		return Wasm, nil
	}
	s, known := map[string]Sandbox{"wasm": Wasm, "landlock": Landlock, "bubblewrap": Bubblewrap}[strings.ToLower(name)]
	if !known {
		return Wasm, fmt.Errorf("%s is %q, and must be wasm, landlock or bubblewrap", Env, name)
	}
	if err := s.Available(); err != nil {
		return Wasm, fmt.Errorf("%s is %s, but %w", Env, name, err)
	}
	return s, nil
}

// A Command is a program to run. Its paths are absolute.
type Command struct {
	Args   []string // the program and its arguments
	Env    []string // nothing is inherited; of two values for a name, the last counts
	Dir    string   // where it starts, and all that it may write
	Read   []string // the files and folders that it may read, besides Dir and itself
	Stdin  []byte
	Limits Limits
	// Unless ClockStart is "", the program has the time Before until that text is in its report, and
	// from then on Limits.Time. Only the second stretch counts in Result.CPU.
	ClockStart string
	Before     time.Duration
}

// mostTime is the time of both stretches.
func (c Command) mostTime() time.Duration { return c.Before + c.Limits.Time }

// Limits bound one run.
type Limits struct {
	// Time is processor time plus time spent asleep. Waiting for a processor on a busy machine
	// does not count.
	Time    time.Duration
	Memory  int64 // bytes
	Output  int64 // bytes, of standard output and error together
	Disk    int64 // bytes in Dir
	Threads int
}

// A Limit names one of the Limits.
type Limit string

// The limits that a run can pass.
const (
	Time    Limit = "time"
	Memory  Limit = "memory"
	Output  Limit = "output"
	Disk    Limit = "disk"
	Threads Limit = "threads"
)

// A Result says how a program ended.
type Result struct {
	Exceeded Limit // or ""
	Status   int   // the exit status, or 128 plus the signal that ended it
	CPU      time.Duration
	Output   string // the end of its standard output and error
	Cut      bool   // Output has lost its beginning
	Report   string // the end of what it wrote to file descriptor 3
}
