package replay

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/scratch/protocol"
	"lectern/kernel/internal/scratch/typecheck"
)

// A Session runs a cell as it would run after all the cells above it, none of which has been run.
//
// Mostly the source says which of their steps matter. Where only running can tell, as whether a cell
// really changes one of GoNB's variables, Plan first returns a probe, and keeps the fact that it finds.
type Session struct {
	// Grading asks for a program that is Embedded and runs no more than the cell needs; and for what
	// compiles of a cell above to count, even if the rest does not.
	Grading bool

	packages typecheck.Packages
	sources  cellpos.Sources
	facts    map[string]map[string]protocol.Portrait // by probe, then by variable
	seeds    map[string]uint64                       // by cell, so that a cell above gives what it gave last
}

// NewSession returns a session that knows nothing yet. It is not safe for concurrent use.
func NewSession(packages typecheck.Packages) *Session {
	return &Session{packages: packages, facts: map[string]map[string]protocol.Portrait{}, seeds: map[string]uint64{}}
}

// A walk goes down the cells once.
type walk struct {
	*Session
	scope   *typecheck.Scope
	env     []string
	key     string // tells the cells so far, and the units of the last, from any others
	keys    map[*typecheck.Outcome]string
	skipped []*engine.Failure
	probe   *Program
}

var errProbe = errors.New("a probe must run first")

// Plan returns the program that runs the last of the cells, or a probe. Its error is an *engine.Failure.
func (s *Session) Plan(cells []engine.Cell) (*Program, error) {
	w := &walk{Session: s, keys: map[*typecheck.Outcome]string{}}
	w.reset()
	s.sources = cellpos.Sources{}
	for _, cell := range cells {
		s.sources[cell.Number] = cell.Source
	}
	for _, cell := range cells[:len(cells)-1] {
		if w.pass(w.enter(cell)); w.probe != nil {
			return w.probe, nil
		}
	}
	program, err := w.run(w.enter(cells[len(cells)-1]))
	if w.probe != nil {
		return w.probe, nil
	} else if err != nil {
		return nil, w.explain(err)
	}
	program.Env, program.Skipped = w.env, w.skipped
	return program, nil
}

func (w *walk) reset() {
	w.scope = typecheck.New()
	w.scope.KeepHistory()
}

// enter does a cell's magics, and returns it as it is to be read.
func (w *walk) enter(cell engine.Cell) engine.Cell {
	cell.Source = strings.ReplaceAll(cell.Source, "\r\n", "\n")
	cell = typecheck.WithNegations(cell, w.sources, func() (*typecheck.Scope, typecheck.Packages) { return w.scope, w.packages })
	w.key = fmt.Sprintf("%x", sha256.Sum224([]byte(w.key+cell.Source)))
	if look, needed := w.scope.LastLook(cell, w.packages); needed {
		if last, _, err := w.plan(look, 0); err == nil {
			w.assume(last, 0)
		}
	}
	for _, command := range cell.Parts().Commands {
		switch command.Name {
		case "reset":
			if command.Args == "" {
				w.reset()
			}
		case "rm", "remove":
			for _, name := range strings.Fields(command.Args) {
				w.scope.Remove(name)
			}
		}
	}
	w.env = append(w.env, cell.Parts().Env()...)
	return cell
}

func (w *walk) isScratch(cell engine.Cell) bool {
	return cell.Parts().HasStatements() || w.scope.Facts(cell, w.packages).UsesScratch
}

// isRunAtOnce reports whether a cell of declarations must be taken as a kernel takes it, and not left
// until its variables are needed.
func (w *walk) isRunAtOnce(cell engine.Cell) bool {
	parts := cell.Parts()
	hasInit := slices.ContainsFunc(parts.Chunks, func(c cellsrc.Chunk) bool { return cellsrc.IsInit(c.Name) })
	return !parts.IsProgram() && !hasInit && w.scope.MakesFromVars(cell, w.packages)
}

func (w *walk) seed(cell engine.Cell, anew bool) uint64 {
	key := fmt.Sprint(cell.Number, cell.Source)
	if w.seeds[key] == 0 || anew {
		w.seeds[key] = rand.Uint64()
	}
	return w.seeds[key]
}

