//go:build e2e

package marking

import (
	"bufio"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"lectern/kernel/internal/site/browsertest"
	"lectern/kernel/internal/testenv"
)

// start runs the real command, and returns the page's address and a function that kills it.
func (c course) start() (address string, kill func()) {
	cmd := exec.Command(testenv.Lectern(c.T), "mark", c.Out, "--no-browser")
	out := bufio.NewReader(must(cmd.StdoutPipe()))
	if err := cmd.Start(); err != nil {
		c.Fatal(err)
	}
	kill = func() { _, _ = cmd.Process.Kill(), cmd.Wait() }
	c.Cleanup(kill)
	return strings.TrimSpace(strings.TrimPrefix(must(out.ReadString('\n')), "Mark at ")), kill
}

type tab struct{ *browsertest.Page }

func (c course) open(address string) tab {
	p := tab{browsertest.Open(c.T)}
	c.Cleanup(func() {
		if c.Failed() {
			c.Logf("%s\n%s\n%q", c.read("grades.csv"), browsertest.Eval[string](p.Page, "document.body.innerText"), p.Complaints())
		}
	})
	p.Resize(1200, 750)
	p.Go(address)
	return p
}

// press sends each key's text with its keydown, as a keyboard does. chromedp.KeyEvent sends it apart,
// where the page cannot keep it out of the box.
func (p tab) press(keys string) {
	for _, key := range keys {
		events := kb.Encode(key)
		if len(events) == 3 {
			events[0].Text = events[1].Text
			events = slices.Delete(events, 1, 2)
		}
		for _, event := range events {
			p.Do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
				_, err := cdp.Call(ctx, target, input.DispatchKeyEvent, *event)
				return err
			}))
		}
	}
}

// shows waits until an element has each of the texts.
func (p tab) shows(selector string, texts ...string) {
	for _, text := range texts {
		p.Await(fmt.Sprintf(`document.querySelector(%q).innerText.includes(%q)`, selector, text))
	}
}

func (p tab) saved() { p.Await(`document.querySelector('.saving').innerText == 'Saved'`) }

// choose clicks the button with a label.
func (p tab) choose(within, label string) {
	find := fmt.Sprintf(`[...document.querySelectorAll('%s button')].findLast(b => b.innerText.startsWith(%q))`, within, label)
	p.Await(find)
	p.ClickFound(find, 1)
}

// fillIn types into the class's table.
func (p tab) fillIn(row int, name, text string) {
	p.Click(fmt.Sprintf(".students tr:nth-child(%d) [name=%s]", row, name), 3)
	p.press(text + kb.Enter)
	p.saved()
}

