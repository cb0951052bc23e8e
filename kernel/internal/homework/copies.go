package homework

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/gradebook"
	"lectern/kernel/internal/homework/record"
	"lectern/kernel/internal/homework/sheet"
)

// A claimToCopy says which personal copy a submission may be made from, by the ids that the copies were made for.
type claimToCopy struct {
	own      string   // the student's
	isListed bool     // own is the id of a copy that was made
	couldBe  []string // for work without one owner, or whose owner's copy is not known
}

// findCopies sets each member's claim. assigned is the roster that the copies were made with, if that
// is not the one that they are graded with.
func (c class) findCopies(roster, assigned *sheet.Roster) {
	if assigned == nil {
		for i, m := range c {
			c[i].copy = claimToCopy{m.Work, m.Enrolled && !m.InGroup(), m.team}
			if m.Upload.Anonymous && roster != nil {
				c[i].copy.couldBe = roster.IDs
			}
		}
		return
	}
	ids, claims := map[string]string{}, map[string]int{}
	for _, m := range c {
		names := []string{m.ID}
		if m.Enrolled {
			names = append(names, roster.People[m.ID].Aliases...)
		}
		ids[m.ID] = agreedOn(assigned, names)
		claims[ids[m.ID]]++
	}
	unclaimed := slices.DeleteFunc(slices.Clone(assigned.IDs), func(id string) bool { return claims[id] == 1 })
	for i, m := range c {
		isKnown := func(student string) bool { return ids[student] != "" && claims[ids[student]] == 1 }
		if isKnown(m.ID) && !m.InGroup() {
			c[i].copy = claimToCopy{own: ids[m.ID], isListed: true}
			continue
		}
		c[i].copy = claimToCopy{own: m.Work, couldBe: slices.Clone(unclaimed)}
		for _, student := range m.team {
			if isKnown(student) {
				c[i].copy.couldBe = append(c[i].copy.couldBe, ids[student])
			}
		}
	}
}

// agreedOn returns the one student of a roster who goes by any of the names, or "".
func agreedOn(roster *sheet.Roster, names []string) (id string) {
	for _, name := range names {
		found := roster.Find(name)
		if found != "" && id != "" && found != id {
			return ""
		}
		id = cmp.Or(id, found)
	}
	return id
}

// seed returns the seed to grade with, given the one that the notebook shows. A student cannot
// choose it: it is their own, or that of the copy for everyone.
func (g *grader) seed(m member, shown string) (seed, flag string, err error) {
	a, own := g.assignment, g.assignment.Seed(m.copy.own)
	switch {
	case own == "" || shown == own:
		return own, "", nil
	case ownersOf(a, shown, m.copy.couldBe) != nil, a.IsCommonSeed(shown):
		return shown, "", nil
	case shown == "" && g.assigned == nil:
		return a.Seed(""), "its seed is gone, so it was graded with the common numbers", nil
	case !m.copy.isListed:
		return "", "", errors.New("its numbers were not made for this name: " + adviceOnCopies)
	case shown == "":
		return own, "its seed is gone, so it was graded with the student's own numbers", nil
	}
	owners := ownersOf(a, shown, g.assigned.IDs)
	if owners == nil {
		return "", "", errors.New("its numbers were made for nobody on the roster: unless the seed has changed, " +
			adviceOnCopies)
	}
	flag = "it has the numbers of " + strings.Join(owners, " and ") + ", and was graded with the student's own"
	return own, flag, nil
}

const adviceOnCopies = "give the roster that the copies were made with as --assigned"

func ownersOf(a *assignment.Assignment, seed string, ids []string) (owners []string) {
	for _, id := range ids {
		if a.Seed(id) == seed {
			owners = append(owners, id)
		}
	}
	return owners
}

// flagCopies flags the work whose numbers are not one student's alone.
func flagCopies(rows []gradebook.Row) {
	works, isPersonal := map[string][]string{}, false
	for _, row := range rows {
		if row.Record.Numbers == record.Own {
			works[row.Record.Seed], isPersonal = addNew(works[row.Record.Seed], []string{row.Work}), true
		}
	}
	for i, row := range rows {
		others := slices.DeleteFunc(slices.Clone(works[row.Record.Seed]), func(work string) bool {
			return work == row.Work
		})
		switch {
		case row.Record.Numbers == record.Common && isPersonal:
			rows[i].Flags = append(slices.Clone(row.Flags), "it has the common numbers, where others have their own")
		case row.Record.Seed != "" && len(others) > 0:
			rows[i].Flags = append(slices.Clone(row.Flags), "it has the same numbers as "+strings.Join(others, " and "))
		}
	}
}
