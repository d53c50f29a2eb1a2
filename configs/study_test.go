package configs

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// outline writes what a section holds on one line, leaving out what is empty.
func outline(s Section) string {
	texts := func(words []Word) (list []string) {
		for _, w := range words {
			list = append(list, filepath.ToSlash(w.Text))
		}
		return list
	}
	var seed any = ""
	if s.Seed != nil {
		seed = *s.Seed
	}
	var parts []string
	pairs := []any{"title", s.Title, "text", s.Text, "rules", texts(s.Rules), "weapons", filepath.ToSlash(s.Weapons.Text),
		"set", s.Set, "vary", s.Vary, "tune", s.Tune, "drafts", s.Drafts, "show", texts(s.Show), "targets", s.Targets,
		"duels", s.Duels, "seed", seed, "method", s.Method}
	for i := 0; i < len(pairs); i += 2 {
		if v := fmt.Sprint(pairs[i+1]); v != "" && v != "[]" && v != "0" {
			parts = append(parts, fmt.Sprintf("%s:%s", pairs[i], v))
		}
	}
	return strings.Join(parts, " ")
}

func outlines(text string) (string, error) {
	study, err := ParseStudy("dir/s.yaml", []byte(text))
	if err != nil {
		return "", err
	}
	var lines []string
	for _, s := range study.Sections {
		lines = append(lines, outline(s))
	}
	return strings.Join(lines, "\n"), nil
}

const fullStudy = `format: 1
title: Top
text: Not inherited.
rules: [roll-over, 'house\mine.star']
weapons: ../w.csv
set: {a.skill: 010, b.skill: 3, a.hp: 9}
vary:
  both.brawn: 0..4
  a.weapon/b.weapon: [light/heavy, [heavy, light]]
show: [a.share, rounds]
targets:
  - a.share = 40%..60%
duels: 2M
seed: 010
sections:
  - title: One
  - rules: percentile
    weapons:
    set: {A.Skill: 5, both.brawn: 1}
    tune: {b.skill: all}
    show: draw
    targets: []
    method: Exact
    drafts:
      now:
      tough: a.hp=25 a.armour=2
      keen: {a.cap: 4}
`

func TestSectionsInherit(t *testing.T) {
	checkParser(t, outlines, map[string]string{
		fullStudy: "title:One rules:[roll-over dir/house/mine.star] weapons:w.csv set:[a.skill=010 b.skill=3 a.hp=9] " +
			"vary:[both.brawn=0..4 a.weapon/b.weapon=light/heavy,heavy/light] show:[a.share rounds] targets:[a.share=40%..60%] duels:2000000 seed:10\n" +
			"rules:[percentile] set:[a.hp=9 A.Skill=5 both.brawn=1] vary:[a.weapon/b.weapon=light/heavy,heavy/light] tune:[b.skill=all] " +
			"drafts:[{now []} {tough [a.hp=25 a.armour=2]} {keen [a.cap=4]}] show:[draw] duels:2000000 seed:10 method:exact",
		"title: T\nrules: r": "rules:[r]",
		"rules: r\nvary: {x: 1..2}\nsections: [{vary: {y: 3}}, {tune: {x: 4}}]":                   "rules:[r] vary:[y=3]\nrules:[r] tune:[x=4]",
		"sections:\n- &s {rules: r, set: &x {x: 1}}\n- {<<: *s, rules: q}\n- {rules: p, set: *x}": "rules:[r] set:[x=1]\nrules:[q] set:[x=1]\nrules:[p] set:[x=1]",
	})
}

