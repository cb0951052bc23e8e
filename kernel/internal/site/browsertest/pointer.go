//go:build e2e

package browsertest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// first is the JavaScript that finds an element by its selector.
func first(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

// pointOn is the JavaScript that scrolls to an element, and gives the point that lies the given share of the way across it.
func pointOn(find string, across float64) string {
	return fmt.Sprintf(`(element => {
		element.scrollIntoView({block: 'center', behavior: 'instant'});
		const box = element.getBoundingClientRect();
		return [box.left + box.width * %v, box.top + box.height / 2];
	})(%s)`, across, find)
}

func (p *Page) pointOn(find string, across float64) (x, y float64) {
	point := Eval[[2]float64](p, pointOn(find, across))
	return point[0], point[1]
}

// Click clicks an element several times without moving the mouse: twice is a double click.
func (p *Page) Click(selector string, times int) { p.ClickFound(first(selector), times) }

// ClickFound is like Click, for the element that a JavaScript expression finds.
func (p *Page) ClickFound(find string, times int) {
	x, y := p.pointOn(find, 0.5)
	for count := 1; count <= times; count++ {
		p.Do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(count)))
	}
}

// Tap touches an element with a finger, the given share of the way across it.
func (p *Page) Tap(selector string, across float64) {
	x, y := p.pointOn(first(selector), across)
	for _, touch := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: x, Y: y}}},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		_, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, touch)
		p.check(err)
	}
}

// Modifiers of [Page.Press].
const (
	Control = 2
	Shift   = 8
)

// Press presses a key as a keyboard does. Unlike chromedp.KeyEvent, it types no text if the page takes the key.
func (p *Page) Press(key string, code, modifiers int64, text string) {
	for _, event := range []input.DispatchKeyEventParams{{Type: "keyDown", Text: text}, {Type: "keyUp"}} {
		event.Key, event.WindowsVirtualKeyCode, event.Modifiers = key, code, modifiers
		_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, event)
		p.check(err)
	}
}

// Screenshot keeps a picture of the window for a person to look at, if LECTERN_SCREENSHOTS names a folder.
func (p *Page) Screenshot(name string) {
	if dir := os.Getenv("LECTERN_SCREENSHOTS"); dir != "" {
		png, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
		p.check(errors.Join(err, os.WriteFile(filepath.Join(dir, name+".png"), png, 0o666)))
	}
}
