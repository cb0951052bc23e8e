package sandbox

// Under Wasm a program is a wasip1 module, which wazero runs in a child process: the host, which is
// this executable again. The module reaches nothing but what the host gives it. The host keeps the
// limits on time and memory itself, since only Linux lets one process measure another; the limits on
// output and files are kept from outside, as for any program.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

const (
	// slowdown is how many times as long a computation takes as WebAssembly. Processor time is divided
	// by it, and sleep is not, so that a limit means the same in every sandbox.
	slowdown = 5
	// The host's own needs, besides the program's.
	hostTime   = 10 * time.Second
	hostMemory = 1 << 30
)

const hostEnv = "LECTERN_WASM_HOST"

// An order is what the host is to do with the module and the arguments that it is given.
type order struct {
	Command
	Translate bool   // only make machine code of it
	Outcome   string // the file to write
}

// An outcome is what the host alone knows. The program can write neither it nor the machine code.
type outcome struct {
	Exceeded Limit
	CPU      time.Duration
}

// ForTools returns the sandbox for programs of this machine, such as the compiler. Wasm cannot hold
// those: as WebAssembly they would take many times as long as all the rest of grading.
func (s Sandbox) ForTools() Sandbox {
	if s == Wasm {
		return None
	}
	return s
}

// Prepare does, once and within limits of its own, what each run of a program would have to do first.
// It keeps the result in the program's folder.
func (s Sandbox) Prepare(ctx context.Context, program string, limits Limits) (Result, error) {
	if s != Wasm {
		return Result{}, nil
	}
	c := Command{Args: []string{program}, Dir: filepath.Dir(program), Limits: limits}
	return runHost(ctx, c, order{Translate: true})
}

func runWasm(ctx context.Context, c Command) (Result, error) {
	if len(c.Read) > 0 {
		return Result{}, errors.New("a WebAssembly program can be given no files but its folder")
	}
	file, err := os.CreateTemp(filepath.Dir(c.Args[0]), "outcome")
	if err != nil {
		return Result{}, err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	// The room is taken now, since the program may fill the disk.
	if _, err := file.WriteAt(make([]byte, 100), 0); err != nil {
		return Result{}, err
	}
	o := order{Command: c, Outcome: file.Name()}
	o.Args, o.Stdin = nil, nil // the host gets them as its own
	c.Limits.Time, c.Before, c.ClockStart = slowdown*c.mostTime()+hostTime, 0, ""
	c.Limits.Memory += hostMemory
	r, err := runHost(ctx, c, o)
	r.CPU /= slowdown
	if err != nil || r.Exceeded != "" {
		return r, err
	}
	var told outcome
	if json.NewDecoder(file).Decode(&told) != nil {
		return Result{}, fmt.Errorf("%s failed: %.2000s", Wasm, r.Output)
	}
	r.Exceeded, r.CPU = told.Exceeded, told.CPU
	return r, nil
}

func runHost(ctx context.Context, c Command, o order) (Result, error) {
	self, err := os.Executable()
	if err != nil {
		return Result{}, err
	}
	text, err := json.Marshal(o)
	if err != nil {
		return Result{}, err
	}
	c.Args = append([]string{self}, c.Args...)
	c.Env = []string{hostEnv + "=" + string(text), "GOMAXPROCS=2"} // one for the program, and one to watch it
	return None.Run(ctx, c)
}
