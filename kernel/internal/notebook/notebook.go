// Package notebook holds a notebook in memory, and reads and writes its formats.
package notebook

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Notebook is an nbformat 4 document, or a script read as one.
type Notebook struct {
	Path     string // where it was read from, for messages and relative links
	Cells    []*Cell
	Metadata Metadata
	Other    Metadata // the fields not named above, such as the format's version
}

// CellType is nbformat's cell_type.
type CellType string

// The kinds of cell.
const (
	Code     CellType = "code"
	Markdown CellType = "markdown"
	Raw      CellType = "raw"
)

// A Cell is one cell of a notebook.
type Cell struct {
	Type           CellType
	ID             string // as read: it may be empty or repeated, which Write mends
	Source         string // lines end in "\n", however they were saved
	Metadata       Metadata
	Attachments    map[string]Bundle
	Outputs        []Output
	ExecutionCount int      // 0 if it has not run
	Other          Metadata // the fields not named above
}

// Metadata keeps its values undecoded, so that those we do not know survive a save.
type Metadata map[string]json.RawMessage

// HasTag reports whether the cell's metadata lists the tag.
func (c *Cell) HasTag(tag string) bool {
	var tags []string
	return json.Unmarshal(c.Metadata["tags"], &tags) == nil && slices.Contains(tags, tag)
}

// Tagged reports whether a cell has a tag such as remove-cell, in any case and with a hyphen or an
// underscore. nbconvert's manual writes remove_cell, and a near miss must not publish the cell.
func (c *Cell) Tagged(tag string) bool {
	var tags []string
	_ = json.Unmarshal(c.Metadata["tags"], &tags) // most cells have none
	return slices.ContainsFunc(tags, func(t string) bool {
		return strings.EqualFold(strings.ReplaceAll(strings.TrimSpace(t), "_", "-"), tag)
	})
}

// SlideType returns what the cell's slideshow metadata says: slide, subslide, fragment, skip, notes, or "".
func (c *Cell) SlideType() string {
	var slideshow struct {
		Type string `json:"slide_type"`
	}
	_ = json.Unmarshal(c.Metadata["slideshow"], &slideshow) // most cells have none
	switch slideshow.Type {
	case "slide", "subslide", "fragment", "skip", "notes":
		return slideshow.Type
	}
	return ""
}

// Clone returns a copy that shares nothing with the notebook.
func (nb *Notebook) Clone() *Notebook {
	clone := &Notebook{Path: nb.Path, Metadata: cloneValues(nb.Metadata), Other: cloneValues(nb.Other)}
	for _, cell := range nb.Cells {
		clone.Cells = append(clone.Cells, cell.Clone())
	}
	return clone
}

// Clone returns a copy that shares nothing with the cell.
func (c *Cell) Clone() *Cell {
	clone := *c
	clone.Metadata, clone.Other = cloneValues(c.Metadata), cloneValues(c.Other)
	clone.Attachments = maps.Clone(c.Attachments)
	for name, bundle := range c.Attachments {
		clone.Attachments[name] = cloneValues(bundle)
	}
	clone.Outputs = slices.Clone(c.Outputs)
	for i := range clone.Outputs {
		out := &clone.Outputs[i]
		out.Data, out.Metadata, out.Other = cloneValues(out.Data), cloneValues(out.Metadata), cloneValues(out.Other)
		out.Traceback = slices.Clone(out.Traceback)
	}
	return &clone
}

func cloneValues[M ~map[string]json.RawMessage](m M) M {
	clone := maps.Clone(m)
	for key, value := range m {
		clone[key] = slices.Clone(value)
	}
	return clone
}

// A CellError says what is wrong with a cell, and where the cell is.
type CellError struct {
	Path string
	Cell int // from 1, among all the cells of the file
	Line int // from 1, within the cell; 0 if no one line is at fault
	Err  error
}

func (e *CellError) Error() string {
	if e.Line > 0 {
		return fmt.Sprintf("%s: cell %d, line %d: %v", e.Path, e.Cell, e.Line, e.Err)
	}
	return fmt.Sprintf("%s: cell %d: %v", e.Path, e.Cell, e.Err)
}

func (e *CellError) Unwrap() error { return e.Err }
