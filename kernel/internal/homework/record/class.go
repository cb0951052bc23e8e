package record

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/inbox"
	"lectern/kernel/internal/lang"
	"lectern/kernel/internal/notebook"
)

// ClassFile holds the [Class], within the output of grading. No student's file can have its name.
const ClassFile = Folder + "/=class.json"

// A Class is all that marking needs besides the records, so that a folder of grades can be marked
// without the source and the submissions.
type Class struct {
	Format   int             `json:"format"`
	Name     string          `json:"name"`   // the assignment's
	Source   json.RawMessage `json:"source"` // a notebook
	Tag      string          `json:"language"`
	Language lang.Language   `json:"labels"`
	Texts    []string        `json:"texts"` // of every version of the source that was graded here
	Members  []Member        `json:"members"`

	Roster     []byte `json:"roster,omitempty"` // the file
	RosterName string `json:"roster_name,omitempty"`
	Assigned   []byte `json:"assigned,omitempty"` // the roster that the copies were made with, if it is another
	Sheet      string `json:"sheet,omitempty"`    // the name of the file that goes back to Moodle or Canvas
	Column     string `json:"column,omitempty"`   // the assignment in Canvas's gradebook, if the lecturer named it
}

// A Member is one who gets a row in the grades.
type Member struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"` // on the roster
	// Work is the Student of their record: their id, their group's name, or "" if they handed in nothing.
	Work      string       `json:"work,omitempty"`
	Submitted string       `json:"submitted,omitempty"` // the name that the work came under
	Former    []string     `json:"former,omitempty"`    // the ids that it has had under other rosters
	Upload    inbox.Upload `json:"upload,omitzero"`
	Enrolled  bool         `json:"enrolled,omitempty"` // they are on the roster
	Late      bool         `json:"late,omitempty"`     // Moodle says so; Canvas says it of each file
	Flags     []string     `json:"flags,omitempty"`
}

// InGroup reports whether the work is shared with others.
func (m Member) InGroup() bool { return m.Work != "" && m.Work != m.ID }

// LoadClass returns the class of a grading's output.
func LoadClass(dir string) (*Class, error) {
	path := filepath.Join(dir, ClassFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var c Class
	if err := json.Unmarshal(data, &c); err != nil || c.Format != format {
		return nil, fmt.Errorf("%s: not a class in format %d", path, format)
	}
	return &c, nil
}

// Assignment returns the source, for showing and marking.
func (c *Class) Assignment() (*assignment.Assignment, error) {
	nb, err := notebook.Parse(c.Name+".ipynb", c.Source)
	if err != nil {
		return nil, err
	}
	a, err := assignment.FromSnapshot(nb)
	if err != nil {
		return nil, err
	}
	a.Language = c.Language
	a.Language.Tag = c.Tag
	return a, nil
}

// Save stores the class in the output of a grading.
func (c *Class) Save(dir string) error {
	c.Format = format
	return saveJSON(filepath.Join(dir, ClassFile), c)
}
