package model

import (
	"cmp"
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/scratch/effects"
	"lectern/kernel/internal/scratch/typecheck"
)

// Data outlives a redefinition, since each cell sees it with the new methods. But a func value goes on
// running the code that it was made with, and so does a goroutine; and a value inside an interface can be given
// new methods only if it still fits. So each variable notes what it was made with, and is lost if that changes.

// A dependency is one aspect of a declaration.
type dependency struct {
	name   string
	aspect aspect
}

type aspect int

const (
	code      aspect = iota // of a function that a func calls, or the meaning of a constant or a type that it names
	layout                  // of a type whose value is inside an interface
	signature               // of a method of that type
	methods                 // of a type whose value cannot be given new ones
)

// measure changes whenever the aspect does.
func (d dependency) measure(scope *typecheck.Scope) uint64 {
	switch decl := scope.Decl(d.name); {
	case decl == nil:
		return 0
	case d.aspect == signature:
		return typecheck.Hash(decl.Signature)
	case d.aspect == methods:
		return scope.Digest([]string{d.name}, typecheck.Running)
	case decl.Kind == cellsrc.Func:
		return typecheck.Hash(decl.Text)
	}
	return scope.Digest([]string{d.name}, typecheck.Layout)
}

// noteMaking notes what the variables that an action has tied may now hold.
func (s *State) noteMaking(tied []*Variable, a action) {
	made, boxed := map[dependency]uint64{}, maps.Clone(a.Boxed)
	note := func(name string, of aspect) { made[dependency{name, of}] = dependency{name, of}.measure(s.Scope) }
	for name := range a.Called {
		note(name, code)
	}
	for name := range a.Stuck {
		note(name, methods)
	}
	for name := range a.Boxed {
		note(name, layout)
		for _, method := range s.Methods()[name] {
			note(method, signature)
		}
	}
	if a.Traits&effects.Racy != 0 {
		s.addMaking(process, made, func(dependency) bool { return true })
	}
	var holders []*Variable
	for _, v := range tied {
		maps.Copy(made, s.facts[v].madeWith)
		for _, name := range s.Boxes[v] {
			boxed[name] = true
		}
		if a.uses[v]&(effects.Changes|effects.Sets|effects.Runs) != 0 &&
			(!isFunc(v) || a.uses[v]&(effects.Changes|effects.Sets) != 0) {
			// A func that has only been copied into the family cannot come to hold anything.
			holders = append(holders, slices.DeleteFunc(s.family(v), func(other *Variable) bool {
				return other != v && isFunc(other)
			})...)
		}
	}
	for _, v := range holders {
		hasInterface := typecheck.HasPart(v.Type, true, types.IsInterface)
		hasChannel := typecheck.HasPart(v.Type, true, typecheck.Is[*types.Chan])
		hasFunc := typecheck.HoldsFunc(v.Type) || hasChannel || hasInterface && boxed[effects.Func]
		s.addMaking(v, made, func(d dependency) bool {
			isInBuffer := hasChannel && hasInterface // where nothing can give it new methods
			if d.aspect == layout && isInBuffer {
				note(d.name, methods)
			}
			return hasFunc && (d.aspect == code || d.aspect == methods) || hasInterface && d.aspect != code
		})
		if hasInterface && len(boxed) > 0 {
			s.Boxes[v] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Boxes[v], boxed.Sorted()))))
		}
	}
}

func (s *State) addMaking(v *Variable, made map[dependency]uint64, applies func(dependency) bool) {
	all := map[dependency]uint64{}
	for d, measure := range made {
		if applies(d) {
			all[d] = measure
		}
	}
	maps.Copy(all, s.facts[v].madeWith)
	s.update(v, func(f *fact) { f.madeWith = all })
}

func isFunc(v *Variable) bool { return typecheck.Is[*types.Signature](v.Type.Underlying()) }

// culprit returns the first thing that a variable was made with and that is otherwise in the scope.
func (s *State) culprit(v *Variable, scope *typecheck.Scope) (dependency, bool) {
	made := s.facts[v].madeWith
	for _, d := range slices.SortedFunc(maps.Keys(made), func(a, b dependency) int {
		return cmp.Or(cmp.Compare(a.aspect, b.aspect), cmp.Compare(a.name, b.name))
	}) {
		if d.measure(scope) != made[d] {
			return d, true
		}
	}
	return dependency{}, false
}

// stale returns the variables that would show something old in a scope. Copies are simply made again.
func (s *State) stale(scope *typecheck.Scope) (losses []typecheck.Loss, notices []string) {
	if d, found := s.culprit(process, scope); found && s.Mode != Planning {
		notices = append(notices, fmt.Sprintf("a goroutine of an earlier cell still runs the old %s; %%reset ends it",
			d.name))
	}
	for _, v := range scope.Variables() {
		d, found := s.culprit(v, scope)
		if !found || scope.IsGoNBs(v.Key) {
			continue
		}
		owner, _, _ := strings.Cut(d.name, ".")
		why := "it holds a value of the old " + owner + " inside an interface"
		if v.LaunchedBy != 0 && !typecheck.HoldsFunc(v.Type) && d.aspect == code {
			why = "it is used by a goroutine that runs the old " + d.name
		} else if d.aspect == code || !typecheck.HasPart(v.Type, true, types.IsInterface) {
			why = "it holds a func made with the old " + d.name
		}
		losses = append(losses, typecheck.Loss{Variable: v, Why: why})
	}
	return losses, notices
}
