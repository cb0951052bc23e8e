package agreement

import (
	"maps"
	"slices"
)

// A rule is some Go. It can be used once the names that it mentions exist. In it # is a digit, N the name of a
// number, E an expression and P one that changes nothing. The marks say what docs/scratch.md says of it:
//
//	^x  it declares x
//	!x  it may change x, or keeps a reference into it
//	@x  it keeps the address of x
//	~   at its start: it keeps a func, and so refers for good to all that it mentions
type rule string

// types has the variables. A name has one type, so that a cell fails only where the generator means it to.
var variableTypes = map[string]string{
	"a": "int", "b": "int", "n": "int", "xs": "[]int", "ys": "[]int", "m": "map[int]int", "p": "*int", "t": "T", "f": "func() int",
	"count": "func() int", "box": "Getter", "node": "*T", "seen": "map[*T]int", "ch": "chan int", "wg": "sync.WaitGroup",
	"logs": "*bytes.Buffer", "walk": "markov.Chain", "dice": "*rand.Rand", "less": "Sorter",
}

var allNames = slices.Concat(slices.Sorted(maps.Keys(variableTypes)), []string{"get", "bump", "sum", "fold", "K"})

// firstCell has what never changes. The plain program has the same in plainPrelude.
const firstCell = `type T struct{ v int }
type Getter interface{ Get() int }
type Sorter struct{ by func(x, y T) bool; items []T }
func (o *T) Add(k int) { o.v += k }
func (o T) Get() int { return o.v * 1 }
func stored(name string) int { data, _ := os.ReadFile(name); return len(data) }`

var pureExpressions = []rule{
	"#", "N", "N", "N + #", "N * #", "K", "len(xs)", "xs[0]", "ys[0]", "m[1]", "len(m)", "get()", "sum(xs)", "sum(ys)", "t.v", "t.Get()",
	"slices.Max(xs)", "fold(xs, func(x int) int { return x + N })", "node.v", "seen[node]", "int(16 * walk.After(N & 3)[0].Float64())",
}

var expressions = slices.Concat(pureExpressions, []rule{
	"*p", "bump()", "f()", "count()", "box.Get()", "<-ch", "logs.Len()", "!dice.IntN(9)", `stored("FILE")`, "len(less.items)",
})

var declarations = []rule{
	"var ^a = P", "var ^b = P", "var ^n = #", "var ^xs = []int{#, P, #}", "var ^m = map[int]int{1: P}", "const ^K = 1 + #",
	"var ^ys = !xs[len(xs)/2:]", "var ^t = T{P}", "var ^node = &T{#}", "var ^walk = markov.Floors(2 + P&3)", "var ^dice = prob.Seed(#)",
	"func ^get() int { return P }", "func ^bump() int { !N++; return N }", "func ^bump() int { !xs[0]++; return # }",
	"func ^sum(list []int) (total int) { for _, x := range list { total += x }; return total + # }",
	"func ^fold[X any](list []X, by func(X) int) (total int) { for _, x := range list { total += by(x) }; return }",
	"func (o T) Get() int { return o.v * # }",
}

// changes can stand under %% too.
var changes = []rule{
	"!N = E", "!N += E", "!N++", "!xs[0] = P", "!xs = append(xs, P)", "!ys[0]++", "slices.Reverse(!xs)", "slices.Sort(!xs)",
	"for i := range xs { !xs[i] += P }", "for _, x := range xs { !N += x }", "!m[#] += P", "for k, v := range m { !N += k * v }",
	"*p += P", "!t.Add(P)", "if E > 4 { !N-- }", "fmt.Println(E)", "copy(!ys, xs)", "!a, !n = n, a", "delete(!m, #)", "!ys = !xs",
	"!seen[!node] = P", "!node.v += P", "for k := range !seen { k.v++ }", "for k, v := range seen { !N += k.v * v }",
	"log.Print(P, logs != nil)", `_ = os.WriteFile("FILE", make([]byte, P&15), 0o666)`, `!N += stored("FILE")`,
	`{ file, _ := os.OpenFile("FILE", os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o666); fmt.Fprint(file, P); file.Close() }`,
	"less.items = append(less.items, T{P}); sort.Slice(less.items, func(i, j int) bool { return less.by(less.items[i], less.items[j]) })",
	"~{ done := make(chan bool); go func() { @N += #; done <- true }(); <-done }",
}

var statements = slices.Concat(changes, changes, []rule{
	"^a := E", "^b := E", "^n := E", "^a, ^b := E, #", "^xs := []int{#, #, E}", "^ys := !xs[len(xs)/2:]", "^ys := slices.Clone(xs)",
	"^m := map[int]int{}", "^p := &@N", "^p := &!xs[0]", "^p := &!node.v", "p = &@N", "^t := T{E}", "^node := &T{E}", "^seen := map[*T]int{}",
	"~^f := func() int { N++; return N }", "~^f := func() int { return P }", "~^f := get", "^box := Getter(t)", "^box := Getter(&@t)",
	"^count := func() func() int { calls := 0; return func() int { calls++; return calls } }()", "_ = E",
	"^less := Sorter{by: func(x, y T) bool { return x.v < y.v }}", "^walk := markov.Floors(2 + #&3)", "^dice := prob.Seed(#)",
	"^ch := make(chan int); go func(c chan int) { for i := #; ; i++ { c <- i } }(ch)",
	"~^wg := sync.WaitGroup{}; wg.Go(func() { time.Sleep(time.Millisecond); @N += # }); wg.Wait()",
	"~^wg := sync.WaitGroup{}; for i := range xs { wg.Go(func() { @xs[i] += i }) }; wg.Wait()",
	"^logs := new(bytes.Buffer); log.SetOutput(logs); log.SetFlags(0)", "fmt.Scan(&!N);", "defer func() { !N++ }()",
})

var looks = []rule{
	"P", "xs", "len(m), N", "*p", "t", "for range 1 { fmt.Println(P) }", "slices.Clone(xs)", "%vars", "walk.After(6)", "fmt.Println(&N, node)",
}

// shownValues are what the last cell prints, of those that exist.
var shownValues = []rule{
	"a", "b", "n", "K", "xs", "ys", "m", "*p", "t", "get()", "f()", "count()", "box.Get()", "*node", "len(seen)", "<-ch", "logs.String()",
	"walk.After(1)", "!dice.IntN(99)", `stored("FILE")`, "less.items",
}
