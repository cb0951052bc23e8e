package gradebook

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"lectern/kernel/internal/homework/assignment"
)

// Told is what the lecturer says became of problems: the new name of each, or "" if it was removed.
type Told map[string]string

// Earlier returns the questions of every version of the source that the folder has seen.
func (b *Book) Earlier() []assignment.Known { return b.state.Questions }

// latest returns each problem's question as it last was, under the name that it has now.
func (s *state) latest() (questions []assignment.Question) {
	for _, known := range slices.Backward(s.Questions) {
		if !slices.ContainsFunc(questions, func(q assignment.Question) bool { return q.Name == known.Now }) {
			known.Name = known.Now
			questions = append(questions, known.Question)
		}
	}
	return questions
}

// successors says what each problem of the folder has become, by its name.
func (s *state) successors(next []assignment.Question, told Told) (map[string]assignment.Successor, error) {
	found := map[string]assignment.Successor{}
	next = slices.Clone(next)
	take := func(name string, successor assignment.Successor) {
		found[name] = successor
		next = slices.DeleteFunc(next, func(q assignment.Question) bool { return q.Name == successor.Name })
	}
	var present, removed []assignment.Question
	for _, q := range s.latest() {
		to, isTold := told[q.Name]
		switch {
		case isTold && to != "" && !slices.ContainsFunc(next, func(q assignment.Question) bool { return q.Name == to }):
			return nil, fmt.Errorf("--renamed %s=%s: the source has no %s, or two problems are to have that name",
				q.Name, to, to)
		case isTold:
			take(q.Name, assignment.Successor{Name: to, Sure: true})
		case isRemoved(q.Name):
			removed = append(removed, q)
		default:
			present = append(present, q)
		}
	}
	for i, successor := range assignment.Pair(present, next) {
		take(present[i].Name, successor)
	}
	// A problem that was removed may be put back.
	asBefore := slices.Clone(removed)
	for i, q := range removed {
		asBefore[i].Name, _, _ = strings.Cut(q.Name, removedTag)
	}
	for i, successor := range assignment.Pair(asBefore, next) {
		if successor.Sure {
			take(removed[i].Name, successor)
		}
	}
	return found, nil
}

// follow brings the state from the source that it last saw to the one with the next questions.
func (b *Book) follow(next []assignment.Question, successors map[string]assignment.Successor) {
	s, names := &b.state, map[string]string{}
	for name, successor := range successors {
		if !successor.Sure && successor.Name != name {
			successor.Name = "" // a guess moves no marks
		}
		if successor.Name == "" && !isRemoved(name) {
			successor.Name = name + removedTag + ")"
			for n := 2; slices.Contains(s.renamed(), successor.Name); n++ {
				successor.Name = fmt.Sprintf("%s%s %d)", name, removedTag, n)
			}
		}
		if successor.Name != "" && successor.Name != name {
			names[name] = successor.Name
		}
	}
	// A guess must not tell whose the cells of a student's copy are.
	s.Questions = slices.DeleteFunc(s.Questions, func(known assignment.Known) bool {
		successor, has := successors[known.Now]
		return has && !successor.Sure
	})
	if len(names) > 0 {
		s.Renamings = append(s.Renamings, renaming{Names: names})
		for i, known := range s.Questions {
			s.Questions[i].Now = cmp.Or(names[known.Now], known.Now)
		}
		now := s.columnsNow(b.savedRenamings)
		s.Seen, s.Marks = s.Seen.moved(now), s.Marks.mapped(func(c cells) cells { return c.moved(now) })
	}
	latest := s.latest()
	for _, q := range next {
		if !slices.Contains(latest, q) {
			s.Questions = append(s.Questions, assignment.Known{Question: q, Now: q.Name})
		}
	}
}

// markedIn returns the marks and the comments on a problem, in columns that do not name it.
func (b *Book) markedIn(name string) cells {
	found, column := cells{}, columnOf(name)
	for p, value := range b.marks.all() {
		if value != "" && (p.column == column || p.column == commentOn(column)) {
			found.put(place{p.student, strings.TrimPrefix(p.column, column)}, value)
		}
	}
	return found
}

// settleDoubts looks at the problems that have marks and no sure successor. It adds to told what it
// can learn of them, and reports whether that is anything. Otherwise it asks.
func (b *Book) settleDoubts(successors map[string]assignment.Successor, given, told Told) (learnt bool, err error) {
	var questions []string
	for _, name := range slices.Sorted(maps.Keys(successors)) {
		successor, marks := successors[name], b.markedIn(b.state.nameNow(name, b.savedRenamings))
		if successor.Sure || len(marks) == 0 {
			continue
		}
		to, isGiven := given[name]
		// Marks that are also in a column with a new name were put there by the lecturer.
		headed := slices.IndexFunc(successor.Candidates, func(candidate string) bool {
			_, isOld := successors[candidate]
			return !isOld && len(marks.changesTo(b.markedIn(candidate))) == 0
		})
		switch {
		case isGiven:
			told[name], learnt = to, true
		case headed >= 0:
			told[name], learnt = successor.Candidates[headed], true
		default:
			const question = "  %s: is it now %s? Say --renamed %[1]s=%[3]s, or --renamed %[1]s= if it was removed."
			questions = append(questions, fmt.Sprintf(question,
				name, strings.Join(successor.Candidates, " or "), cmp.Or(successor.Name, successor.Candidates[0])))
		}
	}
	if learnt || questions == nil {
		return learnt, nil
	}
	return false, fmt.Errorf("%s is left as it was, since it is not clear what became of some marked problems:\n%s",
		b.dir, strings.Join(questions, "\n"))
}

// requireOwnGrades refuses a source that has nothing in common with the one that was graded here.
func (b *Book) requireOwnGrades(successors map[string]assignment.Successor, given Told) error {
	if _, err := os.Stat(b.path(GradesFile)); err != nil {
		return nil //nolint:nilerr // with no grades there is nothing to mix up
	}
	isKept := func(s assignment.Successor) bool { return s.Name != "" }
	if len(successors) == 0 || len(given) > 0 || slices.ContainsFunc(slices.Collect(maps.Values(successors)), isKept) {
		return nil
	}
	return errors.New(b.dir + " holds the grades of another assignment: choose another folder, " +
		"or if it is this one, say what its problems are called now with --renamed OLD=NEW")
}

// tellOfRenaming says where marks have just gone.
func (b *Book) tellOfRenaming(log io.Writer) {
	for _, r := range b.state.Renamings[b.savedRenamings:] {
		for _, name := range slices.Sorted(maps.Keys(r.Names)) {
			switch to := r.Names[name]; {
			case len(b.markedIn(to)) == 0:
			case isRemoved(to):
				fmt.Fprintf(log, "%s is gone: its marks are not counted, and are kept in %s as %q\n", name, MarksFile,
					to)
			default:
				fmt.Fprintf(log, "%s is now %s, and its marks have followed it\n", name, to)
			}
		}
		if slices.ContainsFunc(b.problems, func(c assignment.Cell) bool { return r.Names[c.Name] != "" }) {
			fmt.Fprintf(log, "Names have passed between problems: open %s and %s anew before you type.\n",
				GradesFile, MarksFile)
		}
	}
}
