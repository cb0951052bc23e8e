package homework

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"lectern/kernel/internal/course"
	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/inbox"
	"lectern/kernel/internal/homework/judge"
	"lectern/kernel/internal/homework/record"
	"lectern/kernel/internal/homework/sheet"
	"lectern/kernel/internal/sandbox"
)

// A grader brings each student's record up to date.
type grader struct {
	Grading
	assignment  *assignment.Assignment
	assigned    *sheet.Roster // that the copies were made with, or nil
	digest      string        // of all that every record depends on
	start       func() error  // sets judge; a run that finds every result never calls it
	judge       *judge.Judge
	renamings   int // see gradebook.Book.Renamings
	fresh, kept atomic.Int64
}

func newGrader(ctx context.Context, run Grading, a *assignment.Assignment, assigned *sheet.Roster) (*grader, error) {
	c, err := course.Find(ctx, a.Path)
	if err != nil {
		return nil, err
	}
	lib, err := c.Fingerprint()
	if err != nil {
		return nil, err
	}
	g := &grader{Grading: run, assignment: a, assigned: assigned, digest: a.Digest() + lib}
	if info, ok := debug.ReadBuildInfo(); ok {
		g.digest += info.Main.Version
	}
	g.start = sync.OnceValue(func() (err error) {
		box := sandbox.None
		if !g.Unconfined {
			if box, err = sandbox.Find(); err != nil {
				return err
			}
		}
		if box == sandbox.Wasm {
			fmt.Fprintln(g.Log, "The tests run as WebAssembly, which takes longer than Linux's sandboxes.")
		}
		if g.judge, err = judge.New(ctx, c, box); err != nil {
			return err
		}
		return g.judge.Calibrate(ctx, a.WithSeed(a.Seed("")))
	})
	return g, nil
}

func (g *grader) close() {
	if g.judge != nil {
		_ = g.judge.Close() // the next run removes what is left
	}
}

// update grades a student unless a record of the same work is at hand. Its error ends the run;
// whatever concerns one student alone goes into their record.
func (g *grader) update(ctx context.Context, m member) error {
	files, err := m.submission.Read()
	if err != nil || len(files.Notebooks) == 0 {
		return (&record.Record{Student: m.Work, Missing: err == nil, Reason: reason(err), Late: m.submission.Late}).Save(g.Out)
	}
	key := g.key(m, files)
	for _, dir := range append([]string{g.Out}, g.Merge...) {
		if r, err := record.Load(dir, m.Work); err == nil && r.Key == key {
			g.kept.Add(1)
			r.Renamings = g.renamings
			return r.Save(g.Out)
		}
	}
	if err := g.start(); err != nil {
		return err
	}
	r, err := g.grade(ctx, m, files)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if err != nil { // without a key, so that the next run tries again
		_, internal := errors.AsType[internalError](err)
		return (&record.Record{Student: m.Work, Reason: reason(err), Internal: internal}).Save(g.Out)
	}
	r.Key, r.Renamings = key, g.renamings
	g.fresh.Add(1)
	return r.Save(g.Out)
}

// An internalError may quote hidden tests or the lecturer's paths.
type internalError struct{ error }

func reason(err error) string {
	if err == nil {
		return ""
	}
	return fmt.Sprintf("%.500s", err)
}

