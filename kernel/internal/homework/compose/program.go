package compose

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"lectern/kernel/internal/homework/planner"
	"lectern/kernel/internal/scratch/replay"
)

// A Program is the source of an executable that runs any one of some tests. See Input.
type Program struct {
	Tests []*Test

	planned planner.Program
	harness []File
}

// A File is one file of package main.
type File struct {
	Name, Text string
	imports    []string
}

// maxAttempts bounds how often one test is planned, as broken declarations give way to earlier ones.
const maxAttempts = 10

// Request returns what the planner needs for the tests that are waiting for a program: at first all, then
// those that have been put back. It has no session once there is none. A test that can have none gets its Failure.
func (p *Plan) Request() (request planner.Request, err error) {
	p.requested, p.loggers = nil, map[string]bool{}
	for _, t := range p.Tests {
		if t.attempts > maxAttempts {
			return request, fmt.Errorf("test %s: new compile errors still appear after %d attempts", t.Cell.Name,
				maxAttempts)
		}
		if !t.pending {
			continue
		}
		t.pending, p.steps = false, 0
		if session := p.sessionOf(t); session != nil {
			p.requested, request.Sessions = append(p.requested, t), append(request.Sessions, *session)
			request.Imports = slices.Concat(request.Imports, importsOf(t.pieces))
		}
		if p.err != nil {
			return request, p.err
		}
	}
	for _, f := range p.harness() {
		request.Beside, request.Imports = append(request.Beside, f.Text), append(request.Imports, f.imports...)
	}
	return request, nil
}

// sessionOf returns the session of one test, or nil if it has failed.
func (p *Plan) sessionOf(t *Test) *planner.Session {
	for {
		s := p.scope(t)
		needed, leftOut := s.needs()
		if !p.spend(len(p.student.decls)) {
			return nil
		}
		t.Flags, t.Suspicions, t.TooLate = s.rivals(needed)
		t.Errors = slices.Clone(t.errorsAbove)
		for _, found := range s.diagnostics(needed, leftOut) {
			if !slices.Contains(t.Errors, found) {
				t.Errors = append(t.Errors, found)
			}
		}
		t.Failure = s.failure(needed)
		if t.Failure != "" {
			return nil
		}
		broken := len(t.broken)
		cells := s.session(needed)
		if len(t.broken) == broken {
			t.needed, t.Suspicions = needed, append(t.Suspicions, s.suspicions(needed)...)
			// A variable that is too large to load must fail only its own tests.
			return &planner.Session{Cells: cells, Stops: t.stops, Alone: t.alone ||
				needed.any(func(d *decl) bool { return d.large })}
		}
	}
}

// failure says why the declarations cannot make a program, if they cannot.
func (s *scope) failure(needed set) string {
	if missing := s.missing(needed); missing != nil {
		return fmt.Sprintf("The notebook does not declare %s. A declaration must stand above any %%%% line of its cell.", strings.Join(missing, " or "))
	}
	if needed.any(func(d *decl) bool { return d.student && s.isBroken(d) }) {
		return doesNotCompile
	}
	if !needed.any(s.isBroken) {
		return ""
	}
	message := "The test does not compile with your code."
	for _, a := range s.asked(needed) {
		if a.solution.signature != "" {
			message += "\nIt expects " + unmarked(a.solution.signature)
		}
	}
	return message
}

const doesNotCompile = "The code that this test needs does not compile."

// Separate puts a program's tests back, each to have a program of its own. It reports false if
// there is only one.
func (p *Program) Separate() bool {
	if len(p.Tests) == 1 {
		return false
	}
	for _, t := range p.Tests {
		t.alone, t.pending = true, true
	}
	return true
}

//go:embed harness.go.txt
var harness string

// harness returns the harness, which must be compiled first, and the stand-ins that the requested tests need.
func (p *Plan) harness() []File {
	files := []File{{"harness.go", strings.Replace(harness, "/* entry */", replay.EntryFunc, 1),
		[]string{"fmt", "os", "runtime/debug", "sync/atomic"}}}
	for _, path := range slices.Sorted(maps.Keys(loggers)) {
		if p.loggers[path] {
			files = append(files, File{"harness_" + strings.ReplaceAll(path, "/", "_") + ".go", loggers[path], []string{path}})
		}
	}
	return files
}

// Source returns the files, in the order to compile them, and the packages that they import.
func (p *Program) Source() (files []File, imports []string) {
	files = append(slices.Clip(p.harness), File{"session.go", p.planned.Source, p.planned.Imports})
	for _, f := range files {
		imports = append(imports, f.imports...)
	}
	slices.Sort(imports)
	return files, slices.Compact(imports)
}

func importsOf(pieces map[*decl]piece) (paths []string) {
	for _, piece := range pieces {
		paths = slices.AppendSeq(paths, maps.Values(piece.imports))
	}
	return paths
}

// Input returns the standard input that makes a program run the test, without the calls of
// check.Worth that have the skipped numbers, from 1. The program reports what happens on file
// descriptor 3, each event after the proof, which must be one word: see harness.go.txt.
// A test with cases has the files .input and .output in place of its standard streams.
func (t *Test) Input(proof string, stack int64, skipped []int) []byte {
	input := fmt.Appendln(nil, proof, t.entry, stack, hasCases(t.Cell))
	for _, part := range skipped {
		input = fmt.Appendln(input, part)
	}
	return input
}
