package site

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"path"
	"slices"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/live"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/private"
	"lectern/kernel/internal/site/chapter"
	"lectern/kernel/internal/site/exercise"
	"lectern/kernel/internal/testcell"
)

// A role is a cell's part in a homework, as nbgrader writes it.
type role struct {
	Grade, Solution, Locked bool
	Points                  float64
}

func roleOf(cell *notebook.Cell) (r role) {
	_ = json.Unmarshal(cell.Metadata["nbgrader"], &r) // most cells have none
	return r
}

// liveCells describes what a reader can edit in a rendered notebook. Unless it is whole, its download lacks the removed cells.
func liveCells(nb *notebook.Notebook, editables []chapter.Editable, whole bool) (cells []live.Cell) {
	snippets := 0
	for _, e := range slices.SortedStableFunc(slices.Values(editables), func(a, b chapter.Editable) int { return a.Cell - b.Cell }) {
		cell := nb.Cells[e.Cell-1]
		role := roleOf(cell)
		c := live.Cell{Key: e.Key, Kind: live.Code, Number: e.Cell, Source: cell.Source, Index: e.Cell - 1}
		if !whole {
			c.Index = len(slices.DeleteFunc(slices.Clone(nb.Cells[:c.Index]), private.IsRemoved))
		}
		switch {
		case e.Snippet:
			snippets++
			c.Kind, c.Number, c.Source = live.Snippet, len(nb.Cells)+snippets, e.Source
		case cell.Type != notebook.Code:
			c.Kind, c.Question = live.Answer, questionIn(cell.Source)
		case role.Grade && !role.Solution:
			c.Locked, c.Test, c.Points = true, "visible", role.Points
			if testcell.IsEmpty(e.Source) {
				c.Test = "hidden"
			}
		default:
			c.Locked, c.Skipped = role.Locked, cell.HasTag("skip-execution")
			c.Source, c.Checks = exercise.Cut(cell.Source)
		}
		cells = append(cells, c)
	}
	return cells
}

// makeLive builds what the pages need to run their cells, and gives each source its script.
func (e *export) makeLive(ctx context.Context) (map[string][]byte, error) {
	sources := slices.DeleteFunc(slices.Clone(e.sources), func(s *source) bool { return len(s.LiveCells) == 0 })
	if len(sources) == 0 {
		return nil, nil
	}
	front := e.sources[max(0, slices.IndexFunc(e.sources, func(s *source) bool { return s.name == frontName }))]
	var chapters []live.Chapter
	for _, s := range sources {
		hasRemovedCode := slices.ContainsFunc(s.nb.Cells, func(cell *notebook.Cell) bool {
			return cell.Type == notebook.Code && (private.IsRemoved(cell) || cell.Tagged("remove-input")) && leavesNames(cell.Source)
		})
		chapters = append(chapters, live.Chapter{Name: s.name, Cells: s.LiveCells, HasRemovedCode: hasRemovedCode,
			Notebook: s.Download, Title: front.Title,
			Course: s.course, Path: s.real, Folder: path.Dir(s.inRoot()), Files: e.liveData(s),
			Withheld: e.libraries[s.course.Dir].WithheldPackages})
	}
	if e.DryRun {
		return nil, nil
	}
	built, err := live.Build(ctx, chapters, cmp.Or(e.Progress, io.Discard))
	if err != nil {
		return nil, err
	}
	for i, s := range sources {
		s.liveScript = built.Scripts[i]
	}
	e.Warnings = append(e.Warnings, built.Warnings...)
	return built.Files, nil
}

// leavesNames reports whether later cells may depend on a cell.
func leavesNames(source string) bool {
	return slices.ContainsFunc(cellsrc.Parse(source).Chunks, func(c cellsrc.Chunk) bool { return c.Kind != cellsrc.Import && !c.IsMain() })
}
