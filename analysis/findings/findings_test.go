package findings_test

import (
	"fmt"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/analysis/findings"
	"riposte/analysis/labtest"
	"riposte/reports/wording"
	"riposte/variants"
)

// find returns the sentence of each finding, by its kind.
func find(t *testing.T, rules, settings string) map[string]string {
	t.Helper()
	return findFor(t, labtest.Ask(t, rules, settings))
}

func findFor(t *testing.T, asked analysis.Question) map[string]string {
	t.Helper()
	lab, q := analysis.NewLab(0, nil), analysis.Request{Question: asked, Quick: true, DefaultDuels: findings.ProbeDuels}
	base, err := lab.Duel(t.Context(), q)
	if err != nil {
		t.Fatal(err)
	}
	slow, err := lab.IsSlow(t.Context(), q)
	if err != nil {
		t.Fatal(err)
	}
	all, err := findings.Find(t.Context(), lab, q, base, slow)
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]string{}
	for _, f := range all {
		found[f.Claim.Kind()] += wording.Claim(f.Claim)
	}
	return found
}

func TestAOneSidedGameIsReportedAsItIsSet(t *testing.T) {
	t.Parallel()
	// The mirror match is even at str 1, so only swapping the sides shows the game to be one-sided.
	wantFindings(t, find(t, labtest.OneSided, "both.hp=1"), map[string]string{
		"one-sided": "str is not worth the same to both", "as-set": "wins 27.8% of the fights, loses 27.8% and draws 44.4%", "more-is-worse": "", "first-strike": "",
		"lever": "rises from 12.5% at str -1 to 87.5% at str 3", // 3 throws against 21, and 21 against 3
	})
	wantFindings(t, find(t, labtest.OneSided, "a.str=-1"), map[string]string{
		"one-sided": "str is not worth the same", "idle-stat": "Side b's str changes nothing", "more-is-worse": "", "first-strike": "", "lever": "rises from",
	})
}

