package apfree

import (
	"fmt"
	"math/bits"
	"strings"
)

const maxMember = 64

// A Set holds numbers from 1 to 64, such as those crossed out in a [Game]. The zero Set is empty.
// Sets can be compared with == and used as keys.
type Set struct{ bits uint64 }

func bit(x int) uint64 { return 1 << uint(x-1) }

// SetOf returns the set of the given numbers. It panics unless each is from 1 to 64.
func SetOf(members ...int) Set {
	var s Set
	for _, x := range members {
		needRange("SetOf", "a member", x, 1, maxMember)
		s.bits |= bit(x)
	}
	return s
}

// With returns s with x added, in O(1) time. It panics unless x is from 1 to 64.
func (s Set) With(x int) Set {
	needRange("Set.With", "x", x, 1, maxMember)
	return Set{s.bits | bit(x)}
}

// Has reports whether x is a member, in O(1) time.
func (s Set) Has(x int) bool { return s.bits&bit(x) != 0 }

// Members lists the members in increasing order.
func (s Set) Members() []int {
	var members []int
	for rest := s.bits; rest != 0; rest &= rest - 1 {
		members = append(members, bits.TrailingZeros64(rest)+1)
	}
	return members
}

// String returns the set as it is written: {3,5,8}.
func (s Set) String() string {
	return strings.NewReplacer("[", "{", " ", ",", "]", "}").Replace(fmt.Sprint(s.Members()))
}

// GoString returns the Go that makes the set, as %#v and a failed check show it.
func (s Set) GoString() string {
	return "apfree.SetOf" + strings.NewReplacer("{", "(", ",", ", ", "}", ")").Replace(s.String())
}
