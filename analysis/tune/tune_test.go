package tune_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/labtest"
	"riposte/analysis/space"
	"riposte/analysis/tune"
	"riposte/configs"
)

func runTune(t *testing.T, workers int, q analysis.Question, searched, across string, targets ...string) *tune.Tuning {
	t.Helper()
	_, axes := labtest.Spread(t, q.Rules, searched)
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
	t.Parallel()
	tuning := runTune(t, 0, labtest.Ask(t, "roll-over", "a.weapon=light b.weapon=heavy"), "weapons.heavy.cap=5..14", "", "a.share=50%")
	for want, c := range map[string]fact.Candidate{
		"weapons.heavy.cap=8 47.75%": tuning.Candidates[0], "weapons.heavy.cap=7 54.04%": tuning.Candidates[1],
		"weapons.heavy.cap=none 37.55%": tuning.Present,
	} {
		if got := c.Label + " " + c.Verdicts[0].Value.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// Al Sweigart's duel (Invent with Python blog, 2012), for which he found 16 by hand.
func TestTuneSweigart(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, `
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
	t.Parallel()
	const searched = "weapons.medium.cap=5..10 weapons.heavy.cap=5..10 weapons.heavy.free_parries=0..2"
	const across = "a.weapon/b.weapon=light/medium,light/heavy,medium/heavy"
	q := labtest.Ask(t, "roll-over", "both.hp=12")
	_, axes := labtest.Spread(t, q.Rules, searched+" "+across)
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
	t.Parallel()
	best := runTune(t, 0, labtest.Ask(t, "roll-under", ""), "a.weapon.cap=6..16,none", "", "a.share=100%").Candidates[0]
	want := []fact.Leeway{{Setting: "a.weapon.cap", Extent: fact.AtLeast, Values: []string{"12"}}}
	if best.Label != "a.weapon.cap=12" || len(best.Same) != 5 || !reflect.DeepEqual(best.Leeway, want) {
		t.Errorf("%s, with %d the same: %+v", best.Label, len(best.Same), best.Leeway)
	}
}

func TestTunePrefersTheLeastChangeAndAdmitsFailure(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, "roll-under", "")
	if best := runTune(t, 0, q, "a.hp=5..30", "", "a.share=30%..70%").Candidates[0]; best.Label != "a.hp=12" || best.Standing != fact.Met {
		t.Errorf("%s, %v", best.Label, best.Standing)
	}
	if best := runTune(t, 0, q, "a.hp=5..14", "", "a.share=90%..").Candidates[0]; best.Label != "a.hp=14" || best.Standing != fact.Failed {
		t.Errorf("%s, %v", best.Label, best.Standing)
	}
}

func TestSampledTuneFindsTheSameWinnerAtAnyWorkerCount(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, "roll-over", "a.weapon=light b.weapon=heavy")
	q.Method, q.Duels = configs.Sample, 70_000
	var first []fact.Candidate
	for _, workers := range []int{1, 4} {
		found := runTune(t, workers, q, "weapons.heavy.cap=3..20 b.hp=20,40,60", "", "a.share=50%").Candidates
		if best := found[0]; best.Label != "weapons.heavy.cap=8 b.hp=20" || best.Duels != 70_000 ||
			!labtest.Near(best.Verdicts[0].Value, 0.4775) {
			t.Errorf("%s: %v from %d duels", best.Label, best.Verdicts[0].Value, best.Duels)
		}
		if first != nil && !reflect.DeepEqual(first, found) {
			t.Error("the workers change the result")
		}
		first = found
	}
}

func TestHugeSpaceIsSearchedInPartAndSaysSo(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, `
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

// a wins aim in 10,000, so every aim from 6000 up meets the target and none below does.
func TestSampledTuneDoesNotPickLuckyFailures(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, `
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
	t.Parallel()
	q := labtest.Ask(t, "roll-over", "")
	keeps := func(target string) bool {
		tuning := runTune(t, 0, q, "a.hp=10,14", "", target)
		return fact.Conclude(tuning.Present, tuning.Candidates[0]).Keep
	}
	if !keeps("a.share=50%") || keeps("a.share=30%") {
		t.Error("a mirror match is already 50%, and not 30%")
	}
}

func TestTuneGivesPairedChanges(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, labtest.Data("skirmish.star"), "")
	q.Duels, q.Method = 3200, configs.Sample
	_, axes := labtest.Spread(t, q.Rules, "a.knight.hp=28,29")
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
		if isPresent := c.Values[0].String() == "28"; v.Change.IsExact() != isPresent ||
			v.Change.Value != apart.Value || v.Change.High-v.Change.Low > (apart.High-apart.Low)/2 {
			t.Errorf("%s: the change is %#v; apart, %#v", c.Label, v.Change, apart)
		}
	}
}

// With few duels, unlike candidates often have the same count of wins. Aims from 100 up are truly alike.
func TestSampledTuneMergesOnlyWhatIsKnownToBeEqual(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, `
stat("hp", 1)
stat("aim", 50)
def exchange(a, b):
    count("attack")
    hurt(b if roll("d200") <= min(a.aim, 100) else a, 1)
`, "")
	q.Method, q.Duels = configs.Sample, 200
	merged := 0
	for _, c := range runTune(t, 0, q, "a.aim=70..104", "", "a.share=50%").Candidates {
		for _, same := range c.Same {
			aim, _ := c.Values[0].Number()
			if other, _ := same.Values[0].Number(); min(aim, other) < 100 {
				t.Errorf("%s is called the same as %s", c.Label, same.Label)
			}
		}
	}
	for _, c := range runTune(t, 0, q, "a.aim=99..104", "", "a.share=50%").Candidates {
		merged += len(c.Same)
	}
	if merged != 4 {
		t.Errorf("%d of the aims above 100 were merged with it", merged)
	}
}

func TestBestWorksInsideTune(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, "roll-over", "a.weapon=light b.weapon=heavy b.plan=best")
	if best := runTune(t, 0, q, "weapons.heavy.cap=6,8,12", "", "a.share=50%").Candidates[0]; best.Label != "weapons.heavy.cap=8" {
		t.Error(best.Label)
	}
}

// BenchmarkTune searches 2,700 candidates across 15 matchups.
func BenchmarkTune(b *testing.B) {
	for b.Loop() {
		q := analysis.Question{Rules: labtest.LoadAfresh(b, "roll-over"), Seed: 1}
		_, searched := labtest.Spread(b, q.Rules, "weapons.light.free_parries=0..2 weapons.medium.free_parries=0..2 "+
			"weapons.heavy.free_parries=0..2 "+
			"weapons.medium.cap=6..14,none weapons.heavy.cap=6..14,none")
		search, err := tune.Parse(q.Rules, searched, []string{"a.share=50%"},
			[]string{"a.weapon/b.weapon=light/medium,light/heavy,medium/heavy both.brawn=0..4"})
		if err != nil {
			b.Fatal(err)
		}
		if t, err := tune.Run(b.Context(), analysis.NewLab(0, nil), q, search); err != nil || t.Tried != 2700 {
			b.Fatal(t, err)
		}
	}
}
