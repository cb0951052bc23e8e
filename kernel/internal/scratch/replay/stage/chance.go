package stage

import (
	"cmp"
	"encoding/binary"
	"iter"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"lectern/kernel/internal/scratch/values"
)

// A step must come out each time as it did the first. So generated code takes its random numbers, the
// time and the order of maps from here. Each step starts afresh, since a replay may leave others out.

var (
	seed   uint64 // of the cell
	state  atomic.Uint64
	mapKey atomic.Uint64
	clock  = tape{start: time.Now(), steps: map[int][]byte{}}
)

// Begin starts a step.
func Begin(step int) {
	state.Store(scramble(seed + scramble(uint64(step))))
	mapKey.Store(Source{}.Uint64())
	lastOrder.Store(nil)
	clock.begin(step)
}

// Source serves both versions of math/rand. It is SplitMix64, which goroutines can share without a lock.
type Source struct{}

// Uint64 returns the next number.
func (Source) Uint64() uint64 { return scramble(state.Add(0x9e3779b97f4a7c15)) }

// Int63 returns the next number, without a sign.
func (s Source) Int63() int64 { return int64(s.Uint64() >> 1) }

// Seed does nothing, like rand.Seed.
func (Source) Seed(int64) {}

func scramble(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// An order is some keys of a large map, as All last gave them. Taking one key after another then sorts only once.
type order struct {
	of   unsafe.Pointer
	keys any // a []K
}

var lastOrder atomic.Pointer[order]

// All is maps.All, in an order that looks random but depends only on the keys, the step and its earlier calls.
func All[Map ~map[K]V, K comparable, V any](m Map) iter.Seq2[K, V] {
	const large = 64
	return func(yield func(K, V) bool) {
		var keys []K
		identity := reflect.ValueOf(m).UnsafePointer()
		if last := lastOrder.Load(); last != nil && last.of == identity {
			keys, _ = last.keys.([]K)
		}
		for len(keys) > 0 && (!has(m, keys[0]) || len(keys) > 2*len(m)) {
			keys = keys[1:]
		}
		if len(keys) > 0 {
			lastOrder.Store(&order{identity, keys})
		}
		given := map[K]bool{}
		for _, key := range keys {
			given[key] = true
			if has(m, key) && !yield(key, m[key]) {
				return
			}
		}
		type entry struct {
			key   K
			value V
			rank  uint64
		}
		var entries []entry
		for key, value := range m {
			if !given[key] {
				entries = append(entries, entry{key, value, scramble(mapKey.Load() + values.Outline(key))})
			}
		}
		slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.rank, b.rank) })
		if len(slices.CompactFunc(slices.Clone(entries),
			func(a, b entry) bool { return a.rank == b.rank })) < len(entries) {
			update(func() { reply.TiedKeys = true })
		}
		if len(entries) > large {
			keys = slices.Clip(keys)
			for _, e := range entries {
				keys = append(keys, e.key)
			}
			lastOrder.Store(&order{identity, keys})
		}
		for _, e := range entries {
			value, present := m[e.key]
			if isNaN := e.key != e.key; isNaN { //nolint:gocritic,staticcheck // such a key is never found
				value, present = e.value, len(m) > 0
			}
			if present && !yield(e.key, value) {
				return
			}
		}
	}
}

func has[Map ~map[K]V, K comparable, V any](m Map, key K) bool {
	_, present := m[key]
	return present
}

// Keys is maps.Keys, in the order of All.
func Keys[Map ~map[K]V, K comparable, V any](m Map) iter.Seq[K] {
	return func(yield func(K) bool) { All(m)(func(key K, _ V) bool { return yield(key) }) }
}

// Values is maps.Values, in the order of All.
func Values[Map ~map[K]V, K comparable, V any](m Map) iter.Seq[V] {
	return func(yield func(V) bool) { All(m)(func(_ K, value V) bool { return yield(value) }) }
}

// Now is time.Now.
func Now() time.Time { return time.Unix(0, clock.read()) }

// Since is time.Since.
func Since(t time.Time) time.Duration { return Now().Sub(t) }

// Until is time.Until.
func Until(t time.Time) time.Duration { return t.Sub(Now()) }

// A tape records the clock's readings for each step of the new cell, as differences, and plays back
// those of earlier steps.
type tape struct {
	sync.Mutex
	start   time.Time
	step    int
	last    int64
	steps   map[int][]byte
	playing []byte
}

const longestTape = 1 << 18

func (t *tape) begin(step int) {
	t.Lock()
	defer t.Unlock()
	t.step, t.last, t.playing = step, 0, nil
}

func (t *tape) play(recorded string) {
	t.Lock()
	defer t.Unlock()
	t.playing = []byte(recorded)
}

func (t *tape) read() int64 {
	t.Lock()
	defer t.Unlock()
	if difference, n := binary.Varint(t.playing); n > 0 {
		t.playing, t.last = t.playing[n:], t.last+difference
		return t.last
	}
	now := t.start.UnixNano() + int64(time.Since(t.start)) // so that it never goes back
	if past == nil && len(t.steps[t.step]) < longestTape {
		t.steps[t.step] = binary.AppendVarint(t.steps[t.step], now-t.last)
	}
	t.last = now
	return now
}

func (t *tape) recorded() map[int]string {
	t.Lock()
	defer t.Unlock()
	all := map[int]string{}
	for step, readings := range t.steps {
		if all[step] = ""; len(readings) < longestTape {
			all[step] = string(readings)
		}
	}
	return all
}
