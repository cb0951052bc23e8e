package agreement

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The generator writes each cell twice: as a notebook has it, and as a part of one plain program. There each
// cell is a function, with its own copies of the notebook's functions and of the vars that are still GoNB's.
// It knows the five rules, from the marks in the grammar, and nothing of how lectern keeps them.

var plainPrelude = strings.Replace(firstCell, "o.v * 1", "o.v * factor", 1) + `
var factor int
func cell(run func()) {
	defer func() {
		if recover() != nil {
			fmt.Println("Panic")
		}
		fmt.Print("\x00")
	}()
	run()
}
`

var (
	word   = regexp.MustCompile(`[\^!@]?\b(?:` + strings.Join(allNames, "|") + `)\b`)
	hole   = regexp.MustCompile(`#|\b[NEP]\b`)
	marks  = regexp.MustCompile(`[\^!@](\w)|~`)
	number = []string{"a", "b", "n"}
)

// A name is a variable, a function or a constant.
type name struct {
	text      string // that declares it, with marks; "" for a scratch variable
	storage   string // of a variable, in the plain program
	addressed bool
	madeWith  []string // the declarations that a func inside it calls
}

type generator struct {
	*rand.Rand
	seed  uint64
	names map[string]name

	cells, looks []string
	finalValues  string
	top, calls   string // of the plain program
	serial       int
}

func generate(seed uint64) *generator {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1)), seed: seed, names: map[string]name{}, calls: "factor = 1\n"}
	g.addDeclarations(firstCell+"\n", 6)
	for range 4 + g.IntN(4) {
		switch kind := g.IntN(20); {
		case kind < 4:
			g.addDeclarations("", 1+g.IntN(2))
		case kind < 6:
			g.addProgram(g.lines(changes, 2), g.values(3))
		case kind == 6:
			g.addBroken()
		case kind == 7:
			g.addRemoval()
		default:
			g.addStatements()
		}
	}
	values := g.values(8)
	g.finalValues = bare(values)
	g.addProgram(nil, values)
	return g
}

func bare(text string) string { return marks.ReplaceAllString(text, "$1") }

// mentions returns the names in a text that have one of the marks, where a space stands for none.
func mentions(text, of string) (names []string) {
	for _, w := range word.FindAllString(text, -1) {
		if mark := w[:len(w)-len(bare(w))]; mark == "" && strings.Contains(of, " ") || mark != "" && strings.Contains(of, mark) {
			names = append(names, bare(w))
		}
	}
	return names
}

func isVariable(n string) bool { return variableTypes[n] != "" }

func (g *generator) isGoNBs(n string) bool { return isVariable(n) && g.names[n].text != "" }

func (g *generator) isScratch(n string) bool {
	_, exists := g.names[n]
	return exists && g.names[n].text == ""
}

// reach returns a text with the functions that it calls and, if asked, the initialisers that it needs.
func (g *generator) reach(text string, initialisers bool) string {
	seen := map[string]bool{}
	for queue := mentions(text, " !@"); len(queue) > 0; queue = queue[1:] {
		if n := queue[0]; !seen[n] && (initialisers || !isVariable(n)) {
			seen[n], text = true, text+"\n"+strings.Replace(g.names[n].text, "^"+n, "_", 1)
			queue = append(queue, mentions(g.names[n].text, " !@")...)
		}
	}
	return text
}

func (g *generator) usesScratch(text string) bool {
	return slices.ContainsFunc(mentions(g.reach(text, true), " !@"), g.isScratch)
}

// expand returns one of the rules that can be used, filled in.
func (g *generator) expand(rules []rule) string {
	for {
		n := number[g.IntN(len(number))]
		text := hole.ReplaceAllStringFunc(string(rules[g.IntN(len(rules))]), func(h string) string {
			switch h {
			case "E":
				return g.expand(expressions)
			case "P":
				return "(" + g.expand(pureExpressions) + ")"
			case "N":
				return n
			}
			return strconv.Itoa(g.IntN(10))
		})
		text = strings.ReplaceAll(text, "FILE", fmt.Sprint("file", g.seed))
		first, _, _ := strings.Cut(text, ";")
		if !slices.ContainsFunc(mentions(text, " !@"), func(n string) bool {
			_, exists := g.names[n]
			return !exists && (!slices.Contains(mentions(text, "^"), n) || slices.Contains(mentions(first, " !@"), n))
		}) {
			return text
		}
	}
}

