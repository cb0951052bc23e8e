package site_test

import (
	"archive/zip"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/site"
	"lectern/kernel/internal/site/pdf"
	"lectern/kernel/internal/toolchain"
)

// emptyDesk has no notebooks yet, and a cache of its own.
func emptyDesk(t *testing.T) desk {
	t.Setenv(toolchain.CacheEnv, t.TempDir())
	return newDesk(t)
}

func deskWith(t *testing.T, folder string) desk {
	d := emptyDesk(t)
	d.check(os.CopyFS(d.path("notebooks"), os.DirFS("testdata/"+folder)))
	return d
}

// read returns the words of a page's main part, with each formula between ⟦ and ⟧.
func (d desk) read(page string) string {
	d.Helper()
	document, err := html.Parse(strings.NewReader(page))
	d.check(err)
	var words func(n *html.Node) string
	words = func(n *html.Node) (text string) {
		if n.Type == html.TextNode {
			return n.Data
		}
		for _, a := range n.Attr {
			if a.Key == "aria-hidden" {
				return drawnNumbers(n)
			} else if a.Key == "aria-label" && n.Data == "span" {
				return "⟦" + a.Val + "⟧"
			}
		}
		for child := range n.ChildNodes() {
			text += words(child)
		}
		switch n.Data {
		case "math":
			return "⟦" + text + "⟧"
		case "head", "nav", "header", "template":
			return ""
		}
		return text
	}
	return strings.Join(strings.Fields(words(document)), " ")
}

// drawnNumbers returns the numbers that are drawn beside a formula. Its MathML does not always have them.
func drawnNumbers(formula *html.Node) (numbers string) {
	for tag := range formula.Descendants() {
		if slices.Contains(tag.Attr, html.Attribute{Key: "class", Val: "katex-tag"}) {
			for n := range tag.Descendants() {
				if n.Type == html.TextNode {
					numbers += strings.Trim(n.Data, "\u200b")
				}
			}
		}
	}
	return numbers
}

