package handout

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"lectern/kernel/internal/match"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/testenv"
)

type outline struct {
	Name  string       `json:"name"`
	Cells []match.Cell `json:"cells"`

	exercises []*exercise // for each stub, by its place
}

// A visit is a reader's return, with edits from an earlier week, to the course as it is now.
type visit struct {
	Was  outline   `json:"was"`
	Book []outline `json:"book"`

	term    *term
	inDoubt map[*exercise]bool
}

type pageAnswer struct {
	Places []*struct {
		match.Pair
		Chapter string
	}
	Pairs [][]match.Pair
}

// askThePage also requires that the page pairs cells just as package match does.
func askThePage(t *testing.T, visits []visit) (answers []pageAnswer) {
	questions, err := json.Marshal(visits)
	must(t, err)
	cmd := exec.Command(testenv.Need(t, "node"), "testdata/places.mjs")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(questions), os.Stderr
	out, err := cmd.Output()
	must(t, err)
	must(t, json.Unmarshal(out, &answers))
	for i, v := range visits {
		for c, chapter := range v.Book {
			if diff := cmp.Diff(match.Cells(v.Was.Cells, chapter.Cells), answers[i].Pairs[c]); diff != "" {
				t.Fatalf("from %q\nto %q\n(-Go +page):\n%s", v.Was.Cells, chapter.Cells, diff)
			}
		}
	}
	return answers
}

func (tm *term) book(t *testing.T) (book []outline) {
	for _, c := range tm.chapters {
		nb, err := notebook.Parse(tm.fileOf(c), []byte(tm.files(t)[tm.fileOf(c)]))
		must(t, err)
		o := outline{c.name, notebook.Outline(nb.Cells), make([]*exercise, len(nb.Cells))}
		for i, cell := range nb.Cells {
			if cell.Source == stub {
				o.exercises[i] = tm.askedAbove(nb.Cells, i)
			}
		}
		book = append(book, o)
	}
	return book
}

func TestInThePageEachAnswerStaysUnderItsQuestionToo(t *testing.T) {
	var visits []visit
	for seed := range *terms {
		tm := newTerm(seed)
		var earlier []outline
		for range weeks {
			earlier = append(earlier, tm.book(t)...)
			tm.nextWeek()
			book, inDoubt := tm.book(t), map[*exercise]bool{}
			for _, e := range tm.byTopic {
				inDoubt[e] = e.mayBeInDoubt
			}
			for _, was := range earlier {
				visits = append(visits, visit{was, book, tm, inDoubt})
			}
		}
	}
	stubs, followed := 0, 0
	for i, answer := range askThePage(t, visits) {
		v := visits[i]
		for at, e := range v.Was.exercises {
			if e == nil {
				continue
			}
			stubs++
			place := answer.Places[at]
			isSure := place != nil && place.Certainty == match.Sure // otherwise the page shows the old question too
			if isSure {
				followed++
				chapter := v.Book[slices.IndexFunc(v.Book, func(o outline) bool { return o.Name == place.Chapter })]
				if chapter.exercises[place.To] != e {
					t.Fatalf("%v: cell %d goes under another question, to %v\nfrom %q\nto %q",
						v.term, at, *place, v.Was.Cells, chapter.Cells)
				}
			} else if !v.inDoubt[e] {
				t.Fatalf("%v: cell %d is not followed: %v\nfrom %q\nto %q\n%q",
					v.term, at, place, v.Was.Cells, v.Book[0].Cells, v.Book[1].Cells)
			}
		}
	}
	t.Logf("%d of %d stubs followed", followed, stubs)
}

// The terms have only tidy notebooks, so this tries heaps of awkward cells.
func TestThePageAndGoPairAnyCellsAlike(t *testing.T) {
	texts := strings.Split("## Apples|## Apples\nGreen ones|## Exercise 1|## Exercise 2: Груши|2. Count them all|"+
		"Try a loop.|Try a short loop.|YOUR ANSWER HERE||"+
		"// your code|// TODO|// Count all the red apples|%%\nsum(a, b)|sum(a, b, c)|test(a)", "|")
	random := newTerm(0)
	heap := func() (o outline) {
		for range 1 + random.IntN(9) {
			at := random.IntN(len(texts))
			cell := match.Cell{Kind: "code", Text: texts[at]}
			if at < 9 {
				cell.Kind = match.Prose
			}
			cell.ID = []string{"", "", "a", "b", "c", "d"}[random.IntN(6)]
			cell.Name = []string{"", "", "", "", "q1", "q2", "q2_", "answer"}[random.IntN(8)]
			o.Cells = append(o.Cells, cell)
		}
		return o
	}
	var visits []visit
	for range 1500 {
		visits = append(visits, visit{Was: heap(), Book: []outline{heap()}})
	}
	askThePage(t, visits)
}
