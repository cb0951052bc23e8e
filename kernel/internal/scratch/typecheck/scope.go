// Package typecheck keeps what a session has declared, and checks each scratch cell against it. It runs
// nothing: it turns a cell into a Unit, which is ordinary Go that has passed go/types.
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
	"lectern/kernel/internal/scratch/protocol"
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

	id      int
	given   bool // see engine.Cell
	hash    uint64
	uses    []string // its free names
	perhaps []string // those of them that are keys in literals, and may prove to be fields
	aliasOf string   // the type that it gives another name
}

// A Variable has storage in the program that runs the cells, where it is known by its ID.
type Variable struct {
	ID   int
	Name string
	Type types.Type
	Cell int
	// Exposed is set once anything but top-level statements could touch it.
	Exposed bool

	key string // the name by which declarations refer to it
	// spelling declares it, with a NUL for its name: by type, or if that has no name that we may
	// write, by an initialiser that is never run.
	spelling string
	uses     []string
	needs    []*Variable // by that initialiser
	layout   uint64
	lengths  []string // the constants that gave its arrays their lengths
	sized    uint64   // their digest at the time

	recipe   uint64 // of one of GoNB's: see startup
	madeFrom uint64 // the part of that which is its own declaration, and what that reaches
	saw      set    // the declarations that the funcs inside it may depend on
	region   *region
	pinned   bool // a pointer to it has been made, so a new value does not part it from its region
	home     *Unit
	portrait *protocol.Portrait // as it was last seen
}

// Home returns the unit that last declared the variable, if the scope keeps history.
func (v *Variable) Home() *Unit { return v.home }

// A Scope is the state of a session between cells. Check leaves it as it is.
type Scope struct {
	decls    map[string]*Decl
	vars     map[string]*Variable // by key
	imports  map[string]string    // explicit, by name
	dotted   []string
	blank    []string          // imported for their effects
	lost     map[string]string // why, by variable
	untold   map[string]int    // variables taken from GoNB, until a %% cell has been told: by which cell
	compiled map[string]stamp
	*registry
}

// The registry is shared by all states of a scope, and only grows or is overwritten.
type registry struct {
	serial   int
	aliases  map[string]string // by path
	paths    map[string]string // by alias
	given    map[string]int    // GoNB's declarations: ids by name
	told     map[string]string // GoNB's imports
	launches map[int]*launch
	states   map[string]*Variable
	calm     map[uint64]calmness // by the hash of an initialiser
	unsure   map[string][]*Event // by variable: see noteUnsure
	history  bool                // events are kept, for replay
}

// New returns an empty scope.
func New() *Scope {
	return &Scope{
		decls: map[string]*Decl{}, vars: map[string]*Variable{}, imports: map[string]string{},
		lost: map[string]string{}, untold: map[string]int{}, compiled: map[string]stamp{},
		registry: &registry{
			aliases: map[string]string{}, paths: map[string]string{}, given: map[string]int{}, told: map[string]string{},
			launches: map[int]*launch{}, states: map[string]*Variable{}, calm: map[uint64]calmness{}, unsure: map[string][]*Event{},
		},
	}
}

// KeepHistory makes the scope record, from now on, the events that a replay needs.
func (b *Scope) KeepHistory() { b.history = true }

// Clone returns a scope that can be changed apart from b.
func (b *Scope) Clone() *Scope {
	return &Scope{
		decls: maps.Clone(b.decls), vars: maps.Clone(b.vars), imports: maps.Clone(b.imports), dotted: slices.Clone(b.dotted), blank: slices.Clone(b.blank),
		lost: maps.Clone(b.lost), untold: maps.Clone(b.untold), compiled: maps.Clone(b.compiled),
		registry: b.registry,
	}
}

func (l *registry) nextID() int { l.serial++; return l.serial }

// Variables returns those that have values, by name.
func (b *Scope) Variables() []*Variable {
	return slices.SortedFunc(maps.Values(b.vars), func(v, w *Variable) int { return strings.Compare(v.Name, w.Name) })
}

// Has reports whether a variable of the name has a value.
func (b *Scope) Has(name string) bool { return b.variable(name) != nil }

// Listed returns the variables that %vars shows: not copies of GoNB's that are out of date.
func (b *Scope) Listed() []*Variable {
	s := b.startup()
	return slices.DeleteFunc(b.Variables(), func(v *Variable) bool { return b.isGoNBs(v.key) && !s.isCurrent(v.key) })
}

func (b *Scope) variablesIn(names set) (variables []*Variable) {
	for name := range names {
		if v := b.vars[name]; v != nil {
			variables = append(variables, v)
		}
	}
	return variables
}

// hiddenKey is the key of a variable whose name already has a meaning that earlier code relies on.
func hiddenKey(name string) string { return name + Mark + "0" }

func (b *Scope) variable(name string) *Variable {
	if v := b.vars[name]; v != nil {
		return v
	}
	return b.vars[hiddenKey(name)]
}

// isScratch reports whether the name is a variable that GoNB has no copy of, or was one.
func (b *Scope) isScratch(key string) bool {
	return b.decls[key] == nil && (b.vars[key] != nil || b.lost[key] != "")
}

// Lose forgets a variable's value. It reports whether the user has lost anything: one that is
// still only a declaration to GoNB can be initialised again.
func (b *Scope) Lose(v *Variable, why string) bool {
	delete(b.vars, v.key)
	if b.decls[v.key] != nil {
		return false
	}
	b.lost[v.key] = why
	return true
}

// Restart forgets all that was in the worker, and returns the names of the variables lost.
func (b *Scope) Restart(why string) (names []string) {
	for _, v := range b.Variables() {
		if b.Lose(v, why) {
			names = append(names, v.Name)
		}
	}
	clear(b.compiled)
	clear(b.launches)
	clear(b.states)
	return names
}

// Remove forgets a name as %rm does, and reports whether there was one.
func (b *Scope) Remove(name string) bool {
	name = strings.Replace(strings.TrimPrefix(name, "*"), "~", ".", 1)
	known := b.decls[name] != nil || b.variable(name) != nil || b.imports[name] != "" || b.lost[name] != ""
	b.release(name)
	delete(b.imports, name)
	return known
}

// release frees a name for a new meaning.
func (b *Scope) release(name string) {
	for _, key := range []string{name, hiddenKey(name)} {
		delete(b.vars, key)
		delete(b.lost, key)
		delete(b.untold, key)
	}
	b.undeclare(name)
}

// undeclare removes a name's declaration, or blanks the name in one that has others.
func (b *Scope) undeclare(name string) {
	old := b.decls[name]
	delete(b.decls, name)
	if old != nil && len(old.Names) > 1 {
		rest := old.without(name)
		rest.id = b.nextID()
		for _, other := range rest.Names {
			b.decls[other] = rest
		}
	}
}

func (b *Scope) declare(d *Decl) {
	for _, name := range d.Names {
		b.release(name)
	}
	b.record(d)
}

func (b *Scope) record(d *Decl) {
	for _, name := range d.Names {
		b.decls[name] = d
	}
}
