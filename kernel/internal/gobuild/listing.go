package gobuild

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"lectern/kernel/internal/atomicfile"
	"lectern/kernel/internal/course"
	"lectern/kernel/internal/toolchain"
)

// A listing remembers what "go list" said, on disk too: asking again would take longer than the
// whole of a cached cell. Its name in the cache changes with anything that could change the answer.
type listing struct {
	dir       string
	packages  map[string]compiled // read on first use
	unwatched bool                // it holds a package whose edits Refresh cannot see, so is never used twice
}

type compiled struct {
	Archive
	Imports []string
}

const listingFile = "listing.json"

func openListing(key string) *listing { return &listing{dir: toolchain.Entry(key)} }

func (l *listing) get(path string) (compiled, bool) {
	if l.packages == nil {
		data, _ := os.ReadFile(filepath.Join(l.dir, listingFile))
		if json.Unmarshal(data, &l.packages) != nil || l.packages == nil {
			l.packages = map[string]compiled{}
		}
		toolchain.Touch(l.dir)
	}
	p, ok := l.packages[path]
	return p, ok && p.whole()
}

func (l *listing) save() {
	if data, err := json.Marshal(l.packages); err == nil && !l.unwatched && os.MkdirAll(l.dir, 0o777) == nil {
		_ = atomicfile.Write(filepath.Join(l.dir, listingFile), data) // the next kernel asks again
	}
}

// keep links an archive into the listing's folder. Go clears its own cache of what has lain for
// five days, and a student who comes weekly would wait for the standard library each time.
func (l *listing) keep(a Archive) Archive {
	kept := a
	kept.File = filepath.Join(l.dir, toolchain.Key("archive", a.ID))
	if kept.whole() {
		return kept
	}
	// Another lectern may be doing the same, and must never find the file gone.
	link := kept.File + "." + rand.Text()
	defer func() { _ = os.Remove(link) }() // a rename leaves it if both names are of one file
	if errors.Join(os.MkdirAll(l.dir, 0o777), os.Link(a.File, link), os.Rename(link, kept.File)) != nil {
		return a
	}
	return kept
}

// A MissingError says that no module of the workspace has a package.
type MissingError struct{ Path string }

func (e *MissingError) Error() string {
	return fmt.Sprintf("there is no package %s in the standard library, lib, the course or a module that its go.mod requires", e.Path)
}

// Fetchable reports whether an import path could be that of a published module.
func Fetchable(path string) bool {
	host, _, _ := strings.Cut(path, "/")
	return module.CheckPath(host) == nil && module.CheckImportPath(path) == nil
}

// listed is what "go list" says of a package.
type listed struct {
	ImportPath, Dir, Export, BuildID string
	Imports                          []string
	Standard                         bool
	Error                            *struct{ Pos, Err string }
	Module                           *struct {
		Version string
		Replace *struct{ Version string }
	}
}

// list has the go command compile packages and all that they import. The standard library is listed
// outside the workspace, so that it works even where the course's go.mod does not.
func (b *Builder) list(ctx context.Context, paths []string) error {
	for _, path := range paths {
		if module.CheckImportPath(path) != nil || strings.Contains(path, "...") || slices.Contains([]string{"all", "cmd", "std", "tool", "work"}, path) {
			return &MissingError{path} // the go command would take it for a pattern or a file
		}
	}
	args := []string{"list", "-e", "-export", "-deps", "-json=ImportPath,Dir,Export,BuildID,Imports,Standard,Error,Module"}
	if b.options.Plugin {
		args = append(args, "-buildmode=plugin")
	}
	args = slices.Concat(args, []string{"--"}, paths)
	var out []byte
	var err error
	if slices.ContainsFunc(paths, func(path string) bool { return !b.IsStandard(path) }) {
		out, err = b.run(ctx, nil, args...)
	} else {
		out, err = b.Go.Run(ctx, "/", b.env(""), args...)
	}
	if err != nil {
		return err
	}
	// What was compiled during an edit may be of either version, so it serves this cell alone.
	if b.look().state != b.state {
		b.others.unwatched = true
	}
	toolchain.Prune("standard", "packages", "workspace", "provided", "bundle", "worker")
	defer b.standard.save()
	defer b.others.save()
	var failures []error
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var l listed
		if err := decoder.Decode(&l); err != nil {
			return fmt.Errorf("go list: %w", err)
		}
		failures = append(failures, b.record(l))
	}
	return errors.Join(failures...)
}

func (b *Builder) record(l listed) error {
	switch {
	case l.Error != nil && l.Dir == "" && isMissing(l.Error.Err):
		return &MissingError{l.ImportPath}
	case l.Error != nil:
		return fmt.Errorf("%s does not build:\n%s", l.ImportPath, strings.TrimSpace(l.Error.Pos+" "+strings.TrimPrefix(l.Error.Err, "# "+l.ImportPath)))
	case l.Export == "": // it is unsafe, or imports a package that failed
		return nil
	}
	info, err := os.Stat(l.Export)
	if err != nil {
		return err
	}
	p, to := compiled{Archive{l.Export, l.BuildID, info.Size()}, l.Imports}, b.listingOf(l.ImportPath)
	if l.Standard {
		p.Archive = to.keep(p.Archive)
	} else if m := l.Module; m == nil || m.Version == "" || m.Replace != nil && m.Replace.Version == "" {
		to.unwatched = to.unwatched || !slices.ContainsFunc(b.watched, func(w course.Package) bool { return w.Path == l.ImportPath })
	}
	to.get(l.ImportPath)
	to.packages[l.ImportPath] = p
	return nil
}

// isMissing tells a package that nothing provides from one whose module could not be downloaded.
// The go command has no field for that.
func isMissing(message string) bool {
	return slices.ContainsFunc([]string{"no required module provides", "is not in std", "cannot find module providing"},
		func(sign string) bool { return strings.Contains(message, sign) })
}

func (b *Builder) listingOf(path string) *listing {
	if b.IsStandard(path) {
		return b.standard
	}
	return b.others
}
