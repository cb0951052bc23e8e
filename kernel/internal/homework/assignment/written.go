package assignment

import (
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"lectern/kernel/internal/notebook"
)

// A Place says where a cell of the student's stands, seen from one answer that is marked by hand.
type Place string

// The places. A cell in the first three may hold the answer.
const (
	InAnswer  Place = "answer"    // the answer's cell, or one added below it
	InProblem Place = "problem"   // other writing under the same heading
	Elsewhere Place = "elsewhere" // writing under another heading, given only if there is none under this one
	Context   Place = "context"   // the rest of the student's work under the same heading
)

// A Writing is what a student wrote for one answer that is marked by hand.
type Writing struct {
	Text  string // of the cells that are InAnswer
	Blank bool   // nothing in the notebook could be the answer
	Cells []Placed
}

// A Placed is a cell of the student's and its place.
type Placed struct {
	*notebook.Cell
	Place Place
}

// Written returns the student's answer to the source's cell that is marked by hand.
func (k Copy) Written(index int) (w Writing) {
	asked, problems := k.source.Cells[index], k.Problems()
	var parts []string
	var elsewhere []Placed
	found, inside, wrote := false, false, false
	for i, cell := range k.Cells {
		name, _ := gradedName(cell)
		if k.Origins[i] != Own || name != "" || !k.Edited(i) && cell.Source != "" {
			inside = k.Origins[i] == index
		}
		found = found || inside
		from := k.Origin(i)
		// An answer in Go may be in any added cell of code.
		isText := cell.Type != notebook.Code || !from.Answer && asked.Type == notebook.Code
		switch {
		case !k.IsWork(i), k.removed[i] && !asked.Task:
		case inside:
			parts = append(parts, strings.TrimSpace(roleLine.ReplaceAllString(cell.Source, "")))
			w.Cells, wrote = append(w.Cells, Placed{cell, InAnswer}), true
		case problems[i] != asked.Section:
			if !from.Answer && (isText || k.isAllProse(i)) || asked.Task {
				elsewhere = append(elsewhere, Placed{cell, Elsewhere})
			}
		case !from.IsManual() && (isText || k.hasProse(i)) || asked.Task:
			w.Cells, wrote = append(w.Cells, Placed{cell, InProblem}), true
		default:
			w.Cells = append(w.Cells, Placed{cell, Context})
		}
	}
	if !wrote {
		w.Cells = append(w.Cells, elsewhere...)
	}
	w.Text, w.Blank = strings.Join(parts, "\n\n"), found && !wrote && elsewhere == nil && !asked.Task
	return w
}

// IsWork reports whether the i-th cell holds anything of the student's own.
func (k Copy) IsWork(i int) bool {
	from := k.Origin(i)
	return k.Edited(i) || k.Origins[i] != Own && !from.Answer && len(k.Cells[i].Attachments) > len(from.Attachments)
}

// Problems returns, for each of the student's cells, the Section of the source that it stands in.
func (k Copy) Problems() []int {
	sections, section := make([]int, len(k.Cells)), 0
	for i, cell := range k.Cells {
		switch {
		case k.Origins[i] != Own:
			section = k.Origin(i).Section
		case !k.Edited(i) && cell.Type == notebook.Markdown && heading.MatchString(cell.Source):
			section = k.sectionBelow(i)
		}
		sections[i] = section
	}
	return sections
}

// sectionBelow returns the Section of a heading that the lecturer has reworded since, going by the
// next known cell; or -1 if its problem was removed.
func (k Copy) sectionBelow(i int) int {
	for ; i < len(k.Cells); i++ {
		if k.removed[i] {
			return -1
		}
		if k.Origins[i] != Own {
			return k.Origin(i).Section
		}
	}
	return k.source.Cells[len(k.source.Cells)-1].Section
}

// hasProse reports whether the student wrote words in a cell of code.
func (k Copy) hasProse(i int) bool {
	prose, _ := proseIn(k.Cells[i].Source)
	return slices.ContainsFunc(prose, func(text string) bool {
		return !strings.Contains(k.Origin(i).Released, text) && !slices.Contains(k.given, textDigest(text))
	})
}

func (k Copy) isAllProse(i int) bool {
	_, hasCode := proseIn(k.Cells[i].Source)
	return !hasCode && k.hasProse(i)
}

// In Go four names never follow each other, and a string of so many words is no label.
const (
	namesInSentence = 4
	wordsInSentence = 8
)

// proseIn returns the comments in a cell of code and the sentences that it prints, or the whole
// cell if it holds a sentence where Go should be.
func proseIn(source string) (prose []string, hasCode bool) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), []byte(source), nil, scanner.ScanComments)
	names := 0
	for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
		if names++; kind != token.IDENT {
			names = 0
		}
		switch {
		case names == namesInSentence:
			return []string{source}, false
		case kind == token.COMMENT && !strings.HasPrefix(text, "//gonb:"), kind == token.STRING && len(strings.Fields(text)) >= wordsInSentence:
			prose = append(prose, strings.TrimSpace(text))
		}
		hasCode = hasCode || kind != token.COMMENT && kind != token.SEMICOLON
	}
	return prose, hasCode
}
