package configs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// A Place is where something was written. Line and Column count from 1, the
// column in characters; 0 is unknown. The zero Place is the command line.
type Place struct {
	File         string
	Line, Column int
}

// String returns "file:line:column", leaving out what is unknown.
func (p Place) String() string {
	var parts []string
	if p.File != "" {
		parts = append(parts, p.File)
	}
	if p.Line > 0 {
		parts = append(parts, strconv.Itoa(p.Line))
		if p.Column > 0 {
			parts = append(parts, strconv.Itoa(p.Column))
		}
	}
	return strings.Join(parts, ":")
}

// Errorf returns an error at p.
func (p Place) Errorf(format string, args ...any) *Error {
	return &Error{Place: p, Message: fmt.Sprintf(format, args...)}
}

// Refusef is Errorf for values that the rules do not allow together.
func (p Place) Refusef(format string, args ...any) *Error {
	return &Error{Place: p, Message: fmt.Sprintf(format, args...), Refusal: true}
}

// IsRefusal reports that the rules do not allow some settings together. A search can pass over those.
func IsRefusal(err error) bool {
	e, is := errors.AsType[*Error](err)
	return is && e.Refusal
}

// An Error is a mistake in the designer's input. Several are combined with
// [errors.Join], in file order.
type Error struct {
	Place
	Message string
	Source  string   // the line of the file that Place is in, if known
	Notes   []string // further help, a line each
	Flags   string   // a cure that only the command line has
	Refusal bool     // see [IsRefusal]
}

// Error returns "place: message", then the source line with a caret under the
// column, then the notes and the flags.
func (e *Error) Error() string {
	const indent = "\n    "
	text := e.Message
	if place := e.Place.String(); place != "" {
		text = place + ": " + text
	}
	if e.Source != "" {
		line, caret := excerpt(e.Source, e.Column)
		text += indent + line
		if e.Column > 0 {
			text += indent + strings.Repeat(" ", caret) + "^"
		}
	}
	for _, note := range e.Notes {
		text += indent + note
	}
	if e.Flags != "" {
		text += indent + e.Flags
	}
	return text
}

// excerpt returns the part of a line round a column, safe to print, and how
// many terminal cells of it come before that column.
func excerpt(source string, column int) (line string, caret int) {
	const most = 100
	runes := []rune(strings.TrimRight(source, "\r\n"))
	at := min(max(column-1, 0), len(runes))
	from := max(0, min(at-most/2, len(runes)-most))
	to := min(len(runes), from+most)

	var b strings.Builder
	if from > 0 {
		b.WriteString("...")
		caret = 3
	}
	for i := from; i < to; i++ {
		shown, cells := display(runes[i])
		b.WriteString(shown)
		if i < at {
			caret += cells
		}
	}
	if to < len(runes) {
		b.WriteString("...")
	}
	return b.String(), caret
}

// display returns how to show r in a terminal, and how many cells that takes.
func display(r rune) (string, int) {
	kind := width.LookupRune(r).Kind()
	switch {
	case r == '\t':
		return "    ", 4
	case unicode.IsControl(r):
		return "?", 1
	case invisible(r):
		return "", 0
	case unicode.Is(unicode.Mn, r):
		return string(r), 0
	case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
		return string(r), 2
	}
	return string(r), 1
}

// errorf returns an error without a place, for the caller to place.
func errorf(format string, args ...any) error {
	return Place{}.Errorf(format, args...)
}

// placed returns err as an Error, at p unless it already has a place.
func placed(p Place, err error) *Error {
	e, ok := err.(*Error)
	if !ok {
		return p.Errorf("%v", err)
	}
	moved := *e
	moved.Place = cmp.Or(e.Place, p)
	return &moved
}

// quote quotes the designer's text for a message, cutting it short if long.
func quote(text string) string {
	const most = 60
	count := 0
	for i := range text {
		if count++; count > most {
			return strconv.Quote(text[:i] + "...")
		}
	}
	return strconv.Quote(text)
}

// maxErrors is how many of a file's errors are shown. A file with more is
// probably not the kind of file that it was taken for.
const maxErrors = 100

// problems collects the errors of one file.
type problems struct {
	file  string
	lines []string
	found []*Error
	seen  map[problem]bool // an alias or an inherited key can repeat a mistake
}

type problem struct {
	at      Place
	message string
}

func newProblems(file, text string) *problems {
	return &problems{file: file, lines: strings.Split(text, "\n"), seen: map[problem]bool{}}
}

func (p *problems) add(at Place, err error) {
	e := placed(at, err)
	if key := (problem{e.Place, e.Message}); !p.seen[key] {
		p.seen[key] = true
		p.found = append(p.found, e)
	}
}

func (p *problems) addf(at Place, format string, args ...any) {
	p.add(at, errorf(format, args...))
}

// line returns the text of a line, or "" if there is no such line.
func (p *problems) line(number int) string {
	if number < 1 || number > len(p.lines) {
		return ""
	}
	return p.lines[number-1]
}

// err returns the errors in file order, with their source lines, or nil.
func (p *problems) err() error {
	slices.SortStableFunc(p.found, func(a, b *Error) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	var all []error
	for _, e := range p.found[:min(len(p.found), maxErrors)] {
		e.Source = p.line(e.Line)
		all = append(all, e)
	}
	if more := len(p.found) - maxErrors; more > 0 {
		all = append(all, Place{File: p.file}.Errorf("and %d more errors", more))
	}
	return errors.Join(all...)
}

// JoinDistinct joins errors, saying each once: sections repeat what they inherit.
func JoinDistinct(problems []error) error {
	var flat []error
	var add func(error)
	add = func(err error) {
		if several, ok := err.(interface{ Unwrap() []error }); ok {
			for _, e := range several.Unwrap() {
				add(e)
			}
		} else if err != nil && !slices.ContainsFunc(flat, func(e error) bool { return e.Error() == err.Error() }) {
			flat = append(flat, err)
		}
	}
	for _, err := range problems {
		add(err)
	}
	line := func(err error) int {
		if e := (*Error)(nil); errors.As(err, &e) {
			return e.Line
		}
		return 0
	}
	slices.SortStableFunc(flat, func(x, y error) int { return line(x) - line(y) })
	return errors.Join(flat...)
}
