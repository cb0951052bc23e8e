package chapter

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"image"
	"image/jpeg"
	"image/png"
	"io/fs"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"lectern/kernel/internal/notebook"
)

func prose(source string) *notebook.Cell {
	return &notebook.Cell{Type: notebook.Markdown, Source: source}
}

func showing(outputs ...notebook.Output) *notebook.Cell {
	return &notebook.Cell{Type: notebook.Code, Outputs: outputs}
}

func display(mimesAndTexts ...string) *notebook.Cell {
	forms := map[string]string{}
	for i := 0; i < len(mimesAndTexts); i += 2 {
		forms[mimesAndTexts[i]] = mimesAndTexts[i+1]
	}
	return showing(notebook.Output{Type: notebook.DisplayData, Data: notebook.TextBundle(forms)})
}

func render(options Options, cells ...*notebook.Cell) (*Chapter, error) {
	return Render(&notebook.Notebook{Path: "a.ipynb", Cells: cells}, nil, options)
}

func TestWhatAPageShows(t *testing.T) {
	var pngData, jpegData bytes.Buffer
	pixels := image.NewGray(image.Rect(0, 0, 3, 2))
	if png.Encode(&pngData, pixels) != nil || jpeg.Encode(&jpegData, pixels, nil) != nil {
		t.Fatal("cannot make the images")
	}
	png64 := base64.StdEncoding.EncodeToString(pngData.Bytes())
	attached := prose("![a dot](attachment:my%20dot.png)")
	attached.Attachments = map[string]notebook.Bundle{"my dot.png": notebook.TextBundle(map[string]string{"image/png": png64})}
	hidden := showing(notebook.Stdout("seen"))
	hidden.Source, hidden.Metadata = "x", notebook.Metadata{"tags": json.RawMessage(`["hide-input","hide-output"]`)}
	collapsed := showing(notebook.Stdout("seen"))
	collapsed.Source, collapsed.Metadata = "x", notebook.Metadata{"jupyter": json.RawMessage(`{"source_hidden": true}`)}
	type cells = []*notebook.Cell
	for name, c := range map[string]struct {
		cells cells
		want  []string // a leading ! means that it must not occur
	}{
		"bars in a table's math":  {cells{prose("| a | b |\n|---|--:|\n| $|x|$ | 2 |")}, []string{"<mi>x</mi>", ">2</td>", "right", "!$"}},
		"stars in math":           {cells{prose("$a*b$ and $c*d$, *$e$*")}, []string{"<em><span", "!<em>b"}},
		"dollars in code":         {cells{prose("`$a` and `b$`\n\n```sh\necho $a$\n```\n<code>$c$</code>")}, []string{"<code>$a</code>", "$a$", "<code>$c$</code>", "!katex"}},
		"dollars in a link":       {cells{prose("[a](https://example.org/$a$b) \\\\$5")}, []string{`href="https://example.org/$a$b"`, "</a> $5"}},
		"math in HTML":            {cells{prose("<div class=\"alert alert-info\">\n$a<b$\n</div>")}, []string{"alert-info", "<mo>&lt;</mo>"}},
		"quotes":                  {cells{prose(`"$x$" is *Ann's* "one" ` + "`\"a\"`")}, []string{"“<span", "</span>” is", "Ann’s", "“one”", "&#34;a&#34;"}},
		"footnotes":               {cells{prose("a[^x]\n\n[^x]: first"), prose("b[^y]"), prose("[^y]: second $z$")}, []string{">2</a></sup>", `start="2"`, "second <span", "![^"}},
		"headings":                {cells{prose("# Ряды $n$\n## Один\n## Один")}, []string{`id="ряды-n"`, `id="один"`, `id="один-1"`}},
		"no heading":              {cells{prose("text")}, []string{`<h1 id="a">a</h1>`}},
		"an open tag":             {cells{prose("<table><tr><td><b>x"), prose("</div></main>y")}, []string{"</table></div></div>", "!</main>"}},
		"an attachment":           {cells{attached}, []string{`<img alt="a dot" width="3" height="2" src='images/`}},
		"a remote image":          {cells{prose("![plot](https://example.org/a.png)")}, []string{`<a href="https://example.org/a.png">plot</a>`, "!<img"}},
		"hide tags":               {cells{hidden}, []string{"Show the code</summary><div", "Show the output</summary><pre"}},
		"collapsed in JupyterLab": {cells{collapsed}, []string{"Show the code", "!Show the output"}},
		"printed text":            {cells{showing(notebook.Stdout("<b>$x$ &amp;"))}, []string{"&lt;b&gt;$x$ &amp;amp;"}},
		"colours":                 {cells{showing(notebook.Stdout("\x1b[1;3"), notebook.Stdout("1mred\x1b[0m \x1b[38;5;208mo\x1b[38;2;1;2;3mt\x1b]0;title\a"))}, []string{`--ansi1);font-weight:bold">red</span> <`, "rgb(255,135,0)", "rgb(1,2,3)", "!title", "!\x1b"}},
		"a progress bar":          {cells{showing(notebook.Stdout("10% done\r99%\r\nab\bc\nlong\r\x1b[Kx"))}, []string{"<samp>99% done\nac\nx</samp>"}},
		"an error":                {cells{showing(notebook.Output{Type: notebook.Error, ErrorName: "panic", ErrorValue: "<nil>"})}, []string{"panic: &lt;nil&gt;"}},
		"PNG":                     {cells{display("image/png", png64+"\n", "text/plain", "<Figure>")}, []string{`alt="&lt;Figure&gt;"`, ".png'"}},
		"JPEG":                    {cells{display("image/jpeg", base64.StdEncoding.EncodeToString(jpegData.Bytes()))}, []string{".jpg'"}},
		"SVG":                     {cells{display(mimeSVG, `<svg width="30pt" height="9"><title>Bars.</title><desc>Two.</desc></svg>`)}, []string{`alt="Bars. Two." width="40"`, svgNamespace}},
		"SVG in HTML":             {cells{display("text/html", `<div><svg viewBox="0 0 1 1"><text>a&nbsp;b</text></svg></div>`)}, []string{"<img", `viewBox="0 0 1 1"`, "!<svg"}},
		"a table of lib/show":     {cells{display("text/html", `<table aria-label="t"><caption>c</caption><tr><td style="text-align:right"><mark><b>1</b></mark><s>2</s></td></tr></table>`)}, []string{`aria-label="t"`, "<caption>", "text-align: right", "<mark><b>1</b></mark><s>2</s>"}},
		"LaTeX":                   {cells{display("text/latex", `so $\displaystyle \frac12$`), display("text/latex", `\sqrt2`)}, []string{"so <span", "<mfrac>", "<msqrt>"}},
		"Markdown":                {cells{display("text/markdown", "**$y$**")}, []string{"<strong><span"}},
		"HTML that is a script":   {cells{display("text/html", "<div></div><script>x()</script>", "text/plain", "a chart")}, []string{"a chart", "!x()"}},
	} {
		chapter, err := render(Options{}, c.cells...)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
		for _, want := range append(c.want, "!@@") {
			if text, absent := strings.CutPrefix(want, "!"); strings.Contains(chapter.Body, text) == absent {
				t.Errorf("%s: want %s in\n%s", name, want, chapter.Body)
			}
		}
	}
}

