package party_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/labtest"
	"riposte/analysis/party"
	"riposte/analysis/study"
	"riposte/configs"
	"riposte/reports/wording"
)

func partyReport(t *testing.T, rules string, settings ...string) (*study.Report, *party.Party) {
	t.Helper()
	asked, err := study.Load(labtest.Data("encounters/" + rules))
	if err != nil {
		t.Fatal(err)
	}
	var overrides study.Overrides
	for _, text := range settings {
		s, err := configs.ParseSetting(text)
		if err != nil {
			t.Fatal(err)
		}
		overrides.Set = append(overrides.Set, s)
	}
	report, err := study.Run(t.Context(), analysis.NewLab(0, nil), asked, overrides)
	if err != nil {
		t.Fatal(err)
	}
	return report, report.Sections[0].Parts[0].Party
}

func referenceValue(t *testing.T, name, metric string) float64 {
	t.Helper()
	cases := labtest.Encounters(t)
	at := slices.IndexFunc(cases, func(c labtest.Encounter) bool { return c.String() == name })
	if at < 0 {
		t.Fatalf("no case %q", name)
	}
	return cases[at].Metrics[metric]
}

func wantNear(t *testing.T, what string, got *estimate.Estimate, want float64) {
	t.Helper()
	if got == nil || math.Abs(got.Value-want) > 1e-8 {
		t.Errorf("%s = %#v, want %v", what, got, want)
	}
}

func TestPartyReportMatchesReference(t *testing.T) {
	t.Parallel()
	const foes = "b.team=3xinfantry+plane"
	report, p := partyReport(t, "armies.star", "a.team=2xinfantry+2xtank", foes)
	want := func(metric string) float64 {
		return referenceValue(t, "armies.star a.team=2xinfantry+2xtank "+foes, metric)
	}
	tank := p.Roles[0][1]
	wantNear(t, "the tanks' share of damage", tank.Dealt, want("a.tank.damage_per_duel")/want("a.damage_per_duel"))
	wantNear(t, "a tank's falls", tank.Falls, want("a.tank.fallen")/2)
	course := p.Base.Timeline[0]
	wantNear(t, "a's hit points at the start", course.HP[0], 4)
	wantNear(t, "a's hit points at the end", course.HP[len(course.HP)-1], want("a.hp_left"))
	wantNear(t, "a's standing at the end", course.Standing[len(course.HP)-1], 4-want("a.fallen"))
	wantNear(t, "wins against 3 infantry", p.Numbers[0].Grid.Cells[3].Metric("a.win"), want("a.win"))

	order := p.Choices[slices.IndexFunc(p.Choices, func(c party.Choice) bool { return c.Side == 0 && c.Kind == fact.TeamOrder })]
	wantNear(t, "the worth of a's order", order.Gap, want("a.win")-referenceValue(t, "armies.star a.team=2xtank+2xinfantry "+foes, "a.win"))
	if !order.Best.IsPresent || order.Worst.Value != "2xtank+2xinfantry" {
		t.Errorf("the best order is %q and the worst %q", order.Best.Value, order.Worst.Value)
	}
	first := report.Sections[0].Parts[0].Remarks[0]
	if summary, ok := first.Fact.(fact.EncounterSummary); !ok || !first.Lead ||
		!strings.HasPrefix(wording.EncounterSummary(summary), "Side a wins ") {
		t.Errorf("it opens with %+v", first)
	}
	for _, f := range report.Overviews[0].Findings {
		if text := wording.Claim(f.Claim); strings.Contains(text, "equals") || strings.Contains(text, "mirror") {
			t.Errorf("a finding about duels: %s", text)
		}
	}
}

func TestAFightersWorthIsTheWinsLostWithoutIt(t *testing.T) {
	t.Parallel()
	// One tank fewer is the reference's default team.
	_, p := partyReport(t, "armies.star", "a.team=2xinfantry+2xtank")
	lost := p.Worth[0].Without[0]
	wantNear(t, "wins without "+wording.Variation(lost.Variation), lost.Win, referenceValue(t, "armies.star ", "a.win"))
	wantNear(t, "the change", lost.Change, lost.Win.Value-p.Base.Metric("a.win").Value)
	if wording.Variation(lost.Variation) != "1 of the 2 × tank" {
		t.Errorf("the greatest loss is %s", wording.Variation(lost.Variation))
	}
}

// Whatever way the teams were written, each change leaves out whom it names, and an order leaves out nobody.
func TestChangesToAPartyAreWhatTheySay(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		settings, absent []string
		orders           int
	}{
		{[]string{"a.team=infantry+tank", "a.count=2", "b.team=tank"}, []string{"1 of the 2 × infantry", "1 of the 2 × tank"}, 1},
		{[]string{"a.team=tank", "b.team=infantry then 2xinfantry"}, []string{"1 of the 2 × infantry in fight 2"}, 1},
		{[]string{"a.team=tank", "b.team=infantry then infantry+plane"}, []string{"the infantry in fight 2", "the plane"}, 1},
		{[]string{"a.team=tank", "b.team=infantry then infantry"}, []string{"the infantry in fight 1"}, 0},
		// This count holds for both fights, whatever the team.
		{[]string{"a.team=tank", "b.team=infantry then infantry", "b.infantry.count=2"}, []string{"2 of the 4 × infantry"}, 0},
		{[]string{"a.team=infantry+tank+plane", "a.plane.count=2", "b.team=tank"},
			[]string{"1 of the 2 × plane", "the infantry", "the tank"}, 5},
	} {
		_, p := partyReport(t, "armies.star", c.settings...)
		var absent []string
		for _, w := range p.Worth {
			for _, v := range w.Without {
				absent = append(absent, wording.Variation(v.Variation))
			}
			for _, d := range w.Each {
				missing, side := float64(d.Absence.Missing), "ab"[w.Side:w.Side+1]
				// Each has 1 hit point, so it is either left or fallen.
				size := func(r *analysis.Result) float64 {
					return r.Metric(side+".hp_left").Value + r.Metric(side+".fallen").Value
				}
				if got := size(p.Base) - size(d.Result); math.Abs(got-missing) > 1e-8 {
					t.Errorf("%v: without %+v, %v are missing", c.settings, d.Absence, got)
				}
			}
		}
		slices.Sort(absent)
		if !slices.Equal(absent, c.absent) {
			t.Errorf("%v: leaves out %q, want %q", c.settings, absent, c.absent)
		}
		orders := 0
		for _, choice := range p.Choices {
			if choice.Kind == fact.Targets {
				continue
			}
			for _, d := range choice.Comparison.Drafts {
				orders++
				for _, name := range []string{"a.hp_left", "b.hp_left"} { // each has 1 hit point
					fallen := strings.Replace(name, "hp_left", "fallen", 1)
					wantNear(t, d.Name+": "+name, d.Result.Metric(name),
						p.Base.Metric(name).Value+p.Base.Metric(fallen).Value-d.Result.Metric(fallen).Value)
				}
			}
		}
		if orders != c.orders {
			t.Errorf("%v: %d other orders, want %d", c.settings, orders, c.orders)
		}
	}
}
