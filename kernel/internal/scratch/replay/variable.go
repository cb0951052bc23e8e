package replay

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/typecheck"
)

// store declares a variable, as the first unit that had it saw it: that is from, if none has run yet.
func (w *writer) store(v *typecheck.Variable, from *section) {
	if _, stored := w.storage[v]; stored {
		return
	}
	if v.Home != nil {
		from = w.section(v.Home)
	} else if from == nil {
		from = w.newest
	}
	w.storage[v] = ""
	spec := from.specOf(v)
	if spec.Type != nil {
		w.storage[v] = from.plainText(spec.Type)
		w.declare("var %s %s", v.Unique(), from.text(spec.Type))
		return
	}
	var names []string
	for _, name := range spec.Names {
		if name.Name == "_" {
			names = append(names, "_")
		} else {
			names = append(names, v.Unique())
		}
	}
	witness, ok := from.witness(spec.Values[0])
	if !ok {
		w.err = &engine.Failure{Name: engine.Refused, Message: fmt.Sprintf("%s cannot be kept without plugins: its type, %s, has no name outside its package", v.Name, v.TypeName()),
			Detail: []string{"Use it within one block, { … }, or give it straight from a function's call."}}
	}
	w.declare("var %s = %s", strings.Join(names, ", "), witness)
}

func (s *section) specOf(v *typecheck.Variable) *ast.ValueSpec {
	part := s.Parts[slices.IndexFunc(s.Parts, func(part typecheck.Part) bool { return part.Variable == v })]
	return part.Node.(*ast.GenDecl).Specs[0].(*ast.ValueSpec)
}

// plainText tells versions of a type apart, without writing anything: a method may name the variable
// that is being declared.
func (s *section) plainText(t ast.Expr) (versions string) {
	for n := range ast.Preorder(t) {
		if name, ok := n.(*ast.Ident); ok && s.parts[s.Info.Uses[name]] != nil {
			versions += s.nameOf(s.Info.Uses[name]) + " "
		}
	}
	return versions
}

// view returns how the section refers to a variable. If its type has gained methods since, the same
// memory is seen as the type's new version, as a plugin sees it.
func (s *section) view(v *typecheck.Variable) string {
	if s.w.store(v, s); s.views[v] != "" {
		return s.views[v]
	}
	s.views[v] = v.Unique()
	if t := s.specOf(v).Type; t != nil && s.plainText(t) != s.w.storage[v] {
		pointer := s.w.fresh(v.Unique())
		s.views[v] = "(*" + pointer + ")"
		s.w.declare("var %s = (*%s)(%s.Pointer(&%s))", pointer, s.text(t), s.Alias("unsafe", "unsafe"), v.Unique())
	}
	return s.views[v]
}

// witness returns an expression that has the type of e, but does nothing. That is the only way to
// declare a variable whose type a package does not export.
func (s *section) witness(e ast.Expr) (string, bool) {
	call, isCall := ast.Unparen(e).(*ast.CallExpr)
	if !isCall {
		return s.text(e), s.isHarmless(e)
	}
	signature, ok := s.Info.TypeOf(call.Fun).(*types.Signature)
	if !ok || !s.Info.Types[call.Fun].IsValue() {
		return "", false
	}
	function, parameters := s.text(call.Fun), signature.Params().Len()
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok && s.Info.Selections[selector] != nil && s.Info.Selections[selector].Kind() == types.MethodVal {
		receiver, nameable := s.Spell(s.Info.Uses[selector.Sel].(*types.Func).Signature().Recv().Type())
		if !nameable || s.Info.Uses[selector.Sel].Pkg() == s.Pkg {
			return "", false
		}
		function, parameters = "("+receiver+")."+selector.Sel.Name, parameters+1
	} else if !s.isHarmless(call.Fun) {
		return "", false
	}
	var all, in, out []string
	for i := range parameters + signature.Results().Len() {
		name := fmt.Sprint("T", i)
		switch all = append(all, name); {
		case i >= parameters:
			out = append(out, "_ "+name)
		case i == parameters-1 && signature.Variadic():
			in = append(in, "..."+name)
		default:
			in = append(in, name)
		}
	}
	zeros, results := s.w.fresh("zeros"), strings.Join(out, ", ")
	s.w.declare("func %s[%s any](func(%s) (%s)) (%[4]s) { return }", zeros, strings.Join(all, ", "), strings.Join(in, ", "), results)
	return zeros + "(" + function + ")", true
}

// isHarmless reports whether an expression can be evaluated while every variable is zero.
func (s *section) isHarmless(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		switch n := n.(type) {
		case *ast.Ident:
			if _, isGenericFunc := s.Info.Instances[n].Type.(*types.Signature); isGenericFunc {
				return false
			}
		case *ast.SelectorExpr:
			if selection := s.Info.Selections[n]; selection != nil && (selection.Indirect() || selection.Kind() != types.FieldVal) {
				return false
			}
		case *ast.UnaryExpr:
			if n.Op == token.ARROW {
				return false
			}
		case *ast.BasicLit, *ast.CompositeLit, *ast.KeyValueExpr, *ast.ParenExpr, *ast.ArrayType, *ast.MapType:
		default:
			return false
		}
	}
	return true
}
