//go:build e2e

package browsertest

import (
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"lectern/kernel/internal/testenv"
)

// violations lists what axe finds against WCAG 2.2 AA. It adds what axe cannot see: whatever looks or acts like
// a control, but is out of the keyboard's reach.
const violations = `axe.run({runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'], preload: false,
	resultTypes: ['violations']}).then(({violations}) => {
	const controls = 'a[href], button, input, select, summary, label, [tabindex]';
	const looksClickable = e => e && getComputedStyle(e).cursor == 'pointer';
	const forMouseOnly = [...document.body.querySelectorAll('*')].filter(e => e.checkVisibility() &&
		(e.onclick && !e.querySelector(controls) || looksClickable(e) && !looksClickable(e.parentElement)) &&
		!e.closest(controls));
	return [
		...violations.flatMap(({id, nodes}) => nodes.slice(0, 5).map(node => [id, node.html, node.failureSummary].join('\n'))),
		...forMouseOnly.slice(0, 5).map(e => 'only for the mouse\n' + e.cloneNode().outerHTML),
	];
})`

// Audit checks the page as it now is with axe-core, in the light theme and in the dark one.
func (p *Page) Audit() {
	p.t.Helper()
	axe, err := os.ReadFile(filepath.Join(testenv.Root(), "web/node_modules/axe-core/axe.min.js"))
	if err != nil {
		testenv.Missing(p.t, "axe-core is not installed: make web/node_modules")
	}
	if !Eval[bool](p, `'axe' in window`) {
		Eval[bool](p, string(axe)+";true")
	}
	for _, theme := range []string{"dark", "light"} {
		_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}})
		p.check(err)
		p.Text(`document.getAnimations().forEach(motion => motion instanceof CSSTransition && motion.finish())`)
		for _, found := range Eval[[]string](p, violations) {
			p.t.Errorf("on %s, in the %s theme: %.700s", p.Text("location.href"), theme, found)
		}
	}
}
