package workerbuild

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"lectern"
	"lectern/kernel/internal/course"
	"lectern/kernel/internal/gobuild"
	"lectern/kernel/internal/scratch/process"
	"lectern/kernel/internal/scratch/protocol"
	"lectern/kernel/internal/toolchain"
)

// NoPluginsEnv names the variable that, when set, turns compiled scratch cells off.
const NoPluginsEnv = "LECTERN_NO_PLUGINS"

const (
	sourcePath = "lectern/kernel/internal/scratch"
	layout     = "2" // of cache entries; it changes with hideVersions too

	yaegiPin  = "github.com/traefik/yaegi v0.16.1"
	yaegiSums = yaegiPin + " h1:f1De3DVJqIDKmnasUF6MwmWv1dSEEat0wcpXhD2On3E=\n" +
		yaegiPin + "/go.mod h1:4eVhbPb3LnD2VigQjhYbEJ69vDRFdT2HQNrXx8eEwUY=\n"
)

// everyday packages are linked into the worker; any other is built when first imported.
var everyday = strings.Fields(`bufio bytes cmp container/heap container/list container/ring context
	encoding/binary encoding/csv encoding/hex encoding/json errors flag fmt hash/fnv io iter log maps
	math math/big math/bits math/cmplx math/rand/v2 math/rand os path/filepath reflect regexp runtime
	slices sort strconv strings sync sync/atomic text/tabwriter time unicode unicode/utf8`)

// pluginObstacle says what this machine lacks for compiling cells, or is "".
func pluginObstacle(goTool toolchain.Go) string {
	switch {
	case os.Getenv(NoPluginsEnv) != "":
		return NoPluginsEnv + " is set"
	case goTool.OS != "linux":
		return "that needs Linux"
	case goTool.CC == "":
		return "that needs gcc, which is not on PATH"
	}
	if _, err := exec.LookPath("ld"); err != nil {
		return "that needs ld, which is not on PATH"
	}
	return ""
}

// pluginOptions are the settings that the worker and its plugins must agree on. With these tags
// only the runtime needs the C compiler.
var pluginOptions = gobuild.Options{Env: []string{"CGO_ENABLED=1"}, Tags: "netgo,osusergo", Trim: true}

func readPackages(source fs.FS) map[string][]gobuild.File {
	packages, files := map[string][]gobuild.File{}, lectern.Sources(source, "kernel/internal/scratch/")
	for _, name := range slices.Sorted(maps.Keys(files)) {
		importPath := path.Join(course.Module, path.Dir(name))
		packages[importPath] = append(packages[importPath], gobuild.File{Name: path.Base(name), Text: files[name]})
	}
	return packages
}

// The worker's package main declares no type and no function but main: cells are package main too.
const workerMain = `package main
import "` + sourcePath + `/worker"
func main() { worker.Main(symbols) }
`

// openWorker finds or builds the worker. Without plugins, lib has to be linked into it.
func (b *Builder) openWorker(ctx context.Context, log io.Writer) error {
	b.held, b.listed = gobuild.Archives{}, map[string]bool{}
	b.importer = b.held.Importer()
	notice := sync.OnceFunc(func() { fmt.Fprintln(log, "lectern: building the worker for scratch cells; this happens once") })
	paths, needed := everyday, []string{HookPath, "runtime/cgo"}
	if b.NoPlugins != "" {
		needed = []string{HookPath}
	}
	if !b.plugins.Has(everyday...) {
		notice()
	}
	if b.NoPlugins != "" {
		if _, err := b.plugins.Archives(ctx, b.course.LibPackages()...); err == nil { // or the cell that imports lib reports it
			paths = slices.Concat(everyday, b.course.LibPackages())
		}
	}
	archives, err := b.plugins.Archives(ctx, slices.Concat(paths, needed)...)
	if err != nil {
		return err
	}
	b.hold(paths, archives)
	key := toolchain.Key("worker", fmt.Sprint(layout, b.NoPlugins == "", yaegiPin, paths, b.source), tables(nil), archives.Identity())
	dir, err := toolchain.Once(ctx, key, func(dir string) error {
		notice()
		return b.buildWorker(ctx, dir, paths)
	})
	b.Worker = filepath.Join(dir, linked)
	return err
}

func (b *Builder) buildWorker(ctx context.Context, entry string, paths []string) error {
	mod := "module lectern-worker\n\ngo 1.26.0\n\nrequire " + yaegiPin + "\n"
	yaegi, err := toolchain.Once(ctx, toolchain.Key("yaegi", mod), func(dir string) error {
		return errors.Join(os.WriteFile(filepath.Join(dir, "go.mod"), []byte(mod), 0o666), os.WriteFile(filepath.Join(dir, "go.sum"), []byte(yaegiSums), 0o666))
	})
	if err != nil {
		return err
	}
	c, options := course.Course{Dir: yaegi}, pluginOptions
	if b.NoPlugins != "" {
		options = gobuild.Options{Env: []string{"CGO_ENABLED=0"}}
	}
	if len(paths) > len(everyday) {
		c, options.Modules = b.course, []string{yaegi}
	}
	builder, err := b.open(ctx, c, options)
	if err != nil {
		return err
	}
	err = linkWithSymbols(ctx, builder, entry, paths, gobuild.Program{Files: []gobuild.File{{Name: "main.go", Text: workerMain}}})
	if err != nil || b.NoPlugins != "" {
		return err
	}
	return b.selfTest(ctx, filepath.Join(entry, linked))
}

// selfTest checks what compiled cells count on and Go does not promise: that two plugins share a
// type of the same name and its itabs, keep apart functions of the same name, and hide the marks of versions.
func (b *Builder) selfTest(ctx context.Context, program string) error {
	const cell = `package main
import ("fmt"; hook %q)
type Tᐧ1 struct{ n int }
func (t Tᐧ1) String() string { return fmt.Sprint(t.n) }
//go:noinline
func serial() int { return %d }
var box *any
func ᐧplugin() hook.Plugin {
	return hook.Plugin{Variables: map[int]any{1: &box}, Cell: func() {
		_, same := (*box).(Tᐧ1)
		%s
		hook.Echo(fmt.Sprintf("%%T %%[1]v", *box), same, serial())
		*box = Tᐧ1{7}
		_ = fmt.Sprint(*box)
	}}
}`
	checks := []string{1: "", 2: "switch (*box).(fmt.Stringer).(type) { case Tᐧ1: default: same = false }"}
	worker, err := process.Start(program, "/", nil)
	if err != nil {
		return err
	}
	defer worker.Close()
	var reply protocol.Reply
	for serial := 1; serial <= 2 && err == nil; serial++ {
		err = b.Compile(ctx, worker.Folder, serial, fmt.Sprintf(cell, HookPath, serial, checks[serial]), func(plugin string) error {
			_, err := worker.Ask(ctx, protocol.Request{Load: plugin}, nil)
			return err
		})
		if err == nil {
			reply, err = worker.Ask(ctx, protocol.Request{Run: &protocol.Run{Keep: []int{1}}}, nil)
		}
	}
	if got := reply.Echo["text/plain"]; err == nil && got != "main.T 7 true 2" {
		err = fmt.Errorf("it printed %q", got)
	}
	if err != nil {
		return fmt.Errorf("the self-test failed: %w", err)
	}
	return nil
}
