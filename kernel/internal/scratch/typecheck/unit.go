package typecheck

import (
	"fmt"
	"go/types"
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
	Draft   *Draft
	Steps   []*Step
	Lost    []Loss
	Notices []string

	bound *Scope // with each variable's name meaning what it does to the functions in this unit
}

// Check type-checks the draft, without the variables that are lost. Its error is an *engine.Failure or a Rebinding.
// One of GoNB's variables that has no value stands in the unit as a declaration, and such a unit cannot be run.
func (d *Draft) Check(losses ...Loss) (*Unit, error) {
	for _, path := range d.blank {
		_, _ = d.Packages.Import(path) // for its effects; if a GoNB cell named it, it may be out of our reach
	}
	if err := d.cycle(d.Declares); err != nil {
		return nil, err
	}
	p := &Unit{Draft: d}
	for _, loss := range slices.Concat(d.outgrown(), losses) {
		if d.vars[loss.Variable.Key] == loss.Variable && d.Lose(loss.Variable, loss.Why) {
			p.Lost = append(p.Lost, loss)
		}
	}
	for {
		failed, err := p.check()
		if err != nil || failed == nil {
			return p, err
		}
		if !p.dropBrokenMethods(failed) {
			return nil, d.failure(failed, d.Number)
		}
	}
}

// Check drafts a cell and checks it.
func (s *Scope) Check(cell engine.Cell, packages Packages) (*Unit, error) {
	d, err := s.Draft(cell, packages, false)
	if err != nil {
		return nil, err
	}
	return d.Check()
}

// outgrown returns the variables whose types no longer lie in memory as they did.
func (d *Draft) outgrown() (losses []Loss) {
	for _, v := range d.Variables() {
		if d.Digest(v.allUses(), Layout) != v.layout {
			losses = append(losses, Loss{v, "its type, " + v.TypeName() + ", was redefined"})
		} else if len(v.lengths) > 0 && d.Digest(v.lengths, Layout) != v.sized {
			losses = append(losses, Loss{v,
				"its type, " + v.TypeName() + ", was made with the old " + strings.Join(v.lengths, " and ")})
		}
	}
	return losses
}

// Commit returns the scope after so many steps have run to their end. A variable whose initialiser did
// not finish is not declared, so that its zero value is never taken for a result.
func (d *Draft) Commit(steps int) *Scope {
	b := d.Clone()
	for _, s := range d.Steps[:steps] {
		for _, v := range s.Defines {
			if !d.initialising && v.Key == v.Name {
				b.release(v.Name)
			}
			b.vars[v.Key], v.lengths = v, nil
			delete(b.lost, v.Key)
			if HasPart(v.Type, false, Is[*types.Array]) {
				v.lengths = slices.Compact(slices.Sorted(slices.Values(s.lengths)))
				v.sized = b.Digest(v.lengths, Layout)
			}
		}
	}
	for _, decl := range d.Own {
		if decl.IsInit() || slices.Equal(decl.Names, []string{"main"}) {
			b.Undeclare(decl.Names[0])
		}
	}
	return b
}

// A Loss is a variable that cannot outlive a cell.
type Loss struct {
	Variable *Variable
	Why      string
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

// check fills in the unit, or returns the file that has problems.
func (u *Unit) check() (failed *File, err error) {
	d := u.Draft
	if first, err := d.infer(); err != nil || len(first.problems) > 0 {
		return first, err
	}
	if u.bound, err = d.bind(); err != nil {
		return nil, err
	}
	var body strings.Builder
	var variables []*Variable
	var roots []string
	for i, s := range d.Steps {
		fmt.Fprintf(&body, "%s%s\n%s.Step(%d)", cellpos.Directive(s.Cell, s.Line), s.text, Hook, i+1)
		roots, variables = append(roots, s.names...), slices.Concat(variables, s.mentions, s.Defines)
	}
	for _, decl := range d.Own {
		roots = append(roots, decl.Names...)
	}
	u.File = u.bound.assemble(d.Packages, roots, variables, body.String(), Running)
	u.strict = d.strict
	if err := u.File.check(d.Packages, true); err != nil || len(u.problems) > 0 {
		return u.File, err
	}
	u.refine()
	u.Steps = d.Steps
	statements := u.body().List
	for _, s := range u.Steps {
		if s.Statement = nil; s.text != "" {
			s.Statement, statements = statements[0], statements[1:]
		}
		statements = statements[1:]
	}
	return nil, nil
}

// bind decides which variable each name means inside functions. That is in doubt only where the
// cell gives a variable a new type, and so new storage.
func (d *Draft) bind() (*Scope, error) {
	bound := d.Clone()
	now, settled := map[string]*Variable{}, map[string]*Variable{}
	for _, s := range d.Steps {
		for _, v := range s.Defines {
			if !slices.ContainsFunc(d.Steps, func(s *Step) bool { return slices.Contains(s.names, v.Key) }) {
				if !d.isVar(v.Key) {
					bound.Undeclare(v.Key)
				}
				bound.vars[v.Key] = v
			}
			if now[v.Key] == nil {
				if now[v.Key] = d.vars[v.Key]; now[v.Key] == nil {
					now[v.Key] = v
				}
			}
		}
	}
	for _, s := range d.Steps {
		for key := range bound.Reach(s.names, Running) {
			if v := now[key]; v != nil && bound.vars[key] != nil {
				if settled[key] != nil && settled[key] != v {
					return nil, Rebinding{&engine.Failure{Name: engine.Refused, Cell: s.Cell, Line: s.Line,
						Message: fmt.Sprintf(
							"functions use %s both before and after this cell changes its type; split the cell there", v.Name)}}
				}
				settled[key] = v
			}
		}
		for _, v := range s.Defines {
			now[v.Key] = v
		}
	}
	for key, v := range settled {
		bound.vars[key] = v
	}
	return bound, nil
}

// dropBrokenMethods removes earlier methods that do not fit a type which the cell redefines.
func (u *Unit) dropBrokenMethods(f *File) (dropped bool) {
	d := u.Draft
	for _, problem := range f.problems {
		method := problem.part.Decl
		if method == nil || method.Receiver == "" || slices.Contains(d.Own, method) || d.decls[method.Names[0]] != method {
			continue
		}
		if slices.Contains(d.Own, d.decls[method.Receiver]) {
			d.Undeclare(method.Names[0])
			u.Notices = append(u.Notices,
				fmt.Sprintf("method %s does not fit the new %s, and was removed", method.Names[0], method.Receiver))
			dropped = true
		}
	}
	return dropped
}

// Keep returns the ids of the variables that must have storage while the unit runs.
func (u *Unit) Keep() (ids []int) {
	for _, v := range u.Draft.vars {
		ids = append(ids, v.ID)
	}
	for _, v := range u.variables {
		ids = append(ids, v.ID)
	}
	return ids
}

// BlankImports returns the packages that are imported for their effects.
func (u *Unit) BlankImports() []string { return u.Draft.blank }

// Version changes whenever a declaration does, or anything that it depends on.
func (u *Unit) Version(name string) uint64 { return u.bound.Digest([]string{name}, Running) }

// Layout changes whenever values of a type come to lie otherwise in memory.
func (u *Unit) Layout(name string) uint64 { return u.bound.Digest([]string{name}, Layout) }

// Alias returns the name under which generated source imports a package.
func (u *Unit) Alias(path, name string) string { return u.Draft.alias(path, name) }
