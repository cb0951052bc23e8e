// Package live makes the files with which a published page edits and runs its cells: Go's compiler and
// linker built for WebAssembly, the packages that the cells use, their data, and the scripts of web/live.
package live

import (
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"html/template"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"lectern"
	"lectern/kernel/internal/course"
	"lectern/kernel/internal/markdown/tex"
	"lectern/kernel/internal/toolchain"
)

// Folder is where the files lie in a site.
const Folder = "live/"

// courseFolder is where a page's programs find their data.
const courseFolder = "/course"

// format changes when what a pack holds does, and so renews the cache.
const format = "4"

// mostBytes is what a reader should have to download for a whole book.
const mostBytes = 25_000_000

// handOver starts a script that gives a value to the page that loaded it.
const handOver = "document.currentScript.value="

//go:embed assets
var assets embed.FS

// A Chapter is one page. Its JSON form is the Chapter of web/live/types.d.ts.
type Chapter struct {
	Name           string          `json:"name"`
	Cells          []Cell          `json:"cells"`
	Notebook       json.RawMessage `json:"notebook"` // as it is downloaded; only a homework's is put into the page
	Homework       bool            `json:"homework"`
	Forbidden      []string        `json:"forbidden,omitempty"` // the packages that a homework's answers may not use
	HasRemovedCode bool            `json:"hasRemovedCode"`

	Title  string        `json:"-"` // of the whole book, or of the homework
	Reader string        `json:"-"` // sets apart the work in copies of one homework, such as each student's own
	Course course.Course `json:"-"`
	Path   string        `json:"-"` // of the notebook
	Folder string        `json:"-"` // in which its cells run, among the Files
	Page   string        `json:"-"` // a homework's path in the site

	Files    map[string][]byte `json:"-"` // its data, by paths with slashes
	Withheld []string          `json:"-"` // the import paths of the course's packages that may not be published
}

// A Cell is a piece of a page that a reader can edit or run.
type Cell struct {
	Key      string  `json:"key"`
	Kind     Kind    `json:"kind"`
	Number   int     `json:"number"`
	Index    int     `json:"index"` // in Chapter.Notebook, of the cell or of the one that holds it
	Place    int     `json:"place"` // in the chapter's outline; Build sets it
	Source   string  `json:"source"`
	Question string  `json:"question,omitempty"` // the start of an answer's Source, which the page shows as prose
	Checks   string  `json:"checks,omitempty"`   // of a self-check: what follows its Source, unseen
	Points   float64 `json:"points,omitempty"`
	Locked   bool    `json:"locked,omitempty"`
	Skipped  bool    `json:"skipped,omitempty"` // running the notebook leaves it out
	Test     string  `json:"test,omitempty"`    // "visible" or "hidden"
}

// A Kind says what a cell holds.
type Kind string

// The kinds.
const (
	Code    Kind = "code"
	Snippet Kind = "snippet" // Go inside prose
	Answer  Kind = "answer"  // Markdown for a student to write
)

// A Site is the live part of a site. Paths are from the site's folder, with slashes.
type Site struct {
	Files    map[string][]byte
	Scripts  []template.HTML // the element that each chapter's page must hold
	Warnings []string

	goTool toolchain.Go
	log    io.Writer
}

