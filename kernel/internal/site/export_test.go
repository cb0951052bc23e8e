package site_test

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"regexp"
	"strings"
	"testing"

	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/site"
	"lectern/kernel/internal/toolchain"
)

const dot = `<svg xmlns="http://www.w3.org/2000/svg"><circle r="1"/></svg>`

// storedDesk has a cache of its own, which is enough where nothing runs.
func storedDesk(t *testing.T) desk {
	t.Setenv(toolchain.CacheEnv, t.TempDir())
	d := newDesk(t)
	d.write("notebooks/index.md", "\uFEFF# A <small>course</small> & more\r\n\r\nStart with [two](2-two.ipynb).")
	d.write("figures/a dot.svg", dot)
	d.write("notebooks/data.csv", "1,2")
	d.notebook("2-two", prose("# Two\n[on](10-десять%20%231.ipynb#Ряды-Фурье), [data](data.csv), [lib](../lib/count/count.go) ![dot](<../figures/a dot.svg>) $x$"),
		code("%%\nfmt.Println(count.Start())", "100\n"))
	d.notebook("10-десять #1", prose("# Ten\n## Ряды Фурье\n[back](./2-two.html) [up](#Ten)"))
	return d
}

func TestBook(t *testing.T) {
	d := storedDesk(t)
	if report := d.export(d.options()); report.Chapters != 2 || len(report.Warnings) > 0 {
		t.Errorf("%+v", report)
	}
	files := d.files("notes")
	const ten = "10-%D0%B4%D0%B5%D1%81%D1%8F%D1%82%D1%8C%20%231.html"
	d.expect(files["index.html"], "<title>A course &amp; more</title>", `<a href="2-two.html">two</a>`)
	d.expect(files["2-two.html"], `<a rel="next" href="`+ten, `href="`+ten+`#ряды-фурье"`, "Chapter 2", `href="2-two.ipynb" download`,
		"<summary>count.Start</summary>", "// Start is where counting starts.", `href="lib.count.html#count.go"`, `circle r="1"`)
	d.expect(files["10-десять #1.html"], `<a rel="prev" href="2-two.html"`, `<a href="2-two.html">back`, `<a href="#ten">up`)
	d.expect(files["lib.count.html"], `id="count.go"`)
	d.expect(files["assets/search.js"], "Ряды Фурье", "count.Start()) count.Start 100")
	d.expect(files[regexp.MustCompile(`files/\w+/data.csv`).FindString(files["2-two.html"])], "1,2")

	if report := d.export(d.options()); report.Changed != 0 {
		t.Errorf("a second export changed %d files", report.Changed)
	}
	d.write("figures/a dot.svg", strings.Replace(dot, `"1"`, `"2"`, 1))
	d.export(d.options())
	d.expect(d.files("notes")["2-two.html"], `circle r="2"`)
}

func TestSingleFile(t *testing.T) {
	d := storedDesk(t)
	options := d.options()
	options.SingleFile, options.Out = true, d.path("mail/all.html")
	d.export(options)
	files := d.files("mail")
	page := files["all.html"]
	if len(files) != 1 || strings.Contains(page, "font-family:KaTeX_Fraktur;font-style") {
		t.Errorf("%d files, or a font that no formula needs", len(files))
	}
	d.expect(page, "font-family:KaTeX_Math;font-style:italic;font-weight:400;src:url(data:")
	for _, m := range regexp.MustCompile(`(?:<a [^>]*?href|src)=["']([^"']+)|url\(([^)]*)`).FindAllStringSubmatch(page, -1) {
		if id, local := strings.CutPrefix(m[1]+m[2], "#"); local && !strings.Contains(id, "%") && id != "" {
			d.expect(page, ` id="`+id+`"`)
		} else if !local && !strings.HasPrefix(id, "data:") {
			t.Errorf("the page needs %s", id)
		}
	}
	d.write("mail/all.html", "mine")
	if _, err := site.Export(t.Context(), options); err == nil || d.files("mail")["all.html"] != "mine" {
		t.Errorf("a page of the user's was replaced: %v", err)
	}
}

