package replay

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/effects"
	"lectern/kernel/internal/scratch/model"
	"lectern/kernel/internal/scratch/typecheck"
	"lectern/kernel/internal/testcell"
)

// A Session plans a cell as it would run after all the cells above it, none of which has been run. It gives
// each of them to the model, as a kernel would, and notes their runs instead of making them.
//
// The program then makes those that matter. If one of them stops half way, the program says where, and
// the cell is planned again with that Stop.
type Session struct {
	// Grading lets the declarations of a cell that does not compile count, where they replace nothing.
	Grading bool
	Stops   Stops

	packages typecheck.Packages
	sources  cellpos.Sources
	seeds    map[string]uint64    // by cell, so that a cell above gives what it gave last
	known    map[string]*progress // by key
}

// Stops says where cells have been seen to stop, by the Cell of their Places.
type Stops map[string]Stop

// A Stop is a step that did not finish.
type Stop struct {
	Place
	Undone bool // it ended the program, so it cannot be part of one
}

// A progress is the session after some cells.
type progress struct {
	key      string // tells those cells, their seeds and their stops from any others
	state    *model.State
	router   model.Router
	env      []string
	failures []*engine.Failure
	salvaged typecheck.Names // declared by cells that do not compile
}

// NewSession returns a session that knows nothing yet. It is not safe for concurrent use.
func NewSession(packages typecheck.Packages) *Session {
	return &Session{
		packages: packages, Stops: Stops{}, seeds: map[string]uint64{},
		known: map[string]*progress{"": {state: model.New(model.Planning)}},
	}
}

// Plan returns what runs the last of the cells. Its error is an *engine.Failure.
func (s *Session) Plan(cells []engine.Cell) (*Plan, error) {
	p := s.above(cells)
	plan, err := s.planLast(&p, cells[len(cells)-1])
	if err != nil {
		return &Plan{Failures: p.failures}, s.explain(err, p.failures)
	}
	plan.Env, plan.Failures = p.env, p.failures
	return plan, nil
}

// Scope returns the names that the last of the cells can use, and the sources of all.
func (s *Session) Scope(cells []engine.Cell) (*typecheck.Scope, cellpos.Sources) {
	p := s.above(cells)
	return p.state.Scope, s.sources
}

// above returns the session after all of the cells but the last.
func (s *Session) above(cells []engine.Cell) progress {
	const mostKnown = 2000
	if len(s.known) > mostKnown {
		s.known = map[string]*progress{"": s.known[""]}
	}
	p := *s.known[""]
	s.sources = cellpos.Sources{}
	for i := range cells {
		cell := cells[i].Parsed()
		cells[i], s.sources[cell.Number] = cell, cell.Source
		if cell.Parts().HasStatements() && (i < len(cells)-1 || !s.Grading) { // as in lectern run
			p.router.Style, p.key = model.Scratch, "scratch"
		}
	}
	for _, cell := range cells[:len(cells)-1] {
		name := hash(p.key, cell.Number, cell.Source, s.seed(cell, false))
		key := hash(name, s.Stops[name])
		if s.known[key] == nil {
			next := p
			next.key = key
			s.pass(&next, cell, name)
			s.known[key] = &next
		}
		p = *s.known[key]
	}
	return p
}

func hash(parts ...any) string {
	return fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendln(nil, parts...)))
}

func (s *Session) seed(cell engine.Cell, anew bool) uint64 {
	key := fmt.Sprint(cell.Number, cell.Source)
	if !s.Grading && (s.seeds[key] == 0 || anew) {
		s.seeds[key] = rand.Uint64()
	}
	return s.seeds[key]
}

// enter does a cell's magics, and returns it as it is to be read, and whether it is a scratch cell.
func (s *Session) enter(p *progress, cell engine.Cell) (_ engine.Cell, isScratch bool, err error) {
	cell.Source = strings.ReplaceAll(cell.Source, "\r\n", "\n")
	cell = typecheck.WithNegations(cell, s.sources, func() (*typecheck.Scope, typecheck.Packages) {
		return p.state.Scope, s.packages
	})
	for _, command := range cell.Parts().Commands {
		if command.Resets() {
			p.state = p.state.Reset()
		}
		for _, name := range command.Removed() {
			p.state, _ = p.state.Remove(name, s.packages)
		}
		if !command.Shell && !cell.Parts().Foreign && !slices.Contains(cellsrc.Magics, command.Name) {
			return cell, false, &engine.Failure{Name: engine.CommandError, Cell: cell.Number, Line: command.Line,
				Message: "unknown magic %" + command.Name}
		}
	}
	p.env = slices.Concat(p.env, cell.Parts().Env())
	isScratch, err = p.router.Route(cell, func(bool) (*model.State, typecheck.Packages) { return p.state, s.packages })
	return cell, isScratch, err
}

