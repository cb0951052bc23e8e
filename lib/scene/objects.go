package scene

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// What one shot holds at most.
const (
	mostObjects = 100
	mostLeaves  = 1500
)

// An extent is what a pointer, a slice or the like leads to.
type extent struct {
	at      unsafe.Pointer
	element reflect.Type
	count   int // of elements, or one of the two values below
	length  int // of the elements that are in use
}

const (
	single = -1 // one value, and not an array of them
	hidden = -2 // the inside of a map, a channel or a closure
)

// A character is a byte of a string.
type character byte

// extentOf returns the elements of a slice, a string or an addressable array.
func extentOf(v reflect.Value) extent {
	switch v.Kind() {
	case reflect.Slice:
		return extent{v.UnsafePointer(), v.Type().Elem(), v.Cap(), v.Len()}
	case reflect.String:
		return extent{unsafe.Pointer(unsafe.StringData(v.String())), reflect.TypeFor[character](), v.Len(), v.Len()}
	}
	return placeOf(v)
}

// placeOf returns the memory of an addressable value.
func placeOf(v reflect.Value) extent {
	if v.Kind() == reflect.Array {
		return extent{v.Addr().UnsafePointer(), v.Type().Elem(), v.Len(), v.Len()}
	}
	return extent{v.Addr().UnsafePointer(), v.Type(), single, 0}
}

func (e extent) start() uintptr { return uintptr(e.at) }

func (e extent) size() uintptr {
	switch {
	case e.at == nil:
		return 0
	case e.count == hidden:
		return 1
	case e.count == single:
		return e.element.Size()
	}
	return e.element.Size() * uintptr(e.count)
}

func (e extent) end() uintptr { return e.start() + e.size() }

func (e extent) one(i int) extent {
	return extent{unsafe.Add(e.at, uintptr(i)*e.element.Size()), e.element, single, 0}
}

// isArrayOf does not compare the types themselves, since a notebook's type has a version for each set of methods.
func (e extent) isArrayOf(t reflect.Type) bool {
	return e.count >= 0 && e.element.Size() == t.Size() && e.element.Kind() == t.Kind()
}

// nesting counts the values that start where the extent does. Of two of one size, the deeper holds the other.
func (e extent) nesting() (depth int) {
	if e.count >= 0 {
		depth++
	}
	for t := e.element; ; depth++ {
		switch {
		case t.Kind() == reflect.Array:
			t = t.Elem()
		case t.Kind() == reflect.Struct && t.NumField() > 0:
			t = t.Field(0).Type
		default:
			return depth
		}
	}
}

// An object is drawn as one box.
type object struct {
	extent
	value  reflect.Value // of a map, a channel or a closure
	picked []int         // the elements that are shown of an array
	rows   []row
	json   string
	memory string // of a short array of numbers, whose JSON holds for as long as that does
	number int
	isPast bool // it is of the shot before, and nothing has led to it in this one
}

type identity struct {
	at      unsafe.Pointer
	size    uintptr
	isArray bool
}

func (o *object) identity() identity { return identity{o.at, o.element.Size(), o.count >= 0} }

func (o *object) kind() string {
	switch {
	case o.count >= 0:
		return "array"
	case o.count == hidden || o.element.Kind() == reflect.Struct && isOpen(o.element):
		return o.element.Kind().String()
	}
	return "value"
}

func (o *object) typeName() string {
	switch {
	case o.element == reflect.TypeFor[character]():
		return "string"
	case o.count >= 0:
		return "[]" + TypeName(o.element)
	}
	return TypeName(o.element)
}

func (o *object) links() (names string) {
	for i := 0; o.kind() == "struct" && i < o.element.NumField(); i++ {
		if field := o.element.Field(i); field.Type.Kind() == reflect.Pointer && field.Type.Elem() == o.element {
			names += " " + withoutMarks(field.Name)
		}
	}
	return strings.TrimSpace(names)
}

// A survey is the work on one shot.
type survey struct {
	*Camera
	markers []Marker
	objects []*object // after merge, by address
	leaves  int
}

// follow adds the objects that the rows lead to.
func (s *survey) follow(rows []row) {
	for _, r := range rows {
		s.leaves += len(r.leaves)
		for _, l := range r.leaves {
			if l.isFollowed && !r.isSpare {
				s.add(l.to, l.value)
			}
		}
	}
}

func (s *survey) add(e extent, value reflect.Value) {
	if e.size() > 0 && !s.seen[e] && len(s.objects) < mostObjects {
		s.seen[e] = true
		s.objects = append(s.objects, &object{extent: e, value: value})
	}
}

