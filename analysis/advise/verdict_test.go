package advise_test

import (
	"math"
	"strings"
	"testing"

	"riposte/analysis/advise"
	"riposte/analysis/fact"
	"riposte/engine"
	"riposte/reports"
	"riposte/reports/wording"
)

const aFirst = `stat("hp", 1)
defaults("fight.initiative=a")
`

func wantSaid(t *testing.T, a *advise.Answer, d fact.DecisionAdvice, parts ...string) {
	t.Helper()
	said := strings.Join(append(wording.GoodPlay(&a.Review), wording.Decision(&a.Review, &d)...), " ") + strings.Join(wording.Thumb(&d), ". ")
	for _, part := range parts {
		if !strings.Contains(said, part) {
			t.Errorf("%q is not in: %s", part, said)
		}
	}
}

// Striking wins 3 in 4, in whichever round. Never striking leaves the fight unfinished, which is worth a half.
const idle = aFirst + `stat("armed", 0)
def act(me, foe):
    if me.armed and choose(me, "strike", [False, True]):
        hurt(foe if roll("d4") > 1 else me, 1)
`

func TestTheBestFixedWayIsNotOneThatOnlyPutsOffItsLoss(t *testing.T) {
	t.Parallel()
	a := advised(t, idle, "a.armed=1")
	wantSaid(t, a, decision(t, a, "strike"), "A trap: the habit loses 25.0 points", "always strike, which loses nothing")
}

func TestATacticThatAFixedWayBeatsGivesNoVerdict(t *testing.T) {
	t.Parallel()
	// Only a blow in every round wins, so no one blow is seen to help.
	a := advised(t, aFirst+`stat("armed", 0)
def act(me, foe):
    if me.armed and choose(me, "strike", [False, True]):
        hurt(foe, 1)
`, "a.armed=1 a.play=learned b.hp=16 fight.max_rounds=16")
	if !a.Play.KeptHabit[engine.A] {
		t.Fatal("the learner now sees through this game, so the test needs a harder one")
	}
	wantSaid(t, a, decision(t, a, "strike"), "Too little was learned", "(always strike) beats the tactic")
	wantPrinted(t, a, reports.Text, "of the fights are unfinished")
}

// Stances beat one another in a ring, and b sees a's: it wins 3 in 4, but only 1 in 4 if a knows what it will take.
func TestLikeFightersAreAdvisedApartIfOneDecidesFirst(t *testing.T) {
	t.Parallel()
	a := advised(t, `stat("hp", 1)
mark("stance", 0)
def start_round(me):
    me.stance = choose(me, "stance", [0, 1, 2])
def act(me, foe):
    hurt(foe if roll("d4") <= [2, 3, 1][(me.stance - foe.stance) % 3] else me, 1)
`, "")
	wantLoss(t, "a's habit", a.ByHabit[engine.A], 0)
	wantLoss(t, "b's habit", a.ByHabit[engine.B], 0.5)
	if b := a.Decisions[1]; a.IsShared || b.Verdict != fact.RealDecision || b.Thumb == nil || b.Thumb.Loss.Value != 0 {
		t.Errorf("b's stance is %+v", b)
	}
}

// Half the time a has a cut that cannot be guarded. Otherwise it wins a half by mixing, and nothing by not.
func TestAFixedWayLeavesNoCaseOpen(t *testing.T) {
	t.Parallel()
	a := advised(t, aFirst+`def act(me, foe):
    cuts = ["high", "low"] + (["sure"] if roll("d2") == 1 else [])
    cut, guard = choose_at_once(me, "cut", cuts, foe, "guard", ["high", "low"])
    hurt(foe if cut != guard else me, 1)
`, "")
	wantSaid(t, a, decision(t, a, "cut"), "A real decision: the best fixed way (choose sure, or else high) loses 25.0 points")
}

// Heads pays 1, 2 or 3 to tails' 1, so it is played 1/2, 1/3 or 1/4 of the time: 13/36 in all.
func TestAMixThatTurnsOnADieIsGivenOnAverage(t *testing.T) {
	t.Parallel()
	const wind = aFirst + `def act(me, foe):
    heads = roll("d3")
    mine, theirs = choose_at_once(me, "penny", ["heads", "tails"], foe, "call", ["heads", "tails"])
    hurt(foe if mine == theirs and roll("d4") <= (heads if mine == "heads" else 1) else me, 1)
`
	a := advised(t, wind, "")
	wantSaid(t, a, decision(t, a, "penny"), "on average is heads 36% and tails 64%")
	a = advised(t, wind, "a.play=random")
	wantSaid(t, a, a.Decisions[0], "Against perfect play a scores")
}

func TestAMixThatNeverShiftsHasNoMap(t *testing.T) {
	t.Parallel()
	a := advised(t, `stat("hp", 3)
def act(me, foe):
    cut, guard = choose_at_once(me, "cut", ["high", "low"], foe, "guard", ["high", "low"])
    if cut != guard:
        hurt(foe, 1)
`, "")
	d := decision(t, a, "cut")
	if wantSaid(t, a, d, "Either side", "The mix is high 50% and low 50%."); d.Map != nil {
		t.Errorf("it is mapped over %+v", d.Map.Axes)
	}
}

// The higher of two d12 averages 1222/144, and one die 6.5.
func TestNumbersAreTakenByTheirSize(t *testing.T) {
	t.Parallel()
	a := advised(t, aFirst+`def act(me, foe):
    hurt(foe if roll("d20") <= choose(me, "die", [roll("d12"), roll("d12")]) else me, 1)
`, "")
	d := decision(t, a, "die")
	wantLoss(t, "the habit", d.ByHabit, (1222.0/144-6.5)/20)
	wantSaid(t, a, d, "choose the highest, which loses nothing")
}

// Sailing moves the odds by a tenth, either way: a fixed way loses a twentieth of the prize.
func TestPayoffsOfAnySize(t *testing.T) {
	t.Parallel()
	const rules = aFirst + `mark("wind", 0)
def payoff(me, result):
    return PRIZE if result == "win" else 0
def act(me, foe):
    me.wind, odds = roll("d6") - 3, 50
    if choose(me, "sail", [False, True]):
        odds += 10 if me.wind <= 0 else -10
    hurt(foe if roll("d100") <= odds else me, 1)
`
	a := advised(t, strings.Replace(rules, "PRIZE", "25000", 1), "")
	wantSaid(t, a, decision(t, a, "sail"), "loses 1250.", "Sail while you have 0 or fewer wind")
	a = advised(t, strings.Replace(rules, "PRIZE", "0.01", 1), "a.play=learned")
	if d := decision(t, a, "sail"); d.Verdict != fact.RealDecision || math.Abs(d.Fixed.Loss.Value-0.0005) > 0.0002 {
		t.Errorf("for a small prize it is %s, and a fixed way loses %v", d.Verdict, d.Fixed.Loss)
	}
}
