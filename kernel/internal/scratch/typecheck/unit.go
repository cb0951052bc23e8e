package typecheck

import (
	"fmt"
	"slices"
	"strings"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/engine"
)

// A Unit is a cell as a package main. Its variables are package-level ones, and its statements are
// the body of CellFunc, with a call of hook.Step after each.
type Unit struct {
	*File
	Steps []*Step
	// Prelude marks a unit that only prepares for the cell, mostly by initialising GoNB's variables.
	// GoNB has shown what that prints.
	Prelude bool
	Lost    []Loss
	Notices []string
	// Renews gives the keys of the types whose values inside interfaces are to get new methods first.
	Renews map[string]string
	// PrintingWrites is set if a String method or the like may change a variable.
	PrintingWrites bool

	draft   *draft
	bound   *Scope // with each variable's name meaning what it does to the functions in this unit
	shared  bool   // its variables stay declarations that GoNB can have
	listing bool   // it is for %vars, which calls nothing that writes and so has no place in the history
	changes *Change
	told    []string
}

// A Loss is a variable that cannot outlive a cell.
type Loss struct {
	Variable *Variable
	Why      string
}

type options struct {
	lost      []Loss
	types     []string // to compile even if the cell does not need them
	list      bool     // the cell is empty, and the unit is to call hook.List on all variables
	noPrelude bool     // such a unit cannot be run
}

// check returns the cell's unit, or one that must run before it. Its error is an *engine.Failure or a rebinding.
func (b *Scope) check(cell engine.Cell, packages Packages, o options) (*Unit, error) {
	b = b.Clone()
	for _, loss := range o.lost {
		if b.isGoNBs(loss.Variable.key) {
			b.Lose(loss.Variable, loss.Why)
		}
	}
	d, err := b.draft(cell, packages, false)
	if err != nil {
		return nil, err
	}
	for _, path := range d.blank {
		_, _ = packages.Import(path) // for its effects; if a GoNB cell named it, it may be out of our reach
	}
	if !d.inOrder {
		d.orderAsPackage()
	}
	d.addCalls()
	p := &Unit{draft: d, shared: !d.inOrder && !d.hasMain && !d.usesScratch()}
	if err := d.cycle(p.shared); err != nil {
		return nil, err
	}
	if before := b.startup(); len(before.reached) > 0 && !o.noPrelude && !o.list {
		borrowed := d.borrows(before, p.shared)
		if first := b.declarationsFirst(cell, d, borrowed, o); first != nil {
			return first, nil
		}
		if prelude := before.draftOf(before.due(borrowed), packages, cell.Number); prelude != nil {
			p = &Unit{draft: prelude, Prelude: true, shared: true}
		}
	}
	return p, p.complete(o)
}

// declarationsFirst returns a unit of the cell's declarations alone, if they change what GoNB would
// give to variables that the cell borrows. It returns nil otherwise, or if they cannot stand alone.
func (b *Scope) declarationsFirst(cell engine.Cell, d *draft, borrowed []string, o options) *Unit {
	before := b.startup()
	changesRecipes := func(d *draft) bool {
		after := d.startup()
		return slices.ContainsFunc(borrowed, func(name string) bool { return before.recipe(name) != after.recipe(name) })
	}
	if len(d.steps) == 0 || !changesRecipes(d) {
		return nil
	}
	if o.noPrelude = true; b.fails(cell, d.packages, o) {
		return nil
	}
	first, err := b.check(Keeping(cell, func(c cellsrc.Chunk) bool {
		return c.Kind != cellsrc.Statement && c.Kind != cellsrc.Var && !c.IsMain() && !cellsrc.IsInit(c.Name)
	}, false), d.packages, o)
	if err != nil || !changesRecipes(first.draft) { // it may have been the cell's init, which is only a step
		return nil
	}
	first.Prelude = true
	return first
}

func (b *Scope) fails(cell engine.Cell, packages Packages, o options) bool {
	_, err := b.check(cell, packages, o)
	return err != nil
}

