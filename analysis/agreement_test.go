package analysis_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"riposte/analysis"
	"riposte/analysis/labtest"
	"riposte/analysis/metrics"
	"riposte/configs"
	"riposte/engine"
	"riposte/engine/planner"
	"riposte/variants"
)

func TestMain(m *testing.M) {
	// The property tests are seeded, unless the command line says otherwise.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "40", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func TestBothPlayersAndTheSolverAgree(t *testing.T) {
	t.Parallel()
	for _, c := range [][2]string{
		{"roll-under", "a.skill=80 options.fumble_effect=lose_attack b.head_armour=0 b.count=2 b.hp=6"},
		{"roll-under", "options.wounds=locations both.hp=6 fight.initiative=simultaneous"},
		{"percentile", "a.skill=40 b.dodge=70 a.weapon=greataxe both.hp=8 options.fumble_effect=lose_attack"},
		{"roll-over", "a.weapon=light b.count=2 b.hp=8 options.crit_effect=disarm options.crit_margin=4 fight.initiative=each_round"},
		{"roll-over", "a.weapon=spell b.plan=attack+dive options.distance=2 options.crit_effect=set_up options.fumble_effect=lose_attack"},
	} {
		q := labtest.Ask(t, c[0], c[1])
		var first engine.Tally
		for _, set := range []*variants.RuleSet{q.Rules, labtest.LoadAfresh(t, c[0])} {
			m, _ := set.Resolve(q.Set)
			rules, _ := m.Rules()
			tabled, err := planner.Prepare(t.Context(), rules)
			if err != nil {
				t.Fatal(err)
			}
			exact, err := tabled.Solve(t.Context(), engine.Ask{}, planner.Effort{Budget: 1e9})
			if err != nil || first != nil && !reflect.DeepEqual(first, exact) {
				t.Fatalf("%v: remembering changes the answer, or %v", c, err)
			}
			first = exact
			for runsRules, duels := range map[bool]float64{false: 320_000, true: 3200} {
				sampled, err := tabled.Sample(t.Context(), engine.NewPool(0), planner.Batch{Duels: int64(duels), Seed: 3, Paired: runsRules})
				if err != nil {
					t.Fatal(err)
				}
				for measure := range exact {
					spread := 0.0
					if sampled[measure] != nil {
						spread = stat.StdDev(sampled[measure], nil) * math.Sqrt(engine.Groups)
					}
					if got, want := sampled.Total(measure), duels*exact.Total(measure); math.Abs(got-want) > 4.5*spread+10 {
						t.Errorf("%v, %v duels: %+v = %v, want %v", c, duels, measure, got, want)
					}
				}
			}
		}
	}
}

// A lasting wound makes attacks within a fight depend on each other.
const lastingWound = `
stat("hp", 10)
mark("wounded", False)
def act(me, foe):
    count("attack")
    face = roll("d20")
    if face == 1 and roll("d20") == 1:
        count("freak")
    if face > (17 if me.wounded else 6):
        count("hit")
        hurt(foe, roll("d2"))
        if face >= 18:
            foe.wounded = True
`

func TestIntervalsCoverAbout95Percent(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("needs many seeds")
	}
	const seeds = 600
	metrics := []string{"a.win", "a.share", "a.freak", "a.freak_any", "a.freak_per_duel", "rounds", "a.hit", "a.damage", "a.hit_per_duel"}
	q := labtest.Ask(t, lastingWound, "a.hp=12", metrics...)
	exact, covered, naive := labtest.Duel(t, q), map[string]int{}, 0
	q.Method, q.Duels = configs.Sample, 640 // in which a freak happens some 20 times
	for q.Seed = range seeds {
		r := labtest.Duel(t, q)
		for _, name := range metrics {
			if e, want := r.Metric(name), exact.Metric(name).Value; e.Low <= want && want <= e.High {
				covered[name]++
			}
		}
		hit, attacks := r.Metric("a.hit").Value, 640*r.Metric("a.attack_per_duel").Value
		if math.Abs(hit-exact.Metric("a.hit").Value) <= 1.96*math.Sqrt(hit*(1-hit)/attacks) {
			naive++
		}
	}
	for _, name := range metrics {
		// Three deviations of a count of 600 either side of 95%.
		if share := float64(covered[name]) / seeds; share < 0.923 || share > 0.977 {
			t.Errorf("%s: intervals cover %.1f%%", name, 100*share)
		}
	}
	if share := float64(naive) / seeds; share > 0.88 {
		t.Errorf("binomial intervals cover %.1f%%, so these rules do not test dependence", 100*share)
	}
}

