package handout

import (
	"maps"
	"os"
	"strings"
	"testing"

	"lectern/kernel/internal/merge"
	"lectern/kernel/internal/notebook"
)

// sheet makes a notebook as convert does, from cells parted by |. Those that start with # are Markdown.
func sheet(t *testing.T, cells string) string {
	t.Helper()
	nb := &notebook.Notebook{}
	for source := range strings.SplitSeq(cells, "|") {
		cell := &notebook.Cell{Type: notebook.Code, Source: strings.ReplaceAll(source, "STUB", stub)}
		if source[0] == '#' {
			cell.Type = notebook.Markdown
		}
		nb.Cells = append(nb.Cells, cell)
	}
	data, err := notebook.Format("n.ipynb", nb)
	must(t, err)
	return string(data)
}

// A desk is a student's copy, and the course that it comes from.
type desk struct {
	*testing.T
	lecturer, student string
}

func newDesk(t *testing.T, files tree) desk {
	lecturer, student := courseAndCopy(t, files)
	return desk{t, lecturer, student}
}

func (d desk) read(name string) string { return contents(d.T, d.student)[name] }

// typeIn replaces the first occurrence of a text in a student's file.
func (d desk) typeIn(name, old, text string) {
	write(d.T, d.student, tree{name: strings.Replace(d.read(name), old, text, 1)})
}

// update also checks that a dry run says the same, and changes nothing.
func (d desk) update(changes tree, want string) {
	d.Helper()
	write(d.T, d.lecturer, changes)
	before := contents(d.T, d.student)
	for _, dryRun := range []bool{true, false} {
		report, err := Update(d.Context(), d.student, Builtin, dryRun)
		if got := summary(d.T, report, err); got != want {
			d.Errorf("dry run %v: got %q, want %q", dryRun, got, want)
		}
		if dryRun && !maps.Equal(before, contents(d.T, d.student)) {
			d.Error("a dry run changed something")
		}
	}
}

func (d desk) want(name, want string) {
	d.Helper()
	nb, err := notebook.Parse(name, []byte(d.read(name)))
	must(d.T, err)
	var cells []string
	for _, cell := range nb.Cells {
		cells = append(cells, strings.TrimSpace(cell.Source))
	}
	short := strings.NewReplacer(stub, "STUB", merge.AsideLabel, "ASIDE", merge.RewordedLabel+"\n\n", "REWORDED ")
	if got := short.Replace(strings.Join(cells, "|")); got != want {
		d.Errorf("%s:\ngot  %s\nwant %s", name, got, want)
	}
}

func TestAnInsertedExercise(t *testing.T) {
	for _, name := range []string{"ex.nb.go", "ex.ipynb"} {
		version := func(file string) tree {
			data, err := os.ReadFile("testdata/inserted-exercise/" + file)
			must(t, err)
			if !notebook.IsScript(name) {
				nb, err := notebook.Parse(file, data)
				must(t, err)
				data, err = notebook.Format(name, nb)
				must(t, err)
			}
			return tree{name: string(data)}
		}
		d := newDesk(t, version("v1.nb.go"))
		d.typeIn(name, stub, "apples()")
		d.typeIn(name, stub, "pears()")
		d.update(version("v2.nb.go"), "merged "+name)
		d.want(name, "# Exercises|## Warmup|STUB|## Apples|apples()|## Pears|pears()|## Plums|STUB")
	}
}

func TestWorkInDoubtKeepsItsQuestion(t *testing.T) {
	d := newDesk(t, tree{"a.ipynb": sheet(t, "# A|## Apples|STUB")})
	d.typeIn("a.ipynb", stub, "apples()")
	d.update(tree{"a.ipynb": sheet(t, "# A|## Warmup|STUB")}, "conflict a.ipynb")
	d.want("a.ipynb", "# A|ASIDE|## Apples|apples()|## Warmup|STUB")

	d.typeIn("a.ipynb", stub, "warm()")
	given := contents(t, d.lecturer)["a.ipynb"]
	d.update(tree{"a.ipynb": strings.Replace(given, "Warmup", "To begin", 1)}, "conflict a.ipynb") // the cell keeps its id
	d.want("a.ipynb", "# A|ASIDE|## Apples|apples()|## To begin|REWORDED > ## Warmup|warm()")
}

