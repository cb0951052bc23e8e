// Package bib reads BibTeX files, and writes citations and references.
package bib

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"lectern/kernel/internal/textfile"
)

// An Entry is one work.
type Entry struct {
	Key, Type string
	Fields    map[string]string // TeX, by name in lower case
	Place     string            // its file and line
	Warning   string            // for whoever cites it
}

// A Database is the entries of some files. A fault costs only the entry that it is in, and matters
// only once a citation is not found. The zero value is empty.
type Database struct {
	entries map[string]*Entry // by key in lower case
	faults  []error
}

const maxFile = 20 << 20 // bytes

// Read reads the files in order.
func Read(paths ...string) *Database {
	d := &Database{entries: map[string]*Entry{}}
	macros := map[string]string{}
	for _, path := range paths {
		text, guess, err := readText(path)
		if err != nil && !errors.Is(err, textfile.ErrEmpty) {
			d.faults = append(d.faults, fmt.Errorf("%s: %w", path, err))
		}
		entries, faults := parse(path, text, macros)
		d.faults = append(d.faults, faults...)
		for _, e := range entries {
			if guess != "" && !e.isASCII() {
				e.Warning = fmt.Sprintf("%s is not UTF-8, and was read as %s", path, guess)
			}
			d.add(e)
		}
	}
	return d
}

func readText(path string) (text, guess string, err error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxFile {
		return "", "", fmt.Errorf("it is larger than %d MB", maxFile>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", "", errors.Unwrap(err)
	}
	return textfile.Decode(data)
}

func (e *Entry) isASCII() bool {
	return !slices.ContainsFunc(slices.Collect(maps.Values(e.Fields)), func(value string) bool {
		return strings.ContainsFunc(value, func(r rune) bool { return r > '~' })
	})
}

func (d *Database) add(e *Entry) {
	switch first := d.entries[strings.ToLower(e.Key)]; {
	case first == nil:
		d.entries[strings.ToLower(e.Key)] = e
	case !maps.Equal(first.Fields, e.Fields):
		first.Warning = fmt.Sprintf("%s and %s both define %s; the first is used", first.Place, e.Place, e.Key)
	}
}

// IsEmpty reports whether there was nothing to read.
func (d *Database) IsEmpty() bool { return len(d.entries)+len(d.faults) == 0 }

// Has reports whether there is an entry with the key, in any case.
func (d *Database) Has(key string) bool { return d.entries[strings.ToLower(key)] != nil }

// Find returns an entry with what it inherits through crossref.
func (d *Database) Find(key string) (*Entry, error) {
	found := d.entries[strings.ToLower(key)]
	switch {
	case found != nil:
	case d.IsEmpty():
		return nil, errors.New("there is no .bib file with entries beside the notebook")
	case len(d.faults) > 0:
		i := slices.IndexFunc(d.faults, func(err error) bool { return strings.Contains(err.Error(), " entry "+key+":") })
		return nil, fmt.Errorf("no entry that could be read has that key; %w", d.faults[max(i, 0)])
	default:
		return nil, errors.New("no entry of the bibliography has that key")
	}
	e := *found
	warnings := []string{e.Warning}
	if parent := d.entries[strings.ToLower(e.Fields["crossref"])]; parent != nil {
		e.Fields = map[string]string{"booktitle": parent.Fields["title"]}
		maps.Copy(e.Fields, parent.Fields)
		maps.Copy(e.Fields, found.Fields)
	} else if e.Fields["crossref"] != "" {
		warnings = append(warnings, fmt.Sprintf("%s: its crossref %s is no entry", e.Place, e.Fields["crossref"]))
	}
	for _, name := range textFields {
		if _, unknown := fromTeX(e.Fields[name]); unknown != nil {
			warnings = append(warnings, fmt.Sprintf("%s: %s in its %s is not understood, and is shown as it was typed",
				e.Place, unknown[0], name))
		}
	}
	e.Warning = joined("; ", warnings...)
	return &e, nil
}