func TestSidesThatDifferByDefaultAreMadeEqual(t *testing.T) {
	t.Parallel()
	wantFindings(t, find(t, `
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
	t.Parallel()
	const skill = "stat('skill', 1, grid = '1..5')\ndef initiative(me): return me.skill\n"
	for _, c := range []struct{ top, bad, good, fumbles, criticals string }{
		{skill, "critical_failure", "critical_success", "critical failure rate per attack is a flat 5%",
			"critical success rate per attack is a flat 10%"},
		{skill, "crit_fail", "great", "crit fail rate", ""},
		{skill, "fumble_saved", "critical_parry", "", ""},
		{skill + "events(fumble = 'oops', critical = 'yay')", "oops", "yay", "oops rate per attack is a flat 5%", "yay rate"},
		{skill + "events(fumble = 'crit')", "crit", "great", "crit rate", ""},
		{skill + "events(critical = None)", "fumble", "crit", "fumble rate", ""},
		{skill + "events = 3", "fumble", "crit", "fumble rate", "crit rate"},
		{"", "fumble", "crit", "", ""}, // no grid, so nothing to follow
	} {
		wantFindings(t, find(t, fmt.Sprintf(luckyGame, c.top, c.bad, c.good), ""),
			map[string]string{"fumbles": c.fumbles, "criticals": c.criticals})
	}
	for top, want := range map[string]string{
		"events(fumble = 'opps')": `test.star:3:7: events(...) names "opps", which the file never counts. Did you mean "oops"?`,
		"events(by_foe = 'yey')":  `Did you mean "yay"?`, "events(hit = 3)": "in quotes", "events('oops')": "which event is which",
		"events()\nevents()": "twice", "option('x', 1, tactic = True)": "only for a stat",
	} {
		if _, err := variants.Parse("test.star", fmt.Sprintf(luckyGame, top, "oops", "yay")); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", top, err, want)
		}
	}
}

func TestAStatThatNothingReadsIsSaidToBeSo(t *testing.T) {
	t.Parallel()
	wantFindings(t, find(t, fmt.Sprintf(luckyGame, "stat('charm', 1, grid = '1..5')", "fumble", "crit"), ""),
		map[string]string{"idle-stat": "charm changes nothing", "fumbles": "", "criticals": ""})
}

func TestAKindOfCreatureIsNoTactic(t *testing.T) {
	t.Parallel()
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
		wantFindings(t, find(t, fmt.Sprintf(rules, c.name, c.extra), ""),
			map[string]string{"useless-plan": c.useless, "strongest-choice": c.strongest})
	}
}

// A second ward is idle against a club, which strikes once, but not against a flail, which strikes three times.
func TestBuysNothingHoldsAgainstEveryWeapon(t *testing.T) {
	t.Parallel()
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
	wantFindings(t, find(t, fmt.Sprintf(rules, 3), ""), map[string]string{"buys-nothing": ""})
	found := find(t, fmt.Sprintf(rules, 1), "")
	wantFindings(t, found, map[string]string{"buys-nothing": "wards buys nothing for club (from 1 to 3)"})
	wantFindings(t, found, map[string]string{"buys-nothing": "dodges from 1 to 3 buys nothing"})
}

// In roll-under a weapon is nothing but its cap, so one cap for all leaves them all alike.
func TestWhatIsSetForAnyWeaponHoldsForEveryOne(t *testing.T) {
	t.Parallel()
	wantFindings(t, find(t, "roll-under", "both.weapon.cap=9"),
		map[string]string{"dominant-weapon": "", "weak-weapon": "", "buys-nothing": ""})
}

func wantFindings(t *testing.T, found, want map[string]string) {
	t.Helper()
	for kind, text := range want {
		if !strings.Contains(found[kind], text) || text == "" && found[kind] != "" {
			t.Errorf("%s is %q, want %q", kind, found[kind], text)
		}
	}
}

func TestFindingsOfTheBuiltInRules(t *testing.T) {
	t.Parallel()
	wantFindings(t, find(t, "roll-under", ""), map[string]string{
		"more-is-worse": "skill 100 loses to skill 95, winning only 48.3%", "fumbles": "a flat 5%.",
		"criticals":    "a flat 5%, except 0% at skill 100",
		"buys-nothing": "greatsword (from 16 to none)", "first-strike": "", "one-blow": "",
	})
	wantFindings(t, find(t, "roll-under", "both.armour=6"), map[string]string{"more-is-worse": "33.1%"})
	// The reference has a flat 1.583% for light against heavy, as the report plots it.
	wantFindings(t, find(t, "roll-over", "a.weapon=light b.weapon=heavy"), map[string]string{"fumbles": "1.6% against a foe of equal skill"})
	wantFindings(t, find(t, "percentile", ""), map[string]string{
		"stall": "at 95, they take 53.5 rounds, and 8.7% are unfinished", "fumbles": "Fumbles follow skill",
	})
	wantFindings(t, find(t, "roll-over", ""), map[string]string{
		"dominant-weapon": "heavy dominates", "weak-weapon": "37.5% against heavy", "first-strike": "63.5%", "useless-plan": "attack+defend",
		"fumbles":       "falls from 9.5% at skill 0 to 0.03% at skill 10 against a foe of skill 3, and is a flat 3.3% between equals",
		"more-is-worse": "", "stall": "",
	})
}

// Each flaw is planted, in a game that shares no name with the built-in ones.
// The stick cannot roll its limit, and the axe's is past anyone's hit points.
func TestDetectorsFindPlantedFlaws(t *testing.T) {
	t.Parallel()
	wantFindings(t, find(t, `
stat("prowess", 3, grid = "1..5")
stat("hp", 4)
stat("mood", "bold", choices = ["bold", "timid"])
weapon("stick", die = "d4", limit = 9)
weapon("axe", die = "d8", limit = 6)
def act(me, foe):
    count("attack")
    face = roll("d10")
    if face == 1:
        count("botch")
    elif face <= [0, 4, 6, 8, 5, 10][me.prowess] - (2 if me.mood == "timid" else 0):
        hurt(foe, min(roll(me.weapon.die), me.weapon.limit))
`, ""), map[string]string{
		"more-is-worse": "prowess 4 loses to prowess 3", "dominant-weapon": "axe dominates",
		"buys-nothing": "limit buys nothing for stick (from 9 to 19) or axe (from 6 to 13):",
		"useless-plan": "timid", "one-blow": "25% of wounds would fell", "first-strike": "large edge",
		"fumbles": "do not follow prowess: the botch rate per attack is a flat 10%", "stall": "",
	})
}

// This cannot be solved, so every detector sees noise and nothing else.
func TestNoiseMakesNoFindings(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, `
stat("skill", 3, grid = "1..5")
stat("hp", 3)
weapon("x", weight = 1)
weapon("y", weight = 2)
def exchange(a, b):
    count("attack")
    `+labtest.Unsolvable+`
    face = 3
    while face == 3:
        face = roll("d3")
    hurt(a if face == 1 else b, 1)
`, "")
	q.Duels = 2000                                                           // the fewer, the more that noise looks like news
	if found := findFor(t, q); len(found) != 1 || found["idle-stat"] == "" { // nothing reads the skill
		t.Error(found)
	}
}
