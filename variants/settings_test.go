package variants_test

import (
	"fmt"
	"strings"
	"testing"

	"riposte/configs"
	"riposte/variants"
)

const settingsFile = `"""Every kind of setting."""
stat("skill", 5, "Help", grid = "2..6:2", alternatives = [3])
stat("parry", same_as("skill"))
stat("riposte", same_as("parry"), max = 20)
stat("con", 10.0)
stat("hp", same_as("con"))
stat("stance", "high", choices = ["high", "low"])
stat("off_hand", same_as("stance"))
stat("shield", False)
plan("strike+strike", ["strike", "guard"])
option("dice", "2d6", "The dice", alternatives = ["3d6"])
field("damage", "1d6")
field("cap", None, min = 1)
weapon("sword", cap = 5)
weapon("axe", damage = "1d8")
assume("Axes are blunt", alternatives = ["weapons.axe.cap=3 both.weapon=axe"])
assume("Nobody runs")

def act(me, foe):
    count("attack")
    damage = roll(me.weapon.damage)
    hurt(foe, damage if me.weapon.cap == None else min(damage, me.weapon.cap))
`

func wantValues(t *testing.T, rules *variants.RuleSet, given, want string) {
	t.Helper()
	m := resolve(t, rules, given)
	for _, pair := range strings.Fields(want) {
		path, value, _ := strings.Cut(pair, "=")
		if got := m.Value(path).String(); got != value {
			t.Errorf("with %q, %s = %s, want %s", given, path, got, value)
		}
	}
}

func TestPrecedence(t *testing.T) {
	rules := load(t, settingsFile)
	for given, want := range map[string]string{
		"":                            "a.skill=5 b.riposte=5 a.hp=10 a.weapon=sword a.weapon.damage=1d6 b.count=1 fight.max_rounds=100",
		"a.skill=1 both.skill=2":      "a.skill=1 b.skill=2",
		"both.skill=2 a.skill=1":      "a.skill=1 b.skill=2",
		"a.skill=9":                   "a.parry=9 a.riposte=9 b.parry=5",
		"a.skill=9 both.parry=2":      "a.parry=2 a.riposte=2",
		"A.Shield=YES b.stance=LOW":   "a.shield=true b.shield=false b.stance=low b.off_hand=low",
		"a.plan=Guard+strike":         "a.plan=guard+strike b.plan=strike+strike",
		"options.dice=3D6":            "options.dice=3d6",
		"weapons.axe.cap=4":           "a.weapon.cap=5 weapons.axe.cap=4",
		"a.weapon.cap=none":           "a.weapon.cap=none b.weapon.cap=5 weapons.sword.cap=5",
		"b.weapon.cap=2 b.weapon=axe": "b.weapon.cap=2 b.weapon.damage=1d8",
		"a.weapon.cap=1 both.weapon.cap=2 weapons.sword.cap=3": "a.weapon.cap=1 b.weapon.cap=2",
	} {
		wantValues(t, rules, given, want)
	}
	m, err := rules.Resolve(append(settings(t, "a.skill=1"), settings(t, "a.skill=3")...))
	if err != nil || m.Value("a.skill").String() != "3" {
		t.Errorf("the later of two settings should hold: %v", err)
	}
}

func TestBadSettings(t *testing.T) {
	rules := load(t, settingsFile)
	for given, want := range map[string]string{
		"a.skil=1":       `Did you mean "a.skill"?`,
		"skill=1":        "a.skill, b.skill, both.skill",
		"a.skill=1.5":    "must be a whole number",
		"a.stance=lwo":   `Did you mean "low"?`,
		"a.shield=2":     "true or false",
		"a.weapon.cap=0": "at least 1",
		"b.count=101":    "at most 100",
		"a.plan=guard+guard+guard+guard+guard+guard+guard+guard+guard": "the limit is 8",
		"options.dice=d1!":     "for ever",
		"fight.initiative=own": "each_round",
		// A follower keeps its own limits.
		"b.con=0":    "b.hp is the same as con unless it is set, but it must be at least 1",
		"b.con=2.5":  "must be a whole number",
		"a.skill=21": "a.riposte is the same as parry",
	} {
		if _, err := rules.Resolve(settings(t, given)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v", given, want, err)
		}
	}
}

