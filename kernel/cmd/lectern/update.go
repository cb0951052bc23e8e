package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"lectern/kernel/internal/handout"
)

type updateCmd struct {
	Dir    string `arg:"" optional:"" default:"." help:"Your copy of the course, or a folder in it. The default is this one."`
	From   string `placeholder:"SOURCE" help:"Where the course comes from now, if it has moved or you unpacked it yourself."`
	DryRun bool   `short:"n" help:"Say what would change, and change nothing."`
}

func (updateCmd) Help() string {
	return `Your work is never lost. Notebooks are merged cell by cell, and each answer stays with its question, even in a file that was renamed. Where you and the lecturer changed the same cell, yours runs and the lecturer's is shown above it. A file that you have deleted comes back. Save your open notebooks first.

Examples:

  lectern update --dry-run
  lectern update`
}

func (c updateCmd) Run(ctx context.Context) error {
	source, err := handout.ParseSource(c.From)
	if err != nil {
		return err
	}
	report, err := handout.Update(ctx, c.Dir, source, c.DryRun)
	for _, change := range report.Changes {
		fmt.Printf("%-8s  %s\n", change.Action, strings.TrimSuffix(change.Name+": "+change.Detail, ": "))
	}
	switch {
	case err != nil:
		return err
	case !slices.ContainsFunc(report.Changes, func(c handout.Change) bool { return c.Action != handout.Kept }):
		fmt.Printf("%s is up to date with %s.\n", report.Dir, report.Source)
	case c.DryRun:
		fmt.Println("That is what an update would do. Nothing was changed.")
	default:
		fmt.Printf("Updated %s from %s. If one of these files is open in JupyterLab, reload it from disk (File menu).\n", report.Dir, report.Source)
	}
	return nil
}
