package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"lectern/kernel/internal/atomicfile"
	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/gradebook"
	"lectern/kernel/internal/homework/judge"
	"lectern/kernel/internal/homework/record"
	"lectern/kernel/internal/homework/sheet"
	"lectern/kernel/internal/lang"
	"lectern/kernel/internal/markdown"
)

// A Feedback is what one student is told, in the language of the source.
type Feedback struct {
	lang.Language
	a   *assignment.Assignment
	row gradebook.Row
}

// NewFeedback returns the feedback on a row.
func NewFeedback(a *assignment.Assignment, row gradebook.Row) Feedback {
	return Feedback{a.Language, a, row}
}

// A told is the feedback as both its forms show it.
type told struct {
	Feedback
	Title, Student, File string
	Points, OutOf, Aside string // the total; Points is "" if there is none
	Notes, Remarks       []string
	Problems             []toldProblem
}

type toldProblem struct {
	Heading, Score string
	Items          []toldItem
}

type toldItem struct {
	Name, Sign, Tone, Verdict, Aside, Score string
	Message, Output, Comment                string
	IsQuoted                                bool // the message is the test's own
	Errors                                  []toldError
}

type toldError struct{ Where, Message, Code string }

func outOf(s gradebook.Score, most float64) string {
	return cmp.Or(s.String(), "–") + " / " + sheet.FormatPoints(most)
}

func (f Feedback) tell() told {
	row, r := f.row, f.row.Record
	t := told{Feedback: f, Title: f.a.Title, Student: row.ID, File: r.File, Points: row.Total.String(), OutOf: f.T("of %s points", sheet.FormatPoints(f.a.Max()))}
	if row.Name != "" && row.Name != row.ID {
		t.Student = row.Name + " · " + row.ID
	}
	switch {
	case row.Total.ByHand:
		t.Aside = f.T("set by the marker")
	case row.Total.Known:
	case r.Missing:
		t.OutOf = f.T("No work was received.")
	case r.Reason != "":
		t.OutOf, t.Notes = f.T("Not graded"), []string{r.Reason, f.T("This is not a zero. Please ask your lecturer.")}
		if r.Internal {
			t.Notes[0] = f.T("The grader could not finish.")
		}
	default:
		t.Points, t.Aside = sheet.FormatPoints(row.Sum.Points), f.T("so far: some are still to be marked")
	}
	if adjustments := f.sayAll(row.Adjustments()); adjustments != nil && row.Total.Known {
		t.Aside = f.T("%s earned, then %s", row.Sum, strings.Join(adjustments, ", "))
	}
	if row.Comment.Value != "" {
		t.Notes = append(t.Notes, row.Comment.Value)
	}
	if t.Remarks = f.sayAll(r.Flags); t.Points == "" {
		return t
	}
	for _, p := range byProblem(row.Items) {
		problem, above := toldProblem{Heading: cmp.Or(p.Heading, f.T("Tests")), Score: outOf(p.Score, p.Max)}, judge.Outcome{}
		for _, item := range p.Items {
			// The tests of one problem mostly share their compile errors.
			if item.Outcome = item.Outcome.ForStudent(f.a); item.Outcome.Verdict == judge.NotCompiled && item.Outcome.String() == above.String() {
				item.Outcome = judge.Outcome{Verdict: judge.NotCompiled, Message: "As above."}
			} else {
				above = item.Outcome
			}
			problem.Items = append(problem.Items, f.tellItem(item))
		}
		t.Problems = append(t.Problems, problem)
	}
	return t
}

func (f Feedback) tellItem(item gradebook.Item) toldItem {
	o, t := item.Outcome, toldItem{Name: item.Cell.Name, Sign: "✎", Tone: "soft", Score: outOf(item.Score, item.Cell.Points), Comment: item.Comment.Value}
	if right := f.row.Record.Written[item.Cell.Name].Right; right != nil && !item.ByHand {
		if o.Verdict = judge.Wrong; *right {
			o.Verdict = judge.Passed
		}
	}
	switch t.Verdict = f.T(string(o.Verdict)); {
	case o.Verdict == judge.Passed:
		t.Sign, t.Tone = "✓", "good"
	case o.Verdict == judge.Partial:
		t.Sign = "◐"
	case o.Verdict != "":
		t.Sign, t.Tone = "✗", "bad"
	case item.ByHand:
		t.Verdict = f.T("marked by hand")
	case !item.Known:
		t.Verdict = f.T("not marked yet")
	case item.Cell.Points > 0:
		t.Verdict = f.T(string(judge.NotAttempted))
	}
	if item.ByHand && o.Verdict != "" {
		t.Aside = f.T("set by the marker")
	}
	if o.Message == "" || o.Verdict == judge.NotAttempted {
		return t
	}
	t.Message, t.Output, t.IsQuoted = strings.Join(f.sayAll(strings.Split(o.Message, "\n")), "\n"), o.Output, o.Verdict == judge.Wrong || o.Verdict == judge.Partial
	for _, d := range o.Errors {
		where := f.T("Cell %d, line %d", d.Cell, d.Line)
		if d.InSource && f.a.Cells[d.Cell-1].IsTest() {
			where = f.T("Test %s, line %d", f.a.Cells[d.Cell-1].Name, d.Line)
		} else if d.InSource {
			where = f.T("In the given code")
		}
		t.Errors = append(t.Errors, toldError{where, f.T(d.Message), d.Code})
	}
	return t
}

