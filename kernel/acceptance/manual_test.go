package acceptance

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"lectern/kernel/internal/testenv"
)

func shell(t *testing.T, dir, script string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command("sh", "-ec", `PATH=$0:$PATH; `+script, filepath.Dir(prepared(t)))
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, &stderr)
	}
	return string(out)
}

func TestTheFirstTasteInTheReadme(t *testing.T) {
	for line := range strings.Lines(testenv.Blocks(t, "README.md", "sh")[0]) {
		command, want, _ := strings.Cut(line, "# ")
		if got := shell(t, t.TempDir(), command); got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}

func TestTheCommandsInTheNotebooksPage(t *testing.T) {
	t.Parallel()
	out := shell(t, t.TempDir(), "lectern new course; cd course\n"+testenv.Blocks(t, "docs/notebooks.md", "sh")[0])
	if !strings.Contains(out, "1/425") {
		t.Errorf("the chance of three cards of one rank is not in:\n%s", out)
	}
}

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	fenced, link := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`"), regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	notInAnchor := regexp.MustCompile(`[^\pL\pN _\n-]`)
	pages, _ := filepath.Glob(filepath.Join(testenv.Root(), "docs", "*.md"))
	for _, page := range append(pages, filepath.Join(testenv.Root(), "README.md")) {
		text, err := os.ReadFile(page)
		must(t, err)
		for _, m := range link.FindAllStringSubmatch(fenced.ReplaceAllString(string(text), ""), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(m[1], filepath.Base(page)))
			_, err := os.Stat(target)
			linked, _ := os.ReadFile(target) // it may be a folder
			found := m[2] == ""
			for line := range strings.Lines(string(linked)) {
				heading := strings.TrimSpace(notInAnchor.ReplaceAllString(strings.ToLower(line), ""))
				found = found || line[0] == '#' && strings.ReplaceAll(heading, " ", "-") == m[2]
			}
			if err != nil || !found {
				t.Errorf("%s: %s leads nowhere", filepath.Base(page), m[0][1:])
			}
		}
	}
}

func TestThePageOnTracingShowsWhatItsCellPrints(t *testing.T) {
	t.Parallel()
	cell, want := testenv.Blocks(t, "docs/tracing.md", "go")[0], testenv.Blocks(t, "docs/tracing.md", "text")[0]
	if out := shell(t, t.TempDir(), "lectern eval 2>/dev/null '"+cell+"'"); out != want {
		t.Errorf("it prints\n%s", out)
	}
}
