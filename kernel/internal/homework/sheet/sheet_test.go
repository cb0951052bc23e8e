package sheet

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func encoded(e encoding.Encoding, text string) string {
	out, _ := e.NewEncoder().String(text)
	return out
}

func roster(text string) (*Roster, error) {
	table, err := Parse("roster.csv", []byte(text))
	if err != nil {
		return nil, err
	}
	return table.Roster()
}

var rosters = map[string]string{
	"one column":             "student\n007\ns2\n",
	"semicolons":             "Name;Student ID\n\"Ten, Student\";007\nStudent, Two;s2",
	"tabs, CR":               "ID number\tGroup\r007\ta, b\rs2\t\r",
	"title and empty rows":   "Students\n\n,,\nAlgorithms; spring,,\nno.,username,email\n1,007,\n,,\n2,s2,\n",
	"a title like a heading": "Students\nID\n007\ns2\n",
	"Excel's hint and BOM":   "\ufeffsep=;\r\nstudent;x\r\n007;1\r\ns2;2\r\n",
	"kept as text":           "id\n\"=\"\"007\"\"\"\n\u00a0s2\u200b \n",
	"an apostrophe":          "id\n'007\ns2\n",
	"the header again":       "id,x\n007,1\nid,x\ns2,1\n",
	"an empty ID column":     "First name,Surname,ID number,Username\nStudent,Ten,,007\nStudent,Two,,s2\n",
	"Canvas":                 "Student,ID,Section\n    Points Possible,,\n\"Ten, Student\",007,A\n\"Two, Student\",s2,A\n",
	"UTF-16":                 encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "id\tимя\r\n007\tа\r\ns2\tб\r\n"),
	"UTF-16, no mark":        encoded(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "id\n007\ns2\n"),
	"Windows-1251":           encoded(charmap.Windows1251, "Логин;ФИО\n007;Студент Один\ns2;Студент Два\n"),
}

func TestRostersAsSpreadsheetsSaveThem(t *testing.T) {
	for name, text := range rosters {
		if r, err := roster(text); err != nil || !slices.Equal(r.IDs, []string{"007", "s2"}) {
			t.Errorf("%s: %+v, %v", name, r, err)
		}
	}
	if r, err := roster(encoded(charmap.Windows1252, "name\nÉlève Zéro\n")); err != nil || r.IDs[0] != "Élève Zéro" {
		t.Errorf("Windows-1252: %+v, %v", r, err)
	}
}

func TestBadRosters(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "the file is empty",
		"s1\ns2\n":                     `no column is headed "student"`,
		"student\n":                    "it lists no student",
		"id\ns1\n\nS1\n":               "line 4: S1 is also on line 2",
		"id,name\ns1,A\n,B\n":          "line 3: the student has no id",
		"id\n1.23457E+11\n":            "line 2: the spreadsheet has rounded",
		"id,name\n\"s1,A\ns2,B\n":      "line 2: a quotation mark is not closed",
		"id,name\ns1,\"A\ns2,B\n":      "line 2: a quotation mark is not closed",
		"id,name\ns1,One, Student\n":   "line 2: it has more cells",
		"PK\x03\x04":                   "save it as CSV",
		strings.Repeat("a", maxSize+1): "larger than 16 MB",
	} {
		if _, err := roster(text); err == nil || !strings.HasPrefix(err.Error(), "roster.csv: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: %v, want %s", text, err, want)
		}
	}
}

