package gonb

import (
	"bufio"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/google/uuid"

	"lectern/kernel/internal/course"
	"lectern/kernel/internal/engine"
	"lectern/kernel/internal/gobuild"
	"lectern/kernel/internal/toolchain"
	"lectern/kernel/internal/wire"
)

//go:embed shims
var shims embed.FS

// A child is one GoNB process, with the private folder that holds its sockets, key and files.
type child struct {
	dir     string
	token   string
	client  *wire.Client
	pid     int
	alive   context.Context // ends with the process
	started chan launch
	cells   map[int]engine.Cell // by GoNB's own execution count
	count   int

	builds     chan bool // the shim "go" asks for a build; see Kernel.build for the value
	module     string    // the folder in which GoNB writes its program
	pristine   string    // its go.mod and go.work at the start
	fetched    bool      // a scratch cell has needed GoNB's workspace
	customised bool      // by a %env that only the go command would heed
	displayIDs sync.Map  // those that a program has used

	watchdog *exec.Cmd
	lifeline io.WriteCloser
	signals  *os.File // where "attach" announces a program, and "go" asks for a build
}

// A launch says that a program is attached to our pipes.
type launch struct {
	pid      int
	gonbPipe string // where GoNB expects its rich output
}

var errDied = errors.New("GoNB has died")

const startTimeout = 2 * time.Minute

func startChild(ctx context.Context, options Options, builder *gobuild.Builder, helpers string, stray func(wire.Message)) (_ *child, err error) {
	c := &child{token: engine.NewToken(), started: make(chan launch, 1), builds: make(chan bool, 1), cells: map[int]engine.Cell{}}
	defer func() {
		if err != nil {
			c.stop()
		}
	}()
	if err := c.makeFolder(); err != nil {
		return nil, fmt.Errorf("making a folder for GoNB: %w", err)
	}
	connection := wire.Private(c.dir)
	// GoNB takes its id from this name, and widgets reach the kernel by that id.
	if options.KernelID == "" {
		options.KernelID = uuid.NewString()
	}
	file := c.path("kernel-" + options.KernelID + ".json")
	if err := connection.Write(file); err != nil {
		return nil, err
	}
	if err := c.overlay(builder); err != nil {
		return nil, err
	}
	if err := c.spawn(options, builder.Go, helpers, file); err != nil {
		return nil, fmt.Errorf("starting GoNB: %w", err)
	}
	dialing, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	defer context.AfterFunc(c.alive, cancel)()
	if c.client, err = wire.Dial(dialing, connection, stray); err != nil {
		select { // a dying GoNB drops the connection a moment before its last words can be had
		case <-dialing.Done():
		case <-time.After(grace):
		}
		return nil, fmt.Errorf("GoNB did not start: %w", cmp.Or(context.Cause(c.alive), err))
	}
	// GoNB makes its module before it answers.
	modules, _ := fs.Glob(os.DirFS(c.dir), "gonb_*/go.mod")
	if len(modules) != 1 {
		return nil, fmt.Errorf("GoNB has made no module\n%s", c.lastWords())
	}
	c.module = c.path(filepath.Dir(modules[0]))
	if err := c.join(builder, append(gobuild.Folders(options.Course), helpers)); err != nil {
		return nil, fmt.Errorf("making a workspace for GoNB: %w", err)
	}
	c.pristine = c.moduleFiles()
	return c, nil
}

// join puts the modules in GoNB's workspace, and in its go.mod too, since "go get" reads only that.
// GoNB's own -go_work would run go twice for it, and split the folders' names at commas.
func (c *child) join(builder *gobuild.Builder, folders []string) error {
	mod := course.ReadGoMod(c.module)
	for _, dir := range folders {
		if err := mod.AddReplace(course.ModulePath(dir), "", dir, ""); err != nil {
			return err
		}
	}
	text, err := mod.Format()
	return errors.Join(err, os.WriteFile(filepath.Join(c.module, "go.mod"), text, 0o600),
		os.WriteFile(filepath.Join(c.module, "go.work"), []byte(builder.WorkspaceText(append(folders, "."))), 0o600))
}

func (c *child) path(name ...string) string { return filepath.Join(c.dir, filepath.Join(name...)) }

func (c *child) makeFolder() (err error) {
	const roomForSockets = 56 // a socket's whole path may have about 100 bytes
	parent, err := filepath.Abs(os.TempDir())
	if err != nil || len(parent) > roomForSockets {
		parent = "/tmp"
	}
	if c.dir, err = os.MkdirTemp(parent, "lectern-"); err != nil {
		return err
	}
	script, _ := shims.ReadFile("shims/watchdog")
	watchdog := exec.Command("/bin/sh", "-c", string(script), "lectern-watchdog", c.dir)
	watchdog.Dir, watchdog.SysProcAttr = "/", &syscall.SysProcAttr{Setsid: true}
	if c.lifeline, err = watchdog.StdinPipe(); err == nil {
		err = watchdog.Start()
	}
	if err != nil {
		return errors.Join(err, os.Remove(c.dir))
	}
	c.watchdog = watchdog
	if err := c.writeShims(); err != nil {
		return err
	}
	if c.signals, err = c.makeFIFO("started", syscall.O_RDWR); err != nil {
		return err
	}
	go c.readLaunches()
	return nil
}

