package replay

import (
	"cmp"
	"fmt"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"lectern/kernel/internal/scratch/effects"
	"lectern/kernel/internal/scratch/model"
	"lectern/kernel/internal/scratch/protocol"
	"lectern/kernel/internal/scratch/typecheck"
)

const (
	mark      = typecheck.Mark
	stage     = mark + "stage"
	generated = "\n//line generated:1\n"
)

// A writer gathers the units of several cells into one package. A declaration is there once for each
// version of it that some unit saw; a variable is there once.
type writer struct {
	options  Options
	sections map[*typecheck.Unit]*section
	names    map[version]string
	written  map[string]bool // by new name
	storage  map[*typecheck.Variable]string
	// named holds the versions of the notebook's types that have been written, and current those that
	// values inside interfaces have at this point of the session.
	named   []typeVersion
	current map[string]string

	decls   strings.Builder
	session []func() string // each gives a statement, once all variables and types are known
	entries int
	showing bool
	newest  *section
	traced  *model.Run
	serial  int
	err     error
}

type version struct {
	name string
	hash uint64
}

type typeVersion struct {
	name, newName string
	layout        uint64
}

func newWriter(options Options, plans []*Plan) *writer {
	w := &writer{
		options: options, sections: map[*typecheck.Unit]*section{}, names: map[version]string{}, written: map[string]bool{},
		storage: map[*typecheck.Variable]string{},
	}
	if options.Traced {
		w.traced = plans[0].run
	}
	// The newest version of a type keeps the name that the user gave it, since %T shows that.
	for _, plan := range plans {
		w.section(plan.run.Unit)
	}
	return w
}

func (w *writer) say(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	w.session = append(w.session, func() string { return text })
}

// write adds a plan, as the next case of the program's switch.
func (w *writer) write(plan *Plan) {
	run, events := plan.run, plan.history()
	w.newest, w.current = w.section(run.Unit), map[string]string{}
	for _, e := range slices.Backward(events) {
		if e.Run != nil {
			w.section(e.Run.Unit)
		}
	}
	w.say("case %d:", w.entries)
	w.entries++
	for _, e := range events {
		if slices.Contains(plan.shown, e) {
			w.show()
		}
		w.rerun(e)
	}
	w.enter(run.Unit)
	if w.options.InKernel {
		w.check(run, run.Reads, func(v *typecheck.Variable) *protocol.Portrait {
			if run.Before.Last(v) == nil || run.Before.Last(v).Restores != nil {
				return nil
			}
			return run.Before.Portrait(v)
		})
		watch := run.Watch()
		watched := slices.DeleteFunc(slices.Clone(run.Writes), func(v *typecheck.Variable) bool {
			return !run.HasStorage(v)
		})
		w.say("%s.Watch(%s, %s.IDs{%s}, %t, %t)", stage, w.pointers(watched), stage,
			strings.ReplaceAll(strings.Trim(fmt.Sprint(watch.Shared), "[]"), " ", ","), watch.Launches, run.MayBeWoken())
	}
	w.show()
	w.run(plan)
}

func (w *writer) show() {
	if !w.showing && !w.options.Embedded {
		w.showing = true
		w.say("%s.Show()", stage)
	}
}

// check ends the program unless those of the variables that have a portrait still match it.
func (w *writer) check(run *model.Run, variables []*typecheck.Variable,
	portraitOf func(*typecheck.Variable) *protocol.Portrait) {
	for _, v := range variables {
		if portrait := portraitOf(v); portrait != nil && run.HasStorage(v) {
			w.store(v, nil)
			w.say("%s.Check(%d, &%s, %d)", stage, v.ID, v.Unique(), portrait.Digest)
		}
	}
}

func (w *writer) rerun(e *model.Event) {
	if v := e.Restores; v != nil {
		w.store(v, nil)
		w.say("%s.Restore(&%s, %+q)", stage, v.Unique(), e.Value)
		return
	}
	w.enter(e.Run.Unit)
	o, s, name := e.Outcome, w.section(e.Run.Unit), w.fresh(typecheck.CellFunc)
	body := ""
	for i := e.From; i < e.To; i++ {
		step := s.Steps[i]
		body += fmt.Sprintf("\n%s.At(\"%d %d %d %s\")%s", stage, cmp.Or(step.Cell, e.Run.Draft.Number),
			max(step.Line, 1), i, cmp.Or(o.Name, own), s.step(i))
	}
	w.declare("func %s() {%s\n%s.End()}", name, body, stage)
	past := fmt.Sprintf("Step: %d, Seed: %d, Clock: %+q, MayStop: %t, Sleeps: %t, ",
		e.From, o.Seed, o.Clock[e.From], o.Steps < e.To || o.Panic != "", e.Traits&effects.Process != 0)
	if w.options.InKernel && e.Traits&effects.Input != 0 {
		past += fmt.Sprintf("Input: %s.Text(%+q), ", stage, o.Input)
	}
	isRacy := e.Run.IsRechecked() && o.Steps == len(e.Run.Steps)
	if isRacy && o.Shown != nil {
		past += fmt.Sprintf("Shown: %s.Text(%+q)", stage, *o.Shown)
	}
	w.say("%s.Rerun(%[1]s.Past{%s}, %s)", stage, past, name)
	if isRacy { // goroutines may have run in another order, and that matters if anything that was seen of them differs
		w.say("%s.Settle()", stage)
		w.check(e.Run, e.Run.Writes, func(v *typecheck.Variable) *protocol.Portrait {
			if portrait, seen := o.Portraits[v.ID]; seen {
				return &portrait
			}
			return nil
		})
	}
}

