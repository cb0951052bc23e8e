package acceptance

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/peer"
	"lectern/kernel/internal/runner"
	"lectern/kernel/internal/testenv"
)

var (
	checkedFunction = regexp.MustCompile(`check\.Exercise\("(\w+)"`)
	foldedSolution  = regexp.MustCompile("(?s)class=\"solution\".*?```go\n(.*?)```")
)

// Each file of testdata/mistakes has the usual wrong answers to a chapter's functions to write, each named
// "function: the mistake". It is a whole answer, or a piece of the solution, a line "=>", and what replaces it.
func TestSelfChecksCatchTheUsualMistakes(t *testing.T) {
	prepared(t)
	paths, _ := filepath.Glob("testdata/mistakes/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no mistakes")
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".txtar")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			mistakes, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			chapter, err := notebook.Read(filepath.Join(testenv.Root(), "notebooks", name+".ipynb"))
			if err != nil {
				t.Fatal(err)
			}
			tryMistakes(t, chapter.Cells, mistakes.Files)
		})
	}
}

func tryMistakes(t *testing.T, cells []*notebook.Cell, mistakes []txtar.File) {
	k, err := peer.Lectern(testenv.Lectern(t)).Start(t.Context(), testenv.Root())
	if err != nil {
		t.Fatal(err)
	}
	defer k.Close()
	run := func(what, source string) string {
		outputs, err := k.Run(t.Context(), source)
		if err != nil {
			t.Fatalf("%s: %v\n%s", what, err, runner.Transcript(outputs))
		}
		return runner.Transcript(outputs)
	}
	tried := 0
	for i, cell := range cells {
		if cell.Type != notebook.Code {
			continue
		}
		declarations, checks, _ := strings.Cut("\n"+cell.Source, "\n%%\n")
		function := checkedFunction.FindStringSubmatch(checks)
		if function == nil {
			if strings.TrimSpace(declarations) != "" {
				run("the chapter's declarations", declarations)
			}
			continue
		}
		solution := foldedSolution.FindStringSubmatch(cells[i+1].Source)[1]
		for _, mistake := range mistakes {
			if !strings.HasPrefix(mistake.Name, function[1]+": ") {
				continue
			}
			tried++
			said := run(mistake.Name, wrongAnswer(t, solution, mistake)+"\n%%\n"+checks)
			t.Logf("%s\n%s", mistake.Name, said)
			if !strings.Contains(said, "✗") {
				t.Errorf("%s is not caught", mistake.Name)
			}
		}
		// The solution comes last, since a later exercise may call it.
		if said := run("the solution", solution+"\n%%\n"+checks); !strings.Contains(said, "✓") {
			t.Errorf("the solution gets %s", said)
		}
	}
	if tried != len(mistakes) {
		t.Errorf("only %d of the %d mistakes name a function of the chapter", tried, len(mistakes))
	}
}

func wrongAnswer(t *testing.T, solution string, mistake txtar.File) string {
	text := strings.TrimSuffix(string(mistake.Data), "\n")
	right, wrong, isEdit := strings.Cut(text, "\n=>\n")
	if !isEdit {
		return text
	}
	if n := strings.Count(solution, right); n != 1 {
		t.Fatalf("%s: the solution has %q %d times, want once", mistake.Name, right, n)
	}
	return strings.Replace(solution, right, wrong, 1)
}
