// Package testpackages gives tests what they need to type-check cells against the real standard library and lib.
package testpackages

import (
	"context"
	"go/types"
	"path/filepath"
	"sync"
	"testing"

	"lectern/kernel/internal/course"
	"lectern/kernel/internal/gobuild"
	"lectern/kernel/internal/pkgindex"
	"lectern/kernel/internal/scratch"
	"lectern/kernel/internal/scratch/workerbuild"
	"lectern/kernel/internal/testenv"
)

// Course is this repository's own.
var Course = course.Course{Dir: filepath.Clean(testenv.Root()), Builtin: true}

// Packages is a typecheck.Packages.
type Packages struct {
	types.Importer
	Builder *gobuild.Builder
}

// Index returns the packages that a cell may use without an import.
func (p Packages) Index() *pkgindex.Index { return p.Builder.Index() }

// HookPath returns the import path of package hook.
func (Packages) HookPath() string { return workerbuild.HookPath }

var builder = sync.OnceValues(func() (*gobuild.Builder, error) {
	b, err := gobuild.Open(context.Background(), Course, gobuild.Options{})
	if err != nil {
		return nil, err
	}
	scratch.ProvideRuntime(b)
	return b, nil
})

// Open returns packages for one session.
func Open(t testing.TB) Packages {
	b, err := builder()
	if err != nil {
		t.Fatal(err)
	}
	return Packages{b.Importer(t.Context()), b}
}
