package dice

import (
	"fmt"
	"strings"
	"unicode"
)

// A scanner reads words and numbers. It skips spaces between them but never
// within one, so that "2d6 3" cannot turn into 2d63.
type scanner struct {
	text  string
	runes []rune
	at    int // index of the next rune; never that of a space

	checksReadings bool // false while a spelling is tried for advice
	computed       bool // see ParseComputed
	inGroup        bool
	untested       span // the terms of the sum in hand so far, if any of them counts no successes
	terms, dice    int  // so far, for the limits
	work           float64
}

func newScanner(text string) *scanner {
	s := &scanner{text: text, runes: []rune(text)}
	s.advance(0)
	return s
}

// plain undoes capitals and what word processors do to signs.
func plain(r rune) rune {
	switch {
	case 'A' <= r && r <= 'Z':
		return r - 'A' + 'a'
	case strings.ContainsRune("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d", r):
		return '-'
	}
	return r
}

func (s *scanner) done() bool { return s.at == len(s.runes) }

func (s *scanner) advance(n int) {
	s.at += n
	for !s.done() && unicode.IsSpace(s.runes[s.at]) {
		s.at++
	}
}

// sees reports whether word comes next.
func (s *scanner) sees(word string) bool {
	i := s.at
	for _, r := range word {
		if i == len(s.runes) || plain(s.runes[i]) != r {
			return false
		}
		i++
	}
	return true
}

// take reads the first of the words that comes next, and is "" if none does.
func (s *scanner) take(words ...string) string {
	for _, word := range words {
		if s.sees(word) {
			s.advance(len([]rune(word)))
			return word
		}
	}
	return ""
}

// digits is how many digits come next.
func (s *scanner) digits() int {
	n := 0
	for s.at+n < len(s.runes) && '0' <= s.runes[s.at+n] && s.runes[s.at+n] <= '9' {
		n++
	}
	return n
}

// number reads a whole number if one comes next. Any above maxNumber comes
// back as maxNumber+1, for the caller to refuse by the limit that applies.
func (s *scanner) number() (n int, found bool) {
	digits := s.digits()
	for _, r := range s.runes[s.at : s.at+digits] {
		n = min(n*10+int(r-'0'), maxNumber+1)
	}
	s.advance(digits)
	return n, digits > 0
}

// sign reads a + or a -, as 1 or -1, and is 0 if neither comes next.
func (s *scanner) sign() int {
	switch s.take("+", "-") {
	case "+":
		return 1
	case "-":
		return -1
	}
	return 0
}

// comparison reads a sign such as >=, and is "" if none comes next.
func (s *scanner) comparison() string {
	switch {
	case s.take(">=", "≥") != "":
		return ">="
	case s.take("<=", "≤") != "":
		return "<="
	}
	return s.take(">", "<", "=")
}

// refuse is the error for trouble that starts at a rune index.
func (s *scanner) refuse(at int, format string, args ...any) error {
	return &Error{Text: s.text, Column: at + 1, Reason: fmt.Sprintf(format, args...)}
}

// respelled is the whole text with one stretch replaced, so that advice keeps
// all the rest of the roll.
func (s *scanner) respelled(from, to int, with string) string {
	return strings.TrimSpace(strings.TrimRightFunc(string(s.runes[:from]), unicode.IsSpace) + with + string(s.runes[to:]))
}

// between is the text from one rune index to another.
func (s *scanner) between(from, to int) string { return strings.TrimSpace(string(s.runes[from:to])) }
