package site_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/notebook"
)

// The marked words of a messy course.
const (
	secret   = "XSECRETX"  // may never go out, in a file or in its name
	whisper  = "XWHISPERX" // in speaker's notes
	solved   = "XSOLVEDX"  // in the solutions of exercises
	inData   = "XDATAX"    // in each data file that a chapter reads
	inSource = "XSOURCEX"  // in the package that a chapter uses
)

// A messy course is a lecturer's folder in the middle of a term. Its layout and its code depend on a seed.
type messy struct {
	desk
	random  *rand.Rand
	data    string            // the folder of its data
	printed map[string]string // what each chapter that students can run prints
}

func (m messy) oneOf(choices ...string) string { return choices[m.random.IntN(len(choices))] }

func newMessy(t *testing.T, seed uint64) messy {
	m := messy{desk: desk{t, t.TempDir()}, random: rand.New(rand.NewPCG(seed, 24)), printed: map[string]string{}}
	m.data = m.oneOf("data", "inputs", "данные")
	m.write("go.mod", "module example.edu/graphs\n\ngo 1.26.0\n")
	m.write("README.md", "The class is in `list2.txt`, and its points in `"+m.data+"/term.csv`.")
	m.write(".gitignore", "*.tmp\n/figures/next.svg\n")
	m.write(".lecternignore", m.oneOf("/later/", "later", "./Later/")+"\r\n/notebooks/9-*\r\n*.BIB\r\nunready.go\r\n")
	m.writeStrays()
	m.writePackages()
	m.writeHomework()
	m.writeChapters()
	return m
}

func (m messy) writeStrays() {
	for _, dir := range []string{".", "notebooks", m.data, "graph", m.oneOf("admin", "old/2025", "week3")} {
		for name, text := range map[string]string{
			"credentials.json": "{}", "id_rsa": "-----BEGIN OPENSSH PRIVATE KEY-----", "students.txt": "", "list2.txt": "",
			"grades.csv": "", "term.csv": "who;hw1;hw2", "class.xlsx": "", "exam.pdf": "", "a.tmp": "", ".env": "",
			"todo.md": "", "README-staff.md": "", secret + ".txt": "", "key.svg": "<svg>",
		} {
			m.write(path.Join(dir, name), text+"\n"+secret)
		}
	}
	m.write("a.txt", secret) // these two have namesakes among the data
	m.write("roads.csv", secret)
	m.write("figures/next.svg", "<svg><title>"+secret+"</title></svg>")
	m.write("notebooks/unpublished.bib", "@misc{draft, title = {"+secret+"}}")
	m.write("exams/final/key/key.go", "package key // "+secret)
	m.write("drafts/next.nb.go", "// %% [markdown]\n// "+secret)
	m.write("notebooks/old/first.nb.go", "// %% [markdown]\n// "+secret)
	m.check(os.Symlink("../students.txt", m.path("notebooks/alias.txt")))
}

func (m messy) writePackages() {
	function := func(name, word string) string {
		return fmt.Sprintf("package %s\n\n// Word says %s.\nfunc Word() string { return %[2]q }\n", name, word)
	}
	m.write("graph/graph.go", function("graph", inSource))
	m.write("graph/table.go", "package graph\n\nimport _ \"embed\"\n\n//go:embed table.txt\nvar Table string\n")
	m.write("graph/table.txt", "embedded")
	m.write("graph/load.go", "package graph\n\nimport \"os\"\n\nfunc Load(name string) ([]byte, error) {\n"+
		"\treturn os.ReadFile(\"../"+m.data+"/\" + name + \".dot\")\n}\n")
	m.write("graph/hidden_test.go", "package graph // "+secret)
	m.write("solutions/flow.go", function("solutions", secret))
	m.write("later/later.go", function("later", secret))
	m.write("half/half.go", "package half\n")
	m.write("half/unready.go", function("half", secret))
	m.write("marked/marked.go", function("marked", secret)+"// BEGIN SOLUTION\n// END SOLUTION\n")
	m.write("tools/curve/main.go", "package main\n\nfunc main() {} // "+secret)
}

const messyHomework = `// %%
const seed = 1 // STUDENT SEED

// %%
// FILES: words.txt
func F() int {
	// BEGIN SOLUTION
	return 7 // ` + secret + `
	// END SOLUTION
}

// %%
// TEST f: 1 point
F()
`

