package advise_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"riposte/analysis/advise"
	"riposte/analysis/fact"
	"riposte/reports"
)

func wantPrinted(t *testing.T, a *advise.Answer, format reports.Format, parts ...string) {
	t.Helper()
	var out strings.Builder
	if err := reports.Advice(a).Write(&out, format); err != nil {
		t.Fatal(err)
	}
	for _, part := range parts {
		if !strings.Contains(strings.Join(strings.Fields(out.String()), " "), part) {
			t.Errorf("%q is not in: %s", part, &out)
		}
	}
}

func plotted(t *testing.T, a *advise.Answer) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "plot.svg")
	if _, err := reports.AdvicePlot(a).Save(path); err != nil {
		t.Fatal(err)
	}
	svg, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(svg)
}

// A swing hits half the time if it is aimed, and otherwise a quarter.
const swings = aFirst + `def act(me, foe):
    swing = choose(me, "swing", ["rush", "aim", "flail"])
    if roll("d4") <= (2 if swing == "aim" else 1):
        hurt(foe, 1)
`

func TestAdviceSaysThatFightsAreUnfinished(t *testing.T) {
	t.Parallel()
	a := advised(t, swings, "fight.max_rounds=1")
	for _, format := range []reports.Format{reports.Text, reports.JSON, reports.CSV} {
		wantPrinted(t, a, format, "25% of the fights are unfinished at the limit of 1 round")
	}
}

// Against a half, a quarter wins 2 in 5 by going first, and a half 2 in 3.
func TestOnlyASideThatIsFreeHasPerfectPlay(t *testing.T) {
	t.Parallel()
	for settings, want := range map[string]string{
		"":                    "With perfect play a scores 66.7%",
		"a.play=habit":        "Against perfect play a scores 40%",
		"a.always.swing=rush": "Against perfect play a scores 40%",
		"a.never.swing=aim":   "With the best play among the options that are left, a scores 40%",
	} {
		wantPrinted(t, advised(t, swings, settings), reports.Text, want)
	}
}

// Sailing is best in a wind of 3, as good as staying in 2, and worst in 1. Mooring is staying.
func TestEquallyGoodOptionsAreAllRight(t *testing.T) {
	t.Parallel()
	a := advised(t, aFirst+`def act(me, foe):
    wind = roll("d3")
    move = choose(me, "move", ["stay", "moor", "sail"])
    hurt(foe if roll("d10") <= (3 + wind if move == "sail" else 5) else me, 1)
`, "")
	wantPrinted(t, a, reports.Text, "right when offered", "stay 66.7%", "moor 66.7%", "sail 66.7%")
	d := decision(t, a, "move")
	for option, want := range [][]float64{{1, 1, 0}, {1, 1, 0}, {0, 1, 1}} {
		for wind, share := range d.Map.Shares[option][0] {
			if math.Abs(share-want[wind]) > 1e-9 || d.Options[option].IsTrap {
				t.Errorf("%+v is right %v of the time in a wind of %d", d.Options[option], share, wind+1)
			}
		}
	}
}

// Good play never drinks, so what is right when drunk is no part of the picture.
func TestTheMapIsOfPlacesThatGoodPlayComesTo(t *testing.T) {
	t.Parallel()
	d := decision(t, advised(t, aFirst+`def act(me, foe):
    wind = 4 if choose(me, "drink", [False, True]) else roll("d2")
    sails = choose(me, "sail", [False, True])
    hurt(foe if roll("d10") <= (6 if sails == (wind == 2) else 4) - wind // 4 else me, 1)
`, ""), "sail")
	if sails := d.Map.Shares[1][0]; !slices.Equal(sails, []float64{0, 1}) {
		t.Errorf("sailing is right %v of the time", sails)
	}
}

