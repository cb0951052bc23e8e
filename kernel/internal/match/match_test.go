package match

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
)

var labelled = regexp.MustCompile(`^(?:(\w+):=|(\w+)=)?(.*)`)

func parse(line string) (cells []Cell) {
	for field := range strings.SplitSeq(line, " | ") {
		parts := labelled.FindStringSubmatch(field)
		cell := Cell{Kind: "code", ID: parts[1], Name: parts[2], Text: strings.ReplaceAll(parts[3], `\n`, "\n")}
		if cell.Text == "_" {
			cell.Text = "// your code"
		} else if strings.ContainsAny(cell.Text[:1], "#>") {
			cell.Kind = Prose
		}
		cells = append(cells, cell)
	}
	return cells
}

func TestCases(t *testing.T) {
	text, err := os.ReadFile("testdata/cases.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range strings.Split(strings.TrimSpace(string(text)), "\n\n")[1:] {
		lines := strings.Split(c, "\n")
		var got []string
		for _, pair := range Cells(parse(lines[1]), parse(lines[2])) {
			forms := []string{None: "-", Guess: "-", Reworded: fmt.Sprint(pair.To, "?"), Sure: fmt.Sprint(pair.To)}
			got = append(got, forms[pair.Certainty])
		}
		if strings.Join(got, " ") != lines[3] {
			t.Errorf("%s: got %s, want %s", lines[0], got, lines[3])
		}
	}
}

func TestAVeryLongNotebookIsStillPairedWithItself(t *testing.T) {
	cells := parse(strings.Repeat("_ | ", 3000) + "_")
	for i, pair := range Cells(cells, cells) {
		if pair != (Pair{i, Sure, true}) {
			t.Fatalf("cell %d: %v", i, pair)
		}
	}
}
