package bib

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// splitOutsideBraces cuts TeX at the characters that a function picks.
func splitOutsideBraces(tex string, cuts func(rune) bool) []string {
	var parts []string
	depth, start, previous := 0, 0, ' '
	for i, r := range tex {
		switch {
		case r == '{':
			depth++
		case r == '}':
			depth--
		case depth == 0 && previous != '\\' && cuts(r):
			parts, start = append(parts, tex[start:i]), i+len(string(r))
		}
		previous = r
	}
	return slices.DeleteFunc(append(parts, tex[start:]), func(part string) bool { return strings.TrimSpace(part) == "" })
}

func words(tex string) []string {
	return splitOutsideBraces(tex, func(r rune) bool { return unicode.IsSpace(r) || r == '~' })
}

type person struct{ surname, given string }

// people reads a list of names, and reports whether it ends in "and others".
func people(tex string) (list []person, others bool) {
	var name []string
	for _, word := range append(words(tex), "and") {
		switch {
		case !strings.EqualFold(word, "and"):
			name = append(name, word)
			continue
		case len(name) == 1 && name[0] == "others":
			others = true
		case len(name) > 0:
			list = append(list, readName(name))
		}
		name = nil
	}
	return list, others
}

// readName knows "de Bruijn, N. G.", "Steele, Jr., Guy" and "N. G. de Bruijn", as BibTeX does, and
// "Колмогоров А. Н.", where BibTeX would take an initial for the surname.
func readName(name []string) person {
	if parts := splitOutsideBraces(strings.Join(name, " "), func(r rune) bool { return r == ',' }); len(parts) > 1 {
		slices.Reverse(parts[1:])
		return person{plain(parts[0]), plain(strings.Join(parts[1:], ", "))}
	}
	if last := name[len(name)-1]; initials.MatchString(last) && !initials.MatchString(name[0]) {
		return person{plain(name[0]), plain(strings.Join(name[1:], " "))}
	}
	start := slices.IndexFunc(name, func(word string) bool { return unicode.IsLower([]rune(cmp.Or(plain(word), " "))[0]) })
	if start < 0 {
		start = len(name) - 1
	}
	return person{plain(strings.Join(name[start:], " ")), plain(strings.Join(name[:start], " "))}
}

var initials = regexp.MustCompile(`^(?:\p{Lu}\.)+$`)
