package scratch

import (
	"context"
	"io"
	"strings"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/scratch/assist"
)

func (e *Engine) writing(ctx context.Context, source string, cursor int) assist.Cell {
	return assist.Cell{Source: source, Cursor: cursor, Scope: e.state.Scope, Sources: e.sources,
		Packages: e.packages(ctx), PackageNames: e.build.Index().Names()}
}

// Complete offers the names that may stand at a byte offset of the source. Unless build is set, it
// offers nothing before the engine's first cell.
func (e *Engine) Complete(ctx context.Context, source string, cursor int, build bool) engine.Completion {
	if !e.caughtUp(ctx) && (!build || e.Ready(ctx, io.Discard) != nil) {
		return engine.Completion{Start: cursor, End: cursor}
	}
	return e.writing(ctx, source, cursor).Complete()
}

// Inspect describes the name or the call at a byte offset of the source, or returns nil.
func (e *Engine) Inspect(ctx context.Context, source string, cursor int) notebook.Bundle {
	if e.Ready(ctx, io.Discard) != nil {
		return nil
	}
	found := e.writing(ctx, source, cursor).Describe()
	text := found.Comment + found.Declaration
	if found.Path != "" {
		name := strings.TrimSuffix(found.Path+"."+found.Name, ".")
		if doc, err := e.build.Programs.Run(ctx, []string{"GOPROXY=off"}, "doc", name); err == nil {
			text = strings.TrimSpace(string(doc))
		}
	}
	if text == "" {
		return nil
	}
	return notebook.TextBundle(map[string]string{"text/plain": text})
}
