package reports

import (
	"slices"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/labtest"
	"riposte/analysis/study"
	"riposte/reports/internal/page"
	"riposte/reports/wording"
)

// One blow ends it, so every figure can be worked by hand. a hits skill times in ten, but only up to the ceiling.
const oneBlow = `
stat("skill", 5, grid = "1..9")
stat("hp", 1)
option("ceiling", 7, alternatives = [9])
def act(me, foe):
    count("attack")
    face = roll("d10")
    if face == 10 and me.skill < 9:
        count("fumble")
    if face <= min(me.skill, options.ceiling):
        count("hit")
        hurt(foe, 1)
`

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("a study of the built-in rules takes minutes under the race detector")
	}
}

func answered(t *testing.T, text string) *study.Report {
	t.Helper()
	report, err := labtest.Study(t, text, map[string]string{
		"own.star": oneBlow, "new.star": strings.Replace(oneBlow, "min(me.skill, options.ceiling)", "max(me.skill - 1, 3)", 1),
	}, study.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func wantAnswer(t *testing.T, report *study.Report, wants ...string) {
	t.Helper()
	var text string
	for _, p := range passagesOf(report) {
		text += p.Text + "\n"
	}
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%s", want, text)
		}
	}
}

func TestVerdicts(t *testing.T) {
	t.Parallel()
	cases := []struct{ claim, verdict, says string }{
		{"a.hit = 10%..70% where own", "true", "between 10% and 70%"},
		{"a.hit <= 40% where own", "partly", "but not at skill 5 to 9: it is 70% at skill 7"},
		{"a.hit >= 90%", "false", "not at least 90% in any matchup"},
		{"a.fumble is flat", "partly", "but not at skill 9: it is 0%, against a usual 10%"},
		{"a.fumble is flat where both.skill=1..8", "true", "at 10%"},
		{"a.hit is flat", "false", "is not flat"},
		{"a.hit is flat within 40 points where own", "true", "to within 40 points"},
		{"a.hit rises", "true", "never turns back"},
		{"a.fumble rises", "false", "does not rise"},
		{"a.hit is higher under own than new", "partly", "at skill 4 to 7, but not at skill 1 to 3, 8 and 9"},
		{"a.hit is higher under own than new by 10% where both.skill=4..7", "true", "at least 10 points higher"},
		{"a.hit is lower with both.skill=1 than both.skill=2", "partly",
			"Under new, the hit rate per attack is not lower at skill 1 than at skill 2: 30% against 30%"},
		{"a.fumble is the same under own and new", "true", "the same under own as under new"},
	}
	text := "rules: [own.star, new.star]\nvary: {both.skill: all}\nclaims:\n"
	for _, c := range cases {
		text += "  - " + c.claim + "\n"
	}
	report := answered(t, text)
	for i, c := range cases {
		s := report.Sections[0]
		verdict, text := s.Rulings[i].Outcome.String(), wording.About(s.Opponents).Ruling(s.Rulings[i])
		if verdict != c.verdict || !strings.Contains(text, c.says) {
			t.Errorf("%s is %s, want %s with %q: %s", c.claim, verdict, c.verdict, c.says, text)
		}
	}
	if report.Standing() != fact.Met {
		t.Error("a false claim must not fail the study")
	}
}

func TestClaimsThatCannotBeJudged(t *testing.T) {
	t.Parallel()
	for claim, want := range map[string]string{
		"a.hti is flat along a.skill":           `Did you mean "a.hit"`,
		"a.hit rises":                           "several settings vary",
		"a.hit is higher under nwo than now":    `Did you mean "now"`,
		"a.hit is higher under now than a.hp=1": "cannot be compared",
		"a.hit is higher under now than now":    "with itself",
		"a.hit <= 5% where a.skill=3":           "not one of this section's",
		"a.share = 45..55":                      "cannot pass 100%",
	} {
		text := "rules: own.star\nvary: {a.skill: [1, 2], a.hp: [1, 2]}\ndrafts: {now: {}, later: {b.hp: 2}}\nclaims:\n  - " + claim
		if _, err := labtest.Study(t, text, map[string]string{"own.star": oneBlow}, study.Overrides{}); err == nil ||
			!strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), ":5:5:") {
			t.Errorf("%s: %v, want %q", claim, err, want)
		}
	}
}

