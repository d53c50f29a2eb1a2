package analysis_test

import (
	"context"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/variants"
)

// failer is what the helpers need of a testing.T, a testing.B or a rapid.T.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
	Errorf(format string, args ...any)
}

var loaded sync.Map

// load takes a built-in name, a path, or the text of a rule file. Tests share
// what it returns, so each also checks what the others left remembered.
func load(t failer, rules string) *variants.RuleSet {
	t.Helper()
	if known, found := loaded.Load(rules); found {
		return known.(*variants.RuleSet)
	}
	set := loadAfresh(t, rules)
	loaded.Store(rules, set)
	return set
}

// loadAfresh returns rules that remember nothing.
func loadAfresh(t failer, rules string) *variants.RuleSet {
	t.Helper()
	set, err := variants.Parse("test.star", rules)
	if !strings.Contains(rules, "\n") {
		set, err = variants.Load(rules)
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
	return set
}

func spread(t failer, rules *variants.RuleSet, text string) ([]configs.Setting, []space.Axis) {
	t.Helper()
	settings, err := configs.ParseSettings(text)
	if err != nil {
		t.Fatalf("%v", err)
	}
	single, axes, err := analysis.Spread(rules, settings)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return single, axes
}

func ask(t failer, rules, settings string, show ...string) analysis.Question {
	t.Helper()
	q := analysis.Question{Rules: load(t, rules), Seed: 1, Show: show}
	q.Set, _ = spread(t, q.Rules, settings)
	return q
}

func duel(t failer, q analysis.Question) *analysis.Result {
	t.Helper()
	r, err := analysis.NewLab(0, nil).Duel(context.Background(), analysis.Ask(q))
	if err != nil {
		t.Fatalf("%v", err)
	}
	return r
}

// near allows about 4.4 standard errors, which thousands of checks should all pass.
func near(e *estimate.Estimate, want float64) bool {
	return e.Value-2.25*(e.Value-e.Low)-1e-8 <= want && want <= e.Value+2.25*(e.High-e.Value)+1e-8
}

func wantExact(t failer, r *analysis.Result, metric string, want, within float64) {
	t.Helper()
	if got := r.Metric(metric); got == nil || !got.IsExact() || math.Abs(got.Value-want) > within {
		t.Errorf("%s = %#v, want exactly %v", metric, got, want)
	}
}

func wantWarning(t *testing.T, lab *analysis.Lab, text string) {
	t.Helper()
	if !slices.ContainsFunc(lab.Warnings(), func(w string) bool { return strings.Contains(w, text) }) {
		t.Errorf("no warning has %q: %q", text, lab.Warnings())
	}
}

// unsolvable is a line that changes nothing, but whose outcomes cannot be
// listed: a built-in throws its dice, out of the compiler's sight.
const unsolvable = `ignored = (sorted or None)([1], key = lambda n: roll("d2"))`
