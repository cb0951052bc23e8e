package theme

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"

	"lectern"
	"lectern/kernel/internal/markdown/tex"
)

func stylesheet(content string, place func(name string, font []byte) string) string {
	css := fontFaces(content, place) + tex.Stylesheet(content, place)
	for _, name := range []string{"page.css", "content.css", "blocks.css", "print.css"} {
		css += file(files, name)
	}
	return css
}

func (b *Book) chapters() []*Page {
	if b.Preface == nil {
		return b.Pages
	}
	return append([]*Page{b.Preface}, b.Pages...)
}

// pageScript starts with the labels that any script may ask for, in each language of the book.
func (b *Book) pageScript() string {
	labels := map[string]json.RawMessage{}
	for _, page := range b.chapters() {
		labels[page.Language.Tag] = page.Language.ForScripts()
	}
	table, _ := json.Marshal(labels) // they are JSON already
	return "window.lecternLabels=" + string(table) + ";" + file(files, "bundles/page.min.js")
}

// A script is one that only some pages need.
type script struct{ name, code string }

var drawsData = regexp.MustCompile(` data-(?:values=|trace=|frames='\{"version":2)`)

// scriptsFor has lectern's own copy of the players: the one in a notebook's output is never published.
func scriptsFor(pages ...*Page) (scripts []script) {
	if slices.ContainsFunc(pages, func(p *Page) bool { return drawsData.MatchString(string(p.Body)) }) {
		scripts = append(scripts, script{"data.js", file(lectern.Lib, "lib/show/data.min.js")})
	} else if slices.ContainsFunc(pages, func(p *Page) bool { return p.HasGame }) {
		scripts = append(scripts, script{"play.js", file(lectern.Lib, "lib/show/play.js")})
	}
	if slices.ContainsFunc(pages, func(p *Page) bool { return p.HasDiagram }) {
		scripts = append(scripts, script{"mermaid.js", file(files, "bundles/mermaid.min.js")})
	}
	return scripts
}

func (b *Book) licenses() string {
	text := "The formulas use KaTeX's style sheet and fonts.\n\n" + tex.License() + "\n\nThe text is set in Source Serif 4.\n\n" + file(files, "fonts/LICENSE")
	if slices.ContainsFunc(b.chapters(), func(p *Page) bool { return p.HasDiagram }) {
		text += "\n\nThe diagrams are drawn by Mermaid.\n\n" + file(files, "bundles/mermaid.LICENSES.txt")
	}
	if slices.ContainsFunc(b.Pages, func(p *Page) bool { return p.DeckFile != "" }) {
		text += "\n\nThe slides use reveal.js.\n\n" + file(files, "bundles/deck.LICENSES.txt")
	}
	return text
}

// liveScripts lets a page compile WebAssembly, in workers that it starts from its own scripts.
const liveScripts = "'self' file: 'wasm-unsafe-eval'; worker-src blob:"

// speakerScript is the digest of the script that reveal.js writes into the speaker's window, which
// inherits the deck's policy. After an update the browser test fails, and Chromium names the new one.
const speakerScript = "'sha256-GzCveToXhSIzS3M5eQeRm3McVRB7cYneYKwTkzA3wDk='"

// watchScript says so at the top of a page if one of its scripts did not load. Canvas, for one, sends
// scripts to another origin, which the policy refuses. It needs no other file, not even for its style.
const watchScript = `{const {text} = document.currentScript.dataset, note = document.createElement("p");
Object.assign(note, {className: "unloaded", role: "alert", textContent: text});
note.style = "position:sticky;top:0;z-index:99;margin:0;padding:1em;background:#fff3cd;color:#000";
const show = () => document.body.prepend(note);
const watch = event => event.target.localName == "script" && addEventListener("DOMContentLoaded", show);
addEventListener("error", watch, true)}`

// policy backs up the sanitiser: the browser itself refuses the network and scripts that are not ours.
func (b *Book) policy(own, scripts string) string {
	if b.Trusted {
		return ""
	}
	return fmt.Sprintf("default-src 'none'; base-uri 'none'; img-src %[1]s data:; font-src %[1]s data:; style-src %[1]s 'unsafe-inline'; "+
		"script-src %s; connect-src 'self'", own, scripts)
}

func digestSource(code string) string {
	sum := sha256.Sum256([]byte(code))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
