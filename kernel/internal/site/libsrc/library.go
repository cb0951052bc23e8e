// Package libsrc finds the functions of the course and of lib that a notebook's cells call, and their source.
package libsrc

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"lectern/kernel/internal/course"
)

// A Library is the packages of one course, read as far as it is needed. It is safe for concurrent use.
type Library struct {
	WithheldPackages []string // the import paths of those with a file that is withheld
	WithheldFiles    []string

	course   course.Course
	byFolder map[string]course.Package
	folders  map[string]string // by import path
	inOrder  []course.Package
	mu       sync.Mutex
	fset     *token.FileSet
	packages map[string]*types.Package
	funcs    map[token.Pos]*declaration // by the position of the name
	helpers  map[string][]*declaration  // unexported functions and methods, by folder and name
}

type declaration struct {
	*ast.FuncDecl
	file   string // its package's folder, and its name
	source string
}

// A File is one source file of a package.
type File struct{ Path, Source string }

// Open returns the library of a course, without the files that are withheld.
func Open(c course.Course, isWithheld func(p course.Package, file string) bool) (*Library, error) {
	packages, err := c.Packages()
	l := &Library{course: c, inOrder: packages, byFolder: map[string]course.Package{}, folders: map[string]string{},
		fset: token.NewFileSet(), packages: map[string]*types.Package{}, funcs: map[token.Pos]*declaration{}, helpers: map[string][]*declaration{}}
	for _, p := range packages {
		for _, file := range p.Files {
			if isWithheld(p, file) {
				l.WithheldFiles, l.WithheldPackages = append(l.WithheldFiles, file), append(l.WithheldPackages, p.Path)
			}
		}
		folder, err := filepath.Rel(c.Dir, p.Dir)
		if err != nil || !p.Own || folder == "." {
			folder = p.Path
		}
		// The source of other modules is not the lecturer's to publish.
		if p.Own || strings.HasPrefix(p.Path, course.LibPath+"/") {
			l.byFolder[folder], l.folders[p.Path] = p, folder
		}
	}
	return l, err
}

// Folder returns the name under which the notes show the package in a directory of the course: its
// path from the top, as "lib/prob". The top package, and those of a lib outside the course, go by their import path.
func (l *Library) Folder(inCourse string) (string, bool) {
	for folder, p := range l.byFolder {
		if p.Dir == filepath.Join(l.course.Dir, inCourse) {
			return folder, true
		}
	}
	return "", false
}

// Files returns the source of a package, without its tests and what is withheld.
func (l *Library) Files(folder string) (files []File) {
	p := l.byFolder[folder]
	for _, name := range p.Files {
		if path.Ext(name) != ".go" || filepath.Dir(name) != p.Dir || slices.Contains(l.WithheldFiles, name) {
			continue
		}
		if source, err := os.ReadFile(name); err == nil { // it has just been read
			files = append(files, File{path.Join(folder, filepath.Base(name)), string(source)})
		}
	}
	return files
}

// iterStub is the one standard package through which lib's own types reach a cell.
const iterStub = `package iter
type Seq[V any] func(yield func(V) bool)
type Seq2[K, V any] func(yield func(K, V) bool)`

type importer func(string) (*types.Package, error)

func (f importer) Import(path string) (*types.Package, error) { return f(path) }

// check ignores errors: without the standard library, which would cost a build, there are many, and
// lib's own names resolve all the same.
func (l *Library) check(path string, files []*ast.File, info *types.Info) *types.Package {
	config := types.Config{Importer: importer(l.load), IgnoreFuncBodies: info == nil, Error: func(error) {}}
	pkg, _ := config.Check(path, l.fset, files, info)
	return pkg
}

func (l *Library) load(importPath string) (*types.Package, error) {
	pkg, seen := l.packages[importPath]
	if !seen {
		l.packages[importPath] = nil // ends a cycle
		var sources []File
		if folder, ok := l.folders[importPath]; importPath == "iter" {
			sources = []File{{"iter.go", iterStub}}
		} else if ok {
			sources = l.Files(folder)
		}
		if len(sources) > 0 {
			pkg = l.check(importPath, l.parse(sources), nil)
			l.packages[importPath] = pkg
		}
	}
	if pkg == nil {
		return nil, errors.New("not in the course")
	}
	return pkg, nil
}

func (l *Library) parse(sources []File) (files []*ast.File) {
	for _, source := range sources {
		file, err := parser.ParseFile(l.fset, source.Path, source.Source, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			continue
		}
		files = append(files, file)
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok {
				start := fn.Pos()
				if fn.Doc != nil {
					start = fn.Doc.Pos()
				}
				d := &declaration{fn, source.Path, source.Source[start-file.FileStart : fn.End()-file.FileStart]}
				l.funcs[fn.Name.Pos()] = d
				if key := path.Dir(source.Path) + "." + fn.Name.Name; !fn.Name.IsExported() {
					l.helpers[key] = append(l.helpers[key], d)
				}
			}
		}
	}
	return files
}
