//go:build wasip1

package main

import (
	"fmt"
	"go/types"
	"slices"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/testcell"
)

// A test is the Test of web/live/types.d.ts.
type test struct {
	Points    float64
	Answers   []int
	Forbidden testcell.Forbidden
}

// A doubt is the Doubt of web/live/types.d.ts.
type doubt struct {
	Kind    string   `json:"kind"`
	Details []string `json:"details,omitempty"`
}

// doubt says why a test that has run to its end may not get all its points, or is nil.
func (r *run) doubt() *doubt {
	t, cells := r.request.Test, r.request.Cells
	var forbidden []string
	var studentLogs, sourceLogs bool
	for cell, object := range r.plan.Uses {
		isAnswer := slices.Contains(t.Answers, cell)
		if isAnswer && object.Pkg() != nil && object.Parent() == object.Pkg().Scope() {
			forbidden = append(forbidden, t.Forbidden.Finds(object.Pkg().Path(), object.Name()))
		}
		if cell > 0 && writesToStderr(object) {
			studentLogs, sourceLogs = studentLogs || isAnswer, sourceLogs || !isAnswer
		}
	}
	points := testcell.Points(r.value, t.Points)
	switch name := slices.Max(append(forbidden, "")); {
	case name != "":
		return &doubt{"forbidden", []string{name}}
	case r.hasComplained && sourceLogs && studentLogs:
		return &doubt{Kind: "unclear"}
	case r.hasComplained && sourceLogs:
		return &doubt{Kind: "complaint"}
	case points != t.Points:
		return &doubt{"points", []string{fmt.Sprint(points), fmt.Sprint(t.Points)}}
	case testcell.HasRaceLine(cells[len(cells)-1].Source) || slices.ContainsFunc(cells, hasRaceFlag):
		return &doubt{Kind: "race"}
	}
	return nil
}

func hasRaceFlag(cell engine.Cell) bool {
	return slices.ContainsFunc(cell.Parts().Commands, testcell.IsRaceFlag)
}

func writesToStderr(object types.Object) bool {
	if object.Pkg() == nil {
		return object.Name() == "print" || object.Name() == "println"
	}
	name := object.Pkg().Path() + "." + object.Name()
	return name == "os.Stderr" || testcell.Logs.MatchString(name)
}
