//go:build wasip1

package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strings"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/replay"
	"lectern/kernel/internal/testcell"
)

type planner struct {
	session *replay.Session
	// Planning a cell draws its random numbers anew, so digests and help come from a session that runs nothing.
	onlooker *replay.Session
	runs     map[int]*run
	count    int
	packages *packages
}

func newPlanner() *planner {
	packages := openPackages()
	return &planner{packages: packages, session: replay.NewSession(packages), onlooker: replay.NewSession(packages),
		runs: map[int]*run{}}
}

func (p *planner) write(session *replay.Session, cells []engine.Cell) (*replay.Plan, *replay.Program, error) {
	plan, err := session.Plan(cells)
	if err != nil {
		return nil, nil, err
	}
	options := replay.Options{Traced: isTraced(cells)}
	if plan.Unit().EchoesNamed() {
		_, err := p.packages.Import("lectern/lib/show")
		options.Pictures = err == nil
	}
	program, err := replay.Write(options, plan)
	return plan, program, err
}

// plan writes the program for the last of the cells.
func (p *planner) plan(asked request) reply {
	r, cells := &run{token: engine.NewToken(), request: asked}, slices.Clone(asked.Cells)
	var input *string
	if last := &cells[len(cells)-1]; testcell.OpenCases(last.Source) != nil {
		var err error
		if r.trial, err = testcell.NewTrial(os.DirFS(asked.Folder), *last, lastMain(cells)); err != nil {
			return reply{Failure: failureOf(err)}
		}
		traced := isTraced(cells)
		*last = r.trial.Begin(asked.Case)
		last.Traced = traced
		input = new(string(last.Input))
	}
	plan, program, err := p.write(p.session, cells)
	if err != nil {
		return reply{Failure: failureOf(err)}
	}
	p.count++
	r.plan, r.program, p.runs[p.count] = plan, program, r
	return reply{Run: p.count, Source: program.Source, Input: input, Args: plan.Args,
		Concurrent: startsGoroutines(plan.Unit()), Env: append(slices.Clone(plan.Env), engine.DisplayEnv+"="+r.token)}
}

func lastMain(cells []engine.Cell) (last engine.Cell) {
	for _, cell := range cells {
		if cell.Parts().HasMain() {
			last = cell
		}
	}
	return last
}

// digest stands for all that the output of the last cell depends on.
func (p *planner) digest(cells []engine.Cell) string {
	plan, program, err := p.write(p.onlooker, aside(cells))
	hash := sha256.New()
	fmt.Fprint(hash, err)
	if err == nil {
		fmt.Fprint(hash, program.Imports, plan.Env)
	}
	runsAnother := testcell.OpenCases(cells[len(cells)-1].Source) != nil
	for i, cell := range cells {
		if i == len(cells)-1 || runsAnother || err == nil && holdsPartOf(program, cell) {
			fmt.Fprintf(hash, "%q", cell.Source)
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// holdsPartOf reports whether any step or declaration of a program comes from the cell.
func holdsPartOf(program *replay.Program, cell engine.Cell) bool {
	return strings.Contains(program.Source, strings.TrimSuffix(cellpos.Directive(cell.Number, 1), "1\n"))
}
