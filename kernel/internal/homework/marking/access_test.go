//go:build e2e

package marking

import (
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestMarkingAndFeedbackAreAccessible(t *testing.T) {
	c := newCourse(t)
	address, _ := c.start()
	p := c.open(address)
	p.shows(".who", "Odile Quill")
	p.press("3" + kb.Tab + "Why?" + kb.Enter)
	p.shows(".answer", "By symmetry.")
	p.press("35" + kb.Enter)
	p.shows(".notice", "has only 4 points")
	p.Audit()
	p.Resize(375, 500) // so that the question scrolls
	p.Audit()
	p.Resize(1200, 750)
	p.press("2" + kb.Enter)
	p.saved()
	p.choose(".tabs", "Class")
	p.Audit()
	p.choose(".students", "Choose")
	p.shows(".versions", "Second try.")
	p.Audit()

	for _, page := range []string{"feedback/s1.html", "feedback/s3.html", "summary.html", "marking.html"} {
		p.Go("file://" + filepath.Join(c.Out, page))
		p.Audit()
	}
}