func (g *generator) lines(rules []rule, most int) (lines []string) {
	for range 1 + g.IntN(most) {
		lines = append(lines, g.expand(rules))
	}
	return lines
}

// values returns a list of so many things to print, at most.
func (g *generator) values(most int) (list string) {
	for _, i := range g.Perm(len(shownValues)) {
		text := strings.ReplaceAll(string(shownValues[i]), "FILE", fmt.Sprint("file", g.seed))
		if most > 0 && !slices.ContainsFunc(mentions(text, " !"), func(n string) bool { _, ok := g.names[n]; return !ok }) {
			list, most = list+"fmt.Sprint("+text+"), ", most-1 // Go does not say whether a call comes before the reading of a variable
		}
	}
	return list + `"."`
}

func (g *generator) newStorage(n string) string {
	g.serial++
	storage := fmt.Sprintf("%s_%d_%d", n, g.seed, g.serial)
	g.top += fmt.Sprintf("var %s %s\n", storage, variableTypes[n])
	return storage
}

// plain returns a text as the plain program has it in the present cell.
func (g *generator) plain(text string) string {
	return bare(word.ReplaceAllStringFunc(text, func(w string) string {
		if isVariable(bare(w)) {
			return g.names[bare(w)].storage
		}
		return fmt.Sprintf("%s_%d_%d", bare(w), g.seed, len(g.cells))
	}))
}

// begin returns the statements that make GoNB's variables afresh.
func (g *generator) begin() (body string) {
	made := map[string]bool{}
	var initialise func(n string)
	initialise = func(n string) {
		if entry := g.names[n]; g.isGoNBs(n) && !made[n] {
			made[n] = true
			for _, other := range mentions(g.reach(entry.text, false), " !") {
				initialise(other)
			}
			entry.storage = g.newStorage(n)
			g.names[n] = entry
			body += strings.TrimPrefix(g.plain(entry.text), "var ") + "\n"
		}
	}
	for _, n := range allNames {
		initialise(n)
	}
	return body
}

// end adds the cell, with the functions as they now are.
func (g *generator) end(source, body string) {
	for _, n := range allNames {
		if text := g.names[n].text; text != "" && !isVariable(n) {
			g.top += g.plain(text) + "\n"
		}
	}
	g.calls += "cell(func() {\n" + body + "\n})\n"
	look := ""
	if g.IntN(3) == 0 {
		look = bare(g.expand(looks))
	}
	g.cells, g.looks = append(g.cells, bare(source)), append(g.looks, look)
}

// take applies rule 2 to a text that a scratch cell runs.
func (g *generator) take(text string) {
	of := "!@^"
	if strings.HasPrefix(text, "~") {
		of += " "
	}
	code := g.reach(text, false)
	taken := mentions(code, of)
	for size := -1; size < len(taken); {
		size = len(taken)
		for _, n := range allNames {
			from := mentions(g.reach(g.names[n].text, true), " !")
			if g.isGoNBs(n) && (slices.Contains(taken, n) || slices.ContainsFunc(from, func(o string) bool { return isVariable(o) && slices.Contains(taken, o) })) {
				taken = slices.Compact(slices.Sorted(slices.Values(slices.Concat(taken, []string{n}, mentions(g.names[n].text, "!")))))
			}
		}
	}
	for _, n := range taken {
		if entry, exists := g.names[n]; exists && isVariable(n) {
			entry.text = ""
			entry.addressed = entry.addressed || of != "!@^" || strings.Contains(code, "@"+n) || n == "t"
			g.names[n] = entry
		}
	}
}

