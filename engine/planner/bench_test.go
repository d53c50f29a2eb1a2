package planner_test

import (
	"testing"

	"riposte/configs"
	"riposte/engine"
	"riposte/engine/planner"
	"riposte/variants"
)

func rulesOf(b *testing.B, name, settings string) engine.Rules {
	set, err := variants.Load(name)
	if err != nil {
		b.Fatal(err)
	}
	given, _ := configs.ParseSettings(settings)
	m, err := set.Resolve(given)
	if err != nil {
		b.Fatal(err)
	}
	rules, err := m.Rules()
	if err != nil {
		b.Fatal(err)
	}
	return rules
}

// BenchmarkCosts measures sizeWork and stateWork. The three tables are mostly
// outcomes, edges and situations, so they cost alike for each unit if those are weighed rightly.
func BenchmarkCosts(b *testing.B) {
	const losing = " options.fumble_effect=lose_attack"
	for name, c := range map[string][2]string{
		"outcomes":   {"percentile", "options.wounds=locations"},
		"edges":      {"roll-over", "both.count=4 both.weapon=light" + losing},
		"situations": {"armour-class", "both.count=8 fight.initiative=each_round"},
	} {
		b.Run(name, func(b *testing.B) {
			rules := rulesOf(b, c[0], c[1])
			made := func() *planner.Fight {
				f, err := planner.Prepare(b.Context(), rules)
				if err == nil {
					_, err = f.Sample(b.Context(), engine.NewPool(1), planner.Batch{Duels: 1})
				}
				if err != nil || !f.HasTables() {
					b.Fatal("there are no tables:", err)
				}
				return f
			}
			size := 0
			for b.Loop() {
				size = made().Size()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(size), "ns/size")
		})
	}
	b.Run("states", func(b *testing.B) {
		rules := rulesOf(b, "roll-over", "both.hp=30")
		survey, err := engine.TakeSurvey(b.Context(), rules)
		for err == nil && b.Loop() {
			_, err = engine.Solve(b.Context(), rules, engine.Ask{}, planner.UsualBudget)
		}
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(b.Elapsed())/float64(b.N)/survey.States, "ns/state")
	})
}
