package compose

import (
	"go/ast"
	"go/parser"
	"regexp"
	"slices"
	"strings"

	"lectern/kernel/internal/cellsrc"
	"lectern/kernel/internal/scratch/splice"
	"lectern/kernel/internal/testcell"
)

// A test says more than whether it panics: it may complain on standard error, give points for each
// of its parts, or end with a value. The source's code is changed here to tell the harness those
// things. The student's code never is, so their own logging costs nothing.

const (
	checkPackage = "lectern/lib/check"
	harnessMark  = mark + mark + mark
)

// loggers has, for each package that logs to standard error, the file that declares its stand-in.
// A program gets the file only if it needs it, since every import slows the linker.
var loggers = map[string]string{
	"log":      `package main; import logǂǂ "log"; var logǂǂǂ = logǂǂ.New(reportǂǂǂ, "", 0)`,
	"log/slog": `package main; import slogǂǂ "log/slog"; var slogǂǂǂ = slogǂǂ.New(slogǂǂ.NewTextHandler(reportǂǂǂ, nil))`,
}

var assignsStderr = regexp.MustCompile(`\.Stderr\s*(?:,[\w\s.,]*)?=[^=]`)

// standIn returns the harness's name for the x of x.Selector, or for a built-in, or "" if the
// declaration is to have the real one. logger is the key in loggers that the name needs, if any.
func standIn(d *decl, r ref, name, path string) (replacement, logger string) {
	switch selected := path + "." + r.selector; {
	case d.student:
	case path == "" && r.role == plain && name == r.name && (name == "print" || name == "println"):
		return name + harnessMark + mark, ""
	case selected == checkPackage+".Worth":
		return "hooks" + harnessMark, ""
	case selected == "os.Stderr" && !assignsStderr.MatchString(d.text): // or it captures the student's
		return "hooks" + harnessMark, ""
	case testcell.Logs.MatchString(selected):
		return path[strings.LastIndex(path, "/")+1:] + harnessMark, path
	}
	return "", ""
}

// A call is a statement x.F(first, …), by its offsets.
type call struct{ firstStart, firstEnd, end int }

// noteCalls finds the calls among statements, by the x of each.
func noteCalls(statements []ast.Stmt, calls map[*ast.Ident]call) {
	for _, statement := range statements {
		if statement, ok := statement.(*ast.ExprStmt); ok {
			if c, ok := statement.X.(*ast.CallExpr); ok && len(c.Args) > 1 {
				if selector, ok := c.Fun.(*ast.SelectorExpr); ok {
					if x, ok := selector.X.(*ast.Ident); ok {
						calls[x] = call{offset(c.Args[0].Pos()), offset(c.Args[0].End()), offset(c.End())}
					}
				}
			}
		}
	}
}

// announce makes a check tell its name before its other arguments, which call the answer, are computed.
func announce(edits *splice.Edits, d *decl, r ref, path string) {
	if !d.student && path == checkPackage && r.call.end != 0 &&
		slices.Contains([]string{"Equal", "Near", "Panics", "Against"}, r.selector) {
		edits.Append(r.call.end, ";endCheck"+harnessMark+"()")
		edits.Wrap(r.call.firstStart, r.call.firstEnd, "beginCheck"+harnessMark+"(", ")")
	}
}

const valueCall = "value" + harnessMark

// showsNothing matches the calls whose value the kernel does not show, and the commonest that have none.
var showsNothing = regexp.MustCompile(`^(?:check\.|fmt\.F?[Pp]rint|log\.|(?:panic|print|println)\()`)

// withValue returns a test's last statement, made to report its value if the kernel would show one.
// rest is the cell below it.
func withValue(chunk cellsrc.Chunk, rest string) string {
	expression, err := parser.ParseExpr(chunk.Text)
	if err != nil || showsNothing.MatchString(chunk.Text) {
		return chunk.Text
	}
	end, unshow := int(expression.End())-1, ""
	if strings.HasPrefix(strings.TrimLeft(chunk.Text[end:]+rest, " \t"), ";") {
		unshow = ";tell" + harnessMark + `("value", "")` // Go demands that a value such as "n / 2" is used
	}
	return valueCall + "(" + chunk.Text[:end] + ")" + unshow + chunk.Text[end:]
}

// dropValue makes a test's last call a plain statement if the compiler says that it returns nothing,
// which cannot be known from the syntax. It reports whether it did.
func (t *Test) dropValue(errors []lineError) bool {
	at := strings.LastIndex(t.body.text, valueCall+"(")
	if at < 0 || !slices.ContainsFunc(errors, func(e lineError) bool {
		return e.line == t.body.lineAt(at) && strings.Contains(e.message, "(no value) used as value")
	}) {
		return false
	}
	body, _ := new(code).parse(t.index, t.body.line, t.body.text[:at]+t.body.text[at+len(valueCall):])
	t.body.text, t.body.uses = body.text, body.uses
	return true
}
