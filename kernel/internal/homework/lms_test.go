package homework

import (
	"archive/zip"
	"encoding/csv"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"lectern/kernel/internal/homework/inbox"
	"lectern/kernel/internal/homework/sheet"
	"lectern/kernel/internal/notebook"
)

// The files of testdata/lms were made from reading Moodle's and Canvas's source. They are not real exports.
func fromLMS(t *testing.T, submissions, roster string) Grading {
	dir := copyOf(t, "lms")
	g := Grading{Source: filepath.Join(dir, "hw.nb.go"), Submissions: filepath.Join(dir, submissions), Out: filepath.Join(dir, "out"), Log: io.Discard}
	if roster != "" {
		g.Roster = filepath.Join(dir, roster)
	}
	return g
}

const groupWorksheet = `Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade)
Participant 501,Odile Quill,x,Team B,,2.00,Yes,-,-
Participant 502,Ton Bramble,x,Team A,,2.00,Yes,-,-
Participant 503,Ula Fenwick,x,Team A,,2.00,Yes,-,-
`

func TestWhoseWorkItIs(t *testing.T) {
	const oq1, oq2, tb3 = "oq1@example.test", "oq2@example.test", "tb3@example.test"
	for _, test := range []struct {
		submissions, roster string
		want                string // each row that has work: its id, the number that the work came with, and its flags
	}{
		{"canvas-other-section.zip", "canvas.csv", "4102<4102; quillodile_4222<4222 not on the roster, it has the name of 4101, and another number"},
		{"canvas-other-section.zip", "id,name\n4101,Odile Quill\n4102,Ton Bramble", "4102<4102; quillodile_4222<4222 not on the roster, it has the name of 4101, and another number"},
		{"canvas-other-section.zip", "id,name\ns1,Odile Quill\ns2,Ton Bramble", "s1<4222; s2<4102"},
		{"moodle-one-namesake.zip", "worksheet-one-group.csv", "Odile Quill_502<502 not on the roster, it has the name of " + oq1 + ", and another number"},
		{"moodle-one-namesake.zip", strings.Replace(groupWorksheet, "Ton Bramble", "Odile Marrow", 1), "Odile Marrow<502 it has the student's number, and the name Odile Quill"},
		{"moodle-group.zip", "worksheet-en.csv", "Team A<501 not on the roster, taken for a group's, though its number is also that of " + oq1 + "; Team B<777 not on the roster"},
		{"moodle-group.zip", groupWorksheet, "Odile Quill<777; Ton Bramble<501; Ula Fenwick<501"},
		{"moodle-group.zip", "id,groups\n1,\"Monday, Team A\"\n2,Monday", "1<501; Team B<777 not on the roster"},
		{"moodle.zip", "worksheet-en.csv", oq1 + "<501; " + oq2 + "<502; " + tb3 + "<503"},
		{"moodle.zip", "worksheet-ru.csv", oq1 + "<501; " + oq2 + "<502; " + tb3 + "<503"},
		{"moodle.zip", "worksheet-de.csv", "Teilnehmer/in501<501; Teilnehmer/in502<502; Teilnehmer/in503<503"},
		{"moodle.zip", "worksheet-en-noemail.csv", "Odile Quill_501<501; Odile Quill_502<502; Ton Bramble<503"},
		{"moodle-one-namesake.zip", "participants-gap.csv", "7001<502"},
		{"canvas-anon.zip", "canvas.csv", "anon_Qq7Lm<Qq7Lm; anon_Zr2uP<Zr2uP; anon_aB3xZ<aB3xZ; anon_k9TTe<k9TTe"},
		{"canvas-group.zip", "canvas.csv", "4101<4101 it has the student's number, and the name team1; 4102<4102 it has the student's number, and the name team_2"},
		{"canvas-group.zip", "id,group\na,Team 1\nb,Team_2\nc,Team_2", "a<4101; b<4102; c<4102"},
	} {
		in := must(inbox.Open(filepath.Join("testdata", "lms", test.submissions)))
		data, err := os.ReadFile(filepath.Join("testdata", "lms", test.roster))
		if err != nil {
			data = []byte(test.roster)
		}
		var got []string
		for _, m := range enrol(in.Submissions, must(parseRoster("roster.csv", data))) {
			if m.Work != "" {
				got = append(got, strings.TrimSpace(m.ID+"<"+m.Upload.Number+" "+strings.Join(m.Flags, ", ")))
			}
		}
		if in.Close(); strings.Join(got, "; ") != test.want {
			t.Errorf("%s, %.30q:\n got %s\nwant %s", test.submissions, test.roster, strings.Join(got, "; "), test.want)
		}
	}
}

