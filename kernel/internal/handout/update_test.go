package handout

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"lectern/kernel/internal/merge"
)

func courseAndCopy(t *testing.T, files tree) (lecturer, student string) {
	t.Helper()
	lecturer, student = folder(t, files), t.TempDir()
	write(t, lecturer, tree{".lecternignore": "!*"})
	_, err := New(t.Context(), student, Source(lecturer))
	must(t, err)
	return lecturer, student
}

func TestAWeeksUpdate(t *testing.T) {
	two := ipynb(t, "one", "two")
	ran := strings.ReplaceAll(two, `"execution_count": null`, `"execution_count": 3`)
	lecturer, student := courseAndCopy(t, tree{
		"both.ipynb": two, "clash.ipynb": two, "ran.ipynb": two, "old/ran.ipynb": two, "old.ipynb": two,
		"p/p.go": "package p\n\nconst A = 1\n", "deleted.txt": "x", "linked/a.txt": "a", "becomes-folder": "x",
	})
	outside := t.TempDir()
	write(t, student, tree{
		"both.ipynb": ipynb(t, "mine", "two"), "clash.ipynb": ipynb(t, "mine", "two"), "ran.ipynb": ran, "old/ran.ipynb": ran, "old.ipynb": ipynb(t, "mine"),
		"p/p.go": "package p\n\nconst A = 2\n", "deleted.txt": gone, "linked": "-> " + outside, "same-name.txt": "mine", "own.txt": "mine",
	})
	write(t, lecturer, tree{"becomes-folder": gone})
	write(t, lecturer, tree{
		"both.ipynb": ipynb(t, "one", "theirs"), "clash.ipynb": ipynb(t, "theirs", "two"), "ran.ipynb": ipynb(t, "one", "theirs"), "old": gone, "old.ipynb": gone,
		"p/p.go": "package p\n\nconst A = 3\n", "linked/a.txt": "b", "same-name.txt": "theirs", "becomes-folder/a.txt": "a",
	})
	before := contents(t, student)
	records := contents(t, filepath.Join(student, stateDir))
	_, err := Update(t.Context(), student, Builtin, true)
	if must(t, err); !maps.Equal(before, contents(t, student)) || !maps.Equal(records, contents(t, filepath.Join(student, stateDir))) {
		t.Error("a dry run changed something")
	}
	for _, dryRun := range []bool{true, false} {
		report, err := Update(t.Context(), student, Builtin, dryRun)
		if diff := cmp.Diff("removed becomes-folder, kept old.ipynb, removed old/ran.ipynb, added becomes-folder/a.txt, merged both.ipynb, conflict clash.ipynb, "+
			"restored deleted.txt, kept linked/a.txt, conflict p/p.go, updated ran.ipynb, conflict same-name.txt", summary(t, report, err)); diff != "" {
			t.Error(dryRun, diff)
		}
	}
	got := contents(t, student)
	for name, want := range (tree{"both.ipynb": ipynb(t, "mine", "theirs"), "old.ipynb": before["old.ipynb"], "own.txt": "mine", "p/p.go": before["p/p.go"],
		"p/p.go.lecturer": "package p\n\nconst A = 3\n", "same-name.txt": "mine", "same-name.lecturer.txt": "theirs"}) {
		if merge.Changed(name, []byte(want), []byte(got[name])) {
			t.Errorf("%s is %q, want %q", name, got[name], want)
		}
	}
	if len(contents(t, outside)) > 0 || exists(student, "old") ||
		!strings.Contains(got["clash.ipynb"], merge.TheirLabel[:20]) {
		t.Errorf("got %q", got)
	}
	report, err := Update(t.Context(), student, Builtin, false)
	if again := summary(t, report, err); again != "kept old.ipynb, kept linked/a.txt" || !maps.Equal(got, contents(t, student)) {
		t.Errorf("a second update: %s", again)
	}
	must(t, os.RemoveAll(lecturer))
	if _, err := Update(t.Context(), student, Builtin, false); err == nil || !maps.Equal(got, contents(t, student)) {
		t.Errorf("without its source: %v", err)
	}
}

const copyEnv = "LECTERN_TEST_UPDATES"

// The test runs itself as the update that is killed.
func TestAKilledUpdateLeavesFilesWholeAndTheNextFinishes(t *testing.T) {
	if dir := os.Getenv(copyEnv); dir != "" {
		_, err := Update(t.Context(), dir, Builtin, false)
		must(t, err)
		return
	}
	base, mine, theirs, want := tree{"p.go": ""}, tree{}, tree{}, tree{"p.go": ""}
	for i := range 150 { // a merge that was made twice would add the lecturer's line twice
		name := fmt.Sprintf("%03d.txt", i)
		base[name], mine[name], theirs[name], want[name] = "a\n", "a\nmine\n", "a\ntheirs\n", "a\nmine\ntheirs\n"
	}
	lecturer, student := courseAndCopy(t, base)
	write(t, student, mine)
	write(t, lecturer, theirs)
	for i := 0; i < 140; i += 7 {
		cmd := exec.Command(os.Args[0], "-test.run="+t.Name())
		cmd.Env = append(os.Environ(), copyEnv+"="+student)
		must(t, cmd.Start())
		for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(50 * time.Microsecond) {
			if data, _ := os.ReadFile(filepath.Join(student, fmt.Sprintf("%03d.txt", i))); strings.Contains(string(data), "theirs") {
				break
			}
		}
		_ = cmd.Process.Kill() // it may have finished
		_ = cmd.Wait()
		for name, text := range contents(t, student) {
			if text != mine[name] && text != want[name] {
				t.Fatalf("after a kill, %s is %q", name, text)
			}
		}
	}
	_, err := Update(t.Context(), student, Builtin, false)
	must(t, err)
	if diff := cmp.Diff(want, contents(t, student)); diff != "" {
		t.Error(diff)
	}
}

// A kill seldom falls between the two renames, so this sets up what it would leave on either side of the first.
func TestAFileAndItsRecordChangeTogether(t *testing.T) {
	const merged = "a\nmine\ntheirs\n"
	for _, left := range []tree{{nextFile: merged, "a.txt": "a\nmine\n"}, {"a.txt": merged}} {
		lecturer, student := courseAndCopy(t, tree{"p.go": "", "a.txt": "a\n"})
		write(t, lecturer, tree{"a.txt": "a\ntheirs\n"})
		left[nextRecord] = "a.txt\x00a\ntheirs\n"
		write(t, student, left)
		_, err := Update(t.Context(), student, Builtin, false)
		if got := contents(t, student)["a.txt"]; err != nil || got != merged {
			t.Errorf("%q: got %q, %v", left, got, err)
		}
	}
}
