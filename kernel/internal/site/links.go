package site

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/private"
	"lectern/kernel/internal/site/chapter"
	"lectern/kernel/internal/site/inputs"
)

// An unlinked error leaves a link as plain text, with a warning: its target exists, but not here.
type unlinked struct{ error }

// resolve completes a chapter's links and references, and adds to the book what they lead to.
func (b *book) resolve(s *source) {
	targets := make([]chapter.Target, len(s.Links))
	for i, link := range s.Links {
		var err error
		what := "the link to " + strings.TrimSuffix(link.Path+"#"+link.Fragment, "#")
		if link.Label != "" {
			what = "the reference to " + link.Label
			targets[i], err = b.reference(s, link)
		} else {
			targets[i].Address, err = b.address(s, link)
		}
		fault := func(verdict string) error {
			return &notebook.CellError{Path: s.nb.Path, Cell: link.Cell, Err: fmt.Errorf("%s is %s: %w", what, verdict, err)}
		}
		switch _, exists := errors.AsType[unlinked](err); {
		case err == nil:
		case exists || b.KeepGoing:
			b.Warnings = append(b.Warnings, fault("left as text").Error())
		default:
			b.errs = append(b.errs, fault("dead"))
		}
	}
	s.Resolve(targets)
}

func (b *book) address(from *source, link chapter.Link) (string, error) {
	if link.InLib {
		return b.libAddress(from, link.Path), nil
	}
	if link.Path == "" {
		return b.chapterAddress(from, from, link.Fragment)
	}
	file := inputs.Real(inputs.Resolve(from.nb.Path, link.Path))
	// The page's own name, and the twin of a script or notebook, lead to the chapter too.
	stem := filepath.Join(filepath.Dir(file), notebook.Name(strings.TrimSuffix(file, ".html")+".ipynb"))
	if filepath.Ext(file) != ".html" {
		stem = filepath.Join(filepath.Dir(file), notebook.Name(file))
	}
	info, err := os.Stat(file)
	if to := b.byStem[stem]; to != nil && (to.real == file || filepath.Ext(file) == ".html" || err == nil && isNotebook(file)) {
		return b.chapterAddress(from, to, link.Fragment)
	}
	if link.Path == frontPage && link.Fragment == "" {
		return b.href(frontPage, "", ""), nil
	}
	inCourse, _ := inputs.Within(from.course.Dir, file)
	isSource, dir := path.Ext(inCourse) == ".go" && !strings.HasSuffix(inCourse, "_test.go"), inCourse
	if isSource {
		dir = path.Dir(inCourse)
	}
	data, unreadable := b.readFile(from, link.Path)
	folder, isPackage := b.libraries[from.course.Dir].Folder(dir)
	switch {
	case err != nil && likeAHost.MatchString(link.Path):
		return "", errors.New("there is no such file; a web address starts with https://")
	case err != nil:
		return "", errors.New("there is no such file")
	case slices.Contains(b.homework, file):
		return "", unlinked{private.ErrHomework}
	case errors.As(unreadable, new(private.Withheld)):
		return "", unlinked{unreadable}
	case isNotebook(file):
		return "", unlinked{errors.New("that notebook is not in this export")}
	case isPackage && isSource:
		return b.libAddress(from, path.Join(folder, path.Base(inCourse))), nil
	case isPackage:
		return b.libAddress(from, folder), nil
	case info.IsDir():
		return "", unlinked{errors.New("it is a folder")}
	case unreadable != nil:
		return "", unreadable
	}
	return b.fileAddress(from, link, data)
}

var likeAHost = regexp.MustCompile(`^(?:www\.|[\w-]+(?:\.[\w-]+)+/)`)

func isNotebook(file string) bool {
	return strings.EqualFold(filepath.Ext(file), ".ipynb") || strings.HasSuffix(strings.ToLower(file), ".nb.go")
}

func (b *book) chapterAddress(from, to *source, fragment string) (string, error) {
	if fragment == "" {
		return b.href(to.name+".html", to.anchor(), ""), nil
	}
	id, ok := to.Anchor(fragment)
	if !ok {
		return "", fmt.Errorf("%s has no such heading", filepath.Base(to.nb.Path))
	}
	if to == from {
		return "#" + id, nil
	}
	return b.href(to.name+".html", "", id), nil
}

// href is the address of an element, or else of the top of a page, which in a single file is an element too.
func (b *book) href(page, top, id string) string {
	switch {
	case b.SingleFile && id == "":
		return "#" + top
	case b.SingleFile:
		return "#" + id
	case id == "":
		return escapePath(page)
	}
	return escapePath(page) + "#" + id
}

func escapePath(name string) string { return (&url.URL{Path: name}).String() }

// libAddress leads to the page of a package, given its folder or a file of it. A single file has no such pages.
func (b *book) libAddress(from *source, inCourse string) string {
	from.root.out[inCourse] = true
	if b.SingleFile {
		return ""
	}
	folder, id := inCourse, ""
	if path.Ext(inCourse) == ".go" {
		folder, id = path.Dir(inCourse), path.Base(inCourse)
	}
	page := strings.ReplaceAll(folder, "/", ".") + ".html"
	if !strings.HasPrefix(folder, "lib/") { // a package and a chapter may well share a name
		page = "package." + page
	}
	if known, ok := b.packages[page]; ok && known.course != from.course.Dir { // chapters from two courses
		page = inputs.Sum([]byte(from.course.Dir))[:6] + "." + page
	}
	b.packages[page] = libPackage{from.course.Dir, folder, from.root}
	return b.href(page, "", id)
}

// fileAddress publishes a linked file, such as data or slides.
func (b *book) fileAddress(from *source, link chapter.Link, data []byte) (string, error) {
	switch extension := strings.ToLower(path.Ext(link.Path)); {
	case b.SingleFile:
		return "", unlinked{errors.New("a single file carries no others")}
	case !b.Trust && slices.ContainsFunc([]string{"htm", "svg", "xml", "xht", "xsl"}, func(kind string) bool { return strings.Contains(extension, kind) }):
		return "", unlinked{errors.New("such a file can run scripts; --trust publishes it")}
	}
	name := path.Join("files", inputs.Sum(data)[:8], path.Base(link.Path))
	b.files[name], from.root.out[from.root.nameOf(from.nb.Path, link.Path)] = data, true
	return b.href(name, "", link.Fragment), nil
}
