package runner

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"
	"sync"

	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/progress"
	"lectern/kernel/internal/stdinwatch"
)

// A console is the terminal that parallel notebooks share. The first unfinished one prints as it
// runs; the others keep their output until their turn.
type console struct {
	stdout, stderr, notices io.Writer
	lines                   func() <-chan string // of standard input; nil if there is none
	bar                     *progress.Bar
	lanes                   []*lane

	mu      sync.Mutex
	turn    int
	midLine bool // a cell's unfinished line is on the screen
}

// A lane is one notebook's share of the console.
type lane struct {
	console *console
	book    *notebook.Notebook
	input   stdinwatch.Lines
	cell    int // the one that is running, from 1
	done    bool
	waiting []notebook.Output
	begun   func(cell int)
	limit   engine.Limit // on what one cell may leave waiting
}

func newConsole(books []*notebook.Notebook, options Options) *console {
	c := &console{
		stdout: cmp.Or(options.Stdout, io.Discard), stderr: cmp.Or(options.Stderr, io.Discard),
		notices: cmp.Or(options.Progress, io.Discard),
	}
	c.bar = progress.New(c.notices, len(books))
	if options.Stdin != nil && len(books) == 1 {
		c.lines = sync.OnceValue(func() <-chan string { return readLines(options.Stdin) })
	}
	for i, book := range books {
		input := stdinwatch.Lines{Read: c.readLine}
		c.lanes = append(c.lanes, &lane{console: c, book: book, input: input, begun: func(cell int) {
			if options.Begin != nil {
				options.Begin(i, cell)
			}
		}})
	}
	return c
}

// readLines reads in the background, since a read cannot be interrupted.
func readLines(r io.Reader) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for reader := bufio.NewReader(r); ; {
			line, err := reader.ReadString('\n')
			if line != "" {
				lines <- strings.TrimSuffix(line, "\n")
			}
			if err != nil {
				return
			}
		}
	}()
	return lines
}

func (c *console) readLine(ctx context.Context) (string, error) {
	if c.lines == nil {
		return "", io.EOF
	}
	select {
	case line, ok := <-c.lines():
		if !ok {
			return "", io.EOF
		}
		return line, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// Write shows a notice.
func (c *console) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.bar.Erase()
	return c.notices.Write(p)
}

func (c *console) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.bar.Erase()
}

func (l *lane) begin(index int) {
	l.begun(index + 1)
	l.console.mu.Lock()
	defer l.console.mu.Unlock()
	l.cell, l.limit = index+1, engine.Limit{}
	l.console.draw()
}

func (l *lane) print(o notebook.Output) {
	c := l.console
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.stdout == io.Discard && c.stderr == io.Discard:
	case c.lanes[c.turn] == l:
		c.print(o)
	default:
		l.waiting = append(l.waiting, l.limit.Admit(o)...)
	}
}

func (l *lane) finish() {
	c := l.console
	c.mu.Lock()
	defer c.mu.Unlock()
	l.done = true
	for c.lanes[c.turn].done && c.turn+1 < len(c.lanes) {
		c.turn++
		for _, o := range c.lanes[c.turn].waiting {
			c.print(o)
		}
		c.lanes[c.turn].waiting = nil
	}
	c.draw()
}

func (c *console) print(o notebook.Output) {
	text, to := o.Text, c.stdout
	if plain, ok := o.Data.Text("text/plain"); ok {
		text = strings.TrimSuffix(plain, "\n") + "\n"
	}
	if o.Name == "stderr" {
		to = c.stderr
	}
	if text != "" {
		c.bar.Erase()
		_, _ = io.WriteString(to, text) // a caller who cares gives a writer that notices
		c.midLine = !strings.HasSuffix(text, "\n")
	}
}

func (c *console) draw() {
	if c.midLine {
		return
	}
	done, running := 0, ""
	for _, l := range c.lanes {
		if l.done {
			done++
		} else if l.cell > 0 {
			running += fmt.Sprintf("  %s %d/%d", notebook.Name(l.book.Path), l.cell, len(l.book.Cells))
		}
	}
	c.bar.Set(done, strings.TrimSpace(running))
}
