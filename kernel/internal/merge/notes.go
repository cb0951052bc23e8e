package merge

import (
	"encoding/json"
	"slices"
	"strings"

	"lectern/kernel/internal/notebook"
)

// The notes that an update puts above a student's cell start with these. All are Markdown, so none runs.
const (
	TheirLabel = "**The lecturer's version.** You both changed the next cell, and only yours runs. " +
		"Take what you need from this one, and delete it."
	AsideLabel = "**Your earlier work.** The lecturer has removed or rewritten its question or its cell. " +
		"Move it to where it now belongs, and delete this note."
	RewordedLabel = "**Check your work below.** The lecturer has rewritten its question. It used to read:"
)

// Copies that older versions updated have the lecturer's cell itself, between these two notes.
const (
	oldTheirLabel = "**The lecturer's version.** You both changed the next cell, so both versions are here. " +
		"Keep the one that you want, and delete the other and these two notes."
	oldMyLabel = "**Your version.**"
)

// noteWith shows a cell under a label.
func noteWith(label string, cell *notebook.Cell) *notebook.Cell {
	shown := "> " + strings.ReplaceAll(cell.Source, "\n", "\n> ")
	if cell.Type == notebook.Code {
		fence := "```"
		for strings.Contains(cell.Source, fence) {
			fence += "`"
		}
		shown = fence + "go\n" + cell.Source + "\n" + fence
	}
	return &notebook.Cell{Type: notebook.Markdown, Source: label + "\n\n" + shown, Attachments: cell.Attachments}
}

func offerOf(cell *notebook.Cell) *notebook.Cell { return noteWith(TheirLabel, cell) }

func isOffer(note *notebook.Cell) bool { return strings.HasPrefix(note.Source, TheirLabel) }
func isAside(note *notebook.Cell) bool { return note.Source == AsideLabel }

// asideKey marks, in a cell's metadata, what an update has set aside, so that no later one takes it
// for a like cell of the lecturer's. Its value says what the cell was.
const (
	asideKey    = "lectern_earlier"
	wasQuestion = `"question"`
	wasAnswer   = `"answer"`
)

func (t *trio) isEarlier() bool { return t.Mine != nil && t.Mine.Metadata[asideKey] != nil }

func (t *trio) isEarlierQuestion() bool {
	return t.isKept || t.isEarlier() && string(t.Mine.Metadata[asideKey]) == wasQuestion
}

// setAside makes the student's cell their own. Its id and its name in a homework may now be another cell's.
func (t *trio) setAside() *notebook.Cell {
	cell := t.Mine.Clone()
	cell.ID, cell.Metadata = "", notebook.Metadata{asideKey: json.RawMessage(wasAnswer)}
	if t.isKept {
		cell.Metadata[asideKey] = json.RawMessage(wasQuestion)
	}
	for key, value := range t.Mine.Metadata {
		if !slices.Contains([]string{"nbgrader", "deletable", "editable"}, key) {
			cell.Metadata[key] = value
		}
	}
	return cell
}

// withNotes makes a trio of each of the student's cells, with the notes above it. So a cell that the
// lecturer changes every week has one note, and not one for each week. A note in which the student
// has written counts as a cell, so that it is never replaced.
func withNotes(cells, base []*notebook.Cell) (trios []*trio) {
	isIntact := func(offer *notebook.Cell) bool {
		return isOffer(offer) && slices.ContainsFunc(base, func(given *notebook.Cell) bool {
			return strings.TrimSpace(offerOf(given).Source) == strings.TrimSpace(offer.Source)
		})
	}
	var notes []*notebook.Cell
	for i := 0; i < len(cells); i++ {
		switch rest := cells[i:]; {
		case len(rest) > 3 && rest[0].Source == oldTheirLabel && rest[2].Source == oldMyLabel && isIntact(offerOf(rest[1])):
			notes = append(notes, offerOf(rest[1]))
			i += 2
		case len(rest) > 1 && (isIntact(rest[0]) || isAside(rest[0])):
			notes = append(notes, rest[0])
		default:
			trios, notes = append(trios, &trio{Mine: rest[0], Notes: notes}), nil
		}
	}
	return trios
}

// noteDoubts puts a note on the work that the lecturer's changes have left without a sure question, and
// counts the notes. A question that is gone stays above the work that was done for it.
func (d *draft) noteDoubts(myOrder []*trio) (count int) {
	var given *trio // the last cell that came from the lecturer, to which the student's own cells belong
	byBase, isQuoted := d.byBase(), map[*notebook.Cell]bool{}
	for _, t := range myOrder {
		if t.Base != nil || t.isEarlierQuestion() {
			given = byBase[t.Base]
		}
		if !t.isWork() || given == nil || given.theirs != nil && (!given.isReworded || given.isConflict()) {
			continue
		}
		question := questionOf(given.Base, d.base.Cells)
		if given.theirs != nil {
			if len(question) > 0 && !isQuoted[question[len(question)-1]] {
				isQuoted[question[len(question)-1]] = true
				was := &notebook.Cell{Type: notebook.Markdown, Source: textOf(question)}
				t.Notes = slices.Insert(t.Notes, 0, noteWith(RewordedLabel, was))
				count++
			}
			continue
		}
		first := t
		for _, cell := range slices.Backward(question) {
			if above := byBase[cell]; above.theirs == nil && above.Mine != nil {
				above.isKept, first = true, above
			}
		}
		if (first != t || t == given) && !slices.ContainsFunc(first.Notes, isAside) {
			first.Notes = slices.Insert(first.Notes, 0, &notebook.Cell{Type: notebook.Markdown, Source: AsideLabel})
			count++
		}
	}
	return count
}

// questionOf returns the nearest run of prose at or above a cell, and the heading that it stands under.
func questionOf(cell *notebook.Cell, cells []*notebook.Cell) (question []*notebook.Cell) {
	isPastRun := false
	for _, above := range slices.Backward(cells[:slices.Index(cells, cell)+1]) {
		switch {
		case above.Type != notebook.Markdown:
			isPastRun = len(question) > 0
		case strings.HasPrefix(above.Source, "#"):
			return slices.Insert(question, 0, above)
		case !isPastRun:
			question = slices.Insert(question, 0, above)
		}
	}
	return question
}

func textOf(cells []*notebook.Cell) string {
	var sources []string
	for _, cell := range cells {
		sources = append(sources, cell.Source)
	}
	return strings.Join(sources, "\n\n")
}

// closeUp moves each question that is kept down to its work, since the cells between may now be elsewhere.
func closeUp(myOrder []*trio) {
	for start := len(myOrder) - 2; start >= 0; start-- {
		for i := start; i+1 < len(myOrder) && myOrder[i].isKept && !myOrder[i].isWork(); i++ {
			if next := myOrder[i+1]; next.isKept || next.isWork() {
				break
			}
			myOrder[i], myOrder[i+1] = myOrder[i+1], myOrder[i]
		}
	}
}
