// Package lms writes the files that take grades and feedback back to Moodle and to Canvas. Each
// format follows the importer's source, which the function that writes it names.
package lms

import (
	"fmt"
	"math"

	"lectern/kernel/internal/homework/inbox"
	"lectern/kernel/internal/homework/sheet"
)

// The files, within the output of grading.
const (
	MoodleSheet    = "moodle.csv"
	MoodleFeedback = "moodle-feedback.zip"
	CanvasSheet    = "canvas.csv"
	CanvasFeedback = "canvas-feedback.zip"
)

// A Grade is a student's total. Work without one has no Grade, and so changes nothing in the system.
type Grade struct {
	Student string // the roster's id
	Points  float64
	Comment string
	Upload  inbox.Upload
	File    string                 // the path of the notebook that was graded
	Page    func() ([]byte, error) // the feedback, as HTML
	Text    func() string          // the same as Markdown
}

// Grades are those of one assignment.
type Grades struct {
	Name, Title string
	Max         float64
	All         []Grade
	Notes       []string // for the lecturer, of the files that have been made
}

func (g *Grades) note(format string, args ...any) {
	g.Notes = append(g.Notes, fmt.Sprintf(format, args...))
}

// scale returns what points are multiplied by in a system where the assignment has most, if that is known.
func (g *Grades) scale(system inbox.System, most float64) float64 {
	if most == 0 || g.Max == 0 || math.Abs(most-g.Max) < 0.005 {
		return 1
	}
	g.note("%s has this assignment out of %s, and the source out of %s: the grades for it are scaled", system, sheet.FormatPoints(most), sheet.FormatPoints(g.Max))
	return most / g.Max
}

// hundredths is the precision that both systems show.
func hundredths(points float64) float64 { return math.Round(points*100) / 100 }
