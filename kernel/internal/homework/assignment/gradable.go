package assignment

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/testcell"
)

// requireGradable refuses a source that grading would not run as JupyterLab does, or that would
// give points for nothing.
func (a *Assignment) requireGradable() error {
	var errs []error
	hasGoAbove := false
	for i, c := range a.Cells {
		if c.Type != notebook.Code {
			continue
		}
		refuse := func(err error) { errs = append(errs, &notebook.CellError{Path: a.Path, Cell: i + 1, Err: err}) }
		parts := cellsrc.Parse(c.Source)
		for _, m := range parts.Commands {
			if !m.Shell && !c.mayHold(m, hasGoAbove) {
				magic := strings.TrimSpace("%" + m.Name + " " + m.Args)
				refuse(fmt.Errorf("line %d: grading would not obey %q here: remove it", m.Line, magic))
			}
		}
		hasShell := slices.ContainsFunc(parts.Commands, func(m cellsrc.Command) bool { return m.Shell })
		if c.OnlyCompiles() && c.Points > 0 && !hasShell { // which is refused in a test for what it is
			refuse(fmt.Errorf("test %s runs nothing, so any answer passes it: call its checks below %%%%", c.Name))
		}
		hasGoAbove = hasGoAbove || len(parts.Chunks) > 0
	}
	return errors.Join(errs...)
}

// buildSetting is what only the go command reads. A test gets its environment when it is already built.
var buildSetting = regexp.MustCompile(`^(?:GO(?:FLAGS|EXPERIMENT|OS|ARCH|AMD64|ARM64|TOOLCHAIN)|CGO_\w+)\b`)

// mayHold reports whether grading obeys a magic in this cell, or the magic changes nothing for a test.
func (c Cell) mayHold(m cellsrc.Command, hasGoAbove bool) bool {
	switch m.Name {
	case "%", "main", "args":
		return true
	case "help", "version", "ls", "list", "vars", "engine", "track", "untrack", "autoget", "noautoget", "goworkfix":
		return true
	case "env":
		return !c.Answer && !buildSetting.MatchString(m.Args)
	case "goflags":
		return !c.Answer && testcell.IsRaceFlag(m)
	case "reset":
		return !hasGoAbove
	case "test", "exec", "wasm", "capture", "with_inputs", "with_password", "widgets":
		return !c.IsTest() // they are for the cell's own program, and grading runs only a test's
	}
	return false
}

// OnlyCompiles reports whether the cell is a test that runs nothing, such as "var _ func() int = F".
func (c Cell) OnlyCompiles() bool {
	parts := cellsrc.Parse(c.Source)
	return c.IsTest() && !parts.HasBody() && !parts.HasMain() && !parts.HasStatements() && c.Cases == nil
}
