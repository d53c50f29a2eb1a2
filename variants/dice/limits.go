package dice

import (
	"math/bits"
	"slices"
)

// The limits of one expression. Together they keep every total within 32 bits.
const (
	maxDice   = 1000
	maxSides  = 10_000
	maxNumber = 1_000_000
	maxTerms  = 50

	// maxLength, in characters, holds for the canonical text too, so that
	// whatever String writes can be read back.
	maxLength = 2500

	// maxCutOff bounds the total of one exploding die.
	maxCutOff = 100_000

	// maxWork is in steps of about one multiplication and addition.
	maxWork = 300_000_000
)

// What the slower operations cost, in steps.
const (
	binomialSteps = 8
	preciseSteps  = 150
)

// work estimates the steps that Odds and Mean spend on a term, including adding
// it to an earlier total that has width possible values.
func (t term) work(width int) float64 {
	if t.roll == nil {
		return 0
	}
	low, high := t.extremes()
	return t.roll.work() + float64(float64(width)*float64(high-low+1))
}

// work estimates the steps of endings, with explosions followed depth times as far.
func (d *die) work(depth int) float64 {
	totals := 1 // from which it is thrown
	if exploding := d.facesWhere(d.explode, true); len(exploding) > 0 {
		cutOff := depth * (d.cutOff + d.highest())
		throws := cutOff / exploding[0]
		totals = min(cutOff, throws+throws*throws*(slices.Max(exploding)-exploding[0])/2)
	}
	return float64(totals * d.sides * preciseSteps)
}

func (p *pool) work() float64 {
	if p.kept() == 0 {
		return 0
	}
	top, count, kept := p.high-p.low, p.count, p.kept()
	values, depth := min(p.sides, p.highest()-p.lowest+1), 1
	if p.explode.given() {
		values = p.cutOff + p.highest() - p.lowest + 1
	}
	ranks := values
	if p.success.given() {
		ranks = 5 // at most: below, on, between and above the targets
	} else if p.explode.given() {
		depth = meanDepth
	}

	odds, precise := 0.0, 7*values*depth
	if kept == count {
		odds = float64(float64(count-1) * float64(count*top/2+1) * float64(top+1))
	} else {
		// Sums start narrow and widen as more ranks are dealt: half, on average.
		odds = float64(float64(ranks*kept) * float64(top*(kept-1)*(kept+4)/12+count*binomialSteps))
		precise += ranks * depth * (9*kept + 2*bits.Len(uint(count)))
	}
	return odds + float64(precise*preciseSteps) + p.die.work(depth)
}

// work counts the deeper group that the mean needs, which outweighs the group itself.
func (g *group) work() float64 {
	deep, work := g.deepened(oddsDepth).(*group), 0.0
	for _, m := range deep.members {
		width := 1
		for _, t := range m.terms {
			low, high := t.extremes()
			work, width = work+t.work(width), width+high-low
		}
	}
	low, high := deep.valueRange()
	least, most := deep.scoreRange()
	values, scores, kept := high-low+1, most-least+1, g.kept()
	work += float64(4 * preciseSteps * (deep.high - deep.low + 1))
	if g.isPlainSum() {
		return work + float64(float64(values)*float64(g.count*(deep.high-deep.low+1)))
	}
	const allocation = 50
	perMember := float64(4*values + scores)
	for better := range kept {
		perState := float64(allocation + 4*better*scores)
		if better+1 < kept {
			perState += float64(float64(better*scores) * float64(scores/2))
		}
		perMember += float64(float64(kept-better+1) * perState)
	}
	return work + float64(float64(values*g.count)*perMember)
}
