// Package trace gathers the steps that a traced program writes (see package tracer) into one output.
package trace

import (
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"text/tabwriter"
	"unicode/utf8"

	"lectern/kernel/internal/cellpos"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/scratch/protocol"
)

const mostPrinted = 20_000 // bytes

// A Collector is given a cell's outputs. The zero Collector is ready.
type Collector struct {
	mu      sync.Mutex
	steps   []string // JSON: each a list of changes, or a string that was printed
	count   int
	printed int
	cells   map[int]bool
	rows    []row
	isCut   bool
}

// Take notes an output, and reports whether it holds steps, and so is not to be shown.
func (c *Collector) Take(o notebook.Output) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	lines, isTrace := o.Data.Text(protocol.TraceFrame)
	if o.Name == "stdout" && c.count > 0 && c.printed < mostPrinted {
		text := o.Text
		if c.printed += len(text); c.printed >= mostPrinted {
			text = strings.ToValidUTF8(text[:len(text)-c.printed+mostPrinted], "") + "…"
		}
		quoted, _ := json.Marshal(text) // a string has an encoding
		c.steps = append(c.steps, string(quoted))
	}
	for line := range strings.Lines(lines) {
		c.add(strings.TrimSuffix(line, "\n"))
	}
	return isTrace
}

func (c *Collector) add(line string) {
	fields := strings.Split(line, "\t")
	if c.isCut = c.isCut || line == protocol.TraceIsCut; len(fields) != 3 {
		return
	}
	if c.cells == nil {
		c.cells = map[int]bool{}
	}
	cell, _ := strconv.Atoi(fields[0]) // 0 is no cell
	c.cells[cell], c.steps, c.count = true, append(c.steps, fields[2]), c.count+1
	for entry := range strings.SplitSeq(fields[1], "\f") {
		c.addEntry(entry)
	}
}

// A recording is what web/players/trace.js plays, but for its steps.
type recording struct {
	Version  int            `json:"version"`
	Cell     int            `json:"cell"`
	Sources  map[int]string `json:"sources"`
	IsCut    bool           `json:"isCut"`    // steps are missing before the last
	Failure  string         `json:"failure"`  // as the cell's error says it
	Stopped  bool           `json:"stopped"`  // by the reader
	Deadlock bool           `json:"deadlock"` // whoever took the last step waits too
}

// Forms returns, by MIME type, the player of a cell that has ended with err, or nil if there are no steps.
// script starts it, where the front has none of its own.
func (c *Collector) Forms(cell int, sources cellpos.Sources, err error, script string) map[string]string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.count == 0 {
		return nil
	}
	if c.count == 1 && err == nil {
		const hint = "There is nothing to step through here. Trace a cell that calls what this one declares."
		return map[string]string{"text/html": `<div class="lectern-trace">` + hint + "</div>", "text/plain": hint}
	}
	r := recording{Version: 1, Cell: cell, Sources: map[int]string{}, IsCut: c.isCut}
	for number := range c.cells {
		if source, ok := sources[number]; ok {
			r.Sources[number] = source
		}
	}
	if failure, ok := errors.AsType[*engine.Failure](err); ok {
		r.Failure, r.Stopped = failure.Message, failure.Name == engine.Interrupted
		r.Deadlock = strings.Contains(failure.Message, "all goroutines are asleep")
	}
	head, _ := json.Marshal(r) // it has an encoding. The steps are joined as they are, since the page is slow to parse them.
	data := string(head[:len(head)-1]) + `,"steps":[` + strings.Join(c.steps, ",") + "]}"
	table := c.table(cell, sources)
	markup := opening + inSingleQuotes.Replace(data) + "'><pre>" +
		html.EscapeString(table) + "</pre></div>"
	if script != "" {
		markup += "\n<script>" + strings.TrimSpace(script) + "</script>"
	}
	return map[string]string{"text/html": markup, "text/plain": table}
}

const opening = `<div class="lectern-trace" data-caption="" data-trace='`

// SourceOf returns all the code that an output shows, if it is a trace.
func SourceOf(o notebook.Output) (source string, isTrace bool) {
	markup, _ := o.Data.Text("text/html")
	data, isTrace := strings.CutPrefix(markup, opening)
	data, _, _ = strings.Cut(data, "'")
	var r recording
	if isTrace && json.Unmarshal([]byte(html.UnescapeString(data)), &r) != nil {
		return markup, true
	}
	return strings.Join(slices.Collect(maps.Values(r.Sources)), "\n"), isTrace
}

var inSingleQuotes = strings.NewReplacer("&", "&amp;", "'", "&#39;", "<", "&lt;", ">", "&gt;")

// A row is a line that ran, and what it changed.
type row struct {
	cellpos.Place
	words string
}

func (c *Collector) addEntry(entry string) {
	var number int
	var place cellpos.Place
	if _, err := fmt.Sscan(entry, &number, &place.Cell, &place.Line); err != nil {
		return
	}
	if number > len(c.rows) {
		c.rows = append(c.rows, row{Place: place})
	}
	c.rows[min(number, len(c.rows))-1].words += " " + strings.SplitN(entry, " ", 4)[3]
}

// table lists the first lines that ran, with what each changed.
func (c *Collector) table(cell int, sources cellpos.Sources) string {
	const widest = 44
	var table strings.Builder
	columns := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "line\tcode\tchanges")
	for _, r := range c.rows {
		place, code := "", ""
		if lines := strings.Split(sources[r.Cell], "\n"); r.Line > 0 && r.Line <= len(lines) {
			place = strings.TrimPrefix(fmt.Sprint(r.Cell, ":", r.Line), fmt.Sprint(cell, ":"))
			code = strings.Join(strings.Fields(lines[r.Line-1]), " ")
		}
		if utf8.RuneCountInString(code) > widest {
			code = fmt.Sprintf("%.*s…", widest-1, code)
		}
		fmt.Fprintf(columns, "%s\t%s\t%s\n", place, code, strings.Join(strings.Fields(r.words), " "))
	}
	_ = columns.Flush() // a builder takes everything
	text := trailingSpaces.ReplaceAllString(table.String(), "\n")
	if c.isCut {
		return text + fmt.Sprintf("The first %d steps were recorded.", min(c.count, protocol.MostSteps))
	}
	return text + fmt.Sprintf("Steps: %d.", c.count)
}

var trailingSpaces = regexp.MustCompile(` +\n`)
