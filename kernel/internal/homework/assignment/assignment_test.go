package assignment

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"lectern/kernel/internal/notebook"
)

func script(text string) (*Assignment, error) {
	nb, err := notebook.Parse("ps.nb.go", []byte("// %%\n"+text))
	if err != nil {
		return nil, err
	}
	return read(nb, asSource)
}

func TestReleaseIsNbgraders(t *testing.T) {
	a, err := Read("../testdata/ps1.ipynb")
	if err != nil {
		t.Fatal(err)
	}
	theirs, err := notebook.Read("../testdata/ps1.release.ipynb")
	if err != nil {
		t.Fatal(err)
	}
	ours := a.Release()
	delete(ours.Metadata, releaseKey)
	want, _ := notebook.Format("a.ipynb", theirs)
	got, _ := notebook.Format("a.ipynb", ours)
	if diff := cmp.Diff(string(want), string(got)); diff != "" || len(want) == 0 {
		t.Error(diff)
	}
	if _, err := read(theirs, asSource); err == nil || !strings.Contains(err.Error(), "students' copy") {
		t.Errorf("a release as the source: %v", err)
	}
}

const commented = `// LIMIT: 2s
const seed = 1234 // STUDENT SEED

// %%
var table = []int{
	// BEGIN SOLUTION
	SECRET,
	// END SOLUTION
}
// BEGIN SOLUTION
func SECRET() {}
// END SOLUTION
func F() int {
	if true {
		// BEGIN SOLUTION
		return SECRET
		// END SOLUTION
	}
}

// %%
// TEST f: 1.5 points
// LIMIT: 64MB
F()
// BEGIN HIDDEN TESTS
SECRET()
// END HIDDEN TESTS

// %% [markdown]
// <!-- MANUAL proof: 1 point -->
// SECRET ![](attachment:a.png)
`

func TestCommentsAloneMakeAnAssignment(t *testing.T) {
	a, err := script(commented)
	if err != nil {
		t.Fatal(err)
	}
	a.Cells[2].Outputs = []notebook.Output{notebook.Stdout("SECRET")}
	a.Cells[3].Attachments = map[string]notebook.Bundle{"a.png": notebook.TextBundle(map[string]string{"image/png": "SECRET"})}
	release := a.WithSeed(a.Seed("s1")).Release()
	data, err := notebook.Format("a.ipynb", release)
	if err != nil || bytes.Contains(data, []byte("SECRET")) || bytes.Contains(data, []byte("= 1234 ")) {
		t.Errorf("%v\n%s", err, data)
	}
	want := "var table = []int{\n\t// YOUR CODE HERE\n}\n// YOUR CODE HERE\nfunc F() int {\n\tif true {\n\t\t// YOUR CODE HERE\n\t\tpanic(\"not implemented\")\n\t}\n}"
	if diff := cmp.Diff(want, release.Cells[1].Source); diff != "" {
		t.Error(diff)
	}
	if a.Max() != 2.5 || a.Cells[2].Limits != (Limits{2 * time.Second, 64 << 20}) || !a.Cells[0].Locked || !a.Cells[3].IsManual() {
		t.Errorf("%+v", a.Cells)
	}
	// The seeds of copies that have been handed out must never change. This one is from sha256sum.
	if got := SeedIn(release); got != "120334704" || got == a.Seed("s2") {
		t.Errorf("the seed is %s", got)
	}
}

