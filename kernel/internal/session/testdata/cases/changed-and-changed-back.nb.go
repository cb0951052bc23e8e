// %%
n, xs := 1, []int{1}

// %%
n++
xs[0]++
p := new(n + xs[0])
n--
xs[0]--

// %%
for range 1 { fmt.Println(*p, n, xs) }
