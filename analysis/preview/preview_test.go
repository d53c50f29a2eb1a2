package preview_test

import (
	"slices"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/analysis/labtest"
	"riposte/analysis/preview"
	"riposte/configs"
)

// tiringRules sometimes rolls too many dice to try every way, so it is played without tables.
const tiringRules = `
stat("hp", 6)
mark("noise", 0)
def act(me, foe):
    count("attack")
    me.noise += roll("d100")
    if roll("d6") > 3:
        count("graze")
        hurt(foe, 2)
`

func previewOf(t *testing.T, rules, settings string) *preview.Preview {
	t.Helper()
	g, err := preview.Run(t.Context(), analysis.NewLab(0, nil), labtest.Ask(t, rules, settings))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestPreviewCanBeAskedAgain(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		rules, settings string
		method          configs.Method
	}{
		{"roll-over", "a.weapon=light b.weapon=heavy", configs.Exact},
		{"roll-over", "a.plan=best b.weapon=heavy", configs.Exact},
		{"roll-under", "options.wounds=locations a.skill=70", configs.Sample},
		{"stat(\"style\", \"bold\", choices = [\"bold\", \"wary\"])" + tiringRules, "a.style=best", configs.Sample},
		{tiringRules, "a.hp=8", configs.Sample},
	} {
		g := previewOf(t, c.rules, c.settings)
		q := labtest.Ask(t, c.rules, c.settings)
		q.Method, q.Duels = g.Question.Method, g.Question.Duels
		if q.Method != c.method || g.Result.Method() != c.method {
			t.Errorf("%s: asks for %s and was %s, want %s", c.settings, q.Method, g.Result.Method(), c.method)
		}
		again := labtest.Duel(t, q)
		for _, metric := range []string{"a.share", "rounds", "b.damage"} {
			if got, want := again.Metric(metric), g.Result.Metric(metric); *got != *want {
				t.Errorf("%s: %s is %v when asked again, and was %v", c.settings, metric, got, want)
			}
		}
	}
}

func TestPreviewGridsPassThroughTheMatchup(t *testing.T) {
	t.Parallel()
	g, lab := previewOf(t, "roll-over", "a.weapon=light b.weapon=heavy weapons.heavy.cap=8"), analysis.NewLab(0, nil)
	for _, side := range []string{"a", "both"} {
		along, err := g.Along(t.Context(), lab, side)
		if err != nil {
			t.Fatal(err)
		}
		if got := along.At(3).Metric("a.share").String(); got != "47.75%" {
			t.Errorf("moving %s, a.share at skill 3 is %s", side, got)
		}
	}
	weapons, err := g.Weapons(t.Context(), lab)
	if err != nil {
		t.Fatal(err)
	}
	if got := weapons.At(0, 2).Metric("a.share").String(); got != "47.75%" {
		t.Errorf("light against heavy is %s", got)
	}
}

func TestPreviewRatesFitTheRules(t *testing.T) {
	t.Parallel()
	for rules, want := range map[string][]string{
		"roll-under": {"a.hit", "a.fumble", "a.crit", "a.damage"},
		tiringRules:  {"a.graze", "a.damage"},
		"stat(\"hp\", 3)\ndef act(me, foe):\n    hurt(foe, roll(\"d2\"))\n": nil,
	} {
		if got := previewOf(t, rules, "").Rates(); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestPreviewOverASideThatIsMixed(t *testing.T) {
	t.Parallel()
	const rules = "stat('hp', 3)\nfighter('p')\nfighter('q', hp = 5)\ndefaults('a.team=p b.team=p+q')\ndef act(me, foe): hurt(foe, 1)\n"
	g, q := previewOf(t, rules, ""), labtest.Ask(t, rules, "b.hp=9")
	m, err := q.Rules.Resolve(slices.Concat(q.Set, g.Over(q.Set)))
	if err != nil || m.Value("b.p.hp").String() != "3" || m.Value("b.q.hp").String() != "5" {
		t.Errorf("%v did not restore the matchup: %v", g.Over(q.Set), err)
	}
	// No one count gives back two and then one.
	chain := strings.Replace(rules, "b.team=p+q", "b.team=2xp then p", 1)
	g, q = previewOf(t, chain, ""), labtest.Ask(t, chain, "b.p.count=3")
	if m, err := q.Rules.Resolve(slices.Concat(q.Set, g.Over(q.Set))); err == nil {
		t.Errorf("%v quietly gives b %v", g.Over(q.Set), m.Teams(1))
	}
}

func TestPreviewOverOtherSettings(t *testing.T) {
	t.Parallel()
	g := previewOf(t, "roll-over", "a.skill=5 b.weapon=heavy")
	q := labtest.Ask(t, "roll-over", "a.evasion=1 b.weapon=bow b.weapon.cap=4 weapons.heavy.cap=8 a.plan=best")
	m, err := q.Rules.Resolve(slices.Concat(q.Set, g.Over(q.Set)))
	if err != nil || m.Key() != g.Result.Matchup.Key() {
		t.Errorf("%v did not restore the matchup: %v", g.Over(q.Set), err)
	}
}
