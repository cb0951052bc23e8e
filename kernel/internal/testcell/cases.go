package testcell

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A Case is one input of an answer that is a program.
type Case struct {
	Name     string // of the input's file, from the notebook's folder
	Input    []byte
	WantName string // "" if no file has the output, so that the solution must give it
	Want     []byte
	Hidden   bool
}

// The limits on the cases of one line.
const (
	mostCases   = 200
	largestCase = 8 << 20
)

// CasesLine matches a line that names cases. Its first group is "" unless they are hidden.
var CasesLine = regexp.MustCompile(`(?m)^[ \t]*//[ \t]*(HIDDEN )?CASES:(.*)\n?`)

func patterns(source, kind string) (found []string) {
	if !strings.Contains(source, "CASES:") { // an export asks this of every cell, and the pattern is slow
		return nil
	}
	for _, match := range CasesLine.FindAllStringSubmatch(source, -1) {
		if match[1] == kind {
			found = append(found, strings.Fields(strings.ReplaceAll(match[2], ",", " "))...)
		}
	}
	return found
}

// OpenCases returns the patterns on a cell's CASES lines.
func OpenCases(source string) []string { return patterns(source, "") }

// HiddenCases returns those on its HIDDEN CASES lines.
func HiddenCases(source string) []string { return patterns(source, "HIDDEN ") }

// FilesOf returns the name of an input, or a pattern of them, and then those under which its output may be.
func FilesOf(input string) []string {
	stem := strings.TrimSuffix(input, ".in")
	return []string{input, stem + ".out", stem + ".ans"}
}

// ReadCases reads the inputs that the patterns match in a folder, with their outputs.
func ReadCases(folder fs.FS, patterns []string) (cases []Case, err error) {
	for _, pattern := range patterns {
		if pattern = path.Clean(pattern); !fs.ValidPath(pattern) || path.Ext(pattern) != ".in" {
			return nil, fmt.Errorf("CASES: %s must end in .in, and lie in the notebook's folder or below it", pattern)
		}
		names, _ := fs.Glob(folder, pattern) // a malformed pattern matches nothing
		if len(names) == 0 {
			return nil, fmt.Errorf("CASES: no file matches %s", pattern)
		} else if len(cases)+len(names) > mostCases {
			return nil, fmt.Errorf("CASES: there are more than %d", mostCases)
		}
		for _, name := range names {
			c, err := readCase(folder, name)
			if err != nil {
				return nil, fmt.Errorf("CASES: %w", err)
			}
			cases = append(cases, c)
		}
	}
	return cases, nil
}

func readCase(folder fs.FS, name string) (c Case, err error) {
	c.Name = name
	if c.Input, err = readText(folder, name); err != nil {
		return c, err
	}
	for _, output := range FilesOf(name)[1:] {
		switch want, err := readText(folder, output); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return c, err
		case c.WantName != "":
			return c, fmt.Errorf("%s has two outputs, %s and %s: remove one", name, c.WantName, output)
		default:
			c.WantName, c.Want = output, want
		}
	}
	return c, nil
}

// readText gives a program the same input whichever editor saved it.
func readText(folder fs.FS, name string) ([]byte, error) {
	if info, err := fs.Stat(folder, name); err == nil && info.Size() > largestCase {
		return nil, fmt.Errorf("%s is larger than %d MB", name, largestCase>>20)
	}
	data, err := fs.ReadFile(folder, name)
	if slices.Contains(data, 0) {
		return nil, fmt.Errorf("%s is not text in UTF-8: save it as that", name)
	}
	return []byte(strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n").Replace(string(data))), err
}

// Difference says where an output first differs from the right one, word by word, or is "".
func (c Case) Difference(output string) string {
	got := strings.Fields(output)
	line := 0
	for text := range strings.Lines(string(c.Want)) {
		line++
		for i, want := range strings.Fields(text) {
			if len(got) == 0 {
				return fmt.Sprintf("the output ends too soon: word %d of line %d should be %.40q", i+1, line, want)
			} else if got[0] != want {
				return fmt.Sprintf("word %d of line %d is %.40q, want %.40q", i+1, line, got[0], want)
			}
			got = got[1:]
		}
	}
	if len(got) > 0 {
		return fmt.Sprintf("the output should have ended before %.40q", got[0])
	}
	return ""
}
