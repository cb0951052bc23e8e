// Package private decides what of a lecturer's course may reach students. Every output obeys it: pages,
// listings, slides, PDFs, downloads, live packs, and the copy that a student takes of a folder or repository.
//
// The default is to withhold. A file goes out only if it passes two steps:
//
//  1. Nothing bars it. [Course.Read], through which all that is published is read, refuses what is hidden,
//     what an ignore file lists, and what is recognised as solutions, grades, a roster or a secret.
//  2. The course uses it. [Course.Select] starts from the chapters, the common copies of homework, the
//     packages and the lines with !, and follows what those name.
//
// Recognising is a guess, so it only ever withholds. Within a notebook, [Cuts.Strip] decides.
package private

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"lectern/kernel/internal/notebook"
)

// largestFile is the size of the largest file that is published.
const largestFile = 100 << 20

// A Reason says why a file is withheld.
type Reason string

// Nothing overrules these.
const (
	isHidden     Reason = "it is hidden, or a tool's own"
	hasSolutions Reason = "it holds a homework's solutions or answers"
	leadsOut     Reason = "it is a link to nothing inside the course"
	isTooLarge   Reason = "it is larger than 100 MB"
	IsPointer    Reason = "it is only a pointer to Git LFS"
	isUnreadable Reason = "it cannot be read as a notebook"
)

// A line with ! that spells out the name overrules these.
const (
	GitIgnored   Reason = ".gitignore lists it"
	isIgnored    Reason = IgnoreFile + " lists it"
	amongSources Reason = "it holds the sources of homework"
	namedPrivate Reason = "by its name it holds solutions, grades, students' work or a secret"
	mayBePrivate Reason = "by its name its folder is private"
	listsPeople  Reason = "it looks like a list of students"
	hasKey       Reason = "it holds a private key"
	isSolved     Reason = "it is the solved copy of a homework"
	isPersonal   Reason = "it may be one student's own copy of a homework"
)

// Any line with ! that covers the file overrules these.
const (
	isUnnamed   Reason = "nothing that is published names it"
	notExported Reason = "it is a notebook that is not in this export"
)

// Withheld is the error for a file that is there, and may not be published.
type Withheld struct {
	Name   string
	Reason Reason
}

func (w Withheld) Error() string {
	remedy := fmt.Sprintf("to release it, add the line !/%s to %s", w.Name, IgnoreFile)
	if slices.Contains([]Reason{isHidden, hasSolutions, leadsOut, isTooLarge, isUnreadable}, w.Reason) {
		remedy = "put what students need in another file"
	} else if w.Reason == IsPointer {
		remedy = `fetch its contents with "git lfs pull"`
	}
	return fmt.Sprintf("%s is withheld, since %s; %s", w.Name, w.Reason, remedy)
}

// A File is one file as students get it.
type File struct {
	Data       []byte
	Executable bool
}

// A Course is a lecturer's files, by their paths from its top, with slashes. It is safe for concurrent use.
type Course struct {
	tree    fs.FS
	folders sync.Map        // an entry for each path
	all     func() []string // the files that are not hidden
	secrets func() []string // the patterns of every homework's hidden cases

	hasSources func() bool // of any homework
}

// Open returns the course in a tree. It follows no link out of it.
func Open(tree fs.FS) *Course {
	c := &Course{tree: tree}
	c.all = sync.OnceValue(func() []string { return c.below(".", anyDepth) })
	c.secrets = sync.OnceValue(c.hiddenCases)
	c.hasSources = sync.OnceValue(func() bool { return slices.ContainsFunc(c.all(), c.isSourceOfHomework) })
	return c
}

// OpenFolder is Open for a folder on disk.
func OpenFolder(dir string) *Course { return Open(os.DirFS(dir)) }

// An entry is what the place of a file or folder says of it.
type entry struct {
	fs.FileInfo
	real     string // its path without links
	why      Reason // if it is barred
	listed   bool   // a line with ! covers it
	insisted bool   // a line with ! spells out its name
	ignores  ignores
}

// find passes each folder's verdict on to what is in it. A link is barred if it or its target is.
func (c *Course) find(name string, linksFollowed int) (entry, error) {
	const mostLinks = 40
	if known, ok := c.folders.Load(name); ok {
		return known.(entry), nil
	}
	if !fs.ValidPath(name) || linksFollowed > mostLinks {
		return entry{}, fs.ErrNotExist
	}
	var e entry
	var err error
	if name != "." {
		if e, err = c.find(path.Dir(name), linksFollowed); err != nil || e.why == leadsOut {
			return e, err
		}
	}
	e.real = path.Join(e.real, path.Base(name))
	if e.FileInfo, err = fs.Lstat(c.tree, e.real); err != nil {
		return entry{}, fs.ErrNotExist
	}
	target := entry{FileInfo: e.FileInfo, real: e.real}
	if real := c.throughLink(e); real != name {
		if target, err = c.find(real, linksFollowed+1); err != nil {
			target = entry{FileInfo: e.FileInfo, real: name, why: leadsOut}
		}
	}
	e.FileInfo, e.real = target.FileInfo, target.real
	var inside []fs.DirEntry
	if e.IsDir() {
		inside, _ = fs.ReadDir(c.tree, e.real) // nothing is published from a folder that cannot be read
	}
	if name != "." {
		e.judge(name, inside, target)
	}
	if e.IsDir() {
		if e.ignores, err = e.ignores.with(c.tree, name, e.real, inside); err != nil {
			return entry{}, err
		}
		c.folders.Store(name, e)
	}
	return e, nil
}

