package host

import (
	"os"
	"testing"
	"time"

	"riposte/engine"
)

// BenchmarkAgainstInterpreter plays the same fights compiled and in go.starlark.net, under one scheduler.
func BenchmarkAgainstInterpreter(b *testing.B) {
	for _, c := range [][2]string{{"bleeding", "both.count=6"}, {"tavern", "both.count=1"}} {
		b.Run(c[0], func(b *testing.B) {
			text, err := os.ReadFile("../../testdata/plain/" + c[0] + ".star")
			if err != nil {
				b.Fatal(err)
			}
			rules, err := rulesOf(b, string(text), c[1])
			if err != nil {
				b.Fatal(err)
			}
			var took [2]time.Duration
			for b.Loop() {
				for i, runs := range []engine.Rules{rules, interpretedRules{rules, string(text)}} {
					start := time.Now()
					if _, err := engine.Play(b.Context(), runs, 1, 2000, engine.Ask{}, quiet); err != nil {
						b.Fatal(err)
					}
					took[i] += time.Since(start)
				}
			}
			b.ReportMetric(float64(took[1])/float64(took[0]), "x-interpreter")
		})
	}
}
