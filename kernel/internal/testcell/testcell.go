// Package testcell says what the cell of a homework's test means, and what a run of it earns. The kernel, the
// page and the grader all ask it, so it starts no process and uses no other module.
package testcell

import (
	"regexp"
	"strings"

	"lectern/kernel/internal/cellsrc"
)

var (
	testLine = regexp.MustCompile(`(?m)^\s*//\s*TEST .*points?\s*$`)
	raceLine = regexp.MustCompile(`(?m)^\s*//\s*RACE\s*$`)
	goTest   = regexp.MustCompile(`^func (Test(?:[^\p{Ll}(][\pL\pN_]*)?)\(\w* *\*testing\.T\)`)
)

// IsTest reports whether a comment makes the cell a test.
func IsTest(source string) bool { return testLine.MatchString(source) }

// IsEmpty reports whether the cell has nothing to run, as when all of it is hidden.
func IsEmpty(source string) bool {
	parts := cellsrc.Parse(source)
	return parts.Chunks == nil && !parts.HasBody() && OpenCases(source) == nil
}

// HasRaceLine reports whether the cell asks to be built with the race detector.
func HasRaceLine(source string) bool { return raceLine.MatchString(source) }

// IsRaceFlag reports whether a magic asks that of its own cell and of all below.
func IsRaceFlag(m cellsrc.Command) bool { return m.Name == "goflags" && m.Args == "-race" }

// CallingGoTests returns a cell that declares Go tests and runs nothing with a program below it that runs
// them, in place of any %test. That is ordinary Go, so it means the same everywhere. No line moves.
func CallingGoTests(source string) string {
	parts, lines := cellsrc.Parse(source), strings.Split(source, "\n")
	var tests []string
	for _, chunk := range parts.Chunks {
		if match := goTest.FindStringSubmatch(chunk.Text); match != nil {
			tests = append(tests, match[1])
		}
	}
	if tests == nil || parts.HasBody() || parts.HasMain() || parts.HasStatements() {
		return source
	}
	for _, command := range parts.Commands {
		if command.Name == "test" && command.Args == "" {
			lines[command.Line-1] = ""
		}
	}
	if parts.MainLine == 0 {
		lines = append(lines, "%%")
	}
	return strings.Join(append(lines, "gotest.Run("+strings.Join(tests, ", ")+")"), "\n")
}
