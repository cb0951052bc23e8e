package scratch

import (
	"flag"
	"fmt"
	"go/parser"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/allow"
	"lectern/kernel/internal/scratch/protocol"
	"lectern/kernel/internal/scratch/typecheck"
)

var (
	differentialCells = flag.Int("cells", 800, "how many interpreted cells TestDifferential compares")
	differentialSeed  = flag.Uint64("seed", 1, "the seed of its first batch")
)

// TestDifferential generates cells, keeps those that the allow-list admits, and compares what Yaegi
// prints, panics with, and leaves in every variable with one ordinary Go program of the same cells.
func TestDifferential(t *testing.T) {
	t.Parallel()
	const batch = 1000
	var used [allow.Forms]bool
	for done, seed := 0, *differentialSeed; done < *differentialCells; done, seed = done+batch, seed+1 {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { compareBatch(t, seed, min(batch, *differentialCells-done), &used) })
	}
	for form, seen := range used {
		if !seen {
			t.Errorf("form %d of the allow-list was never generated", form)
		}
	}
}

func compareBatch(t *testing.T, seed uint64, size int, used *[allow.Forms]bool) {
	b, rng := newBench(t), rand.New(rand.NewPCG(seed, 0))
	variables := "var (\n" + strings.Join(state, "\n") + "\n)\n"
	b.want(prelude+variables+"_ = 0", "")
	dumped := b.dumper()
	var cells, ours []string
	for interpreted, panics := 0, 0; interpreted < size; {
		cell := generate(rng, "statement", 1+rng.IntN(4))
		if name, _, redeclares := strings.Cut(cell, " := "); redeclares && !keepsType(b, cell, name) {
			continue
		}
		plan, err := b.check(cell)
		if err != nil { // a constant overflows, say
			continue
		}
		program, forms := allow.Translate(plan)
		if program == nil {
			continue
		}
		front := &transcript{}
		route, err := b.Execute(t.Context(), engine.Cell{Source: cell, Number: 1}, front)
		said := front.text.String()
		if failure, ok := err.(*engine.Failure); ok { //nolint:errorlint // it is never wrapped
			said, panics = said+failure.Message+"\n", panics+1
		}
		if route == Interpreted { // else it lacked a symbol, which it now has
			for form, seen := range forms {
				used[form] = used[form] || seen
			}
			if interpreted++; interpreted == size {
				t.Logf("%d cells, %d interpreted, %d panics", len(cells)+1, interpreted, panics)
			}
		}
		if len(plan.Steps) == 1 && strings.Contains(plan.Source, typecheck.Hook+".Echo(") {
			cell = "fmt.Print(string([]rune(fmt.Sprintln(" + cell + "))))" // a notebook holds only UTF-8
		}
		cells, ours = append(cells, cell), append(ours, said+dumped())
	}
	for i, theirs := range compiled(t, variables, cells) {
		if ours[i] != theirs {
			t.Errorf("%s\nYaegi:    %q\ncompiler: %q", cells[i], differing(ours[i], theirs), differing(theirs, ours[i]))
			if _, state, _ := strings.Cut(theirs, dumpMark); !strings.HasSuffix(ours[i], state) {
				t.Fatalf("the variables differ from here on; they were\n%s", ours[max(0, i-1)])
			}
		}
	}
}

// check returns the unit that would run a cell.
func (b *bench) check(source string) (*typecheck.Unit, error) {
	return b.state.Check(engine.Cell{Source: source}, b.packages(b.t.Context()))
}

// dumper returns a cheap way to print all variables. The scope is not told that a function reads
// them, or the allow-list would admit fewer cells than it does for users.
func (b *bench) dumper() func() string {
	var private []*typecheck.Variable
	for _, v := range b.state.Variables() {
		if !v.Exposed {
			private = append(private, v)
		}
	}
	b.try(dump)
	plan, err := b.check("dump()")
	if err != nil {
		b.t.Fatal(err)
	}
	for _, v := range private {
		v.Exposed = false
	}
	program, _ := allow.Translate(plan)
	return func() string {
		front := &transcript{}
		if _, err := b.worker.Ask(b.t.Context(), protocol.Request{Run: &protocol.Run{Program: program, Keep: plan.Keep()}}, front); err != nil {
			b.t.Fatal(err)
		}
		return front.text.String()
	}
}

// differing leaves out the end that two outputs share.
func differing(a, b string) string {
	for len(a) > 80 && len(b) > 80 && a[len(a)-20:] == b[len(b)-20:] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a
}

// keepsType reports whether "name := value" means what "name = value" does in the program.
func keepsType(b *bench, cell, name string) bool {
	_, value, _ := strings.Cut(cell, " := ")
	if _, err := parser.ParseExpr(value); err != nil {
		b.t.Fatalf("%s: %v", cell, err)
	}
	_, err := b.check(fmt.Sprintf("other := %s; _ = &other == &%s", value, name))
	return err == nil
}

// compiled returns what each cell prints in a plain program.
func compiled(t *testing.T, variables string, cells []string) []string {
	var source strings.Builder
	source.WriteString(`package main
import ("errors"; "fmt"; "io"; "math"; "math/big"; "math/bits"; "math/cmplx"; "slices"; "strconv"; "strings"; "time")
var _ = []any{io.EOF, math.Pi, big.Exact, bits.UintSize, cmplx.Abs, slices.Max[[]int], strings.Cut}
func run(cell func()) {
	defer func() {
		if problem := recover(); problem != nil { fmt.Println("panic:", problem) }
		dump()
		fmt.Print("\x1e\x1f\x1e")
	}()
	cell()
}` + prelude + variables + dump + "func main() {\n")
	for _, cell := range cells {
		fmt.Fprintf(&source, "run(func() { %s })\n", strings.Replace(cell, " := ", " = ", 1))
	}
	file := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(file, []byte(source.String()+"}\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	out, err := exec.Command("go", "run", file).CombinedOutput()
	outputs := strings.Split(string(out), "\x1e\x1f\x1e")
	if err != nil || len(outputs) != len(cells)+1 {
		t.Fatalf("go run: %v\n%.2000s", err, out)
	}
	return outputs[:len(cells)]
}
