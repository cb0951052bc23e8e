package values

import (
	"fmt"
	"reflect"
	"strings"
)

const mostElements = 1000 // of a slice that is echoed whole, with those of the slices inside it

// abridged prints a long slice or array as Println does, but without its middle. For any other
// value it returns "".
func abridged(v reflect.Value) string {
	if !isList(v, 0) || elements(v, 0) <= mostElements {
		return ""
	}
	var a abridger
	if a.write(v, 0); !a.shortened {
		return ""
	}
	return fmt.Sprintf("%s (length %d; fmt.Println prints it all)", &a.text, v.Len())
}

// isList reports whether fmt prints v element by element. The limit on depth is for a slice that holds itself.
func isList(v reflect.Value, depth int) bool {
	const deepest = 4
	if depth > deepest || v.Kind() != reflect.Slice && v.Kind() != reflect.Array {
		return false
	}
	switch v.Interface().(type) {
	case fmt.Stringer, fmt.Formatter, error:
		return false
	}
	return true
}

func element(v reflect.Value, i int) reflect.Value {
	if v = v.Index(i); v.Kind() == reflect.Interface {
		return v.Elem()
	}
	return v
}

// elements counts no further than it must to pass mostElements.
func elements(v reflect.Value, depth int) (n int) {
	for i := 0; i < v.Len() && n <= mostElements; i++ {
		if inner := element(v, i); isList(inner, depth+1) {
			n += max(1, elements(inner, depth+1))
		} else {
			n++
		}
	}
	return n
}

type abridger struct {
	text      strings.Builder
	shortened bool
}

func (a *abridger) write(v reflect.Value, depth int) {
	ends := 10 // elements that are kept at each
	if v.Len() > 0 && isList(element(v, 0), depth+1) {
		ends = 3
	}
	a.text.WriteByte('[')
	for i := 0; i < v.Len(); i++ {
		if i > 0 {
			a.text.WriteByte(' ')
		}
		if i == ends && v.Len() > 2*ends+1 {
			a.text.WriteString("… ")
			i, a.shortened = v.Len()-ends, true
		}
		if inner := element(v, i); isList(inner, depth+1) {
			a.write(inner, depth+1)
		} else {
			inside := sprint(reflect.ValueOf([]any{v.Index(i).Interface()})) // so that it is printed as an element
			a.text.WriteString(inside[1 : len(inside)-1])
		}
	}
	a.text.WriteByte(']')
}
