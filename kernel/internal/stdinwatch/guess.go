package stdinwatch

import (
	"context"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"lectern/kernel/internal/engine"
)

const (
	lookEvery = 200 * time.Millisecond
	mostLooks = 150 // then even a busy program is asked, since one goroutine may read while another computes
)

// guess is Serve where the system does not say who waits for a pipe, as on macOS. A person is asked
// once the program has gone to sleep, which may cost a needless question. [Lines] are put in the pipe
// one at a time without waiting, and only one that the program takes is used up.
func guess(ctx context.Context, r Reader, front engine.Front) error {
	if r.NeverReads {
		return nil
	}
	pipe, err := unix.Open(r.Pipe.Name(), unix.O_RDWR|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return io.EOF
	}
	defer unix.Close(pipe)
	lines, hasLines := ctx.Value(linesKey{}).(*Lines)
	for ctx.Err() == nil {
		var line string
		if hasLines {
			line, err = lines.peek(ctx)
		} else if awaitSleep(ctx, r.PID) {
			line, err = front.Input(ctx, "", r.Password)
		}
		switch {
		case ctx.Err() != nil:
		case err != nil:
			return io.EOF
		case offer(ctx, pipe, line+"\n") && hasLines:
			// Through the front, since a replay has to know what was read.
			_, _ = front.Input(context.WithoutCancel(ctx), "", r.Password)
		}
	}
	return nil
}

// offer waits until the program has read all of a text. If ctx ends first, it takes back the rest, and
// reports whether any was read.
func offer(ctx context.Context, pipe int, text string) (taken bool) {
	unsent := []byte(text)
	for pause := shortestPause; sleep(ctx, pause); pause = min(2*pause, longestPause) {
		if len(unsent) == 0 && isEmpty(pipe) {
			return true
		}
		if n, _ := unix.Write(pipe, unsent); n > 0 { // it fails while the pipe is full
			unsent, pause = unsent[n:], shortestPause
		}
	}
	unread := len(unsent)
	for buffer := make([]byte, 1<<12); ; {
		n, _ := unix.Read(pipe, buffer)
		if n <= 0 {
			return unread < len(text)
		}
		unread += n
	}
}

func isEmpty(pipe int) bool {
	ready, err := unix.Poll([]unix.PollFd{{Fd: int32(pipe), Events: unix.POLLIN}}, 0)
	return err == nil && ready == 0
}

// awaitSleep waits until two looks in a row find the process asleep, and reports false if ctx ends first.
func awaitSleep(ctx context.Context, pid int) bool {
	for looks, asleep := 0, 0; looks < mostLooks && asleep < 2; looks++ {
		if !sleep(ctx, lookEvery) {
			return false
		}
		asleep++
		if isBusy(ctx, pid) {
			asleep = 0
		}
	}
	return ctx.Err() == nil
}

// isBusy reports whether ps shows the process, or a descendant, as running or as waiting for the disk.
func isBusy(ctx context.Context, pid int) bool {
	table, _ := exec.CommandContext(ctx, "ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "state=").Output()
	children, states := map[int][]int{}, map[int]string{}
	for row := range strings.Lines(string(table)) {
		var child, parent int
		var state string
		if n, _ := fmt.Sscan(row, &child, &parent, &state); n == 3 {
			children[parent], states[child] = append(children[parent], child), state[:1]
		}
	}
	for queue := []int{pid}; len(queue) > 0; queue = append(queue[1:], children[queue[0]]...) {
		if strings.ContainsAny(states[queue[0]], "RUD") {
			return true
		}
	}
	return false
}
