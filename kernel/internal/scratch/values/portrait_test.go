package values

import (
	"reflect"
	"testing"
)

// A change that is not seen is taken for a look. Sums of hashes are apt to miss values that trade places.
func TestEverySmallChangeIsSeen(t *testing.T) {
	type tree struct {
		value       int
		left, right *tree
	}
	const places, most = 4, 12
	list, counts, set, weights := make([]int, places), map[int]int{}, map[int]bool{}, map[float64]float64{}
	pointers, table := []**int{new(new(0)), new(new(0)), new(new(0)), new(new(0))}, [][][]int{{{0}, {0}}, {{0}, {0}}}
	leaves := []*tree{{}, {}, {}, {}}
	root := &tree{0, &tree{0, leaves[0], leaves[1]}, &tree{0, leaves[2], leaves[3]}}
	variables, seen := []any{&list, &counts, &set, &weights, &pointers, &table, &root}, map[[3]uint64]bool{}
	for n := range most * most * most * most {
		clear(set)
		for i, rest := 0, n; i < places; i, rest = i+1, rest/most {
			v := rest % most
			list[i], counts[i], set[i*most+v], weights[float64(i)], **pointers[i], table[i/2][i%2][0], leaves[i].value = v, v, true, float64(v), v, v, v
		}
		for i, variable := range variables {
			p := paint(reflect.ValueOf(variable))
			if state := [3]uint64{uint64(i), p.Digest, p.addresses}; seen[state] {
				t.Fatalf("a %T that holds %v looks as it did before", variable, list)
			} else {
				seen[state] = true
			}
		}
	}
}
