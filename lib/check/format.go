package check

import (
	"cmp"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"lectern/lib/frac"
)

// The most characters that a message shows of a value, and of a call.
const (
	longest     = 200
	longestCall = 500
)

var fracType = reflect.TypeFor[frac.Frac]()

// A printer writes values with what their pointers lead to, and never an address.
type printer struct {
	strings.Builder
	asGo    bool // as source, and not as fmt.Print would
	methods bool // String and Error may be called
	open    map[reference]bool
}

// format shows a value much as fmt.Print does.
func format(v reflect.Value) string {
	if v.Kind() == reflect.Interface && !v.IsNil() {
		v = v.Elem()
	}
	if v.Type() == reflect.TypeFor[string]() {
		return cut(fmt.Sprintf("%q", v), longest)
	}
	// A String method that walks a list would never return from a cycle.
	p := printer{methods: !hasSharedParts(v), open: map[reference]bool{}}
	p.print(v, false)
	return cut(p.String(), longest)
}

// formatCall returns the Go source of a call.
func formatCall(name string, arguments []reflect.Value, variadic bool) string {
	p := printer{asGo: true, open: map[reference]bool{}}
	p.list(name+"(", len(arguments), "", func(i int) { p.print(arguments[i], false) })
	if variadic {
		p.WriteString("...")
	}
	return cut(p.String()+")", longestCall)
}

func cut(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}

// full reports whether the rest would be cut anyway. A character has up to four bytes.
func (p *printer) full() bool { return p.Len() > 4*longestCall }

// either chooses between the two notations.
func (p *printer) either(source, plain string) string {
	if p.asGo {
		return source
	}
	return plain
}

// print writes v. Go source leaves its type out if that is implied, as it is for an element of a slice.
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
	name := typeName(v.Type())
	if implied {
		name = ""
	}
	switch v.Kind() {
	case reflect.Interface:
		if basic := v.Elem().CanInt() || v.Elem().CanUint() || v.Elem().CanFloat(); basic && p.asGo {
			p.list(typeName(v.Elem().Type())+"(", 1, ")", func(int) { p.print(v.Elem(), false) })
		} else {
			p.print(v.Elem(), false)
		}
	case reflect.Pointer:
		if p.asGo && v.Elem().Kind() != reflect.Struct {
			p.list("new("+typeName(v.Type().Elem())+"(", 1, "))", func(int) { p.print(v.Elem(), false) })
		} else {
			p.list("&", 1, "", func(int) { p.print(v.Elem(), false) })
		}
	case reflect.Struct:
		p.list(p.either(name, "")+"{", v.NumField(), "}", func(i int) {
			p.WriteString(p.either(v.Type().Field(i).Name+": ", ""))
			p.print(field(v, i), false)
		})
	case reflect.Map:
		keys := sortedKeys(v)
		p.list(p.either(name+"{", "map["), len(keys), p.either("}", "]"), func(i int) {
			p.print(keys[i], true)
			p.WriteString(p.either(": ", ":"))
			p.print(v.MapIndex(keys[i]), true)
		})
	default:
		p.list(p.either(name+"{", "["), v.Len(), p.either("}", "]"), func(i int) { p.print(v.Index(i), true) })
	}
}

// printWhole writes a value and reports true, unless it is to be written by its parts.
func (p *printer) printWhole(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		if v.IsNil() {
			p.WriteString(p.either("nil", "<nil>"))
			return true
		}
	}
	if x, ok := v.Interface().(fmt.GoStringer); ok && p.asGo {
		p.WriteString(x.GoString())
		return true
	}
	switch x := v.Interface().(type) {
	case frac.Frac:
		fmt.Fprintf(p, p.either(`frac.MustParse("%v")`, "%v"), x)
		return true
	case *big.Int:
		fmt.Fprintf(p, p.either("big.NewInt(%v)", "%v"), x)
		return true
	case *big.Rat:
		fmt.Fprintf(p, p.either("big.NewRat(%v, %v)", "%v/%v"), x.Num(), x.Denom())
		return true
	case fmt.Stringer, error:
		if p.methods {
			fmt.Fprint(p, x)
			return true
		}
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Struct, reflect.Map, reflect.Slice, reflect.Array:
		return false
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		p.WriteString(v.Kind().String())
	default:
		fmt.Fprintf(p, p.either("%#v", "%v"), v)
	}
	return true
}

func (p *printer) list(open string, n int, end string, item func(i int)) {
	p.WriteString(open)
	for i := 0; i < n && !p.full(); i++ {
		if i > 0 {
			p.WriteString(p.either(", ", " "))
		}
		item(i)
	}
	p.WriteString(end)
}

// typeName names a type as a cell would, without "main.".
func typeName(t reflect.Type) string {
	name := " " + t.String()
	for _, before := range " *[](," {
		name = strings.ReplaceAll(name, string(before)+"main.", string(before))
	}
	return name[1:]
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
	slices.SortFunc(keys, compareKeys)
	return keys
}

func compareKeys(a, b reflect.Value) (order int) {
	switch {
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	case a.Kind() == reflect.String:
		return cmp.Compare(a.String(), b.String())
	case a.Kind() == reflect.Array:
		for i := 0; order == 0 && i < a.Len(); i++ {
			order = compareKeys(a.Index(i), b.Index(i))
		}
	case a.Kind() == reflect.Struct:
		for i := 0; order == 0 && i < a.NumField(); i++ {
			order = compareKeys(a.Field(i), b.Field(i))
		}
	case a.Kind() != reflect.Pointer:
		return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b))
	}
	return order
}
