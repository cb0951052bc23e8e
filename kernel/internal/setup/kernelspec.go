// Package setup gets a user started: the kernelspec, JupyterLab, and a check of what is missing.
package setup

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/sys/unix"

	"lectern/kernel/internal/atomicfile"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/toolchain"
)

//go:embed logo
var logos embed.FS

// A kernelspec is the kernel.json that tells Jupyter how to start lectern.
type kernelspec struct {
	Argv          []string          `json:"argv"`
	DisplayName   string            `json:"display_name"`
	Language      string            `json:"language"`
	InterruptMode string            `json:"interrupt_mode"`
	Env           map[string]string `json:"env"`
}

const kernelspecFile = "kernel.json"

// ownKernelspec describes the running program, with its shared helpers if there are any.
func ownKernelspec(helpers string) ([]byte, error) {
	program, err := ownPath()
	if err != nil {
		return nil, err
	}
	goTool, err := toolchain.FindGo()
	if err != nil {
		return nil, err
	}
	// Jupyter fills in ${PATH}, which under a hub or a desktop launcher may have no Go, or an old
	// one. The last entry outlasts an upgrade that moves GOROOT.
	literal := strings.NewReplacer("$", "$$").Replace
	env := map[string]string{
		"PATH": literal(filepath.Join(goTool.Root, "bin")) + ":${PATH}:" + literal(filepath.Dir(goTool.Path)),
	}
	if helpers != "" {
		env[toolchain.SharedEnv] = literal(helpers)
	}
	spec, err := json.MarshalIndent(kernelspec{
		Argv:          []string{program, "kernel", "{connection_file}"},
		DisplayName:   notebook.KernelDisplayName,
		Language:      "go",
		InterruptMode: "message",
		Env:           env,
	}, "", " ")
	return append(spec, '\n'), err
}

// ownPath prefers the name that the program was started by: a package manager's symbolic link
// stays when the version behind it goes.
func ownPath() (string, error) {
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	if started, err := exec.LookPath(os.Args[0]); err == nil && sameFile(started, program) {
		return filepath.Abs(started)
	}
	return program, nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// InstallKernel registers the running program in one of Jupyter's data folders, and returns the
// folder of its kernelspec. Helpers, unless empty, is a folder that toolchain.Share fills.
func InstallKernel(dataDir, helpers string) (string, error) {
	spec, err := ownKernelspec(helpers)
	if err != nil {
		return "", err
	}
	dir := kernelDir(dataDir)
	if err := writeKernelspec(dir, spec); err != nil {
		if errors.Is(err, os.ErrPermission) {
			err = fmt.Errorf("%w; \"lectern install --user\" needs no special rights", err)
		}
		return "", err
	}
	return dir, nil
}

func kernelDir(dataDir string) string { return filepath.Join(dataDir, "kernels", notebook.KernelName) }

func writeKernelspec(dir string, spec []byte) error {
	entries, _ := logos.ReadDir("logo") // they are embedded, so they are there
	for _, entry := range entries {
		logo, _ := logos.ReadFile("logo/" + entry.Name())
		if err := atomicfile.Update(filepath.Join(dir, entry.Name()), logo); err != nil {
			return err
		}
	}
	return atomicfile.Update(filepath.Join(dir, kernelspecFile), spec) // last: it is what Jupyter looks for
}

// PrefixDataDir returns Jupyter's data folder under a prefix such as /usr/local.
func PrefixDataDir(prefix string) string { return filepath.Join(prefix, "share", "jupyter") }

// UserDataDir returns the data folder that every Jupyter of this user reads.
func UserDataDir() (string, error) {
	if dir := os.Getenv("JUPYTER_DATA_DIR"); dir != "" {
		return dir, nil
	}
	if dir := os.Getenv("XDG_DATA_HOME"); dir != "" && runtime.GOOS != "darwin" {
		return filepath.Join(dir, "jupyter"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("%w: give a folder with --prefix", err)
	}
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Jupyter"), nil
	}
	return filepath.Join(home, ".local", "share", "jupyter"), nil
}

// DefaultDataDir returns the data folder of the active Python environment, if that has a Jupyter
// and can be written, and otherwise the user's.
func DefaultDataDir() (string, error) {
	for _, prefix := range []string{os.Getenv("VIRTUAL_ENV"), os.Getenv("CONDA_PREFIX")} {
		if prefix != "" && isProgram(filepath.Join(prefix, "bin", "jupyter")) && unix.Access(prefix, unix.W_OK) == nil {
			return PrefixDataDir(prefix), nil
		}
	}
	return UserDataDir()
}

func isProgram(path string) bool {
	_, err := exec.LookPath(path)
	return err == nil
}
