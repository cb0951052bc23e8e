// Package toolchain finds Go, and builds and caches the pinned programs that GoNB needs.
package toolchain

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
)

// MinGo is the oldest Go that compiles the course.
const MinGo = "go1.26"

// Go describes the toolchain that builds cells.
type Go struct {
	Path    string // the go command on PATH, which may have supplied another toolchain than its own
	Version string
	Root    string
	ToolDir string
	Flags   string // the user's GOFLAGS, without those that say how to find modules
	OS      string
	Arch    string
	CC      string // the C compiler, or "" if there is none

	settings []string
	compiler string // its size and time when it was found
}

// settings change what the compiler makes.
var settings = []string{"GOAMD64", "GOARM64", "GOEXPERIMENT", "GOFIPS140", "CGO_ENABLED", "CGO_CFLAGS", "CGO_CPPFLAGS", "CGO_LDFLAGS"}

var found struct {
	sync.Mutex
	Go
}

// FindGo returns the toolchain of the go command on PATH, or an error that says how to get one.
// After an error it looks again, so that following the advice needs no new kernel.
func FindGo() (g Go, err error) {
	found.Lock()
	defer found.Unlock()
	if found.Path == "" {
		found.Go, err = findGo(release(runtime.Version()))
	}
	return found.Go, err
}

// findGo takes the release that lectern was built with. lectern cannot read the packages or the
// syntax of a later one, so it has a later go command supply that release.
func findGo(own string) (Go, error) {
	path, err := exec.LookPath("go")
	if err != nil {
		return Go{}, errors.New("the go command is not on PATH: install Go from https://go.dev/dl/")
	}
	g, err := describe(path)
	switch onPath := g.Release(); {
	case err != nil || !version.IsValid(onPath):
		return g, err
	case version.Compare(onPath, MinGo) < 0:
		return Go{}, fmt.Errorf("%s is %s, and lectern needs %s or later: install it from https://go.dev/dl/", path, onPath, MinGo)
	case version.IsValid(own) && version.Compare(version.Lang(onPath), version.Lang(own)) > 0:
		if g, err = describe(path, "GOTOOLCHAIN="+own, "GOPROXY=off"); err == nil {
			return g, nil
		}
		fmt.Fprintf(os.Stderr, "lectern: having %s download %s, once\n", onPath, own)
		if g, err = describe(path, "GOTOOLCHAIN="+own); err != nil {
			return Go{}, fmt.Errorf("%s is %s, which is newer than this lectern, and could not download %s for it: "+
				"go online and try again, or build lectern with %[2]s (%[4]w)", path, onPath, own, err)
		}
	}
	return g, nil
}

func describe(path string, env ...string) (Go, error) {
	cmd := exec.Command(path, append([]string{"env", "-json", "GOVERSION", "GOROOT", "GOTOOLDIR", "GOFLAGS", "GOHOSTOS", "GOHOSTARCH", "CC"}, settings...)...)
	cmd.Dir = "/" // where no go.mod asks for another toolchain
	cmd.Env = slices.Concat(cmd.Environ(), []string{"GOWORK=off", "GO111MODULE=on", "GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH}, env)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		said := strings.TrimSpace(string(exit.Stderr))
		return Go{}, fmt.Errorf("%s env: %s", path, said[strings.LastIndex(said, "\n")+1:])
	}
	var values map[string]string
	if err := errors.Join(err, json.Unmarshal(out, &values)); err != nil {
		return Go{}, fmt.Errorf("%s env: %w", path, err)
	}
	g := Go{Path: path, Version: values["GOVERSION"], Root: values["GOROOT"], ToolDir: values["GOTOOLDIR"], OS: values["GOHOSTOS"], Arch: values["GOHOSTARCH"]}
	g.compiler = g.compilerNow()
	// Cells are built in a workspace, which allows neither -mod=mod nor a module's vendor folder.
	g.Flags = strings.Join(slices.DeleteFunc(strings.Fields(values["GOFLAGS"]), func(flag string) bool {
		name, _, _ := strings.Cut(strings.TrimLeft(flag, "-"), "=")
		return name == "mod" || name == "modfile" || name == "buildvcs"
	}), " ")
	// conda-forge's Go names a compiler that comes in another package.
	for _, cc := range []string{values["CC"], "gcc"} {
		program, _, _ := strings.Cut(cc, " ")
		if _, err := exec.LookPath(program); err == nil && g.CC == "" {
			g.CC = cc
		}
	}
	if g.CC == "" {
		values["CGO_ENABLED"] = "0"
	}
	for _, name := range settings {
		g.settings = append(g.settings, name+"="+values[name])
	}
	return g, nil
}

// release cuts off what a build adds to its version, as in "go1.26.8 X:loopvar" or "go1.26.8-X:nodwarf5".
func release(v string) string { return v[:strings.IndexAny(v+" ", " -")] }

// Release is the version in the form that GOTOOLCHAIN and go.mod take.
func (g Go) Release() string { return release(g.Version) }

// Identity returns a text that changes with the toolchain and with its settings.
func (g Go) Identity() string {
	return fmt.Sprintln(g.Version, g.Root, g.compiler, g.Arch, g.CC, g.settings)
}

func (g Go) compilerNow() string {
	info, err := os.Stat(filepath.Join(g.ToolDir, "compile"))
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().Unix())
}

