package gradebook

import (
	"cmp"
	"slices"
	"strings"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/judge"
	"lectern/kernel/internal/homework/record"
	"lectern/kernel/internal/homework/sheet"
)

// A Row is one student's grade: their record, with the marks given by hand on top.
type Row struct {
	record.Member
	Record *record.Record // of the version that counts
	Items  []Item
	Sum    Score // of the items; its Points count those that are known
	Total  Score
	IsLate bool
	// Penalty is what is taken for late work, the class's unless the student has their own, or "".
	Penalty string

	Override, Adjustment, OwnPenalty, Choice, Comment Mark
}

// An Item is a test, or a problem that is marked by hand.
type Item struct {
	Cell assignment.Cell
	Score
	Outcome       judge.Outcome // of a test that was run
	Automatic     Score         // what it has without a mark
	Mark, Comment Mark
}

// A Mark is one cell of marks.csv, or the place for one.
type Mark struct {
	Owner    string `json:"owner"` // the student, or their group
	Column   string `json:"column"`
	Value    string `json:"value"`
	Digest   string `json:"digest,omitempty"`   // of the work that it is about, as that is now
	Changed  bool   `json:"changed,omitempty"`  // it was given to other work
	Conflict bool   `json:"conflict,omitempty"` // Value holds its Alternatives
}

// A Score is a number of points, or none yet.
type Score struct {
	Points float64
	Known  bool
	ByHand bool
}

// String is empty for a score that is not known, which must never read as zero.
func (s Score) String() string {
	if !s.Known {
		return ""
	}
	return sheet.FormatPoints(s.Points)
}

func (m Mark) over(s Score) Score {
	if number, ok := sheet.ParsePoints(m.Value); ok {
		return Score{number, true, true}
	}
	if m.Conflict {
		return Score{}
	}
	return s
}

// mark returns a student's own mark, or else the one of shared, which is their group or themselves.
func (b *Book) mark(student, shared, column string) Mark {
	m := Mark{Owner: student, Column: column}
	if b.marks.at(place{student, column}) == "" {
		m.Owner = cmp.Or(shared, student)
	}
	m.Value = b.marks.at(place{m.Owner, column})
	m.Conflict = b.columns.isNumeric(column) && len(Alternatives(m.Value)) > 1
	return m
}

// about ties a mark to the work that it is about. A mark that is new is taken to be for that work.
// former is the digest that the same work would have had from the first release's record.
func (b *Book) about(m Mark, digest, former string) Mark {
	p := place{m.Owner, m.Column}
	switch seen, isOld := strings.CutPrefix(b.state.Seen.at(p), m.Value+seenFor); {
	case m.Value == "":
		delete(b.state.Seen[p.student], p.column)
	case !isOld || seen == former:
		b.state.Seen.put(p, m.Value+seenFor+digest)
	default:
		m.Changed = seen != digest
	}
	m.Digest = digest
	return m
}

// noWork is the digest of work that is missing or was not graded.
const noWork = "no work"

func (b *Book) item(m record.Member, r *record.Record, c assignment.Cell) Item {
	item := Item{Cell: c, Comment: b.mark(m.ID, m.Work, CommentOn(c)), Mark: b.mark(m.ID, m.Work, c.Column())}
	digest, former := noWork, ""
	if i := slices.IndexFunc(r.Outcomes, func(o judge.Outcome) bool { return o.Name == c.Name }); i >= 0 {
		item.Outcome, item.Automatic, digest = r.Outcomes[i], Score{Points: r.Outcomes[i].Earned(c.Points), Known: true}, r.Code
	} else if w, ok := r.Written[c.Name]; ok {
		item.Automatic.Known = w.Blank || w.Right != nil || c.Points == 0
		if w.Right != nil && *w.Right {
			item.Automatic.Points = c.Points
		}
		former = "text " + record.Digest(w.Text)
		if digest = cmp.Or(w.Digest, former); w.Outdated != nil && sheet.FormatPoints(*w.Outdated) == item.Mark.Value {
			digest = "outdated"
		}
	}
	item.Mark = b.about(item.Mark, digest, former)
	item.Mark.Changed = item.Mark.Changed && r.Reason == "" // which says enough
	item.Score = item.Mark.over(item.Automatic)
	return item
}

