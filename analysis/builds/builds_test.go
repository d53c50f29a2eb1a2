package builds_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/analysis/builds"
	"riposte/analysis/fact"
	"riposte/analysis/labtest"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/reports/wording"
)

func run(t *testing.T, q analysis.Question, b builds.Budget) *builds.Answer {
	t.Helper()
	a, err := builds.Run(t.Context(), analysis.NewLab(0, nil), q, b)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func spell(b fact.Build) string { return strings.Join(space.Labels(b.Values), " ") }

// One throw settles the fight, and a wins it with a chance of (10 + edge) in 20.
func oneThrow(stats, edge string) string {
	return stats + `
stat("hp", 1)
defaults("fight.initiative=a")
def act(me, foe):
    count("attack")
    hurt(foe if roll("d20") <= 10 + ` + edge + ` else me, 1)
`
}

const three = "stat('x', 0)\nstat('y', 0)\nstat('z', 0)"

// x beats y by 1, y beats z by 2 and z beats x by 3, so each is played as often as the margin between the other two.
func TestACircleHasItsKnownMix(t *testing.T) {
	t.Parallel()
	edge := "(me.x*foe.y - me.y*foe.x) + 2*(me.y*foe.z - me.z*foe.y) + 3*(me.z*foe.x - me.x*foe.z)"
	for _, bias := range []string{"", " + 4"} { // an edge for side a is no part of any build
		a := run(t, labtest.Ask(t, oneThrow(three, edge+bias), ""), builds.Budget{Spend: "1", On: "x,y,z", Each: []string{"0..1"}})
		want := map[string]float64{"1 0 0": 2.0 / 6, "0 1 0": 3.0 / 6, "0 0 1": 1.0 / 6}
		for _, b := range a.Mix {
			if math.Abs(b.Weight-want[spell(b)]) > 1e-9 || len(a.Mix) != 3 {
				t.Errorf("with %q, the mix is %+v", bias, a.Mix)
			}
		}
	}
}

func TestADominantBuildAndItsAdvice(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, oneThrow(three, "2*(me.x - foe.x) + me.y - foe.y"), "")
	a := run(t, q, builds.Budget{Spend: "4", On: "x, Y, a.z", Each: []string{"0..3"}})
	got := wording.BestBuilds(&a.Builds) + " " + strings.Join(wording.BuildAdvice(&a.Builds), " ")
	for _, want := range []string{
		"One of the 12 ways to spend 4 points is dominant: x 3, y 1, z 0 beats every other",
		"x is always worth its most, 3: the best build that spends less on it scores 45",
		"z is never worth buying: the best build that spends more on it scores 45",
	} {
		if !strings.Contains(got, want) || strings.Contains(got, "y is") {
			t.Errorf("want %q in %q", want, got)
		}
	}
}

func TestCostsAndAFoe(t *testing.T) {
	t.Parallel()
	rules := oneThrow(three, "me.x + 2*me.y - foe.z")
	for _, c := range []struct {
		costs        []string
		best         string
		score, spent float64
	}{
		{nil, "2 3", 0.75, 5},
		{[]string{"y=3"}, "2 1", 0.55, 5},
		{[]string{"rising"}, "1 2", 0.6, 4}, // 1 + 3, and the last point buys nothing
		{[]string{"0.5", "x=0,1,4,9"}, "1 3", 0.7, 2.5},
	} {
		a := run(t, labtest.Ask(t, rules, "b.z=3"), builds.Budget{Spend: "5", On: "x,y", Each: []string{"0..3"}, Costs: c.costs})
		if b := a.Mix[0]; !a.OfFoe || spell(b) != c.best || math.Abs(b.Score.Value-c.score) > 1e-9 || b.Spent != c.spent {
			t.Errorf("at %v, the best is %s with %v for %v", c.costs, spell(b), b.Score, b.Spent)
		}
	}
}

const brawl = `
stat("power", 0)
stat("aim", 0)
stat("bulk", 0)
stat("dodge", 0)
stat("hp", lambda me: 4 + 2 * me.bulk)
def act(me, foe):
    count("attack")
    if roll("2d6") + me.aim >= 7 + foe.dodge:
        hurt(foe, roll("d3") + me.power)
`

// bestReply plays every build against a mix, as any duel is played.
func bestReply(t *testing.T, q analysis.Question, a *builds.Answer, spend, most int) (best float64) {
	q.Method = configs.Exact
	for n := range (most + 1) * (most + 1) * (most + 1) {
		own := []int{n % (most + 1), n / (most + 1) % (most + 1), n / (most + 1) / (most + 1), 0}
		if own[3] = spend - own[0] - own[1] - own[2]; own[3] < 0 || own[3] > most {
			continue
		}
		score := 0.0
		for _, b := range a.Mix {
			q.Set = nil
			for i, s := range a.Stats {
				q.Set = append(q.Set, space.Setting("a."+s.Name, own[i]), space.Setting("b."+s.Name, b.Values[i]))
			}
			r := labtest.Duel(t, q)
			score += b.Weight * (r.Metric("a.win").Value + r.Metric("unfinished").Value/2)
		}
		best = max(best, score)
	}
	return best
}

