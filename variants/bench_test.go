package variants_test

import (
	"testing"
	"time"

	"riposte/analysis"
	"riposte/configs"
	"riposte/engine/planner"
)

const plainPercentile = "testdata/plain/percentile.star"

func prepare(b *testing.B, name, given string) {
	rules, err := resolve(b, load(b, name), given).Rules()
	if err == nil {
		_, err = planner.Prepare(b.Context(), rules)
	}
	if err != nil {
		b.Fatal(err)
	}
}

func BenchmarkFirstTables(b *testing.B) {
	for _, name := range []string{"roll-under", "percentile", "roll-over"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				prepare(b, name, "")
			}
		})
	}
}

// BenchmarkGivingUp is the time lost on tables that cannot be made.
func BenchmarkGivingUp(b *testing.B) {
	for _, c := range [][2]string{{"bleeding", "both.count=6"}, {"bleeding", "both.count=2"}, {"bloodied", "both.hp=200"}, {"tavern", ""}} {
		b.Run(c[0]+" "+c[1], func(b *testing.B) {
			for b.Loop() {
				prepare(b, "testdata/plain/"+c[0]+".star", c[1])
			}
		})
	}
}

// BenchmarkPlainCases is the wait for each exact answer, from the file's text.
func BenchmarkPlainCases(b *testing.B) {
	for _, c := range plainCases(b) {
		b.Run(c.Rules, func(b *testing.B) {
			for b.Loop() {
				solve(b, load(b, "testdata/plain/"+c.Rules), c.given())
			}
		})
	}
}

// BenchmarkPlainGrid solves the full skill grid of a user's copy of percentile, and of the built-in one.
func BenchmarkPlainGrid(b *testing.B) {
	took := map[string]time.Duration{}
	for b.Loop() {
		for _, name := range []string{plainPercentile, "percentile"} {
			start, rules := time.Now(), load(b, name)
			_, axes, err := analysis.Spread(rules, settings(b, "a.skill=all b.skill=all"))
			if err == nil {
				_, err = analysis.NewLab(0, nil).Sweep(b.Context(), analysis.Question{Rules: rules, Method: configs.Exact}, axes)
			}
			if took[name] += time.Since(start); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(took[plainPercentile])/float64(took["percentile"]), "x-built-in")
}