const graph = "package graph\n\n// Walk visits each node once.\nfunc Walk() {}\n\nconst Most = 1\n"

func TestRenamedFilesAreFollowed(t *testing.T) {
	d := newDesk(t, tree{"old/a.ipynb": sheet(t, "# Fruit|## Apples|STUB"), "graph/graph.go": graph, "b.txt": "plain"})
	d.typeIn("old/a.ipynb", stub, "apples()")
	d.typeIn("graph/graph.go", "{}", "{ mine() }")
	d.typeIn("b.txt", "plain", "mine")
	d.update(tree{
		"old": gone, "new/02.ipynb": sheet(t, "# Fruit|## Warmup|STUB|## Apples|STUB"),
		"graph/graph.go": gone, "graph/walk.go": strings.Replace(graph, "= 1", "= 2", 1),
		"b.txt": gone, "c.txt": "unrelated",
	}, "moved graph/walk.go, moved new/02.ipynb, kept b.txt, added c.txt, merged graph/walk.go, merged new/02.ipynb")
	d.want("new/02.ipynb", "# Fruit|## Warmup|STUB|## Apples|apples()")
	want := strings.NewReplacer("{}", "{ mine() }", "= 1", "= 2").Replace(graph)
	if d.read("graph/walk.go") != want || exists(d.student, "graph/graph.go") || exists(d.student, "old") {
		t.Errorf("got %q", contents(t, d.student))
	}
	write(t, d.student, tree{"graph/graph.go": want}) // from an editor that still has it open
	d.update(nil, "kept b.txt, kept graph/graph.go")
}

func TestChaptersThatTradeNames(t *testing.T) {
	fruit, dogs := sheet(t, "# Fruit|## Apples|STUB"), sheet(t, "# Dogs|## Poodles|STUB")
	d := newDesk(t, tree{"1.ipynb": fruit, "2.ipynb": dogs})
	d.typeIn("1.ipynb", stub, "apples()")
	d.typeIn("2.ipynb", stub, "poodles()")
	d.update(tree{"1.ipynb": sheet(t, "# New|## Sums|STUB"), "2.ipynb": fruit, "3.ipynb": dogs},
		"moved 2.ipynb, moved 3.ipynb, merged 1.ipynb, merged 2.ipynb, added 3.ipynb")
	d.want("1.ipynb", "# New|## Sums|STUB")
	d.want("2.ipynb", "# Fruit|## Apples|apples()")
	d.want("3.ipynb", "# Dogs|## Poodles|poodles()")

	write(t, d.student, tree{"3.ipynb": gone})
	d.update(nil, "restored 3.ipynb")
	d.want("3.ipynb", "# Dogs|## Poodles|STUB")
}

func TestWhatHasNotMovedFromARemovedChapterIsKept(t *testing.T) {
	d := newDesk(t, tree{"a.ipynb": sheet(t, "# A|## Apples|STUB|## Pears|STUB"), "b.ipynb": sheet(t, "# B")})
	d.typeIn("a.ipynb", stub, "apples()")
	d.typeIn("a.ipynb", stub, "pears()")
	d.update(tree{"a.ipynb": gone, "b.ipynb": sheet(t, "# B|## Pears|STUB")},
		"moved b.ipynb, kept a.ipynb, merged b.ipynb")
	d.want("a.ipynb", "# A|## Apples|apples()")
	d.update(tree{"b.ipynb": sheet(t, "# B|## Pears|STUB|## Apples|STUB")},
		"moved b.ipynb, removed a.ipynb, merged b.ipynb")
	d.want("b.ipynb", "# B|## Pears|pears()|## Apples|apples()")
}

