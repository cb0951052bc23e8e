//go:build e2e

package site_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/site"
	"lectern/kernel/internal/site/browsertest"
	"lectern/kernel/internal/testenv"
)

// A reading is one browser on the notes of a desk.
type reading struct {
	desk
	browsertest.Tab
}

func (r reading) open(name string) { r.Go(fileURL(r.path(name))) }

// One browser serves all the steps, since starting it is most of the cost.
func TestReadingInBothBrowsers(t *testing.T) {
	d := deskWith(t, "russian")
	d.check(os.CopyFS(d.path("cases"), os.DirFS("testdata/cases")))
	d.write("cases/broken.nb.go", "// %% [markdown]\n// ```mermaid\n// graph LR\n// a -->\n// ```")
	d.notebook("2-лекция", markedLecture()...)
	d.notebook("4-overfull", markedLecture()[0], code(strings.Repeat("line()\n", 200), ""))
	d.notebook("3-players", prose("# Players\n## Game"), d.drawn(sticks), prose("## Steps"), d.drawn(multiples), prose("## End"))
	d.notebook("5-narrow", markedLecture()[0], code("count()", strings.Repeat("n = 12345\n", 55)),
		markedLecture()[0], prose(strings.Repeat("- An item\n", 45)))
	d.export(site.Options{Sources: []string{d.path("notebooks")}, Out: d.path("notes"), NoRun: true, Slides: true, SpeakerNotes: true})
	d.export(site.Options{Sources: []string{d.path("notebooks")}, Out: d.path("all.html"), NoRun: true, SingleFile: true})
	d.export(site.Options{Sources: []string{d.path("cases")}, Out: d.path("shown"), NoRun: true, KeepGoing: true})
	d.export(site.Options{Sources: []string{filepath.Join(testenv.Root(), "notebooks")}, Out: d.path("course"), NoRun: true, Slides: true, NoCourse: true})

	browsertest.InBoth(t, func(t *testing.T, tab browsertest.Tab) {
		r := reading{desk{t, d.dir}, tab}
		r.Resize(1280, 720)
		for _, step := range []func(){r.formulasAndDiagrams, r.inRussian, r.searchesTheCourse, r.savesTheNotebook, r.oneFile,
			r.followsSlideMarks, r.playsOnSlides, r.tallAndNarrowStaysLegible, r.noSlideIsClipped} {
			step()
		}
	})
}

func (r reading) formulasAndDiagrams() {
	r.open("shown/math-align-numbers.html")
	r.Require(`[...document.querySelectorAll('.katex-tag')].map(tag => tag.innerText.replace(/[\s\u200b]/g, '')).join('') == '(1)'`)
	r.Require(`![...document.querySelectorAll('.katex [aria-hidden] *')].some(part => getComputedStyle(part, '::before').content.includes('counter'))`)
	r.open("shown/math-enclose.html")
	r.Require(`(box => box.width > 15 && box.width < 60)(document.querySelector('.mathjax svg').getBoundingClientRect())`)
	r.open("shown/mermaid.html")
	r.Await(`document.querySelector('.diagram img')?.naturalWidth > 50 && !document.querySelector('.diagram pre')`)
	r.open("shown/broken.html")
	r.Await(`document.querySelector('.diagram .error')?.innerText.includes('cannot be drawn: Parse error')`)
}

// find searches, and returns the text of the results.
func (r reading) find(words string) string {
	r.Await(`document.querySelector('.find')`)
	r.Click(".find", 1)
	r.Await(`window.lecternIndex && document.activeElement.type == 'search'`)
	r.Type(words)
	r.Await(fmt.Sprintf(`document.activeElement.value == %q && document.querySelector('.search a mark')`, words))
	return r.Text(`document.querySelector('.search ol').innerText`)
}

