package solutions

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"lectern/kernel/internal/lang"
	"lectern/kernel/internal/notebook"
)

// GoIn returns the blocks of Go that the solutions in a text cell hold: those that [Remove] would take out.
func GoIn(cell *notebook.Cell, l lang.Language) (blocks []string) {
	rest, _ := withoutDetails(withoutQuotes(cell.Source), l) // a solution that is not closed goes on to the end
	kept := goBlocks(rest)
	for _, block := range goBlocks(cell.Source) {
		if len(kept) > 0 && kept[0] == block && !cell.Tagged(Tag) {
			kept = kept[1:]
		} else {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

func goBlocks(markdown string) (blocks []string) {
	source := []byte(markdown)
	document := goldmark.DefaultParser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		block, isFenced := n.(*ast.FencedCodeBlock)
		if entering && isFenced && strings.EqualFold(string(block.Language(source)), "go") {
			blocks = append(blocks, string(block.Lines().Value(source)))
		}
		return ast.WalkContinue, nil
	})
	return blocks
}
