package host

import (
	"fmt"
	"strings"
	"testing"

	"riposte/engine"
	"riposte/variants/internal/code"
)

// The marks take turns through values that a careless key would take for one another.
const calculationPrelude = `
stat("hp", 9)
stat("reach", 1)
option("bonus", 1)
weapon("axe", reach = 3)
fighter("ann", reach = 2)
fighter("bob")
mark("left", ())
mark("right", ())
mark("rage", 0)
mark("tide", 0, shared = True)
HANDS = [(), (0,), (1,), (True,), (1.0,), (1, 2), (2, 1), (1, 2, 3), ("1",), ((1, 2),), ((1, 3),), tuple(range(14)), tuple(range(1, 15)), tuple(range(40))]
def enrage(who):
    who.rage += 1
    return 0
def act(me, foe):
    me.left, me.right, me.tide = pick(HANDS), pick(HANDS), roll("d3")
    n, bag, who = roll("d3"), pick([[1], (1,), [2, 1], {1: 2}, [[roll("d4")]], [me], [foe]]), pick([me, foe, me.weapon])
    count("seen", times = hash(str(CALCULATION)) % 1000 + me.rage)
    hurt(foe, roll("d2") - 1)
`

func TestCalculationsMeanWhatStarlarkSays(t *testing.T) {
	t.Parallel()
	for calculation, isLookedUp := range map[string]bool{
		`max(["%r" % (x,) for x in me.left] + ["%r!" % (x,) for x in me.right] + [""])`: true,
		`[(x, n) for x in me.left + foe.left + (0,)][0]`:                                true,
		`[x for x in me.left + (0,)][0]`:                                                true,
		`len([x for x in me.left if x != n]) + 9 * len([x for x in me.left if x == n])`: true,
		`max(["%r" % (bag,) for x in bag])`:                                             true,
		`sum([who.reach for x in me.left])`:                                             true,
		`sum([options.bonus for x in me.left])`:                                         true,
		`[[x] for x in range(n)][0].pop()`:                                              true,
		`sum([1 // (n - 1) for x in me.left if x == 39])`:                               true, // which fails, in the end
		`len([x for x in (1, 2) if x > n])`:                                             false,
		`sum([me.tide for x in me.left])`:                                               false,
		`sum([me.hp_left + fight.round for x in me.left])`:                              false,
		`sum([roll("d2") for x in me.left])`:                                            false,
		`sum([enrage(me) for x in me.left])`:                                            false,
		`len([1 for me.rage in range(n)])`:                                              false,
		`len([sorted([me], enrage) for x in me.left])`:                                  false,
		`len([max([me], key = enrage) for x in me.left])`:                               false,
		`sum([f.rage for f in (me, foe)])`:                                              false,
	} {
		text := strings.Replace(calculationPrelude, "CALCULATION", calculation, 1)
		p, err := compile("test.star", text)
		if err != nil {
			t.Fatal(calculation, err)
		}
		hasRecall := false
		for _, in := range p.code.NewMachine().Instrs {
			hasRecall = hasRecall || in.Op == code.Recall
		}
		if hasRecall != isLookedUp {
			t.Errorf("%s is looked up: %v", calculation, hasRecall)
		}
		for _, bonus := range []string{"1", "2"} { // on one machine, which remembers
			if finished := agrees(t, p, text, "a.team=ann b.team=bob options.bonus="+bonus, 20); finished == strings.Contains(calculation, "//") {
				t.Errorf("%s finished: %v", calculation, finished)
			}
		}
	}
}

func TestWhatIsLookedUpCountsTowardsTheLimit(t *testing.T) {
	t.Parallel()
	// Each turn of the loop is charged for its long body, which is never run.
	body := "1 if x >= 0 else " + strings.Repeat("x * ", 200) + "x"
	text := brawlPrelude + "def big(n): return sum([" + body + " for x in range(n)])\ndef act(me, foe):\n" +
		"    n = 300000 + fight.round // 1000\n    if fight.round != 2: big(n)\n    if fight.round != 1: big(n)\n"
	rules, err := rulesOf(t, text, "a.team=ann b.team=bob fight.max_rounds=3")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := engine.Play(t.Context(), rules, 1, 1, engine.Ask{}, quiet); !strings.Contains(fmt.Sprint(err), "for ever") {
		t.Errorf("got %v", err)
	}
}
