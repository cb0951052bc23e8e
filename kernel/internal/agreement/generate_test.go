package agreement

import (
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A rule is some Go. It can be used once the names that it mentions exist, and the one that it
// declares, if any, is written with a ^. In it, # is a digit, N the name of a number and E an expression.
type rule string

var expressions = []rule{
	"#", "#", "N", "N + #", "N * #", "K", "len(xs)", "xs[0]", "ys[0]", "m[1]", "len(m)", "*p", "get()", "bump()", "f()", "count()",
	"sum(xs)", "sum(ys)", "t.v", "t.Get()", "box.Get()", "len(grid)", "slices.Max(xs)", "fold(xs, func(x int) int { return x + N })",
	"size(xs)", "size(ys)",
}

var declarations = []rule{
	"var ^a = E", "var ^b = E", "var ^n int", "var ^xs = []int{#, E, #}", "var ^m = map[int]int{1: E}", "const ^K = 1 + #",
	"var ^p = &N", "var ^ys = xs[len(xs)/2:]", "var ^grid [K]int", "var ^f = func() int { return E }",
	"func ^get() int { return E }", "func ^bump() int { N++; return N }", "func ^bump() int { xs[0]++; return # }",
	"func ^sum(list []int) (total int) { for _, x := range list { total += x }; return total + # }",
	"func ^fold[X any](list []X, by func(X) int) (total int) { for _, x := range list { total += by(x) }; return }",
	"type ^T struct{ v int }\nfunc (o T) Get() int { return o.v + # }\nfunc (o *T) Add(k int) { o.v += k }",
	"func (o T) Get() int { return o.v * # }", "var ^t = T{E}", "func init() { N += # }", "var ^b = float64(#)",
	"func ^size(list []int) int { return func() int { return len(list) }() }", "var ^n = #", "var ^p = &xs[0]", "var ^f = get",
}

var statements = []rule{
	"^a := E", "^b := E", "^n := E", "^a, ^b := E, #", "var ^n = E", "N = E", "N += E", "N++", "N += 0", "^K := #",
	"^xs := []int{#, #, E}", "xs[0] = E", "xs = append(xs, E)", "^ys := xs[len(xs)/2:]", "^ys := slices.Clone(xs)", "ys[0]++",
	"slices.Reverse(xs)", "slices.Sort(xs)", "for i := range xs { xs[i] += E }", "for _, x := range xs { N += x }",
	"^m := map[int]int{}", "m[#] += E", "for k, v := range m { N += k * v }", "^p := &N", "^p := &xs[0]", "*p += E",
	"^f := func() int { N++; return N }", "^f := func() int { return E }", "^f := get",
	"^count := func() func() int { calls := 0; return func() int { calls++; return calls } }()", "_ = E",
	"^t := T{E}", "t.Add(E)", "var ^box interface{ Get() int } = t", "var ^box interface{ Get() int } = &t", "var ^grid [K]int", "grid[0]++",
	"if E > 4 { N-- }", "fmt.Println(E)", "^a := float64(#)",
	"for range 1 { slices.Sort(xs); _ = E }", "copy(ys, xs)", "a, n = n, a", "delete(m, #)", "p = &N", "ys = xs", "defer func() { N++ }()",
	"^f := t.Get", "^p := &t.v",
}

// A look leaves every variable as it found it.
var looks = []rule{
	"N", "xs", "len(m), N", "*p", "t", "_ = N", "for range 1 { fmt.Println(N) }", "slices.Clone(xs)", "sum(xs)", "N += 0", "%vars",
	"ys", "grid", "f == nil", "_ = &N", "N++; N--", "*p += 0", "copy(xs, xs)", "for range 1 { copy(xs, xs); _ = size(ys) }",
}

var (
	numbers  = []string{"a", "b", "n"}
	word     = regexp.MustCompile(`\^?\b(?:a|b|n|K|xs|ys|m|p|f|count|get|bump|sum|size|fold|T|t|box|grid)\b`)
	variable = regexp.MustCompile(`#|\b[NE]\b`)
)

// A generator writes the cells of one session.
type generator struct {
	*rand.Rand
	known map[string]bool
	cells []string
}

func newGenerator(seed uint64) *generator {
	return &generator{Rand: rand.New(rand.NewPCG(seed, 1)), known: map[string]bool{}}
}

// expand returns one of the rules that can be used, filled in.
func (g *generator) expand(rules []rule) string {
	for {
		chosen := string(rules[g.IntN(len(rules))])
		number := numbers[g.IntN(len(numbers))]
		names := word.FindAllString(strings.ReplaceAll(chosen, "N", number), -1)
		if slices.ContainsFunc(names, func(name string) bool { return name[0] != '^' && !g.known[name] && !slices.Contains(names, "^"+name) }) {
			continue
		}
		text := variable.ReplaceAllStringFunc(chosen, func(hole string) string {
			if hole == "E" {
				return g.expand(expressions)
			}
			return map[string]string{"#": strconv.Itoa(g.IntN(10)), "N": number}[hole]
		})
		if isCircular(names, text) {
			continue
		}
		for _, name := range names {
			g.known[strings.TrimPrefix(name, "^")] = true
		}
		return strings.ReplaceAll(text, "^", "")
	}
}

// isCircular keeps functions from calling each other, which might never end.
func isCircular(names []string, text string) bool {
	_, body, isFunc := strings.Cut(text, "() int {")
	return isFunc && (slices.Contains(names, "^get") || slices.Contains(names, "^f")) && (strings.Contains(body, "f()") || strings.Contains(body, "get()"))
}

func (g *generator) lines(rules []rule, most int) (lines []string) {
	for range 1 + g.IntN(most) {
		lines = append(lines, g.expand(rules))
	}
	return lines
}

// cell returns the next cell: declarations, a program, a scratch cell, or an earlier cell once more.
func (g *generator) cell(mayPanic bool) (source string) {
	switch kind := g.IntN(20); {
	case len(g.cells) == 0:
		source = strings.Join(g.distinct(declarations, 6), "\n")
	case kind < 4:
		return g.cells[g.IntN(len(g.cells))]
	case kind < 8:
		source = strings.Join(g.distinct(declarations, 1+g.IntN(2)), "\n")
	case kind == 8:
		source = g.distinct(declarations, 1)[0] + "\n" + g.program(mayPanic)
	case kind < 11:
		source = g.program(mayPanic)
	default:
		lines := g.lines(statements, 4)
		if kind == 11 {
			lines = append(g.distinct(declarations, 1), lines...)
		}
		source = strings.Join(append(g.withPanic(lines, mayPanic), g.expand(expressions)), "\n")
	}
	g.cells = append(g.cells, source)
	return source
}

var declared = regexp.MustCompile(`^\w+ (?:\(o T\) )?(\w+)`)

// distinct returns declarations of which no two have the same name.
func (g *generator) distinct(rules []rule, n int) (lines []string) {
	seen := map[string]bool{}
	for len(lines) < n {
		before := maps.Clone(g.known)
		line := g.expand(rules)
		if name := strings.Replace(declared.FindStringSubmatch(line)[1], "Get", "T", 1); seen[name] {
			g.known = before
		} else {
			seen[name], lines = true, append(lines, line)
		}
	}
	return lines
}

func (g *generator) withPanic(lines []string, mayPanic bool) []string {
	if mayPanic && g.IntN(2) == 0 {
		return slices.Insert(lines, g.IntN(len(lines)+1), `if len(os.Args) > 0 { panic("half way") }`)
	}
	return lines
}

func (g *generator) program(mayPanic bool) string {
	changes := slices.DeleteFunc(slices.Clone(statements), func(r rule) bool { return strings.Contains(string(r), "^") })
	return "%%\n" + strings.Join(g.withPanic(g.lines(changes, 2), mayPanic), "\n") + "\nfmt.Println(" + g.state(3) + ")"
}

// state returns a list of so many things to print, at most.
func (g *generator) state(most int) string {
	var shown []string
	for _, e := range []string{"a", "b", "n", "K", "xs", "ys", "m", "*p", "t", "grid", "get()", "f()", "count()", "box.Get()"} {
		if g.known[word.FindString(e)] {
			shown = append(shown, e)
		}
	}
	g.Shuffle(len(shown), func(i, j int) { shown[i], shown[j] = shown[j], shown[i] })
	shown = shown[:min(len(shown), most)]
	for i, e := range shown { // Go does not say whether a call comes before the reading of a variable
		shown[i] = "fmt.Sprint(" + e + ")"
	}
	return strings.Join(append(shown, `"."`), ", ")
}
