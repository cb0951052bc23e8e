//go:build e2e

package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestOverwritingAnUpdateInJupyterLab(t *testing.T) {
	m := newMachine(t)
	publish := func(edges string, topics ...string) {
		script := "// %% [markdown]\n// # Fruit\n\n// %%\nvar edges = " + edges + "\n"
		for _, topic := range topics {
			script += "\n// %% [markdown]\n// ## " + topic + "\n\n// %%\n// your code\n"
		}
		m.write("../fruit.nb.go", script)
		m.run("lectern", "convert", "../fruit.nb.go", "-o", "../graphs/notebooks/fruit.ipynb")
	}
	m.run("lectern", "new", "../graphs", "--empty", "--module", "example.edu/graphs")
	publish("1", "Apples", "Pears")
	m.run("lectern", "new", "../mine", "--from", "../graphs")
	m.course = filepath.Join(m.dir, "mine")
	const name = "notebooks/fruit.ipynb"
	l := openLab(m, name)
	answer := func(cell, text string) {
		evaluate[bool](l, "(book.widgets["+cell+"].model.sharedModel.setSource('"+text+"'), true)")
	}
	answer("1", "var edges = 2")
	answer("3", "apples := 3")
	l.menu("docmanager:save")

	publish("5", "Warmup", "Apples", "Pears")
	m.run("lectern", "update")
	answer("5", "pears := edges")
	// Jupyter tells a changed file by its time, to within half a second.
	m.await("a later save", patience, func() bool {
		m.write(name, m.text(name))
		return evaluate[bool](l, "Date.now() - Date.parse(panel.context.contentsModel.last_modified) > 2000")
	})
	evaluate[bool](l, "(window.saving = panel.context.save(), true)")
	l.do(chromedp.Click(chromedp.CSS(".jp-Dialog .jp-mod-warn")))
	evaluate[bool](l, "window.saving.then(() => true)")
	if strings.Contains(m.text(name), "Warmup") {
		t.Fatal("the tab did not save over the update")
	}

	if said := m.run("lectern", "update"); !strings.Contains(said, "brought again") {
		t.Error(said)
	}
	evaluate[bool](l, "panel.context.revert().then(() => true)")
	l.awaitPage(`book.node.innerText.includes("The lecturer's version")`)
	l.screenshot("updated")
	var cells []string
	for _, cell := range m.read(name).Cells[2:] {
		cells = append(cells, cell.Source)
	}
	const want = "var edges = 2|## Warmup|// your code|## Apples|apples := 3|## Pears|pears := edges"
	if got := strings.Join(cells, "|"); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	l.menu("docmanager:save")
	if said := m.run("lectern", "update"); !strings.Contains(said, "is up to date") {
		t.Error(said)
	}
}
