package private

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	oneUp  = regexp.MustCompile(`^(?:\.\./)*\.\.(?:/|/[^/]*[%.][^/]*)?$`)
	number = regexp.MustCompile(`%\d*d`)
	// divider parts the pieces of a string that may each be in the name of a file or a folder.
	divider = regexp.MustCompile(`/|%[sv]`)
)

// A spelling is the strings of a notebook, in the pieces of which it may build names.
type spelling struct {
	pieces map[string]bool
	ends   map[string]bool // the last piece of each string: if that is a folder, the code works out the rest
	goesUp bool            // a path ends in a folder above the notebook, and does not only pass through it
	name   *regexp.Regexp  // up to four pieces, with any numbers between
}

func newSpelling(texts []string) spelling {
	const longestName = 100
	s := spelling{pieces: map[string]bool{}, ends: map[string]bool{}}
	choices := []string{"/"} // which no name has, so that there is a choice
	for _, text := range texts {
		spelled, _, _ := strings.Cut(text, "%")
		s.ends[path.Base(spelled)] = true
		s.goesUp = s.goesUp || oneUp.MatchString(text)
		for _, piece := range divider.Split(strings.ToValidUTF8(text, "?"), -1) {
			if piece != "" && len(piece) < longestName && !s.pieces[piece] {
				s.pieces[piece] = true
				choices = append(choices, number.ReplaceAllString(regexp.QuoteMeta(piece), `\d+`))
			}
		}
	}
	s.name, _ = regexp.Compile(`^\d*(?:(?:` + strings.Join(choices, "|") + `)\d*){1,4}$`) // nil if it is too large
	return s
}

func (s spelling) spells(name string) bool {
	return s.pieces[name] || s.name != nil && s.name.MatchString(name)
}

// spelled returns the files and folders that can be spelled from a folder and, with "..", from those above it.
func (s *selector) spelled(dir string, spelling spelling, orAbove bool) (names []string) {
	const deepest = 12 // links may lead in a circle
	if orAbove && spelling.pieces[".."] && dir != "." {
		names = s.spelled(path.Dir(dir), spelling, true)
	}
	folder, err := s.find(dir, 0)
	if err != nil || !folder.IsDir() || strings.Count(dir, "/") > deepest {
		return names
	}
	inside, _ := fs.ReadDir(s.tree, folder.real) // as in find
	for _, e := range inside {
		if name := path.Join(dir, e.Name()); spelling.spells(e.Name()) {
			names = slices.Concat(names, []string{name}, s.spelled(name, spelling, false))
		}
	}
	return names
}
