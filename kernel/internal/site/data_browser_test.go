//go:build e2e

package site_test

import (
	"testing"

	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/site/browsertest"
	"lectern/kernel/internal/testenv"
	"lectern/lib/show"
)

type tree struct {
	left, right *tree
	key         int
}

// rotation turns a chain of three into a balanced tree, by way of a state that is no tree.
func rotation() {
	show.Value("<b>grid</b>", [][]int{{1, 2}, {3, 4}}, "</script>'")
	show.Animate("Rotation", func() {
		root := &tree{key: 1, right: &tree{key: 2}}
		middle := root.right
		for _, change := range []func(){
			func() {}, func() { middle.right = &tree{key: 3} }, func() { middle.left = root }, func() { root.right, root = nil, middle },
		} {
			change()
			show.Value("", show.Named("root", root))
		}
	})
}

func TestStoredPicturesOfData(t *testing.T) {
	d := storedDesk(t)
	tour, err := notebook.Read(testenv.Root() + "/notebooks/00-tour.ipynb")
	d.check(err)
	cells := []*notebook.Cell{prose("# Data"), d.drawn(rotation)}
	for _, cell := range tour.Cells {
		if cell.ID == "watch-trace" {
			cells = append(cells, cell)
		}
	}
	d.notebook("3-data", cells...)
	d.export(d.options())
	browsertest.InBoth(t, func(t *testing.T, tab browsertest.Tab) {
		tab.Go(fileURL(d.path("notes/3-data.html")))
		const places = `[...document.querySelectorAll('.lf [data-thing*=tree]')].sort((a, b) => a.dataset.thing < b.dataset.thing ? -1 : 1)
			.map(g => g.transform.baseVal.getItem(0).matrix).map((at, _, all) => [at.e, at.f].map((n, i) =>
			new Set(all.map(other => [other.e, other.f][i]).filter(m => m < n)).size).join('')).join(' ')`
		for step, want := range []string{"00 11", "00 11 22", "00 11 22", "01 10 21"} { // each node's column and level
			if got := tab.Text(places); got != want {
				t.Errorf("at step %d the nodes are at %s, want %s", step, got, want)
			}
			tab.Click(".lf-next", 1)
		}
		d.expect(tab.Text(`(still => still.innerText + still.querySelector('svg').ariaLabel)(document.querySelector('.ld-still'))`),
			"<b>grid</b>", `(2) = "</script>'"`, "[[1 2], [3 4]]")
		tab.Click(".ld-controls > button:nth-child(2)", 4)
		d.expect(tab.Text(`document.querySelector('.ld svg').ariaLabel + document.querySelector('.ld .ld-now').textContent`), "ball=0", "box=2", "load[box]++")
	})
}
