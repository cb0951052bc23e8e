package check

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"lectern/lib/frac"
)

type agreeable struct{ n int }

func (agreeable) Equal(agreeable) bool { return true }
func (agreeable) String() string       { return "same" }

type chance struct{ p *big.Rat }

func TestPassesAndFails(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for name, f := range map[string]func(){
		"nil and empty slice":    func() { Equal("", nil, []int{}) },
		"nil and empty map":      func() { Equal("", nil, map[int]int{}) },
		"zero in two forms":      func() { Equal("", new(big.Rat), big.NewRat(0, 5)) },
		"unexported big number":  func() { Equal("", chance{new(big.Rat)}, chance{big.NewRat(0, 5)}) },
		"big numbers in a map":   func() { Equal("", map[int]big.Int{1: {}}, map[int]big.Int{1: *big.NewInt(0)}) },
		"nil errors":             func() { Equal[error]("", nil, nil) },
		"at the tolerance":       func() { Near("", 1.5, 1.0, 0.5) },
		"infinities":             func() { Near("", inf, inf, 0) },
		"complex slices":         func() { Near("", []complex128{1i}, []complex128{1e-10 + 1i}, 1e-9) },
		"a panic of nil":         func() { Panics("", func() { panic(nil) }) },
		"nested, equal":          func() { Equal("", [][]int{{1}, nil}, [][]int{{1}, {}}) },
		"no numbers on any side": func() { Near("", nil, []float64{}, 0) },
	} {
		if !returns(f) {
			t.Errorf("%s: failed", name)
		}
	}
	for name, f := range map[string]func(){
		"methods that agree":  func() { Equal("", agreeable{1}, agreeable{2}) },
		"nil big number":      func() { Equal("", nil, new(big.Rat)) },
		"other fraction":      func() { Equal("", chance{big.NewRat(1, 3)}, chance{big.NewRat(1, 2)}) },
		"other key":           func() { Equal("", map[int]int{1: 0}, map[int]int{2: 0}) },
		"other dynamic type":  func() { Equal[any]("", 1, int64(1)) },
		"NaN":                 func() { Near("", nan, 1, 1) },
		"NaN twice":           func() { Near("", nan, nan, 1) },
		"NaN in a slice":      func() { Near("", []float64{1, nan}, []float64{1, 2}, 1) },
		"infinity":            func() { Near("", inf, 1, 1) },
		"a slice too short":   func() { Near("", []float64{1}, []float64{1, 0}, 1) },
		"the imaginary part":  func() { Near("", 1i, -1i, 1) },
		"a negative distance": func() { Near("", 1.0, 1.0, -1) },
	} {
		if returns(f) {
			t.Errorf("%s: passed", name)
		}
	}
}

func TestLongValuesAreCutAndTheDifferenceNamed(t *testing.T) {
	got, want := make([]int, 1000), make([]int, 1000)
	got[700] = 5
	defer func() {
		message, _ := recover().(string)
		if len(message) > 500 || !strings.HasSuffix(message, "; element 700 is 5, want 0") {
			t.Error(message)
		}
	}()
	Equal("table", got, want)
}

func message(f func()) (text string) {
	defer func() {
		if value := recover(); value != nil {
			text = strings.ReplaceAll(fmt.Sprint(value), "check.node", "node")
		}
	}()
	f()
	return ""
}

type node struct {
	Val        int
	Prev, Next *node
}

// String never returns from a ring, as a student's would not.
func (n node) String() (text string) {
	for at := &n; at != nil; at = at.Next {
		text += fmt.Sprint(at.Val, ">")
	}
	return text
}

func doublyLinked(values ...int) (head *node) {
	for _, v := range slices.Backward(values) {
		head = &node{Val: v, Next: head}
		if head.Next != nil {
			head.Next.Prev = head
		}
	}
	return head
}

type link struct {
	Val  int
	Next *link
}

