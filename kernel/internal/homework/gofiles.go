package homework

import (
	"go/parser"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/declared"
	"lectern/kernel/internal/notebook"
)

// joinGoFiles makes one notebook of the plain Go files of each folder, as Go makes one package of
// them. Two files that declare a name differently are versions of each other, and are kept apart.
func joinGoFiles(files []candidate) (joined []candidate) {
	var plain []candidate
	declarations, isUsed := map[string]map[string]string{}, map[string]bool{}
	for _, f := range files {
		if !f.IsPlainGo() {
			joined = append(joined, f)
			continue
		}
		plain, declarations[f.Path] = append(plain, f), declarationsIn(f.notebook)
	}
	slices.SortStableFunc(plain, func(a, b candidate) int { return later(b.File, a.File) })
	for _, first := range plain {
		if isUsed[first.Path] {
			continue
		}
		whole, names := first, maps.Clone(declarations[first.Path])
		whole.notebook = first.notebook.Clone()
		for _, f := range plain {
			isBeside := f.Path != first.Path && path.Dir(f.Path) == path.Dir(first.Path)
			if !isBeside || disagree(names, declarations[f.Path]) {
				continue
			}
			maps.Copy(names, declarations[f.Path])
			whole.notebook.Cells = append(whole.notebook.Cells, f.notebook.Cells...)
			whole.joined, whole.Late, isUsed[f.Path] = append(whole.joined, f.Path), whole.Late || f.Late, true
		}
		joined = append(joined, whole)
	}
	return joined
}

func disagree(a, b map[string]string) bool {
	for name, text := range a {
		if other, has := b[name]; has && other != text {
			return true
		}
	}
	return false
}

// declarationsIn returns the text of each declaration by its name. Each file may have a main of its own.
func declarationsIn(nb *notebook.Notebook) map[string]string {
	all := map[string]string{}
	for _, cell := range nb.Cells {
		for _, chunk := range cellsrc.Parse(cell.Source).Chunks {
			// A syntax error leaves what stands before it, and so the name.
			file, _ := parser.ParseFile(token.NewFileSet(), "", "package p;"+chunk.Text, parser.SkipObjectResolution)
			for _, name := range declared.Names(file) {
				all[name] = strings.Join(strings.Fields(chunk.Text), " ")
			}
		}
	}
	delete(all, "main")
	return all
}
