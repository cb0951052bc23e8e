// Package scene describes a program's data at one moment: what is where, and what leads to what. It serves
// show.Value, lib/check and lectern's %trace. A notebook has no need of it, and its names may change.
//
// A [Camera] takes a [Shot] in three passes. It follows pointers from the variables and notes each object
// that it meets (rows.go). It merges the objects whose memory overlaps, so that two slices have one array and a
// pointer to a field leads into its struct (objects.go). Then it writes each object as JSON (this file).
// Addresses never leave the package: an object has a number, which it keeps from shot to shot.
//
// No method of the program's is called, and nothing is written to.
package scene

import (
	"reflect"
	"strconv"
	"strings"
	"unsafe"
)

// A Variable is a name for a value, which must be addressable.
type Variable struct {
	Name  string
	Value reflect.Value
}

// A Group is the variables of one call.
type Group struct {
	Key       string // starts with a letter
	Variables []Variable
}

// A Marker is an integer that stands under an element of a slice, an array or a string.
type Marker struct {
	Name  string
	Of    reflect.Value
	Index int
}

// A Camera remembers which object is which. The zero Camera is ready; it is not safe for concurrent use.
type Camera struct {
	// Closures holds what each func value has captured, where that is known, by [ClosureOf].
	Closures map[unsafe.Pointer][]Variable
	// SkipMaps is set while another goroutine may be writing a map: reading it then would end the program.
	SkipMaps bool

	// Holding a pointer to each object that it has numbered keeps the address from being used again.
	numbers map[identity]int
	count   int
	last    []*object
	room    []leaf // these four are used again for each shot
	picks   []int
	text    []byte
	seen    map[extent]bool
	keys    map[unsafe.Pointer][]reflect.Value // those that are shown of a large map
}

// A Shot is a list of parts, each of them JSON, which web/players/scene.js reads:
//
//	"markers"      [[name, index, object, row, column], …]
//	a group's key  [row, …]
//	a number       [kind, type, links, row, …], an object; its kind is struct, array, map, chan, func or value
//
// A struct's links are the names of its fields that point to its own type, with spaces between.
// A row is [label, leaf, …], or [] where rows are left out. A leaf is a text, or
// [name, text, link, object, row, column, len, cap] cut short after what it has.
type Shot []Part

// A Part is a piece of a [Shot].
type Part struct{ Key, JSON string }

// Shoot describes the variables and all that they lead to, shortened. Earlier groups have first call on the room.
func (c *Camera) Shoot(groups []Group, markers []Marker) Shot {
	if c.seen == nil {
		c.seen, c.numbers, c.keys = map[extent]bool{}, map[identity]int{}, map[unsafe.Pointer][]reflect.Value{}
	}
	clear(c.seen)
	c.room, c.picks = c.room[:0], c.picks[:0]
	s := &survey{Camera: c, markers: markers}
	tables := make([][]row, len(groups))
	for i, group := range groups {
		tables[i] = make([]row, 0, len(group.Variables))
		for _, v := range group.Variables {
			tables[i] = append(tables[i], s.variableRow(v))
		}
		s.follow(tables[i])
	}
	s.explore()
	s.merge()
	s.number()

	shot := append(make(Shot, 0, 2+len(groups)+len(s.objects)), Part{"markers", s.markersJSON()})
	for i, group := range groups {
		c.text = s.appendRows(append(c.text[:0], '['), tables[i])
		shot = append(shot, Part{group.Key, string(c.text)})
	}
	for _, o := range s.objects {
		if o.json == "" {
			c.text = append(c.text[:0], "["+Quote(o.kind())+","+Quote(o.typeName())+","+Quote(o.links())...)
			c.text = s.appendRows(c.text, o.rows)
			o.json = string(c.text)
		}
		shot = append(shot, Part{strconv.Itoa(o.number), o.json})
	}
	return shot
}

// appendRows ends a JSON list with the rows.
func (s *survey) appendRows(b []byte, rows []row) []byte {
	for _, r := range rows {
		if len(b) > 1 {
			b = append(b, ',')
		}
		b = append(b, '[')
		if r.leaves != nil {
			b = appendQuoted(b, r.label)
		}
		for _, l := range r.leaves {
			b = s.appendLeaf(b, l)
		}
		b = append(b, ']')
	}
	return append(b, ']')
}

func (s *survey) appendLeaf(b []byte, l leaf) []byte {
	target, row, column := s.locate(l.to)
	if target == nil && l.link == isDrawn && !l.isFollowed { // a variable that nothing points at
		return b
	}
	if target == nil && l.link != isNil {
		l.link = isText
	}
	b = append(b, ',')
	if l.link == isText && l.name == "" {
		return appendQuoted(b, l.text)
	}
	b = appendQuoted(append(appendQuoted(append(b, '['), l.name), ','), l.text)
	if l.link != isText {
		b = appendInts(b, int(l.link))
	}
	if target != nil && l.link != isText {
		b = appendInts(b, target.number)
	}
	if l.link == isSlice {
		b = appendInts(b, row, column, l.to.length, l.to.count)
	} else if target != nil && row >= 0 {
		b = appendInts(b, row, column)
	}
	return append(b, ']')
}

func (s *survey) markersJSON() string {
	var all []string
	for _, m := range s.markers {
		of := extentOf(m.Of)
		target, row, _ := s.locate(of)
		column := -1
		switch {
		case target == nil:
			continue
		case target.isArrayOf(of.element):
			row += m.Index
		case m.Index < 0 || m.Index >= of.count:
			continue
		default: // the array is a part of something
			target, row, column = s.locate(of.one(m.Index))
		}
		all = append(all, string(appendInts([]byte("["+Quote(m.Name)), m.Index, target.number, row, column))+"]")
	}
	return "[" + strings.Join(all, ",") + "]"
}

func appendInts(b []byte, numbers ...int) []byte {
	for _, n := range numbers {
		b = strconv.AppendInt(append(b, ','), int64(n), 10)
	}
	return b
}

// Quote returns text as a JSON string in ASCII, in which Go and JavaScript count characters alike.
func Quote(text string) string { return string(appendQuoted(make([]byte, 0, len(text)*5/4+2), text)) }

func appendQuoted(b []byte, text string) []byte {
	escape := func(unit rune) { b = append(b, `\u`+strconv.FormatInt(int64(unit|1<<16), 16)[1:]...) }
	b = append(b, '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		case r > 0xffff:
			escape(0xd800 + (r-0x10000)>>10)
			escape(0xdc00 + r&0x3ff)
		case r < ' ' || r > '~':
			escape(r)
		default:
			b = append(b, byte(r))
		}
	}
	return append(b, '"')
}

// A Reel holds the latest text of each part, so that a shot can be stored as its differences.
type Reel map[string]string

// Add returns the changes that a shot makes, as a JSON list of key, start, end, text, key, …:
// the part keeps so many characters at its start and at its end, and has the text between them.
func (r Reel) Add(shot Shot) string {
	var patches []string
	for _, part := range shot {
		old, text := r[part.Key], part.JSON
		if old == text {
			continue
		}
		start, end, most := 0, 0, min(len(old), len(text))
		for start < most && old[start] == text[start] {
			start++
		}
		for start+end < most && old[len(old)-1-end] == text[len(text)-1-end] {
			end++
		}
		r[part.Key] = text
		head := appendInts([]byte(Quote(part.Key)), start, end)
		patches = append(patches, string(head), Quote(text[start:len(text)-end]))
	}
	return "[" + strings.Join(patches, ",") + "]"
}
