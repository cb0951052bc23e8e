package notebook

import (
	"encoding/json"

	"lectern/kernel/internal/match"
)

// Outline returns what tells cells apart.
func Outline(cells []*Cell) []match.Cell {
	outline := make([]match.Cell, len(cells))
	for i, cell := range cells {
		var graded struct {
			Name string `json:"grade_id"`
		}
		_ = json.Unmarshal(cell.Metadata["nbgrader"], &graded) // most cells have none
		outline[i] = match.Cell{Kind: string(cell.Type), Name: graded.Name, ID: cell.ID, Text: cell.Source}
	}
	return outline
}

// KeepRuns takes over what a script does not hold from an earlier version of the notebook: the ids
// of the cells that are still there, and the outputs of the code cells before the first that changed.
// Later outputs may no longer be true.
func (nb *Notebook) KeepRuns(old *Notebook) {
	var ran []*Cell
	for i, pair := range match.Cells(Outline(old.Cells), Outline(nb.Cells)) {
		if pair.Certainty == match.Sure {
			nb.Cells[pair.To].ID = old.Cells[i].ID
		}
		if old.Cells[i].Type == Code {
			ran = append(ran, old.Cells[i])
		}
	}
	for _, cell := range nb.Cells {
		switch {
		case cell.Type != Code:
		case len(ran) > 0 && ran[0].Source == cell.Source:
			cell.Outputs, cell.ExecutionCount, ran = ran[0].Outputs, ran[0].ExecutionCount, ran[1:]
		default:
			ran = nil
		}
	}
}
