// Package declared says which names a Go file declares.
package declared

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// Names returns a name for each declaration, with "T.M" for a method.
// It leaves out _ and init, which a package may declare many times.
func Names(file *ast.File) (names []string) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			name := n.Name.Name
			if n.Recv.NumFields() > 0 {
				name = strings.TrimPrefix(types.ExprString(n.Recv.List[0].Type), "*") + "." + name
			}
			names = append(names, name)
		case *ast.TypeSpec:
			names = append(names, n.Name.Name)
		case *ast.ValueSpec:
			for _, name := range n.Names {
				names = append(names, name.Name)
			}
		}
		return false
	})
	return slices.DeleteFunc(names, func(name string) bool { return name == "_" || name == "init" })
}
