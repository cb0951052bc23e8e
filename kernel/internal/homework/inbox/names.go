package inbox

import (
	"cmp"
	"maps"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"lectern/kernel/internal/notebook"
)

// A System is a learning management system.
type System string

// The systems whose downloads are understood.
const (
	Moodle System = "Moodle"
	Canvas System = "Canvas"
)

// An Upload says what a system knows of a submission. It is empty for work that came another way.
type Upload struct {
	System System `json:"system,omitempty"`
	Name   string `json:"name,omitempty"` // of a student or of a group
	// Number is Canvas's for the user, or Moodle's for the participant or the group.
	Number      string       `json:"number,omitempty"`
	Anonymous   bool         `json:"anonymous,omitempty"` // Number is then Canvas's anonymous id
	Attachments []Attachment `json:"attachments,omitempty"`
}

// An Attachment is a file that Canvas holds.
type Attachment struct {
	ID   int64  `json:"id"` // a later upload has a larger one
	Name string `json:"name"`
	Path string `json:"path"` // within the submissions
}

var (
	moodle          = regexp.MustCompile(`^(.+)_(\d+)_assignsubmission_[a-z]+_?(.*)$`)
	canvasFile      = regexp.MustCompile(`^(.+?)_((?i:late)_)?(\d+)_(\d{1,18})_(.+\..*)$`)
	canvasText      = regexp.MustCompile(`^(.+?)_((?i:late)_)?(\d+)()_((?:text|link)\.html)$`)
	canvasAnonymous = regexp.MustCompile(`^()((?i:late)_)?anon_([[:alnum:]]{5})_(?:(\d{1,18})_|(?:text|link)\b)(.+)$`)
	// A group's name may end with a number, as "team_2" does, which then looks like the user's.
	canvasGroupFile = regexp.MustCompile(`^(.+?_\d+)_()(\d+)_(\d{1,18})_(.+\..*)$`)
	// canvasSuffix is what Canvas adds to a name that the student has used before.
	canvasSuffix = regexp.MustCompile(`-(?:[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}|\d+)(\.[^.]*)$`)
)

// The groups of the patterns for Canvas.
const (
	canvasName = iota + 1
	canvasLate
	canvasUser
	canvasAttachment
	canvasSaved
)

// canvasParts splits a file's name, or returns nil. usual is the number of digits in the other files' ids, or 0.
func canvasParts(name string, usual int) []string {
	for _, pattern := range []*regexp.Regexp{canvasAnonymous, canvasText} {
		if m := pattern.FindStringSubmatch(name); m != nil {
			return m
		}
	}
	plain, group := canvasFile.FindStringSubmatch(name), canvasGroupFile.FindStringSubmatch(name)
	if plain == nil || group == nil || group[canvasName] != plain[canvasName]+"_"+plain[canvasUser] {
		return plain
	}
	off := func(m []string) float64 { return math.Abs(float64(len(m[canvasAttachment]) - usual)) }
	looksLikeGroup := len(plain[canvasUser]) <= 2 && len(group[canvasUser]) > 2 && len(group[canvasAttachment]) >= len(group[canvasUser])
	if usual > 0 && off(group) < off(plain) && len(plain[canvasUser]) < len(group[canvasUser]) || looksLikeGroup && (usual == 0 || off(group) <= off(plain)) {
		return group
	}
	return plain
}

// usualDigits returns how long the ids of Canvas's files are, going by names that can be read in only one way.
func usualDigits(entries []entry) int {
	for _, e := range entries {
		if m := canvasFile.FindStringSubmatch(e.path); m != nil && !canvasGroupFile.MatchString(e.path) {
			return len(m[canvasAttachment])
		}
	}
	return 0
}

// identify says whose an entry is, and fills in what its name tells. The name is "" if it is nobody's.
func identify(e *entry, usual int) (name string, from Upload) {
	top, below, inFolder := strings.Cut(e.path, "/")
	if m := moodle.FindStringSubmatch(top); m != nil {
		e.saved = path.Base(cmp.Or(below, m[3]))
		return m[1], Upload{System: Moodle, Name: m[1], Number: m[2]}
	}
	if inFolder {
		e.saved = path.Base(below)
		return top, Upload{}
	}
	if m := canvasParts(top, usual); m != nil {
		e.late, e.uploaded, e.saved = m[canvasLate] != "", m[canvasSaved], m[canvasSaved]
		e.attachment, _ = strconv.ParseInt(m[canvasAttachment], 10, 64) // a text or a link has none
		for canvasSuffix.MatchString(e.saved) {
			e.saved = canvasSuffix.ReplaceAllString(e.saved, "$1")
		}
		return cmp.Or(m[canvasName], "anon_"+m[canvasUser]), Upload{System: Canvas, Name: m[canvasName], Number: m[canvasUser], Anonymous: m[canvasName] == ""}
	}
	switch {
	case isZip(top):
		return top[:len(top)-len(".zip")], Upload{}
	case isNotebook(top):
		return notebook.Name(withoutAddedEnding(top)), Upload{}
	}
	return "", Upload{}
}

// IsNamed reports whether the student saved the file under an assignment's name.
func (f File) IsNamed(name string) bool {
	for saved := cmp.Or(f.uploaded, f.Saved); ; saved = canvasSuffix.ReplaceAllString(saved, "$1") {
		if strings.EqualFold(notebook.Name(withoutAddedEnding(saved)), name) {
			return true
		}
		if f.uploaded == "" || !canvasSuffix.MatchString(saved) {
			return false
		}
	}
}

// sort gives each entry to its student.
func (in *Inbox) sort(entries []entry) {
	type identity struct{ name, number string } // only one is set: a number outlives a change of name
	students, namesakes, usual := map[identity]*Submission{}, map[string]int{}, usualDigits(entries)
	for _, e := range entries {
		e.path = norm.NFC.String(e.path)
		name, from := identify(&e, usual)
		if name = strings.TrimSpace(name); name == "" {
			in.Ignored = append(in.Ignored, e.path)
			continue
		}
		who := identity{name: name}
		if from.System != "" {
			who = identity{number: string(from.System) + from.Number}
		}
		if students[who] == nil {
			students[who] = &Submission{Student: name, Upload: from}
			namesakes[name]++
		}
		s := students[who]
		if s.Late = s.Late || e.late; e.open != nil {
			s.entries = append(s.entries, e)
		}
		if e.attachment != 0 {
			s.Attachments = append(s.Attachments, Attachment{e.attachment, e.uploaded, e.path})
		}
	}
	byID := map[string]*Submission{}
	for _, who := range slices.SortedFunc(maps.Keys(students), func(a, b identity) int {
		return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.name, b.name))
	}) {
		s := students[who]
		for name := s.Student; s.Number != "" && (byID[s.Student] != nil || s.Student == name && namesakes[name] > 1); {
			s.Student += "_" + s.Number
		}
		byID[s.Student] = s
	}
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		in.Submissions = append(in.Submissions, byID[id])
	}
}
