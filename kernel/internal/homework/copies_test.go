package homework

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestCopiesMadeFromAListOfIDsAreGradedWithAWorksheet(t *testing.T) {
	t.Parallel()
	g := proofClassroom(t)
	g.Roster = filepath.Join(t.TempDir(), "worksheet.csv")
	write(t, g.Roster, read("testdata/lms/worksheet-en.csv"))
	handInCopies := func(ids ...string) {
		for i, folder := range []string{"Odile Quill_501", "Odile Quill_502", "Ton Bramble_503"} {
			path := filepath.Join(g.Submissions, folder+"_assignsubmission_file", "ps.ipynb")
			write(t, path, answered(copyFor(g, ids[i]), ""))
		}
	}
	const first, second, third = "oq1@example.test,2,0,2,6,", "oq2@example.test,2,0,2,6,", "tb3@example.test,2,0,2,6,"
	handInCopies("s1", "s2", "s3")
	if must(g.Run(t.Context())); strings.Count(read(g.Out, "grades.csv"), "as --assigned") != 3 {
		t.Error(read(g.Out, "grades.csv"))
	}

	// The list shares nothing with the worksheet.
	list := filepath.Join(t.TempDir(), "ids.csv")
	write(t, list, "id\ns1\ns2\ns3\n")
	g.Assigned = list
	expectGrades(t, g, first+"ok", second+"ok", third+"ok")
	g.Assigned = ""
	handInCopies("s1", "s2", "s1")
	const same = "flagged: it has the same numbers as "
	expectGrades(t, g, first+same+"tb3@example.test", second+"ok", third+same+"oq1@example.test")

	// Its names say whose each copy is, but for the namesakes.
	write(t, list, "id,name\ns1,Odile Quill\ns2,Odile Quill\ns3,\"Bramble, Ton\"\n")
	g.Assigned = list
	expectGrades(t, g, first+"ok", second+"ok",
		`tb3@example.test,0,0,0,6,"flagged: it has the numbers of s1, and was graded with the student's own"`)
}
