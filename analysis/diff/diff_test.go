package diff_test

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/analysis/diff"
	"riposte/analysis/fact"
	"riposte/analysis/labtest"
	"riposte/configs"
	"riposte/reports/wording"
	"riposte/variants"
)

func diffOf(t *testing.T, older, newer, settings string, o diff.Options) (*diff.Diff, *analysis.Lab) {
	t.Helper()
	var err error
	if o.Set, err = configs.ParseSettings(settings); err != nil {
		t.Fatal(err)
	}
	lab := analysis.NewLab(0, nil)
	d, err := diff.Run(t.Context(), lab, labtest.Load(t, older), labtest.Load(t, newer), o)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.IsSortedFunc(d.Changes, func(x, y fact.Change) int { return cmp.Compare(y.Size, x.Size) }) {
		t.Errorf("the largest is not first:\n%s", told(d))
	}
	return d, lab
}

func told(d *diff.Diff) (text string) {
	for _, c := range d.Changes {
		text += fmt.Sprintf("%s: %s\n", c.Area, wording.Change(c))
	}
	return text
}

func wantTold(t *testing.T, d *diff.Diff, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if absent, isAbsent := strings.CutPrefix(want, "!"); strings.Contains(told(d), absent) == isAbsent {
			t.Errorf("want %q of:\n%s", want, told(d))
		}
	}
}

func edited(t *testing.T, text, old, replacement string) string {
	t.Helper()
	if !strings.Contains(text, old) {
		t.Fatalf("there is no %q to replace", old)
	}
	return strings.Replace(text, old, replacement, 1)
}

func rollOver() string {
	text, _ := variants.Source("roll-over")
	return string(text)
}

func TestDiffFindsWhatTheUsualMatchupHides(t *testing.T) {
	t.Parallel()
	const miss = "    if result in (\"fumble\", \"miss\"):\n"
	riposte := edited(t, rollOver(), miss, miss+"        if 'defend' in foe.plan:\n            count('riposte', "+
		"foe)\n            hurt(me, roll(foe.weapon.damage) + foe.brawn)\n")
	d, _ := diffOf(t, "roll-over", riposte, "", diff.Options{Quick: true})
	wantTold(t, d, "best plan is now attack+defend, where it was attack+attack", "rises from 15.0%",
		"Only the new rules count riposte", "!matchup:", "!skills:", "!weapons:")
}

// The reference has light winning 37.55% against heavy, and 47.75% with a cap of 8.
func TestDiffNamesTheWeaponThatWasEdited(t *testing.T) {
	t.Parallel()
	d, _ := diffOf(t, "roll-over", edited(t, rollOver(), "free_parries = 0)", "free_parries = 0, cap = 8)"), "", diff.Options{Quick: true})
	wantTold(t, d, "With heavy against light, a's share of the wins falls from 62.5% to 52.3%",
		"findings: Now: ", "!light against heavy", "!light against medium", "!matchup:")
	if want := []fact.Edit{{Kind: "setting", Name: "weapons.heavy.cap", Old: "none", New: "8"}}; !slices.Equal(d.Edits, want) {
		t.Errorf("%+v", d.Edits)
	}
}

// Whoever strikes first with a chance of p wins 1 / (2 - p) of the time.
const firstBlood = `
stat("skill", 3, grid = "1..5")
stat("hp", 1)
option("dark", False)
def act(me, foe):
    count("attack")
    if roll("d6") <= (1 if options.dark else me.skill):
        count("hit")
        hurt(foe, 1)
`

func TestDiffLooksAlongTheSkillAndAtOtherSettings(t *testing.T) {
	t.Parallel()
	d, _ := diffOf(t, firstBlood, edited(t, firstBlood, "me.skill)", "min(4, me.skill))"), "", diff.Options{})
	wantTold(t, d, "With both at skill 5, a's hit rate per attack: down from 83.3% to 66.7%.",
		"the average number of rounds rises from 1.03 to 1.1", "!matchup:", "!b's hit")
	d, _ = diffOf(t, firstBlood, edited(t, firstBlood, "(1 if", "(2 if"), "", diff.Options{})
	wantTold(t, d, "settings: With options.dark=true, a's hit rate per attack: up from 16.7% to 33.3%.", "!skills:")
	d, _ = diffOf(t, firstBlood, edited(t, firstBlood, `"d6"`, `"d12"`), "", diff.Options{})
	wantTold(t, d, "When a goes first, a's share of the wins falls from 66.7% to 57.1%.")
}

