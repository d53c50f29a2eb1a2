package recipes

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"riposte/variants"
)

// Add returns the rules with the recipe in them, and the numbers of the new
// lines, from 1. An error says why it cannot be added, in a designer's words.
func (r Recipe) Add(rules string) (text string, added []int, err error) {
	before, err := variants.Parse("game.star", rules)
	if err != nil {
		return "", nil, errors.New("the rules have a mistake, which must be mended first")
	}
	f := newFile(rules)
	if name := r.clash(rules); name != "" {
		return "", nil, fmt.Errorf("these rules already have %q", name)
	}
	parts, err := f.fit(r.Parts)
	if err != nil {
		return "", nil, err
	}
	for _, part := range parts {
		if strings.Contains(part.Code, attackCall) {
			err = f.setAttackApart()
		}
		if part.Place == top {
			part.Code = "\n# " + r.Title + "\n" + part.Code
		}
		if err == nil {
			err = places[part.Place](f, part.Code)
		}
		if err != nil {
			return "", nil, err
		}
	}
	after, err := variants.Parse("game.star", f.text())
	if err != nil || len(after.Doubts()) > len(before.Doubts()) {
		return "", nil, errors.New("it does not fit the way that these rules are written")
	}
	return f.text(), f.added(), nil
}

var (
	// What a recipe brings: settings, marks, fighters, events and variables.
	brought = regexp.MustCompile(`(?m)\b(?:stat|option|mark|fighter|weapon|count)\("(\w+)"|` +
		`^ *(\w+) = |^ *for (\w+) in |^def (initiative|skill_now|check)|^(defaults)`)
	comment = regexp.MustCompile(`(?s)""".*?"""|#[^\n]*`)
)

// clash finds a name of the recipe's that the rules use already, which mostly means that they have the rule.
func (r Recipe) clash(rules string) string {
	rules = strings.ReplaceAll(comment.ReplaceAllString(rules, ""), "armor", "armour")
	for _, part := range r.Parts {
		for _, match := range brought.FindAllStringSubmatch(part.Code, -1) {
			name := strings.Join(match[1:], "")
			used := regexp.MustCompile(fmt.Sprintf(`(?m)\(\s*["']%s["']|^\s*(def |for )?%[1]s\s*([=(]|in )`, name))
			if !slices.Contains([]string{"dice", "damage"}, name) && used.MatchString(rules) {
				return name
			}
		}
	}
	return ""
}
