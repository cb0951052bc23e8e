package stage

import (
	"maps"
	"runtime"
	"testing"
)

func numbers(n int) map[int]int {
	m := map[int]int{}
	for i := range n {
		m[i] = i
	}
	return m
}

// Memory stands in for time here: each sorting of the map allocates a list of all its keys.
func TestTakingAnyKeyAgainAndAgainIsLinear(t *testing.T) {
	allocated := func(n int) uint64 {
		var before, after runtime.MemStats
		m := numbers(n)
		runtime.ReadMemStats(&before)
		for len(m) > 0 {
			for key := range All(m) {
				delete(m, key)
				break
			}
		}
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	if small, large := allocated(1000), allocated(10_000); large > 20*small {
		t.Errorf("1,000 keys took %d bytes, and 10,000 took %d", small, large)
	}
}

func TestAMapThatChangesBetweenLoopsGivesEachKeyOnce(t *testing.T) {
	m := numbers(200)
	for round := range 150 {
		got, count := map[int]int{}, 0
		for key, value := range All(m) {
			got[key], count = value, count+1
		}
		if count != len(m) || !maps.Equal(got, m) {
			t.Fatalf("round %d gave %d keys of %d", round, count, len(m))
		}
		delete(m, round)
		m[1000+round%7]++
	}
}
