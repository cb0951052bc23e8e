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

// Blame takes the line and the message of a syntax error. After a bracket too few or too many the parser stumbles
// far from the cause, so it returns that bracket instead, unless the parser met the trouble first.
func Blame(source string, line int, message string) (int, string) {
	at, unbalanced := Unbalanced(source)
	if at == 0 || 0 < line && line < at && strings.HasSuffix(unbalanced, "closes nothing") {
		return line, message
	}
	return at, unbalanced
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
	for pos, kind, _ := s.Scan(); kind != token.EOF; pos, kind, _ = s.Scan() {
		here := bracket{kind, file.PositionFor(pos, false).Line}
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
