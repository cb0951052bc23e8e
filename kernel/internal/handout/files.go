// Package handout gets a course from its lecturer to a student: it packs what students may have,
// fetches that, and keeps a student's copy up to date.
package handout

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"lectern/kernel/internal/private"
	"lectern/kernel/internal/zipfile"
)

// The limits of a course that is handed out.
const (
	largestCourse = 500 << 20
	mostFiles     = 20_000
)

var errTooLarge = fmt.Errorf("a course that is handed out can have %d files and %d MB", mostFiles, largestCourse>>20)

// ZipName is the name of the course's download, at the top of the notes.
const ZipName = "course.zip"

// packedMark is the comment of an archive that Zip wrote, from which nothing more need be withheld.
const packedMark = "A course, packed by lectern"

// A File is one file of a course.
type File struct {
	Data       []byte
	Executable bool
}

// Files are a course, by paths with slashes.
type Files map[string]File

// Names returns the paths in order.
func (f Files) Names() []string { return slices.Sorted(maps.Keys(f)) }

func (f File) mode() fs.FileMode {
	if f.Executable {
		return 0o777
	}
	return 0o666
}

// Zip returns an archive with the files in one folder. The same files always give the same bytes.
func (p Packed) Zip(folder string) ([]byte, error) {
	archive := zipfile.New(packedMark)
	if len(p.Unlisted) > 0 {
		archive.Add(folder+"/"+unlistedFile, []byte(strings.Join(p.Unlisted, "\n")), 0o644)
	}
	for _, name := range p.Files.Names() {
		archive.Add(folder+"/"+name, p.Files[name].Data, p.Files[name].mode()&^0o022)
	}
	return archive.Bytes(), nil
}

// unzip returns the students' part of an archive. If all of it is in one folder, that is the course.
func unzip(data []byte) (Packed, error) {
	archive, err := openZip(data)
	if err != nil {
		return Packed{}, err
	}
	var tree fs.FS = archive
	top, _ := fs.ReadDir(archive, ".")
	top = slices.DeleteFunc(top, func(e fs.DirEntry) bool { return private.IsHidden(e.Name()) })
	if len(top) == 1 && top[0].IsDir() {
		if tree, err = fs.Sub(archive, top[0].Name()); err != nil {
			return Packed{}, err
		}
	}
	if archive.Comment == packedMark {
		return unpack(tree)
	}
	return packTree(tree)
}

// openZip goes by the sizes that the archive states, since package zip reads no more than those.
func openZip(data []byte) (*zip.Reader, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fmt.Errorf("it is no zip archive, or is cut off: %w", err)
	}
	var size uint64
	for _, entry := range archive.File {
		if name := strings.TrimSuffix(entry.Name, "/"); !fs.ValidPath(name) || strings.Contains(name, `\`) {
			return nil, fmt.Errorf("the archive holds %.200q, which is no path inside a course", entry.Name)
		}
		if size += min(entry.UncompressedSize64, largestCourse+1); size > largestCourse || len(archive.File) > 2*mostFiles {
			return nil, errTooLarge
		}
	}
	return archive, nil
}

// readAll returns the ordinary files of a tree, but for hidden ones.
func readAll(tree fs.FS) (Files, error) {
	files := Files{}
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case private.IsHidden(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case !private.IsHidden(entry.Name()) && entry.Type().IsRegular():
			files[name], err = readFile(tree, name)
		}
		return err
	})
	return files, err
}

func readFile(tree fs.FS, name string) (File, error) {
	info, err := fs.Stat(tree, name)
	if err != nil {
		return File{}, err
	}
	data, err := fs.ReadFile(tree, name)
	return File{data, info.Mode()&0o100 != 0}, err
}
