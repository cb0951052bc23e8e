package main

// Method: chapter 7 is exported with --live and opened from the disk in Chromium, beside stock GoNB behind Unix
// sockets, and beside the chapter as the last release exported it, which is built from the git history. Each round
// gives them all the same cell, with a new number in it. In the page it is a cell added below the chapter's last,
// timed from the click on Run until its output is drawn. The figures are medians of 15 rounds in turns, after one that
// warms them. The first cell is timed from the click on Edit, in a new browser each time: the median of 5, in turns.
// Completion is timed from the key until the list is shown. The download is every file of the site's live folder, on
// a host that compresses nothing. The exports are medians of 5, with nothing changed.

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"lectern/kernel/internal/live"
	"lectern/kernel/internal/peer"
	"lectern/kernel/internal/testenv"
)

func init() { suites["live"] = benchLive }

func benchLive(ctx context.Context, report func(row)) error {
	dir, err := os.MkdirTemp("", "lectern-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	root := testenv.Root()
	export := func(folder string, flags ...string) func() error {
		return func() error {
			args := append([]string{"export", filepath.Join(root, "notebooks"), "--no-run", "-o", filepath.Join(dir, folder)}, flags...)
			if out, err := exec.CommandContext(ctx, filepath.Join(root, "bin", "lectern"), args...).CombinedOutput(); err != nil {
				return fmt.Errorf("%w: %s", err, out)
			}
			return nil
		}
	}
	times, err := medians(5, export("with", "--live"), export("without")) // the first round does the work
	if err != nil {
		return err
	}
	report(timeRow("export `--live`, nothing changed", times[0], "without `--live`", times[1], 0))
	files, err := os.ReadDir(filepath.Join(dir, "with", live.Folder))
	if err != nil {
		return err
	}
	var size int64
	for _, file := range files {
		if info, err := file.Info(); err == nil {
			size += info.Size()
		}
	}
	report(row{"download for the whole book's live cells", "the limit", float64(size) / 1e6, 25, "MB", 1})
	if err := exportRelease(ctx, dir); err != nil {
		return err
	}
	ours, released := filepath.Join(dir, "with", "07-nim.html"), filepath.Join(dir, "released", "07-nim.html")
	if err := benchFirstCell(ctx, ours, released, report); err != nil {
		return err
	}
	return benchWarmPage(ctx, ours, released, report)
}

// exportRelease writes the release's own notes to dir/released.
func exportRelease(ctx context.Context, dir string) error {
	const release = "5346451"
	const script = `mkdir source && git -C "$1" archive "$2" | tar -x -C source && cd source &&
		go build -o ../lectern ./kernel/cmd/lectern && ../lectern export notebooks --no-run --live -o ../released`
	cmd := exec.CommandContext(ctx, "sh", "-c", script, "sh", testenv.Root(), release)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("building release %s from the git history: %w: %s", release, err, out)
	}
	return nil
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

func benchFirstCell(ctx context.Context, ours, released string, report func(row)) error {
	times := map[string][]time.Duration{}
	for _, page := range slices.Repeat([]string{ours, released}, 5) {
		tab, err := openLiveTab(ctx, page)
		if err != nil {
			return err
		}
		start := time.Now()
		err = tab.runFirst()
		times[page] = append(times[page], time.Since(start))
		tab.close()
		if err != nil {
			return err
		}
	}
	report(timeRow("the first live cell, from the click on Edit", median(times[ours]),
		"the release's page", median(times[released]), 0.5))
	return nil
}

func benchWarmPage(ctx context.Context, ours, released string, report func(row)) error {
	root := testenv.Root()
	stock, err := peer.StockGoNB(ctx, root)
	if err != nil {
		return err
	}
	k, err := stock.Start(ctx, root)
	if err != nil {
		return err
	}
	defer k.Close()
	if _, err := k.Run(ctx, "%noautoget\nimport (\n\"fmt\"\n\"lectern/lib/show\"\n)\n%%\nshow.Formula(fmt.Sprint(1))"); err != nil {
		return err
	}
	var tabs []*liveTab
	for _, page := range []string{ours, released} {
		tab, err := openLiveTab(ctx, page)
		if err != nil {
			return err
		}
		defer tab.close()
		if err := tab.runFirst(); err != nil {
			return err
		}
		tabs = append(tabs, tab)
	}
	var warm []time.Duration
	for _, c := range []struct {
		work, code, shows string
		atMost            float64
	}{
		{"live cell, plain", "fmt.Println(\"n =\", %d)", "n = ", 3},
		{"live cell with a picture", "show.Bars(\"bars\", []int{1, 2}, []int{1, %d})\nfmt.Println(\"drawn\")", "drawn", 3},
		{"live cell, compile error", "fmt.Println(missing + %d)", "undefined: missing", 1},
	} {
		code := func() string { return "%%\n" + fmt.Sprintf(c.code, time.Now().UnixMicro()) }
		jobs := []func() error{
			func() error { return tabs[0].run(code(), c.shows) },
			func() error { return tabs[1].run(code(), c.shows) },
			func() error { // both targets are set against the time that GoNB takes for a cell that runs
				_, err := k.Run(ctx, strings.Replace(code(), "missing", "1", 1))
				return err
			},
		}
		if _, err := medians(1, jobs...); err != nil {
			return err
		}
		times, err := medians(15, jobs...)
		if err != nil {
			return err
		}
		report(timeRow(c.work, times[0], "stock GoNB's `%%` cell", times[2], c.atMost))
		if !strings.Contains(c.code, "missing") {
			report(timeRow(c.work, times[0], "the release's page", times[1], 1))
		}
		warm = append(warm, times[0])
	}
	traced := func(first, shows string) error { return tabs[0].run(sortingCell(first, "%%"), shows) }
	if err := compareTraced("live cell", traced, report); err != nil {
		return err
	}
	return benchCompletion(tabs[0], warm[0], report)
}

func benchCompletion(tab *liveTab, warmCell time.Duration, report func(row)) error {
	for _, c := range []struct{ work, building string }{
		{"completion", ""}, {"completion during a build", "%%\nfmt.Println(1)"},
	} {
		var times []time.Duration
		for range 15 {
			took, err := tab.complete("%%\nheaps := game.Nim{1, 2}\nheaps.W", "WinningMoves", c.building)
			if err != nil {
				return err
			}
			times = append(times, took)
		}
		report(timeRow(c.work, median(times), "a plain live cell", warmCell, 0.2))
	}
	return nil
}
