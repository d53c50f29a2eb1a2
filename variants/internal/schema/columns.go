package schema

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"riposte/configs"
	"riposte/internal/shell"
)

// matchColumns decides which field each heading is. The rest are spare.
func (s *sheet) matchColumns() error {
	s.columns, s.texts = map[string]*tableColumn{}, map[string][]string{}
	s.hasDecimals = map[string]bool{}
	for _, row := range s.Rows {
		for _, f := range row.Fields {
			s.texts[f.Path] = append(s.texts[f.Path], f.Value)
			s.hasDecimals[f.Path] = s.hasDecimals[f.Path] || isSureDecimal(f.Value)
		}
	}
	named, err := s.namedColumns()
	problems := []error{err}
	s.spare = slices.DeleteFunc(slices.Clone(s.Columns), func(heading configs.Word) bool {
		field, isNamed := named[heading.Text]
		if isNamed && !isRemarkColumn(field) && s.columns[heading.Text] == nil && !s.claim(heading, field, len(s.matched)) {
			problems = append(problems, heading.At.Errorf("%q cannot be %s: a %s has one column, and count has none", heading.Text, field, s.fieldNoun))
		}
		return isNamed
	})
	// After the user's word comes the heading as it is, then without its remark, then by its other names.
	for _, names := range []func(string) []string{
		func(heading string) []string { return []string{heading} },
		func(heading string) []string { return []string{bareHeading(heading)} },
		func(heading string) []string { return namesLike(bareHeading(heading)) },
	} {
		settled := len(s.matched)
		s.spare = slices.DeleteFunc(s.spare, func(heading configs.Word) bool {
			all := names(heading.Text)
			if s.isField(bareHeading(heading.Text)) && len(all) > 1 {
				return false // the rules have both names, for different things
			}
			return slices.ContainsFunc(all, func(name string) bool { return s.claim(heading, name, settled) })
		})
	}
	s.spare = slices.DeleteFunc(s.spare, func(heading configs.Word) bool { return isRemarkColumn(heading.Text) })
	return errors.Join(problems...)
}

// claim gives a heading to a field. If the field's column is not among those settled,
// the heading has as good a claim as that one, as "Damage (M)" has beside "Damage (S)", and they share it.
func (s *sheet) claim(heading configs.Word, name string, settled int) bool {
	column := s.columnFor(name, heading.At)
	if column == nil {
		return false
	}
	if i := s.matchOf(column); i < 0 {
		s.matched = append(s.matched, column)
	} else if column = s.matched[i]; i < settled || !s.suits(heading, column) {
		return false
	}
	s.columns[heading.Text] = column
	return true
}

func (s *sheet) columnFor(name string, at configs.Place) *tableColumn {
	field, a, found := s.fields.find(name)
	if !found || a.scope == countScope {
		return nil
	}
	return &tableColumn{field: field, cell: a.cell, param: s.rules.paramAt(a), at: at}
}

func (s *sheet) matchOf(column *tableColumn) int {
	return slices.IndexFunc(s.matched, func(other *tableColumn) bool { return other.cell == column.cell })
}

// mostly reports that something is true of at least half of the filled cells under a heading, by a sample of them.
func (s *sheet) mostly(heading configs.Word, holds func(text string) bool) bool {
	const sample = 50
	texts := slices.DeleteFunc(slices.Clone(s.texts[heading.Text]), noneMark.MatchString)
	texts = texts[:min(len(texts), sample)]
	n := len(texts)
	return n > 0 && 2*len(slices.DeleteFunc(texts, holds)) <= n
}

// suits reports that the cells under a heading could be those of a column.
func (s *sheet) suits(heading configs.Word, column *tableColumn) bool {
	return s.mostly(heading, func(text string) bool {
		_, _, err := column.param.parseCell(text)
		return err == nil
	})
}

var (
	startsWithNumber = regexp.MustCompile(`^(?:\(?d?\d|#[A-Z])`) // or with a formula's error in place of one
	holdsDice        = regexp.MustCompile(`(?i)(?:^|\PL)d\d|^\d+ ?\p{Pd} ?\d+$`)
)

