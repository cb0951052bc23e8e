// Package process runs the worker, or a replayed session, as a child, and relays what it prints and reads.
package process

import (
	"context"
	"encoding/gob"
	"errors"
	"os"
	"os/exec"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/protocol"
	"lectern/kernel/internal/stdinwatch"
)

// patience is how long an interrupted cell has to stop before the worker is killed.
const patience = 2 * time.Second

// A Worker is the running child. It is not safe for concurrent use.
type Worker struct {
	Folder string // temporary; it goes when the worker or lectern does
	// MayRead is false if the next cell has no way to read, for systems that cannot tell when it does.
	MayRead bool

	once     bool // it takes no request but an interrupt
	cmd      *exec.Cmd
	requests *os.File
	encoder  *gob.Encoder
	replies  chan protocol.Reply
	exited   chan struct{}
	killed   atomic.Bool
	output   *output
	input    *input
}

// A Death is the end of the worker.
type Death struct {
	Killed bool   // by us, for not heeding an interrupt
	Status string // as in "exit status 3"
	Crash  string // what the runtime printed, if it crashed
}

func (d *Death) Error() string { return "the worker ended: " + d.Status + "\n" + d.Crash }

// A Declined request was not carried out, and the worker is as it was.
type Declined string

func (d Declined) Error() string { return string(d) }

// Start runs the worker in dir, with additions to the environment.
func Start(program, dir string, env []string) (*Worker, error) { return start(program, dir, env, nil) }

// RunOnce runs a replayed session to its end, as Ask runs a request.
func RunOnce(ctx context.Context, program, dir string, env []string, mayRead bool, front engine.Front) (*Death, error) {
	w, err := start(program, dir, append(slices.Clip(env), protocol.LifelineEnv+"=1"), front)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	w.MayRead = mayRead
	_, err = w.exchange(ctx, protocol.Request{}, front)
	if death, ok := errors.AsType[*Death](err); ok {
		return death, nil
	}
	return nil, errors.New("the program wrote to a descriptor that is lectern's")
}

// start takes the front of a program that runs once, since that prints without being asked.
func start(program, dir string, env []string, first engine.Front) (_ *Worker, err error) {
	w := &Worker{once: first != nil, replies: make(chan protocol.Reply, 1), exited: make(chan struct{})}
	if w.Folder, err = os.MkdirTemp("", "lectern-scratch-"); err != nil {
		return nil, err
	}
	var ours, theirs []*os.File
	defer func() {
		if err != nil {
			theirs = append(theirs, ours...)
			os.RemoveAll(w.Folder)
		}
		for _, file := range theirs {
			file.Close()
		}
	}()
	for i := range 4 { // stdout, stderr, replies; and requests, which go the other way
		reader, writer, err := os.Pipe()
		if err != nil {
			return nil, err
		}
		if i == 3 {
			reader, writer = writer, reader
		}
		ours, theirs = append(ours, reader), append(theirs, writer)
	}
	var stdin *os.File
	if w.input, stdin, err = newInput(w.Folder); err != nil {
		return nil, err
	}
	ours, theirs = append(ours, w.input.pipe), append(theirs, stdin)

	token := engine.NewToken()
	if w.cmd = exec.Command(program, w.Folder); w.once {
		w.cmd.Args = w.cmd.Args[:1]
	}
	w.cmd.Dir = dir
	w.cmd.Env = append(append(w.cmd.Environ(), env...), engine.DisplayEnv+"="+token)
	w.cmd.Stdin, w.cmd.Stdout, w.cmd.Stderr = stdin, theirs[0], theirs[1]
	w.cmd.ExtraFiles = []*os.File{theirs[3], theirs[2]}
	w.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // a terminal's Ctrl-C is for lectern to interpret
	if err := w.cmd.Start(); err != nil {
		return nil, err
	}
	w.requests, w.encoder, w.output = ours[3], gob.NewEncoder(ours[3]), newOutput(ours[0], ours[1], token, first)
	go w.readReplies(ours[2])
	go func() { _ = w.cmd.Wait(); close(w.exited) }() // death reads the status
	return w, nil
}

func (w *Worker) readReplies(pipe *os.File) {
	defer pipe.Close()
	for decoder := gob.NewDecoder(pipe); ; {
		var reply protocol.Reply
		if decoder.Decode(&reply) != nil {
			return
		}
		w.replies <- reply
	}
}

// Ask sends a request and waits for its reply, showing the worker's output on front, which may be
// nil. Cancelling ctx interrupts. The error is a *Death or a Declined.
func (w *Worker) Ask(ctx context.Context, request protocol.Request, front engine.Front) (protocol.Reply, error) {
	reply, err := w.exchange(ctx, request, front)
	if reply.LeftReading {
		if err = w.input.renew(); err == nil {
			_, err = w.exchange(context.WithoutCancel(ctx), protocol.Request{Stdin: w.input.path}, nil)
		}
	}
	return reply, err
}

func (w *Worker) exchange(ctx context.Context, request protocol.Request, front engine.Front) (protocol.Reply, error) {
	if front != nil {
		w.output.attach(front)
		defer w.output.detach()
		reader := stdinwatch.Reader{PID: w.cmd.Process.Pid, NeverReads: !w.MayRead}
		defer w.input.serve(ctx, reader, prompter{front, w.output, w.input})()
	}
	if !w.once {
		_ = w.encoder.Encode(request) // it fails only if the worker is dead, which shows below
	}
	var deadline <-chan time.Time
	for interrupt := ctx.Done(); ; {
		select {
		case reply := <-w.replies:
			if reply.Err != "" {
				return reply, Declined(reply.Err)
			}
			return reply, nil
		case <-w.exited:
			return protocol.Reply{}, w.death()
		case <-interrupt:
			_ = w.encoder.Encode(protocol.Request{Interrupt: true, Prompting: w.input.prompting.Load()})
			interrupt, deadline = nil, time.After(patience)
		case <-deadline:
			w.killed.Store(true)
			w.kill()
		}
	}
}

// Died returns how the worker ended, or nil if it still runs.
func (w *Worker) Died() *Death {
	select {
	case <-w.exited:
		return w.death()
	default:
		return nil
	}
}

func (w *Worker) death() *Death {
	return &Death{Killed: w.killed.Load(), Status: w.cmd.ProcessState.String(), Crash: w.output.takeCrash()}
}

func (w *Worker) kill() { _ = syscall.Kill(-w.cmd.Process.Pid, syscall.SIGKILL) } // it may be gone

// Close ends the worker and whatever its cells started.
func (w *Worker) Close() error {
	w.kill()
	<-w.exited
	w.output.close()
	w.input.close()
	return errors.Join(w.requests.Close(), os.RemoveAll(w.Folder))
}
