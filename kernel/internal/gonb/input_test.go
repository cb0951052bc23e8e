package gonb

import (
	"io"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"lectern/kernel/internal/course"
	"lectern/kernel/internal/stdinwatch"
	"lectern/kernel/internal/testenv"
)

func TestInputAndDisplaysAsOnMacOS(t *testing.T) {
	t.Setenv(stdinwatch.GuessEnv, "1")
	// There a write that fills a named pipe wakes nobody, so poll sees only what was there when it began.
	poll = func(wanted []unix.PollFd, milliseconds int) (int, error) {
		ready, err := unix.Poll(wanted, 0)
		if ready == 0 && milliseconds < 0 {
			t.Error("this wait would never end")
		}
		if ready == 0 {
			time.Sleep(time.Duration(milliseconds) * time.Millisecond)
		}
		return ready, err
	}
	t.Cleanup(func() { poll = unix.Poll })
	f := &fixture{Kernel: New(Options{Dir: t.TempDir(), Course: course.Course{Dir: testenv.Root()}}), t: t}
	t.Cleanup(f.Close)
	if err := f.Warm(t.Context(), io.Discard); err != nil {
		t.Fatal(err)
	}
	f.shows("%%\ntime.Sleep(time.Second)", "", "unasked")
	f.shows("func ask() (n int) { fmt.Scan(&n); return n }", "")
	f.shows("%%\nfmt.Print(ask() + ask())", `<ask "" false><ask "" false>5`, "2", "3")
	f.shows("!head -n 1", `<ask "" false>abc`+"\n", "abc")
	f.shows(`!sh -c 'while :; do :; done' & sleep 1; kill $!`, "", "unasked")
	const large = `gonbui.DisplayHTML(strings.Repeat(" ", 200_000) + "large")`
	f.shows("import \"github.com/janpfeifer/gonb/gonbui\"\n%%\n"+large, "<display large>")
}
