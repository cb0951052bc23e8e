package setup

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"lectern/kernel/internal/course"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/sandbox"
	"lectern/kernel/internal/scratch/workerbuild"
	"lectern/kernel/internal/toolchain"
)

// A Status says how much a finding matters.
type Status string

// The statuses, as "lectern doctor" prints them.
const (
	OK      Status = "ok"
	Missing Status = "missing" // notebooks run, but something else does not work yet
	Broken  Status = "broken"  // notebooks do not run
)

// A Finding is the state of one thing that lectern needs.
type Finding struct {
	Subject string
	Status  Status
	Detail  string
	Remedy  string // the command that mends it
}

// Diagnose looks at all that lectern needs, and runs a cell of each kind. It says on log what it
// has to build for that.
func Diagnose(ctx context.Context, log io.Writer) []Finding {
	findings := []Finding{checkGo(), checkCache()}
	if findings[0].Status == OK && findings[1].Status == OK {
		findings = append(findings, tryCells(ctx, log)...)
	}
	return append(findings, inspect(ctx)...)
}

func inspect(ctx context.Context) []Finding {
	lab := findLab()
	return []Finding{checkGopls(), checkCourse(ctx), checkLab(lab), checkKernelspec(ctx, lab), checkSandbox()}
}

func checkGo() Finding {
	goTool, err := toolchain.FindGo()
	switch {
	case err != nil:
		return Finding{"Go", Broken, err.Error(), ""}
	case !sameFile(goTool.Path, goTool.Command()):
		return Finding{"Go", OK, goTool.Version + " in " + goTool.Root + ", supplied by " + goTool.Path, ""}
	}
	return Finding{"Go", OK, goTool.Version + " at " + goTool.Path, ""}
}

func checkCache() Finding {
	dir, err := toolchain.CacheDir()
	if err == nil {
		err = tryWriting(dir)
	}
	if err != nil {
		return Finding{"Cache", Broken, err.Error(), "export " + toolchain.CacheEnv + "=A_FOLDER_THAT_YOU_CAN_WRITE"}
	}
	return Finding{"Cache", OK, dir, ""}
}

func tryWriting(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	probe, err := os.MkdirTemp(dir, "doctor-")
	if err != nil {
		return err
	}
	return os.Remove(probe)
}

func checkGopls() Finding {
	if dir, ok := toolchain.Gopls.Built(); ok {
		return Finding{"gopls", OK, dir, ""}
	}
	return Finding{"gopls", Missing, "not built yet: Tab completes nothing in Jupyter", "lectern install"}
}

func pluginRemedy() string {
	switch {
	case os.Getenv(workerbuild.NoPluginsEnv) != "":
		return "unset " + workerbuild.NoPluginsEnv
	case runtime.GOOS == "linux":
		return "sudo apt install build-essential"
	}
	return ""
}

func checkCourse(ctx context.Context) Finding {
	found, err := course.Find(ctx, ".")
	switch {
	case err != nil:
		return Finding{"Course", Broken, err.Error(), ""}
	case found.Builtin:
		return Finding{"Course", Missing, "none here or above: notebooks use the built-in lib", "lectern new algorithms"}
	}
	return Finding{"Course", OK, found.Dir, ""}
}

func checkLab(lab string) Finding {
	if lab != "" {
		return Finding{"JupyterLab", OK, lab, ""}
	}
	if i := slices.IndexFunc(makers, func(m maker) bool { return m.path() != "" }); i >= 0 {
		return Finding{"JupyterLab", Missing, "not on PATH: lectern can install a private one with " + makers[i].program, "lectern lab"}
	}
	return Finding{"JupyterLab", Missing, errNoMaker.Error(), "sudo apt install python3-venv   # on macOS: brew install micromamba"}
}

func checkKernelspec(ctx context.Context, lab string) Finding {
	const subject, remedy = "Kernel", "lectern install"
	dir := registeredKernel(ctx, lab)
	data, err := os.ReadFile(filepath.Join(dir, kernelspecFile))
	if dir == "" || err != nil {
		return Finding{subject, Missing, `not registered: only the Jupyter that "lectern lab" starts will offer it`, remedy}
	}
	var spec kernelspec
	if json.Unmarshal(data, &spec) != nil || len(spec.Argv) == 0 {
		return Finding{subject, Broken, dir + " has a damaged " + kernelspecFile, remedy}
	}
	program, err := exec.LookPath(spec.Argv[0])
	if err != nil {
		return Finding{subject, Broken, fmt.Sprintf("%s starts %s, which is gone", dir, spec.Argv[0]), remedy}
	}
	if own, err := ownPath(); err == nil && !sameFile(own, program) {
		return Finding{subject, Missing, fmt.Sprintf("%s starts another lectern, %s", dir, program), remedy}
	}
	return Finding{subject, OK, dir, ""}
}

// registeredKernel returns the kernelspec's folder as Jupyter sees it, or, with no Jupyter to ask,
// where "lectern install" would have put it.
func registeredKernel(ctx context.Context, lab string) string {
	var listing struct {
		Kernelspecs map[string]struct {
			Dir string `json:"resource_dir"`
		}
	}
	out, err := exec.CommandContext(ctx, beside(lab, "jupyter-kernelspec"), "list", "--json").Output()
	if err == nil && json.Unmarshal(out, &listing) == nil {
		return listing.Kernelspecs[notebook.KernelName].Dir
	}
	dataDir, err := DefaultDataDir()
	if err != nil {
		return ""
	}
	return kernelDir(dataDir)
}

func checkSandbox() Finding {
	found, err := sandbox.Find()
	if err != nil {
		return Finding{"Sandbox", Missing, err.Error(), "unset " + sandbox.Env}
	}
	return Finding{"Sandbox", OK, string(found), ""}
}
