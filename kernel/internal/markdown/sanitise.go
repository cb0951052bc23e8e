package markdown

import (
	"regexp"
	"strings"
	"sync"

	"github.com/microcosm-cc/bluemonday"
)

// Sanitise keeps text, its structure and its looks. It admits nothing that runs, loads or leaves
// its place on the page: not even images, which pass it as tokens of a [Holder].
func Sanitise(markup string) string { return sanitiser().Sanitize(markup) }

var sanitiser = sync.OnceValue(func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	tags := strings.Fields(`a abbr b bdi big blockquote br caption center cite code col colgroup dd del details dfn div
		dl dt em figcaption figure font h1 h2 h3 h4 h5 h6 hr i ins kbd li mark ol p pre q rp rt ruby s samp section small span
		strike strong sub summary sup table tbody td tfoot th thead time tr tt u ul var wbr`)
	p.AllowElements(tags...)
	p.AllowNoAttrs().OnElements(tags...)
	p.AllowAttrs("id", "title", "lang", "dir", "align", "aria-label").Globally()
	p.AllowAttrs("href", "name").OnElements("a")
	p.AllowAttrs("colspan", "rowspan", "span", "scope", "valign", "width").OnElements("table", "tr", "td", "th", "col", "colgroup")
	p.AllowAttrs("start", "type", "reversed", "value").OnElements("ol", "li")
	p.AllowAttrs("open").OnElements("details")
	p.AllowAttrs("color", "size").OnElements("font")
	p.AllowAttrs("type").Matching(regexp.MustCompile(`^checkbox$`)).OnElements("input")
	p.AllowAttrs("checked", "disabled").OnElements("input")
	p.AllowAttrs("role").Matching(regexp.MustCompile(`^doc-\w+$`)).Globally()
	p.AllowAttrs("class").Matching(regexp.MustCompile(`^(?:footnote[\w-]*|hint|solution|check|language-[\w+#-]+|alert(?: alert-\w+)*)$`)).Globally()
	p.RequireParseableURLs(true)
	p.AllowRelativeURLs(true)
	p.AllowURLSchemes("http", "https", "mailto", "ftp", "tel")
	p.AllowStyles(strings.Fields(`color background background-color font-size font-weight font-style font-family line-height
		text-align text-decoration vertical-align white-space width height min-width max-width float clear display gap flex-wrap
		justify-content align-items border border-top border-right border-bottom border-left border-color border-style border-width
		border-radius border-collapse padding padding-top padding-right padding-bottom padding-left
		margin margin-top margin-right margin-bottom margin-left`)...).Matching(styleValue).Globally()
	return p
})

// styleValue admits words, sizes that are not negative, and colours.
var styleValue = regexp.MustCompile(`(?i)^(?:[\w\s#%.,'"]|[a-z]-[a-z]|(?:rgb|hsl)a?\([\d\s%.,/]*\))*$`)
