//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"lectern/kernel/internal/testenv"
)

// A lecturer runs shell commands in a folder that holds the files of the manual's pages on homework.
type lecturer struct {
	*testing.T
	dir    string
	env    []string
	blocks map[string][]string // the pages', by language
}

func newLecturer(t *testing.T) *lecturer {
	t.Parallel()
	l := &lecturer{T: t, dir: t.TempDir(), blocks: map[string][]string{}}
	for _, language := range []string{"go", "csv", "sh"} {
		l.blocks[language] = testenv.Blocks(t, "docs/homework.md", language)
	}
	for _, language := range []string{"csv", "sh"} {
		l.blocks[language] = append(l.blocks[language], testenv.Blocks(t, "docs/grading.md", language)...)
	}
	l.save("ps1.nb.go", l.blocks["go"][0])
	l.save("roster.csv", l.blocks["csv"][0])
	l.save("tmp/.keep", "")
	l.env = append(os.Environ(), "TMPDIR="+filepath.Join(l.dir, "tmp"),
		"PATH="+filepath.Join(l.dir, "bin")+":"+filepath.Dir(testenv.Lectern(t))+":"+os.Getenv("PATH"))
	return l
}

func (l *lecturer) save(name, text string) {
	path := filepath.Join(l.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o777)); err != nil {
		l.Fatal(err)
	}
}

func (l *lecturer) command(script string) *exec.Cmd {
	cmd := exec.Command("bash", "-ec", script)
	cmd.Dir, cmd.Env = l.dir, l.env
	return cmd
}

// expect runs a script, which must succeed and print each of the texts.
func (l *lecturer) expect(script string, texts ...string) string {
	l.Helper()
	out, err := l.command(script).CombinedOutput()
	for _, text := range texts {
		if !strings.Contains(string(out), text) {
			err = errors.Join(err, fmt.Errorf("it does not print %q", text))
		}
	}
	if err != nil {
		l.Fatalf("%s\n%v\n%s", script, err, out)
	}
	return string(out)
}

const rightNim = "return len(heaps) == 1"

func (l *lecturer) submit(student, body string) {
	l.save("submitted/"+student+".nb.go", "// %%\nfunc Wins(heaps []int) bool { "+body+" }\n")
}

// fakeSSH runs the command on this machine, in a folder that stands for the other's home.
// Like sshd it sets SHELL, without which parallel's remote half runs nothing and says nothing.
const fakeSSH = `#!/bin/bash
while [[ $1 == -* ]]; do shift; done
home=$(dirname "$0")/../homes/$1; shift
[[ $1 == -- ]] && shift
mkdir -p "$home"; cd "$home"; SHELL=$BASH exec bash -c "$*"
`

