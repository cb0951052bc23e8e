package assignment

import (
	"regexp"
	"slices"
	"strings"

	"lectern/kernel/internal/notebook"
)

// A Question is what a cell with points is known by. Its name is not enough, since a lecturer who
// renumbers the problems gives one's name to another. The texts leave out what numbers them.
type Question struct {
	Name     string `json:"name"`
	IsTest   bool   `json:"test,omitempty"`
	Heading  string `json:"heading,omitempty"`
	Above    string `json:"above,omitempty"`    // the nearest text above it, under that heading
	Given    string `json:"given,omitempty"`    // its own text as it is handed out, down to the answer
	Solution string `json:"solution,omitempty"` // its lines that are not handed out
}

// A Known is a question as some version of the source had it.
type Known struct {
	Question
	Now string `json:"now"` // its name now, which no cell has if it was removed
}

var (
	// numbering finds the "2b." in "## Problem 2b." or "**2b.**", or a "(b)" that starts a line.
	numbering = regexp.MustCompile(`(?m)^((?:#+|\*\*) *(?:\pL+ )?)\d+(?:\.\d+)*\pL?\b[.):]?` +
		`|^([#*_ ]*)\(?(?:\d+\pL?|\pL)[.)]([*_ ])`)
	pointsShown = regexp.MustCompile(`[(\[][\d.]+ points?[)\]]`)
)

func unnumbered(text string) string {
	return squeeze(numbering.ReplaceAllString(pointsShown.ReplaceAllString(text, ""), "$1$2$3"))
}

// withAttachments returns a cell's text with its pictures named as in a [Assignment.Snapshot].
func withAttachments(kind notebook.CellType, text string) string {
	cell := &notebook.Cell{Type: kind, Source: text}
	Attach(cell, func(string) []byte { return []byte{} })
	return cell.Source
}

// readText takes in a text cell that stands above the question.
func (q *Question) readText(text string) {
	if found := heading.FindAllStringIndex(text, -1); found != nil {
		last := found[len(found)-1]
		q.Heading, q.Above, text = unnumbered(text[last[0]:last[1]]), "", text[last[1]:]
	}
	if above := unnumbered(withAttachments(notebook.Markdown, text)); above != "" {
		q.Above = above
	}
}

// givenIn returns the Given of a cell's text. It is all of the text if the answer's stub is gone.
func givenIn(kind notebook.CellType, text string) string {
	if at := quizLine.FindStringIndex(text); at != nil {
		text = text[:at[0]]
	}
	for _, stub := range []string{textStub, codeStub} {
		text, _, _ = strings.Cut(text, stub)
	}
	return unnumbered(withAttachments(kind, WithoutRole(text)))
}

// Questions returns one for each of the Graded cells.
func (a *Assignment) Questions() (all []Question) {
	var q Question
	for _, c := range a.Cells {
		if !c.IsTest() && !c.IsManual() {
			if c.Type == notebook.Markdown && !c.Answer {
				q.readText(c.Released)
			}
			continue
		}
		released := strings.Split(c.Released, "\n")
		withheld := slices.DeleteFunc(strings.Split(c.ForMarker(), "\n"), func(line string) bool {
			return slices.Contains(released, line)
		})
		q.Name, q.IsTest, q.Given = c.Name, c.IsTest(), givenIn(c.Type, c.Released)
		q.Solution = squeeze(withAttachments(c.Type, strings.Join(withheld, "\n")))
		all = append(all, q)
	}
	return all
}

// gradedName returns the name of a cell of a student's copy if it has points, and whether it is a test.
func gradedName(cell *notebook.Cell) (name string, isTest bool) {
	m, _ := metadataOf(cell)
	switch {
	case m.GradeID == "":
		role := roleLine.FindStringSubmatch(cell.Source)
		return nameOnLine(cell), role != nil && role[1] == "TEST"
	case m.Grade || m.Task:
		return m.GradeID, !m.Solution && !m.Task
	}
	return "", false
}

// nameOnLine is NameIn, but for work that "lectern update" has set aside: that name may be another question's now.
func nameOnLine(cell *notebook.Cell) string {
	if cell.Metadata["lectern_earlier"] != nil {
		return ""
	}
	return NameIn(cell.Source)
}

// questions returns those that the student was asked, as far as their notebook still shows them.
func (k Copy) questions(known []Question) (all []Question) {
	var around Question
	listsTexts, isReordered := handedOut(k.Notebook).Texts != "", k.isReordered()
	for i, cell := range k.Cells {
		q := around
		q.Name, q.IsTest = gradedName(cell)
		isLecturers := !listsTexts || k.Origins[i] != Own || !k.Edited(i)
		switch {
		case q.Name == "" && cell.Type == notebook.Markdown && !k.Origin(i).Answer && isLecturers && !isReordered:
			around.readText(cell.Source)
		case q.Name != "" && !slices.ContainsFunc(all, func(earlier Question) bool { return earlier.Name == q.Name }):
			q.Given = k.givenWith(cell, q, known)
			all = append(all, q)
		}
	}
	return all
}

// givenWith returns the text that a cell was handed out with, although the student has typed into it.
func (k Copy) givenWith(cell *notebook.Cell, q Question, known []Question) (given string) {
	m, _ := metadataOf(cell)
	for _, c := range k.source.Cells {
		if c.Name == q.Name && m.Checksum == m.checksum(&notebook.Cell{Type: c.Type, Source: c.Released}) {
			return givenIn(c.Type, c.Released)
		}
	}
	text := givenIn(cell.Type, cell.Source)
	if q.IsTest || quizLine.MatchString(cell.Source) || Unchanged(cell) {
		return text
	}
	for _, other := range known {
		if !other.IsTest && strings.HasPrefix(text, other.Given) && len(other.Given) > len(given) {
			given = other.Given
		}
	}
	return given
}

// removed is the origin of a cell whose problem the source no longer has.
const removed = -2

// followQuestions returns, by the names in the student's notebook, the origins of its cells with points.
func (k Copy) followQuestions() map[string]int {
	a, origins := k.source, map[string]int{}
	indexOf := func(name string) int { return slices.IndexFunc(a.Cells, func(c Cell) bool { return c.Name == name }) }
	now, earlier := a.Questions(), []Question{}
	for i := range now {
		now[i].Solution = "" // a copy has none
	}
	for _, known := range a.Earlier {
		known.Solution = ""
		earlier = append(earlier, known.Question)
	}
	var unknown []Question
	for _, q := range k.questions(slices.Concat(now, earlier)) {
		at := slices.Index(earlier, q)
		if at < 0 {
			unknown = append(unknown, q)
			continue
		}
		name := a.Earlier[at].Now
		origins[q.Name] = indexOf(name)
		if origins[q.Name] < 0 {
			origins[q.Name] = removed
		}
		now = slices.DeleteFunc(now, func(taken Question) bool { return taken.Name == name })
	}
	for i, s := range Pair(unknown, now) {
		origin := Own
		switch {
		case s.Name == "" && s.Sure:
			origin = removed
		// A person who reads an answer sees if it is to another question. A key does not.
		case s.Name != "" && (s.Sure || a.Cells[indexOf(s.Name)].Key == nil):
			origin = indexOf(s.Name)
		}
		origins[unknown[i].Name] = origin
	}
	return origins
}
