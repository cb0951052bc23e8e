package site

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/private"
	"lectern/kernel/internal/site/chapter"
	"lectern/kernel/internal/site/inputs"
)

// reference resolves a label: that of the chapter itself, or else of the one other chapter that has it.
func (b *book) reference(from *source, link chapter.Link) (chapter.Target, error) {
	name := link.Label
	if _, exact := from.Labels[name]; !exact && link.Form == chapter.Named {
		name = strings.ToLower(name[:1]) + name[1:] // Quarto starts a sentence with @Thm-name
	}
	owners := b.owners(from, name)
	switch {
	case len(owners) == 0:
		return chapter.Target{Words: "@" + link.Label}, errors.New("nothing has that label")
	case len(owners) > 1:
		one, other := owners[0].nb.Path, owners[1].nb.Path
		if filepath.Dir(one) == filepath.Dir(other) {
			one, other = filepath.Base(one), filepath.Base(other)
		}
		return chapter.Target{Words: "@" + link.Label}, fmt.Errorf("both %s and %s have that label", one, other)
	}
	to := owners[0]
	label := to.Labels[name]
	target := chapter.Target{Words: label.Number}
	switch {
	case link.Form == chapter.InParentheses || link.Form == chapter.Named && label.Kind == chapter.Equation:
		target.Words = "(" + label.Number + ")"
	case link.Form == chapter.Named && label.Kind != chapter.Heading:
		target.Words = from.language.T(label.Kind) + "\u00a0" + label.Number
	}
	if to != from && label.Kind != chapter.Heading && !b.numberTells(to, label) {
		target.Words += " (" + to.Title + ")"
	}
	switch {
	case to == from:
		target.Address = "#" + label.ID
	case slices.Contains(b.sources, to):
		target.Address = b.href(to.name+".html", "", label.ID)
	}
	return target, nil
}

// owners returns the nearest chapters that have a label. Those in the same folder come first, exported
// or not, since a site may hold two terms of one course.
func (b *book) owners(from *source, name string) []*source {
	if _, own := from.Labels[name]; own {
		return []*source{from}
	}
	exported := labelled(b.sources, name)
	near := slices.DeleteFunc(slices.Clone(exported), func(s *source) bool { return filepath.Dir(s.real) != filepath.Dir(from.real) })
	if len(near) == 0 {
		near = labelled(b.neighbours(from), name)
	}
	if len(near) == 0 {
		return exported
	}
	return near
}

func labelled(sources []*source, name string) (owners []*source) {
	for _, s := range sources {
		if _, ok := s.Labels[name]; ok {
			owners = append(owners, s)
		}
	}
	return owners
}

// numberTells reports whether a reader can tell the chapter from the number alone.
func (b *book) numberTells(in *source, label chapter.Label) bool {
	return strings.HasPrefix(label.Number, in.number()+".") &&
		!slices.ContainsFunc(b.sources, func(s *source) bool { return s != in && s.number() == in.number() })
}

// neighbours renders the prose of the notebooks beside a source that are not in the export, so that
// a handout of one chapter has the numbers of the book.
func (b *book) neighbours(of *source) []*source {
	dir := filepath.Dir(of.nb.Path)
	if found, done := b.unexported[dir]; done {
		return found
	}
	paths, _ := notebook.Find(dir) // what cannot be read has no labels
	b.unexported[dir] = nil
	for _, path := range paths {
		s := &source{name: pageName(path), real: inputs.Real(path), root: of.root}
		if b.byStem[s.stem()] != nil || s.root.Bars(s.root.nameOf(path, filepath.Base(path))) != nil {
			continue
		}
		var err error
		if s.nb, err = notebook.Read(path); err != nil || private.HomeworkCell(s.nb) > 0 || b.settle(s) != nil {
			continue
		}
		b.noteInputs(path)
		c, _ := b.renderProse(s, withoutOutputs(s.nb)) // its faults are for its own export
		s.rendered = &rendered{Chapter: c}
		b.unexported[dir] = append(b.unexported[dir], s)
	}
	return b.unexported[dir]
}