// pass takes a cell above as run.
func (s *Session) pass(p *progress, cell engine.Cell, name string) {
	cell, isScratch, err := s.enter(p, cell)
	notes := &notes{name: name, seed: s.seed(cell, false), stop: s.Stops[name]}
	switch {
	case err != nil:
	case isScratch:
		p.state, err = p.state.Execute(cell, s.packages, notes.take)
	default:
		err = s.passOnGoNB(p, cell, notes)
	}
	if failure, ok := errors.AsType[*engine.Failure](err); ok {
		if failure.Cell != cell.Number { // it is this cell that is refused
			failure = &engine.Failure{Name: failure.Name, Cell: cell.Number, Line: 1,
				Message: "this cell needs what does not compile: " + failure.Message}
		}
		p.failures = append(slices.Clip(p.failures), failure)
		// The page lacks some packages that a kernel has.
		if s.Grading || strings.HasPrefix(failure.Message, "cannot import") {
			s.salvage(p, cell, !isScratch)
		}
	} else if stop := notes.stop; stop.Line > 0 {
		p.failures = append(slices.Clip(p.failures), &engine.Failure{Name: engine.Panic, Cell: stop.Cell, Line: stop.Line,
			Message: "this statement does not finish, so the rest of its cell has not run"})
	}
}

// passOnGoNB takes a cell's declarations. Its program matters only if it may write a file.
func (s *Session) passOnGoNB(p *progress, cell engine.Cell, notes *notes) error {
	cell.Strict = true
	d, err := p.state.Draft(cell, s.packages, true)
	if err != nil {
		return err
	}
	mayWrite := slices.ContainsFunc(d.Imports(p.state.Scope), func(path string) bool {
		traits, _ := effects.Known(path)
		return traits&effects.Outside != 0
	})
	parts := cell.Parts()
	if slices.ContainsFunc(parts.Chunks, func(c cellsrc.Chunk) bool { return !c.IsMain() && c.Kind != cellsrc.Import }) {
		if err := p.state.Verify(cell, s.packages); err != nil {
			return err
		}
	}
	before := p.state
	p.state = p.state.Adopt(cell, s.packages)
	if mayWrite && !parts.Has(cellsrc.OwnProgram...) && len(parts.Args()) == 0 && before.Verify(cell, s.packages) == nil {
		after, _ := s.runProgram(p.state, mainOf(cell), notes)
		p.state = p.state.WithDisk(after)
	}
	return nil
}

// mainOf returns what GoNB runs of a cell and does not keep.
func mainOf(cell engine.Cell) engine.Cell {
	return typecheck.Keeping(cell, func(c cellsrc.Chunk) bool {
		return c.IsMain() ||
			strings.HasPrefix(c.Text, "var _ ")
	}, true)
}

// runProgram takes a cell as GoNB runs it: in a new process, after all initialisers.
func (s *Session) runProgram(state *model.State, cell engine.Cell, notes *notes) (*model.State, error) {
	state, ended := state.AsProgram().Start(cell.Number, s.packages, notes.take)
	if !ended {
		return state, nil
	}
	return state.Execute(cell, s.packages, notes.take)
}

// salvage takes the declarations of a cell that does not compile, but none that replaces a student's good one.
func (s *Session) salvage(p *progress, cell engine.Cell, isStrict bool) {
	isScratch := cell.Parts().HasStatements()
	salvaged := typecheck.Names{}
	maps.Copy(salvaged, p.salvaged)
	for _, chunk := range cell.Parts().Chunks {
		if chunk.Kind == cellsrc.Statement || chunk.Kind == cellsrc.Var && isScratch {
			continue
		}
		one := typecheck.Keeping(cell, func(c cellsrc.Chunk) bool { return c == chunk }, false)
		one.Strict = isStrict
		names := typecheck.Declared(chunk)
		if cell.Given || !slices.ContainsFunc(names, func(name string) bool {
			return p.state.Has(name) && !salvaged[name]
		}) {
			p.state = p.state.Adopt(one, s.packages)
			for _, name := range names {
				salvaged[name] = true
			}
		}
	}
	p.salvaged = salvaged
}

