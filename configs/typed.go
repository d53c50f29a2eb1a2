package configs

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// invisible reports whether r takes no room: a zero-width space, a soft
// hyphen, a direction mark, a stray byte-order mark.
func invisible(r rune) bool {
	return r > unicode.MaxASCII && unicode.In(r, unicode.Cf, unicode.Variation_Selector)
}

// visible returns text without its invisible characters.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		if invisible(r) {
			return -1
		}
		return r
	}, text)
}

func isDash(r rune) bool { return r == '−' || unicode.Is(unicode.Pd, r) }

// trim removes the spaces and invisible characters round text.
func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || invisible(r) })
}

var signs = strings.NewReplacer("…", "...", "‥", "..", "≤", "<=", "≥", ">=")

// plain undoes what word processors and keyboards do to spaces, dashes, dots
// and digits, and trims the result.
func plain(text string) string {
	return strings.TrimSpace(signs.Replace(strings.Map(func(r rune) rune {
		switch {
		case invisible(r):
			return -1
		case unicode.IsSpace(r):
			return ' '
		case isDash(r):
			return '-'
		case '！' <= r && r <= '～': // full-width ASCII
			return r - '！' + '!'
		}
		return r
	}, text)))
}

const (
	curlyDouble = "“”„«»"
	curlySingle = "‘’‚"
)

// unquote trims text and removes one pair of quotes, straight or curly, that
// encloses all of it.
func unquote(text string) string {
	text = trim(text)
	first, opening := utf8.DecodeRuneInString(text)
	last, closing := utf8.DecodeLastRuneInString(text)
	if len(text) < opening+closing {
		return text
	}
	inside := text[opening : len(text)-closing]
	for _, quotes := range []string{`"` + curlyDouble, "'" + curlySingle} {
		if strings.ContainsRune(quotes, first) && strings.ContainsRune(quotes, last) && !strings.ContainsAny(inside, quotes) {
			return trim(inside)
		}
	}
	return text
}

// oneLine returns text composed, with single ordinary spaces and no invisible
// characters, except those that shape emoji and some scripts.
func oneLine(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if invisible(r) && !unicode.In(r, unicode.Join_Control, unicode.Variation_Selector) {
			return -1
		}
		return r
	}, norm.NFC.String(text))), " ")
}

var fenced = regexp.MustCompile("(?s)^(\\s*)```\\w* *(\n.*\n)```\\s*$")

// unfence removes the Markdown fence round a file that was copied from a page
// or a chat. Lines keep their numbers.
func unfence(text string) string { return fenced.ReplaceAllString(text, "$1$2") }
