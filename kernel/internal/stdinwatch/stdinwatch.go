// Package stdinwatch asks the user for a line just when a program waits for one.
package stdinwatch

import (
	"context"
	"io"
	"os"
	"time"

	"lectern/kernel/internal/engine"
)

// GuessEnv names the variable that, when set, has Linux do as other systems must. It is for tests.
const GuessEnv = "LECTERN_GUESS_INPUT"

// A Reader is a process that may read its standard input.
type Reader struct {
	PID  int      // the process; its descendants count too
	Pipe *os.File // our end of its standard input, which is a named pipe
	// NeverReads says that all of its code is known, and has no way to read. That saves a needless
	// question where the system cannot tell us whether it is waiting.
	NeverReads bool
	Password   bool
}

const (
	shortestPause = 200 * time.Microsecond // piped input comes line after line
	firstPause    = 5 * time.Millisecond
	longestPause  = 50 * time.Millisecond
)

// Serve answers the reader from the front, at most until ctx ends. It returns io.EOF when the
// reader waits and nobody can answer: the caller should then close the pipe.
func Serve(ctx context.Context, r Reader, front engine.Front) error {
	for pause := firstPause; sleep(ctx, pause); {
		pause = min(2*pause, longestPause)
		waiting, known := waitsFor(r.PID, r.Pipe)
		if !known || os.Getenv(GuessEnv) != "" {
			return guess(ctx, r, front)
		}
		if !waiting {
			continue
		}
		line, err := front.Input(ctx, "", r.Password)
		if err == nil {
			_, err = io.WriteString(r.Pipe, line+"\n")
		}
		if err != nil && ctx.Err() == nil {
			return io.EOF
		}
		pause = shortestPause
	}
	return nil
}

// sleep reports false if ctx ends first.
func sleep(ctx context.Context, pause time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(pause):
		return true
	}
}
