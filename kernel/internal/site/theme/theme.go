// Package theme is the look of the notes: it sets chapters in pages and decks, with their style and
// scripts. The scripts are built from web/notes.
package theme

import (
	"bytes"
	"embed"
	"html/template"
	"sync"

	"lectern/kernel/internal/lang"
)

//go:embed *.html *.css bundles fonts
var files embed.FS

func file(from embed.FS, name string) string {
	data, err := from.ReadFile(name)
	if err != nil {
		panic(err)
	}
	return string(data)
}

var layouts = sync.OnceValue(func() *template.Template { return template.Must(template.ParseFS(files, "*.html")) })

// A Book is what the notes say.
type Book struct {
	Title       string
	Language    lang.Language
	Preface     *Page // may be nil
	Pages       []*Page
	Listings    []*Page // the source of lib
	Course      string  // the address of the whole course as one download, if there is one
	SearchIndex []byte  // JSON
	Trusted     bool    // the pages may hold the user's scripts
}

// A Page is a chapter or a listing.
type Page struct {
	File, Href          string
	ID                  string // where the book is one page
	Number              string // may be empty
	Title, Description  string
	TitleHTML           template.HTML
	Language            lang.Language
	Body                template.HTML
	Sections            []Section
	Download            string // the address of the notebook, if there is one
	Saver               string // the address of a script that holds the notebook too
	DeckFile, DeckHref  string // if it has slides
	HasGame, HasDiagram bool
	Ticks               string        // the names of its self-checks, with spaces between
	LiveScript          template.HTML // the element that makes its cells editable, if they are
}

// A Section is an entry of the contents.
type Section struct {
	Href, ID string
	Title    template.HTML
}

// A view is the data of a template.
type view struct {
	*Book
	Page           *Page // nil on the front page
	Previous, Next *Page
	Single, Print  bool
	PageNumbers    map[string]int // in print, by id
	Policy         string
	Watch          template.JS // watchScript, in a page that loads scripts
	Head, Foot     template.HTML
}

// Lang is the language of the page as a whole.
func (v view) Lang() lang.Language {
	if v.Page != nil {
		return v.Page.Language
	}
	return v.Language
}

func (v view) render(layout string) ([]byte, error) {
	var page bytes.Buffer
	err := layouts().ExecuteTemplate(&page, layout, v)
	return page.Bytes(), err
}
