// Package gametest plays rule files for the tests of the packages that write them.
package gametest

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"riposte/analysis"
	_ "riposte/analysis/labtest" // for its pace of garbage collection
	"riposte/configs"
	"riposte/reports/workbench/internal/newgame"
	"riposte/variants"
)

// FirstTurn makes a's metrics those of its opening turn.
const FirstTurn = " fight.initiative=a fight.max_rounds=1 "

// Metrics are values by the metric's name.
type Metrics map[string]float64

// Started returns the game that some answers write, as in "dice=2d6 test=opposed".
func Started(t *testing.T, answers string) string {
	t.Helper()
	given := map[string]string{}
	for answer := range strings.FieldsSeq(answers) {
		key, value, _ := strings.Cut(answer, "=")
		given[key] = value
	}
	_, text, err := newgame.Write(given)
	if err != nil {
		t.Fatal(answers, err)
	}
	return text
}

// Play samples some duels, and fails the test on any error or warning.
func Play(t *testing.T, text, settings string, duels int64) *analysis.Result {
	t.Helper()
	result, warnings := play(t, text, settings, analysis.Question{Method: configs.Sample, Duels: duels})
	if len(warnings) > 0 {
		t.Fatalf("%q in:\n%s", warnings, text)
	}
	return result
}

func play(t *testing.T, text, settings string, q analysis.Question) (result *analysis.Result, warnings []string) {
	t.Helper()
	var err error
	lab := analysis.NewLab(1, nil)
	q.Seed = 1
	if q.Set, err = configs.ParseSettings(settings); err == nil {
		q.Rules, err = variants.Parse("game.star", text)
	}
	if err == nil {
		result, err = lab.Duel(t.Context(), analysis.Ask(q))
	}
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return result, lab.Warnings()
}

// Want checks exact values. It passes over warnings, since a fight that is cut short has one.
func Want(t *testing.T, text, settings string, want Metrics) {
	t.Helper()
	result, _ := play(t, text, settings, analysis.Question{Method: configs.Exact, Show: slices.Sorted(maps.Keys(want))})
	for name, value := range want {
		if got := result.Metric(name); got == nil || math.Abs(got.Value-value) > 1e-9 {
			t.Errorf("with %s, %s = %+v, want %v, in:\n%s", settings, name, got, value, text)
		}
	}
}