func (w *writer) run(plan *Plan) {
	run := plan.run
	s, body, name := w.section(run.Unit), "", w.fresh(typecheck.CellFunc)
	for i := range run.Parts[:len(run.Parts)-1] { // the compiler finds a few errors that go/types does not
		s.need(&run.Parts[i])
	}
	isApart := !run.IsOneEvent()
	for i := range run.Steps {
		body += fmt.Sprintf("%s\n%s.Step(%d)", s.step(i), typecheck.Hook, i+1)
		if isApart {
			body += fmt.Sprintf("; %s.Begin(%d)", stage, i+1)
		}
	}
	w.declare("func %s() {%s%s%s\n}", name, s.prologue, body, s.epilogue)
	if w.options.Pictures && run.EchoesNamed() {
		w.say("%s.Echoer.Bundle = %s.Bundle", stage, run.Alias("lectern/lib/show", "show"))
	}
	if !w.options.Embedded && run.EchoesImage() {
		w.say("%s.EchoImages(%s.Encode)", stage, run.Alias(typecheck.PNGPath, "png"))
	}
	w.say("%s.Echoer.Whole = %t; %[1]s.Run(%[3]d, %t, %s)", stage, w.options.WholeEcho, plan.seed, w.options.Raw ||
		run.PrintingWrites, name)
}

func (w *writer) declare(format string, args ...any) {
	fmt.Fprintf(&w.decls, generated+format+"\n", args...)
}

// fresh returns a name that nothing else has.
func (w *writer) fresh(name string) string {
	w.serial++
	return name + mark + mark + strconv.Itoa(w.serial)
}

// enter gives the values inside interfaces the methods that a unit sees.
func (w *writer) enter(unit *typecheck.Unit) {
	s := w.section(unit)
	for _, t := range s.needTypes() {
		if old := w.current[t.name]; old != "" && old != t.newName {
			w.session = append(w.session, func() string {
				versions := []string{nilOf(t)}
				for _, other := range w.named {
					if other.name == t.name && other.layout == t.layout && other != t {
						versions = append(versions, nilOf(other))
					}
				}
				return fmt.Sprintf("%s.Renew(%s, %s)", stage, w.pointers(w.stored()), strings.Join(versions, ", "))
			})
		}
		w.current[t.name] = t.newName
	}
}

func nilOf(t typeVersion) string { return "(*" + t.newName + ")(nil)" }

func (w *writer) stored() (variables []*typecheck.Variable) {
	for v := range w.storage {
		variables = append(variables, v)
	}
	slices.SortFunc(variables, func(a, b *typecheck.Variable) int { return a.ID - b.ID })
	return variables
}

func (w *writer) pointers(variables []*typecheck.Variable) string {
	text := stage + ".Variables{"
	for _, v := range variables {
		w.store(v, nil)
		text += fmt.Sprintf("%d: &%s, ", v.ID, v.Unique())
	}
	return text + "}"
}

func (w *writer) finish(p *Program) (*Program, error) {
	if w.err != nil {
		return nil, w.err
	}
	var declared []string
	for _, t := range w.named {
		declared = append(declared, nilOf(t))
	}
	session := fmt.Sprintf("%s.Declare(%s); %[1]s.OnStep = %[3]sonStep; switch %[3]sindex {\n", stage,
		strings.Join(declared, ", "), mark)
	for _, statement := range w.session {
		session += statement() + "\n"
	}
	w.declare("func %s(%sindex int, %[2]sonStep func(string)) {\n%s}}", EntryFunc, mark, session)
	if !w.options.Embedded {
		w.declare("func main() { %s.Main(%s) }", stage, EntryFunc)
	}
	w.declare("var _ = %s.Poll", typecheck.Hook)

	p.Source = fmt.Sprintf("package main\nimport %s %q\n", stage, RuntimePath)
	var blank []string
	for unit := range w.sections {
		blank = append(blank, unit.BlankImports()...)
	}
	if strings.Contains(w.decls.String(), "LoadLocation") { // neither the page nor a sandbox has the system's zones
		blank = append(blank, ZonesPath)
	}
	slices.Sort(blank)
	for _, path := range slices.Compact(blank) {
		p.Source += fmt.Sprintf("import _ %q\n", path)
	}
	for unit := range w.sections { // any will do: all cells know a package by the same alias
		p.Source += unit.ImportsOf(w.decls.String())
		break
	}
	head, err := parser.ParseFile(token.NewFileSet(), "", p.Source, parser.ImportsOnly)
	if err != nil {
		return nil, err
	}
	for _, spec := range head.Imports {
		p.Imports = append(p.Imports, strings.Trim(spec.Path.Value, `"`))
	}
	p.Source += w.decls.String()
	return p, nil
}

// nameOf returns the name in the program of one version of a declaration.
func (w *writer) nameOf(object types.Object, hash uint64) string {
	name := object.Name()
	v := version{name, hash}
	if w.names[v] == "" {
		_, isType := object.(*types.TypeName)
		if w.names[v] = w.fresh(name); isType && w.names[version{name: name}] == "" && types.Universe.Lookup(name) == nil && name != "main" && name != "init" {
			w.names[v], w.names[version{name: name}] = name, name
		}
	}
	return w.names[v]
}
