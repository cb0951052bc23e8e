package typecheck

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"

	"lectern/kernel/internal/cellsrc"
)

// A var from a cell without statements is GoNB's, which initialises it afresh for each program. Scratch
// cells borrow a copy, which a prelude makes just as GoNB would, and makes again when a declaration
// that it came from has changed. So it makes no difference whether or when a cell has looked at it.
// Only a cell that changes the copy takes the variable from GoNB.

// isGoNBs reports whether the name is a variable that GoNB initialises.
func (b *Scope) isGoNBs(name string) bool {
	return b.decls[name] != nil && b.decls[name].Kind == cellsrc.Var
}

func (b *Scope) isVar(name string) bool { return b.vars[name] != nil || b.isGoNBs(name) }

func (d *Decl) isInit() bool {
	return d.Kind == cellsrc.Func && len(d.Names) > 0 && cellsrc.IsInit(d.Names[0])
}

// calmness says how well it is known that an initialiser changes no other variable.
type calmness int

const (
	restless calmness = iota // it may
	seenCalm                 // it has been run, and did not
	provedCalm
)

// A startup is what GoNB runs before main: each var's initialiser, and the init functions.
type startup struct {
	*Scope
	reached map[*Decl]set
}

func (b *Scope) startup() startup {
	s := startup{b, map[*Decl]set{}}
	for _, d := range b.decls {
		if (d.Kind == cellsrc.Var || d.isInit()) && s.reached[d] == nil {
			s.reached[d] = b.reach(d.Names, sharing)
		}
	}
	return s
}

// hash changes with any of the declarations, with all that they reach, and when a var is declared again.
func (s startup) hash(decls ...*Decl) (sum uint64) {
	names := set{}
	for _, d := range decls {
		maps.Copy(names, s.reached[d])
	}
	for name := range names {
		if d := s.decls[name]; s.isGoNBs(name) {
			sum += hashOf(name + " " + strconv.Itoa(d.id))
		} else if d != nil {
			sum += d.hash
		}
	}
	return sum
}

func (s startup) usesScratch(d *Decl) bool {
	return slices.ContainsFunc(s.reached[d].sorted(), s.isScratch)
}

// deciding returns the part of the startup that decides the values of some of GoNB's variables, in the
// order in which GoNB writes it: theirs, and any that is less calm than given and reaches one of them.
func (s startup) deciding(names []string, calm calmness) (decls []*Decl) {
	found := set{}
	add := func(d *Decl) {
		for name := range s.reached[d] {
			if other := s.decls[name]; s.reached[other] != nil && !slices.Contains(decls, other) {
				decls = append(decls, other)
			}
			found[name] = true
		}
	}
	for _, name := range names {
		add(s.decls[name])
	}
	for size := 0; size < len(decls); {
		size = len(decls)
		for d, reached := range s.reached {
			if !slices.Contains(decls, d) && slices.ContainsFunc(reached.sorted(), func(n string) bool { return found[n] && s.isGoNBs(n) }) &&
				s.calm[s.hash(d)] < calm && !s.usesScratch(d) {
				add(d)
			}
		}
	}
	slices.SortFunc(decls, func(a, b *Decl) int { return cmp.Compare(a.Names[0], b.Names[0]) })
	return decls
}

// recipe changes whenever GoNB might come to give the variable another value.
func (s startup) recipe(name string) uint64 { return s.hash(s.deciding([]string{name}, seenCalm)...) }

// isCurrent reports whether scratch has a copy of GoNB's variable, made as GoNB now would.
func (s startup) isCurrent(name string) bool {
	return s.vars[name] != nil && s.vars[name].recipe == s.recipe(name)
}

// names returns GoNB's variables for which a condition holds.
func (s startup) names(holds func(name string) bool) (names []string) {
	for d := range s.reached {
		if d.Kind == cellsrc.Var {
			names = append(names, slices.DeleteFunc(slices.Clone(d.Names), func(name string) bool { return !holds(name) })...)
		}
	}
	slices.Sort(names)
	return names
}

