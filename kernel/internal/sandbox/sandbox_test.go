//go:build linux

package sandbox

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"lectern/kernel/internal/testenv"
)

var probe string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "sandbox-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	probe = filepath.Join(dir, "probe")
	targets := map[string][]string{probe: {"CGO_ENABLED=0"}, probe + ".wasm": {"GOOS=wasip1", "GOARCH=wasm"}}
	for path, env := range targets {
		build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", path, "./testdata/probe")
		build.Env = append(build.Environ(), env...)
		if out, err := build.CombinedOutput(); err != nil {
			panic(fmt.Sprintf("%v\n%s", err, out))
		}
	}
	limits := Limits{Time: time.Minute, Memory: 2 << 30, Output: 1 << 20, Disk: 1 << 28, Threads: 32}
	if r, err := Wasm.Prepare(context.Background(), probe+".wasm", limits); err != nil || r.Status != 0 {
		panic(fmt.Sprint(r, err))
	}
	m.Run()
}

func command(t *testing.T, args ...string) Command {
	return Command{
		Args: append([]string{probe}, args...), Dir: t.TempDir(),
		Limits: Limits{Time: 30 * time.Second, Memory: 64 << 20, Output: 4 << 20, Disk: 1 << 20, Threads: 32},
	}
}

func builtFor(s Sandbox, c Command) Command {
	if s == Wasm {
		c.Args = append([]string{c.Args[0] + ".wasm"}, c.Args[1:]...)
	}
	return c
}

func run(t *testing.T, s Sandbox, c Command) Result {
	t.Helper()
	r, err := s.Run(t.Context(), builtFor(s, c))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func inEachSandbox(t *testing.T, test func(*testing.T, Sandbox)) {
	for _, s := range []Sandbox{Landlock, Bubblewrap, Wasm} {
		t.Run(string(s), func(t *testing.T) {
			if err := s.Available(); err != nil {
				testenv.Missing(t, err.Error())
			}
			test(t, s)
		})
	}
}

func privateFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "source.ipynb")
	if err := os.WriteFile(path, []byte("solution"), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func listener(network string) func(*testing.T) string {
	return func(t *testing.T) string {
		address := "127.0.0.1:0"
		if network == "unix" {
			dir, err := os.MkdirTemp("", "s") // a socket's path must be short
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { os.RemoveAll(dir) })
			address = filepath.Join(dir, "s")
		}
		if network == "udp" {
			conn, err := net.ListenPacket(network, address)
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { conn.Close() })
			go func() {
				if _, sender, err := conn.ReadFrom(make([]byte, 1)); err == nil {
					_, _ = conn.WriteTo([]byte("!"), sender)
				}
			}()
			return conn.LocalAddr().String()
		}
		l, err := net.Listen(network, address)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { l.Close() })
		return l.Addr().String()
	}
}

// Each attempt is also made without a sandbox, to show that it is the sandbox that stops it.
func TestGuards(t *testing.T) {
	ownPID := func(*testing.T) string { return strconv.Itoa(os.Getpid()) }
	attempts := map[string]func(*testing.T) string{
		"read": privateFile, "write": privateFile, "truncate": privateFile, "remove": privateFile,
		"move": privateFile, "link": privateFile, "chmod": privateFile, "touch": privateFile,
		"read upwards": privateFile, "read through a link": privateFile,
		"list": func(t *testing.T) string { return t.TempDir() },
		"tcp":  listener("tcp"), "udp": listener("udp"), "unix": listener("unix"),
		"signal": ownPID, "process": ownPID, "shared memory": ownPID,
	}
	inEachSandbox(t, func(t *testing.T, s Sandbox) {
		for what, target := range attempts {
			if r := run(t, None, command(t, what, target(t))); r.Output != "done\n" {
				t.Errorf("%s, unconfined: %q", what, r.Output)
			}
			if r := run(t, s, command(t, what, target(t))); !strings.HasPrefix(r.Output, "refused") {
				t.Errorf("%s: %q", what, r.Output)
			}
		}
		for _, args := range [][]string{{"raise limit"}, {"write", filepath.Join(t.TempDir(), "new")}} {
			if r := run(t, s, command(t, args...)); !strings.HasPrefix(r.Output, "refused") {
				t.Errorf("%s: %q", args, r.Output)
			}
		}
	})
}

func TestWhatIsGivenCanBeUsed(t *testing.T) {
	t.Setenv("PRIVATE", "1")
	inEachSandbox(t, func(t *testing.T, s Sandbox) {
		given := privateFile(t)
		for args, want := range map[[2]string]string{{"read", given}: "done", {"write", given}: "refused", {"write", "own"}: "done"} {
			c := command(t, args[:]...)
			if s != Wasm { // only tools are given files, and they are never WebAssembly
				c.Read = []string{given}
			} else if args[0] == "read" {
				continue
			}
			if r := run(t, s, c); !strings.HasPrefix(r.Output, want) {
				t.Errorf("%s: %q, want %s", args, r.Output, want)
			}
		}
		c := command(t, "echo")
		c.Env, c.Stdin = []string{"A=a", "A=b \"c\""}, []byte("token")
		if r := run(t, s, c); r.Output != "[A=b \"c\"]\ndone\n" || r.Report != "token" || r.Status != 0 {
			t.Errorf("%+v", r)
		}
	})
}

