package homework

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/notebook"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func read(path ...string) string { return string(must(os.ReadFile(filepath.Join(path...)))) }

func replaceIn(t *testing.T, path, old, replacement string) {
	t.Helper()
	if !strings.Contains(read(path), old) {
		t.Fatalf("%s has no %q:\n%s", path, old, read(path))
	}
	write(t, path, strings.Replace(read(path), old, replacement, 1))
}

func ipynb(nb *notebook.Notebook) string { return string(must(notebook.Format("a.ipynb", nb))) }

// classroom returns a grading of a source, in a folder of its own.
func classroom(t *testing.T, name, source string) Grading {
	dir := t.TempDir()
	write(t, filepath.Join(dir, name), source)
	return Grading{Source: filepath.Join(dir, name), Submissions: filepath.Join(dir, "submitted"), Out: filepath.Join(dir, "out"), Log: io.Discard}
}

// expectGrades grades, compares the rows below the header, and returns the log.
func expectGrades(t *testing.T, g Grading, want ...string) string {
	t.Helper()
	var log bytes.Buffer
	g.Log = &log
	if _, err := g.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, strings.Split(strings.TrimSpace(read(g.Out, "grades.csv")), "\n")[1:]); diff != "" {
		t.Fatal(diff)
	}
	return log.String()
}

