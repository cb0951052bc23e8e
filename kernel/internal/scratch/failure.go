package scratch

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/gobuild"
	"lectern/kernel/internal/scratch/process"
	"lectern/kernel/internal/scratch/replay"
	"lectern/kernel/internal/scratch/typecheck"
)

// explain turns any error into what the user is to see.
func (e *Engine) explain(ctx context.Context, err error, number int) error {
	if death, ok := errors.AsType[*process.Death](err); ok {
		return e.reportDeath(death, number)
	}
	failure, ok := errors.AsType[*engine.Failure](err)
	if compiling, isCompiler := errors.AsType[*gobuild.CompileError](err); isCompiler {
		return e.sources.CompileFailure(compiling.Output) // one of the few errors that go/types does not find
	}
	switch {
	case ctx.Err() != nil && (!ok || failure.Name == engine.CompileError):
		return engine.Interruption()
	case !ok:
		lines := strings.Split(typecheck.Clean(err.Error()), "\n")
		return &engine.Failure{Name: engine.KernelError, Cell: number, Message: lines[0], Detail: lines[1:]}
	}
	return replay.Quoted(failure, e.sources)
}

// reportDeath says how the worker died, and what went with it.
func (e *Engine) reportDeath(death *process.Death, number int) *engine.Failure {
	failure, why := e.describeDeath(death, number)
	if lost := e.afterDeath(why); lost != "" {
		failure.Detail = append(failure.Detail, lost)
	}
	return failure
}

// describeDeath also says why a variable that the program held is lost.
func (e *Engine) describeDeath(death *process.Death, number int) (failure *engine.Failure, why string) {
	failure = &engine.Failure{Name: engine.ExitError, Cell: number, Message: "the program ended with " + death.Status}
	why = "the program that held it ended with " + death.Status
	said := strings.Split(typecheck.Clean(death.Crash), "\n")
	switch first := slices.IndexFunc(said, func(line string) bool { return !strings.HasPrefix(line, "runtime: ") }); {
	case death.Killed:
		failure.Name, failure.Message = engine.Interrupted, "interrupted; the cell was waiting or inside a library, and had to be killed"
		why = "an interrupted cell had to be killed"
	case death.Crash != "" && first >= 0:
		failure.Name, failure.Message = engine.Panic, said[first]
		why = fmt.Sprintf("the program that held it crashed (%s)", said[first])
		e.sources.Trace(failure, death.Crash)
	case death.Status == "signal: killed":
		failure.Message += ", as it does when memory runs out"
	}
	return failure, why
}

func lostSentence(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return "These variables are lost: " + strings.Join(names, ", ") + ". Functions and types remain."
}
