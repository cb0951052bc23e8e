package typecheck

import (
	"cmp"
	"go/ast"
	"maps"
	"slices"
	"strings"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/engine"
)

// A Draft is a cell taken apart, and a scope that has its declarations but not yet its variables.
type Draft struct {
	*Scope
	Packages Packages
	Number   int
	Own      []*Decl // all but its vars
	Steps    []*Step
	Keys     map[string]string // of the variables that the cell declares, by name
	HasMain  bool
	// Declares holds for a cell that only declares things, and needs no scratch variable for them.
	Declares bool

	inOrder      bool // the cell has statements, so its variables come to be in the order written
	echoes       bool
	strict       bool // see engine.Cell
	initialising bool // its steps make copies of GoNB's variables
}

// A Step is a top-level statement, or the initialisation of a var.
type Step struct {
	Cell, Line int
	Statement  ast.Stmt // in the unit's source; nil if there is nothing to do

	Defines []*Variable

	decl     *Decl
	text     string
	mentions []*Variable
	names    []string // the declarations and packages that it mentions
	lengths  []string // the constants in the lengths of its array types
}

// Draft takes a cell apart. If it is trusted, GoNB has the cell, and no package is built merely to check it.
func (s *Scope) Draft(cell engine.Cell, packages Packages, trusting bool) (*Draft, error) {
	parts := cell.Parts()
	d := &Draft{
		Scope: s.Clone(), Packages: packages, Number: cell.Number, Keys: map[string]string{},
		inOrder: parts.HasStatements(), HasMain: parts.IsProgram(), strict: cell.Strict,
	}
	r := &resolver{Scope: d.Scope, packages: packages, cell: cell, trusting: trusting, chosen: map[string]string{}}
	decls, steps, err := r.parse(parts, cell.Number)
	if err != nil {
		return nil, err
	}
	if err := d.claimNames(decls, steps); err != nil {
		return nil, err
	}
	for _, p := range decls {
		decl, err := r.resolve(p, d.Keys, false)
		if err != nil {
			return nil, err
		}
		d.Own = append(d.Own, decl)
		d.record(decl)
	}
	visible := d.Keys
	if d.inOrder {
		visible = map[string]string{}
	}
	for _, p := range steps {
		decl, err := r.resolve(p, visible, true)
		if err != nil {
			return nil, err
		}
		d.Steps = append(d.Steps, &Step{Cell: p.cell, Line: p.line, decl: decl})
		for _, name := range decl.Names {
			visible[name] = d.Keys[name]
		}
	}
	if n := len(parts.Chunks); d.inOrder && parts.MainLine == 0 {
		last := parts.Chunks[n-1]
		d.echoes = last.Kind == cellsrc.Statement && !strings.HasPrefix(strings.TrimSpace(parts.Go[last.Offset+len(last.Text):]), ";")
	}
	if !d.inOrder {
		d.orderAsPackage()
	}
	d.addCalls()
	d.Declares = !d.inOrder && !d.HasMain && !slices.ContainsFunc(d.Own, (*Decl).IsInit) && !d.UsesScratch()
	return d, nil
}

