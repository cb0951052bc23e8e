package private

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"lectern/kernel/internal/textfile"
)

// IgnoreFile is the lecturer's list of what to withhold and what to release, in the format of .gitignore.
const IgnoreFile = ".lecternignore"

// ignores are the lines that hold in a folder. A later one overrules an earlier, and the lecturer's overrule git's.
type ignores struct{ gits, lecturers []line }

// A line is one pattern. Letter case does not count, since on a Mac any spelling opens the file.
type line struct {
	folder, pattern string
	why             Reason // if it excludes
	releases        bool   // it is the lecturer's, with !
}

// with adds the ignore files that are inside a folder.
func (outer ignores) with(tree fs.FS, folder, real string, inside []fs.DirEntry) (ignores, error) {
	const largest = 1 << 20
	for file, lines := range map[string]*[]line{".gitignore": &outer.gits, IgnoreFile: &outer.lecturers} {
		if !has(inside, file) {
			continue
		}
		name := path.Join(real, file)
		if info, err := fs.Stat(tree, name); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
			return outer, fmt.Errorf("%s must be an ordinary file of at most 1 MB", name)
		}
		data, err := fs.ReadFile(tree, name)
		if err != nil {
			return outer, err
		}
		text, _, err := textfile.Decode(data)
		if err != nil && !errors.Is(err, textfile.ErrEmpty) {
			return outer, fmt.Errorf("%s: %w", name, err)
		}
		*lines = slices.Clone(*lines)
		for typed := range strings.Lines(strings.ToLower(text)) {
			pattern, negated := strings.CutPrefix(strings.TrimSpace(typed), "!")
			if strings.HasPrefix(pattern, "./") { // git would match nothing, and the file would be published
				pattern = pattern[1:]
			}
			if negated {
				*lines = append(*lines, line{folder, pattern, "", file == IgnoreFile})
			} else if pattern != "" && pattern[0] != '#' {
				*lines = append(*lines, line{folder, pattern, Reason(file + " lists it"), false})
			}
		}
	}
	return outer, nil
}

// last returns the line that decides on a file or folder, or an empty one.
func (i ignores) last(name string, isDir bool) line {
	for _, l := range slices.Backward(slices.Concat(i.gits, i.lecturers)) {
		if l.matches(name, isDir) {
			return l
		}
	}
	return line{}
}

func (l line) isPath() bool { return strings.Contains(strings.TrimSuffix(l.pattern, "/"), "/") }

// subject returns what the pattern is compared with: the path from its folder, or the name alone.
func (l line) subject(name string) string {
	if !l.isPath() {
		name = path.Base(name)
	}
	return strings.ToLower(strings.TrimPrefix(name, l.folder+"/"))
}

func (l line) matches(name string, isDir bool) bool {
	glob := strings.Trim(l.pattern, "/")
	if strings.HasSuffix(glob, "/**") { // to git that is what is in the folder, and not the folder
		glob += "/*"
	}
	return (isDir || !strings.HasSuffix(l.pattern, "/")) &&
		(glob == l.subject(name) || doublestar.MatchUnvalidated(glob, l.subject(name)))
}

// spells reports whether the line has the name without a wildcard. In a barred folder it takes the whole path.
func (l line) spells(name string, inBarredFolder bool) bool {
	return strings.Trim(l.pattern, "/") == l.subject(name) && (l.isPath() || !inBarredFolder)
}
