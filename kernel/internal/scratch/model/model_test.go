package model_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/model"
	"lectern/kernel/internal/scratch/protocol"
	"lectern/kernel/internal/scratch/typecheck"
	"lectern/kernel/internal/testenv/testpackages"
)

// play takes scratch cells, which bars divide, as if each ran to its end. It returns the state, and the last run.
func play(t *testing.T, packages typecheck.Packages, session string) (s *model.State, last *model.Run) {
	t.Helper()
	s = model.New(model.Planning)
	for i, source := range strings.Split(session, " | ") {
		var err error
		s, err = s.Execute(engine.Cell{Source: source, Number: i + 1}, packages, func(r *model.Run) (*model.Outcome, error) {
			last = r
			return &model.Outcome{Reply: protocol.Reply{Steps: len(r.Steps)}}, nil
		})
		if err != nil {
			t.Fatal(session, err)
		}
	}
	return s, last
}

func TestTheCellsThatTheLastOneNeeds(t *testing.T) {
	packages := testpackages.Open(t)
	for session, want := range map[string]string{
		"a := 1 | b := 2 | a":                                                    "[1]",
		"os.ReadFile(`a`) | os.ReadFile(`b`)":                                    "[]",
		"f, _ := os.Open(`a`) | os.WriteFile(`a`, nil, 0) | io.ReadAll(f)":       "[1 2]",
		"f := func() { os.Remove(`a`) } | os.Mkdir(`a`, 0) | f() | os.Stat(`a`)": "[1 2 3]",
		"a := 1 | a++ | a = 5 | a":                                               "[3]",
		"a := 1 | b := a | a++ | b":                                              "[1 2]",
		"xs := []int{1} | fmt.Println(xs) | for len(xs) > 0 {} | xs":             "[1]",
		"xs := []int{1} | ys := xs | ys[0]++ | xs":                               "[1 2 3]",
		"a := 1 | p := &a | *p = 2 | a":                                          "[1 2 3]",
		"a := 1 | p := &a | a = 2 | *p":                                          "[1 2 3]",
		"a := 1 | f := func() { a++ } | f() | a":                                 "[1 2 3]",
		"a := 1 | go func() { a++ }() | time.Sleep(1e6) | a":                     "[1 2 3]",
		"var b bytes.Buffer; | log.SetOutput(&b) | log.Print(1) | b.Len()":       "[1 2 3]",
		"os.WriteFile(`a`, nil, 0o600) | n := 1 | os.ReadFile(`a`)":              "[1]",
		"os.WriteFile(`a`, nil, 0o600) | n := 1 | n":                             "[2]",
		"d := prob.Uniform(1, 6) | fmt.Println(prob.Mean(d)) | prob.Variance(d)": "[1]",
	} {
		_, last := play(t, packages, session)
		var latest []*model.Event
		for _, v := range last.Reads {
			latest = append(latest, last.Before.Last(v))
		}
		var cells []int
		for _, event := range model.History(latest...) {
			cells = append(cells, event.Run.Draft.Number)
		}
		if got := fmt.Sprint(slices.Compact(cells)); got != want {
			t.Errorf("%s\nneeds the cells %s, want %s", session, got, want)
		}
	}
}

func TestWhenAVarStopsBeingGoNBs(t *testing.T) {
	packages := testpackages.Open(t)
	const declared = "var xs = []int{1}\nvar ys = xs\nvar n = 1 | "
	for cells, want := range map[string]string{
		"fmt.Println(xs, n)":    "",
		"k := len(xs) + n":      "",
		"n++":                   "n",
		"p := &n":               "n",
		"n++ | var n = 2":       "",
		"p := &n | var n = 2":   "n",
		"xs[0] = 2":             "xs ys",
		"slices.Sort(ys)":       "xs ys",
		"f := func() { n = 0 }": "n",
	} {
		s, _ := play(t, packages, declared+cells)
		taken := slices.DeleteFunc([]string{"n", "xs", "ys"}, s.IsGoNBs)
		if got := strings.Join(taken, " "); got != want {
			t.Errorf("%s takes %q, want %q", cells, got, want)
		}
	}
}

func TestWhatARedefinitionSpoils(t *testing.T) {
	packages := testpackages.Open(t)
	const declared = "func g() int { return 1 }\ntype T int | "
	for cells, isLost := range map[string]bool{
		"v := g() | func g() int { return 2 }":                       false,
		"v := g | func g() int { return 2 }":                         true,
		"v := func() int { return g() } | func g() int { return 2 }": true,
		"v := g | func g() int { return 1 }":                         false,
		"v := T(1) | func (T) String() string { return `` }":         false,
		"v := T(1) | type T string":                                  true,
		"v := []any{T(1)} | type T string":                           true,
	} {
		s, last := play(t, packages, declared+cells)
		isTold := strings.Contains(strings.Join(last.Said(), ""), "the variable v is lost")
		if got := s.Value("v") == nil; got != isLost || isTold != isLost {
			t.Errorf("%s: v is lost: %t, and the user is told so: %t", cells, got, isTold)
		}
	}
}

func TestRoutes(t *testing.T) {
	packages := testpackages.Open(t)
	s, _ := play(t, packages, "x := 1 | var y = 2")
	source := func(bool) (*model.State, typecheck.Packages) { return s, packages }
	for cell, want := range map[string]string{
		"1 + 1":                          "scratch",
		"%%\nfmt.Println(x)":             "scratch",
		"func f() int { return x }":      "scratch",
		"%%\nfmt.Println(y)":             "GoNB",
		"%%\nx := 3\nfmt.Println(x)":     "GoNB",
		"func f() {}":                    "GoNB",
		"%args -n 1\nx":                  "need a program of its own",
		"//go:embed a.txt\nvar a string": "//go:embed does not work",
	} {
		isScratch, err := new(model.Router).Route(engine.Cell{Source: cell}, source)
		got := map[bool]string{true: "scratch", false: "GoNB"}[isScratch]
		if err != nil {
			got = err.Error()
		}
		if got != want && (err == nil || !strings.Contains(got, want)) {
			t.Errorf("%q: got %s, want %s", cell, got, want)
		}
	}
}

func TestOnlyADroppedResultGetsAHint(t *testing.T) {
	packages := testpackages.Open(t)
	for line, want := range map[string]bool{
		"strings.ToUpper(`a`)": true, "math.Modf(1)": true, "os.Remove(`a`)": false, "fmt.Print()": false, "time.Sleep(1)": false,
	} {
		if hint := model.New(model.Planning).Hint(engine.Cell{Source: "%%\n" + line}, packages); (hint != "") != want {
			t.Errorf("%s: the hint is %q", line, hint)
		}
	}
}
