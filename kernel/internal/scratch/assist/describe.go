package assist

import (
	"go/types"
	"slices"
	"strconv"
	"strings"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/scratch/typecheck"
)

// A Description says what a name means.
type Description struct {
	Declaration string // "" if the name means nothing
	Comment     string // above one of the notebook's own, with its slashes
	// Path and Name say where the documentation is of anything else. A method's name is T.M, and a package has none.
	Path, Name string
}

// Describe describes the name at the cursor. Among a call's arguments it describes the function, unless the name
// is itself a function's, a type's or a package's.
func (c Cell) Describe() Description {
	text := c.toEndOfName()
	sight := c.look(text, operandStart(text))
	switch sight.Object.(type) {
	case *types.Func, *types.TypeName, *types.Builtin:
	default:
		for _, open := range slices.Backward(cellpos.OpenBrackets(text)) {
			if sight.Package != nil || text[open] == '{' && sight.Object != nil {
				break
			}
			if callee := text[:open]; text[open] == '(' && operandStart(callee) < open {
				if called := c.look(callee, operandStart(callee)); called.Object != nil {
					sight = called
					break
				}
			}
		}
	}
	return c.describe(sight)
}

// DescribeName describes the name at the cursor, wherever it stands.
func (c Cell) DescribeName() Description {
	text := c.toEndOfName()
	return c.describe(c.look(text, operandStart(text)))
}

func (c Cell) toEndOfName() string {
	return c.Source[:c.Cursor+strings.IndexFunc(c.Source[c.Cursor:]+" ", outOfName)]
}

func (c Cell) describe(sight typecheck.Sight) Description {
	_, isFunc := sight.Object.(*types.Func)
	switch {
	case sight.Package != nil:
		return Description{Declaration: "import " + strconv.Quote(sight.Package.Path()), Path: sight.Package.Path()}
	case sight.Object == nil:
		return Description{}
	case sight.Decl != nil && (isFunc || sight.Object.Parent() == sight.Main.Scope()):
		source := c.Source
		if sight.Decl.Cell != 0 {
			source = c.Sources[sight.Decl.Cell]
		}
		return Description{Declaration: typecheck.Clean(sight.Decl.Text), Comment: commentAbove(source, sight.Decl.Line)}
	}
	path, name := documented(sight.Object)
	declaration := types.ObjectString(sight.Object, typecheck.Plainly)
	return Description{Declaration: typecheck.Clean(declaration), Path: path, Name: name}
}

func commentAbove(source string, line int) (comment string) {
	lines := strings.Split(source, "\n")
	for _, text := range slices.Backward(lines[:min(line-1, len(lines))]) {
		if !strings.HasPrefix(text, "//") || strings.HasPrefix(text, "//gonb:") {
			break
		}
		comment = text + "\n" + comment
	}
	return comment
}

// documented returns what "go doc" calls the object, if it knows it.
func documented(object types.Object) (path, name string) {
	if object.Pkg() == nil {
		return "builtin", object.Name()
	}
	if object.Pkg().Path() == "main" {
		return "", ""
	}
	if method, ok := object.(*types.Func); ok && method.Signature().Recv() != nil {
		for part := range typecheck.Components(method.Signature().Recv().Type(), false) {
			if named, ok := part.(*types.Named); ok {
				return object.Pkg().Path(), named.Obj().Name() + "." + object.Name()
			}
		}
	}
	if object.Parent() != object.Pkg().Scope() {
		return "", ""
	}
	return object.Pkg().Path(), object.Name()
}