// Row works out a student's grade.
func (b *Book) Row(m record.Member, r *record.Record) Row {
	r = b.withNamesNow(r)
	m.Flags = slices.Concat(m.Flags, b.unusedMarks(m.ID, m.Work))
	row := Row{
		Member: m, Sum: Score{Known: true}, Choice: b.mark(m.ID, m.Work, Version), Comment: b.mark(m.ID, m.ID, Comment),
		Adjustment: b.mark(m.ID, m.ID, b.columns.adjustment), OwnPenalty: b.mark(m.ID, m.ID, Late), Override: b.mark(m.ID, m.ID, Total),
	}
	for _, own := range []*Mark{&row.Comment, &row.Adjustment, &row.OwnPenalty, &row.Override} {
		if shared := b.mark(m.ID, m.Work, own.Column); shared.Value != "" {
			*own = shared
		}
	}
	var versions []string
	for _, v := range r.Versions {
		versions = append(versions, v.File, v.Code)
	}
	row.Choice = b.about(row.Choice, record.Digest(versions...), "")
	row.Record = r.Version(row.Choice.Value)
	for _, c := range b.problems {
		item := b.item(m, row.Record, c)
		row.Items = append(row.Items, item)
		row.Sum.Points += item.Points
		row.Sum.Known = row.Sum.Known && item.Known
	}
	if row.IsLate = m.Late || row.Record.Late; row.IsLate {
		row.Penalty = b.state.Late
	}
	row.Penalty, row.Total = cmp.Or(row.OwnPenalty.Value, row.Penalty), row.Sum
	for _, value := range []string{row.Penalty, row.Adjustment.Value} {
		a, err := ParseAdjustment(cmp.Or(value, "0"), false)
		row.Total.Points += a.of(row.Sum.Points)
		row.Total.Known = row.Total.Known && err == nil // it is in conflict
	}
	row.Total.Points = max(row.Total.Points, 0)
	row.Override = b.about(row.Override, sheet.FormatPoints(row.Total.Points), "")
	row.Total = row.Override.over(row.Total)
	return row
}

// Unmarked returns the problems that wait for a person.
func (r Row) Unmarked() (names []string) {
	for _, item := range r.Items {
		if !item.Known && !item.Mark.Conflict && !r.Record.Missing && r.Record.Reason == "" {
			names = append(names, item.Cell.Name)
		}
	}
	return names
}

func (r Row) marks() (all []Mark) {
	for _, item := range r.Items {
		all = append(all, item.Mark)
	}
	return append(all, r.Override, r.Adjustment, r.OwnPenalty)
}

// Conflicts says which marks were changed in two places.
func (r Row) Conflicts() (conflicts []string) {
	for _, m := range r.marks() {
		if m.Conflict {
			conflicts = append(conflicts, m.Column+" is "+m.Value)
		}
	}
	return conflicts
}

// Adjustments says what the total has that the sum has not.
func (r Row) Adjustments() (all []string) {
	if r.Override.Value != "" || r.Record.Missing && !r.Sum.Known {
		return nil
	}
	if r.Penalty != "" && r.Penalty != "0" && !r.OwnPenalty.Conflict {
		all = append(all, r.Penalty+" for late work")
	}
	if r.Adjustment.Value != "" && !r.Adjustment.Conflict {
		all = append(all, r.Adjustment.Value)
	}
	return all
}

// Remarks returns the flags for the lecturer, which cost no points.
func (r Row) Remarks() []string {
	flags := slices.Concat(r.Record.Private, r.Flags)
	if r.IsLate {
		flags = append(flags, "late")
	}
	for _, item := range r.Items {
		if item.Outcome.Doubt != "" {
			flags = append(flags, item.Outcome.Doubt)
		}
		if item.Mark.Changed {
			flags = append(flags, item.Cell.Name+" has changed since it was marked")
		}
	}
	if r.Override.Changed {
		flags = append(flags, "the points have changed since the total was set")
	}
	switch {
	case r.Choice.Value == "" || r.Record.File != "" && r.Record.Versions == nil:
	case r.Choice.Value != r.Record.File:
		flags = append(flags, "the chosen file is not among the versions")
	case r.Choice.Changed:
		flags = append(flags, "the versions have changed since one was chosen")
	}
	return append(flags, r.Record.Flags...)
}

// Status is "ok", or all that the lecturer should know, the gravest first.
func (r Row) Status() string {
	var parts, overridden []string
	add := func(label string, details ...string) {
		if len(details) > 0 && details[0] != "" {
			parts = append(parts, label+": "+strings.Join(details, ", "))
		}
	}
	if r.Record.Missing {
		parts = append(parts, "missing")
	}
	for _, item := range r.Items {
		if item.ByHand && item.Cell.IsTest() {
			overridden = append(overridden, item.Cell.Column())
		}
	}
	if r.Total.ByHand {
		overridden = append(overridden, Total)
	}
	add("not graded", r.Record.Reason)
	add("conflict", r.Conflicts()...)
	add("needs marking", r.Unmarked()...)
	add("overridden", overridden...)
	add("adjusted", r.Adjustments()...)
	add("flagged", r.Remarks()...)
	if parts == nil {
		return "ok"
	}
	// A spreadsheet that takes a semicolon to separate cells would split the status at one.
	return strings.Join(strings.Fields(strings.ReplaceAll(strings.Join(parts, " | "), ";", ",")), " ")
}
