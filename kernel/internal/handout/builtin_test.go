package handout

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"lectern/kernel/internal/merge"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/testenv"
)

func TestCopyIsAModuleThatNeedsNothing(t *testing.T) {
	dir := t.TempDir()
	if _, err := New(t.Context(), dir, Builtin); err != nil {
		t.Fatal(err)
	}
	vet := exec.Command("go", "vet", "./...")
	vet.Dir, vet.Env = dir, append(os.Environ(), "GOPROXY=off", "GOWORK=off")
	if out, err := vet.CombinedOutput(); err != nil {
		t.Errorf("go vet: %v\n%s", err, out)
	}
}

func TestCopyHasEveryNotebookAndNoSolution(t *testing.T) {
	files, err := builtinFiles()
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(testenv.Root())
	for _, pattern := range []string{"notebooks/[0-9]*.ipynb", "notebooks/homework/*.ipynb", "notebooks/_scripts/*.go"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			if files[path].Data == nil {
				t.Errorf("%s is missing: see embed.go", path)
			}
		}
	}
	for name, file := range files {
		if text := string(file.Data); strings.Contains(name, "/source/") || strings.Contains(text, "BEGIN SOLUTION") || strings.Contains(text, "BEGIN HIDDEN TESTS") {
			t.Errorf("%s gives away a solution", name)
		}
	}
}

func TestCopyNeverOverwrites(t *testing.T) {
	dir := folder(t, tree{"lib/game/nim.go": "mine", "LICENSE": "-> nowhere"})
	first, err := New(t.Context(), dir, Builtin)
	first.Changes = slices.DeleteFunc(first.Changes, func(c Change) bool { return c.Action == Added })
	if got := summary(t, first, err); got != "kept LICENSE, kept lib/game/nim.go" || contents(t, dir)["lib/game/nim.go"] != "mine" {
		t.Fatal(got)
	}
	write(t, dir, tree{"go.mod": gone})
	if second, err := New(t.Context(), dir, Builtin); !strings.Contains(summary(t, second, err), "restored go.mod") {
		t.Error(second)
	}
}

func TestCopyRefusesAnotherModule(t *testing.T) {
	dir := folder(t, tree{"go.mod": "module other\n"})
	_, err := New(t.Context(), dir, Builtin)
	if entries, _ := os.ReadDir(dir); err == nil || len(entries) != 1 {
		t.Errorf("left %d files: %v", len(entries), err)
	}
}

func TestACopyFromTheFirstReleaseIsUpdated(t *testing.T) {
	released, err := FirstRelease()
	must(t, err)
	now, err := builtinFiles()
	must(t, err)
	const chapter, source, answer = "notebooks/07-nim.ipynb", "lib/game/nim.go", "notebooks/homework/hw4-fourier.ipynb"
	old := tree{}
	for name, file := range released {
		old[name] = string(file.Data)
	}
	old[chapter] = strings.Replace(old[chapter], `"cells": [`, `"cells": [{"cell_type": "code", "source": "// student's cell"},`, 1)
	old[answer] = strings.Replace(old[answer], "YOUR CODE HERE", "student's answer", 1)
	old[source] += "\n// student's comment\n"
	dir := folder(t, old)
	report, err := Update(t.Context(), filepath.Join(dir, "notebooks"), Builtin, false)
	summary(t, report, err)
	got := contents(t, dir)
	for name, file := range now {
		switch name {
		case chapter, source, answer:
			if !strings.Contains(got[name], "student's") {
				t.Errorf("the student's work in %s is lost", name)
			}
		default:
			if got[name] != string(file.Data) && got[name] != string(merge.Stamp(name, file.Data, file.Data)) {
				t.Errorf("%s is not up to date", name)
			}
		}
	}
	merged, err := notebook.Parse(chapter, []byte(got[chapter]))
	must(t, err)
	merged.Cells = merged.Cells[1:]
	data, err := notebook.Format(chapter, merged)
	if must(t, err); merge.Changed(chapter, now[chapter].Data, data) {
		t.Errorf("apart from the student's cell, %s is not today's", chapter)
	}
}

func TestALecturersOwnCourseIsNotTakenForACopy(t *testing.T) {
	for _, dir := range []string{testenv.Root(), folder(t, tree{"go.mod": "module lectern\n", "lib/game/nim.go": "", "notebooks/graphs.ipynb": ""})} {
		if _, err := Update(t.Context(), dir, Builtin, true); err == nil || !strings.Contains(err.Error(), "--from") {
			t.Errorf("%s: %v", dir, err)
		}
	}
}

func TestTheDownloadOfOurCourseIsWhatLecternCarries(t *testing.T) {
	packed, err := packTree(os.DirFS(testenv.Root()))
	must(t, err)
	carried, err := builtinFiles()
	must(t, err)
	delete(packed.Files, "go.sum")
	if diff := cmp.Diff(carried.Names(), packed.Files.Names()); diff != "" {
		t.Errorf("see embed.go and .lecternignore (-carried +packed):\n%s", diff)
	}
}