func (c *child) writeShims() error {
	if err := os.Mkdir(c.path("bin"), 0o700); err != nil {
		return err
	}
	// A fork while a script is open for writing would keep it open, and running it would fail.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return fs.WalkDir(shims, "shims", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		script, _ := shims.ReadFile(path)
		return os.WriteFile(c.path("bin", entry.Name()), script, 0o700)
	})
}

func (c *child) readLaunches() {
	lines := bufio.NewScanner(c.signals)
	for lines.Scan() && lines.Text() != "" {
		number, pipe, _ := strings.Cut(lines.Text(), " ")
		if pid, err := strconv.Atoi(number); err == nil {
			offer(c.started, launch{pid, pipe})
		} else if number == "build" {
			offer(c.builds, pipe == "plain")
		}
	}
}

func offer[T any](to chan<- T, value T) {
	select {
	case to <- value:
	default:
	}
}

func (c *child) spawn(options Options, g toolchain.Go, helpers, connectionFile string) error {
	log, err := os.Create(c.path("log"))
	if err != nil {
		return err
	}
	defer log.Close()
	gopls := ""
	if dir, ok := toolchain.Gopls.Built(); ok && options.Complete {
		gopls = filepath.Join(dir, "bin", "gopls")
	}
	cmd := exec.Command(filepath.Join(helpers, "bin", "gonb"), "-kernel", connectionFile, "-raw_error")
	cmd.Dir, cmd.Stdout, cmd.Stderr = options.Dir, log, log
	cmd.Env = append(append(cmd.Environ(), g.Env()...),
		"PATH="+c.path("bin")+string(os.PathListSeparator)+os.Getenv("PATH"), "TMPDIR="+c.dir, "GOWORK=",
		"LECTERN_SHIMS=1", "LECTERN_DIR="+c.dir, "LECTERN_GO="+g.Command(), "LECTERN_GOPLS="+gopls,
		"LECTERN_GOIMPORTS="+filepath.Join(helpers, "bin", "goimports"),
		engine.DisplayEnv+"="+c.token)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return err
	}
	c.pid = cmd.Process.Pid
	alive, died := context.WithCancelCause(context.Background())
	c.alive = alive
	go func() {
		_ = cmd.Wait() // any end that we did not ask for is a death
		c.signal(syscall.SIGKILL)
		died(fmt.Errorf("%w\n%s", errDied, c.lastWords()))
	}()
	_, err = fmt.Fprintln(c.lifeline, c.pid)
	return err
}

// signal reaches GoNB and whatever it is running.
func (c *child) signal(s syscall.Signal) { _ = syscall.Kill(-c.pid, s) }

func (c *child) kill() {
	if c.alive.Err() == nil {
		c.signal(syscall.SIGKILL)
		<-c.alive.Done()
	}
}

// set raises or lowers a flag that the shims read.
func (c *child) set(flag string, raised bool) error {
	if raised {
		return os.WriteFile(c.path(flag), nil, 0o600)
	}
	return os.RemoveAll(c.path(flag))
}

// giveInput has the shim "launch" give a program a file to read, or with nil leaves it the keyboard.
func (c *child) giveInput(input []byte) error {
	if input == nil {
		return os.RemoveAll(c.path("input"))
	}
	return os.WriteFile(c.path("input"), input, 0o600)
}

var stackFrame = regexp.MustCompile(`(?m)^\S.*\n\t.+:\d+.*\n`)

// lastWords returns the end of GoNB's log, without the stack traces that would push the cause out of it.
func (c *child) lastWords() string {
	log, _ := os.ReadFile(c.path("log"))
	lines := strings.Split(strings.TrimSpace(stackFrame.ReplaceAllString(string(log), "")), "\n")
	return strings.Join(lines[max(0, len(lines)-10):], "\n")
}

// stop ends the process and all that it started, and removes the folder.
func (c *child) stop() {
	if c.client != nil {
		c.client.Close()
	}
	if c.alive != nil {
		c.kill()
	}
	if c.signals != nil {
		_, _ = c.signals.WriteString("\n") // ends readLaunches
		_ = c.signals.Close()
	}
	if c.watchdog != nil {
		_ = c.lifeline.Close()
		_ = c.watchdog.Wait()
	}
}

// makeFIFO makes a new named pipe, so that no process left from an earlier cell holds it, and
// opens one end without waiting for the other. The file blocks: macOS cannot poll a named pipe.
func (c *child) makeFIFO(name string, mode int) (*os.File, error) {
	path := c.path(name)
	_ = os.Remove(path)
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		return nil, &fs.PathError{Op: "mkfifo", Path: path, Err: err}
	}
	fd, err := syscall.Open(path, mode|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	if err := syscall.SetNonblock(fd, false); err != nil {
		return nil, errors.Join(err, syscall.Close(fd))
	}
	return os.NewFile(uintptr(fd), path), nil
}