func (r *resolver) parse(parts cellsrc.Cell, number int) (decls, steps []*piece, err error) {
	chunks := parts.Chunks
	if parts.MainLine > 0 {
		chunks = append(slices.Clip(chunks), cellsrc.Chunk{Kind: cellsrc.Statement, Text: "{\n" + parts.Main + "\n}", Line: parts.MainLine})
	}
	for i, chunk := range chunks {
		if chunk.Kind == cellsrc.Package {
			continue
		}
		p, err := parsePiece(chunk.Kind, chunk.Text, number, chunk.Line)
		if err != nil && chunk.Line == parts.MainLine { // the body alone, so that no error is laid on our braces
			_, bodyErr := parseText(cellsrc.Statement, parts.Main, number, chunk.Line+1)
			err = cmp.Or(bodyErr, err)
		}
		if err != nil && chunk.Kind == cellsrc.Statement && i == len(chunks)-1 { // perhaps a list of values to show
			if list, listErr := parsePiece(chunk.Kind, Hook+".Echo("+chunk.Text+")", number, chunk.Line); listErr == nil {
				p, err = list, nil
			}
		}
		if err != nil {
			return nil, nil, err
		}
		pieces, err := p.ungroup()
		switch chunk.Kind {
		case cellsrc.Import:
			err = r.takeImports(p)
		case cellsrc.Var, cellsrc.Statement:
			steps = append(steps, pieces...)
		default:
			decls = append(decls, pieces...)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return decls, steps, nil
}

// claimNames makes the cell's names known before any of its pieces is resolved.
func (d *Draft) claimNames(decls, steps []*piece) error {
	claimed := Names{}
	for _, p := range decls {
		for _, name := range p.names() {
			if claimed[name] {
				return p.failure(p.node.Pos(), "%s is declared twice in this cell", name)
			}
			claimed[name] = true
		}
		d.declare(&Decl{Kind: p.kind, Names: p.names(), Receiver: p.receiver(), Text: p.text})
	}
	for _, p := range steps {
		for _, name := range p.names() {
			if claimed[name] {
				return p.failure(p.node.Pos(), "%s is declared twice in this cell", name)
			}
			d.Keys[name] = name
			if old := d.variable(name); old != nil && (d.inOrder || old.Key == name) {
				d.Keys[name] = old.Key
			} else if name == "init" || name == "main" ||
				d.inOrder && !d.IsGoNBs(name) && (reserved(name) || d.decls[name] != nil) {
				d.Keys[name] = hiddenKey(name)
			}
		}
	}
	return nil
}

// orderAsPackage puts variables in the order in which Go initialises a package's: each time, the
// first that waits for no other.
func (d *Draft) orderAsPackage() {
	waiting := d.Steps
	d.Steps = nil
	for len(waiting) > 0 {
		ready := slices.IndexFunc(waiting, func(s *Step) bool {
			needs := d.Reach(s.decl.Uses, Running)
			return !slices.ContainsFunc(waiting, func(other *Step) bool {
				return other != s && (s.decl.Kind != cellsrc.Var && other.decl.Kind == cellsrc.Var ||
					slices.ContainsFunc(other.decl.Names, func(name string) bool { return needs[name] }))
			})
		})
		ready = max(ready, 0)
		d.Steps, waiting = append(d.Steps, waiting[ready]), slices.Delete(waiting, ready, ready+1)
	}
}

// callStep calls main or an init function.
func callStep(f *Decl) *Step {
	text := f.Names[0] + "()"
	if reserved(f.Names[0]) {
		text = f.Names[0] + Mark + "()"
	}
	return &Step{Cell: f.Cell, Line: f.Line, decl: &Decl{Kind: cellsrc.Statement, Text: text, Uses: f.Names}}
}

// addCalls runs the cell's init functions after its vars and before its statements, and its main last,
// unless the cell calls that itself.
func (d *Draft) addCalls() {
	at := slices.IndexFunc(d.Steps, func(s *Step) bool { return s.decl.Kind == cellsrc.Statement })
	if at < 0 {
		at = len(d.Steps)
	}
	for _, f := range d.Own {
		switch {
		case f.Kind != cellsrc.Func || len(f.Names) == 0:
		case cellsrc.IsInit(f.Names[0]):
			d.Steps, at = slices.Insert(d.Steps, at, callStep(f)), at+1
		case f.Names[0] == "main" && !slices.ContainsFunc(d.Steps,
			func(s *Step) bool { return slices.Contains(s.decl.Uses, "main") }):
			d.Steps, d.echoes = append(d.Steps, callStep(f)), false
		}
	}
}

// EarlierNames returns what the cell needs from before it: all that it reaches, but for its own
// variables once they are declared.
func (d *Draft) EarlierNames(v View) Names {
	var roots []string
	declared, usedFirst := Names{}, Names{}
	add := func(uses []string) {
		roots = append(roots, slices.DeleteFunc(slices.Clone(uses), func(name string) bool { return declared[name] })...)
	}
	for _, s := range d.Steps {
		add(s.decl.Uses)
		for _, name := range s.decl.Names {
			if key := d.Keys[name]; !declared[key] {
				// In "n := next()" the function may use the old n. In Go's package order it waits for the new one, if it can.
				throughCode := d.isVar(key) && d.Reach(roots, v)[key] && (d.inOrder || d.readsOldValues())
				declared[key], usedFirst[key] = true, throughCode || slices.Contains(roots, key)
			}
		}
	}
	for _, decl := range d.Own {
		add(decl.Uses)
	}
	without := d.Clone()
	for key := range declared {
		if !usedFirst[key] {
			without.release(key)
		}
	}
	names := without.Reach(roots, v)
	maps.DeleteFunc(names, func(name string, _ bool) bool { return declared[name] && !usedFirst[name] })
	return names
}

// UsesScratch reports whether the cell needs a variable that GoNB has no copy of, itself or through functions.
func (d *Draft) UsesScratch() bool {
	for _, s := range d.Steps {
		readsItself := func(name string) bool {
			return slices.Contains(s.decl.Uses, name) && !slices.Contains(s.decl.perhaps, name)
		}
		// A var with no name is there for what it does, and cannot be kept as a declaration.
		setsUp := len(s.decl.Names) == 0 && slices.ContainsFunc(d.Reach(s.decl.Uses, Sharing).Sorted(), d.isVar)
		if s.decl.Kind == cellsrc.Var && !d.HasMain && (setsUp || slices.ContainsFunc(s.decl.Names, readsItself)) {
			return true
		}
	}
	return slices.ContainsFunc(d.EarlierNames(Sharing).Sorted(), d.IsScratch) || !d.HasMain && d.readsOldValues()
}
