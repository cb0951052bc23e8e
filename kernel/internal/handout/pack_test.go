package handout

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/private"
	"lectern/kernel/internal/testenv"
)

const IgnoreFile = private.IgnoreFile

const homework = `// %%
const seed = 1 // STUDENT SEED

// %%
func F() int {
	// BEGIN SOLUTION
	return 7 // SECRET
	// END SOLUTION
}

// %%
// TEST f: 1 point
//gonb:%%
F()
`

// untidyCourse is a lecturer's folder in the middle of a term. All that is private says SECRET, in its name or contents.
func untidyCourse(t *testing.T) (dir string, public []string) {
	t.Helper()
	dir = folder(t, tree{"homework/source/hw.nb.go": homework})
	source, err := assignment.Read(filepath.Join(dir, "homework/source/hw.nb.go"))
	must(t, err)
	copyFor := func(student string) string {
		data, err := notebook.Format("hw.ipynb", source.WithSeed(source.Seed(student)).Release())
		must(t, err)
		return string(data)
	}
	solved, err := notebook.Format("hw.ipynb", source.Solved())
	must(t, err)
	given := tree{
		"go.mod": "module example.edu/graphs\n", "README.md": "Solutions go between `BEGIN SOLUTION` and its end. See exam.pdf.",
		"graph/graph.go": "package graph", "graph/solution.go": "package graph", "graph/graph_test.go": `package graph; var in = "testdata/small.txt"`, "graph/testdata/small.txt": "1 2", "feedback/arcs.go": "package feedback",
		"notebooks/01.ipynb": ipynb(t, `read("data/", "nodes.csv"); show("slides.pdf"); os.ReadDir("../data")`), "notebooks/slides.pdf": "%PDF",
		"notebooks/02.nb.go": "// %%\nshown()\n\n// %% tags=[\"remove-cell\"]\n// SECRET\n",
		"notebooks/03.nb.go": `read("../data/nodes.csv")`,
		"data/nodes.csv":     "id,name\n1,Oslo\n", "data/cities.csv": "id,name,latitude\n1,Oslo,59.9\n", "data/marks.csv": "insisted on",
		"homework/hw.ipynb": copyFor(""), "release/hw.ipynb": copyFor(""),
	}
	write(t, dir, given)
	write(t, dir, tree{
		"notebooks/data": "-> ../data", "key": "-> .env", "outside": "-> " + folder(t, tree{"a.txt": "SECRET"}), "answers.txt": "-> homework/source/hw.nb.go",
		".env": "SECRET", "notebooks/.ipynb_checkpoints/01.ipynb": "SECRET", "graph/graph.go~": "SECRET",
		".gitignore": "*.tmp\n", "data/.gitignore": "", "a.tmp": "SECRET", IgnoreFile: "\ufeff# later\r\n./week9/\r\n!data/marks.csv\r\n!hw2.nb.go\r\n", "week9/09.ipynb": ipynb(t, "SECRET"),
		"hw2.nb.go": homework, "homework/source/big-input.txt": "SECRET", "homework/source/more/x.txt": "SECRET", "notebooks/cut.ipynb": `{"cells": ["SECRET`,
		"graph/hidden_test.go": "SECRET", "graph/flow.go": "// BEGIN SOLUTION\nSECRET", "hw1/solution.go": "SECRET", "graph/flow_solution.go": "SECRET", "solutions/a.go": "SECRET", "notebooks/hw1-Solution.ipynb": ipynb(t, "SECRET"),
		"roster.csv": "SECRET", "class.csv": "id,name\n1,SECRET\n", "data/moodle.csv": "Term 1\nIdentifier;Full name;Status\n1;SECRET;x\n",
		"list.txt": "SECRET@example.edu\nb@example.edu\n", "wide.csv": "\xff\xfes\x00t\x00u\x00d\x00e\x00n\x00t\x00,\x00x\x00\n\x00",
		"out/grades.csv": "SECRET", "out/results/a.json": "SECRET", "out/pages/a.txt": "SECRET", "exam.pdf": "SECRET", "moodle.zip": "SECRET", "class.xlsx": "SECRET",
		"each/SECRET1/hw.ipynb": copyFor("1"), "each/SECRET1/words.txt": "", "each/SECRET2/hw.ipynb": copyFor("2"),
		"inbox/a/hw.ipynb": strings.Replace(copyFor(""), "YOUR CODE HERE", "SECRET", 1), "inbox/a/helper.go": "SECRET", "submitted/SECRET.ipynb": copyFor(""),
		"inbox/SECRET/hw.ipynb": copyFor(""), "week2/a.ipynb": strings.Replace(copyFor(""), "YOUR CODE HERE", "SECRET", 1), "week2/SECRET.ipynb": copyFor(""),
		"homework/after.ipynb":       string(solved),
		"homework/live/LICENSES.txt": "", "homework/live/compile.js": "", "homework/hw.html": "",
		"notes/.lectern-export.json": "", "notes/SECRET.css": "", "program": "\x7fELFSECRET",
	})
	return dir, slices.Sorted(slices.Values(append(slices.Collect(maps.Keys(given)), "notebooks/data/nodes.csv")))
}

