package codegen

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"lectern/kernel/internal/scratch/typecheck"
)

// A table maps keys to the source of their values.
type table map[string]string

func (t table) String() string {
	var text strings.Builder
	for _, key := range slices.Sorted(maps.Keys(t)) {
		fmt.Fprintf(&text, "%q: %s,\n", key, t[key])
	}
	return text.String()
}

// symbols lists what the plugin has compiled, so that the next cell of the kind can be interpreted.
type symbols struct {
	*plugin
	funcs, types table
	seen         map[string]bool
}

func (p *plugin) entry(variables map[*typecheck.Variable]bool) string {
	s := symbols{p, table{}, table{}, map[string]bool{}}
	for _, name := range p.Pkg.Scope().Names() {
		switch object := p.Pkg.Scope().Lookup(name).(type) {
		case *types.Func:
			if object.Signature().TypeParams().Len() == 0 && name != typecheck.CellFunc {
				s.addFunc(object, nil)
			}
		case *types.TypeName:
			if named, ok := object.Type().(*types.Named); ok && named.TypeParams().Len() == 0 {
				s.addType(named)
				for method := range named.Methods() {
					s.addMethod(method)
				}
			}
		}
	}
	for _, step := range p.Steps {
		if step.Statement != nil {
			s.addUsed(step.Statement)
		}
	}
	traced := ""
	if p.tracing != nil {
		clear(s.funcs) // later cells are not to pay for the tracing
		traced = "Traced: " + typecheck.Hook + ".Values{" + strings.Join(p.boxed(), ", ") + "},"
	}
	var pointers []string
	for v := range variables {
		pointers = append(pointers, fmt.Sprintf("%d: &%s,\n", v.ID, pointerTo(v)))
	}
	slices.Sort(pointers)
	return fmt.Sprintf(`func %splugin() %s.Plugin { return %[2]s.Plugin{
Cell: %s,
Variables: %[2]s.Variables{
%[4]s},
Symbols: %[2]s.Symbols{Funcs: %[2]s.Table{
%[5]s}, Types: %[2]s.Table{
%[6]s}, Seen: %[2]s.Values{%[7]s}}, %[8]s
}}
`, typecheck.Mark, typecheck.Hook, typecheck.CellFunc, strings.Join(pointers, ""), s.funcs, s.types, strings.Join(slices.Sorted(maps.Keys(s.seen)), ", "), traced)
}

func (s symbols) addUsed(statement ast.Stmt) {
	ast.Inspect(statement, func(n ast.Node) bool {
		if e, ok := n.(ast.Expr); ok && s.Info.Types[e].Addressable() || ok && s.Info.Types[e].Assignable() || ok && isMade(e) {
			if t := s.Info.Types[e]; t.IsValue() {
				s.addType(t.Type)
			}
		}
		if name, ok := n.(*ast.Ident); ok {
			if f, ok := s.Info.Uses[name].(*types.Func); ok && f.Signature().Recv() != nil {
				s.addMethod(f)
			} else if ok && f.Pkg().Path() != "main" || ok && f.Signature().TypeParams().Len() > 0 {
				s.addFunc(f, s.Info.Instances[name].TypeArgs)
			}
		}
		_, literal := n.(*ast.FuncLit)
		return !literal
	})
}

func isMade(e ast.Expr) bool {
	switch e.(type) {
	case *ast.CompositeLit, *ast.CallExpr, *ast.UnaryExpr:
		return true
	}
	return false
}

func (s symbols) addType(t types.Type) {
	switch u := t.Underlying().(type) {
	case *types.Tuple:
		return
	case *types.Basic:
		if t == types.Type(u) {
			return
		}
	case *types.Interface:
		if !u.IsMethodSet() {
			return
		}
	}
	if text, ok := s.Spell(t); ok {
		s.seen["(*"+text+")(nil)"] = true
	}
	for part := range typecheck.Components(t, false) {
		if named, ok := types.Unalias(part).(*types.Named); ok {
			if text, ok := s.Spell(named); ok {
				s.types[s.TypeKey(named)] = "(*" + text + ")(nil)"
			}
		}
	}
}

func (s symbols) addFunc(f *types.Func, arguments *types.TypeList) {
	reference := s.nameOf(f)
	if f.Pkg().Path() == s.HookPath() {
		return
	} else if f.Pkg() != s.Pkg {
		reference = s.Alias(f.Pkg().Path(), f.Pkg().Name()) + "." + f.Name()
	} else if reference == "" {
		reference = f.Name()
	}
	var list []string
	for argument := range arguments.Types() {
		text, ok := s.Spell(argument)
		if !ok {
			return
		}
		list = append(list, text)
	}
	if list != nil {
		reference += "[" + strings.Join(list, ", ") + "]"
	}
	s.funcs[s.FuncKey(f, arguments)] = reference
}

func (s symbols) addMethod(method *types.Func) {
	if key := s.MethodKey(method); key != "" && method.Name() != "_" && method.Origin().Signature().TypeParams().Len() == 0 {
		if receiver, ok := s.Spell(method.Signature().Recv().Type()); ok {
			s.funcs[key] = "(" + receiver + ")." + method.Name()
		}
	}
}
