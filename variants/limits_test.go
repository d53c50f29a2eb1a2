package variants_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/configs"
	"riposte/engine"
	"riposte/variants"
)

// nearlySpent burns three quarters of a run's fuel in a moment, so that a slow loop after it meets the limit sooner.
// testdata/mistakes/endless-loop.star goes the whole way.
const nearlySpent = "text = 'a' * 900000\nfor i in range(170): found = 'b' in text\n"

// Each would take all of the memory, the stack or the day. The line marked #! is to be blamed.
var greedy = map[string]string{
	"a list doubled":            "x = [1]\nfor i in range(99):\n    x = x + x #!",
	"a list extended":           "x = [1]\nfor i in range(99):\n    x.extend(x) #!",
	"a list added to":           "x = [1]\nfor i in range(99):\n    x += x #!",
	"a list repeated":           "x = [0] * 1000000000 #!",
	"many lists":                "x = [[0] * 900000 for i in range(9000)] #!",
	"a number squared":          "x = 3\nfor i in range(99):\n    x = x * x #!",
	"a number doubled":          "x = 3\nfor i in range(900000): x *= 2 #!",
	"a number read":             "x = int('9' * 9000000) #!",
	"text doubled":              "x = 'ab'\nfor i in range(99):\n    x += x #!",
	"text repeated":             "x = 'ab' * 500000000 #!",
	"text joined":               "x = ('a' * 900000).join(['b'] * 900000) #!",
	"text replaced":             "x = ('a' * 900000).replace('a', 'b' * 900000) #!",
	"text formatted":            "x = ('{0}' * 900000).format('b' * 900000) #!",
	"text formatted by name":    "x = ('%(a)s' * 900000) % {'a': 'b' * 900000} #!",
	"text split":                "x = ('a ' * 20000000).split() #!",
	"many texts":                "x = [str(i) + str(j) for i in range(9000) for j in range(9000)] #!",
	"a tree printed":            "x = (1,)\nfor i in range(99): x = (x, x)\ny = str(x) #!",
	"a tree as a key":           "x = (1,)\nfor i in range(99): x = (x, x)\ny = {x: 1} #!",
	"trees compared":            "x, y = [0], [0]\nfor i in range(9): x, y = [x] * 999, [y] * 999\nz = x == y #!",
	"a deep list printed":       "x = []\nfor i in range(200000): x = [x]\ny = str(x) #!",
	"a table filled":            "x = {(i, j): 1 for i in range(9000) for j in range(9000)} #!",
	"ranges zipped":             "x = zip(*[range(900000)] * 900) #!",
	"lists summed":              "x = sum([[0] * 9] * 300000, []) #!",
	"a long sum, for ever":      nearlySpent + "while sum(range(900000)) > 0: pass #!",
	"a long sort, for ever":     nearlySpent + "x = [-i for i in range(900000)]\nwhile sorted(x, key = abs): pass #!",
	"a long search, for ever":   "x = 'a' * 9000000\nwhile 'b' not in x: pass #!",
	"vast dice, for ever":       nearlySpent + "while roll('100d100') > 0: pass #!",
	"new dice, for ever":        nearlySpent + "n = 0\nwhile highest('100d100+%d' % n): n += 1 #!",
	"a key that calls its sort": "def f(n): return (max or min)([n], key = f) #!\nf(1)",
}

func TestAFileCannotTakeTheMachine(t *testing.T) {
	t.Parallel()
	for name, lines := range greedy {
		if testing.Short() && (strings.Contains(name, "for ever") || strings.Contains(name, "many") || strings.Contains(name, "filled")) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text := acting("", lines)
			rules, err := variants.Parse("my.star", text)
			if err == nil {
				_, err = analysis.NewLab(1, nil).Duel(t.Context(), analysis.Ask(analysis.Question{Rules: rules, Method: configs.Sample, Duels: 10}))
			}
			wantBlamed(t, text, err)
		})
	}
	const top = "stat('hp', 1)\ndef grow(x):\n    for i in range(99): x += x #!\ngrow('text')\ndef act(me, foe): pass"
	_, err := variants.Parse("my.star", top)
	wantBlamed(t, top, err)
}

func TestALogCannotTakeTheMachine(t *testing.T) {
	for _, text := range []string{
		acting("", "for i in range(20): print('x' * 1000000) #!"),
		acting("def end_turn(me): pass", "for i in range(900000): count('x') #!"),
	} {
		rules, err := resolve(t, load(t, text), "").Rules()
		if err == nil {
			_, err = engine.Tell(t.Context(), rules, 1)
		}
		wantBlamed(t, text, err)
	}
}

func TestAVastFunctionIsRefused(t *testing.T) {
	var body strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&body, "v%d = roll('d2') + roll('d2') + roll('d2')\n", i)
	}
	text := "stat('hp', 1)\ndef act(me, foe): #!\n " + strings.ReplaceAll(body.String(), "\n", "\n ") + "pass"
	_, err := variants.Parse("my.star", text)
	wantBlamed(t, text, err)
}

func wantBlamed(t *testing.T, text string, err error) {
	t.Helper()
	before, _, _ := strings.Cut(text, "#!")
	e, isPlaced := errors.AsType[*configs.Error](err)
	if want := strings.Count(before, "\n") + 1; !isPlaced || e.Line != want {
		t.Errorf("want an error on line %d, got: %.300v", want, err)
	} else if !strings.Contains(e.Message, "too large") && !strings.Contains(e.Message, "for ever") && !strings.Contains(e.Message, "digits") {
		t.Errorf("the error does not name a limit: %.300v", err)
	}
}

func TestWhatIsOnlyLargeRuns(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ top, body string }{
		"a loop of 100,000 turns": {"", "total = 0\nfor i in range(100000):\n    total += max(i % 3, len(str(i % 7)))\nhurt(foe, total - 133333 + 7)"},
		"garbage":                 {"", "x = []\nfor i in range(6000): x = x + [i]\nhurt(foe, len(x) - 6000 + 7)"},
		"a large table":           {"T = {i: i + 7 for i in range(100000)}", "hurt(foe, T[0])"},
		// Starlark's own Freeze overflows the stack on this.
		"a function that holds itself": {"def make():\n    def again(n): return again(n - 1) if n else 7\n    return again\nKEPT = make()", "hurt(foe, KEPT(3))"},
		"a list that holds itself":     {"L = [7]\nL.append(L)", "hurt(foe, L[1][1][0] + len(str(L)) - len('[7, [...]]'))"},
		"a vast tree, left alone":      {"def tree():\n    x = (7,)\n    for i in range(99): x = (x, x)\n    return x\nT = tree()", "x = T\nwhile len(x) > 1: x = x[1]\nhurt(foe, x[0])"},
	} {
		t.Run(name, func(t *testing.T) { wantExact(t, load(t, acting(c.top, c.body)), firstTurn, metrics{"a.damage": 7}) })
	}
}

func TestDeepBracketsAreRefused(t *testing.T) {
	t.Parallel()
	for _, line := range []string{"x = " + strings.Repeat("(", 300_000) + "1" + strings.Repeat(")", 300_000), "x = 1" + strings.Repeat("+1", 400_000), "x = " + strings.Repeat("-", 900_000) + "1"} {
		if _, err := variants.Parse("my.star", acting(line, "pass")); err == nil || !strings.HasPrefix(err.Error(), "my.star:2:") {
			t.Errorf("%.20s...: got %.200v", line, err)
		}
	}
}