func readCSV(path ...string) [][]string {
	return must(csv.NewReader(strings.NewReader(strings.TrimPrefix(read(path...), "\ufeff"))).ReadAll())
}

func unzip(path ...string) map[string]string {
	archive, files := must(zip.OpenReader(filepath.Join(path...))), map[string]string{}
	defer archive.Close()
	for _, f := range archive.File {
		files[f.Name] = string(must(fs.ReadFile(archive, f.Name)))
	}
	return files
}

func TestBackToMoodle(t *testing.T) {
	t.Parallel()
	g := fromLMS(t, "moodle.zip", "worksheet.csv")
	const header = "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Texteingabe online,Zuletzt geändert (Bewertung),Feedback als Kommentar"
	const moment = `"Montag, 3. März 2031, 09:15"`
	write(t, g.Roster, "\ufeff"+header+`
Teilnehmer/in501,Odile Quill,oq1@example.test,Zur Bewertung abgegeben - Verlängert bis: 4. März 2031,,"10,00",Ja,`+moment+`,=1+1,-,- see me
Teilnehmer/in502,Odile Quill,oq2@example.test,Zur Bewertung abgegeben,"7,00","10,00",Ja,`+moment+`,,`+moment+`,Kept
Teilnehmer/in503,Ton Bramble,tb3@example.test,Zur Bewertung abgegeben - 2 Stunden 5 Minuten zu spät,,"10,00",Ja,`+moment+`,,-,
Teilnehmer/in504,Ula Fenwick,uf4@example.test,Keine Abgabe - Abgabe ist überfällig seit: 2 Tage,"3,00","10,00",Ja,-,,`+moment+`,Oral exam
`)
	write(t, filepath.Join(g.Out, "marks.csv"), "student,adjustment,twice comment\nTeilnehmer/in501,+1,If a<b & so on\n")
	g.Late = "25%"
	log := expectGrades(t, g, "Teilnehmer/in501,2,3,2,adjusted: +1", "Teilnehmer/in502,0,0,2,ok",
		"Teilnehmer/in503,2,1.5,2,adjusted: -25% for late work | flagged: late", "Teilnehmer/in504,,,2,missing")
	if !strings.Contains(log, "scaled") || !strings.Contains(log, "in501 has 15, and gets 10") {
		t.Error(log)
	}
	want := readCSV(g.Roster)
	want[1][4], want[1][8], want[1][10] = "10", "'=1+1", "- see me<p>twice: If a&lt;b &amp; so on</p>"
	want[2][4], want[2][9], want[3][4] = "0.000001", "2031-03-03 09:15", "7.5"
	if diff := cmp.Diff(want, readCSV(g.Out, "moodle.csv")); diff != "" {
		t.Error(diff)
	}
	pages := unzip(g.Out, "moodle-feedback.zip")
	const page = "_assignsubmission_file/hw-feedback.html"
	if len(pages) != 3 || !strings.Contains(pages["Odile Quill_502"+page], "want 8") || pages["Ton Bramble_503"+page] != read(g.Out, "feedback", "Teilnehmer%2Fin503.html") {
		t.Error(slices.Collect(maps.Keys(pages)))
	}

	// The worksheet is downloaded again after the upload, and the folder remembers the penalty.
	filled := read(g.Out, "moodle.csv")
	write(t, g.Roster, filled)
	g.Late = ""
	if must(g.Run(t.Context())); read(g.Out, "moodle.csv") != filled {
		t.Error(read(g.Out, "moodle.csv"))
	}
	g.Roster = filepath.Join(g.Out, "moodle.csv")
	if result := must(g.Run(t.Context())); read(g.Roster) != filled || result.Uploads[0] != "filled-moodle.csv" {
		t.Errorf("the roster stands where its filled copy would: %v", result.Uploads)
	}
}

