package gradebook

import (
	"iter"
	"maps"
	"slices"
)

// cells holds text by student and column. A cell that is absent is empty.
type cells map[string]map[string]string

type place struct{ student, column string }

func (c cells) at(p place) string { return c[p.student][p.column] }

func (c cells) put(p place, value string) {
	if c[p.student] == nil {
		c[p.student] = map[string]string{}
	}
	c[p.student][p.column] = value
}

// all yields the cells in order.
func (c cells) all() iter.Seq2[place, string] {
	return func(yield func(place, string) bool) {
		for _, student := range slices.Sorted(maps.Keys(c)) {
			for _, column := range slices.Sorted(maps.Keys(c[student])) {
				if !yield(place{student, column}, c[student][column]) {
					return
				}
			}
		}
	}
}

func (c cells) apply(changes cells) cells {
	for student, row := range changes {
		for column, value := range row {
			c.put(place{student, column}, value)
		}
	}
	return c
}

// differsAt is a cost for [history.origin]: 1 for each cell that is unlike the version's.
func (c cells) differsAt(p place, value string, _ bool) int { return count(c.at(p) != value) }

// changesTo returns what must be applied to make the cells the next ones.
func (c cells) changesTo(next cells) cells {
	changes := cells{}
	for _, side := range []cells{c, next} {
		for student, row := range side {
			for column := range row {
				if p := (place{student, column}); c.at(p) != next.at(p) {
					changes.put(p, next.at(p))
				}
			}
		}
	}
	return changes
}

func (c cells) renamed(rename func(string) string) cells {
	next := cells{}
	for p, value := range c.all() {
		if p.student = rename(p.student); value != "" || next.at(p) == "" {
			next.put(p, value)
		}
	}
	return next
}

// A history is the versions in which a sheet was written, oldest first. A spreadsheet that stays
// open saves an old version over the latest; the history tells what was typed from what is stale.
type history []version

type version struct {
	Changes cells `json:"changes,omitempty"` // from the version before
	// Typed is what has been typed into a copy of this version so far. The copy may still be open.
	Typed cells `json:"typed,omitempty"`
	// Renamings is how many there had been when a version of grades.csv was written. The versions of
	// marks.csv are renamed themselves.
	Renamings int `json:"renamings,omitempty"`
}

// longestHistory bounds the rows that a history's changes hold.
const longestHistory = 50_000

// written returns the cells of a version.
func (h history) written(index int) cells {
	c := cells{}
	for _, v := range h[:index+1] {
		c.apply(v.Changes)
	}
	return c
}

func (h history) latest() cells { return h.written(len(h) - 1) }

// mapped returns the history with all its cells changed.
func (h history) mapped(change func(cells) cells) history {
	h = slices.Clone(h)
	for i, v := range h {
		if h[i].Changes = change(v.Changes); v.Typed != nil {
			h[i].Typed = change(v.Typed)
		}
	}
	return h
}

// add notes that a version was written.
func (h history) add(next cells, renamings int) history {
	changes := h.latest().changesTo(next)
	if len(changes) == 0 && len(h) > 0 && h[len(h)-1].Typed == nil && h[len(h)-1].Renamings == renamings {
		return h
	}
	h = append(h, version{Changes: changes, Renamings: renamings})
	for i, rows := len(h)-1, 0; i > 0; i-- {
		if rows += len(h[i].Changes) + 1; rows > longestHistory {
			return append(history{{h.written(i), h[i].Typed, h[i].Renamings}}, h[i+1:]...)
		}
	}
	return h
}

// origin returns the version that a saved sheet was made from: the one most like it, as written or
// as last saved. cost says how unlike the sheet a cell with some value is. Of equals the latest is
// taken, or with preferTyped one that has been typed into. Of two sheets, the one with the smaller least is nearer.
func (h history) origin(cost func(p place, value string, isTyped bool) int, preferTyped bool) (index, least int) {
	current, distance := cells{}, 0
	shift := func(changes cells, isTyped bool) (by int) {
		for student, row := range changes {
			for column, value := range row {
				p := place{student, column}
				by += 2 * (cost(p, value, isTyped) - cost(p, current.at(p), false)) // doubled, to leave room for the preference
			}
		}
		return by
	}
	for i, v := range h {
		distance += shift(v.Changes, false)
		current.apply(v.Changes)
		nearest := min(distance, distance+shift(v.Typed, true)-count(preferTyped && v.Typed != nil))
		if i == 0 || nearest <= least {
			index, least = i, nearest
		}
	}
	return index, least
}

func (h history) noteTyped(index int, p place, value string) {
	if h[index].Typed == nil {
		h[index].Typed = cells{}
	}
	h[index].Typed.put(p, value)
}
