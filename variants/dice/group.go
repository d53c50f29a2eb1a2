package dice

import (
	"math/big"
	"slices"
	"strings"
)

// A group is some unlike rolls, such as {1d8!,1d6!}kh1, whose totals are kept
// and counted as a pool's dice are.
type group struct {
	members []*Dice
	selection
	low, high int
}

// newGroup finds the extremes of a sum. Those of a count are loose until tighten.
func newGroup(members []*Dice, s selection) *group {
	g := &group{members: members, selection: s}
	if s.success.given() {
		least, most := g.scoreRange()
		g.low, g.high = least*s.kept(), most*s.kept()
	} else {
		var lows, highs []int
		for _, m := range members {
			lows, highs = append(lows, m.min), append(highs, m.max)
		}
		g.low, g.high = s.total(lows), s.total(highs)
	}
	return g
}

// tighten finds which counts are possible. That takes the odds, so it waits
// until their work is known to be within the limit.
func (g *group) tighten() {
	if !g.success.given() {
		return
	}
	g.low, g.high = g.spread().possible(g.low)
}

func (g *group) String() string {
	var members []string
	for _, m := range g.members {
		members = append(members, m.String())
	}
	return "{" + strings.Join(members, ",") + "}" + g.notation("cs")
}

func (g *group) extremes() (low, high int) { return g.low, g.high }

func (g *group) unbounded() bool {
	exploding := 0
	for _, m := range g.members {
		if m.Explodes() {
			exploding++
		}
	}
	if g.success.given() || g.kept() == 0 {
		return false
	}
	return exploding > 0 && (g.keep.highest() || exploding > g.count-g.kept())
}

func (g *group) deepened(times int) roll {
	members := make([]*Dice, len(g.members))
	for i, m := range g.members {
		members[i] = new(Dice)
		for _, t := range m.terms {
			if t.roll != nil {
				t.roll = t.roll.deepened(times)
			}
			members[i].add(t)
		}
	}
	return newGroup(members, g.selection)
}

// scoreRange bounds what one kept member can add.
func (g *group) scoreRange() (low, high int) {
	switch {
	case g.failure.given():
		return -1, 1
	case g.success.given():
		return 0, 1
	}
	return g.valueRange()
}

func (g *group) valueRange() (low, high int) {
	low, high = g.members[0].min, g.members[0].max
	for _, m := range g.members {
		low, high = min(low, m.min), max(high, m.max)
	}
	return low, high
}

func (g *group) isPlainSum() bool { return g.kept() == g.count && !g.success.given() }

// A split divides one member's chances round some total.
type split struct {
	better       spread // by score, from the least
	equal, worse float64
}

// spread goes through each total that the worst kept member can have.
func (g *group) spread() spread {
	least, most := g.scoreRange()
	kept := g.kept()
	if kept == 0 {
		return spread{1}
	} else if g.isPlainSum() {
		sum := spread{1}
		for _, m := range g.members {
			next := make(spread, m.max-m.min+1)
			for _, c := range m.Odds() {
				next[c.Value-m.min] = c.P
			}
			sum = sum.plus(next)
		}
		return sum
	}
	sums := make(spread, kept*(most-least)+1)
	var totals []int
	for _, m := range g.members {
		for _, c := range m.Odds() {
			totals = append(totals, c.Value)
		}
	}
	slices.Sort(totals)
	splits := make([]split, g.count)
	for i := range splits {
		splits[i].better = make(spread, most-least+1)
	}
	for _, worst := range slices.Compact(totals) {
		for i, m := range g.members {
			s := &splits[i]
			clear(s.better)
			s.equal, s.worse = 0, 0
			for _, c := range m.Odds() {
				switch {
				case c.Value == worst:
					s.equal = c.P
				case (c.Value > worst) == g.keep.highest():
					s.better[g.score(c.Value)-least] += c.P
				default:
					s.worse += c.P
				}
			}
		}
		for better, s := range betterSums(splits, kept) {
			sums[(kept-better)*(g.score(worst)-least):].add(s, 1)
		}
	}
	return sums[g.low-kept*least : g.high-kept*least+1]
}

// betterSums returns, for each number of members below kept, the chance of each
// sum when just so many are better and enough others are equal to make up the rest.
func betterSums(splits []split, kept int) []spread {
	top := len(splits[0].better) - 1
	blank := func() [][]spread { // by how many are better, then how many no worse, up to kept
		states := make([][]spread, kept)
		for better := range states {
			states[better] = make([]spread, kept+1)
			for noWorse := better; noWorse <= kept; noWorse++ {
				states[better][noWorse] = make(spread, better*top+1)
			}
		}
		return states
	}
	states := blank()
	states[0][0][0] = 1
	for _, s := range splits {
		next := blank()
		for better := range states {
			for noWorse := better; noWorse <= kept; noWorse++ {
				from, more := states[better][noWorse], min(noWorse+1, kept)
				next[better][noWorse].add(from, s.worse)
				next[better][more].add(from, s.equal)
				if better+1 < kept {
					next[better+1][more].add(from.plus(s.better), 1)
				}
			}
		}
		states = next
	}
	sums := make([]spread, kept)
	for better := range sums {
		sums[better] = states[better][kept]
	}
	return sums
}

func (g *group) mean() *big.Float { return meanOfOdds(g) }
