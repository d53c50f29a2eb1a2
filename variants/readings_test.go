package variants_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"riposte/configs"
)

// Each case is one blow, on a foe that outlasts it.
func TestDiceAreReadAlikeWhereverTheyStand(t *testing.T) {
	for _, c := range []struct {
		top, damage, set string
		mean             float64
	}{
		{`DICE = "1-8"`, `roll(DICE)`, "", 4.5},
		{`stat("blow", "1-6")`, `roll(me.blow)`, "", 3.5},
		{`stat("blow", "1-6")`, `roll(me.blow)`, "a.blow=2-7", 4.5},
		{`weapon("axe", blow = "1-4")`, `roll(me.weapon.blow) + highest(me.weapon.blow)`, "", 6.5},
		{`stat("attacks", "bite 1-8")`, `roll(me.attacks.split()[1])`, "", 4.5},
		{`stat("needs", 7)`, `roll("%dd6>=%d" % (3, me.needs)) + roll("%dd6>=%d" % (3, 1))`, "", 3},
		{`stat("sides", 66)`, `roll("d%d" % me.sides)`, "", 33.5},
		{``, `len(rolls("2d6x"))`, "", 2.4},
		{``, `sum(rolls("2d4xkh1"))`, "", 50.0 / 16},
		{``, `len(rolls("2d4xdl1"))`, "", 8.0/3 - 1},
		{``, `len(rolls("2d6!!"))`, "", 2},
	} {
		text := "stat('hp', 500)\n" + c.top + "\ndef act(me, foe):\n    count('attack')\n    hurt(foe, " + c.damage + ")\n"
		wantBothWays(t, text, firstTurn+c.set, metrics{"a.damage": c.mean})
	}
}

func TestTextIsReadAsTheRulesSpellIt(t *testing.T) {
	rules := load(t, `
stat("hp", 1)
stat("kind", "beast")
def act(me, foe):
    count("attack")
    if foe.kind == "undead":
        hurt(foe, 1)
`)
	wantExact(t, rules, firstTurn+"b.kind=Undead", metrics{"a.win": 1})
	wantExact(t, rules, firstTurn+"b.kind=dragon", metrics{"a.win": 0})
	if _, err := rules.Resolve(settings(t, "b.kind=undaed")); err == nil || !strings.Contains(err.Error(), `look for "undead"`) {
		t.Errorf("undaed gives %v", err)
	}
}

func TestTextIsReadAsATableOfTheRulesSpellsIt(t *testing.T) {
	for _, damage := range []string{"BONUS.get(foe.kind, 0)", "1 if foe.kind in BONUS else 0", "1 if foe.kind in DEAD else 0"} {
		rules := load(t, "stat('hp', 1)\nstat('kind', 'beast')\nBONUS = {'undead': 1}\nDEAD = ['undead']\ndef act(me, foe):\n    hurt(foe, "+damage+")\n")
		wantExact(t, rules, firstTurn+"b.kind=Undead", metrics{"a.win": 1})
	}
}

func TestARowIsNamedAsTheRulesSpellIt(t *testing.T) {
	rules := load(t, "stat('hp', 1)\ndef act(me, foe):\n    if foe.name == 'troll':\n        hurt(foe, 9)\n")
	path := filepath.Join(t.TempDir(), "f.csv")
	if err := os.WriteFile(path, []byte("name,hp\nTroll,9\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	tables, err := configs.TableFiles{Fighters: path}.Load()
	if err == nil {
		rules, err = rules.WithTables(tables)
	}
	if err != nil {
		t.Fatal(err)
	}
	wantExact(t, rules, firstTurn+"b.team=Troll", metrics{"a.win": 1})
}

func TestASideDefaultAgainstAFighterIsRefusedOnlyWhereTheyMeet(t *testing.T) {
	const text = `
stat("hp", 6)
fighter("ogre", hp = 30)
def act(me, foe): pass
`
	rules := load(t, text+`defaults("a.team=ogre b.hp=4")`)
	wantExact(t, rules, firstTurn+"b.team=ogre b.hp=9", metrics{"a.hp_left": 30, "b.hp_left": 9})
	if _, err := resolve(t, rules, "b.team=ogre").Rules(); err == nil || !strings.Contains(err.Error(), "b.ogre.hp=30") {
		t.Errorf("an ogre on side b gives %v", err)
	}
	for hp, want := range map[string]float64{"30": 30, "4": 4} {
		wantExact(t, load(t, text+`defaults("b.team=ogre b.hp=4 b.ogre.hp=`+hp+`")`), firstTurn, metrics{"b.hp_left": want})
	}
	load(t, text+"choose_foe = lambda me: me.foes[0]\ndefaults('a.targeting=rules b.targeting=random')")
}
