package gonb

import (
	"fmt"
	"go/scanner"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/engine"
)

// plan turns a cell into requests. GoNB runs a cell's commands first and then its Go; sending
// each command alone lets the first that fails stop the rest.
func plan(cell engine.Cell) ([]step, error) {
	parsed := cell.Parts()
	if parsed.Foreign {
		return []step{{cell: cell, code: cell.Source, kind: foreign, line: 1}}, nil
	}
	source, lines := strings.Split(cell.Source, "\n"), strings.Split(goForGoNB(parsed), "\n")
	var steps []step
	password := false
	for _, command := range parsed.Commands {
		s := step{cell: cell, line: command.Line, password: password}
		switch {
		case command.Shell:
			rest, inTemp := strings.CutPrefix(command.Args, "*")
			s.kind, s.code, password = shell, "!", false
			if inTemp {
				s.code += "*"
			}
			s.code += `. "$LECTERN_DIR/bin/attach"; ` + rest + " " // the space keeps a last \ from joining lines
			steps = append(steps, s)
		case command.StartsMain() || slices.Contains(cellsrc.OwnProgram, command.Name):
			copy(lines[command.Line-1:], source[command.Line-1:][:command.Lines])
		case command.Name == "with_inputs" || command.Name == "with_password":
			password = command.Name == "with_password" // every program is asked for its input
		case slices.Contains(cellsrc.Magics, command.Name):
			s.kind, s.code = magic, "%"+command.Name+" "+command.Args+" "
			steps = append(steps, s)
		default:
			return nil, &engine.Failure{Name: engine.CommandError, Cell: cell.Number, Line: command.Line, Message: unknown(command.Name)}
		}
	}
	if code := strings.Join(lines, "\n"); len(parsed.Chunks) > 0 || parsed.MainLine > 0 ||
		parsed.Has(cellsrc.OwnProgram...) {
		steps = append(steps, step{cell: cell, code: code, kind: program, password: password, capture: parsed.Has("capture")})
	}
	return steps, nil
}

func unknown(name string) string {
	switch {
	case name == "":
		return "a line that starts with % must name a magic; %help lists them"
	case cellsrc.Parse("%" + name).Foreign:
		return fmt.Sprintf("%%%s must be the first line of its cell", name)
	}
	return fmt.Sprintf("unknown magic %%%s; %%help lists them", name)
}

// declarationsOf keeps the lines of a cell that GoNB remembers, in their places.
func declarationsOf(cell engine.Cell) step {
	parsed := cell.Parts()
	var code strings.Builder
	line := 1
	for _, chunk := range cellsrc.Parse(goAboveMain(parsed)).Chunks {
		if chunk.Kind == cellsrc.Statement || chunk.IsMain() {
			continue
		}
		if chunk.Line == line && code.Len() > 0 {
			code.WriteString("; ")
		}
		code.WriteString(strings.Repeat("\n", chunk.Line-line) + chunk.Text)
		line = chunk.Line + strings.Count(chunk.Text, "\n")
	}
	return step{cell: cell, code: code.String(), kind: declaration}
}

func goAboveMain(parsed cellsrc.Cell) string {
	lines := strings.Split(goForGoNB(parsed), "\n")
	if parsed.MainLine > 0 {
		lines = lines[:parsed.MainLine]
	}
	return strings.Join(lines, "\n")
}

// goForGoNB returns the cell's Go with the same meaning and line numbers, but without what GoNB
// would refuse, die of or silently drop: a package clause, line directives, and lines of a raw
// string or a comment that look like commands.
func goForGoNB(parsed cellsrc.Cell) string {
	code := parsed.Go
	if len(parsed.Chunks) > 0 && slices.Equal(strings.Fields(parsed.Chunks[0].Text), []string{"package", "main"}) {
		clause := parsed.Chunks[0]
		code = code[:clause.Offset] + strings.TrimPrefix(code[clause.Offset+len(clause.Text):], ";")
	}
	if len(parsed.Disguised) == 0 && !strings.Contains(code, "//line ") && !strings.Contains(code, "/*line ") {
		return code
	}
	code = strings.ReplaceAll(code, "\r", "")
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(code))
	s.Init(file, []byte(code), nil, scanner.ScanComments)
	var out strings.Builder
	done := 0
	for pos, kind, text := s.Scan(); kind != token.EOF; pos, kind, text = s.Scan() {
		first, breaks := file.PositionFor(pos, false).Line, strings.Count(text, "\n")
		directive := kind == token.COMMENT && strings.HasPrefix(text[2:], "line ")
		if kind == token.SEMICOLON || !directive && !slices.ContainsFunc(parsed.Disguised, func(line int) bool { return first < line && line <= first+breaks }) {
			continue
		}
		out.WriteString(code[done:file.Offset(pos)])
		if value, err := strconv.Unquote(text); err == nil {
			out.WriteString("(" + strings.Repeat("\n", breaks) + strconv.Quote(value) + ")")
		} else {
			out.WriteString(text[:2] + " " + strings.ReplaceAll(text[2:], "\n", "\n "))
		}
		done = file.Offset(pos) + len(text)
	}
	return out.String() + code[done:]
}
