package bib

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// table reads pairs of words.
func table(pairs string) map[string]string {
	meanings := map[string]string{}
	for pair := range slices.Chunk(strings.Fields(pairs), 2) {
		meanings[pair[0]] = pair[1]
	}
	return meanings
}

var (
	accents = table("` \u0300 ' \u0301 ^ \u0302 ~ \u0303 = \u0304 u \u0306 . \u0307 \" \u0308 r \u030a H \u030b v \u030c " +
		"d \u0323 c \u0327 k \u0328 polhk \u0328 b \u0331 t \u0361")
	// A symbol may also be written with "text" before its name.
	symbols = table(`ss ß o ø O Ø l ł L Ł aa å AA Å ae æ AE Æ oe œ OE Œ i ı j ȷ dh ð DH Ð th þ TH Þ dj đ DJ Đ dbar đ Dbar Đ
		ng ŋ NG Ŋ cprime ′ cdprime ″ S § P ¶ section § dag † dagger † dots … ldots … ellipsis … endash – emdash — minus −
		quoteleft ‘ quoteright ’ quotesingle ' quotedbl " quotedblleft “ quotedblright ” guillemotleft « guillemotright »
		registered ® trademark ™ copyright © numero № degree ° times × pm ± mu µ bullet • periodcentered · pounds £ euro €
		less < greater > bar | backslash \ underscore _ asciitilde ~ asciicircum ^ braceleft { braceright } slash /
		exclamdown ¡ questiondown ¿ dollar \$ $ \$ & & % % # # _ _ { { } } TeX TeX LaTeX LaTeX`)
	ligatures = table("-- – --- — `` “ '' ” << « >> »")
	// unseen commands change only the type or the spacing.
	unseen = strings.Fields(`em it bf sc sl sf rm tt md up ssf itshape bfseries scshape upshape normal normalfont emph text
		mbox hbox mkbibemph mkbibquote nocase NoCaseChange MakeUppercase MakeLowercase relax protect allowbreak - / @ !`)
	// texToken matches a formula, an address, a character by its number, a sort key, a command, or a ligature or brace.
	texToken = regexp.MustCompile(`(?s)(\$[^$]+\$|\\\(.+?\\\))|\\(?:url|href)\s*\{((?:[^{}]|\{[^{}]*\})*)\}|` +
		`(https?://[^\s{}]*[^\s{}.,;])|\\unicode\{(\d{1,6})\}|\\noopsort\{[^{}]*\}|` +
		`\\(?:([a-zA-Z]+)\s*|(.))|(---?|` + "``" + `|''|<<|>>)|[~{}]`)
	// The first is how Google Scholar guards capitals.
	simplify = strings.NewReplacer(`$\{$`, "{", `$\}$`, "}", `\~{}`, `\asciitilde{}`, `\^{}`, `\asciicircum{}`)
	script   = regexp.MustCompile(`\\text(?:super|sub)script\{([^{}$]*)\}`)
	// pendingAccents are those that stand before their letter, as in TeX.
	pendingAccents = regexp.MustCompile("((?:\x01\\pM\\s*)+)(.?)")
)

func plain(tex string) string {
	text, _ := fromTeX(tex)
	return text
}

// fromTeX turns TeX into Unicode text, but for its formulas and \$. It puts a web address between < and >.
// The commands that it does not know stay as they are typed.
func fromTeX(tex string) (text string, unknown []string) {
	tex = script.ReplaceAllStringFunc(simplify.Replace(tex), func(whole string) string {
		return map[bool]string{true: "$^", false: "$_"}[strings.HasPrefix(whole, `\textsuper`)] +
			script.ReplaceAllString(whole, `{\text{$1}}$$`)
	})
	text = texToken.ReplaceAllStringFunc(tex, func(token string) string {
		m := texToken.FindStringSubmatch(token)
		formula, address, code, command, ligature := m[1], m[2]+m[3], m[4], m[5]+m[6], m[7]
		bare := strings.TrimPrefix(command, "text")
		switch {
		case strings.HasPrefix(formula, `\(`):
			return "$" + strings.TrimSpace(formula[2:len(formula)-2]) + "$"
		case formula != "":
			return formula
		case strings.HasPrefix(token, `\href`):
			return "<" + unescapeURL.Replace(address) + "> "
		case address != "":
			return "<" + unescapeURL.Replace(address) + ">"
		case code != "":
			number, _ := strconv.Atoi(code) // it is digits
			return string(rune(number))
		case token == "~":
			return "\u00a0"
		case command == "":
			return ligatures[ligature]
		case accents[command] != "":
			return "\x01" + accents[command]
		case symbols[bare] != "":
			return symbols[bare]
		case slices.Contains(unseen, command) || slices.Contains(unseen, bare):
			return ""
		case strings.Contains(",;:\\ \n\t", command):
			return " "
		}
		unknown = append(unknown, `\`+command)
		return `\` + command + " "
	})
	text = pendingAccents.ReplaceAllStringFunc(text, func(whole string) string {
		m := pendingAccents.FindStringSubmatch(whole)
		marks := strings.Fields(strings.ReplaceAll(m[1], "\x01", " "))
		slices.Reverse(marks) // the innermost comes first
		return strings.NewReplacer("ı", "i", "ȷ", "j").Replace(m[2]) + strings.Join(marks, "")
	})
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) && r != '\u00a0' })
	return norm.NFC.String(strings.Join(words, " ")), unknown
}
