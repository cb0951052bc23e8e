package compose

import (
	"go/ast"
	"slices"

	"lectern/kernel/internal/scratch/typecheck"
)

// uses are the names that a declaration takes from outside itself, and its own. They are found
// from the syntax alone, as goimports finds them: code that has not been vouched for is type
// checked only by the compiler, in the sandbox.
type uses struct {
	refs     []ref    // in order
	fields   []string // of the structs that it declares
	embedded []string // types that those embed
}

// A ref is one appearance of a name that no local declaration explains.
type ref struct {
	name     string
	offset   int
	role     role
	declares bool   // this is where the name is declared
	selector string // the x of name.x
	owner    string // for a key, the name of the literal's type, if that is written
	call     call   // if name.x(…) is a statement
}

type role int

const (
	plain  role = iota
	key         // in a composite literal that may or may not be a struct
	member      // a field or method
)

func findUses(file *ast.File) (u uses) {
	unresolved := map[*ast.Ident]bool{}
	for _, ident := range file.Unresolved { //nolint:staticcheck // see uses
		unresolved[ident] = true
	}
	topLevel := func(ident *ast.Ident) bool {
		return ident.Obj != nil && ident.Obj == file.Scope.Lookup(ident.Name) //nolint:staticcheck // see uses
	}
	special := map[*ast.Ident]ref{} // noted by a node for a name inside it
	calls := map[*ast.Ident]call{}
	ast.Inspect(file.Decls[0], func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			special[node.Sel] = ref{role: member}
			if base, ok := node.X.(*ast.Ident); ok && base.Obj == nil {
				special[base] = ref{selector: node.Sel.Name}
			}
		case *ast.CompositeLit:
			for _, element := range node.Elts {
				if name := keyName(element); name != nil && (name.Obj == nil || topLevel(name)) {
					special[name] = keyRef(node.Type)
				}
			}
		case *ast.BlockStmt:
			noteCalls(node.List, calls)
		case *ast.CaseClause:
			noteCalls(node.Body, calls)
		case *ast.StructType:
			u.addFields(node)
		case *ast.Ident:
			if r, noted := special[node]; noted || unresolved[node] || topLevel(node) {
				r.name, r.offset, r.call = node.Name, offset(node.Pos()), calls[node]
				r.declares = topLevel(node) && node.Obj.Pos() == node.Pos() //nolint:staticcheck // see uses
				u.refs = append(u.refs, r)
			}
		}
		return true
	})
	slices.SortFunc(u.refs, func(a, b ref) int { return a.offset - b.offset })
	return u
}

func (u *uses) addFields(s *ast.StructType) {
	for _, field := range s.Fields.List {
		for _, name := range field.Names {
			u.fields = append(u.fields, name.Name)
		}
		if field.Names == nil {
			u.embedded = append(u.embedded, typecheck.BaseName(field.Type))
		}
	}
}

func keyName(element ast.Expr) *ast.Ident {
	pair, ok := element.(*ast.KeyValueExpr)
	if !ok {
		return nil
	}
	name, _ := pair.Key.(*ast.Ident)
	return name
}

func keyRef(literalType ast.Expr) ref {
	if isContainer(literalType) {
		return ref{role: plain}
	}
	return ref{role: key, owner: typecheck.BaseName(literalType)}
}

func isContainer(t ast.Expr) bool {
	switch t.(type) {
	case *ast.MapType, *ast.ArrayType:
		return true
	}
	return false
}

func (u uses) mentions(name string) bool {
	return slices.ContainsFunc(u.refs, func(r ref) bool { return r.name == name && r.role != member })
}
