// Package record keeps what grading found of each student, one file a student, so that a run that
// is killed loses nothing and runs on several machines can be merged.
package record

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"lectern/kernel/internal/atomicfile"
	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/judge"
	"lectern/kernel/internal/notebook"
)

// Folder is where the records are, within the output of grading.
const Folder = "results"

const format = 1

// A Record is the result of grading one student's work, before any marks are given by hand.
type Record struct {
	Format  int    `json:"format"`
	Student string `json:"student"`
	// Key is a digest of all that the result depends on, or "" if grading should be tried again.
	Key      string             `json:"key"`
	File     string             `json:"file,omitempty"`
	Missing  bool               `json:"missing,omitempty"`
	Reason   string             `json:"reason,omitempty"`   // why the work could not be graded
	Internal bool               `json:"internal,omitempty"` // the reason is not for the student's page
	Numbers  Numbers            `json:"numbers,omitempty"`
	Seed     string             `json:"seed,omitempty"`
	Outcomes []judge.Outcome    `json:"outcomes,omitempty"`
	Visible  []judge.Outcome    `json:"visible,omitempty"` // without the hidden parts, if that was asked for
	Written  map[string]Written `json:"written,omitempty"`
	Flags    []string           `json:"flags,omitempty"`
	Private  []string           `json:"private_flags,omitempty"` // not for the student's page
	Late     bool               `json:"late,omitempty"`          // Canvas says so
	Code     string             `json:"code,omitempty"`          // a digest of the student's code
	Own      []OwnWork          `json:"own,omitempty"`
	// Renamings is how often the folder's problems had changed their names when this was graded.
	Renamings int `json:"renamings,omitempty"`
	// Versions has a record for each notebook, if there are several that could be the one to grade.
	// The rest of this record is then that of the one which was taken, or says why none was.
	Versions []*Record `json:"versions,omitempty"`
}

// OwnWork is what the student wrote under one heading.
type OwnWork struct {
	Section int    `json:"section"`
	Code    string `json:"code,omitempty"`
	Text    string `json:"text,omitempty"`
}

// Version returns the record of the version in a file, or the record itself if it has no such version.
func (r *Record) Version(file string) *Record {
	for _, v := range r.Versions {
		if v.File == file {
			chosen := *v
			chosen.Versions = r.Versions
			return &chosen
		}
	}
	return r
}

// Renamed returns the record with other names for its problems.
func (r *Record) Renamed(now func(name string) string) *Record {
	next := *r
	next.Outcomes, next.Written, next.Versions = slices.Clone(r.Outcomes), map[string]Written{}, nil
	for i, o := range r.Outcomes {
		next.Outcomes[i].Name = now(o.Name)
	}
	for name, w := range r.Written {
		next.Written[now(name)] = w
	}
	for _, v := range r.Versions {
		next.Versions = append(next.Versions, v.Renamed(now))
	}
	return &next
}

// DropCells frees what only the marker needs, which may hold large pictures.
func (r *Record) DropCells() {
	for name, w := range r.Written {
		w.Cells = nil
		r.Written[name] = w
	}
	for _, v := range r.Versions {
		v.DropCells()
	}
}

// Numbers says whose seed the work was graded with, if the source has one.
type Numbers string

// The seeds that work can be graded with.
const (
	Own    Numbers = "own"
	Common Numbers = "common"
)

// Written is an answer that is marked by hand.
type Written struct {
	Text   string `json:"text"`
	Blank  bool   `json:"blank,omitempty"`
	Right  *bool  `json:"right,omitempty"`  // if the question's key has decided
	Digest string `json:"digest,omitempty"` // of the cells that may hold the answer; the first release wrote none
	Cells  []Cell `json:"cells,omitempty"`
	// Outdated is the mark that stood when the student changed the answer. Only the first release wrote it.
	Outdated *float64 `json:"outdated_mark,omitempty"`
}

// A Cell is a cell of the student's, as the marker is to see it.
type Cell struct {
	Place       assignment.Place           `json:"place"`
	Type        notebook.CellType          `json:"type"`
	Source      string                     `json:"source"`
	Attachments map[string]notebook.Bundle `json:"attachments,omitempty"`
	Outputs     []notebook.Bundle          `json:"outputs,omitempty"`
}

// Digest returns a short digest of values.
func Digest(values ...string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q", values)))
}

func path(dir, student string) string { return filepath.Join(dir, Folder, FileName(student)+".json") }

// Load returns a student's record from the output of a grading.
func Load(dir, student string) (*Record, error) {
	data, err := os.ReadFile(path(dir, student))
	if err != nil {
		return nil, err
	}
	var r Record
	if err := json.Unmarshal(data, &r); err != nil || r.Format != format || r.Student != student {
		return nil, fmt.Errorf("%s: not a result for %s in format %d", path(dir, student), student, format)
	}
	return &r, nil
}

// Save stores the record in the output of a grading.
func (r *Record) Save(dir string) error {
	r.Format = format
	return saveJSON(path(dir, r.Student), r)
}

// Stamp changes whenever a student's record is saved anew.
func Stamp(dir, student string) string { return FileStamp(path(dir, student)) }

// FileStamp changes whenever a file is written anew.
func FileStamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

func saveJSON(path string, value any) error {
	data, err := json.MarshalIndent(value, "", " ")
	if err != nil {
		return err
	}
	return atomicfile.Update(path, append(data, '\n'))
}

const longestName = 150

// FileName returns a name for a student's file or folder that is safe and is theirs alone.
func FileName(student string) string {
	var name strings.Builder
	for i, r := range student {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || i > 0 && strings.ContainsRune(" .,'-@+", r) || r == '_' {
			name.WriteRune(r)
			continue
		}
		for _, b := range []byte(string(r)) {
			fmt.Fprintf(&name, "%%%02X", b)
		}
	}
	if name.Len() <= longestName {
		return name.String()
	}
	return fmt.Sprintf("%s~%.8x", strings.ToValidUTF8(name.String()[:longestName], ""), sha256.Sum256([]byte(student)))
}