func TestWhatJupyterLabShows(t *testing.T) {
	d := deskWith(t, "cases")
	options := d.options()
	_, err := site.Export(t.Context(), options)
	if want := d.path("notebooks/link-no-scheme.ipynb") + ": cell 2: the link to example.com/some/pkg is dead: there is no such file; a web address starts with https://"; fmt.Sprint(err) != want {
		t.Errorf("got %v, want %s", err, want)
	}
	options.KeepGoing = true
	if report := d.export(options); len(report.Warnings) != 1 {
		t.Errorf("warnings: %q", report.Warnings)
	}
	files := d.files("notes")
	for name, want := range map[string]string{
		"link-no-scheme":              "See the package.",
		"link-paren-entity":           "See the game.",
		"math-align-numbers":          "⟦a=1b=2⟧ ⟦c=3(1)⟧(1)",
		"math-array-nospec":           "⟦1 2; 3 4⟧",
		"math-enclose":                "⟦3⟧",
		"math-env-escaped-braces":     "⟦p=1−q⟧",
		"math-eqref-label-only":       "⟦p+q=1⟧(1) By (1) we are done.",
		"math-limits-after-subscript": "⟦∫_(x > 0) f(x) dx⟧",
		"math-plain-matrix":           "⟦(1 2; 3 4)⟧",
		"math-ref-bare":               "⟦p+q=1⟧(S) By (S) and (S) we are done.",
		"math-subscript-operator":     "The largest is ⟦p_(max)⟧.",
		"math-then-digit":             "There are ⟦≈⟧10 heaps, on a 3⟦×⟧3 board.",
	} {
		if _, got, _ := strings.Cut(d.read(files[name+".html"]), "Case "); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
	d.expect(files["link-paren-entity.html"], `href="https://example.com/wiki/Nim_(game)"`)
	if !strings.Contains(files["mermaid.html"], "assets/mermaid.") || strings.Contains(files["math-enclose.html"], "assets/mermaid.") {
		t.Error("Mermaid is not on just the page that needs it")
	}
}

func TestARussianChapter(t *testing.T) {
	d := deskWith(t, "russian")
	if report := d.export(d.options()); len(report.Warnings) > 0 {
		t.Error(report.Warnings)
	}
	files := d.files("notes")
	d.expect(d.read(files["index.html"]), "Игры и суммыОсенний семестрА. Иванова, Б. Петров · 2026-09-01", "Главное здесь — Теорема 1.1.")
	d.expect(d.read(files["1-nim.html"]), "Глава 1", "Скачать блокнот", "Игра «ним» известна давно (Bouton 1901, с. 35; Иванов и Сидоров 1974).",
		"«он сказал „беру“ и взял».1", "Сноска про остатки. ↩︎ Ним-сумма Определение 1.1 (Ним-сумма ⟦⊕⟧). Остаток", "Теорема 1.1 (Бутон). Позиция проигрышна, если сумма (1.1) равна",
		"Доказательство. По определению 1.1 и (1.2).", "Таблица 1.1. Малые ⟦n⟧", "См. Рис. 1.1, Таблица 1.1 и раздел Ним-сумма.",
		"Упражнение 1.1. Сыграйте. Указание", "РешениеСекрет.", "Литература Bouton, Charles L. (1901).")
	d.expect(files["1-nim.html"], `<html lang="ru">`, `<a href="#thm-bouton">1.1</a>`, `<div class="block claim" id="thm-bouton">`, ">Доказательство теоремы 1.1</a></li>")
	d.expect(files["assets/search.js"], "Вероятность 1/425", "Доказательство теоремы 1.1")
	if strings.Contains(d.read(files["index.html"]), "lang") || strings.Contains(files["1-nim.html"], "label: fig") {
		t.Error("front matter or an option is printed")
	}
}

func TestReferencesAcrossChapters(t *testing.T) {
	d := emptyDesk(t)
	d.write("notebooks/a.svg", dot)
	d.write("notebooks/refs.bib", "@book{a, author={Ann Lee}, year=2000, title={A}} @book{b, author={Bo Lee}, year=2000, title={B}}")
	second := []*notebook.Cell{prose("# Two\n> [!LEMMA]\n> One.\n\n> [!theorem] {#thm-x}\n> Two.\n\n<!-- $$ 0 \\label{old} $$ -->\n\n$$x$$ {#eq-x}\n\n![A *dot*, $y$.](a.svg){#fig-dot width=50%}"),
		code("//| label: tbl-t\n//| tbl-cap: \"Sizes\"\nx", "1")}
	d.notebook("2-two", second...)
	d.notebook("extra", prose("# Extra\n> [!EXAMPLE] {#exm-e}\n> E."))
	d.notebook("1-one", prose("# One\n@Thm-x, [-@thm-x], @eq-x, @fig-dot, [@tbl-t; @exm-e]; not `@thm-x`, \\@thm-x, a@thm-x.org or @gopher. [see @b, p. 5; -@a] @b"))
	want := "Theorem 2.1, 2.1, (2.1), Figure 2.1, Table 2.1, Example 1 (Extra); not @thm-x, @thm-x, a@thm-x.org or @gopher. (see Lee 2000a, p. 5; 2000b) Lee (2000a) " +
		"References Lee, Bo (2000a). B. Lee, Ann (2000b). A."
	d.export(d.options())
	files := d.files("notes")
	d.expect(d.read(files["1-one.html"]), want)
	d.expect(files["1-one.html"], `href="2-two.html#thm-x"`)
	d.expect(d.read(files["2-two.html"]), "Lemma 2.1. One.", "⟦x(2.1)⟧", "Figure 2.1. A dot, ⟦y⟧.", "Table 2.1. Sizes1")
	d.expect(files["2-two.html"], `width="50%"`, `id="fig-dot"`, `id="tbl-t"`, `id="eq-x"`)

	// The first chapter now comes from the cache, and must still follow the second, and the bibliography.
	d.notebook("2-two", append([]*notebook.Cell{prose("> [!THEOREM]\n> New.")}, second...)...)
	d.export(d.options())
	d.expect(d.read(d.files("notes")["1-one.html"]), "Theorem 2.2, 2.2, (2.1)")
	d.write("notebooks/refs.bib", "@book{a, author={Ann Lee}, year=1999} @book{b, author={Bo Lee}, year=2000}")
	alone := site.Options{Sources: []string{d.path("notebooks/1-one.ipynb")}, Out: d.path("mail/one.html"), SingleFile: true, NoRun: true}
	d.export(alone)
	d.expect(d.read(d.files("mail")["one.html"]), "Theorem 2.2, 2.2, (2.1), Figure 2.1, Table 2.1", "(see Lee 2000, p. 5; 1999)")
}

func TestNumberedCitations(t *testing.T) {
	d := emptyDesk(t)
	d.write("notebooks/refs.bib", `@book{a, author={Ann Lee}, year=2000, title={A}}
		@book{b, author={Bo Lee}, year=2000, title={On {\(\epsilon\)}}, note={\url{https://example.edu/~b/"x--y"}}}`)
	d.write("notebooks/index.md", "---\ncitation-style: numbered\n---")
	d.notebook("1-one", prose("# One\n[@b], [@a; @b], [see @a, p. 5; @b], @a."))
	d.notebook("2-two", prose("---\ncitation-style: author-year\n---\n[@a]"))
	if report := d.export(d.options()); report.Warnings != nil {
		t.Error(report.Warnings)
	}
	files := d.files("notes")
	d.expect(d.read(files["1-one.html"]), "[1], [2, 1], [see 2, p. 5; 1], Lee [2].", "[1] Lee, Bo (2000). On ", "[2] Lee, Ann (2000). A.")
	d.expect(files["1-one.html"], "ϵ", `href="https://example.edu/~b/%22x--y%22"`)
	d.expect(d.read(files["2-two.html"]), "(Lee 2000)")
	d.write("notebooks/index.md", "---\ncitation-style: ieee\n---")
	_, err := site.Export(t.Context(), d.options())
	d.expect(fmt.Sprint(err), `index.md: its citation-style is "ieee"`)
}

func TestAReferenceStaysInItsFolder(t *testing.T) {
	d := emptyDesk(t)
	options := d.options()
	options.Sources = nil
	for _, term := range []string{"autumn", "spring"} {
		d.notebook(term+"/1-one", prose("$$x$$ {#eq-both}"))
		d.notebook(term+"/2-two", prose("@eq-both"))
		options.Sources = append(options.Sources, d.path("notebooks/"+term))
	}
	d.export(options)
	d.expect(d.files("notes")["autumn-2-two.html"], "autumn-1-one.html#eq-both")
	d.expect(d.files("notes")["spring-2-two.html"], "spring-1-one.html#eq-both")

	d.notebook("autumn/1-one", prose("$$w$$ {#eq-first}\n\n$$x$$ {#eq-both}"))
	part := options
	part.Sources = []string{d.path("notebooks/autumn/2-two.ipynb"), d.path("notebooks/spring")}
	d.export(part)
	d.expect(d.read(d.files("notes")["autumn-2-two.html"]), "(1.2)")

	d.notebook("exam/3-three", prose("@eq-both"))
	options.Sources = append(options.Sources, d.path("notebooks/exam"))
	_, err := site.Export(t.Context(), options)
	d.expect(fmt.Sprint(err), "autumn/1-one.ipynb and ", "spring/1-one.ipynb have that label")
}

func TestFaultsAndKeepGoing(t *testing.T) {
	d := emptyDesk(t)
	d.write("notebooks/refs.bib", "@book{a2000, year=2000}")
	d.notebook("1-one", prose("$$x$$ {#eq-both}"))
	d.notebook("2-two", prose("$$y$$ {#eq-both}"))
	for source, want := range map[string]string{
		"@thm-gone":                    "the reference to thm-gone is ",
		`\eqref{gone}`:                 "the reference to gone is ",
		"@eq-both":                     "both 1-one.ipynb and 2-two.ipynb have that label",
		"[@gone]":                      "the citation @gone: no entry",
		"@a2001":                       "the citation @a2001",
		`$\nosuch$`:                    `Undefined control sequence \nosuch`,
		"![](gone.png)":                "the image gone.png",
		"> [!THEOREM] {#x}":            "the label x must start with its kind",
		"## A {#sec-a}\n## B {#sec-a}": "the label sec-a is used twice",
	} {
		d.notebook("3-new", prose("# New"), prose(source+"\n\nStill here."))
		options := d.options()
		_, err := site.Export(t.Context(), options)
		d.expect(fmt.Sprint(err), "3-new.ipynb: cell 2: ", want)
		options.KeepGoing = true
		d.expect(strings.Join(d.export(options).Warnings, "\n"), "3-new.ipynb: cell 2: ", want)
		d.expect(d.files("notes")["3-new.html"], "Still here.")
	}
}

func TestNoSolutions(t *testing.T) {
	d := emptyDesk(t)
	attached := prose("KEPT1\n<details class='solution'>\n\n![](attachment:s.svg)\n\n</details>")
	attached.Attachments = map[string]notebook.Bundle{"s.svg": notebook.TextBundle(map[string]string{"image/svg+xml": "<svg>SECRET</svg>"})}
	d.notebook("1-one", attached,
		prose("> [!EXERCISE]\n> KEPT2\n>\n> <details class=\"hint\">KEPT3</details>\n>\n> <details class=\"solution\">\n>\n> SECRET[^n] `</details>`\n> <details>SECRET</details> SECRET\n> </details>\n\nKEPT4"),
		prose("> [!EXERCISE]\n>\n> > [!solution]\n> > SECRET\n> > ```go\n> > SECRET\n> > ```\n>\n> KEPT5\n\n> [!SOLUTION] SECRET\nSECRET\n\nKEPT6\n\n[^n]: SECRET"),
		prose("<DETAILS><summary><b>Solution:</b></summary>SECRET</DETAILS>"), prose("SECRET", "solution"), code("SECRET()", "SECRET", "solution"),
		prose("```html\n<details class=\"solution\">KEPT7\n```"))
	d.write("notebooks/index.md", "# Front\n> [!SOLUTION]\n> SECRET")
	d.write("notebooks/_more/draft.nb.go", "// %% [markdown]\n// > [!SOLUTION]\n// > SECRET")
	options := d.options()
	options.Slides = true
	d.export(options)
	if page := d.files("notes")["1-one.html"]; strings.Count(page, `<details class="solution"`) != 7 {
		t.Errorf("not every solution is folded: %s", page)
	}
	options.NoSolutions = true
	d.export(options)
	files := d.files("notes")
	course, err := zip.NewReader(strings.NewReader(files["course.zip"]), int64(len(files["course.zip"])))
	d.check(err)
	for _, file := range course.File {
		content, err := file.Open()
		d.check(err)
		data, err := io.ReadAll(content)
		d.check(err)
		files[file.Name] = string(data)
	}
	for name, text := range files {
		if strings.Contains(text, "SECRET") {
			t.Errorf("%s holds a solution", name)
		}
	}
	for _, name := range []string{"1-one.html", "1-one.slides.html", "1-one.ipynb", "assets/search.js"} {
		if kept := regexp.MustCompile(`KEPT\d`).FindAllString(files[name], -1); len(kept) != 7 {
			t.Errorf("%s keeps %s", name, kept)
		}
	}
	options.KeepGoing = true
	d.notebook("1-one", prose(`<details class="solution">`), prose("SECRET</details>"))
	_, err = site.Export(t.Context(), options)
	d.expect(fmt.Sprint(err), "cell 1: a solution's <details> is not closed")
}

func TestAPDFNeedsABrowserAndAFreeName(t *testing.T) {
	d := storedDesk(t)
	options := d.options()
	options.Out = d.path("out/handout.pdf")
	d.write("out/handout.pdf", "%PDF-1.4 mine")
	t.Setenv(pdf.BrowserEnv, "false")
	_, err := site.Export(t.Context(), options)
	d.expect(fmt.Sprint(err), "handout.pdf is there already")
	d.check(os.Remove(options.Out))
	_, err = site.Export(t.Context(), options)
	d.expect(fmt.Sprint(err), "false wrote no PDF")
	if files := d.files("out"); len(files) > 0 {
		t.Errorf("it left %d files", len(files))
	}
	t.Setenv(pdf.BrowserEnv, "")
	t.Setenv("PATH", "")
	if _, err := pdf.FindBrowser(); err != nil { // on macOS it is found without PATH
		_, err = site.Export(t.Context(), options)
		d.expect(fmt.Sprint(err), "a PDF needs Chrome or Chromium")
	}
}