func TestAFaultLeavesTheSiteWhole(t *testing.T) {
	d := storedDesk(t)
	d.write("../outside.svg", dot)
	d.write(".hidden/a.svg", dot)
	d.check(os.Symlink(d.path("../outside.svg"), d.path("notebooks/link.svg")))
	d.export(d.options())
	before := d.files("notes")
	for source, want := range map[string]string{
		`$\frac{1}{$`:                             `the formula $\frac{1}{$ does not parse`,
		`\begin{align} x`:                         "does not parse",
		"[a](gone.ipynb)":                         "the link to gone.ipynb is dead: there is no such file",
		"[a](2-two.ipynb#Gone)":                   "2-two.ipynb has no such heading",
		"[a](#gone)":                              "the link to #gone is dead",
		"[a](../../outside.svg)":                  "outside the course",
		"![](gone.png)":                           "the image gone.png: there is no such file",
		`<img src="gone too.png">`:                "the image gone too.png: there is no such file",
		"![](attachment:a.png)":                   "no such attachment",
		"![](data.csv)":                           "it is not a PNG",
		"![](../../outside.svg)":                  "outside the course",
		"![](%2e%2e/%2e%2e/outside.svg)":          "outside the course",
		"![](link.svg)":                           "outside the course",
		"![](<" + d.path("../outside.svg") + ">)": "outside the course",
		"![](../.hidden/a.svg)":                   "hidden files",
	} {
		d.notebook("3-new", prose("# New", "remove-cell"), prose(source))
		_, err := site.Export(t.Context(), d.options())
		d.expect(fmt.Sprint(err), "3-new.ipynb: cell 2: ", want)
		if !maps.Equal(before, d.files("notes")) {
			t.Fatalf("%s changed the site", source)
		}
	}
}

func TestOnlyItsOwnFilesAreReplacedOrDeleted(t *testing.T) {
	d := storedDesk(t)
	d.write("notes/CNAME", "mine")
	d.write("notes/assets/logo.txt", "mine")
	d.notebook("3-gone", prose("# Gone"))
	d.export(d.options())
	d.write("notes/3-gone.ipynb", "mine")
	d.check(os.Remove(d.path("notebooks/3-gone.ipynb")))
	d.check(os.Remove(d.path("notes/index.html")))
	d.export(d.options())
	files := d.files("notes")
	if files["CNAME"]+files["assets/logo.txt"]+files["3-gone.ipynb"] != "mineminemine" || files["3-gone.html"] != "" || files["index.html"] == "" {
		t.Errorf("the folder holds %v", maps.Keys(files))
	}

	d.write("notes/4-taken.html", "mine")
	d.notebook("4-taken", prose("# Taken"))
	before := d.files("notes")
	_, err := site.Export(t.Context(), d.options())
	d.expect(fmt.Sprint(err), "4-taken.html is there already")
	if !maps.Equal(before, d.files("notes")) {
		t.Error("a refused export changed the site")
	}
}

func TestSecretsNeverReachTheSite(t *testing.T) {
	d := storedDesk(t)
	const solution = "func f() {\n\t// BEGIN SOLUTION\n\tSECRET()\n\t// END SOLUTION\n}"
	graded := code("SECRET()", "SECRET")
	graded.Metadata = notebook.Metadata{"nbgrader": json.RawMessage(`{"solution": true}`)}
	d.notebook("ps1", code(solution, "SECRET", "remove-cell"))
	d.notebook("ps2", graded)
	d.notebook("ps3", prose("=== BEGIN MARK SCHEME ===\nSECRET"))
	d.notebook("ps4", prose("<!-- MANUAL proof: 2 points -->\nSECRET"))
	d.write("notebooks/drafts/proof.txt", "// %% [markdown]\n// <!-- MANUAL proof: 2 points -->\n// SECRET")
	d.write("notebooks/drafts/answer.txt", `// %% nbgrader={"solution": true}`+"\nSECRET()")
	d.write("notebooks/answers.txt", solution)
	d.write("notebooks/homework/source/expected.txt", "SECRET")
	failing := code("broken()", "", "raises-exception")
	failing.Outputs = []notebook.Output{{Type: notebook.Error, ErrorValue: "near\nkey := SECRET(1)", Traceback: []string{"undefined: broken\n 7 | \x1b[1mkey := SECRET(1)\x1b[0m"}}}
	d.notebook("3-tags", prose("# Tags\nMark with `BEGIN SOLUTION`. [a](ps1.ipynb) [b](answers.txt) [c](homework/source/expected.txt)"),
		prose("[d](drafts/proof.txt) [e](drafts/answer.txt), or with `<!-- MANUAL proof: 2 points -->`"),
		prose("## SECRET ![](gone.png)", "remove-cell"), code("key := SECRET(1)", "SECRET", "remove-cell"),
		code("count.Start(SECRET)", "kept output", "remove-input"), code("keptInput()", "SECRET", "remove-output"), failing,
		code("SECRET()", "SECRET", "remove_cell"), prose("SECRET", "Remove-Input"))
	for _, single := range []bool{false, true} {
		options := d.options()
		options.SingleFile = single
		report := d.export(options)
		d.expect(strings.Join(report.Warnings, "\n"), "answers.txt is left as text")
		d.expect(report.Summary, "solutions or answers: notebooks/answers.txt, notebooks/drafts/ (2 files), notebooks/ps1.ipynb, notebooks/ps2.ipynb, notebooks/ps3.ipynb")
		files := d.files("notes")
		if !single {
			download, err := zip.NewReader(strings.NewReader(files["course.zip"]), int64(len(files["course.zip"])))
			if err != nil || os.CopyFS(d.path("unpacked"), download) != nil {
				t.Fatal("course.zip: ", err)
			}
			maps.Copy(files, d.files("unpacked"))
			d.expect(files["lectern/notebooks/3-tags.ipynb"], "keptInput")
		}
		for name, text := range files {
			if strings.Contains(text, "SECRET") {
				t.Errorf("%s holds a secret", name)
			}
		}
		for _, name := range map[bool][]string{false: {"3-tags.html", "3-tags.ipynb"}, true: {"index.html"}}[single] {
			d.expect(files[name], "kept output", "keptInput", "undefined: broken")
		}
	}

	options := d.options()
	options.Sources = []string{d.path("notebooks/ps2.ipynb")}
	_, err := site.Export(t.Context(), options)
	d.expect(fmt.Sprint(err), "ps2.ipynb: cell 1: this is homework")
	d.notebook("4-cat", code("!cat answers.txt", solution))
	_, err = site.Export(t.Context(), d.options())
	d.expect(fmt.Sprint(err), "4-cat.ipynb: cell 1: its output shows a homework's source")
}

