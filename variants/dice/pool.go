package dice

import (
	"slices"
	"strconv"
)

// A pool is some like dice and what is done with them.
type pool struct {
	die
	selection
	low, high int // the least and most that one kept die can add
}

func newPool(d die, s selection) *pool {
	p := &pool{die: d, selection: s}
	switch {
	case p.kept() == 0:
	case p.success.given():
		p.low, p.high = 1, -1
		for _, e := range p.endings() {
			p.low, p.high = min(p.low, p.score(e.value)), max(p.high, p.score(e.value))
		}
	default:
		p.low, p.high = d.extremes()
	}
	return p
}

func (p *pool) String() string {
	// A bare test would have two readings in each of these cases.
	isAlwaysAlike := p.low == p.high && p.kept() > 1
	if p.explode.given() || p.success != p.success.inclusive() || isAlwaysAlike {
		return p.spelled("cs")
	}
	return p.spelled("")
}

// isPlain reports that the dice are only thrown and added up.
func (p *pool) isPlain() bool {
	return !p.reroll.given() && !p.explode.given() && !p.atLeast.given() && !p.atMost.given() && !p.keep.given() && !p.success.given()
}

func (p *pool) spelled(testWord string) string {
	return strconv.Itoa(p.count) + p.die.notation() + p.selection.notation(testWord)
}

// Every die can show the same face, so keeping rules out no extreme.
func (p *pool) extremes() (low, high int) { return p.low * p.kept(), p.high * p.kept() }

func (p *pool) unbounded() bool {
	if !p.explode.given() || p.success.given() || p.kept() == 0 {
		return false
	}
	return p.remaining == nil || slices.ContainsFunc(p.remaining, p.explode.holds)
}

func (p *pool) deepened(times int) roll {
	if !p.unbounded() {
		return p
	}
	return newPool(p.deeper(times), p.selection)
}

// deeper is the die with so many times as many throws before its cut-off.
func (d die) deeper(times int) die {
	d.cutOff = times*(d.cutOff+d.highest()) - d.highest()
	return d
}

// bestFirst lists how a die can end, the value that would be kept first coming first.
func (p *pool) bestFirst(d die) []ending {
	ends := d.endings()
	if p.keep.highest() {
		slices.Reverse(ends)
	}
	return ends
}

// ranks is the scores of bestFirst with their chances, and with neighbours of
// equal score merged: which of two such dice is kept makes no difference.
func (p *pool) ranks() []Chance {
	var ranks []Chance
	for _, e := range p.bestFirst(p.die) {
		if score := p.score(e.value); len(ranks) == 0 || ranks[len(ranks)-1].Value != score {
			ranks = append(ranks, Chance{Value: score})
		}
		chance, _ := e.chance.Float64()
		ranks[len(ranks)-1].P += chance
	}
	return ranks
}