// pass takes a cell above as having run.
func (w *walk) pass(cell engine.Cell) {
	if cell.Parts().Foreign {
		return
	}
	if !w.isScratch(cell) && !w.isRunAtOnce(cell) {
		w.scope = w.scope.Adopt(cell, w.packages)
		return
	}
	last, _, err := w.plan(cell, w.seed(cell, false))
	if err == nil {
		w.assume(last, w.seed(cell, false))
		return
	}
	failure, ok := errors.AsType[*engine.Failure](err)
	if !ok {
		return
	}
	if parts := cell.Parts(); w.Grading && len(parts.Chunks) > 1 {
		w.passInPieces(cell)
	} else {
		w.skipped = append(w.skipped, failure)
	}
}

// passInPieces takes a cell's declarations, and then each of its steps that compiles.
func (w *walk) passInPieces(cell engine.Cell) {
	isStep := func(c cellsrc.Chunk) bool { return c.Kind == cellsrc.Statement || c.Kind == cellsrc.Var }
	w.scope = w.scope.Adopt(typecheck.Keeping(cell, func(c cellsrc.Chunk) bool { return !isStep(c) }, false), w.packages)
	for _, step := range cell.Parts().Chunks {
		if isStep(step) && w.probe == nil {
			w.pass(typecheck.Keeping(cell, func(c cellsrc.Chunk) bool { return c == step }, false))
		}
	}
}

// plan returns a cell's last unit, having assumed those before it. It also returns those of their events
// that the user would see.
func (w *walk) plan(cell engine.Cell, seed uint64) (last *typecheck.Unit, shown []*typecheck.Event, err error) {
	planner := typecheck.Planner{Packages: w.packages, Survey: w.survey}
	for planner.Start(cell); ; seed++ {
		if last, err = planner.Next(w.scope); err != nil || planner.Done() {
			return last, shown, err
		}
		if last.Prelude {
			w.assume(last, w.seed(engine.Cell{}, false))
		} else {
			shown = append(shown, w.assume(last, seed+1).Events...)
		}
	}
}

func (w *walk) assume(unit *typecheck.Unit, seed uint64) *typecheck.Outcome {
	o := &typecheck.Outcome{Assumed: true, Seed: seed, Reply: protocol.Reply{Steps: len(unit.Steps)}}
	w.key += "+"
	w.keys[o] = w.key
	if found, ok := w.facts[w.key]; ok {
		o.Portraits = byID(found, unit.Needs().Writes)
	}
	w.scope = unit.Ran(o)
	return o
}

func byID(found map[string]protocol.Portrait, variables []*typecheck.Variable) map[int]protocol.Portrait {
	portraits := map[int]protocol.Portrait{}
	for _, v := range variables {
		if portrait, ok := found[v.Name]; ok {
			portraits[v.ID] = portrait
		}
	}
	return portraits
}

func (w *walk) survey(change *typecheck.Change) (reply protocol.Reply, err error) {
	suspects, key := change.Suspects(), w.key+"?"
	found, known := w.facts[key]
	if len(suspects) == 0 || known {
		return protocol.Reply{Portraits: byID(found, suspects)}, nil
	}
	if err := w.settleDoubts(history(nil, suspects)); err != nil {
		return reply, err
	}
	w.probe, err = writeProbe(key, suspects, history(nil, suspects), nil, Options{Embedded: w.Grading})
	return reply, cmp.Or(err, errProbe)
}

// settleDoubts asks for a probe if any of the events rests on a guess.
func (w *walk) settleDoubts(events []*typecheck.Event) (err error) {
	for _, e := range events {
		if e.Doubt != nil {
			w.probe, err = writeProbe(w.keys[e.Outcome], e.Doubt, e.After, e.Outcome, Options{Embedded: w.Grading})
			return cmp.Or(err, errProbe)
		}
	}
	return nil
}

