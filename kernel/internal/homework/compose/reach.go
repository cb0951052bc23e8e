package compose

import (
	"fmt"
	"go/token"
	"maps"
	"slices"

	"lectern/kernel/internal/cellpos"
)

// A set of declarations.
type set map[*decl]bool

func (decls set) sorted() []*decl { return slices.SortedFunc(maps.Keys(decls), byPlace) }

func (decls set) any(holds func(*decl) bool) bool {
	for d := range decls {
		if holds(d) {
			return true
		}
	}
	return false
}

// reach returns the declarations, and all that they name.
func (s *scope) reach(roots ...*decl) set {
	reached := set{}
	for len(roots) > 0 {
		d := roots[len(roots)-1]
		if roots = roots[:len(roots)-1]; d == nil || reached[d] || !s.spend(1+len(d.refs)) {
			continue
		}
		reached[d] = true
		for _, r := range d.refs {
			roots = append(roots, s.target(d, r))
		}
	}
	return reached
}

// needs returns the declarations that the test reaches. Methods count without being named; those that do
// not compile are left out, and returned apart.
func (s *scope) needs() (needed, leftOut set) {
	needed, leftOut = s.reach(s.roots()...), set{}
	expanded := set{}
	for size := 0; size < len(needed) && s.spend(len(needed)); {
		size = len(needed)
		for _, t := range needed.sorted() {
			if t.kind != token.TYPE || expanded[t] {
				continue
			}
			expanded[t] = true
			for _, method := range s.methods(t) {
				if more := s.reach(method); more.any(s.isBroken) || len(s.missing(more)) > 0 {
					maps.Copy(leftOut, more)
				} else {
					maps.Copy(needed, more)
				}
			}
		}
	}
	return needed, leftOut
}

// roots returns what the test's cell runs. A cell without a body is there to be compiled.
func (s *scope) roots() []*decl {
	roots := []*decl{s.test.body}
	for _, d := range s.source.decls {
		if d.cell == s.test.index && (d.kind == token.VAR || d.isInit() || d.keys[0][0] == '_' ||
			len(s.test.body.refs) <= 1) {
			roots = append(roots, d)
		}
	}
	return roots
}

// An answer is a name that the source leaves to the student, with the solution's declaration.
type answer struct {
	name     string
	solution *decl
}

// asked returns the answers that the source's code among the declarations names.
func (s *scope) asked(decls set) (answers []answer) {
	for _, d := range decls.sorted() {
		for _, r := range d.refs {
			if d.student {
				break
			}
			if step := s.stepNames[r.name]; step != nil && s.isAnswer(step) && r.role == plain && !s.meansPackage(d, r) &&
				!slices.Contains(answers, answer{r.name, step}) {
				answers = append(answers, answer{r.name, step})
			}
			for _, solution := range s.source.decls {
				name := r.name
				if r.role == member {
					name = solution.receiver + "." + name
				}
				a := answer{name, solution}
				if s.trusted[name] == solution && s.isAnswer(solution) && (r.role != key || !s.fields[name]) && !slices.Contains(answers, a) {
					answers = append(answers, a)
				}
			}
		}
	}
	return answers
}

// missing returns the asked names that the student does not declare. Whether a method is called is
// not certain from the syntax, so that is left to the compiler.
func (s *scope) missing(decls set) (names []string) {
	for _, a := range s.asked(decls) {
		if s.theirs[a.name] == nil && !s.defined[a.name] && a.solution.receiver == "" {
			names = append(names, unmarked(a.name))
		}
	}
	return names
}

// rivals notes the answers that the student wrote in more than one way. Passing over one that stands below the
// test may well cost points, so the student is told of that with the test, and not among the harmless remarks.
func (s *scope) rivals(decls set) (flags, forLecturer []string, tooLate []Diagnostic) {
	for _, a := range s.asked(decls) {
		chosen, last := s.theirs[a.name], (*decl)(nil)
		for _, d := range s.student.decls {
			from := s.work.Origin(d.cell)
			isOther := chosen != nil && slices.Contains(d.keys, a.name) && !s.isStub(d) && squeeze(d.text) != squeeze(chosen.text)
			if isOther && (!from.Answer || from.Name == s.assignment.Cells[a.solution.cell].Name) {
				last = d
			}
		}
		if last == nil {
			continue
		}
		flag := fmt.Sprintf("%s is declared more than once; the one in cell %d was graded", unmarked(a.name), chosen.cell+1)
		if last.cell <= s.test.horizon || chosen.cell > s.test.horizon {
			flags = append(flags, flag)
			continue
		}
		forLecturer = append(forLecturer, flag)
		tooLate = append(tooLate, s.diagnosticAt(cellpos.Place{Cell: last.cell + 1, Line: last.line}, belowTheTest))
	}
	return flags, forLecturer, tooLate
}

const belowTheTest = "this version did not count, since it stands below the test: Run All runs the test before it"
