package live

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lectern"
	"lectern/kernel/internal/course"
)

// Programs are built for WASI, where they can reach only what the page gives them.
var wasi = []string{"GOOS=wasip1", "GOARCH=wasm", "CGO_ENABLED=0"}

// standard is what every site has of the standard library, with all that it imports.
var standard = strings.Fields(`bufio bytes cmp container/heap container/list container/ring context crypto/rand crypto/sha256 encoding/base64 encoding/binary
	encoding/csv encoding/hex encoding/json errors flag fmt hash/crc32 hash/fnv hash/maphash image/png io io/fs io/ioutil iter log maps math
	math/big math/bits math/cmplx math/rand math/rand/v2 os path path/filepath reflect regexp runtime runtime/debug slices sort
	runtime/metrics
	strconv strings sync sync/atomic testing text/scanner text/tabwriter text/template time unicode unicode/utf16 unicode/utf8 unique weak`)

const (
	plannerPath = "lectern/kernel/internal/live/planner"
	stagePath   = "lectern/kernel/internal/scratch/replay/stage" // what replay's programs import
	tracerPath  = "lectern/kernel/internal/scratch/tracer"
)

// toolPacks adds what does not depend on the course: the compiler, the linker, the standard library and the planner.
func (s *Site) toolPacks(ctx context.Context) (load, error) {
	tools, err := s.cachedPack(ctx, "go", standard, func(dir string) (disk, []string, error) {
		fmt.Fprintf(s.log, "lectern: building %s for the browser, once; this can take a few minutes\n", s.goTool.Version)
		d, err := s.archives(ctx, dir, "", standard...)
		for _, tool := range []string{"compile", "link"} {
			if err == nil {
				d["/tools/"+tool], err = s.program(ctx, dir, "cmd/"+tool)
			}
		}
		return d, nil, err
	})
	if err != nil {
		return nil, fmt.Errorf("building Go for the browser: %w", err)
	}
	source := plannerSource()
	planner, err := s.cachedPack(ctx, "planner", []string{fmt.Sprint(source)}, func(dir string) (disk, []string, error) {
		if err := writeAll(dir, source); err != nil {
			return nil, nil, err
		}
		// Inlined into a cell, its use of reflect would have the compiler write some sixty wrappers each time.
		d, err := s.archives(ctx, dir, course.Module+"/", "-gcflags=-l", stagePath, tracerPath)
		if err == nil {
			d["/planner"], err = s.program(ctx, dir, "-buildmode=c-shared", plannerPath)
		}
		return d, nil, err
	})
	if err != nil {
		return nil, fmt.Errorf("building the page's reader of cells: %w", err)
	}
	return planner.with(tools), nil
}

func plannerSource() map[string]string {
	source := lectern.Sources(lectern.Planner, "")
	source["go.mod"] = course.GoMod
	return source
}

func writeAll(dir string, files map[string]string) error {
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			return err
		}
	}
	return nil
}

// goFor runs the go command for the browser. The flags are gobuild's, so that its packages link with these.
func (s *Site) goFor(ctx context.Context, dir string, args ...string) (string, error) {
	out, err := s.goTool.Run(ctx, dir, slices.Concat(wasi, []string{"GOFLAGS=-buildvcs=false -trimpath"}), args...)
	return string(out), err
}

// program builds a tool, without the compiler's own profile, which adds half a megabyte to the download.
func (s *Site) program(ctx context.Context, dir string, args ...string) ([]byte, error) {
	build := []string{"build", "-pgo=off", "-ldflags=-w", "-o", "program.wasm"}
	if _, err := s.goFor(ctx, dir, append(build, args...)...); err != nil {
		return nil, err
	}
	module, err := os.ReadFile(filepath.Join(dir, "program.wasm"))
	if err != nil {
		return nil, err
	}
	return slim(module), nil
}

// archives compiles packages and all that they import, and returns those whose path has the prefix.
func (s *Site) archives(ctx context.Context, dir, prefix string, args ...string) (disk, error) {
	list := []string{"list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}"}
	listing, err := s.goFor(ctx, dir, append(list, args...)...)
	d := disk{}
	for line := range strings.SplitSeq(listing, "\n") {
		if path, file, _ := strings.Cut(line, " "); err == nil && file != "" && strings.HasPrefix(path, prefix) {
			err = d.addArchive(path, file)
		}
	}
	return d, err
}
