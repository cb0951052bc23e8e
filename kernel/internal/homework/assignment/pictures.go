package assignment

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"mime"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"lectern/kernel/internal/markdown"
	"lectern/kernel/internal/notebook"
)

// image finds a picture's address, in one of its groups: in Markdown, in HTML, or as a link's definition.
var image = regexp.MustCompile(`(?im)!\[[^\]]*\]\(\s*(?:<([^>\n]+)>|([^\s)]+))|<img\s[^>]*?\bsrc\s*=\s*(?:"([^"]+)"|'([^']+)'|([^\s>]+))|^ {0,3}\[[^\]\n]+\]:\s*(\S+)`)

// A picture is a file that a text shows.
type picture struct {
	name       string // a relative path, with slashes
	start, end int    // of its address in the text
}

// PictureType returns the MIME type of a picture with the name, or "" if it is not one.
func PictureType(name string) string {
	if kind := mime.TypeByExtension(strings.ToLower(path.Ext(name))); strings.HasPrefix(kind, "image/") {
		return kind
	}
	return ""
}

func picturesIn(text string) (found []picture) {
	for _, m := range markdown.FindInProse(text, image) {
		for group := 2; group < len(m); group += 2 {
			if m[group] < 0 {
				continue
			}
			address, err := url.Parse(text[m[group]:m[group+1]])
			if err == nil && address.Scheme == "" && address.Host == "" && !path.IsAbs(address.Path) && PictureType(address.Path) != "" {
				found = append(found, picture{path.Clean(address.Path), m[group], m[group+1]})
			}
		}
	}
	return found
}

// Attach makes an attachment of each picture that a text cell shows and that read has a file for.
func Attach(cell *notebook.Cell, read func(name string) []byte) {
	if cell.Type != notebook.Markdown {
		return
	}
	var text strings.Builder
	done := 0
	for _, p := range picturesIn(cell.Source) {
		name := strings.ReplaceAll(p.name, "/", "_")
		if cell.Attachments[name] == nil {
			data := read(p.name)
			if data == nil {
				continue
			}
			if cell.Attachments == nil {
				cell.Attachments = map[string]notebook.Bundle{}
			}
			cell.Attachments[name] = notebook.TextBundle(map[string]string{PictureType(name): base64.StdEncoding.EncodeToString(data)})
		}
		text.WriteString(cell.Source[done:p.start] + "attachment:" + url.PathEscape(name))
		done = p.end
	}
	cell.Source = text.String() + cell.Source[done:]
}

func (a *Assignment) readPicture(name string) ([]byte, error) {
	file := filepath.Join(filepath.Dir(a.Path), filepath.FromSlash(name))
	if info, err := os.Stat(file); err == nil && info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s is larger than %d MB", name, maxFileSize>>20)
	}
	return os.ReadFile(file)
}

// attachOutside attaches the pictures that lie outside the source's folder, since a file could not
// be handed out under the same address.
func (a *Assignment) attachOutside(cell *notebook.Cell) {
	Attach(cell, func(name string) (data []byte) {
		if !filepath.IsLocal(name) {
			data, _ = a.readPicture(name) // Pictures reports it
		}
		return data
	})
}

// Pictures returns the files that a copy's text shows, by their paths from its folder, and a
// complaint about each that cannot be read.
func (a *Assignment) Pictures(nb *notebook.Notebook) (files map[string][]byte, complaints []error) {
	files = map[string][]byte{}
	for i, cell := range nb.Cells {
		if cell.Type != notebook.Markdown {
			continue
		}
		for _, p := range picturesIn(cell.Source) {
			if data, err := a.readPicture(p.name); err != nil {
				err = fmt.Errorf("a picture is not handed out: %w", err)
				number := a.copiedCells()[i] + 1
				complaints = append(complaints, &notebook.CellError{Path: a.Path, Cell: number, Err: err})
			} else if filepath.IsLocal(p.name) {
				files[p.name] = data
			}
		}
	}
	return files, complaints
}

// Shows reports whether the source shows a picture with the file name.
func (a *Assignment) Shows(name string) bool {
	for _, c := range a.Cells {
		for _, p := range picturesIn(c.Source) {
			if path.Base(p.name) == name {
				return true
			}
		}
	}
	return false
}

// Snapshot returns the source as one notebook, with its pictures and without its outputs, for [FromSnapshot].
func (a *Assignment) Snapshot() *notebook.Notebook {
	nb := &notebook.Notebook{Path: a.Path, Metadata: a.metadata}
	for _, c := range a.Cells {
		cell := c.Clone()
		cell.Source, cell.Outputs = cmp.Or(c.written, c.Source), nil
		Attach(cell, func(name string) []byte {
			data, _ := a.readPicture(name) // it is then shown as its address
			return data
		})
		nb.Cells = append(nb.Cells, cell)
	}
	return nb
}
