package codegen

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"lectern/kernel/internal/scratch/instrument"
	"lectern/kernel/internal/scratch/typecheck"
)

// trace makes the plugin report its steps. reads are the variables whose earlier values the cell may need.
func (p *plugin) trace(reads []*typecheck.Variable) {
	p.tracing = instrument.Functions(p.Unit, &p.edits, func(v *typecheck.Variable) string { return "*" + pointerTo(v) })
	prologue, epilogue := p.tracing.Cell(reads)
	body := p.Parts[len(p.Parts)-1].Node.(*ast.FuncDecl).Body
	p.edits.Append(p.Offset(body.Lbrace)+1, prologue)
	p.edits.Insert(p.Offset(body.Rbrace), epilogue)
}

// boxed returns values of the notebook's types inside each interface whose methods the unit calls. With those the
// plugin has itabs of its own, which the worker uses while the cell is traced.
func (p *plugin) boxed() (values []string) {
	for selector, selection := range p.Info.Selections {
		box := p.Info.TypeOf(selector.X)
		methods, isInterface := selection.Recv().Underlying().(*types.Interface)
		boxText, ok := p.Spell(box)
		if !isInterface || !ok || typecheck.HasPart(box, false, typecheck.Is[*types.TypeParam]) {
			continue
		}
		for _, name := range p.Pkg.Scope().Names() {
			object, _ := p.Pkg.Scope().Lookup(name).(*types.TypeName)
			if object == nil || object.IsAlias() || types.IsInterface(object.Type()) ||
				object.Type().(*types.Named).TypeParams().Len() > 0 {
				continue
			}
			if types.Implements(object.Type(), methods) {
				values = append(values, fmt.Sprintf("[]%s{[1]%s{}[0]}", boxText, name))
			}
			if types.Implements(types.NewPointer(object.Type()), methods) {
				values = append(values, fmt.Sprintf("[]%s{[1]*%s{}[0]}", boxText, name))
			}
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}
