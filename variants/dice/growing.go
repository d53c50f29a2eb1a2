package dice

import (
	"math/big"
	"math/rand/v2"
	"slices"
)

// A growingPool is a pool in which each explosion adds a die, and whose dice
// are then kept or counted, as in 4d6xkh3. Its extremes are loose until tighten.
type growingPool struct {
	pool
	least, most int // of the total
	explosions  int // that one die may have in a row
}

func newGrowingPool(d die, s selection) *growingPool {
	g := &growingPool{pool: pool{die: d, selection: s}, explosions: d.mostExplosions()}
	g.least, g.most = g.sumRange()
	return g
}

// mostExplosions is how many dice in a row one die may add.
func (d *die) mostExplosions() int {
	if d.explodesBy != separately {
		return 0
	}
	return d.cutOff / slices.Max(d.facesWhere(d.explode, true))
}

func (p *pool) mostDice() int { return p.count * (1 + p.mostExplosions()) }

// sumRange bounds every sum that the odds pass through on their way.
func (g *growingPool) sumRange() (low, high int) {
	for side := range g.sides {
		score := g.score(g.face(side))
		low, high = min(low, score), max(high, score)
	}
	dice := g.mostDice()
	if !g.keep.drops() {
		dice = g.keep.of(dice)
	}
	return low * dice, high * dice
}

func (g *growingPool) tighten() { g.least, g.most = g.spread().possible(g.least) }

func (g *growingPool) extremes() (low, high int) { return g.least, g.most }

func (g *growingPool) unbounded() bool {
	scores := func(face int) bool { return g.score(face) > 0 }
	starts := g.remaining == nil || slices.ContainsFunc(g.remaining, g.explode.holds)
	return g.count > 0 && starts && g.keep.drops() && slices.ContainsFunc(g.facesWhere(g.explode, true), scores)
}

func (g *growingPool) deepened(times int) roll { return newGrowingPool(g.deeper(times), g.selection) }

func (g *growingPool) mean() *big.Float { return meanOfOdds(g) }

// work counts the deeper pool that the mean needs, and two passes for the odds.
func (g *growingPool) work() float64 {
	deep := g.deepened(oddsDepth).(*growingPool)
	picked := float64(deep.picked())
	states, borders := float64((picked+1)*(picked+2))/2, 1.0
	if picked > 0 {
		borders += float64(g.sides)
	}
	const perAddition = 20 // besides its length
	each := float64(deep.most - deep.least + perAddition)
	return float64(float64(deep.mostDice()*g.sides)*borders) * float64(states*each) / 2
}

// picked is how many dice the keep picks out, to stay or to go.
func (g *growingPool) picked() int { return min(g.keep.count, g.mostDice()) }

// A standing is how the dice thrown so far lie round a border: the face of the last die to be picked out.
type standing struct {
	ahead   int // dice that are picked before it: fewer than are picked in all
	reached int // those, and dice that show the border, up to as many as are picked
}

// spread goes through each face that the border can be, since that leaves only
// counts and a sum to remember. The last case is that too few dice are thrown to reach one.
func (g *growingPool) spread() spread {
	low, high := g.sumRange()
	total, picked := make(spread, high-low+1), g.picked()
	picksHigh := g.keep.highest() != g.keep.drops()
	sign := 1
	if g.keep.drops() {
		sign = -1
	}
	for _, border := range slices.Compact(g.facesWhere(condition{}, false)) {
		if picked == 0 {
			break
		}
		place := func(face int) int { return face - border }
		if picksHigh {
			place = func(face int) int { return border - face }
		}
		sums := g.throwAll(place)
		for ahead := range picked {
			total.addShifted(sums.at(standing{ahead, picked}), sign*(picked-ahead)*g.score(border), 1)
		}
	}
	sums := g.throwAll(func(int) int { return -1 })
	for thrown := range max(picked, 1) {
		total.addShifted(sums.at(standing{thrown, thrown}), 0, 1)
	}
	return total[g.least-low : g.most-low+1]
}

// sumsByStanding has the chance of each sum, or nil where a standing has none.
type sumsByStanding struct {
	picked, width int
	all           []spread
}

func (s sumsByStanding) at(st standing) spread { return s.all[st.ahead*(s.picked+1)+st.reached] }

func (s sumsByStanding) blank() sumsByStanding {
	s.all = make([]spread, (s.picked+1)*(s.picked+1))
	return s
}

func (s sumsByStanding) add(st standing, sums spread, shift int, weight float64) {
	at := &s.all[st.ahead*(s.picked+1)+st.reached]
	if *at == nil {
		*at = make(spread, s.width)
	}
	at.addShifted(sums, shift, weight)
}

// throwAll throws the whole pool. place is under 0 for a face that is ahead of the border, and 0 for the border.
func (g *growingPool) throwAll(place func(face int) int) sumsByStanding {
	low, high := g.sumRange()
	done := sumsByStanding{picked: g.picked(), width: high - low + 1}.blank()
	done.add(standing{}, spread{1}, -low, 1)
	first, extra := g.firstThrow(), g.extraThrow()
	firstFaces, extraFaces := first.endings(), extra.endings()
	for range g.count {
		owed, faces := done, firstFaces
		done = done.blank()
		for explosions := 0; explosions <= g.explosions; explosions++ {
			before := owed
			owed = owed.blank()
			for _, e := range faces {
				into := done
				if g.explode.holds(e.value) && explosions < g.explosions {
					into = owed
				}
				chance, _ := e.chance.Float64()
				g.land(before, into, place(e.value), g.score(e.value), chance)
			}
			faces = extraFaces
		}
	}
	return done
}

// land adds one die. Where the picked dice stay, the sum is of those ahead; where they go, of all the others.
func (g *growingPool) land(from, into sumsByStanding, place, score int, chance float64) {
	picked := from.picked
	isAhead := place < 0 && picked > 0
	if isAhead == g.keep.drops() {
		score = 0
	}
	for i, sums := range from.all {
		st := standing{i / (picked + 1), i % (picked + 1)}
		if place <= 0 {
			st.reached = min(st.reached+1, picked)
		}
		if isAhead {
			st.ahead++
		}
		if sums != nil && st.ahead < max(picked, 1) {
			into.add(st, sums, score, chance)
		}
	}
}

// addShifted is add, for sums that are so much higher. Any that then fall outside s have no chance.
func (s spread) addShifted(other spread, shift int, weight float64) {
	from, to := max(0, -shift), min(len(other), len(s)-shift)
	if from < to {
		s[from+shift:].add(other[from:to], weight)
	}
}

// throwDice appends the value of every die. It tells each one's history to note, unless that is nil.
func (g *growingPool) throwDice(r *rand.Rand, values []int, note func(value int, h history)) []int {
	first, extra := g.firstThrow(), g.extraThrow()
	for range g.count {
		for d, left := &first, g.explosions; ; d, left = &extra, left-1 {
			var value int
			if note == nil {
				value = d.throwDie(r, nil)
			} else {
				var h history
				value = d.throwDie(r, &h)
				note(value, h)
			}
			values = append(values, value)
			if left == 0 || !g.explode.holds(value) {
				break
			}
		}
	}
	return values
}

func (g *growingPool) throw(r *rand.Rand) int {
	return g.total(g.throwDice(r, make([]int, 0, ordinaryPool), nil))
}

func (g *growingPool) show(r *rand.Rand) (total int, text string, isSum bool) {
	var texts []string
	values := g.throwDice(r, nil, func(value int, h history) { texts = append(texts, h.describe(value)) })
	return g.showTotal(values, texts)
}
