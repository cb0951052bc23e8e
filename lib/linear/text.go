package linear

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"lectern/lib/frac"
	"lectern/lib/internal/latex"
)

// Parse reads a matrix such as "1/2 0; 1/2 1". Semicolons or line breaks end rows, and spaces
// or commas separate entries. Errors count rows from 1, as one reads them.
func Parse(s string) (Matrix, error) {
	var m Matrix
	for line := range strings.FieldsFuncSeq(s, func(r rune) bool { return r == ';' || r == '\n' || r == '\r' }) {
		var row Vector
		for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
			x, err := frac.Parse(word)
			if err != nil {
				return nil, fmt.Errorf("row %d: %w", len(m)+1, err)
			}
			row = append(row, x)
		}
		if row == nil {
			continue
		}
		if m != nil && len(row) != len(m[0]) {
			return nil, fmt.Errorf("row %d has %d entries but row 1 has %d", len(m)+1, len(row), len(m[0]))
		}
		m = append(m, row)
	}
	if m == nil {
		return nil, errors.New("the matrix has no entries")
	}
	return m, nil
}

// MustParse is [Parse] for text that is known to be right: it panics on an error.
func MustParse(s string) Matrix {
	m, err := Parse(s)
	if err != nil {
		panic("linear.MustParse: " + err.Error())
	}
	return m
}

// String returns m with a line for each row and its columns aligned. [Parse] reads it back.
func (m Matrix) String() string { return m.aligned(-1) }

// GoString returns the Go source that makes m, which is how %#v and a failed check show it.
func (m Matrix) GoString() string {
	if len(m) == 0 {
		return "linear.Matrix{}"
	}
	rows := strings.ReplaceAll(m.String(), "\n", "; ")
	return fmt.Sprintf("linear.MustParse(%q)", strings.Join(strings.Fields(rows), " "))
}

// LaTeX returns m in square brackets.
func (m Matrix) LaTeX() string { return m.typeset(-1) }

// aligned puts a bar before the given column, if there is such a column.
func (m Matrix) aligned(bar int) string {
	widths := map[int]int{}
	for _, row := range m {
		for j, x := range row {
			widths[j] = max(widths[j], len(x.String()))
		}
	}
	lines := make([]string, len(m))
	for i, row := range m {
		var words []string
		for j, x := range row {
			if j == bar {
				words = append(words, "|")
			}
			words = append(words, fmt.Sprintf("%*v", widths[j], x))
		}
		lines[i] = strings.Join(words, " ")
	}
	return strings.Join(lines, "\n")
}

func (m Matrix) typeset(bar int) string {
	columns, gap := 1, ` \\ `
	lines := make([]string, len(m))
	for i, row := range m {
		words := make([]string, len(row))
		for j, x := range row {
			words[j] = x.LaTeX()
			if strings.Contains(words[j], "frac") {
				gap = ` \\[4pt] ` // or fractions in neighbouring rows touch
			}
		}
		columns, lines[i] = max(columns, len(row)), strings.Join(words, " & ")
	}
	format := strings.Repeat("r", columns)
	if bar >= 0 {
		format = format[:bar] + "|" + format[bar:]
	}
	return `\left[\begin{array}{` + format + "}" + strings.Join(lines, gap) + `\end{array}\right]`
}

// String returns the operation, and under it the matrix with a bar before the right-hand side.
func (s Step) String() string { return s.Operation + "\n" + s.Matrix.aligned(s.bar()) }

// LaTeX returns the matrix with a bar before the right-hand side, and the operation beside it.
func (s Step) LaTeX() string {
	return s.Matrix.typeset(s.bar()) + ` \quad ` + operators.Replace(latex.Text(s.Operation))
}

// operators takes the signs of an operation out of \text, to be set as mathematics.
var operators = strings.NewReplacer(" ← ", `}\leftarrow\text{`, " ↔ ", `}\leftrightarrow\text{`,
	" + ", `}+\text{`, " − ", `}-\text{`, " · ", `}\cdot\text{`, "-", `}{-}\text{`)

func (s Step) bar() int { return s.Matrix.columns("Step") - 1 }

// String says in one line what the solutions are.
func (s Solution) String() string {
	if s.X == nil {
		return "no solution"
	}
	if len(s.Directions) == 0 {
		return fmt.Sprint("one solution: ", s.X)
	}
	text := fmt.Sprint("infinitely many solutions: ", s.X)
	for i, d := range s.Directions {
		parameter := "t"
		if len(s.Directions) > 1 {
			parameter = fmt.Sprint("t", i+1)
		}
		text += fmt.Sprintf(" + %s·%v", parameter, d)
	}
	return text
}
