package merge

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"lectern/kernel/internal/notebook"
)

// book makes a notebook from "a:text b:text": ids and sources. A source that ends in ! has been run.
func book(t testing.TB, cells string) []byte {
	nb := &notebook.Notebook{}
	for _, field := range strings.Fields(cells) {
		id, source, _ := strings.Cut(field, ":")
		cell := &notebook.Cell{Type: notebook.Code, ID: id, Source: strings.TrimSuffix(source, "!")}
		if cell.Source != source {
			cell.Outputs, cell.ExecutionCount = []notebook.Output{notebook.Stdout("ran")}, 7
		}
		nb.Cells = append(nb.Cells, cell)
	}
	return format(t, "n.ipynb", nb)
}

func format(t testing.TB, name string, nb *notebook.Notebook) []byte {
	t.Helper()
	data, err := notebook.Format(name, nb)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func parse(t testing.TB, name string, data []byte) *notebook.Notebook {
	t.Helper()
	nb, err := notebook.Parse(name, data)
	if err != nil {
		t.Fatalf("%v\n%s", err, data)
	}
	return nb
}

var short = strings.NewReplacer(TheirLabel+"\n\n```go\n", "THEIRS[", "\n```", "]", AsideLabel, "ASIDE")

func sources(t testing.TB, data []byte) string {
	var all []string
	for _, cell := range parse(t, "n.ipynb", data).Cells {
		all = append(all, short.Replace(cell.Source)+strings.Repeat("!", len(cell.Outputs)))
	}
	return strings.Join(all, " ")
}

func TestCells(t *testing.T) {
	const base = "a:one b:two c:three"
	for _, c := range []struct{ what, mine, theirs, want string }{
		{"different cells", "a:1 b:two c:three", "a:one b:two c:3", "1 two 3"},
		{"only run", "a:one! b:two! c:three!", "a:one b:2 c:three", "one! 2 three!"},
		{"the lecturer's new outputs", "a:1 b:two c:three", "a:one! b:two! c:three", "1 two! three"},
		{"one cell", "a:one b:my! c:three", "a:one b:their c:three", "one THEIRS[their] my! three"},
		{"the same edit", "a:one b:2! c:three", "a:one b:2 c:three", "one 2! three"},
		{"both add", "a:one x:my b:two c:three", "a:one y:their b:two c:three z:end", "one my their two three end"},
		{"deleted", "b:two c:three", "a:one b:two", "two"},
		{"deleted and edited", "b:two c:3", "a:1 b:two", "1 two ASIDE 3"},
		{"the lecturer moves", "a:1 x:my b:two c:three", "c:three a:one b:two", "three 1 my two"},
		{"the student moves", "c:three a:one b:two", "a:one y:new b:2 c:three", "three one new 2"},
		{"new ids", "a:one b:two c:my", "p:one q:two,more r:three", "one two,more my"},
		{"copied, then edited", "a:one b:my d:two c:three", "a:1 b:two c:three", "1 my two three"},
	} {
		got := File("n.ipynb", book(t, base), book(t, c.mine), book(t, c.theirs))
		if text := sources(t, got.Data); text != c.want || got.Incomplete || got.Doubled != strings.Count(c.want, "THEIRS") {
			t.Errorf("%s: got %s, want %s; %d doubled", c.what, text, c.want, got.Doubled)
		}
	}
}

func TestACellThatKeepsChangingIsThereOnlyTwice(t *testing.T) {
	mine, base := book(t, "a:one b:my"), book(t, "a:one b:two")
	for _, c := range [][2]string{{"a:one b:v2", "one THEIRS[v2] my"}, {"a:1 b:v2", "1 THEIRS[v2] my"}, {"a:1 b:v3", "1 THEIRS[v3] my"}} {
		theirs := book(t, c[0])
		if mine, base = File("n.ipynb", base, mine, theirs).Data, theirs; sources(t, mine) != c[1] {
			t.Fatalf("got %s, want %s", sources(t, mine), c[1])
		}
	}
}

func TestAnAnswerKeepsItsIdentityAndSeed(t *testing.T) {
	version := func(id, source, about string, points int) []byte {
		return format(t, "n.ipynb", &notebook.Notebook{Metadata: notebook.Metadata{"lectern_homework": json.RawMessage(about)}, Cells: []*notebook.Cell{
			{Type: notebook.Code, ID: id, Source: source, Metadata: notebook.Metadata{"nbgrader": fmt.Appendf(nil, `{"grade_id":"q","points":%d}`, points)}}}})
	}
	got := parse(t, "n.ipynb", File("n.ipynb", version("a", "stub", `{"seed":"1","cells":[]}`, 1),
		version("a", "answer", `{"seed":"2","cells":[]}`, 1), version("z", "other", `{"seed":"1","cells":["q"]}`, 3)).Data)
	// Not %s, with which Go 1.27 prints a missing value as null.
	summary := string(got.Metadata["lectern_homework"]) + " " + string(got.Cells[0].Metadata["nbgrader"]) + " " + string(got.Cells[1].Metadata["nbgrader"])
	if want := `{"cells":["q"],"seed":"2"}  {"grade_id":"q","points":3}`; summary != want || got.Cells[1].Source != "answer" {
		t.Errorf("got %s, want %s", summary, want)
	}
}

func TestOtherFiles(t *testing.T) {
	const goFile, goMod = "package p\n\nfunc A() {}\n", "module m\n\ngo 1.26\n"
	for _, c := range []struct {
		name, base, mine, theirs, want string
		incomplete                     bool
	}{
		{"t.txt", "a\nb\nc", "A\nb\nc", "a\nB\nc", "A\nB\nc", false},
		{"t.txt", "a\nb\nc\n", "a\nmy\nc\n", "a\ntheir\nc\nd\n", "a\nmy\nc\nd\n", true},
		{"t.csv", "a\nb", "a\nb\nmy", "a\nb\ntheir", "a\nb\nmy\ntheir", false},
		{"t.csv", "a\nb\n", "A\r\nb\r\n", "a\nB\n", "A\r\nB\r\n", false},
		{"t.png", "\x00a\nb\n", "\x00A\nb\n", "\x00a\nB\n", "\x00A\nb\n", true},
		{"p.go", goFile, goFile + "func M() {}\n", goFile + "func T() {}\n", goFile + "func M() {}\nfunc T() {}\n", false},
		{"p.go", goFile, goFile + "func B() {}\n", goFile + "func B(int) {}\n", goFile + "func B() {}\n", true},
		{"go.sum", "a\n", "a\nc\n", "a\nb\nc\n", "a\nb\nc\n", false},
		{"go.mod", goMod, goMod + "\nrequire a.io/m v1.0.0\n", goMod + "\nrequire a.io/t v1.0.0\n", goMod + "\nrequire (\n\ta.io/m v1.0.0\n\ta.io/t v1.0.0\n)\n", false},
		{"n.ipynb", string(book(t, "a:1")), "{cut off", string(book(t, "a:2")), "{cut off", true},
		{"n.ipynb", string(book(t, "a:1 b:2")), string(book(t, "x:unrelated")), string(book(t, "a:1 b:3")), string(book(t, "x:unrelated")), true},
	} {
		got := File(c.name, []byte(c.base), []byte(c.mine), []byte(c.theirs))
		if diff := cmp.Diff(c.want, string(got.Data)); diff != "" || got.Incomplete != c.incomplete {
			t.Errorf("%s, %q: incomplete: %v\n%s", c.name, c.mine, got.Incomplete, diff)
		}
	}
}

// A writer edits at random. Each line that it writes is unlike any other.
type writer struct {
	*rand.Rand
	name  string
	count int
}

func (w *writer) line() string {
	w.count++
	return fmt.Sprintf("%s%d()", w.name, w.count)
}

func (w *writer) editText(text string) string {
	all := strings.Split(text, "\n")
	switch at := w.IntN(len(all)); w.IntN(4) {
	case 0:
		all[at] = w.line()
	case 1:
		all = slices.Delete(all, at, at+1)
	case 2:
		all = slices.Insert(all, at, "}") // lines that repeat are what misleads a diff
	default:
		all = slices.Insert(all, w.IntN(len(all)+1), w.line())
	}
	return strings.Join(all, "\n")
}

func (w *writer) edit(t *testing.T, name string, data []byte) []byte {
	if !IsNotebook(name) {
		return []byte(w.editText(w.editText(string(data))))
	}
	nb := parse(t, name, data)
	for range w.IntN(5) {
		at := w.IntN(len(nb.Cells))
		switch cell := nb.Cells[at]; w.IntN(10) {
		case 0:
			nb.Cells = slices.Insert(nb.Cells, at, &notebook.Cell{Type: notebook.Code, Source: w.line()})
		case 1:
			if len(nb.Cells) > 4 {
				nb.Cells = slices.Delete(nb.Cells, at, at+1)
			}
		case 2:
			nb.Cells = slices.Insert(slices.Delete(nb.Cells, at, at+1), w.IntN(len(nb.Cells)), cell)
		case 3:
			nb.Cells = append(nb.Cells, cell.Clone())
		case 4:
			cell.Outputs, cell.ExecutionCount = []notebook.Output{notebook.Stdout("ran")}, w.IntN(9)
		case 5:
			for _, cell := range nb.Cells {
				cell.ID = fmt.Sprint(w.Uint32())
			}
		default:
			cell.Source = w.editText(cell.Source)
		}
	}
	return format(t, name, nb)
}

var word = regexp.MustCompile(`\w+`)

func linesBy(author string, data []byte) (found []string) {
	for _, w := range word.FindAllString(string(data), -1) {
		if strings.HasPrefix(w, author) {
			found = append(found, w+"()")
		}
	}
	return found
}

func TestATermOfRandomEditsLosesNoLine(t *testing.T) {
	for seed := range uint64(450) {
		name := []string{"n.ipynb", "n.nb.go", "t.txt"}[seed%3]
		random := rand.New(rand.NewPCG(seed, 1))
		student, lecturer := &writer{Rand: random, name: "student"}, &writer{Rand: random, name: "lecturer"}
		base := []byte("// %%\na()\nb()\n\n// %%\nc()\n}\n\n// %%\nd()\n}\n\n// %%\ne()\n\n// %%\nf()\n")
		if name == "n.ipynb" {
			base = format(t, name, parse(t, "n.nb.go", base))
		}
		mine := base
		for week := range 5 {
			mine = student.edit(t, name, mine)
			theirs := lecturer.edit(t, name, base)
			got := File(name, base, mine, theirs)
			wanted := linesBy("student", mine)
			if !got.Incomplete {
				wanted = append(wanted, slices.DeleteFunc(linesBy("lecturer", theirs), func(line string) bool { return strings.Contains(string(base), line) })...)
			}
			for _, line := range wanted {
				if !strings.Contains(string(got.Data), line) {
					t.Fatalf("seed %d, week %d: %s is lost\nbase:\n%s\nmine:\n%s\ntheirs:\n%s\nmerged:\n%s", seed, week, line, base, mine, theirs, got.Data)
				}
			}
			if IsNotebook(name) && (got.Incomplete || len(parse(t, name, got.Data).Cells) == 0) {
				t.Fatalf("seed %d, week %d: not merged by cells\n%s\n%s\n%s", seed, week, base, mine, theirs)
			}
			mine, base = got.Data, theirs
		}
	}
}

func FuzzFile(f *testing.F) {
	names := []string{"n.ipynb", "n.nb.go", "t.txt", "p.go"}
	f.Add(byte(0), book(f, "a:1 b:2"), book(f, "a:my b:2"), book(f, "a:their c:3"))
	f.Add(byte(1), []byte("// %%\na\n\n// %%\nb\n"), []byte("// %%\nmy\n\n// %%\nb\n"), []byte("// %% [markdown]\n// t\n\n// %%\nb\n"))
	f.Add(byte(2), []byte("a\nb\nc"), []byte("a\r\nmy\r\nc"), []byte("t\nb\n"))
	f.Add(byte(3), []byte("package p\n"), []byte("package p\nvar a int\n"), []byte("package p\nfunc (T) a() {}\n"))
	f.Fuzz(func(t *testing.T, kind byte, base, mine, theirs []byte) {
		name := names[int(kind)%len(names)]
		text := func(data []byte) string {
			nb, err := notebook.Parse(name, data)
			if name != "n.ipynb" || err != nil {
				return string(data)
			}
			var all strings.Builder
			for _, cell := range nb.Cells {
				all.WriteString(cell.Source + "\n")
			}
			return all.String()
		}
		got := File(name, base, mine, theirs).Data
		if _, err := notebook.Parse(name, mine); name == "n.ipynb" && err == nil && string(mine) != string(base) {
			parse(t, name, got)
		}
		for line := range strings.Lines(text(mine)) {
			if !hasLines(text(base), line) && !hasLines(text(got), line) && (name != "n.nb.go" || !strings.Contains(line, "%") && !strings.HasPrefix(line, "//")) {
				t.Fatalf("%q is lost from\n%s", line, got)
			}
		}
	})
}

func TestOnlyTheStudentsVersionRuns(t *testing.T) {
	// This is how a copy that an older version updated holds a conflict.
	old := parse(t, "n.ipynb", book(t, "a:one p:label q:v2 r:label b:my"))
	old.Cells[1].Type, old.Cells[1].Source = notebook.Markdown, oldTheirLabel
	old.Cells[3].Type, old.Cells[3].Source = notebook.Markdown, oldMyLabel
	for _, mine := range [][]byte{book(t, "a:one b:my"), format(t, "n.ipynb", old)} {
		var runs []string
		got := File("n.ipynb", book(t, "a:one b:v2"), mine, book(t, "a:one b:v3")).Data
		for _, cell := range parse(t, "n.ipynb", got).Cells {
			if cell.Type == notebook.Code {
				runs = append(runs, cell.Source)
			}
		}
		if !slices.Equal(runs, []string{"one", "my"}) || sources(t, got) != "one THEIRS[v3] my" {
			t.Errorf("%s runs %s", sources(t, got), runs)
		}
	}
}
