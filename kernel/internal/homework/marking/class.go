package marking

import (
	"cmp"
	"reflect"
	"time"

	"lectern/kernel/internal/homework/gradebook"
	"lectern/kernel/internal/homework/record"
	"lectern/kernel/internal/homework/report"
)

// The types in this file are what the page knows of the folder. page/types.d.ts repeats them.

type class struct {
	Revision  int64          `json:"revision"`
	Title     string         `json:"title"`
	Max       float64        `json:"max"`
	Problems  []problem      `json:"problems"`
	Source    string         `json:"source"`    // changes when a question does
	Renamings int            `json:"renamings"` // comes back with an edit
	Late      gradebook.Mark `json:"late"`
	IDs       []string       `json:"ids"`
	Changed   []student      `json:"changed,omitempty"` // since the revision that the page has
	Notes     []string       `json:"notes,omitempty"`
	Uploads   []string       `json:"uploads,omitempty"`
}

type problem struct {
	Name    string  `json:"name"`
	Heading string  `json:"heading"`
	Points  float64 `json:"points"`
	IsTest  bool    `json:"isTest"`
}

type student struct {
	ID       string    `json:"id"`
	Name     string    `json:"name"`
	Group    string    `json:"group,omitempty"`
	Lot      string    `json:"lot"` // orders the class when names are hidden
	File     string    `json:"file"`
	Absence  string    `json:"absence,omitempty"` // why there is no work to show
	Sum      string    `json:"sum"`
	Total    string    `json:"total"`
	Status   string    `json:"status"`
	IsLate   bool      `json:"isLate"`
	Feedback string    `json:"feedback"` // the address of their page
	Items    []item    `json:"items"`
	Versions []version `json:"versions,omitempty"`

	Choice     gradebook.Mark `json:"choice"`
	Penalty    gradebook.Mark `json:"penalty"`
	Adjustment gradebook.Mark `json:"adjustment"`
	Override   gradebook.Mark `json:"override"`
	Comment    gradebook.Mark `json:"comment"`
}

type item struct {
	Automatic string         `json:"automatic"` // the points without a mark, or ""
	Mark      gradebook.Mark `json:"mark"`
	Comment   gradebook.Mark `json:"comment"`
}

type version struct {
	File   string `json:"file"`
	IsLate bool   `json:"isLate"`
}

func describeStudent(row gradebook.Row) student {
	r := row.Record
	s := student{
		ID: row.ID, Name: cmp.Or(row.Name, row.ID), Lot: record.Digest(cmp.Or(row.Work, row.ID)), File: r.File,
		Sum: row.Sum.String(), Total: row.Total.String(), Status: row.Status(), IsLate: row.IsLate, Feedback: report.FeedbackAddress(row.ID),
		Choice: row.Choice, Penalty: row.OwnPenalty, Adjustment: row.Adjustment, Override: row.Override, Comment: row.Comment,
	}
	if row.InGroup() {
		s.Group = row.Work
	}
	switch {
	case r.Missing:
		s.Absence = "missing"
	case r.Reason != "":
		s.Absence = "not graded"
	}
	for _, i := range row.Items {
		s.Items = append(s.Items, item{i.Automatic.String(), i.Mark, i.Comment})
	}
	for _, v := range r.Versions {
		s.Versions = append(s.Versions, version{v.File, v.Late})
	}
	return s
}

// revisions remembers when each row last changed, so that a reply need not hold a whole large class.
type revisions struct {
	latest   int64
	students map[string]revised
}

type revised struct {
	student
	at int64
}

func (r *revisions) note(rows []gradebook.Row) {
	// By the clock, so that all is new to a tab that outlived the last server.
	r.latest = max(r.latest+1, time.Now().UnixMilli())
	before := r.students
	r.students = map[string]revised{}
	for _, row := range rows {
		now := revised{describeStudent(row), r.latest}
		if old := before[row.ID]; reflect.DeepEqual(old.student, now.student) {
			now = old
		}
		r.students[row.ID] = now
	}
}

func (d *desk) describe(since int64) *class {
	a := d.folder.Assignment
	c := &class{
		Revision: d.rows.latest, Title: a.Title, Max: a.Max(), Source: a.Digest(), Late: d.grades.LatePenalty(),
		Renamings: d.grades.Renamings(), IDs: []string{}, Notes: d.notes, Uploads: d.result.Uploads,
	}
	for _, cell := range a.Graded() {
		c.Problems = append(c.Problems, problem{cell.Name, cell.Problem, cell.Points, cell.IsTest()})
	}
	for _, row := range d.grades.Rows {
		c.IDs = append(c.IDs, row.ID)
		if s := d.rows.students[row.ID]; s.at > since || since > d.rows.latest {
			c.Changed = append(c.Changed, s.student)
		}
	}
	return c
}
