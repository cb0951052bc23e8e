package match

// question returns the index of the nearest question above a cell, or -1.
func question(cells []reading, i int) int {
	i--
	for i >= 0 && !cells[i].asks {
		i--
	}
	return i
}

// pairSections aligns the cells at the top, and those below each question that has a pair.
func (m *matcher) pairSections() {
	opens := func(i int) bool { return i >= 0 && m.pair[i] >= 0 && m.from[i].asks && m.to[m.pair[i]].asks }
	var sections [][4]int
	add := func(i, j int) {
		endI, endJ := i, j
		for endI < len(m.from) && !opens(endI) {
			endI++
		}
		for endJ < len(m.to) && !opens(m.back[endJ]) {
			endJ++
		}
		sections = append(sections, [4]int{i, endI, j, endJ})
	}
	add(0, 0)
	for i := range m.from {
		if opens(i) {
			add(i+1, m.pair[i]+1)
		}
	}
	for _, s := range sections {
		// The cells directly under the question choose before those under a later one that has no pair.
		start, cut, next := s[0], s[0], s[2]
		for cut < s[1] && (m.from[cut].isLike || !m.from[cut].asks) {
			cut++
		}
		m.align(start, cut, next, s[3])
		for _, j := range m.pair[start:cut] {
			if j < s[3] {
				next = max(next, j+1)
			}
		}
		m.align(cut, s[1], next, s[3])
	}
}

// align pairs the cells of two ranges in order, so that their fits add up to the most. Of two equal fits it takes
// the earlier.
func (m *matcher) align(startI, endI, startJ, endJ int) {
	rows, columns := endI-startI, endJ-startJ
	if rows*columns > mostComparisons {
		m.align(startI, startI+rows/2, startJ, startJ+columns/2)
		m.align(startI+rows/2, endI, startJ+columns/2, endJ)
		return
	}
	best := make([][]int, rows+1) // the most that the cells from these two on can score
	best[rows] = make([]int, columns+1)
	for r := rows - 1; r >= 0; r-- {
		best[r] = make([]int, columns+1)
		for c := columns - 1; c >= 0; c-- {
			best[r][c] = max(best[r+1][c], best[r][c+1], best[r+1][c+1]+m.fit(startI+r, startJ+c))
		}
	}
	for r, c := 0, 0; r < rows && c < columns; {
		i, j := startI+r, startJ+c
		fit := m.fit(i, j)
		switch {
		case fit >= 0 && best[r][c] == best[r+1][c+1]+fit:
			if m.areFree(i, j) {
				m.join(i, j, byPlace)
			}
			r, c = r+1, c+1
		case best[r][c] == best[r][c+1]:
			c++
		default:
			r++
		}
	}
}

// fit is below 0 for cells that cannot be a pair. Two different questions can be one, but must draw no stub to them.
func (m *matcher) fit(i, j int) int {
	a, b := m.from[i], m.to[j]
	switch {
	case m.pair[i] == j:
		return 4
	case !m.areFree(i, j) || a.Kind != b.Kind || a.isHeading != b.isHeading:
		return -1
	case a.Text == b.Text:
		return 4
	case m.isSameText(i, j):
		return 3
	case a.asks:
		return 0
	}
	return 2
}

// judge says how far each pair can be trusted. It goes from the top, since a cell may depend on the question above.
func (m *matcher) judge() []Pair {
	pairs := make([]Pair, len(m.from))
	for i, j := range m.pair {
		pairs[i].To = j
		if j < 0 {
			continue
		}
		a, b := m.from[i], m.to[j]
		isSame := m.isSameText(i, j)
		certainty := Guess
		switch {
		case m.signs[i] == byHint:
			certainty = Reworded
		case m.signs[i] == byText || !a.isLike && !b.isLike && (isSame || a.title != "" && a.title == b.title):
			certainty = Sure
		case a.asks && !isSame:
			if isAloneUnderHeading(m.from, i) && isAloneUnderHeading(m.to, j) && m.pair[i-1] == j-1 {
				certainty = min(pairs[i-1].Certainty, Reworded)
			}
		case m.signs[i] == byLabel || !m.hasRival(i, j):
			certainty = m.underSameQuestion(i, j, pairs)
		}
		if m.signs[i] == byLabel {
			certainty = max(certainty, Reworded)
		}
		pairs[i].Certainty, pairs[i].Alike = certainty, isSame
	}
	return pairs
}

