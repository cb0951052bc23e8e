package homework

import (
	"slices"
	"strings"
	"unicode"

	"lectern/kernel/internal/homework/inbox"
	"lectern/kernel/internal/homework/record"
	"lectern/kernel/internal/homework/sheet"
)

// A class is everyone who gets a row in the grades, sorted by id.
type class []member

type member struct {
	record.Member
	submission *inbox.Submission // or nil
	team       []string          // the ids of those who share it, if it is a group's
	copy       claimToCopy
}

// enrol gives each submission the roster's id for its student, or for each of its group. Where two
// could be one student's, neither is given to them on a guess.
func enrol(submissions []*inbox.Submission, roster *sheet.Roster) (c class) {
	isAnonymous := slices.ContainsFunc(submissions, func(s *inbox.Submission) bool { return s.Anonymous })
	if roster == nil || isAnonymous { // nobody can be said to be missing
		for _, s := range submissions {
			c = append(c, handedIn(s.Student, s))
		}
		return c
	}
	finder, claims, rivals := newFinder(submissions, roster), map[*inbox.Submission]owner{}, map[string]int{}
	for _, s := range submissions {
		claims[s] = finder.find(s)
		rivals[claims[s].student]++
	}
	present := map[string]member{}
	for _, s := range submissions {
		switch o := claims[s]; {
		case o.isTestStudent || o.group != nil:
		case o.student == s.Student || o.student != "" && rivals[o.student] == 1:
			present[o.student] = handedIn(o.student, s, o.flags...)
		case o.student != "":
			c = append(c, handedIn(ownName(s, roster), s, "one of several submissions that could be from "+o.student))
		default:
			c = append(c, handedIn(ownName(s, roster), s, append([]string{"not on the roster"}, o.flags...)...))
		}
	}
	for _, s := range submissions {
		for _, id := range claims[s].group {
			if m, has := present[id]; has {
				m.Flags = append(m.Flags, "is also in the group "+s.Name+", whose work is not counted")
				present[id] = m
				continue
			}
			m := handedIn(id, s)
			m.Work, m.team = ownName(s, roster), claims[s].group
			present[id] = m
		}
	}
	for _, id := range roster.IDs {
		m := present[id]
		m.ID, m.Name, m.Enrolled, m.Late = id, roster.People[id].Name, true, roster.People[id].Late && m.submission != nil
		c = append(c, m)
	}
	slices.SortFunc(c, func(a, b member) int { return strings.Compare(a.ID, b.ID) })
	return c
}

func handedIn(id string, s *inbox.Submission, flags ...string) member {
	return member{Member: record.Member{ID: id, Work: id, Submitted: s.Student, Upload: s.Upload, Flags: flags}, submission: s}
}

// ownName is the id of work that is no one student's on the roster, and must not be taken for theirs.
func ownName(s *inbox.Submission, roster *sheet.Roster) string {
	if s.Number != "" && roster.Find(s.Student) != "" {
		return s.Student + "_" + s.Number
	}
	return s.Student
}

// An owner is whose a submission is: a student's, a group's or nobody's on the roster.
type owner struct {
	student       string
	group         []string
	flags         []string
	isTestStudent bool
}

// A finder looks submissions up in a roster.
type finder struct {
	*sheet.Roster
	// confirmed is set if some submission has both the number and the name of a student. The roster
	// then has the system's numbers, and the download is not one of groups.
	confirmed bool
}

func newFinder(submissions []*inbox.Submission, roster *sheet.Roster) finder {
	f := finder{Roster: roster}
	f.confirmed = slices.ContainsFunc(submissions, func(s *inbox.Submission) bool {
		id, _ := f.byNumber(s)
		return id != "" && f.isNamed(s, id)
	})
	return f
}