// Keeping returns the cell's Go with only some of its chunks, and its %% body if asked, all on their own lines.
func Keeping(cell engine.Cell, keep func(cellsrc.Chunk) bool, body bool) engine.Cell {
	parts := cell.Parts()
	var source strings.Builder
	line := 1
	add := func(at int, text string) {
		source.WriteString(strings.Repeat("\n", max(0, at-line)) + text)
		line = max(at, line) + strings.Count(text, "\n")
	}
	for _, chunk := range parts.Chunks {
		if keep(chunk) {
			add(chunk.Line, chunk.Text+";")
		}
	}
	if body && parts.MainLine > 0 {
		add(parts.MainLine, "%%\n"+parts.Main)
	}
	cell.Source = source.String()
	return cell
}

// complete type-checks the unit's draft.
func (p *Unit) complete(o options) error {
	p.lose(o.lost)
	p.lose(p.draft.outgrown())
	if o.list {
		p.shared, p.listing = true, true
		p.draft.addListing()
	}
	for {
		failed, err := p.check(o.types)
		if err != nil {
			return err
		}
		if failed == nil {
			break
		}
		if !p.dropBrokenMethods(failed) {
			return p.draft.failure(failed, p.draft.number)
		}
	}
	for _, part := range p.Parts {
		if d := part.Decl; d != nil && d.Kind == cellsrc.Var && !o.noPrelude && len(p.Steps) > 0 && !o.list && !p.Prelude {
			return &engine.Failure{Name: engine.Refused, Cell: p.draft.number, Message: fmt.Sprintf(
				"this cell uses %s, and also redefines what that was made with; put the declarations in a cell of their own", d.Names[0])}
		}
	}
	p.addNotices()
	return nil
}

func (d *draft) usesScratch() bool {
	for _, s := range d.steps {
		readsItself := func(name string) bool {
			return slices.Contains(s.decl.uses, name) && !slices.Contains(s.decl.perhaps, name)
		}
		// A var with no name is there for what it does, and cannot be kept as a declaration.
		setsUp := len(s.decl.Names) == 0 && !d.hasMain && slices.ContainsFunc(d.reach(s.decl.uses, sharing).sorted(), d.isVar)
		if s.decl.Kind == cellsrc.Var && (setsUp || !d.hasMain && slices.ContainsFunc(s.decl.Names, readsItself)) {
			return true
		}
	}
	return slices.ContainsFunc(d.earlierNames(sharing).sorted(), d.isScratch) || !d.hasMain && d.readsOldValues()
}

func (p *Unit) lose(losses []Loss) {
	for _, loss := range losses {
		if p.draft.vars[loss.Variable.key] == loss.Variable && p.draft.Lose(loss.Variable, loss.Why) {
			p.Lost = append(p.Lost, loss)
		}
	}
}

// outgrown returns the variables whose types no longer lie in memory as they did.
func (d *draft) outgrown() (losses []Loss) {
	for _, v := range d.Variables() {
		if d.digest(v.allUses(), layout) != v.layout {
			losses = append(losses, Loss{v, "its type, " + v.TypeName() + ", was redefined"})
		} else if len(v.lengths) > 0 && d.digest(v.lengths, layout) != v.sized {
			losses = append(losses, Loss{v, "its type, " + v.TypeName() + ", was made with the old " + strings.Join(v.lengths, " and ")})
		}
	}
	return losses
}

func (d *draft) addListing() {
	var keys []string
	for _, v := range d.Listed() {
		keys = append(keys, v.key)
	}
	text := Hook + ".List(" + strings.Join(keys, ", ") + ")"
	d.steps = append(d.steps, &Step{decl: &Decl{Kind: cellsrc.Statement, Text: text, uses: keys}})
}

