// Package workerbuild builds and keeps what scratch cells run on: the worker, the bundles that bring
// it the packages which cells import, and the plugins that cells become.
package workerbuild

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/types"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lectern/kernel/internal/course"
	"lectern/kernel/internal/gobuild"
	"lectern/kernel/internal/pkgindex"
	"lectern/kernel/internal/toolchain"
)

// HookPath is the import path of the package that compiled cells share with the worker.
const HookPath = sourcePath + "/hook"

// A Builder serves one worker: until a package that the worker holds is edited. It is not safe for
// concurrent use.
type Builder struct {
	Worker string // the program
	// NoPlugins says why cells cannot be compiled here, or is "".
	NoPlugins string
	// Bundles are the plugins that bring the imported packages, to be loaded in this order.
	Bundles []string
	// Programs builds ordinary programs against all that the notebook can import. The packages of the
	// worker's source are among them.
	Programs *gobuild.Builder

	plugins *gobuild.Builder // without plugins, it is Programs
	course  course.Course
	source  map[string][]gobuild.File // by import path

	held     gobuild.Archives // what the worker has, or will have once it loads Bundles
	listed   map[string]bool  // the packages among those whose symbols the interpreter is given
	importer types.Importer   // of held
	recheck  bool             // the course has changed, and held has yet to be compared with it
	libBuilt bool
	libErr   error // why lib could not be built as a whole
}

// Open builds the worker from source, whose folders are its packages, unless it is cached.
// For workspace see gobuild.Options. noPlugins, unless "", is a reason to do without them.
func Open(ctx context.Context, source fs.FS, c course.Course, workspace func() string, noPlugins string, log io.Writer) (*Builder, error) {
	b := &Builder{course: c, source: readPackages(source)}
	var err error
	if b.Programs, err = b.open(ctx, c, gobuild.Options{Workspace: workspace}); err != nil {
		return nil, err
	}
	if b.NoPlugins = cmp.Or(noPlugins, pluginObstacle(b.Programs.Go)); b.NoPlugins == "" {
		options := pluginOptions
		options.Plugin, options.Workspace = true, workspace
		if b.plugins, err = b.open(ctx, c, options); err == nil {
			err = b.openWorker(ctx, log)
		}
		if err == nil || ctx.Err() != nil {
			return b, err
		}
		// Only this session gives up on plugins: by the next, the cause may be gone.
		b.NoPlugins = "plugins could not be built here: " + strings.Join(strings.Fields(fmt.Sprintf("%.400s", err)), " ")
	}
	b.plugins = b.Programs
	if err := b.openWorker(ctx, log); err != nil {
		return nil, fmt.Errorf("building the worker for scratch cells: %w", err)
	}
	return b, nil
}

func (b *Builder) open(ctx context.Context, c course.Course, options gobuild.Options) (*gobuild.Builder, error) {
	builder, err := gobuild.Open(ctx, c, options)
	if err != nil {
		return nil, err
	}
	for path, files := range b.source {
		builder.Provide(path, files)
	}
	return builder, nil
}

// Provide lets a builder's programs import the packages of the worker's source.
func Provide(builder *gobuild.Builder, source fs.FS) {
	for path, files := range readPackages(source) {
		builder.Provide(path, files)
	}
}

// Edited returns the import path of a package that is no longer as the worker has it, or "".
func (b *Builder) Edited(ctx context.Context) string {
	if b.recheck = b.Programs.Refresh(b.plugins) || b.recheck; !b.recheck {
		return ""
	}
	b.libErr = nil
	paths := slices.DeleteFunc(slices.Sorted(maps.Keys(b.held)), b.plugins.IsStandard)
	_, _ = b.plugins.Archives(ctx, paths...) // one run of the go command, in place of one for each below
	for _, path := range paths {
		now, err := b.plugins.Archives(ctx, path)
		if ctx.Err() != nil {
			return ""
		}
		if err != nil || now[path].ID != b.held[path].ID {
			if strings.HasPrefix(path, course.LibPath+"/") {
				return "lib" // this package may differ only because it imports the edited one
			}
			return path
		}
	}
	b.recheck = false
	return ""
}

// Index returns the packages that need no import.
func (b *Builder) Index() *pkgindex.Index { return b.Programs.Index() }

