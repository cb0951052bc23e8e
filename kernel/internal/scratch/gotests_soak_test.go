//go:build soak

package scratch

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"lectern/kernel/internal/testenv"
	"lectern/kernel/internal/toolchain"
)

// Go's distribution has hundreds of programs that check the compiler. Each is run as scratch cells:
// one for its declarations, and then one for each statement of main.
func TestGoOwnPrograms(t *testing.T) {
	g, err := toolchain.FindGo()
	if err != nil {
		t.Fatal(err)
	}
	root := filepath.Join(g.Root, "test")
	var files []string
	for _, folder := range []string{".", "chan", "interface", "ken", "typeparam", "fixedbugs"} {
		found, _ := filepath.Glob(filepath.Join(root, folder, "*.go"))
		files = append(files, found...)
	}
	if files == nil {
		testenv.Missing(t, root+" is not there")
	}
	for _, file := range files {
		cells := cellsOfProgram(t, file)
		if cells == nil {
			continue
		}
		name, _ := filepath.Rel(root, file)
		t.Run(name, func(t *testing.T) {
			if why, differs := knownToDiffer[name]; differs {
				t.Skip(why)
			}
			t.Parallel()
			want, _ := os.ReadFile(strings.TrimSuffix(file, ".go") + ".out") // most print nothing
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			b, got := newBench(t), ""
			for _, cell := range cells {
				if got += b.tryWith(ctx, cell, &transcript{}); strings.Contains(got, "error: ") && !strings.HasPrefix(string(want), got) {
					t.Fatalf("%.300s\ngave\n%.600s", cell, got)
				}
				var exited bool // with status 0, since any other is an error
				if got, _, exited = strings.Cut(got, "lectern: the cell called os.Exit"); exited {
					break
				}
			}
			if got != string(want) {
				t.Errorf("got\n%.600s\nwant\n%.600s", got, want)
			}
		})
	}
}

var knownToDiffer = map[string]string{
	"const8.go":               "refused: a repeated constant expression in which one name means two constants",
	"fixedbugs/issue23017.go": "a session sends init functions to GoNB",
	"fixedbugs/issue19040.go": "it reads the runtime's own name for a type, which has its version in it",
}

// These packages let a program see that it is not a program of its own.
var introspective = []string{"C", "flag", "os/exec", "runtime", "runtime/debug", "runtime/pprof", "syscall", "testing", "embed"}

// cellsOfProgram returns nil unless the file is a whole program that is simply to be run.
//
//nolint:staticcheck // the parser's scopes are enough to find main
func cellsOfProgram(t *testing.T, path string) []string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	source := string(data)
	if !strings.HasPrefix(source, "// run\n") || strings.Contains(source, "//go:build") {
		return nil
	}
	file, err := parser.ParseFile(token.NewFileSet(), path, source, 0)
	if err != nil {
		t.Fatal(err)
	}
	if slices.ContainsFunc(file.Imports, func(i *ast.ImportSpec) bool { return slices.Contains(introspective, strings.Trim(i.Path.Value, `"`)) }) {
		return nil
	}
	text := func(from, to token.Pos) string { return source[from-file.FileStart : to-file.FileStart] }
	main := file.Scope.Lookup("main").Decl.(*ast.FuncDecl)
	cells := []string{text(file.Name.End(), main.Pos()) + text(main.End(), file.FileEnd)}
	if !divisible(file, main) {
		return append(cells, "func() "+text(main.Body.Pos(), main.End())+"()")
	}
	most := 12 // cells, since each may take a link
	if *allTraced {
		most = 1
	}
	for group := range slices.Chunk(main.Body.List, len(main.Body.List)/most+1) {
		cells = append(cells, text(group[0].Pos(), group[len(group)-1].End())+";")
	}
	return cells
}

// divisible reports whether main's statements mean the same as cells of their own.
//
//nolint:staticcheck // a mistake only leaves main in one cell
func divisible(file *ast.File, main *ast.FuncDecl) bool {
	ok := true
	ast.Inspect(main.Body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.ReturnStmt, *ast.DeferStmt, *ast.LabeledStmt, *ast.TypeSpec:
			ok = false
		case *ast.Ident:
			if outer := file.Scope.Lookup(n.Name); n.Obj != nil && outer != nil && outer != n.Obj {
				ok = false // in a cell it would replace the other, not hide it
			}
		}
		return true
	})
	return ok
}
