//go:build e2e

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"
)

// One JupyterLab serves all the steps, since starting it is most of the cost.
func TestAStudentInJupyterLab(t *testing.T) {
	m := newMachine(t)
	l := openLab(m, chapter)
	for _, step := range []func(*lab){readsAndRunsAll, playsAGame, movesPictures, editsACellAndLib, triesScratchCells, stepsThroughBugs,
		answersAPrompt, clicksAWidget, interrupts, restarts, runAllStopsAtAnError} {
		step(l)
	}
}

const pictures = `[...book.node.querySelectorAll(".jp-RenderedSVG img")].filter(img => img.naturalWidth > 0)`

func readsAndRunsAll(l *lab) {
	stored, count := l.read(chapter), 0
	for _, cell := range stored.Cells {
		for _, out := range cell.Outputs {
			if out.Data["image/svg+xml"] != nil && out.Data["text/html"] == nil {
				count++
			}
		}
	}
	if name := evaluate[string](l, "panel.sessionContext.kernelDisplayName"); name != "Go (lectern)" || count == 0 {
		l.t.Fatalf("the kernel is %q, and the chapter has %d pictures", name, count)
	}
	allPictures := fmt.Sprintf("%s.length == %d", pictures, count)
	l.awaitPage(allPictures) // before anything has run
	l.menu("docmanager:save")
	if diff := cmp.Diff(l.text(inCheckout(chapter)), l.text(chapter)); diff != "" {
		l.t.Fatalf("opening and saving changed the file:\n%s", diff)
	}
	l.menu("notebook:clear-all-cell-outputs")
	l.awaitPage(pictures + ".length == 0")
	l.menu("notebook:run-all-cells")
	l.menu("docmanager:save")
	if diff := cmp.Diff(shown(stored), shown(l.read(chapter))); diff != "" {
		l.t.Fatalf("(-stored +JupyterLab):\n%s", diff)
	}
	l.awaitPage(allPictures)
	for _, theme := range []string{"Dark", "Light"} {
		evaluate[bool](l, fmt.Sprintf(`app.commands.execute("apputils:change-theme", {theme: "JupyterLab %s"}).then(() => true)`, theme))
		l.awaitPage(fmt.Sprintf(`document.body.dataset.jpThemeName == "JupyterLab %s" && !document.querySelector("#jupyterlab-splash")`, theme))
		for i := 0; i < count; i += 2 {
			evaluate[bool](l, fmt.Sprintf("(%s[%d].scrollIntoView({block: 'center'}), true)", pictures, i))
			l.screenshot(fmt.Sprintf("%s-%d", strings.ToLower(theme), i+1))
		}
	}
}

func playsAGame(l *lab) {
	l.awaitPage(`book.node.querySelector(".lectern-game .lg-move")`)
	l.do(chromedp.Click(chromedp.CSS(".lectern-game .lg-move")))
	l.awaitPage(`/You: .*Computer: /.test(book.node.querySelector(".lg-status").innerText)`)
	l.screenshot("game")
}

func movesPictures(l *lab) {
	evaluate[int](l, `book.activeCellIndex = book.widgets.findLastIndex(cell => cell.model.type == "code" && !cell.inputHidden)`)
	l.enter(`%%
show.Animate("Считаем", func() { for i := range 3 { show.Strip(fmt.Sprint("step ", i), []int{i}) } })`)
	l.expect("")
	l.awaitPage(`output.querySelector(".lf-next")?.innerText == "Вперёд" && (output.querySelector(".lf-next").id = "next")`)
	l.do(chromedp.Click(chromedp.CSS("#next")), chromedp.KeyEvent(kb.ArrowRight))
	l.awaitPage(`document.getElementById("next").closest(".lf").querySelector(".lf-line").innerText == "step 2"`)
	l.screenshot("steps")

	l.enter(`%%
show.InPlace(func() { show.Table("early", nil, [][]int{{1}}); fmt.Scanln(); show.Table("late", nil, [][]int{{2}}) })`)
	l.expectSoon("early")
	l.awaitPage(`document.activeElement.matches(".jp-Stdin-input")`)
	l.do(chromedp.KeyEvent(kb.Enter))
	l.expect("late")
	l.awaitPage(`output.querySelectorAll("table").length == 1`)
}

func editsACellAndLib(l *lab) {
	evaluate[int](l, `book.activeCellIndex = book.widgets.findLastIndex(cell => cell.model.type == "code" && !cell.inputHidden)`)
	l.enter("%%\nfmt.Println(\"nim sum\", game.NimSum(3, 5))")
	l.expect("nim sum 6")
	for _, word := range []string{"first", "second"} {
		l.write("lib/game/mine.go", fmt.Sprintf("package game\n\nfunc Mine() string { return %q }\n", word))
		l.enter("%%\nfmt.Println(game.Mine())")
		l.expect(word)
	}
}

