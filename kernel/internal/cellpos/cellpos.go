// Package cellpos turns what the compiler and the runtime say about a generated program into what
// they would say about the cells that it was made from. A position in a cell is written cell-N:LINE;
// a program gets such positions from Directive.
package cellpos

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Mark is a letter that nobody types. Generated names hold it, perhaps followed by a number.
const Mark = "ᐧ"

// CellFunc starts the name of a generated function whose body is a cell's statements.
const CellFunc = Mark + "cell"

var (
	marks    = regexp.MustCompile(Mark + `\d*`)
	position = regexp.MustCompile(`(?:[^\s(]*/)?\bcell-(\d+):(\d+)(?::\d+)?`)
)

// Clean gives generated names back the form in which the user wrote them.
func Clean(text string) string { return marks.ReplaceAllString(text, "") }

// A Place is a line of a cell. Its zero value is nowhere.
type Place struct{ Cell, Line int }

func (p Place) String() string { return fmt.Sprintf("cell %d, line %d", p.Cell, p.Line) }

// Position is the place as the compiler and the runtime write it.
func (p Place) Position() string { return fmt.Sprintf("cell-%d:%d", p.Cell, p.Line) }

// Directive returns the source after which the compiler counts from a line of a cell.
func Directive(cell, line int) string {
	return "\n//line " + Place{cell, max(line, 1)}.Position() + "\n"
}

// PlaceIn returns the first place that the text has a position for.
func PlaceIn(text string) (p Place) {
	if match := position.FindStringSubmatch(text); match != nil {
		p.Cell, _ = strconv.Atoi(match[1])
		p.Line, _ = strconv.Atoi(match[2])
	}
	return p
}

// Readable returns a message without generated names and positions.
func Readable(message string) string {
	return position.ReplaceAllStringFunc(Clean(message), func(text string) string { return PlaceIn(text).String() })
}

// Sources are the texts of cells, by number.
type Sources map[int]string

// Quote returns a line as a failure's detail shows it, or nil if there is none.
func (s Sources) Quote(p Place) []string {
	if lines := strings.Split(s[p.Cell], "\n"); 0 < p.Line && p.Line <= len(lines) {
		return []string{"    " + Clean(strings.TrimSpace(lines[p.Line-1]))}
	}
	return nil
}
