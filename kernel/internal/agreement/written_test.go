package agreement

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/session"
)

var everyStudent = flag.Bool("every-student", false, "play all the students' sessions, and not every tenth")

var lastPrint = regexp.MustCompile(`(?m)^fmt\.Println\((.*)\)\s*\z`)

// playEverywhere holds every route to what the cells print in all. The last cell ends in a line that prints.
func playEverywhere(t *testing.T, cells, input []string, want string, mayBeRefused bool) {
	for _, plugins := range []bool{true, false} {
		run, got := kernel(t, session.Undecided, plugins, false, input), ""
		for i, cell := range cells {
			r := run(cell, i+1)
			if r.isRefusal() && !plugins && mayBeRefused && strings.HasPrefix(want, got) {
				t.Log("without plugins:", r.failure)
				got = want
				break
			}
			if got += r.shown; r.failure != nil && !strings.Contains(cell, "// fails") {
				got += r.failure.Error()
			}
		}
		if got != want {
			t.Errorf("with plugins %t: got\n%s\nwant\n%s", plugins, got, want)
		}
	}
	last := page(t, false, input)(cells)
	if last.failure != nil || last.shown == "" || !strings.HasSuffix("\n"+want, "\n"+last.shown) {
		t.Errorf("the page: got\n%s%v\nwant the end of\n%s", last.shown, last.failure, want)
	}
	if input != nil { // a test has none
		return
	}
	answers := slices.Clone(cells)
	answers[len(cells)-1] = lastPrint.ReplaceAllString(strings.Replace(cells[len(cells)-1], "%%\n", "", 1), `answer := strings.TrimSuffix(fmt.Sprintln($1), "\n")`)
	lines := slices.Collect(strings.Lines(want))
	if err := grade(t, answers, "answer", "answer", lines[len(lines)-1], true); err != nil {
		t.Error(err)
	}
}

// Each case is a session that some route once got wrong, with what it prints.
func TestCases(t *testing.T) {
	scripts, _ := filepath.Glob("testdata/sessions/*.nb.go")
	if len(scripts) < 14 {
		t.Fatalf("only %d cases", len(scripts))
	}
	for _, script := range scripts {
		name := strings.TrimSuffix(script, ".nb.go")
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			want, err := os.ReadFile(name + ".out")
			book, err2 := notebook.Read(script)
			if err != nil || err2 != nil {
				t.Fatal(err, err2)
			}
			var cells, input []string
			for _, cell := range book.Cells {
				cells = append(cells, cell.Source)
			}
			if typed, err := os.ReadFile(name + ".in"); err == nil {
				input = strings.Split(strings.TrimSpace(string(typed)), "\n")
			}
			mayBeRefused := slices.Contains([]string{"go-select-merge", "file-closure-reloaded"}, filepath.Base(name))
			playEverywhere(t, cells, input, regexp.MustCompile(`(?m)^\. removed.*\n`).ReplaceAllString(string(want), ""), mayBeRefused)
		})
	}
}

// These sessions are as students would write them, and are model-written. Lines of ---- divide their cells.
// A cell that starts with func, type, const or var holds only declarations.
func TestStudentsSessions(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/students.txtar")
	if err != nil || len(archive.Files) < 50 {
		t.Fatal(err)
	}
	for i, file := range archive.Files {
		if i%10 != 0 && !*everyStudent {
			continue
		}
		t.Run(file.Name, func(t *testing.T) {
			t.Parallel()
			cells, top, body := strings.Split(strings.TrimSpace(string(file.Data)), "\n----\n"), "", ""
			for _, cell := range cells {
				if regexp.MustCompile(`^(func|type|const|var) `).MatchString(cell) {
					top += cell + "\n"
				} else {
					body += strings.TrimPrefix(cell, "%%\n") + "\n"
				}
			}
			want := runPlain(t, fmt.Sprintf("%sfunc main() {\n%s}\n", top, body), "")[0]
			playEverywhere(t, cells, nil, want, strings.HasSuffix(file.Name, "(needs plugins)"))
		})
	}
}
