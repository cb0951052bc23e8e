package setup

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lectern/kernel/internal/atomicfile"
	"lectern/kernel/internal/toolchain"

	"lectern/kernel/internal/handout"
)

// bareMachine leaves the test a PATH of only the given shell scripts, and no Jupyter settings.
func bareMachine(t *testing.T, scripts map[string]string) (bin string) {
	t.Helper()
	if _, err := toolchain.FindGo(); err != nil { // it remembers, and PATH is about to go
		t.Fatal(err)
	}
	bin = t.TempDir()
	for name, script := range scripts {
		if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\nPATH=/usr/bin:/bin\n"+script), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", bin)
	t.Setenv(toolchain.CacheEnv, t.TempDir())
	t.Setenv("JUPYTER_DATA_DIR", t.TempDir())
	for _, name := range []string{"MAMBA_EXE", "CONDA_EXE", "CONDA_PREFIX", "VIRTUAL_ENV", "JUPYTER_PATH"} {
		t.Setenv(name, "")
	}
	t.Chdir(t.TempDir())
	return bin
}

func TestLabIsInstalledOnceByTheFirstMakerThatWorks(t *testing.T) {
	bareMachine(t, map[string]string{
		"micromamba": "echo no network; exit 1",
		"conda":      "exit 0",
		"python3":    `case $2 in venv) mkdir -p "$3/bin"; cp "$0" "$3/bin/python";; pip) cp "$0" "${0%/*}/jupyter-lab";; esac`,
	})
	for i, want := range [][]string{{"no network", "conda did not install", "-m pip install --quiet jupyterlab"}, {}} {
		var progress strings.Builder
		cmd, err := LabCommand(t.Context(), ".", nil, &progress)
		if err != nil || !strings.Contains(cmd.Path, "jupyter-python3") {
			t.Fatalf("got %v, %v\n%s", cmd, err, &progress)
		}
		if missing := func(s string) bool { return !strings.Contains(progress.String(), s) }; slices.ContainsFunc(want, missing) || missing("Installing") != (i > 0) {
			t.Errorf("run %d said:\n%s", i+1, &progress)
		}
	}
}

func TestLabWithNothingToInstallItWith(t *testing.T) {
	bareMachine(t, nil)
	if _, err := LabCommand(t.Context(), ".", nil, io.Discard); err == nil || !strings.Contains(err.Error(), "micromamba, conda, pixi or python3") {
		t.Errorf("got %v", err)
	}
}

func TestLabServesTheWholeCourse(t *testing.T) {
	bin := bareMachine(t, map[string]string{"jupyter-lab": "", "jupyter-trust": ""})
	here, _ := os.Getwd()
	if _, err := handout.New(t.Context(), "c", handout.Builtin); err != nil {
		t.Fatal(err)
	}
	mustWrite(t, "c/notebooks/my #1.ipynb", "")
	mustWrite(t, "loose/a.ipynb", "")
	for target, want := range map[string][2]string{
		"c":                       {"c", "/lab/tree/notebooks"},
		"c/notebooks/my #1.ipynb": {"c", "/lab/tree/notebooks/my%20%231.ipynb"},
		"loose":                   {"loose", "/lab"},
		"loose/a.ipynb":           {"loose", "/lab/tree/a.ipynb"},
	} {
		cmd, err := LabCommand(t.Context(), target, []string{"--no-browser"}, io.Discard)
		if err != nil {
			t.Fatal(err)
		}
		start := []string{filepath.Join(bin, "jupyter-lab"), "--ServerApp.root_dir=" + filepath.Join(here, want[0]), "--LabApp.default_url=" + want[1]}
		if !slices.Equal(cmd.Args[:3], start) || cmd.Args[len(cmd.Args)-1] != "--no-browser" {
			t.Errorf("%s: runs %q", target, cmd.Args)
		}
	}
}

func TestUnderWSLTheBrowserIsGivenAnAddressAndNoFile(t *testing.T) {
	bareMachine(t, map[string]string{"jupyter-lab": ""})
	for _, distribution := range []string{"", "Ubuntu"} {
		t.Setenv("WSL_DISTRO_NAME", distribution)
		cmd, err := LabCommand(t.Context(), ".", nil, io.Discard)
		if err != nil || slices.Contains(cmd.Args, "--ServerApp.use_redirect_file=False") != (distribution != "") {
			t.Errorf("in %q: got %v, %v", distribution, cmd, err)
		}
	}
}

func mustWrite(t *testing.T, path, text string) {
	t.Helper()
	if err := atomicfile.Update(path, []byte(text)); err != nil {
		t.Fatal(err)
	}
}
