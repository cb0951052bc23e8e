//go:build wasip1

package main

import (
	"encoding/json"
	"go/ast"
	"go/types"
	"os"
	"slices"
	"strings"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/scratch/assist"
	"lectern/kernel/internal/scratch/typecheck"
)

// writing returns the last of the cells, with the cursor after the text before.
func (p *planner) writing(cells []engine.Cell, before string) assist.Cell {
	scope, sources := p.onlooker.Scope(cells)
	return assist.Cell{Source: cells[len(cells)-1].Source, Cursor: len(before), Scope: scope, Sources: sources,
		Packages: p.packages, PackageNames: p.packages.names}
}

// aside returns the cells with a last one that means the same, but is new to the session. Planning a cell
// draws its random numbers anew, after which all below it would have to be read again.
func aside(cells []engine.Cell) []engine.Cell {
	cells = slices.Clone(cells)
	cells[len(cells)-1].Source += " "
	return cells
}

// check returns what would keep the last of the cells from running, or nil.
func (p *planner) check(cells []engine.Cell) *engine.Failure {
	_, err := p.onlooker.Plan(aside(cells))
	return failureOf(err)
}

// A hint is the Hint of web/live/types.d.ts.
type hint struct {
	Signature string `json:"signature"`
	Doc       string `json:"doc"`
}

func hintOf(found assist.Description) hint {
	const mostLines = 8
	lines := strings.Split(found.Declaration, "\n")
	if strings.HasPrefix(found.Declaration, "func") {
		lines = []string{strings.TrimSuffix(lines[0], " {")}
	} else if len(lines) > mostLines {
		lines = append(lines[:mostLines], "…")
	}
	h := hint{Signature: strings.Join(lines, "\n"), Doc: strings.ReplaceAll("\n"+found.Comment, "\n//", "")}
	var docs map[string]string
	if data, err := os.ReadFile("/docs/" + found.Path + ".json"); err == nil {
		check(json.Unmarshal(data, &docs))
		h.Doc = docs[found.Name]
	}
	return h
}

// startsGoroutines looks at the cell, and at the notebook's functions that it uses.
func startsGoroutines(unit *typecheck.Unit) bool {
	for node := range ast.Preorder(unit.Syntax) {
		name, _ := node.(*ast.Ident)
		function, _ := unit.Info.Uses[name].(*types.Func)
		_, isGo := node.(*ast.GoStmt)
		if isGo || function != nil && function.FullName() == "(*sync.WaitGroup).Go" {
			return true
		}
	}
	return false
}
