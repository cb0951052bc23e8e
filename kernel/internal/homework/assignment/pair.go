package assignment

import (
	"regexp"
	"slices"
	"strings"
)

// A Successor says what became of a question in another version of the source.
type Successor struct {
	Name string // or "" if it was removed
	Sure bool   // else Name is a guess, and "" is none
	// Candidates are the questions that it may have become, if that is not sure.
	Candidates []string
}

// Pair finds the successor of each old question among the next ones. It is sure of one that
//
//   - has the same texts, and the same name unless those texts are its alone;
//   - is far more like it than any other is, and has its name or differs in only one text.
//
// It is also sure that a question was removed, if none is left that it could have become.
// Likeness goes only by what sets a question apart from the others, since many begin "Prove that".
func Pair(old, next []Question) []Successor {
	p := pairing{old: old, next: next, found: make([]Successor, len(old)), taken: make([]bool, len(next))}
	p.take(p.isSame, true)
	p.compareTheRest()
	for p.take(p.isEdited, true) { // each pair that is taken is one rival fewer
	}
	for i, q := range old {
		if p.found[i].Sure {
			continue
		}
		for j, other := range next {
			if !p.taken[j] && (other.IsTest == q.IsTest || other.Name == q.Name) {
				p.found[i].Candidates = append(p.found[i].Candidates, other.Name)
			}
		}
		p.found[i].Sure = p.found[i].Candidates == nil
	}
	p.take(p.isLikely, false)
	return p.found
}

type pairing struct {
	old, next []Question
	found     []Successor // for each old question
	taken     []bool      // for each next one
	likeness  [][]float64 // from 0 to 1, of the pairs that are not the same
}

// take pairs the questions that are left and that fit, and reports whether there were any.
func (p *pairing) take(fits func(i, j int) bool, sure bool) (took bool) {
	for i := range p.old {
		for j, q := range p.next {
			if p.found[i].Name == "" && !p.taken[j] && fits(i, j) {
				p.found[i].Name, p.found[i].Sure, p.taken[j], took = q.Name, sure, true, true
			}
		}
	}
	return took
}

// The texts of a question.
const (
	inHeading = iota
	inAbove
	inGiven
	inSolution
	texts
)

func (q Question) texts() [texts]string { return [...]string{q.Heading, q.Above, q.Given, q.Solution} }

// twins returns the names of the questions that have the texts of q.
func twins(all []Question, q Question) (names []string) {
	for _, other := range all {
		if other.IsTest == q.IsTest && other.texts() == q.texts() {
			names = append(names, other.Name)
		}
	}
	slices.Sort(names)
	return names
}

func (p *pairing) isSame(i, j int) bool {
	q, other := p.old[i], p.next[j]
	if q == (Question{Name: other.Name}) { // nothing is known of it but its name
		return true
	}
	if q.IsTest != other.IsTest || q.texts() != other.texts() {
		return false
	}
	before, after := twins(p.old, q), twins(p.next, q)
	isAlone := len(before) == 1 && len(after) == 1 && q.texts() != [texts]string{}
	return isAlone || q.Name == other.Name && slices.Equal(before, after)
}

// The least likeness at which a question is taken for reworded, if it has the same name; and at
// which it is guessed to be another, if it has not.
const (
	rewordedLikeness = 0.25
	renamedLikeness  = 0.5
)

func (p *pairing) isEdited(i, j int) bool {
	likeness := p.likeness[i][j]
	if likeness < rewordedLikeness || likeness < 2*p.bestRival(i, j) {
		return false
	}
	return p.old[i].Name == p.next[j].Name || p.differsInOneText(p.old[i], p.next[j])
}

func (p *pairing) isLikely(i, j int) bool {
	if p.old[i].Name == p.next[j].Name {
		return p.likeness[i][j] >= p.bestRival(i, j)
	}
	return p.likeness[i][j] >= renamedLikeness && p.likeness[i][j] > p.bestRival(i, j)
}

// bestRival returns the greatest likeness that either of two questions has to a third that is left.
func (p *pairing) bestRival(i, j int) (best float64) {
	for other := range p.old {
		if other != i && p.found[other].Name == "" {
			best = max(best, p.likeness[other][j])
		}
	}
	for other := range p.next {
		if other != j && !p.taken[other] {
			best = max(best, p.likeness[i][other])
		}
	}
	return best
}

// tellingWords is how long a text must be to show that two questions are one: "b" or "TODO" does not.
const tellingWords = 4

// differsInOneText also wants one of the other texts to be telling. A text further from the answer
// than a changed question does not count: it may just introduce whatever stands below it.
func (p *pairing) differsInOneText(q, other Question) bool {
	differing, isTold := 0, false
	for part, text := range q.texts() {
		if text != other.texts()[part] {
			differing, isTold = differing+1, isTold && part == inSolution
			continue
		}
		isLong := len(wordsIn(text)) >= tellingWords
		isTold = isTold || part != inHeading && isLong && !p.isShared(q.IsTest, part, text)
	}
	return differing == 1 && isTold
}

// isShared reports whether two questions of one version have a text.
func (p *pairing) isShared(isTest bool, part int, text string) bool {
	return slices.ContainsFunc([][]Question{p.old, p.next}, func(all []Question) bool {
		has := func(q Question) bool { return q.IsTest == isTest && q.texts()[part] == text }
		first := slices.IndexFunc(all, has)
		return first >= 0 && slices.ContainsFunc(all[first+1:], has)
	})
}

var word = regexp.MustCompile(`[\pL\pN]+`)

// wordsIn returns each once.
func wordsIn(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(word.FindAllString(strings.ToLower(text), -1))))
}

// ownWords returns the words of each question's texts, without those that two questions of one
// version have in the same text.
func (p *pairing) ownWords() map[Question][texts][]string {
	type use struct {
		isTest bool
		part   int
		word   string
	}
	shared, own := map[use]bool{}, map[Question][texts][]string{}
	for _, all := range [][]Question{p.old, p.next} {
		seen := map[use]bool{}
		for _, q := range all {
			for part, text := range q.texts() {
				for _, w := range wordsIn(text) {
					u := use{q.IsTest, part, w}
					shared[u], seen[u] = shared[u] || seen[u], true
				}
			}
		}
	}
	for _, q := range slices.Concat(p.old, p.next) {
		var words [texts][]string
		for part, text := range q.texts() {
			words[part] = slices.DeleteFunc(wordsIn(text), func(w string) bool {
				return shared[use{q.IsTest, part, w}]
			})
		}
		own[q] = words
	}
	return own
}

// compareTheRest sets each likeness to the mean, over the texts, of the share of their own words
// that two questions have in common.
func (p *pairing) compareTheRest() {
	if !slices.Contains(p.taken, false) {
		return
	}
	own := p.ownWords()
	for _, q := range p.old {
		row := make([]float64, len(p.next))
		for j, other := range p.next {
			if q.IsTest != other.IsTest && q.Name != other.Name {
				continue
			}
			sum, counted := 0.0, 0.0
			for part, text := range q.texts() {
				words := slices.Concat(own[q][part], own[other][part])
				distinct := len(slices.Compact(slices.Sorted(slices.Values(words))))
				switch {
				case text == other.texts()[part] && text != "" && !p.isShared(q.IsTest, part, text):
					sum, counted = sum+1, counted+1
				case len(words) > 0:
					sum, counted = sum+2*float64(len(words)-distinct)/float64(len(words)), counted+1
				}
			}
			row[j] = sum / max(counted, 1)
		}
		p.likeness = append(p.likeness, row)
	}
}
