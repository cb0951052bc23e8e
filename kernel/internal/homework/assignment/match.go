package assignment

import (
	"fmt"
	"slices"
	"strings"

	"lectern/kernel/internal/notebook"
)

// Own is the origin of a cell that the student added.
const Own = -1

// A Copy is a student's notebook, laid beside the source.
type Copy struct {
	*notebook.Notebook
	Origins []int // for each of its cells, the index of the source's that it came from, or Own
	source  *Assignment
	given   []string     // digests of the texts that cells were handed out with
	removed map[int]bool // the cells whose problems the source no longer has; their origin is Own
}

// Match finds where each cell of a student's notebook came from: by its name, else by its id, else
// by its text. A cell with points goes by its [Question], since the source may have changed its name.
func (a *Assignment) Match(nb *notebook.Notebook) Copy {
	names, ids, texts := map[string]int{}, map[string]int{}, map[string]int{}
	for i, c := range slices.Backward(a.Cells) {
		names[c.Name], ids[c.ID], texts[squeeze(c.Released)] = i, i, i
	}
	find := func(index map[string]int, key string) int {
		if i, ok := index[key]; ok && key != "" {
			return i
		}
		return Own
	}
	k := Copy{Notebook: nb, source: a, given: slices.Concat(strings.Fields(handedOut(nb).Texts), a.EarlierTexts)}
	for _, cell := range nb.Cells {
		origin := Own
		for _, found := range []int{
			find(names, NameOf(cell)), find(names, nameOnLine(cell)), find(ids, cell.ID), find(texts, squeeze(cell.Source)),
		} {
			if origin == Own {
				origin = found
			}
		}
		k.Origins = append(k.Origins, origin)
	}
	followed := k.followQuestions()
	k.removed = map[int]bool{}
	for i, cell := range nb.Cells {
		switch name, _ := gradedName(cell); {
		case name == "":
		case followed[name] == removed:
			k.Origins[i], k.removed[i] = Own, true
		default:
			k.Origins[i] = followed[name]
		}
	}
	return k
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

// Origin returns the cell of the source that the i-th came from, or a Cell with nothing set.
func (k Copy) Origin(i int) Cell {
	if k.Origins[i] == Own {
		return Cell{Cell: &notebook.Cell{}}
	}
	return k.source.Cells[k.Origins[i]]
}

// Edited reports whether the i-th cell is not as it was handed out, which may have been before the
// source was reworded.
func (k Copy) Edited(i int) bool {
	cell := k.Cells[i]
	if squeeze(cell.Source) == squeeze(k.Origin(i).Released) || Unchanged(cell) {
		return false
	}
	return NameOf(cell) != "" || !slices.Contains(k.given, textDigest(cell.Source)) // a cell with a name has a checksum
}

// Flags says how the notebook's cells differ from those handed out, answers apart.
func (k Copy) Flags() (flags []string) {
	if !slices.ContainsFunc(k.Cells, func(cell *notebook.Cell) bool { return NameOf(cell) != "" }) {
		return []string{"the notebook has lost its grading metadata"}
	}
	counts, names := map[int]int{}, map[string]bool{}
	for i, cell := range k.Cells {
		from := k.Origin(i)
		names[NameOf(cell)] = true
		if from.Name == "" {
			continue
		}
		counts[k.Origins[i]]++
		switch {
		case counts[k.Origins[i]] == 2:
			flags = append(flags, fmt.Sprintf("cell %s was copied", from.Name))
		case cell.Type != from.Type:
			flags = append(flags, fmt.Sprintf("cell %s was turned into a %s cell", from.Name, cell.Type))
		case !from.Answer && k.Edited(i):
			flags = append(flags, fmt.Sprintf("cell %s was edited", from.Name))
		case NameOf(cell) == "":
			flags = append(flags, fmt.Sprintf("cell %s has lost its metadata", from.Name))
		}
	}
	original := handedOut(k.Notebook).Cells
	for i, c := range k.source.Cells {
		switch {
		case c.Name == "" || counts[i] > 0:
		case original == nil:
			flags = append(flags, fmt.Sprintf("cell %s is not in the notebook", c.Name))
		case slices.Contains(original, c.Name) && !names[c.Name]:
			flags = append(flags, fmt.Sprintf("cell %s was deleted", c.Name))
		}
	}
	if k.isReordered() {
		flags = append(flags, "cells were reordered")
	}
	return flags
}

// isReordered reports whether the named cells are out of the order in which they were handed out.
// A copy that does not list that order is held against the source's.
func (k Copy) isReordered() bool {
	var places []int
	original := handedOut(k.Notebook).Cells
	for i, cell := range k.Cells {
		place := slices.Index(original, NameOf(cell))
		if original == nil && k.Origin(i).Name != "" {
			place = k.Origins[i]
		}
		if place >= 0 && !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	return !slices.IsSorted(places)
}
