package advise_test

import (
	"math"
	"slices"
	"testing"

	"riposte/analysis"
	"riposte/analysis/advise"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/labtest"
	"riposte/engine"
)

const choices = "../../variants/testdata/choices/"

func advised(t *testing.T, rules, settings string) *advise.Answer {
	t.Helper()
	q := labtest.Ask(t, rules, settings)
	q.Effort = 0.03
	a, err := advise.Run(t.Context(), analysis.NewLab(0, nil), q)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func decision(t *testing.T, a *advise.Answer, name string) fact.DecisionAdvice {
	t.Helper()
	at := slices.IndexFunc(a.Decisions, func(d fact.DecisionAdvice) bool { return d.Side == engine.A && d.Name == name })
	if at < 0 {
		t.Fatalf("there is no advice on %s", name)
	}
	return a.Decisions[at]
}

func wantLoss(t *testing.T, what string, got *estimate.Estimate, want float64) {
	t.Helper()
	if got == nil || math.Abs(got.Value-want) > 1e-8 {
		t.Errorf("%s loses %v, want %v", what, got, want)
	}
}

// Each loss is the difference of two reference values.
func TestLossesMatchReference(t *testing.T) {
	t.Parallel()
	const best = 0.3668374667
	luck := advised(t, choices+"luck.star", "")
	wantLoss(t, "the habit", luck.ByHabit[engine.A], best-0.0698770031)
	wantLoss(t, "chance", luck.ByChance[engine.A], best-0.1725298252)
	wantLoss(t, "never softening", decision(t, luck, "soften").Options[1].Worth, best-0.3286281233)
	wantLoss(t, "always pressing", decision(t, luck, "press").Options[0].Worth, best-0.3561300404)
	wantLoss(t, "never thrusting", decision(t, advised(t, choices+"feint.star", ""), "cut").Options[2].Worth, 0.5439232192-0.4469972316)
}

// One throw of a d100 settles it, and each decision moves the number that a needs.
const bets = `stat("hp", 1)
defaults("fight.initiative=a")
def act(me, foe):
    odds = 50
    wind = roll("d6")
    if choose(me, "sail", [False, True]):
        odds += 10 if wind >= 4 else -10
    if choose(me, "aim", [True, False]):
        odds += 10
    if choose(me, "boast", [True, False]):
        odds -= 10
    choose(me, "hat", ["red", "blue"])
    hurt(foe if roll("d100") <= odds else me, 1)
`

func TestEachVerdict(t *testing.T) {
	t.Parallel()
	a := advised(t, bets, "")
	for name, want := range map[string]fact.DecisionVerdict{
		"sail": fact.RealDecision, "aim": fact.AlwaysRight, "boast": fact.TrapDecision, "hat": fact.TooSmall,
	} {
		if got := decision(t, a, name).Verdict; got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
	sail := decision(t, a, "sail")
	wantLoss(t, "a fixed way to sail", sail.Fixed.Loss, 0.05)
	wantLoss(t, "the rule of thumb", sail.Thumb.Loss, 0)
	if taken := sail.Options[1].Taken.Value; math.Abs(taken-0.5) > 1e-9 {
		t.Errorf("it sails %v of the time", taken)
	}
	if c := sail.Thumb.Rules[0].While[0]; c.Name != "wind" || c.Value.Number != 3.5+float64(c.Sign)/2 {
		t.Errorf("the rule of thumb turns on %+v", c)
	}
}

func TestLearnedAdviceHoldsTheTrueLosses(t *testing.T) {
	t.Parallel()
	a := advised(t, bets, "a.play=learned")
	for what, c := range map[string]struct {
		got  *estimate.Estimate
		want float64
	}{
		"the habit": {a.ByHabit[engine.A], 0.15}, "chance": {a.ByChance[engine.A], 0.15},
		"never sailing": {decision(t, a, "sail").Options[1].Worth, 0.05},
	} {
		if c.got.IsExact() || !labtest.Near(c.got, c.want) {
			t.Errorf("%s loses %v, want about %v", what, c.got, c.want)
		}
	}
}

// Matching pennies in which heads pays 3 in 4 and tails 1 in 4: heads is played a quarter of the time.
func TestASecretChoiceHasItsMix(t *testing.T) {
	t.Parallel()
	const pennies = `stat("hp", 1)
defaults("fight.initiative=a")
def act(me, foe):
    mine, theirs = choose_at_once(me, "penny", [3, 1], foe, "penny", [3, 1])
    hurt(foe if mine == theirs and roll("d4") <= mine else me, 1)
`
	d := decision(t, advised(t, pennies, ""), "penny")
	if !d.IsSecret || math.Abs(d.Mix.Chances[0]-0.25) > 1e-9 || d.Mix.Shifts {
		t.Errorf("the mix is %+v", d.Mix)
	}
}
