package typecheck

import (
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/pkgindex"
)

// Mark is a letter that nobody types. Every generated name holds it, followed by any digits, and
// Clean takes both out of messages.
const Mark = cellpos.Mark

// Names in generated source.
const (
	Hook     = Mark + "hook"
	CellFunc = cellpos.CellFunc
)

var qualifier = regexp.MustCompile(`([\pL\pN_]+` + Mark + `\d+)\s*\.`)

// Clean gives generated names back the form in which the user wrote them.
func Clean(text string) string { return cellpos.Clean(text) }

// Packages is what a scope needs to know of the world outside the notebook.
type Packages interface {
	Import(path string) (*types.Package, error)
	Index() *pkgindex.Index
	HookPath() string
}

// A Decl is one declaration. A group of constants stays whole, for iota's sake. A Decl of a var is
// what GoNB knows of it; the value, if scratch has one, is a Variable.
type Decl struct {
	Kind       cellsrc.Kind
	Names      []string // a method's is "T.M"
	Receiver   string
	Text       string // with packages under their aliases, so that no later name can hide them
	Cell, Line int

	Uses      []string // its free names
	Signature string   // of a method, with its receiver's type

	id      int
	strict  bool // see engine.Cell
	given   bool // see engine.Cell
	hash    uint64
	perhaps []string // those of them that are keys in literals, and may prove to be fields
	aliasOf string   // the type that it gives another name
}

// A Variable has storage in the program that runs the cells, where it is known by its ID.
type Variable struct {
	ID   int
	Name string
	Key  string // the name by which declarations refer to it
	Type types.Type

	// Package model sets these three.
	Exposed    bool  // something other than top-level statements could touch it
	LaunchedBy int   // the last cell that gave it to a goroutine
	Home       *Unit // the one that declared it, where cells are replayed

	// spelling declares it, with a NUL for its name: by type, or if that has no name that we may
	// write, by an initialiser that is never run.
	spelling string
	uses     []string
	needs    []*Variable // by that initialiser
	layout   uint64
	lengths  []string // the constants that gave its arrays their lengths
	sized    uint64   // their digest at the time
}

// A Scope is the names of a session between cells.
type Scope struct {
	// Boxes gives the notebook's types that each variable may hold inside interfaces.
	Boxes map[*Variable][]string

	decls   map[string]*Decl
	vars    map[string]*Variable // by key
	imports map[string]string    // explicit, by name
	dotted  []string
	blank   []string          // imported for their effects
	lost    map[string]string // why, by variable
	*registry
}

// The registry is shared by all states of a scope, and only grows or is overwritten.
type registry struct {
	serial      int
	aliases     map[string]string // by path
	paths       map[string]string // by alias
	sharedDecls map[string]int    // what GoNB has been told: ids by name
	sharedPaths map[string]string // and its imports
}

// New returns an empty scope.
func New() *Scope {
	return &Scope{
		Boxes: map[*Variable][]string{}, decls: map[string]*Decl{}, vars: map[string]*Variable{},
		imports: map[string]string{}, lost: map[string]string{},
		registry: &registry{
			aliases: map[string]string{}, paths: map[string]string{},
			sharedDecls: map[string]int{}, sharedPaths: map[string]string{},
		},
	}
}

// Clone returns a scope that can be changed apart from this one.
func (s *Scope) Clone() *Scope {
	return &Scope{
		Boxes: maps.Clone(s.Boxes), decls: maps.Clone(s.decls), vars: maps.Clone(s.vars), imports: maps.Clone(s.imports),
		dotted: slices.Clip(s.dotted), blank: slices.Clip(s.blank), lost: maps.Clone(s.lost), registry: s.registry,
	}
}

// Emptied returns a scope with no names, whose ids and aliases go on from this one's.
func (s *Scope) Emptied() *Scope {
	empty := New()
	empty.registry = s.registry
	return empty
}

// Has reports whether the name is declared, or is a variable.
func (s *Scope) Has(name string) bool { return s.decls[name] != nil || s.variable(name) != nil }

// Decl returns the declaration of a name, or nil.
func (s *Scope) Decl(name string) *Decl { return s.decls[name] }

// Value returns the variable that a key stands for, or nil if it has no value.
func (s *Scope) Value(key string) *Variable { return s.vars[key] }

// IsGoNBs reports whether the name is a variable that GoNB initialises.
func (s *Scope) IsGoNBs(name string) bool {
	return s.decls[name] != nil && s.decls[name].Kind == cellsrc.Var
}

func (s *Scope) isVar(name string) bool { return s.vars[name] != nil || s.IsGoNBs(name) }

// IsInit reports whether GoNB calls the declaration at the start of every program.
func (d *Decl) IsInit() bool {
	return d.Kind == cellsrc.Func && len(d.Names) > 0 && cellsrc.IsInit(d.Names[0])
}

// NextID returns a number that nothing in the session has.
func (r *registry) NextID() int { r.serial++; return r.serial }

// Variables returns those that have values, by name.
func (s *Scope) Variables() []*Variable {
	return slices.SortedFunc(maps.Values(s.vars), func(v, w *Variable) int { return strings.Compare(v.Name, w.Name) })
}

// hiddenKey is the key of a variable whose name already has a meaning that earlier code relies on.
func hiddenKey(name string) string { return name + Mark + "0" }

func (s *Scope) variable(name string) *Variable {
	if v := s.vars[name]; v != nil {
		return v
	}
	return s.vars[hiddenKey(name)]
}

// IsScratch reports whether the name is a variable that GoNB has no copy of, or was one.
func (s *Scope) IsScratch(key string) bool {
	return s.decls[key] == nil && (s.vars[key] != nil || s.lost[key] != "")
}

// Lose forgets a variable's value. It reports whether the user has lost anything: a copy of
// one of GoNB's can be made again.
func (s *Scope) Lose(v *Variable, why string) bool {
	delete(s.vars, v.Key)
	if s.decls[v.Key] != nil {
		return false
	}
	s.lost[v.Key] = why
	return true
}

// Restore gives a name back the meaning that it has in an earlier scope.
func (s *Scope) Restore(name string, earlier *Scope) {
	s.release(name)
	if d := earlier.decls[name]; d != nil {
		s.record(d)
	} else if v := earlier.variable(name); v != nil {
		s.vars[v.Key] = v
	}
}

// Remove forgets a name as %rm does, and reports whether there was one.
func (s *Scope) Remove(name string) bool {
	name = strings.Replace(strings.TrimPrefix(name, "*"), "~", ".", 1)
	known := s.Has(name) || s.imports[name] != "" || s.lost[name] != ""
	s.release(name)
	delete(s.imports, name)
	return known
}

// release frees a name for a new meaning.
func (s *Scope) release(name string) {
	for _, key := range []string{name, hiddenKey(name)} {
		delete(s.vars, key)
		delete(s.lost, key)
	}
	s.Undeclare(name)
}

// Undeclare removes a name's declaration, or blanks the name in one that has others.
func (s *Scope) Undeclare(name string) {
	old := s.decls[name]
	delete(s.decls, name)
	if old != nil && len(old.Names) > 1 {
		rest := old.without(name)
		rest.id = s.NextID()
		for _, other := range rest.Names {
			s.decls[other] = rest
		}
	}
}

func (s *Scope) declare(d *Decl) {
	for _, name := range d.Names {
		s.release(name)
	}
	s.record(d)
}

func (s *Scope) record(d *Decl) {
	for _, name := range d.Names {
		s.decls[name] = d
	}
}
