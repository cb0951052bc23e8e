package chapter

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var errKeyForm = errors.New("the key must be one list, after an empty line, of items such as: - [x] `1/425` and why")

// readKey marks each item of a question's key with its answer, and returns the right one.
func readKey(key *html.Node, letters []string) (right string, err error) {
	list := childOf(key, atom.Ul)
	if list == nil {
		return "", errKeyForm
	}
	var answers, rights []string
	for _, item := range itemsOf(list) {
		line := cmp.Or(childOf(item, atom.P), item)
		box := nextElement(line.FirstChild)
		if box == nil || box.DataAtom != atom.Input || nextElement(box.NextSibling) == nil {
			return "", errKeyForm
		}
		code := nextElement(box.NextSibling)
		if code.DataAtom != atom.Code {
			return "", errKeyForm
		}
		written := textOf(code)
		answer, mark := written, "✗"
		if letters == nil {
			if answer, err = readNumber(written); err != nil {
				return "", err
			}
		}
		switch isRight := slices.ContainsFunc(box.Attr, func(a html.Attribute) bool { return a.Key == "checked" }); {
		case slices.Contains(answers, answer):
			return "", fmt.Errorf("the key has the answer %s twice", written)
		case isRight:
			mark, rights = "✓", append(rights, answer)
			setAttribute(item, "data-right", "")
		case strings.TrimSpace(textOf(item)) == written:
			return "", fmt.Errorf("the wrong answer %s needs an explanation after it", written)
		}
		answers = append(answers, answer)
		setAttribute(item, "data-answer", answer)
		head := withText(element(atom.Span, class("answer")), mark+" ")
		replaceNode(box, head)
		line.RemoveChild(code)
		head.AppendChild(code)
	}
	if letters != nil && !slices.Equal(slices.Sorted(slices.Values(answers)), slices.Sorted(slices.Values(letters))) {
		return "", fmt.Errorf("the choices are %v, but the key has %v", letters, answers)
	}
	if len(rights) != 1 {
		return "", fmt.Errorf("the key must mark one answer with [x], and marks %d", len(rights))
	}
	return rights[0], nil
}

const decimalForm = `(-?\d{1,99})(?:\.(\d{1,99}))?(?:[eE]([-+]?\d{1,3}))?(%?)`

var (
	fraction = regexp.MustCompile(`^(?:0|-?[1-9]\d{0,99})(?:/[1-9]\d{0,99})?$`)
	decimal  = regexp.MustCompile(`^` + decimalForm + `$`)
	estimate = regexp.MustCompile(`^(` + decimalForm + `) ?(?:±|\+-) ?(\d.*)$`)
)

// readNumber returns a key's number as web/notes/number.js takes it: "exact", "rounded" or "estimate", a
// fraction, and how far from that the truth may be.
func readNumber(written string) (string, error) {
	text := strings.ReplaceAll(strings.TrimSpace(written), "−", "-")
	if fraction.MatchString(text) {
		value, _ := new(big.Rat).SetString(text)
		return fmt.Sprint("exact ", value, " 0/1"), nil
	}
	if m := estimate.FindStringSubmatch(text); m != nil && decimal.MatchString(m[6]) {
		value, _, _ := readDecimal(m[1])
		slack, _, _ := readDecimal(m[6])
		if strings.HasSuffix(m[1], "%") != strings.HasSuffix(m[6], "%") {
			return "", fmt.Errorf("%s needs a %% on both sides, or on neither", written)
		}
		return fmt.Sprint("estimate ", value, " ", slack), nil
	}
	if !decimal.MatchString(text) {
		return "", fmt.Errorf("the answer %.40q is no number such as 12, 1/425, 0.632 or 23 ± 2, "+
			"and the exercise has no list of choices that start (a), (b)", written)
	}
	value, unit, digits := readDecimal(text)
	if digits < 3 {
		return "", fmt.Errorf("the answer %s may be exact or rounded; write %s, or three significant digits",
			written, value.RatString())
	}
	return fmt.Sprint("rounded ", value, " ", unit.Quo(unit, big.NewRat(2, 1))), nil
}

// readDecimal returns a value, that of a 1 in its last place, and the number of its significant digits.
func readDecimal(text string) (value, unit *big.Rat, digits int) {
	m := decimal.FindStringSubmatch(text)
	exponent, _ := strconv.Atoi(m[3]) // 0 if there is none
	exponent -= len(m[2]) + 2*len(m[4])
	value, _ = new(big.Rat).SetString(fmt.Sprint(m[1], m[2], "e", exponent))
	unit, _ = new(big.Rat).SetString(fmt.Sprint("1e", exponent))
	return value, unit, len(strings.TrimLeft(m[1]+m[2], "-0"))
}
