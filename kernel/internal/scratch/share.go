package scratch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/scratch/typecheck"
)

// Adopt takes note of the declarations of a cell that GoNB has accepted. It costs nothing until a
// scratch cell runs.
func (e *Engine) Adopt(cell engine.Cell) {
	e.sources[cell.Number] = cell.Source
	e.backlog = append(e.backlog, func(p typecheck.Packages) { e.scope = e.scope.Adopt(cell, p) })
}

// caughtUp reports whether the engine has ever been used, and if so brings its scope up to date.
func (e *Engine) caughtUp(ctx context.Context) bool {
	return (e.build != nil || e.serial > 0) && e.Ready(ctx, io.Discard) == nil
}

// HasVariables reports whether any cell could need a variable that GoNB has no copy of.
func (e *Engine) HasVariables(ctx context.Context) bool {
	return e.caughtUp(ctx) && e.scope.HasScratch()
}

// Facts returns what decides where a cell can run, or why the engine cannot be used.
func (e *Engine) Facts(ctx context.Context, cell engine.Cell, log io.Writer) (typecheck.Facts, error) {
	if err := e.Ready(ctx, log); err != nil {
		return typecheck.Facts{}, err
	}
	return e.scope.Facts(cell, e.packages(ctx)), nil
}

// Compiles reports whether a cell passes the type check. The engine must be Ready.
func (e *Engine) Compiles(ctx context.Context, cell engine.Cell) bool {
	return e.scope.Verify(cell, e.packages(ctx)) == nil
}

// Share returns what GoNB must be told to see the declarations of scratch cells.
func (e *Engine) Share(ctx context.Context) typecheck.Share {
	if !e.caughtUp(ctx) {
		return typecheck.Share{Done: func() {}}
	}
	return e.scope.Share(e.packages(ctx))
}

// LastLook must precede a cell of any kind: see typecheck.Scope.LastLook. Any error is an *engine.Failure.
func (e *Engine) LastLook(ctx context.Context, cell engine.Cell, front engine.Front) error {
	if !e.caughtUp(ctx) {
		return nil
	}
	look, needed := e.scope.LastLook(cell, e.packages(ctx))
	if !needed {
		return nil
	}
	_, err := e.execute(ctx, look.Parsed(), front, notListing)
	if failure, ok := errors.AsType[*engine.Failure](err); ok && failure.Name == engine.Panic {
		return nil // the cell may be what mends the initialiser
	}
	return err
}

// Remove forgets a name as %rm does. It reports whether the name was one that GoNB does not have.
func (e *Engine) Remove(ctx context.Context, name string) (oursAlone bool) {
	remove := func(typecheck.Packages) {
		shared := e.scope.Withdraw(name)
		oursAlone = e.scope.Remove(name) && !shared
	}
	if !e.caughtUp(ctx) {
		e.backlog = append(e.backlog, remove)
		return false
	}
	remove(nil)
	return oursAlone
}

// WithNegations tells the cell's lines that start with ! and are Go from its shell lines.
func (e *Engine) WithNegations(ctx context.Context, cell engine.Cell, log io.Writer) engine.Cell {
	return typecheck.WithNegations(cell, e.sources, func() (*typecheck.Scope, typecheck.Packages) {
		if e.Ready(ctx, log) != nil {
			return nil, nil
		}
		return e.scope, e.packages(ctx)
	})
}

// ListVariables shows each variable with its type and the start of its value.
func (e *Engine) ListVariables(ctx context.Context, front engine.Front) error {
	var r run
	var err error
	if e.caughtUp(ctx) && len(e.scope.Listed()) > 0 {
		if r, err = e.execute(ctx, engine.Cell{}, front, withMethods); err != nil && ctx.Err() == nil && r.route != "" {
			r, err = e.execute(ctx, engine.Cell{}, front, raw) // a String method did not end
		}
	}
	if ctx.Err() != nil {
		return err
	}
	variables := e.scope.Listed()
	if len(variables) == 0 {
		front.Output(notebook.Stdout("There are no scratch variables.\n"))
		return nil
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
