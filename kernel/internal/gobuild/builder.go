// Package gobuild compiles and links programs against a course. The go command builds the packages
// that a program imports; the program itself goes straight to the compiler and the linker, which
// takes less than half as long, and is kept in a bounded cache.
package gobuild

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"lectern/kernel/internal/course"
	"lectern/kernel/internal/pkgindex"
	"lectern/kernel/internal/toolchain"
)

// Options say what kind of programs a builder makes. With none they are what "go build" would make.
type Options struct {
	Env    []string // such as GOOS=wasip1 or CGO_ENABLED=0
	Tags   string
	Trim   bool // leave this machine's folders out of them
	Plugin bool // compile for -buildmode=plugin
	Race   bool // build with the race detector; Link then needs the archive of runtime/race

	Modules []string // folders that join the course and lib in the workspace
	// Workspace, unless nil, is asked at each Refresh for a go.work to use instead, or "".
	Workspace func() string
}

// A Builder is safe for concurrent use.
type Builder struct {
	Go toolchain.Go

	course  course.Course
	options Options
	config  string   // all that a package's build depends on, but for source
	std     []string // the standard packages

	mu sync.Mutex
	workspace
	watched  []course.Package
	standard *listing
	others   *listing
	provided map[string][]File
	index    *pkgindex.Index
	types    *typeReader
}

// Open returns a builder for the course as it is now. It compiles nothing yet.
func Open(ctx context.Context, c course.Course, options Options) (*Builder, error) {
	g, err := toolchain.FindGo()
	if err != nil {
		return nil, err
	}
	b := &Builder{Go: g, course: c, options: options, provided: map[string][]File{}}
	b.config = fmt.Sprintln(g.Identity(), options.Env, options.Tags, options.Trim, options.Plugin, options.Race)
	if b.std, err = g.Standard(ctx); err != nil {
		return nil, err
	}
	b.standard = openListing(toolchain.Key("standard", b.config))
	b.Refresh()
	return b, nil
}

// Refresh takes notice of edits since the last call, and reports whether there were any. It is
// cheap enough to call before each cell. Twins, which differ from b only in the kind of programs
// that they make, are refreshed too without a second look at the files.
func (b *Builder) Refresh(twins ...*Builder) (changed bool) {
	now := b.look()
	for _, builder := range append(twins, b) {
		changed = builder.adopt(now) || changed
	}
	return changed
}

func (b *Builder) adopt(now workspace) (changed bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if now.state == b.state && b.others != nil && !b.others.unwatched {
		return false
	}
	b.workspace, b.watched, b.index, b.types = now, nil, nil, nil
	b.others = openListing(toolchain.Key("packages", b.config, now.state))
	for _, c := range now.courses {
		packages, _ := c.Packages() // it fails only where look has
		b.watched = append(b.watched, packages...)
	}
	return true
}

// Run runs the go command in the workspace, where it finds all that a cell can import.
func (b *Builder) Run(ctx context.Context, env []string, args ...string) ([]byte, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.run(ctx, env, args...)
}

func (b *Builder) run(ctx context.Context, env []string, args ...string) ([]byte, error) {
	work, err := b.work, b.broken
	if work == "" && err == nil {
		work, err = cachedFile("go.work", b.WorkspaceText(b.modules))
	}
	if err != nil {
		return nil, err
	}
	return b.Go.Run(ctx, b.course.Dir, slices.Concat(b.env(b.overlayFlag()), []string{"GOWORK=" + work}, env), args...)
}

// env leaves out the user's GOFLAGS, which the compiler and linker would not see.
func (b *Builder) env(overlayFlag string) []string {
	flags := "GOFLAGS=-buildvcs=false -tags=" + b.options.Tags + overlayFlag
	if b.options.Trim {
		flags += " -trimpath"
	}
	if b.options.Race {
		flags += " -race"
	}
	return append([]string{flags}, b.options.Env...)
}
