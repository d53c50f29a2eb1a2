package configs

import (
	"strings"
	"unicode"
	"unicode/utf8"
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
