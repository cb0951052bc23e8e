package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/protocol"
	"lectern/kernel/internal/scratch/typecheck"
)

// Stopped returns why a unit did not reach its end, by the reply of whatever ran it, or nil.
func Stopped(unit *typecheck.Unit, reply protocol.Reply, sources cellpos.Sources) error {
	var failure *engine.Failure
	switch {
	case reply.Panic != "":
		said := strings.Split(cellpos.Readable(reply.Panic), "\n")
		failure = &engine.Failure{Name: engine.Panic, Message: said[0], Detail: said[1:]}
	case reply.Interrupted:
		failure = engine.Interruption()
	default:
		return nil
	}
	stack := cmp.Or(reply.Stack, "goroutine 1\n")
	if reply.Steps < len(unit.Steps) && !strings.Contains(stack, "main."+typecheck.CellFunc) {
		// The interpreter and an interrupt leave no frame for the statement that was running.
		step := unit.Steps[reply.Steps]
		stack = strings.TrimRight(stack, "\n") + "\n" + fmt.Sprintf("main.%s()\n\t%s\n", typecheck.CellFunc,
			cellpos.Place{Cell: step.Cell, Line: step.Line}.Position())
	}
	sources.Trace(failure, stack)
	return failure
}

// Quoted adds to a compile error or a refusal the line that it is about.
func Quoted(failure *engine.Failure, sources cellpos.Sources) *engine.Failure {
	if failure.Name != engine.CompileError && failure.Name != engine.Refused {
		return failure
	}
	quoted := *failure
	lines := strings.Split(strings.Replace(failure.Message, typecheck.Clean(" in argument to "+typecheck.Hook+".Echo"), "", 1), "\n")
	quoted.Message, quoted.Detail = lines[0], slices.Concat(sources.Quote(cellpos.Place{Cell: failure.Cell, Line: failure.Line}), lines[1:], failure.Detail)
	if hint := cellsrc.Hint(quoted.Message); hint != "" {
		quoted.Detail = append(quoted.Detail, hint)
	}
	return &quoted
}
