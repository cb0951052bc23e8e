// Package gradescope grades homework on Gradescope. An Autograder is the zip that the lecturer uploads:
// two scripts, lectern itself, the source, and the Go modules that it can import. In Gradescope's
// container the scripts call Prepare and Grade.
package gradescope

import (
	"cmp"
	"context"
	"debug/buildinfo"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"lectern/kernel/internal/atomicfile"
	"lectern/kernel/internal/course"
	"lectern/kernel/internal/homework/assignment"
	"lectern/kernel/internal/homework/sheet"
	"lectern/kernel/internal/toolchain"
	"lectern/kernel/internal/zipfile"
)

var (
	//go:embed setup.sh
	setupScript []byte
	//go:embed run_autograder
	runScript []byte
)

// The names in the zip. The go command passes over a folder whose name starts with "_".
const (
	homeworkFolder = "modules/0/_homework"
	sourceNameFile = "source-name"
	rosterFile     = "roster.csv"
)

// testMemory takes the place of the default limit, and leaves room for the grader in a container of 768 MB.
const testMemory = 512 << 20

// An Autograder is the contents of autograder.zip.
type Autograder struct {
	assignment *assignment.Assignment
	files      map[string][]byte
}

// New gathers the autograder of a source. roster may be "". program is a lectern for Linux on amd64, or
// "" for the one that is running.
func New(ctx context.Context, source, roster, program string) (*Autograder, error) {
	a, err := assignment.Read(source)
	if err != nil {
		return nil, err
	}
	goTool, err := toolchain.FindGo()
	if err != nil {
		return nil, err
	}
	g := &Autograder{a, map[string][]byte{
		"setup.sh": setupScript, "run_autograder": runScript, "go-version": []byte(goTool.Release()),
		"unfinished.json": notGraded("The grader was stopped.", "It may have run out of memory.").json(),
		sourceNameFile:    []byte(filepath.Base(source)),
	}}
	for name, data := range a.FilesWithCases(true) {
		g.files[path.Join(homeworkFolder, name)] = data
	}
	return g, errors.Join(
		g.add(path.Join(homeworkFolder, filepath.Base(source)), source),
		g.addProgram(program), g.addRoster(roster), g.addModules(ctx, source))
}

func (g *Autograder) add(name, file string) (err error) {
	g.files[name], err = os.ReadFile(file)
	return err
}

func (g *Autograder) addProgram(program string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	program = cmp.Or(program, self)
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return fmt.Errorf("%s is not a lectern: %w", program, err)
	}
	own, _ := debug.ReadBuildInfo()
	if !slices.Contains(info.Settings, debug.BuildSetting{Key: "GOOS", Value: "linux"}) ||
		!slices.Contains(info.Settings, debug.BuildSetting{Key: "GOARCH", Value: "amd64"}) ||
		info.Path != own.Path || info.Main.Version != own.Main.Version {
		return fmt.Errorf("the autograder needs lectern %s for linux/amd64, which %s is not: "+
			"unpack that release archive, and name the lectern in it with --linux-lectern", own.Main.Version, program)
	}
	return g.add("lectern", program)
}

// addRoster leaves the students' names at home unless their numbers depend on them.
func (g *Autograder) addRoster(file string) error {
	if file == "" || g.assignment.Seed("") == "" {
		return nil
	}
	roster, err := readRoster(file)
	if err != nil {
		return err
	}
	for _, id := range roster.IDs {
		row := roster.People[id].Row
		isAddress := func(cell string) bool { return strings.Contains(cell, "@") && roster.Find(cell) == id }
		if !slices.ContainsFunc(row.Cells, isAddress) {
			return roster.Table.ErrorAt(row,
				"Gradescope knows students by e-mail: give %s an address of their own, in a column headed email", id)
		}
	}
	return g.add(rosterFile, file)
}

func readRoster(file string) (*sheet.Roster, error) {
	table, err := sheet.Read(file)
	if err != nil {
		return nil, err
	}
	return table.Roster()
}

// addModules adds the course's module and those on this machine that it uses, side by side.
func (g *Autograder) addModules(ctx context.Context, source string) error {
	c, err := course.Find(ctx, source)
	if err != nil {
		return err
	}
	packages, err := c.Packages()
	errs, goMod := []error{err}, course.ReadGoMod(c.Dir)
	for i, m := range slices.Concat(c.Modules(), c.Replacements()) {
		if i > 1 && m.Dir == c.Lib {
			continue
		}
		files := []string{filepath.Join(m.Dir, "go.mod"), filepath.Join(m.Dir, "go.sum")}
		for _, p := range packages {
			if p.Dir == filepath.Join(m.Dir, strings.TrimPrefix(p.Path, m.Path)) {
				files = append(files, p.Files...)
			}
		}
		for _, file := range files {
			data, err := os.ReadFile(file)
			if !errors.Is(err, fs.ErrNotExist) { // a module need not have a go.sum
				g.files[fmt.Sprint("modules/", i, strings.TrimPrefix(file, m.Dir))] = data
				errs = append(errs, err)
			}
		}
		if i > 0 {
			errs = append(errs, goMod.AddReplace(m.Path, "", fmt.Sprint("../", i), ""))
		}
	}
	goMod.Cleanup()
	g.files["modules/0/go.mod"], err = goMod.Format()
	return errors.Join(append(errs, err)...)
}

// Write writes autograder.zip to a folder, and says how to set Gradescope up for it.
func (g *Autograder) Write(dir string, log io.Writer) error {
	// Export publishes no file in which it finds this marker.
	archive := zipfile.New("BEGIN SOLUTION")
	for _, name := range slices.Sorted(maps.Keys(g.files)) {
		archive.Add(name, g.files[name], 0o755)
	}
	name := filepath.Join(dir, "autograder.zip")
	if err := atomicfile.Write(name, archive.Bytes()); err != nil {
		return err
	}
	fmt.Fprintf(log, "Wrote %s. It holds the solutions: give it to Gradescope alone.\n", name)
	g.advise(log)
	return nil
}

func (g *Autograder) advise(log io.Writer) {
	points := 0.0
	for _, c := range g.assignment.Graded() {
		if isAutomatic(c) {
			points += c.Points
		} else {
			fmt.Fprintf(log, "  Add a manually graded question for %s, with %s points.\n",
				c.Name, sheet.FormatPoints(c.Points))
		}
		if memory := c.Limits.Memory; c.IsTest() && memory > testMemory && memory != assignment.DefaultLimits.Memory {
			fmt.Fprintf(log, "  Give the container at least %d MB, for test %s.\n", memory>>20+256, c.Name)
		}
	}
	fmt.Fprintf(log, "  Give the autograder %s points.\n", sheet.FormatPoints(points))
}

func isAutomatic(c assignment.Cell) bool { return c.IsTest() || c.Key != nil }
