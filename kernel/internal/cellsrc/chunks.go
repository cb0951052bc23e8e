package cellsrc

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"regexp"
	"strings"
	"unicode/utf8"
)

// Kind says what a chunk is.
type Kind int

// The kinds of chunk.
const (
	Statement Kind = iota // or an expression
	Package
	Import
	Const
	Type
	Var
	Func // or a method
)

// A Chunk is one top-level declaration or statement, without the comments around it.
type Chunk struct {
	Kind   Kind
	Text   string
	Offset int    // of its first byte in Cell.Go
	Line   int    // from 1
	Name   string // of a function that is not a method
}

// IsMain reports whether the chunk declares func main.
func (c Chunk) IsMain() bool { return c.Kind == Func && c.Name == "main" }

// Parses reports whether a declaration or statement is free of syntax errors.
func (c Chunk) Parses() bool {
	text := c.Text
	if c.Kind == Statement {
		text = "func _() {" + text + "\n}"
	}
	_, err := parser.ParseFile(token.NewFileSet(), "", "package p\n"+text, parser.SkipObjectResolution)
	return err == nil
}

// IsInit reports whether GoNB runs a function of that name at the start of every program.
func IsInit(name string) bool { return name == "init" || strings.HasPrefix(name, "init_") }

type lexeme struct {
	kind   token.Token
	text   string
	offset int
}

func scan(source string) []lexeme {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(source))
	s.Init(file, []byte(source), nil, 0)
	var lexemes []lexeme
	for {
		pos, kind, text := s.Scan()
		if kind == token.EOF {
			return lexemes
		}
		lexemes = append(lexemes, lexeme{kind, text, file.Offset(pos)})
	}
}

func nesting(kind token.Token) int {
	switch kind {
	case token.LPAREN, token.LBRACE, token.LBRACK:
		return 1
	case token.RPAREN, token.RBRACE, token.RBRACK:
		return -1
	}
	return 0
}

func split(source string) []Chunk {
	var chunks []Chunk
	line, counted := 1, 0
	for rest := scan(source); len(rest) > 0; {
		n := statementLength(rest)
		if n > 0 {
			start, end := rest[0].offset, len(source)
			if n < len(rest) {
				end = endOf(source, rest[n-1])
			}
			line, counted = line+strings.Count(source[counted:start], "\n"), start
			kind, name := classify(rest[:n])
			chunks = append(chunks, Chunk{Kind: kind, Name: name, Text: source[start:end], Offset: start, Line: line})
		}
		rest = rest[min(n+1, len(rest)):]
	}
	return chunks
}

func endOf(source string, last lexeme) int {
	switch {
	case last.kind == token.STRING && source[last.offset] == '`': // its text has lost any carriage returns
		if n := strings.IndexByte(source[last.offset+1:], '`'); n >= 0 {
			return last.offset + n + 2
		}
		return len(source)
	case last.kind == token.ILLEGAL: // a byte that is not UTF-8 has the longer U+FFFD as its text
		_, size := utf8.DecodeRuneInString(source[last.offset:])
		return last.offset + size
	case last.text == "":
		return min(last.offset+len(last.kind.String()), len(source))
	}
	return min(last.offset+len(last.text), len(source))
}

// maxDoubts bounds how often one statement is parsed; garbage would take quadratic time.
const maxDoubts = 16

// statementLength counts the lexemes before the semicolon that ends the first statement. Those
// written in the header of an if, for or switch end nothing.
func statementLength(lexemes []lexeme) int {
	depth, inHeader, doubts := 0, false, 0
	for i, l := range lexemes {
		depth = max(0, depth+nesting(l.kind))
		switch {
		case depth > 0:
		case l.kind == token.IF || l.kind == token.FOR || l.kind == token.SWITCH:
			inHeader = true
		case l.kind == token.SEMICOLON && !inHeader:
			return i
		case l.kind == token.SEMICOLON && lexemes[i-1].kind == token.RBRACE:
			if doubts++; l.text == "\n" || doubts > maxDoubts || parses(lexemes[:i]) {
				return i
			}
		}
	}
	return len(lexemes)
}

// parses tells "if a {}" before a semicolon from "if a := []int{1}".
func parses(lexemes []lexeme) bool {
	text := []byte("func() {")
	for _, l := range lexemes {
		switch {
		case l.kind.IsLiteral():
			text = append(text, l.text...)
		default:
			text = append(text, l.kind.String()...)
		}
		text = append(text, ' ')
	}
	_, err := parser.ParseExpr(string(append(text, '}')))
	return err == nil
}

func classify(lexemes []lexeme) (kind Kind, name string) {
	switch lexemes[0].kind {
	case token.PACKAGE:
		return Package, ""
	case token.IMPORT:
		return Import, ""
	case token.CONST:
		return Const, ""
	case token.TYPE:
		return Type, ""
	case token.VAR:
		return Var, ""
	case token.FUNC:
		if len(lexemes) > 1 && lexemes[1].kind == token.IDENT {
			return Func, lexemes[1].text
		}
		if isMethod(lexemes) {
			return Func, ""
		}
	}
	return Statement, ""
}

// isMethod tells "func (r T) Name(" and "func (r T) Name[P any](" from a function literal, whose
// result type no "(" follows.
func isMethod(lexemes []lexeme) bool {
	rest := afterBracket(lexemes[1:])
	if len(rest) < 2 || rest[0].kind != token.IDENT {
		return false
	}
	if rest = rest[1:]; rest[0].kind == token.LBRACK {
		rest = afterBracket(rest)
	}
	return len(rest) > 0 && rest[0].kind == token.LPAREN
}

// afterBracket returns what follows the bracket that the lexemes start with, once that is closed.
func afterBracket(lexemes []lexeme) []lexeme {
	depth := 0
	for i, l := range lexemes {
		if depth += nesting(l.kind); depth == 0 {
			return lexemes[i+1:]
		}
	}
	return nil
}

// silent matches the calls that are made for what they show or check.
var silent = regexp.MustCompile(`^(?:(?:fmt|log|check|show)\.|panic\(|print)`)

// LastCall returns the last statement under %%, if it may be a call for a value, and its offset in the source.
func (c Cell) LastCall(source string) (offset int, call string) {
	statements := split(c.Main)
	if len(statements) == 0 {
		return 0, ""
	}
	call = statements[len(statements)-1].Text
	expression, _ := parser.ParseExpr(call)
	if _, isCall := expression.(*ast.CallExpr); !isCall || silent.MatchString(call) {
		return 0, ""
	}
	return max(0, strings.LastIndex(source, call)), call
}
