package bib

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"lectern/kernel/internal/lang"
)

func sample(t testing.TB) string {
	data, err := os.ReadFile("testdata/sample.bib")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func read(t *testing.T, text string) *Database {
	path := filepath.Join(t.TempDir(), "a.bib")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return Read(path)
}

func TestEntries(t *testing.T) {
	cp1251, _ := charmap.Windows1251.NewEncoder().String(sample(t))
	for form, text := range map[string]string{"clean": sample(t), "Windows": "\ufeff" + strings.ReplaceAll(sample(t), "\n", "\r\n"), "1251": cp1251} {
		d := read(t, text)
		for key, want := range map[string]string{
			"Bouton1901": `Bouton | Bouton, Charles L. (1901). Nim, a Game with a Complete Mathematical Theory. <i>Annals of Mathematics</i> 3(1/4), 35–39. ` +
				`<a href="https://doi.org/10.2307/1967631">https://doi.org/10.2307/1967631</a>`,
			"made:up": `Erdős et al. | Erdős, Pál; de Bruijn, N. G.; Müller, Łukasz, Jr. (2001). Is $n^{2}$ worth \$5 &amp; &lt;more&gt;? ` +
				`In Games and Sums Club (ed.), <i>Collected Games</i>, 1–2. Nobody.`,
			"учебник": `Иванов and Сидоров | Иванов, А. Н.; Сидоров, Пётр (1974). <i>Игры</i>. edition 2. javascript:x`,
		} {
			e, err := d.Find(key)
			if err != nil {
				t.Fatalf("%s: %s: %v", form, key, err)
			}
			if got := e.Authors(lang.Language{}) + " | " + e.HTML(lang.Language{}, "", html.EscapeString); got != want {
				t.Errorf("%s:\n got %s\nwant %s", form, got, want)
			}
			if guessed := form == "1251" && key == "учебник"; (e.Warning != "") != guessed {
				t.Errorf("%s: %s has the warning %q", form, key, e.Warning)
			}
		}
		if d.Has("gone") || len(d.faults) > 0 {
			t.Errorf("%s: a comment was read: %v", form, d.faults)
		}
	}
}

func TestEntriesAsToolsExportThem(t *testing.T) {
	d := Read("testdata/exported.bib")
	link := func(address string) string { return `<a href="` + address + `">` + address + "</a>" }
	for key, want := range map[string]string{
		"url":    "Example, Ann (2020). <i>Notes</i>. " + link("https://example.edu/~ann/notes--v2.pdf") + ".",
		"breve":  "Obraztsovskiĭ, A. B. (1960). <i>Chains</i>.",
		"series": "Example, Ann (1998). <i>Sorting</i>. The Craft of Algorithms 3, Third edition. Sample Press.",
		"math":   `Sample, Cy (2006). On $\epsilon$-nets. <i>Trends® in Nets</i>.`,
		"orphan": "Example, Ann (n.d.). <i>Quick heaps</i>. 1–9. | line 5: its crossref conf98 is no entry",
		"scholar": `Martínez, Jørn; Nguyễn, Thị (2014). Fast RPCs at 10$^{\text{6}}$ per second. ` +
			"In <i>Sample Symposium (SS 14)</i>, 3–4. Sample Society.",
		"DBLP:phd/Sample90": "Samplé, François (1990). <i>Trees – a Survey™</i>. PhD thesis, Example University. " +
			link("https://doi.org/10.1000/978-3_5;2-%23"),
		"zotero": "Sample, Cy (2001). <i>When a &lt; b: The best case</i>. Research Report 7, Example Lab. Also at " +
			link("http://example.edu/~cy/x--y") + ". " + link("https://example.edu/~cy/a%20b_c"),
		"MR1": "Primerov, Yu. V.; Obraztsova, Ol′ga (1995). <i>Groups II</i>. Graduate Samples 12, 2nd ed., xii+300. " +
			"Sample Press, Berlin.",
		"odd": `Sample, Cy (2002). <i>The \frobnicate best way</i>. Master’s thesis, Example University. | ` +
			`line 14: \frobnicate in its title is not understood, and is shown as it was typed`,
	} {
		e, err := d.Find(key)
		if err != nil {
			t.Fatal(err)
		}
		warning := strings.TrimPrefix(e.Warning, "testdata/exported.bib: ")
		if got := joined(" | ", e.HTML(lang.Language{}, "", html.EscapeString), warning); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

func TestAFaultCostsOnlyItsEntry(t *testing.T) {
	doubling := "@string{a={xxxxxxxxxx}}" + strings.Repeat("@string{a=a#a}", 60)
	for text, want := range map[string]string{
		"\n\n@book{x, title = {a {b},\n year = 1}":  "a.bib: line 3: the entry x: it ends where a comma",
		"@book{x, title = {a}\n year = 1}":          `a comma or the closing } should be at "year = 1}"`,
		"@book{x, title = “a b”}":                   `should be at "b”}"`,
		"@book{x, year = 1, year = 2}":              "two values of year",
		"@book{x, title = \"a}":                     `its title: its closing " is missing`,
		doubling:                                    "longer than",
		"@book{x, journal = jacm}":                  "no @string defines jacm",
		"@book{x, year = 1}\n@book{X, year = 2000}": "line 2 both define X",
	} {
		d := read(t, text+"\n@book{next, year = 2}")
		e, err := d.Find("x")
		got := fmt.Sprint(err)
		if err == nil {
			got = e.Warning
		}
		if !strings.Contains(got, want) || !d.Has("next") {
			t.Errorf("%.50s: got %s, want %s", text, got, want)
		}
	}
	if _, err := read(t, strings.Repeat(" ", maxFile+1)).Find("x"); !strings.Contains(fmt.Sprint(err), "larger than 20 MB") {
		t.Error(err)
	}
}

func FuzzTextStaysText(f *testing.F) {
	f.Add(sample(f))
	f.Add(`@a{b, author = {, and {} and \ and ~}, url = {http://"><script>}, title = {\'}}`)
	f.Fuzz(func(t *testing.T, text string) {
		entries, _ := parse("a.bib", text, map[string]string{})
		ours := strings.NewReplacer("<i>", "", "</i>", "", `<a href="http`, "", `">http`, "", "</a>", "")
		for _, e := range entries {
			if markup := e.HTML(lang.Language{}, "", html.EscapeString); strings.ContainsAny(ours.Replace(markup), `<>"`) {
				t.Errorf("%q became %s", text, markup)
			}
		}
	})
}
