package dice

import "math/bits"

// The limits of one expression. Together they keep every total within 32 bits.
const (
	maxDice   = 1000
	maxSides  = 10_000
	maxNumber = 1_000_000
	maxTerms  = 50

	// maxLength, in characters, has room for maxTerms of the longest canonical
	// term, so that whatever String writes can be read back.
	maxLength = 2500

	// maxWork is in steps of about one multiplication and addition.
	maxWork = 300_000_000
)

// What the slower operations cost, in steps.
const (
	binomialSteps = 8
	preciseSteps  = 150
)

// work estimates the steps that Odds and Mean spend on the pool, including
// adding it to an earlier total that has width possible values.
func (p *pool) work(width int) float64 {
	if p.kept() == 0 {
		return 0
	}
	low, high := p.scoreRange()
	top, count, kept := float64(high-low), float64(p.count), float64(p.kept())
	faces := float64(p.sides * p.maxThrows)
	ranks, depth := faces, 1.0
	if p.success.given() {
		ranks = 3 // at most: below, on and above the target
	} else if p.explodes() {
		depth = meanDepth
	}

	odds := float64(width) * (kept*top + 1)
	precise := 8 * faces * depth
	if kept == count {
		odds += (count - 1) * (count*top/2 + 1) * (top + 1)
	} else {
		// Sums start narrow and widen as more ranks are dealt: half, on average.
		odds += ranks * kept * (top*(kept-1)*(kept+4)/12 + count*binomialSteps)
		precise += ranks * depth * (9*kept + 2*float64(bits.Len(uint(p.count))))
	}
	return odds + precise*preciseSteps
}
