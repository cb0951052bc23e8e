package homework

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/gradebook"
	"lectern/kernel/internal/homework/inbox"
	"lectern/kernel/internal/homework/lms"
	"lectern/kernel/internal/homework/record"
	"lectern/kernel/internal/homework/report"
	"lectern/kernel/internal/homework/sheet"
	"lectern/kernel/internal/notebook"
)

// A Grading is one run of grading.
type Grading struct {
	Source, Submissions, Out string
	Roster                   string // or NoRoster, or "" to keep the one that the folder has
	Assigned                 string // likewise: the one that the copies were made with, if it is another
	Renamed                  gradebook.Told
	Part, Parts              int      // grade only the Part-th of Parts, from 1; or both 0
	Merge                    []string // the outputs of other runs, whose results are taken over
	Jobs                     int      // or 0, for one to each processor
	Late                     string   // the penalty for late work, or "" to keep the one that the folder has
	Column                   string   // the assignment in Canvas's gradebook, or ""
	TryVisible               bool     // also run the tests as students have them
	Unconfined               bool
	Log                      io.Writer
}

// NoRoster makes a folder forget its roster.
const NoRoster = "none"

// Run grades what is not graded yet, and writes the grades and the pages.
func (g Grading) Run(ctx context.Context) (*Result, error) {
	a, err := assignment.Read(g.Source)
	if err != nil {
		return nil, err
	}
	before, err := record.LoadClass(g.Out)
	if err != nil { // it holds nothing that this run cannot do without
		before = &record.Class{}
	}
	roster, assigned, err := g.rosters(before)
	if err != nil {
		return nil, err
	}
	for _, dir := range g.Merge {
		if _, err := os.Stat(filepath.Join(dir, record.Folder)); err != nil {
			return nil, fmt.Errorf("%s is not the output of a grading: %w", dir, err)
		}
	}
	if sameFile(g.Out, g.Submissions) {
		return nil, fmt.Errorf("%s holds the submissions: choose another folder for the grades", g.Out)
	}
	in, err := inbox.Open(g.Submissions, append([]string{g.Source, g.Out, g.Roster, g.Assigned}, g.Merge...)...)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	for _, name := range in.Ignored {
		fmt.Fprintf(g.Log, "%s: %q is not a notebook, and was passed over\n", g.Submissions, name)
	}
	class := enrol(in.Submissions, roster)
	class.findCopies(roster, assigned)
	class = class.part(g.Part, g.Parts)
	if roster != nil && slices.ContainsFunc(in.Submissions, func(s *inbox.Submission) bool { return s.Anonymous }) {
		fmt.Fprintf(g.Log, "%s is anonymous: nobody is listed as missing, and Canvas imports no grades for it\n", g.Submissions)
	}
	class.recall(before.Members)
	about, err := g.describe(a, class, roster, before)
	if err != nil {
		return nil, err
	}
	a.EarlierTexts = about.Texts
	if assigned != nil {
		about.Assigned = assigned.Table.Data
	}

	grader, err := newGrader(ctx, g, a, cmp.Or(assigned, roster))
	if err != nil {
		return nil, err
	}
	defer grader.close()
	lock, err := claim(g.Out)
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	book, err := g.settleMarks(ctx, a, before, about)
	if err != nil {
		return nil, err
	}
	a.Earlier, grader.renamings = book.Earlier(), book.Renamings()
	err = inParallel(ctx, cmp.Or(g.Jobs, runtime.GOMAXPROCS(0)), "Grading", class.toGrade(), g.Log, grader.update)
	if ctx.Err() != nil {
		return nil, errors.New("stopped; the same command goes on from here")
	}
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(g.Log, "Graded %d now, and kept %d earlier results.\n", grader.fresh.Load(), grader.kept.Load())
	if before.Sheet != about.Sheet && !sameFile(g.Roster, filepath.Join(g.Out, before.Sheet)) {
		err = removeStale(g.Out, before.Sheet)
	}
	if err := errors.Join(err, about.Save(g.Out)); err != nil {
		return nil, err
	}
	return g.publish(ctx, class, book.Notes)
}

