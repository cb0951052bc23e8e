// Command lectern runs, publishes and grades Go notebooks.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

// commands has a field for each command, whose type has a file of its own and the method
// Run(context.Context) error.
type commands struct {
	// Running
	Run    runCmd    `cmd:"" help:"Run notebooks and scripts, each in a fresh session."`
	Eval   evalCmd   `cmd:"" help:"Run one scratch cell, or start a REPL."`
	Kernel kernelCmd `cmd:"" help:"Be the Jupyter kernel. Jupyter runs this itself."`

	// Publishing
	Export exportCmd `cmd:"" help:"Write notebooks as lecture notes in HTML."`

	// Homework
	Assign assignCmd `cmd:"" help:"Write the students' copy of a homework."`
	Grade  gradeCmd  `cmd:"" help:"Grade a class's homework, or run the tests in one notebook."`
	Mark   markCmd   `cmd:"" help:"Mark written answers, and adjust grades, in a browser."`

	Gradescope gradescopeCmd `cmd:"" hidden:"" help:"Grade one submission. Gradescope runs this itself."`

	// Setting up
	New        newCmd        `cmd:"" help:"Write a copy of a course to work in, or start your own."`
	Update     updateCmd     `cmd:"" help:"Bring the lecturer's changes into your copy of a course."`
	Lab        labCmd        `cmd:"" help:"Open the course in JupyterLab."`
	Install    installCmd    `cmd:"" help:"Register the kernel with Jupyter."`
	Doctor     doctorCmd     `cmd:"" help:"Say what is missing, and how to get it."`
	Convert    convertCmd    `cmd:"" help:"Turn a notebook into a script, or a script into a notebook."`
	Completion completionCmd `cmd:"" help:"Print the script that makes Tab complete lectern's commands."`

	Version kong.VersionFlag `help:"Print the version."`
}

const (
	exitFailed = 1
	exitUsage  = 2
)

// errReported ends a command that has already said what went wrong.
var errReported = errors.New("reported")

// A usageError is wrong usage that only the command itself can see.
type usageError struct{ error }

// An interrupter is a command for which Ctrl-C ends a cell, not the program.
type interrupter interface{ handlesInterrupts() }

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	parser := kong.Must(&commands{},
		kong.Name("lectern"),
		kong.Description(description),
		kong.Vars{"version": version()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	if len(args) == 0 || args[0] == "help" {
		args = append(args[min(1, len(args)):], "--help")
	}
	parsed, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(os.Stderr, "lectern: %v\nSee \"lectern --help\".\n", err)
		return exitUsage
	}
	signals := []os.Signal{syscall.SIGTERM, syscall.SIGHUP}
	if _, ok := parsed.Selected().Target.Addr().Interface().(interrupter); !ok {
		signals = append(signals, os.Interrupt)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	parsed.BindTo(ctx, (*context.Context)(nil))
	return exitStatus(parsed.Run())
}

func exitStatus(err error) int {
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintln(os.Stderr, "lectern:", err)
	}
	if _, ok := errors.AsType[usageError](err); ok {
		return exitUsage
	}
	return exitFailed
}
