package build

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"

	"lectern/kernel/internal/gobuild"
)

// A test runs on one processor, and WebAssembly knows of no more. Told so, an answer that starts
// runtime.GOMAXPROCS(0)/2 workers would start none, though it works in the student's notebook. So
// every program is told that there are four, on any machine.
var processorsFile = gobuild.File{Name: "harness_processors.go", Text: `package main

import atomicǂǂ "sync/atomic"

var moreProcessorsǂǂǂ atomicǂǂ.Int64

func NumCPUǂǂǂ(func() int) func() int { return func() int { return 4 } }

func GOMAXPROCSǂǂǂ(set func(int) int) func(int) int {
	return func(n int) int {
		if n <= 0 {
			return 4 + int(moreProcessorsǂǂǂ.Load())
		}
		set(n)
		return 4 + int(moreProcessorsǂǂǂ.Swap(int64(n-4)))
	}
}
`}

// withFourProcessors makes the files ask processorsFile in place of the runtime. No line moves.
func withFourProcessors(files []gobuild.File) []gobuild.File {
	asked := false
	for i, f := range files {
		for _, use := range slices.Backward(processorCounts(f)) {
			text := files[i].Text
			files[i].Text = text[:use.start] + use.name + "ǂǂǂ(" + text[use.start:use.end] + ")" + text[use.end:]
			asked = true
		}
	}
	if asked {
		return append(files, processorsFile)
	}
	return files
}

// A use is where a file names a function of package runtime.
type use struct {
	name       string
	start, end int
}

func processorCounts(f gobuild.File) (uses []use) {
	if !slices.Contains(gobuild.Imports([]gobuild.File{f}), "runtime") {
		return nil
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", f.Text, parser.SkipObjectResolution)
	if err != nil {
		return nil // the compiler reports it
	}
	var prefixes []string
	for _, spec := range file.Imports {
		if spec.Path.Value == `"runtime"` && spec.Name != nil {
			prefixes = append(prefixes, spec.Name.Name)
		} else if spec.Path.Value == `"runtime"` {
			prefixes = append(prefixes, "runtime")
		}
	}
	for node := range ast.Preorder(file) {
		selector, ok := node.(*ast.SelectorExpr)
		if !ok || selector.Sel.Name != "NumCPU" && selector.Sel.Name != "GOMAXPROCS" {
			continue
		}
		if x, ok := selector.X.(*ast.Ident); ok && slices.Contains(prefixes, x.Name) {
			offset := positions.File(file.Pos()).Offset
			uses = append(uses, use{selector.Sel.Name, offset(selector.Pos()), offset(selector.End())})
		}
	}
	return uses
}
