package homework

import (
	"path/filepath"
	"strings"
	"testing"

	"lectern/kernel/internal/notebook"
)

func handIn(t *testing.T, g Grading, files map[string]string) {
	for path, text := range files {
		write(t, filepath.Join(g.Submissions, path), text)
	}
}

func TestAnythingBesideTheNotebookMayBeTheProof(t *testing.T) {
	t.Parallel()
	g := proofClassroom(t)
	blank, onlyProof := answered(copyFor(g, ""), ""), copyFor(g, "")
	onlyProof.Cells[3].Source = "In my first try."
	for _, student := range strings.Fields("data given markdown notebook old odd text untouched") {
		handIn(t, g, map[string]string{student + "/ps.ipynb": blank})
	}
	handIn(t, g, map[string]string{
		"data/numbers.txt":  "Typed over the data.",
		"given/numbers.txt": "!",
		"markdown/proof.md": "By *induction*. <script>",
		"notebook/proof.ipynb": ipynb(&notebook.Notebook{Cells: []*notebook.Cell{{Type: notebook.Markdown,
			Source: "In a notebook."}}}),
		"odd/proof.pages":      "\x00",
		"old/first.ipynb":      ipynb(onlyProof),
		"text/proof.txt":       "As a<b and c>d.",
		"untouched/copy.ipynb": ipynb(copyFor(g, "")),
	})
	write(t, filepath.Join(g.Out, "marks.csv"), "student,chosen file\nold,old/ps.ipynb\n")
	const waits = ",2,,,6,needs marking: proof"
	want := []string{
		"data" + waits, "given,2,0,2,6,ok", "markdown" + waits, "notebook" + waits, "odd" + waits,
		`old,2,,,6,"needs marking: proof | flagged: of 2 notebooks, old/ps.ipynb was graded"`, "text" + waits,
		`untouched,2,0,2,6,"flagged: of 2 notebooks, untouched/ps.ipynb was graded"`,
	}
	expectGrades(t, g, want...)
	expectIn(t, read(g.Out, "marking.html"), "Typed over the data.", "<em>induction</em>. &lt;script", "In a notebook.",
		"open odd/proof.pages", "In my first try.", "As a&lt;b and c&gt;d.")
	handIn(t, g, map[string]string{"text/proof.txt": "As a>b and c>d."})
	expectGrades(t, g, want...)
	expectIn(t, read(g.Out, "marking.html"), "As a&gt;b")
}

func TestNotebooksThatABrowserHasRenamed(t *testing.T) {
	t.Parallel()
	g := proofClassroom(t)
	work := answered(copyFor(g, ""), "")
	handIn(t, g, map[string]string{
		"a/ps.ipynb.json": work, "b.ipynb.txt": work, "c_11_90001_ps.ipynb-1.json": work,
		"d_12_90002_ps.ipynb.txt":                     work,
		"E_5_assignsubmission_file/ps.ipynb (1).JSON": work,
	})
	expectGrades(t, g, "E,2,0,2,6,ok", "a,2,0,2,6,ok", "b,2,0,2,6,ok", "c,2,0,2,6,ok", "d,2,0,2,6,ok")
	feedback := unzip(g.Out, "canvas-feedback.zip")
	expectIn(t, feedback["c_11_90001_feedback.json"], `"cells"`)
	expectIn(t, feedback["d_12_90002_feedback.txt"], "of 6 points")
}

func TestASubmissionOfSeveralGoFiles(t *testing.T) {
	t.Parallel()
	g := fromLMS(t, "in", "")
	const (
		twice  = "package main\n\nfunc Twice(n int) int { return add(n, n) }\n\nfunc main() {}\n"
		helper = "package main\n\nimport \"math/bits\"\n\n" +
			"func add(a, b int) int { return a + b + bits.Len(0) }\n\nfunc main() { add(1, 2) }\n"
	)
	wrong := strings.Replace(twice, "n, n", "n, 1", 1)
	handIn(t, g, map[string]string{
		"a/twice.go": twice, "a/util.go": helper,
		"b/add.go": helper, "b/hw.go": twice, "b/hw (1).go": wrong,
		"c_11_90001_hw.go": wrong, "c_11_90002_add.go": helper, "c_11_90003_hw-1.go": twice,
		"d/twice.go": twice, "d/old/util.go": helper,
		"e/hw.ipynb": ipynb(copyFor(g, "")), "e/twice.go": twice,
	})
	var got []string
	for _, row := range must(g.Run(t.Context())).Rows {
		got = append(got, row.ID+":"+row.Total.String())
	}
	if strings.Join(got, " ") != "a:2 b: c:2 d:0 e:0" {
		t.Error(read(g.Out, "grades.csv"))
	}
	expectIn(t, read(g.Out, "grades.csv"), "one notebook: a/twice.go, a/util.go",
		"differ and have as many answers: choose one",
		"e,0,0,2,\"flagged: e/twice.go lies beside the notebook")
}