func TestBackToCanvas(t *testing.T) {
	t.Parallel()
	g := fromLMS(t, "canvas.zip", "canvas.csv")
	replaceIn(t, g.Roster, "Tiny set (77)", "Tiny set (77),Essay (78),Current Score")
	replaceIn(t, g.Roster, "ot5,A,", "ot5,A,EX,9,90")
	replaceIn(t, g.Roster, "uf3,A,", "uf3,A,1.5,9,90")
	g.Late = "-0.5"
	expectGrades(t, g, "4101,2,2,2,ok", "4102,2,1.5,2,adjusted: -0.5 for late work | flagged: late",
		`4103,,,2,"not graded: there is no notebook, only fenwickula_4103_text.html"`,
		`4104,,,2,"not graded: there is no notebook, only marrowpim_LATE_4104_link.html | adjusted: -0.5 for late work | flagged: late"`,
		"4105,2,2,2,ok", "4106,2,2,2,flagged: the notebook has lost its grading metadata", "4107,2,2,2,ok")
	const want = `Student,ID,SIS User ID,SIS Login ID,Section,Tiny set (77)
"Quill, Odile",4101,u1,oq1,A,2
"Bramble, Ton",4102,u2,tb2,A,1.5
"Vetch, Ida",4106,u6,iv6,A,2
"Wren, Lo",4107,u7,lw7,A,2
`
	if diff := cmp.Diff(want, read(g.Out, "canvas.csv")); diff != "" {
		t.Error(diff)
	}
	expectFeedback := func(g Grading, want ...string) {
		t.Helper()
		var got []string
		for name, text := range unzip(g.Out, "canvas-feedback.zip") {
			// Canvas takes the first two parts that are numbers, or the two after "anon".
			parts := strings.Split(name, "_")
			ids := slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return !regexp.MustCompile(`^\d+$`).MatchString(part) })
			if parts[0] == "anon" {
				ids = parts[1:3]
			}
			got = append(got, ids[0]+" "+ids[1]+filepath.Ext(name))
			if nb := must(notebook.Parse(name, []byte(text))); !strings.Contains(nb.Cells[0].Source, "of 2 points") {
				t.Errorf("%s: %s", name, text)
			}
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("feedback goes to %q, want %q", got, want)
		}
	}
	expectFeedback(g, "4101 90001.ipynb", "4102 90002.ipynb", "4105 90005.ipynb", "4106 90006.go", "4107 90007.ipynb")

	g.Column = "Exam"
	if _, err := g.Run(t.Context()); err == nil || !strings.Contains(err.Error(), `from "Tiny set (77)", "Essay (78)"`) {
		t.Error(err)
	}
	g.Column = "78"
	if must(g.Run(t.Context())); readCSV(g.Out, "canvas.csv")[0][5] != "Essay (78)" {
		t.Error(read(g.Out, "canvas.csv"))
	}

	group := fromLMS(t, "canvas-group.zip", "")
	expectGrades(t, group, "team1,2,2,2,ok", "team_2,0,0,2,ok")
	expectFeedback(group, "4101 90001.ipynb", "4102 90002.ipynb")
	anonymous := fromLMS(t, "canvas-anon.zip", "canvas.csv")
	if result := must(anonymous.Run(t.Context())); len(result.Rows) != 4 || result.Rows[0].Status() != "flagged: late" || len(result.Uploads) != 1 {
		t.Error(read(anonymous.Out, "grades.csv"), result.Uploads)
	}
	expectFeedback(anonymous, "Qq7Lm 90002.ipynb", "Zr2uP 90005.ipynb", "aB3xZ 90001.ipynb", "k9TTe 90003.ipynb")
}

