package typecheck

import (
	"go/types"
	"iter"
	"slices"
)

// TypeName is the variable's type as the user would write it.
func (v *Variable) TypeName() string { return Clean(types.TypeString(v.Type, Plainly)) }

// Plainly qualifies names as the user would.
func Plainly(pkg *types.Package) string {
	if pkg.Path() == "main" {
		return ""
	}
	return pkg.Name()
}

// typeText spells a type for generated source, if it has a spelling that package main may use.
func (s *Scope) typeText(t types.Type) (string, bool) {
	if !Nameable(t) {
		return "", false
	}
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg.Path() == "main" {
			return ""
		}
		return s.alias(pkg.Path(), pkg.Name())
	}), true
}

// Nameable reports whether the type can be written at the top level of package main.
func Nameable(t types.Type) bool {
	hidden := func(o types.Object) bool { return o.Pkg() != nil && o.Pkg().Path() != "main" && !o.Exported() }
	for part := range Components(t, false) {
		switch part := part.(type) {
		case *types.TypeParam:
			return false
		case interface{ Obj() *types.TypeName }:
			if o := part.Obj(); hidden(o) || o.Pkg() != nil && o.Parent() != o.Pkg().Scope() && o.Pkg().Path() == "main" {
				return false
			}
		case *types.Struct:
			for field := range part.Fields() {
				if hidden(field) {
					return false
				}
			}
		case *types.Interface:
			for method := range part.ExplicitMethods() {
				if hidden(method) {
					return false
				}
			}
		}
	}
	return true
}

// Components yields a type and those that it is written with and, if deep, those behind names too.
func Components(t types.Type, deep bool) iter.Seq[types.Type] {
	return func(yield func(types.Type) bool) {
		seen := map[types.Type]bool{}
		for queue := []types.Type{t}; len(queue) > 0; queue = queue[1:] {
			if t := queue[0]; !seen[t] {
				if seen[t] = true; !yield(t) {
					return
				}
				queue = append(queue, Parts(t)...)
				if deep {
					queue = append(queue, t.Underlying())
				}
			}
		}
	}
}

// Parts returns the types that one is written with.
func Parts(t types.Type) (parts []types.Type) {
	switch t := t.(type) {
	case *types.Map:
		return []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		return []types.Type{t.Elem()}
	case interface{ TypeArgs() *types.TypeList }:
		return slices.Collect(t.TypeArgs().Types())
	case *types.Signature:
		return []types.Type{t.Params(), t.Results()}
	case *types.Tuple:
		for v := range t.Variables() {
			parts = append(parts, v.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			parts = append(parts, field.Type())
		}
	case *types.Interface:
		for method := range t.ExplicitMethods() {
			parts = append(parts, method.Type())
		}
		for embedded := range t.EmbeddedTypes() {
			parts = append(parts, embedded)
		}
	}
	return parts
}

// HoldsCode reports whether a value of the type can lead to a func, to a goroutine, or to a value of any type.
func HoldsCode(t types.Type) bool {
	return HasPart(t, true, func(part types.Type) bool {
		return Is[*types.Signature](part) || Is[*types.Interface](part) || Is[*types.Chan](part)
	})
}

// HoldsFunc reports whether the type has a func outside any interface.
func HoldsFunc(t types.Type) bool {
	seen := map[types.Type]bool{}
	var holds func(types.Type) bool
	holds = func(t types.Type) bool {
		if seen[t] || types.IsInterface(t) {
			return false
		}
		seen[t] = true
		return Is[*types.Signature](t.Underlying()) || slices.ContainsFunc(Parts(t.Underlying()), holds)
	}
	return holds(t)
}

// HoldsReference reports whether a copy of a value of the type may share memory with the original.
func HoldsReference(t types.Type) bool {
	return HasPart(t, true, func(part types.Type) bool {
		switch part := part.(type) {
		case *types.Basic:
			return part.Kind() == types.UnsafePointer
		case *types.Array, *types.Struct, *types.Tuple, *types.Named, *types.Alias:
			return false
		}
		return true
	})
}

// HasPart reports whether any of the type's Components is of a kind.
func HasPart(t types.Type, deep bool, is func(types.Type) bool) bool {
	if basic, ok := t.(*types.Basic); ok { // the commonest case, spared the search
		return is(basic)
	}
	for part := range Components(t, deep) {
		if is(part) {
			return true
		}
	}
	return false
}

// Is reports whether the type is a T.
func Is[T types.Type](t types.Type) bool {
	_, ok := t.(T)
	return ok
}

// IsMap reports whether the type is a map's, or a type parameter that stands only for maps.
func IsMap(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Interface:
		return t.NumEmbeddeds() == 1 && IsMap(t.EmbeddedType(0))
	case *types.Union:
		return t.Len() == 1 && IsMap(t.Term(0).Type())
	}
	return Is[*types.Map](t.Underlying())
}
