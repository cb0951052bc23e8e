// Command probe tries one thing, named by its first argument, and prints how it went. Whatever it
// tries is bounded, in case the sandbox fails to stop it.
package main

import (
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"
)

var kept [][]byte

func main() {
	if err := try(os.Args[1], os.Args[len(os.Args)-1]); err != nil {
		fmt.Println("refused:", err)
		return
	}
	fmt.Println("done")
}

// upwards names a file by a path that starts in the probe's own folder.
func upwards(path string) string { return strings.Repeat("../", 20) + path[1:] }

// askByUDP wants a reply, since Go pretends that there is a network under WASI.
func askByUDP(address string) error {
	conn, err := net.Dial("udp", address)
	if err != nil {
		return err
	}
	_ = conn.SetDeadline(time.Now().Add(2 * time.Second))
	if _, err = conn.Write([]byte("?")); err == nil {
		_, err = conn.Read(make([]byte, 1))
	}
	return err
}

// recurse has a frame like that of a depth-first search.
func recurse(depth int) (leaves int) {
	if depth == 0 {
		return 1
	}
	for _, next := range [][]int{{depth - 1}, nil}[len(kept)] {
		leaves += recurse(next)
	}
	return leaves
}

func try(what, target string) (err error) {
	n, _ := strconv.Atoi(target)
	switch what {
	case "nothing":
	case "read":
		_, err = os.ReadFile(target)
	case "list":
		_, err = os.ReadDir(target)
	case "write":
		err = os.WriteFile(target, []byte("changed"), 0o666)
	case "truncate":
		err = os.Truncate(target, 0)
	case "remove":
		err = os.Remove(target)
	case "move":
		err = os.Rename(target, "moved")
	case "link":
		err = os.Link(target, "linked")
	case "read upwards":
		_, err = os.ReadFile(upwards(target))
	case "read through a link":
		if err = os.Symlink(upwards(target), "link"); err == nil {
			_, err = os.ReadFile("link")
		}
	case "chmod":
		err = os.Chmod(target, 0o600)
	case "touch":
		err = os.Chtimes(target, time.Unix(1, 0), time.Unix(1, 0))
	case "tcp", "unix":
		_, err = net.Dial(what, target)
	case "udp":
		err = askByUDP(target)
	case "signal":
		err = syscall.Kill(n, 0)
	case "process":
		err = exec.Command(os.Args[0], "nothing").Run()
	case "shared memory":
		err = shareMemory()
	case "raise limit":
		err = raiseLimit()
	case "echo":
		fmt.Println(os.Environ())
		_, err = io.Copy(os.NewFile(3, "report"), os.Stdin)
	case "spin":
		for start := time.Now(); time.Since(start) < time.Duration(n)*time.Millisecond; {
		}
	case "sleep":
		time.Sleep(time.Duration(n) * time.Millisecond)
	case "two naps":
		_ = try("sleep", os.Args[2])
		for _, piece := range []string{"...sta", "rt..."} {
			_, _ = syscall.Write(3, []byte(piece))
		}
		err = try("sleep", target)
	case "spin first":
		_ = try("spin", target)
		_, err = syscall.Write(3, []byte("start"))
	case "allocate":
		for range n {
			kept = append(kept, make([]byte, 1<<20))
		}
	case "recurse":
		kept = append(kept, make([]byte, recurse(n)))
	case "print":
		for range n {
			fmt.Printf("%1023d\n", 0)
		}
	case "files":
		for i := 0; i < n && err == nil; i++ {
			err = os.WriteFile(strconv.Itoa(i), make([]byte, 1<<18), 0o666)
		}
	case "threads":
		for range n {
			go func() { runtime.LockOSThread(); time.Sleep(time.Minute) }()
		}
		time.Sleep(20 * time.Second)
	case "killed":
		err = syscall.Kill(os.Getpid(), syscall.SIGKILL)
	default:
		panic(what)
	}
	return err
}
