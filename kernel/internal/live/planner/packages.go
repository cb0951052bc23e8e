//go:build wasip1

package main

import (
	"encoding/json"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"strings"

	"lectern/kernel/internal/pkgindex"
)

// packages are those of the site, whose types are in /types.
type packages struct {
	importer types.Importer
	index    *pkgindex.Index
	names    []string // of those that the page has
}

func openPackages() *packages {
	var listed []pkgindex.Package
	check(json.Unmarshal(must(os.ReadFile("/index.json")), &listed))
	open := func(path string) (io.ReadCloser, error) { return os.Open(typesOf(path)) }
	p := &packages{importer: importer.ForCompiler(token.NewFileSet(), "gc", open), index: pkgindex.New(listed, nil)}
	for _, entry := range listed {
		if exists(typesOf(entry.Path)) {
			p.names = append(p.names, entry.Name)
		}
	}
	return p
}

func typesOf(path string) string { return "/types/" + path + ".a" }

func (p *packages) Import(path string) (*types.Package, error) {
	isOpen := p.index.Name(path) != "" || strings.HasPrefix(path, "lectern/kernel/")
	if path != "unsafe" && !(isOpen && exists(typesOf(path))) {
		return nil, fmt.Errorf("the page does not have the package %s; download the notebook and run it with lectern", path)
	}
	return p.importer.Import(path)
}

func (p *packages) Index() *pkgindex.Index { return p.index }

func (p *packages) HookPath() string { return "lectern/kernel/internal/scratch/hook" }

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}
