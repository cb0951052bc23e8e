// Package codegen turns a unit into the source of a plugin. Only names change, and only checks for
// an interrupt are added: the meaning of the code is left to the compiler.
package codegen

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"lectern/kernel/internal/scratch/instrument"
	"lectern/kernel/internal/scratch/model"
	"lectern/kernel/internal/scratch/splice"
	"lectern/kernel/internal/scratch/typecheck"
)

// A Generator writes the plugins of one worker.
//
// The compiler tells the types declared inside functions apart by numbering them through the
// package. So that one number means one type in all plugins, each function keeps its numbers.
type Generator struct {
	firstLocal map[string]int // by the function's key
	locals     int
}

type plugin struct {
	*typecheck.Unit
	edits    splice.Edits
	versions map[types.Object]string
	copies   map[*ast.Ident]bool // uses of a variable that a local copy serves
	extra    strings.Builder     // declarations to add
	tracing  *instrument.Tracing // nil unless the cell is traced
}

// Source returns the unit as a package main with a function ᐧplugin.
func (g *Generator) Source(run *model.Run, isTraced bool) string {
	p := &plugin{Unit: run.Unit, versions: map[types.Object]string{}, copies: map[*ast.Ident]bool{}}
	if isTraced {
		p.trace(run.Reads)
	} else {
		for _, step := range p.Steps {
			p.localise(step.Statement)
		}
	}
	p.UseUnused(&p.edits)
	p.allowInterrupts()
	p.rename()

	type numbered struct {
		text         string
		first, count int
	}
	var parts []numbered
	declared := map[*typecheck.Variable]bool{}
	for _, part := range p.Parts {
		if v := part.Variable; v != nil {
			if declared[v] {
				continue
			}
			declared[v] = true
			p.declarePointer(v, part.Node)
		}
		count := localTypes(part.Node)
		parts = append(parts, numbered{p.edits.Apply(p.Source, part.From, part.To), g.number(p, part, count), count})
		p.alias(part.Node)
	}
	slices.SortStableFunc(parts, func(a, b numbered) int { return cmp.Compare(a.first, b.first) })
	var source strings.Builder
	next := 0
	for _, part := range parts {
		if part.first > next {
			fmt.Fprintf(&source, "\nfunc _() { %s}", strings.Repeat("type _ struct{}; ", part.first-next))
		}
		next = part.first + part.count
		source.WriteString(part.text)
	}
	source.WriteString("\n" + p.extra.String() + p.entry(declared))
	return "package main\n" + p.ImportsOf(source.String()) + source.String()
}

func (g *Generator) number(p *plugin, part typecheck.Part, count int) int {
	if count == 0 {
		return 0
	}
	key := ""
	if part.Decl != nil && len(part.Decl.Names) > 0 {
		key = p.Key(part.Decl.Names[0])
	}
	if first, ok := g.firstLocal[key]; ok && key != "" {
		return first
	}
	if g.firstLocal == nil {
		g.firstLocal = map[string]int{}
	}
	g.firstLocal[key] = g.locals
	g.locals += count
	return g.firstLocal[key]
}

func localTypes(node ast.Node) (count int) {
	for n := range ast.Preorder(node) {
		if statement, ok := n.(*ast.DeclStmt); ok {
			for _, spec := range statement.Decl.(*ast.GenDecl).Specs {
				if t, ok := spec.(*ast.TypeSpec); ok && !t.Assign.IsValid() {
					count++
				}
			}
		}
	}
	return count
}

func (p *plugin) replace(n ast.Node, text string) {
	p.edits.Replace(p.Offset(n.Pos()), p.Offset(n.End()), text)
}

func (p *plugin) wrap(n ast.Node, before, after string) {
	p.edits.Wrap(p.Offset(n.Pos()), p.Offset(n.End()), before, after)
}

// The leading mark keeps a name unexported: a plugin's exported names must all be found in it.
func pointerTo(v *typecheck.Variable) string { return typecheck.Mark + v.Unique() }
func copyOf(v *typecheck.Variable) string    { return v.Unique() }

// rename reaches variables through pointers, and gives each version of a type a name of its own.
func (p *plugin) rename() {
	for n := range ast.Preorder(p.Syntax) {
		name, ok := n.(*ast.Ident)
		if !ok {
			continue
		}
		if v := p.VariableOf(name); v != nil && p.copies[name] {
			p.replace(name, copyOf(v))
		} else if v != nil {
			p.replace(name, "(*"+pointerTo(v)+")")
		} else if renamed := p.nameOf(p.Info.ObjectOf(name)); renamed != "" { // an embedded field's object is the field
			p.replace(name, renamed)
		}
	}
}

// nameOf returns the new name of a package-level function or type, or "".
func (p *plugin) nameOf(object types.Object) string {
	if object == nil || object.Parent() != p.Pkg.Scope() {
		return ""
	}
	switch object := object.(type) {
	case *types.Func:
		if object.Exported() {
			return typecheck.Mark + object.Name()
		}
	case *types.TypeName:
		if !object.IsAlias() && p.versions[object] == "" {
			p.versions[object] = fmt.Sprint(object.Name(), typecheck.Mark, p.Version(object.Name()))
		}
		return p.versions[object]
	}
	return ""
}

// alias keeps a type's own name alive, for the fields that embed it and for the plugin's entry.
func (p *plugin) alias(node ast.Decl) {
	group, ok := node.(*ast.GenDecl)
	if !ok || len(group.Specs) == 0 {
		return
	}
	spec, ok := group.Specs[0].(*ast.TypeSpec)
	if !ok || spec.Assign.IsValid() || spec.Name.Name == "_" {
		return
	}
	parameters, arguments := "", ""
	if list := spec.TypeParams; list != nil {
		for _, field := range list.List {
			for _, name := range field.Names {
				parameter := name.Name
				if parameter == "_" {
					parameter = fmt.Sprint(typecheck.Mark, name.Pos())
				}
				parameters += parameter + " " + p.edits.Apply(p.Source, p.Offset(field.Type.Pos()), p.Offset(field.Type.End())) + ","
				arguments += parameter + ","
			}
		}
		parameters, arguments = "["+parameters+"]", "["+arguments+"]"
	}
	fmt.Fprintf(&p.extra, "type %s%s = %s%s\n", spec.Name.Name, parameters, p.nameOf(p.Info.Defs[spec.Name]), arguments)
}

func (p *plugin) declarePointer(v *typecheck.Variable, node ast.Decl) {
	spec := node.(*ast.GenDecl).Specs[0].(*ast.ValueSpec)
	name := spec.Names[slices.IndexFunc(spec.Names, func(name *ast.Ident) bool { return name.Name != "_" })]
	if spec.Type != nil {
		p.replace(name, pointerTo(v)+" *")
		return
	}
	p.replace(name, typecheck.Mark+pointerTo(v))
	fmt.Fprintf(&p.extra, "var %s = &%s%[1]s\n", pointerTo(v), typecheck.Mark)
}
