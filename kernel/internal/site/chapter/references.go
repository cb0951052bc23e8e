package chapter

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"lectern/kernel/internal/markdown/tex"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/site/bib"
)

// The syntax is Pandoc's and Quarto's: @name, and [before @name after; -@name].
const keyPattern = `@([\pL\pN_]+(?:[-:./+][\pL\pN_]+)*)`

var (
	mention    = regexp.MustCompile(`\[[^\[\]]*@[^\[\]]*\]|` + keyPattern)
	bareKey    = regexp.MustCompile(keyPattern)
	inBrackets = regexp.MustCompile(`(?s)^\s*(?:(.*?)\s+)??(-?)` + keyPattern + `(.*?)\s*$`)
)

// holdReferences replaces the references and citations in a piece of prose by tokens.
func (f *fragment) holdReferences(text string, pattern *regexp.Regexp) string {
	var out strings.Builder
	done := 0
	for _, m := range pattern.FindAllStringSubmatchIndex(text, -1) {
		out.WriteString(text[done:m[0]])
		previous, _ := utf8.DecodeLastRuneInString(text[:m[0]])
		switch whole := text[m[0]:m[1]]; {
		case m[2] < 0:
			out.WriteString(f.bracketed(whole))
		case unicode.IsLetter(previous) || unicode.IsDigit(previous) || previous == '@' || previous == '/' && !labelPrefix.MatchString(whole[1:]):
			out.WriteString(whole) // an address, or a token
		default:
			out.WriteString(f.inText(whole[1:]))
		}
		done = m[1]
	}
	return out.String() + text[done:]
}

func (r *renderer) isLabel(key string) bool {
	return labelPrefix.MatchString(key) && !r.Bibliography.Has(key)
}

// inText leaves alone what is likelier to be somebody's handle than a misspelt key.
func (f *fragment) inText(key string) string {
	switch {
	case f.isLabel(key):
		return f.Hold(f.reference(key, Named))
	case !f.Bibliography.Has(key) && (f.Bibliography.IsEmpty() || !likeAKey.MatchString(key)):
		return "@" + key
	}
	if f.CitesByNumber {
		return f.cite(key, "%s [%s]")
	}
	return f.cite(key, "%s (%s)")
}

var likeAKey = regexp.MustCompile(`^\pL.*\d\d`)

func (f *fragment) bracketed(text string) string {
	var items [][]string
	for item := range strings.SplitSeq(text[1:len(text)-1], ";") {
		m := inBrackets.FindStringSubmatch(item)
		if m == nil {
			return f.holdReferences(text, bareKey)
		}
		items = append(items, m)
	}
	var parts []string
	format, separator := "%s", ", "
	for _, m := range items {
		before, short, key, after := m[1], m[2] != "", m[3], f.holdReferences(m[4], bareKey)
		var part string
		switch {
		case f.isLabel(key) && (short || before != ""):
			part = f.Hold(f.reference(key, Bare))
		case f.isLabel(key):
			part = f.Hold(f.reference(key, Named))
		default:
			authorAndYear := "%s %s"
			if short || f.CitesByNumber {
				authorAndYear = "%[2]s"
			}
			part = f.cite(key, authorAndYear)
			format, separator = "(%s)", "; "
			if f.CitesByNumber {
				format = "[%s]"
			}
		}
		parts = append(parts, strings.TrimLeft(before+" ", " ")+part+after)
	}
	if f.CitesByNumber && !strings.Contains(text, ",") { // [1, 2], but [1, p. 5; 2]
		separator = ", "
	}
	return fmt.Sprintf(format, strings.Join(parts, separator))
}

// A citation is a work in the chapter's bibliography.
type citation struct {
	*bib.Entry
	id, letter   string
	cell, number int
}

// cite returns the token of a link to a work. The format takes its authors, and its year or number.
func (f *fragment) cite(key, format string) string {
	entry, err := f.Bibliography.Find(key)
	if err != nil {
		f.fail(fmt.Errorf("the citation @%s: %w", key, err))
		return "@" + key
	}
	c := f.cited[entry.Key]
	if c == nil {
		c = &citation{entry, f.newAnchor("ref " + entry.Key), f.letter(entry), f.cell, len(f.cited) + 1}
		if f.cited[entry.Key] = c; entry.Warning != "" {
			f.warn("the citation @%s: %s", key, entry.Warning)
		}
	}
	mark := entry.Year(f.Language) + c.letter
	if f.CitesByNumber {
		mark = fmt.Sprint(c.number)
	}
	text := fmt.Sprintf(format, entry.Authors(f.Language), mark)
	return f.Hold(piece{Markup: `<a href="#` + c.id + `" role="doc-biblioref">` + html.EscapeString(text) + "</a>", Text: text})
}

// letter tells a work from the others that the chapter mentions with the same authors and year.
func (r *renderer) letter(entry *bib.Entry) string {
	name := func(e *bib.Entry) string { return e.Authors(r.Language) + e.Year(r.Language) }
	if r.namesakes == nil {
		r.namesakes = map[string][]string{}
		for _, cell := range r.nb.Cells {
			for _, m := range bareKey.FindAllStringSubmatch(cell.Source, -1) {
				if e, err := r.Bibliography.Find(m[1]); err == nil && cell.Type != notebook.Raw && !slices.Contains(r.namesakes[name(e)], e.Key) {
					r.namesakes[name(e)] = append(r.namesakes[name(e)], e.Key)
				}
			}
		}
	}
	keys := r.namesakes[name(entry)]
	if i := slices.Index(keys, entry.Key); len(keys) > 1 && i >= 0 && !r.CitesByNumber {
		return strings.Repeat("z", i/26) + string(rune('a'+i%26))
	}
	return ""
}

// bibliography ends the chapter with the works that it cites, under the author's own last heading if that is meant for them.
func (r *renderer) bibliography() {
	if len(r.cited) == 0 {
		return
	}
	r.write(`<div class="prose bibliography">`)
	title := r.Language.T("References")
	if len(r.Sections) == 0 || !slices.Contains([]string{title, "References", "Bibliography"}, r.Sections[len(r.Sections)-1].Title) {
		r.write(r.markdown("## " + title))
	}
	order := collate.New(language.Make(r.Language.Tag))
	for _, c := range slices.SortedFunc(maps.Values(r.cited), func(a, b *citation) int {
		if r.CitesByNumber {
			return a.number - b.number
		}
		return cmp.Or(order.CompareString(a.Authors(r.Language), b.Authors(r.Language)),
			strings.Compare(a.Year(r.Language)+a.letter+a.Key, b.Year(r.Language)+b.letter+b.Key))
	}) {
		r.cell = c.cell
		f := r.newFragment(fmt.Sprint(c.Fields))
		f.isVerbatim = true
		line := c.HTML(r.Language, c.letter, func(text string) string {
			return html.EscapeString(strings.ReplaceAll(f.HoldFormulas(text, tex.Find(text, nil)), `\$`, "$"))
		})
		if r.CitesByNumber {
			line = fmt.Sprintf("[%d] %s", c.number, line)
		}
		r.write(`<p id="`, c.id, `">`, f.render(line), "</p>\n")
		r.index("")
	}
	r.write("</div>\n")
}
