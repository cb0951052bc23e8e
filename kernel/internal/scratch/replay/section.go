package replay

import (
	"go/ast"
	"go/types"
	"slices"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/scratch/codegen"
	"lectern/kernel/internal/scratch/instrument"
	"lectern/kernel/internal/scratch/splice"
	"lectern/kernel/internal/scratch/typecheck"
)

// A section is one unit's share of a program. Only names change, apart from what makes a step repeatable.
type section struct {
	*typecheck.Unit
	w        *writer
	edits    splice.Edits
	parts    map[types.Object]*typecheck.Part
	embedded map[types.Object]types.Object // the type that gives each embedded field its name
	renamed  map[ast.Node]bool
	needed   map[*typecheck.Part]bool
	views    map[*typecheck.Variable]string

	prologue, epilogue string // of the cell that is traced
}

func (w *writer) section(unit *typecheck.Unit) *section {
	if s := w.sections[unit]; s != nil {
		return s
	}
	s := &section{
		Unit: unit, w: w, parts: map[types.Object]*typecheck.Part{}, embedded: map[types.Object]types.Object{},
		renamed: map[ast.Node]bool{}, needed: map[*typecheck.Part]bool{}, views: map[*typecheck.Variable]string{},
	}
	w.sections[unit] = s
	for name, object := range unit.Info.Defs {
		if field, ok := object.(*types.Var); ok && field.Embedded() {
			s.embedded[field] = unit.Info.Uses[name]
		}
	}
	for i := range unit.Parts {
		for _, name := range typecheck.Defined(unit.Parts[i].Node) {
			if object := unit.Info.Defs[name]; unit.Parts[i].Decl != nil && object != nil && object.Parent() == unit.Pkg.Scope() {
				s.parts[object] = &unit.Parts[i]
				s.nameOf(object)
			}
		}
	}
	var tracing *instrument.Tracing
	if traced := w.traced; traced != nil { // an earlier cell's closure may be called, so each unit's functions report
		tracing = instrument.Functions(unit, &s.edits, s.view)
		if unit == traced.Unit {
			s.prologue, s.epilogue = tracing.Cell(traced.Reads)
		}
	}
	unit.UseUnused(&s.edits)
	if w.options.InKernel {
		codegen.AllowInterrupts(unit, &s.edits, tracing)
	}
	return s
}

func (s *section) nameOf(object types.Object) string {
	hash := uint64(1)
	for _, name := range s.parts[object].Decl.Names { // a group of constants has one version
		hash += s.Version(name)
	}
	return s.w.nameOf(object, hash)
}

// step returns the source of a step.
func (s *section) step(i int) string {
	step := s.Steps[i]
	if step.Statement == nil {
		return ""
	}
	return cellpos.Directive(step.Cell, step.Line) + s.text(step.Statement)
}

// needTypes writes all of the unit's types, and returns those that are not generic.
func (s *section) needTypes() (found []typeVersion) {
	for i, part := range s.Parts {
		if part.Decl != nil && part.Decl.Kind == cellsrc.Type {
			s.need(&s.Parts[i])
			if t, ok := s.typeVersion(&part); ok {
				found = append(found, t)
			}
		}
	}
	return found
}

func (s *section) typeVersion(part *typecheck.Part) (t typeVersion, ok bool) {
	object := s.Info.Defs[typecheck.Defined(part.Node)[0]]
	named, ok := object.Type().(*types.Named)
	if !ok || named.Obj() != object || named.TypeParams().Len() > 0 {
		return t, false
	}
	if constraint, ok := named.Underlying().(*types.Interface); ok && !constraint.IsMethodSet() {
		return t, false
	}
	return typeVersion{object.Name(), s.nameOf(object), s.Layout(object.Name())}, true
}

// need writes a declaration, with all that it uses, unless that version is there already.
func (s *section) need(part *typecheck.Part) {
	if part.Decl == nil || part.Decl.Receiver != "" || s.needed[part] {
		return
	}
	s.needed[part] = true
	names := typecheck.Defined(part.Node)
	at := slices.IndexFunc(names, func(name *ast.Ident) bool { return s.parts[s.Info.Defs[name]] != nil })
	if at < 0 {
		return
	}
	object := s.Info.Defs[names[at]]
	if s.w.written[s.nameOf(object)] {
		return
	}
	s.w.written[s.nameOf(object)] = true
	s.write(part)
	if t, ok := s.typeVersion(part); ok {
		s.w.named = append(s.w.named, t)
	}
	if named, ok := object.Type().(*types.Named); ok && named.Obj() == object {
		for method := range named.Methods() {
			s.write(s.PartAt(method.Pos()))
		}
	}
}

func (s *section) write(part *typecheck.Part) {
	s.text(part.Node)
	s.w.decls.WriteString(s.edits.Apply(s.Source, part.From, part.To) + "\n")
}

// text returns a node as the program has it, and writes all that it uses.
func (s *section) text(node ast.Node) string {
	if !s.renamed[node] {
		s.renamed[node] = true
		for n := range ast.Preorder(node) {
			if name, ok := n.(*ast.Ident); ok {
				s.rename(name)
			} else if !s.w.options.Embedded {
				s.makeRepeatable(n)
			}
		}
	}
	return s.edits.Apply(s.Source, s.Offset(node.Pos()), s.Offset(node.End()))
}

func (s *section) replace(n ast.Node, text string) {
	s.edits.Replace(s.Offset(n.Pos()), s.Offset(n.End()), text)
}

func (s *section) rename(name *ast.Ident) {
	if v := s.VariableOf(name); v != nil {
		s.replace(name, s.view(v))
		return
	}
	object := s.Info.ObjectOf(name)
	if field, ok := object.(*types.Var); ok && field.Embedded() {
		object = s.embedded[field.Origin()]
	}
	if part := s.parts[object]; part != nil {
		s.need(part)
		s.replace(name, s.nameOf(object))
	}
}
