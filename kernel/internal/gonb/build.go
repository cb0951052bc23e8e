package gonb

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"lectern/kernel/internal/course"
	"lectern/kernel/internal/gobuild"
)

// When GoNB runs "go build", the shim "go" asks lectern to build the cell, and gets one of these answers.
const (
	built   = "built"
	refused = "refused" // the file "errors" says why
	useGo   = "go"      // only the go command can build this cell
)

// build gives GoNB's program its imports and, if it is plain enough for gobuild, builds it.
// Plain says that GoNB has asked for no flags, test or WebAssembly.
func (k *Kernel) build(ctx context.Context, r *request, plain bool) string {
	c := k.child
	k.builder.Refresh()
	names, _ := fs.Glob(os.DirFS(c.module), "*.go")
	var name, source string
	var others []string
	for _, file := range names {
		text, _ := os.ReadFile(filepath.Join(c.module, file)) // the go command reports a file that cannot be read
		if file == "main.go" || file == "main_test.go" {
			name, source = filepath.Join(c.module, file), string(text)
		} else {
			others = append(others, string(text))
		}
	}
	var history strings.Builder
	steps := append(slices.Clip(k.history), r.step)
	for _, earlier := range steps {
		history.WriteString(earlier.code)
	}
	source = fixImports(source, others, k.builder.Index(), history.String())
	files := []gobuild.File{{Name: "main.go", Text: source}}
	if !plain || slices.Contains(gobuild.Imports(files), "testing") {
		r.inCells = testPlaces(name, source, steps)
	}
	isAllKnown := others == nil && !slices.ContainsFunc(gobuild.Imports(files), func(path string) bool {
		return !k.builder.IsStandard(path) && !strings.HasPrefix(path, course.LibPath)
	})
	r.ignoresSignals = isAllKnown && plain && !r.capture && !slices.Contains(gobuild.Imports(files), "os/signal")
	r.neverReads = isAllKnown && !reachesStdin.MatchString(source)
	if plain && others == nil && c.buildsAsUsual() && k.builder.Go.PlainFlags() && !needsGo.MatchString(source) &&
		!slices.ContainsFunc(gobuild.Imports(files), func(path string) bool { return path == "C" || !k.builder.Importable(path) }) {
		err := k.buildPlain(ctx, files)
		if err == nil {
			return built
		}
		if refusal, ok := errors.AsType[*gobuild.CompileError](err); ok && os.WriteFile(c.path("errors"), []byte(refusal.Output+"\n"), 0o600) == nil {
			return refused
		}
	}
	// Also for a package that is missing or broken: the shim fetches the one, and go describes the other.
	if err := errors.Join(ctx.Err(), c.overlay(k.builder), os.WriteFile(name, []byte(source), 0o600)); err != nil {
		_ = os.WriteFile(c.path("errors"), []byte(err.Error()), 0o600)
		return refused
	}
	return useGo
}

// buildPlain first removes the last cell's files: ext4 sends one that replaces another to the disk at once.
func (k *Kernel) buildPlain(ctx context.Context, files []gobuild.File) error {
	dir, cell := k.child.path("build"), k.child.path("cell")
	if err := errors.Join(os.RemoveAll(cell), os.RemoveAll(dir), os.Mkdir(dir, 0o700)); err != nil {
		return err
	}
	executable, err := k.builder.Build(ctx, dir, gobuild.Program{Files: files})
	if err != nil {
		return err
	}
	return os.Rename(executable, cell)
}

// overlay leaves the builder's flag where the shim "go" adds it to GOFLAGS.
func (c *child) overlay(builder *gobuild.Builder) error {
	return os.WriteFile(c.path("overlay"), []byte(builder.OverlayFlag()+"\n"), 0o600)
}

// reachesStdin matches the ways in which the standard library lets a program get at its input.
var reachesStdin = regexp.MustCompile(`(?i:stdin)|\bScan(?:f|ln)?\b|\bNewFile\b|\bsyscall\b|/dev/`)

// needsGo matches the directives that the go command acts on, rather than the compiler.
var needsGo = regexp.MustCompile(`(?m)^\s*//go:(?:embed|debug|build)\b`)

// buildVariable matches a %env that changes how Go builds.
var buildVariable = regexp.MustCompile(`^%env\s+"?(?:GO[A-Z0-9]+|CGO_\w+|CC|CXX|PKG_CONFIG\w*)\b`)

// languageLines matches the lines of go.mod and go.work that change what a program means.
var languageLines = regexp.MustCompile(`(?m)^(?:go |godebug\b).*`)

// moduleFiles returns the text of GoNB's go.mod and go.work, which a cell's ! lines may edit.
func (c *child) moduleFiles() string {
	mod, _ := os.ReadFile(filepath.Join(c.module, "go.mod"))
	work, _ := os.ReadFile(filepath.Join(c.module, "go.work"))
	return string(mod) + string(work)
}

func (c *child) buildsAsUsual() bool {
	return !c.customised && slices.Equal(languageLines.FindAllString(c.moduleFiles(), -1), languageLines.FindAllString(c.pristine, -1))
}

// Workspace returns GoNB's go.work once a cell has fetched a module or edited it, and "" until then:
// GoNB's folder is new each time, so nothing that is cached under its name would be found again.
func (k *Kernel) Workspace() string {
	if c := k.child; c != nil && c.alive.Err() == nil && (c.fetched || c.moduleFiles() != c.pristine) {
		return filepath.Join(c.module, "go.work")
	}
	return ""
}
