package wording_test

import (
	"testing"

	"riposte/analysis/fact"
	"riposte/analysis/labtest"
	"riposte/analysis/metrics"
	"riposte/reports/wording"
)

func TestMeaningsHoldHoweverTheHarmIsDone(t *testing.T) {
	t.Parallel()
	for metric, want := range map[string]string{
		"a.wound": "actions that wound b, per attack by a", "b.damage": "damage to a, per attack by b",
		"a.free_parry":          "b's free parry rate in defence, per attack by a",
		"b.free_parry_per_duel": "a's free parry count per fight, in defence",
	} {
		if got := wording.Metric(metrics.Parse(labtest.Load(t, "roll-over"), metric)); got != want {
			t.Errorf("%s means %q, want %q", metric, got, want)
		}
	}
	if got := wording.Metric(metrics.Parse(labtest.Load(t, "roll-under"),
		"a.foe_fumble")); got != "b's fumble rate in defence, per attack by a" {
		t.Error(got)
	}
}

func TestLeeway(t *testing.T) {
	t.Parallel()
	got := wording.Leeway(fact.Leeway{Setting: "a.weapon.cap", Extent: fact.AtLeast, Values: []string{"12"}})
	if got != "any a.weapon.cap of 12 or more" {
		t.Error(got)
	}
}