var hostile = []string{
	`<script>alert(1)</script><p onclick="alert(1)" style="position:fixed;background:url(https://example.org/a)">x</p>`,
	`<a href="javascript:alert(1)">x</a> [y](javascript:alert(1)) <a href=" data:text/html,x">z</a> <a href="java script:x">w</a>`,
	`<svg onload="alert(1)"><script>alert(1)</script><text>$'><script>$</text></svg>`,
	`<iframe src="https://example.org"></iframe><link rel=stylesheet href=//example.org><style>@import "x"</style><meta http-equiv=refresh content=0>`,
	`<img src="data:image/svg+xml,<svg>'onerror='alert(1)</svg>" onerror="alert(1)" srcset="//example.org/a" style="background:url(//example.org)" width='"><script>'>`,
	`<p title="$x$ &quot;><script>">$\text{</p><script>}$</p> <form action=//example.org><input type=image src=//example.org></form>`,
	`<math><mtext><table><mglyph><style><img src="data:,<svg/>" onerror=alert(1)>`,
	`<div class="lectern-game" data-caption="&quot;><script>" data-game='["&#39;><script>"]' onclick="x"><img src="data:,<svg/>"></div><script>alert(1)</script>`,
	"---\ntitle: <script>\nauthor: <script>\n---\n> [!THEOREM] <b>$x$</b> {#thm-\"><script>}\n> [\"><script> @thm-a] $$y \\tag{<script>}$$ {#eq-<script>}[^a]\n\n[^a]: b[^a]",
	"![<script>](data:,<svg/>){#fig-\"onload=\"x width=1}\n\n|a|\n|-|\n\n: <script> {#tbl-'}\n\n```mermaid\n</pre><script>\n```\n<details class=hint>",
	"# <b id='\"><script>'>$x$</b> &lt;script&gt;\n```\"><script>\n</code><script>\n```",
}