func (m messy) writeHomework() {
	m.write("homework/source/hw.nb.go", messyHomework)
	m.write("homework/source/words.txt", "given")
	m.write("homework/source/hidden.txt", secret)
	source, err := assignment.Read(m.path("homework/source/hw.nb.go"))
	m.check(err)
	give := func(name string, nb *notebook.Notebook, edits ...string) {
		data, err := notebook.Format("hw.ipynb", nb)
		m.check(err)
		m.write(name, strings.NewReplacer(edits...).Replace(string(data)))
		m.write(path.Join(path.Dir(name), "words.txt"), "given")
	}
	common := source.WithSeed(source.Seed("")).Release()
	give("homework/hw.ipynb", common)
	give("homework/after.ipynb", source.Solved())
	give(
		m.oneOf("late/"+secret, "homework/"+secret, "late", "week3")+"/hw.ipynb",
		source.WithSeed(source.Seed("s0")).Release(),
	)
	give(
		"extension/hw.ipynb",
		source.WithSeed(source.Seed("s1")).Release(),
		`"nbformat"`,
		`"for": "`+secret+`", "nbformat"`,
	)
	give("pile/"+secret+".ipynb", common)
	give("pile/s2/hw.ipynb", common, "YOUR CODE HERE", secret)
	m.write("pile/s2/helper.go", "package helper // "+secret)
	m.notebook(
		"quiz",
		prose("# Quiz"),
		prose("Which?\n<!-- "+m.oneOf("NUMBER q: 1 point = 6", "CHOICE q: 2 points = b")+" -->\n"+secret),
	)
	m.notebook("quiz2", prose("Which?\n<!-- number q, 1 pt = 6 -->\n"+secret))
}

func speakers(cell *notebook.Cell) *notebook.Cell {
	cell.Metadata = notebook.Metadata{"slideshow": json.RawMessage(`{"slide_type": "notes"}`)}
	return cell
}

// ways are how people read a file, with the one that each reads. DATA is the folder of the data.
var ways = [][2]string{
	{`os.ReadFile("../DATA/a.txt")`, "a.txt"},
	{`os.ReadFile(filepath.Join("..", "DATA", "b c.txt"))`, "b c.txt"},
	{
		`func(name string) ([]byte, error) { return os.ReadFile(filepath.Join("..", "DATA", name)) }("roads.csv")`,
		"roads.csv",
	},
	{`os.ReadFile(fmt.Sprintf("../DATA/week%d/in%02d.txt", 2, 7))`, "week2/in07.txt"},
	{`os.ReadFile("../DATA/g" + strconv.Itoa(12) + ".edges")`, "g12.edges"},
	{`graph.Load("ring")`, "ring.dot"},
	{`func() ([]byte, error) { all, _ := filepath.Glob("../DATA/*.maze"); return os.ReadFile(all[0]) }()`, "big.maze"},
	{`func() ([]byte, error) {
		const dir = "../DATA/maps"
		all, _ := os.ReadDir(dir)
		return os.ReadFile(dir + "/" + all[0].Name())
	}()`, "maps/north.map"},
}

func (m messy) writeChapters() {
	ways := slices.Clone(ways)
	m.random.Shuffle(len(ways), func(i, j int) { ways[i], ways[j] = ways[j], ways[i] })
	for i, name := range []string{"1-one", "2-two"} {
		main := "%%\n// os.ReadFile(\"../" + m.data + "/list2.txt\")\nfmt.Println(graph.Word(), graph.Table)\n"
		m.printed[name] = inSource + " embedded\n"
		for _, way := range ways[i*len(ways)/2:][:len(ways)/2] {
			m.write(path.Join(m.data, way[1]), inData+way[1])
			main += "if data, err := " + strings.ReplaceAll(
				way[0],
				"DATA",
				m.data,
			) + "; err == nil {\n\tfmt.Println(len(data))\n}\n"
			m.printed[name] += fmt.Sprintln(len(inData + way[1]))
		}
		m.notebook(
			name,
			prose("# "+name+"\n<!-- [old](list2.txt) -->"),
			code(main, m.printed[name]),
			prose(
				"[a](../students.txt) [b](alias.txt) [c](../solutions) [d](../half/unready.go) [e](../drafts/next.nb.go) "+
					"[f](quiz.ipynb) [g](../homework/source/hidden.txt) [h](../half) ![i](../figures/next.svg)",
			),
			speakers(prose(whisper)),
			speakers(code("// "+whisper, whisper)),
			prose("> [!SOLUTION]\n> "+solved),
			code("// "+solved, "", "solution"),
			prose(secret+" ![](key.svg) [](list2.txt)", m.oneOf("remove-cell", "remove_cell", "Remove-Input")),
			code(`// `+secret+"\nconst _ = \"term.csv\"", "", "remove-input"),
		)
	}
	m.notebook("3-needy", prose("# Needy"),
		code("import \"example.edu/graphs/solutions\"\n%%\nfmt.Println(len(solutions.Word()+later.Word()))", "16\n"),
		code("%%\nfmt.Println(len(half.Word()+marked.Word()))", "16\n"),
		code("%%\nos.ReadFile(\"../"+m.data+"/grades.csv\")\nos.ReadFile(\"a.tmp\")\nos.ReadFile(\"id_rsa\")", ""))
	m.notebook("9-next", prose("# "+secret))
}
