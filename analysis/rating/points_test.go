package rating_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/labtest"
	"riposte/analysis/rating"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/variants"
)

// withBestiary returns the skirmish rules with a fighter file, and that file's fighters as a team.
func withBestiary(t labtest.Failer, path string) (analysis.Question, string) {
	rules, err := variants.LoadWith(labtest.Data("skirmish.star"), configs.TableFiles{Fighters: path})
	if err != nil {
		t.Fatalf("%v", err)
	}
	declared := len(labtest.Load(t, labtest.Data("skirmish.star")).FighterNames())
	return analysis.Question{Rules: rules, Seed: 1}, strings.Join(rules.FighterNames()[declared:], "+")
}

func rate(t *testing.T, q analysis.Question, p rating.Pricing) *rating.Rating {
	t.Helper()
	p.Quick = true
	r, err := rating.Run(t.Context(), analysis.NewLab(0, nil), q, p)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// randomTeam draws 1 to 9 of the fighters that have points.
func randomTeam(random *rand.Rand, fighters []fact.Rated) (team string, points float64) {
	var names []string
	for range 1 + random.IntN(9) {
		f := fighters[random.IntN(len(fighters))]
		names = append(names, f.Name)
		points = points + f.Points.Value
	}
	return strings.Join(names, "+"), points
}

func playTeams(t *testing.T, q analysis.Question, a, b string, duels int64) *analysis.Result {
	q.Set, q.Method, q.Duels = space.Override(q.Set, space.Setting("a.team", a), space.Setting("b.team", b)), configs.Sample, duels
	return labtest.Duel(t, q)
}

// The teams here are drawn by the test, and played as any duel is.
func TestPointsMakeFairFights(t *testing.T) {
	t.Parallel()
	q, monsters := withBestiary(t, labtest.Data("bestiary.csv"))
	r := rate(t, q, rating.Pricing{Only: monsters, Base: "Ditch Bandit=20", Against: "cost"})
	if base := r.Fighters[slices.IndexFunc(r.Fighters, func(f fact.Rated) bool { return f.Name == "ditch bandit" })]; len(r.Fighters) != 30 ||
		base.Points.Value != 20 {
		t.Fatalf("there are %d fighters, and the base has %v", len(r.Fighters), base.Points)
	}
	var misses []float64
	for random := rand.New(rand.NewPCG(1, 2)); len(misses) < 100; {
		a, x := randomTeam(random, r.Fighters)
		if b, y := randomTeam(random, r.Fighters); max(x, y) <= 1.03*min(x, y) && a != b {
			misses = append(misses, math.Abs(playTeams(t, q, a, b, 640).Metric("a.share").Value-0.5))
		}
	}
	slices.Sort(misses)
	if misses[50] > 0.06 || misses[89] >= 0.15 || math.Abs(r.Check.Median-misses[50]) > 0.02 {
		t.Errorf("equal teams miss by a median of %.3f, and nine in ten by %.3f. The rating says %.3f",
			misses[50], misses[89], r.Check.Median)
	}
	if len(r.Basis.Shifts) > 0 && r.Basis.Shifts[0].Setting.Path == "fight.turns" {
		t.Errorf("plain monsters are said to rest on the order of turns: %v", r.Basis)
	}
	if len(r.Dependents) > 0 {
		t.Errorf("plain monsters are said to depend: %v", r.Dependents)
	}
	// The file gives the troll about twice the cost of its like, and the hound half.
	worst := map[string]fact.Deal{r.Audit.Entries[0].Name: r.Audit.Entries[0].Deal, r.Audit.Entries[1].Name: r.Audit.Entries[1].Deal}
	if worst["bog troll"] != fact.Overpriced || worst["ash hound"] != fact.Bargain {
		t.Errorf("the worst prices are %v", worst)
	}
	if r.Formula == nil || r.Formula.Median > 0.08 {
		t.Errorf("the formula is %+v", r.Formula)
	}
}

func TestRatingNamesWhatPointsCannotDescribe(t *testing.T) {
	t.Parallel()
	r := rate(t, labtest.Ask(t, labtest.Data("warband.star"), "fight.max_rounds=30"), rating.Pricing{})
	unpriced, found := map[string]fact.Unpriced{}, map[string]bool{}
	for _, f := range r.Fighters {
		if f.Points == nil {
			unpriced[f.Name] = f.Why
		}
	}
	if want := (map[string]fact.Unpriced{"scarecrow": fact.Harmless, "ghost": fact.Unhurt}); !reflect.DeepEqual(unpriced, want) {
		t.Errorf("those without points are %v", unpriced)
	}
	for _, d := range r.Dependents {
		found[fmt.Sprint(d.Name, " ", d.On, " ", d.Cases[0].Points > d.Cases[1].Points)] = true
		found[d.Name] = true // armour tells both against small blows and with no softer friend to strike
		if !slices.Contains([]string{"healer", "sorcerer", "tortoise"}, d.Name) {
			t.Errorf("a plain fighter is named: %+v", d)
		}
	}
	for _, want := range []string{"healer company true", "sorcerer number_of_foes true", "tortoise"} {
		if !found[want] {
			t.Errorf("%q is not among %v", want, found)
		}
	}

	r = rate(t, labtest.Ask(t, labtest.Data("circle.star"), ""), rating.Pricing{})
	prey := map[string]string{}
	for _, d := range r.Dependents {
		prey[d.Name] = d.Cases[0].Foe
	}
	if want := map[string]string{"pikeman": "rider", "rider": "archer", "archer": "pikeman"}; r.Check.Fit != fact.NoFit ||
		!reflect.DeepEqual(prey, want) {
		t.Errorf("in a circle, the fit is %s and the prey %v", r.Check.Fit, prey)
	}
}

const slugging = `
stat("hp", 3)
stat("skill", 3)
defaults("fight.turns=fighters both.targeting=random")
def act(me, foe):
    count("attack")
    if roll("d6") <= me.skill:
        hurt(foe, 1)
`

const sluggers = slugging + `
fighter("hero", hp = 12, skill = 4)
fighter("imp", hp = 1, skill = 2)
fighter("thug", hp = 2)
fighter("orc")
fighter("troll", hp = 6, skill = 4)
`

// Copies of one fighter are worth the same, so the truth is known.
func TestIntervalsOfPointsCover(t *testing.T) {
	t.Parallel()
	rules := slugging + "fighter('big', hp = 6)\nfor n in range(12):\n    fighter('copy %d' % n)\n"
	q, covered, all := labtest.Ask(t, rules, ""), 0, 0
	for q.Seed = 1; q.Seed <= 6; q.Seed++ {
		q.Duels = 16
		for _, f := range rating.PointsAlone(t, q, rating.Pricing{Base: "copy 0"}).Fighters {
			if f.Name != "big" && f.Name != "copy 0" {
				all++
				if f.Points.Low <= 10 && 10 <= f.Points.High && f.Points.High < 12.5 {
					covered++
				}
			}
		}
	}
	if all != 66 || covered < 57 {
		t.Errorf("%d of %d intervals hold the truth", covered, all)
	}
}

func TestFightersOffTheScaleGetNoNumber(t *testing.T) {
	t.Parallel()
	// It can be hurt, but is whole again before the next blow.
	rules := sluggers + `
stat("mends", False)
fighter("hydra", hp = 500, skill = 6, mends = True)
def start_turn(me):
    if me.mends:
        heal(me, 500)
`
	q := labtest.Ask(t, rules, "fight.max_rounds=40")
	q.Duels = 8
	r := rating.PointsAlone(t, q, rating.Pricing{})
	if last := r.Fighters[5]; last.Name != "hydra" || last.Why != fact.TooStrong || r.Fighters[4].Points == nil {
		t.Errorf("the fighters are %+v", r.Fighters)
	}
}

func TestEncounterTableMeetsItsGrades(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, sluggers, "")
	_, axes := labtest.Spread(t, q.Rules, "a.skill=3,6")
	r := rate(t, q, rating.Pricing{For: "3 heroes", Vary: axes, Grades: []string{"hard: a.win=70%..80%", "long=rounds=8"}})
	foes := slices.DeleteFunc(slices.Clone(r.Fighters), func(f fact.Rated) bool { return f.Name == "hero" })
	rows, random := r.Encounters.Rows, rand.New(rand.NewPCG(3, 4))
	if len(rows[0]) != 4 || rows[1][2].Points.Low <= rows[0][2].Points.High {
		t.Fatalf("the table is %+v", rows)
	}
	q.Set = axes[0].Steps[0].Settings
	for g, want := range []struct {
		metric       string
		value, slack float64
	}{{"a.fallen_any", 0.1, 0.05}, {"a.win", 0.75, 0.06}, {"a.win", 0.5, 0.06}, {"rounds", 8, 0.8}} {
		const encounters = 60
		mean, budget := 0.0, rows[0][g].Points.Value
		for n := 0; n < encounters; {
			if team, points := randomTeam(random, foes); math.Abs(points/budget-1) < 0.03 {
				mean, n = mean+playTeams(t, q, "3xhero", team, 64).Metric(want.metric).Value/encounters, n+1
			}
		}
		if math.Abs(mean-want.value) > want.slack {
			t.Errorf("at %v points, %s is %.3f and not %v", budget, want.metric, mean, want.value)
		}
	}
}