// drawMatchup returns a rule set, two sides' settings with SIDE for the side, and the rest.
func drawMatchup(t *rapid.T) (rules string, sides [2]string, rest string) {
	rules = rapid.SampledFrom(variants.Names()).Draw(t, "rules")
	pick := func(path string, values ...any) string {
		return fmt.Sprintf("%s=%v ", path, rapid.SampledFrom(values).Draw(t, path))
	}
	for i := range sides {
		sides[i] = pick("SIDE.hp", 1, 5, 9) + pick("SIDE.armour", 0, 1, 3) + pick("SIDE.count", 1, 1, 2) +
			pick("SIDE.defends", true, true, false)
		if rules == "roll-over" {
			sides[i] += pick("SIDE.skill", 0, 3, 8) + pick("SIDE.weapon", "light", "heavy", "bow", "spell") +
				pick("SIDE.plan", "attack+attack", "defend+attack", "attack+move")
		} else {
			sides[i] += pick("SIDE.skill", 15, 60, 100) + pick("SIDE.weapon", "dagger", "greatsword")
		}
	}
	rest = pick("fight.max_rounds", 2, 30) + pick("options.fumble_effect", "none", "lose_attack") +
		pick("fight.initiative", "once", "each_round", "simultaneous")
	if rules == "roll-over" {
		rest += pick("options.distance", 0, 2) + pick("options.crit_effect", "damage", "disarm")
	}
	return rules, sides, rest
}

func matchup(t *rapid.T, rules, a, b, rest string) analysis.Question {
	q := labtest.Ask(t, rules, strings.ReplaceAll(a, "SIDE", "a")+strings.ReplaceAll(b, "SIDE", "b")+rest, "a.fumble_any", "b.fumble_any")
	q.Method = configs.Exact
	return q
}

func TestOutcomesAddUpAndSwappingSidesSwapsResults(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		rules, sides, rest := drawMatchup(t)
		q := matchup(t, rules, sides[0], sides[1], rest)
		r, swapped := labtest.Duel(t, q), labtest.Duel(t, matchup(t, rules, sides[1], sides[0], rest))
		labtest.WantExact(t, r, "unfinished", 1-r.Metric("a.win").Value-r.Metric("b.win").Value-r.Metric("draw").Value, 1e-9)
		for _, name := range analysis.AllMetrics(q.Show, r) {
			other := strings.NewReplacer("a.", "b.", "b.", "a.").Replace(name)
			if e := r.Metric(name); name == "a.score" { // b has none of its own
				labtest.WantExact(t, swapped, name, 1-e.Value, 1e-8)
			} else if e != nil {
				labtest.WantExact(t, swapped, other, e.Value, 1e-8)
			} else if swapped.Metric(other) != nil {
				t.Errorf("%s has a value only when swapped", name)
			}
		}
	})
}

func TestMirrorMatchIsEven(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		rules, sides, rest := drawMatchup(t)
		if r := labtest.Duel(t, matchup(t, rules, sides[0], sides[0], rest)); r.Metric("a.share") != nil {
			labtest.WantExact(t, r, "a.share", 0.5, 1e-9)
		}
	})
}

func TestSampledAgreesWithExact(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		rules, sides, rest := drawMatchup(t)
		q := matchup(t, rules, sides[0], sides[1], rest)
		exact := labtest.Duel(t, q)
		q.Method, q.Duels = configs.Sample, 30_000
		if len(disagreements(q, labtest.Duel(t, q), exact)) == 0 {
			return
		}
		// Among thousands of figures one may stray by chance. A real fault only grows with more duels.
		q.Seed, q.Duels = 2, 3_000_000
		if found := disagreements(q, labtest.Duel(t, q), exact); len(found) > 0 {
			t.Error(found)
		}
	})
}

func disagreements(q analysis.Question, sampled, exact *analysis.Result) (found []string) {
	for _, name := range analysis.AllMetrics(q.Show, exact) {
		if got, want := sampled.Metric(name), exact.Metric(name); got != nil && (want == nil || !labtest.Near(got, want.Value)) {
			found = append(found, fmt.Sprintf("%s = %#v, want %#v", name, got, want))
		}
	}
	for i, bars := range [][2][]analysis.Share{{sampled.Lengths, exact.Lengths}, {sampled.Damage[0], exact.Damage[0]}} {
		want := map[int]float64{}
		for _, bar := range bars[1] {
			want[bar.Of] = bar.Value
		}
		for _, bar := range bars[0] {
			if !labtest.Near(bar.Estimate, want[bar.Of]) {
				found = append(found, fmt.Sprintf("distribution %d at %d = %#v, want %v", i, bar.Of, bar.Estimate, want[bar.Of]))
			}
		}
	}
	return found
}