func TestFind(t *testing.T) {
	r, err := roster("id,name,email,identifier\n007,\"Zéro, Élève\",e0@example.edu,Participant 5\n8,Student Two,,\n9,Student Two,,\n")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"007": "007", "7": "007", "Eleve Zero": "007", "zeroeleve": "007", "E0": "007", "Participant 5": "007",
		"Student Two": "", "5": "", "": "", "--": "",
	} {
		if got := r.Find(name); got != want {
			t.Errorf("Find(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestWorksheets(t *testing.T) {
	const when = `"lundi 3 mars 2031, 09:15"`
	for text, want := range map[string]Worksheet{
		"Identifiant,Nom complet,Matricule,Statut,Note,Note maximale,Modifiable,Remise,Notation,Commentaires\n" +
			"Participant 1,Élève Un,7001,Remis - 2 jours en retard,\"20,00\",\"20,00\",Oui," + when + ",-,": {0, 1, 3, 4, 5, 8, 9},
		"ID,氏名,ステータス,評点,最大評点,変更可能,提出,評定\n参加者 1,学生 一,提出済み - 2 日 遅延,,100,Yes,2031年 03月 3日 09:15,-": {0, 1, 2, 3, 4, 7, -1},
		"Identifier,Identifier,Status,Grade,Scale,Grade can be changed,Last modified (submission),Last modified (grade)\n" +
			"Participant 1,Participant 1,Submitted - 3 mins late - Graded,,\"Fail\nPass\",Yes,-,-": {0, -1, 2, -1, -1, 7, -1},
		"Feedback comments,Last modified (grade),Maximum Grade,Grade,Status,Full name,Identifier\n,-,-,-\n" +
			",-,10.00,,Submitted – 2 hours late,Student One,Participant 1\n,,10.00,0,,,Total": {6, 5, 4, 3, 2, 1, 0},
	} {
		r, err := roster(text)
		if err != nil {
			t.Fatal(err)
		}
		if w, p := r.Table.Worksheet(), r.People[r.IDs[0]]; w == nil || *w != want || !p.Late || len(r.IDs) != 1 || p.Participant != "1" {
			t.Errorf("%.20s: %+v, %+v", text, w, p)
		}
	}
	if r, err := roster("id,name,year,room,seat,note\ns01,A,2031,7,7,-\ns02,B,2031,7,8,-"); err != nil || r.Table.Worksheet() != nil {
		t.Errorf("a plain roster is taken for a worksheet (%v)", err)
	}
}

func TestAGradebookThatWasRearranged(t *testing.T) {
	r, err := roster("Set (77),Section,SIS User ID,ID,Student\n2.00,,,,    Points Possible\n,A,u1,4101.0,\"One, Student\"\n,A,,4999.0,\"Student, Test\"")
	if err != nil {
		t.Fatal(err)
	}
	if g := r.Table.Gradebook(); !slices.Equal(g.Who, []int{4, 3, 2, 1}) || g.Assignments[0].Max != 2 || r.Users["4101"] != "u1" || len(r.IDs) != 1 {
		t.Errorf("%+v, %+v", g, r)
	}
}

func TestFormulasStayText(t *testing.T) {
	names := []string{"=1+1", "+1", "-1", "@SUM(A1)", "'quoted", "a;=1", `="x"`, "007"}
	rows := [][]string{{"student", "total"}}
	for _, name := range names {
		rows = append(rows, []string{name, "1"})
	}
	text := Format(rows)
	if want := "student,total\n'=1+1,1\n'+1,1\n'-1,1\n'@SUM(A1),1\n''quoted,1\na;'=1,1\n\"'=\"\"x\"\"\",1\n007,1\n"; string(text) != want {
		t.Errorf("got %q", text)
	}
	if table, err := Parse("", text); err != nil || !slices.EqualFunc(table.Rows, names, func(r Row, name string) bool { return r.Cell(0) == name }) {
		t.Errorf("read back: %v, %v", table, err)
	}
}

func FuzzSheet(f *testing.F) {
	for _, text := range rosters {
		f.Add([]byte(text))
	}
	f.Add([]byte("student,proof_1,mean,total,comment\ns1,3.5,,2,Good\n"))
	exports, _ := filepath.Glob("../testdata/lms/*.csv")
	for _, path := range exports {
		data, _ := os.ReadFile(path)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		table, err := Parse("sheet.csv", data)
		if err != nil {
			return
		}
		if r, err := table.Roster(); err == nil {
			for _, id := range r.IDs {
				if id == "" || r.Find(id) != id {
					t.Fatalf("%q cannot be found", id)
				}
			}
		}
		again, err := Parse("sheet.csv", table.Format())
		if err == nil && slices.Equal(again.Header, table.Header) && len(again.Rows) > len(table.Rows) {
			t.Fatalf("%q was written as %q", data, table.Format())
		}
	})
}
