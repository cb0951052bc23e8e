package handout

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"lectern/kernel/internal/merge"
	"lectern/kernel/internal/notebook"
)

// A term is a course that its lecturer changes at random each week. It knows which exercise is which
// without looking at any text, so it shares nothing with what it tests.
type term struct {
	*rand.Rand
	format, style string
	chapters      []*chapter
	byTopic       map[string]*exercise // by every topic that an exercise has had
	count         int
}

type chapter struct {
	name, title string
	exercises   []*exercise
}

type exercise struct {
	id, topic, extra string
	hasHint          bool
	mayBeInDoubt     bool // it was removed, or rewritten past recognition
}

// formats are the ways in which cells come with or without ids and names.
var formats = []string{"converted", "script", "no ids", "jupyter", "ids by position", "assigned", "numbered names"}

// styles are the ways to ask a question: | parts its cells, and the number changes with its place.
var styles = []string{
	"## TOPIC",
	"## Exercise NUMBER|Count the TOPIC in the basket, and print how many there are.",
	"## NUMBER. TOPIC\n\nWrite a function that counts them.|Put your answer in the next cell.",
	"## TOPIC|Find the TOPIC in the basket, and then print how many there are of them.",
	"**Exercise NUMBER.** Count the TOPIC in the basket.",
}

const stub = "// your code"

var topicWord = regexp.MustCompile(`topic\d+`)

func newTerm(seed uint64) *term {
	tm := &term{Rand: rand.New(rand.NewPCG(seed, 25)), byTopic: map[string]*exercise{}}
	tm.format, tm.style = formats[int(seed)%len(formats)], styles[int(seed)%len(styles)]
	for range 2 {
		c := &chapter{name: tm.fresh("chapter"), title: tm.fresh("Title")}
		c.exercises = []*exercise{tm.newExercise(), tm.newExercise(), tm.newExercise()}
		tm.chapters = append(tm.chapters, c)
	}
	return tm
}

func (tm *term) String() string { return fmt.Sprintf("%s, %q", tm.format, tm.style) }

func (tm *term) fresh(word string) string {
	tm.count++
	return fmt.Sprint(word, tm.count)
}

func (tm *term) newExercise() *exercise {
	e := &exercise{id: tm.fresh("id"), topic: tm.fresh("topic")}
	tm.byTopic[e.topic] = e
	return e
}

func (tm *term) nextWeek() {
	for range 1 + tm.IntN(4) {
		c, other := tm.chapters[tm.IntN(2)], tm.chapters[tm.IntN(2)]
		at := tm.IntN(len(c.exercises))
		e := c.exercises[at]
		insert := func(e *exercise) {
			other.exercises = slices.Insert(other.exercises, tm.IntN(len(other.exercises)+1), e)
		}
		switch change := tm.IntN(10); {
		case change < 2 && len(c.exercises) > 2:
			c.exercises = slices.Delete(c.exercises, at, at+1)
			insert(e)
		case change == 2 && len(c.exercises) > 2:
			c.exercises, e.mayBeInDoubt = slices.Delete(c.exercises, at, at+1), true
		case change == 3:
			c.name = tm.fresh("chapter")
		case change == 4:
			e.extra = " again"
		case change == 5:
			e.topic, e.mayBeInDoubt = tm.fresh("topic"), true
			tm.byTopic[e.topic] = e
		case change == 6:
			e.hasHint = true
		default:
			insert(tm.newExercise())
		}
	}
}

func (tm *term) fileOf(c *chapter) string {
	if tm.format == "script" {
		return c.name + ".nb.go"
	}
	return c.name + ".ipynb"
}

func (tm *term) notebookOf(c *chapter) *notebook.Notebook {
	nb := &notebook.Notebook{}
	add := func(kind notebook.CellType, id, source string) *notebook.Cell {
		cell := &notebook.Cell{Type: kind, Source: source}
		switch tm.format {
		case "jupyter":
			cell.ID = id
		case "ids by position":
			cell.ID = fmt.Sprint("cell-", len(nb.Cells))
		case "no ids":
			nb.Other = notebook.Metadata{"nbformat_minor": json.RawMessage("4")}
		}
		nb.Cells = append(nb.Cells, cell)
		return cell
	}
	add(notebook.Markdown, c.title, "# "+c.title)
	for n, e := range c.exercises {
		question := strings.NewReplacer("TOPIC", e.topic+e.extra, "NUMBER", fmt.Sprint(n+1)).Replace(tm.style)
		for i, part := range strings.Split(question, "|") {
			add(notebook.Markdown, fmt.Sprint(e.id, "-", i), part)
		}
		if e.hasHint {
			add(notebook.Markdown, e.id+"-hint", "Hint: a loop will do.")
		}
		cell := add(notebook.Code, e.id, stub)
		names := map[string]string{"assigned": "answer" + strings.Repeat("_", n), "numbered names": fmt.Sprint("q", n+1)}
		if name := names[tm.format]; name != "" {
			cell.Metadata = notebook.Metadata{"nbgrader": fmt.Appendf(nil, `{"grade_id":%q}`, name)}
		}
	}
	return nb
}

