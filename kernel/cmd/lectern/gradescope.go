package main

import (
	"context"
	"errors"
	"os"
	"time"

	"lectern/kernel/internal/gradescope"
)

// gradescopeFlags are a part of assign.
type gradescopeFlags struct {
	Gradescope   bool   `help:"Also write autograder.zip for Gradescope. It holds the solutions."`
	LinuxLectern string `placeholder:"FILE" help:"The lectern for linux/amd64 to put in it, if this is another kind."`
}

// withAutograder calls assign. It checks the autograder first, and writes it only once assign has proved the source.
func (f gradescopeFlags) withAutograder(ctx context.Context, source, roster, dir string, assign func() error) error {
	if !f.Gradescope && f.LinuxLectern != "" {
		return usageError{errors.New("--linux-lectern goes with --gradescope")}
	}
	if !f.Gradescope {
		return assign()
	}
	autograder, err := gradescope.New(ctx, source, roster, f.LinuxLectern)
	if err != nil {
		return err
	}
	if err := assign(); err != nil {
		return err
	}
	return autograder.Write(dir, os.Stderr)
}

// gradescopeCmd is run by the scripts in autograder.zip.
type gradescopeCmd struct {
	Dir     string        `arg:"" type:"path" help:"Gradescope's folder /autograder."`
	Prepare bool          `help:"Prove the solution, and grade nothing."`
	Within  time.Duration `help:"Give up after this long."`
}

func (c gradescopeCmd) Run(ctx context.Context) error {
	container := gradescope.Container{Dir: c.Dir, Log: os.Stderr}
	if c.Prepare {
		return container.Prepare(ctx)
	}
	return container.Grade(ctx, c.Within)
}