func TestATabThatSavesOverAnUpdate(t *testing.T) {
	d := newDesk(t, tree{"a.ipynb": sheet(t, "# A|## Apples|STUB|## Pears|STUB"), "b.ipynb": sheet(t, "# B|## Dogs|STUB")})
	d.typeIn("a.ipynb", stub, "apples()")
	tab := tree{"b.ipynb": strings.Replace(d.read("b.ipynb"), stub, "dogs()", 1)}
	d.update(tree{"a.ipynb": sheet(t, "# A|## Pears|STUB"), "b.ipynb": sheet(t, "# B|## Apples|STUB|## Dogs|STUB")},
		"moved b.ipynb, merged a.ipynb, merged b.ipynb")
	for range 2 { // the work that came from a.ipynb is now nowhere else
		write(t, d.student, tab)
		d.update(nil, "merged b.ipynb")
		d.want("b.ipynb", "# B|## Apples|apples()|## Dogs|dogs()")
	}
	d.update(nil, "")

	tab = tree{"b.ipynb": d.read("b.ipynb")}
	d.update(tree{"b.ipynb": sheet(t, "# B|## Apples|STUB|## Dogs|STUB|example()")}, "merged b.ipynb")
	d.typeIn("b.ipynb", "example()", "") // on purpose, in the merged file
	d.update(nil, "")
	write(t, d.student, tab)
	d.update(tree{"b.ipynb": sheet(t, "# B|more()|## Apples|STUB|## Dogs|STUB|example()")}, "merged b.ipynb")
	d.want("b.ipynb", "# B|more()|## Apples|apples()|## Dogs|dogs()|example()")
}

func TestAQuestionThatIsKeptIsNoSignOfAnOlderText(t *testing.T) {
	const apples = "// %% [markdown]\n// # Fruit\n\n// %% [markdown]\n// ## Apples\n\n// %%\n" + stub + "\n"
	d := newDesk(t, tree{"a.nb.go": apples + "\n// %% [markdown]\n// ## Pears\n\n// %%\nvar pears int\n"})
	d.typeIn("a.nb.go", "pears int", "pears = 1")
	d.update(tree{"a.nb.go": apples}, "conflict a.nb.go")
	if _, err := os.Stat(d.student + "/" + earlierPrefix("a.nb.go", []byte(apples)) + "base"); err == nil {
		t.Error("the next update would merge against the version before")
	}
	d.update(nil, "")
}

func TestWorkThatMovedToAScriptOutlastsAnOverwrite(t *testing.T) {
	const head, apples = "// %% [markdown]\n// # ", "\n// %% [markdown]\n// ## Apples\n\n// %%\n" + stub + "\n"
	d := newDesk(t, tree{"a.nb.go": head + "A\n" + apples, "b.nb.go": head + "B\n"})
	d.typeIn("a.nb.go", stub, "apples()")
	d.update(tree{"a.nb.go": head + "A\n", "b.nb.go": head + "B\n" + apples},
		"moved b.nb.go, merged a.nb.go, merged b.nb.go")
	write(t, d.student, tree{"b.nb.go": head + "B\n"})
	d.update(nil, "merged b.nb.go")
	d.update(tree{"b.nb.go": head + "B\n" + apples + "\n// %%\nmore()\n"}, "merged b.nb.go")
	d.want("b.nb.go", "# B|## Apples|apples()|more()")
}

func TestAnEditorThatSavesOverAnUpdate(t *testing.T) {
	d := newDesk(t, tree{"graph.go": graph})
	d.update(tree{"graph.go": strings.Replace(graph, "= 1", "= 2", 1)}, "updated graph.go")
	write(t, d.student, tree{"graph.go": strings.Replace(graph, "{}", "{ mine() }", 1)})
	d.update(nil, "merged graph.go")
	if got := d.read("graph.go"); !strings.Contains(got, "mine()") || !strings.Contains(got, "= 2") {
		t.Error(got)
	}
	d.typeIn("graph.go", "= 2", "= 1") // so the student means it
	d.update(nil, "")
}