// dependsOn reports whether any of the other variables has a part in the value of one of GoNB's.
func (s startup) dependsOn(name string, calm calmness, others func(name string) bool) bool {
	return slices.ContainsFunc(s.deciding([]string{name}, calm), func(d *Decl) bool { return slices.ContainsFunc(s.reached[d].sorted(), others) })
}

// borrows returns GoNB's variables that must have values before the cell runs: those that it uses,
// and those whose initialisers read what it may change.
func (d *draft) borrows(before startup, shared bool) []string {
	used := d.earlierNames(running)
	return before.names(func(name string) bool {
		if !d.isGoNBs(name) || used[name] || shared || d.keys[name] != "" {
			return d.isGoNBs(name) && used[name]
		}
		return before.dependsOn(name, seenCalm, func(other string) bool { return before.isVar(other) && (used[other] || d.keys[other] != "") })
	})
}

// due returns what must be run to give the variables the values that GoNB would.
func (s startup) due(names []string) (decls []*Decl) {
	for _, name := range slices.DeleteFunc(names, s.isCurrent) {
		deciding := s.deciding([]string{name}, seenCalm)
		if !slices.ContainsFunc(deciding, func(d *Decl) bool { return s.calm[s.hash(d)] == restless && len(s.deciding(d.Names, restless)) > 1 }) {
			deciding = slices.DeleteFunc(deciding, func(d *Decl) bool { return s.isCurrent(d.Names[0]) })
		}
		decls = append(decls, deciding...)
	}
	return decls
}

// draftOf returns a draft that runs a part of the startup in GoNB's order, or nil if that is empty.
func (s startup) draftOf(decls []*Decl, packages Packages, number int) *draft {
	if len(decls) == 0 {
		return nil
	}
	slices.SortFunc(decls, func(a, b *Decl) int { return cmp.Compare(a.Names[0], b.Names[0]) })
	w := &draft{Scope: s.Clone(), packages: packages, number: number, keys: map[string]string{}}
	for _, decl := range slices.Compact(decls) {
		if decl.isInit() {
			w.steps = append(w.steps, callStep(decl))
			continue
		}
		for _, name := range decl.Names {
			w.keys[name] = name
		}
		w.steps = append(w.steps, &Step{Cell: decl.Cell, Line: decl.Line, decl: decl})
	}
	w.orderAsPackage()
	// GoNB's program starts with no flags defined, and defining one twice panics.
	if flag := s.aliases["flag"]; flag != "" && slices.ContainsFunc(decls, func(d *Decl) bool { return s.reached[d][flag] }) {
		text := flag + ".CommandLine = " + flag + `.NewFlagSet("", ` + flag + ".ContinueOnError)"
		w.steps = slices.Insert(w.steps, 0, &Step{decl: &Decl{Kind: cellsrc.Statement, Text: text, uses: []string{flag}}})
	}
	return w
}

// Startup returns a unit that runs all that GoNB would before main, or nil if there is nothing.
func (b *Scope) Startup(packages Packages, number int) (*Unit, error) {
	s := b.startup()
	d := s.draftOf(slices.DeleteFunc(slices.Collect(maps.Keys(s.reached)), s.usesScratch), packages, number)
	if d == nil {
		return nil, nil
	}
	p := &Unit{draft: d, Prelude: true, shared: true}
	return p, p.complete(options{})
}

// settle brings the scope after a unit up to date with what has become of GoNB's variables.
func (p *Unit) settle(b *Scope, o *Outcome, changed []*Variable) {
	before := p.draft.startup()
	current := before.names(before.isCurrent)
	changed = slices.DeleteFunc(changed, func(v *Variable) bool { return !b.isGoNBs(v.key) || b.vars[v.key] != v || p.draft.keys[v.key] != "" })
	if !p.shared {
		p.take(b, o, before, changed)
	} else if after := b.startup(); o.Steps == len(p.Steps) {
		if !p.Prelude && b.doubt(o, changed, changed) {
			changed = nil
		}
		p.noteCalm(after, len(changed) == 0)
		if !p.Prelude && !p.ranAsGoNBWould(before, after) {
			return
		}
		current = after.names(func(name string) bool {
			return p.draft.keys[name] != "" || slices.Contains(current, name) && (p.Prelude || !after.dependsOn(name, seenCalm, p.redeclares(before)))
		})
	} else {
		for _, v := range changed {
			v.recipe = 0
		}
		return
	}
	after := b.startup()
	for _, name := range current {
		if b.isGoNBs(name) && b.vars[name] != nil {
			b.vars[name].recipe, b.vars[name].madeFrom = after.recipe(name), after.hash(b.decls[name])
		}
	}
}

