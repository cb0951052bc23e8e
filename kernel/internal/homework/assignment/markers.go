package assignment

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/testcell"
)

var (
	roleStart = regexp.MustCompile(`(?m)^\s*(?://|<!--)\s*(?:TEST|MANUAL)\b.*$`)
	roleLine  = regexp.MustCompile(`(?m)^[ \t]*(?://|<!--)\s*(TEST|MANUAL) +([\w-]+): *(\d+(?:\.\d+)?) +points?[ \t]*(?:-->)?[ \t]*$`)
	setting   = regexp.MustCompile(`(?m)^\s*//\s*(LIMIT|FORBID|FILES):(.*)$`)
	size      = regexp.MustCompile(`^(\d{1,5})([MG])i?B$`)

	// Lines that are meant as those. Passed over, they would hand out a proof or allow an import.
	nearTest    = regexp.MustCompile(`(?im)^[ \t]*//\W*test` + namedPoints)
	nearManual  = regexp.MustCompile(`(?im)^[ \t]*(?:(?://|<!--)[ \t]*)*manual` + namedPoints)
	nearCases   = regexp.MustCompile(`(?m)^[ \t]*//[ /]*(?:(?:HIDDEN[ _-]*)?CASES?\b|(?i:(?:hidden[ _-]*)?cases?[ :].*\.in\b)|RACE\b|(?i:race[ .:]*$)).*`)
	nearSetting = regexp.MustCompile(`(?im)^[ \t]*(?:(?://|<!--)[ \t]*)*(?:(?-i:FORBID)\b.*|forbid\w*[: ]+"?\w+/.*|forbid *: *\S+|limits?[: ]+\d+(?:m?s|[MG]i?B)\b.*)$`)
)

const namedPoints = `[: ]+[^\s:]+[ :,(]+[\d.,]+ *(?:points?|pts?)[^\pL\n]*$`

// NameIn returns the name on a TEST, MANUAL, NUMBER or CHOICE line of the text, or "".
func NameIn(text string) string {
	if m := roleLine.FindStringSubmatch(text); m != nil {
		return m[2]
	}
	if m := quizLine.FindStringSubmatch(text); m != nil {
		return m[2]
	}
	return ""
}

// WithoutRole returns a text without such a line.
func WithoutRole(text string) string {
	return strings.Trim(quizLine.ReplaceAllString(roleLine.ReplaceAllString(text, ""), ""), "\n")
}

// readRole takes the cell's part from its comments, unless the metadata has given it one.
func (c *Cell) readRole() error {
	if c.Name != "" {
		return nil
	}
	c.Answer = c.Type == notebook.Code && solution.in(c.Source)
	lines := roleStart.FindAllString(c.Source, -1)
	if len(lines) == 0 || c.Type == notebook.Markdown && !strings.Contains(lines[0], "<!--") {
		return c.refuseNearRole()
	}
	m := roleLine.FindStringSubmatch(c.Source)
	switch {
	case len(lines) > 1:
		return errors.New("a cell can have one TEST or MANUAL line")
	case m == nil:
		return fmt.Errorf("cannot read %q: write it like \"TEST mean_hidden: 3 points\"", strings.TrimSpace(lines[0]))
	case m[1] == "TEST" && (c.Answer || c.Type != notebook.Code):
		return errors.New("a test must be a code cell without a solution in it")
	}
	c.Name, c.Graded, c.Answer, c.Locked = m[2], true, m[1] == "MANUAL", m[1] == "TEST"
	c.Points, _ = strconv.ParseFloat(m[3], 64)
	return nil
}

func (c *Cell) refuseNearRole() error {
	switch test, manual := nearTest.FindString(c.Source), nearManual.FindString(c.Source); {
	case manual != "" && c.Type == notebook.Code:
		return fmt.Errorf("cannot read %q: write it like \"// MANUAL proof: 4 points\"", strings.TrimSpace(manual))
	case manual != "":
		return fmt.Errorf("cannot read %q: in a text cell, write it like \"<!-- MANUAL proof: 4 points -->\"", strings.TrimSpace(manual))
	case test != "" && c.Type == notebook.Code:
		return fmt.Errorf("cannot read %q: write it like \"// TEST mean_hidden: 3 points\"", strings.TrimSpace(test))
	}
	return nil
}

func (a *Assignment) readSettings(c *Cell) error {
	for _, line := range nearSetting.FindAllString(c.Source, -1) {
		isMeant := strings.Contains(line, "FORBID") || strings.Contains(line, "//") || strings.Contains(line, "<!--")
		if isMeant && (c.Type != notebook.Code || !setting.MatchString(line)) {
			return fmt.Errorf("cannot read %q: write it in a code cell, like \"// FORBID: math/big\" or \"// LIMIT: 2s\"", strings.TrimSpace(line))
		}
	}
	if c.Type != notebook.Code {
		return nil
	}
	for _, line := range nearCases.FindAllString(c.Source, -1) {
		if c.IsTest() && !testcell.CasesLine.MatchString(line) && !testcell.HasRaceLine(line) ||
			!c.IsTest() && !c.Answer && testcell.HasRaceLine(line) {
			return fmt.Errorf(`cannot read %q: write it in a test's cell, like "// RACE" or "// HIDDEN CASES: cases/*.in"`, strings.TrimSpace(line))
		}
	}
	for _, m := range setting.FindAllStringSubmatch(c.Source, -1) {
		read := map[string]func(string) error{"LIMIT": c.Limits.read, "FILES": a.readFile, "FORBID": a.forbid}[m[1]]
		for word := range strings.FieldsSeq(strings.ReplaceAll(m[2], ",", " ")) {
			if err := read(strings.Trim(word, `"`)); err != nil {
				return err
			}
		}
	}
	return a.readSeed(*c)
}

func (a *Assignment) forbid(pattern string) error {
	a.Forbidden = append(a.Forbidden, pattern)
	return nil
}

func (l *Limits) read(word string) error {
	if d, err := time.ParseDuration(word); err == nil && d >= 100*time.Millisecond && d <= time.Hour {
		l.Time = d
		return nil
	}
	if m := size.FindStringSubmatch(word); m != nil {
		n, _ := strconv.ParseInt(m[1], 10, 64)
		if l.Memory = n << map[string]int{"M": 20, "G": 30}[m[2]]; l.Memory >= 16<<20 {
			return nil
		}
	}
	return fmt.Errorf("LIMIT: %q is neither a time from 100ms to 1h, such as 2s, nor a size from 16MB, such as 256MB", word)
}
