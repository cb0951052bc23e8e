package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"time"

	"lectern/kernel/internal/site"
	"lectern/kernel/internal/site/watch"
)

type exportCmd struct {
	Notebooks    []string      `arg:"" name:"nb" help:"Notebooks, scripts, or folders of them."`
	Out          string        `short:"o" name:"output" required:"" placeholder:"DIR" help:"The folder to write, or a file that ends in .pdf. With --single-file it may be a file that ends in .html."`
	NoRun        bool          `xor:"run" help:"Publish the stored outputs, in any language."`
	Rerun        bool          `xor:"run" help:"Run every notebook, changed or not."`
	SingleFile   bool          `help:"Write one page that needs no other file."`
	NoCourse     bool          `help:"Leave out course.zip, the students' download of the whole course."`
	Slides       bool          `help:"Add a deck of slides for each chapter."`
	Live         bool          `help:"Let readers edit and run every Go cell in their browser, with no server."`
	NoSolutions  bool          `help:"Leave out the solutions of exercises, from the downloads too."`
	SpeakerNotes bool          `help:"Keep the speaker's notes, to present with. Do not publish the result."`
	DryRun       bool          `short:"n" help:"Only say what would go out and what would stay."`
	KeepGoing    bool          `help:"Publish despite dead links and references, bad formulas and missing images, with a warning for each."`
	Trust        bool          `help:"Keep the HTML of Markdown and outputs as it is, scripts included."`
	Watch        bool          `help:"Serve the notes on this machine, and export again after each change."`
	Port         uint16        `placeholder:"N" help:"The port for --watch. The default is 8000, or any other if that is taken."`
	Timeout      time.Duration `default:"10m" placeholder:"D" help:"The time that one cell may take, such as 30s; 0 for no limit. The default is ${default}."`
}

func (exportCmd) Help() string {
	return `Only notebooks that have changed, or whose lib or data has, are run again. A failed cell, a formula that does not parse, a dead link or reference, or a missing image fails the export and leaves the previous notes as they were. Only what the chapters use is published, and never solutions or grades; a line such as !/data/ in .lecternignore releases more.

Examples:

  lectern export notebooks -o notes
  lectern export notebooks -o notes --dry-run
  lectern export notebooks -o notes --watch
  lectern export notebooks -o notes --slides
  lectern export notebooks -o notes --live
  lectern export notebooks -o book.pdf
  lectern export notebooks/07-nim.ipynb --single-file -o nim.html`
}

func (c exportCmd) Run(ctx context.Context) error {
	switch {
	case c.Timeout < 0:
		return usageError{errors.New("--timeout cannot be negative")}
	case c.Port != 0 && !c.Watch:
		return usageError{errors.New("--port needs --watch")}
	case c.Slides && (c.SingleFile || site.IsPDF(c.Out)):
		return usageError{errors.New("--slides writes a folder, so it goes with neither --single-file nor a PDF")}
	case c.Live && (c.SingleFile || site.IsPDF(c.Out)):
		return usageError{errors.New("--live writes a folder, so it goes with neither --single-file nor a PDF")}
	case c.Watch && site.IsPDF(c.Out):
		return usageError{errors.New("--watch serves pages, not a PDF")}
	case c.Watch && c.DryRun:
		return usageError{errors.New("--watch serves pages, and --dry-run writes none")}
	case c.Out == "":
		return usageError{errors.New("--output is empty")}
	}
	options := site.Options{Sources: c.Notebooks, Out: c.Out, NoRun: c.NoRun, Rerun: c.Rerun,
		SingleFile: c.SingleFile, NoCourse: c.NoCourse, Slides: c.Slides, NoSolutions: c.NoSolutions, KeepGoing: c.KeepGoing,
		SpeakerNotes: c.SpeakerNotes, DryRun: c.DryRun, Live: c.Live,
		Trust: c.Trust, Timeout: c.Timeout, Progress: os.Stderr}
	if c.Watch {
		listener, err := c.listen()
		if err != nil {
			return err
		}
		fmt.Fprintf(os.Stderr, "Serving the notes at http://%s/ until Ctrl-C.\n", listener.Addr())
		return watch.Run(ctx, options, listener, c.reporter())
	}
	report, err := site.Export(ctx, options)
	if c.reporter()(report, err); err != nil {
		return errReported
	}
	return nil
}

func (c exportCmd) listen() (net.Listener, error) {
	if c.Port != 0 {
		return net.Listen("tcp", fmt.Sprint("127.0.0.1:", c.Port))
	}
	if listener, err := net.Listen("tcp", "127.0.0.1:8000"); err == nil {
		return listener, nil
	}
	return net.Listen("tcp", "127.0.0.1:0")
}

// reporter returns the function that reports on each export. With --watch it repeats no summary.
func (c exportCmd) reporter() func(site.Report, error) {
	var lastSummary string
	return func(report site.Report, err error) {
		for _, warning := range report.Warnings {
			fmt.Fprintln(os.Stderr, "warning:", warning)
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			return
		}
		if report.Summary != lastSummary {
			fmt.Fprint(os.Stderr, report.Summary)
			lastSummary = report.Summary
		}
		chapters, verb := fmt.Sprint(report.Chapters, " chapters"), "Wrote"
		if report.Chapters == 1 {
			chapters = "1 chapter"
		}
		if c.DryRun {
			fmt.Fprintf(os.Stderr, "That is what an export of %s would do. Nothing was written.\n", chapters)
			return
		} else if report.Changed == 0 {
			verb = "Nothing changed in"
		}
		fmt.Fprintf(os.Stderr, "%s %s: %s, %d run.\n", verb, report.Front, chapters, report.Ran)
	}
}
