package gradebook

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/judge"
	"lectern/kernel/internal/homework/record"
	"lectern/kernel/internal/homework/sheet"
	"lectern/kernel/internal/notebook"
)

// A desk is a folder of grades for the students a, b and c, each of whom passes a test of 2 points
// and has written a proof for 4.
type desk struct {
	t interface {
		Helper()
		Fatal(...any)
		Fatalf(string, ...any)
	}
	dir   string
	proof string // the digest of everyone's
	notes string
}

func newDesk(t *testing.T) *desk {
	d := &desk{t: t, dir: t.TempDir(), proof: "first"}
	d.check(os.Mkdir(filepath.Join(d.dir, record.Folder), 0o777))
	d.grade()
	return d
}

func (d *desk) check(err error) {
	if d.t.Helper(); err != nil {
		d.t.Fatal(err)
	}
}

func (d *desk) try(edits ...Edit) ([]Row, error) {
	a, err := assignment.FromSnapshot(&notebook.Notebook{Cells: []*notebook.Cell{
		{Type: notebook.Code, Source: "// TEST mean: 2 points"}, {Type: notebook.Markdown, Source: "<!-- MANUAL proof_1: 4 points -->"},
	}})
	d.check(err)
	members := []record.Member{{ID: "a", Work: "a"}, {ID: "b", Work: "b", Late: true}, {ID: "c", Work: "c"}}
	b, err := Open(d.dir, a, members, nil, io.Discard)
	if err != nil {
		return nil, err
	}
	for _, e := range edits {
		if _, err := b.Edit(e); err != nil {
			return nil, err
		}
	}
	var rows []Row
	for _, m := range members {
		rows = append(rows, b.Row(m, &record.Record{
			Student: m.ID, Outcomes: []judge.Outcome{{Name: "mean", Verdict: judge.Passed}}, Written: map[string]record.Written{"proof_1": {Digest: d.proof}},
		}))
	}
	d.notes = strings.Join(b.Notes, "\n")
	return rows, b.Write(rows)
}

func (d *desk) grade(edits ...Edit) []Row {
	d.t.Helper()
	rows, err := d.try(edits...)
	d.check(err)
	return rows
}

func (d *desk) read(file string) string {
	data, err := os.ReadFile(filepath.Join(d.dir, file))
	d.check(err)
	return string(data)
}

func (d *desk) save(file, text string) {
	d.check(os.WriteFile(filepath.Join(d.dir, file), []byte(text), 0o666))
}

// expect grades, and looks for rows that start with the texts.
func (d *desk) expect(rows ...string) {
	d.t.Helper()
	d.grade()
	for _, row := range rows {
		if !strings.Contains(d.read(GradesFile), "\n"+row) {
			d.t.Fatalf("no row %s in\n%s%s", row, d.read(GradesFile), d.notes)
		}
	}
}

// A spreadsheet has a file open, and saves all of it whenever a cell is typed.
type spreadsheet struct {
	*desk
	file  string
	table *sheet.Table
}

func (d *desk) open(file string) spreadsheet {
	table, err := sheet.Parse(file, []byte(d.read(file)))
	d.check(err)
	return spreadsheet{d, file, table}
}

func (s spreadsheet) set(student, column, value string) {
	t := s.table
	if !slices.Contains(t.Header, column) {
		t.Header = append(t.Header, column)
	}
	row := &t.Rows[slices.IndexFunc(t.Rows, func(r sheet.Row) bool { return r.Cell(0) == student })]
	row.Cells = append(row.Cells, make([]string, len(t.Header)-len(row.Cells))...)
	row.Cells[slices.Index(t.Header, column)] = value
	s.save(s.file, string(t.Format()))
}

