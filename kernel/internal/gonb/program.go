package gonb

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"syscall"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/stdinwatch"
)

// pipes are our ends of the named pipes that the shim "attach" opens.
type pipes struct {
	stdin, stdout, stderr *os.File
	ui, uiKeeper          *os.File // gonbui opens its end late, if ever; till then the keeper stands in
	answer                *os.File // to the shim "go"
	probe                 *os.File // leads to the standard error that GoNB reads
}

func (c *child) makePipes() (*pipes, error) {
	select {
	case <-c.started: // from a program that was interrupted as it started
	case <-c.builds:
	default:
	}
	p := &pipes{}
	var errs [7]error
	p.stdin, errs[0] = c.makeFIFO("stdin", syscall.O_RDWR)
	p.stdout, errs[1] = c.makeFIFO("stdout", syscall.O_RDONLY)
	p.stderr, errs[2] = c.makeFIFO("stderr", syscall.O_RDONLY)
	p.probe, errs[3] = c.makeFIFO("probe", syscall.O_RDWR)
	p.answer, errs[6] = c.makeFIFO("answer", syscall.O_RDWR)
	if p.ui, errs[4] = c.makeFIFO("ui", syscall.O_RDONLY); errs[4] == nil {
		p.uiKeeper, errs[5] = os.OpenFile(c.path("ui"), os.O_WRONLY, 0)
	}
	if err := errors.Join(errs[:]...); err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

// closeProbe lets GoNB end the cell.
func (p *pipes) closeProbe() { _ = p.probe.Close() }

func (p *pipes) close() {
	for _, f := range []*os.File{p.stdin, p.stdout, p.stderr, p.ui, p.uiKeeper, p.probe, p.answer} {
		_ = f.Close() // some are closed already
	}
}

// serve carries a program's input and output until it has ended, and then closes done.
func (r *request) serve(ctx context.Context, p *pipes, l launch, done chan<- struct{}) {
	defer close(done)
	defer p.closeProbe()
	asking, stopAsking := context.WithCancel(ctx)
	in := &input{request: r, ui: p.ui}
	var streams, rest sync.WaitGroup
	streams.Go(func() { r.copyStream("stdout", p.stdout, r.showWithPlaces) })
	streams.Go(func() { r.copyStream("stderr", p.stderr, r.fromStderr) })
	rest.Go(func() { r.serveUI(in, l.gonbPipe) })
	rest.Go(func() {
		if r.cell.Input != nil {
			return
		}
		reader := stdinwatch.Reader{
			PID: l.pid, Pipe: p.stdin, Password: r.password,
			NeverReads: r.neverReads && !strings.Contains(r.cell.Source, "%with_"),
		}
		if stdinwatch.Serve(asking, reader, in) != nil {
			_ = p.stdin.Close()
		}
	})
	streams.Wait()
	stopAsking()
	in.ending.Store(true)
	_ = p.uiKeeper.Close()
	rest.Wait()
	r.mu.Lock()
	probe := positionsIn(r.crash.Held(), r.child.module)
	r.mu.Unlock()
	_, _ = p.probe.WriteString(probe) // without an answer the crash is reported with no line
}

func (r *request) copyStream(name string, from io.Reader, emit func(notebook.Output)) {
	splitter := engine.NewSplitter(name, r.child.token, emit)
	_, _ = io.Copy(splitter, from) // an error is the end too
	splitter.Flush()
}

func (r *request) showWithPlaces(o notebook.Output) {
	o.Text = r.withPlaces(o.Text)
	r.show(o)
}

func (r *request) withPlaces(text string) string {
	if r.inCells == nil {
		return text
	}
	return r.inCells.Replace(text)
}

func (r *request) fromStderr(o notebook.Output) {
	isShown := true
	if r.kind == program {
		r.mu.Lock()
		o, isShown = r.crash.Sift(o)
		r.mu.Unlock()
	}
	if isShown {
		r.showWithPlaces(o)
	}
}
