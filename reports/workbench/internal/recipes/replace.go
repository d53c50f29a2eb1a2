package recipes

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/syntax"
)

// replaceDamage puts code where the damage is read from a setting, and takes away that setting, which would do nothing.
func (f *file) replaceDamage(code string) error {
	if _, err := f.blow(); err != nil {
		return err
	}
	at, err := f.inAttack(assigns("damage", syntax.EQ), "damage = roll(me.damage)")
	if err != nil {
		return err
	}
	row := &f.lines[first(at)-1]
	usual := regexp.MustCompile(`= *(roll\(me\.(\w+)(?:, *label *= *"\w+")?\)|(?:me|options)\.(\w+)) *($|[#+])`).
		FindStringSubmatch(row.text)
	if usual == nil {
		return errors.New("it needs the damage to come from one setting, as in damage = roll(me.damage)")
	}
	name := usual[2] + usual[3]
	*row = line{strings.Replace(row.text, usual[1], code, 1), true}
	for _, s := range f.tree.Stmts {
		if calls("stat", `"`+name+`"`)(s) || calls("option", `"`+name+`"`)(s) {
			f.lines = slices.Delete(f.lines, first(s)-1, last(s))
		}
	}
	f.parse()
	if regexp.MustCompile(`\b(me|foe|options)\.` + name + `\b`).MatchString(f.text()) {
		return errors.New("these rules use " + name + " in more than one place")
	}
	return nil
}

// replaceSkill puts code, which is written for me, wherever a function reads any fighter's skill.
func (f *file) replaceSkill(code string) error {
	skill, before := regexp.MustCompile(`(^|[^.\w])(\w+)\.skill\b`), f.text()
	for _, s := range f.tree.Stmts {
		for i := first(s); i < last(s) && callOf(s) == nil; i++ {
			if text := f.lines[i].text; skill.MatchString(text) {
				f.lines[i] = line{skill.ReplaceAllString(text, "${1}"+strings.Replace(code, "(me)", "($2)", 1)), true}
			}
		}
	}
	if f.parse(); f.text() == before {
		return errors.New("it needs a stat called skill, and these rules use none")
	}
	if strings.Contains(before, `same_as("skill")`) {
		return errors.New("other stats follow skill here, and would not fall with it")
	}
	return nil
}
