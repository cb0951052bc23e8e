// Package inbox finds each student's work in a folder or a zip archive. Archives are read in
// memory and never unpacked, and no link is followed: one could lead to the source.
package inbox

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
)

// maxEntries is the most files that a class may hand in.
const maxEntries = 200_000

// An Inbox is the work of a class.
type Inbox struct {
	Submissions []*Submission // sorted by student
	Ignored     []string      // files that are nobody's work
	archive     io.Closer
}

// A Submission is all that one student handed in.
type Submission struct {
	Student string
	Upload
	Late    bool // Canvas says so of one of its files
	entries []entry
}

// An entry is a file, wherever it is stored.
type entry struct {
	path  string // with slashes, from the top of the inbox
	saved string // the name that the student gave it, or "" if it is named after them
	size  int64
	open  func() (io.ReadCloser, error)

	// What Canvas says of it.
	uploaded   string // saved, with the suffixes that Canvas added
	attachment int64
	late       bool
}

// Open finds the submissions at a path: a folder, a zip archive or one notebook. It passes over the
// files and folders to skip.
func Open(at string, skip ...string) (*Inbox, error) {
	info, err := os.Stat(at)
	if err != nil {
		return nil, err
	}
	in := &Inbox{}
	var entries []entry
	switch {
	case info.IsDir():
		entries, err = walk(at, skip)
	case isZip(at):
		entries, in.archive, err = openZip(at)
	default:
		entries = []entry{{path: filepath.Base(at), open: func() (io.ReadCloser, error) { return os.Open(at) }}}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", at, err)
	}
	if in.sort(entries); len(in.Submissions) == 0 {
		return nil, errors.Join(fmt.Errorf("%s: no submissions: it should hold a folder or a notebook for each student", at), in.Close())
	}
	return in, nil
}

// Close releases the archive, if there is one.
func (in *Inbox) Close() error {
	if in.archive == nil {
		return nil
	}
	return in.archive.Close()
}

func isLitter(name string) bool { return strings.HasPrefix(name, ".") || name == "__MACOSX" }

// walk lists a folder. A student's folder is an entry too, so that an empty one is noticed.
func walk(dir string, skip []string) (entries []entry, err error) {
	var skipped []fs.FileInfo
	for _, path := range skip {
		if info, err := os.Stat(path); err == nil {
			skipped = append(skipped, info)
		}
	}
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, found fs.DirEntry, walkErr error) error {
		if name == "." {
			return walkErr
		}
		refuse := func(why error) {
			entries = append(entries, entry{path: name + "/" + unreadable, open: func() (io.ReadCloser, error) { return nil, why }})
		}
		info, _ := found.Info()
		switch {
		case len(entries) >= maxEntries:
			return fmt.Errorf("it holds more than %d files", maxEntries)
		case isLitter(found.Name()) || info != nil && slices.ContainsFunc(skipped, func(s fs.FileInfo) bool { return os.SameFile(s, info) }):
			if found.IsDir() {
				return fs.SkipDir
			}
		case walkErr != nil:
			refuse(walkErr)
		case found.IsDir():
			entries = append(entries, entry{path: name + "/"})
		case !found.Type().IsRegular() && path.Ext(name) == "" && path.Dir(name) == ".":
			refuse(errNotPlain)
		default:
			e := entry{path: name, open: func() (io.ReadCloser, error) { return openPlain(filepath.Join(dir, name)) }}
			if info != nil {
				e.size = info.Size()
			}
			entries = append(entries, e)
		}
		return nil
	})
	return entries, err
}

// unreadable stands for whatever notebooks are in a folder that cannot be listed.
const unreadable = "*.ipynb"

var errNotPlain = errors.New("it is a link or a special file, and those are never read")

func openPlain(path string) (io.ReadCloser, error) {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errNotPlain
	}
	return os.OpenFile(path, os.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
}

func isZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// addedEnding is what a browser or a mail program puts after a notebook's name, with the number of a second download.
var addedEnding = regexp.MustCompile(`(?i)(\.ipynb|\.go)(?:-\d+| ?\(\d+\))?\.(?:json|txt)$`)

func withoutAddedEnding(name string) string { return addedEnding.ReplaceAllString(name, "$1") }

func hasEnding(name, ending string) bool {
	return strings.HasSuffix(strings.ToLower(withoutAddedEnding(name)), ending)
}

func isNotebook(name string) bool { return hasEnding(name, ".ipynb") || hasEnding(name, ".go") }
func isPlainGo(name string) bool  { return hasEnding(name, ".go") && !hasEnding(name, ".nb.go") }
