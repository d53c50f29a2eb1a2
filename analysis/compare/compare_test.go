package compare_test

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/analysis/compare"
	"riposte/analysis/labtest"
	"riposte/analysis/study"
	"riposte/configs"
)

// run samples if it is given duels.
func run(t *testing.T, q analysis.Question, duels int64, seed uint64, in string, changes ...string) *compare.Comparison {
	t.Helper()
	drafts, err := compare.ParseDrafts(q.Rules, changes, "")
	if err != nil {
		t.Fatal(err)
	}
	q.Duels, q.Seed = duels, seed
	if duels > 0 {
		q.Method = configs.Sample
	}
	c, err := compare.Run(t.Context(), analysis.NewLab(0, nil), analysis.Ask(q), drafts, in)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// One fight in some hundreds is changed by luck=1, and most by hp=9.
const luckyRules = `
stat("hp", 6)
stat("luck", 0)
def act(me, foe):
    count("attack")
    if roll("d1000") <= me.luck:
        hurt(foe, 20)
    elif roll("d2") == 1:
        count("hit")
        hurt(foe, roll("d4"))
`

// The truth is the exact solver's.
func TestPairedIntervalsCoverTheChange(t *testing.T) {
	t.Parallel()
	const seeds = 200
	metrics, changes := []string{"a.share", "rounds", "a.hit", "a.damage"}, []string{"a.hp=9", "a.luck=1", "a.luck=8"}
	q := labtest.Ask(t, luckyRules, "")
	exact, covered := run(t, q, 0, 0, "", changes...), map[[2]int]int{}
	for seed := range uint64(seeds) {
		for d, draft := range run(t, q, 640, seed, "", changes...).Drafts {
			for m, metric := range metrics {
				got, want := draft.Change(metric), exact.Drafts[d].Change(metric).Value
				if got.IsExact() {
					t.Fatalf("seed %d: %s is said to change %s by exactly %v", seed, draft.Name, metric, got)
				}
				if got.Low <= want && want <= got.High {
					covered[[2]int{d, m}]++
				}
			}
		}
	}
	for d, change := range changes {
		for m, metric := range metrics {
			// 95% less three standard errors. A common change must not be far too wide, either.
			if n := covered[[2]int{d, m}]; n < 181 || d == 0 && n == seeds {
				t.Errorf("%s: %d of %d intervals hold the change in %s", change, n, seeds, metric)
			}
		}
	}
}

func TestPairingNarrowsAChange(t *testing.T) {
	t.Parallel()
	c := run(t, labtest.Ask(t, labtest.Data("skirmish.star"), ""), 6400, 1, "", "a.knight.hp=29")
	paired := c.Drafts[0].Change("a.share")
	apart := c.Drafts[0].Result.Metric("a.share").Minus(c.Present.Metric("a.share"))
	if paired.High-paired.Low > (apart.High-apart.Low)/2 {
		t.Errorf("paired, the change is %v; apart, %v", paired, apart)
	}
}

func TestAChangeThatDoesNothingIsExactlyZero(t *testing.T) {
	t.Parallel()
	for _, settings := range []string{"a.skill=4", "a.skill=4 b.plan=best"} {
		change := "options.set_up_bonus=1"
		if settings != "a.skill=4" {
			change = "weapons.heavy.cap=3" // which nobody holds
		}
		draft := run(t, labtest.Ask(t, "roll-over", settings), 20000, 3, "", change).Drafts[0]
		for _, metric := range []string{"a.share", "rounds"} {
			if got := draft.Change(metric); !got.IsExact() || got.Value != 0 {
				t.Errorf("%s: %s changes %s by %#v", settings, change, metric, got)
			}
		}
	}
	// Without tables nothing proves it, so the 0 has an interval.
	q := labtest.Ask(t, labtest.Data("skirmish.star"), "a.mage.blasts=900")
	if got := run(t, q, 640, 1, "", "a.mage.blasts=901").Drafts[0].Change("a.share"); got.Value != 0 || got.High < 3.0/640 {
		t.Errorf("a spell that is never reached changes a.share by %#v", got)
	}
}

func TestASampledPriceHoldsTheExactOne(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, luckyRules, "")
	want := run(t, q, 0, 0, "b.hp", "a.luck=30").Drafts[0].Price
	got := run(t, q, 20000, 1, "b.hp", "a.luck=30").Drafts[0].Price
	if got == nil || !labtest.Near(got, want.Value) || got.High-got.Low > want.Value/2 {
		t.Errorf("the price is %v, and exactly %v", got, want)
	}
}