func TestLimits(t *testing.T) {
	inEachSandbox(t, func(t *testing.T, s Sandbox) {
		for _, test := range []struct {
			what, amount string
			want         Limit
		}{
			{"spin", "60000", Time}, {"sleep", "60000", Time},
			{"allocate", "400", Memory}, {"allocate", "160", Memory}, {"allocate", "48", ""},
			{"print", "8000", Output}, {"print", "3000", ""},
			{"files", "8", Disk}, {"files", "2", ""},
			{"threads", "64", Threads},
		} {
			if s == Wasm && test.want == Threads { // it has only one
				continue
			}
			c := command(t, test.what, test.amount)
			if test.want == Time {
				c.Limits.Time = 200 * time.Millisecond
			}
			r := run(t, s, c)
			if r.Exceeded != test.want || test.want == "" && !strings.HasSuffix(r.Output, "done\n") || len(r.Output) > keptOutput {
				t.Errorf("%s %s: exceeded %q with status %d, want %q\n%.300s", test.what, test.amount, r.Exceeded, r.Status, test.want, r.Output)
			}
		}
	})
}

// The processes outnumber the processors so far that each takes longer than its limit by the
// clock, while it computes for a fraction of it.
func TestWaitingForAProcessorIsFree(t *testing.T) {
	results := make(chan error)
	crowd := min(8*runtime.NumCPU(), 64)
	for range crowd {
		c := command(t, "spin", "700")
		c.Limits.Time = 600 * time.Millisecond
		c.Env = []string{"GOMAXPROCS=1"}
		go func() {
			r, err := None.Run(t.Context(), c)
			if err == nil && r.Exceeded != "" && r.CPU < c.Limits.Time/2 {
				err = fmt.Errorf("stopped after computing for %v", r.CPU)
			}
			results <- err
		}()
	}
	for range crowd {
		if err := <-results; err != nil {
			t.Error(err)
		}
	}
}

func TestFaultsOfTheMachineAreErrors(t *testing.T) {
	inEachSandbox(t, func(t *testing.T, s Sandbox) {
		absent := command(t)
		absent.Args[0] += "-absent"
		for _, c := range []Command{absent, command(t, "killed")} {
			if r, err := s.Run(t.Context(), builtFor(s, c)); err == nil {
				t.Errorf("%s: no error: %+v", c.Args, r)
			}
		}
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		if _, err := s.Run(ctx, builtFor(s, command(t, "sleep", "60000"))); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("cancelled: %v", err)
		}
	})
}

// Or an answer that sleeps where it should work in parallel would pass there, and nowhere else.
func TestWebAssemblyStretchesComputingAndNotSleep(t *testing.T) {
	for what, want := range map[string]Limit{"spin": "", "sleep": Time} {
		c := command(t, what, "900")
		c.Limits.Time = 300 * time.Millisecond
		if run(t, Wasm, c).Exceeded != want {
			t.Errorf("%s: want %q", what, want)
		}
	}
}

func TestARecursionAMillionDeep(t *testing.T) {
	inEachSandbox(t, func(t *testing.T, s Sandbox) {
		c := command(t, "recurse", "1000000")
		c.Limits.Memory = 1 << 30
		if r := run(t, s, c); r.Output != "done\n" {
			t.Errorf("%.500v", r)
		}
	})
}

func TestTheSandboxCanBeChosen(t *testing.T) {
	t.Setenv(Env, "wasm")
	if s, err := Find(); s != Wasm || err != nil {
		t.Error(s, err)
	}
	t.Setenv(Env, "none")
	if _, err := Find(); err == nil {
		t.Error("no error for an unknown name")
	}
}

func TestTheClockStartsAfresh(t *testing.T) {
	inEachSandbox(t, func(t *testing.T, s Sandbox) {
		for args, want := range map[[3]string]Limit{
			{"two naps", "500", "50"}: "", {"two naps", "60000", "0"}: Time, {"two naps", "0", "700"}: Time,
			{"spin first", "", "500"}: "",
		} {
			c := command(t, args[:]...)
			c.ClockStart, c.Before, c.Limits.Time = "start", 800*time.Millisecond, 200*time.Millisecond
			if r := run(t, s, c); r.Exceeded != want || r.CPU > 50*time.Millisecond {
				t.Errorf("%s: %+v", args, r)
			}
		}
	})
}
