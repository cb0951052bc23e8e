package toolchain

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// fakeGo answers "go env" as a Go of the given version, or of the one that GOTOOLCHAIN names.
func fakeGo(t *testing.T, version string) {
	dir := t.TempDir()
	script := `#!/bin/sh
[ -n "$GOTOOLCHAIN" ] && [ "$GOPROXY" = off ] && { echo "go: toolchain not available" >&2; exit 1; }
echo '{"GOVERSION": "'${GOTOOLCHAIN:-` + version + `}'", "GOTOOLDIR": "` + dir + `", "CC": "absent-cc", "CGO_ENABLED": "1", "GOFLAGS": "-mod=vendor -race"}'`
	if err := os.WriteFile(filepath.Join(dir, "go"), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir)
	t.Setenv("GOTOOLCHAIN", "")
	t.Setenv("GOPROXY", "")
}

func TestFusesIsWhatTheCompilerDoes(t *testing.T) {
	dir := t.TempDir()
	source := "package p\nfunc F(a, b, c float64) float64 { return a*b + c }"
	if err := os.WriteFile(filepath.Join(dir, "p.go"), []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, level := range []string{"v1", "v2", "v3", "v4"} {
		g, err := describe("go", "GOAMD64="+level)
		if err != nil {
			t.Fatal(err)
		}
		compile := exec.Command(filepath.Join(g.ToolDir, "compile"), "-p", "p", "-S", "p.go")
		compile.Dir, compile.Env = dir, g.Env()
		code, err := compile.CombinedOutput()
		if err != nil || strings.Contains(string(code), "FMADD") != g.Fuses() {
			t.Errorf("at %s Fuses is %v, and the compiler gave %v\n%s", level, g.Fuses(), err, code)
		}
	}
}

func TestOnlyALaterGoIsAskedForOurs(t *testing.T) {
	for onPath, want := range map[string]string{"go1.26.0": "go1.26.0", "go1.27.9": "go1.27.9", "go1.28rc1": "go1.27.2", "go1.40.1-X:nodwarf5": "go1.27.2"} {
		fakeGo(t, onPath)
		if g, err := findGo("go1.27.2"); err != nil || g.Version != want {
			t.Errorf("with %s: got %s, %v; want %s", onPath, g.Version, err, want)
		}
	}
}

func TestAGoThatCannotServeSaysWhatToDo(t *testing.T) {
	for onPath, want := range map[string]string{"go1.25.3": "needs go1.26 or later", "go1.28.1": "build lectern with go1.28.1"} {
		fakeGo(t, onPath)
		t.Setenv("GOPROXY", "off")
		if _, err := findGo("go1.27.2"); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("with %s: got %v", onPath, err)
		}
	}
}

func TestSettingsThatWouldBreakCellsAreDropped(t *testing.T) {
	fakeGo(t, "go1.27.2")
	g, err := findGo("go1.27.2")
	for _, want := range []string{"CGO_ENABLED=0", "GOFLAGS=-buildvcs=false -race"} {
		if !slices.Contains(g.Env(), want) {
			t.Errorf("%q lacks %s (%v)", g.Env(), want, err)
		}
	}
}

func TestAGoThatIsReplacedInItsFolderIsAnotherGo(t *testing.T) {
	fakeGo(t, "go1.27.2")
	before, err := findGo("go1.27.2")
	if err := errors.Join(err, before.Check(), os.WriteFile(filepath.Join(before.ToolDir, "compile"), nil, 0o755)); err != nil {
		t.Fatal(err)
	}
	if after, _ := findGo("go1.27.2"); before.Check() == nil || after.Check() != nil || after.Identity() == before.Identity() {
		t.Errorf("got %v and %v, with the identity %s", before.Check(), after.Check(), after.Identity())
	}
}
