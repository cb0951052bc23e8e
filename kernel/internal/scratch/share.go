package scratch

import (
	"context"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/scratch/model"
	"lectern/kernel/internal/scratch/typecheck"
)

// Adopt takes note of the declarations of a cell that GoNB has accepted. It costs nothing until a
// scratch cell runs.
func (e *Engine) Adopt(cell engine.Cell) {
	e.sources[cell.Number] = cell.Source
	e.backlog = append(e.backlog, func(p typecheck.Packages) { e.state = e.state.Adopt(cell, p) })
}

// caughtUp reports whether the engine has ever been used, and if so brings its scope up to date.
func (e *Engine) caughtUp(ctx context.Context) bool {
	return (e.build != nil || e.serial > 0) && e.Ready(ctx, io.Discard) == nil
}

// Source returns what a router asks for the state. Building the engine says on log what takes time.
func (e *Engine) Source(ctx context.Context, log io.Writer) model.Source {
	return func(needed bool) (*model.State, typecheck.Packages) {
		if needed && e.Ready(ctx, log) == nil || e.caughtUp(ctx) && e.state.HasScratch() {
			return e.state, e.packages(ctx)
		}
		return nil, nil
	}
}

// Share returns what GoNB must be told to see the declarations of scratch cells.
func (e *Engine) Share(ctx context.Context) typecheck.Share {
	if !e.caughtUp(ctx) {
		return typecheck.Share{Done: func() {}}
	}
	return e.state.Share(e.packages(ctx))
}

// Remove forgets a name as %rm does. It reports whether the name was one that GoNB does not have.
func (e *Engine) Remove(ctx context.Context, name string) (oursAlone bool) {
	remove := func(p typecheck.Packages) {
		shared := e.state.Withdraw(name)
		e.state, oursAlone = e.state.Remove(name, p)
		oursAlone = oursAlone && !shared
	}
	if !e.caughtUp(ctx) {
		e.backlog = append(e.backlog, remove)
		return false
	}
	remove(e.packages(ctx))
	return oursAlone
}

// WithNegations tells the cell's lines that start with ! and are Go from its shell lines.
func (e *Engine) WithNegations(ctx context.Context, cell engine.Cell, log io.Writer) engine.Cell {
	return typecheck.WithNegations(cell, e.sources, func() (*typecheck.Scope, typecheck.Packages) {
		if e.Ready(ctx, log) != nil {
			return nil, nil
		}
		return e.state.Scope, e.packages(ctx)
	})
}

// ListVariables shows each variable with its type and the start of its value.
func (e *Engine) ListVariables(ctx context.Context, front engine.Front) error {
	hasBegun := e.caughtUp(ctx)
	if hasBegun {
		if err := e.start(ctx, front); err != nil {
			return e.explain(ctx, err, 0)
		}
	}
	if !hasBegun || len(e.state.Variables()) == 0 {
		front.Output(notebook.Stdout("There are no scratch variables.\n"))
		return nil
	}
	variables, listing := e.state.Variables(), e.state.Listing()
	r, err := e.execute(ctx, listing, front, false)
	if err != nil && ctx.Err() == nil && r.route != "" { // a String method did not end
		r, err = e.execute(ctx, listing, front, true)
	}
	if ctx.Err() != nil {
		return err
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for i, v := range variables {
		if err == nil {
			fmt.Fprintf(table, "%s\t%s\t%s\n", v.Name, v.TypeName(), strings.ReplaceAll(r.Listed[i], "\t", " "))
		} else { // a method does not compile, say: the names are still worth having
			fmt.Fprintf(table, "%s\t%s\n", v.Name, v.TypeName())
		}
	}
	_ = table.Flush() // a builder takes everything
	front.Output(notebook.Stdout(text.String()))
	return nil
}
