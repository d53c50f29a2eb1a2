package configs

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestParseSetting(t *testing.T) {
	checkParser(t, ParseSetting, map[string]Setting{
		"a.skill=65":            {Path: "a.skill", Value: "65"},
		" a.damage = 6d6>=5 ":   {Path: "a.damage", Value: "6d6>=5"},
		"a.weapon=“long sword”": {Path: "a.weapon", Value: "long sword"},
	}, "", "a.skill", "=5", "a.skill=", `a.skill=""`)
}

func TestParseSettings(t *testing.T) {
	checkParser(t, func(text string) (string, error) {
		settings, err := ParseSettings(text)
		return fmt.Sprintf("%q", settings), err
	}, map[string]string{
		" ":                                  `[]`,
		"a.hp=25 a.skill=2":                  `["a.hp=25" "a.skill=2"]`,
		"a.hp = 25,\u00a0a.skill =2":         `["a.hp=25" "a.skill=2"]`,
		"a.weapon=long sword\nb.hp=3":        `["a.weapon=long sword" "b.hp=3"]`,
		"a.x=2d6 + 1 a.y=6 d6>=5 a.z=d6 >=5": `["a.x=2d6 + 1" "a.y=6 d6>=5" "a.z=d6 >=5"]`,
		"a.x/b.x=1/2 a.y=2d6 ro<=2":          `["a.x/b.x=1/2" "a.y=2d6 ro<=2"]`,
	}, "roll-over", "roll-over a.hp=1", "a.hp= a.skill=2", "a.hp=1 A.HP=2", "=3")
}

func grid(path string) ([]string, error) {
	if strings.HasSuffix(path, "hp") {
		return nil, errors.New("hp has no grid")
	}
	return []string{"p", "q"}, nil
}

// spell returns a setting's steps, separated by spaces.
func spell(text string) (string, error) {
	path, value, _ := strings.Cut(text, "=")
	axis, err := Setting{Path: path, Value: value}.Expand(grid)
	var steps []string
	for _, step := range axis.Steps {
		var values []string
		for _, s := range step {
			values = append(values, s.Value)
		}
		steps = append(steps, strings.Join(values, "|"))
	}
	return strings.Join(steps, " "), err
}

func TestExpand(t *testing.T) {
	checkParser(t, spell, map[string]string{
		"x=5": "5", "x=1/2": "1/2", "x=1d6-1,1d6+1": "1d6-1 1d6+1", "x=6d6>=5": "6d6>=5",
		"x=light, heavy": "light heavy", "x=0,5": "0 5", "x=1,-1": "1 -1", "x=0,5,10": "0 5 10",
		"x=5..20:5": "5 10 15 20", "x=−2 … 1": "-2 -1 0 1", "x=3..1": "3 2 1", "x=2..2": "2", "x=08..010": "8 9 10",
		"x=0.1..0.4:0.1": "0.1 0.2 0.3 0.4", "x=0..10:4": "0 4 8", "x=1..0:.5": "1 0.5 0",
		"x=4..6,none": "4 5 6 none", "x=1,5..15:5": "1 5 10 15", "x=ALL,none": "p q none",
		"x=0,5; 1,5": "0,5 1,5", "x=1, 05": "1 05",
		"x/y=light/medium,medium/heavy": "light|medium medium|heavy",
		"x/y=1..3/2..4":                 "1|2 2|3 3|4", "x / y=all/all": "p|p q|q", "x/y=1/1,1/2": "1|1 1|2",
	})
	for in, want := range map[string]string{
		"x=1,1.0": "twice", "x=Light,light": "twice", "x=1..3,2": "twice", "x/y=1/2,1/2": "twice", "x/X=1/2": "twice",
		"x=1,,2": "missing", "x=1,": "missing", "x=": "missing", "x=1..": "missing", "x=1..5:": "missing", "x/=1/2": "missing",
		"x=1..5:0": "more than 0", "x=5..1:-1": "more than 0", "x=0..0.5": "longer than the range",
		"x=1..1e18": "10000", "x=0..10000": "10000", "x=1..10000,none": "10000", "x=0..1:1e-300": "10000",
		"x=1d6..1d8": "not a number", "x=.4...6": "two things",
		"x=1,000": "comma", "x=0,05": "comma", "x=0,5, 1,25": "comma", "x=0,5..2": "comma", "x=0,5..1,5:0,5": "comma",
		"x/y=1..3/1..2": "equally many", "x/y=1..3/5": "equally many", "x/y=all": "2 parts", "x/y=1,2/3,4": "2 parts",
		"hp=all": "hp has no grid",
	} {
		_, err := spell(in)
		wantError(t, in, err, want)
	}
}

func TestExpandKeepsPlace(t *testing.T) {
	at := Place{"s.yaml", 3, 5}
	axis, err := Setting{"a.x/b.x", "1..10000/2..10001", at}.Expand(nil)
	if err != nil || len(axis.Steps) != MaxValues || axis.Steps[9999][1] != (Setting{"b.x", "10001", at}) {
		t.Errorf("got %d steps, %v", len(axis.Steps), err)
	}
	_, err = Setting{"a.x", "all", at}.Expand(nil)
	wantError(t, "all", err, "s.yaml:3:5", "cannot be used")
}

func FuzzSettings(f *testing.F) {
	for _, seed := range []string{"a.hp=25 a.x=2d6 + 1", "x=5..100:5,none", "x/y=1..3/2..4,all/all", "x=0,5;−1…1:0,5", "1,5M", "0.1%"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ParseNumber(text)
		ParsePrecision(text)
		Suggest(text, studyKeys)
		if n, err := ParseDuels(text); err == nil && (n < 1 || n > MaxDuels) {
			t.Errorf("%d duels", n)
		}
		if once := Fold(text); Fold(once) != once {
			t.Errorf("folding %q again gives %q", once, Fold(once))
		}
		settings, _ := ParseSettings(text)
		for _, s := range settings {
			axis, err := s.Expand(grid)
			if err == nil && (len(axis.Steps) == 0 || len(axis.Steps) > MaxValues) {
				t.Errorf("%d steps", len(axis.Steps))
			}
			for _, step := range axis.Steps {
				if len(step) != len(axis.Paths) || step[0].Value == "" {
					t.Errorf("step %q for paths %q", step, axis.Paths)
				}
			}
		}
	})
}