// Check returns an error if the toolchain has been replaced or removed since it was found: nothing
// that was built with the old one can be linked by the new.
func (g Go) Check() error {
	if g.compilerNow() != g.compiler {
		return fmt.Errorf("the Go in %s has changed since lectern started: restart the kernel", g.Root)
	}
	return nil
}

// PlainFlags reports whether GOFLAGS leaves the compiling of a cell as it is.
func (g Go) PlainFlags() bool { return g.Flags == "" || g.Flags == "-modcacherw" }

// Fuses reports whether the compiler may multiply and add floats in one step, which rounds only once.
func (g Go) Fuses() bool {
	isOlderLevel := slices.Contains(g.settings, "GOAMD64=v1") || slices.Contains(g.settings, "GOAMD64=v2")
	return g.Arch != "amd64" || !isOlderLevel
}

// Command is the toolchain's own go command.
func (g Go) Command() string { return filepath.Join(g.Root, "bin", "go") }

// Env returns the variables that hold Command, and the compiler and linker, to this toolchain and to
// modules, whatever the user's environment and go.mod say.
func (g Go) Env() []string {
	return append([]string{
		"GOTOOLCHAIN=local", "GOROOT=" + g.Root, "GO111MODULE=on", "GOOS=" + g.OS, "GOARCH=" + g.Arch, "CC=" + g.CC,
		strings.TrimSpace("GOFLAGS=-buildvcs=false " + g.Flags),
	}, g.settings...)
}

// Standard returns the import paths of the standard library, sorted.
func (g Go) Standard(ctx context.Context) ([]string, error) {
	dir, err := Once(ctx, Key("std", g.Identity()), func(dir string) error {
		out, err := g.Run(ctx, "/", []string{"GOFLAGS=-buildvcs=false", "CGO_ENABLED=1"}, "list", "-find", "std")
		return errors.Join(err, os.WriteFile(filepath.Join(dir, "paths"), out, 0o666))
	})
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(filepath.Join(dir, "paths"))
	return slices.Sorted(strings.FieldsSeq(string(text))), err
}

// Run runs the go command in dir, outside any workspace unless env names one, and returns its
// standard output. An error holds its standard error.
func (g Go) Run(ctx context.Context, dir string, env []string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, g.Command(), args...)
	cmd.Dir = dir
	cmd.Env = slices.Concat(cmd.Environ(), g.Env(), []string{"GOWORK=off"}, env)
	// The go command leaves its compilers running and its folder behind when it is stopped.
	work, err := os.MkdirTemp("", "lectern-go-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(work)
	cmd.Env = append(cmd.Env, "GOTMPDIR="+work)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = time.Second
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil && ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err != nil {
		return out, fmt.Errorf("go %s: %w\n%s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, nil
}