func TestConditionsReadWell(t *testing.T) {
	t.Parallel()
	const rules = `stat("hp", 3)
mark("flask", False)
mark("coins", 0)
defaults("fight.initiative=a")
def act(me, foe):
    hurt(me, roll("d3") - 1)
    foe.flask, me.coins = roll("d2") == 1, roll("d4") - 1
    right = choose(me, "run", [False, True]) == (WHEN)
    hurt(foe if right else me, 3)
`
	for when, want := range map[string]string{
		"foe.flask":       "Run while flask is true for the foe:",
		"me.hp_left == 1": "Run while you have just 1 hit point:",
		"me.coins <= 1":   "Run while you have at most 1 coins:",
	} {
		wantPrinted(t, advised(t, strings.Replace(rules, "WHEN", when, 1), ""), reports.Text, want)
	}
}

// The best is on offer half the time, and the first listed is the worst.
func TestAWayNamesWhatItFallsBackOn(t *testing.T) {
	t.Parallel()
	wantPrinted(t, advised(t, aFirst+`def act(me, foe):
    odds = choose(me, "die", ["1", 1, 2] if roll("d2") == 1 else ["1", 1])
    hurt(foe if odds != "1" and roll("d4") <= odds else me, 1)
`, ""), reports.Text, "choose 2, or else 1, which loses nothing", `"1" 0%`)

	// The archer hits hardest, and the rats are alike but for their wounds.
	wantPrinted(t, advised(t, `stat("hp", 2)
stat("skill", 1)
fighter("knight", hp = 4, skill = 5)
fighter("rat")
fighter("archer", skill = 4)
defaults("a.team=knight b.team=2xrat+archer a.targeting=choose")
def act(me, foe):
    if roll("d6") <= me.skill:
        hurt(foe, 1)
`, ""), reports.Text, "strike archer first, and where that leaves a choice the first listed")
}

// The habit is the printed rule, written out by hand.
func TestARuleFollowedAsWrittenLosesWhatIsClaimed(t *testing.T) {
	t.Parallel()
	const loot = `stat("hp", 4)
stat("thief", False)
mark("coins", 0)
defaults("a.thief=true fight.initiative=a")
def rule(me, foe):
    flees = me.hp_left == 1 or me.hp_left == 2 and me.coins >= 3 and foe.hp_left > 1
    return "run" if flees else "grab" if me.coins < 5 else "stab"
def act(me, foe):
    deeds = ["stab", "grab", "run"] if me.coins < 5 else ["stab", "run"]
    deed = choose(me, "deed", deeds, habit = rule(me, foe)) if me.thief else "stab"
    if deed == "grab":
        me.coins += 1
    elif deed == "run":
        leave(me)
    elif roll("d6") >= 4:
        hurt(foe, roll("d2"))
def payoff(me, result):
    return me.coins + (2 if result == "win" else 0) if me.hp_left else 0
`
	a := advised(t, loot, "")
	wantLoss(t, "the rule", a.ByHabit[0], 0)
	wantPrinted(t, a, reports.Text, "as good as perfect: "+
		"- If you have 2 or more hit points and the foe has just 1 hit point, choose grab, or else stab. "+
		"- If you have just 1 hit point, choose run. "+
		"- If you have 2 or fewer hit points and you have 3 or more coins, choose run. "+
		"- Otherwise choose grab, or else stab.")
}

func TestWithNoOptionToMissThePlotIsOfGoodPlay(t *testing.T) {
	t.Parallel()
	svg := plotted(t, advised(t, `stat("hp", 2)
def act(me, foe):
    hurt(foe, roll("d2") - 1)
`, "a.hp=4 b.count=2 a.targeting=choose"))
	if !strings.Contains(svg, "What good play is worth") || !strings.Contains(svg, "a at random") {
		t.Errorf("the plot is %s", svg)
	}
}

// A fixed way loses a twentieth of the prize, whatever is paid beside it.
func TestALossMattersByTheRangeOfPayoffs(t *testing.T) {
	t.Parallel()
	const rules = bets + `def payoff(me, result):
    return 1001 if result == "win" else 1000
`
	a := advised(t, rules, "")
	if sail, hat := decision(t, a, "sail").Verdict, decision(t, a, "hat").Verdict; sail != fact.RealDecision || hat != fact.TooSmall {
		t.Errorf("sailing is %s, and the hat %s", sail, hat)
	}
}
