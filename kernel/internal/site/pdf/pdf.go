// Package pdf prints a page with the user's Chrome or Chromium.
package pdf

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"syscall"
	"time"

	"rsc.io/pdf"
)

// BrowserEnv names the browser to use, if it is not one of the usual ones.
const BrowserEnv = "LECTERN_CHROME"

var browsers = []string{"google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "chrome", "microsoft-edge",
	"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome", "/Applications/Chromium.app/Contents/MacOS/Chromium",
	"/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge"}

// FindBrowser returns the path of the browser.
func FindBrowser() (string, error) {
	if name := os.Getenv(BrowserEnv); name != "" {
		path, err := exec.LookPath(name)
		if err != nil {
			return "", fmt.Errorf("$%s: %w", BrowserEnv, err)
		}
		return path, nil
	}
	for _, name := range browsers {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("a PDF needs Chrome or Chromium, and neither is on PATH; install one, name it in $" + BrowserEnv +
		", or export with --single-file and print that from any browser")
}

// mark is a comment near the end of a PDF, where it moves none of the offsets.
const mark = "% Written by lectern\n"

// IsOurs reports whether Print made the file.
func IsOurs(file []byte) bool { return bytes.Contains(file[max(0, len(file)-1024):], []byte(mark)) }

// foreignID matches an id, or a link to one, that is not in ASCII.
var foreignID = regexp.MustCompile(`(<[a-z][^<>]*? (?:id="|href="#))([^"<>]*(?:[^\x00-\x7f]|%[c-fC-F]\w)[^"<>]*)"`)

// Print returns a page as a PDF whose bookmarks are its headings, and the number of the page of each
// element that a link leads to, by its id. It works in a temporary folder inside dir, because a browser
// that was installed as a snap cannot see /tmp.
func Print(ctx context.Context, browser string, page []byte, dir string) (file []byte, pages map[string]int, err error) {
	// A PDF allows a name 127 bytes, and the browser would spend ten on a Russian letter.
	ids := map[string]string{}
	page = foreignID.ReplaceAllFunc(page, func(tag []byte) []byte {
		m := foreignID.FindSubmatch(tag)
		id, _ := url.PathUnescape(string(m[2]))
		short := fmt.Sprintf("%.8x", sha256.Sum256([]byte(id)))
		ids[short] = id
		return slices.Concat(m[1], []byte(short+`"`))
	})
	if file, err = runBrowser(ctx, browser, page, dir); err != nil {
		return nil, nil, err
	}
	found, err := destinations(file)
	pages = map[string]int{}
	for name, number := range found {
		pages[cmp.Or(ids[name], name)] = number
	}
	return file, pages, err
}

func runBrowser(ctx context.Context, browser string, page []byte, dir string) ([]byte, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	work, err := os.MkdirTemp(dir, "lectern-printing-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(work)
	in, out := filepath.Join(work, "page.html"), filepath.Join(work, "page.pdf")
	if err := os.WriteFile(in, page, 0o600); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Minute)
	defer cancel()
	args := []string{"--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--use-mock-keychain",
		"--user-data-dir=" + filepath.Join(work, "profile"), "--print-to-pdf=" + out, "--no-pdf-header-footer", "--generate-pdf-document-outline",
		"--blink-settings=minimumLogicalFontSize=1", // lets a wide table shrink as far as it must
		"--virtual-time-budget=60000"}               // lets diagrams be drawn; it passes at once when the page is idle
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it does not start as root otherwise
	}
	cmd := exec.CommandContext(ctx, browser, append(args, (&url.URL{Scheme: "file", Path: in}).String())...)
	cmd.SysProcAttr, cmd.WaitDelay = &syscall.SysProcAttr{Setpgid: true}, time.Second
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	go func() { // on macOS the browser may write the file and never exit
		for ; ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
			if file, _ := os.ReadFile(out); isComplete(file) {
				cancel()
			}
		}
	}()
	said, failure := cmd.CombinedOutput()
	file, _ := os.ReadFile(out) // a browser may fail and still exit with 0
	end := bytes.LastIndex(file, []byte("startxref"))
	if end < 0 || !isComplete(file) {
		return nil, errors.Join(fmt.Errorf("%s wrote no PDF: %s", browser, bytes.TrimSpace(said[max(0, len(said)-500):])), failure)
	}
	return slices.Concat(file[:end], []byte(mark), file[end:]), nil
}

func isComplete(file []byte) bool { return bytes.HasSuffix(bytes.TrimSpace(file), []byte("%%EOF")) }

// destinations returns the page, from 1, of each named place.
func destinations(file []byte) (pages map[string]int, err error) {
	defer func() { // the reader reports a damaged file by panicking
		if fault := recover(); fault != nil {
			err = fmt.Errorf("reading the PDF: %v", fault)
		}
	}()
	document, err := pdf.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, fmt.Errorf("reading the PDF: %w", err)
	}
	numbers := map[string]int{} // by the page's content, which is an object of its own
	for i := range document.NumPage() {
		numbers[document.Page(i+1).V.String()] = i + 1
	}
	pages = map[string]int{}
	places := document.Trailer().Key("Root").Key("Dests")
	for _, name := range places.Keys() {
		pages[name] = numbers[places.Key(name).Index(0).String()]
	}
	return pages, nil
}
