package metrics

import (
	"slices"
	"testing"

	"riposte/variants"
)

func TestNamesSayWhatTheyMeasure(t *testing.T) {
	rules, err := variants.Load("percentile")
	if err != nil {
		t.Fatal(err)
	}
	catalog := NewCatalog(rules)
	for name, want := range map[string]struct {
		form   Form
		amount bool
		dodge  string // the same metric of another event
	}{
		"b.share":          {OfFights, false, ""},
		"rounds":           {PerFight, true, ""},
		"a.damage":         {PerAttack, true, ""},
		"b.hit":            {PerAttack, false, "b.dodge"},
		"a.hit_per_duel":   {PerFight, true, "a.dodge_per_duel"},
		"b.all_fumble_any": {OfFights, false, "b.all_dodge_any"},
	} {
		m := catalog.Get(name)
		if m.Form != want.form || m.IsAmount() != want.amount || (m.Event != "") != (want.dodge != "") ||
			m.Event != "" && m.NameFor("dodge") != want.dodge {
			t.Errorf("%s is %+v, want %+v", name, m, want)
		}
		if catalog.Get(name) != m {
			t.Errorf("%s was parsed twice", name)
		}
	}
}

func TestHeadlinesComeFirst(t *testing.T) {
	got := Headlines{Hit: "hit", Critical: "critical"}.Rates([]string{"attack", "parry", "critical", "dodge", "hit"}, 3)
	if want := []string{"a.hit", "a.critical", "a.parry"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
