package analysis_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"riposte/analysis/labtest"
)

// A smallGame is a duel in which the attacker chooses a move, and the defender a block: in secret, or after
// the die is thrown. A block costs a token, and takes 1 from the damage of one move and all from the other.
type smallGame struct {
	hp, tokens [2]int
	plays      [2]string
	moves      [2]struct{ needs, damage, recoil int }
	habit      int
	isSecret   bool
	rounds     int
}

func drawGame(r *rand.Rand) (g smallGame) {
	for i := range 2 {
		g.hp[i], g.tokens[i] = 1+r.IntN(5), r.IntN(3)
		g.plays[i] = []string{"best", "best", "habit", "random"}[r.IntN(4)]
		g.moves[i].needs, g.moves[i].damage, g.moves[i].recoil = 1+r.IntN(4), 1+r.IntN(3), r.IntN(2)
	}
	g.habit, g.isSecret, g.rounds = r.IntN(2), r.IntN(2) == 0, 1+r.IntN(6)
	return g
}

func (g smallGame) file() string {
	secret, open := `move = choose(me, "move", [0, 1], habit = HABIT)`, `block = choose(foe, "block", blocks)`
	if g.isSecret {
		secret, open = `move, block = choose_at_once(me, "move", [HABIT, 1 - HABIT], foe, "block", blocks)`, "pass"
	}
	return strings.ReplaceAll(fmt.Sprintf(`stat("hp", 1)
stat("tokens", 0)
mark("left", lambda me: me.tokens)
MOVES = [(%d, %d, %d), (%d, %d, %d)]
def act(me, foe):
    blocks = [False, True] if foe.left else [False]
    %s
    needs, damage, recoil = MOVES[move]
    if roll("d4") < needs:
        hurt(me, recoil)
        return
    %s
    if block:
        foe.left -= 1
        damage = 0 if move else damage - 1
    hurt(foe, damage)
`, g.moves[0].needs, g.moves[0].damage, g.moves[0].recoil, g.moves[1].needs, g.moves[1].damage, g.moves[1].recoil, secret, open),
		"HABIT", fmt.Sprint(g.habit))
}

type place struct {
	hp, tokens [2]int
	turn       int
}

// pick gives what a side makes of some scores of a's, the first of which is its habit.
func (g smallGame) pick(side int, scores ...float64) float64 {
	switch {
	case g.plays[side] == "habit":
		return scores[0]
	case g.plays[side] == "random":
		return (scores[0] + scores[len(scores)-1]) / 2
	case side == 0:
		return slices.Max(scores)
	}
	return slices.Min(scores)
}

// score is a's, by plain recursion.
func (g smallGame) score(p place, known map[place]float64) float64 {
	switch score, isKnown := known[p]; {
	case isKnown:
		return score
	case p.hp[0] <= 0:
		return 0
	case p.hp[1] <= 0:
		return 1
	case p.turn == 2*g.rounds:
		return 0.5
	}
	me, foe := p.turn%2, 1-p.turn%2
	var table [2][2]float64 // by move, the habit first, and by block
	var open [2]float64
	for row, move := range [2]int{g.habit, 1 - g.habit} {
		m := g.moves[move]
		missed, hit := p, p
		missed.turn, hit.turn = p.turn+1, p.turn+1
		blocked := hit
		missed.hp[me] -= m.recoil
		hit.hp[foe] -= m.damage
		blocked.hp[foe], blocked.tokens[foe] = p.hp[foe]-(1-move)*(m.damage-1), p.tokens[foe]-1
		if p.tokens[foe] == 0 {
			blocked = hit
		}
		misses := float64(m.needs-1) / 4
		after := func(score float64) float64 { return misses*g.score(missed, known) + (1-misses)*score }
		table[row] = [2]float64{after(g.score(hit, known)), after(g.score(blocked, known))}
		open[row] = g.pick(foe, table[row][:]...)
	}
	// A side that thinks answers the other's fixed chances. Where the moves are open, it is the defender who answers.
	first := g.pick(me, open[:]...)
	second := g.pick(foe, g.pick(me, table[0][0], table[1][0]), g.pick(me, table[0][1], table[1][1]))
	switch {
	case !g.isSecret || g.plays[foe] != "best":
		known[p] = first
	case g.plays[me] != "best" || first == second:
		known[p] = second
	default: // a game of two by two with no saddle
		known[p] = (table[0][0]*table[1][1] - table[0][1]*table[1][0]) / (table[0][0] + table[1][1] - table[0][1] - table[1][0])
		known[p] = max(min(first, second), min(max(first, second), known[p]))
	}
	return known[p]
}

func TestSmallGamesMatchBruteForce(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		g := drawGame(r)
		settings := fmt.Sprintf("fight.initiative=a fight.max_rounds=%d a.hp=%d b.hp=%d a.tokens=%d b.tokens=%d a.play=%s b.play=%s",
			g.rounds, g.hp[0], g.hp[1], g.tokens[0], g.tokens[1], g.plays[0], g.plays[1])
		result := solved(t, g.file(), settings, "a.score", "a.win", "b.win")
		labtest.WantExact(t, result, "a.score", g.score(place{hp: g.hp, tokens: g.tokens}, map[place]float64{}), 1e-8)
		labtest.WantExact(t, result, "a.score", (1+result.Metric("a.win").Value-result.Metric("b.win").Value)/2, 1e-9)
		if t.Failed() {
			t.Fatalf("%s\n%s", settings, g.file())
		}
	}
}
