//go:build e2e

package homework

import (
	"encoding/json"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/peer"
	"lectern/kernel/internal/testenv"
)

// determineGrade runs each notebook as nbgrader does, and prints the points that it gives each test.
const determineGrade = `import json, sys, nbformat, nbclient
from nbgrader import utils
points = []
for path in sys.argv[1:]:
    nb = nbformat.read(path, 4)
    nbclient.execute(nb, kernel_name="lectern", allow_errors=True, startup_timeout=300)
    points.append({c.metadata.nbgrader.grade_id: utils.determine_grade(c)[0] for c in nb.cells if utils.is_grade(c)})
print(json.dumps(points))
`

var waysToScore = map[string]string{
	"panics":   "%%\nif Twice(-1) != -2 { panic(\"wrong\") }",
	"logs":     "%%\nif Twice(-1) != -2 { log.Println(\"wrong\") }",
	"stderr":   "if Twice(1) != 2 { fmt.Fprintln(os.Stderr, \"wrong\") }",
	"stdout":   "%%\nif Twice(-1) != -2 { fmt.Println(\"wrong\") }",
	"counts":   "score := 0.0\nif Twice(1) == 2 { score += 1.5 }\nif Twice(-1) == -2 { score += 0.5 }\nscore",
	"whole":    "min(Twice(1), 2)",
	"negative": "-Twice(-1)",
	"truth":    "Twice(-1) == -2",
	"words":    "fmt.Sprint(\"got \", Twice(1))",
	"unshown":  "Twice(1) / 2;",
	"late":     "if Twice(-1) != -2 { fmt.Fprintln(os.Stderr, \"wrong\") }\n2",
}

func TestPointsAreThoseOfDetermineGrade(t *testing.T) {
	python := filepath.Join(filepath.Dir(testenv.Need(t, "nbgrader")), "python3")
	source := &notebook.Notebook{Cells: []*notebook.Cell{{Type: notebook.Code, Source: "func Twice(n int) int {\n// BEGIN SOLUTION\nreturn 2 * n\n// END SOLUTION\n}"}}}
	for name, code := range waysToScore {
		source.Cells = append(source.Cells, &notebook.Cell{Type: notebook.Code, Source: "// TEST " + name + ": 2 points\n" + code})
	}
	g := classroom(t, "ps.ipynb", ipynb(source))
	args := []string{"-c", determineGrade}
	for i, body := range []string{"return 2 * n", "return 2 * max(n, -n)", "return n", "return []int{}[n]"} {
		nb, path := must(assignment.Read(g.Source)).Release(), filepath.Join(g.Submissions, string(rune('a'+i))+".ipynb")
		nb.Cells[0].Source, args = "func Twice(n int) int { "+body+" }", append(args, path)
		write(t, path, ipynb(nb))
	}
	g.Log = io.Discard
	var ours, theirs []map[string]float64
	for _, row := range must(g.Run(t.Context())).Rows {
		points := map[string]float64{}
		for _, item := range row.Items {
			points[item.Cell.Name] = item.Points
		}
		ours = append(ours, points)
	}

	kernels, log := t.TempDir(), new(strings.Builder)
	if err := peer.Lectern(testenv.Lectern(t)).Install(kernels, "lectern"); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(python, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = g.Submissions, append(cmd.Environ(), "JUPYTER_PATH="+kernels), log
	out, err := cmd.Output()
	if err != nil || json.Unmarshal(out, &theirs) != nil {
		t.Fatalf("%v\n%s%s", err, out, log)
	}
	for _, wrong := range theirs[1:3] { // here lectern differs on purpose: nbgrader gives a last value of false all the points
		if wrong["truth"] != 2 {
			t.Errorf("nbgrader now gives false %v", wrong["truth"])
		}
		wrong["truth"] = 0
	}
	if diff := cmp.Diff(theirs, ours); diff != "" || theirs[1]["counts"] != 1.5 || theirs[1]["logs"] != 0 {
		t.Errorf("nbgrader gives %v:\n%s", theirs, diff)
	}
}
