package typecheck

import (
	"maps"
	"slices"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/scratch/protocol"
)

// Variables may share memory, and may hold code that uses other variables. So to know what a step can
// see and change, they are kept in regions: a step that may write to one variable may write to all
// of its region. That says which of GoNB's variables to watch, and which earlier steps a replay needs.

// A region is some variables that may share memory, as one event left them.
type region struct {
	members []*Variable // those that have moved on have another region
	last    *Event
	held    access // what the code inside them may do
	busy    int    // the cell of a goroutine that may be using them, or 0
}

// An Event is something that gave variables their values: some steps of a cell, or a saved copy.
type Event struct {
	Order int // among all events

	Unit     *Unit
	Outcome  *Outcome
	From, To int      // the steps
	After    []*Event // whose results it may have seen
	Declares bool     // some variable
	Varies   bool     // it may have used chance, the clock, the order of a map or standard input
	Outside  string   // a function through which it may have acted outside the process

	Restores *Variable
	Value    string

	// Doubt holds GoNB's variables that a cell which never ran may have changed.
	Doubt []*Variable
}

// History returns, in order, some events and all that those have come from. Any of them may be nil.
func History(events []*Event) []*Event {
	found := map[*Event]bool{}
	for queue := slices.Clone(events); len(queue) > 0; queue = queue[1:] {
		if e := queue[0]; e != nil && !found[e] {
			found[e], queue = true, append(queue, e.After...)
		}
	}
	return slices.SortedFunc(maps.Keys(found), func(a, b *Event) int { return a.Order - b.Order })
}

// The state of libraries is kept as variables that have no storage.
const (
	settings = "the process's settings" // such as log's flags; every step reads them
	files    = "files"
)

func (l *registry) state(name string) *Variable {
	if l.states[name] == nil {
		l.states[name] = &Variable{ID: -1 - len(l.states), Name: name}
	}
	return l.states[name]
}

// Last returns the latest event that may have changed the variable, or nil.
func (v *Variable) Last() *Event {
	if v.region == nil {
		return nil
	}
	return v.region.last
}

// Digest is that of the variable's value, if it is known.
func (v *Variable) Digest() (uint64, bool) {
	if v.portrait == nil {
		return 0, false
	}
	return v.portrait.Digest, true
}

// neighbours returns the variables that may share memory with v, and v.
func (v *Variable) neighbours() []*Variable {
	if v.region == nil {
		return []*Variable{v}
	}
	return slices.DeleteFunc(slices.Clone(v.region.members), func(other *Variable) bool { return other.region != v.region })
}

// held returns what the code inside the variable may do.
func (v *Variable) held() access {
	if v.region == nil || v.Type != nil && !holdsCode(v.Type) {
		return access{}
	}
	return v.region.held
}

// heldNames returns what the variables lead to that their types do not show: the types of values
// inside interfaces, and GoNB's variables that they share memory with or that their funcs use.
func heldNames(variables []*Variable, b *Scope) (names []string) {
	var all access
	for _, v := range variables {
		all.use(v, reads)
	}
	all = all.widened()
	for v := range all.uses {
		if b.vars[v.key] == v && b.isGoNBs(v.key) {
			names = append(names, v.key)
		}
		for name := range v.held().names {
			if d := b.decls[name]; d != nil && d.Kind == cellsrc.Type && holdsInterface(v.Type) {
				names = append(names, name)
			}
		}
	}
	return names
}

// widened adds what is done through held code, and to the other variables of each region.
func (a access) widened() (all access) {
	all.add(a)
	for done := map[*Variable]use{}; !maps.Equal(done, all.uses); {
		for _, v := range all.variables(reads) {
			u := all.uses[v]
			if done[v] == u {
				continue
			}
			if done[v] = u; u&calls != 0 && v.held().stateful {
				all.use(v, writes)
			}
			all.add(v.held())
			for _, other := range v.neighbours() {
				all.use(other, u&(reads|writes))
			}
		}
	}
	return all
}

// A stage is the steps that are replayed together: one, or all of a cell whose steps cannot be parted.
type stage struct {
	from, to int
	flow
}

