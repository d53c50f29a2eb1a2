package variants_test

import (
	"math"
	"testing"

	"riposte/analysis"
	"riposte/configs"
	"riposte/engine"
	"riposte/engine/planner"
)

const losing = " options.fumble_effect=lose_attack"

// What is wanted follows from the manual's budgets. Groups of about four a side are tabled at once. A thousand duels
// take milliseconds and repay nothing larger, and a million take seconds and repay any tables within the limits.
// The last two are past those: 16 fighters who may each lose an attack have 2^16 situations for each of their
// turns, and 12 who can be hurt in the rear have 20^10, where the limit is 200,000.
func TestLargeTablesAreMadeWhenTheyPay(t *testing.T) {
	t.Parallel()
	byPlace := acting("", "faces = [roll('d6') for i in range(7)]\nhurt(foe, len([i for i in range(6) if faces[i] < faces[i + 1]]))")
	for name, c := range map[string]struct {
		rules, settings    string
		atOnce, forMillion bool
	}{
		"four a side":        {"roll-over", "both.count=4 both.weapon=light" + losing, true, true},
		"one against eight":  {"roll-under", "a.count=8 options.wounds=locations" + losing, true, true},
		"five a side":        {"roll-under", "both.count=5" + losing, false, true},
		"hurt in the rear":   {"testdata/plain/bleeding.star", "both.count=2", false, true},
		"reading hit points": {"testdata/plain/bloodied.star", "both.hp=75", false, true},
		"slow to list":       {byPlace, "both.hp=40", false, true},
		"eight a side":       {"roll-over", "both.count=8" + losing, false, false},
		"six bleeding":       {"testdata/plain/bleeding.star", "both.count=6", false, false},
	} {
		t.Run(name, func(t *testing.T) {
			rules, err := resolve(t, load(t, c.rules), c.settings).Rules()
			if err != nil {
				t.Fatal(err)
			}
			fight, err := planner.Prepare(t.Context(), rules)
			if err != nil {
				t.Fatal(err)
			}
			for duels, want := range map[int64]bool{1000: c.atOnce, 1_000_000: c.forMillion} {
				ready, release, err := fight.ReadyFor(t.Context(), planner.Batch{Duels: duels})
				if err != nil {
					t.Fatal(err)
				}
				if release(); ready.HasTables() != want {
					t.Errorf("for %d duels, want tables: %v", duels, want)
				}
			}
		})
	}
}

// Only one that really has no tables gets fewer.
func TestSweepsGiveLargeTablesAllTheirDuels(t *testing.T) {
	t.Parallel()
	rules := load(t, "testdata/plain/bleeding.star")
	fixed, axes, err := analysis.Spread(rules, settings(t, "both.hp=15 b.count=2 a.count=2,6"))
	if err != nil {
		t.Fatal(err)
	}
	grid, err := analysis.NewLab(0, nil).Sweep(t.Context(), analysis.Question{Rules: rules, Set: fixed, Method: configs.Sample, Seed: 1}, axes)
	if err != nil {
		t.Fatal(err)
	}
	if even, uneven := grid.Cells[0], grid.Cells[1]; even.Duels != 1_000_000 || uneven.Duels >= 1_000_000 {
		t.Errorf("the cells have %d and %d duels", even.Duels, uneven.Duels)
	}
	wantNear(t, grid.Cells[0], metrics{"a.share": 0.5})
}

// The values were worked out apart from this code, by a program for each file that follows every hit point turn by turn.
func TestAutoSolvesWhatTablesCould(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		rules, settings string
		win             float64
	}{{"bloodied", "both.hp=30 both.count=2 a.skill=3", 0.596767000775}, {"bleeding", "a.count=2", 0.985240980315}} {
		r, _ := duel(t, analysis.Question{Rules: load(t, "testdata/plain/"+c.rules+".star"), Set: settings(t, c.settings), Method: configs.Auto})
		if win := r.Metric("a.win").Value; r.Duels != 0 || math.Abs(win-c.win) > 1e-9 {
			t.Errorf("%s %s: a.win is %v from %d duels, want exactly %v", c.rules, c.settings, win, r.Duels, c.win)
		}
	}
}

// The work decides between tables and compiled rules, and so which sample a seed gives.
func TestWorkDoesNotDependOnEarlierFights(t *testing.T) {
	// The calculation is looked up, and costs less in a copy of act that knows its foe.
	set := load(t, acting("stat('armour', 3)", "hand = (roll('d6'), roll('d6'), roll('d6')); "+
		"hurt(foe, max(0, roll('2d6') - roll('3d4') + roll('d8+1') - len([x for x in hand if x > foe.armour - 0.5])))"))
	var works []float64
	for range 3 {
		rules, err := resolve(t, set, "both.count=3").Rules()
		if err != nil {
			t.Fatal(err)
		}
		survey, err := engine.TakeSurvey(t.Context(), rules)
		if err != nil {
			t.Fatal(err)
		}
		works = append(works, survey.Work)
	}
	if works[0] <= 0 || works[1] != works[0] || works[2] != works[0] {
		t.Errorf("the same fight takes %v", works)
	}
}