// redeclares tells the variables that the unit declares anew from those that it adds.
func (p *Unit) redeclares(before startup) func(name string) bool {
	return func(name string) bool { return p.draft.keys[name] != "" && before.isVar(name) }
}

// take makes scratch variables of those of GoNB's that the unit has changed or declared again, and of
// those that GoNB could no longer initialise as it did.
func (p *Unit) take(b *Scope, o *Outcome, before startup, changed []*Variable) {
	taken := func(name string) bool {
		return before.isGoNBs(name) && (!b.isGoNBs(name) || slices.Contains(changed, b.vars[name]))
	}
	names := before.names(func(name string) bool {
		own := before.reached[before.decls[name]]
		return taken(name) || b.vars[name] != nil && before.dependsOn(name, provedCalm, func(other string) bool { return taken(other) && !own[other] })
	})
	var kept []*Variable
	for _, name := range names {
		if b.undeclare(name); b.vars[name] != nil {
			b.untold[name], kept = p.draft.number, append(kept, b.vars[name])
		}
	}
	b.doubt(o, changed, kept)
}

func (p *Unit) noteCalm(after startup, nothingChanged bool) {
	for _, s := range p.Steps {
		d := s.decl
		if d.Kind != cellsrc.Var || after.reached[d] == nil {
			continue
		}
		written := slices.DeleteFunc(s.flow.now.widened().variables(writes), func(v *Variable) bool { return v.ID < 0 || slices.Contains(s.defines, v) })
		if len(written) == 0 || p.onlyEvaluates(s) {
			after.calm[after.hash(d)] = provedCalm
		} else if nothingChanged && !slices.ContainsFunc(written, func(v *Variable) bool { return p.draft.keys[v.key] != "" }) && !p.Prelude {
			after.calm[after.hash(d)] = seenCalm
		}
	}
}

// onlyEvaluates reports whether an initialiser is one like xs[1:] or &n, which lets a reference out but
// runs nothing that could write through it.
func (p *Unit) onlyEvaluates(s *Step) bool {
	harmless := true
	ast.Inspect(s.Statement, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr:
			builtin, _ := p.callee(n).(*types.Builtin)
			harmless = harmless && (p.Info.Types[n.Fun].IsType() || builtin != nil && builtin.Name() != "append" && builtin.Name() != "copy")
		case *ast.UnaryExpr:
			harmless = harmless && n.Op != token.ARROW
		}
		_, literal := n.(*ast.FuncLit)
		return !literal
	})
	return harmless
}

// ranAsGoNBWould reports whether a cell of declarations, run after all earlier ones, has given the
// values that GoNB's order gives.
func (p *Unit) ranAsGoNBWould(before, after startup) bool {
	own := after.names(func(name string) bool { return p.draft.keys[name] != "" })
	if slices.ContainsFunc(own, func(name string) bool {
		old := before.decls[name]
		return before.isGoNBs(name) && before.calm[before.hash(old)] == restless && len(before.deciding(old.Names, restless)) > 1
	}) {
		return false
	}
	theirs := after.draftOf(after.deciding(own, seenCalm), nil, 0)
	if theirs == nil {
		return true
	}
	place := func(s *Step) int {
		return slices.IndexFunc(p.Steps, func(ours *Step) bool { return ours.decl == s.decl })
	}
	stirs := func(s *Step) bool { return s.decl.Kind != cellsrc.Var || after.calm[after.hash(s.decl)] == restless }
	for i, first := range theirs.steps {
		for _, second := range theirs.steps[i+1:] {
			if place(first) > place(second) && (stirs(first) || stirs(second)) {
				return false
			}
		}
	}
	return true
}
