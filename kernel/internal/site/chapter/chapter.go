// Package chapter renders one notebook, with the outputs that it holds, as the body of a page.
package chapter

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"lectern/kernel/internal/lang"
	"lectern/kernel/internal/markdown/highlight"
	"lectern/kernel/internal/markdown/tex"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/private/solutions"
	"lectern/kernel/internal/site/bib"
	"lectern/kernel/internal/site/exercise"
	"lectern/kernel/internal/site/libsrc"
)

// Options say how a notebook is rendered.
type Options struct {
	Trust         bool   // keep HTML as it is written
	SingleFile    bool   // put images in the page
	Live          bool   // mark what a reader can edit
	IDPrefix      string // keeps the anchors of chapters on one page apart
	Number        string // of the chapter, if it has one
	Language      lang.Language
	Bibliography  *bib.Database                     // may be nil
	Read          func(path string) ([]byte, error) // gives an image by its path from the notebook's folder
	CitesByNumber bool                              // as [1], in the order in which a chapter first cites them
	KeepGoing     bool                              // a fault is only a warning
	NoSolutions   bool                              // they have been taken out, and one that is left is an error
}

// A Chapter is a rendered notebook.
type Chapter struct {
	Title       string
	Description string
	Body        string // HTML, whose links to local things wait for [Chapter.Resolve]
	Sections    []Section
	Anchors     map[string]string // element ids by the names that a link may use
	Labels      map[string]Label  // by name
	Links       []Link
	Files       map[string][]byte // images, by their path in the site
	Reads       map[string]string // the digests of the local images, by their paths as written
	HasGame     bool
	HasDiagram  bool
	Editables   []Editable
	Ticks       []string // the names of its self-checks
	Warnings    []string
}

// A Section is a heading and the text up to the next one.
type Section struct {
	Level     int
	ID, Slug  string
	Title     string
	TitleHTML string
	Text      string
}

type renderer struct {
	Chapter
	Options
	nb         *notebook.Notebook
	math       *tex.Typesetter
	body       strings.Builder
	text       strings.Builder // of the last section
	footnotes  map[string]string
	noteCount  int
	counts     map[string]int       // of theorems, figures and so on, by kind
	cited      map[string]*citation // by key
	namesakes  map[string][]string  // the keys that share authors and a year
	underTitle string               // HTML
	slideType  string               // that waits for a cell with something to show
	fragments  int
	cell       int // from 1
	errs       []error
}

// Render renders the cells as they are: what is not to be published must have been taken out.
// calls holds the lib functions to show under each cell, by the cell's index. The error joins a
// [notebook.CellError] for each fault.
func Render(nb *notebook.Notebook, calls map[int][]libsrc.Function, options Options) (*Chapter, error) {
	r := &renderer{Options: options, nb: nb, math: tex.NewTypesetter(), footnotes: footnoteDefinitions(nb),
		counts: map[string]int{}, cited: map[string]*citation{}}
	defer r.math.Close()
	r.Anchors, r.Labels, r.Files, r.Reads = map[string]string{}, map[string]Label{}, map[string][]byte{}, map[string]string{}
	r.Bibliography = cmp.Or(r.Bibliography, &bib.Database{})
	r.numberEquations()
	for i, cell := range nb.Cells {
		r.cell = i + 1
		source := cell.Source
		if i == 0 && cell.Type != notebook.Code {
			source = r.titleBlock(source)
		}
		r.renderCell(cell, source, calls[i])
	}
	r.bibliography()
	r.finish()
	r.Warnings = slices.Compact(r.Warnings)
	return &r.Chapter, errors.Join(r.errs...)
}

// renderCell writes one element, if the cell has anything to show, and marks it for the deck.
func (r *renderer) renderCell(cell *notebook.Cell, source string, calls []libsrc.Function) {
	var markup string
	switch {
	case cell.Type == notebook.Code:
		markup = r.code(cell, calls)
	case strings.TrimSpace(source) == "":
	case cell.Type == notebook.Markdown:
		markup = r.foldIf(hidesInput(cell), "fold", "Show more", `<div class="prose"`+r.liveAttribute(cell)+">"+r.markdown(source)+"</div>")
	default:
		markup = `<pre class="raw">` + "\n" + highlight.Escape(source) + "</pre>"
		r.index(source)
	}
	kind := cell.SlideType()
	if markup == "" {
		if kind == "slide" || kind == "subslide" {
			r.slideType = kind
		}
		return
	}
	markup = r.foldIf(cell.Tagged(solutions.Tag), "solution", "Solution", markup)
	if kind, r.slideType = cmp.Or(kind, r.slideType), ""; kind != "" {
		markup = strings.Replace(markup, ">", ` data-slide="`+kind+`">`, 1)
	}
	r.write(markup, "\n")
}

func (r *renderer) write(pieces ...string) {
	for _, piece := range pieces {
		r.body.WriteString(piece)
	}
}

// fail reports a fault that --keep-going lets pass.
func (r *renderer) fail(err error) {
	if r.KeepGoing {
		r.warn("%w", err)
	} else {
		r.refuse(err)
	}
}

func (r *renderer) refuse(err error) {
	r.errs = append(r.errs, &notebook.CellError{Path: r.nb.Path, Cell: r.cell, Err: err})
}

func (r *renderer) warn(format string, args ...any) {
	warning := notebook.CellError{Path: r.nb.Path, Cell: r.cell, Err: fmt.Errorf(format, args...)}
	r.Warnings = append(r.Warnings, warning.Error())
}

// say returns a label of lectern's own as HTML.
func (r *renderer) say(english string) string { return html.EscapeString(r.Language.T(english)) }

func (r *renderer) foldIf(folded bool, class, summary, markup string) string {
	if !folded {
		return markup
	}
	return `<details class="` + class + `"><summary>` + r.say(summary) + "</summary>" + markup + "</details>"
}

func (r *renderer) code(cell *notebook.Cell, calls []libsrc.Function) string {
	if starter, checks := exercise.Cut(cell.Source); checks != "" {
		return r.functionToWrite(starter, checks, r.liveAttribute(cell))
	}
	source, label, caption := cellOptions(cell.Source)
	var markup string
	if source = strings.Trim(source, "\n"); strings.TrimSpace(source) != "" {
		r.index(source)
		markup = r.foldIf(hidesInput(cell), "fold", "Show the code",
			`<div class="code"><pre><code>`+highlight.Code(r.nb.Language(), source)+"</code></pre>"+r.libSources(calls)+"</div>")
	}
	if outputs := r.outputs(cell); outputs != "" || label != "" {
		if label+caption != "" {
			outputs = r.captioned(outputs, label, caption)
		}
		markup += r.foldIf(hidesOutput(cell), "fold", "Show the output", outputs)
	}
	if markup == "" {
		return ""
	}
	return `<div class="cell"` + r.liveAttribute(cell) + ">" + markup + "</div>"
}

func (r *renderer) libSources(calls []libsrc.Function) string {
	if len(calls) == 0 {
		return ""
	}
	markup := `<div class="lib"><span>` + r.say("Source of") + "</span>"
	for _, f := range calls {
		r.index(f.Name)
		r.Links = append(r.Links, Link{Cell: r.cell, Path: f.File, InLib: true})
		markup += "<details><summary>" + highlight.Escape(f.Name) + "</summary><pre><code>" + highlight.Go(highlight.Reflow(f.Source)) +
			`</code></pre><a href="` + linkMark(len(r.Links)-1) + `">` + highlight.Escape(f.File) + "</a></details>"
	}
	return markup + "</div>"
}