func TestTheHomeworkManual(t *testing.T) {
	testenv.Need(t, "parallel")
	testenv.Need(t, "rsync")
	l := newLecturer(t)
	l.save("bin/ssh", fakeSSH)
	l.save("machines.txt", "1/first.invalid\n1/second.invalid\n")
	l.env = append(l.env, "SHELL=", "PARALLEL_HOME="+filepath.Join(l.dir, "tmp"), "PARALLEL_SSH="+filepath.Join(l.dir, "bin", "ssh"))
	steps := l.blocks["sh"]
	if len(steps) != 10 {
		t.Fatalf("the pages have %d blocks of commands, and this test knows 10", len(steps))
	}
	l.expect(steps[0]+"! grep 'sum :=\\|always has\\|= 6\\|equal heaps\"\\|copies' release/ps1.ipynb | grep -v checksum", "6 points")
	l.expect(steps[1], "3 copies")
	l.expect(steps[2], "FAIL  wins: not attempted", "not finished yet")
	l.expect(steps[3]+"cat after/ps1-solutions.ipynb; ! grep 'always has' after/*", "sum ^= heap", "two equal heaps")
	l.expect(`mkdir submitted
		sed 's/panic(.*implemented..)/` + rightNim + `/; s/YOUR ANSWER HERE/6/' personal/s01/ps1.ipynb > submitted/s01.ipynb
		sed 's/panic(.*implemented..)/return true/' personal/s02/ps1.ipynb > "submitted/Student Two.ipynb"`)
	l.expect(steps[4]+"cat grades/grades.csv", "student,wins,proof,xor,total,max,status\ns01,3,,1,,6,needs marking: proof\ns02,0,0,0,0,6,ok\ns03,,,,,6,missing\n")
	l.expect(steps[9]+"cmp merged/grades.csv grades/grades.csv; diff -r merged/feedback grades/feedback; ls homes/*/lectern-ps1",
		"Graded 0 now, and kept 2", "part1", "part2")
	l.save("grades/marks.csv", l.blocks["csv"][1])
	l.expect(steps[4]+"cat grades/grades.csv grades/feedback/s01.html", "s01,3,1.5,1,4.5,6,adjusted: -1", "Say why")
	l.expect(steps[6]+"cat grades/grades.csv", "s01,3,1.5,1,4.5,6,adjusted: -1")

	// The browser that is started here only says where it was sent, and then stops the command.
	l.save("bin/xdg-open", "#!/bin/sh\necho sent to $1; kill $PPID")
	l.expect(steps[5], "Mark at http://127.0.0.1:", "sent to http://127.0.0.1:", "3 students")

	l.save("worksheet.csv", "Identifier,Full name,ID number,Status,Grade,Maximum Grade,Last modified (grade)\nParticipant 7,Student One,s01,Submitted - 1 day late,,6.00,-\n")
	l.save("gradebook.csv", "Student,ID,Section,Problem set 1 (5)\n\"One, Student\",s01,A,\n")
	l.expect("cp -r submitted moodle.zip; cp -r submitted canvas.zip; rm {moodle,canvas}.zip/Student*")
	l.expect(steps[7]+"cat grades/moodle.csv", "moodle.csv and moodle-feedback.zip", "1 day late,3.4,6.00")
	l.expect(steps[8]+"cat grades/canvas.csv", "s01,A,4.5\n")
}

// running returns the processes of programs under a folder. That of a WebAssembly host is its first argument.
func running(dir string) (pids []string) {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, file := range files {
		line, _ := os.ReadFile(file)
		program, arguments, _ := strings.Cut(string(line), "\x00")
		if strings.HasPrefix(program, dir) || strings.HasPrefix(arguments, dir) {
			pids = append(pids, file)
		}
	}
	return pids
}

func (l *lecturer) waitUntil(what string, holds func() bool) {
	l.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			l.Fatalf("it never happened that %s", what)
		}
	}
}

func TestKilledGradingGoesOn(t *testing.T) {
	l := newLecturer(t)
	l.save("ps1.nb.go", strings.Replace(l.blocks["go"][0], "LIMIT: 2s", "LIMIT: 10m", 1))
	l.submit("a", rightNim)
	l.submit("b", `os.WriteFile("started", nil, 0o666); time.Sleep(5 * time.Minute); return true`)
	l.submit("c", "return true")
	const grade = "exec lectern grade ps1.nb.go submitted -o out --jobs 1"
	for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
		cmd := l.command(grade)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = cmd.Process.Kill() })
		l.waitUntil("the second submission ran", func() bool {
			started, _ := filepath.Glob(filepath.Join(l.dir, "tmp", "*", "*", "started"))
			return started != nil
		})
		if len(running(l.dir)) != 1 || cmd.Process.Signal(signal) != nil || cmd.Wait() == nil {
			t.Fatalf("%v: %v, with %v running", signal, cmd.ProcessState, running(l.dir))
		}
		l.waitUntil("the student's program ended", func() bool { return running(l.dir) == nil })
	}
	l.submit("b", rightNim)
	l.expect("("+grade+"); cut -d, -f1,2 out/grades.csv; echo left: $(ls tmp).", "Graded 2 now, and kept 1", "a,3\nb,3\nc,0\n", "left: .")
}

