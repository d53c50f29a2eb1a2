package host

import (
	"fmt"
	"strings"
	"testing"

	"riposte/engine"
)

func TestShortCutsChangeNoResultAndNoMistake(t *testing.T) {
	t.Parallel()
	for body, finishes := range map[string]bool{
		// The float's bits are such that the distance from it to 1, in entries, wraps round.
		`hurt(foe, {-3.581137252959602e-103: roll("d2"), 1: 3}[roll("d2") // 3 + 1])`:                             true,
		"hurt(foe, len(me.left[:\n        dict(a = 1)]))":                                                         false,
		"hurt(foe, sum([2147483647, roll('d6'), 2147483647, True]) % 7)":                                          true,
		"me.left = pick([(1, 2), (2, 3)])\n    hurt(foe, len(me.left[:\n        max([x / 2 for x in me.left])]))": false,
	} {
		text := calculationPrelude[:strings.Index(calculationPrelude, "def act")] + "def act(me, foe):\n    " + body + "\n"
		p, err := compile("test.star", text)
		if err != nil {
			t.Fatal(err)
		}
		if agrees(t, p, text, "a.team=ann b.team=bob", 5) != finishes {
			t.Errorf("%s should finish: %v", body, finishes)
		}
	}
}

// Such keys take so long to compare that the machine may refuse them. It must not leave some out.
func TestVastKeysAreNotLost(t *testing.T) {
	t.Parallel()
	for _, copied := range []string{"{} | d", "dict(d, k = 1)", "set([]).union(d)"} {
		text := brawlPrelude + "def act(me, foe):\n    big = tuple(range(30000))\n" +
			"    d = {(big, i): 1 for i in range(60)}\n    fail('kept' if len(" + copied + ") >= 60 else 'lost')\n"
		rules, err := rulesOf(t, text, "a.team=ann b.team=bob")
		if err != nil {
			t.Fatal(err)
		}
		_, err = engine.Play(t.Context(), rules, 1, 1, engine.Ask{}, quiet)
		if said, _, _ := strings.Cut(fmt.Sprint(err), "\n"); !strings.Contains(said, "kept") && !strings.Contains(said, "too large") {
			t.Errorf("%s: %s", copied, said)
		}
	}
}
