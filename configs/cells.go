package configs

import (
	"slices"
	"unicode"
)

// A row is the cells of one row of a table, each trimmed. It is never empty.
type row []Word

// filled returns how many cells have text.
func (r row) filled() int {
	n := 0
	for _, cell := range r {
		if cell.Text != "" {
			n++
		}
	}
	return n
}

// column returns the index of the first cell that folds to heading, or -1.
func (r row) column(heading string) int {
	return slices.IndexFunc(r, func(cell Word) bool { return Fold(cell.Text) == heading })
}

// A cellScanner splits CSV into cells. Unlike encoding/csv it allows spaces
// round quotes and a quote inside a bare cell (18" blade), yet still notices a
// quote that is never closed.
type cellScanner struct {
	rest      []rune
	at        Place
	separator rune
	errs      []*Error
}

// splitCells returns the rows of a table that have any text, without comments.
func splitCells(file, text string, separator rune) ([]row, []*Error) {
	s := cellScanner{rest: []rune(text), at: Place{file, 1, 1}, separator: separator}
	var rows []row
	for len(s.rest) > 0 {
		if s.atComment() {
			for len(s.rest) > 0 && s.next() != '\n' {
			}
			continue
		}
		r := row{s.cell()}
		for len(s.rest) > 0 && s.next() == separator {
			r = append(r, s.cell())
		}
		if r.filled() > 0 {
			rows = append(rows, r)
		}
	}
	return rows, s.errs
}

// atComment tells a line that starts with "# " from one whose first cell is "#".
func (s *cellScanner) atComment() bool {
	if len(s.rest) < 2 || s.rest[0] != '#' || s.rest[1] != ' ' {
		return false
	}
	i := slices.IndexFunc(s.rest[1:], func(r rune) bool { return r != ' ' })
	return i < 0 || s.rest[1+i] != s.separator
}

func (s *cellScanner) next() rune {
	r := s.rest[0]
	s.rest = s.rest[1:]
	s.at.Column++
	if r == '\n' {
		s.at.Line, s.at.Column = s.at.Line+1, 1
	}
	return r
}

func (s *cellScanner) inCell() bool {
	return len(s.rest) > 0 && s.rest[0] != '\n' && s.rest[0] != s.separator
}

// cell reads up to the next separator or line end.
func (s *cellScanner) cell() Word {
	for s.inCell() && (unicode.IsSpace(s.rest[0]) || invisible(s.rest[0])) {
		s.next()
	}
	at := s.at
	var text []rune
	if s.inCell() && s.rest[0] == '"' {
		text = s.quoted()
	}
	for s.inCell() {
		text = append(text, s.next())
	}
	return Word{Text: oneLine(unquote(string(text))), At: at}
}

// quoted reads from an opening quote to its closing one.
func (s *cellScanner) quoted() []rune {
	at := s.at
	s.next()
	var text []rune
	for len(s.rest) > 0 {
		r := s.next()
		if r == '"' {
			if len(s.rest) == 0 || s.rest[0] != '"' {
				return s.afterQuote(at, text)
			}
			s.next()
		}
		text = append(text, r)
	}
	s.errs = append(s.errs, at.Errorf("this quote is never closed"))
	return text
}

// afterQuote takes text after a closing quote, as in "Sting" dagger, unless that
// quote may have been meant to open a cell, and has swallowed others.
func (s *cellScanner) afterQuote(opened Place, inside []rune) []rune {
	var after []rune
	for s.inCell() {
		after = append(after, s.next())
	}
	if trim(string(after)) == "" {
		return inside
	}
	if slices.Contains(inside, s.separator) || slices.Contains(inside, '\n') {
		s.errs = append(s.errs, opened.Errorf(`this quote is not closed at the end of its cell (write a quote inside quotes as "")`))
	}
	return []rune(`"` + string(inside) + `"` + string(after))
}
