package chapter

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"lectern/kernel/internal/markdown/highlight"
	"lectern/kernel/internal/notebook"
)

// tick notes a self-check, and returns the name under which a browser remembers that it was solved. That changes
// with what is asked, and not with the self-check's place.
func (r *renderer) tick(question, answer string) string {
	title := notebook.Name(r.nb.Path)
	if len(r.Sections) > 0 && r.Sections[0].Level == 1 {
		title = r.Sections[0].Title
	}
	name := fmt.Sprintf("%.6x", sha256.Sum256(fmt.Appendf(nil, "%q", []string{title, question, answer})))
	r.Ticks = append(r.Ticks, name)
	return name
}

// functionToWrite shows a starter with its checks folded. It has no output, which could only say that it is wrong.
func (r *renderer) functionToWrite(starter, checks, liveAttribute string) string {
	r.index(starter)
	attributes, words := liveAttribute, "Self-check: run it in the notebook"
	if r.Live {
		attributes, words = attributes+` data-tick="`+r.tick("", checks)+`"`, "Self-check, no points"
	}
	_, checks, _ = strings.Cut(strings.TrimSpace(checks), "\n") // the line %%
	return `<div class="cell"` + attributes + `><div class="code"><pre><code>` + highlight.Go(starter) +
		`</code></pre><div class="lib"><span class="tick">` + r.say(words) + "</span><details><summary>" + r.say("Checks") +
		"</summary><pre><code>" + highlight.Go(checks) + "</code></pre></details></div></div></div>"
}

// questions joins each key with the exercise above it, and marks them for web/notes/questions.js.
func (f *fragment) questions(root *html.Node) {
	for _, n := range slices.Collect(root.Descendants()) {
		if n.DataAtom != atom.Details || attribute(n, "class") != "check" {
			continue
		}
		if err := f.question(n); err != nil {
			f.fail(fmt.Errorf("in a self-check, %w", err))
		}
	}
}

func (f *fragment) question(key *html.Node) error {
	exercise := key.PrevSibling
	for exercise != nil && !strings.HasPrefix(strings.ToUpper(strings.TrimSpace(textOf(exercise))), "[!EXERCISE]") {
		exercise = exercise.PrevSibling
	}
	if exercise == nil || exercise.DataAtom != atom.Blockquote {
		return errors.New(`each <details class="check"> must follow a > [!EXERCISE] of its own, in the same cell`)
	}
	asked := f.Restore(strings.TrimSpace(textOf(exercise)))
	firstLine, _, _ := strings.Cut(asked, "\n")
	right, err := readKey(key, choicesIn(exercise))
	if err != nil {
		return err
	}
	name := f.tick(cmp.Or(strings.TrimSpace(trailingLabel.FindString(firstLine)), asked), right)
	whole := element(atom.Div, class("question"), html.Attribute{Key: "data-tick", Val: name})
	exercise.Parent.InsertBefore(whole, exercise)
	for whole.LastChild != key {
		next := whole.NextSibling
		next.Parent.RemoveChild(next)
		whole.AppendChild(next)
	}
	if childOf(key, atom.Summary) == nil {
		key.InsertBefore(withText(element(atom.Summary), f.Language.T("Answer")), key.FirstChild)
	}
	if f.NoSolutions {
		setAttribute(key, "hidden", "")
	}
	return nil
}

func childOf(n *html.Node, tag atom.Atom) *html.Node {
	for child := range n.ChildNodes() {
		if child.DataAtom == tag {
			return child
		}
	}
	return nil
}

func itemsOf(list *html.Node) []*html.Node {
	return slices.DeleteFunc(children(list), func(n *html.Node) bool { return n.DataAtom != atom.Li })
}

var choiceMark = regexp.MustCompile(`^\s*\((\pL)\)`)

// choicesIn marks the items of a list that start as (a) does, and returns their letters.
func choicesIn(exercise *html.Node) (letters []string) {
	for list := range exercise.ChildNodes() {
		for _, item := range itemsOf(list) {
			if m := choiceMark.FindStringSubmatch(textOf(item)); m != nil {
				setAttribute(item, "data-choice", m[1])
				letters = append(letters, m[1])
			}
		}
	}
	return letters
}
