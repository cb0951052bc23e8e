package model

import (
	"maps"
	"slices"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/effects"
	"lectern/kernel/internal/scratch/typecheck"
)

// A var from a cell without statements is GoNB's, which initialises it afresh for each program. A scratch cell
// that only looks at it gets a copy, made just as GoNB would make it. No scratch variable ever points into
// a copy, so a copy can be dropped at any time, and it makes no difference whether a cell has looked.
//
// A cell that may change the variable, or keep a reference into it, takes it from GoNB for good. With it go
// the vars that were made from it, since GoNB could no longer make them.

// An initialiser is what is known of one of GoNB's vars or init functions.
type initialiser struct {
	touches    []string // the other variables that it may change, or keep a reference into
	isStateful bool     // it may hold code that changes something when called
	isBroken   bool     // it does not compile
}

func (s *State) initialiser(decl *typecheck.Decl, packages typecheck.Packages) *initialiser {
	digest := s.Digest(decl.Names, typecheck.Sharing)
	if s.initialisers[digest] == nil {
		found := &initialiser{}
		s.initialisers[digest] = found
		alone := s.with(s.Clone())
		alone.dropCopies(func(*Variable) bool { return true })
		run, err := alone.prelude([]*typecheck.Decl{decl}, packages, 0)
		found.isBroken = err != nil
		if err == nil {
			found.touches = slices.DeleteFunc(alone.touched(run).Sorted(), func(name string) bool {
				return slices.Contains(decl.Names, name)
			})
			found.isStateful = run.Traits&effects.Stateful != 0
		}
	}
	return s.initialisers[digest]
}

// touched returns the variables that a run may change, or keep a reference into.
func (s *State) touched(run *Run) typecheck.Names {
	names := typecheck.Names{}
	for _, step := range run.effects {
		for object, use := range step.Uses {
			key := run.keyOf(object)
			if use&(effects.Changes|effects.Keeps|effects.Sets) != 0 ||
				use&effects.Runs != 0 && s.isStateful(key, run.Draft.Packages) {
				names[key] = true
			}
		}
	}
	return names
}

func (s *State) isStateful(key string, packages typecheck.Packages) bool {
	if !s.IsGoNBs(key) {
		return s.facts[s.Value(key)].holds&effects.Stateful != 0
	}
	return slices.ContainsFunc(s.deciding([]string{key}, packages), func(decl *typecheck.Decl) bool {
		return s.initialiser(decl, packages).isStateful
	})
}

func (s *State) reaches(decl *typecheck.Decl, is func(name string) bool) bool {
	return slices.ContainsFunc(s.Reach(decl.Names, typecheck.Sharing).Sorted(), is)
}

// deciding returns the part of GoNB's startup that decides the values of some of its variables: their
// initialisers, all that those are made from, and any other that touches one of them.
func (s *State) deciding(names []string, packages typecheck.Packages) []*typecheck.Decl {
	startup, found := s.Startup(), s.Reach(names, typecheck.Sharing)
	isFound := func(name string) bool { return found[name] && s.IsGoNBs(name) }
	for size := 0; size < len(found); {
		size = len(found)
		for _, decl := range startup {
			if found[decl.Names[0]] || !s.reaches(decl, isFound) {
				continue
			}
			sameDecl := slices.ContainsFunc(decl.Names, isFound)
			if sameDecl || !s.reaches(decl, s.IsScratch) &&
				slices.ContainsFunc(s.initialiser(decl, packages).touches, isFound) {
				maps.Copy(found, s.Reach(decl.Names, typecheck.Sharing))
			}
		}
	}
	return slices.DeleteFunc(startup, func(decl *typecheck.Decl) bool { return !found[decl.Names[0]] })
}

// recipe changes whenever GoNB might come to give the variable another value.
func (s *State) recipe(name string, packages typecheck.Packages) uint64 {
	return s.Digest(namesOf(s.deciding([]string{name}, packages)), typecheck.Sharing)
}

func namesOf(decls []*typecheck.Decl) (names []string) {
	for _, decl := range decls {
		names = append(names, decl.Names...)
	}
	return names
}

func (s *State) dropStaleCopies(packages typecheck.Packages) {
	s.dropCopies(func(v *Variable) bool { return s.facts[v].recipe != s.recipe(v.Key, packages) })
}

