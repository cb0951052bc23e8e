package effects_test

import (
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/effects"
	"lectern/kernel/internal/scratch/typecheck"
	"lectern/kernel/internal/testenv/testpackages"
)

const prelude = `
type P struct{ X int; Next *P }
func (p *P) Bump() { p.X++ }
func (p P) Get() int { return p.X }
type Loud struct{ n *int }
func (l Loud) String() string { *l.n++; return "" }
func sum(xs []int) (s int) { for _, x := range xs { s += x }; return s }
func zero(xs []int) { ys := xs; ys[0] = 0 }
func same(xs []int) []int { return xs }
func tick() { n++ }
func ask() (n int) { fmt.Scan(&n); return n }
n, xs, m, p, loud, ch := 1, []int{1}, map[int]int{}, P{}, Loud{}, make(chan int, 1)
`

// effectOf returns what one statement may do after the prelude.
func effectOf(t *testing.T, packages typecheck.Packages, statement string) effects.Effect {
	t.Helper()
	first, err := typecheck.New().Check(engine.Cell{Source: prelude}, packages)
	if err != nil {
		t.Fatal(err)
	}
	unit, err := first.Draft.Commit(len(first.Steps)).Check(engine.Cell{Source: statement}, packages)
	if err != nil {
		t.Fatal(statement, err)
	}
	file := effects.Read(unit.File)
	file.Boxes = func(*types.Var) []string { return nil }
	return file.Effect(unit.Steps[0].Statement)
}

func TestWhatAStatementMayChange(t *testing.T) {
	packages := testpackages.Open(t)
	for want, statements := range map[string][]string{
		"": {
			"xs", "xs[0] + n", "len(m)", "sum(xs)", "p.Get()", "fmt.Println(xs, m, p)", "slices.Max(xs)", "slices.Sorted(maps.Keys(m))",
			"for _, x := range xs { x++ }", "{ ys := xs; _ = ys[0] }",
		},
		"n":    {"n++", "n = 2", "tick()", "go func(*int) {}(&n)", "fmt.Sscan(`1`, &n)", "for n = range 3 {}", "func() { n++ }()"},
		"xs":   {"xs[0] = 2", "zero(xs)", "same(xs)[0] = 2", "slices.Sort(xs)", "copy(xs, []int{2})", "_ = append(xs[:0], 2)", "{ ys := xs; ys[0]++ }"},
		"m":    {"m[1]++", "delete(m, 1)", "clear(m)", "json.Unmarshal(nil, &m)"},
		"p":    {"p.Bump()", "(*P).Bump(&p)", "(p.Bump)()", "p.Next.X = 1", "{ f := p.Bump; f() }"},
		"loud": {"fmt.Println(loud)", "loud", "fmt.Fprint(io.Discard, loud)", "fmt.Sprint([]Loud{loud})"},
		"ch":   {"ch <- 1", "<-ch", "close(ch)", "for range ch {}"},
	} {
		for _, statement := range statements {
			var changed []string
			for v, use := range effectOf(t, packages, statement).Uses {
				if use&(effects.Changes|effects.Sets) != 0 {
					changed = append(changed, typecheck.Clean(v.Name()))
				}
			}
			if got := strings.Join(changed, " "); got != want {
				t.Errorf("%s may change %q, want %q", statement, got, want)
			}
		}
	}
}

func TestWhatAStatementMayDoToTheWorld(t *testing.T) {
	packages := testpackages.Open(t)
	for statement, want := range map[string]effects.Traits{
		"strings.Repeat(`a`, sum(xs))": 0,
		"rand.IntN(6)":                 effects.Chance,
		"for range m {}":               effects.Chance,
		"time.Now()":                   effects.Clock,
		"ask()":                        effects.Input,
		"go tick()":                    effects.Process | effects.Racy,
		"time.After(1)":                effects.Timer,
		"os.ReadFile(`a`)":             effects.Disk,
		"os.Remove(`a`)":               effects.Outside,
		"os.Stdout = nil":              effects.Everywhere,
		"syscall.Getpid()":             effects.Anything,
	} {
		if got := effectOf(t, packages, statement).Traits; got&want != want || want == 0 && got != 0 {
			t.Errorf("%s has the traits %b, want %b", statement, got, want)
		}
	}
}

// A misspelt name would be taken for what its package's line says, which may be less than it does.
func TestEveryNameInTheLibraryTableExists(t *testing.T) {
	packages := testpackages.Open(t)
	table, err := os.ReadFile("library.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(table)) {
		words := strings.Fields(line)
		if len(words) == 0 || words[0] == "#" {
			continue
		}
		folder := strings.LastIndex(words[1], "/") + 1
		name, owner, _ := strings.Cut(words[1][folder:], ".")
		pkg, err := packages.Import(words[1][:folder] + name)
		if err != nil {
			t.Errorf("%s: %v", words[1], err)
			continue
		}
		members := pkg.Scope().Names()
		if owner != "" && !slices.Contains(members, owner) {
			t.Errorf("there is no %s", words[1])
			continue
		}
		for _, member := range words[2:] {
			found := pkg.Scope().Lookup(member)
			if owner != "" {
				found, _, _ = types.LookupFieldOrMethod(pkg.Scope().Lookup(owner).Type(), true, pkg, member)
			}
			if found == nil {
				t.Errorf("there is no %s.%s", words[1], member)
			}
		}
	}
}
