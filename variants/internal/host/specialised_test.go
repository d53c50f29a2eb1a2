package host

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"riposte/engine"
	"riposte/variants/internal/specialise"
	"riposte/variants/internal/vm"
)

// So that a few fights use both kinds of copy, and trees.
func init() { specialise.PlaysBeforePairing, vm.PlaysBeforePlanting = 3, 2 }

// These files lean on what specialising changes: they branch and loop on stats, and
// set few marks, by many routes, so that some are steady for some fighters.
var partyForms = map[byte][]string{
	'i': {"0", "1", "2", "i", "j", "me.skill", "me.blows", "me.rage", "me.spells", "me.guard", "foe.rage", "foe.guard", "foe.spells", "options.bonus", "me.weapon.reach", "me.number", "|",
		`roll("d3")`, "roll(me.weapon.damage)", `roll("%dd2" % (1 + me.blows))`, "($i + $i)", "($i - $i)", "($i * $i)", "($i // 2)", "($i % 3)", "(-$i)", "min($i, $i)", "max(0, $i)", "floor($i / 2)",
		"REACH[me.weapon.name]", "REACH.get(me.name, 3)", "len(me.name)", "($i if $b else $i)", "($i or $i)", "skill_of(me)", "skill_of(foe)", "$p.hp_left", "len(me.foes)", "(me.skill * 1000000 * 1000000 % 7)",
		"len($l)", "($l + [0])[0]", "sum($l)", "max($l + [$i])", `{"x": $i, "y": foe.skill}[me.traits.split(":")[0][0]]`, `int(foe.traits.split(":")[1])`, "me.tide", "fight.round",
		"len([f for f in me.team if not f.standing and f.rage < 2])", "sum([f.skill for f in me.foes])", "len(me.allies)", "len(foe.allies)", "len($p.cards)", "abs($i)", `roll({$i: 2, 9: 1})`, "pick(range(1, 3))",
		"max([abs(p - q) for p, q in zip(me.cards, foe.cards)] + [0])", "sum([n * options.bonus + i for n in $l if n != j])", "[n + me.rage for n in LEVELS if n >= min(i, 5)][0]"},
	'l': {"bag", "bag", "other", "[1, 2]", "[me.skill]", "|", "[$i, $i]", `[len(w) for w in foe.traits.split(":")]`, "list(me.cards)", "$l[1:]", "sorted($l)", "($l + $l)", "($l if $b else $l)", "[n + 1 for n in $l]", "list(LEVELS)"},
	'b': {"me.brave", "me.rage", "me.spells", "me.guard", "foe.standing", "True", "|", "($i < $i)", "($i >= $i)", "($i == $i)", "($i != $i)", "(me.speed > $i)", "(not $b)", "($b and $b)", "($b or $b)",
		`(me.name == "ann")`, `(me.weapon.name in ("bow", "sling"))`, "beats($i, $i)", "(me.skill in LEVELS)", `me.name.startswith("b")`, `(roll("d2") == 1)`, `(str(me) < str(foe))`,
		"($i in $l)", "($l == $l)", `("y" in $p.traits)`, `($i == "fumble")`, "(me.cards == foe.cards)", "($i != None)"},
	'p': {"me", "me", "foe", "foe", "|", "pick(me.team)", "foe.team[-1]", "(me if $b else foe)"},
}

var (
	partyStatements = []string{"i = $i", "j += $i", "j = $i", `count("seen", times = abs(i + 3 * j + $i) % 5)`, `count("seen", times = abs($i) % 5)`, `count("attack")`, "hurt(foe, abs($i) % 3)", "heal($p, 1)", "print($i)",
		"bag = $l", "other = $l", "other = bag", "bag.append($i)", "other += [$i]", "if bag: bag[0] = $i", "grow($l)", "i, j = pair($i)", "j, i = (i, j) if $b else pair(j)", `count("bag", times = abs(sum(bag) + 2 * len(other)))`,
		`print("%d and %s" % ($i, $l))`, "idle = [f for f in me.team if f.rage < 1 and not f.standing]", "for f in me.foes: i = f.guard"}
	partyChanges = []string{"me.rage = max(0, me.rage - 1)", "me.rage = me.rage", "$p.rage = 2", "foe.guard = $i % 2", "me.guard = 0", "if me.spells > 0: me.spells -= 1", "if me.brave: foe.spells = 1",
		"enrage($p)", "enrage_later($p, 2)", "[enrage][0]($p)", "min(me.team, key = enrage)", "sorted([foe], enrage)", "max(*[[me]], **{'key': enrage})", "min(foe.team, key = lambda p: enrage(p))", "i = 6 // (me.skill - 5)",
		"me.tide += 1", "$p.cards = tuple($l[:3])", "me.cards = me.cards[1:] + ($i % 2,)", "for f in me.team: f.guard = 1", "for f in me.foes: f.spells = 0.5 if f.rage == 2 else 1", "i, j = $l"}
	partyChoices = []string{"pick(me.foes)", "me.foes[0]", "me.foes[-1]", "min(me.foes, key = lambda f: f.hp_left)", "max(me.foes, key = lambda f: f.hp_left)", "min(me.foes, key = lambda f: f.rage)", "pick(me.foes[:2])"}
)

