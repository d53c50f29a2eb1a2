package analysis_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/labtest"
	"riposte/configs"
)

// a wins 40% with rock against paper, 70% against scissors, and 20% with paper
// against scissors: a cycle with edges 1, 2 and 3. Each stance is played in
// proportion to the edge between the other two. Stone is rock by another name.
const stances = `
stat("hp", 1)
stat("stance", "rock", choices = ["rock", "stone", "paper", "scissors", "asleep"])
EDGE = {("rock", "paper"): -1, ("rock", "scissors"): 2, ("paper", "scissors"): -3}
def edge(x, y):
    if "asleep" in (x, y):
        return 0 if x == y else -4 if x == "asleep" else 4
    return EDGE.get((x, y), 0) - EDGE.get((y, x), 0)
def exchange(a, b):
    count("attack")
    x, y = [f.stance.replace("stone", "rock") for f in (a, b)]
    hurt(b if roll("d10") <= 5 + edge(x, y) else a, 1)
`

func planNamed(plans []fact.Plan, name string) fact.Plan {
	return plans[slices.IndexFunc(plans, func(p fact.Plan) bool { return p.Name == name })]
}

func TestBestFindsAKnownMixAndMergesDuplicates(t *testing.T) {
	t.Parallel()
	// The same game, but such that the mix too must be sampled.
	endless := strings.Replace(stances, `count("attack")`, labtest.Unsolvable, 1)
	for _, c := range []struct {
		rules  string
		method configs.Method
		within float64
	}{{stances, configs.Exact, 1e-9}, {stances, configs.Sample, 1e-9}, {endless, configs.Sample, 0.06}} {
		q, method, within, lab := labtest.Ask(t, c.rules, "both.stance=best"), c.method, c.within, analysis.NewLab(0, nil)
		q.Method, q.Duels = method, 10_000
		r, err := lab.Duel(t.Context(), analysis.Ask(q))
		if err != nil {
			t.Fatal(err)
		}
		if c.rules == endless {
			labtest.WantWarning(t, lab, "its weights are rough")
			if p := planNamed(r.Tactics.Plans[0], "paper"); math.Abs(p.Weight-2.0/6) > within ||
				!planNamed(r.Tactics.Plans[0], "asleep").Never {
				t.Errorf("%+v", r.Tactics)
			}
			continue
		}
		for side, plans := range r.Tactics.Plans {
			for name, want := range map[string]float64{"rock": 3.0 / 6, "paper": 2.0 / 6, "scissors": 1.0 / 6, "asleep": 0} {
				if p := planNamed(plans, name); math.Abs(p.Weight-want) > within || p.Never != (want == 0) {
					t.Errorf("%s, side %d: %+v, want a weight of %v", method, side, p, want)
				}
			}
			if len(plans) != 4 || !slices.Equal(planNamed(plans, "rock").SameAs, []string{"stone"}) {
				t.Errorf("%s: %+v", method, plans)
			}
		}
		if !labtest.Near(r.Metric("a.share"), 0.5) || r.Method() != method {
			t.Errorf("a.share = %v by %s", r.Metric("a.share"), r.Method())
		}
	}
}

func TestBestForOneSideIsItsBestReply(t *testing.T) {
	t.Parallel()
	r := labtest.Duel(t, labtest.Ask(t, stances, "a.stance=paper b.stance=best"))
	if best := r.Tactics.Plans[1][0]; best.Name != "scissors" || best.Weight != 1 || best.Score.Value != 0.8 {
		t.Errorf("%+v", best)
	}
	labtest.WantExact(t, r, "a.share", 0.2, 1e-12)
}

func TestDefendingIsNeverWorthItForLightAgainstHeavy(t *testing.T) {
	t.Parallel()
	r := labtest.Duel(t, labtest.Ask(t, "roll-over", "a.weapon=light b.weapon=heavy both.plan=best"))
	labtest.WantExact(t, r, "a.share", 0.3754873724, 1e-8)
	for side, plans := range r.Tactics.Plans {
		if p := planNamed(plans, "attack+defend"); !p.Never || !slices.Contains(p.SameAs, "defend+attack") ||
			planNamed(plans, "attack+attack").Never {
			t.Errorf("side %d: %+v", side, plans)
		}
	}
	if got := planNamed(r.Tactics.Plans[1], "attack+defend").Score.Value; math.Abs(got-0.4291809782) > 1e-8 {
		t.Errorf("defending scores %v for heavy", got)
	}
}
