// Package site exports notebooks as lecture notes: it runs those that have changed, renders each
// as a chapter, binds the chapters into a book, and publishes that whole or not at all.
package site

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"lectern/kernel/internal/atomicfile"
	"lectern/kernel/internal/markdown/frontmatter"
	"lectern/kernel/internal/site/bib"
	"lectern/kernel/internal/site/libsrc"
	"lectern/kernel/internal/site/pdf"
	"lectern/kernel/internal/site/publish"
)

// Options say what to export, and how.
type Options struct {
	Sources      []string // notebooks, scripts and folders of them
	Out          string   // a folder, or a file that ends in .pdf or, with SingleFile, in .html
	NoRun        bool     // use the stored outputs
	Rerun        bool     // run even what has not changed
	SingleFile   bool
	NoCourse     bool // leave out the download of the whole course
	Slides       bool
	Live         bool // let readers edit and run the cells
	KeepGoing    bool // a dead link, a bad formula or the like is only a warning
	NoSolutions  bool
	SpeakerNotes bool          // publish them
	DryRun       bool          // run no cell and write nothing
	Trust        bool          // do not sanitise HTML
	Timeout      time.Duration // for each cell
	Progress     io.Writer     // may be nil
	// Running, if set, is told which cells are running as that changes, and the inputs that are known so far.
	Running func(cells string, inputs []string)
}

// A Report says what an export did, even one that failed.
type Report struct {
	Front    string // the page to open
	Chapters int
	Ran      int
	Changed  int    // files written or removed
	Summary  string // what goes out and what stays, in lines
	Warnings []string
	Inputs   []string // files and folders that it read
}

type export struct {
	Options
	sources        []*source
	roots          []*root
	hasCourse      bool     // the download
	homework       []string // the real paths of the notebooks left out
	libraries      map[string]*libsrc.Library
	fronts         map[string]frontmatter.Fields   // of each folder's front page
	bibliographies map[string]func() *bib.Database // by stamp
	browser        string                          // that prints a PDF

	mu sync.Mutex
	Report
}

// Export writes the notes. If it returns an error, which may join several, it has changed nothing.
func Export(ctx context.Context, options Options) (Report, error) {
	e := &export{Options: options, libraries: map[string]*libsrc.Library{},
		fronts: map[string]frontmatter.Fields{}, bibliographies: map[string]func() *bib.Database{}}
	e.SingleFile = e.SingleFile || IsPDF(e.Out)
	e.Inputs = append(e.Inputs, options.Sources...)
	e.Front = filepath.Join(e.Out, frontPage)
	if e.toOneFile() {
		e.Front = e.Out
	}
	err := e.run(ctx)
	return e.Report, err
}

func (e *export) run(ctx context.Context) error {
	if IsPDF(e.Out) && !e.DryRun {
		var err error
		if e.browser, err = pdf.FindBrowser(); err != nil {
			return err
		}
	}
	if _, err := e.oldFile(); err != nil { // before the long part
		return err
	}
	if err := e.findSources(ctx); err != nil {
		return err
	}
	if err := e.renderAll(ctx); err != nil {
		return err
	}
	if err := e.decide(); err != nil {
		return err
	}
	liveFiles, err := e.makeLive(ctx)
	if err != nil {
		return err
	}
	files, err := e.bind(ctx)
	if err != nil {
		return err
	}
	for _, r := range e.roots {
		if len(r.Files) > 0 {
			e.Summary += e.summary(r)
		}
	}
	if e.DryRun {
		return nil
	}
	maps.Copy(files, liveFiles)
	if e.toOneFile() {
		return e.writeOneFile(files[frontPage])
	}
	e.Changed, err = publish.Write(ctx, e.Out, files)
	return err
}

func (e *export) toOneFile() bool {
	return IsPDF(e.Out) || e.SingleFile && strings.EqualFold(filepath.Ext(e.Out), ".html")
}

// oldFile returns what an export to one file would replace, unless that is the user's own.
func (e *export) oldFile() ([]byte, error) {
	info, err := os.Stat(e.Out)
	switch {
	case !e.toOneFile() || errors.Is(err, os.ErrNotExist):
		return nil, nil
	case err == nil && info.IsDir():
		return nil, fmt.Errorf("%s is a folder; remove it, or choose another name", e.Out)
	}
	old, err := os.ReadFile(e.Out)
	if err == nil && !publish.IsOurs(old) && !pdf.IsOurs(old) {
		err = fmt.Errorf("%s is there already, and export did not write it; move it, or choose another name", e.Out)
	}
	return old, err
}

func (e *export) writeOneFile(page []byte) error {
	if old, err := e.oldFile(); err != nil || string(old) == string(page) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(e.Out), 0o777); err != nil {
		return err
	}
	e.Changed = 1
	return atomicfile.Write(e.Out, page)
}

func (e *export) noteInputs(paths ...string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.Inputs = append(e.Inputs, paths...)
}
