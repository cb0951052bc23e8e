package gobuild

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"lectern/kernel/internal/toolchain"
)

// A File is Go source. Its name, without a folder, is what messages and stack traces call it.
type File struct{ Name, Text string }

// A Program is a package main.
type Program struct {
	Files []File // in the order in which their variables are initialised
	Path  string // its import path, if not "main"

	CompileFlags, LinkFlags []string
	// Edit, unless nil, changes the compiled archive before it is linked. The cache cannot see
	// what it does, so Files must change when that does.
	Edit func(archive string) error
	// Finish, unless nil, is a command that makes the program of what Go's linker leaves in the folder.
	Finish []string
	// Run, unless nil, runs the compiler and the linker in place of this package: in a sandbox, say.
	Run func(context.Context, Command) error
}

// A Command is a run of the compiler or the linker.
type Command struct {
	Args []string
	Env  []string // all that it needs
	Dir  string   // all that it writes
	Read []string // all else that it reads
}

// A CompileError holds what the compiler said about a program.
type CompileError struct{ Output string }

func (e *CompileError) Error() string { return e.Output }

const (
	archiveName = "main.a"
	programName = "program"
)

// Nothing debugs a cell, and its stack traces need neither symbols nor DWARF.
var (
	compileFlags = []string{"-complete", "-dwarf=false", "-pack", "-importcfg", "importcfg", "-o", archiveName}
	linkFlags    = []string{"-s", "-w", "-importcfg", "importcfg", "-o", programName}
)

// Imports returns the paths that the files import.
func Imports(files []File) (paths []string) {
	for _, f := range files {
		// The compiler reports what does not parse.
		file, _ := parser.ParseFile(token.NewFileSet(), "", f.Text, parser.ImportsOnly|parser.SkipObjectResolution)
		for _, spec := range file.Imports {
			if path, err := strconv.Unquote(spec.Path.Value); err == nil {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// Build makes a program in dir, which holds none yet, and returns its path. If the same source has
// been built against the same packages before, it comes from the cache. An error may be a
// *CompileError or a *MissingError.
func (b *Builder) Build(ctx context.Context, dir string, p Program) (string, error) {
	needed := append(Imports(p.Files), "runtime")
	if b.options.Plugin {
		needed = append(needed, "runtime/cgo")
	}
	archives, err := b.Archives(ctx, needed...)
	if err != nil {
		return "", err
	}
	key, executable := b.key("program", p, archives), filepath.Join(dir, programName)
	if programs.restore(key, executable) {
		return executable, nil
	}
	if _, err := b.Link(ctx, dir, p, archives); err != nil {
		return "", err
	}
	programs.store(key, executable)
	return executable, nil
}

func (b *Builder) key(kind string, p Program, archives Archives) string {
	inputs := slices.Concat([]string{b.config, archives.Identity(), p.Path}, compileFlags, p.CompileFlags, linkFlags, p.LinkFlags, p.Finish)
	for _, f := range p.Files {
		inputs = append(inputs, f.Name, f.Text)
	}
	return toolchain.Key(kind, inputs...)
}

// Link is Build without the cache, and against the given archives, which must include the runtime's.
func (b *Builder) Link(ctx context.Context, dir string, p Program, archives Archives) (string, error) {
	if err := b.compile(ctx, dir, p, archives); err != nil {
		return "", err
	}
	if p.Edit != nil {
		if err := p.Edit(filepath.Join(dir, archiveName)); err != nil {
			return "", err
		}
	}
	args := slices.Concat(linkFlags, []string{"-extld", b.Go.CC}, p.LinkFlags, []string{archiveName})
	if b.options.Plugin {
		args = append([]string{"-buildmode=plugin"}, args...)
	}
	err := b.tool(ctx, dir, p, archives, "link", args)
	if err == nil && p.Finish != nil {
		err = execute(ctx, Command{Dir: dir, Args: slices.Concat(p.Finish, []string{"-o", programName})})
	}
	return filepath.Join(dir, programName), err
}

func (b *Builder) compile(ctx context.Context, dir string, p Program, archives Archives) error {
	var config, names []byte
	for path, archive := range archives {
		config = fmt.Appendf(config, "packagefile %s=%s\n", path, archive.File)
	}
	for _, f := range p.Files {
		names = fmt.Appendln(names, f.Name)
	}
	for _, f := range slices.Concat(p.Files, []File{{"importcfg", string(config)}, {"files", string(names)}}) {
		if err := os.WriteFile(filepath.Join(dir, f.Name), []byte(f.Text), 0o644); err != nil {
			return err
		}
	}
	folder, err := filepath.EvalSymlinks(dir) // the compiler knows it by this name
	if err != nil {
		return err
	}
	args := []string{"-p", cmp.Or(p.Path, "main"), "-trimpath", folder + "=>" + p.Path, "-c", strconv.Itoa(runtime.GOMAXPROCS(0))}
	if b.options.Plugin {
		args = append(args, "-dynlink")
	}
	return b.tool(ctx, folder, p, archives, "compile", slices.Concat(compileFlags, args, p.CompileFlags, []string{"@files"}))
}

func (b *Builder) tool(ctx context.Context, dir string, p Program, archives Archives, name string, args []string) error {
	if b.options.Race {
		args = append([]string{"-race"}, args...)
	}
	c := Command{Args: append([]string{filepath.Join(b.Go.ToolDir, name)}, args...), Env: slices.Concat(b.Go.Env(), b.options.Env), Dir: dir}
	if p.Run == nil {
		return execute(ctx, c)
	}
	for _, archive := range archives {
		c.Read = append(c.Read, archive.File)
	}
	return p.Run(ctx, c)
}

// execute runs a build tool, with the environment that makes it quickest.
func execute(ctx context.Context, c Command) error {
	cmd := exec.CommandContext(ctx, c.Args[0], c.Args[1:]...)
	cmd.Dir = c.Dir
	cmd.Env = slices.Concat(cmd.Environ(), c.Env, []string{
		"GOGC=off", "GOMEMLIMIT=1GiB", // Go's tools end too soon to gain by collecting
		"GLIBC_TUNABLES=glibc.malloc.hugetlb=1", "MALLOC_TOP_PAD_=16777216", // ld is quicker on large pages
	})
	out, err := cmd.CombinedOutput()
	name, said := filepath.Base(c.Args[0]), strings.TrimSpace(string(out))
	switch _, ran := errors.AsType[*exec.ExitError](err); {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case name == "compile" && ran && said != "":
		return &CompileError{said}
	}
	return fmt.Errorf("%s: %w\n%s", name, err, said)
}