// rosters returns those that were given, or else those that the folder remembers, or nil.
func (g Grading) rosters(before *record.Class) (roster, assigned *sheet.Roster, err error) {
	read := func(path, keptName string, kept []byte) (*sheet.Roster, error) {
		switch {
		case path == NoRoster:
			return nil, nil
		case path != "" || kept == nil:
			return readRoster(path, g.Log)
		}
		fmt.Fprintf(g.Log, "Using the folder's copy of %s.\n", keptName)
		return parseRoster(keptName, kept)
	}
	hadRoster := slices.ContainsFunc(before.Members, func(m record.Member) bool { return m.Enrolled })
	if hadRoster && before.Roster == nil && g.Roster == "" {
		return nil, nil, fmt.Errorf("%s has no copy yet of the roster that it was graded with: give it again", g.Out)
	}
	if roster, err = read(g.Roster, before.RosterName, before.Roster); err != nil {
		return nil, nil, err
	}
	assigned, err = read(g.Assigned, "the roster that the copies were made with", before.Assigned)
	return roster, assigned, err
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// claim makes the output folder, and keeps other gradings out of it.
func claim(dir string) (io.Closer, error) {
	for _, folder := range []string{record.Folder, report.FeedbackFolder} {
		if err := os.MkdirAll(filepath.Join(dir, folder), 0o777); err != nil {
			return nil, err
		}
	}
	lock := flock.New(filepath.Join(dir, record.Folder, "lock"))
	switch free, err := lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("locking %s: %w", dir, err)
	case !free:
		return nil, fmt.Errorf("another grading is writing to %s", dir)
	}
	return lock, nil
}

// settleMarks takes in what was typed into the sheets, and ties it to the work that the marker saw,
// before any is graded anew. A mistake in the marks is then known before the wait, and not after it.
func (g Grading) settleMarks(
	ctx context.Context, a *assignment.Assignment, before, about *record.Class,
) (*gradebook.Book, error) {
	lock, err := lockMarks(ctx, g.Out)
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	book, err := gradebook.Open(g.Out, a, about.Members, g.Renamed, g.Log)
	if err != nil {
		return nil, err
	}
	for _, m := range about.Members {
		if !book.HasMarks(m) {
			continue
		}
		for _, name := range append([]string{cmp.Or(m.Work, m.ID), m.Submitted}, m.Former...) {
			if r, err := record.Load(g.Out, name); err == nil {
				book.Row(m, r)
				break
			}
		}
	}
	if g.Late != "" {
		if err := book.SetLatePenalty(g.Late); err != nil {
			return nil, err
		}
	}
	if err := book.Save(); err != nil || before.Members == nil {
		return book, err
	}
	// The marks have followed the source, so the marking page must have it too, however this run ends.
	meanwhile := *before
	meanwhile.Source = about.Source
	return book, meanwhile.Save(g.Out)
}

// describe returns what the folder is to hold of this grading, given what it held.
func (g Grading) describe(a *assignment.Assignment, c class, roster *sheet.Roster, before *record.Class) (*record.Class, error) {
	source, err := notebook.Format(a.Name+".ipynb", a.Snapshot())
	if err != nil {
		return nil, err
	}
	about := &record.Class{
		Name: a.Name, Source: source, Tag: a.Language.Tag, Language: a.Language, Members: c.members(), Column: cmp.Or(g.Column, before.Column),
		Texts: slices.Compact(slices.Sorted(slices.Values(slices.Concat(before.Texts, a.Texts())))),
	}
	switch {
	case roster != nil && roster.Table.Worksheet() != nil:
		about.Sheet = lms.MoodleSheet
	case roster != nil && roster.Table.Gradebook() != nil:
		about.Sheet = lms.CanvasSheet
	}
	if g.Column != "" && about.Sheet != lms.CanvasSheet {
		return nil, errors.New("--column names an assignment in Canvas's gradebook: give that as the roster")
	} else if g.Column != "" {
		if _, err := new(lms.Grades).CanvasColumn(roster.Table, g.Column); err != nil {
			return nil, err
		}
	}
	if roster != nil {
		about.Roster, about.RosterName = roster.Table.Data, filepath.Base(roster.Table.Path)
	}
	switch {
	case about.Sheet == "" || slices.ContainsFunc(c, func(m member) bool { return m.Upload.Anonymous }):
		about.Sheet = ""
	case g.Roster == "":
		about.Sheet = cmp.Or(before.Sheet, about.Sheet)
	case sameFile(g.Roster, filepath.Join(g.Out, about.Sheet)):
		about.Sheet = "filled-" + about.Sheet
	}
	return about, nil
}

// publish writes the grades and the pages from the records.
func (g Grading) publish(ctx context.Context, c class, notes []string) (*Result, error) {
	folder, err := OpenFolder(g.Out)
	if err != nil {
		return nil, err
	}
	result, err := folder.Publish(ctx, g.Log)
	if err != nil {
		return nil, err
	}
	for _, row := range result.Rows {
		if row.Record.Reason != "" {
			fmt.Fprintf(g.Log, "%q was not graded: %s\n", row.ID, strings.ReplaceAll(row.Record.Reason, "\n", " "))
		}
		for _, conflict := range row.Conflicts() {
			fmt.Fprintf(g.Log, "%q has two marks, and no total until you choose: %s\n", row.ID, conflict)
		}
	}
	for _, note := range addNew(notes, result.Notes) {
		fmt.Fprintln(g.Log, note)
	}
	return result, errors.Join(report.RemoveFeedback(g.Out, c.renamed()), report.WriteAnswers(g.Out, folder.Assignment, result.Rows, folder.written))
}
