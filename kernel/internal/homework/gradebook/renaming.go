package gradebook

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/record"
	"lectern/kernel/internal/homework/sheet"
)

// A renaming is one change of the source that gave problems other names. A removed problem gets
// one such as "proof (removed)", under which its marks are kept.
//
// A sheet, a result or a tab of the marking page may be older than a renaming. Each is known by how
// many there had been, and is read through the later ones.
type renaming struct {
	Names map[string]string `json:"names"`
	// Header is how marks.csv began, up to the first column that this changed.
	Header []string `json:"header,omitempty"`
}

const removedTag = " (removed"

func isRemoved(name string) bool { return strings.Contains(name, removedTag) }

func columnOf(name string) string { return assignment.Cell{Name: name}.Column() }

// nameNow returns the name of a problem that had one after so many renamings.
func (s *state) nameNow(name string, since int) string {
	for _, r := range s.Renamings[min(max(since, 0), len(s.Renamings)):] {
		name = cmp.Or(r.Names[name], name)
	}
	return name
}

// columnsNow is nameNow for the columns of the sheets.
func (s *state) columnsNow(since int) func(column string) string {
	now := map[string]string{}
	for _, name := range s.renamed() {
		from, to := columnOf(name), columnOf(s.nameNow(name, since))
		now[from], now[commentOn(from)] = to, commentOn(to)
	}
	return func(column string) string { return cmp.Or(now[column], column) }
}

// renamed returns every name that a renaming has taken or given.
func (s *state) renamed() (names []string) {
	for _, r := range s.Renamings {
		names = slices.AppendSeq(slices.AppendSeq(names, maps.Keys(r.Names)), maps.Values(r.Names))
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// Renamings says how often problems have changed their names. A new record and an [Edit] carry it.
func (b *Book) Renamings() int { return len(b.state.Renamings) }

// withNamesNow returns a record with its problems named as they are now.
func (b *Book) withNamesNow(r *record.Record) *record.Record {
	if r.Renamings >= b.Renamings() {
		return r
	}
	return r.Renamed(func(name string) string { return b.state.nameNow(name, r.Renamings) })
}

// moved returns the cells under other columns. Where one meets a cell that has not moved, it wins.
func (c cells) moved(to func(column string) string) cells {
	next := cells{}
	for p, value := range c.all() {
		target := place{p.student, to(p.column)}
		if next.at(target) == "" || value != "" && target != p {
			next.put(target, value)
		}
	}
	return next
}

// updateHeadings gives the columns of marks.csv the names that their problems have now. It has the
// former ones if the source has just changed, or if a spreadsheet has had it open since before.
func (b *Book) updateHeadings() {
	names := b.ever.locate(b.table)
	for i, heading := range b.table.Header {
		if first := slices.Index(b.table.Header, heading); first < i && b.canJoin(first, i) {
			names[i] = names[first]
		}
	}
	since := b.renamingsOf(names)
	now := b.state.columnsNow(since)
	if first := slices.IndexFunc(names, func(name string) bool { return now(name) != name }); first >= 0 {
		if since < b.savedRenamings {
			b.note("%s has the problems' former names, and is read by those: close it, and open it again", b.table.Path)
		}
		if last := &b.state.Renamings[b.Renamings()-1]; since == b.Renamings()-1 && last.Header == nil {
			last.Header = slices.Clone(names[:first+1])
		}
	}
	for i, name := range names {
		if now(name) != name {
			names[i], b.table.Header[i], b.changed = now(name), now(name), true
		}
	}
	for i, name := range slices.Backward(names) {
		if first := slices.Index(names, name); name != "" && first < i {
			b.joinColumns(first, i, name)
		}
	}
}

// renamingsOf returns after how many renamings marks.csv was headed, given the names of its columns.
// A name may mean one problem before a renaming and another after it, so the marks below it decide:
// which reading is nearest to some version of the sheet?
func (b *Book) renamingsOf(names []string) int {
	if b.Renamings() == 0 {
		return 0
	}
	saved := cells{}
	for _, row := range b.table.Rows {
		for i, name := range names {
			if value, _ := b.ever.tidy(name, row.Cell(i)); value != "" && b.ever.kinds[name] != noMarks {
				saved.put(place{b.owner(row.Cell(b.table.StudentColumn())), name}, value)
			}
		}
	}
	distance := func(since int) int {
		read := saved.moved(b.state.columnsNow(since))
		_, least := b.state.Marks.origin(read.differsAt, false)
		return least
	}
	best := b.Renamings()
	for since, r := range slices.Backward(b.state.Renamings) {
		begins := r.Header != nil && slices.Equal(r.Header, names[:min(len(r.Header), len(names))])
		if !begins && since < b.savedRenamings {
			continue
		}
		if d, least := distance(since), distance(best); d < least || d == least && best == b.Renamings() {
			best = since
		}
	}
	return best
}

// canJoin reports whether no row of marks.csv has different things in two columns.
func (b *Book) canJoin(i, j int) bool {
	return !slices.ContainsFunc(b.table.Rows, func(r sheet.Row) bool {
		return r.Cell(i) != "" && r.Cell(j) != "" && r.Cell(i) != r.Cell(j)
	})
}

// joinColumns moves a column of marks.csv into an earlier one of the same name. Where they differ, both are kept.
func (b *Book) joinColumns(into, from int, name string) {
	t := b.table
	for i, row := range t.Rows {
		if from >= len(row.Cells) {
			continue
		}
		if kept, other := row.Cells[into], row.Cells[from]; kept == "" {
			row.Cells[into] = other
		} else if other != "" {
			row.Cells[into] = b.columns.both(name, kept, other)
		}
		t.Rows[i].Cells = slices.Delete(row.Cells, from, from+1)
	}
	t.Header, b.changed = slices.Delete(t.Header, from, from+1), true
}
