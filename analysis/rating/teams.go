package rating

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"
)

const (
	usualTeam   = 9    // the most fighters in a team, unless nothing less will do
	largestTeam = 100  // that the rules allow
	tolerance   = 0.03 // within which two totals count as equal
)

// picker draws teams from some fighters.
type picker struct {
	*rand.Rand
	points []float64 // by place in the roster
	pool   []int     // the cheapest first
}

func (r *rater) picker(stream string, pool []int) picker {
	return picker{r.random(stream), r.model.points, r.model.ranked(pool)}
}

func (p picker) without(f int) picker {
	p.pool = slices.DeleteFunc(slices.Clone(p.pool), func(other int) bool { return other == f })
	return p
}

func (p picker) cheapest() float64 { return p.points[p.pool[0]] }
func (p picker) dearest() float64  { return p.points[p.pool[len(p.pool)-1]] }

// within returns a number from least to most.
func (p picker) within(least, most int) int { return least + p.IntN(most-least+1) }

// either returns a number from -1 to 1.
func (p picker) either() float64 { return float64(p.within(-1<<20, 1<<20)) / (1 << 20) }

func total(points []float64, t team) (sum float64) {
	for _, f := range t {
		sum += points[f]
	}
	return sum
}

// gap is how far apart two totals are, as a part of the lesser.
func gap(x, y float64) float64 { return math.Abs(float64(x)-float64(y)) / min(x, y) }

// any returns a team of any fighters.
func (p picker) any(size int) team {
	t := make(team, size)
	for i := range t {
		t[i] = p.pool[p.IntN(len(p.pool))]
	}
	return t
}

// near returns a fighter of from low to high points or, if there is none, the nearest to an aim.
func (p picker) near(aim, low, high float64) int {
	from := func(points float64) int {
		return sort.Search(len(p.pool), func(i int) bool { return p.points[p.pool[i]] >= points })
	}
	if first, end := from(low), from(high); first < end {
		return p.pool[p.within(first, end-1)]
	}
	at := min(from(aim), len(p.pool)-1)
	if at > 0 && aim-p.points[p.pool[at-1]] < p.points[p.pool[at]]-aim {
		at--
	}
	return p.pool[at]
}

func (p picker) shuffled(t team) team {
	p.Shuffle(len(t), func(i, j int) { t[i], t[j] = t[j], t[i] })
	return t
}

// worth returns a team whose total is as near a target as a few tries can bring
// it. It has from least to most fighters, unless the target needs more or fewer.
func (p picker) worth(target float64, least, most int) team {
	const tries = 24
	needed := int(min(largestTeam, math.Ceil(target/(1+tolerance)/p.dearest())))
	room := max(1, int(min(largestTeam, target*(1+tolerance)/p.cheapest())))
	least, most = max(min(least, room), needed), max(min(most, room), needed)
	var best team
	for range tries {
		t, left := make(team, p.within(least, most)), target
		for i := range t {
			after := float64(len(t) - 1 - i)
			aim := left / (after + 1)
			low, high := max(aim/4, left-float64(after*p.dearest())), min(aim*3, left-float64(after*p.cheapest()))
			if slack := float64(target * tolerance); after == 0 {
				low, high = left-slack, left+slack
			}
			t[i] = p.near(aim, low, high)
			left -= p.points[t[i]]
		}
		if best == nil || gap(total(p.points, t), target) < gap(total(p.points, best), target) {
			best = t
		}
		if gap(total(p.points, best), target) <= tolerance {
			break
		}
	}
	return p.shuffled(best)
}

// typical returns a random team whose total is within the tolerance of a target,
// or failing that one made to match.
func (p picker) typical(target float64) team {
	for range 300 {
		most := int(max(1, min(usualTeam, target*(1+tolerance)/p.cheapest())))
		if t := p.any(p.within(1, most)); gap(total(p.points, t), target) <= tolerance {
			return t
		}
	}
	return p.worth(target, 1, usualTeam)
}

// sized trims or pads a team whose first fighter is the one being measured, until
// from least to most of the picker's fighters could be worth as much.
func (p picker) sized(t team, least, most int) team {
	for len(t) > 1 && total(p.points, t) > float64(most)*p.dearest() {
		t = t[:len(t)-1]
	}
	for len(t) < largestTeam && total(p.points, t)*(1+tolerance) < float64(least)*p.cheapest() {
		t = append(t, t[0])
	}
	return t
}
