package assist

import (
	"go/format"
	"go/parser"
	"strings"

	"lectern/kernel/internal/cellsrc"
)

// Format returns a cell as gofmt would write it, with its commands as they are.
// It is not ok if the cell does not parse.
func Format(source string) (formatted string, ok bool) {
	cell := cellsrc.Parse(source)
	if cell.Foreign {
		return source, true
	}
	lines, done := strings.SplitAfter(source, "\n"), 0
	for _, command := range append(cell.Commands, cellsrc.Command{Line: len(lines) + 1}) {
		start := command.Line - 1
		text, ok := formatGo(strings.Join(lines[done:start], ""))
		if !ok {
			return "", false
		}
		done = min(start+command.Lines, len(lines))
		formatted += text + strings.Join(lines[start:done], "")
	}
	// A negation that has lost its indent would be taken for a command.
	return formatted, len(cellsrc.Parse(formatted).Commands) == len(cell.Commands)
}

// formatGo keeps what gofmt does not know of a cell's last statement: a list of values to show,
// and a semicolon to show none.
func formatGo(source string) (string, bool) {
	const asStatement = "_ = "
	last := lastChunk(source)
	isLoose := last.Text != "" && last.Kind == cellsrc.Statement
	isQuiet := isLoose && strings.HasPrefix(strings.TrimSpace(source[last.Offset+len(last.Text):]), ";")
	_, notList := parser.ParseExpr("f(" + last.Text + ")")
	isList := isLoose && !last.Parses() && notList == nil
	if isList {
		source = source[:last.Offset] + asStatement + source[last.Offset:]
	}
	var formatted string
	for _, run := range runsOf(source) {
		code := strings.TrimSpace(run)
		text, err := format.Source([]byte(code))
		if err != nil {
			return "", false
		}
		if formatted != "" && !strings.HasSuffix(formatted, "\n") { // it followed a semicolon
			formatted += "\n"
		}
		before, after, _ := strings.Cut(run, code)
		formatted += blankLines(before) + string(text) + blankLines(after)
	}
	last = lastChunk(formatted)
	if end := last.Offset + len(last.Text); isQuiet {
		formatted = formatted[:end] + ";" + formatted[end:]
	}
	if isList {
		formatted = formatted[:last.Offset] + formatted[last.Offset+len(asStatement):]
	}
	return formatted, true
}

func blankLines(space string) string { return strings.Repeat("\n", min(2, strings.Count(space, "\n"))) }

func lastChunk(source string) cellsrc.Chunk {
	chunks := cellsrc.Parse(source).Chunks
	if len(chunks) == 0 {
		return cellsrc.Chunk{}
	}
	return chunks[len(chunks)-1]
}

// runsOf cuts the source between statements and functions or imports, since gofmt takes either, but not both.
func runsOf(source string) (runs []string) {
	start, inBody := 0, false
	for _, chunk := range cellsrc.Parse(source).Chunks {
		fitsBoth := chunk.Kind == cellsrc.Const || chunk.Kind == cellsrc.Type || chunk.Kind == cellsrc.Var
		if !fitsBoth && inBody != (chunk.Kind == cellsrc.Statement) {
			runs, start, inBody = append(runs, source[start:chunk.Offset]), chunk.Offset, !inBody
		}
	}
	return append(runs, source[start:])
}
