package gonb

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"time"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/wire"
)

// After an interrupt, a program has this long to end before it is killed, and as long again
// before GoNB is.
const grace = 2 * time.Second

// A request is one step on its way through GoNB.
type request struct {
	step
	child *child
	front engine.Front

	mu       sync.Mutex
	ended    bool
	attached bool              // a program writes to our pipes, so GoNB's stderr is GoNB's own
	remarks  strings.Builder   // what GoNB then said there
	exit     string            // how GoNB says that the program ended, if badly
	queued   []notebook.Output // see ui.go
	crash    engine.LastWords

	// The build sets these, before the program starts.
	// it cannot have asked for any, so it may as well be ended by one that tells where it is
	ignoresSignals bool
	neverReads     bool              // see stdinwatch.Reader
	inCells        *strings.Replacer // for what a test or the race detector prints
}

// send runs one step. Ran reports whether its program got as far as starting.
func (k *Kernel) send(ctx context.Context, s step, front engine.Front) (ran bool, err error) {
	c := k.child
	if ctx.Err() != nil {
		return false, failureOf(ctx, nil)
	}
	composes := s.kind == program || s.kind == declaration
	if err := errors.Join(c.set("compose", composes), c.set("declare", s.kind == declaration), c.set("capture", s.capture), c.set("noautoget", k.noAutoget)); err != nil {
		return false, failureOf(ctx, err)
	}
	if err := c.giveInput(s.cell.Input); err != nil {
		return false, failureOf(ctx, err)
	}
	c.customised = c.customised || s.kind == magic && buildVariable.MatchString(s.code)
	p, err := c.makePipes()
	if err != nil {
		return false, failureOf(ctx, err)
	}
	defer p.close()
	c.count++
	c.cells[c.count] = s.cell
	r := &request{step: s, child: c, front: front, attached: s.kind == shell || s.kind == program && !s.capture}
	k.setRunning(r)
	defer k.setRunning(nil)

	var reply wire.ExecuteReply
	answered := make(chan struct{})
	go func() {
		defer close(answered)
		reply, err = c.client.Execute(c.alive, s.code, func(m wire.Message) {
			if o, ok := m.Output(); !k.relayComm(m) && ok {
				r.fromGoNB(o)
			}
		})
	}()
	ran = r.supervise(ctx, p, answered, func(plain bool) string { return k.build(ctx, r, plain) })
	r.end()
	ran = ran || s.capture && r.exit != ""
	switch {
	case ctx.Err() != nil && strings.HasPrefix(r.crash.Held(), "SIGQUIT"):
		return ran, r.crashFailure()
	case ctx.Err() != nil && (err != nil || reply.Status != "ok" || r.exit != "" || !ran), err != nil:
		return ran, failureOf(ctx, err)
	case reply.Status == "ok" && r.exit == "":
		r.release()
		return ran, nil
	}
	return ran, r.failure(reply.Fault)
}

func (k *Kernel) setRunning(r *request) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.running = r
}

// supervise serves the step's program, if one starts, and returns when GoNB has answered and the
// program's output has all been read.
func (r *request) supervise(ctx context.Context, p *pipes, answered <-chan struct{}, build func(plain bool) string) (ran bool) {
	var (
		running   launch
		served    chan struct{} // not nil while the program's output is read
		interrupt = ctx.Done()
		since     time.Time
		insist    <-chan time.Time
		signalled bool
	)
	begin := func(l launch) {
		running, ran, served = l, true, make(chan struct{})
		go r.serve(ctx, p, l, served)
	}
	for answered != nil || served != nil {
		select {
		case l := <-r.child.started:
			if !ran {
				begin(l)
			}
		case plain := <-r.child.builds:
			_, _ = p.answer.WriteString(build(plain) + "\n") // an interrupt ends the build
		case <-served:
			served = nil
		case <-answered:
			answered = nil
			if r.child.alive.Err() != nil {
				return ran
			}
		case <-interrupt:
			interrupt, since, insist = nil, time.Now(), time.After(0)
			if !ran || !r.ignoresSignals {
				p.closeProbe()
			}
		case <-insist:
			insist = time.After(100 * time.Millisecond)
			switch waited := time.Since(since); {
			case waited > 2*grace:
				r.child.kill()
				if answered != nil {
					<-answered
				}
				return ran
			case ran && waited > grace && served != nil:
				p.closeProbe()
				_ = syscall.Kill(running.pid, syscall.SIGKILL)
				r.child.interrupt() // for what the program started
			case ran && r.ignoresSignals && !signalled:
				signalled = true
				_ = syscall.Kill(running.pid, syscall.SIGQUIT)
			case ran && r.kind == program && !signalled:
				signalled = true // once, so that a program that catches it can finish its work
				_ = syscall.Kill(running.pid, syscall.SIGINT)
			case !signalled:
				// Again and again: GoNB forgets a signal that comes between two of its stages.
				r.child.interrupt()
			}
		}
	}
	return ran
}

// show passes an output to the front, unless the cell is over.
func (r *request) show(o notebook.Output) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.ended {
		r.front.Output(o)
	}
}

// GoNB reports a bad end only as text, in a message of its own.
var badEnd = regexp.MustCompile(`^(?:\^C\n)?(exit status \d+|signal: .*)\n$`)

func (r *request) fromGoNB(o notebook.Output) {
	switch {
	case o.Type == notebook.Error: // the reply has it too
	case o.Data[markerType] != nil:
		r.showQueued()
	case o.Type != notebook.Stream:
		r.show(mendWidgets(o))
	case o.Name == "stderr" && badEnd.MatchString(o.Text):
		r.exit = badEnd.FindStringSubmatch(o.Text)[1]
	case o.Name == "stderr" && r.attached && !strings.HasPrefix(o.Text, "GoNB Error"):
		r.remarks.WriteString(o.Text)
	default:
		o.Text = annotation.ReplaceAllString(o.Text, "$3")
		r.show(o)
	}
}

func (r *request) end() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, o := range r.queued {
		r.front.Output(o)
	}
	r.ended, r.queued = true, nil
}

// release shows standard error that was held back because it looked like a crash.
func (r *request) release() {
	if held := r.crash.Held(); held != "" {
		r.front.Output(notebook.Stderr(held))
	}
}
