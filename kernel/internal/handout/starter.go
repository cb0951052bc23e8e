package handout

import (
	"bytes"
	_ "embed"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/tools/txtar"

	"lectern/kernel/internal/atomicfile"
	"lectern/kernel/internal/course"
	"lectern/kernel/internal/notebook"
)

// starter holds the files of a new course. Its notebooks are written as scripts, and converted.
//
//go:embed starter.txtar
var starter []byte

const starterModule = "example.com/course"

var notInModulePath = regexp.MustCompile(`[^a-z0-9-]+`)

// Start writes a small course of the lecturer's own to a folder that has none of its files, and
// returns their names. Without a module path it makes one from the folder's name.
func Start(dir, modulePath string) ([]string, error) {
	if modulePath == "" {
		absolute, err := filepath.Abs(dir)
		if err != nil {
			return nil, err
		}
		// Under a name of its own it cannot clash with the standard library, as "sort" or "crypto" would.
		modulePath = strings.TrimSuffix("course.example/"+strings.Trim(notInModulePath.ReplaceAllString(strings.ToLower(filepath.Base(absolute)), "-"), "-"), "/")
	}
	if err := module.CheckImportPath(modulePath); err != nil {
		return nil, fmt.Errorf("%w; a module path looks like example.edu/graphs", err)
	}
	if strings.HasPrefix(modulePath+"/", course.LibPath+"/") {
		return nil, fmt.Errorf("%s is the path of lectern's own library: choose another", modulePath)
	}
	files := Files{"go.mod": {Data: []byte(strings.Replace(course.GoMod, course.Module, modulePath, 1))}}
	for _, file := range txtar.Parse(bytes.ReplaceAll(starter, []byte(starterModule), []byte(modulePath))).Files {
		if strings.HasSuffix(file.Name, ".ipynb") {
			nb, err := notebook.Parse("starter.nb.go", file.Data)
			if err != nil {
				return nil, err
			}
			if file.Data, err = notebook.Format(file.Name, nb); err != nil {
				return nil, err
			}
		}
		files[file.Name] = File{Data: file.Data}
	}
	// A repository that was made on the web often starts with these.
	for _, name := range []string{"README.md", ".gitignore"} {
		if exists(dir, name) {
			files["lectern-"+strings.TrimPrefix(name, ".")] = files[name]
			delete(files, name)
		}
	}
	for _, name := range files.Names() {
		if exists(dir, name) {
			return nil, fmt.Errorf("%s is there already: choose another folder", filepath.Join(dir, name))
		}
	}
	for name, file := range files {
		if err := atomicfile.Update(filepath.Join(dir, name), file.Data); err != nil {
			return nil, err
		}
	}
	return files.Names(), nil
}
