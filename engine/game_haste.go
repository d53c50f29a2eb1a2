package engine

import "math"

const (
	// sure is the lead from which a side will not dawdle. It is as near to 1 as a float32's sums stay.
	sure = 1 - 1e-5
	// A decision counts as this much of a round, so that of equally quick ways the shortest is taken.
	decisionTime = 1.0 / 64
)

// haste keeps a side that is sure to win from putting it off, which would score as well.
// It is swept beside the scores.
type haste struct {
	// By slot: a's chance of winning, less b's; and the rounds that the fight will last.
	lead, time []float32
	after      [][2]float32 // the same, by entry
	// Between these scores, neither side is near to being sure.
	low, high float64
}

func newHaste(g *Game) *haste {
	h := &haste{lead: make([]float32, g.slots), time: make([]float32, g.slots), after: make([][2]float32, len(g.starts))}
	near := g.scale / 100
	h.low, h.high = g.mostLoss+float64(near), g.leastWin-float64(near)
	for _, e := range g.ends {
		h.lead[e.slot] = [Verdicts]float32{AWon: 1, BWon: -1}[e.verdict]
	}
	return h
}

func (h *haste) beginRound(w *sweep, isLast bool) {
	for _, e := range w.exits {
		if h.lead[e.slot], h.time[e.slot] = 0, 1; !isLast && e.entry >= 0 {
			h.lead[e.slot], h.time[e.slot] = h.after[e.entry][0], h.after[e.entry][1]+1
		}
	}
}

// endRound reports that the leads have stopped changing, and the times of the sure wins.
func (h *haste) endRound(starts []int32) (hasSettled bool) {
	const slight = (1 - sure) / 10
	hasSettled = true
	for i, slot := range starts {
		lead, time := float64(h.lead[slot]), float64(h.time[slot])
		if math.Abs(lead-float64(h.after[i][0])) > slight || math.Abs(lead) > sure && math.Abs(time-float64(h.after[i][1])) > decisionTime/100 {
			hasSettled = false
		}
		h.after[i] = [2]float32{h.lead[slot], h.time[slot]}
	}
	return hasSettled
}

// follows reports that a slot's lead and time are worth working out. Otherwise it takes the fight as open.
func (h *haste) follows(slot int32, score float64) bool {
	if score <= h.low || score >= h.high {
		return true
	}
	h.lead[slot], h.time[slot] = 0, 0
	return false
}

func (h *haste) blend(slot int32, edges []int32, chances []float64) {
	h.lead[slot], h.time[slot] = float32(against(h.lead, edges, 0, 0, chances)), float32(against(h.time, edges, 0, 0, chances))
}

func (h *haste) decide(slot int32, answers []int32, choice int, own, others []float64) {
	lead, time := 0.0, decisionTime
	for option, chance := range own {
		lead += float64(chance * against(h.lead, answers, choice, option, others))
		time += float64(chance * against(h.time, answers, choice, option, others))
	}
	h.lead[slot], h.time[slot] = float32(lead), float32(time)
}

// prefers reports that one option is a quicker way to a sure win than another.
func (h *haste) prefers(option, other int, sign float64, answers []int32, choice int, others []float64) bool {
	isSure := func(option int) bool { return sign*against(h.lead, answers, choice, option, others) > sure }
	time := func(option int) float64 { return against(h.time, answers, choice, option, others) }
	return isSure(option) && (!isSure(other) || time(option) < time(other)*sure)
}