const partyPrelude = `
stat("hp", 5)
stat("skill", 2)
stat("blows", 1)
stat("speed", 1.5)
stat("brave", False)
stat("traits", "x:1")
option("bonus", 1)
weapon("axe", damage = "d3", reach = 1)
weapon("bow", damage = "2d2", reach = 4)
fighter("ann", skill = 5, brave = True, hp = 7)
fighter("bob", weapon = "bow", blows = 2, speed = -0.5, traits = "yy:3:z")
fighter("cat", skill = 0, blows = 0)
mark("rage", 0)
mark("guard", lambda me: me.skill % 2)
mark("spells", lambda me: me.skill // 3)
mark("cards", (1, 2))
mark("tide", 0, shared = True)
REACH = {"axe": 0, "bow": 2, "cat": 1}
LEVELS = [0, 5]
def skill_of(who): return who.skill
def grow(items):
    if len(items) < 3: items.append(1)
def pair(n):
    if n > 1:
        return n, 1
    return [0, n]
def beats(x, y):
    if x == y:
        return False
    return x > y
def enrage(who):
    who.rage = 1
    return 0
def enrage_later(who, n):
    return enrage(who) if n == 0 else enrage_later(who, n - 1)
`

func (a *author) partyBlock(indent, length int) {
	for range length {
		switch n := a.IntN(14); {
		case n < 4 && indent < 4:
			a.line(indent, "if $b:")
			if a.partyBlock(indent+1, 2); n < 2 {
				a.line(indent, "else:")
				a.partyBlock(indent+1, 1)
			}
		case n < 6 && indent < 4:
			a.line(indent, a.one("for i in range(me.blows):", "for j in range(1, me.blows + 1):", "for i in range($i % 3):", "for j in (1, $i):", "for i in $l:", `while $b and roll("d2") == 1:`))
			a.partyBlock(indent+1, 2)
			a.line(indent+1, a.one("pass", "break", "if $b: continue", "if $b: break", "if $b: return 1"))
		case n == 6:
			a.line(indent, a.one(partyChanges...))
		default:
			a.line(indent, a.one(partyStatements...))
		}
	}
}

func randomParty(seed uint64) (text string, matchups []string) {
	a := &author{Rand: rand.New(rand.NewPCG(seed, 8)), forms: partyForms}
	a.text.WriteString(partyPrelude)
	a.line(0, a.one("def act(me, foe):", "def act(me, foe):", "def exchange(me, foe):"))
	a.line(1, "i, j, bag, other = 0, 1, [1, 2], [1, 2]")
	a.partyBlock(1, 3)
	a.line(1, `count("state", times = me.rage + 3 * me.guard + int(7 * me.spells) + len(bag) + 5 * len(other))`)
	a.line(1, `hurt(foe, roll("d2"))`)
	for _, hook := range []string{"start_turn", "end_turn", "fallen_turn", "end_round", "initiative"} {
		if a.IntN(3) == 0 {
			a.line(0, "def "+hook+"(me):")
			a.line(1, a.one("if not me.rage: return 2", "if not me.brave: return 2", "pass"))
			a.line(1, "i, j, foe, bag, other = 0, 1, (me.foes + [me])[0], [], [3]")
			a.partyBlock(1, 1)
			a.line(1, a.one("return $i", "return $i / 3"))
		}
	}
	if a.IntN(2) == 0 {
		a.line(0, "def choose_foe(me):")
		a.line(1, "if "+a.one("me.brave", "me.rage", "me.blows")+": return "+a.one(partyChoices...))
		a.line(1, "return "+a.one(partyChoices...))
	}
	for range 3 {
		matchups = append(matchups, fmt.Sprintf("a.team=%s b.team=%s options.bonus=%s fight.turns=%s fight.initiative=%s fight.max_rounds=5", a.one("ann", "ann+bob", "2xcat+bob"), a.one("ann", "3xbob", "cat+ann+cat"),
			a.one("1", "0"), a.one("sides", "fighters"), a.one("once", "each_round", "each_round", "at_once")))
	}
	return a.text.String(), matchups
}