// reviewSpare finds the fields that have no column, while a spare one may be theirs.
func (s *sheet) reviewSpare() {
	var missing []*tableColumn
	for _, field := range s.fields.paths {
		if column := s.columnFor(configs.Fold(field), configs.Place{}); column != nil && column.param != arrival &&
			s.matchOf(column) < 0 && s.rules.isRead(column.cell) {
			missing = append(missing, column)
		}
	}
	// suspect reports whether some spare heading passes a test, and refuses the rows that it would then matter to.
	suspect := func(column *tableColumn, isByName bool, mayBe func(configs.Word) bool) bool {
		i := slices.IndexFunc(s.spare, mayBe)
		if i < 0 {
			return false
		}
		heading := s.spare[i]
		var notes []string // all of them, or the next run would ask about the next
		for _, other := range s.spare {
			if mayBe(other) {
				notes = append(notes, "notes="+other.Text)
			}
		}
		e := heading.At.Errorf(`no column is headed %q, and %q may be it. Head it %[1]q if it is, and "notes" if it is not`, column.field, heading.Text)
		e.Flags = fmt.Sprintf("Or, to read it as that, add --columns %s. To pass it over, add --columns %s.",
			shell.Quote(column.field+"="+heading.Text), shell.Quote(strings.Join(notes, ",")))
		for _, row := range s.rows {
			if (row.headings[heading.Text] || row.number < 0 && column.isVital()) && (isByName || !s.follows(row, column)) {
				s.refuse(row, column, e)
			}
		}
		s.spare = slices.Delete(s.spare, i, i+1)
		return true
	}
	hasDice := slices.ContainsFunc(s.matched, func(column *tableColumn) bool { return column.param.Type == Dice })
	missing = slices.DeleteFunc(missing, func(column *tableColumn) bool {
		found := suspect(column, true, func(h configs.Word) bool { return resembles(h.Text, column.field) && s.suits(h, column) })
		hasDice = hasDice || found && column.param.Type == Dice
		return found
	})
	// Under any heading, dice may be the damage, and numbers the hit points.
	if i := slices.IndexFunc(missing, func(c *tableColumn) bool { return c.param.Type == Dice && c.field != "hp" }); i >= 0 && !hasDice {
		suspect(missing[i], false, func(h configs.Word) bool {
			return !hitDiceHeading.MatchString(h.Text) && s.mostly(h, holdsDice.MatchString) && !s.mostly(h, configs.IsData)
		})
	}
	if i := slices.IndexFunc(missing, func(c *tableColumn) bool { return c.field == "hp" }); i >= 0 {
		suspect(missing[i], false, func(h configs.Word) bool { return mayBeHitPoints(h.Text) && s.mostly(h, startsWithNumber.MatchString) })
	}
}

// namedColumns gives the field of each heading that the user has paired with one.
func (s *sheet) namedColumns() (map[string]string, error) {
	var headings []string
	for _, column := range s.Columns {
		headings = append(headings, column.Text)
	}
	named, at := map[string]string{}, configs.Place{File: s.Path}
	for _, pair := range s.Pairs {
		field, heading := pair[0], pair[1]
		if s.isField(heading) && !s.isField(field) || !slices.Contains(headings, heading) && (s.isField(heading) || !s.isField(field)) {
			field, heading = heading, field
		}
		switch isHeading := slices.Contains(headings, heading); {
		case slices.Contains(pair[:], "name"): // the table was read by it
		case isHeading && s.isField(field):
			named[heading] = field
		case isHeading && !s.isOtherField(field):
			return nil, at.Errorf("%q cannot be %q, as the %ss of %s have no such %s. %s", heading, field, s.noun, s.rules.Name, s.fieldNoun, configs.Suggest(field, s.fields.paths))
		case !isHeading && !s.hasOther:
			return nil, at.Errorf("no column is headed %q. %s", heading, configs.Suggest(heading, headings))
		}
	}
	return named, nil
}

// isField reports that a heading can be given this meaning in this table.
func (s *sheet) isField(name string) bool {
	_, _, found := s.fields.find(name)
	return found || isRemarkColumn(name)
}

// isOtherField reports that a name is meant for the other table.
func (s *sheet) isOtherField(name string) bool {
	_, _, ofWeapon := s.rules.ofWeapon.find(name)
	_, _, ofFighter := s.rules.ofFighter.find(name)
	return s.hasOther && (ofWeapon || ofFighter)
}

func countOfThings(n int, one, several string) string {
	if n == 1 {
		return "one " + one
	}
	return fmt.Sprintf("%d %s", n, several)
}

// someOf keeps a list in a message short.
func someOf(names []string, most int) string {
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
