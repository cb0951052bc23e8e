// Package check writes homework tests, and with [Exercise] a chapter's self-checks. A test passes when it runs
// to its end, so each function for one returns quietly or panics with a message that says what was got and what
// was wanted.
//
// The first argument names what is checked, and is all that a student learns of a hidden test:
//
//	check.Equal("Mean(coin)", Mean(coin), 0.5)   // Mean(coin) = 0.25, want 0.5
package check

import (
	"fmt"
	"math"
	"math/cmplx"
	"reflect"
)

// Equal panics unless got and want hold the same values, at every depth. A nil slice or map
// equals an empty one, and a big.Int or big.Rat is compared by its value. Floating-point numbers
// must be the very same: see Near. Lists, trees and graphs are equal if every way along their
// pointers meets equal values, and the message has a shortest way that does not. Cycles are allowed.
func Equal[T any](what string, got, want T) {
	equal(what, reflect.ValueOf(&got).Elem(), reflect.ValueOf(&want).Elem())
}

func equal(what string, got, want reflect.Value) {
	if at := new(comparison).difference(got, want); at != nil {
		panic(what + " = " + explain(got, want, at))
	}
}

// Near panics unless got is within tolerance of want; for slices, unless they have one length and
// every element is. NaN is near nothing.
func Near[T float64 | complex128 | []float64 | []complex128](what string, got, want T, tolerance float64) {
	if !(tolerance >= 0) {
		panic(fmt.Sprintf("check.Near: tolerance is %v, and must be at least 0", tolerance))
	}
	gots, wants := numbers(got), numbers(want)
	near := len(gots) == len(wants)
	for i := 0; near && i < len(gots); i++ {
		near = within(gots[i], wants[i], tolerance)
	}
	if !near {
		gotText, wantText := format(reflect.ValueOf(got)), format(reflect.ValueOf(want))
		panic(fmt.Sprintf("%s = %s, want %s within %v", what, gotText, wantText, tolerance))
	}
}

func within(a, b complex128, tolerance float64) bool {
	distance := cmplx.Abs(a - b)
	return a == b || distance <= tolerance && !math.IsInf(distance, 0)
}

// True panics unless ok, with a message formatted as by fmt.Sprintf.
func True(ok bool, format string, args ...any) {
	if !ok {
		panic(fmt.Sprintf(format, args...))
	}
}

// Panics panics unless f does.
func Panics(what string, f func()) {
	if returns(f) {
		panic(what + " returned, want a panic")
	}
}

// Worth runs checks that earn some of a test's points by themselves. In grading, a failure, crash
// or timeout inside it costs only these points, and the test goes on; one outside every Worth costs
// them all. A test's calls of Worth must add up to its points. In a notebook it just calls checks,
// so the first failure ends the cell. It panics if points is negative.
func Worth(points float64, checks func()) {
	if !(points >= 0) {
		panic(fmt.Sprintf("check.Worth: points is %v, and must be at least 0", points))
	}
	checks()
}

func returns(f func()) bool {
	defer func() { _ = recover() }()
	f()
	return true
}

func numbers(value any) []complex128 {
	switch v := value.(type) {
	case float64:
		return []complex128{complex(v, 0)}
	case complex128:
		return []complex128{v}
	case []float64:
		all := make([]complex128, len(v))
		for i, x := range v {
			all[i] = complex(x, 0)
		}
		return all
	}
	all, _ := value.([]complex128)
	return all
}