func TestAnotherLanguage(t *testing.T) {
	d := storedDesk(t)
	d.write("notebooks/py.ipynb", `{"nbformat": 4, "nbformat_minor": 0, "metadata": {"kernelspec": {"name": "python3", "language": "python"}},
		"cells": [{"cell_type": "code", "metadata": {}, "source": "def f(): pass", "execution_count": 1,
		"outputs": [{"output_type": "execute_result", "execution_count": 1, "metadata": {}, "data": {"application/json": {"a": 1}}}]}]}`)
	options := d.options()
	options.Sources = []string{d.path("notebooks/py.ipynb")}
	d.export(options)
	d.expect(d.files("notes")["py.html"], "<b>def</b>", "<span class=n>1</span>")
	options.NoRun = false
	_, err := site.Export(t.Context(), options)
	d.expect(fmt.Sprint(err), "py.ipynb", "--no-run")
}

func TestOnlyWhatChangedRunsAgain(t *testing.T) {
	d := newDesk(t)
	d.write("notebooks/n.txt", "seven")
	counts := code("import \"lectern/lib/count\"\n%%\nfmt.Println(\"from\", count.Start())", "stale")
	d.notebook("1-lib", prose("# Lib"), counts)
	d.notebook("2-data", code("%%\ndata, _ := os.ReadFile(\"n.txt\")\nfmt.Println(\"read\", string(data))\npanic(\"meant\")", "stale", "raises-exception"))
	options := d.options()
	options.NoRun = false
	step := func(what string, runs int, page, want string) {
		t.Helper()
		if report := d.export(options); report.Ran != runs {
			t.Errorf("%s: %d ran, want %d", what, report.Ran, runs)
		}
		d.expect(d.files("notes")[page], want)
	}
	step("cold", 2, "1-lib.ipynb", "from 100")
	step("nothing", 0, "2-data.html", "read seven")
	d.notebook("1-lib", prose("# Library"), prose("More."), counts)
	step("prose", 0, "1-lib.html", "More.")
	d.write("lib/count/count.go", "package count\n\nfunc Start() int { return 200 }\n")
	step("lib", 1, "1-lib.html", "from 200")
	d.write("notebooks/n.txt", "eight")
	step("data", 1, "2-data.html", "read eight")
	options.Rerun = true
	step("--rerun", 2, "2-data.html", "meant")

	before := d.files("notes")
	options.Rerun = false
	d.notebook("1-lib", prose("# Lib"), code("%%\nfmt.Println(nothing)", ""))
	_, err := site.Export(t.Context(), options)
	d.expect(fmt.Sprint(err), "1-lib.ipynb: cell 2, line 2", "undefined: nothing")
	if !maps.Equal(before, d.files("notes")) {
		t.Error("a failed cell changed the site")
	}
}
