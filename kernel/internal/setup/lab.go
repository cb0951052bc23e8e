package setup

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"lectern"
	"lectern/kernel/internal/course"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/toolchain"
)

// LabCommand returns the command that opens JupyterLab on a folder or a notebook, having installed
// JupyterLab if the user has none. That JupyterLab knows the running program as its kernel,
// whatever is registered.
func LabCommand(ctx context.Context, target string, jupyterArgs []string, progress io.Writer) (*exec.Cmd, error) {
	root, page, err := labView(ctx, target, progress)
	if err != nil {
		return nil, err
	}
	dataDir, err := privateDataDir(ctx)
	if err != nil {
		return nil, err
	}
	lab := findLab()
	if lab == "" {
		if lab, err = makeLab(ctx, progress); err != nil {
			return nil, err
		}
	}
	trustChapters(ctx, lab, root, progress)
	page = asNotebook(ctx, lab, page, progress)

	options := [][2]string{
		{"--ServerApp.root_dir", root},
		{"--LabApp.default_url", (&url.URL{Path: page}).EscapedPath()},
		{"--MappingKernelManager.default_kernel_name", notebook.KernelName},
	}
	if os.Geteuid() == 0 { // as in a container, where there is no other user
		options = append(options, [2]string{"--ServerApp.allow_root", "True"})
	}
	if os.Getenv("WSL_DISTRO_NAME") != "" { // a browser in Windows cannot open a file by its path in Linux
		options = append(options, [2]string{"--ServerApp.use_redirect_file", "False"})
	}
	cmd := exec.Command(lab)
	for _, option := range options {
		if !strings.Contains(strings.Join(jupyterArgs, " "), option[0]) { // Jupyter refuses an option given twice
			cmd.Args = append(cmd.Args, option[0]+"="+option[1])
		}
	}
	cmd.Args = append(cmd.Args, jupyterArgs...)
	cmd.Env = append(os.Environ(), "JUPYTER_PATH="+strings.TrimSuffix(dataDir+":"+os.Getenv("JUPYTER_PATH"), ":"))
	return cmd, nil
}

// labView returns the folder to serve, which is the whole course so that lib can be edited, and
// the page to show first.
func labView(ctx context.Context, target string, progress io.Writer) (root, page string, err error) {
	info, err := os.Stat(target)
	if err != nil {
		return "", "", fmt.Errorf("%s: no such folder or notebook; \"lectern new DIR\" writes a copy of the course", target)
	}
	if target, err = filepath.Abs(target); err != nil {
		return "", "", err
	}
	found, err := course.Find(ctx, target)
	if err != nil {
		return "", "", err
	}
	root = found.Dir
	if found.Builtin {
		if root = target; !info.IsDir() {
			root = filepath.Dir(target)
		}
		fmt.Fprintf(progress, "%s is in no course, so notebooks will use the built-in lib. \"lectern new DIR\" writes a copy of the course.\n", root)
	}
	chapters := filepath.Join(root, "notebooks")
	if _, err := os.Stat(chapters); err == nil && target == root {
		target = chapters
	}
	if target == root {
		return root, "/lab", nil
	}
	return root, treePage + strings.TrimLeft(strings.TrimPrefix(target, root), "/"), nil
}

func privateDataDir(ctx context.Context) (string, error) {
	spec, err := ownKernelspec("")
	if err != nil {
		return "", err
	}
	return toolchain.Once(ctx, toolchain.Key("kernelspec", string(spec)), func(dir string) error {
		_, err := InstallKernel(dir, "")
		return err
	})
}

func holds(path string, want []byte) bool {
	data, err := os.ReadFile(path)
	return err == nil && bytes.Equal(data, want)
}

// trustChapters has Jupyter sign the notebooks that are byte for byte the built-in ones, because it
// shows no stored SVG picture in a notebook that is not signed.
func trustChapters(ctx context.Context, lab, root string, progress io.Writer) {
	var paths []string
	_ = fs.WalkDir(lectern.Notebooks, ".", func(name string, _ fs.DirEntry, _ error) error {
		data, err := lectern.Notebooks.ReadFile(name)
		if path := filepath.Join(root, name); err == nil && filepath.Ext(name) == ".ipynb" && holds(path, data) {
			paths = append(paths, path)
		}
		return nil
	})
	if paths == nil {
		return
	}
	fmt.Fprintln(progress, "Telling Jupyter to trust the course's unchanged notebooks, so that it shows their stored pictures.")
	if err := exec.CommandContext(ctx, beside(lab, "jupyter-trust"), paths...).Run(); err != nil {
		fmt.Fprintf(progress, "That failed (%v): a picture will appear when its cell is run.\n", err)
	}
}
