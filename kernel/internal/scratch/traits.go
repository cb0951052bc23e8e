package scratch

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strconv"
	"strings"

	"lectern/kernel/internal/pkgindex"
	"lectern/kernel/internal/scratch/effects"
)

// A packageSurvey is what the source of a package, and of all that it imports from outside the standard
// library, shows of what its functions may do. It goes by names alone, and so errs towards more.
type packageSurvey struct {
	all    effects.Traits            // of every function
	traits map[string]effects.Traits // of the functions and methods with each name
	users  map[string][]string       // those that mention each name
}

// Survey matters only to a replay, which would otherwise have to refuse all that a course's own package makes.
func (p packages) Survey(object types.Object) effects.Traits {
	path := object.Pkg().Path()
	if p.NoPlugins == "" || p.Programs.IsStandard(path) {
		return effects.Anything
	}
	if p.surveys[path] == nil {
		p.surveys[path] = p.survey(path)
	}
	traits := p.surveys[path].all | p.surveys[path].traits[object.Name()]
	if traits&effects.Chance != 0 { // a replay repeats only the cells' own
		traits |= effects.Unsure
	}
	return traits
}

func (p packages) survey(path string) *packageSurvey {
	listing, err := p.Programs.Run(p.ctx, nil, "list", "-deps", "-f",
		`{{if not .Standard}}{{range .GoFiles}}{{$.ImportPath}} {{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`, "--", path)
	s := &packageSurvey{traits: map[string]effects.Traits{}, users: map[string][]string{}}
	if err != nil {
		s.all = effects.Anything
	}
	for line := range strings.Lines(string(listing)) {
		owner, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		if _, known := effects.Known(owner); known || strings.HasPrefix(owner, "lectern/lib/int") {
			continue
		}
		if file, err := parser.ParseFile(token.NewFileSet(), filepath.Clean(name), nil, parser.SkipObjectResolution); err == nil {
			s.read(file, p.Programs.IsStandard)
		}
	}
	for name, traits := range s.traits {
		s.spread(s.users[name], traits)
	}
	return s
}

func (s *packageSurvey) spread(names []string, traits effects.Traits) {
	for _, name := range names {
		if s.traits[name]&traits != traits {
			s.traits[name] |= traits
			s.spread(s.users[name], traits)
		}
	}
}

// read notes who names whom in a file, and what each function uses of the standard library.
func (s *packageSurvey) read(file *ast.File, isStandard func(path string) bool) {
	imports := map[string]string{}
	for _, spec := range file.Imports {
		path, _ := strconv.Unquote(spec.Path.Value) // it has been parsed
		if spec.Name != nil {
			imports[spec.Name.Name] = path
		} else {
			imports[pkgindex.GuessName(path)] = path
		}
	}
	for _, decl := range file.Decls {
		function, ok := decl.(*ast.FuncDecl)
		if !ok {
			if hasState(decl.(*ast.GenDecl)) {
				s.all |= effects.Process | effects.Lasting
			}
			continue
		}
		name := function.Name.Name
		for n := range ast.Preorder(function) {
			switch n := n.(type) {
			case *ast.GoStmt, *ast.SelectStmt:
				s.traits[name] |= effects.Process | effects.Racy
			case *ast.Ident:
				s.users[n.Name] = append(s.users[n.Name], name)
			case *ast.SelectorExpr:
				if x, ok := n.X.(*ast.Ident); ok && isStandard(imports[x.Name]) {
					traits, _ := effects.Known(imports[x.Name] + "." + n.Sel.Name)
					s.traits[name] |= traits
				}
			}
		}
	}
}

// hasState reports whether a declaration is of variables, other than errors and blanks.
func hasState(group *ast.GenDecl) bool {
	for _, spec := range group.Specs {
		if values, ok := spec.(*ast.ValueSpec); ok && group.Tok == token.VAR {
			for _, name := range values.Names {
				if name.Name != "_" && !strings.HasPrefix(strings.ToLower(name.Name), "err") {
					return true
				}
			}
		}
	}
	return false
}
