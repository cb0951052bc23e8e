package compose

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/engine"
)

// A test's session is the student's notebook down to the test, with given code from the source, and with the
// names that spell.go gives.

// sourceBase is added to the numbers of the source's cells, to tell them from the student's.
const sourceBase = 1_000_000

func cellNumber(d *decl) int {
	if !d.student || d.isBorrowed {
		return sourceBase + d.cell + 1
	}
	return d.cell + 1
}

func byPlace(a, b *decl) int {
	if a.isBorrowed != b.isBorrowed && a.order == b.order && cellNumber(a) == cellNumber(b) {
		return map[bool]int{true: 1, false: -1}[a.isBorrowed]
	}
	return cmp.Or(cellNumber(a)-cellNumber(b), a.order-b.order)
}

// A sessionWriter writes the session of one test.
type sessionWriter struct{ *scope }

func (s *scope) session(needed set) []engine.Cell {
	w := &sessionWriter{s}
	s.test.pieces = map[*decl]piece{}
	for _, d := range slices.Concat(s.above, s.student.decls, s.source.decls) {
		if d.isStep || w.counts(d, needed) {
			w.write(d)
		}
	}
	for size := 0; size < len(s.test.pieces); { // the student's own copies of given code may need others
		size = len(s.test.pieces)
		for _, own := range slices.SortedFunc(maps.Values(s.borrowed), byPlace) {
			if !own.isStep {
				w.write(own)
			}
		}
	}
	w.write(s.test.body)
	return w.cells()
}

// counts reports whether a declaration has a place in the session.
func (w *sessionWriter) counts(d *decl, needed set) bool {
	switch {
	case !d.student:
		return needed[d] || d.cell < w.test.index && w.isGivenCell(d.cell)
	case !slices.ContainsFunc(d.keys, func(key string) bool { return !w.overruled(d, key) }):
		return false
	case d.cell >= w.test.position:
		return needed[d] || d.isInit() &&
			needed.any(func(other *decl) bool { return other.student && other.cell == d.cell })
	}
	written := w.theirs[d.keys[0]]
	// a leftover stub does not
	return !w.isStub(d) || written == nil || written == d || d.kind != token.FUNC && written.order > d.order
}

// cells puts what has been written in the order of Run All.
func (w *sessionWriter) cells() (cells []engine.Cell) {
	if len(w.student.scratchCells) > 0 { // which makes a kernel let unused variables pass
		cells = append(cells, engine.Cell{Source: "{}", Number: sourceBase + 1})
	}
	byCell, last := map[int][]*decl{}, []*decl{w.test.body}
	for _, d := range slices.SortedFunc(maps.Keys(w.test.pieces), byPlace) {
		switch {
		case d == w.test.body:
		case !d.student && d.cell == w.test.index && (d.isInit() || d.keys[0][0] == '_'):
			last = append(last, d)
		default:
			byCell[cellNumber(d)] = append(byCell[cellNumber(d)], d)
		}
	}
	add := func(number int) {
		if decls := byCell[number]; decls != nil {
			cells = append(cells, w.cell(decls)...)
		}
	}
	next := 0 // the first of the source's cells that has not had its turn
	addGiven := func(end int) {
		for ; next < min(end, w.test.index); next++ {
			if w.isGivenCell(next) {
				add(sourceBase + next + 1)
			}
		}
	}
	for i, origin := range w.work.Origins {
		if i < w.test.position && origin < next && w.isGivenCell(origin) && slices.Contains(w.work.Origins[:i], origin) {
			add(sourceBase + origin + 1) // a copy of a given cell runs it again
		}
		if addGiven(origin + 1); i == w.test.position {
			addGiven(w.test.index)
		}
		if removed := w.student.removed[i]; removed != nil && i < w.test.position {
			cells = append(cells, w.removal(removed))
		}
		add(i + 1)
	}
	addGiven(w.test.index)
	for i := range w.assignment.Cells {
		if i >= w.test.index || !w.isGivenCell(i) {
			add(sourceBase + i + 1)
		}
	}
	final := w.cell(last)[0]
	for _, d := range w.roots() {
		if d != w.test.body && d.kind == token.VAR && token.IsIdentifier(d.keys[0]) {
			final.Source += "_ = " + w.nameOf(d, d.keys[0]) + ";"
		}
	}
	final.Source += w.test.body.keys[0] + "();"
	final.Strict = w.test.isProgram
	return append(cells, final)
}

