package pdf

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// The stand-in writes its file in two parts, and then stays, as Chrome is reported to on macOS.
const lingerer = `#!/bin/sh
for flag; do case $flag in --print-to-pdf=*) out=${flag#*=};; esac; done
printf '%%PDF first startxref 1\n' > "$out"
sleep 1
printf 'last startxref 2\n%%%%EOF\n' >> "$out"
sleep 600
`

func TestABrowserThatNeverExitsIsEnded(t *testing.T) {
	browser := filepath.Join(t.TempDir(), "chrome")
	if err := os.WriteFile(browser, []byte(lingerer), 0o777); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	file, err := runBrowser(ctx, browser, nil, t.TempDir())
	if err != nil || ctx.Err() != nil || !strings.Contains(string(file), "last") {
		t.Errorf("got %q, %v; waited out the time: %v", file, err, ctx.Err())
	}
}
