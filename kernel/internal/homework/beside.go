package homework

import (
	"bytes"
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/inbox"
	"lectern/kernel/internal/notebook"
)

// mostFiles is how many of the files beside a notebook the marker is shown.
const mostFiles = 10

// beside holds all that was handed in with a notebook. Any of it may be the answer to a written problem.
type beside struct {
	notebook string // its path
	files    []inbox.Other
	versions []assignment.Copy // the student's other notebooks of this assignment
	shown    map[string]bool   // the files that a cell shows
}

// read finds a picture where the notebook's folder has it, or else by its name: a system keeps no folders.
func (b beside) read(name string) []byte {
	at := slices.IndexFunc(b.files, func(f inbox.Other) bool { return f.Path == path.Join(path.Dir(b.notebook), name) })
	if at < 0 {
		at = slices.IndexFunc(b.files, func(f inbox.Other) bool { return strings.EqualFold(f.Saved, path.Base(name)) })
	}
	if at < 0 {
		return nil
	}
	b.shown[b.files[at].Path] = true
	return b.files[at].Read(mostPictures / 2)
}

func (b beside) isGoBeside(f inbox.Other) bool {
	return path.Ext(f.Path) == ".go" && path.Dir(f.Path) == path.Dir(b.notebook)
}

// Files in which people write a proof. The marking page can show only the texts.
var (
	texts     = []string{".md", ".txt", ".html", ".ipynb"}
	documents = []string{".pdf", ".doc", ".docx", ".odt", ".tex", ".heic"}
)

// loose returns cells for the files that no cell shows and that were not handed out: first for those
// that are likely to be an answer, such as the photo of a proof, and then for the rest.
func (b beside) loose(a *assignment.Assignment) (likely, rest []assignment.Placed) {
	files, handedOut := 0, map[string][]byte{}
	for name, data := range a.FilesWithCases(false) {
		handedOut[path.Base(name)] = data
	}
	for _, f := range b.files {
		given, isGiven := handedOut[f.Saved]
		if b.shown[f.Path] || a.Shows(f.Saved) || isGiven && bytes.Equal(f.Read(int64(len(given))), given) {
			continue
		}
		notice := fmt.Sprintf("A file of %d bytes was handed in beside the notebook: open %s", f.Size, f.Path)
		named := &notebook.Cell{Type: notebook.Raw, Source: notice}
		cells, extension := []*notebook.Cell{named}, strings.ToLower(path.Ext(cmp.Or(f.Saved, f.Path)))
		switch {
		case files == mostFiles:
			continue
		case slices.Contains(documents, extension):
		case slices.Contains(texts, extension):
			cells = append(cells, contentsOf(f, extension)...)
		case assignment.PictureType(f.Saved) != "":
			picture := "![A picture handed in beside the notebook](" + url.PathEscape("picture"+extension) + ")"
			cells[0] = &notebook.Cell{Type: notebook.Markdown, Source: picture}
			assignment.Attach(cells[0], func(string) []byte { return f.Read(mostPictures / 2) })
		default:
			rest = append(rest, elsewhere(named)...)
			continue
		}
		likely, files = append(likely, elsewhere(cells...)...), files+1
	}
	return likely, rest[:min(len(rest), mostFiles)]
}

// contentsOf returns nothing for a file that it cannot read, which the marker then opens.
func contentsOf(f inbox.Other, extension string) []*notebook.Cell {
	data := f.Read(mostPictures / 2)
	switch {
	case extension == ".ipynb":
		if nb, err := notebook.Parse(extension, data); err == nil {
			return nb.Cells
		}
	case !utf8.Valid(data):
	case extension == ".txt":
		return []*notebook.Cell{{Type: notebook.Raw, Source: string(data)}}
	default:
		return []*notebook.Cell{{Type: notebook.Markdown, Source: string(data)}}
	}
	return nil
}

// inOtherVersions returns what the student wrote for the source's cell in their other notebooks.
func (b beside) inOtherVersions(index int) (cells []assignment.Placed) {
	for _, version := range b.versions {
		written := slices.DeleteFunc(version.Written(index).Cells, func(p assignment.Placed) bool {
			return p.Place == assignment.Context
		})
		if len(written) > 0 {
			cells = append(cells, elsewhere(&notebook.Cell{Type: notebook.Raw, Source: "In " + version.Path + ":"})...)
		}
		for _, p := range written {
			cells = append(cells, elsewhere(p.Cell)...)
		}
	}
	return cells
}

func elsewhere(cells ...*notebook.Cell) (placed []assignment.Placed) {
	for _, cell := range cells {
		placed = append(placed, assignment.Placed{Cell: cell, Place: assignment.Elsewhere})
	}
	return placed
}