// removal returns a cell that forgets what the student has declared under some names, and nothing of the source's.
func (w *sessionWriter) removal(names []string) engine.Cell {
	source := "%rm"
	for _, name := range names {
		if !strings.Contains(name, mark) && !strings.Contains(name, cellpos.Mark) {
			source += " " + name + mark
			if !w.trustedNames[strings.Replace(strings.TrimPrefix(name, "*"), "~", ".", 1)] {
				source += " " + name
			}
		}
	}
	return engine.Cell{Source: source}
}

// poison is a name that nothing declares. It stands in for what has been left out of a cell that does not compile.
const poison = "brokenCell" + harnessMark

// hasFailed reports whether one of the student's cells is known not to compile.
func (s *scope) hasFailed(cell int) bool {
	isAtFault := func(d *decl) bool { return d.cell == cell && s.isBroken(d) && !s.test.refused[d] }
	return s.test.failedCells[cell] || slices.ContainsFunc(s.student.decls, isAtFault) ||
		slices.ContainsFunc(s.student.steps, isAtFault)
}

// cell writes declarations and steps on the lines that they have in their own cell.
func (w *sessionWriter) cell(decls []*decl) []engine.Cell {
	first := decls[0]
	cell, own := engine.Cell{Number: cellNumber(first), Given: cellNumber(first) > sourceBase}, []*decl(nil)
	var source strings.Builder
	line, copies := 1, ""
	for _, d := range decls {
		imports := w.test.pieces[d].imports
		for _, alias := range slices.Sorted(maps.Keys(imports)) {
			fmt.Fprintf(&source, "import %s %q;", alias, imports[alias])
		}
	}
	for _, d := range decls {
		if d.isBorrowed && !first.student {
			own = append(own, d)
			continue
		}
		// The space keeps a line that starts with ! from being a shell line.
		source.WriteString(strings.Repeat("\n", max(0, d.line-line)) + " " + w.test.pieces[d].text + ";")
		line = max(d.line, line) + strings.Count(w.test.pieces[d].text, "\n")
		if d.isStep && !d.student {
			copies += w.copiesAfter(d)
		}
	}
	code := &w.student
	if cell.Given {
		code = &w.source
	}
	if code.scratchCells[first.cell] && !w.inTest(first) && (cell.Given || first.cell < w.test.position) {
		source.WriteString("{};") // it stays a scratch cell, whatever has been left out
	}
	if !cell.Given && first.cell < w.test.position && w.hasFailed(first.cell) {
		source.WriteString("const _ = " + poison + ";")
	}
	cell.Source = source.String()
	cells := []engine.Cell{cell}
	if own != nil {
		cells = append(cells, w.cell(own)...)
	}
	if copies != "" {
		cells = append(cells, engine.Cell{Source: copies, Number: cell.Number, Given: true})
	}
	return cells
}

// copiesAfter gives the student their own copies of the tests' variables that a given step may have set.
func (w *sessionWriter) copiesAfter(step *decl) (source string) {
	var names []string
	for _, r := range step.refs {
		names = append(names, r.name)
	}
	for d := range w.reach(step) {
		names = append(names, d.keys...)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if given := w.given[name]; given != nil && given.kind == token.VAR && w.borrowed[given] != nil && given.cell <= step.cell && !step.isMain {
			source += fmt.Sprintf("%s := %s;", name+mark, name)
		}
	}
	return source
}
