package homework

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/notebook"
)

func gradingOf(t *testing.T, folder, source string) Grading {
	dir := copyOf(t, filepath.Join("cases", folder))
	return Grading{Source: filepath.Join(dir, source), Submissions: filepath.Join(dir, "submitted"), Out: filepath.Join(dir, "out"), Log: io.Discard}
}

func TestATestThatComplainsHasFailed(t *testing.T) {
	t.Parallel()
	expectGrades(t, gradingOf(t, "grade-stderr", "stderr.ipynb"), "bob,0,0,2,ok")
}

func TestUnusualSources(t *testing.T) {
	for source, want := range map[string]string{"grade-partial-credit.ipynb": "a,2,2,2,ok",
		"named-total.ipynb": "a,2,2,2,ok"} {
		t.Run(source, func(t *testing.T) {
			t.Parallel()
			g := gradingOf(t, ".", source)
			if err := (Edition{}).Assign(t.Context(), g.Source, t.TempDir(), "", io.Discard); err != nil {
				t.Fatal(err)
			}
			write(t, filepath.Join(g.Submissions, "a.ipynb"), ipynb(must(assignment.Read(g.Source)).Solved()))
			if expectGrades(t, g, want); source == "named-total.ipynb" {
				replaceIn(t, filepath.Join(g.Out, "grades.csv"), "a,2,2", "a,1,2")
				expectGrades(t, g, "a,1,1,2,overridden: total (problem)")
			}
		})
	}
}

func TestNoTestGivesPointsForNothing(t *testing.T) {
	t.Parallel()
	g := gradingOf(t, ".", "signature.ipynb")
	write(t, filepath.Join(g.Submissions, "a.nb.go"), "// %%\nfunc Twice(n int) int { return 2 * n }\n")
	_, err := g.Run(t.Context())
	for _, err := range []error{err, Edition{}.Assign(t.Context(), g.Source, g.Out, "", io.Discard)} {
		expectIn(t, fmt.Sprint(err), "cell 2: test sig runs nothing")
	}
	replaceIn(t, g.Source, "var _ func(int) int = Twice", "_ = Twice")
	err = Edition{}.Assign(t.Context(), g.Source, g.Out, "", io.Discard)
	expectIn(t, fmt.Sprint(err), "cell 2: the untouched copy passes test sig")
}

func TestPicturesAreHandedOut(t *testing.T) {
	t.Parallel()
	g := gradingOf(t, "assign-figure", "ps.ipynb")
	dir := filepath.Dir(g.Source)
	tree, source := read(dir, "tree.png"), filepath.Join(dir, "source", "ps.ipynb")
	write(t, source, strings.Replace(read(g.Source), "![tree](tree.png)", "![a](tree.png) <img src='fig/a%20b.png'> ![c](../tree.png) ![d](gone.png) `![e](secret.png)`", 1))
	for _, name := range []string{"tree.png", "fig/a b.png", "secret.png"} {
		write(t, filepath.Join(dir, "source", name), tree)
	}
	var log bytes.Buffer
	if err := (Edition{}).Assign(t.Context(), source, g.Out, "", &log); err != nil || !strings.Contains(log.String(), "cell 1: a picture is not handed out") {
		t.Fatal(err, &log)
	}
	first := must(notebook.Read(filepath.Join(g.Out, "ps.ipynb"))).Cells[0]
	if read(g.Out, "tree.png") != tree || read(g.Out, "fig", "a b.png") != tree || len(first.Attachments) != 1 || len(must(os.ReadDir(g.Out))) != 3 {
		t.Errorf("%+v", first)
	}
	for range 2 {
		if err := (Edition{Solved: true}).Assign(t.Context(), source, g.Out, "", io.Discard); err != nil || !strings.Contains(read(g.Out, "ps-solutions.ipynb"), "return 2 * n") {
			t.Fatal(err)
		}
	}
}