func (g *generator) addStatements() {
	source, body, hasPanicked := "", g.begin(), false
	for range 1 + g.IntN(4) {
		line := g.expand(statements)
		if hasPanicked {
			line = g.expand(changes)
		} else if g.IntN(25) == 0 {
			line, hasPanicked = `if len(os.Args) > 0 { panic("half way") }`, true
		}
		g.take(line)
		for _, n := range mentions(line, "^") {
			entry := g.names[n]
			if entry.storage == "" || n == "ch" {
				entry.storage = g.newStorage(n)
			}
			entry.madeWith = nil
			if n == "f" {
				entry.madeWith = mentions(g.reach(line, false), " ")
				if strings.Contains(g.reach(line, false), ".Get()") {
					entry.madeWith = append(entry.madeWith, "Get")
				}
			}
			g.names[n] = entry
		}
		source += line + "\n"
		if strings.Contains(line, "^") {
			line = strings.Replace(line, ":=", "=", 1)
		}
		body += g.plain(line) + "\n"
	}
	last := g.expand(expressions)
	g.take(last)
	g.end(source+last, "fmt.Println(func() int {\n"+body+"return "+g.plain(last)+"\n}())")
}

func (g *generator) addProgram(lines []string, values string) {
	lines = append(lines, "fmt.Println("+values+")")
	body, isScratch := g.begin(), g.usesScratch(strings.Join(lines, "\n"))
	for _, line := range lines {
		if isScratch {
			g.take(line)
		}
		body += g.plain(line) + "\n"
	}
	g.end("%%\n"+strings.Join(lines, "\n"), body)
}

// addDeclarations adds a cell of declarations whose vars stay GoNB's.
func (g *generator) addDeclarations(source string, count int) {
	body := ""
	var declared []string
	for len(declared) < count {
		line, before := g.expand(declarations), maps.Clone(g.names)
		n := append(mentions(line, "^"), "Get")[0]
		if n != "Get" {
			g.names[n] = name{text: line}
		}
		if slices.Contains(declared, n) || n == "Get" && strings.HasPrefix(source, "type") || before[n].addressed || !g.isSound(declared, n) {
			g.names = before
			continue
		}
		if n == "Get" {
			body += "factor = " + line[len(line)-3:len(line)-2] + "\n"
		}
		if (before[n].text != line || n == "Get") && !isVariable(n) && slices.Contains(g.names["f"].madeWith, n) {
			delete(g.names, "f") // it may be lost
		}
		declared, source = append(declared, n), source+line+"\n"
	}
	g.begin()
	g.end(strings.TrimSpace(source), body)
}

// isSound reports whether no declaration needs itself, and no var of GoNB's a scratch variable. Nor may a cell
// with a var use one, since the var would then be a scratch variable too.
func (g *generator) isSound(declared []string, n string) bool {
	declared = append(slices.Clone(declared), n)
	for _, other := range allNames {
		text := g.names[other].text
		isWithVar := slices.Contains(declared, other) && slices.ContainsFunc(declared, isVariable)
		if text != "" && slices.Contains(mentions(g.reach(text, true), " !"), other) || (g.isGoNBs(other) || isWithVar) && g.usesScratch(text) {
			return false
		}
	}
	return true
}

// addBroken adds a cell that does not compile, and would have changed something that exists.
func (g *generator) addBroken() {
	source := g.expand(changes) + "\nmissing()"
	if _, exists := g.names["get"]; exists && g.IntN(2) == 0 {
		source = "func get() int { return 99 }\n" + []string{"", "%%\n"}[g.IntN(2)] + "missing()"
	}
	g.begin()
	g.end(source, `fmt.Println("CompileError")`)
}

// addRemoval forgets a variable that no declaration mentions. Funcs and pointers may still have it.
func (g *generator) addRemoval() {
	for _, i := range g.Perm(len(allNames)) {
		n := allNames[i]
		if g.isScratch(n) && !slices.ContainsFunc(allNames, func(o string) bool { return slices.Contains(mentions(g.names[o].text, " !"), n) }) {
			delete(g.names, n)
			g.begin()
			g.end("%rm "+n, "")
			return
		}
	}
}
