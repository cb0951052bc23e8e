// Package build compiles and links programs in the sandbox. The packages that they import are the
// lecturer's, and are compiled outside it. No program is cached, so that nothing of one student's
// build can reach another's.
package build

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"lectern/kernel/internal/course"
	"lectern/kernel/internal/gobuild"
	"lectern/kernel/internal/homework/compose"
	"lectern/kernel/internal/pkgindex"
	"lectern/kernel/internal/sandbox"
	"lectern/kernel/internal/scratch"
)

// Packages are what an answer can import: whatever a cell in the course can. It is safe for concurrent use.
type Packages struct {
	*pkgindex.Index
	builder *gobuild.Builder
	wasm    func() (*gobuild.Builder, error)
	race    func() (racer, error)
	exists  func(path string) bool
}

// LoadPackages lists the packages. It compiles none yet; ctx also bounds their compilation.
func LoadPackages(ctx context.Context, c course.Course) (*Packages, error) {
	open := func(options gobuild.Options) (*gobuild.Builder, error) {
		builder, err := gobuild.Open(ctx, c, options)
		if err != nil {
			return nil, err
		}
		scratch.ProvideRuntime(builder)
		return builder, nil
	}
	builder, err := open(gobuild.Options{Env: []string{"CGO_ENABLED=0"}})
	if err != nil {
		return nil, err
	}
	if _, err := c.Packages(); err != nil {
		return nil, err
	}
	wasm := sync.OnceValues(func() (*gobuild.Builder, error) {
		// With Trim, Go's cache shares the packages with those of a live page.
		return open(gobuild.Options{Env: []string{"GOOS=wasip1", "GOARCH=wasm", "CGO_ENABLED=0"}, Trim: true})
	})
	race := sync.OnceValues(func() (racer, error) { return newRacer(ctx, open) })
	return &Packages{builder.Index(), builder, wasm, race, func(path string) bool {
		_, err := builder.Archives(ctx, path)
		_, missing := errors.AsType[*gobuild.MissingError](err)
		return !missing
	}}, nil
}

// builderFor returns the builder of programs that the sandbox can run.
func (p *Packages) builderFor(box sandbox.Sandbox) (*gobuild.Builder, error) {
	if box == sandbox.Wasm {
		return p.wasm()
	}
	return p.builder, nil
}

// Name returns a package's name, or "" if there is no such package. One whose module cannot be
// downloaded has a name: Build then fails, rather than the student.
func (p *Packages) Name(path string) string {
	if name := p.Index.Name(path); name != "" || pkgindex.IsInternal(path) || !p.builder.Requires(path) || !p.exists(path) {
		return name
	}
	return pkgindex.GuessName(path)
}

// toolLimits are a hundred times what a homework takes.
var toolLimits = sandbox.Limits{Time: 30 * time.Second, Memory: 2 << 30, Output: 16 << 20, Disk: 256 << 20, Threads: 256}

// A Failure is the compiler's or the linker's refusal of a program.
type Failure struct {
	Output   string
	Exceeded sandbox.Limit // or ""
}

func (f *Failure) Error() string { return "building a test: " + strings.TrimSpace(f.Output) }

// Build makes the program's executable in dir, an empty folder, and returns its path.
func (p *Packages) Build(ctx context.Context, box sandbox.Sandbox, dir string, program *compose.Program) (string, error) {
	builder, err := p.builderFor(box)
	if err != nil {
		return "", err
	}
	var libraries []string
	confined := gobuild.Program{CompileFlags: []string{"-e", "-c=1"}}
	confined.Run = func(ctx context.Context, c gobuild.Command) error {
		env := slices.Concat(c.Env, []string{"GOMAXPROCS=1", "TMPDIR=" + c.Dir})
		command := sandbox.Command{Args: c.Args, Env: env, Dir: c.Dir, Read: slices.Concat(c.Read, libraries),
			Limits: toolLimits}
		return refusal(box.ForTools().Run(ctx, command))
	}
	files, imports := program.Source()
	if program.Tests[0].Cell.Race && p.WhyNoRaceDetector(box) == nil {
		r, _ := p.race()
		builder, imports, libraries = r.Builder, append(imports, racePackage), []string{r.libgcc}
		confined.LinkFlags = []string{"-libgcc", r.libgcc}
	}
	for _, f := range files {
		confined.Files = append(confined.Files, gobuild.File{Name: f.Name, Text: f.Text})
	}
	confined.Files = withFourProcessors(confined.Files)
	archives, err := builder.Archives(ctx, imports...)
	if err != nil {
		return "", err
	}
	executable, err := builder.Link(ctx, dir, confined, archives)
	if err != nil {
		return "", err
	}
	return executable, refusal(box.Prepare(ctx, executable, toolLimits))
}

// refusal returns a *Failure for the run of a tool that did not succeed.
func refusal(r sandbox.Result, err error) error {
	if err == nil && (r.Status != 0 || r.Exceeded != "") {
		return &Failure{r.Output, r.Exceeded}
	}
	return err
}