// throughLink returns the path to which an entry leads, which is its own unless it is a link.
func (c *Course) throughLink(e entry) string {
	if e.Mode()&fs.ModeSymlink == 0 {
		return e.real
	}
	target, err := fs.ReadLink(c.tree, e.real)
	if err != nil { // an archive stores the target as the link's contents
		data, _ := fs.ReadFile(c.tree, e.real)
		target = string(data)
	}
	if real := path.Join(path.Dir(e.real), target); !path.IsAbs(target) && real != e.real {
		return real
	}
	return "/"
}

// judge turns the verdict on a folder into that on something in it.
func (e *entry) judge(name string, inside []fs.DirEntry, target entry) {
	line := e.ignores.last(name, e.IsDir())
	e.listed = e.listed || line.releases
	e.insisted = target.insisted || line.releases && line.spells(name, e.why != "")
	switch {
	case e.why == isHidden || IsHidden(path.Base(name)) || isToolsFolder(inside):
		e.why = isHidden
	case e.insisted:
		e.why = ""
	case e.why == "" || e.why == mayBePrivate:
		e.why = cmp.Or(whyNotName(name, inside, e.IsDir()), line.why, e.why, whyNotFolder(name, inside))
	}
	e.why = cmp.Or(target.why, e.why)
}

// IsHidden also takes in what tools leave about, and names that would garble a terminal.
func IsHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") ||
		strings.HasSuffix(name, "~") || strings.HasSuffix(name, "#") || strings.ContainsFunc(name, unicode.IsControl) ||
		slices.Contains([]string{"__MACOSX", "__pycache__", "node_modules", "Thumbs.db"}, name)
}

const anyDepth = -1

// below lists the files in a folder and down to so many folders deep, barred or not, but for hidden ones.
// It enters no link to a folder, which may lead in a circle.
func (c *Course) below(dir string, depth int) (names []string) {
	folder, err := c.find(dir, 0)
	if err != nil || !folder.IsDir() || folder.why == isHidden {
		return nil
	}
	inside, _ := fs.ReadDir(c.tree, folder.real) // as in find
	for _, e := range inside {
		switch name := path.Join(dir, e.Name()); {
		case IsHidden(e.Name()):
		case !e.IsDir():
			names = append(names, name)
		case depth != 0:
			names = append(names, c.below(name, depth-1)...)
		}
	}
	return names
}

// Bars returns a [Withheld] if the name or the place of a file bars it. It is for notebooks and bibliographies
// that the lecturer exports, which may therefore lie behind a link out of the course, or in a folder "exam".
func (c *Course) Bars(name string) error {
	e, err := c.find(name, 0)
	if err == nil && e.why != "" && e.why != leadsOut && e.why != mayBePrivate {
		return Withheld{e.real, e.why}
	} else if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// Read returns a file as students may have it, or else a [Withheld].
func (c *Course) Read(name string, cuts Cuts) (File, error) {
	file, _, err := c.read(name, cuts)
	return file, err
}

// read also returns the cells of what students may have, if it has any.
func (c *Course) read(name string, cuts Cuts) (File, *notebook.Notebook, error) {
	e, err := c.find(name, 0)
	switch {
	case err != nil:
		return File{}, nil, err
	case e.why != "":
		return File{}, nil, Withheld{e.real, e.why}
	case !e.Mode().IsRegular():
		return File{}, nil, errNoFile
	case e.Size() > largestFile:
		return File{}, nil, Withheld{e.real, isTooLarge}
	}
	data, err := fs.ReadFile(c.tree, e.real)
	if err != nil {
		return File{}, nil, err
	}
	nb, err := parse(e.real, data)
	public, why := c.vet(e, data, nb, err == nil, cuts)
	if why != "" {
		return File{}, nil, Withheld{e.real, why}
	}
	if name != e.real || !bytes.Equal(public, data) {
		nb, _ = parse(name, public) // a link's name may promise a notebook that is none
	}
	return File{public, e.Mode()&0o100 != 0}, nb, nil
}

var errNoFile = errors.New("it is not a file")
