package homework

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/gradebook"
	"lectern/kernel/internal/homework/record"
)

// Release 5346451 wrote both folders of cases/renamed. "marked" was marked on the page. "damaged" is
// what that release made of it once proof was renamed to mirror, in the source and in marks.csv.
func renamedCase(t *testing.T, folder string) Grading {
	g := gradingOf(t, "renamed", "ps.nb.go")
	g.Out = filepath.Join(filepath.Dir(g.Source), folder)
	return g
}

func swapNames(t *testing.T, path, a, b string) {
	write(t, path, strings.NewReplacer(a, b, b, a).Replace(read(path)))
}

func expectIn(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

const ann, bob = "ann,4,2,6,6,ok", "bob,3,0.5,3.5,6,ok"

func TestAFolderThatARenameHasDamagedOpens(t *testing.T) {
	t.Parallel()
	for name, header := range map[string]string{
		"mirror": "student,mirror,single,mirror comment\n",
		// The rename is undone.
		"proof": "student,mirror (removed),single,mirror (removed) comment,proof,proof comment\n",
	} {
		g := renamedCase(t, "damaged")
		replaceIn(t, g.Source, "MANUAL proof", "MANUAL "+name)
		for range 2 {
			expectGrades(t, g, ann, bob, "cy,1,,,6,needs marking: single")
		}
		expectIn(t, read(g.Out, "marks.csv"), header)
		expectIn(t, read(g.Out, "feedback", "bob.html"), "Why?")
	}
}

func TestSheetsThatStayOpenThroughASwap(t *testing.T) {
	t.Parallel()
	g := renamedCase(t, "marked")
	grades, marks := filepath.Join(g.Out, "grades.csv"), filepath.Join(g.Out, "marks.csv")
	oldGrades, oldMarks := read(grades), read(marks)
	swapNames(t, g.Source, "MANUAL proof", "MANUAL single")
	log := expectGrades(t, g, ann, bob, "cy,1,,,6,needs marking: proof")
	expectIn(t, log, "proof is now single", "single is now proof")
	if text := must(record.Load(g.Out, "ann")).Written["single"].Text; !strings.HasPrefix(text, "Mirror") {
		t.Errorf("the answer under the first question is %q", text)
	}

	write(t, grades, strings.Replace(oldGrades, "cy,1,,", "cy,1,1.5,", 1))
	expectGrades(t, g, ann, bob, "cy,1,1.5,2.5,6,ok")
	for _, points := range []string{"2", "1"} {
		write(t, marks, strings.Replace(oldMarks, "ann,4,", "ann,"+points+",", 1))
		log = expectGrades(t, g, map[string]string{"2": "ann,2,2,4,6,ok", "1": "ann,1,2,3,6,ok"}[points], bob,
			"cy,1,1.5,2.5,6,ok")
		expectIn(t, log, "has the problems' former names")
	}

	// Columns that are put back in their old order keep their new meaning.
	write(t, marks, "student,proof,single,single comment\nann,2,1,\nbob,0.5,3,Why?\ncy,1.5,2,\n")
	expectGrades(t, g, "ann,1,2,3,6,ok", bob, "cy,2,1.5,3.5,6,ok")
}

func TestHeadingsThatTheLecturerHasSwappedToo(t *testing.T) {
	t.Parallel()
	g := renamedCase(t, "marked")
	swapNames(t, g.Source, "MANUAL proof", "MANUAL single")
	swapNames(t, filepath.Join(g.Out, "marks.csv"), "proof", "single")
	expectGrades(t, g, ann, bob, "cy,1,,,6,needs marking: proof")
}

func TestAProblemIsRemovedAndPutBack(t *testing.T) {
	t.Parallel()
	g := renamedCase(t, "marked")
	whole := read(g.Source)
	second := whole[strings.Index(whole, "// ## 2."):]
	write(t, g.Source, "// %% [markdown]\n"+strings.NewReplacer("2. One", "1. One", "MANUAL single",
		"MANUAL proof").Replace(second))
	log := expectGrades(t, g, "ann,2,2,2,ok", "bob,0.5,0.5,2,ok", "cy,,,2,needs marking: proof")
	expectIn(t, log, `proof is gone: its marks are not counted, and are kept in marks.csv as "proof (removed)"`)
	if strings.Contains(read(g.Out, "feedback", "bob.html"), "Why?") {
		t.Error("a comment on the removed problem reaches the student")
	}
	write(t, g.Source, whole)
	expectGrades(t, g, ann, bob, "cy,1,,,6,needs marking: single")
}

func TestAProblemThatIsChangedBeyondTelling(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, told string
		want       []string
	}{
		{"coins", "coins", []string{ann, bob, "cy,1,,,6,needs marking: coins"}},
		{"single", "single", []string{ann, bob, "cy,1,,,6,needs marking: single"}},
		{"single", "", []string{"ann,4,,,6,needs marking: single", "bob,3,,,6,needs marking: single",
			"cy,1,,,6,needs marking: single"}},
	} {
		g := renamedCase(t, "marked")
		write(t, g.Source, strings.NewReplacer("One heap", "Coins", "Who wins with a single heap, and how?",
			"Give change.",
			"MANUAL single", "MANUAL "+c.name, "The first player takes it all.", "Be greedy.").Replace(read(g.Source)))
		files := func() string {
			return read(g.Out, "marks.csv") + read(g.Out, "grades.csv") + read(g.Out, record.ClassFile) +
				read(g.Out, "results/=marking.json")
		}
		before := files()
		if _, err := g.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "--renamed single="+c.name) ||
			files() != before {
			t.Fatalf("%+v: %v", c, err)
		}
		g.Renamed = gradebook.Told{"single": "cions"}
		if _, err := g.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "the source has no cions") {
			t.Fatalf("%+v: %v", c, err)
		}
		g.Renamed = gradebook.Told{"single": c.told}
		expectGrades(t, g, c.want...)
		replaceIn(t, g.Source, "Give change.", "Give change quickly.")
		expectGrades(t, g, c.want...) // with the same command, which has had its effect
	}
}

