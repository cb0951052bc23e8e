// Package testenv finds what tests need outside Go: programs, the checkout, a built lectern.
package testenv

import (
	"archive/zip"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"
)

// Need returns the path of a program. Without it the test is skipped, or in CI fails.
func Need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		Missing(t, program+" is not on PATH")
	}
	return path
}

// Missing skips the test for the given reason, or in CI fails it.
func Missing(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s, and CI may skip nothing", reason)
	}
	t.Skipf("skipped: %s", reason)
}

// Root returns the top folder of the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..")
}

// Blocks returns the fenced blocks in a language of a Markdown page of the checkout.
func Blocks(t testing.TB, page, language string) (blocks []string) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(Root(), page))
	for _, after := range strings.Split(string(text), "```"+language+"\n")[1:] {
		block, _, _ := strings.Cut(after, "```")
		blocks = append(blocks, block)
	}
	if len(blocks) == 0 {
		t.Fatalf("%s has no %s block: %v", page, language, err)
	}
	return blocks
}

var build = sync.OnceValues(func() (path string, failure []byte) {
	dir := filepath.Join(Root(), ".tools", "test")
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", []byte(err.Error())
	}
	lock := flock.New(filepath.Join(dir, "lock")) // packages are tested in parallel
	if err := lock.Lock(); err != nil {
		return "", []byte(err.Error())
	}
	defer lock.Close()
	path = filepath.Join(dir, "lectern")
	cmd := exec.Command("go", "build", "-ldflags=-w", "-o", path, "./kernel/cmd/lectern")
	cmd.Dir = Root()
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", append(out, err.Error()...)
	}
	return path, nil
})

// Lectern returns the path of a lectern built from the checkout.
func Lectern(t testing.TB) string {
	t.Helper()
	path, failure := build()
	if failure != nil {
		t.Fatalf("building lectern: %s", failure)
	}
	return path
}

// SecondRelease returns a folder with the course as release 5346451 handed it out, and the examples of its lib.
func SecondRelease(t testing.TB) string {
	t.Helper()
	archive, err := zip.OpenReader(filepath.Join(Root(), "kernel/internal/testenv/testdata/5346451.zip"))
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := errors.Join(os.CopyFS(dir, archive), archive.Close()); err != nil {
		t.Fatal(err)
	}
	return dir
}
