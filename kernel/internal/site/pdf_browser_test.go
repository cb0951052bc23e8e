//go:build e2e

package site_test

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"rsc.io/pdf"

	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/site"
	"lectern/kernel/internal/testenv"
)

// The pages are read back by Poppler, which shares nothing with the code that numbers them.
func TestAPDF(t *testing.T) {
	d, pdftotext := deskWith(t, "russian"), testenv.Need(t, "pdftotext")
	testenv.Need(t, "chromium")
	cells := []*notebook.Cell{prose("# Long")}
	for i := range 12 {
		cells = append(cells, prose(fmt.Sprintf("## Part%d\n%s\n\n> [!EXERCISE]\n> Task%[1]d.", i, strings.Repeat("Words. ", 90+37*i))),
			code(strings.Repeat("step()\n", 12)+fmt.Sprintf("code%d()", i), ""))
	}
	d.notebook("2-long", cells...)
	options := d.options()
	options.Out = d.path("out/book.pdf")
	d.export(options)
	text, err := exec.Command(pdftotext, "-layout", options.Out, "-").Output()
	d.check(err)
	pages := strings.Split(string(text), "\f")
	pageOf := func(pattern string) int {
		return 2 + slices.IndexFunc(pages[1:], regexp.MustCompile(pattern).MatchString)
	}
	headings := []string{"Ним-сумма", "Литература", "Long"}
	for i := range 12 {
		headings = append(headings, fmt.Sprint("Part", i))
		if task, code := pageOf(fmt.Sprintf(`Task%d\.`, i)), pageOf(fmt.Sprintf(`code%d\(`, i)); task != code || task < 2 {
			t.Errorf("exercise %d is on page %d, and its code on %d", i, task, code)
		}
	}
	bookmarks := bookmarksOf(d, options.Out)
	for _, heading := range headings {
		listed := regexp.MustCompile(heading + ` +(\d+)`).FindStringSubmatch(pages[0])
		if want := strconv.Itoa(pageOf(`(?m)^ *` + heading + `$`)); listed == nil || listed[1] != want || !slices.Contains(bookmarks, heading) {
			t.Errorf("%s is on page %s; the contents say %q, and the bookmarks are %q", heading, want, listed, bookmarks)
		}
	}
	d.expect(string(text), "Теорема 1.1", "Секрет.", "две спички")
	if strings.Contains(string(text), "graph LR") || len(d.files("out")) != 1 {
		t.Error("the diagram is not drawn, or files are left")
	}
}

func TestNothingIsCutAtTheMargin(t *testing.T) {
	d, pdftotext := emptyDesk(t), testenv.Need(t, "pdftotext")
	testenv.Need(t, "chromium")
	head, rule, row, sum := "| n |", "|---|", "| n! |", "0"
	for n, factorial := 1, 1; n <= 20; n++ {
		factorial *= n
		head, rule, row = fmt.Sprint(head, n, "|"), rule+"---|", fmt.Sprint(row, factorial, "|")
		sum += fmt.Sprint(" + ", 1000+n)
	}
	boxes := func(cells ...*notebook.Cell) map[string][2]float64 { // the left and right edge of each word
		d.notebook("1-wide", append([]*notebook.Cell{prose("# Wide\nOrdinary text.")}, cells...)...)
		d.export(site.Options{Sources: d.options().Sources, Out: d.path("wide.pdf"), NoRun: true})
		words, err := exec.Command(pdftotext, "-bbox", d.path("wide.pdf"), "-").Output()
		d.check(err)
		edges := map[string][2]float64{}
		for _, m := range regexp.MustCompile(`xMin="(\S+)" \S+ xMax="(\S+)" [^>]+>(.*)</word>`).FindAllSubmatch(words, -1) {
			left, _ := strconv.ParseFloat(string(m[1]), 64)
			right, _ := strconv.ParseFloat(string(m[2]), 64)
			edges[string(m[3])] = [2]float64{left, right}
		}
		return edges
	}
	usual, wide := boxes(), boxes(prose(head+"\n"+rule+"\n"+row), prose("$$"+sum+"$$ {#eq-long}"))
	const rightMargin = (210 - 18) * 72 / 25.4
	for _, word := range []string{"2432902008176640000", "1020", "(1.1)"} {
		if edges, found := wide[word]; !found || edges[1] > rightMargin+1 {
			t.Errorf("%s is at %v", word, edges)
		}
	}
	if wide["Ordinary"] != usual["Ordinary"] || usual["Ordinary"][1] == 0 || wide["1020"][1] > wide["(1.1)"][0] {
		t.Errorf("the text has changed its size, or the formula runs into its number: %v", wide)
	}
}

func TestThePDFsOfTheManual(t *testing.T) {
	d := manualDesk(t)
	testenv.Need(t, "chromium")
	d.follow("pdf.md")
	text, err := exec.Command(testenv.Need(t, "pdftotext"), d.path("handout.pdf"), "-").Output()
	d.check(err)
	if d.expect(string(text), "Write the sizes in binary."); strings.Contains(string(text), "second player") {
		t.Error("the handout has the answer")
	}
}

func bookmarksOf(d desk, path string) (titles []string) {
	data, err := os.ReadFile(path)
	d.check(err)
	document, err := pdf.NewReader(strings.NewReader(string(data)), int64(len(data)))
	d.check(err)
	for todo := document.Outline().Child; len(todo) > 0; todo = append(todo[1:], todo[0].Child...) {
		titles = append(titles, todo[0].Title)
	}
	return titles
}
