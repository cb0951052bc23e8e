package site_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/site"
	"lectern/kernel/internal/testenv"
)

// follow runs the commands of the manual's pages.
func (d desk) follow(pages ...string) {
	for _, page := range pages {
		for line := range strings.Lines(strings.Join(testenv.Blocks(d, "docs/"+page, "sh"), "")) {
			if !strings.Contains(line, "--watch") { // it has tests of its own
				cmd := exec.Command("sh", "-c", line)
				cmd.Dir, cmd.Env = d.dir, append(os.Environ(), "PATH="+filepath.Dir(testenv.Lectern(d))+":"+os.Getenv("PATH"))
				d.run(cmd)
			}
		}
	}
}

// manualDesk holds the examples of the manual.
func manualDesk(t *testing.T) desk {
	d := emptyDesk(t)
	cells := []*notebook.Cell{prose("# Nim\n[next](8-slides.nb.go)")}
	for _, source := range testenv.Blocks(t, "docs/writing.md", "markdown") {
		cells = append(cells, prose(source))
	}
	d.notebook("07-nim", append(cells, code(testenv.Blocks(t, "docs/writing.md", "go")[1], "bars", "skip-execution"))...)
	d.write("notebooks/heaps.svg", dot)
	d.write("notebooks/references.bib", testenv.Blocks(t, "docs/writing.md", "bibtex")[0])
	d.write("notebooks/index.md", testenv.Blocks(t, "docs/notes.md", "markdown")[0])
	d.write("notebooks/8-slides.nb.go", testenv.Blocks(t, "docs/slides.md", "go")[0])
	d.notebook("russian", prose(testenv.Blocks(t, "docs/languages.md", "markdown")[0]))
	d.write("language-de.json", testenv.Blocks(t, "docs/languages.md", "json")[0])
	d.notebook("9-german", prose("---\nlang: de\n---\n> [!THEOREM]\n> \"Nim\""))
	return d
}

func TestTheManual(t *testing.T) {
	d := manualDesk(t)
	d.follow("notes.md", "writing.md", "slides.md")
	if report := d.export(site.Options{Sources: d.options().Sources, Out: d.path("again"), NoRun: true}); len(report.Warnings) > 0 {
		t.Error(report.Warnings)
	}
	files := d.files(".")
	d.expect(files["notes/07-nim.html"]+files["nim.html"], `<a href="8-slides.html">next`, "<a>next</a>")
	d.expect(d.read(files["notes/07-nim.html"]), "Theorem 7.1 (Bouton).", "Every move breaks (7.1),", "Theorem 7.1 is more than a century old (Bouton 1901, p. 35).",
		"The second player, since", "See Figure 7.1, Table 7.1 and Endgames, or exercise 7.1.", "Figure 7.2. The heaps at the start.")
	d.expect(d.read(files["notes/index.html"]), "Games and sums", "Autumn term")
	d.expect(files["notes/8-slides.slides.html"], `data-slide="slide"`, `data-slide="fragment"`)
	d.expect(files["lecture/8-slides.slides.html"], `data-slide="notes"`)
	d.expect(d.read(files["notes/russian.html"]), "Теорема 1 (Бутон). Позиция «проигрышна», если")
	d.expect(d.read(files["notes/9-german.html"]), "Kapitel 9", "Satz 9.1. „Nim“")
}
