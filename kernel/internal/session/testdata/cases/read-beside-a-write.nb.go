// %%
const K = 8
var xs = []int{5, 0}
var f = func() int { return K }
func size(list []int) int { return func() int { return len(list) }() }

// %%
var zs = []int{1}

// %%
for range 1 { slices.Sort(xs); fmt.Println(f(), size(zs)) }

// %%
const K = 5

// %%
%%
zs[0]++
fmt.Println(f(), zs)

// %%
%%
zs[0]++
fmt.Println(f(), zs)