// Records hold their sentences in English, for the lecturer. These are the ones with parts that vary.
var sentences = []string{
	"%s for late work", "the file was renamed to %s", "of %s notebooks, %s was graded", "cell %s was copied", "cell %s was edited",
	"cell %s was deleted", "cell %s is not in the notebook", "cell %s has lost its metadata", "cell %s was turned into a %s cell",
	"The test took more than its %s.", "The test needed more than its %s MB of memory.", "The test printed more than %s MB.",
	"The program ended, with exit status %s, before the test did.", "The test's last value gives %s of its %s points.",
	"That was in the check of %s.", "That was after the check of %s.", "%s = %s, want %s within %s", "%s = %s, want %s",
}

func (f Feedback) sayAll(english []string) (said []string) {
	for _, text := range english {
		said = append(said, f.say(text))
	}
	return said
}

func (f Feedback) say(english string) string {
	for _, format := range sentences {
		if f.T(format) == format {
			continue
		}
		if m := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(format), "%s", "(.+)") + "$").FindStringSubmatch(english); m != nil {
			parts := make([]any, len(m)-1)
			for i := range parts {
				parts[i] = m[i+1]
			}
			return f.T(format, parts...)
		}
	}
	return f.T(english)
}

// HTML returns the student's page.
func (f Feedback) HTML() ([]byte, error) {
	u := markdown.NewUntrusted() // for the formulas in the marker's comments
	defer u.Close()
	return render("feedback.html", struct {
		told
		Formulas *markdown.Untrusted
	}{f.tell(), u})
}

// Comments returns all that the marker wrote to the student, as text.
func (f Feedback) Comments() string {
	lines := []string{f.row.Comment.Value}
	for _, item := range f.row.Items {
		if item.Comment.Value != "" {
			lines = append(lines, item.Cell.Name+": "+item.Comment.Value)
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

var markup = regexp.MustCompile("[\\\\`*_<>\\[\\]|#~&]")

// escaped keeps a text from being read as Markdown. Jupyter takes a dollar for one only after two backslashes.
func escaped(text string) string {
	return strings.NewReplacer("\n", "  \n", "$", `\\$`).Replace(markup.ReplaceAllString(text, `\$0`))
}

func fenced(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + "\n" + strings.TrimRight(text, "\n") + "\n" + fence
}

// Markdown returns what the page says, for a notebook. The marker's comments keep their formulas.
func (f Feedback) Markdown() string {
	t := f.tell()
	aside := func(text string) string { return strings.Replace(" ("+text+")", " ()", "", 1) }
	blocks := []string{"# " + t.Title, escaped(t.Student), fmt.Sprintf("**%s** %s%s", t.Points, t.OutOf, aside(t.Aside))}
	quote := func(comment string) {
		if comment != "" {
			blocks = append(blocks, "> "+strings.ReplaceAll(strings.ReplaceAll(comment, "<", "< "), "\n", "  \n> "))
		}
	}
	for _, note := range t.Notes {
		quote(note)
	}
	for _, p := range t.Problems {
		blocks = append(blocks, "## "+p.Heading+": "+p.Score)
		for _, item := range p.Items {
			blocks = append(blocks, fmt.Sprintf("%s `%s` %s%s: %s", item.Sign, item.Name, item.Verdict, aside(item.Aside), item.Score))
			quote(item.Comment)
			details := item.Message
			for _, e := range item.Errors {
				details += fmt.Sprintf("\n%s: %s\n    %s", e.Where, e.Message, e.Code)
			}
			if details != "" {
				blocks = append(blocks, fenced(details))
			}
			if item.Output != "" {
				blocks = append(blocks, f.T("What it printed")+":", fenced(item.Output))
			}
		}
	}
	if t.Remarks != nil {
		blocks = append(blocks, "## "+f.T("Remarks"), f.T("These cost no points. Tests and given code are always taken from the lecturer's copy."))
	}
	for _, remark := range t.Remarks {
		blocks = append(blocks, "- "+escaped(remark))
	}
	return strings.Join(blocks, "\n\n")
}

func feedbackPath(dir, student string) string {
	return filepath.Join(dir, FeedbackFolder, record.FileName(student)+".html")
}

// Write stores the student's page in the output of a grading.
func (f Feedback) Write(dir string) error {
	page, err := f.HTML()
	if err != nil {
		return err
	}
	return atomicfile.Update(feedbackPath(dir, f.row.ID), page)
}

// RemoveFeedback removes the pages, if there are any, that were written under the names.
func RemoveFeedback(dir string, names []string) error {
	for _, name := range names {
		if err := atomicfile.Remove(feedbackPath(dir, name)); err != nil {
			return err
		}
	}
	return nil
}
