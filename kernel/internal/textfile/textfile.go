// Package textfile turns the bytes of a file that a person saved into text.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/wlynxg/chardet"
	"github.com/wlynxg/chardet/consts"
	"github.com/wlynxg/chardet/lookup"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// A BinaryError says that a file holds no text.
type BinaryError struct {
	Kind string // such as "a zip archive"
}

func (e *BinaryError) Error() string { return "this is " + e.Kind + ", not text" }

// ErrEmpty is the error for a file with nothing but white space.
var ErrEmpty = errors.New("the file is empty")

// Decode returns a file's text, without a byte order mark and with lines that end in "\n". If the
// file is in no form of Unicode, guess names the encoding that was assumed; the caller either
// tells the user so, or refuses the file with [NotUTF8].
func Decode(data []byte) (text, guess string, err error) {
	if kind := signedKind(data); kind != "" {
		return "", "", &BinaryError{kind}
	}
	from, guess, err := detect(data)
	if err != nil {
		return "", "", err
	}
	if data, err = from.NewDecoder().Bytes(data); err != nil {
		return "", "", err
	}
	// Old editors end a file with Ctrl-Z, and some exports pad it with zeros.
	text = UnixLines(strings.TrimRight(strings.TrimLeft(string(data), "\ufeff"), "\x1a\x00"))
	switch {
	case strings.ContainsRune(text, 0):
		return "", "", &BinaryError{"binary data"}
	case strings.TrimSpace(text) == "":
		return "", "", ErrEmpty
	}
	return text, guess, nil
}

// UnixLines makes every line end in "\n". A file whose line ends were converted twice has "\r\r\n".
func UnixLines(text string) string {
	if !strings.Contains(text, "\r") { // which is far quicker than a Replacer
		return text
	}
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
}

func signedKind(data []byte) string {
	for signature, kind := range map[string]string{
		"PK\x03\x04":       "a zip archive",
		"\xd0\xcf\x11\xe0": "an Office document",
		"%PDF-":            "a PDF document",
		`{\rtf`:            "rich text (RTF)",
	} {
		if bytes.HasPrefix(data, []byte(signature)) {
			return kind
		}
	}
	return ""
}

func detect(data []byte) (from encoding.Encoding, guess string, err error) {
	if from := wideUnicode(data); from != nil {
		if len(data)%2 != 0 {
			return nil, "", errors.New("cut off in the middle of a UTF-16 character")
		}
		return from, "", nil
	}
	if utf8.Valid(data) {
		return encoding.Nop, "", nil
	}
	from, guess = guessCodePage(data)
	return from, guess, nil
}

// wideUnicode knows UTF-16 and UTF-32 by a byte order mark. Without one it knows UTF-16 by the zero
// half of a first character in ASCII, which the detector misses if much of the rest is not.
func wideUnicode(data []byte) encoding.Encoding {
	start := data[:min(len(data), 4)]
	if found := chardet.Detect(start); strings.HasPrefix(found.Encoding, consts.UTF16) || strings.HasPrefix(found.Encoding, consts.UTF32) {
		from, _ := lookup.LookupEncoding(found.Charset) // it knows these names
		return from
	}
	isText := func(b byte) bool { return b >= '\t' }
	switch {
	case len(start) == 4 && start[0] == 0 && isText(start[1]):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case len(start) == 4 && isText(start[0]) && start[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	}
	return nil
}

const (
	// sampleSize bounds the detector's time on a large file.
	sampleSize = 16 << 10
	// On a few names the detector takes German for Turkish and Russian for Thai. It is believed only
	// with this many bytes beyond ASCII, and this confidence.
	enoughBytes      = 100
	enoughConfidence = 0.9
)

func isLatin(r rune) bool { return 'a' <= r|' ' && r|' ' <= 'z' }

func guessCodePage(data []byte) (encoding.Encoding, string) {
	letters, joined, first, inLatinWord := 0, 0, 0, false
	for i, b := range data {
		if b < 0xc0 {
			continue
		}
		inLatinWord = inLatinWord || bytes.ContainsFunc(data[max(0, i-1):min(len(data), i+2)], isLatin)
		if letters++; letters == 1 {
			first = i
		} else if data[i-1] >= 0xc0 {
			joined++
		}
	}
	if letters >= enoughBytes {
		start := bytes.LastIndexByte(data[:first], '\n') + 1
		found := chardet.Detect(data[start:min(len(data), first+sampleSize)])
		// MacCyrillic has most of its small letters where Windows-1251 has, and is far rarer. A file
		// that is nearly all UTF-8 is no more in UTF-8 for that.
		unlikely := found.Encoding == consts.MacCyrillic || strings.HasPrefix(found.Encoding, consts.UTF8)
		if from, _ := lookup.LookupEncoding(found.Charset); from != nil && found.Confidence >= enoughConfidence && !unlikely {
			return from, found.Encoding
		}
	}
	// Cyrillic makes whole words beyond ASCII, while accents are scattered in Latin ones.
	if 2*joined > letters || joined > 0 && !inLatinWord {
		return charmap.Windows1251, consts.Windows1251
	}
	return charmap.Windows1252, consts.Windows1252
}

// NotUTF8 says where a file stops being UTF-8, for a caller that accepts no guess.
func NotUTF8(data []byte) error {
	text := UnixLines(string(data))
	at := 0
	for {
		r, size := utf8.DecodeRuneInString(text[at:])
		if r == utf8.RuneError && size <= 1 {
			break
		}
		at += size
	}
	line := 1 + strings.Count(text[:at], "\n")
	if !utf8.FullRuneInString(text[at:]) {
		return fmt.Errorf("cut off in the middle of a character, at line %d", line)
	}
	return fmt.Errorf("line %d is not UTF-8 text: save the file as UTF-8", line)
}
