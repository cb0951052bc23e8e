package private

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/testenv"
)

// treeOf makes files from their contents. "-> target" is a link.
func treeOf(files map[string]string) fstest.MapFS {
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text), Mode: 0o666}
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			tree[name] = &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
		}
	}
	return tree
}

func TestWhatACellNames(t *testing.T) {
	tree := treeOf(map[string]string{
		"data/a.txt":       "",
		"data/b.txt":       "",
		"data/.token":      "",
		"data/term.csv":    "who,score\n",
		"a.txt":            "",
		"top.dat":          "",
		"week/grades.csv":  "",
		"week/graph1.txt":  "",
		"week/todo.txt":    "",
		"week/other.ipynb": `{"nbformat": 4, "cells": []}`,
		"week/answers.txt": "// BEGIN SOLUTION",
		"week/out.txt":     "-> ../../private.txt",
		"week/in":          "-> ../data",
		"week/loop":        "-> .",
		"tool/main.go":     "package main",
	})
	for source, want := range map[string]string{ // the files, and then a word of each warning
		`os.ReadFile("../data/a.txt")`:                                "data/a.txt",
		`os.Open(filepath.Join("..", "data", "b.txt"))`:               "data/b.txt",
		`os.Open(filepath.Join("..", "data", name)); load("a.txt")`:   "data/a.txt ! data/b.txt, data/term.csv",
		`os.Open(filepath.Join("..", name)); load("top.dat")`:         "top.dat",
		`os.ReadDir("../data")`:                                       "data/a.txt data/b.txt ! data/term.csv",
		`os.ReadDir("../data"); _ = "term.csv"`:                       "data/a.txt data/b.txt data/term.csv",
		`os.ReadFile(fmt.Sprintf("graph%d.txt", i)); println("todo")`: "week/graph1.txt",
		`os.ReadFile("in/a.txt")`:                                     "week/in/a.txt",
		`!wc ../data/*.txt`:                                           "data/a.txt data/b.txt",
		"%%bash\ncat graph1.txt":                                      "week/graph1.txt",
		"%% --input=graph1.txt":                                       "week/graph1.txt",
		`!go run ../tool`:                                             "! !/tool/main.go",
		`open('graph1.txt')`:                                          "week/graph1.txt",
		`// os.ReadFile("todo.txt")`:                                  "",
		`fmt.Printf("%d", 1); x := "*" + "."`:                         "",
		`_ = "loop"`:                                                  "! week/loop/",
		`os.ReadDir(".")`:                                             "! week/graph1.txt, week/todo.txt",
		`os.ReadFile("../../private.txt")`:                            "",
		`os.ReadFile("other.ipynb")`:                                  "! not in this export",
		`os.ReadFile("out.txt")`:                                      "! link to nothing",
		`os.ReadFile("answers.txt")`:                                  "! solutions",
		`os.ReadFile("grades.csv")`:                                   "! !/week/grades.csv",
		`os.ReadFile("../data/.token")`:                               "! hidden",
	} {
		nb := &notebook.Notebook{Path: "a.ipynb", Cells: []*notebook.Cell{{Type: notebook.Code, Source: source}}}
		s, err := Open(tree).Select(Export{Chapters: map[string]Chapter{"week/a.ipynb": {Public: nb}}})
		delete(s.Files, "week/a.ipynb")
		files, warning, warns := strings.Cut(want, "! ")
		got := strings.Join(slices.Sorted(maps.Keys(s.Files)), " ")
		if err != nil || got != strings.TrimSpace(files) || warns != (s.Needs != nil) ||
			!strings.Contains(strings.Join(s.Needs, ""), warning) {
			t.Errorf("%s: got %q, %q, %v; want %q", source, got, s.Needs, err, want)
		}
	}
}

func TestAPackageReadsFromTheFolderOfTheNotebook(t *testing.T) {
	s, err := Open(treeOf(map[string]string{"data/a.txt": "", "data/grades.csv": "",
		"pkg/load/load.go": `package load; const A, B = "../data/a.txt", "../data/grades.csv"`,
	})).Select(Export{Chapters: map[string]Chapter{"week/a.ipynb": {Public: &notebook.Notebook{Path: "a.ipynb"}}}})
	if err != nil || fmt.Sprint(s.Reads["week/a.ipynb"]) != "[data/a.txt]" ||
		len(s.Needs) != 1 || !strings.Contains(s.Needs[0], "!/data/grades.csv") {
		t.Errorf("%q, %q, %v", s.Reads, s.Needs, err)
	}
}

