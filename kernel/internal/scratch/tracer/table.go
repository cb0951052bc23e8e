package tracer

import (
	"fmt"
	"strings"

	"lectern/kernel/internal/scratch/protocol"
	"lectern/lib/scene"
)

// A table gives the rows that stand for a trace in a terminal and in print: a line that ran, and what it changed.
// A row is begun before its line runs, and the changes are added to it as they are seen.
type table struct {
	count  int
	rows   map[*call]int // the one that each call is in, from 1
	values map[*call]map[string]string
	last   *call // it took the step before
}

// entries returns what a step adds, each as a row's number, a cell, a line and words, with a form feed after it.
func (t *table) entries(e event, f, main *call, skipMaps bool) (entries string) {
	add := func(row int, at Site, words string) {
		if row > 0 && (words != "" || at.Line > 0) {
			entries += fmt.Sprint(row, " ", at.Cell, " ", at.Line, " ", strings.Join(strings.Fields(words), " "), "\f")
		}
	}
	begin := func(at Site, words string) {
		t.count++
		if t.rows[f] = 0; t.count <= protocol.TableRows {
			t.rows[f] = t.count
		}
		add(t.rows[f], at, words)
	}
	if t.rows == nil {
		t.rows, t.values, t.last = map[*call]int{}, map[*call]map[string]string{}, f
	}
	if e == atEnd && t.count > protocol.TableRows {
		clear(t.values)
		add(protocol.TableRows+1, Site{}, "… at the end: "+t.changes(main, skipMaps)+t.changes(f, skipMaps))
		return entries
	}
	row, hasBegun := t.rows[f]
	if row == 0 && t.count > protocol.TableRows {
		return ""
	}
	// Another goroutine's statement is the one that has just run. The cell's own changes come with its steps.
	if t.last.goroutine != f.goroutine && f != main {
		add(t.rows[t.last], Site{}, t.changes(main, skipMaps))
	}
	t.last = f
	changes := t.changes(f, skipMaps) + t.changes(main, skipMaps)
	switch {
	case hasBegun:
		add(row, Site{}, changes)
	case f != main:
		begin(Site{}, "call "+f.function+" "+changes)
	case changes != "":
		begin(Site{}, changes)
	}
	switch {
	case e == atPanic:
		add(row, Site{}, "panics")
	case e == atLine && f.goroutine.number > 0:
		begin(f.site, fmt.Sprintf("(goroutine %d)", f.goroutine.number+1))
	case e == atLine:
		begin(f.site, "")
	}
	return entries
}

func (t *table) changes(f *call, skipMaps bool) (changes string) {
	if t.values[f] == nil {
		t.values[f] = map[string]string{}
	}
	for _, v := range f.named(nil) {
		text := scene.Printer{Most: 40, Quotes: true, SkipMaps: skipMaps}.Sprint(v.Value)
		if t.values[f][v.Name] != text && !strings.Contains(text, "map[…]") {
			t.values[f][v.Name] = text
			changes += v.Name + "=" + text + " "
		}
	}
	return strings.NewReplacer(" returns=", " returns ").Replace(" " + changes)[1:]
}
