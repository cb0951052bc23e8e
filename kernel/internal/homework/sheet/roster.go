package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Roster lists the students of a class.
type Roster struct {
	IDs []string
	*Index
	People map[string]Person // by id
	Table  *Table
	// Participants and Users give the ids for Moodle's numbers and for Canvas's. Canvas's test student has "".
	Participants, Users map[string]string

	groups map[string][]string // ids, by folded name
}

// A Person is one row of a roster.
type Person struct {
	Name        string   // or ""
	Participant string   // Moodle's number, or ""
	Late        bool     // Moodle says so
	Aliases     []string // all that their work, or their row in another roster, may be named by
	Row         Row
}

var rounded = regexp.MustCompile(`^\d[.,]\d+[Ee]\+\d+$`)

// A layout says which columns of a roster hold what; -1 stands for none.
type layout struct {
	kinds                               []kind
	id, name, first, last, participants int
	spareIDs, groups                    []int
	worksheet                           *Worksheet
	gradebook                           *Gradebook
}

// The choice of the id's column must never change: each student's seed is made from their id.
func (t *Table) layout() layout {
	l := layout{
		id: t.firstColumn(number, login, student, email, fullName, participant), name: t.firstColumn(fullName, student),
		first: t.column(firstName), last: t.column(lastName), participants: t.column(participant),
		worksheet: t.Worksheet(), gradebook: t.Gradebook(),
	}
	if own := t.column(student); own >= 0 && t.all(own, func(cell string) bool { return !strings.ContainsAny(cell, " ,") }) {
		l.id, l.name = own, t.column(fullName)
	}
	for i, heading := range t.Header {
		l.kinds = append(l.kinds, kindOf(heading))
		if slices.Contains(groupHeadings, Fold(heading)) || l.worksheet != nil && l.worksheet.Status >= 0 && i == l.worksheet.Status+1 && i < l.worksheet.Grade {
			l.groups = append(l.groups, i)
		}
	}
	if w := l.worksheet; w != nil {
		l.name, l.participants = w.Name, w.Identifier
		for i := range l.kinds {
			if l.kinds[i] == other && t.all(i, address.MatchString) {
				l.kinds[i] = email
			}
		}
		if l.id < 0 {
			l.id = max(slices.Index(l.kinds, email), w.Identifier)
		}
		if l.kinds[w.Identifier] = participant; w.Name >= 0 {
			l.kinds[w.Name] = fullName
		}
	}
	for _, k := range []kind{number, login, email, participant} {
		if i := slices.Index(l.kinds, k); i >= 0 {
			l.spareIDs = append(l.spareIDs, i)
		}
	}
	return l
}

func (l layout) person(row Row) Person {
	p := Person{Name: cmp.Or(row.Cell(l.name), strings.TrimSpace(row.Cell(l.first)+" "+row.Cell(l.last))), Row: row}
	if m := participantID.FindStringSubmatch(row.Cell(l.participants)); m != nil && (l.worksheet != nil || Fold(m[1]) == "participant") {
		p.Participant = m[2]
	}
	p.Late = l.worksheet != nil && isLate(row.Cell(l.worksheet.Status))
	return p
}

// Roster reads the table as one.
func (t *Table) Roster() (*Roster, error) {
	l := t.layout()
	if l.id < 0 && (l.first < 0 || l.last < 0) {
		return nil, fmt.Errorf("%s: no column of ids or names is filled in", t.Path)
	}
	r := &Roster{
		Index: NewIndex(), People: map[string]Person{}, Table: t,
		Participants: map[string]string{}, Users: map[string]string{}, groups: map[string][]string{},
	}
	uses, lines := map[string]int{}, map[string]int{}
	for _, row := range t.Rows {
		uses[strings.ToLower(row.Cell(l.id))]++
	}
	for _, row := range t.Rows {
		if l.gradebook != nil && l.gradebook.isTestStudent(row) {
			r.Users[l.gradebook.user(row)] = ""
			continue
		}
		p, who := l.person(row), row.Cell(l.id)
		if l.id < 0 {
			who = p.Name
		}
		if who != "" && p.Participant != "" && l.id != l.participants && uses[strings.ToLower(who)] > 1 {
			who += "_" + p.Participant
		}
		for _, spare := range l.spareIDs { // a teacher, say, has an address and no number
			who = cmp.Or(who, row.Cell(spare))
		}
		switch {
		case who == "" && (isPointsPossible(row) || !identifies(row, l.kinds)): // Canvas adds such rows
			continue
		case who == "":
			return nil, t.ErrorAt(row, "the student has no %s", t.Header[max(l.id, 0)])
		case strings.Contains(who, "\n"):
			return nil, t.ErrorAt(row, "the id runs over several lines")
		case rounded.MatchString(who):
			return nil, t.ErrorAt(row, "the spreadsheet has rounded the id to %s: format the column as text", who)
		case lines[strings.ToLower(who)] > 0:
			return nil, t.ErrorAt(row, "%s is also on line %d", who, lines[strings.ToLower(who)])
		case r.Participants[p.Participant] != "":
			return nil, t.ErrorAt(row, "participant %s is also on line %d", p.Participant, r.People[r.Participants[p.Participant]].Row.Line)
		}
		lines[strings.ToLower(who)] = row.Line
		r.add(who, p, l)
	}
	if len(r.IDs) == 0 {
		return nil, fmt.Errorf("%s: it lists no student", t.Path)
	}
	return r, nil
}

func (r *Roster) add(id string, p Person, l layout) {
	first, last := p.Row.Cell(l.first), p.Row.Cell(l.last)
	p.Aliases = append(aliases(p.Row, l.kinds), first+last, last+first)
	r.IDs, r.People[id] = append(r.IDs, id), p
	r.Add(id, p.Aliases...)
	if p.Participant != "" {
		r.Participants[p.Participant] = id
	}
	if l.gradebook != nil {
		r.Users[l.gradebook.user(p.Row)] = id
	}
	for _, column := range l.groups {
		cell := p.Row.Cell(column)
		for _, group := range append(strings.Split(cell, ","), cell) {
			if key := Fold(group); key != "" && !slices.Contains(r.groups[key], id) {
				r.groups[key] = append(r.groups[key], id)
			}
		}
	}
}

// Group returns the ids of a group's members, or nil.
func (r *Roster) Group(name string) []string { return r.groups[Fold(name)] }

func identifies(row Row, kinds []kind) bool {
	for i, cell := range row.Cells {
		if cell != "" && kinds[i] != other {
			return true
		}
	}
	return false
}

// aliases are what a student's files may be named after. Moodle puts the first name first, and
// Canvas the last.
func aliases(row Row, kinds []kind) (names []string) {
	for i, cell := range row.Cells {
		switch kinds[i] {
		case number, login, participant:
			names = append(names, cell)
		case email:
			user, _, _ := strings.Cut(cell, "@")
			names = append(names, cell, user)
		case student, fullName:
			words := strings.Fields(strings.ReplaceAll(cell, ",", " "))
			for cut := range min(len(words), 8) {
				names = append(names, strings.Join(slices.Concat(words[cut:], words[:cut]), " "))
			}
		}
	}
	return names
}
