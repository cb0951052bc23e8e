// Package merge joins a student's and a lecturer's changes to one file. Throughout, "base" is what the
// student was last given, "mine" what the student has now, and "theirs" what the lecturer has now.
// Whatever happens, all that the student wrote is in the result.
package merge

import (
	"bytes"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"lectern/kernel/internal/declared"
	"lectern/kernel/internal/notebook"
)

// largestText is the size past which a file is not merged by lines.
const largestText = 8 << 20

// A Result is the student's file after a merge.
type Result struct {
	Data []byte
	// Doubled counts the cells that both changed. The student's stay, and a note shows the lecturer's.
	Doubled int
	// Doubted counts the notes on work whose question has changed or gone.
	Doubted int
	// Incomplete says that Data lacks some of the lecturer's changes.
	Incomplete bool
}

// File merges a file of any kind. The base is nil if it is not known. A notebook also takes in the
// parcels that Carry has for it, and then the student need not have it yet.
func File(name string, base, mine, theirs []byte, parcels ...Parcel) Result {
	switch {
	case len(parcels) > 0:
	case base != nil && bytes.Equal(mine, base):
		return Result{Data: theirs}
	case bytes.Equal(mine, theirs) || base != nil && bytes.Equal(theirs, base):
		return Result{Data: mine}
	}
	if IsNotebook(name) {
		if result, ok := mergeNotebookFiles(name, base, mine, theirs, parcels); ok {
			return result
		}
	}
	if base == nil || IsNotebook(name) && !notebook.IsScript(name) || !isText(base) || !isText(mine) || !isText(theirs) {
		return Result{Data: mine, Incomplete: true}
	}
	if path.Base(name) == "go.sum" {
		all := slices.Sorted(slices.Values(lines(unix(string(mine)) + "\n" + unix(string(theirs)))))
		return Result{Data: []byte(strings.TrimLeft(strings.Join(slices.Compact(all), ""), "\n"))}
	}
	if path.Base(name) == "go.mod" {
		return mergeGoMod(base, mine, theirs)
	}
	merged, clean := mergeLines(string(base), string(mine), string(theirs), true)
	if path.Ext(name) == ".go" && isSoundGo(string(mine)) && !isSoundGo(merged) {
		if merged, _ = mergeLines(string(base), string(mine), string(theirs), false); !isSoundGo(merged) {
			merged = string(mine)
		}
		clean = false
	}
	return Result{Data: []byte(merged), Incomplete: !clean}
}

func mergeNotebookFiles(name string, base, mine, theirs []byte, parcels []Parcel) (Result, bool) {
	d := readDraft(name, base, mine, theirs)
	if d == nil {
		return Result{}, false
	}
	before, _ := notebook.Format(name, d.mine) // only to compare with
	d.receive(parcels)
	merged, result := d.merge()
	if merged == nil {
		return Result{Data: mine, Incomplete: true}, true
	}
	data, err := notebook.Format(name, merged)
	result.Data = data
	if bytes.Equal(data, before) {
		result.Data = mine
	}
	return result, err == nil
}

// IsNotebook reports whether a file of this name is merged cell by cell.
func IsNotebook(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, ".ipynb") || strings.HasSuffix(name, ".nb.go")
}

// Changed reports whether the student has put work into a file. Running a notebook is none.
func Changed(name string, base, mine []byte) bool {
	if bytes.Equal(base, mine) || !IsNotebook(name) || notebook.IsScript(name) {
		return !bytes.Equal(base, mine)
	}
	was, errWas := notebook.Parse(name, base)
	is, errIs := notebook.Parse(name, mine)
	return errWas != nil || errIs != nil || !slices.EqualFunc(slices.DeleteFunc(was.Cells, isBlank), slices.DeleteFunc(is.Cells, isBlank), sameContent)
}

func isText(data []byte) bool {
	return len(data) <= largestText && utf8.Valid(data) && bytes.IndexByte(data, 0) < 0
}

// isSoundGo reports whether a file parses, and declares and imports nothing twice.
func isSoundGo(source string) bool {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		return false
	}
	names := declared.Names(file)
	for _, spec := range file.Imports {
		names = append(names, spec.Name.String()+spec.Path.Value)
	}
	slices.Sort(names)
	return len(names) == len(slices.Compact(names))
}

// mergeGoMod requires every module that the lecturer does, at the later of the two sides' versions:
// both sides' "go get" write at the same place.
func mergeGoMod(base, mine, theirs []byte) Result {
	merged, clean := mergeLines(string(base), string(mine), string(theirs), false)
	mod, err := modfile.Parse("go.mod", []byte(merged), nil)
	if err != nil {
		mod, err = modfile.Parse("go.mod", mine, nil)
		clean = false
	}
	lecturers, theirErr := modfile.Parse("go.mod", theirs, nil)
	if err != nil || theirErr != nil {
		return Result{Data: mine, Incomplete: true}
	}
	if clean {
		return Result{Data: []byte(merged)}
	}
	for _, wanted := range lecturers.Require {
		if !slices.ContainsFunc(mod.Require, func(r *modfile.Require) bool {
			return r.Mod.Path == wanted.Mod.Path && semver.Compare(r.Mod.Version, wanted.Mod.Version) >= 0
		}) {
			_ = mod.AddRequire(wanted.Mod.Path, wanted.Mod.Version) // it has no way to fail
		}
	}
	mod.Cleanup()
	return Result{Data: modfile.Format(mod.Syntax), Incomplete: withoutRequirements(base) != withoutRequirements(theirs)}
}

func withoutRequirements(goMod []byte) string {
	mod, err := modfile.Parse("go.mod", goMod, nil)
	if err != nil {
		return string(goMod)
	}
	mod.SetRequire(nil)
	mod.Cleanup()
	return string(modfile.Format(mod.Syntax))
}
