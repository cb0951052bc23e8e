package site

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"maps"
	"slices"
	"strings"

	"lectern/kernel/internal/site/inputs"
	"lectern/kernel/internal/site/theme"
)

// A book is the files of a site as they are gathered.
type book struct {
	*export
	theme.Book
	byStem     map[string]*source   // by real path without extension
	unexported map[string][]*source // by folder; read only for a label that the export lacks
	index      []searchEntry
	packages   map[string]libPackage
	files      map[string][]byte
	errs       []error
}

// A searchEntry is an address, a chapter, a heading and the text under it.
type searchEntry [4]string

type libPackage struct {
	course, folder string
	root           *root
}

// bind makes the files of the site from the rendered chapters.
func (e *export) bind(ctx context.Context) (map[string][]byte, error) {
	b := &book{export: e, byStem: map[string]*source{}, unexported: map[string][]*source{},
		packages: map[string]libPackage{}, files: map[string][]byte{}}
	for _, s := range e.sources {
		b.byStem[s.stem()] = s
	}
	for _, s := range e.sources {
		e.Warnings = append(e.Warnings, s.Warnings...)
		b.resolve(s)
	}
	b.Language, b.Trusted = e.sources[0].language, e.Trust
	b.Title = b.Language.T("Lecture notes")
	if len(e.sources) == 1 {
		b.Title = e.sources[0].Title
	}
	for _, s := range e.sources {
		maps.Copy(b.files, s.Files)
		page := b.page(s)
		if s.name == frontName {
			b.Title, b.Language, b.Preface = s.Title, s.language, page
		} else {
			b.Pages = append(b.Pages, page)
		}
	}
	e.Chapters = len(b.Pages)
	if !e.SingleFile {
		for _, name := range slices.Sorted(maps.Keys(b.packages)) {
			b.addListing(name, b.packages[name])
		}
	}
	if err := errors.Join(b.errs...); err != nil {
		return nil, err
	}
	b.addCourse()
	if e.DryRun {
		return nil, nil
	}
	if IsPDF(e.Out) {
		file, err := b.print(ctx)
		return map[string][]byte{frontPage: file}, err
	}
	b.SearchIndex, _ = json.Marshal(b.index) // strings always encode, and with < escaped
	if e.SingleFile {
		page, err := b.OnePage()
		return map[string][]byte{frontPage: page}, err
	}
	pages, err := b.Site()
	maps.Copy(b.files, pages)
	return b.files, err
}

func (b *book) page(s *source) *theme.Page {
	page := &theme.Page{
		File: s.name + ".html", Href: b.href(s.name+".html", s.anchor(), ""), ID: s.anchor(), Number: s.number(),
		Title: s.Title, TitleHTML: template.HTML(template.HTMLEscapeString(s.Title)), Language: s.language,
		Body: template.HTML(s.Body), Description: s.Description, HasGame: s.HasGame, HasDiagram: s.HasDiagram, LiveScript: s.liveScript,
		Ticks: strings.Join(s.Ticks, " "),
	}
	titled := false
	for _, section := range s.Sections {
		b.index = append(b.index, searchEntry{b.href(page.File, "", section.ID), s.Title, section.Title, section.Text})
		switch {
		case section.Level == 1 && !titled:
			page.TitleHTML, titled = template.HTML(section.TitleHTML), true
		case section.Level <= 2:
			page.Sections = append(page.Sections,
				theme.Section{Href: b.href(page.File, "", section.ID), ID: section.ID, Title: template.HTML(section.TitleHTML)})
		}
	}
	if s.Download != nil && !b.SingleFile {
		page.Download = escapePath(s.name + ".ipynb")
		b.files[s.name+".ipynb"] = s.Download
		// From a disk a browser shows a linked file instead of saving it, and a page may load only scripts.
		text, _ := json.Marshal(string(s.Download))
		page.Saver = "assets/notebook." + inputs.Sum(s.Download)[:8] + ".js"
		b.files[page.Saver] = slices.Concat([]byte("window.lecternNotebook="), text)
	}
	if b.Slides && s.name != frontName {
		page.DeckFile = s.name + ".slides.html"
		page.DeckHref = escapePath(page.DeckFile)
		if slices.ContainsFunc(b.sources, func(other *source) bool { return other.name == s.name+".slides" }) {
			b.errs = append(b.errs, fmt.Errorf("%s would be both a chapter and the slides of %s; rename one", page.DeckFile, s.nb.Path))
		}
	}
	return page
}
