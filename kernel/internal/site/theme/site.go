package theme

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"html/template"
	"path"
	"slices"
	"strings"
)

// A folder is the files of a site, by path.
type folder map[string][]byte

// place names an asset after its content, so that an old page never meets a new style.
func (f folder) place(name string, data []byte) string {
	sum, extension := sha256.Sum256(data), path.Ext(name)
	name = fmt.Sprintf("%s.%x%s", strings.TrimSuffix(name, extension), sum[:4], extension)
	f["assets/"+name] = data
	return name
}

func (f folder) script(name, code string) template.HTML {
	return template.HTML(`<script src="assets/` + f.place(name, []byte(code)) + `"></script>`)
}

func (f folder) style(name, css string) template.HTML {
	return template.HTML(`<link rel="stylesheet" href="assets/` + f.place(name, []byte(css)) + `">`)
}

// Site returns the pages, the decks and their assets by path.
func (b *Book) Site() (map[string][]byte, error) {
	site := folder{"assets/LICENSES.txt": []byte(b.licenses()), "assets/search.js": slices.Concat([]byte("window.lecternIndex="), b.SearchIndex)}
	head := site.style("notes.css", stylesheet("", site.place)) + site.script("notes.js", b.pageScript())
	views := map[string]view{"index.html": {}}
	for i, page := range b.Pages {
		v := view{Page: page}
		if i > 0 {
			v.Previous = b.Pages[i-1]
		}
		if i+1 < len(b.Pages) {
			v.Next = b.Pages[i+1]
		}
		views[page.File] = v
	}
	for _, page := range b.Listings {
		views[page.File] = view{Page: page}
	}
	const own = "'self' file:"
	for name, v := range views {
		page, scripts := cmp.Or(v.Page, b.Preface, &Page{}), own
		for _, s := range scriptsFor(page) {
			v.Foot += site.script(s.name, s.code)
		}
		if page.LiveScript != "" {
			v.Foot, scripts = v.Foot+page.LiveScript, liveScripts
		}
		v.Watch, scripts = watchScript, digestSource(watchScript)+" "+scripts
		v.Book, v.Head, v.Policy = b, head, b.policy(own, scripts)
		var pageErr, deckErr error
		site[name], pageErr = v.render("page.html")
		if page.DeckFile != "" {
			v.Head += site.style("deck.css", file(files, "bundles/deck.min.css"))
			v.Foot += site.script("deck.js", file(files, "bundles/deck.min.js"))
			v.Policy = b.policy(own, speakerScript+" "+scripts+"; frame-src "+own) // the speaker's window shows the deck in frames
			site[page.DeckFile], deckErr = v.render("deck.html")
		}
		if err := errors.Join(pageErr, deckErr); err != nil {
			return nil, err
		}
	}
	return site, nil
}