func triesScratchCells(l *lab) {
	l.enter("sum := game.NimSum(10, 12, 5)\nsum")
	l.expect("3")
	l.enter("for range 4 {\nsum *= 2\n}\nsum")
	l.expect("48")
	l.enter(`show.Binary("Two heaps", []int{sum, 5})`)
	l.expect("")
	l.awaitPage(`output.querySelector(".jp-RenderedSVG img")?.naturalWidth`)
	l.screenshot("scratch")
	l.enter("fmt.Println(\"looping\")\nfor {}")
	l.expectSoon("looping")
	l.menu("notebook:interrupt-kernel")
	l.expect("nterrupt")
	l.enter("sum + 1")
	l.expect("49")
}

func answersAPrompt(l *lab) {
	l.enter("%%\nvar n int\nfmt.Print(\"Stones? \")\nfmt.Scan(&n)\nfmt.Println(\"twice that is\", 2*n)")
	l.awaitPage(`document.activeElement.matches(".jp-Stdin-input")`)
	l.screenshot("input")
	l.do(chromedp.KeyEvent("21"), chromedp.KeyEvent(kb.Enter))
	l.expect("twice that is 42")
}

func clicksAWidget(l *lab) {
	l.enter(`import "github.com/janpfeifer/gonb/gonbui/widgets"
%%
clicks := widgets.Button("Take a stone").WithHtmlId("take").Done().Listen()
fmt.Println("ready")
fmt.Println("clicks:", <-clicks.C)`)
	l.expectSoon("ready")
	l.do(chromedp.Click(chromedp.CSS("#take")))
	l.expect("clicks: 1")
	l.screenshot("widget")
}

func interrupts(l *lab) {
	l.enter("func kept() int { return 1234 }\n%%\nfmt.Println(\"looping\")\nfor {}")
	l.expectSoon("looping")
	l.menu("notebook:interrupt-kernel")
	l.expect("nterrupt")
	l.screenshot("interrupt")
	l.enter("%%\nfmt.Println(kept() + 1)")
	l.expect("1235")
}

func restarts(l *lab) {
	evaluate[bool](l, `(window.restarting = app.commands.execute("notebook:restart-kernel"), true)`)
	l.do(chromedp.Click(chromedp.CSS(".jp-Dialog button.jp-mod-accept")))
	evaluate[bool](l, "window.restarting.then(() => true)")
	l.awaitKernel()
	l.enter("%%\nfmt.Println(kept())")
	l.expect("undefined: kept")
	l.screenshot("error")
	if count := evaluate[int](l, "book.activeCell.model.executionCount"); count != 1 {
		l.t.Errorf("the first cell after a restart has the number %d", count)
	}
}

func runAllStopsAtAnError(l *lab) {
	l.menu("notebook:insert-cell-below")
	l.enter("%%\nfmt.Println(\"after the error\")")
	l.expect("after the error")
	evaluate[int](l, "book.activeCellIndex -= 1")
	evaluate[bool](l, `app.commands.execute("notebook:run-all-below").then(() => true, () => true)`)
	l.awaitKernel()
	if page := evaluate[string](l, `[...book.node.querySelectorAll(".jp-OutputArea")].map(area => area.innerText).join()`); strings.Contains(page, "after the error") || !strings.Contains(page, "undefined: kept") {
		l.t.Errorf("running went on past the error:\n%s", page)
	}
}

func TestAScriptInJupyterLab(t *testing.T) {
	const script = "_scripts/my script.nb.go"
	m := newMachine(t)
	m.write(script, "// %% [markdown]\n// # Mine\n\n// %%\n1\n")
	l := openLab(m, script)
	evaluate[int](l, "book.activeCellIndex = 1")
	l.enter("%%\nfmt.Println(6 * 7)")
	l.expect("42")
	l.menu("docmanager:save")
	if out := m.run("lectern", "run", script); !strings.HasSuffix(out, "42\n") {
		t.Errorf("the saved script prints %q:\n%s", out, m.text(script))
	}
	printsForEver(l)
}

// The page must still take the command that interrupts the loop.
func printsForEver(l *lab) {
	_, err := chromedp.Call(l.browser, performance.Enable, performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks})
	l.check(err)
	busy := func() float64 {
		got, err := chromedp.Call(l.browser, performance.GetMetrics, cdp.Empty{})
		l.check(err)
		return got.Metrics[slices.IndexFunc(got.Metrics, func(m *performance.Metric) bool { return m.Name == "TaskDuration" })].Value
	}
	for _, loop := range []string{"fmt.Println(i)", "fmt.Print(i)", "fmt.Println(i); println(i)", `fmt.Print("\r", i)`, `show.Binary("n", []int{i})`} {
		before := busy()
		l.enter("%%\nfor i := 0; ; i++ { " + loop + " }")
		l.awaitPage(`book.activeCell.model.outputs.toJSON().some(o => o.text?.includes("left out"))`)
		l.menu("notebook:interrupt-kernel")
		l.awaitPage(`kernel.status == "idle" && book.activeCell.model.outputs.toJSON().at(-1).ename == "Interrupted"`)
		l.t.Logf("%s kept the page busy for %.1f s of processor time", loop, busy()-before)
	}
}
