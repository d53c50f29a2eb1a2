package configs

import (
	"strings"
	"testing"
)

func TestFold(t *testing.T) {
	for in, want := range map[string]string{
		" Free\u00a0 Parries ": "free_parries",
		"Roll–Under":           "roll_under",
		"a - _b":               "a_b",
		"A . Defense":          "a.defence",
		"b.ARMOR":              "b.armour",
		"armour":               "armour",
		"E\u0301pe\u0301e":     "épée",
		"\ufeffsk\u200bill":    "skill",
	} {
		if got := Fold(in); got != want || Fold(got) != got {
			t.Errorf("Fold(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestFind(t *testing.T) {
	valid := []string{"roll-under", "armor", "armour"}
	for in, want := range map[string]string{"Roll Under": "roll-under", "armor": "armor", "armour": "armour", "Armor": "", "roll": ""} {
		if got, ok := Find(in, valid); got != want || ok != (want != "") {
			t.Errorf("Find(%q) = %q, %v, want %q", in, got, ok, want)
		}
	}
}

func TestSuggest(t *testing.T) {
	many := strings.Fields("skill hp armour weapon count brawn free_parries options.crit_margin options.dark")
	list := "The choices are " + strings.Join(many, ", ") + "."
	for _, c := range []struct {
		name  string
		valid []string
		want  string
	}{
		{"skil", many, `Did you mean "skill"?`},
		{"ph", many, `Did you mean "hp"?`},
		{"free", many, `Did you mean "free_parries"?`},
		{"parries", many, `Did you mean "free_parries"?`},
		{"Crit Margin", many, `Did you mean "options.crit_margin"?`},
		{"options.luck", many, list},
		{"", many, list},
		{"skil", many[:2], `Did you mean "skill"? The choices are skill, hp.`},
		{"luck", many[:1], "The only choice is skill."},
		{"luck", nil, ""},
	} {
		if got := Suggest(c.name, c.valid); got != c.want {
			t.Errorf("Suggest(%q) = %q, want %q", c.name, got, c.want)
		}
	}
}