func serve(t *testing.T, dir string) string {
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(server.Close)
	return server.URL
}

func TestEverySourceGivesTheCourseAndNoSecret(t *testing.T) {
	dir, public := untidyCourse(t)
	packed, err := packTree(os.DirFS(dir))
	must(t, err)
	archive, err := packed.Zip("graphs")
	must(t, err)
	web := folder(t, tree{"notes/" + ZipName: string(archive), "notes/.lectern-export.json": "{}"})
	cmd := exec.Command("sh", "-ec", `"$0" init -qb term; git add -A; git -c user.name=L -c user.email=l@example.edu commit -qm Start
		git clone -q --bare . "$1/repository"; git -C "$1/repository" update-server-info`, testenv.Need(t, "git"), web)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	address := serve(t, web)
	for _, source := range []string{dir, web + "/notes", web + "/notes/" + ZipName, web + "/repository", "file://" + dir + "#term", "file://" + web + "/notes/index.html",
		address + "/notes", address + "/notes/01.html#top", address + "/notes/" + ZipName, address + "/repository"} {
		copied := filepath.Join(t.TempDir(), "copy")
		_, err := New(t.Context(), copied, Source(source))
		must(t, err)
		got := contents(t, copied)
		if diff := cmp.Diff(public, slices.Sorted(maps.Keys(got))); diff != "" {
			t.Fatalf("%s:\n%s", source, diff)
		}
		for name, text := range got {
			if strings.Contains(name+text, "SECRET") {
				t.Errorf("%s: %s holds a secret", source, name)
			}
		}
	}
}

func TestWhichNotebooksAFolderHandsOut(t *testing.T) {
	for layout, want := range map[string]string{
		"notebooks/1.ipynb notebooks/old/2.ipynb drafts/3.ipynb 4.ipynb": "notebooks/1.ipynb",
		"talks/index.md talks/1.ipynb drafts/3.ipynb 4.ipynb":            "talks/1.ipynb talks/index.md",
		"1.ipynb drafts/3.ipynb":                                         "1.ipynb",
		"talks/1.ipynb":                                                  "talks/1.ipynb",
		"talks/1.ipynb drafts/3.ipynb":                                   "",
		"talks/1.ipynb drafts/3.ipynb .lecternignore":                    "talks/1.ipynb",
	} {
		files := tree{}
		for name := range strings.FieldsSeq(layout) {
			files[name] = map[string]string{".ipynb": ipynb(t, "1"), ".md": "# Talks", IgnoreFile: "!/talks/"}[filepath.Ext(name)]
		}
		packed, err := packTree(os.DirFS(folder(t, files)))
		if got := strings.Join(packed.Files.Names(), " "); got != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %s, %v", layout, got, err)
		}
	}
}

