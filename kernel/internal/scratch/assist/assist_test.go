package assist_test

import (
	"go/format"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/scratch/assist"
	"lectern/kernel/internal/scratch/typecheck"
	"lectern/kernel/internal/testenv"
	"lectern/kernel/internal/testenv/testpackages"
)

const above = `// A node is a link of a list.
type node struct {
	Value int
	Next  *node
}

// Len counts the links.
func (n *node) Len() int { return 0 }

head, длина := &node{}, 3`

// writer returns a func that gives the cell whose cursor is at the ‸, in a session that has run the cell above.
func writer(t *testing.T) func(source string) assist.Cell {
	packages := testpackages.Open(t)
	unit, err := typecheck.New().Check(engine.Cell{Source: above, Number: 1}, packages)
	if err != nil {
		t.Fatal(err)
	}
	scope := unit.Draft.Commit(len(unit.Steps))
	return func(source string) assist.Cell {
		before, after, _ := strings.Cut(source, "‸")
		return assist.Cell{Source: before + after, Cursor: len(before), Scope: scope, Sources: cellpos.Sources{1: above},
			Packages: packages, PackageNames: []string{"strconv", "strings"}}
	}
}

func TestComplete(t *testing.T) {
	write := writer(t)
	for source, want := range map[string]string{
		"for n := head; n != nil; n = n.N‸":                    "Next",
		"for n := head; n != nil; n = n.N‸ {\n}":               "Next",
		"%%\nfmt.Println(head.Next.‸)":                         "Len Next Value",
		"var n node\nn.L‸":                                     "Len",
		"дл‸":                                                  "длина",
		"stri‸":                                                "string strings",
		"strings.ToLowerS‸":                                    "ToLowerSpecial",
		"func f(count int) int {\n\treturn cou‸\n}":            "count",
		"func f() { hel‸ }\n\nfunc helper() {}":                "helper",
		"n := head\nfmt.Println(\n\t1,\n\tn.V‸\n)":             "Value",
		"n := head\nswitch {\ncase n.V‸":                       "Value",
		"missing.‸":                                            "",
		"func f(p pair) { p.‸ }\ntype pair struct{ a, b int }": "a b",
	} {
		if got := write(source).Complete().Matches; !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%q: got %v, want %s", source, got, want)
		}
	}
}

func TestDescribe(t *testing.T) {
	write := writer(t)
	repeat := assist.Description{Declaration: "func strings.Repeat(s string, count int) string",
		Path: "strings", Name: "Repeat"}
	for source, want := range map[string]assist.Description{
		"strings.Rep‸eat(`a`, 1)":     repeat,
		"strings.Repeat(`a`, длина‸)": repeat,
		"head.Len(‸)": {Declaration: "func (n *node) Len() int { return 0 }",
			Comment: "// Len counts the links.\n"},
		"big.NewInt(1).Sig‸n()": {Declaration: "func (*big.Int).Sign() int", Path: "math/big", Name: "Int.Sign"},
		"stri‸ngs.Repeat":       {Declaration: `import "strings"`, Path: "strings"},
		"missing‸":              {},
	} {
		if got := write(source).Describe(); got != want {
			t.Errorf("%q: got %+v, want %+v", source, got, want)
		}
	}
	if got := write("strings.Repeat(`a`, длина‸)").DescribeName().Declaration; got != "var длина int" {
		t.Errorf("an argument is described as %q", got)
	}
}

func TestFormat(t *testing.T) {
	for source, want := range map[string]string{
		"":                                     "",
		"// only this":                         "// only this",
		"  x:=1\n\n\n\n  if x>0 {x++}\n":       "x := 1\n\nif x > 0 {\n\tx++\n}\n",
		"import \"fmt\"\n%%\nfmt.Println( 1 )": "import \"fmt\"\n%%\nfmt.Println(1)",
		"%env A  b\n!ls  \\\n  -l\nvar  a=1":   "%env A  b\n!ls  \\\n  -l\nvar a = 1",
		"x:=1\n\n// f is.\nfunc f( ){}\nf( )":  "x := 1\n\n// f is.\nfunc f() {}\nf()",
		"x:=1; func f(){}":                     "x := 1\nfunc f() {}",
		"x:=1\nx,x+1 // both":                  "x := 1\nx, x + 1 // both",
		"x:=1\nx ; // unseen":                  "x := 1\nx; // unseen",
		"s:=`a\n  %b\n`":                       "s := `a\n  %b\n`",
		"%%bash\nls   -l":                      "%%bash\nls   -l",
	} {
		if got, ok := assist.Format(source); !ok || got != want {
			t.Errorf("%q: got %q, %v; want %q", source, got, ok, want)
		}
	}
	for _, source := range []string{"if x {", "x := := 1", " !ok"} {
		if got, ok := assist.Format(source); ok {
			t.Errorf("%q became %q", source, got)
		}
	}
}

func TestFormatAgreesWithGofmtOnAWholeFile(t *testing.T) {
	data, err := os.ReadFile("complete.go")
	if err != nil {
		t.Fatal(err)
	}
	source := strings.ReplaceAll(strings.ReplaceAll(string(data), "\t", " "), " := ", ":=")
	want, err := format.Source([]byte(source))
	if got, _ := assist.Format(source); err != nil || strings.TrimSpace(got) != strings.TrimSpace(string(want)) {
		t.Errorf("%v\n%s", err, got)
	}
}

// The page asks at every key, and a panic there would also end the cell that is running.
func TestHelpSurvivesEachKeyOfACell(t *testing.T) {
	write := writer(t)
	const typed = "import s \"sort\"\ntype T[E any] struct{ *node; m map[E]func() }\nfunc (t T[E]) f(a ...E) {\n" +
		"\tswitch v := any(t.m).(type) {\n\tcase error:\n\t\t_ = v.Error()[1:]\n\t}\n}\n%%\n" +
		"for _, p := range []*T[int]{{node: head}} { s.Ints(nil); p.Next.Len() } // é\nx, `y`"
	for at := range typed {
		for _, cell := range []assist.Cell{write(typed[:at] + "‸"), write(typed[:at] + "‸" + typed[at:])} {
			if found := cell.Complete(); found.End != at || found.Start > at {
				t.Errorf("at %d it replaces %d to %d", at, found.Start, found.End)
			}
			cell.Describe()
			assist.Format(cell.Source)
		}
	}
}

func tokens(source string) (all []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), []byte(source), nil, 0)
	for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
		if kind != token.SEMICOLON {
			all = append(all, kind.String()+text)
		}
	}
	return all
}

func TestFormatKeepsTheTokensOfEveryChapter(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Root(), "notebooks", "[0-9]*.ipynb"))
	if len(paths) == 0 {
		t.Fatal("no chapters")
	}
	for _, path := range paths {
		nb, err := notebook.Read(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, cell := range nb.Cells {
			got, ok := assist.Format(cell.Source)
			if cell.Type == notebook.Code && (!ok || !slices.Equal(tokens(got), tokens(cell.Source))) {
				t.Errorf("%s\nbecame\n%s", cell.Source, got)
			}
		}
	}
}
