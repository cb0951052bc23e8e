package private

import (
	"fmt"
	"testing"
	"testing/fstest"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/notebook"
)

// A countingTree counts how often each file is read.
type countingTree struct {
	fstest.MapFS
	reads map[string]int
}

func (c countingTree) ReadFile(name string) ([]byte, error) {
	c.reads[name]++
	return c.MapFS.ReadFile(name)
}

func TestMoreHomeworkDoesNotMeanMoreReadingOfOtherNotebooks(t *testing.T) {
	const source = "// %%\nfunc F() int {\n// BEGIN SOLUTION\nreturn 1\n// END SOLUTION\n}\n\n" +
		"// %%\n// TEST f: 1 point\nF() == 1\n"
	nb, err := notebook.Parse("ps.nb.go", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	a, err := assignment.FromSnapshot(nb)
	if err != nil {
		t.Fatal(err)
	}
	handedOut, _ := notebook.Format("ps.ipynb", a.Release())
	readsWith := func(homeworks int) int {
		files := map[string]string{"drafts/a.ipynb": `{"nbformat": 4, "cells": []}`}
		for i := range homeworks {
			files[fmt.Sprintf("homework/source/ps%d.nb.go", i)] = source
			files[fmt.Sprintf("homework/ps%d.ipynb", i)] = string(handedOut)
		}
		tree := countingTree{treeOf(files), map[string]int{}}
		selection, err := Open(tree).Select(Export{})
		if err != nil || len(selection.Files) != homeworks {
			t.Fatalf("of %d copies, %d go out: %v", homeworks, len(selection.Files), err)
		}
		return tree.reads["drafts/a.ipynb"]
	}
	if one, many := readsWith(1), readsWith(5); one == 0 || many != one {
		t.Errorf("a draft is read %d times beside one homework, and %d times beside five", one, many)
	}
}