func TestASheetThatIsKeptOpen(t *testing.T) {
	d := newDesk(t)
	s := d.open(GradesFile)
	s.set("a", "proof_1", "3")
	d.expect("a,2,3,5,6,ok")
	s.set("a", "proof_1", "")
	d.expect("a,2,,,6,needs marking")
	s.set("a", "proof_1", "3")
	s.set("a", "mean", "1")
	d.expect("a,1,3,4,6,overridden: mean")
	s.set("a", "mean", "2")
	d.expect("a,2,3,5,6,ok")

	d.save(MarksFile, "student,proof_1\na,2\n")
	d.expect("a,2,2,4,6,ok")
	s.set("c", "proof_1", "4")
	if d.expect("a,2,2,4,6,ok", "c,2,4,6,6,ok"); !strings.Contains(d.notes, `still has "3" for proof_1 of a`) {
		t.Error(d.notes)
	}

	s.set("a", "proof_1", "1")
	if d.expect("a,2,,,6,conflict: proof_1 is 2 or 1"); !strings.Contains(d.notes, "proof_1 of a") || !strings.Contains(d.read(MarksFile), "a,2 or 1") {
		t.Error(d.notes, d.read(MarksFile))
	}
	d.open(GradesFile).set("a", "proof_1", "2")
	d.expect("a,2,2,4,6,ok")
	s.set("c", "proof_1", "3.5")
	d.expect("a,2,2,4,6,ok", "c,2,3.5,5.5,6,ok")
}

func TestTwoCopiesOfOneSheet(t *testing.T) {
	d := newDesk(t)
	first, second := d.open(GradesFile), d.open(GradesFile)
	first.set("a", "proof_1", "1")
	first.set("b", "proof_1", "2")
	d.grade()
	second.set("c", "proof_1", "3")
	d.expect("a,2,1,3,", "b,2,2,4,", "c,2,3,5,")

	// One mark that is gone may also have been taken back.
	first.set("a", "proof_1", "1.5")
	d.expect("b,2,2,4,", "c,2,,,6,conflict: proof_1 is 3 or none")
}

func TestAMarkAndItsTotalAreEmptiedInAFreshSheet(t *testing.T) {
	d := newDesk(t)
	d.grade(Edit{Owner: "a", Column: "proof_1", Value: "3"})
	s := d.open(GradesFile)
	s.set("a", "proof_1", "")
	s.set("a", Total, "")
	d.expect("a,2,,,6,needs marking")
}

func TestTheMarkingPageBesideTheSheets(t *testing.T) {
	d := newDesk(t)
	d.grade(Edit{Owner: "a", Column: "proof_1", Value: "1"})
	marks, grades := d.open(MarksFile), d.open(GradesFile)
	d.grade(Edit{Owner: "b", Column: "proof_1", Value: "2"})
	d.grade(Edit{Owner: "c", Column: "proof_1", Value: "3"}, Edit{Owner: "c", Column: "proof_1 comment", Value: "=Why; -1?\nSay."})
	for _, points := range []string{"1.5", "0.5"} {
		marks.set("a", "proof_1", points)
		d.expect("a,2,"+points+",", "b,2,2,4,", "c,2,3,5,")
	}
	grades.set("c", "proof_1", "4")
	d.expect("a,2,0.5,", "b,2,2,4,", "c,2,,,6,conflict: proof_1 is 3 or 4")

	// A second tab has not seen the first one's mark.
	rows := d.grade(Edit{Owner: "b", Column: "proof_1", Was: "", Value: "4"}, Edit{Owner: "c", Column: "proof_1", Was: "3 or 4", Value: "4"})
	if rows[1].Items[1].Mark.Value != "2 or 4" || rows[2].Total.Points != 6 || rows[2].Items[1].Comment.Value != "=Why; -1?\nSay." {
		t.Errorf("%+v", rows)
	}
	d.open(MarksFile).set("b", "proof_1", "")
	d.expect("b,2,,,6,needs marking")
}