func (p *Unit) stages() (stages []stage) {
	whole := stage{to: len(p.Steps)}
	for i, s := range p.Steps {
		one := stage{i, i + 1, flow{later: s.flow.later}}
		one.now.add(s.flow.now)
		for _, v := range s.flow.sets {
			if whole.now.use(v, leaks&^calls); v.pinned || whole.now.uses[v]&pins != 0 || v.region != nil && v.region.busy != 0 {
				one.now.use(v, leaks&^calls)
			} else if one.sets = append(one.sets, v); !slices.Contains(s.defines, v) && p.draft.isGoNBs(v.key) {
				one.now.use(v, reads) // to tell whether the new value is another
			}
		}
		whole.now.add(s.flow.now)
		whole.later.add(s.flow.later)
		stages = append(stages, one)
	}
	if whole.now.widened().input || p.jumps() {
		return []stage{whole}
	}
	return stages
}

// IsOneStage reports whether the unit's steps are replayed together.
func (p *Unit) IsOneStage() bool { return len(p.stages()) < len(p.Steps) }

// Needs says what a unit may do, before it has run.
type Needs struct {
	Reads  []*Variable // whose values from earlier cells it may see
	Writes []*Variable
	Varies bool // it may come out otherwise each time, unless it is replayed
	Watch  protocol.Watch
}

// Needs returns what the unit may do. Its Watch lists the variables of GoNB's that it may change.
func (p *Unit) Needs() (n Needs) {
	var all, earlier access
	given := map[*Variable]bool{}
	for _, s := range p.stages() {
		outer := s.now
		outer.uses = maps.Clone(outer.uses)
		maps.DeleteFunc(outer.uses, func(v *Variable, _ use) bool { return given[v] })
		earlier.add(outer.widened())
		all.add(s.now)
		for _, v := range s.sets {
			all.use(v, writes)
			given[v] = true
		}
	}
	all.add(earlier)
	n = Needs{Reads: earlier.variables(reads), Writes: all.variables(writes), Varies: all.varies || all.input}
	n.Watch.Launches = all.launches
	for _, v := range n.Writes {
		if p.draft.vars[v.key] == v && p.draft.isGoNBs(v.key) && !p.Prelude && p.CanWatch(v) {
			n.Watch.Variables = append(n.Watch.Variables, v.ID)
		}
	}
	return n
}

// CanWatch reports whether the variable has storage that can be looked into while the unit runs.
func (p *Unit) CanWatch(v *Variable) bool {
	return v.ID > 0 && (v.region == nil || v.region.busy == 0) && slices.Contains(p.Keep(), v.ID)
}

// ReadsInput reports whether the unit may read standard input.
func (p *Unit) ReadsInput() bool {
	return slices.ContainsFunc(p.stages(), func(s stage) bool { return s.now.widened().input })
}

// remember moves variables to new regions by the steps that ran, and returns those that have changed.
func (p *Unit) remember(o *Outcome) (changed []*Variable) {
	if p.listing {
		return nil
	}
	before, given, writable := map[*Variable]*region{}, map[*Variable]bool{}, p.Needs().Writes
	for _, s := range p.stages() {
		if s.from > o.Steps || s.from == o.Steps && o.Undone {
			break
		}
		if s.to > o.Steps {
			s.sets = nil
		}
		for _, v := range s.sets {
			given[v] = true
		}
		p.rememberStage(s, o, before)
	}
	for _, s := range p.Steps[:o.Steps] {
		for _, v := range s.defines {
			given[v] = true
		}
	}
	differs := func(v *Variable) bool {
		if !slices.Contains(writable, v) && v.region.busy == 0 {
			return false // nobody watched it: it has moved only because a step used it beside one that may be written
		}
		portrait, seen := o.Portraits[v.ID]
		return !seen || portrait.Changed || portrait.Live || portrait.Opaque && v.region.held.stateful
	}
	var unchanged []*Variable
	for _, v := range slices.SortedFunc(maps.Keys(before), byID) {
		if !slices.ContainsFunc(v.neighbours(), func(other *Variable) bool { return given[other] || differs(other) }) {
			unchanged = append(unchanged, v)
			continue
		}
		if differs(v) {
			changed = append(changed, v)
		}
		if portrait, seen := o.Portraits[v.ID]; seen {
			v.portrait = &portrait
		} else {
			v.portrait = nil
		}
	}
	for _, v := range unchanged {
		// After "n++; p := new(n); n--", what remakes p leaves n changed, so the last step must follow.
		last := v.Last()
		midway := len(unchanged) < len(before) && last != nil && slices.ContainsFunc(last.After, func(e *Event) bool { return e.Outcome == o })
		if v.region = before[v]; midway && v.Last() != nil && v.Last().Order < last.Order {
			v.region.last = last
		}
	}
	return changed
}

