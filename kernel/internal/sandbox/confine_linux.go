//go:build amd64 || arm64

package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"

	"lectern/kernel/internal/sandbox/launch"
)

// systemLibraries let a dynamically linked program start.
var systemLibraries = []string{"/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache"}

// Available says why the sandbox does not work here, if it does not.
func (s Sandbox) Available() error {
	if s == None || s == Wasm {
		return nil
	}
	if _, err := unix.PrctlRetInt(unix.PR_GET_SECCOMP, 0, 0, 0, 0); err != nil {
		return errors.New("this kernel has no seccomp")
	}
	if s == Landlock {
		return landlockAvailable()
	}
	out, err := exec.Command("bwrap", append(bwrapIsolation(), "--ro-bind", "/", "/", "true")...).CombinedOutput()
	if errors.Is(err, exec.ErrNotFound) {
		return errors.New("bwrap is not on PATH")
	}
	if err != nil {
		return fmt.Errorf("%w: %s", err, bytes.TrimSpace(out))
	}
	return nil
}

// command returns the command that carries out the plan, and its Landlock ruleset if it has one.
func (s Sandbox) command(ctx context.Context, c Command, plan launch.Plan) (cmd *exec.Cmd, ruleset *os.File, err error) {
	if s != None {
		plan.Filter = filter()
	}
	args := []string{"/proc/self/exe"} // still this executable after an upgrade has replaced it
	switch s {
	case Landlock:
		plan.Landlock = true
		ruleset, err = landlockRuleset(c)
	case Bubblewrap:
		args, err = bwrapArgs(c)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", s, err)
	}
	cmd = exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Env = plan.Environ()
	// A session of its own would get its own share of the processors, whatever nice says. The
	// terminal is out of reach without one: it cannot be opened, and ioctl is refused.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	return cmd, ruleset, nil
}

// bwrapIsolation leaves process ids shared, so that the program can be measured by its own. The
// filter is what keeps it from other processes.
func bwrapIsolation() []string {
	return []string{"--unshare-user-try", "--unshare-net", "--unshare-ipc", "--die-with-parent"}
}

func bwrapArgs(c Command) ([]string, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	args := append([]string{"bwrap"}, bwrapIsolation()...)
	for _, path := range systemLibraries {
		args = append(args, "--ro-bind-try", path, path)
	}
	for _, path := range slices.Concat([]string{self, c.Args[0]}, c.Read) {
		args = append(args, "--ro-bind", path, path)
	}
	return append(args, "--dev-bind", os.DevNull, os.DevNull, "--bind", c.Dir, c.Dir, "--chdir", c.Dir, "--remount-ro", "/", self), nil
}