func TestRatingDependsOnTheSeedAlone(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, sluggers, "")
	q.Duels = 8
	var ratings [2]*rating.Rating
	for i := range ratings {
		var err error
		if ratings[i], err = rating.Run(t.Context(), analysis.NewLab(1+i, nil), q, rating.Pricing{For: "hero", Quick: true}); err != nil {
			t.Fatal(err)
		}
	}
	if !reflect.DeepEqual(ratings[0].Rating, ratings[1].Rating) {
		t.Errorf("one worker gives %+v, and two %+v", ratings[0].Rating, ratings[1].Rating)
	}
}

// It goes through every stage, and is small enough for the race detector.
func TestTheSmallestRating(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, slugging+"fighter('imp', hp = 1)\nfighter('orc', hp = 2, skill = 6)\nfighter('hero', skill = 6)\n", "")
	q.Duels = 2
	_, axes := labtest.Spread(t, q.Rules, "a.skill=5,6")
	r := rate(t, q, rating.Pricing{For: "hero", Vary: axes, Grades: []string{"even: a.win=50%"}})
	if imp, orc := find(r, "imp"), find(r, "orc"); orc.Points.Low <= imp.Points.High || len(r.Encounters.Rows) != 2 {
		t.Errorf("an imp has %v and an orc %v, and the table is %+v", imp.Points, orc.Points, r.Encounters)
	}
}

