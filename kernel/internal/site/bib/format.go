package bib

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"

	"lectern/kernel/internal/lang"
)

var shownFields = strings.Fields("author editor title year date journal booktitle volume number pages publisher doi url")

// textFields are all that may be shown as text.
var textFields = strings.Fields(`author editor title subtitle year journal journaltitle booktitle series volume number issue
	edition pages type publisher school institution organization howpublished address location note`)

// field returns the first of the named fields that the entry has, as text.
func (e *Entry) field(names ...string) string {
	for _, name := range names {
		if text := plain(e.Fields[name]); text != "" {
			return text
		}
	}
	return ""
}

// Authors returns whom a citation names: "Bouton", "Cooley and Tukey" or "Cormen et al.".
func (e *Entry) Authors(l lang.Language) string {
	list, others := people(cmp.Or(e.Fields["author"], e.Fields["editor"]))
	switch {
	case len(list) == 0:
		return cmp.Or(e.field("organization", "institution", "shorttitle", "title"), e.Key)
	case len(list) > 2 || others:
		return l.T("%s et al.", list[0].surname)
	case len(list) == 2:
		return l.T("%s and %s", list[0].surname, list[1].surname)
	}
	return list[0].surname
}

var dateYear = regexp.MustCompile(`\d{4}`)

// Year returns when the work appeared.
func (e *Entry) Year(l lang.Language) string {
	return cmp.Or(e.field("year"), dateYear.FindString(e.Fields["date"]), l.T("n.d."))
}

func names(tex string, l lang.Language) string {
	list, others := people(tex)
	var all []string
	for _, p := range list {
		all = append(all, joined(", ", p.surname, p.given))
	}
	if others {
		return l.T("%s et al.", joined("; ", all...))
	}
	return joined("; ", all...)
}

func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// formatted is empty if the text is.
func formatted(format, text string) string {
	if text == "" {
		return ""
	}
	return strings.Replace(format, "%s", text, 1)
}

// HTML returns the entry as a line of the bibliography. The letter tells works of one year apart.
// The function escapes a text, which may hold formulas between dollars.
func (e *Entry) HTML(l lang.Language, letter string, escape func(string) string) string {
	field := func(names ...string) string { return withLinks(e.field(names...), escape) }
	sentence := func(format, text string) string {
		if text != "" && !strings.ContainsAny(text[len(text)-1:], ".?!") {
			format += "."
		}
		return formatted(format, text)
	}
	editors := formatted(l.T("%s (ed.)"), names(e.Fields["editor"], l))
	lead := cmp.Or(names(e.Fields["author"], l), editors, e.Authors(l))
	if lead == editors {
		editors = ""
	}
	title := sentence("<i>%s</i>", joined(": ", field("title"), field("subtitle")))
	within := formatted("<i>%s</i>", field("journal", "journaltitle"))
	if book := field("booktitle"); within == "" && book != "" && book != field("title") {
		within = formatted(escape(l.T("In %s")), joined(", ", escape(editors), "<i>"+book+"</i>"))
	}
	if within != "" {
		title = sentence("%s", joined(": ", field("title"), field("subtitle")))
	}
	// The volume of a book is one of its series, and the number of a report follows its kind.
	volume, kind := field("volume")+formatted("(%s)", field("number", "issue")), escape(e.kind(l))
	series := field("series")
	switch {
	case kind != "":
		kind, volume = joined(" ", kind, field("number")), ""
	case e.field("journal", "journaltitle") != "":
	case series != "":
		series, volume = joined(" ", series, field("volume", "number")), ""
	default:
		series, volume = formatted(escape(l.T("volume %s")), field("volume")), formatted("(%s)", field("number", "issue"))
	}
	pages := strings.ReplaceAll(field("pages"), "-", "–")
	return joined(" ", escape(lead+" ("+e.Year(l)+letter+")."), title,
		sentence("%s", joined(", ", joined(" ", within, volume), series, escape(e.edition(l)), pages)),
		sentence("%s", joined(", ", kind, field("howpublished"),
			field("publisher", "school", "institution", "organization"), field("address", "location"))),
		sentence("%s", field("note")), e.link())
}

// kind says what a thesis or a report is. BibLaTeX names the usual kinds by keys.
func (e *Entry) kind(l lang.Language) string {
	kinds := map[string]string{"phdthesis": l.T("PhD thesis"), "mastersthesis": l.T("Master’s thesis"),
		"mathesis": l.T("Master’s thesis"), "thesis": l.T("Thesis"),
		"techreport": l.T("Technical report"), "report": l.T("Technical report")}
	if kinds[e.Type] == "" {
		return ""
	}
	return cmp.Or(kinds[e.field("type")], e.field("type"), kinds[e.Type])
}

var ordinal = regexp.MustCompile(`(?i)^(?:\d+|[a-z-]+)(?:st|nd|rd|th)$`)

// edition completes "2" and "Third", and leaves "2nd ed." alone.
func (e *Entry) edition(l lang.Language) string {
	edition := e.field("edition")
	switch {
	case ordinal.MatchString(edition):
		return edition + " edition"
	case strings.Trim(edition, "0123456789.") == "":
		return formatted(l.T("edition %s"), edition)
	}
	return edition
}

var webAddress = regexp.MustCompile(`<(https?://[^\s<>]+)>`)

// withLinks escapes a text, and makes a link of each address in it.
func withLinks(text string, escape func(string) string) string {
	at := webAddress.FindStringSubmatchIndex(text)
	if at == nil {
		return escape(text)
	}
	return escape(text[:at[0]]) + anchor(text[at[2]:at[3]]) + withLinks(text[at[1]:], escape)
}

var (
	unescapeURL = strings.NewReplacer(`\_`, "_", `\%`, "%", `\&`, "&", `\#`, "#", `\~`, "~", `\url`, "",
		`\textasciitilde`, "~", `\asciitilde`, "~", `$\sim$`, "~", `\textunderscore`, "_", "{", "", "}", "", " ", "", "\n", "")
	doiPrefix = regexp.MustCompile(`(?i)^(?:https?://(?:dx\.)?doi\.org/|doi:)`)
)

func (e *Entry) link() string {
	address := unescapeURL.Replace(e.Fields["url"])
	if doi := unescapeURL.Replace(e.Fields["doi"]); doi != "" {
		address = "https://doi.org/" + strings.ReplaceAll(doiPrefix.ReplaceAllString(doi, ""), "#", "%23")
	} else if address == "" && strings.EqualFold(e.field("archiveprefix", "eprinttype"), "arxiv") {
		address = formatted("https://arxiv.org/abs/%s", e.field("eprint"))
	}
	return anchor(address)
}

func anchor(address string) string {
	address = html.EscapeString(address)
	if !strings.HasPrefix(address, "http://") && !strings.HasPrefix(address, "https://") {
		return address
	}
	return `<a href="` + address + `">` + address + "</a>"
}
