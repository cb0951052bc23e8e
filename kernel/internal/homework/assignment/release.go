package assignment

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/testcell"
)

const releaseKey = "lectern_homework"

// releaseMetadata lets grading tell a cell that was deleted from a test that was added later, and
// know the seed whatever became of its line.
type releaseMetadata struct {
	Cells  []string `json:"cells"`
	Format int      `json:"format"`
	Seed   string   `json:"seed,omitempty"`
	// Texts are those of [Assignment.Texts], so that a question that the lecturer rewords later is
	// not taken for the student's writing.
	Texts  string `json:"texts,omitempty"`
	Solved bool   `json:"solved,omitempty"`
}

func textDigest(text string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(squeeze(text)))) }

// Texts returns a digest of the text that each cell is handed out with, and of each comment in an answer.
func (a *Assignment) Texts() (digests []string) {
	for _, c := range a.Cells {
		digests = append(digests, textDigest(c.Released))
		if c.Answer && c.Type == notebook.Code {
			comments, _ := proseIn(c.Released)
			for _, comment := range comments {
				digests = append(digests, textDigest(comment))
			}
		}
	}
	slices.Sort(digests)
	return slices.Compact(digests)
}

// copiedCells returns the index in the source of each cell of the students' copy.
func (a *Assignment) copiedCells() (indexes []int) {
	for i, c := range a.Cells {
		if !c.isSpeakersNote() {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// Release returns the students' copy.
func (a *Assignment) Release() *notebook.Notebook {
	nb := &notebook.Notebook{Path: a.Path, Metadata: notebook.Metadata{}}
	maps.Copy(nb.Metadata, a.metadata)
	// The state of widgets is output, and a pairing would tie the copy to a script.
	for _, key := range []string{"widgets", "celltoolbar", "jupytext", releaseKey} {
		delete(nb.Metadata, key)
	}
	about := releaseMetadata{Format: 1, Texts: strings.Join(a.Texts(), " ")}
	for _, i := range a.copiedCells() {
		c := a.Cells[i]
		cell := c.Clone()
		cell.Source, cell.Outputs, cell.ExecutionCount = c.Released, nil, 0
		maps.DeleteFunc(cell.Attachments, func(name string, _ notebook.Bundle) bool {
			return c.Released != c.Source && !strings.Contains(c.Released, "attachment:"+name) && !strings.Contains(c.Released, "attachment:"+url.PathEscape(name))
		})
		if cell.Metadata == nil {
			cell.Metadata = notebook.Metadata{}
		}
		if c.Name != "" {
			c.stamp(cell)
			about.Cells = append(about.Cells, c.Name)
		}
		nb.Cells = append(nb.Cells, cell)
	}
	about.Seed = seedShown(nb)
	nb.Metadata[releaseKey], _ = json.Marshal(about) // its fields always encode
	return nb
}

// handedOut returns what a student's copy says of itself, which may be nothing.
func handedOut(nb *notebook.Notebook) (about releaseMetadata) {
	_ = json.Unmarshal(nb.Metadata[releaseKey], &about)
	return about
}

// Solution returns the students' copy with every answer filled in.
func (a *Assignment) Solution() *notebook.Notebook {
	nb := a.Release()
	for i, origin := range a.copiedCells() {
		if a.Cells[origin].Answer {
			nb.Cells[i].Source = a.Cells[origin].Source
		}
	}
	return nb
}

// markerLine matches a line that begins or ends a solution or hidden tests.
var markerLine = regexp.MustCompile(`(?m)^.*(?:BEGIN|END) (?:` + string(solution) + `|` + string(hidden) + `).*\n?`)

// Solved returns the copy to hand out after the deadline: with the solutions and the hidden tests,
// and without the mark schemes.
func (a *Assignment) Solved() *notebook.Notebook {
	nb := a.rewrite(func(c *Cell) {
		text := c.Source
		if c.Key != nil {
			text = c.explained()
		}
		text, _ = markScheme.cut(text, nil) // reading the source has checked the markers
		c.Released = strings.TrimRight(markerLine.ReplaceAllString(withoutHiddenCases(text), ""), "\n")
	}).Release()
	about := handedOut(nb)
	about.Solved = true
	nb.Metadata[releaseKey], _ = json.Marshal(about) // its fields always encode
	return nb
}

var schemeRegion = regexp.MustCompile(`(?ms)^[^\n]*BEGIN ` + string(markScheme) + `[^\n]*\n(.*?)^[^\n]*END ` + string(markScheme) + `[^\n]*$`)

// ForMarker returns the cell's whole text, with its mark scheme set apart and without the other markers.
func (c Cell) ForMarker() string {
	text := c.Source
	if c.Key != nil {
		text = c.explained()
	}
	if c.Type == notebook.Markdown {
		text = schemeRegion.ReplaceAllStringFunc(text, func(region string) string {
			scheme := strings.TrimSpace(schemeRegion.FindStringSubmatch(region)[1])
			return "\n> **Mark scheme**\n>\n> " + strings.ReplaceAll(scheme, "\n", "\n> ") + "\n"
		})
	}
	return WithoutRole(markerLine.ReplaceAllString(text, ""))
}

// Visible returns the assignment without its hidden tests.
func (a *Assignment) Visible() *Assignment {
	return a.rewrite(func(c *Cell) {
		if c.IsTest() {
			c.Source, c.Hidden = c.Released, false
			c.Cases = slices.DeleteFunc(slices.Clone(c.Cases), func(each testcell.Case) bool { return each.Hidden })
		}
	})
}

func (a *Assignment) rewrite(change func(*Cell)) *Assignment {
	b := *a
	b.Cells = make([]Cell, len(a.Cells))
	for i, c := range a.Cells {
		cell := *c.Cell
		c.Cell = &cell
		change(&c)
		b.Cells[i] = c
	}
	return &b
}

// IsUntouched reports whether a notebook is a students' copy in which nobody has changed or added anything.
func (a *Assignment) IsUntouched(nb *notebook.Notebook) bool {
	k, isCopy := a.WithSeed(SeedIn(nb)).Match(nb), handedOut(nb).Format > 0
	for i, cell := range nb.Cells {
		if k.Edited(i) || solution.in(cell.Source) {
			return false
		}
		isCopy = isCopy || Unchanged(cell)
	}
	return isCopy
}

// IsSolved reports whether a notebook is the copy for after the deadline.
func IsSolved(nb *notebook.Notebook) bool { return handedOut(nb).Solved }

// IsAsAssigned is IsUntouched for when the source is not at hand: by the copy's own record, no answer
// and no code has been written into it.
func IsAsAssigned(nb *notebook.Notebook) bool {
	about := handedOut(nb)
	isCopy := about.Format > 0
	for _, cell := range nb.Cells {
		m, _ := metadataOf(cell)
		isAdded := cell.Type == notebook.Code && about.Texts != "" && squeeze(cell.Source) != "" && !strings.Contains(about.Texts, textDigest(cell.Source))
		if isAdded || m.Solution && !Unchanged(cell) {
			return false
		}
		isCopy = isCopy || m.Solution
	}
	return isCopy
}

// HasSecrets reports whether a notebook holds markers that only a source should.
func HasSecrets(nb *notebook.Notebook) bool {
	return slices.ContainsFunc(nb.Cells, func(cell *notebook.Cell) bool { return solution.in(cell.Source) || hidden.in(cell.Source) })
}