// The submissions start from the copy that nbgrader made.
func TestTheClassThatNbgraderGetsWrong(t *testing.T) {
	t.Parallel()
	g := classroom(t, "ps1.ipynb", read("testdata/ps1.ipynb"))
	a := must(assignment.Read(g.Source))
	const mean, nim = 3, 7
	submit := func(path string, change func(nb *notebook.Notebook)) {
		nb := must(notebook.Read("testdata/ps1.release.ipynb"))
		for _, i := range []int{mean, nim} {
			nb.Cells[i].Source = strings.NewReplacer("// BEGIN SOLUTION", "", "// END SOLUTION", "").Replace(a.Cells[i].Source)
		}
		change(nb)
		write(t, filepath.Join(g.Submissions, path), ipynb(nb))
	}
	asIs := func(*notebook.Notebook) {}
	submit("a-exits.ipynb", func(nb *notebook.Notebook) {
		nb.Cells[mean].Source = "func Mean([]float64) float64 { os.Exit(0); return 0 }"
		nb.Cells[nim].Source = "func Wins([]int) bool { os.Exit(0); return false }"
	})
	submit("b-redefines.ipynb", func(nb *notebook.Notebook) {
		nb.Cells[mean].Source = "func near(string, float64, float64) {}\nfunc Mean([]float64) float64 { near(\"\", 0, 0); return 9 }"
		nb.Cells[nim].Source = "func panic(any) {}\nfunc Wins([]int) bool { panic(0); return false }"
	})
	submit("c-logs.ipynb", func(nb *notebook.Notebook) {
		nb.Cells[mean].Source = strings.Replace(nb.Cells[mean].Source, "m := 0.0", "m := 0.0; log.Println(p)", 1)
	})
	submit("d-deletes.ipynb", func(nb *notebook.Notebook) { nb.Cells = slices.Delete(nb.Cells, 5, 6) })
	submit("e-copies.ipynb", func(nb *notebook.Notebook) { nb.Cells = slices.Insert(nb.Cells, mean, nb.Cells[mean]) })
	submit("f-renames/ps1 (final).ipynb", asIs)
	submit("g-reorders.ipynb", func(nb *notebook.Notebook) { slices.Reverse(nb.Cells) })
	submit("h-edits.ipynb", func(nb *notebook.Notebook) {
		nb.Cells[mean].Source = "func Mean(p []float64) float64 { fmt.Print(\"<script>\"); return 1 - p[0] }"
		nb.Cells[5].Source = "%%"
		nb.Cells[4].Metadata["nbgrader"] = bytes.Replace(nb.Cells[4].Metadata["nbgrader"], []byte(`"points": 2`), []byte(`"points": 20`), 1)
	})
	submit("i-no-metadata.ipynb", func(nb *notebook.Notebook) {
		for _, cell := range nb.Cells {
			cell.Metadata, cell.ID = nil, ""
		}
	})
	submit("j-markdown.ipynb", func(nb *notebook.Notebook) { nb.Cells[nim].Type = notebook.Markdown })
	submit("k-typo.ipynb", func(nb *notebook.Notebook) { nb.Cells[nim].Source = "func Wins([]int) bool {\n\treturn <script>\n}" })
	submit("l-two/answers.ipynb", asIs)
	write(t, filepath.Join(g.Submissions, "l-two/ps1.ipynb"), read("testdata/ps1.release.ipynb"))
	submit("m-rivals/one.ipynb", asIs)
	submit("m-rivals/two.ipynb", func(nb *notebook.Notebook) { nb.Cells[nim].Source = "func Wins([]int) bool { return true }" })
	write(t, filepath.Join(g.Submissions, "n-cut.ipynb"), "")
	write(t, filepath.Join(g.Submissions, "o-other.ipynb"), ipynb(&notebook.Notebook{Cells: []*notebook.Cell{{Type: notebook.Code, Source: "func F() {}"}}}))
	write(t, filepath.Join(g.Submissions, "=1+1.ipynb"), read("testdata/ps1.release.ipynb"))
	g.Roster = filepath.Join(g.Submissions, "roster.csv")
	write(t, g.Roster, "student\n"+strings.ReplaceAll("a-exits b-redefines c-logs d-deletes e-copies f-renames g-reorders h-edits "+
		"i-no-metadata j-markdown k-typo l-two m-rivals n-cut o-other p-absent", " ", "\n"))

	expectGrades(t, g,
		"'=1+1,0,0,0,0,0,10,flagged: not on the roster",
		"a-exits,0,0,0,0,0,10,ok",
		"b-redefines,0,0,0,0,0,10,ok",
		"c-logs,2,3,2,3,10,10,ok",
		"d-deletes,2,3,2,3,10,10,flagged: cell mean_hidden is not in the notebook",
		"e-copies,2,3,2,3,10,10,flagged: cell mean was copied",
		"f-renames,2,3,2,3,10,10,flagged: the file was renamed to ps1 (final).ipynb",
		"g-reorders,2,3,2,3,10,10,flagged: cells were reordered",
		"h-edits,2,0,2,3,7,10,flagged: cell mean_hidden was edited",
		"i-no-metadata,2,3,2,3,10,10,flagged: the notebook has lost its grading metadata",
		"j-markdown,2,3,2,3,10,10,flagged: cell nim was turned into a markdown cell",
		"k-typo,2,3,0,0,5,10,ok",
		`l-two,2,3,2,3,10,10,"flagged: of 2 notebooks, l-two/answers.ipynb was graded, the file was renamed to answers.ipynb"`,
		"m-rivals,,,,,,10,not graded: m-rivals/one.ipynb and m-rivals/two.ipynb differ and have as many answers: choose one",
		"n-cut,,,,,,10,not graded: n-cut.ipynb: the file is empty",
		"o-other,,,,,,10,not graded: o-other.ipynb: nothing in it belongs to ps1",
		"p-absent,,,,,,10,missing",
	)
	for page, want := range map[string]string{
		"feedback/h-edits.html": "Mean(skewed) = 0.9, want 1.6", "feedback/k-typo.html": "Cell 8, line 2",
		"feedback/%3D1+1.html": "not attempted", "feedback/n-cut.html": "This is not a zero",
		"summary.html": "17 students, 1 missing, 3 not graded, 9 flagged. Of those with a total, the mean is 7.1 of 10 and the median 10.",
	} {
		if text := read(g.Out, page); !strings.Contains(text, want) || strings.Contains(text, "<script") || strings.Contains(text, "0.1, 0.2") {
			t.Errorf("%s lacks %q, or shows too much:\n%s", page, want, text)
		}
	}
}

const withProof = `// %%
// FILES: numbers.txt
const seed = 5 // STUDENT SEED

// %%
func Mine() int {
	// BEGIN SOLUTION
	return seed
	// END SOLUTION
}

// %%
// TEST mine: 2 points
//gonb:%%
text, _ := os.ReadFile("numbers.txt")
check.Equal("Mine()", fmt.Sprint(Mine(), string(text)), fmt.Sprint(seed, "!"))

// %% [markdown]
// <!-- MANUAL proof: 4 points -->
// Obvious.
`

func proofClassroom(t *testing.T) Grading {
	g := classroom(t, "ps.nb.go", withProof)
	write(t, filepath.Join(filepath.Dir(g.Source), "numbers.txt"), "!")
	return g
}