// run returns the program of the last cell.
func (w *walk) run(cell engine.Cell) (*Program, error) {
	parts := cell.Parts()
	if at := slices.IndexFunc(parts.Commands, needsMachine); at >= 0 {
		return nil, &engine.Failure{Name: engine.Refused, Cell: cell.Number, Line: parts.Commands[at].Line,
			Message: "this line needs a computer with Go and Jupyter: download the notebook to run it"}
	}
	var startup *typecheck.Outcome
	seed := w.seed(cell, true)
	if !w.Grading && !w.isScratch(cell) {
		if err := w.scope.Verify(cell, w.packages); err != nil {
			return nil, err
		}
		// GoNB runs all initialisers afresh. One that does not compile is left to the cells that use it.
		w.scope = w.scope.Adopt(cell, w.packages)
		w.scope.Restart("")
		if unit, err := w.scope.Startup(w.packages, cell.Number); unit != nil && err == nil {
			startup = w.assume(unit, seed+1)
		}
		cell = typecheck.Keeping(cell, cellsrc.Chunk.IsMain, true)
	}
	unit, shown, err := w.plan(cell, seed)
	if err != nil {
		return nil, err
	}
	if startup != nil {
		shown = startup.Events
	}
	events := history(shown, unit.Needs().Reads)
	if err := w.settleDoubts(events); err != nil {
		return nil, err
	}
	pictures := !w.Grading && unit.EchoesNamed()
	if pictures {
		_, err := w.packages.Import("lectern/lib/show")
		pictures = err == nil
	}
	program, err := Write(unit, Options{Seed: seed, Embedded: w.Grading, Pictures: pictures, shown: shown})
	if err == nil {
		program.Args = parts.Args()
		program.UsesScratch = slices.ContainsFunc(events, func(e *typecheck.Event) bool { return !e.Unit.Prelude })
	}
	return program, err
}

func needsMachine(c cellsrc.Command) bool {
	return c.Shell || !c.StartsMain() && !slices.Contains([]string{"args", "env", "reset", "rm", "remove"}, c.Name)
}

// explain blames a cell above that does not compile, if that is why a name is missing.
func (w *walk) explain(err error) error {
	failure, ok := errors.AsType[*engine.Failure](err)
	if !ok {
		return &engine.Failure{Name: engine.KernelError, Message: err.Error()}
	}
	if name, undefined := strings.CutPrefix(failure.Message, "undefined: "); undefined {
		for _, above := range slices.Backward(w.skipped) {
			if typecheck.MayDeclare(w.sources[above.Cell], name) {
				failure = above
				break
			}
		}
	}
	return Quoted(failure, w.sources)
}

// Finish takes the end of a program. If that was a probe it reports that Plan is to be called again.
// Otherwise it shows the cell's value, or returns why the cell failed.
func (s *Session) Finish(l *Listener, exitStatus int) (again bool, err error) {
	p, reply := l.program, l.Reply()
	if p.probe != "" {
		s.facts[p.probe] = map[string]protocol.Portrait{}
		for _, v := range p.watched { // if the probe has failed, so will the cell, and say why
			if s.facts[p.probe][v.Name] = (protocol.Portrait{Changed: true}); reply != nil && reply.Portraits != nil {
				s.facts[p.probe][v.Name] = reply.Portraits[v.ID]
			}
		}
		return true, nil
	}
	crash := l.crash.Take()
	switch {
	case reply == nil && crash != "" && exitStatus != 0:
		return false, s.sources.Crash(crash)
	case crash != "":
		l.show(notebook.Stderr(crash))
	}
	switch {
	case reply == nil && exitStatus != 0:
		return false, &engine.Failure{Name: engine.ExitError, Cell: p.unit.Number(), Message: fmt.Sprint("the program ended with exit status ", exitStatus)}
	case reply == nil:
		return false, nil
	}
	for _, notice := range p.unit.Notices {
		l.show(notebook.Stderr("lectern: " + notice + "\n"))
	}
	if reply.Echo != nil {
		l.show(notebook.Output{Type: notebook.ExecuteResult, Data: notebook.TextBundle(reply.Echo), ExecutionCount: p.unit.Number()})
	}
	return false, Stopped(p.unit, *reply, s.sources)
}

// IsProbe reports whether the program runs no cell, and only finds a fact for Finish.
func (p *Program) IsProbe() bool { return p.probe != "" }

// ProbeKey is the same for all probes that find the same fact. It is "" for any other program.
func (p *Program) ProbeKey() string { return p.probe }

// CompileFailure is for the few errors that the compiler finds and go/types does not.
func (s *Session) CompileFailure(output string) *engine.Failure {
	return s.sources.CompileFailure(output)
}
