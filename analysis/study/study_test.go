package study_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"riposte/analysis/fact"
	"riposte/analysis/labtest"
	"riposte/analysis/study"
	"riposte/configs"
	"riposte/engine"
	"riposte/reports/wording"
)

func TestTargetsAreJudgedInTheirWorstMatchup(t *testing.T) {
	t.Parallel()
	report, err := labtest.Study(t, `
rules: roll-over
set: {a.weapon: light}
vary: {b.weapon: [light, medium, heavy]}
duels: 20000
seed: 2
targets: [a.share = 30%..60%, a.share = 40%..60%, a.share = 37.55%..60%, a.share = 50%]
`, nil, study.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []fact.Standing{fact.Met, fact.Failed, fact.TooClose, fact.Met} {
		v := report.Sections[0].Parts[0].Verdicts[i]
		if v.Standing != want || v.Matchup.Label != "b.weapon=heavy" || (v.Needs > 20_000) != (want == fact.TooClose) {
			t.Errorf("%s: %+v, want %s", v.Target, v, want)
		}
	}
	if report.Standing() != fact.Failed {
		t.Error(report.Standing())
	}
}

func TestSectionsDraftsWeaponFilesAndOverrides(t *testing.T) {
	t.Parallel()
	report, err := labtest.Study(t, `
rules: roll-over
weapons: arms.csv
method: exact
set: {a.weapon: light, b.weapon: maul, b.hp: 99}
sections:
  - drafts: {as it is: {}, capped: {weapons.maul.cap: 8}}
  - tune: {weapons.maul.cap: 5..12}
    targets: [a.share = 45%..55%]
  - vary: {weapons.maul.cap: "12..20,none", b.hp: [5, 6]}
`, map[string]string{
		"arms.csv": "Name;Damage;Brawn;Crit;Free Parries\nmaul;1d10;1,5;1d4;0\n",
	}, study.Overrides{Set: []configs.Setting{{Path: "B.HP", Value: "20"}}})
	if err != nil {
		t.Fatal(err)
	}
	// The maul is the heavy weapon by another name.
	drafts := report.Sections[0].Parts[0].Grid.Cells
	labtest.WantExact(t, drafts[0], "a.share", 0.3754873724, 1e-8)
	labtest.WantExact(t, drafts[1], "a.share", 0.4775, 5e-5)
	if best := report.Sections[1].Parts[0].Tuning.Candidates[0].Label; best != "weapons.maul.cap=9" {
		t.Errorf("the least change that meets the target is cap 9, not %s", best)
	}
	// Its greatest damage is 10 + 3 + 4.
	p := report.Sections[2].Parts[0]
	if summary := wording.About(p.Opponents).Summary(p.Summary[0]); !strings.Contains(summary, "going above cap 17 buys nothing") {
		t.Error(summary)
	}
}

func TestEveryMistakeInAStudyIsReportedOnce(t *testing.T) {
	t.Parallel()
	_, err := labtest.Study(t, `rules: roll-over
set: {a.skil: 3, b.hp: 1..3}
vary: {a.weapon: [light, hevy]}
show: [a.fumbel]
targets: [a.share = 45..55]
sections: [{title: one}, {title: two}, {rules: roll-ovr}]
`, nil, study.Overrides{})
	if err == nil {
		t.Fatal("no error")
	}
	for _, want := range []string{
		`:2:7: roll-over has no setting "a.skil". Did you mean "a.skill"?`, "go under vary",
		`Did you mean "heavy"?`, `Did you mean "a.fumble"?`, "cannot pass 100%", `:6:48: there is no rule set called "roll-ovr"`,
	} {
		if strings.Count(err.Error(), want) != 1 {
			t.Errorf("want %q once in:\n%v", want, err)
		}
	}
}

// Half the rounds start inspired, so the first attack hits (90% + 10%) / 2 of the time.
func TestFirstAttackCoversEveryWayOfComingToIt(t *testing.T) {
	t.Parallel()
	report, err := labtest.Study(t, "rules: own.star\nshow: a.share\nduels: 100", map[string]string{"own.star": `
stat("hp", 2)
mark("inspired", False)
def start_round(me):
    me.inspired = roll("d2") == 1
def act(me, foe):
    count("attack")
    if roll("d10") <= (9 if me.inspired else 1):
        count("hit")
        hurt(foe, 1)
`}, study.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	odds := report.Overviews[0].Attack
	hit := slices.IndexFunc(odds, func(r study.AttackResult) bool {
		return slices.Equal(r.Events, []engine.Event{{Name: "attack", Times: 1}, {Name: "hit", Times: 1}})
	})
	if len(odds) != 2 || hit < 0 || odds[hit].Chance.Value != 0.5 {
		t.Errorf("%+v", odds)
	}
}

// Every one of the 60 matchups is a coin, so the first target is true and the second is not.
func TestATrueTargetDoesNotFailByChance(t *testing.T) {
	t.Parallel()
	files := map[string]string{"coin.star": "stat('hp', 1)\nstat('x', 1)\ndef act(me, foe):\n    count('attack')\n    hurt(foe, me.x)\n"}
	failed := 0
	for seed := range 10 {
		report, err := labtest.Study(t, fmt.Sprintf("rules: coin.star\nseed: %d\nduels: 2000\nvary: {both.x: 1..60}\ntargets: "+
			"[a.share = 50%%.., a.share = 54%%..]", seed), files, study.Overrides{})
		if err != nil {
			t.Fatal(err)
		}
		verdicts := report.Sections[0].Parts[0].Verdicts
		if verdicts[0].Standing == fact.Failed {
			failed++
		}
		if verdicts[1].Standing != fact.Failed {
			t.Errorf("seed %d: a false target is %v", seed, verdicts[1].Standing)
		}
	}
	if failed > 1 {
		t.Errorf("a true target failed on %d seeds of 10", failed)
	}
}
