package private

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/merge"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/testcell"
	"lectern/kernel/internal/textfile"
)

// ErrHomework is why an assignment gets no page in the notes.
var ErrHomework = errors.New("this is homework, which is never published, since it may hold solutions")

var (
	privateName = regexp.MustCompile(`(?i)(?:^|\PL)(?:solutions?|solns?|answer[-_ ]?keys?|rosters?|class[-_ ]?lists?|` +
		`grades|gradebook|marks|submitted|submissions?|autograded|hidden[-_ ]?tests?|credentials|` +
		`решения|ответы|оценки|ведомость)(?:$|\PL)|^students\.|\.env$`)
	// In a package those words are common enough: solution.go may solve a game or a linear system.
	privateGoName = regexp.MustCompile(`(?i)(?:[_-]|(?:^|/)(?:homework|hw|ps|assignment)[^/]*/(?:.*/)?)` +
		`solutions?(?:_test)?\.go$|(?:^|[/_])hidden(?:_\w+)?_test\.go$`)
	privateFolder = regexp.MustCompile(`(?i)^(?:feedback|private|personal|hidden|answers|exams?|inbox)$`)
	// commonFolder matches the usual names of a folder for the copies that every student gets.
	commonFolder = regexp.MustCompile(`(?i)^(?:\.|notebooks|students?|` +
		`(?:homework|hw|ps|release|assignment|handout|lab|quiz|week)s?[-_ ]?\d{0,2})$`)
)

func has(inside []fs.DirEntry, names ...string) bool {
	return slices.ContainsFunc(inside, func(e fs.DirEntry) bool { return slices.Contains(names, e.Name()) })
}

// isToolsFolder knows exported notes, a student's copy, and Python's environments.
func isToolsFolder(inside []fs.DirEntry) bool {
	return has(inside, ".lectern-export.json", ".lectern", "pyvenv.cfg", "conda-meta")
}

func isGoSource(name string) bool { return path.Ext(name) == ".go" && !merge.IsNotebook(name) }

func isMarkdown(name string) bool { return strings.EqualFold(path.Ext(name), ".md") }

func isVendored(name string) bool { return strings.HasPrefix(name, "vendor/") }

func whyNotName(name string, inside []fs.DirEntry, isDir bool) Reason {
	base := path.Base(name)
	switch {
	case isVendored(name):
	case isDir && base == "source" && !isPackage(inside) && commonFolder.MatchString(path.Base(path.Dir(name))):
		return amongSources
	case isGoSource(name) && privateGoName.MatchString(name),
		!isGoSource(name) && privateName.MatchString(base),
		has(inside, "results") && has(inside, "grades.csv", "summary.html"):
		return namedPrivate
	}
	return ""
}

func whyNotFolder(name string, inside []fs.DirEntry) Reason {
	if len(inside) > 0 && privateFolder.MatchString(path.Base(name)) && !isPackage(inside) && !isVendored(name) {
		return mayBePrivate
	}
	return ""
}

func isPackage(inside []fs.DirEntry) bool {
	return slices.ContainsFunc(inside, func(e fs.DirEntry) bool { return isGoSource(e.Name()) })
}

const markers = `BEGIN[ \t]+(?:SOLUTION|HIDDEN[ \t]+TESTS|MARK[ \t]+SCHEME)`

var (
	marker = regexp.MustCompile(markers)
	// In prose a marker has a line to itself, so that a chapter can mention one.
	markerLine = regexp.MustCompile("(?im)^[^\\pL\\pN\n`]*" + markers + "[^\\pL\\pN\n`]*$")
	// answerCell finds what else marks an answer, in the text of a notebook or a script.
	answerCell = regexp.MustCompile(`"nbgrader"\s*:\s*\{|\bnbgrader=\{|` +
		`(?m)(?:^|"|\\n)[ \t]*(?:(?://|<!--|\\u003c!--)[ \t]*)*(?:MANUAL|NUMBER|CHOICE) +\S+: *[\d.,]+ +point`)
)

// HomeworkCell returns the number of the first cell that shows the notebook to be homework, or 0.
// A students' copy counts too.
func HomeworkCell(nb *notebook.Notebook) int { return 1 + slices.IndexFunc(nb.Cells, isHomework) }

func isHomework(cell *notebook.Cell) bool {
	return assignment.IsMarked(cell) || cell.Type == notebook.Code && marker.MatchString(cell.Source) ||
		strings.Contains(strings.ToUpper(cell.Source), "BEGIN") && markerLine.MatchString(cell.Source)
}

