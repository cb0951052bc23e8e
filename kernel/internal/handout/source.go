package handout

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// A Source is where a course comes from: an absolute path, the URL of notes or of a git repository,
// or Builtin.
type Source string

// Builtin is the course that lectern carries.
const Builtin Source = ""

var remote = regexp.MustCompile(`^(?:[a-z][a-z+]*://|[\w.-]+@[\w.-]+:)`)

// ParseSource reads a source as a user types it.
func ParseSource(text string) (Source, error) {
	if text == "" || remote.MatchString(text) {
		return Source(text), nil
	}
	if _, err := os.Stat(text); err != nil {
		return "", fmt.Errorf("%s: no such folder; an address on the web starts with https://", text)
	}
	absolute, err := filepath.Abs(text)
	return Source(absolute), err
}

// String leaves out any password.
func (s Source) String() string {
	if s == Builtin {
		return "the course that lectern carries"
	}
	if address, err := url.Parse(string(s)); err == nil && address.User != nil {
		return address.Redacted()
	}
	return string(s)
}

// fetch returns the students' part of the course. It may use the folder scratch, and removes it.
func (s Source) fetch(ctx context.Context, scratch string) (packed Packed, err error) {
	address, _ := url.Parse(string(s)) // user@host:path is no URL, and is git's
	switch {
	case s == Builtin:
		packed.Files, err = builtinFiles()
	case filepath.IsAbs(string(s)):
		packed, err = fromDisk(ctx, string(s), scratch)
	case address != nil && address.Scheme == "file":
		if packed, err = fromGit(ctx, string(s), scratch); err != nil && !isRepository(address.Path) && !isRepository(filepath.Join(address.Path, ".git")) {
			packed, err = fromDisk(ctx, strings.TrimSuffix(address.Path, "/index.html"), scratch)
		}
	case address != nil && strings.HasPrefix(address.Scheme, "http") && !strings.HasSuffix(strings.TrimSuffix(address.Path, "/"), ".git"):
		if packed, err = fromNotes(ctx, *address); errors.Is(err, errNoDownload) {
			var gitErr error
			if packed, gitErr = fromGit(ctx, string(s), scratch); gitErr == nil {
				err = nil
			} else {
				err = fmt.Errorf("%w, and it is no git repository (%w)", err, gitErr)
			}
		}
	default:
		packed, err = fromGit(ctx, string(s), scratch)
	}
	if err == nil && !hasNotebook(packed.Files) {
		err = errors.New("it has no notebook to hand out")
	}
	if err != nil {
		return Packed{}, fmt.Errorf("cannot get the course from %s: %w", s, err)
	}
	return packed, nil
}

func hasNotebook(files Files) bool {
	for name := range files {
		if strings.EqualFold(path.Ext(name), ".ipynb") || path.Ext(name) == ".go" {
			return true
		}
	}
	return false
}

func exists(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

func isRepository(dir string) bool { return exists(dir, "HEAD") && exists(dir, "objects") }

func fromDisk(ctx context.Context, dir, scratch string) (Packed, error) {
	info, err := os.Stat(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Packed{}, errors.New("there is no such folder")
	case err != nil:
		return Packed{}, err
	case info.Mode().IsRegular() && info.Size() > largestCourse:
		return Packed{}, errTooLarge
	case info.Mode().IsRegular():
		data, err := os.ReadFile(dir)
		if err != nil {
			return Packed{}, err
		}
		return unzip(data)
	case isRepository(dir):
		return fromGit(ctx, dir, scratch)
	case exists(dir, ".lectern-export.json") && exists(dir, ZipName):
		return fromDisk(ctx, filepath.Join(dir, ZipName), scratch)
	case exists(dir, ".lectern-export.json") && !exists(dir, "go.mod"):
		return Packed{}, errNoDownload
	}
	return packTree(os.DirFS(dir))
}

var errNoDownload = errors.New("there are no notes with a " + ZipName + " there")

// patience is how long a server may send nothing.
const patience = 30 * time.Second

func fromNotes(ctx context.Context, address url.URL) (Packed, error) {
	if path.Ext(address.Path) == ".html" {
		address.Path, address.RawPath = path.Dir(address.Path), ""
	}
	if path.Ext(address.Path) != ".zip" {
		address = *address.JoinPath(ZipName)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(patience, func() { cancel(fmt.Errorf("the server sent nothing for %v", patience)) })
	defer watchdog.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return Packed{}, err
	}
	request.Header.Set("Cache-Control", "no-cache")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return Packed{}, errors.Unwrap(err) // without the address again
	}
	defer response.Body.Close()
	switch {
	case response.StatusCode >= http.StatusInternalServerError:
		return Packed{}, fmt.Errorf("the server says %s", response.Status)
	case response.StatusCode != http.StatusOK:
		return Packed{}, fmt.Errorf("%w (%s)", errNoDownload, response.Status)
	case response.ContentLength > largestCourse:
		return Packed{}, errTooLarge
	}
	download := &limitedBuffer{wrote: func() { watchdog.Reset(patience) }}
	if _, err := io.Copy(download, response.Body); err != nil {
		return Packed{}, fmt.Errorf("the download broke off: %w", err)
	}
	if strings.HasPrefix(http.DetectContentType(download.data), "text/html") {
		return Packed{}, fmt.Errorf("%w (the server sent a web page, perhaps to log in)", errNoDownload)
	}
	return unzip(download.data)
}

type limitedBuffer struct {
	data  []byte
	wrote func()
	full  bool
}

func (b *limitedBuffer) Write(data []byte) (int, error) {
	if b.full = len(b.data)+len(data) > largestCourse; b.full {
		return 0, errTooLarge
	}
	b.data = append(b.data, data...)
	b.wrote()
	return len(data), nil
}

// fromGit reads the newest commit of a repository, or of the branch or tag after a #. Nothing is
// checked out, so nothing in the repository can make git run a program.
func fromGit(ctx context.Context, address, scratch string) (Packed, error) {
	if err := os.RemoveAll(scratch); err != nil {
		return Packed{}, err
	}
	defer os.RemoveAll(scratch)
	clone := []string{"clone", "--quiet", "--bare", "--single-branch", "--template="}
	if remote.MatchString(address) {
		var branch string
		if address, branch, _ = strings.Cut(address, "#"); branch != "" {
			clone = append(clone, "--branch="+branch)
		}
	}
	if _, err := git(ctx, append(clone, "--", address, scratch)...); err != nil {
		return Packed{}, err
	}
	data, err := git(ctx, "--git-dir="+scratch, "-c", "core.autocrlf=false", "archive", "--format=zip", "-0", "HEAD")
	if err != nil {
		return Packed{}, err
	}
	archive, err := openZip(data)
	if err != nil {
		return Packed{}, err
	}
	return packTree(archive)
}

func git(ctx context.Context, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Env = append(os.Environ(), "GIT_ALLOW_PROTOCOL=file:git:http:https:ssh", "GIT_HTTP_LOW_SPEED_LIMIT=1", fmt.Sprint("GIT_HTTP_LOW_SPEED_TIME=", patience.Seconds()))
	var complaint bytes.Buffer
	out := &limitedBuffer{wrote: func() {}}
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = out, &complaint, time.Second
	switch err := cmd.Run(); {
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("git is not installed")
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case out.full:
		return nil, errTooLarge
	case err != nil:
		return nil, fmt.Errorf("git: %s", strings.Join(strings.Fields(complaint.String()), " "))
	}
	return out.data, nil
}
