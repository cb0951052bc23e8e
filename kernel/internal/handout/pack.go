package handout

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"lectern/kernel/internal/private"
)

// Unlisted are the files that the lecturer still has, but does not hand out. A student who has one keeps it.
// They are digests of paths, since the names themselves are private.
type Unlisted []string

// unlistedFile holds them in an archive. It is hidden, and so no part of a copy.
const unlistedFile = ".lectern-unlisted"

func pathDigest(name string) string { return fmt.Sprintf("%.4x", sha256.Sum256([]byte(name))) }

// Has reports whether the file is one of them.
func (u Unlisted) Has(name string) bool { return slices.Contains(u, pathDigest(name)) }

// A Packed is the part of a course that students get.
type Packed struct {
	Files    Files
	Unlisted Unlisted
}

// Pack returns the files that were selected, unless they are too many.
func Pack(course *private.Course, selection private.Selection) (Packed, error) {
	packed, size := Packed{Files: Files{}}, 0
	for name, file := range selection.Files {
		packed.Files[name], size = File(file), size+len(file.Data)
	}
	if size > largestCourse || len(packed.Files) > mostFiles {
		return Packed{}, fmt.Errorf("%w: list what students do not need in %s", errTooLarge, private.IgnoreFile)
	}
	for _, name := range course.Unlisted(selection) {
		packed.Unlisted = append(packed.Unlisted, pathDigest(name))
	}
	slices.Sort(packed.Unlisted)
	return packed, nil
}

// packTree packs a lecturer's folder or repository.
func packTree(tree fs.FS) (Packed, error) {
	course := private.Open(tree)
	selection, err := course.SelectUnexported()
	if err != nil {
		return Packed{}, err
	}
	if missing := missingFrom(tree, selection); missing != "" {
		return Packed{}, fmt.Errorf("%s; take the course from its notes, or from the folder of a full clone", missing)
	}
	return Pack(course, selection)
}

var submodule = regexp.MustCompile(`(?m)^\s*path\s*=\s*"?(.*?)"?\s*$`)

// missingFrom says what the course uses and a repository only points to, or returns "".
func missingFrom(tree fs.FS, selection private.Selection) string {
	for _, name := range slices.Sorted(maps.Keys(selection.Withheld)) {
		if selection.Withheld[name] == private.IsPointer {
			return name + " is kept in Git LFS, and only a pointer to it is there"
		}
	}
	submodules, _ := fs.ReadFile(tree, ".gitmodules") // most courses have none
	for _, m := range submodule.FindAllSubmatch(submodules, -1) {
		dir := strings.ToValidUTF8(string(m[1]), "?")
		if inside, _ := fs.ReadDir(tree, dir); len(inside) > 0 || private.Open(tree).Bars(dir) != nil {
			continue
		}
		inPath := regexp.MustCompile(`["/(]` + regexp.QuoteMeta(path.Base(dir)) + `(?:[/"\\]|\s*\n)`)
		for _, name := range slices.Sorted(maps.Keys(selection.Files)) {
			if inPath.Match(selection.Files[name].Data) {
				return fmt.Sprintf("%s names %s, a git submodule whose files are not there", name, dir)
			}
		}
	}
	return ""
}

// unpack reads what Zip wrote.
func unpack(tree fs.FS) (Packed, error) {
	files, err := readAll(tree)
	digests, _ := fs.ReadFile(tree, unlistedFile) // there may be none
	return Packed{files, strings.Fields(string(digests))}, err
}
