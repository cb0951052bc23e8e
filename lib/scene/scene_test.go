package scene

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

type node struct {
	value int
	next  *node
}

type loud int

func (loud) String() string { panic("a method was called") }

// shoot returns the parts of a shot of some variables, each given by a pointer, with ' for ".
func shoot(t *testing.T, c *Camera, pointers ...any) map[string]string {
	group := Group{Key: "g"}
	for _, pointer := range pointers {
		group.Variables = append(group.Variables, Variable{"v", reflect.ValueOf(pointer).Elem()})
	}
	parts := map[string]string{}
	for _, part := range c.Shoot([]Group{group}, nil) {
		if !json.Valid([]byte(part.JSON)) {
			t.Fatalf("%s is no JSON", part.JSON)
		}
		parts[part.Key] = strings.NewReplacer(`"`, "'", `\u2026`, "…").Replace(part.JSON)
	}
	return parts
}

func TestEachKindOfValue(t *testing.T) {
	ring := &node{value: 1}
	ring.next = ring
	channel := make(chan string, 2)
	channel <- "a"
	channel <- "b"
	<-channel
	channel <- "c"
	close(channel)
	var locked sync.Mutex
	locked.Lock()
	pair := &struct{ a, b int }{1, 2}
	for _, c := range []struct {
		values    []any
		variables string
		object    string
	}{
		{[]any{new(loud(3)), new(big.NewRat(1, 2)), new(time.Second), &locked}, `[['v','3'],['v','1/2'],['v','1s'],['v','locked']]`, ""},
		{[]any{new(any((*node)(nil))), new(errors.New("no"))}, `[['v',['(*scene.node)','nil',1]],['v',['(*errors.errorString)','no']]]`, ""},
		{[]any{&ring}, `[['v',['','…',2,1]]]`, `['struct','scene.node','next',['value','1'],['next',['','…',2,1]]]`},
		{[]any{new(&pair.b), &pair}, `[['v',['','…',2,1,1,0]],['v',['','…',2,1]]]`, ""},
		{[]any{new(map[loud]bool{10: true, 9: false})}, `[['v',['','…',2,1]]]`, `['map','map[scene.loud]bool','',['9','false'],['10','true']]`},
		{[]any{&channel}, "", `['chan','chan string','',['cap','2'],['len','2'],['closed','true'],['\u2190','\'b\''],['\u2190','\'c\'']]`},
		{[]any{new([]int{}), new([]int(nil)), new(strings.ToUpper)}, `[['v','len 0'],['v',['','nil',1]],['v','func strings.ToUpper']]`, ""},
	} {
		got := shoot(t, &Camera{}, c.values...)
		if c.variables != "" && got["g"] != c.variables || c.object != "" && got["1"] != c.object {
			t.Errorf("got %v, want %s and %s", got, c.variables, c.object)
		}
	}
}

// Two slices are on one array if and only if writing through some chain of slices is seen in both.
func TestSlicesShareAnArrayWhereTheirMemoryOverlaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		array := make([]int, 12)
		for i := range array {
			array[i] = 100 + i
		}
		var pointers []any
		var spans [][2]int
		covered := make([]bool, len(array)) // whether an element and the next are in one slice
		for range 3 {
			from := random.IntN(11)
			to := from + 1 + random.IntN(min(5, 12-from))
			pointers, spans = append(pointers, new(array[from:from+1:to])), append(spans, [2]int{from, to})
			for i := from; i+1 < to; i++ {
				covered[i] = true
			}
		}
		parts := shoot(t, &Camera{}, pointers...)
		var rows [][]any
		_ = json.Unmarshal([]byte(strings.ReplaceAll(parts["g"], "'", `"`)), &rows)
		for i, a := range spans {
			leaf := rows[i][1].([]any)
			if first := fmt.Sprintf("['%v','%d']", leaf[4], 100+a[0]); !strings.Contains(parts[fmt.Sprint(leaf[3])], first) {
				t.Fatalf("slice %d of %v does not start at %s in %v", i, spans, first, parts)
			}
			for j, b := range spans {
				want := !slices.Contains(covered[min(a[0], b[0]):max(a[0], b[0])], false)
				if got := leaf[3] == rows[j][1].([]any)[3]; got != want {
					t.Fatalf("slices %d and %d of %v share: %t", i, j, spans, got)
				}
			}
		}
	}
}

func TestAnObjectKeepsItsNumberAndNoOtherGetsIt(t *testing.T) {
	var c Camera
	kept, queue := &node{}, make([]int, 100)
	for i := range 100 {
		fresh := &node{value: i}
		want := fmt.Sprintf("[['v',['','…',2,1]],['v',['','…',3,2,%d,-1,%d,%[2]d]],['v',['','…',2,%d]]]", i, 100-i, 3+i)
		if got := shoot(t, &c, &kept, &queue, &fresh)["g"]; got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
		queue = queue[1:]
		runtime.GC()
	}
}

func TestAnArrayIsShownAsItNowIs(t *testing.T) {
	var c Camera
	random, numbers := rand.New(rand.NewPCG(3, 4)), make([]int8, 40)
	for range 300 {
		window := numbers[random.IntN(40):]
		window[0] += int8(random.IntN(2))
		if got, want := shoot(t, &c, &numbers, &window), shoot(t, &Camera{}, &numbers, &window); got["1"] != want["1"] {
			t.Fatalf("got %s, want %s", got["1"], want["1"])
		}
	}
}

func TestLargeValuesAreShortened(t *testing.T) {
	var list *node
	table, grid := map[int]string{}, make([][]int, 1000)
	for i := range 100_000 {
		list, table[i] = &node{i, list}, strings.Repeat("x", i%200)
		grid[i%1000] = append(grid[i%1000], i)
	}
	if size := len(fmt.Sprint(shoot(t, &Camera{}, &list, &table, &grid))); size > 20_000 {
		t.Errorf("the shot has %d bytes", size)
	}
}

func TestThePrinterIsFmtWithoutAddresses(t *testing.T) {
	printer := Printer{Most: 100, Methods: true}
	for _, v := range []any{
		nil, 1e21, float32(0.1), 2i, "a b", []byte("a"), map[[2]int]any{{10, 1}: nil, {9, 2}: big.NewInt(5)}, &[2]uint8{1}, errors.New("e"),
		struct {
			A time.Duration
			b loud
			c []int
		}{A: 5}, (*big.Int)(nil), (*node)(nil), node{},
	} {
		if got := printer.Sprint(reflect.ValueOf(v)); got != fmt.Sprint(v) {
			t.Errorf("got %s, want %v", got, v)
		}
	}
	ring := &node{1, &node{value: 2}}
	ring.next.next = ring
	for want, v := range map[string]any{"&{1 &{2 (cycle)}}": ring, "[&7 chan int]": []any{new(7), make(chan int)}, "[&3]": []**loud{new(new(loud(3)))}} {
		if got := strings.ReplaceAll(printer.Sprint(reflect.ValueOf(v)), "&&", "&"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
