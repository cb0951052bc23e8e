package chapter

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"lectern/kernel/internal/private/solutions"
)

// blockKinds gives the style of each word that may stand in "> [!WORD]".
var blockKinds = map[string]string{
	"Theorem": "claim", "Lemma": "claim", "Corollary": "claim", "Proposition": "claim", "Conjecture": "claim",
	"Definition": "definition", "Algorithm": "definition", "Example": "example", "Exercise": "exercise",
	"Proof": "proof", "Remark": "remark", "Hint": "hint", "Solution": "solution",
	"Note": "note", "Tip": "note tip", "Important": "note important", "Warning": "note warning", "Caution": "note caution",
}

var (
	numberedStyles = []string{"claim", "definition", "example", "exercise"}
	blockMark      = regexp.MustCompile(`^\[!([a-zA-Z]+)\][ \t]*`)
)

// block turns a quotation that starts as a GitHub alert does into a theorem, a proof or the like.
func (f *fragment) block(quote *html.Node) {
	first := nextElement(quote.FirstChild)
	if first == nil || first.DataAtom != atom.P || first.FirstChild == nil || first.FirstChild.Type != html.TextNode {
		return
	}
	m := blockMark.FindStringSubmatch(first.FirstChild.Data)
	if m == nil {
		return
	}
	kind := strings.ToUpper(m[1][:1]) + strings.ToLower(m[1][1:])
	style, known := blockKinds[kind]
	if !known {
		return
	}
	first.FirstChild.Data = first.FirstChild.Data[len(m[0]):]
	title := takeFirstLine(first)
	name, heading := takeLabel(title), f.Language.T(kind)
	if slices.Contains(numberedStyles, style) || name != "" {
		label := f.nextLabel(kind, name)
		if heading += "\u00a0" + label.Number; label.ID != "" {
			f.ownIDs[quote] = label.ID
		}
	}
	head := element(atom.Span, class("head"))
	head.AppendChild(withText(element(atom.B), heading))
	if strings.TrimSpace(textOf(title)) != "" {
		head.AppendChild(textNode(" ("))
		moveChildren(title, head)
		head.AppendChild(textNode(")"))
	}
	if strings.TrimSpace(textOf(first)) == "" {
		quote.RemoveChild(first)
	}
	if style == "hint" || style == "solution" {
		retag(quote, atom.Details, class(style))
		retag(head, atom.Summary)
		quote.InsertBefore(head, quote.FirstChild)
		return
	}
	retag(quote, atom.Div, class("block "+style))
	if !strings.HasPrefix(style, "note") {
		head.AppendChild(textNode("."))
	}
	if first = nextElement(quote.FirstChild); first == nil || first.DataAtom != atom.P {
		first = element(atom.P)
		quote.InsertBefore(first, quote.FirstChild)
	}
	first.InsertBefore(textNode(" "), first.FirstChild)
	first.InsertBefore(head, first.FirstChild)
}

// takeFirstLine moves the first line of a paragraph into a span.
func takeFirstLine(p *html.Node) *html.Node {
	line := element(atom.Span)
	for _, n := range children(p) {
		if before, after, ends := strings.Cut(n.Data, "\n"); ends && n.Type == html.TextNode {
			n.Data = after
			return withText(line, before)
		}
		if p.RemoveChild(n); n.DataAtom == atom.Br {
			break
		}
		line.AppendChild(n)
	}
	return line
}

// details gives a hint or a solution its style, and a summary in the chapter's language if it has none.
func (f *fragment) details(n *html.Node) {
	summary := nextElement(n.FirstChild)
	if summary == nil || summary.DataAtom != atom.Summary {
		summary = element(atom.Summary)
	}
	kind := "Hint"
	switch {
	case solutions.IsDetails(attribute(n, "class"), textOf(summary), f.Language):
		kind = "Solution"
		if setAttribute(n, "class", "solution"); f.NoSolutions {
			f.refuse(errors.New("it has a solution that --no-solutions cannot cut out; tag the whole cell solution"))
		}
	case attribute(n, "class") != "hint":
		return
	}
	if summary.Parent == nil {
		n.InsertBefore(withText(summary, f.Language.T(kind)), n.FirstChild)
	}
}
