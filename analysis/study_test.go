package analysis_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/study"
	"riposte/configs"
)

// study answers a study in a folder with some other files.
func runStudy(t *testing.T, text string, files map[string]string, overrides study.Overrides) (*study.Report, error) {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s, err := configs.ParseStudy(filepath.Join(dir, "study.yaml"), []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return study.Run(t.Context(), analysis.NewLab(0, nil), s, overrides)
}

func findings(t *testing.T, rules, set string) map[string]string {
	t.Helper()
	files := map[string]string{}
	if strings.Contains(rules, "\n") {
		files["own.star"], rules = rules, "own.star"
	}
	report, err := runStudy(t, "rules: "+rules+"\nshow: a.share\nduels: 100\nset: {"+set+"}", files, study.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]string{}
	for _, f := range report.Overviews[0].Findings {
		found[f.Kind] += f.Text
	}
	return found
}

func wantFindings(t *testing.T, found, want map[string]string) {
	t.Helper()
	for kind, text := range want {
		if !strings.Contains(found[kind], text) || text == "" && found[kind] != "" {
			t.Errorf("%s is %q, want %q", kind, found[kind], text)
		}
	}
}

func TestFindingsOfTheBuiltInRules(t *testing.T) {
	wantFindings(t, findings(t, "roll-under", ""), map[string]string{
		"more-is-worse": "skill 100 loses to skill 95, winning only 48.3%", "fumbles": "a flat 5%.", "criticals": "a flat 5%, except 0% at skill 100",
		"buys-nothing": "greatsword (from 16 to none)", "first-strike": "", "one-blow": "",
	})
	wantFindings(t, findings(t, "roll-under", "both.armour: 6"), map[string]string{"more-is-worse": "33.1%"})
	// The reference has a flat 1.583% for light against heavy, as the report plots it.
	wantFindings(t, findings(t, "roll-over", "a.weapon: light, b.weapon: heavy"), map[string]string{"fumbles": "1.6% against a foe of equal skill"})
	wantFindings(t, findings(t, "percentile", ""), map[string]string{"stall": "At 95 they take 53.5 rounds, and 8.7% are unfinished", "fumbles": "Fumbles follow skill"})
	wantFindings(t, findings(t, "roll-over", ""), map[string]string{
		"dominant-weapon": "heavy dominates", "weak-weapon": "37.5% against heavy", "first-strike": "63.5%", "useless-plan": "attack+defend",
		"fumbles": "falls from 9.5% at skill 0 to 0.03% at skill 10 against a foe of skill 3, and is a flat 3.3% between equals", "more-is-worse": "", "stall": "",
	})
}

// Each flaw is planted, in a game that shares no name with the built-in ones.
// The stick cannot roll its limit, and the axe's is past anyone's hit points.
func TestDetectorsFindPlantedFlaws(t *testing.T) {
	wantFindings(t, findings(t, `
stat("prowess", 3, grid = "1..5")
stat("hp", 4)
stat("mood", "bold", choices = ["bold", "timid"])
weapon("stick", die = "d4", limit = 9)
weapon("axe", die = "d8", limit = 6)
def act(me, foe):
    count("attack")
    face = roll("d10")
    if face == 1:
        count("botch")
    elif face <= [0, 4, 6, 8, 5, 10][me.prowess] - (2 if me.mood == "timid" else 0):
        hurt(foe, min(roll(me.weapon.die), me.weapon.limit))
`, ""), map[string]string{
		"more-is-worse": "prowess 4 loses to prowess 3", "dominant-weapon": "axe dominates", "buys-nothing": "limit buys nothing for stick (from 9 to 19) or axe (from 6 to 13):",
		"useless-plan": "timid", "one-blow": "25% of wounds would fell", "first-strike": "large edge", "fumbles": "do not follow prowess: the botch rate per attack is a flat 10%", "stall": "",
	})
}

// This cannot be solved, so every detector sees noise and nothing else.
func TestNoiseMakesNoFindings(t *testing.T) {
	if testing.Short() {
		t.Skip("plays many duels without tables")
	}
	found := findings(t, `
stat("skill", 3, grid = "1..5")
stat("hp", 3)
weapon("x", weight = 1)
weapon("y", weight = 2)
def exchange(a, b):
    count("attack")
    `+unsolvable+`
    face = 3
    while face == 3:
        face = roll("d3")
    hurt(a if face == 1 else b, 1)
`, "")
	if len(found) > 0 {
		t.Error(found)
	}
}

func TestTargetsAreJudgedInTheirWorstMatchup(t *testing.T) {
	report, err := runStudy(t, `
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
	report, err := runStudy(t, `
rules: roll-over
weapons: arms.csv
method: exact
set: {a.weapon: light, b.weapon: maul, b.hp: 99}
sections:
  - drafts: {as it is: {}, capped: {weapons.maul.cap: 8}}
  - tune: {weapons.maul.cap: 5..12}
    targets: [a.share = 45%..55%]
  - vary: {weapons.maul.cap: "12..20,none", b.hp: [5, 6]}
`, map[string]string{"arms.csv": "Name;Damage;Brawn;Crit;Free Parries\nmaul;1d10;1,5;1d4;0\n"}, study.Overrides{Set: []configs.Setting{{Path: "B.HP", Value: "20"}}})
	if err != nil {
		t.Fatal(err)
	}
	// The maul is the heavy weapon by another name.
	drafts := report.Sections[0].Parts[0].Grid.Cells
	wantExact(t, drafts[0], "a.share", 0.3754873724, 1e-8)
	wantExact(t, drafts[1], "a.share", 0.4775, 5e-5)
	if best := report.Sections[1].Parts[0].Tuning.Candidates[0].Label; best != "weapons.maul.cap=9" {
		t.Errorf("the least change that meets the target is cap 9, not %s", best)
	}
	// Its greatest damage is 10 + 3 + 4.
	if summary := report.Sections[2].Parts[0].Summary[0]; !strings.Contains(summary, "Going above cap 17 buys nothing") {
		t.Error(summary)
	}
}

func TestEveryMistakeInAStudyIsReportedOnce(t *testing.T) {
	_, err := runStudy(t, `rules: roll-over
set: {a.skil: 3, b.hp: 1..3}
vary: {a.weapon: [light, hevy]}
show: [a.fumbel]
targets: [a.share = 45..55]
sections: [{title: one}, {title: two}, {rules: roll-ovr}]
`, nil, study.Overrides{})
	if err == nil {
		t.Fatal("no error")
	}
	for _, want := range []string{`:2:7: roll-over has no setting "a.skil". Did you mean "a.skill"?`, "go under vary", `Did you mean "heavy"?`, `Did you mean "a.fumble"?`, "cannot pass 100%", `:6:48: there is no rule set called "roll-ovr"`} {
		if strings.Count(err.Error(), want) != 1 {
			t.Errorf("want %q once in:\n%v", want, err)
		}
	}
}

func TestClaimsStudy(t *testing.T) {
	s, err := study.Load("claims")
	if err != nil {
		t.Fatal(err)
	}
	report, err := study.Run(t.Context(), analysis.NewLab(0, nil), s, study.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	var text, verdicts string
	for _, section := range report.Sections {
		verdicts += section.Passage().Verdict + " "
		for _, part := range section.Parts {
			text += strings.Join(part.Summary, "\n") + "\n"
		}
	}
	if want := "partly partly true true true true false true"; strings.Join(strings.Fields(verdicts), " ") != want {
		t.Errorf("the verdicts are %s, want %s", verdicts, want)
	}
	for _, want := range []string{"a flat 5%, except 0% at skill 100", "48.3%", "33.1%", "44.5 at skill 20", "5.2 at skill 95",
		"16.8 at skill 20", "53.5 at skill 95", "37.5%", "63.5%", "61.5% at modifier 0", "60.5% at modifier -5"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%s", want, text)
		}
	}
}

// Half the rounds start inspired, so the first attack hits (90% + 10%) / 2 of the time.
func TestFirstAttackCoversEveryWayOfComingToIt(t *testing.T) {
	report, err := runStudy(t, "rules: own.star\nshow: a.share\nduels: 100", map[string]string{"own.star": `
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
	if odds := report.Overviews[0].Attack; len(odds) != 2 || odds[1].Events != "attack, hit" || odds[1].Chance.Value != 0.5 {
		t.Errorf("%+v", odds)
	}
}

func TestSummariesClaimNoMoreThanWasMeasured(t *testing.T) {
	report, err := runStudy(t, `
method: exact
show: a.share
sections:
  - {rules: roll-under, vary: {a.skill: 50..64}}
  - {rules: roll-over, set: {a.hp: 25}, vary: {both.brawn: 0..4}}
  - {rules: roll-over, set: {a.armour: 1}, drafts: {padded: {a.armour: 2}}, tune: {b.hp: 20..22}, targets: [a.share = 50%]}
`, nil, study.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	// Skill 65 is a new target; and the share drops by half a point a step.
	for i, want := range []string{"above skill 60 buys nothing, as far as 64", "falls from 65.3%"} {
		if summary := report.Sections[i].Parts[0].Summary[0]; !strings.Contains(summary, want) {
			t.Errorf("%q does not have %q", summary, want)
		}
	}
}