func TestAFollowerIsNotDecidedApart(t *testing.T) {
	if open := resolve(t, load(t, settingsFile), "a.stance=best").Undecided(0); len(open) != 1 || open[0].Name != "stance" {
		t.Errorf("undecided: %+v", open)
	}
}

func TestWhatAFileDeclares(t *testing.T) {
	rules := load(t, settingsFile)
	var assumed []string
	for _, a := range rules.Assumptions() {
		assumed = append(assumed, fmt.Sprint(a.Text, a.Alternatives))
	}
	got := fmt.Sprintln(rules.Doc, rules.GridStat().Grid, rules.Followers("skill"), rules.Events, assumed)
	const want = "Every kind of setting. [2 4 6] [parry riposte] [attack] [The dice[[options.dice=3d6]] Help[[both.skill=3]] " +
		"Axes are blunt[[weapons.axe.cap=3 both.weapon=axe]] Nobody runs[]]\n"
	if got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestKeyIgnoresWhatTheRulesCannotSee(t *testing.T) {
	rules := load(t, settingsFile)
	key := func(text string) string { return resolve(t, rules, text).Key() }
	if key("both.skill=3") != key("b.skill=3 a.skill=3 weapons.axe.cap=1") || key("") == key("weapons.sword.cap=1") || key("a.skill=3") == key("b.skill=3") {
		t.Error("keys should be equal exactly when the fighters and rules are")
	}
}

func arm(t *testing.T, rules *variants.RuleSet, csv string) (*variants.RuleSet, error) {
	t.Helper()
	tables, err := configs.TableFiles{Weapons: "weapons.csv"}.Read(func(string) ([]byte, error) { return []byte(csv), nil })
	if err != nil {
		t.Fatal(err)
	}
	return rules.WithTables(tables)
}

func TestWeaponFile(t *testing.T) {
	rules := load(t, settingsFile)
	wantExact(t, rules, firstTurn, metrics{"a.damage": 20.0 / 6}) // leaves tables remembered
	armed, err := arm(t, rules, "name,Damage,cap\nsword,,2\nAxe,2d6,\npike,d4,\nclub,d6,none\n")
	if err != nil {
		t.Fatal(err)
	}
	wantValues(t, armed, "", "weapons.sword.damage=1d6 weapons.axe.cap=none weapons.pike.cap=5")
	for given, damage := range map[string]float64{
		"": 11.0 / 6, "a.weapon=axe": 7, "a.weapon=pike": 2.5, "a.weapon=club": 3.5, "a.weapon=pike weapons.pike.cap=1": 1,
	} {
		wantExact(t, armed, firstTurn+given, metrics{"a.damage": damage})
	}
	wantExact(t, rules, firstTurn, metrics{"a.damage": 20.0 / 6})

	if _, err := arm(t, load(t, "starter"), "name,cap\naxe,3\n"); err == nil {
		t.Error("a rule set with no weapons took a weapon file")
	}
}

func TestSettingsCopiedFromATableAreRefused(t *testing.T) {
	rules := load(t, "roll-over")
	for given, want := range map[string]string{
		"a.weapon.damage=46028": `serial number of a date ... "46028+0"`, "a.hp=2.000": "write 2000 or 2", "a.hp=2 (HD)": "not a number of hit points",
		"a.weapon.damage=46028+0 b.weapon.damage=50000 a.hp=46028 a.weapon.brawn=1.125": "<nil>",
	} {
		m, err := rules.Resolve(settings(t, given))
		if err == nil {
			_, err = rules.Resolve(settings(t, "a.weapon.damage="+m.Value("a.weapon.damage").String()))
		}
		wantInOrder(t, fmt.Sprint(err), strings.Split(want, " ... ")...)
	}
}
