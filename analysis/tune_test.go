package analysis_test

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/analysis/compare"
	"riposte/analysis/fact"
	"riposte/analysis/space"
	"riposte/analysis/tune"
	"riposte/configs"
)

func runTune(t *testing.T, workers int, q analysis.Question, searched, across string, targets ...string) *tune.Tuning {
	t.Helper()
	_, axes := spread(t, q.Rules, searched)
	search, err := tune.Parse(q.Rules, axes, targets, []string{across})
	if err != nil {
		t.Fatal(err)
	}
	tuning, err := tune.Run(t.Context(), analysis.NewLab(workers, nil), q, search)
	if err != nil {
		t.Fatal(err)
	}
	return tuning
}

func TestTuneFindsTheFairCap(t *testing.T) {
	tuning := runTune(t, 0, ask(t, "roll-over", "a.weapon=light b.weapon=heavy"), "weapons.heavy.cap=5..14", "", "a.share=50%")
	for want, c := range map[string]fact.Candidate{
		"weapons.heavy.cap=8 47.75%": tuning.Candidates[0], "weapons.heavy.cap=7 54.04%": tuning.Candidates[1], "weapons.heavy.cap=none 37.55%": tuning.Present,
	} {
		if got := c.Label + " " + c.Verdicts[0].Value.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// Al Sweigart's duel (Invent with Python blog, 2012), for which he found 16 by hand.
func TestTuneSweigart(t *testing.T) {
	q := ask(t, `
stat("hp", 12)
stat("damage", "2d4")
def act(me, foe):
    count("attack")
    if roll("d2") == 1:
        hurt(foe, roll(me.damage))
`, "a.damage=1d6 fight.initiative=a")
	if best := runTune(t, 0, q, "a.hp=8..30", "", "a.share=50%").Candidates[0]; best.Label != "a.hp=16" {
		t.Error(best.Label)
	}
}

func TestPrunedSearchRanksAsBruteForceDoes(t *testing.T) {
	const searched, across = "weapons.medium.cap=5..10 weapons.heavy.cap=5..10 weapons.heavy.free_parries=0..2", "a.weapon/b.weapon=light/medium,light/heavy,medium/heavy"
	q := ask(t, "roll-over", "both.hp=12")
	_, axes := spread(t, q.Rules, searched+" "+across)
	g, err := analysis.NewLab(0, nil).Sweep(t.Context(), q, axes)
	if err != nil {
		t.Fatal(err)
	}
	misses := map[string]float64{}
	for i, cell := range g.Cells {
		candidate := space.Spell(g.Step(i).Settings[:3])
		misses[candidate] = max(misses[candidate], math.Abs(cell.Metric("a.share").Value-0.5))
	}
	var ranked []float64
	for _, miss := range misses {
		ranked = append(ranked, miss)
	}
	slices.Sort(ranked)
	tuning, place := runTune(t, 0, q, searched, across, "a.share=50%"), 0
	for _, c := range tuning.Candidates {
		if math.Abs(c.Miss-misses[c.Label]) > 1e-9 || math.Abs(c.Miss-ranked[place]) > 1e-9 {
			t.Errorf("%s misses by %v; brute force says %v, and %v for place %d", c.Label, c.Miss, misses[c.Label], ranked[place], place)
		}
		place += 1 + len(c.Same)
	}
	if len(tuning.Candidates) != 10 || tuning.Tried != 108 {
		t.Errorf("%d candidates of %d tried", len(tuning.Candidates), tuning.Tried)
	}
}

// At skill 60 the attack die shows at most 12, so no higher cap can matter.
func TestTuneGroupsWhatMakesNoDifference(t *testing.T) {
	best := runTune(t, 0, ask(t, "roll-under", ""), "a.weapon.cap=6..16,none", "", "a.share=100%").Candidates[0]
	if best.Label != "a.weapon.cap=12" || len(best.Same) != 5 || !slices.Equal(best.Leeway, []string{"any a.weapon.cap of 12 or more"}) {
		t.Errorf("%s, with %d the same: %q", best.Label, len(best.Same), best.Leeway)
	}
}

func TestTunePrefersTheLeastChangeAndAdmitsFailure(t *testing.T) {
	q := ask(t, "roll-under", "")
	if best := runTune(t, 0, q, "a.hp=5..30", "", "a.share=30%..70%").Candidates[0]; best.Label != "a.hp=12" || best.Standing != fact.Met {
		t.Errorf("%s, %v", best.Label, best.Standing)
	}
	if best := runTune(t, 0, q, "a.hp=5..14", "", "a.share=90%..").Candidates[0]; best.Label != "a.hp=14" || best.Standing != fact.Failed {
		t.Errorf("%s, %v", best.Label, best.Standing)
	}
}

func TestSampledTuneFindsTheSameWinnerAtAnyWorkerCount(t *testing.T) {
	q := ask(t, "roll-over", "a.weapon=light b.weapon=heavy")
	q.Method, q.Duels = configs.Sample, 70_000
	var first []fact.Candidate
	for _, workers := range []int{1, 4} {
		found := runTune(t, workers, q, "weapons.heavy.cap=3..20 b.hp=20,40,60", "", "a.share=50%").Candidates
		if best := found[0]; best.Label != "weapons.heavy.cap=8 b.hp=20" || best.Duels != 70_000 || !near(best.Verdicts[0].Value, 0.4775) {
			t.Errorf("%s: %v from %d duels", best.Label, best.Verdicts[0].Value, best.Duels)
		}
		if first != nil && !reflect.DeepEqual(first, found) {
			t.Error("the workers change the result")
		}
		first = found
	}
}

func TestHugeSpaceIsSearchedInPartAndSaysSo(t *testing.T) {
	q := ask(t, `
stat("hp", 1)
stat("x", 0)
stat("y", 0)
stat("z", 0)
def act(me, foe):
    count("attack")
    hurt(foe, 1 + abs(me.x - 71) + abs(me.y - 13) + abs(me.z - 40))
`, "fight.initiative=a")
	tuning := runTune(t, 0, q, "a.x=1..100 a.y=1..100 a.z=1..100", "", "a.damage=1")
	if best := tuning.Candidates[0].Label; best != "a.x=71 a.y=13 a.z=40" || tuning.Space != 1e6 || tuning.Tried >= tuning.Space {
		t.Errorf("%s, from %d of %d", best, tuning.Tried, tuning.Space)
	}
}

func runCompare(t *testing.T, q analysis.Question, in string, changes ...string) *compare.Comparison {
	t.Helper()
	drafts, err := compare.ParseDrafts(q.Rules, changes, "")
	if err != nil {
		t.Fatal(err)
	}
	c, err := compare.Run(t.Context(), analysis.NewLab(0, nil), analysis.Ask(q), drafts, in)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestComparePricesAChange(t *testing.T) {
	c := runCompare(t, ask(t, "roll-over", ""), "b.skill", "a.weapon.free_parries=2", "a.skill=1", "a.weapon.cap=99", "b.plan=defend+defend")
	wantExact(t, c.Drafts[0].Result, "a.share", 0.6070186942, 1e-8)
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
	q := ask(t, "roll-under", "both.skill=95")
	q.Method, q.Duels = configs.Sample, 20_000
	c := runCompare(t, q, "", "both.hp=13", "percentile", "percentile both.skill=20")
	if got := c.Drafts[0].Change("a.share").Change(); got != "~" {
		t.Errorf("a mirror match changed by %s", got)
	}
	if long, short := c.Drafts[1].Result.Metric("rounds"), c.Drafts[2].Result.Metric("rounds"); !near(long, 53.4585775532) || math.Abs(short.Value-16.8) > 0.3 {
		t.Errorf("rounds %v and %v", long, short)
	}
}

func TestAssumptionsAreRankedByEffect(t *testing.T) {
	for settings, metric := range map[string]string{"a.weapon=light b.weapon=heavy": "a.share", "": "rounds"} {
		c := runCompare(t, ask(t, "roll-over", settings), "", "assumptions")
		effect := func(d compare.Tried) float64 { return math.Round(1e8 * math.Abs(d.Change(metric).Value)) }
		sorted := slices.IsSortedFunc(c.Drafts, func(x, y compare.Tried) int { return cmp.Compare(effect(y), effect(x)) })
		if !sorted || len(c.Drafts) < 20 || effect(c.Drafts[0]) == 0 || strings.Contains(c.Hint, "mirror match") != (settings == "") {
			t.Errorf("%q: %d drafts, sorted %v, hint %q", settings, len(c.Drafts), sorted, c.Hint)
		}
	}
}

// a wins aim in 10,000, so every aim from 6000 up meets the target and none below does.
func TestSampledTuneDoesNotPickLuckyFailures(t *testing.T) {
	q := ask(t, `
stat("hp", 1)
stat("aim", 5000)
def exchange(a, b):
    count("attack")
    hurt(b if roll({True: a.aim, False: 10000 - a.aim}) else a, 1)
`, "")
	q.Method = configs.Sample
	for duels, within := range map[int64]float64{10_000: 400, 300_000: 60} {
		q.Duels = duels
		best := runTune(t, 0, q, "a.aim=5000..7000:4", "", "a.share=60%..70%").Candidates[0]
		if aim, _ := best.Values[0].Number(); aim < 6000 || aim > 6000+within || best.Standing != fact.Met {
			t.Errorf("with %d duels: %s, %v", duels, best.Label, best.Standing)
		}
	}
}

func TestTuneSaysWhenToChangeNothing(t *testing.T) {
	q := ask(t, "roll-over", "")
	if !runTune(t, 0, q, "a.hp=10,14", "", "a.share=50%").NeedsNoChange() || runTune(t, 0, q, "a.hp=10,14", "", "a.share=30%").NeedsNoChange() {
		t.Error("a mirror match is already 50%, and not 30%")
	}
}

func TestNoPriceInASettingThatTheSidesDoNotShare(t *testing.T) {
	q := ask(t, "roll-under", "a.skill=75")
	if _, err := compare.Run(t.Context(), analysis.NewLab(0, nil), analysis.Ask(q), nil, "both.skill"); err == nil || !strings.Contains(err.Error(), "a.skill or b.skill") {
		t.Error(err)
	}
}