func TestTypingOnDoesNotSettleAConflict(t *testing.T) {
	d := newDesk(t)
	for _, step := range []struct{ column, was, value, want string }{
		{"proof_1", "", "1", "1"}, {"proof_1", "", "2", "1 or 2"}, {"proof_1", "2", "2.5", "1 or 2.5"}, {"proof_1", "2.5", "", "1 or none"},
		{"proof_1", "", "1", "1"}, {"proof_1", "2", "3", "1 or 3"}, {"proof_1", "1 or 3", "4", "4"},
		{"proof_1 comment", "", "Good", "Good"}, {"proof_1 comment", "", "Wh", "Good\nWh"}, {"proof_1 comment", "Wh", "Why?", "Good\nWhy?"},
	} {
		item := d.grade(Edit{Owner: "a", Column: step.column, Was: step.was, Value: step.value})[0].Items[1]
		if got := map[string]string{"proof_1": item.Mark.Value, "proof_1 comment": item.Comment.Value}[step.column]; got != step.want {
			t.Fatalf("%+v: it is %q", step, got)
		}
	}
}

func TestWorkThatChangesAfterItsMark(t *testing.T) {
	d := newDesk(t)
	d.grade(Edit{Owner: "a", Column: "proof_1", Value: "3", Seen: "first"})
	d.proof = "second"
	d.grade(Edit{Owner: "c", Column: "proof_1", Value: "3", Seen: "first"}) // the page still showed the old one
	d.expect("a,2,3,5,6,flagged: proof_1 has changed", "c,2,3,5,6,flagged: proof_1 has changed")
	d.grade(Edit{Owner: "a", Column: "proof_1", Was: "3", Value: "3", Seen: "second"})
	d.expect("a,2,3,5,6,ok", "c,2,3,5,6,flagged")
}

func TestAdjustmentsFollowTheMarks(t *testing.T) {
	d := newDesk(t)
	d.save(MarksFile, "student;adjustment;late penalty;total\na;-20,00 %;;\nb;1;10%;\nc;;;5\n")
	d.expect("a,2,,,6,needs marking: proof_1 | adjusted: -20%", "c,2,,5,6,needs marking: proof_1 | overridden: total")
	for _, student := range []string{"a", "b", "c"} {
		d.grade(Edit{Owner: student, Column: "proof_1", Value: "3"})
	}
	d.expect("a,2,3,4,6,", `b,2,3,5.5,6,"adjusted: -10% for late work, +1`, "c,2,3,5,6,overridden: total | flagged: the points have changed since the total was set")
	d.open(GradesFile).set("a", "adjustment", "−7")
	d.expect("a,2,3,0,6,adjusted: -7", "b,2,3,5.5,")
}

func TestNoCommentVanishes(t *testing.T) {
	d := newDesk(t)
	s := d.open(GradesFile)
	s.set("a", "Feedback", "Good")
	s.set("a", "Anmerkung", "Gut")
	for range 2 {
		if rows := d.grade(); rows[0].Comment.Value != "Good" || !strings.Contains(d.notes, `"Anmerkung" reaches no student`) || !strings.Contains(d.read(MarksFile), "Gut") {
			t.Error(d.notes, d.read(MarksFile))
		}
	}
	d.open(GradesFile).set("b", "comment", "Fine")
	d.grade(Edit{Owner: "a", Column: Comment, Was: "Good", Value: "Very good"})
	s.set("a", "Feedback", "Splendid")
	if rows := d.grade(); rows[0].Comment.Value != "Very good\nSplendid" || rows[1].Comment.Value != "Fine" || !strings.Contains(d.notes, "conflict: comment of a") {
		t.Error(d.notes, d.read(MarksFile))
	}
}

var marksAsSaved = []string{
	"student,proof_1,mean,comment\na,3.5,,Good\nb,,,\n",
	"Student ID;Name;Proof 1;Comments\nA;One;3,5;Good\n",
	"student,proof_1,comment\na,3.5E+00,Good\n```\n",
	"student,group,PROOF_1,comment\na,B,\"3,50\",Good\n",
}