// explore goes breadth first, so that what is left out is what is furthest from the variables.
func (s *survey) explore() {
	for _, m := range s.markers {
		s.add(extentOf(m.Of), reflect.Value{})
	}
	for i := 0; i < len(s.objects); i++ {
		if s.leaves > mostLeaves {
			s.objects = s.objects[:i]
			break
		}
		o := s.objects[i]
		o.number = -1 - i // so that numbers are given in this order, which is the same in every run
		start := len(s.picks)
		s.picks = s.pick(s.picks, o.extent)
		o.picked = slices.Clip(s.picks[start:])
		if o.isNumbers() { // they lead nowhere, so they wait for merge
			s.leaves += len(o.picked)
			continue
		}
		o.rows = s.rowsOf(o)
		s.follow(o.rows)
	}
}

// merge makes one object of those that overlap. An array stays as long as it was in the shot before, so that
// a slice which drops its first element is seen to move along it.
func (s *survey) merge() {
	for _, o := range s.last {
		if o.count >= 0 {
			s.objects = append(s.objects, &object{extent: o.extent, number: o.number, isPast: true})
		}
	}
	slices.SortStableFunc(s.objects, func(a, b *object) int {
		if a.start() != b.start() || a.size() != b.size() {
			return cmp.Or(cmp.Compare(a.start(), b.start()), cmp.Compare(b.size(), a.size()))
		}
		return b.nesting() - a.nesting()
	})
	var merged []*object
	for _, o := range s.objects {
		if len(merged) > 0 && o.start() < merged[len(merged)-1].end() {
			merged[len(merged)-1].absorb(o)
		} else {
			merged = append(merged, o)
		}
	}
	s.objects = slices.DeleteFunc(merged, func(o *object) bool { return o.isPast })
	for _, o := range s.objects {
		if o.rows != nil {
			continue
		}
		if o.count <= mostRows { // all are picked
			o.picked = o.picked[:0]
		}
		o.picked = s.pick(o.picked, extent{o.at, o.element, o.count, o.count})
		if !o.isNumbers() || o.count > 4*mostRows || !s.reuse(o) {
			o.rows = s.rowsOf(o)
		}
	}
}

func (o *object) isNumbers() bool { return o.count >= 0 && o.element.Kind() <= reflect.Complex128 }

// reuse gives an array of numbers the JSON that it had in the shot before, if that is still right.
func (s *survey) reuse(o *object) bool {
	slices.Sort(o.picked)
	o.picked = slices.Compact(o.picked)
	memory := unsafe.String((*byte)(o.at), o.size())
	for _, old := range s.last {
		isSame := old.at == o.at && old.element == o.element && old.memory == memory
		if isSame && (o.count <= mostRows || slices.Equal(old.picked, o.picked)) {
			o.memory, o.json = old.memory, old.json
			return true
		}
	}
	o.memory = strings.Clone(memory)
	return false
}

// absorb takes in an object that starts inside o.
func (o *object) absorb(inner *object) {
	o.isPast = o.isPast && inner.isPast
	if o.count < 0 {
		return
	}
	shift := int((inner.start() - o.start()) / o.element.Size())
	if !inner.isArrayOf(o.element) {
		o.picked, o.rows = append(o.picked, shift), nil
		return
	}
	o.number = max(o.number, inner.number)
	if inner.isPast && shift+inner.count <= o.count {
		return
	}
	o.count, o.rows = max(o.count, shift+inner.count), nil
	o.picked = slices.Grow(o.picked, len(inner.picked))
	for _, i := range inner.picked {
		o.picked = append(o.picked, shift+i)
	}
}

// number gives each object the number that it had before, or a new one.
func (s *survey) number() {
	const largestHeld = 1 << 16 // bytes: a larger object is let go once it is out of sight
	for _, o := range slices.SortedFunc(slices.Values(s.objects), func(a, b *object) int { return b.number - a.number }) {
		if o.number < 0 {
			o.number = s.numbers[o.identity()]
		}
		if o.number == 0 {
			s.count++
			o.number = s.count
		}
		if o.size() <= largestHeld {
			s.numbers[o.identity()] = o.number
		}
	}
	s.last = s.objects
}

// locate returns the object that holds an extent, and the row and column where it starts. They are -1 where
// the extent is the whole object, or the whole row. An array's rows count its elements, shown or not.
func (s *survey) locate(e extent) (_ *object, row, column int) {
	if e.size() == 0 {
		return nil, 0, 0
	}
	at, _ := slices.BinarySearchFunc(s.objects, e.start(), func(o *object, start uintptr) int {
		return cmp.Compare(o.end()-1, start)
	})
	if at == len(s.objects) || s.objects[at].start() > e.start() {
		return nil, 0, 0
	}
	o := s.objects[at]
	switch {
	case o.isArrayOf(e.element) || o.isNumbers():
		return o, int((e.start() - o.start()) / o.element.Size()), -1
	case o.size() == e.size() && e.count < 0:
		return o, -1, -1
	}
	for _, r := range o.rows {
		for column, l := range r.leaves {
			if l.at >= e.start() && l.at < e.end() {
				return o, r.index, column
			}
		}
	}
	return nil, 0, 0
}
