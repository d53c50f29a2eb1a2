package variants_test

import (
	"strings"
	"testing"

	"riposte/configs"
	"riposte/variants"
)

const blocks = `
BITE = record(name = "bite", needs = 4, damage = "d4", kind = "piercing")
CLAW = record(name = "claw", needs = 5, damage = "2", kind = "cold")
stat("hp", 50)
stat("attacks", [BITE])
stat("best", lambda me: me.attacks[0])
stat("resists", [])
stat("breath", None)
option("crit", record(on = 7, times = 2))
weapon("none_held", extra = record(damage = 0))
weapon("brand", extra = record(damage = 1))
fighter("troll", attacks = [BITE, CLAW, CLAW], resists = ["cold"])
fighter("drake", breath = record(damage = 10))
mark("last", None)

def act(me, foe):
    hurt(foe, me.weapon.extra.damage + (me.breath.damage if me.breath else 0))
    for attack in me.attacks:
        count("attack")
        me.last = attack
        if attack == me.best:
            count("best")
        face = roll("d6")
        if face >= attack.needs and attack.kind not in foe.resists:
            hurt(foe, roll(attack.damage) * (options.crit.times if face >= options.crit.on else 1))
`

// A bite deals 1.25 on average, and a claw 2/3.
func TestStatBlocks(t *testing.T) {
	rules := load(t, blocks)
	for given, want := range map[string]float64{
		"":                                     1.25,
		"a.team=troll":                         1.25 + 4./3,
		"a.team=troll b.team=troll":            1.25,
		"a.team=drake":                         11.25,
		"a.team=troll b.resists=Cold":          1.25,
		"a.team=troll b.resists=cold+piercing": 0,
		"a.team=troll b.resists=piercing and cold":                        0,
		"a.team=troll b.team=troll b.resists=none":                        1.25 + 4./3,
		"a.team=troll a.troll.attacks.claw.needs=1":                       1.25 + 4,
		"a.team=troll fighters.troll.attacks.3.damage=d10":                1.25 + 2./3 + 5.5/3,
		"a.team=troll a.attacks.bite.needs=7 a.attacks.needs=1":           4,
		"a.team=troll a.attacks.needs=1 both.attacks.needs=7":             6.5,
		"both.attacks.needs=7 a.attacks={needs: 1, damage: 3d6, kind: x}": 10.5,
		"a.attacks.needs=4 a.attacks=[{needs:1, damage: 3d6, kind: x}]":   5.25,
		"a.attacks={needs: 1, damage: 3, kind: x}":                        3,
		"options.crit.on=6":                                                   1.25 + 2.5/6,
		"a.weapon=brand weapons.brand.extra.damage=3":                         4.25,
		"a.weapon=brand weapons.brand.extra.damage=3 a.weapon.extra.damage=5": 6.25,
		"a.team=drake a.drake.breath.damage=20":                               21.25,
	} {
		wantExact(t, rules, firstTurn+given, metrics{"a.damage_per_duel": want})
	}
	wantExact(t, rules, firstTurn+"a.team=troll", metrics{"a.best_per_duel": 1})
	wantExact(t, rules, firstTurn+"a.team=troll a.best.needs=2", metrics{"a.best_per_duel": 0})

	m := resolve(t, rules, "a.team=troll a.attacks.claw.needs=2 b.attacks.claw.needs=2")
	if m.Value("a.attacks.2.needs").String() != "2" || !m.Value("a.attacks.needs").IsMixed() || len(m.Doubts()) != 1 {
		t.Errorf("a's attacks are %v, with the doubts %v", m.Value("a.attacks"), m.Doubts())
	}
	for given, want := range map[string]string{
		"a.attacks.bite.neds=3":  `Did you mean "bite.needs"?`,
		"a.attacks.needs=d6":     "must be a whole number",
		"a.attacks.1.damage=big": "must be dice",
		"a.attacks=bite":         "must be a list of the like of",
		"options.crit=3":         "must be a record",
		"a.hp=[1]":               "this is a list",
	} {
		if _, err := rules.Resolve(settings(t, given)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", given, err)
		}
	}
}

func TestAValueIsReadBackAsItIsSpelled(t *testing.T) {
	rules := load(t, `stat("hp", 1)
stat("odd", record(a = ["1", 1, 1.0, "no", False, None, "none", "", "x: y, #z", "é\n\"", -0.5, "1-6"], b = {-1: [], "c d": record()}))
def act(me, foe):
    hurt(foe, 1)
`)
	v := resolve(t, rules, "").Value("a.odd")
	if _, again, err := rules.Check(configs.Setting{Path: "a.odd", Value: v.String()}); err != nil || again != v {
		t.Errorf("%v came back as %v, %v", v, again, err)
	}
}

