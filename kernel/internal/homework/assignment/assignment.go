// Package assignment reads the source of a homework, marked with nbgrader's metadata or with
// comments alone, and makes the students' copy of it.
package assignment

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/lang"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/testcell"
)

// An Assignment is a source, understood.
type Assignment struct {
	Name, Title string
	Path        string
	Language    lang.Language // of the feedback
	Cells       []Cell        // one for each cell of the source
	Forbidden   testcell.Forbidden
	Files       map[string][]byte // data that tests read, by name
	// EarlierTexts are the Texts of earlier versions of the source, for copies that do not list theirs.
	EarlierTexts []string
	// Earlier are the questions of those versions, oldest first, for copies that were made from one.
	Earlier []Known

	kind     kind
	metadata notebook.Metadata
	secret   string // the number on the STUDENT SEED line, if there is one
}

// A Cell is a cell of the source and its part in the homework.
type Cell struct {
	*notebook.Cell
	Name     string // nbgrader's grade_id, or ""
	Answer   bool   // the student writes in it
	Graded   bool   // it has points
	Task     bool   // it has points for work done elsewhere in the notebook
	Locked   bool
	Points   float64
	Released string // its text in the students' copy
	Hidden   bool   // it has hidden tests
	Limits   Limits
	Cases    []testcell.Case // if it tests an answer that is a program
	Race     bool            // it is built with the race detector
	Problem  string          // the heading above it
	Section  int             // how many cells with a heading there are down to it
	Key      *Key            // if it is an answer that marks itself

	written string // a test's source, before it was made to call its Go tests
}

// A kind is what a notebook is read as.
type kind int

const (
	asSource   kind = iota
	asCopy          // a student's
	asSnapshot      // a source without the files beside it
)

// Limits are what the source may set for a test.
type Limits struct {
	Time   time.Duration
	Memory int64
}

// DefaultLimits hold where the source sets none.
var DefaultLimits = Limits{Time: 5 * time.Second, Memory: 1 << 30}

func (l Limits) or(other Limits) Limits {
	return Limits{cmp.Or(l.Time, other.Time), cmp.Or(l.Memory, other.Memory)}
}

// IsTest reports whether the cell is run for points.
func (c Cell) IsTest() bool { return c.Graded && !c.Answer && !c.Task && c.Type == notebook.Code }

// IsManual reports whether a person gives the cell's points, where its Key does not.
func (c Cell) IsManual() bool { return c.Task || c.Graded && c.Answer }

// isSpeakersNote reports whether the cell is for the lecturer alone. An answer or a cell with points never is.
func (c Cell) isSpeakersNote() bool {
	return c.SlideType() == "notes" && !c.Answer && !c.Graded && !c.Task
}

// Read reads a source.
func Read(path string) (*Assignment, error) {
	nb, err := notebook.Read(path)
	if err != nil {
		return nil, err
	}
	a, err := read(nb, asSource)
	if err != nil {
		return nil, err
	}
	a.Language, err = lang.Of(nb)
	return a, errors.Join(err, a.requireGradable())
}

// FromCopy reads a student's copy as an assignment of its own, whose tests are the visible ones.
// Whatever cell is not a test or locked counts as an answer.
func FromCopy(nb *notebook.Notebook) (*Assignment, error) { return read(nb, asCopy) }

// FromSnapshot reads what Snapshot returned. The result is for showing and marking, not for running.
func FromSnapshot(nb *notebook.Notebook) (*Assignment, error) { return read(nb, asSnapshot) }

// reservedNames head the other columns of the sheets.
var reservedNames = []string{"student", "total", "max", "status", "comment"}

// Column returns the heading of the cell's points in the sheets.
func (c Cell) Column() string {
	if slices.Contains(reservedNames, strings.ToLower(c.Name)) {
		return c.Name + " (problem)"
	}
	return c.Name
}

// heading leaves out the points, which the pages show for themselves.
var heading = regexp.MustCompile(`(?m)^#{1,2} +(.+?)(?: *\([\d.]+ points?\))? *$`)

func read(nb *notebook.Notebook, as kind) (*Assignment, error) {
	path, isCopy := nb.Path, as == asCopy
	if err := nb.RequireGo(); err != nil {
		return nil, err
	}
	a := &Assignment{Name: notebook.Name(path), Path: path, Files: map[string][]byte{}, kind: as, metadata: nb.Metadata}
	limits, problem, section, race := DefaultLimits, "", 0, false
	for i, source := range nb.Cells {
		c, err := a.readCell(source)
		if _, lacksCases := errors.AsType[casesError](err); isCopy && !lacksCases &&
			(err != nil || !c.Locked && !c.Graded) {
			c, err = Cell{Cell: source, Answer: source.Type == notebook.Code, Released: source.Source}, nil
		}
		if err != nil {
			return nil, &notebook.CellError{Path: path, Cell: i + 1, Err: err}
		}
		if !isCopy && c.isSpeakersNote() {
			// It stays as an empty cell, so that the others keep their numbers in messages.
			c = Cell{Cell: &notebook.Cell{Type: notebook.Markdown, ID: c.ID, Metadata: c.Metadata}, Limits: c.Limits}
		}
		if found := heading.FindAllStringSubmatch(c.Released, -1); found != nil && c.Type == notebook.Markdown && (!c.Answer || c.Key != nil) {
			problem, section, a.Title = found[len(found)-1][1], section+1, cmp.Or(a.Title, found[0][1])
		}
		if !c.IsTest() {
			limits = c.Limits.or(limits)
		}
		race = race || c.Type == notebook.Code && !c.Answer &&
			slices.ContainsFunc(cellsrc.Parse(c.Source).Commands, testcell.IsRaceFlag)
		c.Race = race || testcell.HasRaceLine(c.Source)
		c.Limits, c.Problem, c.Section = c.Limits.or(limits), problem, section
		a.Cells = append(a.Cells, c)
	}
	a.Title = cmp.Or(a.Title, a.Name)
	if len(a.Graded()) == 0 {
		return nil, fmt.Errorf("%s: no cell has points: start a test with a line such as \"// TEST mean: 2 points\"", path)
	}
	a.nameCells()
	return a, nil
}

