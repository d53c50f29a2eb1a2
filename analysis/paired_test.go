package analysis_test

import (
	"testing"

	"riposte/analysis"
	"riposte/analysis/compare"
	"riposte/analysis/tune"
	"riposte/configs"
)

func compareSampled(t *testing.T, q analysis.Question, duels int64, seed uint64, in string, changes ...string) *compare.Comparison {
	t.Helper()
	drafts, err := compare.ParseDrafts(q.Rules, changes, "")
	if err != nil {
		t.Fatal(err)
	}
	if q.Duels, q.Seed = duels, seed; duels > 0 {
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
	const seeds = 200
	metrics, changes := []string{"a.share", "rounds", "a.hit", "a.damage"}, []string{"a.hp=9", "a.luck=1", "a.luck=8"}
	q := ask(t, luckyRules, "")
	exact, covered := compareSampled(t, q, 0, 0, "", changes...), map[[2]int]int{}
	for seed := range uint64(seeds) {
		for d, draft := range compareSampled(t, q, 640, seed, "", changes...).Drafts {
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
	c := compareSampled(t, ask(t, "testdata/skirmish.star", ""), 6400, 1, "", "a.knight.hp=29")
	paired := c.Drafts[0].Change("a.share")
	apart := c.Drafts[0].Result.Metric("a.share").Minus(c.Present.Metric("a.share"))
	if paired.High-paired.Low > (apart.High-apart.Low)/2 {
		t.Errorf("paired, the change is %v; apart, %v", paired, apart)
	}
}

func TestAChangeThatDoesNothingIsExactlyZero(t *testing.T) {
	for _, settings := range []string{"a.skill=4", "a.skill=4 b.plan=best"} {
		change := "options.set_up_bonus=1"
		if settings != "a.skill=4" {
			change = "weapons.heavy.cap=3" // which nobody holds
		}
		draft := compareSampled(t, ask(t, "roll-over", settings), 20000, 3, "", change).Drafts[0]
		for _, metric := range []string{"a.share", "rounds"} {
			if got := draft.Change(metric); !got.IsExact() || got.Value != 0 {
				t.Errorf("%s: %s changes %s by %#v", settings, change, metric, got)
			}
		}
	}
	// Without tables nothing proves it, so the 0 has an interval.
	q := ask(t, "testdata/skirmish.star", "a.mage.blasts=900")
	if got := compareSampled(t, q, 640, 1, "", "a.mage.blasts=901").Drafts[0].Change("a.share"); got.Value != 0 || got.High < 3.0/640 {
		t.Errorf("a spell that is never reached changes a.share by %#v", got)
	}
}

func TestASampledPriceHoldsTheExactOne(t *testing.T) {
	q := ask(t, luckyRules, "")
	want := compareSampled(t, q, 0, 0, "b.hp", "a.luck=30").Drafts[0].Price
	got := compareSampled(t, q, 20000, 1, "b.hp", "a.luck=30").Drafts[0].Price
	if got == nil || !near(got, want.Value) || got.High-got.Low > want.Value/2 {
		t.Errorf("the price is %v, and exactly %v", got, want)
	}
}

func TestTuneGivesPairedChanges(t *testing.T) {
	q := ask(t, "testdata/skirmish.star", "")
	q.Duels, q.Method = 3200, configs.Sample
	_, axes := spread(t, q.Rules, "a.knight.hp=28,29")
	search, err := tune.Parse(q.Rules, axes, []string{"a.share=99%"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	tuning, err := tune.Run(t.Context(), analysis.NewLab(0, nil), q, search)
	if err != nil || len(tuning.Candidates) != 2 {
		t.Fatal(tuning, err)
	}
	for _, c := range tuning.Candidates {
		v := c.Verdicts[0]
		apart := v.Value.Minus(tuning.Present.Verdicts[0].Value)
		if isPresent := c.Values[0].String() == "28"; v.Change.IsExact() != isPresent || v.Change.Value != apart.Value || v.Change.High-v.Change.Low > (apart.High-apart.Low)/2 {
			t.Errorf("%s: the change is %#v; apart, %#v", c.Label, v.Change, apart)
		}
	}
}
