package site

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"lectern/kernel/internal/lang"
	"lectern/kernel/internal/markdown/frontmatter"
	"lectern/kernel/internal/site/bib"
	"lectern/kernel/internal/site/inputs"
)

// A bibliography is some BibTeX files, which are read only if a chapter has to be rendered.
type bibliography struct {
	stamp string // changes with the files
	read  func() *bib.Database
}

// settle gives a source its language and bibliography. The front page of its folder speaks for it,
// even in an export of that chapter alone.
func (e *export) settle(s *source) error {
	dir := filepath.Dir(s.nb.Path)
	if _, known := e.fronts[dir]; !known {
		e.fronts[dir] = frontMatterOf(dir)
	}
	own, _ := frontmatter.Of(s.nb) // rendering reports its faults
	var err error
	s.language, err = lang.InBook(s.nb, e.fronts[dir].Lang)
	if err == nil && !s.language.HasTexts() {
		e.warnOnce("the labels stay English, since there is no " + s.language.FileName() + " beside the notebooks")
	}
	style := cmp.Or(own.CitationStyle, e.fronts[dir].CitationStyle, "author-year")
	s.citesByNumber = style == "numbered"
	if !s.citesByNumber && style != "author-year" {
		return fmt.Errorf("%s: its citation-style is %.40q; write numbered or author-year", s.nb.Path, style)
	}
	var files []string
	for _, name := range slices.Concat(own.Bibliography, e.fronts[dir].Bibliography) {
		files = append(files, inputs.Resolve(s.nb.Path, name))
	}
	entries, _ := os.ReadDir(dir) // it has just been read
	for _, entry := range entries {
		if name := entry.Name(); strings.EqualFold(filepath.Ext(name), ".bib") && name[0] != '.' {
			files = append(files, filepath.Join(dir, name))
		}
	}
	files = slices.DeleteFunc(files, func(file string) bool {
		barred := s.root.Bars(s.root.nameOf(s.nb.Path, inputs.Resolve("", file)))
		if barred != nil {
			e.warnOnce("nothing can be cited from a bibliography: " + barred.Error())
		}
		return barred != nil
	})
	s.bibliography = e.bibliographyOf(files)
	e.noteInputs(append(files, cmp.Or(s.language.File, s.nb.Path))...)
	return err
}

func (e *export) warnOnce(warning string) {
	if !slices.Contains(e.Warnings, warning) {
		e.Warnings = append(e.Warnings, warning)
	}
}

func frontMatterOf(dir string) (fields frontmatter.Fields) {
	for _, extension := range []string{".ipynb", ".nb.go", ".md"} {
		if nb, err := readSource(filepath.Join(dir, frontName+extension)); err == nil {
			if fields, _ = frontmatter.Of(nb); fields.Lang == "" { // its own page reports its faults
				_ = json.Unmarshal(nb.Metadata["lang"], &fields.Lang)
			}
			break
		}
	}
	return fields
}

func (e *export) bibliographyOf(files []string) bibliography {
	var stamp string
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			stamp += fmt.Sprint(info.Size(), info.ModTime().UnixNano())
		}
		stamp += file
	}
	if e.bibliographies[stamp] == nil {
		e.bibliographies[stamp] = sync.OnceValue(func() *bib.Database { return bib.Read(files...) })
	}
	return bibliography{stamp, e.bibliographies[stamp]}
}