func TestQuestionsAreRenumberedBeforeTheFirstGrading(t *testing.T) {
	t.Parallel()
	const first = "// %% [markdown]\n// What is 5 xor 3?\n// <!-- NUMBER q1: 1 point = 6 -->\n\n"
	const second = "// %% [markdown]\n// What is 5 xor 4?\n// <!-- NUMBER q2: 2 points = 1 -->\n\n"
	g := classroom(t, "quiz.nb.go", first+second)
	text := ipynb(must(assignment.Read(g.Source)).Release())
	for _, reply := range []string{"6", "7"} {
		text = strings.Replace(text, "YOUR ANSWER HERE", reply, 1)
	}
	write(t, filepath.Join(g.Submissions, "a.ipynb"), text)
	write(t, g.Source, second+first)
	swapNames(t, g.Source, "q1", "q2")
	expectGrades(t, g, "a,0,1,1,3,ok")

	// No key judges an answer to what may be another question.
	g.Out = t.TempDir()
	write(t, g.Source, first+strings.NewReplacer("What is 5 xor 4?", "Count the primes below 18.", "= 1",
		"= 7").Replace(second))
	expectGrades(t, g, "a,1,,,3,needs marking: q2")
}

func TestTheFolderRemembersItsRoster(t *testing.T) {
	t.Parallel()
	g := renamedCase(t, "marked")
	g.Roster = filepath.Join(t.TempDir(), "roster.csv")
	write(t, g.Roster, "id,login\n01,ann\n02,bob\n03,cy\n04,di\n")
	rows := func(ids ...string) []string {
		return []string{ids[0] + ",4,2,6,6,ok", ids[1] + ",3,0.5,3.5,6,ok", ids[2] + ",1,1,2,6,ok"}
	}
	replaceIn(t, filepath.Join(g.Out, "grades.csv"), "cy,1,,", "cy,1,1,")
	withRoster := append(rows("01", "02", "03"), "04,,,,6,missing")
	expectGrades(t, g, withRoster...)
	if err := os.Remove(g.Roster); err != nil {
		t.Fatal(err)
	}
	g.Roster = ""
	expectIn(t, expectGrades(t, g, withRoster...), "the folder's copy of roster.csv")

	// The marks are under ids that neither of these has.
	expectIn(t, read(g.Out, "marks.csv"), "03,1,1")
	g.Roster = filepath.Join(t.TempDir(), "other.csv")
	write(t, g.Roster, "email\nann@example.org\nbob@example.org\ncy@example.org\n")
	expectGrades(t, g, rows("ann@example.org", "bob@example.org", "cy@example.org")...)
	g.Roster = NoRoster
	expectGrades(t, g, rows("ann", "bob", "cy")...)
}

func TestNoTotalIsOKWhileItsMarkMayBeUnused(t *testing.T) {
	t.Parallel()
	g := renamedCase(t, "marked")
	marks := filepath.Join(g.Out, "marks.csv")
	const cy = "cy,1,,,6,needs marking: single"
	kept := read(marks)
	write(t, marks, strings.Replace(kept, "comment\n", "comment,adjustment\nbbo,,,,-1\n", 1))
	flag := func(name string) string {
		return "flagged: the marks for " + name + " in marks.csv are not used, and may be this student's\""
	}
	expectGrades(t, g, `ann,4,2,6,6,"`+flag("bbo"), `bob,3,0.5,3.5,6,"`+flag("bbo"),
		`cy,1,,,6,"needs marking: single | `+flag("bbo"))

	// Work that comes back under another name may be the same student's. Their classmates' is not.
	write(t, marks, kept)
	expectGrades(t, g, ann, bob, cy)
	if err := os.Rename(filepath.Join(g.Submissions, "bob.ipynb"),
		filepath.Join(g.Submissions, "robert.ipynb")); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		expectGrades(t, g, ann, cy, `robert,,,,6,"needs marking: proof, single | `+flag("bob"))
	}
}

// Otherwise grading and marking would each take the other's source for a new one.
func TestTheFoldersCopyOfASourceHasItsQuestions(t *testing.T) {
	sources := append(must(filepath.Glob("../../../notebooks/homework/source/*.*")),
		"testdata/cases/assign-figure/ps.ipynb",
		"testdata/cases/marking-attachment/all.ipynb")
	for _, path := range sources {
		a := must(assignment.Read(path))
		class := must(Grading{}.describe(a, nil, nil, &record.Class{}))
		if diff := cmp.Diff(a.Questions(), must(class.Assignment()).Questions()); diff != "" {
			t.Error(path, diff)
		}
	}
}
