package private

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"lectern/kernel/internal/lang"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/private/solutions"
)

// Cuts say which cells stay back, besides those that the remove tags name.
type Cuts struct {
	NoSolutions  bool
	SpeakerNotes bool          // they are published
	Language     lang.Language // in which a solution may be headed
}

var errShowsSource = errors.New(
	"its output shows a homework's source, which is never published; tag the cell remove-output")

// Strip returns a copy without what stays back. Everything that is published is made from
// it. A removed cell stays as an empty one, so that the others keep their numbers in messages.
func (c Cuts) Strip(nb *notebook.Notebook) (*notebook.Notebook, error) {
	nb = nb.Clone()
	if c.NoSolutions {
		if err := solutions.Remove(nb, c.Language); err != nil {
			return nil, err
		}
	}
	delete(nb.Metadata, "widgets") // the state of outputs
	secret := map[string]bool{}
	for _, cell := range nb.Cells {
		if cell.SlideType() == "notes" && !c.SpeakerNotes {
			cell.Metadata = notebook.Metadata{"tags": json.RawMessage(`["remove-cell"]`)}
		}
		if IsRemoved(cell) || cell.Tagged("remove-input") {
			for line := range strings.Lines(cell.Source) {
				secret[strings.TrimSpace(line)] = true
			}
			cell.Source, cell.Attachments = "", nil
		}
		if IsRemoved(cell) || cell.Tagged("remove-output") {
			cell.Outputs = nil
		}
	}
	dropTraces(nb)
	for i, cell := range nb.Cells {
		for j, o := range cell.Outputs {
			if o.Type == notebook.Error && len(secret) > 0 {
				cell.Outputs[j].Traceback = withoutLines(o.Traceback, secret)
				cell.Outputs[j].ErrorValue = strings.Join(withoutLines([]string{o.ErrorValue}, secret), "\n")
			}
			for _, text := range append(slices.Collect(maps.Values(o.Data)), []byte(o.Text)) {
				if holdsSolutions(text) {
					return nil, &notebook.CellError{Path: nb.Path, Cell: i + 1, Err: errShowsSource}
				}
			}
		}
	}
	return nb, nil
}

// IsRemoved reports whether nothing of a cell is published.
func IsRemoved(cell *notebook.Cell) bool {
	return cell.Tagged("remove-cell") || cell.Tagged("remove-input") && cell.Type != notebook.Code
}

// withoutLines drops the lines of a traceback that quote removed code.
func withoutLines(traceback []string, secret map[string]bool) []string {
	const shortest = 6 // a line such as "}" gives nothing away, and is everywhere
	return slices.DeleteFunc(strings.Split(strings.Join(traceback, "\n"), "\n"), func(line string) bool {
		line = ansi.Strip(line)
		for quoted := range secret {
			if len(quoted) >= shortest && strings.Contains(line, quoted) {
				return true
			}
		}
		return false
	})
}

// Download returns a stripped notebook as the file that a reader gets.
func Download(nb *notebook.Notebook) ([]byte, error) { return format("download.ipynb", nb) }

func format(name string, nb *notebook.Notebook) ([]byte, error) {
	kept := *nb
	kept.Cells = slices.DeleteFunc(slices.Clone(nb.Cells), IsRemoved)
	return notebook.Format(name, &kept)
}
