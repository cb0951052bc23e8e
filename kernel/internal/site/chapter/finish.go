package chapter

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"lectern/kernel/internal/markdown/highlight"
	"lectern/kernel/internal/markdown/tex"
	"lectern/kernel/internal/notebook"
)

// finish makes a sanitised node part of the page: anchors, links, numbers, colours, and the held pieces.
func (f *fragment) finish(n *html.Node) {
	if n.Parent == nil { // it has become a caption
		return
	}
	if n.Type == html.TextNode {
		f.finishText(n)
		return
	}
	if n.DataAtom == atom.Blockquote {
		f.block(n)
	}
	f.keepAnchor(n)
	if slices.Contains([]atom.Atom{atom.P, atom.Li, atom.Td, atom.Th, atom.Div, atom.Caption, atom.Summary}, n.DataAtom) {
		f.quotes = quoter{}
		defer f.index("")
	}
	if headingLevel(n) > 0 {
		f.heading(n)
		return
	}
	switch n.DataAtom {
	case atom.A:
		f.link(n)
	case atom.Details:
		f.details(n)
		if attribute(n, "class") == "check" { // a search must not give a question's key away
			defer f.indexOnly(f.text.String())
		}
	case atom.Table:
		f.tableCaption(n)
		wrapNode(n, element(atom.Div, class("wide")))
	case atom.Br:
		f.quotes.previous = ' '
		f.index("")
	case atom.Pre:
		if code := n.FirstChild; code != nil && code == n.LastChild && code.DataAtom == atom.Code && code.FirstChild != nil &&
			code.FirstChild == code.LastChild && code.FirstChild.Type == html.TextNode {
			f.codeBlock(n, code)
			return
		}
	}
	// Whoever sets a background alone counts on the dark text of a light theme.
	if style := attribute(n, "style"); strings.Contains(style, "background") && !strings.Contains(style, "transparent") {
		setAttribute(n, "style", "color:#1f2933;"+style)
	}
	for _, child := range children(n) {
		f.finish(child)
	}
}

func (f *fragment) keepAnchor(n *html.Node) {
	if id := f.ownIDs[n]; id != "" {
		setAttribute(n, "id", id)
		return
	}
	name := attribute(n, "id")
	if name == "" && n.DataAtom == atom.A {
		name = attribute(n, "name")
		removeAttribute(n, "name")
	}
	if name == "" {
		return
	}
	id := f.IDPrefix + name
	switch {
	case f.Trust && !strings.Contains(name, "-fn"): // the user's scripts know it by its name; footnotes are ours
		id = name
	case f.Anchors[name] != "":
		removeAttribute(n, "id")
		return
	}
	f.Anchors[name] = id
	setAttribute(n, "id", id)
}

func (f *fragment) heading(n *html.Node) {
	typed := f.Restore(textOf(n))
	name := takeLabel(n)
	section := Section{Level: headingLevel(n), Slug: Slug(f.Restore(textOf(n))), ID: attribute(n, "id")}
	if section.ID == "" {
		section.ID = f.newAnchor(section.Slug)
		setAttribute(n, "id", section.ID)
	}
	indexed := f.text.String() // a title is searched on its own
	f.text.Reset()
	f.quotes, f.titleHTML = quoter{}, ""
	for _, child := range children(n) {
		f.finish(child)
	}
	section.Title, section.TitleHTML = strings.Join(strings.Fields(f.text.String()), " "), strings.TrimSpace(f.titleHTML)
	f.indexOnly(indexed)
	f.startSection(section)
	if name != "" {
		f.Anchors[Slug(typed)] = cmp.Or(f.Anchors[Slug(typed)], section.ID) // in JupyterLab the label is part of the heading
		f.define(name, Label{ID: section.ID, Kind: Heading, Number: pendingText.ReplaceAllString(section.Title, "…")})
	}
	n.AppendChild(rawNode(`<a class="anchor" href="#` + html.EscapeString(section.ID) + `" aria-label="` + f.say("Link to this section") + `"></a>`))
}

// indexOnly forgets what has been indexed since the section had this text.
func (f *fragment) indexOnly(text string) {
	f.text.Reset()
	f.text.WriteString(text)
}

