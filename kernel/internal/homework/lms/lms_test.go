package lms

import (
	"bytes"
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"lectern/kernel/internal/homework/sheet"
)

// Whatever the export, the first student's grade comes back in their row, and no other row gets one.
func FuzzOnlyTheGradeGoesBack(f *testing.F) {
	exports, _ := filepath.Glob("../testdata/lms/*.csv")
	for _, path := range exports {
		data, _ := os.ReadFile(path)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		table, err := sheet.Parse("export.csv", data)
		if err != nil {
			return
		}
		roster, err := table.Roster()
		if err != nil {
			return
		}
		first := roster.People[roster.IDs[0]].Row
		g := &Grades{Max: 2, All: []Grade{{Student: roster.IDs[0]}}}
		if w := table.Worksheet(); w != nil {
			for i, cells := range records(t, g.MoodleSheet(roster), len(table.Rows)) {
				row := table.Rows[i]
				isRight := sheet.Plain(cells[w.Grade]) == row.Cell(w.Grade)
				if row.Line == first.Line {
					isRight = cells[w.Grade] == "0" || cells[w.Grade] == "0.000001"
				}
				if !isRight || sheet.Plain(cells[w.Identifier]) != row.Cell(w.Identifier) ||
					w.Comment >= 0 && sheet.Plain(cells[w.Comment]) != row.Cell(w.Comment) {
					t.Fatalf("%q became %q", row.Cells, cells)
				}
			}
		} else if book := table.Gradebook(); book != nil {
			for _, cells := range records(t, g.CanvasSheet(roster, ""), 1) {
				if cells[slices.Index(book.Who, book.ID)] != sheet.Guard(first.Cell(book.ID)) || len(cells) != len(book.Who)+1 || cells[len(cells)-1] != "0" {
					t.Fatalf("%q became %q", first.Cells, cells)
				}
			}
		}
	})
}

// records reads a sheet as strictly as an importer, and returns the rows below its header.
func records(t *testing.T, data []byte, most int) [][]string {
	if data == nil {
		return nil
	}
	rows, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff")))).ReadAll()
	if err != nil || len(rows) > most+1 {
		t.Fatalf("%q: %v", data, err)
	}
	return rows[1:]
}
