package scene

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A Printer writes a value as fmt.Print does, but with what each pointer leads to in place of its address.
type Printer struct {
	Most     int  // characters, after which the text is cut
	Methods  bool // String and Error are called where fmt would call them
	Quotes   bool // strings are quoted
	SkipMaps bool // see [Camera]
}

type printing struct {
	Printer
	strings.Builder
	open map[extent]bool // what is being printed, and so would be a cycle
}

// Sprint returns the text of a value.
func (p Printer) Sprint(v reflect.Value) string {
	w := printing{Printer: p}
	w.print(v, p.Methods, true)
	return Cut(w.String(), p.Most)
}

// isFull reports whether the rest would be cut anyway. A character has up to four bytes.
func (p *printing) isFull() bool { return p.Len() > 4*p.Most }

func (p *printing) print(v reflect.Value, methods, isOutermost bool) {
	if p.isFull() || p.printWhole(v, methods) {
		return
	}
	if kind := v.Kind(); kind == reflect.Pointer || kind == reflect.Map || kind == reflect.Slice {
		self := extent{at: v.UnsafePointer(), element: v.Type()}
		if kind == reflect.Slice {
			self.count = v.Len()
		}
		if p.open[self] {
			p.WriteString("(cycle)")
			return
		}
		if p.open == nil {
			p.open = map[extent]bool{}
		}
		p.open[self] = true
		defer delete(p.open, self)
	}
	switch v.Kind() {
	case reflect.Interface:
		p.print(v.Elem(), methods, isOutermost)
	case reflect.Pointer: // a cell's effects are known only as far as fmt would go
		p.WriteString("&")
		p.print(v.Elem(), methods && isOutermost, false)
	case reflect.Struct:
		p.list("{", v.NumField(), "}", func(i int) {
			field := v.Type().Field(i)
			p.print(Field(v, i), methods && (field.IsExported() || field.Anonymous), false)
		})
	case reflect.Map:
		entries := Entries(v)
		p.list("map[", len(entries), "]", func(i int) {
			p.print(entries[i][0], methods, false)
			p.WriteString(":")
			p.print(entries[i][1], methods, false)
		})
	default:
		p.list("[", v.Len(), "]", func(i int) { p.print(v.Index(i), methods, false) })
	}
}

// printWhole writes a value and reports true, unless it is to be written by its parts.
func (p *printing) printWhole(v reflect.Value, methods bool) bool {
	if v.IsValid() && methods && v.Kind() != reflect.Interface {
		switch x := v.Interface().(type) {
		case fmt.Formatter, fmt.Stringer, error:
			fmt.Fprint(p, x)
			return true
		}
	}
	kind := v.Kind()
	if !v.IsValid() || isNilValue(v) && kind != reflect.Slice && kind != reflect.Map {
		p.WriteString("<nil>")
		return true
	}
	text, isWhole := wholeText(v)
	switch {
	case isWhole:
	case kind == reflect.Map && p.SkipMaps:
		text = "map[…]"
	case kind == reflect.String && p.Quotes:
		text = strconv.Quote(Cut(v.String(), p.Most))
	case kind == reflect.Func:
		text = funcName(v)
	case kind == reflect.Array || kind == reflect.Struct || reflect.Interface <= kind && kind <= reflect.Slice:
		return false
	default:
		text = basicText(v)
	}
	p.WriteString(text)
	return true
}

func (p *printing) list(open string, n int, end string, item func(i int)) {
	p.WriteString(open)
	for i := 0; i < n && !p.isFull(); i++ {
		if i > 0 {
			p.WriteString(" ")
		}
		item(i)
	}
	p.WriteString(end)
}

// Entries returns a map's keys and values, in an order that is the same each time.
func Entries(m reflect.Value) (entries [][2]reflect.Value) {
	for entry := m.MapRange(); entry.Next(); {
		entries = append(entries, [2]reflect.Value{entry.Key(), entry.Value()})
	}
	slices.SortFunc(entries, func(a, b [2]reflect.Value) int { return Compare(a[0], b[0]) })
	return entries
}

// Compare orders two keys of one map.
func Compare(a, b reflect.Value) (order int) {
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
			order = Compare(a.Index(i), b.Index(i))
		}
	case a.Kind() == reflect.Struct:
		for i := 0; order == 0 && i < a.NumField(); i++ {
			order = Compare(Field(a, i), Field(b, i))
		}
	default:
		brief := Printer{Most: longestText, SkipMaps: true}
		return cmp.Compare(brief.Sprint(a), brief.Sprint(b))
	}
	return order
}
