// Package exercise finds a chapter's functions to write, and proves that their checks tell right from wrong.
//
// Such an exercise is one code cell: a starter, the line %%, and a call of check.Exercise. So whoever runs the
// checks has just declared the function anew, in whatever order the cells were run. The solution is a block of
// Go in the text below, which no Run All can run.
package exercise

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/lang"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/private/solutions"
	"lectern/kernel/internal/runner"
)

var call = regexp.MustCompile(`(?m)^[ \t]*check\.Exercise\(`)

// Cut parts a code cell's source. If it is no exercise, it is all starter and has no checks.
func Cut(source string) (starter, checks string) {
	if !call.MatchString(source) {
		return source, ""
	}
	cell := cellsrc.Parse(source)
	if !call.MatchString(cell.Main) {
		return source, ""
	}
	starter = strings.TrimRight(strings.Join(strings.Split(source, "\n")[:cell.MainLine-1], "\n"), "\n")
	return starter, source[len(starter):]
}

// A Proof is a chapter in which each starter is followed by its solution, with the same checks.
type Proof struct {
	*notebook.Notebook
	starters []int // the cells' indexes; each solution has the next
}

// NewProof refuses an exercise that is malformed. Its cells keep their numbers, but those that no exercise can
// need are empty.
func NewProof(nb *notebook.Notebook, l lang.Language) (Proof, error) {
	p, end := Proof{Notebook: nb.Clone()}, 0
	var errs []error
	for i, cell := range nb.Cells {
		if cell.Type != notebook.Code {
			continue
		}
		parts := cellsrc.Parse(cell.Source)
		if !call.MatchString(parts.Go) {
			if parts.MainLine > 0 && len(parts.Commands) == 1 && len(parts.Chunks) == 0 {
				p.Cells[i].Source = ""
			}
			continue
		}
		solved, err := solve(nb, i, l)
		if err != nil {
			errs = append(errs, &notebook.CellError{Path: nb.Path, Cell: i + 1, Err: err})
			continue
		}
		p.Cells[i] = &notebook.Cell{Type: notebook.Code, Source: cell.Source}
		p.Cells[i+1] = &notebook.Cell{Type: notebook.Code, Source: solved}
		p.starters, end = append(p.starters, i), i+2
	}
	p.Cells = p.Cells[:end]
	return p, errors.Join(errs...)
}

// solve returns the exercise in the cell at an index, with its solution in place of its starter.
func solve(nb *notebook.Notebook, index int, l lang.Language) (string, error) {
	starter, checks := Cut(nb.Cells[index].Source)
	names := functionsIn(starter)
	if len(names) == 0 || len(call.FindAllString(checks, 2)) != 1 {
		return "", errors.New("a self-check is a function, then the line %%, and then one call of check.Exercise")
	}
	var blocks []string
	for _, below := range nb.Cells[index+1:] {
		if below.Type != notebook.Markdown {
			break
		}
		blocks = append(blocks, solutions.GoIn(below, l)...)
	}
	solution := slices.IndexFunc(blocks, func(block string) bool {
		declared := functionsIn(block)
		return !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(declared, name) })
	})
	if solution < 0 {
		return "", fmt.Errorf("its self-check has no solution; in the text below it, "+
			`put a block of go that declares %s into a <details class="solution">`, strings.Join(names, " and "))
	}
	for i, other := range nb.Cells {
		if i == index || other.Type != notebook.Code {
			continue
		}
		for _, name := range functionsIn(other.Source) {
			if slices.Contains(names, name) {
				return "", fmt.Errorf("cell %d declares %s too, and could pass for an answer; rename one", i+1, name)
			}
		}
	}
	return blocks[solution] + "\n" + checks, nil
}

func functionsIn(source string) (names []string) {
	for _, chunk := range cellsrc.Parse(source).Chunks {
		if chunk.Name != "" {
			names = append(names, chunk.Name)
		}
	}
	return names
}

// Run fails unless each solution passes its checks and each starter does not. An exercise may use the solutions
// above it.
func (p Proof) Run(ctx context.Context, timeout time.Duration) error {
	if len(p.starters) == 0 {
		return nil
	}
	if err := runner.RunAll(ctx, []*notebook.Notebook{p.Notebook}, runner.Options{Timeout: timeout})[0]; err != nil {
		return fmt.Errorf("%w\n(with each self-check's solution in place of its starter)", err)
	}
	var errs []error
	for _, i := range p.starters {
		fail := func(err error) { errs = append(errs, &notebook.CellError{Path: p.Path, Cell: i + 1, Err: err}) }
		if passes, _ := verdictOf(p.Cells[i]); passes {
			fail(errors.New("its starter passes the self-check; add a case that it fails"))
		}
		if passes, verdict := verdictOf(p.Cells[i+1]); !passes {
			fail(fmt.Errorf("its solution does not pass the self-check: %s", verdict))
		}
	}
	return errors.Join(errs...)
}

// verdictOf reads what check.Exercise has printed, after whatever the function printed itself.
func verdictOf(cell *notebook.Cell) (passes bool, verdict string) {
	printed := ""
	for _, o := range cell.Outputs {
		if o.Name == "stdout" {
			printed += o.Text
		}
	}
	at := max(strings.LastIndex(printed, "✓ "), strings.LastIndex(printed, "✗ "), strings.LastIndex(printed, "○ "))
	if at < 0 {
		return false, "it ends the program before the checks have ended"
	}
	verdict, _, _ = strings.Cut(printed[at:], "\n")
	return strings.HasPrefix(verdict, "✓ ") && strings.HasSuffix(verdict, " passes every check."), verdict
}
