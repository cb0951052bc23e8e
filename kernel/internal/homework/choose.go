package homework

import (
	"cmp"
	"fmt"
	"slices"

	"lectern/kernel/internal/homework/inbox"
	"lectern/kernel/internal/notebook"
)

// A candidate is a notebook of a student's that holds this assignment.
type candidate struct {
	inbox.File
	notebook *notebook.Notebook
	joined   []string // the paths of more Go files, whose cells follow its own
	answers  int
	inTime   bool // the same work is also in a file that is not late
}

// versions returns a student's notebooks that hold this assignment and differ, first the one with
// the most answers, and of those the latest; and then their other notebooks. It gives up if the
// right one may be unreadable.
func (g *grader) versions(files []inbox.File) (versions []candidate, others []inbox.Other, err error) {
	var parsed, candidates []candidate
	var unreadable, unreadableNamesake error
	passOver := func(f inbox.File, why error) {
		others, unreadable = append(others, f.AsOther()), cmp.Or(why, unreadable)
		if why != nil && g.hasOwnName(f) {
			unreadableNamesake = why
		}
	}
	for _, f := range files {
		if nb, err := f.Parse(); err != nil {
			passOver(f, err)
		} else {
			parsed = append(parsed, candidate{File: f, notebook: nb})
		}
	}
	for _, c := range joinGoFiles(parsed) {
		if belongs, err := g.consider(&c); belongs {
			candidates = append(candidates, c)
		} else {
			passOver(c.File, err)
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(b.answers-a.answers, later(b.File, a.File), point[g.hasOwnName(b.File)]-point[g.hasOwnName(a.File)],
			point[notebook.IsScript(a.Path)]-point[notebook.IsScript(b.Path)])
	})
	switch {
	case unreadableNamesake != nil:
		return nil, nil, unreadableNamesake
	case unreadable != nil && (candidates == nil || candidates[0].answers == 0):
		return nil, nil, unreadable
	case candidates == nil:
		return nil, nil, fmt.Errorf("%s: nothing in it belongs to %s", files[0].Path, g.assignment.Name)
	}
	for _, c := range candidates {
		at := slices.IndexFunc(versions, func(v candidate) bool {
			return slices.EqualFunc(v.notebook.Cells, c.notebook.Cells, func(a, b *notebook.Cell) bool { return a.Source == b.Source })
		})
		if at < 0 {
			versions = append(versions, c)
		} else if !c.Late {
			versions[at].inTime = true
		}
	}
	return versions, others, nil
}

// mostVersions is how many of a student's notebooks are graded, for the lecturer to choose from.
const mostVersions = 8

// later compares two files by what Canvas says of them: a late one, and then a later upload, is later.
func later(a, b inbox.File) int {
	return cmp.Or(cmp.Compare(point[a.Late], point[b.Late]), cmp.Compare(a.Attachment, b.Attachment))
}

var point = map[bool]int{true: 1}

// rivals returns the paths of the versions that have as good a claim as the first: as many answers,
// and nothing to show that they are older. A file's name shows nothing.
func rivals(versions []candidate) (paths []string) {
	best := versions[0]
	for _, v := range versions[1:] {
		if v.answers == best.answers && best.answers > 0 && later(best.File, v.File) == 0 {
			paths = append(paths, v.Path)
		}
	}
	return paths
}

func (g *grader) hasOwnName(f inbox.File) bool { return f.IsNamed(g.assignment.Name) }

// consider reports whether a notebook is this assignment, and counts its answers.
func (g *grader) consider(c *candidate) (belongs bool, err error) {
	f, nb := c.File, c.notebook
	work := g.assignment.Match(nb)
	plan, err := g.judge.Plan(g.assignment, work)
	if err != nil {
		return false, fmt.Errorf("%s: %w", f.Path, err)
	}
	declared, written := plan.Answered()
	answerCells := 0
	for i, cell := range nb.Cells {
		// A name alone is not enough: every assignment may have an "answer_1".
		if from := work.Origin(i); from.Answer && (cell.ID == from.ID && cell.ID != "" || from.Key != nil && cell.Source == from.Released || g.hasOwnName(f)) {
			answerCells++
		}
	}
	for i, cell := range g.assignment.Cells {
		if cell.IsManual() && work.Written(i).Text != "" {
			written++
		}
	}
	if declared == 0 && answerCells == 0 && (plan.Tests != nil || written == 0) {
		return false, nb.RequireGo()
	}
	c.answers = written
	return true, nil
}