func TestEqualSaysWhere(t *testing.T) {
	ring, inItself := &node{Val: 1}, map[string]any{}
	ring.Next, inItself["self"] = ring, inItself
	long, other := make([]int, 200_000), make([]int, 200_000)
	other[150_000] = 1
	for want, f := range map[string]func(){
		"x = &{1 &{2 <nil>}}, want &{1 &{3 <nil>}}; .Next.Val is 2, want 3": func() {
			Equal("x", &link{1, &link{2, nil}}, &link{1, &link{3, nil}})
		},
		"x = &{1 <nil> &{2 (cycle) <nil>}}, want &{1 <nil> &{3 (cycle) <nil>}}; .Next.Val is 2, want 3": func() {
			Equal("x", doublyLinked(1, 2), doublyLinked(1, 3))
		},
		"; .Next is &{1 <nil> (cycle)}, want <nil>": func() { Equal("x", ring, doublyLinked(1)) },
		"; .Next (150000 times) .Val is 0, want 1": func() {
			Equal("x", doublyLinked(long...), doublyLinked(other...))
		},
		"x = 1>, want 2>; .Val is 1, want 2":         func() { Equal("x", doublyLinked(1), doublyLinked(2)) },
		"x = map[self:(cycle)], want map[]":          func() { Equal("x", inItself, nil) },
		"x = 1, want 1; the type is int, want int64": func() { Equal[any]("x", 1, int64(1)) },
		"x = 1/2, want 1/3":                          func() { Equal("x", big.NewRat(1, 2), big.NewRat(1, 3)) },
		"x = &{1/2}, want &{1/3}; .p is 1/2, want 1/3": func() {
			type private struct{ p frac.Frac }
			Equal("x", &private{frac.New(1, 2)}, &private{frac.New(1, 3)})
		},
		"; [2] is missing, want 0":   func() { Equal("x", &map[int]int{1: 0}, &map[int]int{1: 0, 2: 0}) },
		"; the length is 11, want 0": func() { Equal("x", long[:11], nil) },
	} {
		if got := message(f); !strings.HasSuffix(got, want) || strings.Contains(got, "0x") || len(got) > 900 {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestEqualAgreesWithDeepEqualOnGraphs(t *testing.T) {
	random, equals := rand.New(rand.NewPCG(1, 1)), 0
	graph := func() *node {
		nodes := []*node{{}, {}, {Val: random.IntN(2)}, nil}
		for _, n := range nodes[:3] {
			n.Prev, n.Next = nodes[random.IntN(4)], nodes[random.IntN(4)]
		}
		return nodes[0]
	}
	for range 5000 {
		a, b := graph(), graph()
		said, want := message(func() { Equal("", a, b) }), reflect.DeepEqual(a, b)
		if (said == "") != want {
			t.Fatalf("DeepEqual is %v, and Equal says %q", want, said)
		}
		if want {
			equals++
		}
	}
	if equals < 20 {
		t.Errorf("only %d pairs were equal", equals)
	}
}

func digits(random *rand.Rand, size int) []any {
	xs := make([]int, size)
	for i := range xs {
		xs[i] = random.IntN(1000)
	}
	return []any{xs}
}

func TestAgainst(t *testing.T) {
	length := func(xs []int) int { return len(xs) }
	sum := func(order func([]int)) func([]int) float64 {
		return func(xs []int) (sum float64) {
			order(xs)
			for _, x := range xs {
				sum += float64(x) / 7
			}
			return sum
		}
	}
	reverse := func(xs []int) []int { slices.Reverse(xs); return xs }
	second := func(b bool) any { return func(...int) (_, _ bool) { return true, b } }
	calls := 0
	wrongOnce := func(xs []int) int { calls++; return len(xs) + 1/calls }
	for _, test := range []struct {
		want              string
		answer, reference any
	}{
		{"", reverse, reverse},
		{"", sum(slices.Reverse), sum(slices.Sort)},
		{"F([]int{0, 0}): here", func(xs []int) int { return len(must(len(xs) < 2, xs)) }, length},
		{"F([]int{1, 0}) leaves argument 1 as [1 0], want [0 1]", func([]int) {}, slices.Sort[[]int]},
		{"F([]int{}...): result 2 is true, want false", second(true), second(false)},
		{"F([]int{}) is wrong in one call and right in the next", wrongOnce, length},
		{"not implemented", func([]int) int { panic("not implemented") }, length},
		{"check: argument 1 of F is []int, and must be string", strings.ToUpper, strings.ToUpper},
		{"check: F has 2 arguments, and is given 1", strings.Index, strings.Index},
		{"check.Against: answer and reference must be functions of one type", 1, 1},
	} {
		if got := message(func() { Against("F", test.answer, test.reference, 100, digits) }); got != test.want {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
	// Two equal numbers turn up only in a longer list, from which the others must be dropped.
	distinct := func(xs []int) int { slices.Sort(xs); return len(slices.Compact(xs)) }
	var a, b int
	got := message(func() { Against("F", length, distinct, 100, digits) })
	if _, err := fmt.Sscanf(got, "F([]int{%d, %d}) = 2, want 1", &a, &b); err != nil || a != b {
		t.Error(got)
	}
}

func must(ok bool, xs []int) []int {
	True(ok, "here")
	return xs
}

func TestInputsAreShownAsGo(t *testing.T) {
	var arguments []reflect.Value
	for _, x := range []any{
		&node{Val: 1, Next: &node{}}, [][]int{{1}, nil}, map[string][2]bool{"b": {}, "a": {true}}, []any{int64(1), "x"},
		frac.New(1, 3), big.NewInt(5), new(2.5), []byte("a"),
	} {
		arguments = append(arguments, reflect.ValueOf(x))
	}
	const want = `F(&node{Val: 1, Prev: nil, Next: &node{Val: 0, Prev: nil, Next: nil}}, [][]int{{1}, {}}, ` +
		`map[string][2]bool{"a": {true, false}, "b": {false, false}}, []interface {}{int64(1), "x"}, ` +
		`frac.MustParse("1/3"), big.NewInt(5), new(float64(2.5)), []uint8{0x61})`
	if got := message(func() { panic(formatCall("F", arguments, false)) }); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