// arrivesAt follows the best result, and waits to see a marked match with the given text.
func (r reading) arrivesAt(page, text string) {
	r.Type(browsertest.Enter)
	r.Await(fmt.Sprintf(`location.pathname.endsWith(%q) && [...document.querySelectorAll('.hit, .found')].some(mark =>
		(mark.dataset.text ?? mark.textContent).includes(%q) && mark.checkVisibility() &&
		(box => box.top > 50 && box.bottom < innerHeight)(mark.getBoundingClientRect()))`, page, text))
}

func (r reading) inRussian() {
	r.open("notes/index.html")
	r.find("остатками")
	r.Require(`document.querySelector('.search [role=status]').innerText == 'Найдено разделов: 2'`)
	r.Require(`[...document.querySelectorAll('.search mark')].map(mark => mark.innerText).sort().join() == 'Остаток,остатки'`)
	r.open("notes/index.html")
	r.find("спрятанная спичка")
	r.arrivesAt("1-nim.html", "спрятанные")
	r.Require(`!document.querySelector('.solution').open && document.querySelector('.copy').textContent == 'Копировать'`)
	r.Click(".solution summary", 1)
	r.Await(`document.querySelector('.solution').innerText.includes('Секрет')`)
}

func (r reading) searchesTheCourse() {
	r.open("course/index.html")
	if found := r.find("1/425"); !strings.Contains(found, "By counting") || strings.Contains(found, `\frac`) {
		r.Errorf("1/425 finds %s", found)
	}
	r.arrivesAt("02-cards-and-dice.html", "1/425")
	r.find("markov.Chain.After")
	r.Type(browsertest.Enter)
	r.Await(`location.pathname.endsWith('lib.markov.html') && document.querySelector(':target')?.innerText.includes(') After(')`)
	r.expect(r.find("Grundy?"), "Sprague")
	r.open("course/index.html")
	r.find(`"linearity of expectation"`)
	r.arrivesAt("03-empty-boxes.html", "inearity of expectation")

	// No comment of the library is so long that the browser has to wrap it.
	r.open("course/lib.markov.html")
	r.Require(`(comments => comments.length > 20 && comments.every(comment => new Set([...comment.getClientRects()].map(line => line.top)).size == 1))
		([...document.querySelectorAll('pre i')].filter(comment => /(^|\n)\t*$/.test(comment.previousSibling?.textContent ?? '') && !comment.textContent.trim().includes('\n')))`)
}

func (r reading) savesTheNotebook() {
	saved := filepath.Join(r.Downloads(), "2-лекция.ipynb")
	r.open("notes/2-лекция.html")
	r.Click("a[download]", 1)
	want := r.files("notes")["2-лекция.ipynb"]
	for deadline := time.Now().Add(90 * time.Second); ; time.Sleep(50 * time.Millisecond) {
		if got, err := os.ReadFile(saved); string(got) == want && want != "" {
			break
		} else if time.Now().After(deadline) {
			r.Fatalf("saved %q, %v", got, err)
		}
	}
	r.Require(`location.pathname.endsWith('.html')`)
}

func (r reading) oneFile() {
	r.open("all.html")
	r.Await(`document.querySelector('.diagram img')?.naturalWidth`)
	r.Require(`[...document.querySelectorAll('.side ul a')].filter(link => link.checkVisibility()).map(link => link.innerText).join() ==
		'Ним-сумма,Доказательство теоремы 1.1,Литература'`)
	r.find("1/425")
	r.arrivesAt("all.html", "1/425")
}

func markedLecture() (cells []*notebook.Cell) {
	for _, c := range [][2]string{{"slide", "# First"}, {"fragment", "Later"}, {"notes", "Whisper $x^2$"}, {"skip", "Skipped"},
		{"subslide", "Below"}, {"-", "too"}, {"slide", "Last [back](#First)"}} {
		cell := prose(c[1])
		cell.Metadata = notebook.Metadata{"slideshow": fmt.Appendf(nil, `{"slide_type": %q}`, c[0])}
		cells = append(cells, cell)
	}
	return cells
}
