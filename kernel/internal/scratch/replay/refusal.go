package replay

import (
	"fmt"
	"slices"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/effects"
	"lectern/kernel/internal/scratch/model"
)

// A kernel's cells have really run. So a replay must repeat nothing that they did outside the process, and
// must give each value as it was: either nothing could make it differ, or its digest is checked.

// obstacle says why an event must not or cannot happen again, or is "".
func obstacle(e *model.Event, isCheckable bool) string {
	if e.Run == nil {
		return ""
	}
	isUnsure := e.Traits&effects.Unsure != 0 || e.Traits&effects.Chance != 0 && e.Outcome.TiedKeys ||
		e.Traits&effects.Racy != 0 && !e.Run.IsRechecked()
	switch readings, timed := e.Outcome.Clock[e.From]; {
	case e.Outside != "":
		return "calls " + e.Outside + ", which acts outside the program and must not happen twice"
	case e.Outcome.Interrupted && e.To > e.Outcome.Steps:
		return "was interrupted half way"
	case timed && readings == "":
		return "read the clock too often for that to be recorded"
	case e.Traits&effects.Chance != 0 && !e.Outcome.Compiled:
		return "may come out otherwise"
	case isUnsure && !isCheckable:
		return "may come out otherwise, and a func or a channel cannot be compared with what it was"
	}
	return ""
}

// refusal returns why the variables that a run needs cannot be made again, or nil.
func refusal(run *model.Run) error {
	for _, v := range slices.Concat(run.Named, run.Reads) {
		portrait := run.Before.Portrait(v)
		isCheckable := !slices.Contains(run.Named, v) || portrait != nil && !portrait.Opaque
		for _, e := range model.History(run.Before.Last(v)) {
			if why := obstacle(e, isCheckable); why != "" {
				step := e.Run.Steps[e.From]
				return &engine.Failure{
					Name: engine.Refused, Cell: run.Draft.Number, Detail: []string{wayOut(v)},
					Message: fmt.Sprintf("this cell needs %s, and without plugins that means running cell %d again; but its line %d %s", v.Name, step.Cell, step.Line, why),
				}
			}
		}
	}
	return nil
}

// Mismatch is the refusal of a cell for which earlier cells came out otherwise than before.
func Mismatch(run *model.Run, differing []int) *engine.Failure {
	remade := slices.DeleteFunc(slices.Concat(run.Named, run.Reads), func(v *model.Variable) bool {
		return run.Before.Last(v) == nil || run.Before.Last(v).Restores != nil
	})
	v := remade[max(0, slices.IndexFunc(remade, func(v *model.Variable) bool { return slices.Contains(differing, v.ID) }))]
	return &engine.Failure{
		Name: engine.Refused, Cell: run.Draft.Number,
		Message: fmt.Sprintf("this cell needs %s, which came out otherwise when earlier cells were run again, as they must be without plugins", v.Name),
		Detail:  []string{"That happens with goroutines, files that have changed, and chance inside a library.", wayOut(v)},
	}
}

func wayOut(v *model.Variable) string {
	if v.ID < 0 {
		return "%reset starts afresh."
	}
	return "Make " + v.Name + " in the cell that uses it, or keep what you need of it in numbers, strings, slices, maps or structs of them, which are saved."
}
