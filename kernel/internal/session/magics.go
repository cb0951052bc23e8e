package session

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
)

const scratchHelp = `Scratch cells add three magics:
  %trace   run the cell, and then step through it
  %vars    list the scratch variables
  %engine  say which engine ran the last cell: yaegi, compiled, replay or gonb
%reset and %rm also forget scratch variables.
`

// runCommands runs a cell's magics and shell lines, and returns what is left of it. As on GoNB,
// commands come before the Go.
func (s *Session) runCommands(ctx context.Context, cell engine.Cell, front engine.Front) (engine.Cell, error) {
	lines, parsed := strings.Split(cell.Source, "\n"), cell.Parts()
	input := "" // %with_password holds for the next command
	for _, command := range parsed.Commands {
		own := lines[command.Line-1:][:command.Lines]
		if command.StartsMain() || slices.Contains(cellsrc.OwnProgram, command.Name) {
			continue
		}
		if strings.HasPrefix(command.Name, "with_") {
			input = own[0]
			continue
		}
		above := strings.Repeat("\n", command.Line-1)
		alone := engine.Cell{Source: input + above + strings.Join(own, "\n"), Number: cell.Number}
		if err := s.runCommand(ctx, command, alone, front); err != nil {
			return cell, err
		}
		clear(own)
	}
	cell.Source = strings.Join(lines, "\n")
	return cell.Parsed(), nil
}

func (s *Session) runCommand(ctx context.Context, command cellsrc.Command, cell engine.Cell, front engine.Front) error {
	switch command.Name {
	case "vars":
		return s.scratch.ListVariables(ctx, front)
	case "trace":
		return nil
	case "engine":
		front.Output(notebook.Stdout(cmp.Or(s.lastRoute, "no cell has run yet") + "\n"))
		return nil
	case "reset":
		if command.Resets() {
			s.scratch.Reset()
			s.lastMain = engine.Cell{}
		}
	case "rm", "remove":
		return s.remove(ctx, command.Removed(), cell.Number, front)
	case "goflags":
		s.router.CustomBuild, s.goflags = true, cmp.Or(command.Args, s.goflags)
	case "help":
		defer front.Output(notebook.Stdout(scratchHelp))
	case "cd", "env":
		heard := &listener{Front: front, isMagic: true}
		if err := s.onGoNB(ctx, cell, heard); err != nil {
			return err
		}
		if err := s.mirror(heard.text); err != nil {
			return &engine.Failure{Name: engine.CommandError, Cell: cell.Number, Line: command.Line, Message: err.Error()}
		}
		return nil
	}
	return s.onGoNB(ctx, cell, front)
}

func (s *Session) remove(ctx context.Context, names []string, number int, front engine.Front) error {
	for _, name := range names {
		if s.scratch.Remove(ctx, name) {
			front.Output(notebook.Stdout(". removed " + name + "\n"))
			continue
		}
		key := strings.Replace(name, ".", "~", 1) // as GoNB spells a method
		if _, err := s.gonb.Execute(ctx, engine.Cell{Source: "%rm " + key, Number: number}, front); err != nil {
			return err
		}
	}
	return nil
}

// A listener notes whether a cell shows anything, and keeps what a magic prints.
type listener struct {
	engine.Front
	isMagic  bool
	hasShown atomic.Bool
	text     string
}

func (l *listener) Output(o notebook.Output) {
	l.hasShown.Store(true)
	if l.isMagic && o.Name == "stdout" {
		l.text += o.Text
	}
	l.Front.Output(o)
}

var setting = regexp.MustCompile(`(?m)^(?:Set: ([^=]*)=|Changed directory to )(".*")$`)

// mirror does for scratch cells what GoNB says it did, so that both read quotes and ~ alike.
func (s *Session) mirror(said string) error {
	match := setting.FindStringSubmatch(said)
	if match == nil {
		return nil
	}
	value, err := strconv.Unquote(match[2])
	if err != nil {
		return err
	}
	if match[1] == "" {
		return s.scratch.Chdir(value)
	}
	return s.scratch.Setenv(match[1], value)
}
