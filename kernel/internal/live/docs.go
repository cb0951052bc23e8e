package live

import (
	"encoding/json"
	"go/ast"
	"go/build"
	"go/doc"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"lectern/kernel/internal/pkgindex"
)

// addDocs adds the first paragraph of the documentation of a package, under "", and of each name in it.
// It reads only the files that are compiled for the page. What it cannot read just has no documentation.
func (d disk) addDocs(p pkgindex.Package) {
	platform := build.Default
	platform.GOOS, platform.GOARCH, platform.CgoEnabled = "wasip1", "wasm", false
	listing, _ := platform.ImportDir(p.Dir, 0)
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range listing.GoFiles {
		file, err := parser.ParseFile(positions, filepath.Join(p.Dir, name), nil, parser.ParseComments)
		if err == nil {
			files = append(files, file)
		}
	}
	var mode doc.Mode
	if p.Path == "builtin" {
		mode = doc.AllDecls
	}
	documented, err := doc.NewFromFiles(positions, files, p.Path, mode)
	if err != nil {
		return
	}
	texts := map[string]string{"": firstParagraph(documented.Doc)}
	add := func(prefix string, funcs []*doc.Func, groups ...[]*doc.Value) {
		for _, f := range funcs {
			texts[prefix+f.Name] = firstParagraph(f.Doc)
		}
		for _, group := range slices.Concat(groups...) {
			for _, name := range group.Names {
				texts[name] = firstParagraph(group.Doc)
			}
		}
	}
	add("", documented.Funcs, documented.Consts, documented.Vars)
	for _, t := range documented.Types {
		texts[t.Name] = firstParagraph(t.Doc)
		add("", t.Funcs, t.Consts, t.Vars)
		add(t.Name+".", t.Methods)
	}
	d["/docs/"+p.Path+".json"], _ = json.Marshal(texts) // strings always encode
}

func firstParagraph(text string) string {
	const mostWords = 70
	paragraph, _, _ := strings.Cut(text, "\n\n")
	words := strings.Fields(paragraph)
	if len(words) > mostWords {
		words = append(words[:mostWords], "…")
	}
	return strings.Join(words, " ")
}
