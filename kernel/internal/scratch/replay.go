package scratch

import (
	"context"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"time"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/gobuild"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/scratch/effects"
	"lectern/kernel/internal/scratch/model"
	"lectern/kernel/internal/scratch/process"
	"lectern/kernel/internal/scratch/protocol"
	"lectern/kernel/internal/scratch/replay"
	"lectern/kernel/internal/scratch/typecheck"
	"lectern/kernel/internal/scratch/workerbuild"
)

// Without plugins the variables live in the scope's history, and a cell that needs compiling is a
// program of its own. The worker only keeps copies, so that Yaegi can answer at once.

func (e *Engine) replays() bool { return e.build.NoPlugins != "" }

// supply reports whether the worker has, or can be given, all that an interpreted unit reads, and
// whether what it makes could be had again by a compiled cell.
func (e *Engine) supply(r *run, request *protocol.Run) bool {
	isFlat := !slices.ContainsFunc(r.Writes, func(v *model.Variable) bool {
		return v.ID < 0 || typecheck.HoldsReference(v.Type)
	})
	if r.Traits&effects.Process != 0 || r.Traits&effects.Chance != 0 && !isFlat {
		return false
	}
	request.Restore = map[int]string{}
	for _, v := range r.Reads {
		last := r.Before.Last(v)
		if last == nil || e.copies[v] != nil && e.copies[v].Left.Last(v) == last {
			continue
		}
		inProgram := func(s protocol.Slot) bool { return s.Kind == protocol.Variable && s.Index == v.ID }
		if last.Restores != v || !slices.ContainsFunc(request.Program.Slots, inProgram) {
			return false
		}
		request.Restore[v.ID] = last.Value
	}
	return true
}

const interruptPath = "lectern/lib/interrupt"

// heedInterrupts lets the stop button end a search of lib's.
const heedInterrupts = `package main
import (ᐧinterrupt "` + interruptPath + `"; ᐧhook "` + workerbuild.HookPath + `")
func init() { ᐧinterrupt.Check = ᐧhook.Poll }`

// replay runs the unit as a program. It gives the run its route once the cell itself has begun.
func (e *Engine) replay(ctx context.Context, r *run, shown, front engine.Front) error {
	r.Seed, r.Compiled = rand.Uint64(), true
	plan, err := replay.PlanOf(r.Run, r.Seed)
	if err != nil {
		return err
	}
	program, err := replay.Write(replay.Options{
		InKernel: true, Traced: r.isTraced, Pictures: e.build.AddLib(ctx) == nil, Raw: r.raw, WholeEcho: r.wholeEcho,
	}, plan)
	if err != nil {
		return err
	}
	heard := &recorder{Front: shown, printed: new("")}
	death, err := e.runProgram(ctx, program, r.mayRead(), heard, front)
	if err != nil {
		return err
	}
	reply := heard.Reply()
	switch {
	case reply != nil && reply.Differs != nil:
		return replay.Mismatch(r.Run, reply.Differs)
	case !heard.Began() && ctx.Err() != nil:
		return engine.Interruption()
	case !heard.Began() && reply != nil:
		return replay.Mismatch(r.Run, nil)
	case !heard.Began():
		return death
	}
	r.route, r.Input = Replayed, heard.typed
	if reply == nil {
		return death
	}
	r.Reply = *reply
	if heard.printed != nil && r.IsRechecked() {
		r.Shown = new(*heard.printed + reply.Echo["text/plain"])
	}
	if death.Crash != "" { // the cell printed it, and lived
		shown.Output(notebook.Stderr(death.Crash))
	}
	return nil
}

// runProgram builds a program and runs it to its end. front is told if earlier cells take long.
func (e *Engine) runProgram(ctx context.Context, program *replay.Program, mayRead bool, heard *recorder,
	front engine.Front) (*process.Death, error) {
	dir, err := os.MkdirTemp(e.worker.Folder, "replay")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	archives, err := e.build.Programs.Archives(ctx, append(program.Imports, "runtime")...)
	if err != nil {
		return nil, err
	}
	files := []gobuild.File{{Name: "session.go", Text: program.Source}}
	if _, linked := archives[interruptPath]; linked {
		files = append(files, gobuild.File{Name: "interrupt.go", Text: heedInterrupts})
	}
	executable, err := e.build.Programs.Link(ctx, dir, gobuild.Program{Files: files}, archives)
	if err != nil {
		return nil, err
	}
	slow := slowness{front: front, start: time.Now()}
	defer slow.rerunning(0)
	heard.Listener = program.Listen(heard.show)
	heard.OnRerun = slow.rerunning
	return process.RunOnce(ctx, executable, e.options.Dir, e.env, mayRead, heard)
}

// keep undoes what could not be repeated of a run that was cut short, and notes what the worker now has.
func (e *Engine) keep(r *run, died bool, front engine.Front) {
	unsaved := false
	for _, portrait := range r.Portraits {
		unsaved = unsaved || !portrait.Saved && (portrait.Changed || portrait.Opaque)
	}
	r.Undone = died || r.Abandoned || r.Interrupted && (unsaved || r.Launched)
	if r.Undone {
		r.Portraits = nil
		if r.IsOneEvent() {
			r.Reply.Steps = 0
		}
		clear(e.copies)
		if done := r.Reply.Steps; done < len(r.Unit.Steps) &&
			slices.ContainsFunc(r.Writes, func(v *model.Variable) bool { return v.ID > 0 }) {
			notify(front, "variables are as they were before line %d, since without plugins a statement that is cut short is undone", r.Unit.Steps[done].Line)
		}
	}
	for _, v := range slices.Concat(r.Reads, r.Writes) {
		if r.route == Interpreted && !r.Undone && (slices.Contains(r.Reads, v) || r.Reply.Steps == len(r.Unit.Steps)) {
			e.copies[v] = &r.Outcome
		}
	}
}

// A recorder is the front of a replayed program, which keeps what is typed and printed.
type recorder struct {
	engine.Front
	*replay.Listener
	typed   string
	printed *string // nil once there is a picture, or too much
}

func (r *recorder) Output(o notebook.Output) { r.Listener.Output(o) }

func (r *recorder) show(o notebook.Output) {
	const most = 1 << 16
	if o.Data[protocol.TraceFrame] != nil {
		r.Front.Output(o)
		return
	}
	if o.Type != notebook.Stream || r.printed != nil && len(*r.printed) > most {
		r.printed = nil
	} else if r.printed != nil && o.Name == "stdout" {
		*r.printed += o.Text
	}
	r.Front.Output(o)
}

func (r *recorder) Input(ctx context.Context, prompt string, password bool) (string, error) {
	line, err := r.Front.Input(ctx, prompt, password)
	if err == nil {
		r.typed += line + "\n"
	}
	return line, err
}

// slowness says which earlier cell is being run again, once that takes long.
type slowness struct {
	front engine.Front
	start time.Time
	mu    sync.Mutex
	cell  int
	timer *time.Timer
}

func (s *slowness) rerunning(cell int) {
	const patience, perCell = 2 * time.Second, 300 * time.Millisecond
	s.mu.Lock()
	defer s.mu.Unlock()
	if cell == s.cell {
		return
	}
	s.cell = cell
	if s.timer != nil {
		s.timer.Stop()
	}
	if cell == 0 {
		return
	}
	s.timer = time.AfterFunc(max(perCell, patience-time.Since(s.start)), func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.cell == cell {
			notify(s.front, "running cell %d again, since without plugins this cell has to remake the variables that it needs", cell)
		}
	})
}
