package agreement

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"lectern/kernel/internal/testenv"
)

var importable = strings.Fields(`bufio bytes cmp container/heap container/list context encoding/csv encoding/json errors fmt io iter log maps
	math math/big math/rand/v2 os regexp slices sort strconv strings sync sync/atomic text/tabwriter time unicode lectern/lib/markov lectern/lib/prob`)

// endOfCell is what a plain program prints after each cell.
const endOfCell = "\x00"

// runPlain gives declarations to the go command as a program, and returns what it prints for each cell.
func runPlain(t *testing.T, declarations, input string) []string {
	t.Helper()
	program := "package main\n"
	for _, path := range importable {
		name := filepath.Base(strings.TrimSuffix(path, "/v2"))
		if regexp.MustCompile(`[^\w.]` + name + `\.[A-Z]`).MatchString(declarations) {
			program += `import "` + path + "\"\n"
		}
	}
	dir := t.TempDir()
	file, executable := filepath.Join(dir, "main.go"), filepath.Join(dir, "plain")
	if err := os.WriteFile(file, []byte(program+declarations), 0o666); err != nil {
		t.Fatal(err)
	}
	build := exec.Command("go", "build", "-ldflags=-w", "-o", executable, file)
	build.Dir = testenv.Root()
	if said, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%s\n%s", said, program+declarations)
	}
	run := exec.Command(executable)
	run.Dir, run.Stdin = dir, strings.NewReader(input)
	printed, err := run.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(printed), endOfCell)
}
