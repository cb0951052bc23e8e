package match

import (
	"regexp"
	"strings"
)

// A Cell is what Cells knows of a cell, or of anything else with a text. Its JSON form is for the page.
type Cell struct {
	Kind string `json:"kind"`           // Prose, or any other word. Text and place pair only cells of one kind.
	Name string `json:"name,omitempty"` // what a homework calls it
	ID   string `json:"id,omitempty"`
	Text string `json:"text"`
}

// Prose is the Kind of a cell of Markdown.
const Prose = "markdown"

var (
	word = regexp.MustCompile(`[\pL\pN]+`)
	// numbering matches the start of "## Exercise 3: …" or "2. …", which changes when an exercise is inserted above.
	numbering = regexp.MustCompile(`^(?:[#*_/ ]*(?:\pL+ )?\d+(?:\.\d+)*(?:[.):*]| *\n| *$| [-–—(])|#+ \d+(?:\.\d+)* )`)
	// hidden matches what a reader does not see, such as the line that gives an answer its name and points.
	hidden      = regexp.MustCompile(`<!--.*?-->`)
	placeholder = regexp.MustCompile(`^(?:your|code|answer|solution|proof|write|goes|here|todo|panic|not|implemented)$`)
	codeLine    = regexp.MustCompile(`(?m)^[ \t]*[^\s/%]`)
)

const (
	mostWords      = 2000 // of a cell that are compared
	wordsInHint    = 8    // the most that a paragraph has which could end any question
	wordsInComment = 4    // the most that a bare comment has, such as "// your code", in any language
)

// A reading is a cell with all that its own version says about it.
type reading struct {
	Cell
	gist       string          // its kind and its text, without spacing and numbering
	title      string          // its first line without numbering, if that is a heading
	words      map[string]bool // true for those that set it apart: no other passage has them
	isHeading  bool
	isNumbered bool
	isLike     bool // its text does not say which cell it is: it is a stub, a bare number, or there twice
	asks       bool // it is, or could be, a question for the cells below
}

// isBlank reports whether the cell is only a place for an answer.
func (r reading) isBlank() bool { return r.isLike && !r.asks }

func read(cells []Cell) []reading {
	readings := make([]reading, len(cells))
	gists, names := map[string]int{}, map[string]int{}
	// A passage is a cell of code, or a heading with the prose below it, which may repeat its words.
	passage, lastPassage, passages := 0, map[string]int{}, map[string]int{}
	for i, cell := range cells {
		r := &readings[i]
		r.Cell, r.Text = cell, strings.TrimSpace(hidden.ReplaceAllString(cell.Text, ""))
		bare := numbering.ReplaceAllString(r.Text, "\n")
		r.isNumbered = bare != r.Text
		r.gist = r.Kind + " " + strings.Join(strings.Fields(bare), " ")
		r.isHeading = r.Kind == Prose && strings.HasPrefix(r.Text, "#")
		if r.isHeading {
			line, _, _ := strings.Cut(r.Text, "\n")
			r.title = strings.Join(word.FindAllString(numbering.ReplaceAllString(line, ""), -1), " ")
		}
		if r.Kind != Prose || r.isHeading || r.isNumbered || i == 0 || cells[i-1].Kind != Prose {
			passage++
		}
		r.words = map[string]bool{}
		for _, w := range word.FindAllString(strings.ToLower(bare), mostWords) {
			r.words[w] = false
			if lastPassage[w] != passage {
				lastPassage[w] = passage
				passages[w]++
			}
		}
		gists[r.gist]++
		names[stem(r.Name)]++
	}
	for i := range readings {
		r := &readings[i]
		isStub := true
		for w := range r.words {
			r.words[w] = passages[w] == 1
			isStub = isStub && placeholder.MatchString(w)
		}
		isComment := r.Kind != Prose && !codeLine.MatchString(r.Text)
		isStub = isStub || isComment && len(r.words) <= wordsInComment
		r.isLike = isStub || gists[r.gist] > 1
		r.asks = r.isHeading || r.Kind == Prose && !isStub || isComment && !r.isLike
		if stem(r.Name) == "answer" || names[stem(r.Name)] > 1 {
			r.Name = ""
		}
	}
	return readings
}

// stem takes off what "assign" adds to a name that is taken: answer, answer_ and answer__ only count like cells.
func stem(name string) string { return strings.TrimRight(name, "_") }

// resemble reports whether one text is an edit of the other. Exercises are often made from one pattern, so it is
// not enough that most words stay: for each word that is exchanged, two must stay that set the cell apart.
// It also counts those.
func resemble(a, b reading) (alike bool, telling int) {
	shared := 0
	for w, setsApart := range a.words {
		if _, stays := b.words[w]; !stays {
			continue
		}
		shared++
		if setsApart && b.words[w] {
			telling++
		}
	}
	fewer, more := min(len(a.words), len(b.words)), max(len(a.words), len(b.words))
	sharesMost := shared > 0 && 3*shared >= max(2*fewer, more)
	return a.Kind == b.Kind && sharesMost && 2*(fewer-shared) <= telling, telling
}
