package site_test

import (
	"os"
	"strings"
	"testing"

	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/site"
)

const choices = "\n>\n> - (a) The first\n> - (b) The *second*, $x^2$"

// question returns an exercise with a key.
func question(asked string, key ...string) *notebook.Cell {
	return prose("> [!EXERCISE]\n> " + asked + "\n\n<details class=\"check\">\n\n- " + strings.Join(key, "\n- ") + "\n\n</details>")
}

func TestAMalformedQuestionIsRefused(t *testing.T) {
	for want, cell := range map[string]*notebook.Cell{
		"one answer with [x], and marks 0":       question("How many?", "[ ] `1` No."),
		"one answer with [x], and marks 2":       question("How many?", "[x] `1`", "[x] `2`"),
		"has the answer 2/4 twice":               question("How many?", "[x] `1/2`", "[ ] `2/4` No."),
		"write 1/4, or three significant digits": question("How many?", "[x] `0.25`"),
		`"1/0" is no number`:                     question("How many?", "[x] `1/0`"),
		`"1,024" is no number`:                   question("How many?", "[x] `1,024`"),
		"no list of choices":                     question("Which?", "[x] `a`"),
		"a % on both sides":                      question("How many?", "[x] `50 ± 2%`"),
		"items such as: - [x] `1/425`":           question("How many?", "[x] 12"),
		"wrong answer a needs an explanation":    question("Which?"+choices, "[ ] `a`", "[x] `b`"),
		"choices are [a b], but the key has [b]": question("Which?"+choices, "[x] `b`"),
		"after an empty line":                    prose("> [!EXERCISE]\n> One?\n\n<details class=\"check\">\n- [x] `1`\n</details>"),
		"must follow a > [!EXERCISE]":            prose("<details class=\"check\">\n\n- [x] `1`\n\n</details>"),
		"of its own":                             prose(question("One?", "[x] `1`").Source + "\n<details class=\"check\">\n\n- [x] `2`\n\n</details>"),
	} {
		d := newDesk(t)
		d.notebook("a", prose("# A"), cell)
		_, err := site.Export(t.Context(), d.options())
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "a.ipynb: cell 2") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func toWrite(name, body, cases string) *notebook.Cell {
	return code("func "+name+"(n int) int { "+body+" }\n\n%%\ncheck.Exercise(\""+name+"\", "+name+", "+cases+")", "stored verdict")
}

func solution(name, body string) *notebook.Cell {
	return prose("<details class=\"hint\">\n\n```go\nfunc " + name + "(n int) int { return 0 }\n```\n\n</details>\n\n" +
		"> [!SOLUTION]\n> ```go\n> func " + name + "(n int) int { " + body + " }\n> ```")
}

func TestNoSolutionsKeepsSelfChecksWorking(t *testing.T) {
	d := newDesk(t)
	d.notebook("a", question("How many?", "[x] `12` Secret\n  reason.", "[ ] `13` One too many."),
		question("Which?"+choices, "[ ] `a` Not first.", "[x] `b` Secret too."),
		toWrite("double", "return n", "check.Call(1).Gives(2)"), solution("double", "return Secret"))
	options := d.options()
	options.NoSolutions, options.Slides = true, true
	d.export(options)
	files := d.files("notes")
	for name, text := range files {
		if strings.Contains(text, "Secret") || strings.Contains(text, "reason.") {
			t.Errorf("%s has a solution", name)
		}
	}
	d.expect(files["a.html"], `data-answer="exact 12/1 0/1"`, `data-answer="b"`, "One too many.", `class="check" hidden`)
	if strings.Contains(files["assets/search.js"], "too many") || strings.Contains(files["a.html"], "stored verdict") {
		t.Error("the search has a key, or the page a starter's verdict")
	}
}

func TestExportProvesFunctionsToWrite(t *testing.T) {
	d := newDesk(t)
	for _, name := range []string{"check", "frac", "interrupt", "internal", "scene"} {
		d.check(os.CopyFS(d.path("lib/"+name), os.DirFS("../../../lib/"+name)))
	}
	options := d.options()
	options.NoRun, options.NoCourse = false, true
	const unwritten, twoIsFour = `panic("not implemented")`, "check.Call(2).Gives(4)"
	first := []*notebook.Cell{toWrite("double", unwritten, twoIsFour), solution("double", "return 2 * n")}
	export := func(cells ...*notebook.Cell) (site.Report, error) {
		d.notebook("a", append(first, cells...)...)
		return site.Export(t.Context(), options)
	}
	second := toWrite("square", "return n / (n - 2)", twoIsFour)
	for _, ran := range []int{1, 0} {
		if report, err := export(second, solution("square", "return double(n)")); err != nil || report.Ran != ran {
			t.Fatalf("ran %d, want %d: %v", report.Ran, ran, err)
		}
	}
	d.expect(d.files("notes")["a.ipynb"], "○ double is not written yet.", "✗ square(2): runtime error")

	for want, cells := range map[string][]*notebook.Cell{
		// Only the text differs from the run that is remembered.
		"cell 3: its solution does not pass the self-check: ✗ square(2) = 2, want 4": {second, solution("square", "return n")},

		"cell 3: its starter passes":             {toWrite("square", "return double(n)", twoIsFour), solution("square", "return 4")},
		"it ends the program":                    {second, solution("square", "os.Exit(0); return 4")},
		"solution in place of its starter":       {second, solution("square", "return missing")},
		"cell 3: its self-check has no solution": {second, solution("other", "return 4")},
		"cell 5 declares square too":             {second, solution("square", "return 4"), code("func square() {}", "")},
		"cell 3: a self-check is a function":     {code("check.Exercise(`double`, double)", "")},
	} {
		if _, err := export(cells...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