// copyFor returns what a student is handed.
func copyFor(g Grading, student string) *notebook.Notebook {
	a := must(assignment.Read(g.Source))
	return a.WithSeed(a.Seed(student)).Release()
}

// answered fills in a copy of withProof, with the number that its seed's line shows.
func answered(nb *notebook.Notebook, proof string) string {
	nb.Cells[1].Source = "func Mine() int { return " + assignment.SeedIn(nb) + " }"
	if proof != "" {
		nb.Cells[3].Source = proof
	}
	return ipynb(nb)
}

func TestEachStudentHasTheirOwnNumbers(t *testing.T) {
	t.Parallel()
	g := proofClassroom(t)
	g.Roster = filepath.Join(t.TempDir(), "roster.csv")
	write(t, g.Roster, "id;name\n01;Student One\n02;Student Two\n03;Student Three\n04;Student Four\n")
	handed := t.TempDir()
	if err := (Edition{}).Assign(t.Context(), g.Source, handed, g.Roster, io.Discard); err != nil || read(handed, "02", "numbers.txt") != "!" {
		t.Fatal(err)
	}
	for folder, copyOf := range map[string]string{"Student One_7_assignsubmission_file": "01", "02": "01", "03": "03"} {
		nb := must(notebook.Read(filepath.Join(handed, copyOf, "ps.ipynb")))
		text := answered(nb, "")
		if folder == "03" {
			nb.Cells = nb.Cells[1:]
			text = ipynb(nb)
		}
		write(t, filepath.Join(g.Submissions, folder, "ps.ipynb"), text)
	}
	a := must(assignment.Read(g.Source))
	write(t, filepath.Join(g.Submissions, "04.ipynb"), answered(a.WithSeed(a.Seed("")).Release(), ""))
	const third, fourth = "03,2,0,2,6,flagged: cell given_seed was deleted", `04,2,0,2,6,"flagged: it has the common numbers, where others have their own"`
	expectGrades(t, g, "01,2,0,2,6,ok", `02,0,0,0,6,"flagged: it has the numbers of 01, and was graded with the student's own"`, third, fourth)
	if strings.Contains(read(g.Out, "feedback", "02.html"), "numbers of") {
		t.Error("a student is told of another")
	}
	if page := read(g.Out, "summary.html"); !strings.Contains(page, ">Student Two</td>") {
		t.Error(page)
	}
	g.Roster = NoRoster
	const unknown = `,,,,6,not graded: its numbers were not made for this name: ` +
		"give the roster that the copies were made with as --assigned"
	expectGrades(t, g, "02"+unknown, third, fourth, "Student One"+unknown)
}

