package chapter

import (
	"encoding/json"

	"lectern/kernel/internal/notebook"
)

// collapsed reports whether the author folded a part of the cell in JupyterLab.
func collapsed(cell *notebook.Cell, part string) bool {
	var folded map[string]bool
	_ = json.Unmarshal(cell.Metadata["jupyter"], &folded)
	return folded[part+"_hidden"]
}

func hidesInput(cell *notebook.Cell) bool {
	return cell.Tagged("hide-input") || cell.Tagged("hide-cell") || collapsed(cell, "source")
}

func hidesOutput(cell *notebook.Cell) bool {
	return cell.Tagged("hide-output") || cell.Tagged("hide-cell") || collapsed(cell, "outputs")
}
