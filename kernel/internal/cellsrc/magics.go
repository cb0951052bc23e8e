package cellsrc

import (
	"slices"
	"strings"
)

// The magics, by what they do. A name is written without its first %.
var (
	// OwnProgram magics ask for a program that GoNB builds.
	OwnProgram = strings.Fields("args test exec wasm capture")
	// Shared magics are lectern's own, or concern scratch cells as well as GoNB.
	Shared = strings.Fields("vars engine trace reset rm remove cd env goflags help")
	// Alone magics are GoNB's, and have nothing to do with the cell's Go.
	Alone = strings.Fields("widgets widgets_hb autoget noautoget version ls list track untrack goworkfix")
	// Portable magics need no computer, so they work in the page.
	Portable = strings.Fields("% main args env reset rm remove trace")
	// Magics holds them all, but for those that give a whole cell to another program.
	Magics = slices.Concat(OwnProgram, Shared, Alone, strings.Fields("% main with_inputs with_password"))
)

// Removed returns the names that a %rm forgets, and none for any other command.
func (c Command) Removed() []string {
	if c.Name == "rm" || c.Name == "remove" {
		return strings.Fields(c.Args)
	}
	return nil
}

// Resets reports whether the command forgets every name.
func (c Command) Resets() bool { return c.Name == "reset" && c.Args == "" }
