package chapter

import (
	"encoding/json"
	"fmt"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"lectern/kernel/internal/markdown"
)

// A fragment is one Markdown cell or HTML output on its way to the page. Formulas, images and
// games become markup that we write ourselves, so they pass the sanitiser as tokens of plain text.
type fragment struct {
	*renderer
	*markdown.Holder
	isOutput   bool
	isVerbatim bool // its text is searched for nothing
	warned     bool // of TeX or Markdown that is left over
	quotes     quoter
	titleHTML  string                // of the heading that is being finished
	ownIDs     map[*html.Node]string // those that labels have given
}

type piece = markdown.Piece

func (r *renderer) newFragment(source string) *fragment {
	return &fragment{renderer: r, Holder: markdown.NewHolder(source), ownIDs: map[*html.Node]string{}}
}

// render returns the markup fit for the page, or "" if nothing of it would be seen.
func (f *fragment) render(markup string) string {
	root, err := parseHTML(markup)
	if err == nil {
		f.holdPictures(root)
		if !f.Trust {
			root, err = parseHTML(markdown.Sanitise(innerHTML(root)))
		}
	}
	if err != nil {
		f.fail(fmt.Errorf("cannot read the HTML: %w", err))
		return ""
	}
	if f.isOutput && !f.Trust && strings.TrimSpace(textOf(root)) == "" && !strings.Contains(markup, "background") {
		return ""
	}
	f.placeFootnotes(root)
	if !f.isOutput {
		f.questions(root)
	}
	for _, child := range children(root) {
		f.finish(child)
	}
	return innerHTML(root)
}

func (f *fragment) holdPictures(parent *html.Node) {
	for _, n := range children(parent) {
		for i := range n.Attr {
			n.Attr[i].Val = f.Restore(n.Attr[i].Val)
		}
		switch {
		case n.Type == html.CommentNode:
			parent.RemoveChild(n)
		case n.Parent == nil: // the script of a player
		case playerKind(n) != "":
			replaceNode(n, textNode(f.Hold(f.player(n))))
		case n.DataAtom == atom.Img:
			takeImageAttributes(n)
			replaceNode(n, textNode(f.Hold(f.imageElement(n))))
		case n.DataAtom == atom.Svg && !f.Trust:
			svg := f.Expand(outerHTML(n), func(p *piece) string { return html.EscapeString(p.Text) })
			replaceNode(n, textNode(f.Hold(f.picture(mimeSVG, []byte(svg), element(atom.Img)))))
		default:
			if !f.Trust && embeds(n) {
				f.warn("a <%s> is left out; --trust keeps it", n.Data)
			}
			if address := attribute(n, "href"); strings.Contains(address, " ") {
				setAttribute(n, "href", strings.ReplaceAll(strings.TrimSpace(address), " ", "%20"))
			}
			f.holdPictures(n)
		}
	}
}

func embeds(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Script, atom.Iframe, atom.Video, atom.Audio, atom.Object, atom.Embed:
		return true
	}
	return false
}

// playerKind returns the kind of a game, a moving picture, a picture of data or a trace, and otherwise "".
func playerKind(n *html.Node) string {
	for _, kind := range []string{"game", "frames", "values", "trace"} {
		if attribute(n, "class") == "lectern-"+kind && json.Valid([]byte(attribute(n, "data-"+kind))) {
			return kind
		}
	}
	return ""
}

// player keeps the data and the stills of a player. The site has its own script for it.
func (f *fragment) player(div *html.Node) piece {
	f.HasGame = true
	for next := div.NextSibling; next != nil; next = next.NextSibling {
		if next.DataAtom == atom.Script {
			next.Parent.RemoveChild(next)
			break
		}
	}
	var stills piece
	for _, n := range children(div) {
		var still piece
		switch {
		case n.DataAtom == atom.Img:
			still = f.imageElement(n)
		case n.DataAtom == atom.Pre:
			still.Markup, still.Text = "<pre>"+html.EscapeString(textOf(n))+"</pre>", textOf(n)
		case playerKind(n) != "":
			still = f.player(n)
		}
		stills.Markup, stills.Text = stills.Markup+still.Markup, stills.Text+still.Text
	}
	kind := playerKind(div)
	stills.Markup = `<div class="lectern-` + kind + `" data-caption="` + html.EscapeString(attribute(div, "data-caption")) +
		`" data-` + kind + `='` + inSingleQuotes.Replace(attribute(div, "data-"+kind)) + "'>" + stills.Markup + "</div>"
	return stills
}

var inSingleQuotes = strings.NewReplacer("&", "&amp;", "'", "&#39;", "<", "&lt;", ">", "&gt;")
