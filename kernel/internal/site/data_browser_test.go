//go:build e2e

package site_test

import (
	"math/rand/v2"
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

type chain struct {
	next  *chain
	trees []*tree
}

// muddle links nodes and slices at random, as a student's bug may.
func muddle(seed uint64) {
	random := rand.New(rand.NewPCG(seed, 0))
	trees, chains, grid := make([]*tree, 6), make([]*chain, 4), map[int][]int{}
	show.Animate("Muddle", func() {
		for key := range 60 {
			t, c := &trees[random.IntN(6)], &chains[random.IntN(4)]
			otherTree, otherChain := trees[random.IntN(6)], chains[random.IntN(4)]
			switch move := random.IntN(7); {
			case *t == nil || move == 0:
				*t = &tree{key: key}
			case *c == nil || move == 1:
				*c = &chain{next: *c}
			case move == 2:
				(*t).left = otherTree
			case move == 3:
				(*t).right = otherTree
			case move == 4:
				(*c).next, (*c).trees = otherChain, append((*c).trees, otherTree)
			default:
				grid[key%3] = append(grid[random.IntN(3)], key)
			}
			show.Value("", trees[0], trees[1], trees[2], chains, grid)
		}
	})
}

func TestNoBoxCoversAnother(t *testing.T) {
	page, d := browsertest.Open(t), storedDesk(t)
	cells := []*notebook.Cell{prose("# Muddles")}
	for seed := range uint64(10) {
		cells = append(cells, d.drawn(func() { muddle(seed) }))
	}
	d.notebook("3-muddles", cells...)
	d.export(d.options())
	page.Go(fileURL(d.path("notes/3-muddles.html")))
	got := page.Text(`[...document.querySelectorAll('.lf')].flatMap((player, seed) => Array.from({length: 60}, (_, step) => {
		const cells = [...player.querySelectorAll('.ld-cell')].map(cell => [cell.closest('[data-thing]'), cell.getBoundingClientRect()]);
		const covers = ([a, r], [b, s]) => a !== b && r.left < s.right - 3 && s.left < r.right - 3 && r.top < s.bottom - 3 && s.top < r.bottom - 3;
		const covered = cells.find(one => cells.some(other => covers(one, other)));
		player.querySelector('.lf-next').click();
		return covered ? seed + '/' + step + ' ' + covered[0].dataset.thing : cells.length ? '' : 'nothing';
	})).filter(Boolean).slice(0, 9) + ' of ' + document.querySelectorAll('.lf').length`)
	if got != " of 10" {
		t.Errorf("by seed and step, these are covered: %s", got)
	}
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
