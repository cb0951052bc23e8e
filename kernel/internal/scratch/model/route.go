package model

import (
	"regexp"
	"slices"
	"strings"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/typecheck"
)

// A Style says where cells of declarations alone go, which either engine could take.
type Style int

// The styles.
const (
	// Undecided gives them to GoNB, unless they initialise a var, until the first scratch cell.
	Undecided Style = iota
	// Stock gives them to GoNB, so that a notebook without scratch cells pays nothing for scratch.
	Stock
	// Scratch gives them to the scratch engine, so that GoNB need not start.
	Scratch
)

// A Router chooses the engine for each cell of a notebook.
type Router struct {
	Style       Style
	CustomBuild bool // %goflags has been used, which only GoNB heeds
}

// A Source gives the session's state. Unless it is needed, the state may be nil if no scratch cell has run.
type Source func(needed bool) (*State, typecheck.Packages)

var (
	embedding = regexp.MustCompile(`(?m)^\s*//go:embed\s`)
	widgets   = regexp.MustCompile(`^github\.com/janpfeifer/gonb/gonbui/(?:widgets|comms|dom)$`)
	// ownProcess matches the packages that work only in a program of GoNB's.
	ownProcess = regexp.MustCompile(`^(?:flag$|C$|github\.com/janpfeifer/gonb)`)
)

// Route reports whether a cell is a scratch cell, or why it cannot be run.
func (r *Router) Route(cell engine.Cell, source Source) (isScratch bool, err error) {
	parts := cell.Parts()
	refuse := func(line int, message string) (bool, error) {
		return false, &engine.Failure{Name: engine.Refused, Cell: cell.Number, Line: line, Message: message}
	}
	if at := embedding.FindStringIndex(parts.Go); at != nil {
		return refuse(1+strings.Count(parts.Go[:at[1]-1], "\n"),
			"//go:embed does not work in a cell: use os.ReadFile, or embed the file in a package")
	}
	isScratch = parts.HasStatements()
	isOffered := r.Offers(parts)
	var imports []string
	if hasGo := len(parts.Chunks) > 0 || parts.MainLine > 0; hasGo {
		s, packages := source(isScratch || isOffered)
		if s == nil {
			return isScratch, nil
		}
		if d, err := s.Draft(cell, packages, true); err == nil {
			isScratch, imports = isScratch || s.usesScratch(d), d.Imports(s.Scope)
		}
		// Until the notebook has shown that it has scratch cells, what is wrong with a cell is for GoNB to say.
		if isOffered && !isScratch && r.Style != Scratch {
			_, err := s.Check(cell, packages)
			isOffered = err == nil
		}
	}
	const is = "this cell has loose statements or uses a scratch variable, so it cannot also "
	switch {
	case !isScratch:
		return isOffered && !slices.ContainsFunc(imports, ownProcess.MatchString), nil
	case parts.Has(cellsrc.OwnProgram...) || len(parts.Args()) > 0:
		return refuse(0, is+"have arguments, %test, %exec, %wasm or %capture, which need a program of its own")
	case slices.ContainsFunc(imports, widgets.MatchString):
		return refuse(0, is+"use GoNB's widgets; put it under %%, and declare the variables that it needs with var, in a cell without statements")
	case parts.HasStatements():
		r.Style = Scratch
	}
	return true, nil
}

// Offers reports whether a cell that GoNB could run is first offered to the scratch engine.
func (r *Router) Offers(parts cellsrc.Cell) bool {
	if r.Style == Stock || r.CustomBuild || parts.IsProgram() || parts.Has(cellsrc.OwnProgram...) {
		return false
	}
	isInit := func(c cellsrc.Chunk) bool { return cellsrc.IsInit(c.Name) } // GoNB runs it for each later cell
	isOurs := func(c cellsrc.Chunk) bool {
		return r.Style == Scratch || c.Kind == cellsrc.Var && strings.Contains(c.Text, "=")
	}
	return !slices.ContainsFunc(parts.Chunks, isInit) && slices.ContainsFunc(parts.Chunks, isOurs)
}

// Verify returns the error for which GoNB would refuse a cell, if it would.
func (s *State) Verify(cell engine.Cell, packages typecheck.Packages) error {
	cell.Strict = true
	unit, err := s.Check(cell, packages)
	if err != nil {
		return err
	}
	return unit.Draft.Breaks(s.Scope)
}

// Hint returns advice for a %% cell that has shown nothing, if its last statement drops a value.
func (s *State) Hint(cell engine.Cell, packages typecheck.Packages) string {
	start, call := cell.Parts().LastCall(cell.Source)
	if call == "" || !s.LookAt(cell.Source[:start]+call, start, packages).IsResult() {
		return ""
	}
	return "hint: under %% the value of the last line is dropped; print it with fmt.Println, or remove the %% line"
}
