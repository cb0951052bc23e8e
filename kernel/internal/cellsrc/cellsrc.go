// Package cellsrc takes a code cell apart as GoNB reads it: commands, declarations, the body of
// main, and the loose statements that only a scratch cell may have. It accepts any text, and
// leaves it to the compiler to say what is wrong.
package cellsrc

import (
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// CommentPrefix lets a command stand in a Go file: GoNB reads "//gonb:%%" as "%%".
const CommentPrefix = "//gonb:"

// A Command is a magic or a shell line.
type Command struct {
	Line, Lines int    // its first line, from 1, and how many it takes with continuations
	Shell       bool   // it starts with !
	Name        string // a magic's first word without the first %: "env", or "%" for %%
	Args        string // the rest; for a shell line, everything after the !
}

// StartsMain reports whether the lines below the command are the body of main.
func (c Command) StartsMain() bool { return !c.Shell && (c.Name == "%" || c.Name == "main") }

// A Cell is the parts of a code cell.
type Cell struct {
	// Foreign is set when the first line gives the cell to another program, as %%bash does.
	// That line is then the only command, and there is no Go.
	Foreign  bool
	Commands []Command
	// Go is the source with each command's lines left empty, so that line numbers hold.
	Go string
	// Chunks are the top-level pieces of Go above any %% line.
	Chunks []Chunk
	// MainLine is the line of the first %% or %main, or 0. Main is the Go below it.
	MainLine int
	Main     string
	// Disguised lists lines inside raw strings and comments that GoNB would take for commands.
	Disguised []int
}

var foreignMagics = []string{"%writefile", "%script", "%bash", "%sh", "%gx"}

// Parse takes a cell apart.
func Parse(source string) Cell {
	lines := strings.Split(source, "\n")
	if isCommand(lines[0]) {
		if first := readCommand(lines, 0); !first.Shell && slices.Contains(foreignMagics, first.Name) {
			return Cell{Foreign: true, Commands: []Command{first}}
		}
	}
	var cell Cell
	closer := "" // what ends the raw string or comment that is open
	for i := 0; i < len(lines); i++ {
		if closer != "" || !isCommand(lines[i]) {
			if isCommand(lines[i]) {
				cell.Disguised = append(cell.Disguised, i+1)
			}
			closer = stillOpen(lines[i], closer)
			continue
		}
		command := readCommand(lines, i)
		cell.Commands = append(cell.Commands, command)
		if command.StartsMain() && cell.MainLine == 0 {
			cell.MainLine = command.Line
		}
		clear(lines[i : i+command.Lines])
		i += command.Lines - 1
	}
	cell.Go = strings.Join(lines, "\n")
	top := cell.Go
	if cell.MainLine > 0 {
		top, cell.Main = strings.Join(lines[:cell.MainLine], "\n"), strings.Join(lines[cell.MainLine:], "\n")
	}
	cell.Chunks = split(top)
	return cell
}

// Has reports whether the cell holds a magic with one of the names.
func (c Cell) Has(names ...string) bool {
	return slices.ContainsFunc(c.Commands, func(m Command) bool { return !m.Shell && slices.Contains(names, m.Name) })
}

// Env returns what the cell's %env lines set, as NAME=value.
func (c Cell) Env() (env []string) {
	for _, command := range c.Commands {
		if end := strings.IndexAny(command.Args, "= "); command.Name == "env" && end > 0 {
			env = append(env, command.Args[:end]+"="+strings.Trim(command.Args[end+1:], ` "`))
		}
	}
	return env
}

// Args returns the arguments that the cell gives its program.
func (c Cell) Args() (args []string) {
	for _, command := range c.Commands {
		if command.StartsMain() || command.Name == "args" {
			args = append(args, strings.Fields(command.Args)...)
		}
	}
	return args
}

// HasStatements reports whether there is a statement or an expression outside any function.
func (c Cell) HasStatements() bool {
	return slices.ContainsFunc(c.Chunks, func(k Chunk) bool { return k.Kind == Statement })
}

// IsProgram reports whether GoNB would run code of the cell's own: a main or tests.
func (c Cell) IsProgram() bool {
	return c.Has("%", "main", "exec", "test", "wasm") || c.HasMain()
}

// HasMain reports whether the cell declares a func main.
func (c Cell) HasMain() bool { return slices.ContainsFunc(c.Chunks, Chunk.IsMain) }

// HasBody reports whether there is any Go below a %% line.
func (c Cell) HasBody() bool { return len(Parse(c.Main).Chunks) > 0 }

// Unfinished reports whether the cell ends inside a bracket, a raw string or a comment, or after
// an operator, so that a prompt should wait for more.
func (c Cell) Unfinished() bool {
	closer := ""
	for line := range strings.SplitSeq(c.Go, "\n") {
		closer = stillOpen(line, closer)
	}
	depth, last := 0, token.SEMICOLON
	for _, t := range scan(c.Go) {
		depth, last = depth+nesting(t.kind), t.kind
	}
	return closer != "" || depth > 0 || depth == 0 && last != token.SEMICOLON && last.IsOperator()
}

// Malformed reports whether the cell's Go has a syntax error.
func (c Cell) Malformed() bool {
	main := Chunk{Kind: Statement, Text: c.Main}
	return !main.Parses() || slices.ContainsFunc(c.Chunks, func(k Chunk) bool { return k.Kind != Package && !k.Parses() })
}

func isCommand(line string) bool {
	line = strings.TrimPrefix(line, CommentPrefix)
	return len(line) > 1 && (line[0] == '%' || line[0] == '!')
}

func readCommand(lines []string, at int) Command {
	var parts []string
	for _, line := range lines[at:] {
		line, continued := strings.CutSuffix(strings.TrimPrefix(line, CommentPrefix), `\`)
		if parts = append(parts, line); !continued {
			break
		}
	}
	command, text := Command{Line: at + 1, Lines: len(parts)}, strings.Join(parts, " ")
	command.Shell, command.Args = text[0] == '!', strings.TrimSpace(text[1:])
	if !command.Shell {
		command.Name, command.Args = command.Args, ""
		if end := strings.IndexAny(command.Name, " \t"); end >= 0 {
			command.Name, command.Args = command.Name[:end], strings.TrimSpace(command.Name[end:])
		}
	}
	return command
}

// stillOpen returns what must close the raw string or comment that is open after the line, given
// the same for before it.
func stillOpen(line, closer string) string {
	if closer != "" {
		var closed bool
		if _, line, closed = strings.Cut(line, closer); !closed {
			return closer
		}
	}
	if !strings.Contains(line, "`") && !strings.Contains(line, "/*") {
		return ""
	}
	var s scanner.Scanner
	closer = ""
	s.Init(token.NewFileSet().AddFile("", -1, len(line)), []byte(line), func(_ token.Position, problem string) {
		switch problem {
		case "raw string literal not terminated":
			closer = "`"
		case "comment not terminated":
			closer = "*/"
		}
	}, 0)
	for {
		if _, kind, _ := s.Scan(); kind == token.EOF {
			return closer
		}
	}
}
