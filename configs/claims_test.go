package configs

import (
	"math"
	"testing"
)

func TestClaimsAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]Claim{
		"a.hit is flat.": {Relation: Flat},
		"a.hit Is Flat along a.skill within 2,5 %":                     {Relation: Flat, Along: "a.skill", Margin: 0.025},
		"a.hit falls with b.skill where old":                           {Relation: Falls, Along: "b.skill", Where: "old"},
		"a.hit is lower under new than under old by 5 points":          {Relation: Lower, Of: "new", Than: "old", Margin: 0.05},
		"a.hit is higher with a.hp=9 than a.hp=8 by 2":                 {Relation: Higher, Of: "a.hp=9", Than: "a.hp=8", Margin: 2},
		"a.hit is the same under “rough and ready” and “hit, and run”": {Relation: Same, Of: "rough and ready", Than: "hit, and run"},
	} {
		want.Text, want.Metric = text, "a.hit"
		if got, err := parseClaim(text); err != nil || got != want {
			t.Errorf("%s is %+v, %v", text, got, err)
		}
	}
	if got, err := parseClaim("a.hit = 20%.."); err != nil || got.Bound.Low != 0.2 || !math.IsInf(got.Bound.High, 1) {
		t.Errorf("an open range is %+v, %v", got, err)
	}
}
