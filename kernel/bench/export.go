package main

// Method: copies of the chapters that stock GoNB can run, all but the tour, are exported once by each
// tool, after a warm-up that fills Go's build cache for both. nbconvert gets them all in one command,
// and %noautoget, which spares GoNB a "go get" for each cell. "Cold" is with no run or page cached;
// "nothing changed" is the median of 5. A page's size includes its pictures, games and lib sources,
// and not the style, fonts, scripts and search index that pages share.
//
// The large site repeats the chapters with their stored outputs, since running them is the same work
// for each. Every copy defines a macro, so that no formula is reused from another.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/peer"
	"lectern/kernel/internal/testenv"
	"lectern/kernel/internal/toolchain"
)

func init() {
	suites["export"] = benchExport
	suites["large-site"] = benchLargeSite
}

// siteFolder makes a folder inside the checkout, so that notebooks in it use its lib. It is neither hidden nor
// ignored, or export would withhold them.
func siteFolder() (string, error) { return os.MkdirTemp(testenv.Root(), "bench-site-") }

// copyChapters writes each chapter into a folder under its own name, with an extra first cell if one is given,
// and beside them the bibliography that they cite.
func copyChapters(paths []string, dir string, first *notebook.Cell) (copies []string, err error) {
	bib, err := os.ReadFile(filepath.Join(testenv.Root(), "notebooks", "references.bib"))
	if err := errors.Join(err, os.MkdirAll(dir, 0o777), os.WriteFile(filepath.Join(dir, "references.bib"), bib, 0o666)); err != nil {
		return nil, err
	}
	for _, path := range paths {
		nb, err := notebook.Read(path)
		if err != nil {
			return nil, err
		}
		if first != nil {
			nb.Cells = slices.Insert(nb.Cells, 0, first)
		}
		copies = append(copies, filepath.Join(dir, filepath.Base(path)))
		if err := notebook.Write(copies[len(copies)-1], nb); err != nil {
			return nil, err
		}
	}
	return copies, nil
}

// exporter returns a job that runs a command, and notes its peak memory.
func exporter(ctx context.Context, env []string, megabytes *float64, argv ...string) func() error {
	return func() error {
		cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
		cmd.Env = append(cmd.Environ(), env...)
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w: %s", argv[0], err, out)
		}
		if usage, ok := cmd.ProcessState.SysUsage().(*syscall.Rusage); ok && megabytes != nil {
			*megabytes = max(*megabytes, float64(usage.Maxrss)/1024) // Linux counts kB
		}
		return nil
	}
}

func benchExport(ctx context.Context, report func(row)) error {
	dir, err := siteFolder()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	root, in := testenv.Root(), func(name string) string { return filepath.Join(dir, name) }
	lectern := filepath.Join(root, "bin", "lectern")
	chapters, _ := filepath.Glob(filepath.Join(root, "notebooks", "*.ipynb"))
	stock, err1 := peer.StockGoNB(ctx, root)
	ours, err2 := copyChapters(chapters, in("ours"), nil) // the tour too, for the links to it
	isTour := func(path string) bool { return notebook.Name(path) == "00-tour" }
	chapters, ours = slices.DeleteFunc(chapters, isTour), slices.DeleteFunc(ours, isTour)
	theirs, err3 := copyChapters(chapters, in("theirs"), &notebook.Cell{Type: notebook.Code, Source: "%noautoget"})
	if err := errors.Join(err1, err2, err3, stock.Install(dir, "gonb"), os.Mkdir(in("tmp"), 0o777)); err != nil {
		return err
	}
	jupyterEnv := []string{"JUPYTER_PATH=" + dir, "JUPYTER_RUNTIME_DIR=" + in("tmp"), "TMPDIR=" + in("tmp")}
	nbconvert := []string{"jupyter", "nbconvert", "--execute", "--to", "html", "--ExecutePreprocessor.kernel_name=gonb", "--output-dir", in("peer")}
	if err := errors.Join(exporter(ctx, nil, nil, "go", "build", "-C", root, "./lib/...")(),
		exporter(ctx, nil, nil, lectern, "run", chapters[0])()); err != nil {
		return err
	}
	export := exporter(ctx, nil, nil, append([]string{lectern, "export", "-o", in("notes")}, ours...)...)
	cold, err := medians(1, export, exporter(ctx, jupyterEnv, nil, append(nbconvert, theirs...)...))
	if err != nil {
		return err
	}
	report(timeRow(fmt.Sprintf("export %d chapters, cold", len(chapters)), cold[0], "nbconvert on stock GoNB", cold[1], 1/1.5))
	again, err := medians(5, export)
	if err != nil {
		return err
	}
	report(timeRow("the same, nothing changed", again[0], "nbconvert on stock GoNB", cold[1], 1.0/50))

	mean := row{work: "a chapter's page, mean", peer: "nbconvert", unit: "kB", atMost: 0.5}
	var worst row
	for _, path := range chapters {
		page := notebook.Name(path) + ".html"
		ours, err1 := os.Stat(in("notes/" + page))
		theirs, err2 := os.Stat(in("peer/" + page))
		if err := errors.Join(err1, err2); err != nil {
			return err
		}
		r := row{"the worst, " + page, "nbconvert", float64(ours.Size()) / 1000, float64(theirs.Size()) / 1000, "kB", 0.5}
		mean.ours += r.ours / float64(len(chapters))
		mean.theirs += r.theirs / float64(len(chapters))
		if worst.theirs == 0 || r.ours/r.theirs > worst.ours/worst.theirs {
			worst = r
		}
	}
	report(mean)
	report(worst)
	return nil
}

func benchLargeSite(ctx context.Context, report func(row)) error {
	dir, err := siteFolder()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	chapters, _ := filepath.Glob(filepath.Join(testenv.Root(), "notebooks", "*.ipynb"))
	var cold, again [2]time.Duration
	var peak [2]float64
	for i, copies := range []int{1, 10} {
		site := filepath.Join(dir, fmt.Sprint(copies))
		argv := []string{filepath.Join(testenv.Root(), "bin", "lectern"), "export", "--no-run", "-o", filepath.Join(site, "notes")}
		for n := range copies {
			argv = append(argv, filepath.Join(site, fmt.Sprint("part", n)))
			if _, err := copyChapters(chapters, argv[len(argv)-1], &notebook.Cell{Type: notebook.Markdown, Source: `$\def\own{}$`}); err != nil {
				return err
			}
		}
		export := exporter(ctx, []string{toolchain.CacheEnv + "=" + filepath.Join(site, "cache")}, &peak[i], argv...)
		first, err1 := medians(1, export)
		rest, err2 := medians(3, export)
		if err := errors.Join(err1, err2); err != nil {
			return err
		}
		cold[i], again[i] = first[0], rest[0]
	}
	usual := fmt.Sprint(len(chapters), " chapters")
	report(timeRow(fmt.Sprintf("export %d chapters from stored outputs", 10*len(chapters)), cold[1], usual, cold[0], 12))
	report(timeRow("the same, nothing changed", again[1], usual, again[0], 12))
	report(row{"the same, memory", usual, peak[1], peak[0], "MB", 10})
	return nil
}
