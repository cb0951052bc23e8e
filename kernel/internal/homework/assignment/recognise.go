package assignment

import (
	"slices"
	"strings"

	"lectern/kernel/internal/notebook"
)

// IsMarked reports whether a cell has a part in a homework, or a line that is meant to give it one.
// Every source that [Read] accepts has such a cell, and so has its students' copy.
func IsMarked(cell *notebook.Cell) bool {
	lower := strings.ToLower(cell.Source)
	mayHavePoints := strings.Contains(lower, "point") || strings.Contains(lower, "pts") ||
		strings.Contains(lower, " pt")
	if !mayHavePoints && cell.Metadata[nbgraderKey] == nil && !solution.in(cell.Source) {
		return false // which spares a book's cells the slow patterns
	}
	c, _ := (&Assignment{kind: asSnapshot}).readCell(cell) // a mistake in a marked cell leaves it marked
	_, unreadable := metadataOf(cell)
	isMisspelt := slices.ContainsFunc(quizStart.FindAllString(cell.Source, -1), func(line string) bool {
		return !strings.Contains(line, "`") // prose may quote such a line
	})
	return c.Graded || c.Answer || c.Task || unreadable != nil || isMisspelt || nearManual.MatchString(cell.Source)
}