// dropCopies forgets some copies of GoNB's variables, and those that were made from them.
func (s *State) dropCopies(isDropped func(*Variable) bool) {
	copies := slices.DeleteFunc(s.Variables(), func(v *Variable) bool { return !s.IsGoNBs(v.Key) })
	dropped := typecheck.Names{}
	for _, v := range copies {
		if isDropped(v) {
			dropped[v.Key] = true
		}
	}
	for _, v := range copies {
		if len(dropped) > 0 && s.reaches(s.Decl(v.Key), func(name string) bool { return dropped[name] }) {
			s.Lose(v, "")
		}
	}
}

// due returns what must be run to give copies to those of the names that are GoNB's variables. If one
// initialiser may touch another's variable, their order matters: so it drops them all, to be made together.
func (s *State) due(names []string, packages typecheck.Packages) []*typecheck.Decl {
	names = slices.DeleteFunc(names, func(name string) bool { return !s.IsGoNBs(name) })
	lacksCopy := func(name string) bool { return s.Value(name) == nil }
	if !slices.ContainsFunc(names, lacksCopy) {
		return nil
	}
	decls := s.deciding(names, packages)
	isTouching := func(decl *typecheck.Decl) bool {
		isOther := func(name string) bool { return s.IsGoNBs(name) && s.Decl(name) != decl }
		return s.reaches(decl, isOther) && len(s.initialiser(decl, packages).touches) > 0
	}
	if slices.ContainsFunc(decls, isTouching) {
		s.dropCopies(func(v *Variable) bool { return slices.Contains(decls, s.Decl(v.Key)) })
	}
	return slices.DeleteFunc(decls, func(decl *typecheck.Decl) bool { return !slices.ContainsFunc(decl.Names, lacksCopy) })
}

// taken returns those of GoNB's variables whose values a scratch cell is to have for its own.
func (s *State) taken(run *Run, used typecheck.Names) typecheck.Names {
	taken, startup := s.touched(run), s.Startup()
	redeclares := func(name string) bool { return run.Draft.Keys[name] == name }
	maps.DeleteFunc(taken, func(name string, _ bool) bool { return redeclares(name) && !used[name] })
	isTaken := func(name string) bool {
		return (taken[name] || redeclares(name)) && (s.IsGoNBs(name) || s.Value(name) != nil)
	}
	for size := -1; size < len(taken); {
		size = len(taken)
		for _, decl := range startup {
			if !s.reaches(decl, isTaken) && (!used[decl.Names[0]] || !s.reaches(decl, s.IsScratch)) {
				continue
			}
			if known := s.initialiser(decl, run.Draft.Packages); !known.isBroken {
				for _, name := range slices.Concat(slices.DeleteFunc(slices.Clone(decl.Names), redeclares), known.touches) {
					taken[name] = true
				}
			}
		}
	}
	maps.DeleteFunc(taken, func(name string, _ bool) bool { return !s.IsGoNBs(name) })
	return taken
}

// UsesScratch reports whether a cell needs a scratch variable, or declares again one that must stay
// a scratch variable, since another may point to it.
func (s *State) UsesScratch(cell engine.Cell, packages typecheck.Packages) bool {
	d, err := s.Draft(cell, packages, true)
	return err == nil && s.usesScratch(d)
}

func (s *State) usesScratch(d *typecheck.Draft) bool {
	for _, key := range d.Keys {
		if s.IsScratch(key) && s.pointerTo(s.Value(key), d) != nil {
			return true
		}
	}
	return !d.Declares && d.UsesScratch()
}

// Start runs all that GoNB would before main, on a state that has no copies. What does not compile is left to
// the cell that uses it.
func (s *State) Start(number int, packages typecheck.Packages, machine Machine) (next *State, ended bool) {
	startup := slices.DeleteFunc(s.Startup(), func(decl *typecheck.Decl) bool { return s.reaches(decl, s.IsScratch) })
	if len(startup) == 0 {
		return s, true
	}
	run, err := s.prelude(startup, packages, number)
	if err != nil {
		startup = slices.DeleteFunc(startup, func(decl *typecheck.Decl) bool {
			return s.initialiser(decl, packages).isBroken
		})
		run, err = s.prelude(startup, packages, number)
	}
	if err != nil {
		return s, true
	}
	next, ended, _ = run.on(machine)
	return next, ended
}

// prelude returns the run that initialises a part of GoNB's startup.
func (s *State) prelude(decls []*typecheck.Decl, packages typecheck.Packages, number int) (*Run, error) {
	d, _ := s.Draft(engine.Cell{Number: number}, packages, true) // an empty cell has no errors
	d.Initialise(decls)
	run, err := s.check(d)
	if err == nil {
		run.Prelude, run.makesCopies = true, true
	}
	return run, err
}
