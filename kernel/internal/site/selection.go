package site

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"lectern/kernel/internal/course"
	"lectern/kernel/internal/handout"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/private"
	"lectern/kernel/internal/site/inputs"
	"lectern/kernel/internal/site/libsrc"
)

// A root is a folder outside which no file is published: a course, or the folder of a notebook that has none.
type root struct {
	dir string
	*private.Course
	private.Selection
	leftOut []string        // the exported notebooks that get no page
	out     map[string]bool // the files that an output holds
}

func (e *export) rootAt(dir string) *root {
	i := slices.IndexFunc(e.roots, func(r *root) bool { return r.dir == dir })
	if i < 0 {
		i = len(e.roots)
		e.roots = append(e.roots, &root{dir: dir, Course: private.OpenFolder(dir), out: map[string]bool{}})
	}
	return e.roots[i]
}

// nameOf returns the path from the root of what a notebook means by a path. The links on the way count too.
func (r *root) nameOf(notebookPath, relative string) string {
	if filepath.IsAbs(relative) {
		notebookPath, relative = relative, filepath.Base(relative)
	}
	folder, _ := inputs.Within(r.dir, filepath.Dir(notebookPath))
	return path.Join(folder, relative)
}

func (s *source) inRoot() string { return s.root.nameOf(s.nb.Path, filepath.Base(s.nb.Path)) }

func (e *export) cuts(s *source) private.Cuts {
	return private.Cuts{NoSolutions: e.NoSolutions, SpeakerNotes: e.SpeakerNotes, Language: s.language}
}

// readFile returns an image or a linked file, to publish it.
func (e *export) readFile(s *source, relative string) ([]byte, error) {
	file := inputs.Resolve(s.nb.Path, relative)
	e.noteInputs(file)
	name, isInside := inputs.Within(s.root.dir, file)
	if !isInside {
		return nil, fmt.Errorf("it is outside the course, %s; copy it in", s.root.dir)
	} else if strings.Contains("/"+name, "/.") && name != "." {
		return nil, errors.New("hidden files are not published")
	}
	public, err := s.root.Read(s.root.nameOf(s.nb.Path, relative), e.cuts(s))
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("there is no such file")
	}
	return public.Data, err
}

// openLibrary reads the packages of a course, but for their files that are withheld.
func (e *export) openLibrary(c course.Course) (err error) {
	if e.libraries[c.Dir] == nil {
		e.libraries[c.Dir], err = libsrc.Open(c, func(p course.Package, file string) bool {
			top := c.Dir
			if !strings.HasPrefix(file, top+"/") { // lib, or a module that go.mod replaces
				top = p.Dir
			}
			_, err := e.rootAt(top).Read(strings.TrimPrefix(file, top+"/"), private.Cuts{})
			return err != nil
		})
	}
	return err
}

// decide selects what goes out. It comes after the run, since a cell may write a file that another reads.
func (e *export) decide() error {
	for _, r := range e.roots {
		export := private.Export{Chapters: map[string]private.Chapter{}, Shown: r.leftOut}
		for _, s := range e.sourcesIn(r) {
			public, err := e.cuts(s).Strip(withoutOutputs(s.nb))
			if err != nil {
				return err
			}
			export.Chapters[s.inRoot()] = private.Chapter{Public: public, Download: s.Download}
			export.Cuts, export.Loose = e.cuts(s), s.course.Builtin
			r.out[s.inRoot()] = true
			for image := range s.Reads {
				export.Shown = append(export.Shown, r.nameOf(s.nb.Path, image))
				r.out[r.nameOf(s.nb.Path, image)] = true
			}
			for _, link := range s.Links {
				if !link.InLib {
					export.Shown = append(export.Shown, r.nameOf(s.nb.Path, link.Path))
				}
			}
			for _, err := range private.BrokenCells(s.nb, public) {
				e.warnOfNeeds(err.Error())
			}
		}
		if len(export.Chapters) == 0 {
			continue
		}
		var err error
		if r.Selection, err = r.Select(export); err != nil {
			return fmt.Errorf("%s: %w", r.dir, err)
		}
		e.warnOfNeeds(r.Needs...)
		folders := map[string]bool{}
		for name := range r.Files {
			folders[filepath.Join(r.dir, path.Dir(name))] = true
		}
		for dir := range folders {
			e.noteInputs(dir, filepath.Join(dir, ".gitignore"), filepath.Join(dir, private.IgnoreFile))
		}
	}
	return nil
}

