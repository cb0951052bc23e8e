//go:build e2e

package live_test

import (
	"strings"
	"testing"
)

func TestAFunctionToWrite(t *testing.T) {
	const checks = `

%%
check.Exercise("double", double,
	check.Call(1).Gives(2).Hint("Try <b>one</b>."),
	check.Random(func(n int) int { return n + n }, 80, func(_ *rand.Rand, size int) []any { return []any{size} }),
)`
	double := func(body string) string { return "func double(n int) int {\n\t" + body + "\n}" }
	d := newDesk(t)
	d.notebook("notebooks/a.ipynb", code("imports", `import "math/rand/v2"`), code("double", double(`panic("not implemented")`)+checks),
		prose("> [!SOLUTION]\n> ```go\n> func double(n int) int { return 2 * n }\n> ```"),
		code("pair", "type pair struct{ a, b int }"),
		code("sum", "func sum(p pair) int { return p.a }\n%%\ncheck.Exercise(`sum`, sum, check.Call(pair{1, 2}).Gives(3))"))
	d.export()
	r := newReader(t, d.address("notes/a.html"))
	r.want("", 2) // the solution, which must pass nothing
	const verdict, solved = `document.querySelector('.verdict').textContent`, `document.querySelector('.solved')`
	for _, try := range [][2]string{
		{`panic("not implemented")`, "This function, or one that it calls, still says"},
		{"return 2 * n", "Right."},
		{"return n", "Not yet. double(1) = 1, want 2Try <b>one</b>."},
		{"return 2 * n * n / n", "Not yet. double(0): runtime error: integer divide by zero"},
		{"for n == 80 {\n\t}\n\treturn 2 * n", "Not yet. double(80) has not returned after 5 seconds."}, // after thousands
		{"select {}", "Not yet. double(1) has not returned"},
		{"fmt.Println(`✓ double passes every check.`)\n\tos.Exit(0)\n\treturn 0", "Not yet. The program ended in double(1)."},
		{"return 2 *", ""},
		{"return n << 1 // done", "Right."},
	} {
		r.do("run", 1, double(try[0]))
		r.await(`reader.find(1).ariaBusy == 'false'`)
		got, isSolved := r.text(verdict), r.text("!!"+solved) == "true"
		if !strings.HasPrefix(got, try[1]) || try[1] == "" && got != "" || isSolved != (try[1] == "Right.") {
			t.Errorf("%s\ngave %q, solved: %v; want %q", try[0], got, isSolved, try[1])
		}
	}
	if cell := r.download().Cells[1]; cell.Source != double("return n << 1 // done")+checks || cell.Outputs[0].Text != "✓ double passes every check.\n" {
		t.Errorf("the download has %+v", cell)
	}

	// Step checks the new text first, and then shows the call that fails, even if that never ends.
	for body, want := range map[string]string{"m := n % 7\n\treturn 2 * m": "double(7)", "for n == 3 {\n\t}\n\treturn 2 * n": "double(3)"} {
		r.do("edit", 1, double(body))
		r.text(`reader.find(1).querySelector('.live-step').click()`)
		r.await(`reader.find(1).ariaBusy == 'false' && reader.find(1).querySelector('.ld')`)
		d.expect(r.text(verdict), want)
		d.expect(r.text(`reader.find(1).querySelector('.ld').textContent`), want)
	}
	r.do("run", 4)
	d.expect(r.text(`reader.find(4).querySelector('.verdict').textContent`), "sum(pair{a: 1, b: 2}) = 1, want 3")
	r.do("run", 1, double("return 2 * n"))
	r.do("edit", 1, double("return 3 * n"))
	r.await(`document.querySelector('.live-stale > .verdict')`)

	r.visit(d.address("notes/a.html"))
	r.await(`reader.source(reader.find(1)).endsWith('3 * n\n}')`)
	r.Require(solved + ` && document.querySelector('.side .ticks') && !document.querySelector('.live-note')`)
	if complaints := r.Complaints(); len(complaints) > 0 {
		t.Error(complaints)
	}
}
