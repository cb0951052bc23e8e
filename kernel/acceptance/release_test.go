package acceptance

import (
	"bytes"
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"

	"lectern/kernel/internal/handout"
	"lectern/kernel/internal/testenv"
)

// These tests hold lectern to what was written against its releases. The released
// chapters are run in e2e/release_test.go, and a grades folder is opened in homework/release_test.go.

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, path string, data []byte) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, data, 0o666))
}

// released writes the course as the release handed it out.
func released(t *testing.T) (dir string) {
	t.Helper()
	files, err := handout.FirstRelease()
	must(t, err)
	dir = t.TempDir()
	for name, file := range files {
		put(t, filepath.Join(dir, name), file.Data)
	}
	return dir
}

func TestACopyMadeByTheReleaseRunsWithItsOwnLib(t *testing.T) {
	t.Parallel()
	for _, dir := range []string{released(t), testenv.SecondRelease(t)} {
		shell(t, dir, "lectern run --check notebooks/07-nim.ipynb notebooks/_scripts")
		if got := shell(t, dir, `echo 'package game; const Mine = 7' > lib/game/mine.go; lectern eval 'game.NimSum(game.Mine, 2)'`); got != "5\n" {
			t.Errorf("a scratch cell printed %q", got)
		}
	}
}

func TestReleasedExamplesPassWithTodaysLib(t *testing.T) {
	t.Parallel()
	examples, err := txtar.ParseFile("testdata/release/examples.txtar")
	must(t, err)
	second, _ := filepath.Glob(filepath.Join(testenv.SecondRelease(t), "lib/*/example_test.go"))
	if len(second) != 12 {
		t.Fatalf("the second release has the examples %q", second)
	}
	for _, path := range second {
		data, err := os.ReadFile(path)
		must(t, err)
		examples.Files = append(examples.Files, txtar.File{Name: "second/" + filepath.Base(filepath.Dir(path)) + "/example_test.go", Data: data})
	}
	dir, count := t.TempDir(), 0
	for _, file := range examples.Files {
		put(t, filepath.Join(dir, file.Name), file.Data)
		count += bytes.Count(file.Data, []byte("// Output:"))
	}
	put(t, filepath.Join(dir, "go.mod"), []byte("module released\n\ngo 1.26.0\n"))
	out := shell(t, dir, fmt.Sprintf("go work init . %q; go test -vet=off -v ./... || true", testenv.Root()))
	if passed := strings.Count(out, "--- PASS"); passed != count || strings.Contains(out, "FAIL") {
		t.Errorf("%d examples of %d passed:\n%s", passed, count, out)
	}
}

func TestReleasedNamesOfLibAreAllThere(t *testing.T) {
	t.Parallel()
	api := func(dir string) *apidiff.Module {
		loaded, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.NeedName | packages.NeedTypes}, "./lib/...")
		must(t, err)
		var public []*types.Package
		for _, p := range loaded {
			if len(p.Errors) > 0 {
				t.Fatal(p.Errors)
			}
			if !strings.Contains(p.PkgPath, "/internal/") {
				public = append(public, p.Types)
			}
		}
		return &apidiff.Module{Path: "lectern", Packages: public}
	}
	today := api(testenv.Root())
	for size, old := range map[int]*apidiff.Module{12: api(released(t)), 13: api(testenv.SecondRelease(t))} {
		if len(old.Packages) != size {
			t.Fatalf("the release has the packages %v", old.Packages)
		}
		for _, change := range apidiff.ModuleChanges(old, today).Changes {
			if !change.Compatible {
				t.Error(change.Message)
			}
		}
	}
}
