package scene

import (
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// What is shown at most.
const (
	mostRows    = 32 // of an array or a map
	mostColumns = 16
	longestText = 48 // characters
)

// A row is a variable, a field, an element or a map's entry. One with no leaves stands for those left out.
type row struct {
	label   string
	index   int
	leaves  []leaf
	isSpare bool // it lies past a slice's length
}

// A leaf is a value that is not taken apart.
type leaf struct {
	name, text string
	at         uintptr
	link       link
	to         extent
	value      reflect.Value
	isFollowed bool
}

type link int

const (
	isText link = iota
	isNil
	isPointer
	isSlice
	isDrawn // a variable that is itself in the picture
)

// variableRow leaves a struct or an array to be drawn as an object. Another variable is one too if it is pointed at.
func (s *survey) variableRow(v Variable) row {
	kind := v.Value.Kind()
	drawn := leaf{link: isDrawn, to: placeOf(v.Value), text: "…", isFollowed: true}
	if drawn.to.size() > 0 && (kind == reflect.Array || kind == reflect.Struct && isOpen(v.Value.Type())) {
		return row{label: v.Name, leaves: []leaf{drawn}}
	}
	drawn.text, drawn.isFollowed = "", false
	return row{label: v.Name, leaves: s.leavesOf(v.Value, drawn)}
}

// pick adds the elements to show: all, or those near an end or a marker.
func (s *survey) pick(picked []int, e extent) []int {
	picked = slices.Grow(picked, max(0, min(e.count, mostRows)))
	around := func(i, reach int) {
		for j := max(0, i-reach); j <= i+reach && j < e.count; j++ {
			picked = append(picked, j)
		}
	}
	if e.count <= mostRows {
		around(0, mostRows)
		return picked
	}
	around(0, 7)
	around(e.length, 2)
	around(e.count, 1)
	for _, m := range s.markers {
		if of := extentOf(m.Of); of.isArrayOf(e.element) && e.start() <= of.start() && of.start() < e.end() {
			around(int((of.start()-e.start())/e.element.Size())+m.Index, 1)
		}
	}
	return picked
}

func (s *survey) rowsOf(o *object) (rows []row) {
	add := func(label string, v reflect.Value) {
		rows = append(rows, row{label: label, index: len(rows), leaves: s.leavesOf(v)})
	}
	switch o.kind() {
	case "array":
		return s.elements(o)
	case "struct":
		for name, v := range fields(reflect.NewAt(o.element, o.at).Elem()) {
			leaves := s.leavesOf(v)
			if v.Kind() != reflect.Struct || !slices.ContainsFunc(leaves, func(l leaf) bool { return l.isFollowed }) {
				rows = append(rows, row{label: name, index: len(rows), leaves: leaves})
				continue
			}
			for _, l := range leaves { // an arrow needs a row of its own to start from
				label := name + "." + l.name
				l.name = ""
				rows = append(rows, row{label: label, index: len(rows), leaves: []leaf{l}})
			}
		}
	case "map":
		if s.SkipMaps {
			return []row{{leaves: []leaf{{text: "(in use)"}}}}
		}
		keys := s.keysOf(o.value)
		for _, key := range keys {
			add(Printer{Most: longestText / 2, Quotes: true, SkipMaps: true}.Sprint(key[0])+asCharacter(key[0]), key[1])
		}
		if len(keys) < o.value.Len() {
			rows = append(rows, row{}, row{label: "len", leaves: []leaf{{text: strconv.Itoa(o.value.Len())}}})
		}
	case "chan":
		add("cap", reflect.ValueOf(o.value.Cap()))
		queue, isClosed := queueOf(o.value)
		add("len", reflect.ValueOf(o.value.Len()))
		if isClosed {
			add("closed", reflect.ValueOf(true))
		}
		for _, v := range queue {
			add("←", v)
		}
	case "func":
		for _, v := range s.Closures[o.at] {
			captured := leaf{text: "…", link: isPointer, to: placeOf(v.Value), isFollowed: true}
			rows = append(rows, row{label: v.Name, index: len(rows), leaves: []leaf{captured}})
		}
	default:
		add("", reflect.NewAt(o.element, o.at).Elem())
	}
	return rows
}

func (s *survey) elements(o *object) []row {
	slices.Sort(o.picked)
	o.picked = slices.Compact(o.picked)
	rows, array := make([]row, 0, len(o.picked)+4), reflect.SliceAt(o.element, o.at, o.count)
	for k, i := range o.picked {
		if k > 0 && o.picked[k-1] != i-1 {
			rows = append(rows, row{})
		}
		rows = append(rows, row{strconv.Itoa(i), i, s.leavesOf(array.Index(i)), i >= o.length})
	}
	return rows
}

// keysOf returns the first entries of a map. A large one keeps the keys that it was first shown with,
// since sorting it for each shot would take long.
func (s *survey) keysOf(m reflect.Value) (entries [][2]reflect.Value) {
	const large = 500
	if known := s.keys[m.UnsafePointer()]; known != nil && m.Len() > large {
		for _, key := range known {
			if v := m.MapIndex(key); v.IsValid() {
				entries = append(entries, [2]reflect.Value{key, v})
			}
		}
		return entries
	}
	entries = Entries(m)
	entries = entries[:min(len(entries), mostRows)]
	if m.Len() > large {
		for _, entry := range entries {
			s.keys[m.UnsafePointer()] = append(s.keys[m.UnsafePointer()], entry[0])
		}
	}
	return entries
}

// leavesOf returns those of a value, and any more that are given. They lie in room that the next shot uses again.
func (s *survey) leavesOf(v reflect.Value, more ...leaf) []leaf {
	start := len(s.room)
	s.room = slices.Grow(s.room, mostColumns+2)
	leaves := append(s.flatten(s.room[start:], "", v), more...)
	s.room = s.room[:start+len(leaves)]
	return slices.Clip(leaves)
}

// flatten adds the leaves of a value. A leaf's name says which part of the value it is.
func (s *survey) flatten(leaves []leaf, name string, v reflect.Value) []leaf {
	if len(leaves) > mostColumns {
		return leaves
	}
	l := leaf{name: name, text: "…", value: v}
	if v.CanAddr() {
		l.at = v.UnsafeAddr()
	}
	lead := func(how link, to extent) { l.link, l.to, l.isFollowed = how, to, true }
	whole, isWhole := wholeText(v)
	switch kind := v.Kind(); {
	case len(leaves) == mostColumns:
	case isNilValue(v):
		l.link, l.text = isNil, "nil"
	case isWhole:
		l.text = Cut(whole, longestText)
	case kind == reflect.Interface:
		return s.flatten(leaves, name+"("+TypeName(v.Elem().Type())+")", v.Elem())
	case kind == reflect.Struct || kind == reflect.Array:
		before := len(leaves)
		for part, value := range parts(v) {
			leaves = s.flatten(leaves, strings.TrimPrefix(name+"."+part, "."), value)
		}
		if len(leaves) > before {
			return leaves
		}
		l.text = "{}"
	case kind == reflect.Pointer && v.Type().Elem().Size() == 0:
		l.text = "&{}"
	case kind == reflect.Pointer:
		lead(isPointer, placeOf(v.Elem()))
	case kind == reflect.Slice:
		lead(isSlice, extentOf(v))
		if l.to.size() == 0 {
			l.text = "len " + strconv.Itoa(v.Len())
		}
	case kind == reflect.Map || kind == reflect.Chan:
		lead(isPointer, extent{v.UnsafePointer(), v.Type(), hidden, 0})
	case kind == reflect.Func:
		l.text = funcName(v)
		if closure := ClosureOf(v); s.Closures[closure] != nil {
			lead(isPointer, extent{closure, v.Type(), hidden, 0})
		}
	case kind == reflect.String: // it is drawn only if a marker stands under it
		l.text, l.link, l.to = strconv.Quote(Cut(v.String(), longestText)), isSlice, extentOf(v)
	case v.Type() == reflect.TypeFor[character]() && v.Uint() < 0x80:
		l.text = strings.Trim(strconv.QuoteRune(rune(v.Uint())), "'")
	default:
		l.text = basicText(v) + asCharacter(v)
	}
	return append(leaves, l)
}

// asCharacter returns what to add to a number that may be meant as a letter. Go cannot tell a rune from an int32.
func asCharacter(v reflect.Value) string {
	switch {
	case v.Type() == reflect.TypeFor[rune]() && strconv.IsPrint(rune(v.Int())):
		return " " + strconv.QuoteRune(rune(v.Int()))
	case v.Type() == reflect.TypeFor[byte]() && v.Uint() >= ' ' && v.Uint() <= '~':
		return " " + strconv.QuoteRune(rune(v.Uint()))
	}
	return ""
}

// parts yields the fields of a struct, or the first elements of an array.
func parts(v reflect.Value) func(func(string, reflect.Value) bool) {
	if v.Kind() == reflect.Struct {
		return fields(v)
	}
	return func(yield func(string, reflect.Value) bool) {
		for i := 0; i < min(v.Len(), mostColumns+1) && yield(strconv.Itoa(i), v.Index(i)); i++ {
		}
	}
}

// ClosureOf returns what tells a func value from others that have the same code.
func ClosureOf(f reflect.Value) unsafe.Pointer {
	return *(*unsafe.Pointer)(Addressable(f).Addr().UnsafePointer())
}

// funcName leaves out the numbers that the compiler and lectern give to functions.
func funcName(f reflect.Value) string {
	name := runtime.FuncForPC(f.Pointer()).Name()
	if strings.Contains(name, ".func") || strings.HasPrefix(name, "reflect.") {
		return TypeName(f.Type())
	}
	name = strings.TrimPrefix(name[strings.LastIndex(name, "/")+1:], "main.")
	return "func " + strings.TrimSuffix(withoutMarks(name), "-fm")
}

// channelHead is the start of the runtime's hchan.
type channelHead struct {
	length, capacity   int
	buffer             unsafe.Pointer
	_                  uint16
	closed             uint32
	_, element         unsafe.Pointer
	nextSent, nextRead int
}

// queueOf returns what waits in a channel's buffer, or nothing if this Go lays a channel out otherwise.
func queueOf(c reflect.Value) (queue []reflect.Value, isClosed bool) {
	head, t := *(*channelHead)(c.UnsafePointer()), c.Type().Elem()
	if head.element != reflect.ValueOf(t).UnsafePointer() || head.length != c.Len() || head.capacity != c.Cap() {
		return nil, false
	}
	for i := range min(head.length, mostColumns) {
		at := extent{at: head.buffer, element: t}.one((head.nextRead + i) % head.capacity).at
		queue = append(queue, reflect.NewAt(t, at).Elem())
	}
	return queue, head.closed != 0
}
