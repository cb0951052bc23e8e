package site

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"html/template"
	"path"
	"slices"
	"strings"

	"lectern/kernel/internal/markdown/highlight"
	"lectern/kernel/internal/site/theme"
)

// addListing adds the page that shows the whole source of a package, and lets the search find its exported names.
func (b *book) addListing(name string, p libPackage) {
	if slices.ContainsFunc(b.Pages, func(page *theme.Page) bool { return page.File == name }) {
		b.errs = append(b.errs,
			fmt.Errorf("%s would be both a chapter and the source of %s; rename the notebook", name, p.folder))
	}
	page := &theme.Page{File: name, Title: p.folder, Language: b.Language}
	var body strings.Builder
	body.WriteString("<h1>" + highlight.Escape(p.folder) + "</h1>")
	for _, file := range b.libraries[p.course].Files(p.folder) {
		p.root.out[file.Path] = true
		id := template.HTMLEscapeString(path.Base(file.Path))
		fmt.Fprintf(&body, `<h2 id="%s">%[1]s</h2><div class="code"><pre><code>`, id)
		source, done := highlight.Reflow(strings.TrimSpace(file.Source)), 0
		for _, d := range declarations(source) {
			fmt.Fprintf(&body, `%s<span id="%s">%s</span>`, highlight.Go(source[done:d.start]), d.names[0], highlight.Go(source[d.start:d.end]))
			b.index = append(b.index, searchEntry{b.href(name, "", d.names[0]), p.folder, strings.Join(d.names, ", "), d.comment})
			done = d.end
		}
		body.WriteString(highlight.Go(source[done:]) + "</code></pre></div>")
		page.Sections = append(page.Sections, theme.Section{ID: path.Base(file.Path), Title: template.HTML(id)})
	}
	page.Body = template.HTML(body.String())
	b.Listings = append(b.Listings, page)
}

// A declaration is a stretch of a file, with its comment, that declares exported names such as markov.Chain.After.
type declaration struct {
	start, end int
	names      []string
	comment    string
}

func declarations(source string) (found []declaration) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	for _, decl := range file.Decls {
		var comment *ast.CommentGroup
		var names []*ast.Ident
		prefix := file.Name.Name + "."
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if comment, names = decl.Doc, []*ast.Ident{decl.Name}; decl.Recv.NumFields() > 0 {
				prefix += firstName(decl.Recv.List[0].Type) + "."
			}
		case *ast.GenDecl:
			comment = decl.Doc
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					names = append(names, spec.Name)
				case *ast.ValueSpec:
					names = append(names, spec.Names...)
				}
			}
		}
		d := declaration{start: int(decl.Pos() - file.FileStart), end: int(decl.End() - file.FileStart), comment: strings.Join(strings.Fields(comment.Text()), " ")}
		if comment != nil {
			d.start = int(comment.Pos() - file.FileStart)
		}
		for _, name := range names {
			if full := prefix + name.Name; name.IsExported() && ast.IsExported(full[len(file.Name.Name)+1:]) {
				d.names = append(d.names, full)
			}
		}
		if d.names != nil {
			found = append(found, d)
		}
	}
	return found
}

// firstName is Chain in *Chain[T].
func firstName(receiver ast.Expr) string {
	for n := range ast.Preorder(receiver) {
		if name, ok := n.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}
