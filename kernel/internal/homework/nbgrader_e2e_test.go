//go:build e2e

package homework

import (
	"encoding/json"
	"io"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/peer"
	"lectern/kernel/internal/testenv"
)

// everyKindOfCell is the sample with the kinds of nbgrader cell that it lacks.
func everyKindOfCell() *notebook.Notebook {
	nb := must(notebook.Read("testdata/ps1.ipynb"))
	for _, c := range [][3]string{
		{"proof", `"grade": true, "solution": true, "locked": false, "task": false, "points": 1.5`, "Proof:\nBEGIN SOLUTION\nClear.\nEND SOLUTION"},
		{"essay", `"grade": true, "solution": true, "locked": false, "task": false, "points": 1`, "All of it is the solution."},
		{"style", `"grade": false, "solution": false, "locked": true, "task": true, "points": 2`, "Be neat.\n=== BEGIN MARK SCHEME ===\n2 if so\n=== END MARK SCHEME ==="},
		{"rules", `"grade": false, "solution": false, "locked": true, "task": false`, "Règles."},
	} {
		nb.Cells = append(nb.Cells, &notebook.Cell{Type: notebook.Markdown, ID: c[0], Source: c[2], Metadata: notebook.Metadata{
			"nbgrader": json.RawMessage(`{"schema_version": 3, "grade_id": "` + c[0] + `", ` + c[1] + `}`),
		}})
	}
	return nb
}

func TestInterchangeWithNbgrader(t *testing.T) {
	testenv.Need(t, "nbgrader")
	course := must(peer.NewNbgrader(t.Context(), t.TempDir(), testenv.Root(), []byte(ipynb(everyKindOfCell()))))
	dir := t.TempDir()
	if err := (Edition{}).Assign(t.Context(), course.Source(), dir, "", io.Discard); err != nil {
		t.Fatal(err)
	}
	ours, theirs := must(notebook.Read(filepath.Join(dir, "ps1.ipynb"))), must(notebook.Read(course.Release()))
	if diff := cmp.Diff(ipynb(&notebook.Notebook{Cells: theirs.Cells}), ipynb(&notebook.Notebook{Cells: ours.Cells})); diff != "" {
		t.Errorf("the two releases differ:\n%s", diff)
	}

	ours.Cells[3].Source = "func Mean(p []float64) float64 { return 1 - p[0] }"
	theirs.Cells[7].Source = "func Wins(h []int) bool { x := 0; for _, n := range h { x ^= n }; return x != 0 }"
	for student, nb := range map[string]*notebook.Notebook{"from-ours": ours, "from-theirs": theirs} {
		if err := course.Submit(student, []byte(ipynb(nb))); err != nil {
			t.Fatal(err)
		}
	}
	if err := course.Autograde(t.Context()); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(map[string]float64{"from-ours": 2, "from-theirs": 5}, must(course.Totals(t.Context()))); diff != "" {
		t.Error(diff)
	}
	expectGrades(t, Grading{Source: course.Source(), Submissions: course.Submitted(), Out: dir},
		"from-ours,2,0,0,0,0,0,,,14.5,needs marking: style", "from-theirs,0,0,2,3,0,0,,,14.5,needs marking: style")
}

const validate = `import sys
from nbgrader import nbgraderformat, utils
for path in sys.argv[1:]:
    cells = [c for c in nbgraderformat.read(open(path), 4).cells if "nbgrader" in c.metadata]
    assert cells and all(c.metadata.nbgrader.checksum == utils.compute_checksum(c) for c in cells), path
`

func TestNbgraderAcceptsCopiesMadeFromComments(t *testing.T) {
	python := filepath.Join(filepath.Dir(testenv.Need(t, "nbgrader")), "python3")
	copies := must(filepath.Glob(filepath.Join(testenv.Root(), "notebooks", "homework", "*.ipynb")))
	if out, err := exec.Command(python, append([]string{"-c", validate}, copies...)...).CombinedOutput(); err != nil || len(copies) == 0 {
		t.Errorf("%v\n%s", err, out)
	}
}

// Grading runs no kernel, so this is what shows that students can work the assignments in one.
func TestShippedAssignmentsRunOnTheKernel(t *testing.T) {
	for _, source := range shippedSources(t) {
		t.Run(notebook.Name(source), func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "solved.ipynb")
			a := must(assignment.Read(source))
			if err := handOut(a.Solution(), a.FilesWithCases(false), path); err != nil {
				t.Fatal(err)
			}
			if out, err := exec.Command(testenv.Lectern(t), "run", path).CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
}
