package analysis_test

import (
	"fmt"
	"strings"
	"testing"

	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/study"
	"riposte/configs"
	"riposte/reports/wording"
	"riposte/variants"
)

// Only a rolls. With one hit point each, 10 or more wins and 6 or less loses: at str 1, 10 throws against 10.
const oneSided = `
stat("str", 1, grid = "-1..3")
stat("hp", 6)
def exchange(a, b):
    count("attack", a)
    total = roll("2d6") + a.str
    if total >= 7:
        hurt(b, roll("d6"))
    if total <= 9:
        hurt(a, roll("d6"))
`

func TestAOneSidedGameIsReportedAsItIsSet(t *testing.T) {
	// The mirror match is even at str 1, so only swapping the sides shows the game to be one-sided.
	wantFindings(t, findings(t, oneSided, "both.hp: 1"), map[string]string{
		"one-sided": "str is not worth the same to both", "as-set": "a gets 50% of the wins", "more-is-worse": "", "first-strike": "",
		"lever": "rises from 12.5% at str -1 to 87.5% at str 3", // 3 throws against 21, and 21 against 3
	})
	wantFindings(t, findings(t, oneSided, "a.str: -1, b.hp: 12"), map[string]string{
		"one-sided": "with the same settings for both", "more-is-worse": "", "first-strike": "", "lever": "rises from",
	})
}

