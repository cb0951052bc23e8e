//go:build e2e

package site_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"lectern/kernel/internal/site/browsertest"
)

func (r reading) openDeck(name string) {
	r.open(name)
	r.Await(`window.Reveal?.isReady()`)
}

func (r reading) slideShows(text string) {
	r.Await(fmt.Sprintf(`[...Reveal.getCurrentSlide().querySelectorAll('.sheet :is(h1, p)')]
		.filter(text => text.checkVisibility({visibilityProperty: true})).map(text => text.textContent).join(' ') == %q`, text))
}

func (r reading) followsSlideMarks() {
	r.open("notes/2-лекция.html")
	r.Click(`.over a[href$=".slides.html"]`, 1)
	r.Await(`window.Reveal?.isReady()`)
	r.slideShows("First")
	r.Require(`Reveal.getTotalSlides() == 3 && /Whisper.*<math/.test(Reveal.getSlideNotes()) && !document.querySelector('.slides').textContent.includes('Skipped')`)
	r.Type(browsertest.Right)
	r.slideShows("First Later")
	r.Type(browsertest.Down)
	r.slideShows("Below too")
	r.Type(browsertest.Right)
	r.slideShows("Last back")
	r.Click(".present .sheet a", 1)
	r.Await(`Reveal.getIndices().h == 0 && !Reveal.getIndices().v`)

	// The speaker's window answers only if its script has run, which the page's policy must allow.
	r.Require(`(window.open = (open => (...args) => window.speaker = open(...args))(window.open.bind(window)))`)
	r.Require(`(addEventListener('message', ({data}) => window.connected ||= /"connected"/.test(data)), true)`)
	r.Type("s")
	r.Await(`window.connected && speaker.document.querySelector('.speaker-controls-notes')?.textContent.includes('Whisper')`)
	r.Require(`(speaker.close(), true)`)
}

func (r reading) playsOnSlides() {
	r.openDeck("notes/3-players.slides.html")
	goTo := func(selector string) {
		r.Require(fmt.Sprintf(`(Reveal.slide(Reveal.getIndices(document.querySelector(%q).closest('section')).h), true)`, selector))
	}
	goTo(".lg")
	r.Click(".lg-move", 1)
	r.Await(`document.querySelectorAll('.present .lg-stick').length == 12`)
	goTo(".lf")
	r.Click(".lf-next", 1)
	r.Await(`document.querySelector('.present .lf-line')?.innerText.endsWith(' 2')`)
	r.Type(browsertest.Right) // the player has the keys now
	r.Await(`document.querySelector('.present .lf-line')?.innerText.endsWith(' 3')`)
	r.Require(`(window.before = Reveal.getIndices().h, document.querySelector('.present input[type=range]').focus(), true)`)
	r.Type(browsertest.PageDown) // from a clicker
	r.Await(`Reveal.getIndices().h == before + 1`)
	r.Require(`document.querySelector('.lf-line').textContent.endsWith(' 3')`)
}

func (r reading) tallAndNarrowStaysLegible() {
	r.openDeck("notes/5-narrow.slides.html")
	if faults := r.Text(clipped); faults != "" {
		r.Error(faults)
	}
}

// clipped visits each slide, as it comes and then with its hints and answers open. It lists what lies outside
// the slide, scrolls, or is too small to read.
const clipped = `(async () => {
	const faults = [];
	for (const [i, slide] of Reveal.getSlides().entries()) {
		Reveal.slide(i);
		const folds = slide.querySelectorAll('.sheet :is(.hint, .solution)');
		for (const open of folds.length ? [false, true] : [false]) {
			for (const fold of folds) fold.open = open;
			for (let frames = open ? 4 : 0; frames > 0; frames--) await new Promise(requestAnimationFrame);
			const zoom = slide.querySelector('.content').style.zoom;
			if (zoom < 0.8) faults.push((i + 1) + ': zoom ' + zoom);
			for (const part of slide.querySelectorAll('.sheet :is(h1, h2, h3, p, li, pre, img, table, button, input, div, .katex-display)')) {
				const box = part.getBoundingClientRect(), style = getComputedStyle(part);
				const isOutside = box.left < 0 || box.top < 0 || box.right > 1280.5 || box.bottom > 720.5;
				const scrolls = style.overflowX != 'visible' && part.scrollWidth > part.clientWidth + 2 || style.overflowY == 'auto' && part.scrollHeight > part.clientHeight + 2;
				if (box.width > 1 && (isOutside || scrolls) && part.checkVisibility()) faults.push((i + 1) + ': ' + part.localName + '.' + part.className);
			}
		}
	}
	return faults.join('; ');
})()`

func (r reading) noSlideIsClipped() {
	r.openDeck("notes/4-overfull.slides.html")
	r.expect(r.Text(clipped), "1: div.frame")
	decks, _ := filepath.Glob(r.path("course/*.slides.html"))
	if len(decks) < 15 {
		r.Fatalf("%d decks", len(decks))
	}
	for _, deck := range decks {
		r.openDeck("course/" + filepath.Base(deck))
		if faults := r.Text(clipped); faults != "" {
			r.Errorf("%s: %s", filepath.Base(deck), faults)
		}
		page, err := os.ReadFile(deck) // no output is lost on the way to the slides
		r.check(err)
		r.Require(fmt.Sprintf(`Reveal.getTotalSlides() > 10 && document.querySelectorAll('.sheet :is(.rich, .out):not(.continues)').length == %d`,
			len(output.FindAll(page, -1))))
	}
}

var output = regexp.MustCompile(`<(?:div class="rich |pre class="out)`)
