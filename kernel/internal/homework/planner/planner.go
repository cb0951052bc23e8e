// Package planner turns the sessions of a submission's tests into the programs that replay them. That means
// type-checking a student's code, which must happen only in the sandbox. So the grader starts its own executable
// there, with Env set, and this package's init takes the process over.
package planner

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/types"
	"os"
	"slices"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/gobuild"
	"lectern/kernel/internal/pkgindex"
	"lectern/kernel/internal/scratch/replay"
	"lectern/kernel/internal/scratch/workerbuild"
)

// Env names the file to which the planner writes the Reply to the Request on its standard input, both as JSON.
const Env = "LECTERN_PLAN_INTO"

// A Request holds the sessions of one submission.
type Request struct {
	Sessions []Session
	Beside   []string // the harness's files
	Imports  []string // of all those
	Archives gobuild.Archives
}

// A Session is the cells above a test, and last the test's. They name every import.
type Session struct {
	Cells []engine.Cell
	Stops replay.Stops
	Alone bool // it is to share no program
}

// A Reply has a result for each session, and programs for those that have not failed.
type Reply struct {
	Results  []Result
	Programs []Program
}

// A Result says what became of a session.
type Result struct {
	Cells   []int             // those above whose statements it runs
	Above   []*engine.Failure // of cells that do not compile
	Failure *engine.Failure
}

// A Program has an entry for each of some sessions, and no main: see replay.EntryFunc.
type Program struct {
	Source   string
	Imports  []string
	Sessions []int
}

func init() {
	if file := os.Getenv(Env); file != "" {
		if err := serve(file); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		os.Exit(0)
	}
}

func serve(file string) error {
	var request Request
	if err := json.NewDecoder(os.Stdin).Decode(&request); err != nil {
		return err
	}
	reply, err := answer(request)
	if err != nil {
		return err
	}
	text, err := json.Marshal(reply)
	return errors.Join(err, os.WriteFile(file, text, 0o600))
}

// answer puts as many sessions as it can into one program, since linking is most of the cost of grading.
func answer(request Request) (reply Reply, err error) {
	s := replay.NewSession(packages{request.Archives.Importer(), request.Beside})
	s.Grading = true
	plans := make([]*replay.Plan, len(request.Sessions))
	for i, session := range request.Sessions {
		s.Stops = session.Stops
		plans[i], err = s.Plan(session.Cells)
		failure, _ := errors.AsType[*engine.Failure](err)
		reply.Results = append(reply.Results, Result{Above: plans[i].Failures, Failure: failure})
		if failure != nil && failure.Name == engine.KernelError {
			return reply, err
		} else if failure != nil {
			continue
		}
		reply.Results[i].Cells = plans[i].Cells()
		clashes := func(other int) bool {
			return session.Alone || request.Sessions[other].Alone || !plans[i].Agrees(plans[other])
		}
		at := slices.IndexFunc(reply.Programs, func(p Program) bool { return !slices.ContainsFunc(p.Sessions, clashes) })
		if at < 0 {
			at, reply.Programs = len(reply.Programs), append(reply.Programs, Program{})
		}
		reply.Programs[at].Sessions = append(reply.Programs[at].Sessions, i)
	}
	for i, program := range reply.Programs {
		var shared []*replay.Plan
		for _, session := range program.Sessions {
			shared = append(shared, plans[session])
		}
		written, err := replay.Write(replay.Options{Embedded: true}, shared...)
		if err != nil {
			return reply, err
		}
		reply.Programs[i].Source, reply.Programs[i].Imports = written.Source, written.Imports
	}
	return reply, nil
}

type packages struct {
	types.Importer
	beside []string
}

// Index is empty, so that no package is imported but those that the grader has allowed.
func (packages) Index() *pkgindex.Index { return pkgindex.New(nil, nil) }
func (packages) HookPath() string       { return workerbuild.HookPath }
func (p packages) Beside() []string     { return p.beside }
