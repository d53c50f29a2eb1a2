package answer

import (
	"testing"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/configs"
)

func TestNoiseSettlesNothing(t *testing.T) {
	about := func(value, reach float64) Table {
		return Table{Values: []*estimate.Estimate{{Value: value, Low: value - reach, High: value + reach}}}
	}
	half := configs.Target{High: 0.5}
	for name, c := range map[string]struct {
		claim    configs.Claim
		of, than Table
		want     fact.Outcome
	}{
		"a bound inside the noise":    {configs.Claim{Bound: half}, about(0.49, 0.01), Table{}, fact.Unclear},
		"a bound well clear":          {configs.Claim{Bound: half}, about(0.45, 0.01), Table{}, fact.True},
		"a bound well passed":         {configs.Claim{Bound: half}, about(0.55, 0.01), Table{}, fact.False},
		"higher, within noise":        {configs.Claim{Relation: configs.Higher}, about(0.51, 0.01), about(0.5, 0.01), fact.Unclear},
		"the same, measured closely":  {configs.Claim{Relation: configs.Same}, about(0.51, 0.01), about(0.5, 0.01), fact.True},
		"the same, measured loosely":  {configs.Claim{Relation: configs.Same}, about(0.51, 0.1), about(0.5, 0.1), fact.Unclear},
		"a rate with nothing to rate": {configs.Claim{Bound: half}, Table{Values: []*estimate.Estimate{nil}}, Table{}, fact.Unclear},
	} {
		if _, got := (Claim{Claim: c.claim}).check(claimCase{of: c.of, than: c.than}); got != c.want {
			t.Errorf("%s is %s, want %s", name, got, c.want)
		}
	}
}