func TestAnswersCompareRuleSetsAndDrafts(t *testing.T) {
	t.Parallel()
	wantAnswer(t, answered(t, `
method: exact
show: a.hit
sections:
  - {rules: [own.star, new.star], vary: {both.skill: all}}
  - {rules: own.star, drafts: {now: {}, same: {b.hp: 2}, sharp: {a.skill: 7}}}
`),
		"higher under own than under new at skill 4 to 7, by up to 10 points",
		"lower at skill 1, 2 and 9, by up to 20 points (10% against 30% at skill 1)", "the same at skill 3 and 8",
		"higher under “sharp” (70%) than under “now” and “same” (50%), by 20 points")
}

// Hitting 7 times in 10 against 5, a wins 0.7/0.85 going first and 0.35/0.85 going second: 61.8%.
func TestAnswersNameALimitAndWhatOverturnsIt(t *testing.T) {
	t.Parallel()
	wantAnswer(t, answered(t, "rules: own.star\nmethod: exact\nshow: a.share\nsides: {a: the pupil}\nvary: {a.skill: 5..9}\ntargets: "+
		"[a.share = 60%]"),
		"The pupil's share of the wins rises from 50%", "to 61.8%",
		"So use skill 7 at most.", "fails at ceiling 9 instead of the assumed 7", "50% at skill 5 for the pupil: 10 points under")
}