// In a namespace of its own, the user is not root and has no privilege, the source and the
// submissions are read-only, and disks can be made small.
func (l *lecturer) unprivileged(mounts, script string) string {
	testenv.Need(l, "bwrap")
	return "bwrap --unshare-user --uid 1000 --gid 1000 --dev-bind / / --ro-bind $PWD $PWD " + mounts + " bash -c '" + script + "'"
}

func TestGradingWithoutPrivilegesOrRoom(t *testing.T) {
	l := newLecturer(t)
	l.submit("a", `os.Mkdir("shut", 0o700); os.Mkdir("shut/in", 0o500); `+rightNim)
	l.submit("b", `if err := os.WriteFile("table", make([]byte, 50<<20), 0o666); err != nil { return false }; `+rightNim)
	l.save("out/.keep", "")
	const grade = "lectern grade ps1.nb.go submitted -o out --jobs 1; echo status $?; cut -d, -f1,2,7 out/grades.csv; echo left: $(ls tmp)."
	const out, tmp = " --bind $PWD/out $PWD/out", " --bind $PWD/tmp $PWD/tmp"
	l.expect(l.unprivileged("--size 1000000 --tmpfs $PWD/tmp"+out, grade), "is full", "status 1", "grades.csv: No such file")
	l.expect(l.unprivileged("--size 40000000 --tmpfs $PWD/tmp"+out, grade), "status 1", "a,3,", "b,,not graded: test wins: the disk", "left: .")
	l.expect(l.unprivileged(tmp+out, grade), "Graded 1 now, and kept 1", "status 0", "a,3,", "b,3,", "left: .")
	l.expect(l.unprivileged("--size 4096 --tmpfs $PWD/out"+tmp, grade), "no space left on device", "status 1", "grades.csv: No such file")
}

func TestAccidentsAsWebAssembly(t *testing.T) {
	t.Parallel()
	testenv.Again(t, "^(TestKilledGradingGoesOn|TestGradingWithoutPrivilegesOrRoom)$", "LECTERN_SANDBOX=wasm")
}

// withoutLandlock runs f on a thread for which, as for all that it starts, the kernel has no Landlock.
func withoutLandlock(f func()) error {
	program := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS},
		{Code: unix.BPF_JMP | unix.BPF_JEQ, K: unix.SYS_LANDLOCK_CREATE_RULESET, Jf: 1},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW},
	}
	runtime.LockOSThread() // and never unlock it, so that the thread ends with the test
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	filter := unix.SockFprog{Len: uint16(len(program)), Filter: &program[0]}
	if _, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(&filter))); errno != 0 {
		return errno
	}
	f()
	return nil
}

func TestGradingAlwaysHasASandbox(t *testing.T) {
	testenv.Need(t, "bwrap")
	l := newLecturer(t)
	l.submit("a", rightNim)
	l.submit("b", fmt.Sprintf("_, err := os.ReadFile(%q); return err == nil && len(heaps) == 1", filepath.Join(l.dir, "ps1.nb.go")))
	const grade, show = "lectern grade ps1.nb.go submitted -o out", "; cut -d, -f1,2 out/grades.csv; rm -r out"
	err := withoutLandlock(func() {
		l.expect(grade+show, "a,3\nb,0\n") // bubblewrap
		l.save("bin/bwrap", "#!/bin/sh\necho no namespaces; exit 1")
		l.expect(grade+show, "as WebAssembly", "a,3\nb,0\n")
		l.expect("! LECTERN_SANDBOX=bubblewrap "+grade+"; test ! -e out/grades.csv", "no namespaces")
		l.expect(grade+" --no-sandbox"+show, "a,3\nb,3\n")
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestGradeUsage(t *testing.T) {
	l := newLecturer(t)
	for _, args := range []string{"ps1.nb.go submitted", "ps1.nb.go -o out", "ps1.nb.go submitted -o out --part 3/2", "ps1.nb.go submitted -o out --part x"} {
		l.expect("lectern grade "+args+" || echo status $?", "status 2")
	}
}
