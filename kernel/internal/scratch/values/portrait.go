package values

import (
	"encoding/binary"
	"io"
	"math"
	"math/bits"
	"os"
	"reflect"
	"unsafe"

	"lectern/kernel/internal/scratch/protocol"
)

// A painter walks all that a variable reaches. Each object adds a hash of its own bytes and of those
// of the objects that it refers to. A sum depends on no order of walking, so maps and cycles need no
// care; and a queue in place of recursion lets a list be of any length.
type painter struct {
	protocol.Portrait
	addresses uint64 // like the Digest, but of where each object lies and each reference leads
	outlines  map[place]uint64
	queue     []reflect.Value
	following bool // references are being hashed too
}

func paint(pointer reflect.Value) *painter {
	p := &painter{outlines: map[place]uint64{}, following: true}
	for p.queue = append(p.queue, pointer); len(p.queue) > 0; {
		next := p.queue[len(p.queue)-1]
		p.queue = p.queue[:len(p.queue)-1]
		hash := p.target(next)
		p.Digest += mix(0, hash)
		p.addresses += mix(uint64(uintptr(next.UnsafePointer())), hash)
	}
	return p
}

// Outline hashes a value and the own bytes of what it refers to, alike in every process.
func Outline(value any) uint64 {
	p := painter{following: true}
	return p.hash(reflect.ValueOf(value), 0)
}

func mix(sum, word uint64) uint64 {
	high, low := bits.Mul64(sum^0x9e3779b97f4a7c15, word^0xd1b54a32d192ed03)
	return high ^ low + sum + word
}

func hashBytes(data []byte) uint64 {
	sum := uint64(len(data))
	for ; len(data) >= 8; data = data[8:] {
		sum = mix(sum, binary.LittleEndian.Uint64(data))
	}
	for _, b := range data {
		sum = mix(sum, uint64(b))
	}
	return sum
}

func hashText(text string) uint64 { return hashBytes(unsafe.Slice(unsafe.StringData(text), len(text))) }

// hash takes a value, and a word that tells where it lies.
func (p *painter) hash(v reflect.Value, at uint64) (sum uint64) {
	switch k := v.Kind(); {
	case k == reflect.Invalid:
	case k == reflect.Bool && v.Bool():
		return 1
	case v.CanInt():
		return uint64(v.Int())
	case v.CanUint():
		return v.Uint()
	case v.CanFloat():
		return math.Float64bits(v.Float())
	case v.CanComplex():
		return mix(math.Float64bits(real(v.Complex())), math.Float64bits(imag(v.Complex())))
	case k == reflect.String:
		return hashText(v.String())
	case k == reflect.Array && v.CanAddr():
		return p.elements(v.Slice(0, v.Len()), at)
	case k == reflect.Array:
		return p.elements(v, at)
	case k == reflect.Struct && v.Type().String() == "bufio.Reader": // how its buffer was filled makes no difference
		unread := v.FieldByName("buf").Bytes()[v.FieldByName("r").Int():v.FieldByName("w").Int()]
		return mix(hashBytes(unread), p.hash(v.FieldByName("rd"), at))
	case k == reflect.Struct && !p.sealed(v.Type()):
		for i := range v.NumField() {
			sum = mix(sum, p.hash(v.Field(i), mix(at, uint64(i))))
		}
	case k == reflect.Bool || k == reflect.Struct || v.IsNil():
	case k == reflect.Interface:
		return mix(hashText(plainName(v.Elem().Type().Name())), p.hash(v.Elem(), at))
	case p.following:
		return 1 + p.reference(v, at)
	}
	return sum
}

// sealed holds for the system's handles and caches, whose bytes differ from run to run.
func (p *painter) sealed(t reflect.Type) bool {
	switch t.PkgPath() {
	case "time":
		return t.Name() == "Location"
	case "internal/abi", "reflect":
		return true
	case "sync":
		if t.Name() != "Map" && t.Name() != "Cond" {
			return t.Name() == "Pool"
		}
	case "os", "os/exec", "net", "net/http", "context", "hash/maphash":
	default:
		return false
	}
	p.Opaque = true
	return true
}

// position hashes what is left to read of an open file, by where it stands and when the file was written.
func position(file *os.File) uint64 {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() || file == os.Stdout || file == os.Stderr {
		return 0
	}
	offset, _ := file.Seek(0, io.SeekCurrent) // a regular file can tell
	return mix(mix(uint64(offset), uint64(info.Size())), uint64(info.ModTime().UnixNano()))
}

func (p *painter) reference(v reflect.Value, at uint64) uint64 {
	here := place{at: v.UnsafePointer(), t: v.Type()}
	p.addresses += mix(at, uint64(uintptr(here.at)))
	switch v.Kind() {
	case reflect.Func:
		// A func that has captured nothing lies in the executable, near its code.
		const near = 1 << 30
		p.Opaque = p.Opaque || !v.CanAddr() || *(*uintptr)(v.Addr().UnsafePointer())-v.Pointer() > near
		return 0
	case reflect.Chan, reflect.UnsafePointer:
		p.Opaque = true
		return 0
	case reflect.Pointer:
		if v.Type() == reflect.TypeFor[*os.File]() {
			return position((*os.File)(here.at))
		}
	case reflect.Slice:
		here.n = v.Len()
	}
	outline, seen := p.outlines[here]
	if !seen {
		p.following = false
		outline = p.target(v)
		p.following = true
		if p.outlines != nil {
			if p.outlines[here] = outline; v.Kind() != reflect.Slice || !isNumber(v.Type().Elem().Kind()) {
				p.queue = append(p.queue, v)
			}
		}
	}
	return outline
}

// target hashes what a pointer, slice or map leads to.
func (p *painter) target(v reflect.Value) (sum uint64) {
	at := uint64(uintptr(v.UnsafePointer()))
	switch v.Kind() {
	case reflect.Pointer:
		return p.hash(v.Elem(), at)
	case reflect.Slice:
		return p.elements(v, at)
	}
	for entry := v.MapRange(); entry.Next(); {
		key := p.hash(entry.Key(), at)
		sum += mix(key, p.hash(entry.Value(), mix(at, key)))
	}
	return sum
}

func (p *painter) elements(v reflect.Value, at uint64) uint64 {
	if element := v.Type().Elem(); v.Kind() == reflect.Slice && isNumber(element.Kind()) {
		return hashBytes(unsafe.Slice((*byte)(v.UnsafePointer()), v.Len()*int(element.Size())))
	}
	sum := uint64(v.Len())
	for i := range v.Len() {
		sum = mix(sum, p.hash(v.Index(i), mix(at, uint64(i))))
	}
	return sum
}
