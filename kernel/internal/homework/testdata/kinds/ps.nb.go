// %% [markdown]
// # One test of each kind

// %%
// FORBID: slices.Sort

// %%
func Triple(n int) int {
	// BEGIN SOLUTION
	return 3 * n
	// END SOLUTION
}

// %%
// TEST triple: 1 point
func TestTriple(t *testing.T) {
	for _, n := range []int{2, -2} {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			t.Parallel()
			if Triple(n) != 3*n {
				t.Errorf("Triple(%d) = %d, want %d", n, Triple(n), 3*n)
			}
		})
	}
}

// %%
func main() {
	// BEGIN SOLUTION
	total := 0
	for n := 0; ; total += n {
		if _, err := fmt.Scan(&n); err != nil {
			break
		}
	}
	fmt.Println(total)
	// END SOLUTION
}

// %%
// TEST sum: 2 points
// LIMIT: 1s
// CASES: cases/open*.in
// HIDDEN CASES: cases/secret*.in

// %%
type Counter struct {
	// BEGIN SOLUTION
	n atomic.Int64
	// END SOLUTION
}

func (c *Counter) Add() int {
	// BEGIN SOLUTION
	return int(c.n.Add(1))
	// END SOLUTION
}

// %%
// TEST counter: 4 points
// RACE
//gonb:%%
var c Counter
var wg sync.WaitGroup
for range 2 {
	wg.Go(func() { c.Add() })
}
wg.Wait()
check.Equal("the third Add", c.Add(), 3)