func TestTheMarkerSeesPictures(t *testing.T) {
	t.Parallel()
	g := gradingOf(t, "marking-attachment", "all.ipynb")
	tree, untouched := read("testdata/cases/assign-figure/tree.png"), must(assignment.Read(g.Source)).Release()
	write(t, filepath.Join(g.Submissions, "bob", "all.ipynb"), ipynb(untouched))
	write(t, filepath.Join(g.Submissions, "bob", "photo.PNG"), tree)
	write(t, filepath.Join(g.Submissions, "cy", "tree.png"), tree) // it was handed out
	write(t, filepath.Join(g.Submissions, "cy", "fig", "mine.png"), tree)
	untouched.Cells[8].Source = "![](fig/mine.png)"
	write(t, filepath.Join(g.Submissions, "cy", "all.ipynb"), ipynb(untouched))
	expectGrades(t, g, `ann,2,0,0.5,,,0,,7.5,"needs marking: task, draw"`, `bob,0,0,0,,,,,7.5,"needs marking: task, draw, draw2"`, `cy,0,0,0,,,0,,7.5,"needs marking: task, draw"`)
	for _, want := range []string{`alt="mine.png" src="data:image/png`, `alt="picture.png" src="data:image/png`, `alt="fig_mine.png" src="data:image/png`, `alt="key.png"`} {
		if !strings.Contains(read(g.Out, "marking.html"), want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}

func TestAnswersImportWhatTheCourseRequires(t *testing.T) {
	t.Parallel()
	g := classroom(t, "ps.nb.go", `// %%
// FORBID: example.test/tools/secret
func Twice(n int) int {
	// BEGIN SOLUTION
	return 2 * n
	// END SOLUTION
}

// %%
// TEST twice: 2 points
//gonb:%%
if Twice(4) != 8 { panic("wrong") }
`)
	dir := filepath.Dir(g.Source)
	write(t, filepath.Join(dir, "go.mod"), "module course\n\ngo 1.26\n\nrequire example.test/tools v0.0.0\n\nreplace example.test/tools => ./tools\n")
	write(t, filepath.Join(dir, "tools", "go.mod"), "module example.test/tools\n\ngo 1.26\n")
	for _, name := range []string{"open", "secret", "unknown"} {
		if name != "unknown" {
			write(t, filepath.Join(dir, "tools", name, "twice.go"), "package "+name+"\n\nfunc Twice(n int) int { return 2 * n }\n")
		}
		write(t, filepath.Join(g.Submissions, name+".nb.go"), "// %%\nimport \"example.test/tools/"+name+"\"\nfunc Twice(n int) int { return "+name+".Twice(n) }\n")
	}
	for i, row := range must(g.Run(t.Context())).Rows {
		if o := row.Items[0].Outcome; row.Total.String() != []string{"2", "0", "0"}[i] || row.ID == "secret" && !strings.Contains(o.String(), "example.test/tools/secret") {
			t.Errorf("%s has %q: %s %s", row.ID, row.Total, o, row.Status())
		}
	}
}

const quiz = `// %% [markdown]
// # Задачи на вероятность
// Каково среднее число очков на кубике?
// <!-- NUMBER mean: 2 points = 7/2 -->

// %% [markdown]
// Кто выигрывает: (a) первый или (b) второй?
// <!-- CHOICE winner: 1 point = b -->
`

func TestAQuizInRussian(t *testing.T) {
	t.Parallel()
	g := classroom(t, "quiz.nb.go", quiz)
	if err := (Edition{}).Assign(t.Context(), g.Source, g.Out, "", io.Discard); err != nil {
		t.Fatal(err)
	}
	for student, replies := range map[string][]string{"a": {"3,5", "B"}, "b": {"3", "второй"}, "c/other": {"3.5"}, "d": nil} {
		text := read(g.Out, "quiz.ipynb")
		for _, reply := range replies {
			text = strings.Replace(text, "YOUR ANSWER HERE", reply, 1)
		}
		write(t, filepath.Join(g.Submissions, student+".ipynb"), text)
	}
	expectGrades(t, g, "a,2,1,3,3,ok", "b,0,,,3,needs marking: winner", "c,2,0,2,3,flagged: the file was renamed to other.ipynb", "d,0,0,0,3,ok")
	for _, want := range []string{`lang="ru"`, "нет решения", "файл переименован в other.ipynb"} {
		if page := read(g.Out, "feedback", "c.html"); !strings.Contains(page, want) || strings.Contains(page, "7/2") {
			t.Errorf("no %s in %s", want, page)
		}
	}
}
