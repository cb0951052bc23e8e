package compose

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/scratch/typecheck"
)

// A decl is one top-level declaration. It can be left out by itself, so that an error in it touches only what needs it.
type decl struct {
	cell, line int // the index of its cell, and its first line there
	order      int // among the declarations and steps of its notebook
	student    bool
	isBorrowed bool // it is the student's own copy of one of the source's
	text       string

	kind      token.Token // FUNC, VAR, CONST or TYPE
	keys      []string    // what it declares: names, or "Type.method"
	receiver  string      // the type that it is a method of
	signature string      // a function without its body
	container bool        // it is a map, slice or array type
	large     bool        // it is a variable that mentions an array
	isStep    bool        // see step.go; its keys are the variables that it declares
	isMain    bool
	uses
	errors []lineError // it cannot be compiled
}

// A lineError is a message about a line of a cell.
type lineError struct {
	line    int
	message string
}

// An importSpec is one import of a cell.
type importSpec struct {
	cell       int
	name, path string // the name is "" unless the import gives one
}

// code is what a notebook declares.
type code struct {
	student bool
	decls   []*decl
	imports []importSpec
	names   int // how many the declarations declare

	mainName     string // in the cell that is being added: see mains.go
	steps        []*decl
	scratchCells map[int]bool     // those that have statements
	removed      map[int][]string // by the magics of each cell
}

func (d *decl) isInit() bool {
	return d.kind == token.FUNC && d.receiver == "" && cellsrc.IsInit(d.keys[0])
}

// declarationStart finds where a declaration starts, in text whose brackets do not match.
var declarationStart = regexp.MustCompile(`\n(?:func|type|var|const|import)\b`)

// addCell adds the declarations and the steps of a cell.
func (c *code) addCell(index int, cell cellsrc.Cell) {
	if c.scratchCells == nil {
		c.scratchCells, c.removed = map[int]bool{}, map[int][]string{}
	}
	for _, command := range cell.Commands {
		c.removed[index] = append(c.removed[index], command.Removed()...)
		if command.Resets() && len(c.removed[index]) < maxDecls {
			for _, d := range slices.Concat(c.decls, c.steps) {
				c.removed[index] = append(c.removed[index], d.keys...)
			}
		}
	}
	if cell.MainLine > 0 && len(cell.Args()) == 0 {
		defer c.addMain(index, cell.MainLine, "func main() {\n"+cell.Main+"\n}")
	}
	for _, chunk := range cell.Chunks {
		next := declarationStart.FindAllStringIndex(chunk.Text, maxDecls)
		if next == nil || chunk.Parses() {
			c.addChunk(index, chunk.Line, chunk)
			continue
		}
		// One bracket too few has swallowed the declarations below it.
		start := 0
		for _, end := range append(next, []int{len(chunk.Text)}) {
			line := chunk.Line + strings.Count(chunk.Text[:start], "\n")
			for _, part := range cellsrc.Parse(chunk.Text[start:end[0]]).Chunks {
				c.addChunk(index, line+part.Line-1, part)
			}
			start = end[0] + 1
		}
	}
}

func (c *code) addChunk(cell, line int, chunk cellsrc.Chunk) {
	switch {
	case chunk.Kind == cellsrc.Statement:
		c.addStatement(cell, line, chunk.Text)
		return
	case chunk.IsMain() && c.mainName != "":
		c.addProgram(cell, line, chunk.Text)
		return
	case chunk.IsMain():
		c.addMain(cell, line, chunk.Text)
		return
	case chunk.Kind == cellsrc.Package:
		return
	}
	d, syntax := c.parse(cell, line, chunk.Text)
	group, _ := syntax.(*ast.GenDecl)
	switch {
	case chunk.Kind == cellsrc.Import && group != nil:
		c.addImports(cell, group)
	case group != nil && group.Lparen.IsValid() && group.Tok != token.CONST && d.errors == nil:
		for _, spec := range group.Specs { // they stand or fall alone; constants share an iota
			if c.student && c.names > maxDecls {
				return
			}
			start, end := offset(spec.Pos()), offset(spec.End())
			part, _ := c.parse(cell, line+strings.Count(d.text[:start], "\n"), group.Tok.String()+" "+d.text[start:end])
			c.add(part)
		}
	default:
		c.add(d)
	}
}