func (g *grader) key(m member, handed inbox.Work) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%s %q %v\n", g.digest, m.Work, g.Unconfined)
	if g.assignment.Seed("") != "" {
		fmt.Fprintf(hash, "%#v\n", m.copy)
	}
	for _, f := range handed.Notebooks {
		fmt.Fprintf(hash, "%q %v %x\n", f.Path, f.Err, sha256.Sum256(f.Data))
	}
	for i, f := range handed.Others {
		fmt.Fprintf(hash, "%q %d\n", f.Path, f.Size)
		if i < mostFiles { // a proof may be mended without changing its length
			hash.Write(f.Read(longestAnswer))
		}
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// grade grades each version that may be the one, so that choosing another needs no new grading.
func (g *grader) grade(ctx context.Context, m member, handed inbox.Work) (*record.Record, error) {
	versions, otherNotebooks, err := g.versions(handed.Notebooks)
	if err != nil {
		return nil, err
	}
	var records []*record.Record
	for i, v := range versions[:min(len(versions), mostVersions)] {
		if i > 0 && v.answers == 0 {
			break
		}
		files := beside{notebook: v.Path, files: slices.Concat(otherNotebooks, handed.Others), shown: map[string]bool{}}
		for _, other := range slices.Delete(slices.Clone(versions), i, i+1) {
			files.versions = append(files.versions, g.assignment.Match(other.notebook))
		}
		r, err := g.gradeVersion(ctx, m, v, files)
		if _, internal := errors.AsType[internalError](err); err != nil && (internal || i == 0) {
			return nil, err
		} else if err != nil {
			r = &record.Record{Student: m.Work, File: v.Path, Reason: reason(err)}
		}
		if len(versions) > 1 {
			r.Flags = slices.Insert(r.Flags, 0, fmt.Sprintf("of %d notebooks, %s was graded", len(versions), v.Path))
		}
		records = append(records, r)
	}
	r := *records[0]
	if others := rivals(versions); others != nil {
		names := strings.Join(append([]string{r.File}, others...), " and ")
		r = record.Record{Student: m.Work, Reason: reason(errors.New(names + " differ and have as many answers: choose one"))}
	}
	if len(records) > 1 {
		r.Versions = records
	}
	return &r, nil
}

func (g *grader) gradeVersion(ctx context.Context, m member, chosen candidate, files beside) (*record.Record, error) {
	r := &record.Record{Student: m.Work, File: chosen.Path, Late: chosen.Late && !chosen.inTime}
	if chosen.joined != nil {
		paths := strings.Join(append([]string{chosen.Path}, chosen.joined...), ", ")
		r.Flags = append(r.Flags, "these files were graded as the cells of one notebook: "+paths)
	} else if chosen.Saved != "" && !g.hasOwnName(chosen.File) {
		r.Flags = append(r.Flags, "the file was renamed to "+chosen.Saved)
	}
	seed, flag, err := g.seed(m, assignment.SeedIn(chosen.notebook))
	if err != nil {
		return nil, err
	}
	if seed != "" {
		r.Numbers, r.Seed = record.Own, seed
		if g.assignment.IsCommonSeed(seed) {
			r.Numbers = record.Common
		}
	}
	if flag != "" {
		r.Private = append(r.Private, flag)
	}
	if at := slices.IndexFunc(files.files, files.isGoBeside); at >= 0 && !chosen.IsPlainGo() {
		r.Private = append(r.Private, files.files[at].Path+" lies beside the notebook, and was not graded")
	}
	if assignment.HasSecrets(chosen.notebook) {
		r.Private = append(r.Private, "it holds markers that only the source has")
	}
	a := g.assignment.WithSeed(seed)
	work := a.Match(chosen.notebook)
	plan, err := g.judge.Plan(a, work)
	if err != nil {
		return nil, err
	}
	if r.Outcomes, err = g.judge.Run(ctx, a, plan); err != nil {
		return nil, internalError{err}
	}
	if g.TryVisible {
		if r.Visible, err = g.judge.Try(ctx, a.Visible(), chosen.notebook); err != nil {
			return nil, internalError{err}
		}
	}
	// A test that was added after the copies were proved may not suit everyone's numbers.
	if seed != a.Seed("") && slices.ContainsFunc(r.Outcomes, func(o judge.Outcome) bool { return o.Verdict != judge.Passed }) {
		if err := g.judge.ProveSolution(ctx, a); err != nil {
			return nil, internalError{fmt.Errorf("with this student's numbers: %w", err)}
		}
	}
	r.Flags = append(r.Flags, work.Flags()...)
	for _, t := range plan.Tests {
		r.Flags, r.Private = addNew(r.Flags, t.Flags), addNew(r.Private, t.Suspicions)
	}
	r.Written = writtenAnswers(a, work, files)
	r.Own, r.Code = ownWork(work)
	return r, nil
}

func addNew(list, more []string) []string {
	for _, s := range more {
		if !slices.Contains(list, s) {
			list = append(list, s)
		}
	}
	return list
}
