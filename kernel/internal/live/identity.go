package live

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"

	"lectern/kernel/internal/course"
	"lectern/kernel/internal/match"
	"lectern/kernel/internal/notebook"
)

// This file gives a page what it needs to know a reader's work again after its address, or its cells,
// have changed. web/live/page/store.js and places.js use it.

// An outline is the Outline of web/live/types.d.ts.
type outline struct {
	Name   string       `json:"name"`
	Digest string       `json:"digest"`
	Cells  []match.Cell `json:"cells"`
}

func digest(parts ...any) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}

// outlinesOf also gives each cell its Place. It reads only the downloads, and so publishes nothing new.
func outlinesOf(chapters []Chapter) (outlines []outline, err error) {
	for _, c := range chapters {
		nb := &notebook.Notebook{Cells: []*notebook.Cell{{Type: notebook.Markdown}}} // a front page has no download
		if c.Notebook != nil {
			nb, err = notebook.Parse(c.Name+".ipynb", c.Notebook)
		}
		if err != nil {
			return nil, err
		}
		var cells []match.Cell
		for index, whole := range notebook.Outline(nb.Cells) {
			place := len(cells)
			cells = append(cells, whole)
			for i, cell := range c.Cells {
				if cell.Index == index && cell.Kind == Snippet {
					c.Cells[i].Place = len(cells)
					cells = append(cells, match.Cell{Kind: string(Snippet), Text: cell.Source})
				} else if cell.Index == index {
					c.Cells[i].Place = place
				}
			}
		}
		outlines = append(outlines, outline{c.Name, digest(c.Name, cells, c.signs()), cells})
	}
	return outlines, nil
}

// scope is what never changes: work that is kept under another scope is never shown.
func (c Chapter) scope() string { return digest(course.ModulePath(c.Course.Dir), c.Homework, c.Reader) }

// signs are what tells one publication from another in a scope, and may change one at a time.
func (c Chapter) signs() []string {
	folder := filepath.Base(c.Course.Dir)
	if c.Course.Builtin { // the notebooks' own folder often has a common name
		dir := filepath.Dir(c.Path)
		folder = filepath.Join(filepath.Base(filepath.Dir(dir)), filepath.Base(dir))
	}
	if c.Homework {
		folder = filepath.Join(folder, c.Name)
	}
	return []string{digest("folder", folder), digest("title", c.Title)}
}

// describeBook returns the Book of web/live/types.d.ts.
func (c Chapter) describeBook(chapters []outline) []byte {
	book, _ := json.Marshal(struct { // its fields always encode
		Signs     []string  `json:"signs"`
		HasModule bool      `json:"hasModule"`
		Chapters  []outline `json:"chapters"`
	}{c.signs(), course.ModulePath(c.Course.Dir) != course.Module, chapters})
	return book
}
