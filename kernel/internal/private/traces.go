package private

import (
	"slices"
	"strings"

	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/scratch/trace"
)

// dropTraces removes each trace that has a line which the stripped notebook has not. A trace holds the source of
// all the cells that it steps through.
func dropTraces(nb *notebook.Notebook) {
	const note = "A trace is left out, since it steps through code that is not published.\n"
	isWithheld := func(line string) bool {
		return !slices.ContainsFunc(nb.Cells, func(cell *notebook.Cell) bool {
			return cell.Type == notebook.Code && strings.Contains(cell.Source, strings.TrimSpace(line))
		})
	}
	for _, cell := range nb.Cells {
		for i, o := range cell.Outputs {
			source, isTrace := trace.SourceOf(o)
			if isTrace && slices.ContainsFunc(strings.Split(source, "\n"), isWithheld) {
				cell.Outputs[i] = notebook.Stdout(note)
			}
		}
	}
}
