// Package lectern carries the course inside the binary, so that an installed lectern needs no
// checkout.
package lectern

import (
	"embed"
	"io/fs"
	"strings"
)

// Lib holds the folder lib.
//
//go:embed lib
var Lib embed.FS

// Notebooks holds the students' part of the folder notebooks. The patterns are narrow so that
// neither homework/source, with its solutions, nor a stray notebook gets into the binary.
//
//go:embed notebooks/index.md notebooks/*.bib notebooks/[0-9]*.ipynb notebooks/_scripts/*.go notebooks/homework/*.ipynb
//go:embed notebooks/homework/cases
var Notebooks embed.FS

// Planner holds the source of the program that reads cells in a live page, which the user's Go builds.
// It needs no other module: of the package notebook it has only the types.
//
//go:embed kernel/internal/live/planner/*.go kernel/internal/notebook/notebook.go kernel/internal/notebook/output.go
//go:embed kernel/internal/cellpos/*.go kernel/internal/cellsrc/*.go kernel/internal/engine/*.go kernel/internal/pkgindex/*.go
//go:embed kernel/internal/scratch/assist/*.go
//go:embed kernel/internal/scratch/codegen/*.go kernel/internal/scratch/hook/*.go kernel/internal/scratch/protocol/*.go
//go:embed kernel/internal/scratch/effects/*.go kernel/internal/scratch/effects/library.txt kernel/internal/scratch/model/*.go
//go:embed kernel/internal/scratch/replay/*.go kernel/internal/scratch/replay/stage/*.go kernel/internal/scratch/splice/*.go
//go:embed kernel/internal/scratch/typecheck/*.go kernel/internal/scratch/values/*.go kernel/internal/testcell/*.go
//go:embed kernel/internal/scratch/instrument/*.go kernel/internal/scratch/trace/*.go kernel/internal/scratch/tracer/*.go
var Planner embed.FS

// Sources returns by path the files of source that the user's Go is to build for lectern, with lib/scene moved in
// among them. The course has a lib of its own, which may be of another release.
func Sources(source fs.FS, under string) map[string]string {
	const scene = "lib/scene"
	moved := strings.NewReplacer(scene, "kernel/internal/scratch/scene")
	files := map[string]string{}
	add := func(from fs.FS, root, under string) {
		_ = fs.WalkDir(from, root, func(name string, _ fs.DirEntry, _ error) error { // they are embedded, so none fails
			if text, err := fs.ReadFile(from, name); err == nil && !strings.HasSuffix(name, "_test.go") {
				files[moved.Replace(under+name)] = moved.Replace(string(text))
			}
			return nil
		})
	}
	add(source, ".", under)
	add(Lib, scene, "")
	return files
}

// License is the text of the licence.
//
//go:embed LICENSE
var License string
