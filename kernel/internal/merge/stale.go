package merge

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"lectern/kernel/internal/notebook"
)

// A tab that stays open during an update can save its older text over the merged file. An .ipynb
// shows that by its stamp, since the tab writes the old metadata back too. Other files have no place
// for a stamp, and show it by their lines.

const stampKey = "lectern_given"

var validStamp = regexp.MustCompile(`^[0-9a-f]{16}$`)

// TakesStamp reports whether a file of this name can say which of the lecturer's versions it is based on.
func TakesStamp(name string) bool { return IsNotebook(name) && !notebook.IsScript(name) }

// Stamp notes in a notebook that it is based on what was given. Anything else is returned as it is.
func Stamp(name string, data, given []byte) []byte {
	nb := readStamped(name, data)
	if nb == nil {
		return data
	}
	nb.Metadata[stampKey] = fmt.Appendf(nil, `"%.8x"`, sha256.Sum256(given))
	if stamped, err := notebook.Format(name, nb); err == nil {
		return stamped
	}
	return data
}

// StampOf returns what Stamp has noted in a file, or "".
func StampOf(name string, data []byte) (stamp string) {
	nb := readStamped(name, data)
	if nb == nil || json.Unmarshal(nb.Metadata[stampKey], &stamp) != nil || !validStamp.MatchString(stamp) {
		return ""
	}
	return stamp
}

func readStamped(name string, data []byte) *notebook.Notebook {
	if !TakesStamp(name) {
		return nil
	}
	nb := readToRewrite(name, data)
	if nb != nil && nb.Metadata == nil {
		nb.Metadata = notebook.Metadata{}
	}
	return nb
}

// LacksUpdate reports whether the student's text shows nothing of the change from earlier to given:
// it has no line that was added, and it has lines that were removed, if any were.
func LacksUpdate(earlier, given, mine []byte) bool {
	if !isText(earlier) || !isText(given) || !isText(mine) {
		return string(mine) == string(earlier)
	}
	was, is, has := lineSet(earlier), lineSet(given), lineSet(mine)
	added, removed, back := 0, 0, 0
	for line := range is {
		if !was[line] && has[line] {
			return false
		} else if !was[line] {
			added++
		}
	}
	for line := range was {
		if !is[line] {
			removed++
		}
		if !is[line] && has[line] {
			back++
		}
	}
	return back > 0 || removed == 0 && added > 0
}

func lineSet(text []byte) map[string]bool {
	set := map[string]bool{}
	for line := range strings.Lines(string(text)) {
		set[strings.TrimSpace(line)] = true
	}
	return set
}