// notes is the machine that runs nothing. It takes each run to reach its end, but for one that is known not to.
type notes struct {
	name     string
	seed     uint64
	stop     Stop
	runs     []*model.Run
	outcomes []*model.Outcome
}

func (n *notes) take(run *model.Run) (*model.Outcome, error) {
	o := &model.Outcome{Name: fmt.Sprint(n.name, " ", len(n.runs)), Seed: n.seed + uint64(len(n.runs))}
	o.Steps = len(run.Steps)
	if n.stop.Line > 0 && n.stop.Run == len(n.runs) {
		o.Steps, o.Undone = n.stop.Step, n.stop.Undone
	}
	n.runs, n.outcomes = append(n.runs, run), append(n.outcomes, o)
	return o, nil
}

// planLast returns the plan of the cell that is to be seen.
func (s *Session) planLast(p *progress, cell engine.Cell) (*Plan, error) {
	cell, isScratch, err := s.enter(p, cell)
	parts := cell.Parts()
	for _, command := range parts.Commands {
		if command.Shell || !slices.Contains(cellsrc.Portable, command.Name) && !testcell.IsRaceFlag(command) {
			return nil, &engine.Failure{Name: engine.Refused, Cell: cell.Number, Line: command.Line,
				Message: "this line needs a computer with Go and Jupyter: download the notebook to run it"}
		}
	}
	notes, plan := &notes{name: own, seed: s.seed(cell, true)}, &Plan{Args: parts.Args()}
	switch {
	case err != nil:
	case s.Grading && cell.Strict && !p.state.UsesScratch(cell, s.packages): // a test under %%
		_, err = s.runProgram(p.state, cell, notes)
	case isScratch:
		cell.Strict = false
		_, err = p.state.Execute(cell, s.packages, notes.take)
	default:
		err = s.noteProgram(p.state, cell, plan, notes)
	}
	if err != nil {
		return nil, err
	}
	plan.fill(notes, !isScratch && !s.Grading)
	return plan, nil
}

// noteProgram takes a cell that a kernel would give to GoNB.
func (s *Session) noteProgram(state *model.State, cell engine.Cell, plan *Plan, notes *notes) error {
	cell.Strict = true
	if err := state.Verify(cell, s.packages); err != nil {
		return err
	}
	state = state.Adopt(cell, s.packages)
	plan.hint = func() string { return state.Hint(cell, s.packages) }
	_, err := s.runProgram(state, mainOf(cell), notes)
	return err
}

// PlanProgram returns what runs a kernel's cell as GoNB would. Its error is an *engine.Failure.
func PlanProgram(state *model.State, cell engine.Cell, packages typecheck.Packages) (*Plan, error) {
	plan, notes := &Plan{}, &notes{name: own, seed: rand.Uint64()}
	if err := (&Session{packages: packages}).noteProgram(state.Apart(), cell, plan, notes); err != nil {
		return nil, err
	}
	plan.fill(notes, true)
	return plan, nil
}

// fill makes the last of the noted runs the plan's own.
func (p *Plan) fill(notes *notes, showsPreludes bool) {
	last := len(notes.runs) - 1
	p.run, p.seed = notes.runs[last], notes.outcomes[last].Seed
	for i, run := range notes.runs {
		p.notices = append(p.notices, run.Said()...)
		if i < last && (!run.Prelude || showsPreludes) {
			p.shown = append(p.shown, notes.outcomes[i].Events...)
		}
	}
}

// explain blames a cell above that does not compile or does not finish, if that is why a name is missing.
func (s *Session) explain(err error, above []*engine.Failure) error {
	failure, ok := errors.AsType[*engine.Failure](err)
	if !ok {
		return &engine.Failure{Name: engine.KernelError, Message: err.Error()}
	}
	if name, undefined := strings.CutPrefix(failure.Message, "undefined: "); undefined && !s.Grading {
		for _, other := range slices.Backward(above) {
			if typecheck.MayDeclare(s.sources[other.Cell], name) {
				failure = other
				break
			}
		}
	}
	return Quoted(failure, s.sources)
}