func (a *Assignment) readCell(source *notebook.Cell) (Cell, error) {
	c := Cell{Cell: source}
	if a.kind == asSource {
		a.attachOutside(source)
	}
	released, err := c.readMetadata()
	if err != nil {
		return c, err
	}
	if released && a.kind != asCopy {
		return c, errors.New("this is a students' copy, without solutions: give the source that it was made from")
	}
	if err := c.readRole(); err != nil {
		return c, err
	}
	if a.kind != asCopy {
		if err := c.readQuiz(); err != nil {
			return c, err
		}
	}
	if c.Name != "" && slices.ContainsFunc(a.Cells, func(other Cell) bool { return strings.EqualFold(other.Name, c.Name) }) {
		return c, fmt.Errorf("an earlier cell is also named %q", c.Name)
	}
	if err := a.readSettings(&c); err != nil {
		return c, err
	}
	if err := a.readCases(&c); err != nil {
		return c, casesError{err}
	}
	if err := c.strip(); err != nil || !c.IsTest() {
		return c, err
	}
	c.Cell, c.written = c.Clone(), c.Source
	c.Source, c.Released = testcell.CallingGoTests(c.Source), testcell.CallingGoTests(withoutHiddenCases(c.Released))
	return c, nil
}

// nameCells names the answers and locks the given code of a source that has no metadata.
func (a *Assignment) nameCells() {
	hasMetadata := slices.ContainsFunc(a.Cells, func(c Cell) bool { return c.Metadata[nbgraderKey] != nil && c.Name != "" })
	for i := range a.Cells {
		c := &a.Cells[i]
		declared := firstDeclared(c.Released)
		switch {
		case c.Name != "" || c.Type != notebook.Code:
		case c.Answer:
			c.Name = a.unusedName("answer", declared)
		case !hasMetadata && declared != "":
			c.Name, c.Locked = a.unusedName("given", declared), true
		}
	}
}

// unusedName is made from what the cell declares, so that it outlives the insertion of a cell.
func (a *Assignment) unusedName(kind, declared string) string {
	name := strings.TrimSuffix(kind+"_"+declared, "_")
	for slices.ContainsFunc(a.Cells, func(c Cell) bool { return strings.EqualFold(c.Name, name) }) {
		name += "_"
	}
	return name
}

var declaration = regexp.MustCompile(`(?m)^(?:(?:func|type|var|const) +(?:\([^)\n]*\) *)?(\w+)|(import|var|const|type)\b)`)

func firstDeclared(source string) string {
	above, _, _ := strings.Cut("\n"+source, "\n%%")
	if m := declaration.FindStringSubmatch(above); m != nil {
		return m[1] + m[2]
	}
	return ""
}

// Graded returns the cells that have points, in order.
func (a *Assignment) Graded() []Cell {
	return slices.DeleteFunc(slices.Clone(a.Cells), func(c Cell) bool { return !c.IsTest() && !c.IsManual() })
}

// Max returns the points of the whole assignment.
func (a *Assignment) Max() (points float64) {
	for _, c := range a.Graded() {
		points += c.Points
	}
	return points
}

// Digest changes whenever anything does that grading depends on.
func (a *Assignment) Digest() string {
	hash := sha256.New()
	for _, c := range a.Cells {
		fmt.Fprintf(hash, "%q %v\n", []string{string(c.Type), c.ID, c.Name, c.Source}, []bool{c.Answer, c.Graded, c.Task, c.Locked})
		for _, each := range c.Cases {
			fmt.Fprintf(hash, "%q %q %q\n", each.Name, each.Input, each.Want)
		}
	}
	fmt.Fprintf(hash, "%q %x %v", a.Name, a.Files, DefaultLimits)
	return hex.EncodeToString(hash.Sum(nil))
}

const maxFileSize = 8 << 20

func (a *Assignment) readFile(name string) error {
	if a.kind == asSnapshot {
		return nil
	}
	if name != filepath.Base(name) {
		return fmt.Errorf("FILES: %s must lie beside the source", name)
	}
	if name == filepath.Base(a.Path) {
		return errors.New("FILES would hand out the source itself")
	}
	path := filepath.Join(filepath.Dir(a.Path), name)
	if info, err := os.Stat(path); err == nil && info.Size() > maxFileSize {
		return fmt.Errorf("FILES: %s is larger than %d MB", name, maxFileSize>>20)
	}
	data, err := os.ReadFile(path)
	a.Files[name] = data
	return err
}