func TestMarksAsPeopleTypeThem(t *testing.T) {
	d := newDesk(t)
	for _, text := range marksAsSaved {
		d.save(MarksFile, text)
		if row := d.grade()[0]; row.Total.Points != 5.5 || row.Comment.Value != "Good" || d.notes != "" {
			t.Errorf("%q: %+v\n%s", text, row, d.notes)
		}
	}
	for text, want := range map[string]string{
		"student,proof_1\na,3,5\n":      "line 2: it has more cells",
		"student,proof_1\na,35\n":       "has only 4 points",
		"student,proof_1\na,03-May\n":   `"03-May", which is not a number`,
		"student,proof_1\na,NaN\n":      "not a number",
		"student,proof_1\na,-1\n":       "not a number",
		"student,total\na,-1\n":         `a penalty goes in a column headed "adjustment"`,
		"student,adjustment\na,half\n":  "write it like -2 or -20%",
		"student,proof_2\na,1\n":        `the column "proof_2" has a mark`,
		"student,penalty\na,-1\n":       `the column "penalty" has a mark`,
		"student,mean,mean\na,1,2\n":    `the column "mean" has a mark`,
		"student,mean\na,1\na,2\n":      "also has marks on line 2",
		"student,mean\na,1\n,2\n":       "line 3: it has marks and no student",
		"student,mean,comment\na,1,5\n": "the comment is 5",
	} {
		d.save(MarksFile, text)
		if _, err := d.try(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %s", text, err, want)
		}
	}
}

// One person marks a in a sheet that stays open, and b and c on the page, in fresh sheets and in
// marks.csv. No two edits conflict, so each student must end with the last mark that they were given.
func TestTheLastMarkStands(t *testing.T) {
	if err := flag.Set("rapid.seed", "7471964798321139199"); err != nil { // its first case takes one mark back twice
		t.Fatal(err)
	}
	root := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		dir, err := os.MkdirTemp(root, "")
		d := &desk{t: t, dir: dir, proof: "first"}
		d.check(err)
		d.check(os.Mkdir(filepath.Join(d.dir, record.Folder), 0o777))
		d.grade(Edit{Owner: "b", Column: Comment, Value: "B"}, Edit{Owner: "c", Column: Comment, Value: "C"})
		kept, want := d.open(GradesFile), map[string]string{}
		d.grade(Edit{Owner: "a", Column: "adjustment", Value: "+1"}) // so that no fresh sheet is a second copy of that one
		for range 6 {
			student, value := rapid.SampledFrom([]string{"b", "c"}).Draw(t, "student"), rapid.SampledFrom([]string{"", "1", "2"}).Draw(t, "value")
			switch rapid.SampledFrom([]string{"kept", "fresh", "marks", "page"}).Draw(t, "where") {
			case "kept":
				student = "a"
				kept.set(student, "proof_1", value)
			case "fresh":
				d.open(GradesFile).set(student, "proof_1", value)
			case "marks":
				d.open(MarksFile).set(student, "proof_1", value)
			case "page":
				d.grade(Edit{Owner: student, Column: "proof_1", Was: want[student], Value: value})
			}
			// Typing a mark again can give the very file that a stale sheet would. The lecturer is then told.
			if d.grade(); student == "a" || !strings.Contains(d.notes, fmt.Sprintf("still has %q for proof_1 of %s", value, student)) {
				want[student] = value
			}
			d.expect(fmt.Sprintf("a,2,%s,", want["a"]), fmt.Sprintf("b,2,%s,", want["b"]), fmt.Sprintf("c,2,%s,", want["c"]))
		}
	})
}

func FuzzMarks(f *testing.F) {
	for _, text := range marksAsSaved {
		f.Add(text, "student,mean,proof_1,total,adjustment,notes\na,2,1,3,-20%,x\n")
	}
	f.Fuzz(func(t *testing.T, marks, grades string) {
		d := newDesk(t)
		d.save(MarksFile, marks)
		d.save(GradesFile, grades)
		rows, err := d.try()
		if err != nil {
			return
		}
		for i, again := range d.grade() {
			if points := rows[i].Items[1].Points; !(points >= 0 && points <= 4) || again.Total != rows[i].Total {
				t.Fatalf("%+v, and then %+v", rows[i], again)
			}
		}
	})
}