// holdsSolutions is for what is not read as a notebook: other files, and outputs.
func holdsSolutions(data []byte) bool {
	// A pattern without a fixed start is slow on a large picture, so its words are looked for first.
	hasWord := slices.ContainsFunc([]string{"nbgrader", "MANUAL ", "NUMBER ", "CHOICE "}, func(word string) bool {
		return bytes.Contains(data, []byte(word))
	})
	return marker.Match(data) || hasWord && answerCell.Match(data)
}

// parse reads a notebook, a script, or Markdown as a notebook of one cell. For any other file it returns nil.
func parse(name string, data []byte) (*notebook.Notebook, error) {
	if isMarkdown(name) {
		text, _, _ := textfile.Decode(data) // what is no text has no links
		return &notebook.Notebook{Path: name, Cells: []*notebook.Cell{{Type: notebook.Markdown, Source: text}}}, nil
	}
	if merge.IsNotebook(name) || isGoSource(name) && bytes.Contains(data, []byte("// %%")) {
		return notebook.Parse(name, data)
	}
	return nil, nil
}

// hiddenCases reads every source, however private it is.
func (c *Course) hiddenCases() (patterns []string) {
	for _, name := range c.all() {
		if !merge.IsNotebook(name) && !isGoSource(name) {
			continue
		}
		data, _ := fs.ReadFile(c.tree, name) // what cannot be read cannot be assigned
		if !bytes.Contains(data, []byte("HIDDEN CASES")) {
			continue
		}
		nb, err := parse(name, data)
		for i := 0; err == nil && nb != nil && i < len(nb.Cells); i++ {
			for _, pattern := range testcell.HiddenCases(nb.Cells[i].Source) {
				patterns = append(patterns, testcell.FilesOf(path.Join(path.Dir(name), pattern))...)
			}
		}
	}
	return patterns
}

func (c *Course) isHiddenCase(name string) bool {
	return slices.Contains(testcell.FilesOf(".in"), path.Ext(name)) && slices.ContainsFunc(c.secrets(), func(pattern string) bool {
		matches, _ := path.Match(pattern, name)
		return matches
	})
}

// vet returns the contents that students may have, or why there are none.
func (c *Course) vet(e entry, data []byte, nb *notebook.Notebook, isReadable bool, cuts Cuts) ([]byte, Reason) {
	if bytes.HasPrefix(data, []byte("version https://git-lfs.github.com/spec/")) {
		return nil, IsPointer
	} else if isVendored(e.real) {
		return data, ""
	}
	switch {
	case !isReadable:
		return nil, isUnreadable
	case nb != nil:
		return c.vetNotebook(e, nb, data, cuts)
	case c.isHiddenCase(e.real), holdsSolutions(bytes.ReplaceAll(data, []byte{0}, nil)): // without its zeros, UTF-16 has the markers too
		return nil, hasSolutions
	case e.insisted:
	case bytes.Contains(data, []byte(" PRIVATE KEY-----")) && !isGoSource(e.real):
		return nil, hasKey
	case isRoster(e.real, data):
		return nil, listsPeople
	}
	return data, ""
}

func (c *Course) vetNotebook(e entry, nb *notebook.Notebook, data []byte, cuts Cuts) ([]byte, Reason) {
	isWrittenIn := func(cell *notebook.Cell) bool { return isHomework(cell) && !assignment.Unchanged(cell) }
	switch {
	case HomeworkCell(nb) == 0:
	case marker.Match(data) || !assignment.IsAsAssigned(nb) || slices.ContainsFunc(nb.Cells, isWrittenIn):
		return nil, hasSolutions
	case e.insisted:
	case assignment.IsSolved(nb):
		return nil, isSolved
	case !c.isCommonCopy(e, nb):
		return nil, isPersonal
	}
	public, err := cuts.Strip(nb)
	if err == nil {
		data, err = rewritten(data, nb, public)
	}
	if err != nil {
		return nil, hasSolutions
	}
	return data, ""
}

// rewritten returns the file of a notebook with the public cells in place of its own. If those are the
// same, it stays as it was typed.
func rewritten(data []byte, nb, public *notebook.Notebook) ([]byte, error) {
	switch {
	case nb.Metadata["widgets"] == nil && slices.EqualFunc(nb.Cells, public.Cells, func(a, b *notebook.Cell) bool {
		return a.Source == b.Source && !b.Tagged("remove-output") && !b.Tagged("remove-input") && !IsRemoved(b)
	}):
		return data, nil
	case isMarkdown(nb.Path):
		return []byte(public.Cells[0].Source), nil
	}
	return format(nb.Path, public)
}

