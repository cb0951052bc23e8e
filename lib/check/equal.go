package check

import (
	"fmt"
	"math/big"
	"math/cmplx"
	"reflect"
	"slices"
	"strings"

	"lectern/lib/scene"
)

// A comparison differs from reflect.DeepEqual where that would fail a right answer: a nil slice for an
// empty one, a big number stored in another way. It calls no method that an answer could define.
type comparison struct {
	tolerance float64 // for floating-point numbers: relative, or absolute below 1

	// What pointers lead to waits here, so that the nearest difference is found and a long list needs no deep stack.
	waiting  []*pair
	seen     map[[2]reference]bool
	metTwice bool
}

// A pair is what got and want hold at one place.
type pair struct {
	got, want reflect.Value
	parent    *pair
	step      any // from the parent: a field's name, an index, a map's key, or nil
}

// A reference identifies a pointer, a slice or a map.
type reference struct {
	kind    reflect.Type
	address uintptr
	length  int
}

// referenceOf reports false for a value that leads to no other.
func referenceOf(v reflect.Value) (reference, bool) {
	switch v.Kind() {
	case reflect.Pointer:
		return reference{v.Type(), v.Pointer(), 0}, !v.IsNil()
	case reflect.Slice, reflect.Map:
		return reference{v.Type(), v.Pointer(), v.Len()}, v.Len() > 0
	}
	return reference{}, false
}

// difference returns a place where the values differ, or nil.
func (c *comparison) difference(got, want reflect.Value) *pair {
	c.seen = map[[2]reference]bool{}
	for c.waiting = []*pair{{got: got, want: want}}; len(c.waiting) > 0; c.waiting = c.waiting[1:] {
		if found := c.compare(c.waiting[0]); found != nil {
			return found
		}
	}
	return nil
}

func (c *comparison) compare(p *pair) *pair {
	got, want := p.got, p.want
	if !got.IsValid() || !want.IsValid() || got.Type() != want.Type() {
		return p
	}
	if same, whole := c.sameWhole(got, want); whole {
		if same {
			return nil
		}
		return p
	}
	if from, leads := referenceOf(got); leads {
		to, _ := referenceOf(want)
		if c.seen[[2]reference{from, to}] {
			c.metTwice = true
			return nil
		}
		c.seen[[2]reference{from, to}] = true
	}
	var found *pair
	switch got.Kind() {
	case reflect.Pointer:
		c.waiting = append(c.waiting, &pair{got.Elem(), want.Elem(), p, nil})
	case reflect.Interface:
		found = c.compare(&pair{got.Elem(), want.Elem(), p, nil})
	case reflect.Struct:
		for i := 0; found == nil && i < got.NumField(); i++ {
			found = c.compare(&pair{scene.Field(got, i), scene.Field(want, i), p, got.Type().Field(i).Name})
		}
	case reflect.Map:
		for _, key := range sortedKeys(got, want) {
			if found == nil {
				found = c.compare(&pair{got.MapIndex(key), want.MapIndex(key), p, key})
			}
		}
	default:
		for i := 0; found == nil && i < got.Len(); i++ {
			found = c.compare(&pair{got.Index(i), want.Index(i), p, i})
		}
	}
	return found
}

// sameWhole compares two values of one type, unless that takes a look at their parts.
func (c *comparison) sameWhole(a, b reflect.Value) (same, whole bool) {
	switch a.Kind() {
	case reflect.Pointer, reflect.Interface:
		return a.IsNil() && b.IsNil(), a.IsNil() || b.IsNil()
	case reflect.Slice, reflect.Array:
		return false, a.Len() != b.Len()
	case reflect.Map:
		return false, false
	case reflect.Func:
		return a.IsNil() && b.IsNil(), true
	case reflect.Float32, reflect.Float64:
		return c.close(complex(a.Float(), 0), complex(b.Float(), 0)), true
	case reflect.Complex64, reflect.Complex128:
		return c.close(a.Complex(), b.Complex()), true
	case reflect.Struct:
		switch x := scene.Addressable(a).Addr().Interface().(type) {
		case *big.Int:
			return x.Cmp((*big.Int)(scene.Addressable(b).Addr().UnsafePointer())) == 0, true
		case *big.Rat:
			return x.Cmp((*big.Rat)(scene.Addressable(b).Addr().UnsafePointer())) == 0, true
		}
		return false, a.Type() == fracType && !a.Equal(b)
	}
	return a.Equal(b), true
}

func (c *comparison) close(got, want complex128) bool {
	return got == want || c.tolerance > 0 && within(got, want, c.tolerance*max(1, cmplx.Abs(want)))
}

// hasSharedParts reports whether some part of v can be reached in two ways, as in any cycle.
func hasSharedParts(v reflect.Value) bool {
	var c comparison
	return c.difference(v, v) != nil || c.metTwice // a function or a NaN ends the search early
}

// explain says that got is not want, and where they differ if that is hard to see.
func explain(got, want reflect.Value, at *pair) string {
	gotText, wantText := format(got), format(want)
	text := gotText + ", want " + wantText
	path, linked := at.path()
	long := got.Kind() == reflect.Slice && max(got.Len(), want.Len()) > 10 || strings.Contains(text, "…")
	if !linked && !long && gotText != wantText {
		return text
	}
	subject := path
	if index, isIndex := at.step.(int); isIndex && at.parent.parent == nil {
		subject = fmt.Sprint("element ", index)
	}
	switch g, w := at.got, at.want; {
	case !g.IsValid():
		return fmt.Sprintf("%s; %s is missing, want %s", text, subject, format(w))
	case !w.IsValid():
		return fmt.Sprintf("%s; %s is %s, want no such key", text, subject, format(g))
	case g.Type() != w.Type():
		return fmt.Sprintf("%s; the type%s is %s, want %s", text, of(subject), scene.TypeName(g.Type()), scene.TypeName(w.Type()))
	case g.Kind() == reflect.Slice:
		return fmt.Sprintf("%s; the length%s is %d, want %d", text, of(subject), g.Len(), w.Len())
	case subject == "":
		return text
	}
	return fmt.Sprintf("%s; %s is %s, want %s", text, subject, format(at.got), format(at.want))
}

func of(subject string) string {
	if subject == "" {
		return ""
	}
	return " of " + subject
}

// path returns the selectors that lead to the pair, and whether they follow a pointer.
func (p *pair) path() (path string, linked bool) {
	var steps []string
	for ; p.parent != nil; p = p.parent {
		linked = linked || p.parent.got.Kind() == reflect.Pointer
		switch step := p.step.(type) {
		case string:
			steps = append(steps, "."+step)
		case int:
			steps = append(steps, fmt.Sprintf("[%d]", step))
		case reflect.Value:
			steps = append(steps, "["+format(step)+"]")
		}
	}
	slices.Reverse(steps)
	for len(steps) > 0 && len(path) <= longest {
		repeats := 1
		for repeats < len(steps) && steps[repeats] == steps[0] {
			repeats++
		}
		if repeats > 3 {
			path += fmt.Sprintf("%s (%d times) ", steps[0], repeats)
		} else {
			path += strings.Repeat(steps[0], repeats)
		}
		steps = steps[repeats:]
	}
	return scene.Cut(strings.TrimSpace(path), longest), linked
}
