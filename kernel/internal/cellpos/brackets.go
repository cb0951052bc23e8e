package cellpos

import (
	"fmt"
	"go/scanner"
	"go/token"
	"strings"
)

var closers = map[token.Token]token.Token{token.LBRACE: token.RBRACE, token.LPAREN: token.RPAREN, token.LBRACK: token.RBRACK}

// OpenBrackets returns the offsets of those that unfinished code leaves open, the outermost first.
func OpenBrackets(source string) (open []int) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(source))
	s.Init(file, []byte(source), nil, 0)
	for pos, kind, _ := s.Scan(); kind != token.EOF; pos, kind, _ = s.Scan() {
		switch kind {
		case token.LPAREN, token.LBRACK, token.LBRACE:
			open = append(open, file.Offset(pos))
		case token.RPAREN, token.RBRACK, token.RBRACE:
			open = open[:max(0, len(open)-1)]
		}
	}
	return open
}

// Unbalanced returns the line of a bracket that has no partner, and a message about it, or else 0.
// Counting alone would blame the outermost of several open brackets, so it prefers one that was
// closed by a line indented less than its own.
func Unbalanced(source string) (line int, message string) {
	type bracket struct {
		kind token.Token
		line int
	}
	lines := strings.Split(source, "\n")
	indent := func(n int) int { return len(lines[n-1]) - len(strings.TrimLeft(lines[n-1], " \t")) }
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(source))
	s.Init(file, []byte(source), nil, 0)
	var open, suspects []bracket
	header, depth := token.ILLEGAL, -1 // the last if, for or switch, until its brace
	for pos, kind, text := s.Scan(); kind != token.EOF; pos, kind, text = s.Scan() {
		here := bracket{kind, file.PositionFor(pos, false).Line}
		switch {
		case kind == token.IF || kind == token.FOR || kind == token.SWITCH:
			header, depth = kind, len(open)
		case len(open) == depth && kind == token.LBRACE:
			depth = -1
		case len(open) == depth && text == "\n":
			return here.line, fmt.Sprintf("syntax error: this %s needs a { at the end of its line", header)
		}
		if _, opens := closers[kind]; opens {
			open = append(open, here)
		} else if kind == token.RBRACE || kind == token.RPAREN || kind == token.RBRACK {
			if len(open) == 0 && s.ErrorCount > 0 {
				break
			} else if len(open) == 0 {
				return here.line, fmt.Sprintf("syntax error: this %s closes nothing", kind)
			}
			last := open[len(open)-1]
			if closers[last.kind] != kind {
				suspects = nil
				break
			}
			if open = open[:len(open)-1]; kind == token.RBRACE && indent(here.line) < indent(last.line) {
				suspects = append(suspects, last)
			}
		}
	}
	if len(open) == 0 || s.ErrorCount > 0 { // an open string or comment hides brackets, and is the thing to report
		return 0, ""
	}
	blamed := append(suspects, open[len(open)-1])[0]
	return blamed.line, fmt.Sprintf("syntax error: this %s has no closing %s", blamed.kind, closers[blamed.kind])
}