var typedStudies = map[string]string{
	"Set:\r\n\u00a0\u00a0a.x:\u00a03\r\n":                     "set:[a.x=3]",
	"set:\n  a: {x: 3, weapon: {cap: none}}":                  "set:[a.x=3 a.weapon.cap=none]",
	"set:\n- a.x=0,5\n- a.y: 2\n- weapons.long sword.cap = 8": "set:[a.x=0,5 a.y=2 weapons.long sword.cap=8]",
	"set:\n  “a.x”: ‘b c’ # why\n  a.y/b.y: 1/2":              "set:[a.x=b c a.y=1 b.y=2]",
	"set:\n\ta:\n\t\tx: 3\n\tb.x:\t4":                         "set:[a.x=3 b.x=4]",
	"vary:\n  x:\n  - 0,5\n  - 1..2:0,5\n  y: [“0,5”, “1,5”]": "vary:[x=0.5,1..2:0.5 y=0.5,1.5]",
	"vary: {x: [0,1,2], y: [1, 05], z: [1, 9..7]}":            "vary:[x=0,1,2 y=1, 05 z=1, 9..7]",
	"show: a.share, rounds\n---\n":                            "show:[a.share rounds]",
	"targets:\n  a.share: 45–55%\n  rounds: >=2":              "targets:[a.share=45%..55% rounds=2..]",
	"targets:\n  – rounds<=6,5, rounds>=2\n  – draw: 0":       "targets:[rounds=..6.5 rounds=2.. draw=0]",
}

func TestStudiesAsTyped(t *testing.T) {
	cases := map[string]string{
		"```yaml\nRULES: a, b\n```\n": "rules:[a b]",
		"rules: r\nsections:\n\t- title: “A: it’s #1”\n\t\tset:\n\t\t\ta.x: 1":   "title:A: it’s #1 rules:[r] set:[a.x=1]",
		"rules: r\nsections:\n\t- title: A\n\t  set:\n\t\ta.x: 1":                "title:A rules:[r] set:[a.x=1]",
		"rules: r\nsections:\n- text: |\n    “Quoted”\n    – dash\n  title: ‘T’": "title:T text:“Quoted”\n– dash rules:[r]",
	}
	for in, want := range typedStudies {
		cases["rules: r\n"+in] = "rules:[r] " + want
	}
	checkParser(t, outlines, cases)
}

func TestStudyErrors(t *testing.T) {
	bomb := "a0: &a0 [x, x]\n"
	for i := range 28 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for in, want := range map[string][]string{
		"# nothing":                 {"empty"},
		"- r":                       {":1:1:", "key: value"},
		"title: T":                  {":1:1:", "no rules"},
		"sections:\n- title: T":     {":2:3:", "no rules"},
		"format: 2\nnovel: 1":       {":1:9:", "written by a newer Riposte"},
		"rules: r\nformat: 0":       {":2:9:", "must be 1"},
		"rules: r\n---\nrules: q":   {":2:1:", "second document"},
		"rules: \"a\\new.star\"":    {":1:8:", "backslash"},
		"rules: \"a\\mine.star\"":   {":1:", "backslash"},
		"rules: [r\nshow: x":        {":1:8:", "never closed"},
		"title: \"T\nrules: r":      {":1:8:", "never closed"},
		"title: A: B":               {":1:9:", "quotes"},
		"rules:r\ntitle: T":         {":1:", "space after the colon"},
		"title: !Big news":          {":1:8:", "quotes"},
		"set:\n    a: 1\n  b: 2":    {":3:3:", "lined up"},
		"set: &a {x: *a}":           {"contains itself"},
		bomb:                        {"too large"},
		strings.Repeat("[", 100000): {"too deeply"},
		"rules: [r, R]\nshw: x\nRules: q\nduels: 1.5\nseed: -1\nmethod: fast\na.hp: 3\nweapons: {x: 1}": {
			":1:12:", "twice", ":2:1:", `Did you mean "show"?`, ":3:1:", "twice", ":4:8:", "whole", ":5:7:", "seed",
			":6:9:", "sample", ":7:1:", "indent it", ":8:1:", "CSV"},
		"rules: r\nset:\n  a.armor: 1\n  a: {armour: 2}\n  x: [1]\n  y:\n  z: 1\nvary:\n  z: 1..2\n  w: 1..2:0": {
			":4:7:", "first on line 3", ":5:3:", "vary", ":6:3:", "no value", ":9:3:", "twice", ":10:3:", "step"},
		"rules: r\nvary:\n  x: [0,5, 1,25]\n  y: ['1,000']\n  z: []\n  v: ['1d6,1d8']": {
			":3:6:", "comma", ":4:7:", "one value or several", ":5:3:", "no values", ":6:7:", "one value or several"},
		"rules: r\ntargets: [x=9..1, y=1, y=2]":                     {":2:11:", "above", ":2:24:", "twice"},
		"rules: r\nsections:\n- sections: []":                       {":3:3:", "of its own"},
		"rules: r\nvary: {x/y: 1/2}\nsections:\n- set: {x: 1}":      {":4:9:", "in step"},
		"rules: r\nset:\n\ta.x: 1\n\ta.y:":                          {":4:2:", "no value"},
		"rules: r\ndrafts:\n    one:\n\t\ttwo: x=1\n    three: y=1": {":4:", "how wide a tab is"},
	} {
		_, err := outlines(in)
		wantError(t, in, err, want...)
	}
}

