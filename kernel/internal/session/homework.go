package session

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strings"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/testcell"
)

const needsOwnProgram = "this test needs a program of its own, so what it runs cannot use a scratch variable: " +
	"declare that with var, in a cell without statements"

// tryCases runs the last main on each of a test's open cases.
func (s *Session) tryCases(ctx context.Context, test engine.Cell, front engine.Front) error {
	trial, err := testcell.NewTrial(os.DirFS(cmp.Or(s.scratch.Dir(), ".")), test, s.lastMain)
	if err != nil {
		return err
	}
	for i := range trial.Cases {
		err := s.run(ctx, trial.Begin(i), testcell.HasRaceLine(test.Source), comparing{front, trial})
		if err := trial.End(i, err); err != nil {
			return err
		}
	}
	front.Output(trial.Success())
	return nil
}

type comparing struct {
	engine.Front
	trial *testcell.Trial
}

func (c comparing) Output(o notebook.Output) {
	if !c.trial.Keep(o) {
		c.Front.Output(o)
	}
}

// withRaceDetector adds -race to GoNB's flags for one cell.
func (s *Session) withRaceDetector(ctx context.Context, cell engine.Cell, front engine.Front) error {
	setFlags := func(ctx context.Context, flags string) error {
		_, err := s.gonb.Execute(ctx, engine.Cell{Source: "%goflags " + flags, Number: cell.Number}, engine.Discard)
		return err
	}
	if err := s.gonb.Start(ctx, front); err != nil {
		return err
	}
	err := setFlags(ctx, "-race "+s.goflags)
	if err == nil {
		err = s.onGoNB(ctx, cell, front)
	}
	if failure, ok := errors.AsType[*engine.Failure](err); ok && strings.HasSuffix(failure.Message, "exit status 66") {
		failure.Message = "there is a data race: see the report above"
	}
	return cmp.Or(err, setFlags(context.WithoutCancel(ctx), cmp.Or(s.goflags, `""`)))
}
