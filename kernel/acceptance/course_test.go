package acceptance

import (
	"flag"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/peer"
	"lectern/kernel/internal/runner"
	"lectern/kernel/internal/testenv"
)

var everyChapter = flag.Bool("every-chapter", false, "run all chapters on stock GoNB, and not one")

func TestEveryNotebookGivesItsStoredOutputs(t *testing.T) {
	var stderr strings.Builder
	cmd := exec.Command(prepared(t), "run", "--check", "notebooks", "notebooks/_scripts")
	cmd.Dir, cmd.Stdout, cmd.Stderr = testenv.Root(), io.Discard, &stderr
	cmd.Env = append(cmd.Environ(), "GOPROXY=off")
	if err := cmd.Run(); err != nil {
		t.Errorf("%v\n%s", err, &stderr)
	}
}

func TestTheTourRunsWithoutPlugins(t *testing.T) {
	t.Parallel()
	cmd := exec.Command(prepared(t), "run", "--check", filepath.Join("notebooks", "00-tour.ipynb"))
	cmd.Dir = testenv.Root()
	cmd.Env = append(cmd.Environ(), "LECTERN_NO_PLUGINS=1")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestChaptersGiveTheSameOnStockGoNB(t *testing.T) {
	prepared(t)
	stock, err := peer.StockGoNB(t.Context(), testenv.Root())
	if err != nil {
		t.Fatal(err)
	}
	paths, err := notebook.Find(filepath.Join(testenv.Root(), "notebooks"))
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		if notebook.Name(path) == "00-tour" { // it shows scratch cells
			continue
		}
		t.Run(notebook.Name(path), func(t *testing.T) {
			if !*everyChapter && notebook.Name(path) != "07-nim" {
				t.Skip("-every-chapter runs it, as in CI")
			}
			t.Parallel()
			book, err := notebook.Read(path)
			if err != nil {
				t.Fatal(err)
			}
			k, err := stock.Start(t.Context(), filepath.Dir(path))
			if err != nil {
				t.Fatal(err)
			}
			defer k.Close()
			if _, err := k.Run(t.Context(), "%noautoget"); err != nil {
				t.Fatal(err)
			}
			for i, cell := range book.Cells {
				if cell.Type != notebook.Code {
					continue
				}
				outputs, err := k.Run(t.Context(), cell.Source)
				if err != nil && !cell.HasTag("raises-exception") {
					t.Fatalf("cell %d: %v", i+1, err)
				}
				if diff := cmp.Diff(textAndDisplays(cell.Outputs), textAndDisplays(outputs)); diff != "" {
					t.Errorf("cell %d: %s", i+1, diff)
				}
			}
		})
	}
}

// textAndDisplays keeps the two apart, since stock GoNB does not keep their order.
func textAndDisplays(outputs []notebook.Output) [2]string {
	var text, displays []notebook.Output
	for _, o := range outputs {
		if o.Name == "stdout" {
			text = append(text, o)
		} else if o.Type == notebook.DisplayData {
			displays = append(displays, o)
		}
	}
	return [2]string{runner.Transcript(text), runner.Transcript(displays)}
}
