package compose

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
)

// mark makes the names that no student can write. It is a letter that nobody types.
const mark = "ǂ"

// A scope says what each name means while one test runs.
type scope struct {
	*Plan
	test            *Test
	trusted, theirs map[string]*decl // the source's, and the student's
	given           map[string]*decl // the part of the source's that is neither answers nor tests
	shared          map[*decl]bool   // what the solution reaches
	above           []*decl          // the steps
	defined         map[string]bool  // by the student's among those
}

func (p *Plan) scope(t *Test) *scope {
	s := &scope{
		Plan: p, test: t,
		trusted: map[string]*decl{}, theirs: map[string]*decl{}, given: map[string]*decl{}, shared: map[*decl]bool{}, defined: map[string]bool{},
	}
	for _, d := range p.source.decls {
		for _, key := range d.keys {
			if p.isAnswer(d) && isPredeclared(key) && !p.stubNames[key] {
				continue // a solution's own min is not what a test means by min
			}
			if d.cell <= t.index || s.trusted[key] == nil && !p.inTest(d) {
				s.trusted[key] = d
			}
		}
	}
	for name, d := range p.stepNames {
		s.trusted[name] = d
	}
	s.above = p.stepsAbove(t)
	for _, d := range s.above {
		if d.student {
			addKeys(s.defined, d)
		}
	}
	for key, d := range s.trusted {
		if !p.isAnswer(d) && !p.inTest(d) {
			s.given[key] = d
		}
	}
	for _, d := range slices.Concat(p.source.decls, p.source.steps) {
		if p.isAnswer(d) {
			s.share(d)
		}
	}
	for _, d := range p.student.decls {
		for _, key := range d.keys {
			if s.overruled(d, key) || s.defined[key] && (d.cell >= t.position || s.isBroken(d)) {
				continue
			}
			if held := s.theirs[key]; held == nil || s.replaces(d, held) {
				s.theirs[key] = d
			}
		}
	}
	return s
}

func isPredeclared(name string) bool { return types.Universe.Lookup(name) != nil }

func (s *scope) share(d *decl) {
	if d == nil || s.shared[d] {
		return
	}
	s.shared[d] = true
	for _, r := range d.refs {
		if r.role != member {
			s.share(s.given[r.name])
		}
	}
	for _, method := range s.given {
		if method.receiver == d.keys[0] {
			s.share(method)
		}
	}
}

// overruled reports whether given code stands in for a student's declaration. Any other one with a
// given name is the student's own, which their code sees and the tests do not.
func (s *scope) overruled(d *decl, key string) bool {
	given, from := s.given[key], s.work.Origin(d.cell)
	switch {
	case given == nil:
		return false
	case from.Locked && !from.Graded, s.answerNames[key]:
		return true
	}
	return d.kind == given.kind && (d.kind == token.TYPE || d.kind == token.VAR && s.shared[given] || d.isInit() && squeeze(d.text) == squeeze(given.text))
}

// replaces says whether a student's declaration counts instead of an earlier one. As in GoNB the
// last above the test does, unless it fails to compile. A stub that was left behind never does.
func (s *scope) replaces(later, earlier *decl) bool {
	rank := func(d *decl) (rank int) {
		for _, better := range []bool{!s.isStub(d), !s.isBroken(d), !s.hasFailed(d.cell), d.cell <= s.test.horizon} {
			if rank *= 2; better {
				rank++
			}
		}
		return rank
	}
	return rank(later) >= rank(earlier)
}

func (s *scope) isBroken(d *decl) bool { return d.errors != nil || s.test.broken[d] != nil }

// lookup returns the declaration that a name means in another, or nil.
func (s *scope) lookup(from *decl, name string) *decl {
	if !from.student {
		if d := s.trusted[name]; d == nil || !s.isAnswer(d) {
			return d
		}
		return s.theirs[name]
	}
	if d := s.theirs[name]; d != nil {
		return d
	}
	d := s.given[name]
	if d == nil || d.kind != token.VAR || s.shared[d] {
		return d
	}
	// The solution has no use for this variable, so it is the tests' own: a tolerance, perhaps.
	// The student's code may read and write a copy.
	return s.borrow(d)
}

// borrow returns the student's own copy of a given declaration.
func (s *scope) borrow(d *decl) *decl {
	if s.borrowed[d] == nil {
		own := *d
		own.student, own.isBorrowed = true, true
		s.borrowed[d] = &own
	}
	return s.borrowed[d]
}

// target returns the declaration that one appearance of a name means, or nil.
func (s *scope) target(from *decl, r ref) *decl {
	switch r.role {
	case member:
		return nil
	case key:
		d, owner := s.lookup(from, r.name), s.lookup(from, r.owner)
		isValue := d != nil && (d.kind == token.CONST || d.kind == token.VAR)
		if !isValue || s.fields[r.name] && (owner == nil || !owner.container) {
			return nil
		}
	}
	if d := s.lookup(from, r.name); d != nil && !d.isStep {
		return d
	}
	return nil
}

// meansPackage reports whether a name that a statement declares could, where it stands, be a package's instead.
func (s *scope) meansPackage(from *decl, r ref) bool {
	return r.selector != "" && s.packages.Exports(s.packageFor(from, r.name), r.selector)
}

// nameOf returns what a declared name is called in the program. A student's is changed where it
// would hide or clash with one that the tests use.
func (s *scope) nameOf(d *decl, name string) string {
	if s.inTest(d) && isPredeclared(name) { // the student's code still means the built-in one
		return name + mark + mark + mark
	}
	if answer := s.trusted[name]; !d.student || answer != nil && s.isAnswer(answer) {
		return name
	}
	if s.isTaken(name) || isPredeclared(name) {
		return name + mark
	}
	return name
}

func (s *scope) isTaken(name string) bool { return s.trustedNames[name] || name == "main" }

// methods returns those of a type, the source's first.
func (s *scope) methods(t *decl) (methods []*decl) {
	for _, d := range slices.Concat(s.source.decls, s.student.decls) {
		if d.receiver != t.keys[0] || s.isAnswer(d) || s.lookup(d, d.receiver) != t {
			continue
		}
		held := s.trusted[d.keys[0]]
		switch {
		case !d.student && held == d:
			methods = append(methods, d)
		case !d.student || s.theirs[d.keys[0]] != d:
		case !slices.Contains(methods, held):
			methods = append(methods, d)
		case s.inTest(held) && !s.work.Origin(d.cell).IsTest() && squeeze(held.text) != squeeze(d.text):
			// Methods cannot be renamed, since interfaces know them by name.
			s.err = fmt.Errorf("the student and a test both declare the method %s: rename the test's", d.keys[0])
		}
	}
	return methods
}
