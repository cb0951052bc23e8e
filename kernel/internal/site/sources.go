package site

import (
	"context"
	"errors"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"lectern/kernel/internal/course"
	"lectern/kernel/internal/lang"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/private"
	"lectern/kernel/internal/site/chapter"
	"lectern/kernel/internal/site/inputs"
)

const (
	frontName = "index" // a notebook or Markdown file of this name opens the book and names it
	frontPage = frontName + ".html"

	maxFrontPage = 10 << 20 // bytes of index.md
)

// A source is one notebook on its way to being a page.
type source struct {
	nb            *notebook.Notebook
	name          string // of its page
	real          string // its real path
	course        course.Course
	root          *root
	language      lang.Language
	bibliography  bibliography
	citesByNumber bool
	*rendered
	liveScript template.HTML
}

func (e *export) findSources(ctx context.Context) error {
	paths, err := e.orderedPaths()
	if err != nil {
		return err
	}
	e.noteInputs(paths...)
	var errs, withheld []error
	courses := map[string]course.Course{}
	for _, path := range paths {
		dir := filepath.Dir(path)
		if _, ok := courses[dir]; !ok {
			if courses[dir], err = course.Find(ctx, dir); err != nil {
				return err
			}
		}
		s := &source{name: pageName(path), course: courses[dir]}
		s.root = e.rootAt(s.course.Dir)
		if s.course.Builtin {
			s.root = e.rootAt(inputs.Real(dir))
		}
		if err := e.load(s, path); err != nil {
			s.root.leftOut = append(s.root.leftOut, s.root.nameOf(path, filepath.Base(path)))
			isWithheld := errors.Is(err, private.ErrHomework) || errors.As(err, new(private.Withheld))
			if isWithheld && !slices.Contains(e.Sources, path) {
				withheld = append(withheld, err)
			} else {
				errs = append(errs, err)
			}
			continue
		}
		if err := e.openLibrary(s.course); err != nil {
			return err
		}
		if inputs.Real(e.Out) == inputs.Real(dir) && !e.SingleFile {
			return fmt.Errorf("%s holds the notebooks themselves; export to a folder of its own, such as %s", e.Out, filepath.Join(e.Out, "notes"))
		}
		if err := e.settle(s); err != nil && !slices.ContainsFunc(errs, func(known error) bool { return known.Error() == err.Error() }) {
			errs = append(errs, err)
		}
		e.sources = append(e.sources, s)
	}
	if len(errs) > 0 {
		e.Warnings = nil
		return errors.Join(errs...)
	}
	if len(e.sources) == 0 {
		return fmt.Errorf("there is nothing to export but what is withheld:\n%w", errors.Join(withheld...))
	}
	return e.nameApart()
}

// load reads a source, unless it may have no page.
func (e *export) load(s *source, path string) (err error) {
	if err := s.root.Bars(s.root.nameOf(path, filepath.Base(path))); err != nil {
		// Those who pair notebooks with scripts often keep only the scripts in git.
		script := filepath.Join(filepath.Dir(path), notebook.Name(path)+".nb.go")
		withheld, _ := errors.AsType[private.Withheld](err)
		_, missing := os.Stat(script)
		if withheld.Reason == private.GitIgnored && missing == nil && script != filepath.Clean(path) {
			return e.load(s, script)
		}
		return err
	}
	s.real = inputs.Real(path)
	if s.nb, err = readSource(path); err != nil {
		return err
	}
	if cell := private.HomeworkCell(s.nb); cell > 0 {
		e.homework = append(e.homework, s.real)
		return &notebook.CellError{Path: path, Cell: cell, Err: private.ErrHomework}
	}
	if e.NoRun && notebook.IsScript(path) && len(codeCells(s.nb)) > 0 {
		e.Warnings = append(e.Warnings, path+": a script stores no outputs, so with --no-run its page has none")
	}
	return nil
}

// orderedPaths keeps the order of the arguments. In a folder 2-… comes before 10-….
func (e *export) orderedPaths() ([]string, error) {
	var paths []string
	seen := map[string]bool{}
	for _, arg := range e.Sources {
		found := []string{arg}
		if filepath.Base(arg) != frontName+".md" {
			var err error
			if found, err = notebook.Find(arg); err != nil {
				return nil, err
			}
		}
		slices.SortStableFunc(found, func(a, b string) int { return strings.Compare(sortKey(a), sortKey(b)) })
		front := filepath.Join(arg, frontName+".md")
		if _, err := os.Stat(front); err == nil && !slices.ContainsFunc(slices.Concat(paths, found), isFront) {
			found = append([]string{front}, found...)
		}
		for _, path := range found {
			if real := inputs.Real(path); !seen[real] {
				seen[real], paths = true, append(paths, path)
			}
		}
	}
	return paths, nil
}

var digits = regexp.MustCompile(`\d+`)

func sortKey(path string) string {
	return digits.ReplaceAllStringFunc(strings.ToLower(notebook.Name(path)), func(n string) string { return fmt.Sprintf("%020s", n) })
}

func isFront(path string) bool { return pageName(path) == frontName }

func pageName(path string) string {
	if name := notebook.Name(path); strings.ToLower(name) != frontName && filepath.Base(path) != frontName+".md" {
		return name
	}
	return frontName
}

func readSource(path string) (*notebook.Notebook, error) {
	if filepath.Base(path) != frontName+".md" {
		return notebook.Read(path)
	}
	if info, err := os.Stat(path); err == nil && info.Size() > maxFrontPage {
		return nil, fmt.Errorf("%s: it is larger than %d MB", path, maxFrontPage>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, err := notebook.DecodeText(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &notebook.Notebook{Path: path, Cells: []*notebook.Cell{{Type: notebook.Markdown, Source: text}}}, nil
}

// nameApart puts the folder's name in front where notebooks would share a page, as they would on a
// disk that ignores case too.
func (e *export) nameApart() error {
	count := map[string]int{}
	for _, s := range e.sources {
		count[strings.ToLower(s.name)]++
	}
	taken := map[string]*source{}
	for _, s := range e.sources {
		if count[strings.ToLower(s.name)] > 1 {
			s.name = filepath.Base(filepath.Dir(s.real)) + "-" + s.name
		}
		if other := taken[strings.ToLower(s.name)]; other != nil {
			return fmt.Errorf("%s and %s would both be %s.html; rename one", other.nb.Path, s.nb.Path, s.name)
		}
		taken[strings.ToLower(s.name)] = s
	}
	return nil
}

// stem is the source's real path without its extension.
func (s *source) stem() string { return filepath.Join(filepath.Dir(s.real), notebook.Name(s.real)) }

// number returns the chapter's number, if its name starts with one.
func (s *source) number() string {
	number := digits.FindString(s.name)
	if number == "" || len(number) > 3 || !strings.HasPrefix(s.name, number) {
		return ""
	}
	return strings.TrimLeft(number[:len(number)-1], "0") + number[len(number)-1:]
}

// anchor is the chapter's id when all are on one page.
func (s *source) anchor() string {
	return "c" + inputs.Sum([]byte(s.name))[:4] + "-" + chapter.Slug(s.name)
}
