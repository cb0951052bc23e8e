package merge

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"lectern/kernel/internal/match"
	"lectern/kernel/internal/notebook"
)

// readToRewrite returns nil unless the notebook can be written again without loss.
func readToRewrite(name string, data []byte) *notebook.Notebook {
	nb, err := notebook.Parse(name, data)
	if err != nil {
		return nil
	}
	if notebook.IsScript(name) {
		rewritten, err := notebook.Format(name, nb)
		if err != nil || !hasLines(string(rewritten), string(data)) {
			return nil
		}
	}
	return nb
}

// hasLines reports whether a script, written again, still has every line, spacing aside. It would
// not have a comment in its header, for one.
func hasLines(rewritten, original string) bool {
	have := map[string]bool{"": true}
	for line := range strings.Lines(rewritten) {
		have[strings.Join(strings.Fields(line), "")] = true
	}
	return !slices.ContainsFunc(lines(original), func(line string) bool { return !have[strings.Join(strings.Fields(line), "")] })
}

// A draft is the three versions of a notebook, with the student's cells laid beside those that were given.
type draft struct {
	base, mine, theirs *notebook.Notebook
	trios              []*trio // in the student's order, and then those that the student deleted
	isReordered        bool    // by the student
	isRelated          bool    // the student's notebook has more than its name in common with the base
}

// A trio is one cell in the three versions. Any of them may lack it.
type trio struct {
	Base, Mine *notebook.Cell
	Notes      []*notebook.Cell // what updates have put above the student's cell

	theirs     *notebook.Cell
	isReworded bool // its question reads differently now
	isKept     bool // the lecturer has removed it, but the student's work below needs it
}

// readDraft returns nil if the file cannot be merged by cells. A version that is nil has no cells.
func readDraft(name string, base, mine, theirs []byte) *draft {
	d := &draft{base: &notebook.Notebook{}, mine: &notebook.Notebook{}, theirs: &notebook.Notebook{}}
	if was, err := notebook.Parse(name, base); base != nil && err == nil {
		d.base = was
	}
	if mine != nil {
		d.mine = readToRewrite(name, mine)
	}
	if theirs != nil {
		d.theirs, _ = notebook.Parse(name, theirs) // nil if it cannot be read
	}
	if d.mine == nil || d.theirs == nil {
		return nil
	}
	d.trios = withNotes(d.mine.Cells, d.base.Cells)
	var order []int
	current := slices.DeleteFunc(slices.Clone(d.trios), (*trio).isEarlier)
	for i, pair := range pairCells(d.base.Cells, column(current, myCell)) {
		if pair.To < 0 {
			d.trios = append(d.trios, &trio{Base: d.base.Cells[i]})
			continue
		}
		t := current[pair.To]
		t.Base, order = d.base.Cells[i], append(order, pair.To)
		d.isRelated = d.isRelated || pair.Alike || haveOneID(t.Base, t.Mine)
	}
	d.isReordered = !slices.IsSorted(order)
	wasMerged := slices.ContainsFunc(d.trios, func(t *trio) bool { return t.Notes != nil || t.isEarlier() })
	d.isRelated = d.isRelated || wasMerged || len(d.base.Cells) == 1 || !slices.ContainsFunc(d.trios, (*trio).isWork)
	return d
}

func pairCells(from, to []*notebook.Cell) []match.Pair {
	return match.Cells(notebook.Outline(from), notebook.Outline(to))
}

func myCell(t *trio) *notebook.Cell    { return t.Mine }
func theirCell(t *trio) *notebook.Cell { return t.theirs }

// column returns the cells that the trios have in one version.
func column(trios []*trio, cellOf func(*trio) *notebook.Cell) (cells []*notebook.Cell) {
	for _, t := range trios {
		if cellOf(t) != nil {
			cells = append(cells, cellOf(t))
		}
	}
	return cells
}

func (d *draft) byBase() map[*notebook.Cell]*trio {
	trios := map[*notebook.Cell]*trio{}
	for _, t := range d.trios {
		if t.Base != nil {
			trios[t.Base] = t
		}
	}
	return trios
}

// receive adds the cells that come from other notebooks, as if they had always stood at the end of this one.
func (d *draft) receive(parcels []Parcel) {
	for _, parcel := range parcels {
		for _, t := range parcel.Cells {
			d.trios = append(d.trios, &t)
			if t.Base != nil {
				d.base.Cells = append(d.base.Cells, t.Base)
			}
		}
	}
}

// addTheirs gives the trios the lecturer's cells, and returns them in the lecturer's order.
func (d *draft) addTheirs() []*trio {
	order, byBase := make([]*trio, len(d.theirs.Cells)), d.byBase()
	for i, pair := range pairCells(d.base.Cells, d.theirs.Cells) {
		if pair.Certainty >= match.Reworded {
			t := byBase[d.base.Cells[i]]
			t.theirs, t.isReworded, order[pair.To] = d.theirs.Cells[pair.To], pair.Certainty == match.Reworded, t
		}
	}
	for j, cell := range d.theirs.Cells {
		if order[j] == nil {
			order[j] = &trio{theirs: cell}
		}
	}
	// Both may have added the same cells at one place, as when the student has fetched the new notebook by hand.
	myRuns := runsAfterShared(d.trios)
	for anchor, theirs := range runsAfterShared(order) {
		isOld := func(t *trio) bool { return t.Base != nil || t.isEarlier() }
		mine, theirs := slices.DeleteFunc(myRuns[anchor], isOld), slices.DeleteFunc(theirs, isOld)
		for i, pair := range pairCells(column(mine, myCell), column(theirs, theirCell)) {
			if pair.Certainty < match.Reworded {
				continue
			}
			my, their := mine[i], theirs[pair.To]
			isSame := pair.Alike || pair.Certainty == match.Sure && haveOneID(my.Mine, their.theirs)
			d.isRelated = d.isRelated || isSame
			if isSame || len(d.base.Cells) == 0 {
				my.theirs, order[slices.Index(order, their)] = their.theirs, my
			}
		}
	}
	return order
}

