package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/chromedp/chromedp"

	"lectern/kernel/internal/testenv"
)

// A liveTab is a live chapter in a browser of its own, which has never seen it.
type liveTab struct {
	ctx   context.Context
	close func()
}

func openLiveTab(ctx context.Context, page string) (*liveTab, error) {
	reader, err := os.ReadFile(filepath.Join(testenv.Root(), "kernel/internal/live/testdata/reader.js"))
	if err != nil {
		return nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	browser, stop := chromedp.NewExecAllocator(ctx, options...)
	tab, closeTab := chromedp.NewContext(browser)
	t := &liveTab{tab, func() { closeTab(); stop() }}
	if err = chromedp.Do(tab, chromedp.Navigate("file://"+page)); err == nil {
		_, err = t.evaluate(string(reader) + ";''")
	}
	if err != nil {
		t.close()
		return nil, err
	}
	time.Sleep(time.Second) // the browser is still starting
	return t, nil
}

func (t *liveTab) evaluate(script string) (string, error) {
	return chromedp.Run(t.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
}

func (t *liveTab) expect(script, want string) error {
	shown, err := t.evaluate(script)
	if err == nil && !strings.Contains(shown, want) {
		err = fmt.Errorf("%s gave %.200q", script, shown)
	}
	return err
}

// runFirst clicks on Edit, adds a cell below the last, and runs that at once.
func (t *liveTab) runFirst() error {
	return t.expect(`reader.open(-1).then(cell =>
		(cell.querySelector('.live-add').click(), reader.run(-1, '%%\nfmt.Println(6 * 7)')))`, "42")
}

func (t *liveTab) run(source, shows string) error {
	return t.expect("reader.run(-1, "+strconv.Quote(source)+")", shows)
}

// complete types the last letter of a cell, and returns the time until a name is offered. If another source is
// given, the cell is being built with that meanwhile.
func (t *liveTab) complete(source, name, building string) (time.Duration, error) {
	took, err := t.evaluate(fmt.Sprintf(`(async (source, name, building) => {
		const cell = await reader.edit(-1, building), view = reader.view(cell);
		const isOffered = () => document.querySelector('.cm-tooltip-autocomplete')?.textContent.includes(name);
		await reader.until(() => !isOffered());
		if (building) await reader.start(-1).then(() => new Promise(resolve => setTimeout(resolve, 50)));
		view.focus();
		view.dispatch({changes: {from: 0, to: view.state.doc.length, insert: source.slice(0, -1)}});
		view.dispatch({selection: {anchor: source.length - 1}});
		const start = performance.now();
		view.dispatch(view.state.replaceSelection(source.at(-1)), {userEvent: 'input.type'});
		await reader.until(isOffered);
		const took = performance.now() - start;
		await reader.until(() => cell.ariaBusy != 'true');
		return took + 'ms';
	})(%q, %q, %q)`, source, name, building))
	if err != nil {
		return 0, err
	}
	return time.ParseDuration(took)
}
