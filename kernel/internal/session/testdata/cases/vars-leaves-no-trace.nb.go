// %%
var a = 2
var m = map[int]int{1: 0}

// %%
f := func() int { a++; return a }

// %%
a := 0.5

// %%
%vars

// %%
for range 1 { fmt.Println(f(), a, m) }
