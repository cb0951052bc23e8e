//go:build e2e

package site_test

import (
	"fmt"
	"strings"
	"testing"

	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/site/browsertest"
)

// replies has, for each key, what readers type by how the verdict must start.
var replies = []struct {
	key   []string
	typed map[string]string
}{
	{[]string{"[x] `1/425` Yes.", "[ ] `1/169` Put back."}, map[string]string{
		"Right. Yes.": "1/425|2 / 850|−1/−425|0.00235|0,00235|.00235|2.35e-3|2,35E-3|2.35×10^-3|0.235%|0,235 %|0.002353| = 1/425.0|" +
			"0.002352941176470588|0.0023529411764705885",
		"Not yet. Put back.": "1/169|0.00592",
		"Not yet.":           "1/426|425|0|0.0|1|-1/425|0.235|0.00237|0.002350|0.003|0.00235%|235/100000",
		"Be more exact":      "0.002|0.0024|0.2%|2e-3|0.002352",
		"Type one number":    "| |.|-|1/0|1/425/1|1 1/2|1/425x|0x10|1e9999|1.2.3|1,2,3|1/4%|Infinity|2^10",
	}},
	{[]string{"[x] `1024`"}, map[string]string{
		"Right.": "1024|1 024|1024.0|+1024|2048/2|1.024e3|01024|1,024.0", "Not yet.": "1023|1020|1000|1024.4|1.024|-1024",
		"Be more exact": "1.02e3", "That comma": "1,024",
	}},
	{[]string{"[x] `9007199254740993`"}, map[string]string{"Right.": "9,007,199,254,740,993", "Not yet.": "9007199254740992"}},
	{[]string{"[x] `201/2`"}, map[string]string{"Right.": "100.5", "Be more exact": "100|101", "Not yet.": "100.4|102"}},
	{[]string{"[x] `2/3`"}, map[string]string{"Right.": "0.667|66.7%", "Be more exact": "0.666|0.67|67%", "Not yet.": "1|0.6|0.668"}},
	{[]string{"[x] `0.5073`", "[ ] `1/2` Half."}, map[string]string{
		"Right.": "0.507|0.507297|50.73%", "Not yet. Half.": "0.5|50%", "Be more exact": "0.51", "Not yet.": "0.5075|0.509",
	}},
	{[]string{"[x] `9996/10000`", "[ ] `9997/10000` Near."}, map[string]string{"Be more exact": "1.00", "Not yet. Near.": "0.9997"}},
	{[]string{"[x] `-23 ± 2`"}, map[string]string{"Right.": "-21|−25|-45/2", "Not yet.": "-20.99|23|-20"}},
}

func TestQuestionsInABrowser(t *testing.T) {
	d := newDesk(t)
	cells := []*notebook.Cell{prose("# Numbers")}
	for i, r := range replies {
		cells = append(cells, question(fmt.Sprint("Question ", i), r.key...))
	}
	d.notebook("1-numbers", cells...)
	d.notebook("2-both", prose("# Both"), question("Which?"+choices, "[ ] `a` Not $y$.", "[x] `b`"), question("Half?", "[x] `1/2`"),
		prose("It is a half."))
	d.notebook("3-russian", prose("---\nlang: ru\n---\n# Числа"), question("Сколько?", "[x] `1.618`"))
	options := d.options()
	options.Slides = true
	d.export(options)
	browsertest.InBoth(t, func(t *testing.T, tab browsertest.Tab) {
		reply := func(question int, typed string) string {
			return tab.Text(fmt.Sprintf(`(form => (form[0].value = %q, form.requestSubmit(), form.lastChild.innerText))
				(document.querySelectorAll('.question form')[%d])`, typed, question))
		}
		tab.Go(fileURL(d.path("notes/1-numbers.html")))
		for i, r := range replies {
			for want, all := range r.typed {
				for typed := range strings.SplitSeq(all, "|") {
					got := strings.TrimSpace(reply(i, typed))
					if got != want && (strings.HasSuffix(want, ".") || !strings.HasPrefix(got, want)) {
						t.Errorf("%q for %s: got %q, want %s", typed, r.key[0], got, want)
					}
				}
			}
		}
		tab.Go(fileURL(d.path("notes/3-russian.html")))
		if got := strings.TrimSpace(reply(0, "1,618")); got != "Верно." {
			t.Errorf("in Russian, got %q", got)
		}

		tab.Go(fileURL(d.path("notes/2-both.html")))
		const verdict = `document.querySelector('.verdict')`
		tab.Click(".question button", 1)
		tab.Require(verdict + `.innerText == 'Choose an answer first.'`)
		tab.Click("[data-choice=a] label", 1)
		tab.Type(browsertest.Enter)
		tab.Require(verdict + `.matches('[data-verdict=wrong]:has(.katex)') && !document.querySelector('.solved')`)
		tab.Type(browsertest.Down)
		tab.Require(verdict + `.innerText == ''`)
		tab.Type(browsertest.Enter)
		tab.Require(`document.querySelector('.side [aria-current] .ticks').ariaLabel == 'Self-checks solved: 1 of 2'`)

		tab.Go(fileURL(d.path("notes/2-both.slides.html")))
		tab.Await(`window.Reveal?.isReady() && document.querySelectorAll('.slides .solved').length == 1`)
		tab.Require(`(Reveal.slide(Reveal.getTotalSlides() - 2), !Reveal.getCurrentSlide().innerText.includes('a half'))`)
		tab.Click(".present .reply input", 1)
		tab.Type("1 / 2" + browsertest.Enter)
		tab.Await(`document.querySelector('.present .solved') && !Reveal.isPaused()`)
		tab.Go(fileURL(d.path("notes/index.html")))
		tab.Await(`document.querySelector('.contents [href="2-both.html"] .ticks')?.textContent == '✓ 2/2'`)
	})
}
