// Package match tells which cell of one version of a notebook is which cell of another.
//
// No one sign will do. Scripts have no ids, and made-up ids and names pass from one "// your code" to the next when
// an exercise is inserted. So cells are paired in this order:
//
//  1. by name, and then by id, unless a trial without them shows that one has passed to another cell;
//  2. by a text, or a heading, that only one cell has on each side, whatever its number;
//  3. by a text that resembles that of only one cell;
//  4. by their places below a question that is paired.
//
// Each pair is then judged: a cell that does not speak for itself is only as certain as the question above it.
//
// A page cannot run Go before it shows a student's work, so web/live/page/match.js takes the same steps. A test
// holds the two to the same answers.
package match

// A Certainty says how far a pair can be trusted.
type Certainty int

// The certainties, in rising order.
const (
	None     Certainty = iota // the cell has no pair
	Guess                     // it is in the same place, but perhaps under another question
	Reworded                  // a name, an id, a heading or a last line holds, but its question reads differently
	Sure
)

// A Pair is what has become of a cell.
type Pair struct {
	To        int       `json:"to"` // its index in the other version, or -1
	Certainty Certainty `json:"certainty"`
	Alike     bool      `json:"alike"` // its text is the same, or an edit of what it was
}

// mostComparisons bounds each step that compares every cell with every other.
const mostComparisons = 1_000_000

// A sign is what paired two cells.
type sign int

const (
	byPlace sign = iota
	byLabel
	byText
	byHint // a short or edited text, at the end of a question whose start is new
)

type matcher struct {
	from, to   []reading
	pair, back []int // indexes in to and in from, or -1
	signs      []sign
}

// A key gives what two cells must share. An empty one pairs nothing.
type key func(reading) string

func name(r reading) string { return r.Name }
func id(r reading) string   { return r.ID }

// Cells returns a Pair for each cell of from.
func Cells(from, to []Cell) []Pair {
	a, b := read(from), read(to)
	trial := run(a, b, false, false)
	pairs := trial.judge()
	return run(a, b, !trial.hasPassedOn(name, pairs), !trial.hasPassedOn(id, pairs)).judge()
}

func run(from, to []reading, useNames, useIDs bool) *matcher {
	m := &matcher{from, to, unpaired(len(from)), unpaired(len(to)), make([]sign, len(from))}
	if useNames {
		m.pairBy(name, byLabel, func(_, _ reading) bool { return true })
	}
	if useIDs { // an id that is made from the text says no more than the text
		m.pairBy(id, byLabel, func(a, b reading) bool { return a.gist != b.gist || !a.isLike && !b.isLike })
	}
	areDistinct := func(a, b reading) bool { return !a.isLike && !b.isLike }
	m.pairBy(func(r reading) string { return r.gist }, byText, areDistinct)
	m.pairResembling()
	m.pairBy(func(r reading) string { return r.title }, byText, areDistinct)
	m.pairHeadings()
	m.checkHints()
	m.pairSections()
	return m
}

func unpaired(count int) []int {
	indexes := make([]int, count)
	for i := range indexes {
		indexes[i] = -1
	}
	return indexes
}

func (m *matcher) join(i, j int, by sign) { m.pair[i], m.back[j], m.signs[i] = j, i, by }

func (m *matcher) areFree(i, j int) bool { return m.pair[i] < 0 && m.back[j] < 0 }

// owners returns the index of each cell that alone has its key.
func owners(cells []reading, keyOf key) map[string]int {
	owner, seen := map[string]int{}, map[string]bool{"": true}
	for i, cell := range cells {
		k := keyOf(cell)
		if seen[k] {
			delete(owner, k)
		} else {
			owner[k], seen[k] = i, true
		}
	}
	return owner
}

func (m *matcher) pairBy(keyOf key, by sign, allows func(a, b reading) bool) {
	there := owners(m.to, keyOf)
	for k, i := range owners(m.from, keyOf) {
		if j, ok := there[k]; ok && m.areFree(i, j) && allows(m.from[i], m.to[j]) {
			m.join(i, j, by)
		}
	}
}

// hasPassedOn reports whether a label is now on another cell than the one that had it.
func (m *matcher) hasPassedOn(label key, pairs []Pair) bool {
	here, there := owners(m.from, label), owners(m.to, label)
	for i, p := range pairs {
		if p.Certainty != Sure || label(m.from[i]) == label(m.to[p.To]) {
			continue
		}
		// Among the edited cells under one question, a label knows better than a place.
		isSame := m.from[i].gist == m.to[p.To].gist
		j, isOnAnother := there[label(m.from[i])]
		h, wasOnAnother := here[label(m.to[p.To])]
		if isOnAnother && (isSame || question(m.to, j) != question(m.to, p.To)) ||
			wasOnAnother && (isSame || question(m.from, h) != question(m.from, i)) {
			return true
		}
	}
	return false
}

func (m *matcher) pairResembling() {
	left := func(cells []reading, partners []int) (indexes []int) {
		for i, cell := range cells {
			if partners[i] < 0 && !cell.isLike {
				indexes = append(indexes, i)
			}
		}
		return indexes
	}
	here, there := left(m.from, m.pair), left(m.to, m.back)
	if len(here)*len(there) > mostComparisons {
		return
	}
	candidates, suitors := map[int][]int{}, map[int]int{}
	for _, i := range here {
		for _, j := range there {
			if alike, telling := resemble(m.from[i], m.to[j]); alike && telling > 0 {
				candidates[i] = append(candidates[i], j)
				suitors[j]++
			}
		}
	}
	for i, found := range candidates {
		if len(found) == 1 && suitors[found[0]] == 1 {
			m.join(i, found[0], byText)
		}
	}
}

// pairHeadings lets a heading such as "Exercise 2" go with the text below it, whatever its number is now.
func (m *matcher) pairHeadings() {
	for i := len(m.from) - 2; i >= 0; i-- {
		j := m.pair[i+1] - 1
		if j >= 0 && m.areFree(i, j) && m.from[i].isHeading && m.from[i].gist == m.to[j].gist {
			m.join(i, j, byText)
		}
	}
}
