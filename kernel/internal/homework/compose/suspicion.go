package compose

import (
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"
)

var (
	// pryingNames lead to a program's own memory and file.
	pryingNames = []string{"UnsafePointer", "UnsafeAddr", "Executable"}
	// printingMethods decide how fmt shows a value, and so what a test that compares text sees.
	printingMethods = []string{"String", "GoString", "Format", "Error"}
)

// suspicions tells the lecturer of code that may be a trick, and may as well be honest.
func (s *scope) suspicions(needed set) (flags []string) {
	for _, d := range slices.Concat(needed.sorted(), s.above) {
		if !d.student || d.isBorrowed {
			continue
		}
		if slices.Contains(slices.Collect(maps.Values(s.test.pieces[d].imports)), "syscall") ||
			slices.ContainsFunc(d.refs, func(r ref) bool {
				return slices.Contains(pryingNames, r.name) || r.name == "os" && r.selector == "Args"
			}) {
			flags = append(flags, fmt.Sprintf("cell %d reaches for the program's own memory or file", d.cell+1))
		}
		for _, key := range d.keys {
			if given := s.given[key]; d.isStep && given != nil && s.shared[given] && given.kind == token.VAR && !s.isGivenCell(s.work.Origins[d.cell]) {
				flags = append(flags, fmt.Sprintf("cell %d declares the given variable %s again", d.cell+1, key))
			}
		}
		_, method, _ := strings.Cut(d.keys[0], ".")
		if s.given[d.receiver] != nil && !s.answerNames[d.keys[0]] && slices.Contains(printingMethods, method) {
			flags = append(flags, fmt.Sprintf("cell %d changes how the given type %s is printed", d.cell+1, d.receiver))
		}
	}
	return flags
}
