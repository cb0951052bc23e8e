package gradebook

import (
	"fmt"
	"maps"
	"slices"
)

// A stray is a row of marks.csv for someone who is not among the students. It may be misspelt, or
// under a name that they no longer have.
type stray struct {
	name string
	// classmates were graded beside that name, so its marks are not theirs.
	classmates cells
}

func (b *Book) findStrays() {
	h := b.state.Grades
	for _, name := range slices.Sorted(maps.Keys(b.marks)) {
		if b.index.Find(name) != "" {
			continue
		}
		s, current := stray{name: name}, cells{}
		last := -1
		for i, v := range h {
			if current.apply(v.Changes); current[name][Max] != "" {
				last = i
			}
		}
		s.classmates = h.written(last).renamed(b.owner)
		b.strays = append(b.strays, s)
	}
}

// unusedMarks returns a flag for each stray that may be a student, and has a mark that they lack.
func (b *Book) unusedMarks(student, shared string) (flags []string) {
	for _, s := range b.strays {
		lacks := false
		for column, value := range b.marks[s.name] {
			counts := b.columns.kinds[column] != text && !isRemoved(column)
			lacks = lacks || counts && value != "" && b.mark(student, shared, column).Value == ""
		}
		if lacks && s.classmates[student][Max] == "" {
			flags = append(flags, fmt.Sprintf("the marks for %s in %s are not used, and may be this student's", s.name,
				MarksFile))
		}
	}
	return flags
}
