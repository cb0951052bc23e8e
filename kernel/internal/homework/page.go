package homework

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"lectern/kernel/internal/atomicfile"
	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/live"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/site"
	"lectern/kernel/internal/site/publish"
)

// writePages puts beside each copy, given by its path, a page in which it can be done.
func writePages(ctx context.Context, a *assignment.Assignment, copies map[string]*notebook.Notebook, dir string, log io.Writer) error {
	h := site.Homework{Path: a.Path, Copies: map[string]*notebook.Notebook{}, Files: a.FilesWithCases(false), Forbidden: a.Forbidden}
	for file, nb := range copies {
		file = strings.TrimSuffix(file, ".ipynb") + ".html"
		if old, err := os.ReadFile(file); err == nil && !publish.IsOurs(old) {
			return fmt.Errorf("%s is there already, and lectern did not write it; move it, or choose another folder", file)
		}
		page, err := filepath.Rel(dir, file)
		if err != nil {
			return err
		}
		h.Copies[filepath.ToSlash(page)], h.Solved = nb, assignment.IsSolved(nb)
	}
	files, warnings, err := h.Pages(ctx, log)
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		fmt.Fprintln(log, warning)
	}
	names := slices.Sorted(maps.Keys(files))
	for _, isPage := range []bool{false, true} { // a page must never be there before its scripts
		for _, name := range names {
			if isPage != (path.Ext(name) == ".html") {
				continue
			}
			if err := atomicfile.Update(filepath.Join(dir, name), files[name]); err != nil {
				return err
			}
		}
	}
	fmt.Fprintf(log, "Beside each copy is a page to do it in. It needs the folder %s.\n", filepath.Join(dir, live.Folder))
	return nil
}