func TestAOneSidedGameIsNoMirrorMatch(t *testing.T) {
	rules := strings.Replace(oneSided, "total <= 9", "total <= options.weak", 1) + "option('weak', 9, alternatives = [8])\n"
	if c := runCompare(t, ask(t, rules, ""), "", "assumptions"); c.Hint != "" || c.Metric != "a.share" {
		t.Errorf("ranked by %s: %s", c.Metric, c.Hint)
	}
	report, err := runStudy(t, "rules: own.star\nshow: a.share\nduels: 100", map[string]string{"own.star": rules}, study.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	if set := report.Overviews[0].Assumptions.Question.Set; len(set) > 0 {
		t.Errorf("assumptions were weighed with %v, which nobody asked for", set)
	}
}

func TestSidesThatDifferByDefaultAreMadeEqual(t *testing.T) {
	wantFindings(t, findings(t, `
stat("skill", 3, grid = "1..5")
stat("hp", 1)
defaults("b.hp=9 fight.initiative=b")
def act(me, foe):
    count("attack")
    if roll("d6") <= me.skill:
        hurt(foe, 1)
`, ""), map[string]string{"one-sided": "", "more-is-worse": "", "first-strike": "worth 66.7%"}) // 1/2 over 3/4
}

const luckyGame = `
stat("hp", 4)
%s
def act(me, foe):
    count("attack")
    face = roll("d20")
    if face == 1:
        count(%q)
    elif face > 18:
        count(%q)
    if face > 10:
        hurt(foe, 1)
`

func TestEventsAreGuessedOnlyWhenItIsSafe(t *testing.T) {
	const skill = "stat('skill', 1, grid = '1..5')\ndef initiative(me): return me.skill\n"
	for _, c := range []struct{ top, bad, good, fumbles, criticals string }{
		{skill, "critical_failure", "critical_success", "critical failure rate per attack is a flat 5%", "critical success rate per attack is a flat 10%"},
		{skill, "crit_fail", "great", "crit fail rate", ""},
		{skill, "fumble_saved", "critical_parry", "", ""},
		{skill + "events(fumble = 'oops', critical = 'yay')", "oops", "yay", "oops rate per attack is a flat 5%", "yay rate"},
		{skill + "events(fumble = 'crit')", "crit", "great", "crit rate", ""},
		{skill + "events(critical = None)", "fumble", "crit", "fumble rate", ""},
		{skill + "events = 3", "fumble", "crit", "fumble rate", "crit rate"},
		{"", "fumble", "crit", "", ""}, // no grid, so nothing to follow
	} {
		wantFindings(t, findings(t, fmt.Sprintf(luckyGame, c.top, c.bad, c.good), ""), map[string]string{"fumbles": c.fumbles, "criticals": c.criticals})
	}
	for top, want := range map[string]string{
		"events(fumble = 'opps')": `test.star:3:7: events(...) names "opps", which the file never counts. Did you mean "oops"?`,
		"events(by_foe = 'yey')":  `Did you mean "yay"?`, "events(hit = 3)": "in quotes", "events('oops')": "which event is which",
		"events()\nevents()": "twice", "option('x', 1, tactic = True)": "only for a stat",
	} {
		if _, err := variants.Parse("test.star", fmt.Sprintf(luckyGame, top, "oops", "yay")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", top, err, want)
		}
	}
}

func TestAStatThatNothingReadsIsSaidToBeSo(t *testing.T) {
	wantFindings(t, findings(t, fmt.Sprintf(luckyGame, "stat('charm', 1, grid = '1..5')", "fumble", "crit"), ""),
		map[string]string{"idle-stat": "charm changes nothing", "fumbles": "", "criticals": ""})
}

func TestAKindOfCreatureIsNoTactic(t *testing.T) {
	const rules = `
stat("hp", 4)
stat(%[1]q, "goblin", choices = ["goblin", "ogre"]%[2]s)
def act(me, foe):
    count("attack")
    hurt(foe, roll("d6" if me.%[1]s == "ogre" else "d2"))
`
	for _, c := range []struct{ name, extra, useless, strongest string }{
		{"kind", "", "", ""}, {"monster_type", "", "", ""}, {"folk", "", "", "the strongest folk is ogre"},
		{"stance", ", tactic = False", "", ""}, {"kind", ", tactic = True", "never worth choosing", ""},
	} {
		wantFindings(t, findings(t, fmt.Sprintf(rules, c.name, c.extra), ""), map[string]string{"useless-plan": c.useless, "strongest-choice": c.strongest})
	}
}

// A second ward is idle against a club, which strikes once, but not against a flail, which strikes three times.
func TestBuysNothingHoldsAgainstEveryWeapon(t *testing.T) {
	const rules = `
stat("hp", 3)
stat("dodges", 1)
weapon("club", strikes = 1, wards = 1)
weapon("flail", strikes = %d, wards = 0)
def act(me, foe):
    for i in range(me.weapon.strikes):
        count("attack")
        if roll("d6") > 2 + sum([i < foe.weapon.wards, i < foe.dodges]):
            hurt(foe, 1)
`
	wantFindings(t, findings(t, fmt.Sprintf(rules, 3), ""), map[string]string{"buys-nothing": ""})
	found := findings(t, fmt.Sprintf(rules, 1), "")
	wantFindings(t, found, map[string]string{"buys-nothing": "wards buys nothing for club (from 1 to 3)"})
	wantFindings(t, found, map[string]string{"buys-nothing": "dodges from 1 to 3 buys nothing"})
}

// In roll-under a weapon is nothing but its cap, so one cap for all leaves them all alike.
func TestWhatIsSetForAnyWeaponHoldsForEveryOne(t *testing.T) {
	wantFindings(t, findings(t, "roll-under", "both.weapon.cap: 9"), map[string]string{"dominant-weapon": "", "weak-weapon": "", "buys-nothing": ""})
}

// Every one of the 60 matchups is a coin, so the first target is true and the second is not.
func TestATrueTargetDoesNotFailByChance(t *testing.T) {
	files := map[string]string{"coin.star": "stat('hp', 1)\nstat('x', 1)\ndef act(me, foe):\n    count('attack')\n    hurt(foe, me.x)\n"}
	failed := 0
	for seed := range 10 {
		report, err := runStudy(t, fmt.Sprintf("rules: coin.star\nseed: %d\nduels: 2000\nvary: {both.x: 1..60}\ntargets: [a.share = 50%%.., a.share = 54%%..]", seed), files, study.Overrides{})
		if err != nil {
			t.Fatal(err)
		}
		verdicts := report.Sections[0].Parts[0].Verdicts
		if verdicts[0].Standing == fact.Failed {
			failed++
		}
		if verdicts[1].Standing != fact.Failed {
			t.Errorf("seed %d: a false target is %v", seed, verdicts[1].Standing)
		}
	}
	if failed > 1 {
		t.Errorf("a true target failed on %d seeds of 10", failed)
	}
}

// With few duels, unlike candidates often have the same count of wins. Aims from 100 up are truly alike.
func TestSampledTuneMergesOnlyWhatIsKnownToBeEqual(t *testing.T) {
	q := ask(t, `
stat("hp", 1)
stat("aim", 50)
def exchange(a, b):
    count("attack")
    hurt(b if roll("d200") <= min(a.aim, 100) else a, 1)
`, "")
	q.Method, q.Duels = configs.Sample, 200
	merged := 0
	for _, c := range runTune(t, 0, q, "a.aim=70..104", "", "a.share=50%").Candidates {
		for _, same := range c.Same {
			aim, _ := c.Values[0].Number()
			if other, _ := same.Values[0].Number(); min(aim, other) < 100 {
				t.Errorf("%s is called the same as %s", c.Label, same.Label)
			}
		}
	}
	for _, c := range runTune(t, 0, q, "a.aim=99..104", "", "a.share=50%").Candidates {
		merged += len(c.Same)
	}
	if merged != 4 {
		t.Errorf("%d of the aims above 100 were merged with it", merged)
	}
}

func TestMeaningsHoldHoweverTheHarmIsDone(t *testing.T) {
	for metric, want := range map[string]string{
		"a.wound": "actions that wound b, per attack by a", "b.damage": "damage to a, per attack by b",
		"a.free_parry": "b's free parry rate in defence, per attack by a", "b.free_parry_per_duel": "a's free parry count per fight, in defence",
	} {
		if got := wording.Metric(metrics.Parse(load(t, "roll-over"), metric)); got != want {
			t.Errorf("%s means %q, want %q", metric, got, want)
		}
	}
	if got := wording.Metric(metrics.Parse(load(t, "roll-under"), "a.foe_fumble")); got != "b's fumble rate in defence, per attack by a" {
		t.Error(got)
	}
}