func (t *trio) isShared() bool { return t.Mine != nil && t.theirs != nil }

// runsAfterShared returns what only one side has, by the shared cell that it follows, or by nil at the top.
func runsAfterShared(trios []*trio) map[*trio][]*trio {
	runs := map[*trio][]*trio{}
	var anchor *trio
	for _, t := range trios {
		if t.isShared() {
			anchor = t
		} else {
			runs[anchor] = append(runs[anchor], t)
		}
	}
	return runs
}

// merge leaves the result's Data to the caller. It returns no notebook if the student's is unrelated to the course's.
func (d *draft) merge() (merged *notebook.Notebook, result Result) {
	theirOrder := d.addTheirs()
	if !d.isRelated {
		return nil, result
	}
	myOrder := slices.DeleteFunc(slices.Clone(d.trios), func(t *trio) bool { return t.Mine == nil })
	result.Doubted = d.noteDoubts(myOrder)
	closeUp(myOrder)
	order := interleave(theirOrder, myOrder, true)
	if d.isReordered {
		order = interleave(myOrder, theirOrder, false)
	}
	merged = &notebook.Notebook{Other: d.mine.Other}
	merged.Metadata = mergeMetadata(d.base.Metadata, d.mine.Metadata, d.theirs.Metadata)
	for _, t := range order {
		if t.isConflict() {
			result.Doubled++
			t.Notes = append(slices.DeleteFunc(t.Notes, isOffer), offerOf(t.theirs))
		}
		if cell := t.resolve(); cell != nil {
			merged.Cells = append(append(merged.Cells, t.Notes...), cell)
		}
	}
	return merged, result
}

// interleave keeps the order of one side, and puts what only the other has after the cell that it
// follows there. Where both added cells at one place, otherFirst says whose come first. But a question
// that is set aside lets the lecturer's new code pass, which belongs to the question above.
func interleave(kept, other []*trio, otherFirst bool) (order []*trio) {
	after := runsAfterShared(other)
	waiting := after[nil]
	for _, t := range kept {
		due := 0
		switch {
		case t.isShared() || otherFirst && t.theirs.Type != notebook.Code:
			due = len(waiting)
		case otherFirst:
			for due < len(waiting) && !waiting[due].isEarlierQuestion() {
				due++
			}
		}
		order, waiting = append(append(order, waiting[:due]...), t), waiting[due:]
		if t.isShared() {
			waiting = after[t]
		}
	}
	return append(order, waiting...)
}

func (t *trio) isNew(cell *notebook.Cell) bool {
	return cell != nil && (t.Base == nil || !sameContent(cell, t.Base))
}

func (t *trio) isWork() bool { return t.isNew(t.Mine) && !isBlank(t.Mine) }

func (t *trio) isConflict() bool {
	return t.isNew(t.Mine) && t.isNew(t.theirs) && !sameContent(t.Mine, t.theirs)
}

// resolve returns the cell that takes the trio's place, if any does.
func (t *trio) resolve() *notebook.Cell {
	switch {
	case t.Mine == nil && t.isNew(t.theirs):
		return t.theirs
	case t.Mine == nil || t.theirs == nil && !t.isNew(t.Mine) && !t.isKept:
		return nil // one side deleted it, and the other left it alone
	case t.theirs == nil && t.Base != nil:
		return t.setAside()
	case t.theirs == nil:
		return t.Mine
	}
	var was notebook.Cell
	if t.Base != nil {
		was = *t.Base
	}
	cell := t.Mine.Clone()
	if !t.isNew(t.Mine) && (!sameContent(t.Mine, t.theirs) || sameJSON(t.Mine.Outputs, was.Outputs)) {
		cell = t.theirs.Clone()
	}
	cell.Metadata = mergeMetadata(was.Metadata, t.Mine.Metadata, t.theirs.Metadata)
	if t.theirs.ID != "" {
		cell.ID = t.theirs.ID
	}
	return cell
}

// mergeMetadata takes each of the lecturer's values that the student has not changed, at any depth.
func mergeMetadata(base, mine, theirs notebook.Metadata) notebook.Metadata {
	merged := notebook.Metadata{}
	maps.Copy(merged, theirs)
	maps.Copy(merged, mine)
	for key := range merged {
		var was, my, their notebook.Metadata
		switch {
		case sameJSON(mine[key], base[key]):
			merged[key] = theirs[key]
		case json.Unmarshal(mine[key], &my) == nil && json.Unmarshal(theirs[key], &their) == nil && my != nil:
			_ = json.Unmarshal(base[key], &was) // if it was no object, all in it is new
			merged[key], _ = json.Marshal(mergeMetadata(was, my, their))
		default:
			merged[key] = mine[key]
		}
		if merged[key] == nil {
			delete(merged, key)
		}
	}
	return merged
}

func haveOneID(a, b *notebook.Cell) bool { return a.ID != "" && a.ID == b.ID }

func isBlank(c *notebook.Cell) bool {
	return strings.TrimSpace(c.Source) == "" && len(c.Attachments) == 0
}

// sameContent compares what a person wrote, and not what running a cell leaves in it.
func sameContent(a, b *notebook.Cell) bool {
	return a.Type == b.Type && a.Source == b.Source && maps.EqualFunc(a.Attachments, b.Attachments, sameJSON)
}

func sameJSON[T any](a, b T) bool {
	textA, _ := json.Marshal(a) // these were read from JSON
	textB, _ := json.Marshal(b)
	return string(textA) == string(textB)
}