func TestNothingBeatsTheMix(t *testing.T) {
	t.Parallel()
	q, b := labtest.Ask(t, brawl, ""), builds.Budget{Spend: "8", On: "power,aim,bulk,dodge", Each: []string{"0..4"}}
	for method, most := range map[configs.Method]float64{configs.Auto: 0.5 + 1e-8, configs.Sample: 0.515} {
		q.Method = method
		a := run(t, q, b)
		if best := bestReply(t, q, a, 8, 4); best > most || a.Count != 85 {
			t.Errorf("by %s, one of %d builds scores %v against %+v", method, a.Count, best, a.Mix)
		}
		alone, err := builds.Run(t.Context(), analysis.NewLab(1, nil), q, b)
		if err != nil || !reflect.DeepEqual(alone.Mix, a.Mix) {
			t.Errorf("by %s, one worker gives %+v, %v", method, alone, err)
		}
	}
}

// The best build is far from the hill that a climb goes up, among 3,876.
func TestALongListIsSearchedWhole(t *testing.T) {
	t.Parallel()
	stats := three + "\nstat('v', 0)\nstat('w', 0)\ndef worth(f):\n    return 9 if f.v == 7 and f.w == 8 else f.x // 3"
	q := labtest.Ask(t, oneThrow(stats, "worth(me) - worth(foe)"), "")
	a := run(t, q, builds.Budget{Spend: "15", On: "x,y,z,v,w", Each: []string{"0..15"}})
	if len(a.Mix) != 1 || spell(a.Mix[0]) != "0 0 0 7 8" || a.Count != 3876 || a.Rivals[0].Score.Value != 0.3 {
		t.Errorf("of %d, the mix is %+v, and then comes %+v", a.Count, a.Mix, a.Rivals[0])
	}
}

func TestRefusedBuildsArePassedOver(t *testing.T) {
	t.Parallel()
	stats := three + "\nstat('sane', lambda me: fail('too much x') if me.x > me.y + 1 else 1)"
	a := run(t, labtest.Ask(t, oneThrow(stats, "me.x - foe.x"), ""), builds.Budget{Spend: "5", On: "x,y", Each: []string{"0..5"}})
	if spell(a.Mix[0]) != "3 2" || a.Count != 4 || a.Refused.Count != 2 || !strings.Contains(a.Refused.Why.Error(), "too much x") {
		t.Errorf("the answer is %+v", a.Builds)
	}
}

func TestTiesAreNotCalledDominant(t *testing.T) {
	t.Parallel()
	a := run(t, labtest.Ask(t, oneThrow(three, "me.x + me.y - foe.x - foe.y"), ""),
		builds.Budget{Spend: "2", On: "x,y,z", Each: []string{"0..2"}})
	advice := []fact.Advice{a.Stats[0].Advice, a.Stats[1].Advice, a.Stats[2].Advice}
	if text := wording.BestBuilds(&a.Builds); !strings.HasSuffix(text, "2 other builds do just as well.") ||
		!slices.Equal(advice, []fact.Advice{"", "", fact.NeverBuy}) {
		t.Errorf("%s %v", text, advice)
	}
}

func TestMistakes(t *testing.T) {
	t.Parallel()
	each := []string{"0..3"}
	for want, b := range map[string]builds.Budget{
		"two or more":          {Spend: "3", On: "power", Each: each},
		"named twice":          {Spend: "3", On: "power,Power", Each: each},
		"a.power":              {Spend: "3", On: "powr,aim", Each: each},
		"no grid":              {Spend: "3", On: "power,aim"},
		"the dearest 6":        {Spend: "7", On: "power,aim", Each: each},
		"each of its 4 values": {Spend: "3", On: "power,aim", Each: each, Costs: []string{"1,2,3"}},
		"not among the stats":  {Spend: "3", On: "power,aim", Each: each, Costs: []string{"bulk=2"}},
		"has its own dodge":    {Spend: "3", On: "power,dodge", Each: each},
		"too many ways":        {Spend: "3000", On: "power,aim,bulk", Each: []string{"0..3000"}},
	} {
		if err := builds.Check(labtest.Ask(t, brawl, "a.dodge=1"), b); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%+v: the error is %v, want %q", b, err, want)
		}
	}
}
