// Package solutions finds the solutions of a chapter's exercises, and takes them out.
package solutions

import (
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"lectern/kernel/internal/lang"
	"lectern/kernel/internal/markdown"
	"lectern/kernel/internal/notebook"
)

// Tag marks a whole cell as a solution.
const Tag = "solution"

// IsDetails reports whether a <details> with the given class and summary is a solution.
func IsDetails(class, summary string, l lang.Language) bool {
	summary = strings.Trim(strings.ToLower(summary), " \t\n.:*")
	return slices.Contains(strings.Fields(strings.ToLower(class)), Tag) || summary == Tag || summary == strings.ToLower(l.T("Solution"))
}

// Remove takes out of a notebook its solutions, and the pictures and footnotes that only
// they use. A cell that is all solution gets the tag remove-cell.
func Remove(nb *notebook.Notebook, l lang.Language) error {
	var errs []error
	var before, after strings.Builder
	for i, cell := range nb.Cells {
		before.WriteString(cell.Source + "\n")
		source, err := cell.Source, error(nil)
		if cell.Type == notebook.Markdown && !cell.Tagged(Tag) {
			source, err = withoutDetails(withoutQuotes(withoutReasons(source)), l)
		}
		if err != nil {
			errs = append(errs, &notebook.CellError{Path: nb.Path, Cell: i + 1, Err: err})
		}
		if cell.Tagged(Tag) || source != cell.Source && strings.TrimSpace(source) == "" {
			cell.Metadata = notebook.Metadata{"tags": json.RawMessage(`["remove-cell"]`)}
			continue
		}
		if source != cell.Source {
			maps.DeleteFunc(cell.Attachments, func(name string, _ notebook.Bundle) bool {
				return !strings.Contains(source, "attachment:"+name) && !strings.Contains(source, "attachment:"+url.PathEscape(name))
			})
		}
		cell.Source = source
		after.WriteString(source + "\n")
	}
	for _, cell := range nb.Cells {
		cell.Source = markdown.FootnoteDefinition.ReplaceAllStringFunc(cell.Source, func(definition string) string {
			mark := definition[:strings.Index(definition, "]")+1]
			if cell.Type == notebook.Markdown && strings.Count(after.String(), mark) == 1 && strings.Count(before.String(), mark) > 1 {
				return ""
			}
			return definition
		})
	}
	return errors.Join(errs...)
}

var (
	questionKey = regexp.MustCompile(`(?is)<details\b[^<>]*\bclass\s*=\s*["']?check\b.*?</details>`)
	// rightAnswer matches an item of a list up to the next, and captures the answer that starts it.
	rightAnswer = regexp.MustCompile("(?ms)^( *[-*+] +\\[[xX]\\] *`[^`]*`).*?(\n *[-*+] +\\[ \\]|\\s*</details>)")
)

// withoutReasons drops what explains the right answer of a question. The page needs the rest of its key.
func withoutReasons(source string) string {
	return markdown.ReplaceInProse(source, questionKey, func(key string, _ int) string {
		return rightAnswer.ReplaceAllString(key, "$1$2")
	})
}

var solutionQuote = regexp.MustCompile(`(?i)^\[!solution\]`)

// withoutQuotes drops each "> [!SOLUTION]". The parser says where it ends, since its later lines need no ">".
func withoutQuotes(source string) string {
	if !strings.Contains(source, "[!") {
		return source
	}
	var kept strings.Builder
	done := 0
	document := goldmark.DefaultParser().Parse(text.NewReader([]byte(source)))
	_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		first := n.FirstChild()
		if !entering || n.Kind() != ast.KindBlockquote || first == nil || first.Lines().Len() == 0 ||
			!solutionQuote.MatchString(source[first.Lines().At(0).Start:]) {
			return ast.WalkContinue, nil
		}
		start := first.Lines().At(0).Start
		lineStart := strings.LastIndexByte(source[:start], '\n') + 1
		kept.WriteString(source[done:max(done, lineStart)])
		done = endOfQuote(source, n, strings.Count(source[lineStart:start], ">"))
		return ast.WalkSkipChildren, nil
	})
	return kept.String() + source[done:]
}

// endOfQuote returns the end of a quotation's last line of text, or of the marked lines after it, such as a fence.
func endOfQuote(source string, quote ast.Node, depth int) (end int) {
	_ = ast.Walk(quote, func(n ast.Node, _ bool) (ast.WalkStatus, error) {
		if n.Type() == ast.TypeBlock && n.Lines().Len() > 0 {
			end = max(end, n.Lines().At(n.Lines().Len()-1).Start)
		}
		return ast.WalkContinue, nil
	})
	isLast := true
	for line := range strings.Lines(source[end:]) {
		if marks := line[:len(line)-len(strings.TrimLeft(line, " \t>"))]; !isLast && strings.Count(marks, ">") < depth {
			break
		}
		end, isLast = end+len(line), false
	}
	return end
}

var (
	detailsTag = regexp.MustCompile(`(?i)<(/?)details\b([^<>]*)>`)
	class      = regexp.MustCompile(`(?i)\bclass\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))`)
	summary    = regexp.MustCompile(`(?is)^[\s>]*<summary[^<>]*>(.*?)</summary>`)
	anyTag     = regexp.MustCompile(`<[^<>]*>`)
)

func withoutDetails(source string, l lang.Language) (string, error) {
	submatches := func(pattern *regexp.Regexp, text string) string {
		if m := pattern.FindStringSubmatch(text); m != nil {
			return strings.Join(m[1:], "")
		}
		return ""
	}
	var kept strings.Builder
	done, depth := 0, 0
	for _, m := range markdown.FindInProse(source, detailsTag) {
		switch closes := m[3] > m[2]; {
		case depth > 0 && closes:
			depth, done = depth-1, m[1]
		case depth > 0:
			depth++
		case !closes && IsDetails(submatches(class, source[m[4]:m[5]]), anyTag.ReplaceAllString(submatches(summary, source[m[1]:]), ""), l):
			kept.WriteString(source[done:m[0]])
			depth = 1
		}
	}
	if depth > 0 {
		return "", errors.New("a solution's <details> is not closed in this cell, so its end is unknown; close it, and tag any further cells solution")
	}
	return kept.String() + source[done:], nil
}