func TestFindingsCarryWhatOverturnsThem(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	report, err := labtest.Study(t, "rules: roll-over\nduels: 100", nil, study.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	f := report.Overviews[0].Findings[0]
	for _, want := range []string{"options.double_attack=false", "both.brawn=0", "options.crit_margin=5", "options.distance=2"} {
		if !slices.Contains(overturnedBy(f), want) {
			t.Fatalf("%s should overturn %+v", want, f)
		}
	}
	if slices.Contains(overturnedBy(f), "options.crit_margin=15") ||
		!strings.Contains(limits(f), "It holds at skill 0 to 6. At skill 7 to 10 it loses only to bow.") {
		t.Errorf("%v: %s", overturnedBy(f), limits(f))
	}
}

// A club fells at one blow and a stick at two, whatever the skill.
func TestAWeaponIsTriedAtEverySkill(t *testing.T) {
	t.Parallel()
	const clubs = `stat("hp", 2)
stat("skill", 2, grid = "1..3")
weapon("club", harm = 2)
weapon("stick", harm = 1)
weapon("twig", harm = 1)
def act(me, foe):
    count("attack")
    if roll("d4") <= me.skill:
        hurt(foe, me.weapon.harm)
`
	report, err := labtest.Study(t, "rules: clubs.star\nmethod: exact", map[string]string{"clubs.star": clubs}, study.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	if f := report.Overviews[0].Findings[0]; !strings.Contains(limits(f), "It holds at every skill from 1 to 3.") {
		t.Errorf("%s: %s", wording.Claim(f.Claim), limits(f))
	}
}

func TestEqualWeaponsAreNamedTogether(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	report, err := labtest.Study(t, "rules: roll-under\nmethod: exact\nshow: a.share\nvary: {a.weapon: all, b.weapon: all}",
		nil, study.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	wantAnswer(t, report, "jointly, are greataxe and greatsword: greataxe wins 53.5% against sword")
	if text := wording.Claim(report.Overviews[0].Findings[1].Claim); !strings.Contains(text, "greataxe and greatsword are even") ||
		strings.Contains(text, "50%") {
		t.Error(text)
	}
}

func TestClaimsStudy(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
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
		verdicts += passageOf(section).Verdict + " "
		for _, part := range section.Parts {
			text += strings.Join(each(part.Summary, aboutPart(part).Summary), "\n") + "\n"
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

func TestSummariesClaimNoMoreThanWasMeasured(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	report, err := labtest.Study(t, `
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
		p := report.Sections[i].Parts[0]
		if summary := aboutPart(p).Summary(p.Summary[0]); !strings.Contains(summary, want) {
			t.Errorf("%q does not have %q", summary, want)
		}
	}
}

// With one blow to win and a coin for who starts, chances p and q give a share of p(2 - q)/2 over 1 - (1 - p)(1 - q).
func TestAdviceIsGivenOnceAndTriedUnderTheAssumptions(t *testing.T) {
	t.Parallel()
	report, err := labtest.Study(t, `
rules: own.star
method: exact
sections:
  - {title: Limit, show: a.share, vary: {a.weapon.chance: 4..12}}
  - {title: Even, set: {b.weapon: axe}, tune: {weapons.axe.chance: 3..6}, targets: [a.share = 50%]}
  - {title: Again, set: {b.weapon: axe}, tune: {weapons.knife.chance: 3..6}, targets: [a.share = 50%]}
`, map[string]string{"own.star": `
stat("hp", 1)
weapon("knife", chance = 4)
weapon("axe", chance = 6)
weapon("bow", chance = 5)
option("edge", 0, alternatives = [3])
def act(me, foe):
    count("attack")
    if roll("d10") <= me.weapon.chance + (options.edge if me.weapon.name == "knife" else 0):
        hurt(foe, 1)
`}, study.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	wantAnswer(t, report, "Use chance 4 for axe", "fails at edge 3 instead of the assumed 0", "is then 68.3%, and 55.7% without the change",
		"makes axe lose to bow (42.9% of the wins, from 56.2")
	if text := strings.ToLower(wantShape(t, report)); strings.Count(text, "use ") != 1 || !strings.Contains(text, "buys nothing") {
		t.Errorf("want one recommendation:\n%s", text)
	}
}

// Against a chance of 0.5, one of 0.6 wins 0.45/0.8 and one of 0.9 wins 0.675/0.95.
func TestAdviceForTheMostFailsWhereARivalPassesIt(t *testing.T) {
	t.Parallel()
	report, err := labtest.Study(t, "rules: own.star\ntune: {a.weapon: all}\ntargets: [a.win = max]", map[string]string{"own.star": `
stat("hp", 1)
weapon("knife", chance = 5)
weapon("axe", chance = 6)
weapon("bow", chance = 4)
option("range", 0, alternatives = [5])
def act(me, foe):
    count("attack")
    if roll("d10") <= me.weapon.chance + (options.range if me.weapon.name == "bow" else 0):
        hurt(foe, 1)
`}, study.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	wantAnswer(t, report, "Use weapon “axe”", "fails at range 5", "is then 56.2", "71.1% with weapon “bow”")
}

// Half of one rule set's hits are then parried, so its 90% of hits is 45% of wounds.
func TestRuleSetsAreComparedByHitsThatWound(t *testing.T) {
	t.Parallel()
	report, err := labtest.Study(t, "rules: [own.star, parry.star]\nduels: 100", map[string]string{
		"own.star": oneBlow, "parry.star": strings.NewReplacer("hurt(foe, 1)", `hurt(foe, roll("d2") - 1)`, `"ceiling", 7`, `"ceiling", 10`).Replace(oneBlow),
	}, study.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	wantAnswer(t, report, "the rate of hits that wound rises")
	if table := page.Text(headlineTables(report)); !strings.Contains(table, "5% up to 45%") || strings.Contains(table, "90%") {
		t.Error(table)
	}
}

// Fights stall at both ends of the grid. The other reading cures only the worse end, and so overturns nothing.
func TestAStallIsOverturnedOnlyIfNoneIsLeft(t *testing.T) {
	t.Parallel()
	report, err := labtest.Study(t, "rules: own.star\nduels: 100", map[string]string{"own.star": `
stat("skill", 2, grid = "1..3")
stat("hp", 1)
option("top", 2, alternatives = [50])
option("all", 0, alternatives = [50])
def act(me, foe):
    count("attack")
    if roll("d200") <= [3, 100, options.top][me.skill - 1] + options.all:
        hurt(foe, 1)
`}, study.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	found := report.Overviews[0].Findings
	stall := found[slices.IndexFunc(found, func(f study.Finding) bool { return f.Claim.Kind() == "stall" })]
	if got := overturnedBy(stall); !slices.Equal(got, []string{"options.all=50"}) {
		t.Errorf("%s is overturned by %q", wording.Claim(stall.Claim), got)
	}
}

func TestBuiltInStudiesOpenWithTheirAnswers(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	for name, wants := range map[string][]string{
		"fumbles":    {"is a flat 5%", "falls from 5% at skill 5 to 1% at skill 100", "falls from 9.5% at skill 0 to 0.03% at skill 10"},
		"ganging-up": {"the breaker deals the most damage", "the duellist takes the most damage", "likeliest to end up down"},
	} {
		s, err := study.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		report, err := study.Run(t.Context(), analysis.NewLab(0, nil), s, study.Overrides{Duels: 200})
		if err != nil {
			t.Fatal(err)
		}
		wantShape(t, report)
		wantAnswer(t, report, wants...)
		if answer := answerText(report); len(figureRun.FindAllString(answer, -1)) >= 25 {
			t.Errorf("too many numbers:\n%s", answer)
		}
	}
}
