package lms

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"lectern/kernel/internal/homework/inbox"
	"lectern/kernel/internal/homework/sheet"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/zipfile"
)

// CanvasColumn finds the assignment in a gradebook: the one that is named, by its title or its
// number; or else the only one, or the one with the source's title or name.
func (g *Grades) CanvasColumn(t *sheet.Table, named string) (sheet.GradebookColumn, error) {
	all := t.Gradebook().Assignments
	var found []sheet.GradebookColumn
	var headings []string
	for _, c := range all {
		names := []string{sheet.Fold(c.Title), c.ID, sheet.Fold(t.Header[c.Column])}
		if slices.Contains(names, sheet.Fold(cmp.Or(named, g.Title))) || named == "" && (len(all) == 1 || names[0] == sheet.Fold(g.Name)) {
			found = append(found, c)
		}
		headings = append(headings, fmt.Sprintf("%q", t.Header[c.Column]))
	}
	if len(found) == 1 {
		return found[0], nil
	}
	return sheet.GradebookColumn{}, fmt.Errorf("%s: no one assignment is named %q: choose with --column, from %s",
		t.Path, cmp.Or(named, g.Title), cmp.Or(strings.Join(headings, ", "), "a gradebook that has it"))
}

// CanvasSheet returns the grades for lib/gradebook_importer.rb, or nil if their column is not known.
//
// Canvas takes an empty cell as a grade to remove, and a Points Possible row as a new maximum. So
// the file has only this assignment's column, and only the rows that have a grade.
func (g *Grades) CanvasSheet(roster *sheet.Roster, named string) []byte {
	t := roster.Table
	column, err := g.CanvasColumn(t, named)
	if err != nil {
		g.note("no sheet is written for Canvas: %v", err)
		return nil
	}
	if title := sheet.Fold(column.Title); named == "" && title != sheet.Fold(g.Title) && title != sheet.Fold(g.Name) {
		g.note("the grades for Canvas go to %q, the only assignment in %s", t.Header[column.Column], t.Path)
	}
	who, scale := t.Gradebook().Who, g.scale(inbox.Canvas, column.Max)
	line := func(row sheet.Row, last string) (cells []string) {
		for _, i := range who {
			cells = append(cells, sheet.Guard(row.Cell(i)))
		}
		return append(cells, last)
	}
	rows := [][]string{line(sheet.Row{Cells: t.Header}, t.RawHeader[column.Column])}
	for _, grade := range g.All {
		p, enrolled := roster.People[grade.Student]
		if !enrolled {
			continue
		}
		if strings.EqualFold(p.Row.Cell(column.Column), "EX") {
			g.note("%s is excused in Canvas, and stays so", grade.Student)
			continue
		}
		rows = append(rows, line(p.Row, sheet.FormatPoints(hundredths(grade.Points*scale))))
	}
	return sheet.FormatVerbatim(rows)
}

// CanvasFeedback returns the feedback as "Re-Upload Submissions" takes it, or nil if no work came from Canvas.
//
// infer_comment_context_from_filename, in app/models/abstract_assignment.rb, takes the first two
// numbers in a file's name for the user and one of their attachments. The student then gets the file
// under that attachment's name, so the feedback for a notebook must be a notebook.
func (g *Grades) CanvasFeedback() ([]byte, error) {
	files, done := zipfile.New(""), map[string]bool{}
	for _, grade := range g.All {
		u := grade.Upload
		at := slices.IndexFunc(u.Attachments, func(a inbox.Attachment) bool { return strings.HasPrefix(grade.File+"/", a.Path+"/") })
		if at < 0 || done[u.Number] {
			continue
		}
		extension := strings.ToLower(path.Ext(u.Attachments[at].Name))
		data, err := g.feedbackAs(extension, grade)
		if err != nil {
			return nil, err
		}
		prefix := "student"
		if done[u.Number] = true; u.Anonymous {
			prefix = "anon"
		} else if name := plainName(u.Name, ""); name != "anon" {
			prefix = name
		}
		files.Add(fmt.Sprintf("%s_%s_%d_feedback%s", prefix, u.Number, u.Attachments[at].ID, extension), data, 0o644)
	}
	if len(done) == 0 {
		return nil, nil
	}
	return files.Bytes(), nil
}

func (g *Grades) feedbackAs(extension string, grade Grade) ([]byte, error) {
	switch extension {
	case ".txt":
		return []byte(grade.Text()), nil
	case ".json": // as in ps.ipynb.json
		extension = ".ipynb"
	}
	if extension != ".zip" {
		return notebook.Format("feedback"+extension, &notebook.Notebook{Cells: []*notebook.Cell{{Type: notebook.Markdown, Source: grade.Text()}}})
	}
	page, err := grade.Page()
	files := zipfile.New("")
	files.Add("feedback.html", page, 0o644)
	return files.Bytes(), err
}