// agrees plays a matchup compiled and interpreted, and reports whether it came to an end.
func agrees(t *testing.T, p *Program, text, settings string, duels int64) (finished bool) {
	t.Helper()
	rules, err := matchupOf(t, p, settings)
	if err != nil {
		t.Fatal(err)
	}
	want, wantErr := engine.Play(t.Context(), interpretedRules{rules, text}, 1, duels, engine.Ask{}, quiet)
	got, gotErr := engine.Play(t.Context(), rules, 1, duels, engine.Ask{}, quiet)
	if fmt.Sprint(gotErr) != fmt.Sprint(wantErr) || !maps.EqualFunc(got, want, slices.Equal) {
		t.Errorf("with %s:\ncompiled: %v\ninterpreted: %v\n%s", settings, gotErr, wantErr, text[:min(len(text), 5000)])
	}
	return wantErr == nil
}

// One machine plays each file's matchups in turn, so it must also tell which of its copies still hold.
func TestSpecialisedHooksMeanWhatStarlarkSays(t *testing.T) {
	t.Parallel()
	var finished uint64
	files := filesToTry()
	for seed := range files {
		text, matchups := randomParty(seed)
		p, err := compile("test.star", text)
		if err != nil {
			continue // it cannot be read
		}
		for _, settings := range matchups {
			if agrees(t, p, text, settings, 4) {
				finished++
			}
		}
	}
	if t.Logf("%d matchups finished alike", finished); finished < 3*files/2 {
		t.Error("too few files were of use")
	}
}

func TestLoopsThatSpecialisingEmpties(t *testing.T) {
	t.Parallel()
	for _, body := range []string{"break", "continue", "pass", "if me.skill: break", "if not me.skill: break", "if i: continue\n        me.rage = 0"} {
		text := partyPrelude + "def act(me, foe):\n    i = 7\n    for i in range(me.blows):\n        " + body + "\n    hurt(foe, i + 1)\n"
		p, err := Compile("test.star", text)
		if err != nil {
			t.Fatal(err)
		}
		if !agrees(t, p, text, "a.team=ann+bob b.team=cat+bob", 1) {
			t.Error("the fight failed")
		}
	}
}

// A mark that only roll(function) changes must not be taken as steady.
func TestARolledFunctionSetsAMark(t *testing.T) {
	t.Parallel()
	for _, call := range []string{
		"roll(enrage, me)", `roll(anger, foe, label = "x")`, `roll(anger, label = "x", who = me)`,
		"roll(lambda: anger(me))", `roll(pick(["d2", lambda: enrage(foe)]))`, "roll(*[anger, me])",
	} {
		text := partyPrelude + "def anger(who): enrage(who)\ndef act(me, foe):\n    " + call + "\n    hurt(foe, 1 + me.rage)\n"
		p, err := compile("test.star", text)
		if err != nil {
			t.Fatal(err)
		}
		if !agrees(t, p, text, "a.team=ann b.team=bob", 20) {
			t.Errorf("%s failed", call)
		}
	}
}

// Many fighters share one copy of long hooks. A few, with many numbers, use up the registers for constants.
func TestSpecialisingPastItsLimits(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	text.WriteString("stat('hp', 30)\nstat('skill', 1)\nstat('bonus', 2)\nmark('rage', lambda me: me.skill % 2)\n")
	var names []string
	for i := range 80 {
		names = append(names, fmt.Sprint("f", i))
		fmt.Fprintf(&text, "fighter('f%d', skill = %d)\n", i, 1000*i+i)
	}
	text.WriteString("def act(me, foe):\n    n = roll('d6') + me.rage\n    if me.skill == 3003: me.rage = 5\n")
	for i := range 500 {
		fmt.Fprintf(&text, "    n = (n + (me.skill + %d)) %% 11\n", i)
	}
	text.WriteString("    hurt(foe, n + me.bonus)\n")
	p, err := Compile("test.star", text.String())
	if err != nil {
		t.Fatal(err)
	}
	for _, ends := range [][2]int{{0, 80}, {0, 20}, {20, 40}, {40, 60}, {60, 80}, {0, 20}} {
		cast := names[ends[0]:ends[1]]
		if !agrees(t, p, text.String(), "a.team="+strings.Join(cast[:10], "+")+" b.team="+strings.Join(cast[10:], "+"), 2) {
			t.Error("the fight failed")
		}
	}
}
