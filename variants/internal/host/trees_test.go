package host

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"riposte/engine"
)

// These files are mostly dice, rows of tests and small marks, which is what trees, switches and the
// scheduler's shortcuts take. Now and then they do what none of those can hold.
var brawlForms = map[byte][]string{
	'd': {`roll("d4")`, `roll("d6")`, `roll("2d3")`, `roll("3d4kl2")`, `roll("d3-2")`, "roll(me.damage)", `roll("2d2*2")`, "pick((0, 2, 5))", `roll({1: 2, 4: 1})`},
	'n': {"-1", "0", "1", "2", "3", "4", "me.skill", "foe.skill"},
	'i': {"x", "x", "y", "$n", "$d", "me.daze", "foe.daze", "me.tide", "|", "($i + $n)", "($n + $i)", "($i - $n)", "($i - $i)", "max(0, $i)", "min($i, $i)", "($i // 2)",
		"floor($i / 2)", "round($i * 1.5)", "(-$i)", "abs($i)", "($i if $b else $i)", "STEPS[$i % 3]", "foe.hp_left", "(x * 1000000 * 1000000 % 5)", `GUARDS.get($i, 1)`, `foe.hp_at("head")`},
	'b': {"x < $n", "x <= $n", "$n < x", "x == $n", "x != $n", "x + $n >= $n", "x - $n > $n", "y > $n", "foe.standing", "me.daze", "me.guard", "foe.guard == None", "|",
		"$i < $i", "($b or $b)", "($b and $b)", "not $b", "x / 2 < 1.5", `me.stance == "low"`, "x in (1, 3)"},
}

var (
	brawlStatements = []string{"x = $d", "x = $i", "y = $i", "y += $d", "x, y = y, x", "hurt(foe, $i)", "hurt(foe, $d)", `count("attack")`, `count("hit")`, `count("hit", foe)`,
		`count("seen", times = abs($i))`, "foe.daze = 2", "me.daze = min(3, me.daze + 1)", "me.guard = $b", "foe.guard = None", "me.tide = (me.tide + 1) % 3"}
	brawlRarities = []string{"hurt(me, 1)", "heal(me, 2)", `hurt(foe, $i, at = "head")`, `count("attack", foe)`, `me.stance = "high" if $b else "low"`, "me.daze += 5", "hurt(foe, 300)",
		"x = x / 2", "x = 6 // x", `count(["hit", "seen"][x % 2])`, "me, foe = foe, me", "leave(foe)", "for i in range($d): y += 1",
		`y = max(x, 2, key = JUDGES[me.skill // 3])`}
	brawlHooks = []string{"me.daze = max(0, me.daze - 1)", "me.guard = False", "me.daze, me.guard = 1, True", "if me.daze: hurt(me, 1)", "if me.guard and me.daze: me.daze = 0", "if me.tide: me.guard = True"}
)

const brawlPrelude = `
stat("hp", 9)
stat("skill", 1)
stat("damage", "d4")
plan("go", ["go"])
location("head", hp = 6)
fighter("ann", skill = 3, damage = "2d2", plan = "go+go")
fighter("bob", hp = 5)
fighter("cat", hp = 5)
mark("daze", lambda me: me.skill // 3)
mark("guard", False)
mark("stance", "low")
mark("tide", 0, shared = True)
STEPS = (0, 1, 4)
GUARDS = {0: 2, 3: 0}
JUDGES = [lambda n: n * (fight.round % 2), lambda n: n + roll("d6")]
`

func (a *author) brawlBlock(indent, length int) {
	for range length {
		switch n := a.IntN(20); {
		case n < 6 && indent < 3:
			a.line(indent, "if $b:")
			a.brawlBlock(indent+1, 1+a.IntN(2))
			if n < 2 {
				a.line(indent+1, "return")
			} else if n < 4 {
				a.line(indent, "elif $b:")
				a.brawlBlock(indent+1, 1)
			}
		case n == 6:
			a.line(indent, a.one(brawlRarities...))
		default:
			a.line(indent, a.one(brawlStatements...))
		}
	}
}

func randomBrawl(seed uint64) (text string, matchups []string) {
	a := &author{Rand: rand.New(rand.NewPCG(seed, 9)), forms: brawlForms}
	a.text.WriteString(brawlPrelude)
	a.line(0, "def act(me, foe):")
	a.line(1, "x, y = $d, 0")
	a.brawlBlock(1, 5)
	a.line(1, "hurt(foe, 1 + abs(x + y) % 3)")
	for _, hook := range []string{"start_round", "start_turn", "end_turn", "end_round"} {
		if a.IntN(3) == 0 {
			a.line(0, "def "+hook+"(me):")
			a.line(1, a.one(brawlHooks...))
		}
	}
	a.line(0, "def initiative(me):")
	a.line(1, "return "+a.one(`roll("d4")`, `roll("d6") + me.skill`, `roll("d6") - 3`, `me.skill + roll("d2")`, `roll("d4") + me.daze / 4`, `roll("2d2")`))
	for range 2 {
		matchups = append(matchups, fmt.Sprintf("a.team=%s b.team=%s both.targeting=%s fight.turns=%s fight.initiative=%s fight.max_rounds=6",
			a.one("ann", "ann+bob", "bob+cat"), a.one("ann", "2xbob", "cat+bob"), a.one("first", "random", "weakest"),
			a.one("sides", "fighters", "fighters", "alternate"), a.one("once", "each_round", "simultaneous")))
	}
	return a.text.String(), matchups
}

// One machine plays each matchup twice, so the second finds the trees that the first has grown.
func TestTreesMeanWhatStarlarkSays(t *testing.T) {
	t.Parallel()
	hits := engine.Watch{Name: "hit", Of: []engine.Measure{{Kind: engine.Counted, Name: "hit"}}}
	files, finished := filesToTry()/4, uint64(0)
	for seed := range files {
		text, matchups := randomBrawl(seed)
		p, err := compile("test.star", text)
		for i := 0; err == nil && i < len(matchups); i++ {
			rules, err := matchupOf(t, p, matchups[i])
			if err != nil {
				t.Fatal(err)
			}
			for _, ask := range []engine.Ask{{}, {Watches: []engine.Watch{hits}, Timeline: true}} {
				want, wantErr := engine.Play(t.Context(), interpretedRules{rules, text}, seed, 15, ask, quiet)
				got, gotErr := engine.Play(t.Context(), rules, seed, 15, ask, quiet)
				if fmt.Sprint(gotErr) != fmt.Sprint(wantErr) || !maps.EqualFunc(got, want, slices.Equal) {
					t.Fatalf("with %s:\ncompiled: %v\ninterpreted: %v\n%s", matchups[i], gotErr, wantErr, text)
				} else if wantErr == nil {
					finished++
				}
			}
		}
	}
	if t.Logf("%d matchups of %d files finished alike", finished, files); finished < 2*files {
		t.Error("too few files were of use")
	}
}

func TestAResetThatNeverEndsIsStillAMistake(t *testing.T) {
	t.Parallel()
	text := brawlPrelude + "def act(me, foe): me.daze = 1\ndef end_turn(me):\n    while me.hp > 2: me.daze = 0\n"
	rules, err := rulesOf(t, text, "a.team=ann b.team=bob")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := engine.Play(t.Context(), rules, 1, 1, engine.Ask{}, quiet); !strings.Contains(fmt.Sprint(err), "for ever") {
		t.Errorf("got %v", err)
	}
}