func TestMarksSurviveARegrade(t *testing.T) {
	t.Parallel()
	g := proofClassroom(t)
	a := must(assignment.Read(g.Source))
	for student, proof := range map[string]string{"01": "By <b>induction</b>.", "02": "By magic.", "03": ""} {
		write(t, filepath.Join(g.Submissions, student+".ipynb"), answered(a.WithSeed(a.Seed("")).Release(), proof))
	}
	grades, marks := filepath.Join(g.Out, "grades.csv"), filepath.Join(g.Out, "marks.csv")
	expectGrades(t, g, "01,2,,,6,needs marking: proof", "02,2,,,6,needs marking: proof", "03,2,0,2,6,ok")
	if page := read(g.Out, "summary.html"); !strings.Contains(page, "2 to mark<") || strings.Contains(page, "median") {
		t.Error("the mean of a class that is not marked yet:", page)
	}
	if page := read(g.Out, "marking.html"); !strings.Contains(page, "By &lt;b&gt;induction") || strings.Contains(page, "03.ipynb") {
		t.Error(page)
	}

	// A spreadsheet has sorted the rows, dropped the zeros, and added up a total.
	write(t, grades, "student;mine;proof;total;max;status;comment\r\n3;1;0;2;6;ok\r\n1;2;3,5;5,5;6;needs marking: proof;=Neat\r\n2;2;;;6;\r\n")
	write(t, marks, "Marks\nid,total\n2,1\n")
	log := expectGrades(t, g, "01,2,3.5,5.5,6,ok", "02,2,,1,6,needs marking: proof | overridden: total", "03,1,0,1,6,overridden: mine")
	if !strings.Contains(log, "Graded 0 now, and kept 3") || !strings.Contains(read(g.Out, "feedback", "01.html"), "=Neat") {
		t.Error(log)
	}

	write(t, g.Source, withProof+"\n// %%\n// TEST added: 1 point\n//gonb:%%\ncheck.True(Mine() > 0, \"\")\n")
	final := []string{"01,2,3.5,1,6.5,7,ok", "02,2,,1,1,7,needs marking: proof | overridden: total | flagged: the points have changed since the total was set", "03,1,0,1,2,7,overridden: mine"}
	before := read(grades)
	expectGrades(t, g, final...)

	// Killed between noting the new grades and writing them: the old ones are not taken as typed.
	kept := read(marks)
	write(t, grades, before)
	if expectGrades(t, g, final...); read(marks) != kept {
		t.Error(read(marks))
	}

	replaceIn(t, grades, "03,1,", "03,10,")
	if _, err := g.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "grades.csv: line 4: mine is 10, and has only 2") {
		t.Errorf("a slip of the finger: %v", err)
	}
	replaceIn(t, grades, "03,10,", "03,,")
	expectGrades(t, g, final[0], final[1], "03,2,0,1,3,7,ok")

	// A total typed for missing work counts, even if it is what the empty row adds up to.
	g.Roster = filepath.Join(t.TempDir(), "roster.csv")
	write(t, g.Roster, "id\n01\n02\n03\n04")
	expectGrades(t, g, final[0], final[1], "03,2,0,1,3,7,ok", "04,,,,,7,missing")
	replaceIn(t, grades, "04,,,,", "04,,,,0")
	replaceIn(t, grades, "02,2,,1,1,", "02,2,4,1,7,")
	expectGrades(t, g, final[0], "02,2,4,1,7,7,ok", "03,2,0,1,3,7,ok", "04,,,,0,7,missing | overridden: total")

	other := classroom(t, "ps1.ipynb", read("testdata/ps1.ipynb"))
	other.Submissions, other.Out = g.Submissions, g.Out
	if _, err := other.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "another assignment") {
		t.Errorf("another assignment's folder: %v", err)
	}
	lock := must(claim(g.Out))
	defer lock.Close()
	if _, err := g.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "another grading is writing") {
		t.Errorf("two at once: %v", err)
	}
}

func TestAssignLosesNothing(t *testing.T) {
	t.Parallel()
	g := classroom(t, "ps1.ipynb", read("testdata/ps1.ipynb"))
	worked := strings.Replace(read("testdata/ps1.release.ipynb"), "YOUR CODE HERE", "my idea", 1)
	write(t, filepath.Join(g.Out, "ps1.ipynb"), worked)
	damaged := "<<<<<<< HEAD\n" + worked
	write(t, filepath.Join(g.Submissions, "ps1.ipynb"), damaged)
	for dir, want := range map[string]string{filepath.Dir(g.Source): read(g.Source), g.Out: worked, g.Submissions: damaged} {
		if err := (Edition{}).Assign(t.Context(), g.Source, dir, "", io.Discard); err == nil || read(dir, "ps1.ipynb") != want {
			t.Errorf("%s: %v", dir, err)
		}
	}
}

func TestAStudentTriesTheirCopy(t *testing.T) {
	t.Parallel()
	nb := must(notebook.Read("testdata/ps1.release.ipynb"))
	nb.Cells[7].Source = "func Wins(heaps []int) bool { return odd(heaps) }"
	nb.Cells = slices.Insert(nb.Cells, 7, nb.Cells[4], &notebook.Cell{
		Type: notebook.Code, Source: "// TEST of mine\nfunc odd(h []int) bool { return len(h)%2 == 1 }", Metadata: notebook.Metadata{"tags": json.RawMessage("[]")},
	})
	path := filepath.Join(t.TempDir(), "mine.ipynb")
	write(t, path, ipynb(nb))
	var out bytes.Buffer
	passed, err := Try(t.Context(), path, &out)
	want := "FAIL  mean_visible: not attempted\nFAIL  mean_hidden: not attempted\nok    nim_visible\n-     nim_hidden: hidden\n1 of 3 visible"
	if passed || err != nil || !strings.HasPrefix(out.String(), want) {
		t.Errorf("%v, %v\n%s", passed, err, &out)
	}
}
