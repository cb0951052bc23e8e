package session

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lectern/kernel/internal/notebook"
)

// Each case is a whole session and what it shows, with plugins and without.
func TestCases(t *testing.T) {
	t.Parallel()
	scripts, _ := filepath.Glob("testdata/cases/*.nb.go")
	if len(scripts) < 26 {
		t.Fatalf("only %d cases", len(scripts))
	}
	for _, script := range scripts {
		for route, noPlugins := range map[string]string{"plugins": "", "replay": "the test says so"} {
			name := strings.TrimSuffix(script, ".nb.go")
			t.Run(filepath.Base(name)+"/"+route, func(t *testing.T) {
				if t.Parallel(); noPlugins == "" {
					needPlugins(t)
				}
				want, err := os.ReadFile(name + ".out")
				book, err2 := notebook.Read(script)
				if err != nil || err2 != nil {
					t.Fatal(err, err2)
				}
				s, got := open(t, Options{Style: StyleOf(book), NoPlugins: noPlugins}), ""
				for i, cell := range book.Cells {
					got += show(t, s, cell.Source, i+1)
				}
				if got != string(want) {
					t.Errorf("got\n%s\nwant\n%s", got, want)
				}
			})
		}
	}
}
