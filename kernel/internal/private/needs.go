package private

import (
	"fmt"
	"slices"
	"strings"

	"lectern/kernel/internal/notebook"
)

// doubt notes files to which a computed path may lead, though nothing in the cell names them.
func (s *selector) doubt(from origin, cell int, names ...string) {
	at := place{from, cell}
	s.doubts[at] = append(s.doubts[at], names...)
}

type place struct {
	origin
	cell int
}

// settleDoubts runs last, when it is known what else has named those files.
func (s *selector) settleDoubts() {
	for at, names := range s.doubts {
		var unnamed []string
		for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
			if _, isTaken := s.Files[name]; isTaken && !isGoSource(name) {
				s.Reads[at.name] = append(s.Reads[at.name], name)
			} else if _, err := s.Read(name, s.Cuts); err == nil && !isTaken && s.Withheld[name] != notExported {
				unnamed = append(unnamed, name)
			}
		}
		if unnamed != nil {
			s.need(at.origin, at.cell, fmt.Errorf("it computes a path, and may need what nothing names: %s; in %s, "+
				"a line such as !/%s releases a file, and one without the ! keeps it back quietly",
				s.List(unnamed, 8), IgnoreFile, unnamed[0]))
		}
	}
	for _, need := range s.unplaced {
		if !strings.Contains(strings.Join(s.Needs, "\n"), need) {
			s.Needs = append(s.Needs, "a path in a package: "+need)
		}
	}
	s.Needs = slices.Compact(slices.Sorted(slices.Values(s.Needs)))
}

func (s *selector) need(from origin, cell int, err error) {
	const most = 3 // for one cell, which may list a whole folder
	s.warned[place{from, cell}]++
	if s.warned[place{from, cell}] > most {
		return
	}
	switch {
	case from.isGoFile():
		s.Needs = append(s.Needs, fmt.Sprintf("%s: %v", from.name, err))
	case cell == noCell:
		s.unplaced = append(s.unplaced, err.Error())
	default:
		s.Needs = append(s.Needs, (&notebook.CellError{Path: from.Path, Cell: cell + 1, Err: err}).Error())
	}
}
