package check

import (
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"lectern/lib/frac"
	"lectern/lib/scene"
)

// The most characters that a message shows of a value, and of a call.
const (
	longest     = 200
	longestCall = 500
)

var fracType = reflect.TypeFor[frac.Frac]()

// A printer writes values as Go source, with what their pointers lead to.
type printer struct {
	strings.Builder
	open map[reference]bool
}

// format shows a value much as fmt.Print does.
func format(v reflect.Value) string {
	if v.Kind() == reflect.Interface && !v.IsNil() {
		v = v.Elem()
	}
	// A String method that walks a list would never return from a cycle.
	p := scene.Printer{Most: longest, Methods: !hasSharedParts(v), Quotes: v.Type() == reflect.TypeFor[string]()}
	return strings.ReplaceAll(p.Sprint(v), "\n", "; ") // what was got and what is wanted share a line
}

// formatCall returns the Go source of a call.
func formatCall(name string, arguments []reflect.Value, variadic bool) string {
	p := printer{open: map[reference]bool{}}
	p.list(name+"(", len(arguments), "", func(i int) { p.print(arguments[i], false) })
	if variadic {
		p.WriteString("...")
	}
	return scene.Cut(p.String()+")", longestCall)
}

// full reports whether the rest would be cut anyway. A character has up to four bytes.
func (p *printer) full() bool { return p.Len() > 4*longestCall }

// print writes v. It leaves its type out if that is implied, as it is for an element of a slice.
func (p *printer) print(v reflect.Value, implied bool) {
	if p.full() || p.printWhole(v) {
		return
	}
	if self, leads := referenceOf(v); leads {
		if p.open[self] {
			p.WriteString("(cycle)")
			return
		}
		p.open[self] = true
		defer delete(p.open, self)
	}
	name := scene.TypeName(v.Type())
	if implied {
		name = ""
	}
	switch v.Kind() {
	case reflect.Interface:
		if v.Elem().CanInt() || v.Elem().CanUint() || v.Elem().CanFloat() {
			p.list(scene.TypeName(v.Elem().Type())+"(", 1, ")", func(int) { p.print(v.Elem(), false) })
		} else {
			p.print(v.Elem(), false)
		}
	case reflect.Pointer:
		if v.Elem().Kind() != reflect.Struct {
			p.list("new("+scene.TypeName(v.Type().Elem())+"(", 1, "))", func(int) { p.print(v.Elem(), false) })
		} else {
			p.list("&", 1, "", func(int) { p.print(v.Elem(), false) })
		}
	case reflect.Struct:
		p.list(name+"{", v.NumField(), "}", func(i int) {
			p.WriteString(v.Type().Field(i).Name + ": ")
			p.print(scene.Field(v, i), false)
		})
	case reflect.Map:
		keys := sortedKeys(v)
		p.list(name+"{", len(keys), "}", func(i int) {
			p.print(keys[i], true)
			p.WriteString(": ")
			p.print(v.MapIndex(keys[i]), true)
		})
	default:
		p.list(name+"{", v.Len(), "}", func(i int) { p.print(v.Index(i), true) })
	}
}

// printWhole writes a value and reports true, unless it is to be written by its parts.
func (p *printer) printWhole(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		if v.IsNil() {
			p.WriteString("nil")
			return true
		}
	}
	if x, ok := v.Interface().(fmt.GoStringer); ok {
		p.WriteString(x.GoString())
		return true
	}
	switch x := v.Interface().(type) {
	case frac.Frac:
		fmt.Fprintf(p, `frac.MustParse("%v")`, x)
		return true
	case *big.Int:
		fmt.Fprintf(p, "big.NewInt(%v)", x)
		return true
	case *big.Rat:
		fmt.Fprintf(p, "big.NewRat(%v, %v)", x.Num(), x.Denom())
		return true
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Struct, reflect.Map, reflect.Slice, reflect.Array:
		return false
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		p.WriteString(v.Kind().String())
	default:
		fmt.Fprintf(p, "%#v", v)
	}
	return true
}

func (p *printer) list(open string, n int, end string, item func(i int)) {
	p.WriteString(open)
	for i := 0; i < n && !p.full(); i++ {
		if i > 0 {
			p.WriteString(", ")
		}
		item(i)
	}
	p.WriteString(end)
}

// sortedKeys returns each key of the maps once, in an order that makes a message the same each time.
func sortedKeys(maps ...reflect.Value) (keys []reflect.Value) {
	for i, m := range maps {
		for _, key := range m.MapKeys() {
			if i == 0 || !maps[0].MapIndex(key).IsValid() {
				keys = append(keys, key)
			}
		}
	}
	slices.SortFunc(keys, scene.Compare)
	return keys
}