// Build returns what the chapters need. It says on log when it has to build Go, which takes a while.
func Build(ctx context.Context, chapters []Chapter, log io.Writer) (*Site, error) {
	goTool, err := toolchain.FindGo()
	if err != nil {
		return nil, fmt.Errorf("--live builds Go for the browser, but %w", err)
	}
	s := &Site{Files: map[string][]byte{}, goTool: goTool, log: log}
	tools, err := s.toolPacks(ctx)
	if err != nil {
		return nil, err
	}
	packages := map[course.Course]load{}
	for _, c := range chapters {
		if packages[c.Course] == nil {
			ofCourse := slices.DeleteFunc(slices.Clone(chapters), func(other Chapter) bool { return other.Course != c.Course })
			if packages[c.Course], err = s.coursePack(ctx, c.Course, ofCourse); err != nil {
				return nil, fmt.Errorf("building the course's packages for the browser: %w", err)
			}
		}
	}
	loader, editor, scripts := s.add("loader", asset("loader.min.js")), s.add("editor", asset("editor.min.js")), s.addScripts(chapters[0].Homework)
	outlines, err := outlinesOf(chapters)
	if err != nil {
		return nil, err
	}
	for i, c := range chapters {
		book, inBook := outlines, i
		if c.Homework {
			book, inBook = outlines[i:i+1], 0
		} else {
			c.Notebook = nil
		}
		data, folder, err := s.dataPack(ctx, c)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.Path, err)
		}
		page, err := json.Marshal(struct {
			Chapter
			InBook  int               `json:"inBook"`
			Folder  string            `json:"folder"`
			Packs   load              `json:"packs"`
			Scripts map[string]string `json:"scripts"`
		}{c, inBook, folder, tools.with(packages[c.Course]).with(data), scripts})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.Path, err)
		}
		embed := func(kind string, value []byte) string {
			if c.Homework { // a copy's text stays in its page: other students share the folder, and nothing clears it
				return html.EscapeString(string(value))
			}
			return s.add(kind, handOver+string(value))
		}
		const element = `<script defer src="%s" data-editor="%s" data-scope="%s" data-copy="%s" ` +
			`data-chapter="%s" data-book="%s"></script>`
		up := strings.Repeat("../", strings.Count(c.Page, "/"))
		s.Scripts = append(s.Scripts, template.HTML(fmt.Sprintf(element, up+Folder+loader, editor, c.scope(),
			html.EscapeString(c.Page), embed("cells", page), embed("book", c.describeBook(book)))))
	}
	s.checkSize()
	toolchain.Prune("live-go", "live-planner", "live-packages", "live-data")
	return s, nil
}

func asset(name string) string {
	text, err := assets.ReadFile("assets/" + name)
	if err != nil {
		panic(err)
	}
	return string(text)
}

func nameFor(kind string, script []byte) string {
	sum := sha256.Sum256(script)
	return fmt.Sprintf("%s.%x.js", kind, sum[:8])
}

// add puts a script in the site and returns its name. The byte order mark holds whatever a host's headers say.
func (s *Site) add(kind, script string) string {
	data := []byte("\ufeff" + script)
	name := nameFor(kind, data)
	s.Files[Folder+name] = data
	return name
}

// addScripts adds those that the editor loads when it needs them, and everybody's licences.
func (s *Site) addScripts(withFonts bool) map[string]string {
	quote := func(text string) string {
		quoted, _ := json.Marshal(text) // a string always encodes
		return string(quoted)
	}
	katex, css := tex.ForBrowser()
	if withFonts { // a homework's page has only those that its own formulas use
		css += tex.Stylesheet("", func(_ string, font []byte) string {
			return "data:font/woff2;base64," + base64.StdEncoding.EncodeToString(font)
		})
	}
	players, _ := lectern.Lib.ReadFile("lib/show/data.min.js")           // embedded, so it is there
	goLicense, _ := os.ReadFile(filepath.Join(s.goTool.Root, "LICENSE")) // a distribution may keep it elsewhere
	s.Files[Folder+"LICENSES.txt"] = []byte(strings.Join([]string{"== lectern", lectern.License, "== Go (BSD-3-Clause)", string(goLicense),
		"== KaTeX", tex.License(), asset("editor.LICENSES.txt"), asset("worker.LICENSES.txt")}, "\n\n"))
	return map[string]string{
		"worker":  s.add("worker", handOver+quote(asset("worker.min.js"))),
		"math":    s.add("math", katex+"\n;"+handOver+"{katex,css:"+quote(css)+"}"),
		"players": s.add("players", string(players)),
	}
}

func (s *Site) checkSize() {
	size := 0
	for _, data := range s.Files {
		size += len(data)
	}
	if size > mostBytes {
		s.Warnings = append(s.Warnings, fmt.Sprintf("with the packages that the cells use, a reader's first Edit downloads %.1f MB", float64(size)/1e6))
	}
}

// dataPack adds a chapter's data files, if it has any, and returns the notebook's folder in the browser.
func (s *Site) dataPack(ctx context.Context, c Chapter) (packs load, folder string, err error) {
	d, folder := disk{}, path.Join(courseFolder, c.Folder)
	for name, data := range c.Files {
		d[courseFolder+"/"+name] = data
	}
	if len(d) == 0 {
		return nil, folder, nil
	}
	var inputs []string
	for _, path := range slices.Sorted(maps.Keys(d)) {
		inputs = append(inputs, path, string(d[path]))
	}
	data, err := s.cachedPack(ctx, "data", inputs, func(string) (disk, []string, error) { return d, nil, nil })
	return data, folder, err
}
