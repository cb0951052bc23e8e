package sandbox

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	wasisys "github.com/tetratelabs/wazero/experimental/sys"
	"github.com/tetratelabs/wazero/experimental/sysfs"
	wasi "github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
	"github.com/tetratelabs/wazero/sys"
)

const (
	reportFD = 3
	pageSize = 64 << 10
	// wasmRuntimeMemory is what is left to a native program of runtimeMemory.
	wasmRuntimeMemory = 64 << 20
)

func init() {
	text, isHost := os.LookupEnv(hostEnv)
	if !isHost {
		return
	}
	var h host
	err := json.Unmarshal([]byte(text), &h.order)
	if err == nil {
		err = h.serve(context.Background(), os.Args[1:])
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// A host runs one module, and ends with it.
type host struct {
	order
	started time.Duration // the processor time that loading took
	clock   *clock
	asleep  atomic.Bool
	ending  sync.Mutex
}

func (h *host) serve(ctx context.Context, args []string) error {
	debug.SetGCPercent(400)
	binary, err := os.ReadFile(args[0])
	if err != nil {
		return err
	}
	translated, err := wazero.NewCompilationCacheWithDir(args[0] + ".translated")
	if err != nil {
		return err
	}
	engine := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().WithCompilationCache(translated))
	module, err := engine.CompileModule(ctx, binary)
	if err != nil || h.Translate {
		return err
	}
	if err := provideSystem(ctx, engine); err != nil {
		return err
	}
	// Only address space is taken here. The program's memory can then grow without being copied.
	room, err := syscall.Mmap(-1, 0, int(h.Limits.Memory+wasmRuntimeMemory),
		syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil {
		return err
	}
	h.started, h.clock = processorTime(), newClock(h.Command, h.measure)
	if int(module.ExportedMemories()["memory"].Min())*pageSize > len(room) { // its variables alone do not fit
		h.end(2, Memory)
	}
	allocate := experimental.MemoryAllocatorFunc(func(_, _ uint64) experimental.LinearMemory { return memory(room) })

	// The collector would wait for ever to interrupt an endless loop, and stop the watcher meanwhile.
	debug.SetGCPercent(-1)
	go func() {
		watched := Limits{Time: h.mostTime(), Memory: hostMemory / 2, Threads: 1}
		if limit, ok := errors.AsType[exceeded](watch(ctx, h.clock, Command{Limits: watched})); ok {
			h.end(2, Limit(limit))
		}
	}()
	_, err = engine.InstantiateModule(experimental.WithMemoryAllocator(ctx, allocate), module, h.config(args))
	switch exit, exited := errors.AsType[*sys.ExitError](err); {
	case err == nil:
		h.end(0, "")
	case exited:
		h.end(int(exit.ExitCode()&0xff), "")
	case strings.Contains(err.Error(), "stack overflow"): // wazero's own stack, which has no error to compare with
		fmt.Print("fatal error: stack overflow\n\nruntime stack:\n") // as Go's runtime says it
		h.end(2, "")
	}
	return err
}

// end tells the outcome, and ends the process.
func (h *host) end(status int, limit Limit) {
	h.ending.Lock()
	cpu, over := h.clock.charge(h.measure().cpu)
	if over && limit == "" {
		limit = Time
	}
	file, err := os.OpenFile(h.Outcome, os.O_WRONLY, 0)
	if err == nil {
		err = json.NewEncoder(file).Encode(outcome{limit, cpu})
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(status)
}

func (h *host) measure() usage {
	own := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(own)
	cpu := (processorTime() - h.started) / slowdown
	return usage{cpu: cpu, asleep: h.asleep.Load(), memory: int64(own[0].Value.Uint64()), threads: 1}
}

func processorTime() time.Duration {
	var used syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &used) // it fails only for another first argument
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}

func (h *host) config(args []string) wazero.ModuleConfig {
	mounts, _ := wazero.NewFSConfig().(sysfs.FSConfig)
	// As plain readers and writers, the streams cannot be closed, or made to fail when they are full.
	config := wazero.NewModuleConfig().WithArgs(args...).
		WithStdin(struct{ io.Reader }{os.Stdin}).
		WithStdout(struct{ io.Writer }{os.Stdout}).
		WithStderr(io.MultiWriter(h.clock, os.NewFile(reportFD, "report"))).
		WithFSConfig(mounts.WithSysFSMount(folder{sysfs.DirFS(h.Dir)}, h.Dir)).
		WithRandSource(rand.Reader).WithSysWalltime().WithSysNanotime().
		WithNanosleep(func(nanoseconds int64) {
			h.asleep.Store(true)
			time.Sleep(time.Duration(nanoseconds))
			h.asleep.Store(false)
		})
	for _, variable := range h.Env {
		name, value, _ := strings.Cut(variable, "=")
		config = config.WithEnv(name, value)
	}
	return config
}

// provideSystem provides WASI, which has only two streams to write to where a program has three. So
// standard error goes with standard output, as in the other sandboxes, and the report takes its place.
func provideSystem(ctx context.Context, engine wazero.Runtime) error {
	standard, err := wasi.NewBuilder(engine).Compile(ctx)
	if err != nil {
		return err
	}
	definition := standard.ExportedFunctions()["fd_write"]
	write, _ := definition.GoFunction().(api.GoModuleFunction)
	redirected := api.GoModuleFunc(func(ctx context.Context, program api.Module, arguments []uint64) {
		if fd := api.DecodeI32(arguments[0]); fd == 2 || fd == reportFD {
			arguments[0] = api.EncodeI32(fd - 1)
		}
		write.Call(ctx, program, arguments)
	})
	system := engine.NewHostModuleBuilder(wasi.ModuleName)
	wasi.NewFunctionExporter().ExportFunctions(system)
	system.NewFunctionBuilder().
		WithGoModuleFunction(redirected, definition.ParamTypes(), definition.ResultTypes()).Export("fd_write")
	_, err = system.Instantiate(ctx)
	return err
}

// A memory is all the room that a program's memory may grow into.
type memory []byte

func (m memory) Reallocate(size uint64) []byte {
	if size > uint64(len(m)) {
		return nil
	}
	return m[:size]
}

func (memory) Free() {}

// A folder is the program's own. wazero refuses a path that leads out of it, but would follow a link.
type folder struct{ wasisys.FS }

func (folder) Symlink(string, string) wasisys.Errno       { return wasisys.EPERM }
func (folder) Link(string, string) wasisys.Errno          { return wasisys.EPERM }
func (folder) Chmod(string, fs.FileMode) wasisys.Errno    { return wasisys.EPERM }
func (folder) Utimens(string, int64, int64) wasisys.Errno { return wasisys.EPERM }