func TestComparePricesAChange(t *testing.T) {
	t.Parallel()
	c := run(t, labtest.Ask(t, "roll-over", ""), 0, 1, "b.skill", "a.weapon.free_parries=2", "a.skill=1",
		"a.weapon.cap=99", "b.plan=defend+defend")
	labtest.WantExact(t, c.Drafts[0].Result, "a.share", 0.6070186942, 1e-8)
	// Two points of a's skill cost two of b's, and a cap never reached costs nothing.
	for i, want := range []float64{0.65, -2, 0} {
		if got := c.Drafts[i].Price; got == nil || math.Abs(got.Value-want) > 0.005 {
			t.Errorf("%s is priced at %v, want %v", c.Drafts[i].Name, got, want)
		}
	}
	if c.Drafts[3].Price != nil || !slices.Equal(c.Followers, []string{"b.evasion"}) {
		t.Errorf("a foe that never attacks is priced at %v; followers %q", c.Drafts[3].Price, c.Followers)
	}
}

func TestCompareMarksNoiseAndTakesOtherRules(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, "roll-under", "both.skill=95")
	c := run(t, q, 20_000, 1, "", "both.hp=13", "percentile", "percentile both.skill=20")
	if got := c.Drafts[0].Change("a.share").Change(); got != "~" {
		t.Errorf("a mirror match changed by %s", got)
	}
	if long, short := c.Drafts[1].Result.Metric("rounds"), c.Drafts[2].Result.Metric("rounds"); !labtest.Near(long, 53.4585775532) ||
		math.Abs(short.Value-16.8) > 0.3 {
		t.Errorf("rounds %v and %v", long, short)
	}
}

func TestAssumptionsAreRankedByEffect(t *testing.T) {
	t.Parallel()
	for settings, metric := range map[string]string{"a.weapon=light b.weapon=heavy": "a.share", "": "rounds"} {
		c := run(t, labtest.Ask(t, "roll-over", settings), 0, 1, "", "assumptions")
		effect := func(d compare.Tried) float64 { return math.Round(1e8 * math.Abs(d.Change(metric).Value)) }
		sorted := slices.IsSortedFunc(c.Drafts, func(x, y compare.Tried) int { return cmp.Compare(effect(y), effect(x)) })
		if !sorted || len(c.Drafts) < 20 || effect(c.Drafts[0]) == 0 || (c.Mirror != nil) != (settings == "") {
			t.Errorf("%q: %d drafts, sorted %v, mirror %+v", settings, len(c.Drafts), sorted, c.Mirror)
		}
	}
}

func TestNoPriceInASettingThatTheSidesDoNotShare(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, "roll-under", "a.skill=75")
	if _, err := compare.Run(t.Context(), analysis.NewLab(0, nil), analysis.Ask(q), nil, "both.skill"); err == nil ||
		!strings.Contains(err.Error(), "a.skill or b.skill") {
		t.Error(err)
	}
}

func TestAOneSidedGameIsNoMirrorMatch(t *testing.T) {
	t.Parallel()
	rules := strings.Replace(labtest.OneSided, "total <= 9", "total <= options.weak", 1) + "option('weak', 9, alternatives = [8])\n"
	if c := run(t, labtest.Ask(t, rules, ""), 0, 1, "", "assumptions"); c.Mirror != nil || c.Metric != "a.share" {
		t.Errorf("ranked by %s: %+v", c.Metric, c.Mirror)
	}
	report, err := labtest.Study(t, "rules: own.star\nshow: a.share\nduels: 100", map[string]string{"own.star": rules}, study.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	if set := report.Overviews[0].Assumptions.Question.Set; len(set) > 0 {
		t.Errorf("assumptions were weighed with %v, which nobody asked for", set)
	}
}