func (f *fragment) codeBlock(pre, code *html.Node) {
	source := strings.TrimSuffix(f.Restore(code.FirstChild.Data), "\n")
	language := strings.TrimPrefix(attribute(code, "class"), "language-")
	if language == "mermaid" {
		replaceNode(pre, rawNode(f.diagram(source)))
		return
	}
	f.index(source)
	replaceNode(code.FirstChild, rawNode(highlight.Code(language, source)))
	wrapNode(pre, element(atom.Div, class("code")))
	if f.Live && language == "go" && f.nb.Cells[f.cell-1].Type == notebook.Markdown {
		setAttribute(pre.Parent, "data-live", f.editable(source, true))
	}
}

// diagram leaves Mermaid's source for the page to draw: its layout needs a browser.
func (r *renderer) diagram(source string) string {
	r.HasDiagram = true
	r.index(source)
	return `<div class="figure diagram"><pre>` + highlight.Escape(source) + "</pre></div>"
}

func (f *fragment) finishText(n *html.Node) {
	if isInside(n, atom.Script, atom.Style, atom.Textarea, atom.Svg) {
		n.Data = f.Restore(n.Data)
		return
	}
	inCode, text := isInside(n, atom.Code, atom.Pre), n.Data
	switch {
	case inCode || f.isVerbatim || isInside(n, atom.Kbd, atom.Samp, atom.Tt):
		f.quotes.previous = 'x'
	case f.isOutput:
		if strings.ContainsAny(text, `$\`) {
			text = f.HoldFormulas(text, tex.Find(text, nil))
		}
	default:
		text = f.prose(text, isInside(n, atom.A))
	}
	inTitle := isInside(n, headings...) && attribute(n.Parent, "class") != "footnote-ref"
	var nodes []*html.Node
	add := func(p piece) {
		nodes = append(nodes, rawNode(p.Markup))
		f.text.WriteString(p.Text)
		switch {
		case !inTitle || strings.HasPrefix(p.Markup, "<img"):
		case strings.HasPrefix(p.Markup, "<a "): // the title will stand in a link itself
			f.titleHTML += html.EscapeString(p.Text)
		default:
			f.titleHTML += p.Markup
		}
	}
	for text != "" {
		before, p, after := f.Cut(text)
		add(piece{Markup: html.EscapeString(before), Text: before})
		switch label := figureLabel.FindStringSubmatch(after); {
		case p == nil:
		case p.Formula == nil && label != nil:
			nodes, after = append(nodes, f.figure(p, label[1])), after[len(label[0]):]
		case p.Formula == nil:
			add(*p)
		case inCode:
			add(piece{Markup: html.EscapeString(p.Text), Text: p.Text})
		default:
			var formula piece
			formula, after = f.formula(p, after)
			add(formula)
		}
		text = after
	}
	replaceNode(n, nodes...)
}

// prose holds what is still to be found in the author's text, and curls its quotes.
func (f *fragment) prose(text string, inLink bool) string {
	if strings.Contains(text, `\`) {
		text = f.HoldFormulas(text, tex.FindInRendered(text))
	}
	if strings.Contains(text, "@") && !inLink {
		text = f.holdReferences(text, mention)
	}
	f.warnOfLeftOvers(strings.ReplaceAll(text, "@@{#", "@@ ")) // the label of a figure is read later
	return f.quotes.curl(text, f.Language.QuoteMarks())
}

// formula typesets a piece, and takes from the text after it any punctuation that must not start a line.
func (f *fragment) formula(p *piece, after string) (result piece, rest string) {
	const longestUnbroken = 32 // bytes of TeX
	result, err := f.typeset(*p.Formula)
	switch {
	case err == nil:
	case !f.isOutput:
		f.fail(err)
		return faulty(p.Text), after
	default: // in an HTML output, dollars may well be data
		if strings.Contains(p.Text, `\`) {
			f.warn("in its output, %w", err)
		}
		return piece{Markup: html.EscapeString(p.Text), Text: p.Text}, after
	}
	rest = strings.TrimLeft(after, ".,;:!?)")
	if rest == after || p.Formula.Display || len(p.Formula.TeX) > longestUnbroken || strings.HasPrefix(result.Markup, "<a ") {
		return result, after
	}
	marks := after[:len(after)-len(rest)]
	return piece{Markup: "<span class=nb>" + result.Markup + marks + "</span>", Text: result.Text + marks}, rest
}

// faulty is what --keep-going shows in place of something that could not be rendered.
func faulty(text string) piece {
	return piece{Markup: `<code class="fault">` + html.EscapeString(text) + "</code>", Text: text}
}
