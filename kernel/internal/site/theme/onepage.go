package theme

import (
	"encoding/base64"
	"html/template"
	"regexp"
	"slices"
	"strings"
)

// OnePage returns the whole book as a page that needs no other file.
func (b *Book) OnePage() ([]byte, error) {
	return b.onePage(view{}, append(scriptsFor(b.chapters()...), script{code: "window.lecternIndex=" + string(b.SearchIndex)}))
}

// ForPrint returns the page that becomes a PDF. Its contents show the given page numbers, by the ids of
// chapters and sections. A game is its still picture, and hints and solutions are open.
func (b *Book) ForPrint(pageNumbers map[string]int) ([]byte, error) {
	scripts := slices.DeleteFunc(scriptsFor(b.chapters()...), func(s script) bool { return s.name == "play.js" })
	page, err := b.onePage(view{Print: true, PageNumbers: pageNumbers}, scripts)
	return unfold.ReplaceAll(page, []byte("<details open$1")), err
}

var unfold = regexp.MustCompile(`<details( class="(?:hint|solution|check)")`)

func (b *Book) onePage(v view, scripts []script) ([]byte, error) {
	content := []string{b.Title}
	for _, page := range b.chapters() {
		content = append(content, string(page.Body), page.Language.T("Chapter %s"))
	}
	css := stylesheet(strings.Join(content, ""), func(_ string, font []byte) string {
		return "data:font/woff2;base64," + base64.StdEncoding.EncodeToString(font)
	})
	if v.Print {
		css += "@page{size:A4}"
	}
	allowed := "'self'" // for the reloading of --watch
	inline := func(code string) template.HTML {
		// In a script element this would start a comment that hides the element's end. In our scripts it stands only in strings and patterns.
		code = strings.ReplaceAll(code, "<!--", `\x3C!--`)
		allowed += " " + digestSource(code)
		return template.HTML("<script>" + code + "</script>")
	}
	v.Head = template.HTML("<style>"+css+"</style>") + inline(b.pageScript())
	for _, s := range scripts {
		v.Foot += inline(s.code)
	}
	v.Foot += template.HTML("<template>" + template.HTMLEscapeString(b.licenses()) + "</template>")
	if live := b.chapters()[0].LiveScript; live != "" { // it is a homework's page
		v.Foot, allowed = v.Foot+live, strings.TrimPrefix(allowed, "'self'")+" "+liveScripts
		v.Watch, allowed = watchScript, digestSource(watchScript)+allowed
	}
	v.Book, v.Single, v.Policy = b, true, b.policy("", allowed)
	return v.render("page.html")
}

// Parts cuts a chapter after its title, which is where the contents of a handout go.
func (p *Page) Parts() [2]template.HTML {
	title, rest, _ := strings.Cut(string(p.Body), "</h1>")
	return [2]template.HTML{template.HTML(title + "</h1>"), template.HTML(rest)}
}
