package homework

import (
	"context"
	"errors"
	"io"
	"path/filepath"

	"lectern/kernel/internal/atomicfile"
	"lectern/kernel/internal/homework/gradebook"
	"lectern/kernel/internal/homework/lms"
	"lectern/kernel/internal/homework/report"
	"lectern/kernel/internal/homework/sheet"
)

// A Result is what a folder holds once all its files are written.
type Result struct {
	*report.Summary
	Rows    []gradebook.Row
	Uploads []string // the files for Moodle or Canvas
	Notes   []string // for the lecturer
}

// Publish is Update, and then writes the feedback, the summary and the files for Moodle or Canvas.
func (f *Folder) Publish(ctx context.Context, log io.Writer) (*Result, error) {
	lock, err := lockMarks(ctx, f.Dir)
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	g, err := f.update(log, nil)
	if err != nil {
		return nil, err
	}
	result := &Result{Summary: report.NewSummary(f.Assignment, g.Rows), Rows: g.Rows, Notes: g.Notes}
	for _, row := range g.Rows {
		if err := report.NewFeedback(f.Assignment, row).Write(f.Dir); err != nil {
			return nil, err
		}
	}
	return result, errors.Join(result.Write(f.Dir), f.writeUploads(result))
}

func (f *Folder) writeUploads(result *Result) (err error) {
	a, roster := f.Assignment, (*sheet.Roster)(nil)
	if f.Class.Sheet != "" {
		if roster, err = parseRoster(f.Class.RosterName, f.Class.Roster); err != nil {
			return err
		}
	}
	grades := &lms.Grades{Name: a.Name, Title: a.Title, Max: a.Max(), All: f.totals(result.Rows, roster)}
	files := map[string][]byte{}
	if files[lms.CanvasFeedback], err = grades.CanvasFeedback(); err != nil {
		return err
	}
	switch {
	case roster == nil:
	case roster.Table.Worksheet() != nil:
		files[f.Class.Sheet] = grades.MoodleSheet(roster)
		if files[lms.MoodleFeedback], err = grades.MoodleFeedback(roster); err != nil {
			return err
		}
	default:
		files[f.Class.Sheet] = grades.CanvasSheet(roster, f.Class.Column)
	}
	result.Notes = append(result.Notes, grades.Notes...)
	for _, name := range []string{f.Class.Sheet, lms.MoodleFeedback, lms.CanvasFeedback} {
		if files[name] == nil {
			err = errors.Join(err, removeStale(f.Dir, name))
			continue
		}
		result.Uploads = append(result.Uploads, name)
		err = errors.Join(err, atomicfile.Update(filepath.Join(f.Dir, name), files[name]))
	}
	return err
}

func (f *Folder) totals(rows []gradebook.Row, roster *sheet.Roster) (all []lms.Grade) {
	for _, row := range rows {
		if !row.Total.Known {
			continue
		}
		feedback := report.NewFeedback(f.Assignment, row)
		grade := lms.Grade{Student: row.ID, Points: row.Total.Points, Comment: feedback.Comments(), File: row.Record.File, Page: feedback.HTML, Text: feedback.Markdown}
		// In Canvas a group's work belongs to one member, who must not get the comments on another.
		if !row.InGroup() || row.Upload.Number == row.ID || roster != nil && roster.Users[row.Upload.Number] == row.ID {
			grade.Upload = row.Upload
		}
		all = append(all, grade)
	}
	return all
}

// removeStale removes a file for Moodle or Canvas that is no longer kept up to date.
func removeStale(dir, name string) error {
	if name == "" {
		return nil
	}
	return atomicfile.Remove(filepath.Join(dir, name))
}
