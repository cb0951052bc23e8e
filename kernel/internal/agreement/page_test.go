package agreement

import (
	"context"
	"errors"
	"go/types"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/gobuild"
	"lectern/kernel/internal/pkgindex"
	"lectern/kernel/internal/scratch"
	"lectern/kernel/internal/scratch/replay"
	"lectern/kernel/internal/scratch/workerbuild"
)

type packages struct {
	types.Importer
	index *pkgindex.Index
}

func (p packages) Index() *pkgindex.Index { return p.index }
func (packages) HookPath() string         { return workerbuild.HookPath }

var theBuilder = sync.OnceValues(func() (*gobuild.Builder, error) {
	builder, err := gobuild.Open(context.Background(), ourCourse, gobuild.Options{})
	if err != nil {
		return nil, err
	}
	return builder, scratch.ProvideRuntime(builder)
})

// page returns a function that does what the page does to run the last of some cells. Its programs are
// the page's, built for this machine; package live runs some of the same sessions in a browser.
func page(t *testing.T, input []string) func(sources []string) result {
	builder, err := theBuilder()
	if err != nil {
		t.Fatal(err)
	}
	s := replay.NewSession(packages{builder.Importer(t.Context()), builder.Index()})
	return func(sources []string) result {
		var cells []engine.Cell
		for i, source := range sources {
			cells = append(cells, engine.Cell{Source: source, Number: i + 1})
		}
		for {
			front := &screen{}
			plan, err := s.Plan(cells)
			if err != nil {
				return resultOf(front, err)
			}
			program, err := replay.Write(replay.Options{}, plan)
			if err != nil {
				return resultOf(front, err)
			}
			listener := program.Listen(front.Output)
			again, err := s.Finish(listener, runInEmptyFolder(t, builder, program, plan, listener, input))
			if !again {
				return resultOf(front, err)
			}
		}
	}
}

func runInEmptyFolder(t *testing.T, builder *gobuild.Builder, program *replay.Program, plan *replay.Plan, listener *replay.Listener, input []string) (status int) {
	archives, err := builder.Archives(t.Context(), append(program.Imports, "runtime")...)
	if err != nil {
		t.Fatal(err)
	}
	executable, err := builder.Link(t.Context(), t.TempDir(), gobuild.Program{Files: []gobuild.File{{Name: "main.go", Text: program.Source}}}, archives)
	if err != nil {
		t.Fatalf("%v\n%s", err, program.Source)
	}
	token := engine.NewToken()
	stdout, stderr := engine.NewSplitter("stdout", token, listener.Output), engine.NewSplitter("stderr", token, listener.Output)
	cmd := exec.CommandContext(t.Context(), executable, plan.Args...)
	cmd.Dir, cmd.Env = t.TempDir(), append(slices.Clone(plan.Env), engine.DisplayEnv+"="+token)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(strings.Join(input, "\n")+"\n"), stdout, stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	stdout.Flush()
	stderr.Flush()
	return cmd.ProcessState.ExitCode()
}