func TestPrecisionIsReachedAlikeAtAnyWorkerCount(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, "roll-under", "a.skill=65 b.skill=50")
	q.Method, q.Precision = configs.Sample, 0.002
	var first *analysis.Result
	for _, workers := range []int{1, 5} {
		r, err := analysis.NewLab(workers, nil).Duel(t.Context(), analysis.Ask(q))
		if err != nil {
			t.Fatal(err)
		}
		// At a.win = 0.8266 it takes 1.96² × 0.8266 × 0.1734 / 0.002² = 137,650 duels.
		if e := r.Metric("a.win"); e.High-e.Value > 0.002 || e.Value-e.Low > 0.002 || r.Duels < 135_000 || r.Duels > 160_000 {
			t.Errorf("a.win = %#v after %d duels", e, r.Duels)
		}
		if first != nil && *first.Metric("rounds") != *r.Metric("rounds") {
			t.Error("the workers change the result")
		}
		first = r
	}
}

func TestMatchupIsTheSameAloneAsInASweep(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, "roll-over", "")
	q.Method, q.Duels = configs.Sample, 5000
	_, axes := labtest.Spread(t, q.Rules, "both.skill=2..4 a.weapon=all")
	g, err := analysis.NewLab(0, nil).Sweep(t.Context(), q, axes)
	if err != nil {
		t.Fatal(err)
	}
	q.Rules, _ = variants.Load("roll-over")
	q.Set, _ = labtest.Spread(t, q.Rules, "a.weapon=heavy b.skill=4 a.skill=4")
	alone := labtest.Duel(t, q)
	for _, name := range metrics.Of(q.Rules) {
		if *alone.Metric(name) != *g.At(2, 2).Metric(name) {
			t.Errorf("%s is %#v alone and %#v in the sweep", name, alone.Metric(name), g.At(2, 2).Metric(name))
		}
	}
}

// Fights of exactly three rounds, with a 5% fumble on every attack and defence.
func TestAtLeastOnce(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, "roll-under", "both.hp=100 fight.max_rounds=3", "a.fumble_any", "a.all_fumble_any", "a.all_fumble_per_duel")
	r := labtest.Duel(t, q)
	labtest.WantExact(t, r, "a.fumble_any", 1-math.Pow(0.95, 3), 1e-11)
	labtest.WantExact(t, r, "a.all_fumble_any", 1-math.Pow(0.95, 6), 1e-11)
	labtest.WantExact(t, r, "a.all_fumble_per_duel", 0.3, 1e-11)
}

func TestAnEventNeverSeenHasAnUpperBound(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, "roll-under", "both.skill=100")
	q.Method, q.Duels = configs.Sample, 1000
	r := labtest.Duel(t, q)
	for _, name := range []string{"a.crit", "a.crit_per_duel", "draw"} {
		if e := r.Metric(name); e.Value != 0 || e.Low != 0 || e.High < 0.003 || e.High > 0.004 {
			t.Errorf("%s = %#v, want 0 to about 3.8 in 1,000", name, e)
		}
	}
}

func TestWhatRanBeforeDoesNotChangeTheMethod(t *testing.T) {
	t.Parallel()
	const rules = `
stat("hp", 1)
stat("dice", 4)
def act(me, foe):
    count("attack")
    faces = [roll("d6") for _ in range(me.dice)]
    hurt(foe, 1 if faces[0] > faces[-1] else 0)
`
	methods := func(afresh bool) (all []configs.Method) {
		q := labtest.Ask(t, rules, "")
		for _, dice := range []string{"4", "8", "8", "5"} {
			if afresh {
				q.Rules = labtest.LoadAfresh(t, rules)
			}
			q.Set, _ = labtest.Spread(t, q.Rules, "both.dice="+dice)
			q.Duels = 10
			all = append(all, labtest.Duel(t, q).Method())
		}
		return all
	}
	// Eight dice kept in order fall in 1.7 million ways, however many have been tried before.
	want := []configs.Method{configs.Exact, configs.Sample, configs.Sample, configs.Exact}
	for _, afresh := range []bool{true, false} {
		if got := methods(afresh); !slices.Equal(got, want) {
			t.Errorf("afresh %v: got %v, want %v", afresh, got, want)
		}
	}
}