func TestSlipsWithRecords(t *testing.T) {
	for line, want := range map[string]string{
		`hurt(foe, me.attack.neds)`:                `has no part "neds". Did you mean "needs"?`,
		`hurt(foe, 1 if me.attack == "x" else 0)`:  `attack.name == "bite"`,
		`hurt(foe, 1 if me.tags == ["x"] else 0)`:  "never equal",
		`hurt(foe, len(me.tags + ["y"]))`:          "list(me.attacks)",
		`hurt(foe, record(who = me).who.hp)`:       "each part of a record must be",
		`hurt(foe, me.attack.hp if True else "x")`: `has no part "hp"`,
	} {
		rules, err := variants.Parse("test.star", "stat('hp', 5)\nstat('attack', record(needs = 4))\nstat('tags', ['x'])\ndef act(me, foe):\n    "+line)
		if err == nil {
			err = playError(t, rules, "")
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func withFighters(rules *variants.RuleSet, name, text string) (*variants.RuleSet, error) {
	tables, err := configs.TableFiles{Fighters: name}.Read(func(string) ([]byte, error) { return []byte(text), nil })
	if err != nil {
		return nil, err
	}
	return rules.WithTables(tables)
}

func TestFighterFilesOfObjects(t *testing.T) {
	const object = `"hitPoints": 7, "url": "\/x\ud83d\ude00", "breath": null, "resists": ["Cold", "fire"],
	"attacks": [{"Name": "Bite", "needs": 3, "damage": "1d6", "kind": "acid", "from": {"a": [1.5]}}]`
	const yaml = "  hp: 7\n  resists: [cold, fire]\n  attacks:\n    - name: Bite\n      needs: 3\n      damage: 1d6\n      kind: acid\n"
	rules := load(t, blocks)
	for name, text := range map[string]string{
		"list.json":    `[{"name": "Ooze", ` + object + "}]",
		"windows.JSON": "\ufeff[\r\n\t{\"name\":\"Ooze\"," + strings.ReplaceAll(object, "\n", "\r\n") + "}\r\n]\r\n",
		"typed.json":   "// mine\n[{\"name\": \"Ooze\", /* slow */ " + object + ",},\n]",
		"wrapped.json": `{"count": 1, "results": [{"name": "Ooze", ` + object + "}]}",
		"quoted.json":  `[{"name": "Ooze", ` + strings.NewReplacer(": 3,", `: "+3",`, ": 7,", `: "7",`).Replace(object) + "}]",
		"named.json":   `{"Ooze": {` + object + "}}",
		"one.txt":      `{"name": "Ooze", ` + object + "}",
		"list.yaml":    "# mine\n- name: Ooze\n" + yaml,
		"named.yml":    "Ooze:\n" + yaml,
		"both.yaml":    "weapons:\n- name: axe\nfighters:\n- name: Ooze\n" + yaml,
		"several.yaml": "---\n  name: Rat\n  hp: 1\n---\n  name: Ooze\n" + yaml,
		"cells.csv":    "name,hp,resists,attacks\nOoze,7,\"Cold, fire\",\"{name: Bite, needs: 3, damage: 1d6, kind: acid}\"\n",
	} {
		filed, err := withFighters(rules, name, text)
		if err != nil || len(filed.Doubts()) > 0 {
			t.Errorf("%s: %v", name, err)
			continue
		}
		wantExact(t, filed, firstTurn+"a.team=ooze b.team=troll b.attacks.bite.needs=7", metrics{"a.damage_per_duel": 3.5 * 2 / 3, "a.hp_left": 7})
	}
	for _, c := range [][3]string{
		{"x.json", "[\n{\"name\": \"a\"\n\"hp\": 3}]", "x.json:3:1: this is not valid JSON"},
		{"x.json", `[{"name": "a"`, "stops short"},
		{"x.json", `[1, 2]`, `no fighter here has a "name"`},
		{"x.json", `[{"name": "a", "hp": 1, "HP": 2}]`, "given twice"},
		{"x.yaml", "", "the file is empty"},
		{"x.yaml", "- &a {name: a, hp: *a}", "contains itself"},
	} {
		if _, err := withFighters(rules, c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q: %v", c, err)
		}
	}
	filed, _ := withFighters(rules, "x.json", `[{"name": "a", "hp": {"average": 3}}]`)
	if _, err := resolve(t, filed, "a.team=a").Rules(); err == nil || !strings.Contains(err.Error(), "this is a record") {
		t.Errorf("hit points as a record: %v", err)
	}
}

func TestBestiary(t *testing.T) {
	// The troll's bite needs 12 against the knight, and each claw 13. The torch needs 9, and is doubled.
	wantExact(t, load(t, "bestiary"), firstTurn+"a.team=torchbearer a.ac=17 a.hp=30 a.attacks.torch.damage=4",
		metrics{"a.damage_per_duel": 0.6 * 8, "b.damage_per_duel": 0.45*6.5 + 2*0.4*4.5})
}
