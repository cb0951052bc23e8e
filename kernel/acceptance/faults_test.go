package acceptance

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/testenv"
)

func writeBook(t *testing.T, sources ...string) (path string, saved []byte) {
	t.Helper()
	book := &notebook.Notebook{}
	for _, source := range sources {
		book.Cells = append(book.Cells, &notebook.Cell{Type: notebook.Code, Source: source, Outputs: []notebook.Output{notebook.Stdout("old\n")}})
	}
	path = filepath.Join(t.TempDir(), "book.ipynb")
	if err := notebook.Write(path, book); err != nil {
		t.Fatal(err)
	}
	saved, _ = os.ReadFile(path)
	return path, saved
}

func TestASignalDuringACellLeavesNothingBehindAndTheFileWhole(t *testing.T) {
	lectern := prepared(t)
	for engine, cell := range map[string]string{
		"gonb":    "!sleep 1000 >/dev/null 2>&1 &\n%%\nfmt.Println(\"running\")\nfor { time.Sleep(time.Second) }",
		"scratch": "fmt.Println(\"running\")\nfor { time.Sleep(time.Second) }",
	} {
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
			t.Run(fmt.Sprint(engine, " ", signal), func(t *testing.T) {
				t.Parallel()
				path, before := writeBook(t, cell)
				temp := shortTempDir(t)
				var stderr strings.Builder
				cmd := exec.Command(lectern, "run", "--save", path)
				cmd.Env, cmd.Stderr = append(cmd.Environ(), "TMPDIR="+temp), &stderr
				stdout, _ := cmd.StdoutPipe()
				if err := cmd.Start(); err != nil {
					t.Fatal(err)
				}
				line, _ := bufio.NewReader(stdout).ReadString('\n')
				if running := descendants(t, temp); line != "running\n" || len(running) < 2 {
					t.Errorf("printed %q, with the processes %q", line, running)
				}
				_ = cmd.Process.Signal(signal)
				_ = cmd.Wait()
				if signal != syscall.SIGKILL && (cmd.ProcessState.ExitCode() != 1 || !regexp.MustCompile(`book.ipynb: cell 1(, line \d)?: interrupted`).MatchString(stderr.String())) {
					t.Errorf("%v: %s", cmd.ProcessState, &stderr)
				}
				nothingOutlives(t, temp, 30*time.Second)
				if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
					t.Error("the notebook changed")
				}
			})
		}
	}
}

func TestAFullDiskLeavesTheNotebookWhole(t *testing.T) {
	lectern := prepared(t)
	// The limit on file size stands for the disk. The cell lowers it for lectern alone.
	path, before := writeBook(t, "%%\nfmt.Print(strings.Repeat(\"x\", 1<<16))", "!prlimit --fsize=4096 --pid $(cut -d' ' -f4 /proc/$PPID/stat)")
	testenv.Need(t, "prlimit")
	out, err := exec.Command(lectern, "run", "--save", path).CombinedOutput()
	if err == nil || !strings.Contains(string(out), "book.ipynb: cannot write") {
		t.Errorf("got %v: %s", err, bytes.TrimLeft(out, "x"))
	}
	files, _ := os.ReadDir(filepath.Dir(path))
	if after, _ := os.ReadFile(path); !bytes.Equal(before, after) || len(files) != 1 {
		t.Errorf("the notebook changed, or has company: %v", files)
	}
}

func TestOutputThatCannotBeWrittenIsAFailure(t *testing.T) {
	const endless = "for { fmt.Println(1) }"
	path, _ := writeBook(t, "%%\n"+endless)
	unwritable, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer unwritable.Close()
	for _, args := range [][]string{{"run", path}, {"eval", "1+1"}, {"eval", endless}} {
		var stderr strings.Builder
		cmd := exec.Command(prepared(t), args...)
		cmd.Stdout, cmd.Stderr = unwritable, &stderr
		if _ = cmd.Run(); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(stderr.String(), "cannot write to standard output") {
			t.Errorf("%s: %v: %s", args, cmd.ProcessState, &stderr)
		}
	}
}
