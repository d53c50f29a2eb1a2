package variants_test

import (
	"context"
	"math/rand/v2"
	"testing"

	"riposte/analysis"
	"riposte/engine"
)

const plainPercentile = "testdata/percentile-plain.star"

// BenchmarkPlainlyWritten is the wait for one duel, from a file with no rolled functions.
func BenchmarkPlainlyWritten(b *testing.B) {
	for _, text := range []string{"both.skill=60", "a.skill=65", "both.skill=95", "a.weapon=greatsword", "a.skill=30 b.skill=25"} {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				duel(b, analysis.Question{Rules: load(b, plainPercentile), Set: settings(b, text), Method: "sample"})
			}
		})
	}
}

func BenchmarkFirstTables(b *testing.B) {
	for _, name := range []string{"roll-under", "percentile", "roll-over"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				rules, _ := resolve(b, load(b, name), "").Rules()
				if _, err := engine.Prepare(context.Background(), rules); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkOneActionDieByDie(b *testing.B) {
	rules, _ := resolve(b, load(b, plainPercentile), "").Rules()
	dice := rand.New(rand.NewPCG(1, 1))
	for b.Loop() {
		if _, err := rules.Play(context.Background(), engine.Step{HP: [2]int{12, 12}}, dice, nil); err != nil {
			b.Fatal(err)
		}
	}
}
