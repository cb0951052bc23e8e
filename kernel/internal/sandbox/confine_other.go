//go:build !linux || !(amd64 || arm64)

package sandbox

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"

	"lectern/kernel/internal/sandbox/launch"
)

// Available says why the sandbox does not work here, if it does not.
func (s Sandbox) Available() error {
	if s == None || s == Wasm {
		return nil
	}
	return errors.New("it needs Linux on amd64 or arm64")
}

func (s Sandbox) command(ctx context.Context, _ Command, plan launch.Plan) (*exec.Cmd, *os.File, error) {
	self, err := os.Executable()
	if err := errors.Join(err, s.Available()); err != nil {
		return nil, nil, err
	}
	cmd := exec.CommandContext(ctx, self)
	cmd.Env = plan.Environ()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd, nil, nil
}

// measurer asks ps for the memory of a process, now and then. Its time cannot be told from waiting.
func measurer(pid int) func() usage {
	ticks := 0
	return func() usage {
		var kilobytes int64
		if ticks++; ticks%25 == 0 {
			out, _ := exec.Command("ps", "-o", "rss=", "-p", strconv.Itoa(pid)).Output()
			kilobytes, _ = strconv.ParseInt(strings.TrimSpace(string(out)), 10, 64)
		}
		return usage{untimed: true, memory: kilobytes << 10}
	}
}
