package cellpos

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"lectern/kernel/internal/engine"
)

// Crash rewrites the runtime's report of a panic or a fatal error: its message, then the calls of
// the goroutine that crashed, without addresses, so that it reads the same on every run.
func (s Sources) Crash(report string) *engine.Failure {
	head, _, _ := strings.Cut(report, "\n\ngoroutine ")
	head, _, _ = strings.Cut(head, "\n\nruntime stack:")
	said := slices.DeleteFunc(strings.Split(Clean(strings.TrimSpace(head)), "\n"), func(line string) bool {
		return strings.HasPrefix(line, "runtime: sp=") || strings.HasPrefix(line, "[signal ")
	})
	f := &engine.Failure{Name: engine.Panic, Message: "the program crashed"}
	if first := max(0, slices.IndexFunc(said, func(line string) bool { return !strings.HasPrefix(line, "runtime: ") })); len(said) > 0 {
		f.Message, f.Detail = said[first], slices.Concat(said[:first], said[first+1:])
	}
	if strings.HasPrefix(report, "SIGQUIT") { // which lectern sends to learn where a program is
		f = engine.Interruption()
	}
	s.Trace(f, report)
	return f
}

// A Call is one frame of the runtime's stack dump, without what differs from run to run.
type Call struct {
	Function string // after "created by ", if it started the goroutine
	Position string // FILE:LINE
}

var frame = regexp.MustCompile(`(?m)^(\S.*?)(?:\([^()]*\)| in goroutine \d+)?\n\t(.+?:\d+)(?: \+0x.*| fp=.*)?$`)

// Calls returns those of the first goroutine in a stack dump, or of all, innermost first.
func Calls(dump string, all bool) (calls []Call) {
	_, dump, _ = strings.Cut("\n"+dump, "\ngoroutine ")
	if !all {
		dump, _, _ = strings.Cut(dump, "\n\n")
	}
	for _, match := range frame.FindAllStringSubmatch(dump, -1) {
		calls = append(calls, Call{match[1], match[2]})
	}
	return calls
}

// machinery matches the functions that run a cell or a panic. Those of main with no place in a cell are generated.
var machinery = regexp.MustCompile(`^(?:panic$|main\.|runtime[./]|reflect\.|internal/|lectern/kernel/|github\.com/traefik/yaegi/)`)

const mostFrames = 12

// Trace adds the calls of a stack dump to a failure, which gets the innermost place in a cell as its own.
func (s Sources) Trace(f *engine.Failure, dump string) {
	var frames [][]string
	for _, call := range Calls(dump, f.Name == engine.Interrupted || strings.HasSuffix(f.Message, "deadlock!")) {
		function := strings.TrimPrefix(call.Function, "created by ")
		name := strings.TrimPrefix(Clean(function), "main.")
		if strings.HasPrefix(function, "main."+CellFunc) {
			name = "the cell"
		}
		if at := PlaceIn(call.Position); at.Line > 0 {
			frames = append(frames, append([]string{fmt.Sprintf("in %s, %s", name, at)}, s.Quote(at)...))
			if f.Line == 0 {
				f.Cell, f.Line = at.Cell, at.Line
			}
		} else if !machinery.MatchString(function) {
			frames = append(frames, []string{fmt.Sprintf("in %s, %s", name, path.Base(call.Position))})
		}
	}
	if frames = slices.CompactFunc(frames, slices.Equal); len(frames) > mostFrames {
		frames = slices.Replace(frames, mostFrames/2, len(frames)-mostFrames/2, []string{"…"})
	}
	if len(frames) == 1 && f.Line > 0 {
		frames[0] = frames[0][1:] // the head line has said where
	}
	f.Detail = append(f.Detail, slices.Concat(frames...)...)
}
