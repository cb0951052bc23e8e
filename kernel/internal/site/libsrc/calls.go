package libsrc

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/course"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/site/exercise"
)

// A Function is a function or method of the course or of lib.
type Function struct {
	Name   string // as prob.EmptyBoxes or markov.Chain.After
	Source string // with its comment and, if it is short, the helpers that do its work
	File   string // its package's Folder, and its name
}

// drawing is left out: how a picture is drawn is no part of a lesson.
const drawing = course.LibPath + "/show"

// Calls lists, by the index of a cell, the functions that it is the first to use.
func (l *Library) Calls(nb *notebook.Notebook) map[int][]Function {
	if nb.Language() != "go" {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	source, cellAt := l.program(nb)
	file, err := parser.ParseFile(l.fset, "cells.go", source, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	l.check("main", []*ast.File{file}, info)
	type use struct {
		cell int
		at   token.Pos
		fn   *types.Func
	}
	var uses []use
	for name, object := range info.Uses {
		if fn, ok := object.(*types.Func); ok && l.funcs[fn.Origin().Pos()] != nil {
			uses = append(uses, use{cellAt[l.fset.PositionFor(name.Pos(), false).Line], name.Pos(), fn.Origin()})
		}
	}
	slices.SortFunc(uses, func(a, b use) int {
		if a.cell != b.cell {
			return a.cell - b.cell
		}
		return int(a.at - b.at)
	})
	calls, shown := map[int][]Function{}, map[*types.Func]bool{}
	for _, u := range uses {
		if d := l.funcs[u.fn.Pos()]; !shown[u.fn] && u.fn.Pkg().Path() != drawing && !nb.Cells[u.cell].HasTag("hide-input") {
			shown[u.fn] = true
			calls[u.cell] = append(calls[u.cell], Function{nameOf(u.fn), l.withHelpers(d), d.file})
		}
	}
	return calls
}

// program joins the cells into one file, and says which cell each line, from 1, comes from. The
// bodies of main become functions; scratch statements share one, since their variables stay.
func (l *Library) program(nb *notebook.Notebook) (source string, cellAt []int) {
	type part struct {
		cell int
		text string
	}
	var imports, declarations, scratch []part
	add := func(parts *[]part, cell int, text, before, after string) {
		if _, err := parser.ParseFile(token.NewFileSet(), "", "package p;"+before+text+after, parser.SkipObjectResolution); err == nil {
			*parts = append(*parts, part{cell, text})
		}
	}
	var all strings.Builder
	for i, cell := range nb.Cells {
		// A self-check's reference would give its solution away.
		if _, checks := exercise.Cut(cell.Source); cell.Type != notebook.Code || checks != "" {
			continue
		}
		parsed := cellsrc.Parse(cell.Source)
		all.WriteString(parsed.Go)
		for _, chunk := range parsed.Chunks {
			switch chunk.Kind {
			case cellsrc.Package:
			case cellsrc.Import:
				add(&imports, i, chunk.Text, "", "")
			case cellsrc.Statement:
				add(&scratch, i, chunk.Text, "func _() {", "\n}")
			default:
				add(&declarations, i, chunk.Text, "", "")
			}
		}
		add(&declarations, i, "func _() {"+parsed.Main+"\n}", "", "")
	}
	for _, p := range l.inOrder { // a cell need not import what it uses; of two with one name, the first counts
		if strings.Contains(all.String(), p.Name+".") {
			add(&imports, 0, fmt.Sprintf("import %q", p.Path), "", "")
		}
	}
	for i := range scratch {
		if strings.Contains(scratch[i].text, ":=") { // a new block, in which a name may get another type
			scratch[i].text = "{" + scratch[i].text
			scratch = append(scratch, part{0, "}"})
		}
	}
	var out strings.Builder
	cellAt = []int{0}
	for _, p := range slices.Concat([]part{{0, "package main"}}, imports, declarations, []part{{0, "func _() {"}}, scratch, []part{{0, "}"}}) {
		out.WriteString(p.text + "\n")
		cellAt = append(cellAt, slices.Repeat([]int{p.cell}, strings.Count(p.text, "\n")+1)...)
	}
	return out.String(), cellAt
}

func nameOf(fn *types.Func) string {
	name := fn.Pkg().Name() + "."
	if receiver := fn.Signature().Recv(); receiver != nil {
		t := receiver.Type()
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem()
		}
		if named, ok := t.(*types.Named); ok {
			name += named.Obj().Name() + "."
		}
	}
	return name + fn.Name()
}

// withHelpers adds the unexported functions of the same file that a function calls, nearest first,
// while they fit on a screen. Many an exported function only checks its arguments and calls one.
func (l *Library) withHelpers(d *declaration) string {
	const mostLines = 50
	source, shown := d.source, []*declaration{d}
	for i := 0; i < len(shown); i++ {
		ast.Inspect(shown[i].FuncDecl, func(n ast.Node) bool {
			call, ok := n.(*ast.CallExpr)
			if !ok {
				return true
			}
			name, _ := call.Fun.(*ast.Ident)
			selector, isMethod := call.Fun.(*ast.SelectorExpr)
			if isMethod {
				name = selector.Sel
			}
			if name == nil {
				return true
			}
			found := l.helpers[path.Dir(d.file)+"."+name.Name]
			if len(found) == 1 && found[0].file == d.file && isMethod == (found[0].Recv != nil) && !slices.Contains(shown, found[0]) &&
				strings.Count(source, "\n")+strings.Count(found[0].source, "\n") < mostLines {
				source, shown = source+"\n\n"+found[0].source, append(shown, found[0])
			}
			return true
		})
	}
	return source
}