func (tm *term) files(t *testing.T) tree {
	files := tree{IgnoreFile: "!*"}
	for _, c := range tm.chapters {
		data, err := notebook.Format(tm.fileOf(c), tm.notebookOf(c))
		must(t, err)
		files[tm.fileOf(c)] = string(data)
	}
	return files
}

// askedAbove returns the exercise that a reader would take a cell to belong to.
func (tm *term) askedAbove(cells []*notebook.Cell, at int) *exercise {
	for _, cell := range slices.Backward(cells[:at]) {
		if topic := topicWord.FindString(cell.Source); topic != "" {
			return tm.byTopic[topic]
		}
	}
	return nil
}

// answerSome types into some stubs, and into new cells of code or of prose beside some.
func (tm *term) answerSome(t *testing.T, dir string, answers map[string]*exercise) {
	for _, c := range tm.chapters {
		name := tm.fileOf(c)
		nb, err := notebook.Parse(name, []byte(contents(t, dir)[name]))
		must(t, err)
		for i, cell := range slices.Backward(nb.Cells) {
			if cell.Source != stub || tm.IntN(2) == 0 {
				continue
			}
			answer := tm.fresh("answer") + "()"
			answers[answer] = tm.askedAbove(nb.Cells, i)
			own := &notebook.Cell{Type: []notebook.CellType{notebook.Code, notebook.Markdown}[tm.IntN(2)], Source: answer}
			switch tm.IntN(6) {
			case 0:
				nb.Cells = slices.Insert(nb.Cells, i+tm.IntN(2), own)
			case 1:
				nb.Cells[i] = own
			case 2:
				cell.Source = tm.fresh("answer") + "()"
				answers[cell.Source] = answers[answer]
				nb.Cells = slices.Insert(nb.Cells, i+tm.IntN(2), own)
			default:
				cell.Source = answer
			}
		}
		data, err := notebook.Format(name, nb)
		must(t, err)
		write(t, dir, tree{name: string(data)})
	}
}

// checkAnswers returns how many answers have a note above them.
func (tm *term) checkAnswers(t *testing.T, dir string, answers map[string]*exercise) (noted int) {
	seen := map[string]int{}
	for name, text := range contents(t, dir) {
		nb, err := notebook.Parse(name, []byte(text))
		must(t, err)
		for i, cell := range nb.Cells {
			if strings.HasPrefix(cell.Source, merge.AsideLabel) || strings.HasPrefix(cell.Source, merge.RewordedLabel) {
				noted++
			}
			e := answers[cell.Source]
			if e == nil {
				continue
			}
			seen[cell.Source]++
			isHome := slices.ContainsFunc(tm.chapters, func(c *chapter) bool {
				return tm.fileOf(c) == name && slices.Contains(c.exercises, e)
			})
			asked := regexp.MustCompile(e.topic+`\b`).FindAllString(text, -1)
			isAskedOnce := len(asked) == strings.Count(tm.style, "TOPIC")
			if tm.askedAbove(nb.Cells, i) != e {
				t.Errorf("%s: %s was typed for %s, and is under another question", name, cell.Source, e.topic)
			} else if !e.mayBeInDoubt && (!isHome || !isAskedOnce) {
				t.Errorf("%s: %s did not follow %s", name, cell.Source, e.topic)
			}
		}
	}
	for answer := range answers {
		if seen[answer] != 1 {
			t.Errorf("%s is there %d times", answer, seen[answer])
		}
	}
	return noted
}

const weeks = 5

var terms = flag.Uint64("terms", 35, "how many random terms to try")

func TestEachAnswerStaysUnderTheQuestionThatItWasTypedFor(t *testing.T) {
	typed, noted := 0, 0
	for seed := range *terms {
		tm, answers := newTerm(seed), map[string]*exercise{}
		_, student := courseAndCopy(t, tm.files(t))
		notes := 0
		for week := range weeks {
			tm.answerSome(t, student, answers)
			before := contents(t, student)
			tm.nextWeek()
			report, err := Update(t.Context(), student, Source(folder(t, tm.files(t))), false)
			said, notesBefore := summary(t, report, err), notes
			if notes = tm.checkAnswers(t, student, answers); notes > notesBefore && !strings.Contains(said, "conflict") {
				t.Errorf("a note was not reported")
			}
			if t.Failed() {
				t.Fatalf("seed %d (%v), week %d: %s\nbefore:\n%safter:\n%s", seed, tm, week, said,
					cellsIn(t, before), cellsIn(t, contents(t, student)))
			}
		}
		typed, noted = typed+len(answers), noted+notes
	}
	t.Logf("%d answers; %d notes", typed, noted)
}

// cellsIn lists the starts of the cells, a line for each notebook.
func cellsIn(t *testing.T, files tree) string {
	var lines []string
	for name, text := range files {
		nb, err := notebook.Parse(name, []byte(text))
		must(t, err)
		line := name + ":"
		for _, cell := range nb.Cells {
			line += fmt.Sprintf(" %.40q", cell.Source)
		}
		lines = append(lines, line+"\n")
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}
