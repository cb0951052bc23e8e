package show

import (
	"fmt"
	"reflect"
	"strings"

	"lectern/lib/internal/latex"
	"lectern/lib/scene"
)

// Formula typesets LaTeX, written without dollar signs. Each %v in it stands for the next
// value: fractions, vectors, matrices and whatever has a method LaTeX() string are typeset,
// and anything else appears as fmt prints it.
//
//	show.Formula(`P(A) = %v`, p)
func Formula(source string, values ...any) {
	parts := strings.Split(source, "%v")
	if len(parts)-1 != len(values) {
		misuse("Formula", "source has %d places marked %%v, but %d values were given", len(parts)-1, len(values))
	}
	rich, printed := parts[0], make([]string, len(values))
	for i, v := range values {
		typeset, ok := latexOf(v)
		if !ok {
			typeset = latex.Text(printable(text(v)))
		}
		rich += "{" + typeset + "}" + parts[i+1]
		printed[i] = text(v)
	}
	plain := plainFormula(source, printed)
	var c Canvas
	c.Text(0, 0, plain, Plain)
	p := finished("Formula", "", drawing{&c, plain, plain})
	p.alone = map[string]string{mimeLaTeX: "$$" + rich + "$$", mimePlain: captioned("", plain)}
	p.show()
}

// Bundle returns the forms in which a notebook can echo v, keyed by MIME type; "text/plain" is
// what fmt.Println prints, without the final newline. It knows fractions, slices and matrices
// of them, and whatever has a method LaTeX() string, such as distributions. For other values,
// and for those too long to typeset, it returns nil.
func Bundle(v any) map[string]string {
	const longest = 4000
	typeset, ok := latexOf(v)
	if !ok || len(typeset) > longest {
		return nil
	}
	plain := scene.Printer{Most: 100 * longest, Methods: true}.Sprint(reflect.ValueOf(v))
	return map[string]string{mimeLaTeX: `$\displaystyle ` + typeset + "$", mimePlain: plain}
}

func latexOf(v any) (string, bool) {
	if isNilPointer(v) {
		return "", false
	}
	switch v := v.(type) {
	case interface{ LaTeX() string }:
		return v.LaTeX(), true
	case interface{ RatString() string }: // *big.Rat
		top, bottom, isFraction := strings.Cut(v.RatString(), "/")
		if !isFraction {
			return top, true
		}
		digits := strings.TrimPrefix(top, "-")
		return strings.TrimSuffix(top, digits) + `\frac{` + digits + "}{" + bottom + "}", true
	case fmt.Stringer, error:
		return "", false // it has chosen how it is to be read
	}
	r := reflect.ValueOf(v)
	if r.Kind() != reflect.Slice || r.Len() == 0 {
		return "", false
	}
	rows := []reflect.Value{r}
	if r.Type().Elem().Kind() == reflect.Slice {
		rows = nil
		for i := range r.Len() {
			rows = append(rows, r.Index(i))
		}
	}
	lines := make([]string, len(rows))
	for i, row := range rows {
		if row.Len() == 0 || row.Len() != rows[0].Len() || !isScalar(row.Type().Elem()) {
			return "", false
		}
		entries := make([]string, row.Len())
		for j := range entries {
			var ok bool
			if entries[j], ok = latexOf(row.Index(j).Interface()); !ok {
				return "", false
			}
		}
		lines[i] = strings.Join(entries, " & ")
	}
	return `\left[\begin{array}{` + strings.Repeat("c", rows[0].Len()) + "}" +
		strings.Join(lines, ` \\[4pt] `) + `\end{array}\right]`, true
}

// isScalar rules out the element types through which a slice could contain itself.
func isScalar(t reflect.Type) bool {
	return t.Kind() != reflect.Slice && t.Kind() != reflect.Interface
}