// cancelAt cancels a job as one of its stages begins.
type cancelAt struct {
	stage  string
	cancel func()
}

func (cancelAt) Advance(float64) {}
func (c cancelAt) Begin(stage string, _ int) {
	if stage == c.stage {
		c.cancel()
	}
}

func TestRatingCanBeCancelled(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, sluggers, "")
	q.Duels = 2
	for _, stage := range []string{"fighters", "points", "company and foes", "encounters"} {
		ctx, cancel := context.WithCancel(t.Context())
		if _, err := rating.Run(ctx, analysis.NewLab(0, cancelAt{stage, cancel}), q,
			rating.Pricing{For: "hero", Quick: true}); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled at %s, the error is %v", stage, err)
		}
		cancel()
	}
}

func TestPricingMistakes(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		settings string
		pricing  rating.Pricing
		want     string
	}{
		{"", rating.Pricing{Base: "trol=5"}, `"troll"`},
		{"", rating.Pricing{Base: "troll=0"}, "number of points"},
		{"", rating.Pricing{Only: "troll"}, "1 named fighter"},
		{"", rating.Pricing{Against: "cost"}, `no stat or column "cost"`},
		{"", rating.Pricing{For: "heron"}, "in the party"},
		{"", rating.Pricing{For: "hero", Grades: []string{"a.win=50%"}}, "a name and a target"},
		{"", rating.Pricing{For: "hero", Grades: []string{"hard: a.win=50"}}, "cannot pass 100%"},
		{"b.team=orc", rating.Pricing{}, "chooses its own teams"},
		{"a.hp=1..3", rating.Pricing{}, "--for"},
		{"b.hp=1..3", rating.Pricing{For: "hero"}, "only the party"},
	} {
		q := labtest.Ask(t, sluggers, c.settings)
		_, c.pricing.Vary = labtest.Spread(t, q.Rules, c.settings)
		if _, err := rating.Run(t.Context(), analysis.NewLab(0, nil), q, c.pricing); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %+v: the error is %v, want %q", c.settings, c.pricing, err, c.want)
		}
	}
}