// check fills in the unit, or returns the file that has problems.
func (p *Unit) check(extra []string) (failed *File, err error) {
	d := p.draft
	if first, err := d.infer(); err != nil || len(first.problems) > 0 {
		return first, err
	}
	if p.bound, err = d.bind(); err != nil {
		return nil, err
	}
	var body strings.Builder
	var variables []*Variable
	roots := slices.Clone(extra)
	for i, s := range d.steps {
		fmt.Fprintf(&body, "%s%s\n%s.Step(%d)", cellpos.Directive(s.Cell, s.Line), s.text, Hook, i+1)
		roots, variables = append(roots, s.flow.names...), slices.Concat(variables, s.mentions, s.defines)
	}
	for _, decl := range d.own {
		roots = append(roots, decl.Names...)
	}
	roots = append(roots, heldNames(slices.Concat(variables, p.bound.variablesIn(p.bound.reach(roots, running))), p.bound)...)
	p.File = p.bound.assemble(d.packages, roots, variables, body.String(), running)
	if err := p.File.check(d.packages, true); err != nil || len(p.problems) > 0 {
		return p.File, err
	}
	p.refine()
	p.Steps = d.steps
	statements := p.body().List
	for _, s := range p.Steps {
		if s.Statement = nil; s.text != "" {
			s.Statement, statements = statements[0], statements[1:]
		}
		statements = statements[1:]
	}
	p.trace()
	return nil, nil
}

// bind decides which variable each name means inside functions. That is in doubt only where the
// cell gives a variable a new type, and so new storage.
func (d *draft) bind() (*Scope, error) {
	bound := d.Clone()
	now, settled := map[string]*Variable{}, map[string]*Variable{}
	for _, s := range d.steps {
		for _, v := range s.defines {
			if !slices.ContainsFunc(d.steps, func(s *Step) bool { return slices.Contains(s.flow.names, v.key) }) {
				if !d.isVar(v.key) {
					bound.undeclare(v.key)
				}
				bound.vars[v.key] = v
			}
			if now[v.key] == nil {
				if now[v.key] = d.vars[v.key]; now[v.key] == nil {
					now[v.key] = v
				}
			}
		}
	}
	for _, s := range d.steps {
		for key := range bound.reach(s.flow.names, running) {
			if v := now[key]; v != nil && bound.vars[key] != nil {
				if settled[key] != nil && settled[key] != v {
					return nil, rebinding{&engine.Failure{Name: engine.Refused, Cell: s.Cell, Line: s.Line, Message: fmt.Sprintf(
						"functions use %s both before and after this cell changes its type; split the cell there", v.Name)}}
				}
				settled[key] = v
			}
		}
		for _, v := range s.defines {
			now[v.key] = v
		}
	}
	for key, v := range settled {
		bound.vars[key] = v
	}
	return bound, nil
}

// dropBrokenMethods removes earlier methods that do not fit a type which the cell redefines.
func (p *Unit) dropBrokenMethods(f *File) (dropped bool) {
	d := p.draft
	for _, problem := range f.problems {
		method := problem.part.Decl
		if method == nil || method.Receiver == "" || slices.Contains(d.own, method) || d.decls[method.Names[0]] != method {
			continue
		}
		if slices.Contains(d.own, d.decls[method.Receiver]) {
			d.undeclare(method.Names[0])
			p.Notices = append(p.Notices, fmt.Sprintf("method %s does not fit the new %s, and was removed", method.Names[0], method.Receiver))
			dropped = true
		}
	}
	return dropped
}

// Keep returns the ids of the variables that must have storage while the unit runs.
func (p *Unit) Keep() (ids []int) {
	for _, v := range p.draft.vars {
		ids = append(ids, v.ID)
	}
	for _, v := range p.variables {
		ids = append(ids, v.ID)
	}
	return ids
}

// BlankImports returns the packages that are imported for their effects.
func (p *Unit) BlankImports() []string { return p.draft.blank }

// Number is that of the unit's cell.
func (p *Unit) Number() int { return p.draft.number }

// Declares reports whether the cell has a function or a type that has not been compiled as it now is.
func (p *Unit) Declares() bool {
	return slices.ContainsFunc(p.draft.own, func(d *Decl) bool {
		return d.Kind != cellsrc.Const && len(d.Names) > 0 && p.draft.compiled[d.Names[0]].version != p.Version(d.Names[0])
	})
}

// Version changes whenever a declaration does, or anything that it depends on.
func (p *Unit) Version(name string) uint64 { return p.bound.digest([]string{name}, running) }

// Layout changes whenever values of a type come to lie otherwise in memory.
func (p *Unit) Layout(name string) uint64 { return p.bound.digest([]string{name}, layout) }

// Alias returns the name under which generated source imports a package.
func (p *Unit) Alias(path, name string) string { return p.draft.alias(path, name) }
