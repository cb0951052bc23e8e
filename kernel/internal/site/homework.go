package site

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"lectern/kernel/internal/course"
	"lectern/kernel/internal/live"
	"lectern/kernel/internal/markdown/frontmatter"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/site/bib"
	"lectern/kernel/internal/site/inputs"
	"lectern/kernel/internal/site/libsrc"
)

// Homework is an assignment as it is handed out. Nothing here may be secret.
type Homework struct {
	Path      string                        // of its source, beside which are its pictures
	Copies    map[string]*notebook.Notebook // by the path of the page, with slashes
	Files     map[string][]byte             // that its tests read
	Forbidden []string                      // the packages that answers may not use
	Solved    bool                          // the copies are those for after the deadline
}

// Pages returns a live page for each copy, and the files that all of them share, by path.
func (h Homework) Pages(ctx context.Context, log io.Writer) (files map[string][]byte, warnings []string, err error) {
	c, err := course.Find(ctx, h.Path)
	if err != nil {
		return nil, nil, err
	}
	e := &export{Options: Options{SingleFile: true, KeepGoing: true, Live: true}, libraries: map[string]*libsrc.Library{},
		fronts: map[string]frontmatter.Fields{}, bibliographies: map[string]func() *bib.Database{}}
	if err := e.openLibrary(c); err != nil {
		return nil, nil, err
	}
	var sources []*source
	var chapters []live.Chapter
	for page, nb := range h.Copies {
		s := &source{nb: withoutAnswers(nb), name: strings.TrimSuffix(path.Base(page), ".html"), real: inputs.Real(h.Path), course: c, rendered: &rendered{}}
		s.nb.Path, s.root = h.Path, e.rootAt(filepath.Dir(s.real))
		if err := e.settle(s); err != nil {
			return nil, nil, err
		}
		if s.Chapter, err = e.renderPublic(s, s.nb, nil); err != nil {
			return nil, nil, err
		}
		download, err := notebook.Format("copy.ipynb", nb)
		if err != nil {
			return nil, nil, err
		}
		sources = append(sources, s)
		chapters = append(chapters, live.Chapter{Name: s.name, Cells: liveCells(nb, s.Editables, true), Notebook: json.RawMessage(download),
			Title: s.Title, Reader: fmt.Sprint(path.Dir(page), h.Solved),
			Homework: true, Forbidden: h.Forbidden, Course: c, Path: s.real, Files: h.Files, Page: page,
			Withheld: e.libraries[c.Dir].WithheldPackages})
	}
	built, err := live.Build(ctx, chapters, log)
	if err != nil {
		return nil, nil, err
	}
	files = built.Files
	for i, s := range sources {
		s.liveScript, e.sources = built.Scripts[i], []*source{s}
		bound, err := e.bind(ctx)
		if err != nil {
			return nil, nil, err
		}
		files[chapters[i].Page] = bound[frontPage]
	}
	warnings = slices.Concat(e.Warnings, built.Warnings)
	slices.Sort(warnings)
	return files, slices.Compact(warnings), nil
}

// withoutAnswers leaves of each answer in words only its question. The rest goes into an editor.
func withoutAnswers(nb *notebook.Notebook) *notebook.Notebook {
	nb = nb.Clone()
	for _, cell := range nb.Cells {
		if cell.Type != notebook.Code && roleOf(cell).Solution {
			cell.Source = questionIn(cell.Source) + "\n<!-- an empty cell would have no element -->"
		}
	}
	return nb
}

// questionIn returns what stands above the line that asks for an answer, in lectern's copies as in nbgrader's.
func questionIn(source string) string {
	return source[:max(0, strings.Index("\n"+source, "\nYOUR ANSWER HERE"))]
}
