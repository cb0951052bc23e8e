package site

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"lectern/kernel/internal/live"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/private"
	"lectern/kernel/internal/runner"
	"lectern/kernel/internal/site/chapter"
	"lectern/kernel/internal/site/exercise"
	"lectern/kernel/internal/site/inputs"
	"lectern/kernel/internal/site/libsrc"
	"lectern/kernel/internal/toolchain"
)

// rendered is all that the book needs of one notebook.
type rendered struct {
	*chapter.Chapter
	Download  []byte
	LiveCells []live.Cell
}

// A cellRun is what running gave one code cell.
type cellRun struct {
	Outputs []notebook.Output
	Count   int
}

// A job is a notebook that has to run.
type job struct {
	*source
	index  int
	inputs string // their digest
	slot   slot[[]cellRun]
	proof  exercise.Proof
}

// renderAll renders each source, after running it unless its outputs are known.
func (e *export) renderAll(ctx context.Context) error {
	libs := map[string]string{}
	for _, s := range e.sources {
		if libs[s.course.Dir] == "" {
			packages, err := s.course.Packages()
			if err != nil {
				return err
			}
			for _, p := range packages {
				e.noteInputs(p.Dir)
				e.noteInputs(p.Files...)
			}
			if libs[s.course.Dir], err = s.course.Fingerprint(); err != nil {
				return err
			}
		}
	}
	errs, jobs := make([]error, len(e.sources)), make([]*job, len(e.sources))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, s := range e.sources {
		group.Go(func() error {
			if errs[i] = context.Cause(ctx); errs[i] == nil {
				jobs[i], errs[i] = e.recall(s, i)
			}
			if errs[i] == nil && jobs[i] == nil {
				errs[i] = e.render(s, libs[s.course.Dir])
			}
			return nil
		})
	}
	_ = group.Wait() // the errors are in errs
	if jobs = slices.DeleteFunc(jobs, func(j *job) bool { return j == nil }); errors.Join(errs...) == nil && len(jobs) > 0 {
		if err := e.runAll(ctx, jobs, libs, errs); err != nil {
			return err
		}
	}
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	return errors.Join(errs...)
}

// recall gives a source the outputs of its last run if nothing that they depend on has changed.
// Otherwise it returns a job.
func (e *export) recall(s *source, index int) (*job, error) {
	cells := codeCells(s.nb)
	if e.NoRun || len(cells) == 0 {
		return nil, nil
	}
	if err := s.nb.RequireGo(); err != nil {
		return nil, fmt.Errorf("%w; --no-run publishes its stored outputs", err)
	}
	goTool, err := toolchain.FindGo()
	if err != nil {
		return nil, fmt.Errorf("%s: %w; --no-run publishes its stored outputs", s.nb.Path, err)
	}
	run := inputs.OfRun(s.nb, s.course, e.Out)
	e.noteInputs(run.Files...)
	proof, err := exercise.NewProof(s.nb, s.language)
	if err != nil {
		return nil, err
	}
	proved := "" // only a run whose proof held is kept
	if len(proof.Cells) > 0 {
		proved = inputs.OfRun(proof.Notebook, s.course, e.Out).Digest
	}
	slot := newSlot[[]cellRun]("run", s, run.Digest, proved,
		goTool.Version, goTool.OS, goTool.Arch, os.Getenv("GOFLAGS"), os.Getenv("GOEXPERIMENT"))
	runs, ok := slot.load()
	isKnown := ok && len(runs) == len(cells)
	if e.DryRun && !isKnown {
		s.nb = withoutOutputs(s.nb)
		return nil, nil
	} else if !e.DryRun && (e.Rerun || !isKnown) {
		return &job{s, index, run.Digest, slot, proof}, nil
	}
	for i, cell := range cells {
		cell.Outputs, cell.ExecutionCount = runs[i].Outputs, runs[i].Count
	}
	return nil, nil
}

func codeCells(nb *notebook.Notebook) []*notebook.Cell {
	return slices.DeleteFunc(slices.Clone(nb.Cells), func(c *notebook.Cell) bool { return c.Type != notebook.Code })
}

