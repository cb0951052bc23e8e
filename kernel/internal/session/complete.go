package session

import (
	"context"
	"slices"
	"strings"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
)

// Complete offers what may stand at a byte offset of the source. The scratch engine answers for
// scratch cells; for GoNB's, gopls does, and scratch variables are added.
func (s *Session) Complete(ctx context.Context, source string, cursor int) (engine.Completion, error) {
	start := strings.LastIndex(source[:cursor], "\n") + 1
	if typed, ok := strings.CutPrefix(source[start:cursor], "%"); ok {
		matches := slices.DeleteFunc(slices.Sorted(slices.Values(cellsrc.Magics)), func(name string) bool {
			return !strings.HasPrefix(name, typed)
		})
		return engine.Completion{Matches: matches, Start: start + 1, End: cursor}, nil
	}
	loose := cellsrc.Parse(source).HasStatements()
	ours := s.scratch.Complete(ctx, source, cursor, loose || s.router.Style == Scratch)
	if loose || !s.interactive {
		return ours, nil
	}
	if err := s.share(ctx, engine.Discard); err != nil {
		return ours, err
	}
	theirs, err := s.gonb.Complete(ctx, source, cursor)
	// gopls offers nothing until it has started
	if len(theirs.Matches) == 0 && len(ours.Matches) == 0 && s.router.Style != Scratch {
		ours = s.scratch.Complete(ctx, source, cursor, true)
	}
	if len(theirs.Matches) == 0 && len(ours.Matches) > 0 {
		return ours, nil
	}
	for _, match := range ours.Matches {
		if theirs.Start == ours.Start && !slices.Contains(theirs.Matches, match) {
			theirs.Matches = append(theirs.Matches, match)
		}
	}
	return theirs, err
}

// Inspect describes the name at a byte offset of the source, or returns nil.
func (s *Session) Inspect(ctx context.Context, source string, cursor int) (notebook.Bundle, error) {
	if ours := s.scratch.Inspect(ctx, source, cursor); ours != nil || cellsrc.Parse(source).HasStatements() {
		return ours, nil
	}
	if err := s.share(ctx, engine.Discard); err != nil {
		return nil, err
	}
	return s.gonb.Inspect(ctx, source, cursor)
}
