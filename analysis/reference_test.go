package analysis_test

import (
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/analysis/labtest"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/variants"
)

// The reference files hold exact values to ten decimals, worked out apart from this code.
type referenceCase struct {
	Rules    string
	Settings []string
	Metrics  map[string]*float64
}

func eachReference(t *testing.T, check func(t *testing.T, q analysis.Question, want map[string]*float64)) {
	for _, file := range []string{"core", "full", "groups"} {
		data, err := os.ReadFile("testdata/" + file + ".json")
		var cases []referenceCase
		if err != nil || json.Unmarshal(data, &cases) != nil || len(cases) == 0 {
			t.Fatalf("cannot read %s: %v", file, err)
		}
		for _, c := range cases {
			settings := strings.Join(c.Settings, " ")
			t.Run(file+" "+c.Rules+" "+settings, func(t *testing.T) { check(t, labtest.Ask(t, c.Rules, settings), c.Metrics) })
		}
	}
}

func TestExactMatchesReference(t *testing.T) {
	t.Parallel()
	eachReference(t, func(t *testing.T, q analysis.Question, want map[string]*float64) {
		for _, rules := range []*variants.RuleSet{q.Rules, labtest.LoadAfresh(t, q.Rules.Ref)} {
			q.Rules, q.Method = rules, configs.Exact
			r := labtest.Duel(t, q)
			for name, value := range want {
				if got := r.Metric(name); (got == nil) != (value == nil) ||
					got != nil && (math.Abs(got.Value-*value) > 1e-8 || !got.IsExact()) {
					t.Errorf("%s = %#v, want %v", name, got, deref(value))
				}
			}
		}
	})
}

func TestSampledMatchesReference(t *testing.T) {
	t.Parallel()
	figures, covered := 0, 0
	eachReference(t, func(t *testing.T, q analysis.Question, want map[string]*float64) {
		q.Method, q.Duels = configs.Sample, 200_000
		r := labtest.Duel(t, q)
		for name, value := range want {
			got := r.Metric(name)
			if (got == nil) != (value == nil) || got != nil && !labtest.Near(got, *value) {
				t.Errorf("%s = %#v, want %v", name, got, deref(value))
			} else if got != nil {
				figures++
				if got.Low-1e-9 <= *value && *value <= got.High+1e-9 {
					covered++
				}
			}
		}
	})
	if float64(covered) < 0.93*float64(figures) {
		t.Errorf("only %d of %d intervals hold the reference value", covered, figures)
	}
}

func deref(value *float64) any {
	if value == nil {
		return nil
	}
	return *value
}

// The values are from the icepool library, version 2.2.2.
func TestExactMatchesIcepool(t *testing.T) {
	t.Parallel()
	for hp, want := range map[string]float64{"6": 0.5454691381, "12": 0.5291719822, "20": 0.5222657487} {
		labtest.WantExact(t, labtest.Duel(t, labtest.Ask(t, "roll-under", "weapons.sword.cap=8 fight.initiative=a both.hp="+hp)),
			"a.win", want, 1e-8)
	}
}

func TestLocationWoundsAreSampledWhenTooLargeToSolve(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, "roll-under", "options.wounds=locations a.skill=75")
	// With so many hit points it is plain at once, and not after seconds of trying.
	hopeless := analysis.Ask(q).With(space.Setting("both.hp", 60))
	hopeless.Method = configs.Exact
	if _, err := analysis.NewLab(0, nil).Duel(t.Context(), hopeless); err == nil || !strings.Contains(err.Error(), "--method sample") {
		t.Errorf("exact should decline and say what to do, got %v", err)
	}
	q.Method, q.Duels = configs.Auto, 10_000_000
	if testing.Short() {
		q.Duels = 100_000
	}
	lab := analysis.NewLab(0, nil)
	r, err := lab.Duel(t.Context(), analysis.Ask(q))
	if err != nil {
		t.Fatal(err)
	}
	if got := r.Metric("rounds"); got.High < 3.769 || got.Low > 3.773 || r.Method() != configs.Sample {
		t.Errorf("rounds = %v by %s, want 3.771 ± 0.002, sampled", got, r.Method())
	}
	labtest.WantWarning(t, lab, "so it was sampled")
}
