package assignment

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/testcell"
)

// A casesError is one that even a student's copy cannot pass over, or a test would vanish from it.
type casesError struct{ error }

func (a *Assignment) readCases(c *Cell) error {
	if c.Type != notebook.Code || a.kind == asSnapshot || !testcell.CasesLine.MatchString(c.Source) {
		return nil
	}
	open, hidden := testcell.OpenCases(c.Source), testcell.HiddenCases(c.Source)
	switch parts := cellsrc.Parse(c.Source); {
	case !c.IsTest() || open == nil && hidden == nil:
		return errors.New(`CASES goes in a test's cell, as in "// CASES: cases/open*.in"`)
	case parts.Chunks != nil || parts.HasBody():
		return errors.New("a test with CASES runs the answer's main, and can have no code of its own")
	case a.kind == asSource && !slices.ContainsFunc(a.Cells, Cell.IsProgram):
		return errors.New("a test with CASES needs an answer above it that has a func main")
	}
	folder := os.DirFS(filepath.Dir(a.Path))
	shown, err := testcell.ReadCases(folder, open)
	secret, secretErr := testcell.ReadCases(folder, hidden)
	for i := range secret {
		secret[i].Hidden = true
	}
	c.Cases = slices.Concat(shown, secret)
	all := slices.Concat(a.Cases(), c.Cases)
	for _, each := range all {
		if each.Hidden && slices.ContainsFunc(all, func(other testcell.Case) bool {
			return other.Name == each.Name && !other.Hidden
		}) {
			return fmt.Errorf("CASES would hand out %s, which is hidden", each.Name)
		}
	}
	return errors.Join(err, secretErr)
}

func withoutHiddenCases(source string) string {
	return testcell.CasesLine.ReplaceAllStringFunc(source, func(line string) string {
		if testcell.HiddenCases(line) != nil {
			return ""
		}
		return line
	})
}

// IsProgram reports whether the cell is an answer that has a func main.
func (c Cell) IsProgram() bool {
	return c.Answer && c.Type == notebook.Code && cellsrc.Parse(c.Source).HasMain()
}

// Cases returns those of all tests.
func (a *Assignment) Cases() (all []testcell.Case) {
	for _, c := range a.Cells {
		all = append(all, c.Cases...)
	}
	return all
}

// FilesWithCases returns Files and the files of the open cases, which students get, and if asked the hidden ones.
func (a *Assignment) FilesWithCases(hiddenToo bool) map[string][]byte {
	files := maps.Clone(a.Files)
	for _, c := range a.Cases() {
		if c.Hidden && !hiddenToo {
			continue
		}
		if files[c.Name] = c.Input; c.WantName != "" {
			files[c.WantName] = c.Want
		}
	}
	return files
}
