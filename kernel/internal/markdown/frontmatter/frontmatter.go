// Package frontmatter reads the YAML block with which Quarto, Jupyter Book and Jekyll start a document.
package frontmatter

import (
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"lectern/kernel/internal/notebook"
)

// Fields are those that lectern uses. Any others are passed over.
type Fields struct {
	Title, Subtitle, Date, Description, Lang string
	CitationStyle                            string `yaml:"citation-style"`
	Author, Authors, Bibliography            List
}

// A List is one text or several. A person may also be a mapping with a name.
type List []string

// UnmarshalYAML implements [yaml.Unmarshaler].
func (l *List) UnmarshalYAML(node *yaml.Node) error {
	items := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		items = node.Content
	}
	for _, item := range items {
		person := struct{ Name string }{item.Value}
		if item.Kind == yaml.MappingNode {
			if err := item.Decode(&person); err != nil {
				return err
			}
		}
		*l = append(*l, person.Name)
	}
	return nil
}

// The first line must be a key in lower case, or a comment above one. Otherwise the dashes are a rule.
var block = regexp.MustCompile(`^\s*---[ \t]*\n((?:#.*\n)*[a-z][\w-]*:(?:[ \t\xa0].*)?\n(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)`)

const maxBlock = 64 << 10 // bytes

// Cut splits a text into its front matter, if it has any, and the rest.
func Cut(text string) (fields Fields, rest string, err error) {
	match := block.FindStringSubmatch(text)
	if match == nil {
		return Fields{}, text, nil
	}
	if rest = text[len(match[0]):]; len(match[1]) > maxBlock {
		return Fields{}, rest, fmt.Errorf("its front matter is longer than %d bytes", maxBlock)
	}
	// Pasted text may have no-break spaces, which are no spaces to YAML.
	if err := yaml.Unmarshal([]byte("\n"+strings.ReplaceAll(match[1], "\u00a0", " ")), &fields); err != nil {
		return Fields{}, rest, fmt.Errorf("its front matter: %s", strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "yaml:")), " "))
	}
	return fields, rest, nil
}

// Of returns the front matter in a notebook's first cell, which may be raw or Markdown.
func Of(nb *notebook.Notebook) (Fields, error) {
	if len(nb.Cells) == 0 || nb.Cells[0].Type == notebook.Code {
		return Fields{}, nil
	}
	fields, _, err := Cut(nb.Cells[0].Source)
	if err != nil {
		return fields, &notebook.CellError{Path: nb.Path, Cell: 1, Err: err}
	}
	return fields, nil
}
