package scratch

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A session file is cells, each after a line ">>>" and followed by a line "---" and what it shows.
// ">>> yaegi" and ">>> compiled" also say which engine must run the cell, where there are plugins.
// What it shows without them follows a line "--- replay", if that is something else.
func TestSessions(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob("testdata/sessions/*.txt")
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			onBothRoutes(t, func(t *testing.T, b *bench) {
				for _, entry := range strings.Split("\n"+strings.TrimSpace(string(text)), "\n>>>")[1:] {
					route, entry, _ := strings.Cut(entry, "\n")
					entry, replayed, differs := strings.Cut(entry, "\n--- replay")
					source, want, _ := strings.Cut(entry, "\n---\n")
					if differs && b.replays() {
						want = strings.TrimPrefix(replayed, "\n")
					}
					b.want(source, want)
					if route = strings.TrimSpace(route); route != "" && Route(route) != b.route && !b.replays() && !b.traces {
						t.Errorf("%s\nran on %q, want %s", source, b.route, route)
					}
				}
			})
		})
	}
}
