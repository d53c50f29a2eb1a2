package tables

import (
	"cmp"
	"slices"
	"sort"
)

// maxHealths bounds the ways in which one front fighter can be hurt, for the solver.
const maxHealths = 20_000

// healths numbers every health that a side's front fighter can have, and says
// what each blow does to each. Those with fewer hit points come first.
type healths struct {
	count int
	hp    []float64             // by health: the fighter's own hit points
	fresh map[int32]int         // by the graph's number for the health
	blows map[int32]*blowEffect // by the graph's number for the blow; 0 is no blow
}

type blowEffect struct {
	after    []int32 // by health: the health left, or -1 if it fells
	survives [][2]int32
	falls    []int32
	before   []int32 // by health, and one more: how many of those before it survive
	// shift is by how many places it moves every health down, felling the first so many; or -1 if it does not.
	shift int
}

// among is the blow's effect on the first so many healths.
func (b *blowEffect) among(healths int) (survives [][2]int32, falls []int32) {
	n := int(b.before[healths])
	return b.survives[:n], b.falls[:healths-n]
}

// upTo is how many healths have at most some hit points. It is at least 1, for a side whose health is in the situations.
func (h *healths) upTo(hp int32) int {
	return max(1, sort.Search(h.count, func(n int) bool { return h.hp[n] > float64(hp) }))
}

// newHealths returns nil if there are too many.
func newHealths(g *graph, side int) *healths {
	starts, blows := g.healthsAndBlows(side)
	h := &healths{fresh: map[int32]int{}, blows: map[int32]*blowEffect{0: {}}}
	for _, blow := range blows {
		h.blows[blow] = &blowEffect{}
	}
	blows = append(blows, 0)
	var all []points
	numbers := map[points]int32{}
	number := func(health points) int32 {
		n, known := numbers[health]
		if !known {
			n = int32(len(all))
			numbers[health], all = n, append(all, health)
		}
		return n
	}
	for _, start := range starts {
		number(g.points[start])
	}
	if len(starts) == 0 {
		number(points{}) // the situations hold this side's health
	}
	for from := int32(0); int(from) < len(all); from++ {
		if len(all) > maxHealths || len(all)*len(blows) > 100*maxHealths {
			return nil
		}
		for _, blow := range blows {
			if left, stands := strike(all[from], g.points[blow]); stands {
				number(left)
			}
		}
	}
	slices.SortStableFunc(all, func(x, y points) int { return cmp.Compare(x[0], y[0]) })
	for n, health := range all {
		numbers[health] = int32(n)
	}
	for _, start := range starts {
		h.fresh[start] = int(numbers[g.points[start]])
	}
	for _, blow := range blows {
		i := h.blows[blow]
		i.before = []int32{0}
		for from := range int32(len(all)) {
			to := int32(-1)
			if left, stands := strike(all[from], g.points[blow]); stands {
				to = numbers[left]
				i.survives = append(i.survives, [2]int32{from, to})
			} else {
				i.falls = append(i.falls, from)
			}
			i.after, i.before = append(i.after, to), append(i.before, int32(len(i.survives)))
		}
		i.shift = len(i.falls)
		for to, move := range i.survives {
			if move != [2]int32{int32(to + len(i.falls)), int32(to)} {
				i.shift = -1
			}
		}
	}
	h.count, h.hp = len(all), make([]float64, len(all))
	for n, health := range all {
		h.hp[n] = float64(health[0])
	}
	return h
}