func (e *export) sourcesIn(r *root) []*source {
	return slices.DeleteFunc(slices.Clone(e.sources), func(s *source) bool { return s.root != r })
}

// warnOfNeeds is silent for a single file or a PDF, from which nobody runs a cell.
func (e *export) warnOfNeeds(warnings ...string) {
	if !e.SingleFile {
		e.Warnings = append(e.Warnings, warnings...)
	}
}

// mostLiveData is the size of all the data files of one live page.
const mostLiveData = 8 << 20

// liveData returns the files that a chapter's cells may read in the page.
func (e *export) liveData(s *source) map[string][]byte {
	files, room := map[string][]byte{}, mostLiveData
	for _, name := range s.root.Reads[s.inRoot()] {
		if data := s.root.Files[name].Data; len(data) > room {
			e.Warnings = append(e.Warnings, fmt.Sprintf("%s: cells in the page cannot read %s: "+
				"a notebook's data may have %d MB in all", s.nb.Path, name, mostLiveData>>20))
		} else if files[name] == nil {
			files[name], room, s.root.out[name] = data, room-len(data), true
		}
	}
	return files
}

// addCourse adds all that was selected as one download. Notes are worth having without it, so what
// prevents it is only a warning.
func (b *book) addCourse() {
	c, r := b.sources[0].course, b.sources[0].root
	if b.NoCourse || b.SingleFile || c.Builtin {
		return
	}
	packed, err := handout.Pack(r.Course, r.Selection)
	if other := slices.IndexFunc(b.sources, func(s *source) bool { return s.root != r }); other >= 0 {
		err = fmt.Errorf("the chapters are from two courses, %s and %s", r.dir, b.sources[other].root.dir)
	}
	var archive []byte
	if err == nil {
		archive, err = packed.Zip(cmp.Or(path.Base(course.ModulePath(c.Dir)), "course"))
	}
	if err != nil {
		b.Warnings = append(b.Warnings, fmt.Sprintf("the notes have no %s: %v", handout.ZipName, err))
		return
	}
	b.Course, b.files[handout.ZipName], b.hasCourse = handout.ZipName, archive, true
	for _, m := range c.Replacements() {
		if _, inside := inputs.Within(c.Dir, m.Dir); !inside {
			b.Warnings = append(b.Warnings, fmt.Sprintf(
				"go.mod replaces %s with %s, which is outside the course, so students will not have it", m.Path, m.Dir))
		}
	}
}

// summary says what goes out and what stays. It names what is neither a notebook nor Go, since that is
// what a lecturer may have forgotten.
func (e *export) summary(r *root) string {
	var notebooks, sources int
	var others []string
	for name := range r.Files {
		switch {
		case !e.hasCourse && !r.out[name]:
		case isNotebook(name):
			notebooks++
		case path.Ext(name) == ".go":
			sources++
		default:
			others = append(others, name)
		}
	}
	heading := "In the notes"
	if e.hasCourse {
		heading = "Packed " + handout.ZipName
	}
	var compiled string
	if e.Live && !e.hasCourse {
		compiled = ", and the packages that live cells use, compiled"
	}
	text := fmt.Sprintf("%s for students:\n  notebooks: %d\n  Go files: %d%s\n  others: %s\n",
		heading, notebooks, sources, compiled, cmp.Or(r.List(others, math.MaxInt), "none"))
	longest := 8
	if e.DryRun {
		longest = math.MaxInt
	}
	byReason := map[private.Reason][]string{}
	for name, reason := range r.Withheld {
		byReason[reason] = append(byReason[reason], name)
	}
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		text += fmt.Sprintf("  left out, since %s: %s\n", reason, r.List(byReason[reason], longest))
	}
	if slices.ContainsFunc(e.sourcesIn(r), hasSpeakerNotes) {
		text += map[bool]string{
			true:  "  speaker's notes: in, so keep these notes to yourself\n",
			false: "  speaker's notes: left out; --speaker-notes keeps them\n",
		}[e.SpeakerNotes]
	}
	return text
}

func hasSpeakerNotes(s *source) bool {
	return slices.ContainsFunc(s.nb.Cells, func(cell *notebook.Cell) bool { return cell.SlideType() == "notes" })
}