// byNumber also reports whether the roster came from the submission's system.
func (f finder) byNumber(s *inbox.Submission) (id string, sameSystem bool) {
	switch {
	case s.System == inbox.Moodle:
		return f.Participants[s.Number], len(f.Participants) > 0
	case s.System == inbox.Canvas && len(f.Users) > 0:
		return f.Users[s.Number], true
	case s.System == inbox.Canvas:
		return f.Find(s.Number), false
	}
	return "", false
}

// isNamed reports whether a submission has all the words of a student's name, in whatever order.
func (f finder) isNamed(s *inbox.Submission, id string) bool {
	return !slices.ContainsFunc(wordsOf(f.People[id].Name), func(word string) bool { return !strings.Contains(sheet.Fold(s.Name), word) })
}

func wordsOf(name string) (words []string) {
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return unicode.IsSpace(r) || r == ',' }) {
		words = append(words, sheet.Fold(word))
	}
	return words
}

func (f finder) find(s *inbox.Submission) owner {
	id, sameSystem := f.byNumber(s)
	named := f.Find(s.Student, s.Name)
	if _, isListed := f.Users[s.Number]; isListed && id == "" && s.System == inbox.Canvas {
		return owner{isTestStudent: true}
	}
	// Canvas gives a group's work the number of one member. Moodle gives it the group's own number.
	group := f.Group(s.Name)
	if s.System == "" && len(s.Student) > 1 && strings.ContainsFunc(s.Student, unicode.IsLetter) {
		group = f.Group(s.Student)
	}
	switch {
	case group != nil && named == "" && (s.System != inbox.Canvas || !sameSystem || slices.Contains(group, id)):
		return owner{group: group}
	case id != "" && f.isNamed(s, id):
		return owner{student: id}
	case id != "" && (s.System == inbox.Canvas || f.confirmed || f.sharesWord(s, id)):
		return owner{student: id, flags: []string{"it has the student's number, and the name " + s.Name}}
	case id != "":
		return owner{flags: []string{"taken for a group's, though its number is also that of " + id}}
	case !sameSystem && (!f.confirmed || s.System == ""):
		return owner{student: named}
	case named != "":
		return owner{flags: []string{"it has the name of " + named + ", and another number"}}
	}
	return owner{}
}

func (f finder) sharesWord(s *inbox.Submission, id string) bool {
	return slices.ContainsFunc(wordsOf(s.Name), func(word string) bool { return len(word) > 2 && slices.Contains(wordsOf(f.People[id].Name), word) })
}

// recall gives each member the ids that their work had in the folder's last grading and before it.
func (c class) recall(before []record.Member) {
	byWork := map[string]record.Member{}
	for _, m := range before {
		if !m.InGroup() {
			byWork[m.Submitted] = m
		}
	}
	for i, m := range c {
		was, had := byWork[m.Submitted]
		if had && m.Submitted != "" && !m.InGroup() && was.Upload.Number == m.Upload.Number {
			c[i].Former = slices.DeleteFunc(addNew(was.Former, []string{was.ID}), func(id string) bool {
				return id == m.ID
			})
		}
	}
}

// part deals the class into parts, and returns one, counted from 1. With 0 parts it returns all.
func (c class) part(part, parts int) (dealt class) {
	if parts == 0 {
		return c
	}
	for i := part - 1; i < len(c); i += parts {
		dealt = append(dealt, c[i])
	}
	return dealt
}

// toGrade returns one member for each submission.
func (c class) toGrade() class {
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(slices.Clone(c), func(m member) bool {
		again := seen[m.Work]
		seen[m.Work] = true
		return again
	})
}

func (c class) members() (members []record.Member) {
	for _, m := range c {
		members = append(members, m.Member)
	}
	return members
}

// renamed returns the names of submissions, and the former ids, that the roster has replaced.
func (c class) renamed() (former []string) {
	ids := map[string]bool{"": true}
	for _, m := range c {
		ids[m.ID] = true
	}
	for _, m := range c {
		former = append(append(former, m.Submitted), m.Former...)
	}
	return slices.DeleteFunc(former, func(name string) bool { return ids[name] })
}
