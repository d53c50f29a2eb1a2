package schema

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"riposte/configs"
	"riposte/internal/shell"
)

// remarkColumns head what is only for people to read, in the singular.
var remarkColumns = []string{"note", "remark", "comment", "description"}

func isRemarkColumn(heading string) bool {
	return slices.Contains(remarkColumns, strings.TrimSuffix(heading, "s"))
}

var headingRemark = regexp.MustCompile(`_?[(\[].*[)\]]$|,_.*$|[*†:.]+$`) // "Weight (lb)"

// matchColumns decides which field each heading is. One that is none is passed
// over with a note, unless it is so like a field that it must be a slip.
func (s *sheet) matchColumns() error {
	var problems []error
	var spare []configs.Word
	taken := map[cell]string{}
	claim := func(column configs.Word, name string) bool {
		field, a, found := s.fields.find(name)
		if _, isTaken := taken[a.cell]; !found || isTaken || a.scope == countScope {
			return false
		}
		taken[a.cell], s.columns[column.Text] = column.Text, &tableColumn{field: field, cell: a.cell, param: s.rules.paramAt(a), at: column.At}
		return true
	}
	// The user's word comes first, then the heading as it is, then without its remark.
	named, err := s.namedColumns()
	if err != nil {
		return err
	}
	unclaimed := slices.DeleteFunc(slices.Clone(s.Columns), func(column configs.Word) bool {
		field, isNamed := named[column.Text]
		if isNamed && !isRemarkColumn(field) && !claim(column, field) {
			problems = append(problems, column.At.Errorf("%q cannot be %s: a %s has one column, and count has none", column.Text, field, s.fieldNoun))
		}
		return isNamed
	})
	unclaimed = slices.DeleteFunc(unclaimed, func(column configs.Word) bool { return claim(column, column.Text) })
	for _, column := range unclaimed {
		if !claim(column, headingRemark.ReplaceAllString(column.Text, "")) && !isRemarkColumn(column.Text) {
			spare = append(spare, column)
		}
	}
	var missing, passed, guesses []string
	for i, a := range s.fields.addresses {
		if _, isTaken := taken[a.cell]; !isTaken && a.scope != countScope {
			missing = append(missing, s.fields.paths[i])
		}
	}
	for _, column := range spare {
		if i := slices.IndexFunc(missing, func(field string) bool { return isNearMiss(column.Text, configs.Fold(field)) }); i >= 0 {
			e := column.At.Errorf("the %ss of %s have no %s %q. Did you mean %q?", s.noun, s.rules.Name, s.fieldNoun, column.Text, missing[i])
			e.Flags = fmt.Sprintf("To read it as that, add --columns %s. To pass it over, add --columns %s.",
				shell.Quote(missing[i]+"="+column.Text), shell.Quote("notes="+column.Text))
			problems = append(problems, e)
		} else if i := slices.IndexFunc(missing, func(field string) bool { return abbreviates(column.Text, configs.Fold(field)) }); i >= 0 {
			guesses = append(guesses, missing[i]+"="+column.Text)
		}
		passed = append(passed, column.Text)
	}
	if len(passed) > 0 {
		advice := ""
		if len(guesses) > 0 {
			advice = "If the rules have it by another name, say so: --columns " + shell.Quote(strings.Join(guesses, ","))
		} else if len(missing) > 0 {
			advice = "If the rules have it by another name, say so with --columns FIELD=HEADING."
		}
		s.doubt(spare[0].At, "%s passed over, as the %ss of %s have no such %s: %s.",
			countOfThings(len(passed), "column is", "columns are"), s.noun, s.rules.Name, s.fieldNoun, someOf(passed, 12)).Flags = advice
	}
	return errors.Join(problems...)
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

// isNearMiss is for a field that has no column: "damge", "damage_dice" or "dam" for damage.
func isNearMiss(heading, field string) bool {
	if strings.Contains(field, ".") && !strings.Contains(heading, "weapon") {
		return false
	}
	shorter := min(len(heading), len(field))
	return IsSlip(heading, field) || shorter >= 6 && levenshtein.ComputeDistance(heading, field) <= 2 ||
		shorter >= 3 && (strings.HasPrefix(heading, field+"_") || strings.HasPrefix(field, heading))
}

// abbreviates reports that either name may be short for the other: hp and hit_points, dmg and damage.
func abbreviates(short, long string) bool {
	if len(short) > len(long) {
		short, long = long, short
	}
	initials := ""
	for _, word := range strings.FieldsFunc(long, func(r rune) bool { return r == '_' }) {
		initials += word[:1]
	}
	consonants := strings.Map(func(r rune) rune {
		if strings.ContainsRune("aeiou", r) {
			return -1
		}
		return r
	}, long)
	return len(short) > 1 && (short == initials || short == consonants || strings.HasSuffix(long, "_"+short) || strings.HasPrefix(long, short+"_"))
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
