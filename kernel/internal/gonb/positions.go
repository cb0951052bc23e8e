package gonb

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/cellsrc"
)

// position matches a line of GoNB's program in a stack dump. Built by gobuild, the file has no folder.
var position = regexp.MustCompile(`(?m)^\t(?:.*/gonb_\w+/|gonb_\w+/|\./)?(main(?:_test)?\.go:\d+)`)

// positionsIn lists the places in the composed program that a crash report names, a line each. GoNB
// maps them to cells only if it reads each in one piece, and the runtime writes them in several.
func positionsIn(report, module string) string {
	const pipeBuffer = 4096
	var list strings.Builder
	for _, match := range position.FindAllStringSubmatch(report, -1) {
		if line := module + "/" + match[1] + "\n"; !strings.Contains(list.String(), line) &&
			list.Len()+len(line) <= pipeBuffer {
			list.WriteString(line)
		}
	}
	return list.String()
}

// testPlaces returns what turns the positions that package testing and the race detector print into cells and
// lines. GoNB maps none of those, but it copies each function as it was written. The latest of the steps comes last.
func testPlaces(file, composed string, steps []step) *strings.Replacer {
	var pairs []string
	for _, s := range slices.Backward(steps) {
		for _, chunk := range s.cell.Parts().Chunks {
			before, _, found := strings.Cut(composed, chunk.Text)
			for i := 0; found && chunk.Kind == cellsrc.Func && i <= strings.Count(chunk.Text, "\n"); i++ {
				place := cellpos.Place{Cell: s.cell.Number, Line: chunk.Line + i}
				line := strings.Count(before, "\n") + 1 + i
				pairs = append(pairs, fmt.Sprintf("%s:%d:", filepath.Base(file), line), place.String()+":",
					fmt.Sprintf("  %s:%d ", file, line), "  "+place.String()+" ")
			}
		}
	}
	return strings.NewReplacer(pairs...)
}
