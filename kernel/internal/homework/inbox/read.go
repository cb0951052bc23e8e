package inbox

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"

	"lectern/kernel/internal/notebook"
)

// The most that is read of one student's work, unpacked.
const (
	maxFiles = 100
	maxBytes = notebook.MaxFileSize
)

// A File is a notebook or script that a student handed in.
type File struct {
	Path  string // within the submissions
	Saved string // the name that the student gave it, or "" if it is named after them
	Data  []byte
	Err   error // why it could not be read

	// What Canvas says of it.
	Attachment int64 // a later upload has a larger one
	Late       bool
	uploaded   string
}

// Parse reads the file as a notebook.
func (f File) Parse() (*notebook.Notebook, error) {
	if f.Err != nil {
		return nil, f.Err
	}
	return notebook.Parse(withoutAddedEnding(f.Path), f.Data)
}

// IsPlainGo reports whether it is a Go file that is not named as a script.
func (f File) IsPlainGo() bool { return isPlainGo(cmp.Or(f.Saved, f.Path)) }

// AsOther is for a notebook that has turned out not to be the assignment.
func (f File) AsOther() Other {
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(f.Data)), f.Err }
	return Other{f.Path, withoutAddedEnding(f.Saved), int64(len(f.Data)), open}
}

// Work is what one student handed in.
type Work struct {
	Notebooks []File
	Others    []Other
}

// An Other is a file that is not a notebook, such as the photo of a proof. It is read only on request.
type Other struct {
	Path, Saved string
	Size        int64
	open        func() (io.ReadCloser, error)
}

// Read returns the file's contents, or nil if it cannot be read or has more than so many bytes.
func (o Other) Read(most int64) []byte {
	reader, err := o.open()
	if err != nil {
		return nil
	}
	defer reader.Close()
	data, err := io.ReadAll(io.LimitReader(reader, most+1))
	if err != nil || int64(len(data)) > most {
		return nil
	}
	return data
}

// Read returns the student's files, those in their own zip archives among them.
func (s *Submission) Read() (Work, error) {
	left := int64(maxBytes)
	read := func(e entry) File {
		f := File{Path: e.path, Saved: e.saved, Attachment: e.attachment, Late: e.late, uploaded: e.uploaded}
		reader, err := e.open()
		if err == nil {
			defer reader.Close()
			f.Data, err = io.ReadAll(io.LimitReader(reader, left+1))
			left -= int64(len(f.Data))
		}
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err // the student's page should not show the lecturer's folders
		}
		if err != nil {
			f.Err = fmt.Errorf("%s: %w", e.path, err)
		}
		return f
	}
	var files []File
	var entries []entry
	for _, e := range s.entries {
		if !isZip(e.path) || left < 0 {
			entries = append(entries, e)
			continue
		}
		f := read(e)
		inner, err := listZip(bytes.NewReader(f.Data), int64(len(f.Data)))
		if f.Err == nil && err != nil {
			f.Err = fmt.Errorf("%s: %w", e.path, err)
		}
		if f.Err != nil {
			files = append(files, File{Path: f.Path, Err: f.Err})
		}
		for _, in := range inner {
			if in.open != nil && len(entries) <= maxEntries {
				in.path, in.saved, in.attachment, in.late = e.path+"/"+in.path, path.Base(in.path), e.attachment, e.late
				entries = append(entries, in)
			}
		}
	}
	candidates := notebooks(entries)
	if len(candidates) > maxFiles {
		return Work{}, fmt.Errorf("the submission holds more than %d notebooks", maxFiles)
	}
	for _, e := range candidates {
		if left >= 0 {
			files = append(files, read(e))
		}
	}
	switch {
	case left < 0:
		return Work{}, fmt.Errorf("the submission is larger than %d MB, unpacked", maxBytes>>20)
	case len(files) == 0 && len(s.entries) > 0:
		return Work{}, fmt.Errorf("there is no notebook, only %s", s.entries[0].path)
	}
	work := Work{Notebooks: files}
	for _, e := range entries {
		if !slices.ContainsFunc(candidates, func(c entry) bool { return c.path == e.path }) {
			work.Others = append(work.Others, Other{e.path, cmp.Or(e.uploaded, e.saved), e.size, e.open})
		}
	}
	return work, nil
}

// notebooks picks the entries worth reading. Plain Go files count only if there is nothing else,
// since a copy of the course has hundreds.
func notebooks(entries []entry) []entry {
	only := func(keep func(string) bool) []entry {
		return slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return !keep(cmp.Or(e.saved, e.path)) })
	}
	if found := only(func(name string) bool { return isNotebook(name) && !isPlainGo(name) }); len(found) > 0 {
		return found
	}
	return only(isNotebook)
}
