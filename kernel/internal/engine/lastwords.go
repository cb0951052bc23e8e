package engine

import (
	"regexp"

	"lectern/kernel/internal/notebook"
)

var crashStart = regexp.MustCompile(`(?m)^(panic: |fatal error: |runtime: (goroutine stack exceeds|out of memory)|unexpected fault address|SIG[A-Z]+: )`)

// LastWords holds back standard error from the first line that may begin the runtime's report of a
// crash, so that it can be shown in the cells' terms. Its zero value is ready.
type LastWords struct{ text []byte }

// Sift returns what is to be shown of an output, if anything.
func (l *LastWords) Sift(o notebook.Output) (notebook.Output, bool) {
	const most = 1 << 20
	switch at := crashStart.FindStringIndex(o.Text); {
	case o.Name != "stderr":
		return o, true
	case l.text != nil:
		l.text, o.Text = append(l.text, o.Text...), ""
		if len(l.text) > most { // too long for a crash
			o.Text = l.Take()
		}
	case at != nil:
		l.text, o.Text = []byte(o.Text[at[0]:]), o.Text[:at[0]]
	}
	return o, o.Text != ""
}

// Held returns what has been held back.
func (l *LastWords) Held() string { return string(l.text) }

// Take returns what has been held back, and starts afresh.
func (l *LastWords) Take() string {
	text := string(l.text)
	l.text = nil
	return text
}
