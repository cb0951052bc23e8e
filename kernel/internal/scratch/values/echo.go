package values

import (
	"fmt"
	"maps"
	"reflect"
	"strings"
	"unicode/utf8"

	"lectern/lib/scene"
)

const (
	longestEcho  = 100_000
	longestText  = 10_000_000 // what is shared may be printed many times over
	longestBrief = 60
	plainText    = "text/plain"
)

// An Echoer shows last expressions. Its functions are nil in a program that has no use for them,
// which then need not link their packages.
type Echoer struct {
	Bundle func(any) map[string]string // lib/show's
	Image  func(any) map[string]string // see [Images]
	Whole  bool                        // long slices are not abridged
}

// Forms returns what a notebook can show of a last expression's values, by MIME type.
func (e Echoer) Forms(values []any) map[string]string {
	if len(values) == 0 {
		return nil
	}
	forms := map[string]string{}
	if v := reflect.ValueOf(values[0]); len(values) == 1 && (v.Kind() != reflect.Pointer || !v.IsNil()) {
		forms = ownForms(values[0])
		if e.Image != nil {
			maps.Copy(forms, e.Image(values[0]))
		}
	}
	if e.Bundle != nil && len(values) == 1 {
		maps.Copy(forms, e.Bundle(values[0]))
	}
	if _, ok := forms[plainText]; !ok {
		forms[plainText] = e.printed(values)
	}
	return forms
}

func (e Echoer) printed(values []any) string {
	texts := make([]string, len(values))
	for i, v := range values {
		if !e.Whole {
			texts[i] = abridged(reflect.ValueOf(v))
		}
		if texts[i] == "" {
			texts[i] = sprint(reflect.ValueOf(v))
		}
	}
	text := strings.Join(texts, " ")
	if len(text) > longestText {
		return cut(text, longestEcho) + "…"
	} else if len(text) > longestEcho {
		return fmt.Sprintf("%s… (%d bytes in all)", cut(text, longestEcho), len(text))
	}
	return text
}

// brief is the start of what Println prints for a value, on one line. With raw set it calls no method.
func brief(value any, raw bool) string {
	v := reflect.ValueOf(value)
	if !v.IsValid() {
		return "<nil>"
	}
	printer := scene.Printer{Most: 2 * longestBrief, Methods: !raw, Quotes: v.Type() == reflect.TypeFor[string]()}
	text := printer.Sprint(v)
	line, _, _ := strings.Cut(text, "\n")
	if line = cut(line, longestBrief); line != text {
		line += "…"
	}
	return line
}

func cut(text string, n int) string {
	for n < len(text) && n > 0 && !utf8.RuneStart(text[n]) {
		n--
	}
	return text[:min(n, len(text))]
}

// sprint is fmt.Sprint, but shows what a pointer leads to where that would show its address, and ends on a cycle.
func sprint(v reflect.Value) string { return scene.Printer{Most: longestText, Methods: true}.Sprint(v) }
