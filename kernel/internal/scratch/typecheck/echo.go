package typecheck

import (
	"go/ast"
	"go/types"
	"strings"
)

// PNGPath is the package that the echo of an image needs.
const PNGPath = "image/png"

// echoed returns the type of the cell's last expression, or nil if it shows none.
func (u *Unit) echoed() types.Type {
	if len(u.Steps) == 0 || !strings.HasPrefix(u.Steps[len(u.Steps)-1].text, Hook+".Echo(") {
		return nil
	}
	call := u.Steps[len(u.Steps)-1].Statement.(*ast.ExprStmt).X.(*ast.CallExpr)
	return u.Info.TypeOf(call.Args[0])
}

// EchoesNamed reports whether the cell echoes a value that lib/show might have a picture for.
func (u *Unit) EchoesNamed() bool {
	t := u.echoed()
	if t == nil {
		return false
	}
	for part := range Components(t, true) {
		if _, named := part.(*types.Named); named || types.IsInterface(part) {
			return true
		}
	}
	return false
}

// EchoesImage reports whether the cell echoes a value that might be an image.Image. An interface of
// another kind counts only in a notebook that has named package image: the encoder takes time to load.
func (u *Unit) EchoesImage() bool {
	t := u.echoed()
	if t == nil {
		return false
	}
	return types.NewMethodSet(t).Lookup(nil, "ColorModel") != nil || types.IsInterface(t) && u.Draft.aliases["image"] != ""
}