// FuzzNothingRunsOrLoads reads the page back as a browser would.
func FuzzNothingRunsOrLoads(f *testing.F) {
	for _, text := range hostile {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		chapter, _ := render(Options{Read: func(string) ([]byte, error) { return nil, fs.ErrNotExist }}, prose(text), display("text/html", text), display(mimeSVG, text), showing(notebook.Stdout(text)))
		page := chapter.Body
		for _, s := range chapter.Sections {
			page += s.TitleHTML
		}
		document, err := html.Parse(strings.NewReader(page))
		if err != nil {
			return // nested more deeply than the parser goes
		}
		for n := range document.Descendants() {
			if n.Type == html.ElementNode && strings.Contains(" script style iframe link meta form object embed base ", " "+n.Data+" ") {
				t.Errorf("a <%s> is in %s", n.Data, page)
			}
			for _, a := range n.Attr {
				value := strings.ToLower(a.Val)
				if strings.HasPrefix(a.Key, "on") || a.Key == "srcset" ||
					a.Key == "src" && !strings.HasPrefix(value, "data:image/") && !strings.HasPrefix(value, "images/") ||
					a.Key == "href" && (strings.HasPrefix(value, "javascript:") || strings.HasPrefix(value, "data:")) ||
					a.Key == "style" && (strings.Contains(value, "url(") || strings.Contains(value, "position:fixed")) {
					t.Errorf("%s=%q is in %s", a.Key, a.Val, page)
				}
			}
		}
	})
}

func TestTrustKeepsHTMLButNotPrintedText(t *testing.T) {
	const script = `<script>if (a < b) go("$x$")</script>`
	chapter, err := render(Options{Trust: true}, prose(script), display("text/html", script), showing(notebook.Stdout(script)))
	if err != nil || strings.Count(chapter.Body, script) != 2 {
		t.Errorf("got %v, %s", err, chapter.Body)
	}
}

func TestLinksFindHeadingsHoweverTheyAreSpelled(t *testing.T) {
	chapter, _ := render(Options{}, prose("# T\n## Sprague–Grundy's rule\n## Случайные величины\n<a name=\"Old_name\"></a>"))
	for fragment, want := range map[string]string{
		"Sprague–Grundy's-rule": "sprague-grundys-rule", "spraguegrundys-rule": "sprague-grundys-rule",
		"Случайные-величины": "случайные-величины", "Old_name": "Old_name", "Sprague": "",
	} {
		if got, _ := chapter.Anchor(fragment); got != want {
			t.Errorf("#%s leads to %q, want %q", fragment, got, want)
		}
	}
}

func TestNothingIsLeftRawWithoutAWarning(t *testing.T) {
	for source, warns := range map[string]bool{
		"$$\na\n\nb\n$$": true, `so \frac{1}{2}`: true, `an open $\alpha`: true, `\(x \le 1\)`: true, "**Bold **text": true,
		"[a](b c.png)": true, "a[^gone]": true, "> [!THEORIES]\n> x": true, "::: {.callout-note}": true, "```{note}\nx\n```": true,
		"a | b | c\n--- | ---": true, "##Title": true, "$x$ {#eq-x}": true, "see {ref}`x`": true,
		"$5 or $6": false, `C:\Users\me`: false, "2**10 and x**y": false, "a[i][j] and f[0](x)": false, "`\\frac{1}{2}`": false, "#1 and #go": false,
	} {
		if chapter, err := render(Options{}, prose(source)); err != nil || (len(chapter.Warnings) > 0) != warns {
			t.Errorf("%q: %v, warnings %q", source, err, chapter.Warnings)
		}
	}
}

func TestAFootnoteStaysWithItsSection(t *testing.T) {
	chapter, err := render(Options{}, prose("# T\nx[^z]\n## A\na[^b] a[^a]\n## B\nb[^b]\n\n[^a]: Aye\n[^b]: Bee\n[^z]: Zed"))
	var got []string
	for _, s := range chapter.Sections {
		got = append(got, strings.NewReplacer("↩\ufe0e", "", " ", "").Replace(s.Text))
	}
	if want := "x1Zed a2a3BeeAye b2"; err != nil || strings.Join(got, " ") != want {
		t.Errorf("got %q, %v, want %s", got, err, want)
	}
}