// runAll runs the jobs and renders each as it ends. Meanwhile it renders their prose alone: that
// typesets the formulas ahead, and a fault there stops the run at once.
func (e *export) runAll(ctx context.Context, jobs []*job, libs map[string]string, errs []error) error {
	books, drafts := make([]*notebook.Notebook, len(jobs)), make([]*notebook.Notebook, len(jobs))
	for i, j := range jobs {
		books[i], drafts[i] = j.nb, withoutOutputs(j.nb)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		var faults []error
		for i, draft := range drafts {
			if ctx.Err() == nil {
				_, err := e.renderProse(jobs[i].source, draft)
				faults = append(faults, err)
			}
		}
		return errors.Join(faults...)
	})
	e.Ran = len(jobs)
	pruneCache()
	running := e.announcer(books)
	runner.RunAll(ctx, books, runner.Options{Timeout: e.Timeout, Progress: e.Progress, Begin: running, Done: func(i int, err error) {
		j := jobs[i]
		if err == nil {
			err = j.proof.Run(ctx, e.Timeout)
		}
		running(i, 0)
		if errs[j.index] = err; err != nil {
			if ctx.Err() == nil {
				j.slot.clear() // after a failed --rerun the outputs of an earlier run are not to be believed
			}
			return
		}
		var runs []cellRun
		for _, cell := range codeCells(j.nb) {
			runs = append(runs, cellRun{cell.Outputs, cell.ExecutionCount})
		}
		if inputs.OfRun(j.nb, j.course, e.Out).Digest == j.inputs { // or nobody knows which lib and data it saw
			j.slot.store(runs)
		}
		errs[j.index] = e.render(j.source, libs[j.course.Dir])
	}})
	return group.Wait()
}

// announcer returns the function that passes on which cell of a notebook has begun, or with 0 that it has ended.
func (e *export) announcer(books []*notebook.Notebook) func(index, cell int) {
	places := make([]string, len(books))
	return func(index, cell int) {
		e.mu.Lock()
		defer e.mu.Unlock()
		if places[index] = ""; cell > 0 {
			places[index] = fmt.Sprintf("%s, cell %d of %d", filepath.Base(books[index].Path), cell, len(books[index].Cells))
		}
		if e.Running != nil {
			e.Running(strings.Join(slices.DeleteFunc(slices.Clone(places), func(p string) bool { return p == "" }), "; "), slices.Clone(e.Inputs))
		}
	}
}

func withoutOutputs(nb *notebook.Notebook) *notebook.Notebook {
	nb = nb.Clone()
	for _, cell := range nb.Cells {
		cell.Outputs = nil
	}
	return nb
}

// renderProse renders a draft of a source, for its faults and its labels. The chapter is never nil.
func (e *export) renderProse(s *source, draft *notebook.Notebook) (*chapter.Chapter, error) {
	draft, err := e.cuts(s).Strip(draft)
	if err != nil {
		return &chapter.Chapter{}, err
	}
	return e.renderPublic(s, draft, nil)
}

func (e *export) renderPublic(s *source, nb *notebook.Notebook, calls map[int][]libsrc.Function) (*chapter.Chapter, error) {
	options := e.chapterOptions(s)
	options.Bibliography = s.bibliography.read()
	options.Read = func(path string) ([]byte, error) { return e.readFile(s, path) }
	return chapter.Render(nb, calls, options)
}

// chapterOptions leaves out the bibliography and the reader of files, so that they can be a key of the cache.
func (e *export) chapterOptions(s *source) chapter.Options {
	options := chapter.Options{Trust: e.Trust, SingleFile: e.SingleFile, Number: s.number(), Language: s.language,
		CitesByNumber: s.citesByNumber, KeepGoing: e.KeepGoing, NoSolutions: e.NoSolutions,
		Live: e.Live && s.nb.RequireGo() == nil}
	if e.SingleFile {
		options.IDPrefix = s.anchor() + "--"
	}
	return options
}

// render renders a source with the outputs that it now holds, unless the cache has that.
func (e *export) render(s *source, lib string) error {
	content, err := json.Marshal(s.nb)
	if err != nil {
		return fmt.Errorf("%s: %w", s.nb.Path, err)
	}
	slot := newSlot[*rendered]("page", s, inputs.Sum(content), lib, s.bibliography.stamp,
		fmt.Sprintf("%#v", e.chapterOptions(s)), fmt.Sprint(e.SpeakerNotes, e.libraries[s.course.Dir].WithheldFiles))
	page, ok := slot.load()
	if !ok || !e.unchanged(s, page.Reads) {
		nb, err := e.cuts(s).Strip(s.nb)
		if err != nil {
			return err
		}
		page = &rendered{}
		page.Chapter, err = e.renderPublic(s, nb, e.libraries[s.course.Dir].Calls(nb))
		if err == nil && filepath.Ext(nb.Path) != ".md" {
			page.Download, err = private.Download(nb)
		}
		if err != nil {
			return err
		}
		page.LiveCells = liveCells(nb, page.Editables, false)
		slot.store(page)
	}
	s.rendered = page
	return nil
}

func (e *export) unchanged(s *source, reads map[string]string) bool {
	for path, sum := range reads {
		if data, err := e.readFile(s, path); err != nil || inputs.Sum(data) != sum {
			return false
		}
	}
	return true
}
