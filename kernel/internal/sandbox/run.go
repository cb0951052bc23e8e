package sandbox

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"lectern/kernel/internal/sandbox/launch"
)

const (
	keptOutput = 1 << 20
	openFiles  = 256
	// runtimeMemory is what Go's runtime maps for its own tables and barely touches.
	runtimeMemory = 96 << 20
)

// Run runs the command to its end or to a limit. An error is never the program's fault: it could
// not be started, or the machine got in its way.
func (s Sandbox) Run(ctx context.Context, c Command) (Result, error) {
	c.Env = (&exec.Cmd{Env: append([]string{}, c.Env...)}).Environ() // a nil Env would be this process's
	if s == Wasm {
		return runWasm(ctx, c)
	}
	runtime.LockOSThread() // the program is killed when the thread that started it ends
	defer runtime.UnlockOSThread()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)

	cmd, ruleset, err := s.command(ctx, c, launch.Plan{
		Args: c.Args, Env: c.Env, Files: openFiles,
		CPUSeconds: uint64(c.mostTime()/time.Second) + 2, // in case the watcher is kept waiting
		Memory:     uint64(c.Limits.Memory + runtimeMemory),
		FileSize:   uint64(c.Limits.Disk + 1),
	})
	if err != nil {
		return Result{}, err
	}
	defer ruleset.Close()
	output := &tail{limit: c.Limits.Output, full: func() { stop(exceeded(Output)) }}
	report := &tail{limit: c.Limits.Output, full: output.full}
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = c.Dir, bytes.NewReader(c.Stdin), output, output
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if s == None {
		cmd.WaitDelay = 5 * time.Second // a process that it started may hold its output open
	}
	reports, status, err := start(cmd, ruleset)
	if err != nil {
		return Result{}, fmt.Errorf("starting a confined program: %w", err)
	}
	defer reports.Close()
	defer status.Close()
	pid, launchErr := launched(status)
	k := newClock(c, measurer(pid))
	reported := make(chan struct{})
	go func() {
		defer close(reported)
		_, _ = io.Copy(io.MultiWriter(k, report), reports)
	}()
	if launchErr == nil {
		go func() { stop(watch(ctx, k, c)) }()
	}
	waitErr := cmd.Wait()
	if s == None {
		_ = cmd.Cancel()
		_ = reports.SetReadDeadline(time.Now().Add(cmd.WaitDelay))
	}
	<-reported

	cause := context.Cause(ctx)
	limit, atLimit := errors.AsType[exceeded](cause)
	switch {
	case cause != nil && !atLimit:
		return Result{}, cause
	case launchErr != nil:
		return Result{}, fmt.Errorf("%s: %w %s", s, launchErr, strings.TrimSpace(output.String()))
	case cmd.ProcessState == nil:
		return Result{}, waitErr
	}
	r := Result{
		Exceeded: Limit(limit), Status: exitStatus(cmd.ProcessState),
		Output: output.String(), Cut: output.total > keptOutput, Report: report.String(),
	}
	var over bool
	r.CPU, over = k.charge(cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime())
	if over && r.Exceeded == "" {
		r.Exceeded = Time
	}
	return explain(r, c)
}

// start starts the command with two pipes: the program's reports, and the launch's status.
func start(cmd *exec.Cmd, ruleset *os.File) (reports, status *os.File, err error) {
	reports, reportsEnd, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	defer reportsEnd.Close()
	status, statusEnd, err := os.Pipe()
	if err != nil {
		return nil, nil, errors.Join(err, reports.Close())
	}
	defer statusEnd.Close()
	cmd.ExtraFiles = []*os.File{reportsEnd, launch.StatusFD - 3: statusEnd, launch.RulesetFD - 3: ruleset}
	if err := cmd.Start(); err != nil {
		return nil, nil, errors.Join(err, reports.Close(), status.Close())
	}
	return reports, status, nil
}

// launched waits until the launch has become the program, and returns its process id.
func launched(status io.Reader) (int, error) {
	lines := bufio.NewReader(status)
	line, _ := lines.ReadString('\n')
	pid, err := strconv.Atoi(strings.TrimSpace(line))
	if err != nil {
		return 0, errors.New("the sandbox did not start")
	}
	if why, _ := io.ReadAll(lines); len(why) > 0 {
		return 0, errors.New(string(why))
	}
	return pid, nil
}

func exitStatus(state *os.ProcessState) int {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return state.ExitCode()
}

// explain finds the limits that the kernel enforced, and the deaths that the machine caused.
func explain(r Result, c Command) (Result, error) {
	crashed := func(message string) bool { return r.Status == 2 && strings.Contains(r.Output, message) }
	switch {
	case r.Exceeded != "":
	case crashed("runtime: out of memory"), crashed("fatal error: out of memory"), crashed("runtime: cannot allocate memory"):
		r.Exceeded = Memory
	case r.Status == 128+int(syscall.SIGSEGV) && r.Output == "": // its variables alone do not fit
		r.Exceeded = Memory
	case diskUse(c.Dir, c.Limits.Disk) > c.Limits.Disk:
		r.Exceeded = Disk
	case crashed("failed to create new OS thread"):
		return r, errors.New("the machine allows no more threads")
	case r.Status == 128+int(syscall.SIGKILL), r.Status == 128+int(syscall.SIGTERM):
		return r, errors.New("the program was killed from outside; the machine may be short of memory")
	}
	return r, nil
}

// A tail keeps the end of what is written to it, and calls full when that has been too much.
type tail struct {
	kept         []byte
	total, limit int64
	full         func()
}

func (t *tail) Write(p []byte) (int, error) {
	if len(t.kept) > 2*keptOutput {
		t.kept = append(t.kept[:0], t.kept[len(t.kept)-keptOutput:]...)
	}
	t.kept = append(t.kept, p...)
	if t.total += int64(len(p)); t.total > t.limit {
		t.full()
	}
	return len(p), nil
}

func (t *tail) String() string { return string(t.kept[max(0, len(t.kept)-keptOutput):]) }
