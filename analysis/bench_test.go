package analysis_test

import (
	"testing"
	"time"

	"riposte/analysis"
	"riposte/analysis/labtest"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/engine/planner"
	"riposte/variants"
)

// fresh loads rules with nothing remembered, as a new process would.
func fresh(b *testing.B, name, settings string) (analysis.Question, []space.Axis) {
	rules := labtest.LoadAfresh(b, name)
	set, axes := labtest.Spread(b, rules, settings)
	return analysis.Question{Rules: rules, Set: set, Seed: 1}, axes
}

// BenchmarkAction gives the fast player's cost per attack on one worker, as a ratio to a duel's.
func BenchmarkAction(b *testing.B) {
	duelCost := map[string]float64{}
	for _, c := range []struct{ name, rules, settings string }{
		{"roll-under duel", "roll-under", "a.skill=65 b.skill=50"},
		{"roll-under 4v4", "roll-under", "both.count=4"},
		{"roll-under locations", "roll-under", "options.wounds=locations"},
		{"roll-under locations 40hp", "roll-under", "options.wounds=locations both.hp=40"},
		{"roll-under 4v4 locations", "roll-under", "options.wounds=locations both.count=4"},
		{"roll-over duel", "roll-over", "a.weapon=light b.weapon=medium"},
		{"roll-over 4v4", "roll-over", "both.count=4"},
	} {
		b.Run(c.name, func(b *testing.B) {
			q, _ := fresh(b, c.rules, c.settings)
			q.Method, q.Duels = configs.Sample, 2_000_000
			attacks := 0.0
			for b.Loop() {
				r, err := analysis.NewLab(1, nil).Duel(b.Context(), analysis.Ask(q))
				if err != nil {
					b.Fatal(err)
				}
				attacks += float64(q.Duels) * (r.Metric("a.attack_per_duel").Value + r.Metric("b.attack_per_duel").Value)
			}
			cost := float64(b.Elapsed().Nanoseconds()) / attacks
			if duelCost[c.rules] == 0 {
				duelCost[c.rules] = cost
			}
			b.ReportMetric(cost, "ns/attack")
			b.ReportMetric(cost/duelCost[c.rules], "x-duel")
		})
	}
}

// BenchmarkGridTables builds the tables for a full skill grid, on one core.
func BenchmarkGridTables(b *testing.B) {
	for _, name := range variants.Names() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				q, axes := fresh(b, name, "a.skill=all b.skill=all")
				for _, x := range axes[0].Steps {
					for _, y := range axes[1].Steps {
						m, _ := q.Rules.Resolve([]configs.Setting{x.Settings[0], y.Settings[0]})
						rules, _ := m.Rules()
						if _, err := planner.Prepare(b.Context(), rules); err != nil {
							b.Fatal(err)
						}
					}
				}
			}
		})
	}
}

func benchmarkSweep(b *testing.B, name, settings string, method configs.Method, duels int64) {
	for b.Loop() {
		q, axes := fresh(b, name, settings)
		q.Method, q.Duels = method, duels
		if _, err := analysis.NewLab(0, nil).Sweep(b.Context(), q, axes); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkGridExact solves a full skill grid, tables included.
func BenchmarkGridExact(b *testing.B) {
	for _, name := range variants.Names() {
		b.Run(name, func(b *testing.B) { benchmarkSweep(b, name, "a.skill=all b.skill=all", configs.Exact, 0) })
	}
}

// BenchmarkIcepoolCase solves, from the rule file's text, a duel that took the icepool library 16 s.
func BenchmarkIcepoolCase(b *testing.B) {
	benchmarkSweep(b, "roll-under", "weapons.sword.cap=8 fight.initiative=a both.hp=20", configs.Exact, 0)
}

// BenchmarkTenfold gives how much longer ten times the duels, cells or hit points take.
func BenchmarkTenfold(b *testing.B) {
	type job struct {
		settings string
		duels    int64
	}
	for name, jobs := range map[string][2]job{
		"duels":      {{"", 2_000_000}, {"", 20_000_000}},
		"cells":      {{"a.skill=all b.hp=10..11", 20_000}, {"a.skill=all b.hp=1..20", 20_000}},
		"hit points": {{"fight.max_rounds=1000", 1_000_000}, {"fight.max_rounds=1000 both.hp=120", 1_000_000}},
	} {
		b.Run(name, func(b *testing.B) {
			var took [2]time.Duration
			for b.Loop() {
				for i, j := range jobs {
					start := time.Now()
					q, axes := fresh(b, "roll-under", j.settings)
					q.Method, q.Duels = configs.Sample, j.duels
					if _, err := analysis.NewLab(0, nil).Sweep(b.Context(), q, axes); err != nil {
						b.Fatal(err)
					}
					took[i] += time.Since(start)
				}
			}
			b.ReportMetric(float64(took[1])/float64(took[0]), "x-time")
		})
	}
}