func TestDiffCopesWithWhatOnlyOneSideHas(t *testing.T) {
	t.Parallel()
	newer := strings.NewReplacer(`option("dark", False)`, `option("fog", 0)`, "(1 if options.dark else me.skill)",
		"me.skill - options.fog", `"hit"`, `"strike"`).Replace(firstBlood)
	d, lab := diffOf(t, firstBlood, newer, "options.fog=1 options.dark=true", diff.Options{})
	wantTold(t, d, "Only the new rules count strike. In the matchup as set, a's strike rate per attack: 33.3%",
		"Only the old rules count hit. In the matchup as set, a's hit rate per attack: 16.7%")
	labtest.WantWarning(t, lab, "the old rules cannot take options.fog=1")
	labtest.WantWarning(t, lab, "the new rules cannot take options.dark=true")
	for _, bad := range []configs.Setting{{Path: "options.rain", Value: "1"}, {Path: "a.skill", Value: "1..3"}} {
		if _, err := diff.Run(t.Context(), lab, labtest.Load(t, firstBlood), labtest.Load(t, newer),
			diff.Options{Set: []configs.Setting{bad}}); err == nil || !strings.Contains(err.Error(), bad.Path) {
			t.Errorf("%s: %v", bad, err)
		}
	}
	// A rule that fails at one skill costs that matchup, and not the whole answer.
	d, lab = diffOf(t, firstBlood, edited(t, firstBlood, `    count("attack")`,
		"    if me.skill == 1: fail('too clumsy')\n    count('attack')"), "", diff.Options{})
	labtest.WantWarning(t, lab, "too clumsy")
	wantTold(t, d, "!:")
}

func TestDiffNeverCallsNoiseAChange(t *testing.T) {
	t.Parallel()
	// The same odds from other throws, which no seed can pair.
	turned := edited(t, firstBlood, `roll("d6") <=`, `7 - roll("d6") <=`)
	for _, more := range []string{"", "\ndef end_turn(me): pass\n"} { // with tables, and without
		for seed := range uint64(5) {
			o := diff.Options{Method: configs.Sample, Duels: 1000, Seed: seed}
			for _, newer := range []string{"# A comment.\n" + firstBlood, turned} {
				if d, _ := diffOf(t, firstBlood+more, newer+more, "", o); len(d.Changes) > 0 || d.Coverage.Effort.IsExact() {
					t.Errorf("seed %d:\n%s", seed, told(d))
				}
			}
		}
		d, _ := diffOf(t, firstBlood+more, edited(t, firstBlood, `"d6"`, `"d8"`)+more, "", diff.Options{Method: configs.Sample, Duels: 2000})
		wantTold(t, d, "In the matchup as set, a's hit rate per attack: down")
	}
}

func TestDiffOfAnEncounter(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile(labtest.Data("encounters/skirmish.star"))
	if err != nil {
		t.Fatal(err)
	}
	skirmish, o := string(text), diff.Options{Quick: true, Duels: 256, Method: configs.Sample}
	// Tables for each pair of fighters are most of the work, and grow with the hit points.
	for old, less := range map[string]string{"hp = 28": "hp = 9", "hp = 21": "hp = 7", "hp = 24": "hp = 8", "hp = 59": "hp = 12"} {
		skirmish = edited(t, skirmish, old, less)
	}
	if d, _ := diffOf(t, skirmish, "# A comment.\n"+skirmish, "", o); len(d.Changes)+len(d.Edits) > 0 {
		t.Errorf("%s%v", told(d), d.Edits)
	}
	// No wolf is fielded, and of seven fighters a quick diff takes six.
	d, _ := diffOf(t, skirmish, edited(t, skirmish, `"wolf", hp = 11`, `"wolf", hp = 40`), "", o)
	wantTold(t, d, "fighters: With one wolf against one mage, a's share of the wins rises", "!matchup:", "!one goblin against one mage")
	d, _ = diffOf(t, skirmish, edited(t, skirmish, `"mage", hp = 16`, `"mage", hp = 3`), "", o)
	at := slices.IndexFunc(d.Changes, func(c fact.Change) bool { return c.Move != nil && c.Move.Metric.Name == "a.mage.fallen_any" })
	if at < 0 || math.Signbit(d.Changes[at].Move.By.Value) {
		t.Errorf("a frail mage does not fall more often:\n%s", told(d))
	}
}