func (c *code) add(d *decl) {
	if len(d.keys) > 0 {
		d.order = len(c.decls) + len(c.steps)
		c.decls, c.names = append(c.decls, d), c.names+len(d.keys)
	}
}

func (c *code) addImports(cell int, group *ast.GenDecl) {
	for _, spec := range group.Specs {
		spec, ok := spec.(*ast.ImportSpec)
		if !ok {
			continue
		}
		imported := importSpec{cell: cell}
		imported.path, _ = strconv.Unquote(spec.Path.Value)
		if spec.Name != nil {
			imported.name = spec.Name.Name
		}
		c.imports = append(c.imports, imported)
	}
}

const packageClause = "package p;"

// offset is a position's place in the text that parse was given.
func offset(pos token.Pos) int { return int(pos) - 1 - len(packageClause) }

// parse reads one declaration. Of one with errors it still learns the names, if it can.
func (c *code) parse(cell, line int, text string) (*decl, ast.Decl) {
	d := &decl{cell: cell, line: line, student: c.student, text: withoutDirectives(text)}
	file, err := parser.ParseFile(token.NewFileSet(), "", packageClause+d.text, parser.AllErrors)
	if list, ok := err.(scanner.ErrorList); ok { //nolint:errorlint // the parser never wraps it
		first := list[0]
		if len(list) > 1 && list[1].Pos == first.Pos && strings.Contains(first.Msg, "'ILLEGAL'") {
			first = list[1] // the scanner's, which names the character
		}
		d.errors = []lineError{{line + first.Pos.Line - 1, strings.TrimSpace("syntax error: " + first.Msg + "\n" + cellsrc.Hint(first.Msg))}}
	}
	if len(file.Decls) == 0 {
		return d, nil
	}
	d.describe(file.Decls[0])
	if d.errors == nil {
		d.uses = findUses(file)
	}
	for _, r := range d.refs {
		if c.student && strings.Contains(r.name, mark) {
			d.errors = []lineError{{d.lineAt(r.offset), fmt.Sprintf("the letter %s is kept for the grader's own names", mark)}}
			break
		}
	}
	if at := strings.Index(d.text, cellpos.Mark); at >= 0 && c.student {
		d.errors = []lineError{{d.lineAt(at), fmt.Sprintf("the letter %s is kept for lectern's own names", cellpos.Mark)}}
	}
	return d, file.Decls[0]
}

func (d *decl) lineAt(offset int) int { return d.line + strings.Count(d.text[:offset], "\n") }

func (d *decl) describe(syntax ast.Decl) {
	switch syntax := syntax.(type) {
	case *ast.FuncDecl:
		d.kind, d.keys = token.FUNC, []string{syntax.Name.Name}
		if syntax.Recv != nil && len(syntax.Recv.List) > 0 {
			d.receiver = typecheck.BaseName(syntax.Recv.List[0].Type)
			d.keys[0] = d.receiver + "." + syntax.Name.Name
		}
		if d.errors == nil {
			d.signature = d.text[:offset(syntax.Type.End())]
		}
	case *ast.GenDecl:
		d.kind = syntax.Tok
		for _, spec := range syntax.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				d.keys, d.container = append(d.keys, spec.Name.Name), isContainer(spec.Type)
			case *ast.ValueSpec:
				d.describeValues(spec)
			}
		}
	}
}

func (d *decl) describeValues(spec *ast.ValueSpec) {
	for _, name := range spec.Names {
		key := name.Name
		if key == "_" { // only a copy of itself replaces it
			key += " " + squeeze(d.text)
		}
		d.keys = append(d.keys, key)
	}
	ast.Inspect(spec, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.ArrayType:
			d.large = d.large || d.kind == token.VAR && node.Len != nil
		case *ast.FuncLit:
			return false
		}
		return true
	})
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

// withoutDirectives disarms the comments that speak to the compiler, and keeps every offset.
func withoutDirectives(text string) string {
	var s scanner.Scanner
	source := []byte(text)
	file := token.NewFileSet().AddFile("", -1, len(source))
	s.Init(file, []byte(text), nil, scanner.ScanComments)
	for {
		pos, kind, comment := s.Scan()
		if kind == token.EOF {
			return string(source)
		}
		if kind == token.COMMENT && (strings.HasPrefix(comment[2:], "line ") || strings.HasPrefix(comment[2:], "go:")) {
			source[file.Offset(pos)+2] = ' '
		}
	}
}
