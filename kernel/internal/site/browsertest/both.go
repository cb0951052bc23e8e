//go:build e2e

package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A Tab is what a test can do in either browser.
type Tab interface {
	Go(address string)
	Resize(width, height int64)
	Text(expression string) string
	Require(condition string)
	Await(condition string)
	Click(selector string, times int)
	// Type presses keys, which are letters or those of the constants below.
	Type(keys string)
	// Downloads returns the folder in which files are saved.
	Downloads() string
}

// The keys that are no letters, as WebDriver spells them.
const (
	Enter    = "\ue007"
	Right    = "\ue014"
	PageDown = "\ue00f"
	Down     = "\ue015"
)

// InBoth runs a test in Chromium, where the browser must not complain either, and then in Firefox.
func InBoth(t *testing.T, test func(*testing.T, Tab)) {
	t.Run("Chromium", func(t *testing.T) {
		page := Open(t)
		test(t, page)
		if complaints := page.Complaints(); len(complaints) > 0 {
			t.Errorf("the browser complained: %q", complaints)
		}
	})
	t.Run("Firefox", func(t *testing.T) { test(t, OpenFirefox(t)) })
}

// Text returns the value of a JavaScript expression or promise, as a string.
func (p *Page) Text(expression string) string {
	p.t.Helper()
	return Eval[string](p, "Promise.resolve("+expression+").then(String)")
}

// Type implements [Tab].
func (p *Page) Type(keys string) {
	names := strings.NewReplacer(Enter, kb.Enter, Right, kb.ArrowRight, Down, kb.ArrowDown, PageDown, kb.PageDown)
	p.Do(chromedp.KeyEvent(names.Replace(keys)))
}

// Downloads implements [Tab].
func (p *Page) Downloads() string {
	dir := p.t.TempDir()
	_, err := chromedp.Call(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	p.check(err)
	return dir
}

// Downloads implements [Tab].
func (f *Firefox) Downloads() string { return f.downloads }

// Type implements [Tab].
func (f *Firefox) Type(keys string) {
	var actions []object
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	f.perform("key", actions)
}

// Click implements [Tab].
func (f *Firefox) Click(selector string, times int) {
	var x, y float64
	_, err := fmt.Sscanf(f.Text(pointOn(first(selector), 0.5)), "%g,%g", &x, &y)
	f.check(err)
	actions := []object{{"type": "pointerMove", "x": int(x), "y": int(y)}}
	for range times {
		actions = append(actions, object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
	}
	f.perform("pointer", actions)
}

func (f *Firefox) perform(device string, actions []object) {
	f.t.Helper()
	f.check(f.call("input.performActions", object{"context": f.tab, "actions": []object{{"type": device, "id": device, "actions": actions}}}, new(any)))
}
