package analysis_test

import (
	"math"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/analysis/labtest"
	"riposte/analysis/metrics"
	"riposte/configs"
)

func TestEncountersSolvedMatchReference(t *testing.T) {
	t.Parallel()
	for _, c := range labtest.Encounters(t) {
		if c.Exact != nil && !*c.Exact {
			continue
		}
		t.Run(c.String(), func(t *testing.T) {
			q := c.Question(t)
			q.Method, q.Costs = configs.Exact, true
			r := labtest.Duel(t, q)
			for name, want := range c.Metrics {
				labtest.WantExact(t, r, name, want, max(c.Slack, 1e-8))
			}
		})
	}
}

func TestEncountersSampledMatchReference(t *testing.T) {
	t.Parallel()
	for _, c := range labtest.Encounters(t) {
		t.Run(c.String(), func(t *testing.T) {
			q := c.Question(t)
			q.Method, q.Duels, q.Costs = configs.Sample, 20_000, true
			if c.Exact != nil {
				q.Duels = 5_000 // these are the slow ones
			}
			r := labtest.Duel(t, q)
			for name, want := range c.Metrics {
				got := r.Metric(name)
				if got == nil || !labtest.Near(got, want) && math.Abs(got.Value-want) > c.Slack {
					t.Errorf("%s = %#v, want %v", name, got, want)
				}
			}
		})
	}
}

// The solver, which the reference checks, gives the truth for the costs that the reference leaves out.
func TestIntervalsOfCostsCover(t *testing.T) {
	t.Parallel()
	type score struct{ figures, covered int }
	scores := map[string]score{}
	for _, c := range []labtest.Encounter{
		{Rules: "delve.star"},
		{Rules: "delve.star", Settings: []string{"a.team=hero", "a.level=2", "b.team=2xrat then troll"}},
		{Rules: "armies.star", Settings: []string{"a.team=2xinfantry+2xtank", "b.team=3xinfantry+plane"}},
		{Rules: "armies.star", Settings: []string{"a.team=4xtank", "b.team=2xinfantry"}}, // b hardly ever stands
	} {
		q := c.Question(t)
		q.Method = configs.Exact
		exact := labtest.Duel(t, q)
		for seed := range uint64(100) {
			q.Method, q.Duels, q.Seed = configs.Sample, 500, seed
			r := labtest.Duel(t, q)
			for _, name := range analysis.AllMetrics(nil, exact) {
				got, want := r.Metric(name), exact.Metric(name)
				if got == nil || want == nil || want.Value == 0 {
					continue
				}
				word := name[strings.LastIndex(name, ".")+1:]
				s := scores[word]
				s.figures++
				if got.Low-1e-9 <= want.Value && want.Value <= got.High+1e-9 {
					s.covered++
				}
				scores[word] = s
			}
		}
	}
	for _, word := range strings.Fields("fallen fallen_any hp_left healing damage damage_per_duel damage_per_round damage_taken " +
		"damage_share taken_share hit hit_per_duel") {
		s := scores[word]
		if share := float64(s.covered) / float64(s.figures); s.figures < 100 || share < 0.92 || share > 0.99 {
			t.Errorf("%s: %d of %d intervals hold the exact value", word, s.covered, s.figures)
		}
	}
}

// Every blow lands, and a goes first.
const sureBlows = `stat("hp", 4)
stat("blow", 3)
fighter("knight", hp = 10)
fighter("rat", hp = 2, blow = 1)
defaults("fight.initiative=a")
def act(me, foe):
    count("attack")
    hurt(foe, me.blow)
`

func TestCostsByHand(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		rules, settings string
		want            map[string]float64
	}{
		// The knight fells a rat a round, and is bitten twice and then once.
		{sureBlows, "a.team=knight b.team=3xrat", map[string]float64{
			"a.knight.damage": 3, "a.knight.damage_per_round": 3, "a.knight.damage_taken": 3, "a.damage_taken": 3, "a.knight.hp_left": 7,
			"a.knight.fallen_any": 0, "b.rat.fallen_any": 1, "b.rat.attack_any": 1, "b.rat.taken_share": 1,
			"b.rat.fallen": 3, "a.knight.healing": 0,
			"a.rat.fallen": 0, "a.rat.attack_any": 0,
		}},
		// A plain fight, which has tables: b1 falls in round 2, and a in that round's answer.
		{sureBlows, "a.hp=8 b.count=2", map[string]float64{
			"a.fallen": 1, "a.fallen_any": 1, "b.fallen": 1, "b.fallen_any": 1, "b.hp_left": 4, "a.hp_left": 0,
			"a.damage_per_duel": 6, "b.damage_per_round": 4.5, "a.healing": 0,
		}},
		{sureBlows + "    count(\"fallen\", times = 2)\n    count(\"healing\")\n", "a.team=knight b.team=3xrat", map[string]float64{
			"a.fallen": 2, "a.fallen_any": 1, "a.knight.fallen": 2, "a.healing": 1, "a.team_fallen": 0,
			"a.team_fallen_any": 0, "b.team_fallen": 3,
		}},
	} {
		for _, method := range []configs.Method{configs.Exact, configs.Sample} {
			q := labtest.Ask(t, c.rules, c.settings)
			q.Method, q.Duels = method, 640
			for name := range c.want {
				checked, err := metrics.Check(q.Rules, []configs.Word{{Text: strings.ToUpper(name)}})
				if err != nil || checked[0] != name {
					t.Fatalf("%s is spelled %q: %v", name, checked, err)
				}
				q.Show = append(q.Show, name)
			}
			r := labtest.Duel(t, q)
			for name, want := range c.want {
				if got := r.Metric(name); got == nil || got.Value != want || got.Low > want || got.High < want {
					t.Errorf("%s by %s: %s = %#v, want %v", c.settings, method, name, got, want)
				}
			}
			if rate := r.Metric("a.rat.wound"); rate != nil {
				t.Errorf("a has no rat, but its rate is %v", rate)
			}
		}
	}
}

func TestMistakesInAFightersMetric(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"a.knigt.fallen": `"knight"`, "a.knight.falen": "a.knight.fallen", "knight.fallen": "a.knight.fallen", "fallen_any": "a.fallen_any",
	} {
		if _, err := metrics.Check(labtest.Load(t, sureBlows), []configs.Word{{Text: name}}); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want advice with %s", name, err, want)
		}
	}
}
