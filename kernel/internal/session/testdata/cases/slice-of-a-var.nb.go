// %%
var xs = []int{8, 9, 5}
var ys = xs[1:]

// %%
p := &xs[0]

// %%
var a = slices.Max(xs)

// %%
*p

// %%
slices.Sort(xs)
*p

// %%
var zs = []int{8, 9, 5}

// %%
q := &zs[0]

// %%
func init() { zs[1]++ }

// %%
zs[0] = 1
fmt.Println(zs, *q)