func (p *Unit) rememberStage(s stage, o *Outcome, before map[*Variable]*region) {
	all := s.now.widened()
	var event *Event
	if p.draft.history {
		event = &Event{Order: p.draft.nextID(), Unit: p, Outcome: o, From: s.from, To: s.to, Outside: all.outside, Varies: all.varies || all.input}
		o.Events = append(o.Events, event)
		for _, v := range all.variables(reads) {
			if v.Last() != nil && !slices.Contains(event.After, v.Last()) {
				event.After = append(event.After, v.Last())
			}
		}
		for _, v := range s.sets {
			if p.shared {
				event.After = append(event.After, p.draft.unsure[v.key]...)
			}
		}
		event.Declares = slices.ContainsFunc(p.Steps[s.from:s.to], func(s *Step) bool { return len(s.defines) > 0 })
	}
	p.recordOrigins(s, all, o.Serial)
	move := func(r *region, variables []*Variable) {
		for _, v := range variables {
			if _, noted := before[v]; !noted {
				before[v] = v.region
			}
			if !slices.Contains(r.members, v) {
				v.region, r.members = r, append(r.members, v)
			}
		}
	}
	join := func(r *region, v *Variable) {
		if old := v.region; old != r {
			if old != nil {
				r.held.add(old.held)
				r.busy = max(r.busy, old.busy)
			}
			move(r, v.neighbours())
		}
	}
	// References flow between all that the step shares, provided that one of them takes any in.
	joined, sources := &region{last: event}, all.variables(shares)
	var fresh []*Variable
	for _, v := range s.sets {
		if holdsReference(v.Type) {
			fresh = append(fresh, v)
		}
	}
	if all.launches && (o.Launched || o.Assumed) {
		joined.busy = p.draft.number
		sources = slices.DeleteFunc(all.variables(reads), func(v *Variable) bool { return v.ID < 0 || s.later.widened().uses[v] == 0 })
	}
	if joined.busy != 0 || len(fresh) > 0 || slices.ContainsFunc(sources, func(v *Variable) bool { return all.uses[v]&writes != 0 }) {
		joined.held.add(s.later)
		joined.held.stateful = all.stateful
		for _, v := range sources {
			v.pinned = v.pinned || all.uses[v]&pins != 0
			join(joined, v)
		}
		move(joined, fresh)
	}
	for _, v := range all.variables(writes) {
		if v.region == nil || v.region != joined && (v.Last() != event || event == nil) {
			join(&region{last: event}, v)
		}
	}
	for _, v := range s.sets {
		if !holdsReference(v.Type) {
			move(&region{last: event}, []*Variable{v})
		}
	}
}

// save replaces the history of each region by copies of its variables, where the program gave them all.
func (b *Scope) save(o *Outcome) {
	for _, v := range b.vars {
		if v.Last() == nil || v.Last().Outcome != o {
			continue
		}
		// One that has lost its name lives on only if code may still use it.
		members := slices.DeleteFunc(v.neighbours(), func(m *Variable) bool { return m.ID > 0 && b.vars[m.key] != m && !m.Exposed })
		if slices.ContainsFunc(members, func(m *Variable) bool { return !o.Portraits[m.ID].Saved }) {
			continue
		}
		for _, m := range members {
			m.region, m.pinned = &region{members: []*Variable{m}, last: &Event{Order: b.nextID(), Restores: m, Value: o.Portraits[m.ID].Value}}, false
		}
	}
}

// ForgetFiles says that what cells have done outside the process stays done without a replay.
func (b *Scope) ForgetFiles() { b.state(files).region = nil }
