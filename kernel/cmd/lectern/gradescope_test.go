//go:build linux && amd64

package main

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lectern/kernel/internal/testenv"
)

// fakeCurl gives an archive of the Go that is here, if that is the one asked for.
const fakeCurl = `#!/bin/bash
[[ ${!#} == https://go.dev/dl/$(go env GOVERSION).linux-amd64.tar.gz ]] || exit 22
cd "$TMPDIR" && ln -sfn "$(go env GOROOT)" go && tar -cz go
`

// buildContainer lays out Gradescope's folders as its manual says, and runs setup.sh.
func (l *lecturer) buildContainer(zipFile string) {
	archive, err := zip.OpenReader(filepath.Join(l.dir, zipFile))
	if err != nil {
		l.Fatal(err)
	}
	defer archive.Close()
	if err := os.CopyFS(filepath.Join(l.dir, "autograder", "source"), archive); err != nil {
		l.Fatal(err)
	}
	l.save("bin/curl", fakeCurl)
	l.expect("cp autograder/source/run_autograder autograder; bash autograder/source/setup.sh", "The solution passes")
}

// handIn runs the autograder on what a script puts in the folder submission. It returns an entry a line.
func (l *lecturer) handIn(script string, addresses ...string) (told string) {
	var users []string
	for _, address := range addresses {
		users = append(users, fmt.Sprintf(`{"email": %q, "id": 1, "name": "A Student"}`, address))
	}
	l.save("autograder/submission_metadata.json", `{"id": 1, "users": [`+strings.Join(users, ",")+"]}")
	l.expect("rm -rf autograder/{submission,results}; mkdir autograder/{submission,results}")
	l.expect(script + "\nautograder/run_autograder")
	var results struct {
		Score  *float64
		Output string
		Tests  []map[string]any
	}
	text := l.expect("cat autograder/results/results.json")
	if err := json.Unmarshal([]byte(text), &results); err != nil || results.Score != nil {
		l.Fatal(err, results.Score)
	}
	for _, e := range results.Tests {
		told += fmt.Sprintf("%v: %v, %v of %v: %v\n",
			e["visibility"], e["name"], e["score"], e["max_score"], e["output"])
	}
	return told + results.Output
}

func (l *lecturer) expectTold(told string, texts ...string) {
	l.Helper()
	for _, text := range texts {
		if !strings.Contains(told, text) {
			l.Errorf("%q is not in the results:\n%s", text, told)
		}
	}
}

func TestGradescope(t *testing.T) {
	l := newLecturer(t)
	l.env = append(l.env, "LECTERN_SANDBOX=wasm")
	command := testenv.Blocks(t, "docs/gradescope.md", "sh")[0]
	l.expect("! "+command+"test ! -e personal", "roster.csv", "give s01 an address")
	l.save("roster.csv", "id,email\ns01,one@example.org\ns02,two@example.org\n")
	l.expect(command, "question for proof, with 2 points", "autograder 4 points")
	l.save("notes/page.nb.go", "// %% [markdown]\n// # A page\n// [A slip](slip.zip)\n")
	l.expect(`cp personal/autograder.zip notes/slip.zip; lectern export notes -o site || true
		test -z "$(find site -size +9M)"`, "slip.zip", "solutions")
	l.buildContainer("personal/autograder.zip")

	solve := func(student, body, reply string) string {
		return fmt.Sprintf("sed 's/panic(.*implemented..)/%s/; s/YOUR ANSWER HERE/%s/' ", body, reply) +
			"personal/" + student + "/ps1.ipynb > autograder/submission/ps1.ipynb"
	}
	l.expectTold(l.handIn(solve("s01", rightNim, "6"), "one@example.org", "two@example.org"),
		"visible: wins (visible part), <nil> of <nil>: passed", "after_published: wins, 3 of 3",
		"after_published: xor, 1 of 1", "visible: proof (marked by hand), <nil> of <nil>: 6")
	told := l.handIn(solve("s02", "return true", "six"), "TWO@example.org")
	l.expectTold(told, "(visible part), <nil> of <nil>: passed",
		"after_published: wins, 0 of 3: wrong: Wins of two equal heaps",
		"xor (NEEDS MARKING), <nil>", "Your reply to xor could not be marked")
	if strings.Count(told, "two equal heaps") != 1 {
		t.Errorf("the hidden test is shown at once:\n%s", told)
	}

	for _, c := range []struct{ script, address, reason string }{
		{solve("s01", rightNim, "6"), "stranger@example.org", "numbers were not made for this name"},
		{solve("s01", rightNim, "6"), "two@example.org", "numbers were not made for this name"},
		{"echo { > autograder/submission/ps1.ipynb", "one@example.org", "ps1.ipynb"},
		{"", "one@example.org", "No notebook"},
		{solve("s01", "", "") + "; sed -i s/9m/1ms/ autograder/run_autograder", "one@example.org", "took more than"},
		{"echo 'kill -9 $$' > autograder/source/lectern", "one@example.org", "was stopped"},
	} {
		told := l.handIn(c.script, c.address)
		if l.expectTold(told, "hidden: NOT GRADED", "This is not a zero", c.reason); strings.Contains(told, "visible") {
			t.Errorf("a score is shown:\n%s", told)
		}
	}
}

func TestGradescopeGetsTheCoursesPackagesAndFiles(t *testing.T) {
	l := newLecturer(t)
	l.save("course/go.mod",
		"module course\n\ngo 1.26\n\nrequire example.test/tools v0.0.0\n\nreplace example.test/tools => ../tools\n")
	l.save("course/own/own.go", "package own\n\nconst One = 1\n")
	l.save("tools/go.mod", "module example.test/tools\n\ngo 1.26\n")
	l.save("tools/tools.go", "package tools\n\nconst Two = 2\n")
	l.save("course/week/data.txt", "abc")
	l.save("course/week/ps.nb.go", `// %%
// FILES: data.txt
func Size() int {
	// BEGIN SOLUTION
	data, _ := os.ReadFile("data.txt")
	return len(data)
	// END SOLUTION
}

// %%
// TEST size: 2 points
import ("course/own"; "example.test/tools")
//gonb:%%
check.Equal("Size()", Size(), own.One+tools.Two)
`)
	l.expect("! lectern assign course/week/ps.nb.go -o out --gradescope --linux-lectern $(go env GOROOT)/bin/go",
		"for linux/amd64")
	l.expect("lectern assign course/week/ps.nb.go -o out --gradescope; rm -r course tools")
	l.buildContainer("out/autograder.zip")
	l.expectTold(l.handIn("echo 'func Size() int { print(1); return 4 }' > autograder/submission/ps.go"),
		"visible: size, 0 of 2: wrong: Size() = 4, want 3\n\nIt printed:\n1")
	const greedy = "func Size() int { return len(strings.Repeat(os.TempDir(), 1<<26)) }"
	l.expectTold(l.handIn("echo '"+greedy+"' > autograder/submission/ps.go"), "more than its 512 MB")
}