func TestTwoVersions(t *testing.T) {
	t.Parallel()
	g := fromLMS(t, "in", "")
	work := unzip("testdata", "lms", "canvas-group.zip")
	right, wrong := work["team1_4101_90001_hw.ipynb"], work["team_2_4102_90002_hw.ipynb"]
	for name, text := range map[string]string{
		"a/hw.ipynb": wrong, "a/hw (1).ipynb": right,
		"b_11_90001_hw.ipynb": wrong, "b_LATE_11_90002_hw (1).ipynb": right,
		"c_12_90004_hw.ipynb": wrong, "c_12_90005_hw-1.ipynb": right,
		"d_13_90006_hw.ipynb": right, "d_LATE_13_90007_hw-1.ipynb": right,
	} {
		write(t, filepath.Join(g.Submissions, name), text)
	}
	const c, d = `c,2,2,2,"flagged: of 2 notebooks, c_12_90005_hw-1.ipynb was graded"`, "d,2,2,2,ok"
	expectGrades(t, g, "a,,,2,not graded: a/hw.ipynb and a/hw (1).ipynb differ and have as many answers: choose one",
		`b,2,2,2,"flagged: late, of 2 notebooks, b_LATE_11_90002_hw (1).ipynb was graded, the file was renamed to hw (1).ipynb"`, c, d)
	write(t, filepath.Join(g.Out, "marks.csv"), "student,chosen file\na,a/hw (1).ipynb\nb,b_11_90001_hw.ipynb\n")
	const b = `b,0,0,2,"flagged: of 2 notebooks, b_11_90001_hw.ipynb was graded"`
	expectGrades(t, g, `a,2,2,2,"flagged: of 2 notebooks, a/hw (1).ipynb was graded, the file was renamed to hw (1).ipynb"`, b, c, d)
	write(t, filepath.Join(g.Submissions, "a/hw (2).ipynb"), strings.Replace(right, "return", "return 0 +", 1))
	expectGrades(t, g, `a,2,2,2,"flagged: the versions have changed since one was chosen, of 3 notebooks, a/hw (1).ipynb was graded, the file was renamed to hw (1).ipynb"`, b, c, d)
}

func TestAGroupIsMarkedOnce(t *testing.T) {
	t.Parallel()
	g := proofClassroom(t)
	g.Roster = filepath.Join(t.TempDir(), "worksheet.csv")
	write(t, g.Roster, groupWorksheet)
	write(t, filepath.Join(g.Submissions, "Team A_501_assignsubmission_file", "ps.ipynb"), answered(copyFor(g, "Ula Fenwick"), "By magic."))
	write(t, filepath.Join(g.Out, "marks.csv"), "student,proof,adjustment,proof comment\nTeam A,3,,Is $k<n$ <b>here</b>?\nTon Bramble,,-1\n")
	expectGrades(t, g, "Odile Quill,,,,6,missing", "Ton Bramble,2,3,4,6,adjusted: -1", "Ula Fenwick,2,3,5,6,ok")
	if page := read(g.Out, "feedback", "Ton Bramble.html"); !strings.Contains(page, "<mi>k</mi>") || !strings.Contains(page, "&lt;b&gt;here") || !strings.Contains(page, "font/woff2") {
		t.Errorf("a comment's formula is not typeset, or its text is not text: %.5000s", page)
	}
	if got := must(sheet.Read(filepath.Join(g.Out, "moodle.csv"))).Rows; got[0].Cell(4) != "" || got[1].Cell(4) != "1.33" || got[2].Cell(4) != "1.67" {
		t.Error(got)
	}
}
