// Package values looks into scratch variables from inside the program that holds them: to show
// them, to tell whether a cell has changed them, and to copy them to another program. The worker
// and replayed sessions both link it, so it imports little.
package values

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"
)

// Variables are pointers to scratch variables, by id.
type Variables = map[int]reflect.Value

// Declared holds the types that the notebook declares at its top level, in all their versions.
type Declared map[reflect.Type]bool

// nameOf returns the name that the user gave to a declared type, or to the one that t points to.
func (d Declared) nameOf(t reflect.Type) string {
	if t.Name() == "" && t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if !d[t] || strings.Contains(t.Name(), "[") { // an instance of a generic type is made of several
		return ""
	}
	return plainName(t.Name())
}

// plainName cuts a name off where a version's mark or anything else follows it.
func plainName(text string) string {
	if end := strings.IndexAny(text, "ᐧ·[](){},;* \""); end >= 0 {
		return text[:end]
	}
	return text
}

func partsOf(t reflect.Type) (parts []reflect.Type) {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return []reflect.Type{t.Elem()}
	case reflect.Map:
		return []reflect.Type{t.Key(), t.Elem()}
	case reflect.Struct:
		for i := range t.NumField() {
			parts = append(parts, t.Field(i).Type)
		}
	}
	return parts
}

// A place is what a pointer, slice or map leads to.
type place struct {
	at unsafe.Pointer
	n  int
	t  reflect.Type
}

// Unlocked lets an unexported field be read and set, as the notebook's own code may.
func Unlocked(v reflect.Value) reflect.Value {
	return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
}

var inertTypes sync.Map

// inert reports whether values of t are plain data of bounded depth, with no code or interface inside.
func inert(t reflect.Type) bool {
	if known, ok := inertTypes.LoadOrStore(t, false); ok { // false stands for a type that holds itself
		return known == true
	}
	k := t.Kind()
	is := k != reflect.Interface && k != reflect.Func && k != reflect.Chan && k != reflect.UnsafePointer &&
		!slices.ContainsFunc(partsOf(t), func(part reflect.Type) bool { return !inert(part) })
	inertTypes.Store(t, is)
	return is
}

// isNumber holds for the kinds whose bytes are all value: no padding, and no pointer.
func isNumber(k reflect.Kind) bool { return reflect.Bool <= k && k <= reflect.Complex128 }
