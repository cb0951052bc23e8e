package agreement

import (
	"errors"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/gobuild"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/scratch/replay"
	"lectern/kernel/internal/scratch/trace"
	"lectern/kernel/internal/testenv/testpackages"
)

// page returns a function that does what the page does to run the last of some cells. Its programs are
// the page's, built for this machine; package live runs some of the same sessions in a browser.
func page(t *testing.T, traced bool, input []string) func(sources []string) result {
	packages := testpackages.Open(t)
	s := replay.NewSession(packages)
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
			program, err := replay.Write(replay.Options{Traced: traced}, plan)
			if err != nil {
				return resultOf(front, err)
			}
			var steps trace.Collector
			listener := program.Listen(func(o notebook.Output) {
				if !steps.Take(o) {
					front.Output(o)
				}
			})
			again, err := s.Finish(listener, runInEmptyFolder(t, packages.Builder, program, plan, listener, input))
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
