package gonb

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/wire"
)

// locate returns the position in a cell for GoNB's execution count and line, or "", and adds the cell to sources.
func (c *child) locate(count, line string, sources cellpos.Sources) string {
	n, _ := strconv.Atoi(count)
	cell := c.cells[n]
	at := cellpos.Place{Cell: cell.Number}
	if at.Line, _ = strconv.Atoi(line); at.Line > strings.Count(cell.Source, "\n")+1 {
		return ""
	}
	sources[cell.Number] = cell.Source
	return at.Position()
}

func (r *request) failure(fault wire.Fault) *engine.Failure {
	var f *engine.Failure
	switch {
	case r.kind == program && r.crash.Held() != "" && r.exit != "":
		f = r.crashFailure()
	case r.kind == program && r.exit != "":
		r.release()
		f = &engine.Failure{Name: engine.ExitError, Message: "the program ended with " + r.exit}
	case r.kind == program || r.kind == declaration:
		f = r.compileFailure(fault)
	default:
		f = &engine.Failure{Name: engine.CommandError, Line: r.line, Message: strings.TrimPrefix(fault.Value, "executing special commands in cell: ")}
		f.Detail = cellpos.Sources{0: r.cell.Source}.Quote(cellpos.Place{Line: r.line})
		if r.exit != "" {
			f.Message = "the command ended with " + r.exit
		}
	}
	f.Cell = cmp.Or(f.Cell, r.cell.Number)
	return f
}

var (
	mappedError  = regexp.MustCompile(`^Cell\[(\d+)\]: Line (\d+)\n`)
	parserError  = regexp.MustCompile(`^(?:expected |missing ',')`)
	composedFile = regexp.MustCompile(`\S*main(?:_test)?\.go:\d+(?::\d+)?:? ?`)
	annotation   = regexp.MustCompile(` \x1b\[7m\[\[ Cell \[(\d+)\] Line (\d+) \]\]\x1b\[0m (.*?(main(?:_test)?\.go:\d+))`)
)

// compileFailure rewrites GoNB's traceback, which has an entry for each line that the compiler
// printed: the place if GoNB knows it, lines of the composed program, and last the message.
func (r *request) compileFailure(fault wire.Fault) *engine.Failure {
	sources, output := cellpos.Sources{r.cell.Number: r.cell.Source}, ""
	for _, entry := range fault.Traceback {
		entry = strings.TrimRight(ansi.Strip(entry), "\n")
		message, at := composedFile.ReplaceAllString(entry[strings.LastIndex(entry, "\n")+1:], ""), ""
		if match := mappedError.FindStringSubmatch(entry); match != nil {
			at = r.child.locate(match[1], match[2], sources)
		}
		switch {
		case strings.TrimSpace(message) == "" || strings.HasPrefix(message, "# gonb_") || strings.HasPrefix(message, "exit status"):
		case at != "":
			output += at + ": " + strings.TrimSpace(message) + "\n"
		default:
			output += message + "\n"
		}
	}
	f := sources.CompileFailure(cmp.Or(output, fault.Value))
	// After a bracket too few or too many, the parser stumbles far below it, perhaps in the lines that GoNB adds.
	line, message := cellpos.Unbalanced(cellsrc.Parse(r.code).Go)
	if line > 0 && (f.Line == 0 || parserError.MatchString(f.Message)) {
		return sources.CompileFailure(cellpos.Place{Cell: r.cell.Number, Line: line}.Position() + ": " + message)
	}
	return f
}

func (r *request) crashFailure() *engine.Failure {
	sources, places := cellpos.Sources{}, map[string]string{}
	for _, match := range annotation.FindAllStringSubmatch(r.remarks.String(), -1) {
		places[match[4]] = r.child.locate(match[1], match[2], sources)
	}
	return sources.Crash(r.withPlaces(position.ReplaceAllStringFunc(r.crash.Held(), func(frame string) string {
		inProgram := position.FindStringSubmatch(frame)[1]
		return "\t" + cmp.Or(places[inProgram], inProgram)
	})))
}
