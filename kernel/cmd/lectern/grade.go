package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"lectern/kernel/internal/homework"
	"lectern/kernel/internal/homework/gradebook"
	"lectern/kernel/internal/homework/report"
)

type gradeCmd struct {
	Source      string            `arg:"" help:"The homework's source. Given alone: your own copy, whose visible tests are run."`
	Submissions string            `arg:"" optional:"" help:"A folder with a folder or a notebook for each student, or the zip from Moodle or Canvas."`
	Out         string            `short:"o" placeholder:"DIR" help:"The folder for the grades and the feedback. Grading goes on from what it holds."`
	Roster      string            `placeholder:"CSV" help:"The class, so that missing work is listed and each student has their own numbers. Moodle's worksheet or Canvas's gradebook comes back filled in. The folder remembers it; none removes it."`
	Assigned    string            `placeholder:"CSV" help:"The roster that personal copies were made with, if it is not the one above. The folder remembers it."`
	Renamed     map[string]string `placeholder:"OLD=NEW" mapsep:"," help:"Say what became of a marked problem, where grading asks; OLD= if it was removed."`
	Late        string            `placeholder:"20%" help:"Take this share of the points, or so many points, from all work that the LMS shows as late. The folder remembers it; 0 removes it."`
	Column      string            `placeholder:"TITLE" help:"The assignment in Canvas's gradebook, if its title is not the source's."`
	Jobs        int               `short:"j" placeholder:"N" help:"How many submissions to grade at once; by default one for each processor."`
	Part        string            `placeholder:"K/N" help:"Grade only part K of a class dealt into N."`
	Merge       []string          `placeholder:"DIR" sep:"none" help:"Take over the results in the output of another grading. Repeat it for each."`
	NoSandbox   bool              `help:"Run students' code unconfined: it can then read and change all that you can."`
}

func (gradeCmd) Help() string {
	return `Examples, for a student and for the lecturer:

  lectern grade ps1.ipynb
  lectern grade ps1.nb.go submitted -o grades --roster roster.csv`
}

func (c gradeCmd) Run(ctx context.Context) error {
	if c.Submissions == "" {
		return c.try(ctx)
	}
	g := homework.Grading{
		Source: c.Source, Submissions: c.Submissions, Out: c.Out, Roster: c.Roster, Assigned: c.Assigned,
		Renamed: c.Renamed, Late: c.Late, Column: c.Column, Merge: c.Merge, Jobs: c.Jobs,
		Unconfined: c.NoSandbox, Log: os.Stderr,
	}
	part, parts, _ := strings.Cut(c.Part, "/")
	g.Part, _ = strconv.Atoi(part)
	g.Parts, _ = strconv.Atoi(parts)
	switch {
	case c.Out == "":
		return usageError{errors.New("say where the grades go, with -o DIR")}
	case c.Part != "" && (g.Part < 1 || g.Part > g.Parts):
		return usageError{fmt.Errorf("--part %s: write it like 2/4, for the second of four parts", c.Part)}
	case c.Jobs < 0:
		return usageError{errors.New("--jobs must be at least 1")}
	}
	summary, err := g.Run(ctx)
	if err != nil {
		return err
	}
	fmt.Println(summary.Summary)
	fmt.Fprintf(os.Stderr, "Wrote %s, %s and a page for each student in %s.\n",
		filepath.Join(c.Out, gradebook.GradesFile), report.SummaryFile, report.FeedbackFolder)
	reportUploads(c.Out, summary)
	if summary.Unmarked+summary.Conflicts+summary.Unchosen > 0 {
		fmt.Fprintf(os.Stderr, "Mark the rest with \"lectern mark %s\", or type into %s and run this command again.\n", c.Out, gradebook.GradesFile)
	}
	if summary.NotGraded+summary.Conflicts > 0 {
		return errReported
	}
	return nil
}

func reportUploads(dir string, result *homework.Result) {
	if result.Uploads != nil {
		fmt.Fprintf(os.Stderr, "To upload from %s, in this order: %s. Only work with a total is in there.\n", dir,
			strings.Join(result.Uploads, " and "))
	}
}

func (c gradeCmd) try(ctx context.Context) error {
	if c.Out+c.Roster+c.Assigned+c.Part+c.Late+c.Column != "" || c.Merge != nil || c.Renamed != nil {
		return usageError{errors.New("give the submissions after the source")}
	}
	passed, err := homework.Try(ctx, c.Source, os.Stdout)
	if err == nil && !passed {
		return errReported
	}
	return err
}
