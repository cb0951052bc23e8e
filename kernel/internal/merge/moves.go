package merge

import (
	"path"
	"slices"
	"strings"

	"lectern/kernel/internal/match"
	"lectern/kernel/internal/notebook"
)

// Versions are those of one file. Any may be nil.
type Versions struct {
	Name               string
	Base, Mine, Theirs []byte
}

// Renames finds the files that have come from those that have gone, by their contents. It returns the
// new names by the old.
func Renames(gone, come []Versions) map[string]string {
	var from, to []match.Cell
	for _, v := range gone {
		from = append(from, asCell(v.Name, v.Base))
	}
	for _, v := range come {
		to = append(to, asCell(v.Name, v.Theirs))
	}
	renames := map[string]string{}
	for i, pair := range match.Cells(from, to) {
		if pair.Certainty == match.Sure && pair.Alike {
			renames[gone[i].Name] = come[pair.To].Name
		}
	}
	return renames
}

// asCell describes a whole file. Of a notebook only the cells' text counts, since outputs come and go.
func asCell(name string, data []byte) match.Cell {
	file := match.Cell{Kind: strings.ToLower(path.Ext(name)), Text: string(data[:min(len(data), largestText)])}
	if !IsNotebook(name) {
		return file
	}
	if nb, err := notebook.Parse(name, data); err == nil {
		file.Kind, file.Text = "notebook"+file.Kind, textOf(nb.Cells)
	}
	return file
}

// A Parcel holds the cells that the lecturer has moved from one notebook to another, as they were given
// and as the student has them. It can be stored as JSON.
type Parcel struct {
	From, To string
	Cells    []trio
}

// HasWork reports whether the student has written in the parcel's cells.
func (p Parcel) HasWork() bool {
	return slices.ContainsFunc(p.Cells, func(t trio) bool { return t.isWork() })
}

// Carry finds the cells that have moved between the notebooks of a course. It takes them out of Base
// and Mine of the notebook that they leave, and returns them for File to merge where they arrive.
// It does nothing unless some of the student's work has moved.
func Carry(files []*Versions) []Parcel {
	// The course is matched as one long notebook, with a heading for each file.
	var from, to []match.Cell
	var fromCells []*notebook.Cell
	var toFiles []string
	drafts := map[*Versions]*draft{}
	for _, v := range files {
		d := mergeable(v)
		if d == nil {
			continue
		}
		drafts[v] = d
		start := &notebook.Cell{Type: notebook.Markdown, Source: "# " + v.Name}
		was, is := slices.Insert(slices.Clone(d.base.Cells), 0, start), slices.Insert(slices.Clone(d.theirs.Cells), 0, start)
		from, fromCells = append(from, withoutLabels(was)...), append(fromCells, was...)
		to, toFiles = append(to, withoutLabels(is)...), append(toFiles, slices.Repeat([]string{v.Name}, len(is))...)
	}
	homes := map[*notebook.Cell]string{}
	for i, pair := range match.Cells(from, to) {
		if pair.Certainty == match.Sure {
			homes[fromCells[i]] = toFiles[pair.To]
		}
	}
	var parcels []Parcel
	rest := map[*Versions]Versions{}
	for _, v := range files {
		if drafts[v] == nil {
			continue
		}
		sent := drafts[v].send(v.Name, homes)
		base, baseErr := notebook.Format(v.Name, drafts[v].base)
		mine, myErr := notebook.Format(v.Name, drafts[v].mine)
		if len(sent) > 0 && baseErr == nil && myErr == nil {
			parcels, rest[v] = append(parcels, sent...), Versions{v.Name, base, mine, v.Theirs}
		}
	}
	if !slices.ContainsFunc(parcels, Parcel.HasWork) {
		return nil
	}
	for v, left := range rest {
		*v = left
	}
	return parcels
}

// mergeable returns nil for a file that cells could not safely leave or reach.
func mergeable(v *Versions) *draft {
	if !IsNotebook(v.Name) {
		return nil
	}
	if d := readDraft(v.Name, v.Base, v.Mine, v.Theirs); d != nil && d.isRelated {
		return d
	}
	return nil
}

// withoutLabels leaves out names and ids, which mean something only within one notebook.
func withoutLabels(cells []*notebook.Cell) []match.Cell {
	outline := notebook.Outline(cells)
	for i := range outline {
		outline[i].Name, outline[i].ID = "", ""
	}
	return outline
}

// send takes out the cells whose home is now another notebook, and the student's own that follow them.
func (d *draft) send(name string, homes map[*notebook.Cell]string) (parcels []Parcel) {
	hasLeft := func(given *notebook.Cell) bool { return homes[given] != "" && homes[given] != name }
	d.base.Cells, d.mine.Cells = slices.DeleteFunc(d.base.Cells, hasLeft), nil
	var given *notebook.Cell
	for _, t := range d.trios {
		if t.Base != nil || t.isEarlierQuestion() {
			given = t.Base
		}
		if !hasLeft(given) {
			if t.Mine != nil {
				d.mine.Cells = append(append(d.mine.Cells, t.Notes...), t.Mine)
			}
			continue
		}
		at := slices.IndexFunc(parcels, func(p Parcel) bool { return p.To == homes[given] })
		if at < 0 {
			at, parcels = len(parcels), append(parcels, Parcel{From: name, To: homes[given]})
		}
		parcels[at].Cells = append(parcels[at].Cells, *t)
	}
	return parcels
}