// isAloneUnderHeading reports whether a paragraph is all that is asked under a heading, which therefore names it.
func isAloneUnderHeading(cells []reading, i int) bool {
	next := i + 1
	for next < len(cells) && !cells[next].asks {
		next++
	}
	isLast := next == len(cells) || cells[next].isHeading
	return goesOn(cells, i) && cells[i-1].isHeading && !cells[i-1].isLike && isLast
}

// asksNothingNew reports whether a cell of to only looks like a question. It is an answer in words, or a new
// paragraph such as a hint: one that is no heading, and follows no other stub.
func (m *matcher) asksNothingNew(j int) bool {
	if m.back[j] >= 0 {
		return !m.from[m.back[j]].asks
	}
	return !m.to[j].isHeading && (j == 0 || !m.to[j-1].isBlank())
}

func (m *matcher) underSameQuestion(i, j int, pairs []Pair) Certainty {
	was, is := question(m.from, i), question(m.to, j)
	for is >= 0 && m.asksNothingNew(is) {
		is = question(m.to, is)
	}
	switch {
	case was < 0 && is < 0:
		return Sure
	case was < 0 || is < 0 || m.pair[was] != is:
		return Guess
	}
	return pairs[was].Certainty
}

// goesOn reports whether a paragraph may be only the end of a question, such as a hint.
func goesOn(cells []reading, i int) bool {
	return i > 0 && cells[i].asks && !cells[i].isHeading && !cells[i].isNumbered && cells[i-1].asks
}

func isBeforeBlank(cells []reading, i int) bool {
	return i >= 0 && i+1 < len(cells) && cells[i+1].isBlank()
}

// checkHints looks again at each paired paragraph above a stub, if what stands above it is not what did.
// A hint that has passed to another exercise must not take the stub with it.
func (m *matcher) checkHints() {
	for i, j := range m.pair {
		if !isBeforeBlank(m.from, i) {
			continue
		}
		was, is := i, j
		for goesOn(m.from, was) && goesOn(m.to, is) && m.readAlike(was-1, is-1) {
			was, is = was-1, is-1
		}
		if !goesOn(m.from, was) || !goesOn(m.to, is) {
			continue
		}
		isShort := len(m.from[i].words) <= wordsInHint
		hasNewStart := m.areFree(was-1, is-1) || m.pair[was-1] == is-1
		if hasNewStart && (isShort || m.from[i].gist != m.to[j].gist) {
			m.signs[i] = byHint
		} else if isShort || isBeforeBlank(m.to, m.pair[was-1]) || isBeforeBlank(m.from, m.back[is-1]) {
			m.pair[i], m.back[j] = -1, -1
		}
	}
}

func (m *matcher) readAlike(i, j int) bool {
	return m.from[i].gist == m.to[j].gist || m.pair[i] == j && (m.signs[i] == byText || m.isSameText(i, j))
}

func (m *matcher) isSameText(i, j int) bool {
	alike, _ := resemble(m.from[i], m.to[j])
	return alike || m.from[i].Text == m.to[j].Text
}

// hasRival reports whether a like cell could be another one under its question. Then both its neighbours must vouch
// for it, since a stub may belong to the code above it or to the test below.
func (m *matcher) hasRival(i, j int) bool {
	if !m.from[i].isBlank() || !hasTwinNear(m.from, i) && !hasTwinNear(m.to, j) {
		return false
	}
	followsSame := i == 0 && j == 0 || i > 0 && j > 0 && m.pair[i-1] == j-1
	precedesSame := i+1 == len(m.from) || m.from[i+1].asks || m.pair[i+1] == j+1
	return !followsSame || !precedesSame
}

// hasTwinNear reports whether another cell under the same question has the same text.
func hasTwinNear(cells []reading, i int) bool {
	for k := question(cells, i) + 1; k < len(cells) && !cells[k].asks; k++ {
		if k != i && cells[k].gist == cells[i].gist {
			return true
		}
	}
	return false
}
