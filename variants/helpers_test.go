package variants_test

import (
	"context"
	"math"
	"strings"
	"testing"

	"riposte/analysis"
	_ "riposte/analysis/labtest" // for its pace of garbage collection
	"riposte/configs"
	"riposte/variants"
)

// load takes a built-in name, a path, or the text of a rule file.
func load(t testing.TB, rules string) *variants.RuleSet {
	t.Helper()
	var set *variants.RuleSet
	var err error
	if strings.Contains(rules, "\n") {
		set, err = variants.Parse("test.star", rules)
	} else {
		set, err = variants.Load(rules)
	}
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func settings(t testing.TB, text string) []configs.Setting {
	t.Helper()
	if text == "" {
		return nil
	}
	all, err := configs.ParseSettings(text)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func resolve(t testing.TB, rules *variants.RuleSet, text string) *variants.Matchup {
	t.Helper()
	m, err := rules.Resolve(settings(t, text))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// duel returns a result, and its warnings a line each.
func duel(t testing.TB, q analysis.Question) (*analysis.Result, string) {
	t.Helper()
	lab := analysis.NewLab(0, nil)
	q.Seed = 1
	r, err := lab.Duel(context.Background(), analysis.Ask(q))
	if err != nil {
		t.Fatal(err)
	}
	return r, strings.Join(lab.Warnings(), "\n")
}

func solve(t testing.TB, rules *variants.RuleSet, text string) *analysis.Result {
	t.Helper()
	r, _ := duel(t, analysis.Question{Rules: rules, Set: settings(t, text), Method: configs.Exact, Costs: true})
	return r
}

// firstTurn makes a's metrics those of its opening turn.
const firstTurn = " fight.initiative=a fight.max_rounds=1 "

type metrics map[string]float64

func wantExact(t testing.TB, rules *variants.RuleSet, text string, want metrics) {
	t.Helper()
	r := solve(t, rules, text)
	for name, value := range want {
		if got := r.Metric(name); got == nil || math.Abs(got.Value-value) > 1e-9 {
			t.Errorf("%s %s: %s = %+v, want %v", rules.Name, text, name, got, value)
		}
	}
}

// wantNear allows a sample about 4.4 standard errors.
func wantNear(t testing.TB, r *analysis.Result, want metrics) {
	t.Helper()
	for name, value := range want {
		e := r.Metric(name)
		if e == nil || value < e.Value-2.25*(e.Value-e.Low)-1e-9 || value > e.Value+2.25*(e.High-e.Value)+1e-9 {
			t.Errorf("%s = %+v, want about %v", name, e, value)
		}
	}
}

// wantInOrder checks that text has each of the parts, one after another.
func wantInOrder(t testing.TB, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Errorf("want %q in:\n%s", part, text)
			return
		}
	}
}

// playError is what goes wrong in some sampled fights, if anything.
func playError(t testing.TB, rules *variants.RuleSet, text string) error {
	t.Helper()
	q := analysis.Question{Rules: rules, Set: settings(t, text), Method: configs.Sample, Duels: 100, Seed: 1}
	_, err := analysis.NewLab(0, nil).Duel(context.Background(), analysis.Ask(q))
	return err
}