// Import returns a package's types, first building it if need be. An error may be a *gobuild.MissingError.
func (b *Builder) Import(ctx context.Context, path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	if !b.listed[path] && strings.HasPrefix(path, course.LibPath+"/") {
		_ = b.AddLib(ctx) // one broken package must not take the others with it
	}
	if _, ok := b.held[path]; !ok {
		if b.source[path] == nil && !b.Programs.Importable(path) {
			return nil, errors.New("it is internal to another module")
		}
		if err := b.addBundle(ctx, []string{path}); err != nil {
			return nil, err
		}
	}
	return b.importer.Import(path)
}

// BuildLib builds lib's bundle, for AddLib to find. If lib does not compile, that is for the cell
// which imports it to report.
func (b *Builder) BuildLib(ctx context.Context) {
	if !b.libBuilt && b.NoPlugins == "" {
		_, _, _ = b.bundle(ctx, b.course.LibPackages())
		b.libBuilt = ctx.Err() == nil
	}
}

// AddLib makes all of lib available, in one bundle.
func (b *Builder) AddLib(ctx context.Context) error {
	isHeavy := func(path string) bool { return path == course.LibPath+"/gotest" } // it brings package testing
	lib := slices.DeleteFunc(b.course.LibPackages(), isHeavy)
	if b.libErr != nil || !slices.ContainsFunc(lib, func(path string) bool { return !b.listed[path] }) {
		return b.libErr
	}
	err := b.addBundle(ctx, lib)
	if ctx.Err() == nil {
		b.libErr = err
	}
	return err
}

// Add makes a package's symbols available to the worker.
func (b *Builder) Add(ctx context.Context, path string) error {
	if b.listed[path] {
		return nil
	}
	return b.addBundle(ctx, []string{path})
}

// addBundle makes packages available. Without plugins they can only be type-checked against.
func (b *Builder) addBundle(ctx context.Context, paths []string) error {
	plugin, archives, err := b.bundle(ctx, paths)
	if err != nil {
		return err
	}
	if plugin != "" {
		b.Bundles = append(b.Bundles, plugin)
	}
	b.hold(paths, archives)
	return nil
}

func (b *Builder) hold(paths []string, archives gobuild.Archives) {
	maps.Copy(b.held, archives)
	for _, path := range paths {
		b.listed[path] = true
	}
}

// A bundle is an ordinary plugin, which initialises the packages that it imports, as a cell's
// plugin cannot. Importing "plugin" keeps the linker from pruning the initialisers of maps that
// only a later cell will read.
const bundleMain = `package main
import (_ "plugin"; "` + HookPath + `")
func LecternPlugin_() hook.Plugin { return hook.Plugin{Symbols: symbols} }
func main() {}
`

func (b *Builder) bundle(ctx context.Context, paths []string) (plugin string, archives gobuild.Archives, err error) {
	if b.NoPlugins != "" {
		archives, err = b.plugins.Archives(ctx, paths...)
		return "", archives, err
	}
	if archives, err = b.plugins.Archives(ctx, append([]string{HookPath, "plugin"}, paths...)...); err != nil {
		return "", nil, err
	}
	key := toolchain.Key("bundle", append([]string{b.Worker, archives.Identity()}, paths...)...)
	dir, err := toolchain.Once(ctx, key, func(dir string) error {
		// The key serves as the plugin's path, which no two plugins of a process may share.
		return linkWithSymbols(ctx, b.plugins, dir, paths, gobuild.Program{
			Files: []gobuild.File{{Name: "main.go", Text: bundleMain}}, Path: key, LinkFlags: []string{"-pluginpath", key},
		})
	})
	return filepath.Join(dir, linked), archives, err
}

// linked is the one file of a worker's or a bundle's cache entry.
const linked = "worker"

// linkWithSymbols adds a table of the packages' symbols to a program, and links it into a cache entry.
func linkWithSymbols(ctx context.Context, builder *gobuild.Builder, entry string, paths []string, p gobuild.Program) error {
	archives, err := builder.Archives(ctx, slices.Concat(paths, gobuild.Imports(p.Files), []string{HookPath})...)
	if err != nil {
		return err
	}
	var packages []*types.Package
	importer := archives.Importer()
	for _, path := range paths {
		pkg, err := importer.Import(path)
		if err != nil {
			return err
		}
		packages = append(packages, pkg)
	}
	p.Files = append(p.Files, gobuild.File{Name: "symbols.go", Text: tables(packages)})
	dir, err := os.MkdirTemp(entry, "")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	built, err := builder.Link(ctx, dir, p, archives)
	if err != nil {
		return err
	}
	return os.Rename(built, filepath.Join(entry, linked))
}
