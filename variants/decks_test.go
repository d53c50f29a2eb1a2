package variants_test

import (
	"fmt"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/configs"
	"riposte/variants"
)

func deckGame(top, act string) string {
	return "stat('hp', 3)\nstat('aces', 1)\n" + top + "\ndef act(me, foe):\n    count('attack')\n    " + act + "\n"
}

func TestDecksAgainstSumsByHand(t *testing.T) {
	const (
		three = `deck("cards", {"ace": 1, 2: 1, -1: 1})`
		ace   = `count("ace", times = 1 if draw(me, "cards") == "ace" else 0)`
		pair  = `count("ace", times = 1 if [draw(me, "cards") for i in range(2)] == ["ace", "ace"] else 0)`
	)
	for _, c := range []struct {
		top, act, given string
		want            metrics
	}{
		{three, ace, "fight.max_rounds=2", metrics{"a.ace_any": 2. / 3, "b.ace_any": 2. / 3}},
		{three, ace, "fight.max_rounds=3", metrics{"a.ace_any": 1, "a.ace_per_duel": 1}},
		{three, ace, "fight.max_rounds=7", metrics{"a.ace_per_duel": 2 + 1./3}},
		{three, ace + "\n    shuffle(me, 'cards')", "fight.max_rounds=2", metrics{"a.ace_any": 5. / 9}},
		{three, ace, "fight.max_rounds=1 a.cards.-1=0 b.cards.ace=2", metrics{"a.ace": 0.5, "b.ace": 0.5}},
		{three, ace, "fight.max_rounds=2 a.count=2", metrics{"a.ace_any": 8. / 9}},
		{three, pair, "fight.max_rounds=1 both.cards.ace=2", metrics{"a.ace": 1. / 6}},
		{`deck("cards", {"ace": 1, 0: 3}, shared = True)`, ace, "fight.max_rounds=2 a.count=3", metrics{"a.ace_per_duel": 1.5}},
		{`deck("cards", {"ace": 1, 0: 3}, shared = True)`, ace, "fight.max_rounds=1 a.count=2 options.cards.0=1", metrics{"a.ace_any": 1, "b.ace": 0.5}},
		{`deck("cards", lambda me: {"ace": me.aces, 0: 3})`, ace, "fight.max_rounds=1 a.aces=3 b.cards.0=0", metrics{"a.ace": 0.5, "b.ace": 1}},
		{"stat('cards', {'ace': 1, 0: 1})\ndeck('cards', lambda me: me.cards)", ace, "fight.max_rounds=1 a.cards.0=3", metrics{"a.ace": 0.25}},
		// More ways for cards to be out than a machine word could number.
		{`deck("cards", {(i if i < 69 else "ace"): 1 for i in range(70)})`, ace, "fight.max_rounds=1", metrics{"a.ace": 1. / 70}},
	} {
		rules := load(t, deckGame(c.top, c.act))
		q := analysis.Question{Rules: rules, Set: settings(t, "fight.initiative=a "+c.given), Duels: 4000}
		for name := range c.want {
			q.Show = append(q.Show, name)
		}
		for _, q.Method = range []configs.Method{configs.Exact, configs.Sample} {
			r, _ := duel(t, q)
			wantNear(t, r, c.want)
		}
	}
}

// What one matchup listed must not be taken for another's, though they pause at the same draw.
func TestDecksAreListedAfresh(t *testing.T) {
	rules := load(t, deckGame(`deck("cards", {1: 1, 0: 3})`, `count("ace", times = draw(me, "cards") * me.aces)`))
	for aces := range 4 {
		wantExact(t, rules, fmt.Sprint("fight.max_rounds=3 both.aces=", aces), metrics{"a.ace": float64(aces) / 4})
	}
}

// A label takes a draw off the machine's short cut, so the two must keep the cards that are out alike.
func TestEveryCardComesOnce(t *testing.T) {
	t.Parallel()
	for _, size := range []int{5, 52, 78} {
		top := fmt.Sprintf(`deck("cards", {i: 1 for i in range(%d)})`, size)
		act := fmt.Sprintf(`count("different", times = len(set([draw(me, "cards", label = "x") if i %% 7 == 3 else draw(me, "cards") for i in range(%d)])))`, size)
		r, _ := duel(t, analysis.Question{Rules: load(t, deckGame(top, act)), Set: settings(t, "fight.max_rounds=2"), Method: configs.Sample, Duels: 64})
		if got := r.Metric("a.different").Value; got != float64(size) {
			t.Errorf("of %d cards, %v came", size, got)
		}
	}
}

func TestSlipsWithDecks(t *testing.T) {
	for _, c := range [][4]string{
		{`deck("cards", [1, 2])`, `draw(me, "cards")`, "", "must give each card and how many"},
		{`deck("cards", {1: -1})`, `draw(me, "cards")`, "", "it has -1 of the card 1"},
		{`deck("cards", {1: 1})`, `draw(me, "crads")`, "", `Did you mean "cards"?`},
		{`deck("cards", {1: 1})`, `draw("cards")`, "", `draw(me, "luck")`},
		{`deck("cards", {1: 1})`, `draw(me, "cards")`, "a.cards.1=0", "no cards to draw"},
		{`deck("cards", {1: 1})`, `draw(me, "cards")`, "a.cards.1=-1", "at least 0"},
		{`deck("cards", lambda me: {1: me.aces}, shared = True)`, `draw(me, "cards")`, "a.aces=2", "for one fighter but"},
	} {
		rules, err := variants.Parse("test.star", deckGame(c[0], "hurt(foe, "+c[1]+")"))
		if err == nil {
			err = playError(t, rules, c[2])
		}
		if err == nil || !strings.Contains(err.Error(), c[3]) {
			t.Errorf("%q: %v", c, err)
		}
	}
}

func TestCards(t *testing.T) {
	wantExact(t, load(t, "cards"), firstTurn, metrics{"a.damage": (9*3 + 6) / 11., "a.slip": 1. / 11})
}