// isCommonCopy reports whether a blank copy of a homework is everybody's. One student's has their seed, or
// their name in its path. If the course has the sources, one of them must vouch for its name and seed.
func (c *Course) isCommonCopy(e entry, nb *notebook.Notebook) bool {
	dir, name := path.Dir(e.real), notebook.Name(e.real)
	inCommonPlace := commonFolder.MatchString(path.Base(dir)) || path.Base(dir) == name ||
		path.Dir(dir) == "." && !slices.ContainsFunc(c.all(), func(other string) bool {
			// "assign --roster" writes like files into folders side by side.
			if other == e.real || path.Dir(path.Dir(other)) != "." || path.Base(other) != path.Base(e.real) {
				return false
			}
			twin, err := c.find(other, 0)
			return err == nil && twin.Size() == e.Size()
		})
	if !inCommonPlace && c.below(path.Join(dir, "source"), 0) == nil {
		return false
	}
	hasSource := false
	for _, other := range c.all() {
		if notebook.Name(other) != name {
			continue
		}
		if source := c.source(other); source != nil {
			if source.IsCommonSeed(assignment.SeedIn(nb)) {
				return true
			}
			hasSource = true
		}
	}
	return !hasSource && !c.hasSources()
}

func (c *Course) isSourceOfHomework(name string) bool {
	return merge.IsNotebook(name) && c.source(name) != nil
}

// source returns the assignment in a file, if it is one that assign accepts.
func (c *Course) source(name string) *assignment.Assignment {
	nb, err := notebook.Parse(name, c.peek(name))
	if err != nil {
		return nil
	}
	source, _ := assignment.FromSnapshot(nb) // most notebooks are none
	return source
}

// peek returns the contents of a file, barred or not, or nil. They are for deciding, and never published.
func (c *Course) peek(name string) (data []byte) {
	if e, err := c.find(name, 0); err == nil && e.Mode().IsRegular() && e.Size() <= largestFile {
		data, _ = fs.ReadFile(c.tree, e.real)
	}
	return data
}

var (
	// personColumn matches a heading that a table of cities or nodes would not have.
	personColumn = regexp.MustCompile(`^(?:students?(?:id|name|number|no)?|e?mail(?:address)?|username|login(?:id)?|` +
		`sis(?:user|login)id|surname|(?:first|last|full|given|family)name|idnumber|grade|` +
		`фамилия|фио|студент|vorname|nachname|matrikelnummer)$`)
	// mayBeClass matches the headings of a table that may as well be of a class as of nodes or players.
	mayBeClass = regexp.MustCompile(`^(?:(?:id|name|group|section|comment|имя|группа) ?)+$|` +
		`\b(?:total|points|score|marks?|hw|quiz|exam|midterm|final)\b`)
	address   = regexp.MustCompile(`[\w.+-]+@[\w-]+\.[\w.]+`)
	notLetter = regexp.MustCompile(`\PL`)
	table     = regexp.MustCompile(`(?i)\.(?:csv|tsv|txt|tab)$`)
	document  = regexp.MustCompile(`(?i)\.(?:pdf|tex|(?:doc|ppt|xls)x?|od[tps]|rtf|key|pages|numbers|html?|eml|` +
		`zip|tar|t?gz|7z|rar|db|sqlite|bak|orig|log)$`)
)

func isRoster(name string, data []byte) bool {
	columns, top := tableTop(name, data)
	return slices.ContainsFunc(columns, personColumn.MatchString) || len(address.FindAllString(top, 2)) == 2
}

// needsItsName reports whether a file is too likely to be private for a wildcard to release it.
func needsItsName(name string, data []byte) bool {
	columns, _ := tableTop(name, data)
	return document.MatchString(name) || mayBeClass.MatchString(strings.Join(columns, " "))
}

// tableTop returns the start of a table, and its headings as small letters only. A title row may come first.
func tableTop(name string, data []byte) (columns []string, top string) {
	if !table.MatchString(name) {
		return nil, ""
	}
	data = data[:min(len(data), 4096)]
	top, _, err := textfile.Decode(data)
	if err != nil { // it was cut inside a letter
		top = strings.ReplaceAll(string(data), "\x00", "")
	}
	lines := strings.SplitN(strings.ToLower(top), "\n", 5)
	heading := max(0, slices.IndexFunc(lines[:min(4, len(lines))], func(line string) bool {
		return len(fields(line)) > 1 && !strings.HasPrefix(line, "sep=")
	}))
	for _, field := range fields(lines[heading]) {
		columns = append(columns, notLetter.ReplaceAllString(field, ""))
	}
	return columns, top
}

func fields(line string) []string {
	return strings.FieldsFunc(line, func(r rune) bool { return r == ',' || r == ';' || r == '\t' })
}