func TestAFileThatIsNoLongerHandedOutStaysInACopy(t *testing.T) {
	for _, throughNotes := range []bool{false, true} {
		lecturer := folder(t, tree{IgnoreFile: "!*", "1.ipynb": ipynb(t, "1"), "old/2.ipynb": ipynb(t, "2"),
			"old/3.ipynb": ipynb(t, "3"), "kept.txt": "a", "hw.nb.go": homework, "deleted.txt": "b", "withdrawn.txt": "c"})
		student, source := t.TempDir(), lecturer
		publish := func() {
			if throughNotes {
				packed, err := packTree(os.DirFS(lecturer))
				must(t, err)
				archive, err := packed.Zip("course")
				must(t, err)
				source = filepath.Join(lecturer, ".out", ZipName)
				write(t, lecturer, tree{".out/" + ZipName: string(archive)})
			}
		}
		publish()
		_, err := New(t.Context(), student, Source(source))
		must(t, err)
		write(t, lecturer, tree{IgnoreFile: "withdrawn.txt", "deleted.txt": gone})
		publish()
		report, err := Update(t.Context(), student, Builtin, false)
		if got := summary(t, report, err); got != "removed deleted.txt, removed withdrawn.txt" || len(contents(t, student)) != 4 {
			t.Errorf("%s; the copy has %q", got, contents(t, student))
		}
	}
}

func TestWhatARepositoryOnlyPointsToIsNotTakenForTheFile(t *testing.T) {
	const pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"
	for cell, want := range map[string]string{
		`read("big.csv")`:      "big.csv is kept in Git LFS",
		`read("shared/a.txt")`: "1.ipynb names shared, a git submodule",
		`read("small.csv")`:    "<nil>",
	} {
		dir := folder(t, tree{"1.ipynb": ipynb(t, cell), "big.csv": pointer, "small.csv": "1",
			".gitmodules": "[submodule \"shared\"]\n\tpath = shared\n\turl = ../shared\n"})
		cmd := exec.Command("sh", "-ec", `"$0" init -q; git add -A; git update-index --add --cacheinfo "160000,$1,shared"
			git -c user.name=L -c user.email=l@example.edu commit -qm Start`, testenv.Need(t, "git"), strings.Repeat("1", 40))
		cmd.Dir = dir
		must(t, cmd.Run())
		if _, err := New(t.Context(), t.TempDir(), Source("file://"+dir)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: %v", cell, err)
		}
	}
}

func archiveOf(names ...string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	_ = archive.SetComment(packedMark)
	for _, name := range names {
		_, _ = archive.Create(name)
	}
	archive.Close()
	return out.Bytes()
}

func TestABadSourceIsNamedAndLeavesNothing(t *testing.T) {
	testenv.Need(t, "git")
	whole := archiveOf("c/a.ipynb")
	address := serve(t, folder(t, tree{
		"climbs/" + ZipName: string(archiveOf("c/a.ipynb", "c/../../x")), "cut/" + ZipName: string(whole[:len(whole)/2]),
		"login/" + ZipName: "<!DOCTYPE html><p>Log in", "empty/" + ZipName: string(archiveOf()),
	}))
	for name, want := range map[string]string{"climbs": "no path inside", "cut": "cut off", "login": "web page", "empty": "no notebook", "missing": "404"} {
		parent := t.TempDir()
		_, err := New(t.Context(), filepath.Join(parent, "copy"), Source(address+"/"+name))
		if left, _ := os.ReadDir(parent); err == nil || !strings.Contains(err.Error(), want) || len(left) > 0 {
			t.Errorf("%s: %v; left %v", name, err, left)
		}
	}
}

func FuzzUnzip(f *testing.F) {
	f.Add(archiveOf("c/a.ipynb", "c/.git/config", "c/.lectern/source.json", "c/b/c.go"))
	f.Add(archiveOf("a", "a/b", "/c"))
	f.Fuzz(func(t *testing.T, data []byte) {
		packed, _ := unzip(data)
		for name := range packed.Files {
			if !filepath.IsLocal(name) || strings.Contains("/"+name, "/.") {
				t.Errorf("it gave %q", name)
			}
		}
	})
}
