package gonb

import (
	"context"
	"errors"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/janpfeifer/gonb/gonbui/protocol"
	"golang.org/x/sys/unix"

	"lectern/kernel/internal/notebook"
)

// An input is the front that a reading program sees. gonbui.RequestInput only words the question,
// which is put when the program reads; so all that it sent before must be decoded by then.
type input struct {
	*request
	ui *os.File

	decoding sync.Mutex // held by serveUI, except while it waits in Read
	asked    *protocol.InputRequest
	ending   atomic.Bool // the program has ended, so the pipe is read to its end
}

// poll is a variable so that a test can put that of macOS in its place.
var poll = unix.Poll

// Read looks again and again. On macOS poll sees neither a named pipe close, nor the bytes of a write
// that is still waiting for room in it.
func (in *input) Read(p []byte) (int, error) {
	const milliseconds = 10
	in.decoding.Unlock()
	for !in.ending.Load() {
		if in.readable(milliseconds) {
			break
		}
	}
	in.decoding.Lock()
	return in.ui.Read(p)
}

// readable waits for bytes for at most the given milliseconds.
func (in *input) readable(wait int) (hasBytes bool) {
	raw, err := in.ui.SyscallConn()
	if err != nil {
		return false
	}
	_ = raw.Control(func(fd uintptr) {
		wanted := []unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}
		for err = unix.EINTR; errors.Is(err, unix.EINTR); {
			_, err = poll(wanted, wait)
		}
		hasBytes = wanted[0].Revents&unix.POLLIN != 0
	})
	return hasBytes
}

func (in *input) Output(o notebook.Output) { in.show(o) }

func (in *input) Input(ctx context.Context, prompt string, password bool) (string, error) {
	in.decoding.Lock()
	for in.readable(0) && ctx.Err() == nil {
		in.decoding.Unlock()
		time.Sleep(time.Millisecond)
		in.decoding.Lock()
	}
	if in.asked != nil {
		prompt, password, in.asked = in.asked.Prompt, in.asked.Password, nil
	}
	in.decoding.Unlock()
	return in.front.Input(ctx, prompt, password)
}
