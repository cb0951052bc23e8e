package private

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/notebook"
)

var (
	// declared has the names that a piece of a cell declares: itself, in a group, or with :=.
	declared   = regexp.MustCompile(`\A(?:func|type|var|const) +(\w[\w, ]*?) *[^\w, ]|\A([\w, ]+):=|(?m)^\t(\w+) +=`)
	identifier = regexp.MustCompile(`[\pL_][\pL\d_]*`)
)

// BrokenCells returns an error for each published cell that is the first to use a name from a removed one.
func BrokenCells(nb, public *notebook.Notebook) (errs []error) {
	removed := map[string]int{} // the cell that declares each name
	for i, cell := range nb.Cells {
		isPublic := public.Cells[i].Source != ""
		if cell.Type != notebook.Code || isPublic && len(removed) == 0 {
			continue
		}
		for _, chunk := range cellsrc.Parse(cell.Source).Chunks {
			for _, list := range submatches(declared, chunk.Text) {
				for name := range strings.SplitSeq(list, ",") {
					if name = identifier.FindString(name); isPublic {
						delete(removed, name)
					} else if name != "_" && name != "main" {
						removed[name] = i + 1
					}
				}
			}
		}
		used := identifier.FindAllString(literal.ReplaceAllString(public.Cells[i].Source, ""), -1)
		if at := slices.IndexFunc(used, func(name string) bool { return removed[name] > 0 }); at >= 0 {
			from := removed[used[at]]
			err := fmt.Errorf("students cannot run it: %s comes from cell %d, which is withheld; "+
				"to release that cell folded, give it only the tag hide-cell", used[at], from)
			errs = append(errs, &notebook.CellError{Path: nb.Path, Cell: i + 1, Err: err})
			maps.DeleteFunc(removed, func(_ string, cell int) bool { return cell == from })
		}
	}
	return errs
}
