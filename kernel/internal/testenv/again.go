package testenv

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Again runs the package's tests that match a pattern once more, with a setting such as "A=b" in their environment.
func Again(t *testing.T, pattern, setting string) {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run="+pattern)
	cmd.Env = append(os.Environ(), setting)
	out, err := cmd.CombinedOutput()
	if err != nil || strings.Contains(string(out), "no tests to run") {
		t.Errorf("with %s: %v\n%s", setting, err, out)
	}
}
