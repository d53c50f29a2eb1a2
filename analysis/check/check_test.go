package check_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"riposte/analysis/check"
	"riposte/configs"
	"riposte/variants"
)

func oddsOf(t *testing.T, subject, given string) (*check.Odds, error) {
	t.Helper()
	settings, err := configs.ParseSettings(given)
	if err != nil {
		t.Fatal(err)
	}
	var q check.Question
	if !strings.Contains(subject, "def ") {
		q, err = check.OfTest(subject, settings)
	} else if rules, failed := variants.Parse("test.star", subject); failed != nil {
		return nil, failed
	} else {
		q, err = check.OfRules(t.Context(), rules, settings)
	}
	if err != nil {
		return nil, err
	}
	return check.Run(t.Context(), q)
}

func near(x, y []float64) bool {
	return slices.EqualFunc(x, y, func(x, y float64) bool { return math.Abs(x-y) < 1e-12 })
}

func TestTestsAgainstSumsByHand(t *testing.T) {
	for _, c := range []struct {
		test, given string
		want        []float64
	}{
		{"2d6 + skill >= difficulty", "skill=0,4 difficulty=6,14", []float64{26. / 36, 0, 1, 6. / 36}},
		{"2d6>=7", "", []float64{21. / 36}},
		{"6d6>=36", "", []float64{1. / 46656}},
		{"2d6 ≥ 13", "", []float64{0}},
		{"(pool)d6>=5 >= 2", "pool=2,4", []float64{1. / 9, 33. / 81}},
		{"Pool d6cs>=t => 2", "pool=2 t=5,6", []float64{1. / 9, 1. / 36}},
		{"1d6>=4 > 1d6>=5", "", []float64{1. / 3}},
		{"d20 + att > D20 + def", "att=2 def=0,2", []float64{229. / 400, 190. / 400}},
		{"d% <= skill / 5 or d100 = 05", "skill=50", []float64{0.1 + 0.9*0.01}},
		{"die + 1 >= 6", "die=d6,2d4", []float64{1. / 3, 10. / 16}},
		{"d6! >= 12 and d4!=1", "", []float64{1. / 36 * 0.75}},
		{"max(d6, d(sides)) - cost >= 1", "sides/cost=2/1,4/0.5", []float64{11. / 12, 23. / 24}},
		{"2d20kh1 + bonus >= 10", "bonus=-1", []float64{0.75}},
	} {
		odds, err := oddsOf(t, c.test, c.given)
		if err != nil || !odds.IsPassOrFail() {
			t.Errorf("%s: %v, %v", c.test, odds, err)
			continue
		}
		var got []float64
		for _, cell := range odds.Cells {
			got = append(got, cell[0])
		}
		if !near(got, c.want) {
			t.Errorf("%s %s: %v, want %v", c.test, c.given, got, c.want)
		}
	}
}

const locks = `
stat("luck", 0, grid = "0..2")
stat("skill", 1, grid = "0..2")
option("lock", 5)
def check(me, bonus = 0):
    face = roll("d6")
    if face == 1:
        return "fumble"
    return "open" if face + me.skill + bonus >= options.lock else "shut"
`

func TestAFilesCheck(t *testing.T) {
	for _, file := range []string{locks, locks + "stat('hp', 3)\ndef act(me, foe):\n    hurt(foe, 1 if check(me, 1) == 'open' else 0)"} {
		odds, err := oddsOf(t, file, "lock=6")
		if err != nil {
			t.Fatal(err)
		}
		// It goes along skill, as luck changes nothing.
		if odds.Name(odds.Axes[0].Name) != "skill" || !slices.Equal(odds.Results, []string{"fumble", "open", "shut"}) ||
			!near(slices.Concat(odds.Cells...), []float64{1. / 6, 1. / 6, 4. / 6, 1. / 6, 2. / 6, 3. / 6, 1. / 6, 3. / 6, 2. / 6}) {
			t.Errorf("%v along %s: %v", odds.Results, odds.Axes[0].Name, odds.Cells)
		}
	}
	rules, _ := variants.Parse("test.star", locks)
	m, _ := rules.Resolve(nil)
	if _, err := m.Rules(); err == nil || !strings.Contains(err.Error(), "simulate check test.star") {
		t.Errorf("a fight with no act: %v", err)
	}
}

func TestMistakes(t *testing.T) {
	for _, c := range [][3]string{
		{"2d6 + skil >= 8", "skill=1", `Did you mean "skill"?`},
		{"2d6 >= 8", "skill=1", "would change nothing"},
		{"2d6 + skill >= 8", "skill=1-4", "A range is written 1..6"},
		{"1<d6<4", "", "two comparisons"},
		{"2d6 + >= 8", "", "It is written as in"},
		{"(n - 3)d6 > 2", "n=2..4", "at n=2"},
		{"4d6!kh3 > 9", "", "4d6!!kh3"},
		{"def check(me):\n    if roll('d6') > 3:\n        return 'yes'", "", "test.star:1:5: check must return the name of a result"},
		{"stat('hp', 3)\ndef act(me, foe):\n    hurt(foe, 1)", "", "has no check"},
	} {
		if _, err := oddsOf(t, c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q: %v", c, err)
		}
	}
}