func TestMistakesInASource(t *testing.T) {
	const test = "// TEST t: 1 point\n"
	for text, want := range map[string]string{
		"var x = 1":                                            "no cell has points",
		"// TEST t (2 points)":                                 `cell 1: cannot read "// TEST t (2 points)"`,
		test + "\n// %%\n" + test:                              `cell 2: an earlier cell is also named "t"`,
		"// Test t: 2 points":                                  "like \"// TEST",
		"// manual code: 2 points":                             "like \"// MANUAL",
		"\n// %% [markdown]\n// MANUAL proof: 2 points":        "in a text cell",
		"\n// %% [markdown]\n// // MANUAL proof: 2 points":     "in a text cell",
		"\n// %% [markdown]\n// <!-- Manual proof (2 pts) -->": "in a text cell",
		"\n// %% [markdown]\n// FORBID: math/big":              "in a code cell",
		test + "// Forbid: sort":                               `cannot read "// Forbid: sort"`,
		test + "// FORBID lectern/lib/...":                     "cannot read",
		test + "// LIMIT 2s":                                   "cannot read",
		"// Test the edges: worth 2 points\n// forbid a repeated move\n// limit: 100 stones\n// %% [markdown]\n// Limit: 2s\n// ## Manual part: 4 points": "no cell has points",
		"\n// %% [markdown]\n// <!-- NUMBER n: 1 point -->":         "write it like",
		"\n// %% [markdown]\n// <!-- Number n: 1 pt = 4 -->":        "write it like",
		"// NUMBER n: 1 point = 4":                                  "in a text cell",
		"\n// %% [markdown]\n// <!-- NUMBER n: 1 point = 1,000 -->": "NUMBER: cannot read",
		"\n// %% [markdown]\n// <!-- CHOICE n: 1 point = first -->": "is not a letter",
		test + "// BEGIN HIDDEN TESTS":                              "line 2: BEGIN HIDDEN TESTS without its END",
		test + "// END HIDDEN TESTS":                                "without its BEGIN",
		"// begin solution\nx\n// end solution":                     `"// begin solution" is not a marker`,
		test + "// BEGIN HIDDEN TEST":                               "is not a marker",
		"// BEGIN HIDDEN TESTS\n// END HIDDEN TESTS":                "not a test",
		test + "// BEGIN SOLUTION\n// END SOLUTION":                 "without a solution in it",
		"\n// %% [markdown]\n// BEGIN SOLUTION":                     "not an answer",
		test + "// LIMIT: 2 seconds":                                `LIMIT: "2" is neither`,
		test + "// FILES: ../grades.csv":                            "must lie beside the source",
		test + "// FILES: ps.nb.go":                                 "the source itself",
		"var seed = next() // STUDENT SEED":                         "write the seed's line like",
		test + "const seed = 1 // STUDENT SEED":                     "belongs in a cell of given code",
		test + "// AUTOTEST F(1)":                                   "not supported",
		`// %% nbgrader={"grade": true, "grade_id": "x"}`:           "gives it no points",
		`// %% nbgrader={"locked": true, "grade_id": "=1"}`:         "must be letters",
	} {
		if _, err := script(text); err == nil || !strings.HasPrefix(err.Error(), "ps.nb.go: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %s", text, err, want)
		}
	}
}

func TestSpeakersNotesStayBack(t *testing.T) {
	const notes = ` slideshow={"slide_type": "notes"}`
	a, err := script("// %% [markdown]" + notes + "\n// # SECRET hint\n\n// %%" + notes + "\nfunc SECRET() {}\n\n" +
		"// %%\nfunc F() int {\n// BEGIN SOLUTION\nreturn 42\n// END SOLUTION\n}\n\n" +
		"// %%" + notes + "\n// TEST f: 1 point\nF() == 42\n")
	if err != nil {
		t.Fatal(err)
	}
	copies := map[string]*notebook.Notebook{"release": a.Release(), "solved": a.Solved(), "solution": a.Solution()}
	for name, nb := range copies {
		data, _ := notebook.Format("a.ipynb", nb)
		if bytes.Contains(data, []byte("SECRET")) || !bytes.Contains(data, []byte("F() == 42")) ||
			bytes.Contains(data, []byte("return 42")) == (name == "release") {
			t.Errorf("%s:\n%s", name, data)
		}
	}
	if strings.Contains(a.Title, "SECRET") || !a.IsUntouched(a.Release()) {
		t.Errorf("the title is %q; the copy is untouched: %v", a.Title, a.IsUntouched(a.Release()))
	}
}
