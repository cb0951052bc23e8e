package check

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"time"
)

const (
	inputsOfEachSize = 50
	// shrinkingTime bounds the search for a smaller input, so that a wrong answer is not taken for a slow one.
	shrinkingTime = 500 * time.Millisecond
	// unanswered is what the students' copy panics with. The grader knows it by these words.
	unanswered = "not implemented"
)

// Against panics unless the function answer agrees with the function reference on random inputs. Its
// message has a smallest input on which they differ, as a call of name that can be pasted into a cell.
//
// The function arguments makes one input, drawing only from random. It is asked for 50 of each size
// from 0 to largest, a size being whatever it takes that for; above 8, sizes grow by an eighth. The
// inputs are the same in every run. Each function gets its own, and so may change it. A smaller input
// comes from arguments too, given smaller random numbers, and so keeps whatever rules that keeps.
//
// Results are compared as by Equal, but floating-point numbers need agree only to 9 digits, or to 9
// decimal places below 1. Functions with no results are compared by what they leave in their arguments.
// The last argument of a variadic function is a slice. An argument that holds a function or a cycle
// can be pasted only if it has a GoString method.
func Against[F any](name string, answer, reference F, largest int, arguments func(random *rand.Rand, size int) []any) {
	contest{name, reflect.ValueOf(answer), reflect.ValueOf(reference), arguments}.run(largest)
}

type contest struct {
	name              string
	answer, reference reflect.Value
	arguments         func(*rand.Rand, int) []any
}

// An input is what makes the same arguments again: a size, and the random numbers to draw.
type input struct {
	size  int
	seed  uint64 // of the numbers that follow the draws
	draws []uint64
}

func (c contest) run(largest int) {
	if c.answer.Kind() != reflect.Func || c.answer.Type() != c.reference.Type() {
		panic("check.Against: answer and reference must be functions of one type")
	}
	if largest < 0 {
		panic(fmt.Sprintf("check.Against: largest is %d, and must be at least 0", largest))
	}
	for size := 0; ; size = min(size+1+size/8, largest) {
		for i := range inputsOfEachSize {
			if in := (input{size: size, seed: uint64(size*inputsOfEachSize + i)}); c.fails(in) {
				c.report(c.shrink(in))
			}
		}
		if size == largest {
			return
		}
	}
}

// A tape is a source of random numbers that starts with given ones, and remembers all that it gave.
type tape struct {
	draws []uint64
	used  int
	rest  rand.Source
}

func (t *tape) Uint64() uint64 {
	if t.used == len(t.draws) {
		t.draws = append(t.draws, t.rest.Uint64())
	}
	t.used++
	return t.draws[t.used-1]
}

// make returns new arguments, and the random numbers that they took.
func (c contest) make(in input) (values []reflect.Value, draws []uint64) {
	t := &tape{draws: slices.Clip(in.draws), rest: rand.NewPCG(1, in.seed)}
	arguments, signature := c.arguments(rand.New(t), in.size), c.answer.Type()
	return fit("argument", c.name, arguments, signature.NumIn(), signature.In), t.draws[:t.used]
}

func (c contest) source(in input) string {
	arguments, _ := c.make(in)
	return formatCall(c.name, arguments, c.answer.Type().IsVariadic())
}

func (c contest) call(f reflect.Value, in input) []reflect.Value {
	arguments, _ := c.make(in)
	return outcome(f, arguments)
}

// outcome returns what a function gives: its results, or else its arguments as it leaves them.
func outcome(f reflect.Value, arguments []reflect.Value) []reflect.Value {
	if results := invoke(f, arguments); len(results) > 0 {
		return results
	}
	return arguments
}

func invoke(f reflect.Value, arguments []reflect.Value) []reflect.Value {
	if f.Type().IsVariadic() {
		return f.CallSlice(arguments)
	}
	return f.Call(arguments)
}

// difference says how the answer's results differ from the wanted ones, or is "".
func (c contest) difference(got, want []reflect.Value) string {
	for i := range got {
		at := (&comparison{tolerance: 1e-9}).difference(got[i], want[i])
		switch {
		case at == nil:
		case c.answer.Type().NumOut() == 0:
			return fmt.Sprintf(" leaves argument %d as %s", i+1, explain(got[i], want[i], at))
		case len(got) > 1:
			return fmt.Sprintf(": result %d is %s", i+1, explain(got[i], want[i], at))
		default:
			return " = " + explain(got[i], want[i], at)
		}
	}
	return ""
}

func (c contest) fails(in input) bool {
	var got []reflect.Value
	want := c.call(c.reference, in)
	return !returns(func() { got = c.call(c.answer, in) }) || c.difference(got, want) != ""
}

// shrink returns an input that still fails, and that no one change makes shorter to write.
func (c contest) shrink(best input) input {
	_, best.draws = c.make(best)
	bestText, start := c.source(best), time.Now()
	try := func(size int, draws []uint64) bool {
		in := input{size, best.seed, draws}
		if size < 0 || time.Since(start) > shrinkingTime {
			return false
		}
		text := c.source(in)
		shorter := len(text) < len(bestText) || len(text) == len(bestText) && text < bestText
		if size == best.size && !shorter || !c.fails(in) {
			return false
		}
		_, in.draws = c.make(in)
		best, bestText = in, text
		return true
	}
	changeAt := func(i int) bool {
		replace := func(n int, with ...uint64) []uint64 {
			return slices.Concat(best.draws[:i], with, best.draws[min(i+n, len(best.draws)):])
		}
		if try(best.size-1, replace(1)) || try(best.size-1, replace(2)) || try(best.size, replace(1)) {
			return true
		}
		for k := range uint64(16) {
			// IntN reads the top bits, or for a power of two the bottom ones. It refuses 0, and draws again.
			if try(best.size, replace(1, k<<60|1<<32|k)) {
				return true
			}
		}
		return try(best.size, replace(1, best.draws[i]/2))
	}
	for improved := true; improved; {
		improved = false
		for i := 0; i < len(best.draws) && time.Since(start) < shrinkingTime; i++ {
			improved = changeAt(i) || improved
		}
	}
	return best
}

// report runs the answer once more, so that a panic of its own still shows the line.
func (c contest) report(in input) {
	call, want := c.source(in), c.call(c.reference, in)
	got := func() []reflect.Value {
		defer blame(call)
		return c.call(c.answer, in)
	}()
	if difference := c.difference(got, want); difference != "" {
		panic(call + difference)
	}
	panic(call + " is wrong in one call and right in the next")
}

// blame, when deferred, puts the call before the words of its panic.
func blame(call string) {
	if value := recover(); value == unanswered {
		panic(value)
	} else if value != nil {
		panic(fmt.Sprintf("%s: %v", call, value))
	}
}
