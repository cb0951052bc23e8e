package lms

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"lectern/kernel/internal/homework/inbox"
	"lectern/kernel/internal/homework/record"
	"lectern/kernel/internal/homework/sheet"
	"lectern/kernel/internal/zipfile"
)

// MoodleSheet returns the worksheet filled in, for mod/assign/feedback/offline, or nil if it takes no points.
//
// Moodle finds the columns by their exact headings, replaces each comment by the one in the file,
// even by an empty one, and skips without a word a grade above the maximum. It also skips
// a student whose grade has changed since the moment in their row, or has at all if it cannot read that.
func (g *Grades) MoodleSheet(roster *sheet.Roster) []byte {
	t := roster.Table
	w := t.Worksheet()
	most, isNumber := sheet.ParsePoints(t.Rows[0].Cell(w.Max))
	if !isNumber || most == 0 {
		g.note("%s has no maximum grade, so no worksheet is written: set the assignment's grade type to Point", t.Path)
		return nil
	}
	scale, byLine := g.scale(inbox.Moodle, most), map[int]Grade{}
	for _, grade := range g.All {
		if p, enrolled := roster.People[grade.Student]; enrolled {
			byLine[p.Row.Line] = grade
		}
	}
	rows, skipped := [][]string{t.RawHeader}, []string{}
	for _, row := range t.Rows {
		cells := make([]string, len(t.RawHeader))
		for i := range copy(cells, row.Raw) {
			// Names and online text are the students' own. What Moodle reads back stays as it came.
			if i != w.Comment && cells[i] != "-" && cells[i] == row.Cell(i) {
				cells[i] = sheet.Guard(cells[i])
			}
		}
		if grade, ok := byLine[row.Line]; ok {
			points := hundredths(grade.Points * scale)
			if points > most {
				g.note("%s has %s, and gets %s in Moodle, which takes nothing above the maximum", grade.Student, sheet.FormatPoints(points), sheet.FormatPoints(most))
			}
			cells[w.Grade] = gradeCell(min(points, most), row.Cell(w.Grade))
			if w.Comment >= 0 {
				cells[w.Comment] = withComment(cells[w.Comment], grade.Comment)
			}
			if moment := row.Cell(w.Modified); moment != "" && moment != "-" {
				if cells[w.Modified], ok = forPHP(moment); !ok {
					cells[w.Modified], skipped = sheet.Guard(moment), append(skipped, grade.Student)
				}
			}
		}
		rows = append(rows, cells)
	}
	if len(skipped) > 0 {
		g.note("Moodle cannot read its own dates in this language, and will skip %s unless you tick %q",
			strings.Join(skipped, ", "), ignoreModified)
	}
	return append([]byte("\ufeff"), sheet.FormatVerbatim(rows)...)
}

const ignoreModified = "Allow updating records that have been modified more recently in Moodle than in the spreadsheet"

// gradeCell spells a new 0 as a millionth. Moodle's newest importer takes 0 for no grade, and its
// database keeps five decimals.
func gradeCell(points float64, held string) string {
	if before, has := sheet.ParsePoints(held); points == 0 && (!has || before != 0) {
		return "0.000001"
	}
	return sheet.FormatPoints(points)
}

var tag = regexp.MustCompile(`<[^<>]*>`)

// withComment adds to the comment that Moodle holds the lines that no earlier upload has. Moodle takes it as HTML.
func withComment(held, comment string) string {
	squeezed := func(text string) string { return strings.Join(strings.Fields(text), "") }
	asTyped, asHTML := squeezed(held), squeezed(html.UnescapeString(tag.ReplaceAllString(held, "")))
	lines := slices.DeleteFunc(strings.Split(comment, "\n"), func(line string) bool {
		return strings.Contains(asTyped, squeezed(line)) || strings.Contains(asHTML, squeezed(line))
	})
	if len(lines) == 0 {
		return held
	}
	return held + "<p>" + strings.ReplaceAll(html.EscapeString(strings.Join(lines, "\n")), "\n", "<br>") + "</p>"
}

// MoodleFeedback returns the pages as mod/assign/feedback/file/importziplib.php takes them. It
// splits a folder's name at underscores, and goes by the second part alone.
func (g *Grades) MoodleFeedback(roster *sheet.Roster) ([]byte, error) {
	files := zipfile.New("")
	for _, grade := range g.All {
		p, enrolled := roster.People[grade.Student]
		if !enrolled {
			continue
		}
		page, err := grade.Page()
		if err != nil {
			return nil, err
		}
		folder := plainName(p.Name, " ") + "_" + p.Participant + "_assignsubmission_file/"
		files.Add(folder+record.FileName(g.Name)+"-feedback.html", page, 0o644)
	}
	return files.Bytes(), nil
}

var word = regexp.MustCompile(`\pL[\pL\pM]{0,30}`)

// plainName keeps only the words of a name, so that nothing in it can be taken for a number or a folder.
func plainName(name, separator string) string {
	if words := word.FindAllString(name, 4); words != nil {
		return strings.Join(words, separator)
	}
	return "student"
}