func TestAPackageGoesUnderTheNameOfALinkToo(t *testing.T) {
	s, err := Open(treeOf(map[string]string{"graph": "-> v2", "v2/a.go": "package graph", "v2/todo.txt": ""})).Select(Export{})
	if got := fmt.Sprint(slices.Sorted(maps.Keys(s.Files))); err != nil || got != "[graph/a.go v2/a.go]" {
		t.Error(got, err)
	}
}

func TestWhatALineReleases(t *testing.T) {
	for lines, want := range map[string]string{
		"":                     "",
		"!data/":               "data/a[1].csv data/b.csv",
		"!*":                   "data/a[1].csv data/b.csv data/c.tmp week9/b.csv",
		"week9/\n!*.csv":       "data/a[1].csv data/b.csv",
		"week9/\n!b.csv":       "data/b.csv",
		"week9/\n!week9/b.csv": "week9/b.csv",
		"!/data/a[1].csv":      "data/a[1].csv",
		"!/Data/Marks.csv":     "data/marks.csv",
		"!solutions/":          "solutions/b.csv",
	} {
		s, err := Open(
			treeOf(map[string]string{
				IgnoreFile:        lines,
				".gitignore":      "*.tmp\n!b.csv",
				"data/a[1].csv":   "",
				"data/b.csv":      "",
				"data/c.tmp":      "",
				"data/marks.csv":  "",
				"week9/b.csv":     "",
				"solutions/b.csv": "",
				"solutions/c.txt": "BEGIN SOLUTION",
			}),
		).Select(Export{})
		if got := strings.Join(slices.Sorted(maps.Keys(s.Files)), " "); err != nil || got != want {
			t.Errorf("%q: got %q, %v; want %q", lines, got, err, want)
		}
	}
}

func TestIgnoringAgreesWithGit(t *testing.T) {
	git, dir, random := testenv.Need(t, "git"), t.TempDir(), rand.New(rand.NewPCG(1, 2))
	files := map[string]string{}
	for _, folder := range []string{"", "a/", "b/", "a/b/", "a/b/a/"} {
		files[folder+"x.txt"], files[folder+"y.go"] = "", ""
	}
	if err := errors.Join(os.CopyFS(dir, treeOf(files)), exec.Command(git, "init", "-q", dir).Run()); err != nil {
		t.Fatal(err)
	}
	patterns := strings.Fields(
		"* */ a /a b/ a/b a/* *.txt /*.go a/*.go **/b a/** a/**/x.txt **/b/*.go [!y].* ?.go b/x.txt",
	)
	for range 200 {
		var lines string
		for _, file := range []string{"/.gitignore", "/a/.gitignore"} {
			var text string
			for range random.IntN(4) {
				text += []string{"", "", "!"}[random.IntN(3)] + patterns[random.IntN(len(patterns))] + "\n"
			}
			if err := os.WriteFile(dir+file, []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
			lines += fmt.Sprintf("%s %q ", file, text)
		}
		kept, err := exec.Command(git, "-C", dir, "ls-files", "--others", "--exclude-per-directory=.gitignore").Output()
		if err != nil {
			t.Fatal(err)
		}
		course := OpenFolder(dir)
		for name := range files {
			if want := slices.Contains(strings.Fields(string(kept)), name); want != (course.Bars(name) == nil) {
				t.Fatalf("%s: git keeps %s: %v", lines, name, want)
			}
		}
	}
}

func TestOpenCasesGoWithTheirHomeworkAndHiddenOnesNever(t *testing.T) {
	c := Open(treeOf(map[string]string{
		"source/ps.nb.go": "// %%\n// HIDDEN CASES: ../cases/secret*.in\n",
		"cases/open.in":   "", "cases/open.ans": "", "cases/secret1.in": "", "cases/secret1.out": "",
		IgnoreFile: "!/cases/\n!/cases/secret1.in\n",
	}))
	for name, isWithheld := range map[string]bool{"open.in": false, "open.ans": false, "secret1.in": true, "secret1.out": true} {
		if _, err := c.Read("cases/"+name, Cuts{}); (err != nil) != isWithheld {
			t.Errorf("%s: %v", name, err)
		}
	}
	if got := mentionsIn("// CASES: cases/o*.in", "").globs; !slices.Contains(got, "cases/o*.ans") {
		t.Errorf("a test names %q", got)
	}
}
