package private

import (
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"lectern/kernel/internal/markdown"
	"lectern/kernel/internal/testcell"
)

var (
	// linked has an address in one of its groups: in Markdown, as a link's definition, or in HTML.
	linked = regexp.MustCompile(`(?:\]\(|\]:)\s*(?:<([^>\n]+)>|((?:[^\s()]|\([^\s()]*\))+))|` +
		`(?:src|href)\s*=\s*(?:"([^"]+)"|'([^']+)'|([^\s>]+))|(?s:<!--.*?-->)`)
	cited = regexp.MustCompile(`@([\pL\pN_]+(?:[:./+-][\pL\pN_]+)*)`)
	// literal has a string of code in one of its groups. It passes over comments.
	literal = regexp.MustCompile(`"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'|` + "`([^`]*)`" + `|//.*|(?s:/\*.*?\*/)`)
	// command has the paths of a shell line or cell, a magic, a homework's FILES line or an embedding.
	command      = regexp.MustCompile(`(?m)^\s*(?:(?://gonb:)?[!%]|//\s*FILES:|//go:embed )(%(?:bash|sh)\b(?s:.*)|.*)`)
	word         = regexp.MustCompile(`"([^"]*)"|'([^']*)'|(?:all:)?([^\s"'<>|;,&=()]+)`)
	joined       = regexp.MustCompile(`\b(?:file)?path\.Join\((?:\s*"[^"\n]*"\s*,?)+\)?`)
	wildcardName = regexp.MustCompile(`\*.*\.\w+$|\w/\*$`)
	// lister has the argument of a call that lists files, if that is a string, or else the variable's name.
	lister = regexp.MustCompile(`\b(?:Glob|ReadDir|Walk|WalkDir|DirFS)\(\s*(?:"([^"\n]*)"\s*[,)]|(\w+)\s*[,)])`)
)

// submatches returns the one group that is set in each match.
func submatches(pattern *regexp.Regexp, text string) (found []string) {
	for _, m := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, strings.Join(m[1:], ""))
	}
	return found
}

// linksIn returns the addresses of the links and images in prose.
func linksIn(prose string) (paths []string) {
	for _, m := range markdown.FindInProse(prose, linked) {
		address := html.UnescapeString(submatches(linked, prose[m[0]:m[1]])[0])
		address = address[:strings.IndexAny(address+"#", "#?")]
		if plain, err := url.PathUnescape(address); err == nil {
			address = plain
		}
		paths = append(paths, address)
	}
	return paths
}

// mentions are what code says of files.
type mentions struct {
	texts []string // its strings, and the words of its commands
	globs []string // the patterns that it lists or embeds
}

// mentionsIn reads a cell or a Go file. A folder may be named in a variable that is set anywhere in the whole.
func mentionsIn(code, whole string) (m mentions) {
	code = joinPaths(code)
	m.texts = submatches(literal, command.ReplaceAllString(code, ""))
	for _, line := range command.FindAllStringSubmatch(code, -1) {
		for _, text := range submatches(word, line[1]) {
			m.texts = append(m.texts, text)
			if strings.Contains(line[0], "//go:embed") || wildcardName.MatchString(text) {
				m.globs = append(m.globs, text)
			}
		}
	}
	for _, pattern := range testcell.OpenCases(code) {
		m.globs = append(m.globs, testcell.FilesOf(pattern)...)
	}
	for _, call := range lister.FindAllStringSubmatch(code, -1) {
		patterns := []string{call[1]}
		if call[2] != "" {
			patterns = submatches(regexp.MustCompile(`(?m)\b`+call[2]+` *:?= *"([^"\n]*)"\s*$`), joinPaths(whole))
		}
		m.globs = append(m.globs, patterns...)
	}
	return m
}

// joinPaths turns filepath.Join("..", "data", name) into "../data/" + name), and a join of strings alone into one.
func joinPaths(code string) string {
	if !strings.Contains(code, "path.Join(") { // which is far quicker than the pattern
		return code
	}
	return joined.ReplaceAllStringFunc(code, func(call string) string {
		path := `"` + strings.Join(submatches(literal, call), "/")
		if strings.HasSuffix(call, ")") {
			return path + `"`
		}
		return path + `/" + `
	})
}

var likeAPath = regexp.MustCompile(`^[^\n<>]*(?:\w/[^\n<>]*|\.\w+)$`)

// paths returns the texts that look like paths. The many other strings of a package would name files by chance.
func (m mentions) paths() []string {
	return slices.DeleteFunc(m.texts, func(text string) bool { return !likeAPath.MatchString(text) })
}

// linesWithNames drops the lines of a Go file that cannot name another, which are most, for speed.
func linesWithNames(source string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(source, "\n"), func(line string) bool {
		return !strings.ContainsAny(line, "\"`") && !strings.Contains(line, "go:embed") && !strings.Contains(line, "Dir(")
	}), "\n")
}
