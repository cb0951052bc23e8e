package private

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"lectern/kernel/internal/markdown"
	"lectern/kernel/internal/markdown/frontmatter"
	"lectern/kernel/internal/notebook"
)

// An origin is a published file that may name others. A README is a notebook of one cell, and so is
// a Go file, which has no Path.
type origin struct {
	name string
	*notebook.Notebook
}

func (o origin) isGoFile() bool { return o.Path == "" }

// follow takes what a file names.
func (s *selector) follow(from origin) {
	dir := path.Dir(from.name)
	fields, _ := frontmatter.Of(from.Notebook) // rendering reports its faults
	links, code := fields.Bibliography, make([]string, len(from.Cells))
	for i, cell := range from.Cells {
		if cell.Type != notebook.Markdown {
			code[i] = cell.Source
			continue
		}
		links = slices.Concat(links, linksIn(cell.Source), s.citedIn(cell.Source, dir))
		// A chapter may say "open `../data/roads.csv`". In a README that may as well be a list of what is private.
		if !isMarkdown(from.name) {
			for _, span := range markdown.CodeRanges(cell.Source) {
				links = append(links, cell.Source[span.Start:span.End])
				code[i] += cell.Source[span.Start:span.End] + "\n"
			}
		}
	}
	for _, link := range links {
		if strings.Trim(link, "./") != "" && !path.IsAbs(link) {
			s.offer(append(s.sourcesIn(path.Join(dir, link), true), path.Join(dir, link))...)
		}
	}
	s.followCode(from, code)
}

// citedIn returns the bibliographies in a folder that have an entry which the prose cites.
func (s *selector) citedIn(prose, dir string) (files []string) {
	for _, key := range submatches(cited, prose) {
		for _, name := range s.below(dir, 0) {
			if strings.EqualFold(path.Ext(name), ".bib") && strings.Contains(string(s.peek(name)), key+",") {
				files = append(files, path.Base(name))
			}
		}
	}
	return files
}

func (s *selector) sourcesIn(dir string, orOfCommand bool) []string {
	return slices.DeleteFunc(s.below(dir, 0), func(name string) bool { return !s.isSource(name, orOfCommand) })
}

// followCode takes the files that the code of a notebook's cells names, lists or imports.
//
// Code builds its paths in ways that nobody can follow. So a file counts as named if the strings of the whole
// notebook can spell each step of the way to it: "..", "data", "roads" and ".csv" name ../data/roads.csv,
// however they are put together, and nothing else in that folder.
func (s *selector) followCode(from origin, code []string) {
	dir, whole := path.Dir(from.name), strings.Join(code, "\n")
	var texts []string // those that are not the whole path of a file
	for i, source := range code {
		m := mentionsIn(source, whole)
		if from.isGoFile() {
			m.texts = m.paths()
		}
		texts = append(texts, s.takeWholePaths(from, i, m.texts)...)
		for _, pattern := range m.globs {
			s.takeListed(from, i, pattern, strings.Contains(source, "//go:embed"))
		}
		s.takeImported(from, i, source)
	}
	if !from.isGoFile() && !isMarkdown(from.name) {
		texts = append(texts, s.takeWholePaths(from, noCell, s.packagePaths)...)
	}
	if texts == nil { // as in most Go files
		return
	}
	spelling := newSpelling(texts)
	for _, name := range s.spelled(dir, spelling, true) {
		base, folder := path.Base(name), path.Dir(name)
		isAbove := folder != dir && (folder == "." || strings.HasPrefix(dir, folder+"/"))
		cell := cellWith(code, base, strings.TrimSuffix(base, path.Ext(base)), path.Base(folder))
		switch e, err := s.find(name, 0); {
		case err != nil:
		case !e.IsDir() && (!isAbove || spelling.goesUp):
			s.takeFor(from, cell, name, spelling.pieces[base])
		case e.IsDir() && spelling.ends[base] && cell != noCell:
			s.doubt(from, cell, s.below(name, 0)...)
		}
	}
}

const noCell = -1

// takeListed takes all that is in or below the matches of a pattern.
func (s *selector) takeListed(from origin, cell int, pattern string, isEmbedded bool) {
	dir := path.Dir(from.name)
	if strings.Trim(pattern, "./*") == "" { // all that lies beside a notebook, or above it, is too much
		s.doubt(from, cell, s.below(path.Join(dir, strings.TrimRight(pattern, "*")), 0)...)
		return
	}
	matches, _ := fs.Glob(s.tree, path.Join(dir, pattern)) // the code reports a bad pattern
	for _, match := range matches {
		for _, name := range append(s.below(match, anyDepth), match) {
			if !IsHidden(path.Base(name)) {
				s.takeFor(from, cell, name, isEmbedded)
			}
		}
	}
}

// takeWholePaths takes each file whose path is one of the texts, and returns the other texts.
func (s *selector) takeWholePaths(from origin, cell int, texts []string) (others []string) {
	for _, text := range texts {
		name := path.Join(path.Dir(from.name), text)
		if e, err := s.find(name, 0); err == nil && !e.IsDir() && !path.IsAbs(text) {
			s.takeFor(from, cell, name, true)
		} else if !path.IsAbs(text) || !strings.Contains(text[1:], "/") { // "/a.txt" is added to a folder
			others = append(others, text)
		}
	}
	return others
}

// cellWith returns the index of the first cell with the first of the texts that any has, or noCell.
func cellWith(code []string, texts ...string) int {
	for _, text := range texts {
		for cell, source := range code {
			if strings.Contains(source, text) {
				return cell
			}
		}
	}
	return noCell
}

var qualifier = regexp.MustCompile(`\b([a-z]\w*)\.[A-Z]`)

// takeImported looks for the packages that are not yet taken. A cell need not import what it uses.
func (s *selector) takeImported(from origin, cell int, code string) {
	var qualifiers []string
	if !from.isGoFile() {
		qualifiers = submatches(qualifier, code)
	}
	for _, dir := range s.heldPackages {
		if strings.Contains(code, "/"+dir+`"`) || slices.Contains(qualifiers, path.Base(dir)) && !s.hasNamesake(dir) {
			for _, name := range s.sourcesIn(dir, false) {
				if _, isTaken := s.Files[name]; !isTaken && !strings.HasSuffix(name, "_test.go") {
					s.takeFor(from, cell, name, true)
				}
			}
		}
	}
}

func (s *selector) hasNamesake(dir string) bool {
	for published := range s.seenFolders {
		if published != dir && path.Base(published) == path.Base(dir) {
			return true
		}
	}
	return false
}

// takeFor takes a file that a cell reads, or says that students cannot have it.
func (s *selector) takeFor(from origin, cell int, name string, isSpelledOut bool) {
	if !isSpelledOut && !s.isListed(name) && needsItsName(name, s.peek(name)) && s.Bars(name) == nil {
		s.doubt(from, cell, name)
		return
	}
	err := s.take(name)
	if withheld, ok := errors.AsType[Withheld](err); ok {
		s.need(from, cell, fmt.Errorf("students cannot run it: %w", withheld))
	} else if err == nil {
		s.Reads[from.name] = append(s.Reads[from.name], name)
	}
}
