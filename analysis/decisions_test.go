package analysis_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/analysis/labtest"
	"riposte/configs"
	"riposte/engine"
)

const choices = "../variants/testdata/choices/"

// The values were solved apart from this code.
func TestDecisionsMatchReference(t *testing.T) {
	t.Parallel()
	for _, file := range []string{"cases.json", "outside.json"} {
		var cases []struct {
			referenceCase
			Slack float64
		}
		if data, err := os.ReadFile(choices + file); err != nil || json.Unmarshal(data, &cases) != nil || len(cases) == 0 {
			t.Fatalf("cannot read %s: %v", file, err)
		}
		for _, c := range cases {
			if c.Rules == "pig.star" && len(c.Settings) == 0 {
				continue // BenchmarkDecisions checks it, as it takes seconds
			}
			settings := strings.Join(c.Settings, " ")
			t.Run(c.Rules+" "+settings, func(t *testing.T) {
				q := labtest.Ask(t, choices+c.Rules, settings, "a.score", "rounds", "a.win", "a.hp")
				q.Method = configs.Exact
				exact := labtest.Duel(t, q)
				q.Method, q.Duels = configs.Sample, 20_000
				sampled := labtest.Duel(t, q)
				for name, want := range c.Metrics {
					labtest.WantExact(t, exact, name, *want, max(c.Slack, 1e-8))
				}
				for _, name := range q.Show {
					if got, want := sampled.Metric(name), exact.Metric(name); got.IsExact() && got.Value != want.Value || !labtest.Near(got, want.Value) {
						t.Errorf("%s is %v when sampled, and %v when solved", name, got, want)
					}
				}
			})
		}
	}
}

func solved(t *testing.T, rules, settings string, show ...string) *analysis.Result {
	t.Helper()
	q := labtest.Ask(t, rules, settings, show...)
	q.Method = configs.Exact
	return labtest.Duel(t, q)
}

// Whoever strikes first misses and is left open, so neither does.
func TestSidesThatWouldWaitForEverDoNotFinish(t *testing.T) {
	t.Parallel()
	const standoff = `stat("hp", 1)
def act(me, foe):
    if choose(me, "move", ["strike", "wait"]) == "strike":
        hurt(foe if roll("d6") == 6 else me, 1)
`
	r := solved(t, standoff, "", "a.score", "unfinished")
	labtest.WantExact(t, r, "unfinished", 1, 1e-12)
	labtest.WantExact(t, r, "a.score", 0.5, 1e-12)
}

func TestASideThatIsSureToWinDoesNotDawdle(t *testing.T) {
	t.Parallel()
	const cat = `stat("hp", 3)
stat("claws", 0)
defaults("a.claws=1")
def act(me, foe):
    if me.claws and choose(me, "move", ["play", "strike"]) == "strike":
        hurt(foe, 1)
`
	r := solved(t, cat, "", "a.win", "rounds")
	labtest.WantExact(t, r, "a.win", 1, 1e-12)
	labtest.WantExact(t, r, "rounds", 3, 1e-9)
}

func TestEqualOptionsGoToTheHabit(t *testing.T) {
	t.Parallel()
	const hands = `stat("hp", 1)
def act(me, foe):
    count("attack")
    if choose(me, "hand", ["right", "left"], habit = "left") == "left":
        count("left")
    hurt(foe, roll("d2") - 1)
`
	labtest.WantExact(t, solved(t, hands, "", "a.left"), "a.left", 1, 1e-12)
}

// A gamble of 10 in 4 beats a sure 2 only if the payoff is the loot.
func TestSidesPlayForThePayoff(t *testing.T) {
	t.Parallel()
	const chest = `stat("hp", 1)
mark("loot", 0)
defaults("fight.initiative=a")
def act(me, foe):
    me.loot = 2 if choose(me, "take", ["purse", "chest"]) == "purse" else 10 * (roll("d4") // 4)
    hurt(foe, 1)
def payoff(me, result):
    return me.loot
`
	for play, want := range map[string]float64{"best": 2.5, "habit": 2, "random": 2.25} {
		labtest.WantExact(t, solved(t, chest, "a.play="+play, "a.score"), "a.score", want, 1e-12)
	}
}

// Were b to see a's blow, it would always guard a hit and never a miss.
func TestNobodyPeeksAtDamageDealtAtOnce(t *testing.T) {
	t.Parallel()
	const blows = `stat("hp", 2)
def act(me, foe):
    if choose(me, "move", ["strike", "rest"]) == "rest":
        heal(me, 1)
    elif roll("d2") == 2:
        hurt(foe, 1)
`
	q := labtest.Ask(t, blows, "fight.initiative=at_once")
	q.Method = configs.Exact
	if _, err := analysis.NewLab(0, nil).Duel(t.Context(), analysis.Ask(q)); err == nil || !strings.Contains(err.Error(), "at_once") {
		t.Errorf("it should decline and name at_once, got %v", err)
	}
}

func TestAPersonTakesOneSideOfTheLog(t *testing.T) {
	t.Parallel()
	const doors = `stat("hp", 1)
defaults("fight.initiative=a")
def act(me, foe):
    odds = choose(me, "door", [1, 3])
    hurt(foe if roll("d4") <= odds else me, 1)
`
	ask := func(taken ...int) *analysis.Log {
		log, err := analysis.NewLab(0, nil).LogWith(t.Context(), analysis.Ask(labtest.Ask(t, doors, "")), &analysis.Hand{Taken: taken})
		if err != nil {
			t.Fatal(err)
		}
		return log
	}
	if waiting := ask().Waiting; waiting == nil || !slices.Equal(waiting.Options, []string{"1", "3"}) {
		t.Errorf("it waits on %+v", waiting)
	}
	var decided []*engine.Decided
	for _, step := range ask(0).Moments {
		for _, line := range step.Lines {
			if line.Decided != nil {
				decided = append(decided, line.Decided)
			}
		}
	}
	if len(decided) != 1 || decided[0].Taken != 0 || math.Abs(decided[0].Scores[0]-0.25)+math.Abs(decided[0].Scores[1]-0.75) > 1e-12 {
		t.Errorf("the decisions were %s", fmt.Sprint(decided))
	}
}

// One who goes on wins 1 in 4 and loses 1 in 2 each time round, so 1 in 3. That is less than the half that an unfinished fight is
// worth, but waiting is offered only once the first die has gone well. Then going on is worth 1/2 + 1/2 × 1/3, which is more.
// With a d8 in place of the second d2, waiting is better: the score is then 1/2 × 1/2.
func TestWaitingForEverIsWorthOnlyAnUnfinishedFight(t *testing.T) {
	t.Parallel()
	const wheel = `stat("hp", 1)
stat("spins", False)
option("die", "d2")
def act(me, foe):
    while me.spins:
        choose(me, "hat", ["red", "blue"])
        if roll("d2") == 1:
            hurt(me, 1)
            return
        while choose(me, "wait", [False, True]):
            pass
        if roll(options.die) == 1:
            hurt(foe, 1)
            return
`
	for settings, want := range map[string][2]float64{
		"a.spins=true": {1.0 / 3, 0}, "b.spins=true": {2.0 / 3, 0},
		"a.spins=true options.die=d8": {0.25, 0.5}, "b.spins=true options.die=d8": {0.75, 0.5},
	} {
		r := solved(t, wheel, settings, "a.score", "unfinished")
		labtest.WantExact(t, r, "a.score", want[0], 1e-9)
		labtest.WantExact(t, r, "unfinished", want[1], 1e-9)
	}
}
