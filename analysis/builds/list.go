package builds

import (
	"fmt"
	"math"
	"slices"

	"riposte/internal/numeral"
)

const (
	maxBuilds = 500_000 // each is played at least once, which takes some minutes at this many
	maxVisits = 100 * maxBuilds
)

// build is a place among the values of each ware.
type build []uint16

// list returns, in order, the builds that leave nothing that could be spent. With
// costs of 1 those spend it all. With others a point may be left, and such a build may be the best.
func list(wares []ware, spend price) ([]build, error) {
	// The least and the most that the wares from each one on can cost.
	least, most := make([]price, len(wares)+1), make([]price, len(wares)+1)
	steps := make([][]price, len(wares))
	for i, w := range slices.Backward(wares) {
		least[i], most[i] = least[i+1]+w.costs[0], most[i+1]+w.costs[len(w.costs)-1]
		steps[i] = stepsUp(w.costs)
	}
	var all []build
	at, visits := make(build, len(wares)), 0
	var extend func(i int, left, cheapestStep price)
	extend = func(i int, left, cheapestStep price) {
		if visits++; left < least[i] || left-most[i] >= cheapestStep || len(all) > maxBuilds || visits > maxVisits {
			return
		} else if i == len(wares) {
			all = append(all, slices.Clone(at))
			return
		}
		for place, cost := range wares[i].costs {
			at[i] = uint16(place)
			extend(i+1, left-cost, min(cheapestStep, steps[i][place]))
		}
	}
	extend(0, spend, math.MaxInt64)
	switch {
	case len(all) > maxBuilds || visits > maxVisits:
		return nil, fmt.Errorf("there are too many ways to spend %v points: the limit is %s builds. "+
			"Spend on fewer stats, or take bigger steps, as in 0..10:2", spend.points(), numeral.Thousands(maxBuilds))
	case len(all) < 2:
		return nil, fmt.Errorf("%v points leave nothing to choose: the cheapest build costs %v, and the dearest %v. "+
			"Spend something in between", spend.points(), least[0].points(), most[0].points())
	}
	return all, nil
}

// stepsUp returns what it takes to go from each cost to the next dearer one. From the dearest, nothing is enough.
func stepsUp(costs []price) []price {
	steps := make([]price, len(costs))
	for place, cost := range costs {
		steps[place] = math.MaxInt64
		if dearer, _ := slices.BinarySearch(costs, cost+1); dearer < len(costs) {
			steps[place] = costs[dearer] - cost
		}
	}
	return steps
}

// neighbours returns the builds that differ from one of some in two stats at most.
func (c *contest) neighbours(of []int) (near []int) {
	for other, b := range c.builds {
		if slices.ContainsFunc(of, func(own int) bool { return b.differences(c.builds[own]) <= 2 }) {
			near = append(near, other)
		}
	}
	return near
}

func (b build) differences(other build) (n int) {
	for i := range b {
		if b[i] != other[i] {
			n++
		}
	}
	return n
}