func TestLoadStudy(t *testing.T) {
	for _, name := range StudyNames() {
		if study, err := LoadStudy(strings.ToUpper(name)); err != nil || study.Name != name {
			t.Errorf("built-in %s: %v", name, err)
		}
		_, err := LoadStudy(name + "x")
		wantError(t, name+"x", err, "Did you mean")
	}
	if _, ok := StudySource("../study"); ok {
		t.Error("found a study that is not built in")
	}
	path := writeFile(t, "My.Study.YML", "title: T\nrules: mine.star\nset:\n  a.x: 1\n")
	study, err := LoadStudy(path)
	if err != nil {
		t.Fatal(err)
	}
	s := study.Sections[0]
	rules := Word{filepath.Join(filepath.Dir(path), "mine.star"), Place{path, 2, 8}}
	if study.Name != "My.Study" || study.Top.Title != "T" || s.Rules[0] != rules || s.Set[0].At != (Place{path, 4, 3}) {
		t.Errorf("got %#v", study)
	}
}

func FuzzStudy(f *testing.F) {
	f.Add([]byte(fullStudy))
	f.Add([]byte("sections:\n\t- &s {rules: r, text: “a”}\n\t- <<: *s\n"))
	for seed := range typedStudies {
		f.Add([]byte("rules: r\n" + seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		study, err := ParseStudy("s.yaml", data)
		if err != nil {
			wantError(t, string(data), err, "s.yaml")
			return
		}
		if len(study.Sections) == 0 {
			t.Error("no sections")
		}
		for _, s := range study.Sections {
			if len(s.Rules) == 0 {
				t.Error("a section has no rules")
			}
		}
	})
}

func TestAHashInTextIsKept(t *testing.T) {
	for lines, want := range map[string]string{
		"title: Draft #2":                        `"Draft #2"`,
		"title: Draft #2 # not final":            `"Draft #2"`,
		"title: Draft # 2":                       `"Draft # 2"`,
		"title: #1 of the #melee tests":          `"#1 of the #melee tests"`,
		"title: Draft # not final":               `"Draft"`,
		"title: Draft   #2 to go":                `"Draft"`,
		"title: 'Draft #2' #3":                   `"Draft #2"`,
		"title: # to come":                       `"" ""`,
		"text: The # of foes\n  in draft #2":     `"The # of foes in draft #2"`,
		"text: |\n  # One\n  see #2":             `"# One\nsee #2"`,
		"sides: {a: Team #1, b: Team #2}":        `["Team #1" "Team #2"]`,
		"sides:\n  a: the #red team\n  b: us":    `["the #red team" "us"]`,
		"drafts:\n  Draft #2: a.hp=3 #2 more":    `[{Draft #2 [a.hp=3]}]`,
		"set:\n  b.team: Guard #2 # the big one": `[b.team=Guard #2]`,
		"set: b.team=2xGuard #2":                 `[b.team=2xGuard #2]`,
		"set:\n  a.hp: 20 #2 more":               `[a.hp=20]`,
		"set:\n  a.weapon: heavy #slow":          `[a.weapon=heavy]`,
		"set:\n  a.damage: 1d6 #2 hands":         `[a.damage=1d6]`,
		"method: exact #10 seconds":              `"" ""`,
	} {
		study, err := ParseStudy("s.yaml", []byte("rules: x\n"+lines+"\n"))
		if err != nil {
			t.Errorf("%q: %v", lines, err)
			continue
		}
		s := study.Top
		if got := fmt.Sprintf("%q %q %q %v %v", s.Title, s.Text, s.Sides, s.Drafts, s.Set); !strings.Contains(got, want) {
			t.Errorf("%q is read as %s, want %s", lines, got, want)
		}
	}
}
