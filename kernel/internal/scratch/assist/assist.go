// Package assist helps someone who is writing a cell: it completes names, describes them, and formats.
// It starts no process and reads no file, so a kernel and the published page share it.
package assist

import (
	"strings"
	"unicode"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/typecheck"
)

// A Cell is one that is being written, in its session.
type Cell struct {
	Source string
	Cursor int // in bytes

	Scope        *typecheck.Scope
	Sources      cellpos.Sources // of the cells that made the scope
	Packages     typecheck.Packages
	PackageNames []string // those to offer
}

func inName(r rune) bool    { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
func outOfName(r rune) bool { return !inName(r) }

// operandStart finds where the operand at the end of the text begins: a name, with any selections,
// calls and indices.
func operandStart(text string) int {
	depth := 0
	return len(strings.TrimRightFunc(text, func(r rune) bool {
		switch r {
		case ')', ']', '}':
			depth++
		case '(', '[', '{':
			depth--
			return depth >= 0
		}
		return depth > 0 || r == '.' || inName(r)
	}))
}

// scope adds to the session's names the functions, types and constants below the cursor.
func (c Cell) scope() *typecheck.Scope {
	line := 1 + strings.Count(c.Source[:c.Cursor], "\n")
	below := typecheck.Keeping(engine.Cell{Source: c.Source}, func(chunk cellsrc.Chunk) bool {
		return chunk.Line > line && chunk.Kind != cellsrc.Statement && chunk.Kind != cellsrc.Var && chunk.Parses()
	}, false)
	if d, err := c.Scope.Draft(below, c.Packages, true); err == nil {
		return d.Scope
	}
	return c.Scope
}

func (c Cell) look(text string, start int) typecheck.Sight {
	return c.scope().LookAt(text, start, c.Packages)
}