func TestMarkingAClassFromStartToEnd(t *testing.T) {
	c := newCourse(t)
	address, kill := c.start()
	p := c.open(address)

	// The first answer that waits, as JupyterLab shows it, with the cursor in its points.
	p.shows(".question", "Prove that the player", "The second player answers", "Mark scheme", "2 for the strategy")
	p.shows(".who", "Odile Quill", "1 of 6")
	p.Await(`document.querySelector('.answer img').naturalWidth == 1 && document.querySelector('.answer strong') && document.querySelector('.answer .katex')`)
	p.press("35" + kb.Enter)
	p.shows(".notice", "has only 4 points")
	p.shows(".who", "Odile Quill")
	p.press("3,5" + kb.Tab + "Why does the game end?" + kb.Enter)

	// The earlier comment comes with its points, which can be typed over.
	p.shows(".answer", "By symmetry.")
	p.press("a")
	p.Require(`document.querySelector('.points').value.replace(',', '.') == '3.5'`)
	p.press("2" + kb.Enter)
	p.shows(".answer", markup)
	p.shows(".who", "<u>Ula Fenwick")
	p.saved()
	c.expect("marks.csv", "s1,3.5,Why does the game end?\ns2,2,Why does the game end?\n")

	// What is typed while the command is dead is saved once it is back.
	if complaints := p.Complaints(); complaints != nil && !strings.Contains(complaints[0], "422") {
		t.Error(complaints)
	}
	kill()
	p.press("0" + kb.Tab + "game" + kb.Tab + kb.Enter)
	p.shows(".saving", "Not saved")
	p.shows(".alerts", "has stopped")
	c.start()
	p.saved()
	c.expect("marks.csv", "s3,0,Why does the game end?")

	// Two tabs type a mark for one answer: both are kept until one is chosen.
	p.shows(".answer", "It is clear.")
	second := c.open(address)
	second.shows(".who", "Oro Tansy")
	second.press("2")
	second.saved()
	p.Await(`document.querySelector('.points').value == '2'`)
	p.press("1" + kb.Enter)
	p.saved()
	second.press(".5" + kb.Enter)
	p.shows(".alerts", "two places", "Oro Tansy: proof")
	c.expect("grades.csv", "conflict: proof is 1 or 2.5")
	p.choose(".alerts", "Oro Tansy")
	p.choose(".notice", "1")
	p.saved()
	second.Do(chromedp.Navigate("about:blank"))
	p.press(kb.Enter)
	p.shows(".done", "Every answer to proof")

	// On to the reply that the key could not read, without names.
	p.press(kb.Enter)
	p.shows(".answer", "six")
	p.Click(".anonymous", 1)
	p.shows(".who", "Student ")
	p.press("1" + kb.Enter + kb.Enter)
	p.shows(".students", "not graded")
	p.Require(`!/Odile|Bramble|Marrow|\bs[1-6]\b/.test(document.body.innerText)`)
	p.Click(".anonymous", 1)

	// A version is chosen, and its proof then waits. So does one that was handed in anew.
	p.choose(".students", "Choose")
	p.shows(".versions", "First try.", "Second try.", "give it 3 of 3")
	p.Click(`.versions > div > :nth-child(2) button`, 1)
	p.saved()
	c.handIn("Ton Bramble_2", "ps", rightNim, "By symmetry, as before.", "six")
	c.grade()
	p.choose(".tabs", "proof 2 left")
	p.shows(".answer", "as before")
	p.shows(".notice", "has changed")
	p.press(kb.Enter)
	p.shows(".answer", "Second try.")
	p.press("4" + kb.Enter)

	// A test is overridden, beside the student's code.
	p.Require(`document.querySelector('.tabs select').focus() ?? true`)
	p.press(kb.ArrowDown)
	p.shows(".question", "check.Equal")
	p.press(kb.ArrowDown + kb.ArrowDown)
	p.shows(".answer", "Wins([2 2]) = true, want false", "return true")
	p.press("1" + kb.Enter)

	p.choose(".tabs", "Class")
	p.Click(".late", 1)
	p.press("50%" + kb.Enter)
	p.fillIn(1, "adjustment", "-20%")
	p.fillIn(5, "override", "5")
	p.fillIn(4, "adjustment", "+1")
	p.fillIn(4, "adjustment", kb.Backspace)

	// A mark typed into the sheet meanwhile appears on the page.
	c.write(filepath.Join(c.Out, "grades.csv"), strings.Replace(c.read("grades.csv"), "s3,1,0,", "s3,1,0.5,", 1))
	p.shows(".students tr:nth-child(3)", "2.5")
	c.expect("grades.csv", `student,wins,proof,xor,total,max,status
s1,3,3.5,1,6,8,adjusted: -20%
s2,3,2,1,3,8,adjusted: -50% for late work | flagged: late
s3,1,0.5,1,2.5,8,overridden: wins
s4,3,4,1,8,8,`, "s5,3,1,0,5,8,overridden: total\ns6,,,,,8,missing\n")

	upload := browsertest.Eval[string](p.Page, `fetch(document.querySelector('.files [href$="moodle.csv"]').href).then(reply => reply.text())`)
	for _, want := range []string{"s1,Submitted for grading,6,8.00,Yes,-,-,<p>proof: Why does the game end?</p>", "late,3,8.00", "s6,No submission,5.00,8.00,Yes,-,-,Oral exam"} {
		if !strings.Contains(upload, want) {
			t.Errorf("no %s in\n%s", want, upload)
		}
	}
	p.Require(`document.title == 'Marking Problem set 1'`)
	p.Go(browsertest.Eval[string](p.Page, `document.querySelector('.students a').href`))
	p.shows("body", "Odile Quill", "7.5 earned, then -20%", "Why does the game end?")
	for _, asked := range p.Requests() {
		if !strings.HasPrefix(asked, address) && !strings.HasPrefix(asked, "data:") {
			t.Errorf("the page asked for %s", asked)
		}
	}
}

func TestSlipsRaiseAQuestion(t *testing.T) {
	c := newCourse(t)
	address, _ := c.start()
	p := c.open(address)
	p.shows(".who", "Odile Quill")
	p.press("3" + kb.Tab + "Why?" + kb.Enter)

	// The first letter is that of the earlier comment, which brings its points.
	p.shows(".answer", "By symmetry.")
	p.press("A good start, 2 gaps" + kb.Enter)
	p.shows(".notice", "Is “A good start, 2 gaps” a comment?")
	p.shows(".answer", "By symmetry.")
	p.press(kb.Tab + "." + kb.Escape + "2" + kb.Enter)
	p.shows(".answer", markup)
	p.press("bad" + kb.Escape + "1" + kb.Enter)
	p.saved()
	c.expect("marks.csv", "s1,3,Why?\ns2,2,\"A good start, 2 gaps.\"\ns3,1,\n")

	p.choose(".tabs", "Class")
	p.Click(".students tr:nth-child(1) [name=override]", 3)
	p.press("105" + kb.Enter)
	p.shows(".students", "105 is more than the 8 points", "Do you mean it?")
	if strings.Contains(c.read("marks.csv"), "105") {
		t.Error(c.read("marks.csv"))
	}
	p.choose(".students tr:nth-child(1)", "Yes")
	p.saved()
	c.expect("grades.csv", "s1,3,3,1,105,8,overridden: total")
}
