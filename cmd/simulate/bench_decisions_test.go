package main

import (
	"encoding/json"
	"math"
	"os/exec"
	"strings"
	"testing"
	"time"
)

const choices = "../../variants/testdata/choices/"

// scored runs one duel, reports its times, and returns a's score.
func scored(b *testing.B, simulate, duel string) float64 {
	var result struct {
		Metrics map[string]struct{ Value float64 }
	}
	for b.Loop() {
		start, command := time.Now(), exec.Command(simulate, strings.Fields("duel --json --show a.score "+duel)...)
		out, err := command.Output()
		if err != nil || json.Unmarshal(out, &result) != nil {
			b.Fatalf("%v: %s", err, out)
		}
		b.ReportMetric(time.Since(start).Seconds(), "s")
		b.ReportMetric(processorTime(command.ProcessState, 0).Seconds(), "processor-s")
	}
	b.ReportMetric(0, "ns/op")
	return result.Metrics["a.score"].Value
}

// Each game has a's score under perfect play: from the reference, or 50% for a fair game between equals.
var decisionGames = []struct {
	duel    string
	perfect float64
}{
	{"luck.star", 0.366837}, {"melee.star", 0.517517}, {"warband.star", 0.760642}, {"feint.star", 0.543923},
	{"parries.star a.weapon=light b.weapon=heavy", 0.367696}, {"pig.star", 0.530593},
	{"fate.star", 0.5}, {"flasks.star", 0.5}, {"stamina.star", 0.5},
}

func BenchmarkDecisions(b *testing.B) {
	simulate := build(b, ".")
	for _, game := range decisionGames {
		b.Run(strings.Fields(game.duel)[0], func(b *testing.B) {
			if score := scored(b, simulate, choices+game.duel+" --method exact"); math.Abs(score-game.perfect) > 1e-6 {
				b.Errorf("a scores %v, want %v", score, game.perfect)
			}
		})
	}
}

// BenchmarkLearning sets a learned tactic against a perfect foe who knows it, and then learns a party's targets.
func BenchmarkLearning(b *testing.B) {
	simulate := build(b, ".")
	for _, game := range decisionGames {
		b.Run(strings.Fields(game.duel)[0], func(b *testing.B) {
			b.ReportMetric(100*(game.perfect-scored(b, simulate, choices+game.duel+" a.play=learned --method exact")), "points-lost")
		})
	}
	b.Run("skirmish.star", func(b *testing.B) {
		const duel = "../../analysis/testdata/encounters/skirmish.star b.goblin.count=9 a.targeting=choose --duels 200000"
		b.ReportMetric(100*scored(b, simulate, duel), "score")
	})
}
