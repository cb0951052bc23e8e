package main

import (
	"context"
	"os"

	"lectern/kernel/internal/homework"
)

type assignCmd struct {
	Source    string `arg:"" help:"The notebook or script with the solutions and the tests."`
	Out       string `short:"o" required:"" placeholder:"DIR" help:"The folder to write to."`
	Roster    string `placeholder:"CSV" help:"Write a copy for each student listed, with their own numbers."`
	Live      bool   `help:"Also write each copy as a page, in which a student can do it with only a browser."`
	Solutions bool   `help:"Write the copy to hand out after the deadline, with solutions and hidden tests."`
	gradescopeFlags
}

func (assignCmd) Help() string {
	return `Examples:

  lectern assign ps1.nb.go -o release
  lectern assign ps1.nb.go -o personal --roster roster.csv
  lectern assign ps1.nb.go -o release --live
  lectern assign ps1.nb.go -o release --gradescope
  lectern assign ps1.nb.go -o after --solutions`
}

func (c assignCmd) Run(ctx context.Context) error {
	return c.withAutograder(ctx, c.Source, c.Roster, c.Out, func() error {
		return homework.Edition{Solved: c.Solutions, Live: c.Live}.Assign(ctx, c.Source, c.Out, c.Roster, os.Stderr)
	})
}
