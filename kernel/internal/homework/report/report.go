// Package report writes the pages of a grading: feedback for each student, and for the lecturer a
// summary of the class and the answers that are marked by hand. Each page is one file that loads
// nothing and runs nothing.
package report

import (
	"bytes"
	"cmp"
	"embed"
	"html/template"
	"net/url"
	"sync"

	"lectern/kernel/internal/atomicfile"
	"lectern/kernel/internal/homework/gradebook"
	"lectern/kernel/internal/homework/record"
	"lectern/kernel/internal/homework/sheet"
)

// Where the pages are, within the output of grading.
const (
	FeedbackFolder = "feedback"
	SummaryFile    = "summary.html"
	MarkingFile    = "marking.html"
)

//go:embed templates/*.html
var files embed.FS

// Style is the stylesheet of the pages, and of what [ShowQuestion] and [ShowAnswer] return.
//
//go:embed templates/style.css
var Style string

func render(page string, data any) ([]byte, error) {
	var out bytes.Buffer
	err := templates().ExecuteTemplate(&out, page, data)
	return out.Bytes(), err
}

func write(path, page string, data any) error {
	out, err := render(page, data)
	if err != nil {
		return err
	}
	return atomicfile.Update(path, out)
}

// FeedbackAddress returns the address of a student's page, from the output of grading.
func FeedbackAddress(student string) string {
	return FeedbackFolder + "/" + url.PathEscape(record.FileName(student)) + ".html"
}

type head struct {
	Language, Title string
	Style           template.CSS
}

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"points":   sheet.FormatPoints,
		"feedback": FeedbackAddress,
		"head":     func(language, title string) head { return head{cmp.Or(language, "en"), title, template.CSS(Style)} },
	}).ParseFS(files, "templates/*"))
})

// A problem is the items under one heading.
type problem struct {
	Heading string
	Max     float64
	Score   gradebook.Score
	Items   []gradebook.Item
}

func byProblem(items []gradebook.Item) (problems []*problem) {
	for _, item := range items {
		if len(problems) == 0 || problems[len(problems)-1].Heading != item.Cell.Problem {
			problems = append(problems, &problem{Heading: item.Cell.Problem, Score: gradebook.Score{Known: true}})
		}
		p := problems[len(problems)-1]
		p.Max += item.Cell.Points
		p.Score.Points += item.Points
		p.Score.Known = p.Score.Known && item.Known
		p.Items = append(p.Items, item)
	}
	return problems
}
