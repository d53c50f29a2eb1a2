package engine

import (
	"math"
	"slices"

	"riposte/internal/game"
	"riposte/internal/portable"
)

// This file solves one Point, from the scores of its answers.

var certain = []float64{1}

// sign makes a side's aim the largest number.
func (g *Game) sign(c *Choice) float64 { return float64(1 - 2*g.Fighters[c.Fighter].Side) }

// stancesAt gives a second choice of one option to a decision that has none.
func (s *Solution) stancesAt(point int) (both [2]Stance) {
	if both[1].Chances = certain; s.simple[point].sign != 0 {
		return both
	}
	for i, c := range s.Points[point].Choices {
		if both[i].Chances = certain; len(c.Options) > 1 {
			both[i] = s.stances(point, i)
		}
	}
	return both
}

// against returns what one option of a choice comes to, given the chances of the other's.
func against[T float32 | float64](values []T, answers []int32, choice, option int, others []float64) (sum float64) {
	first, stride := option*len(others), 1
	if choice == 1 {
		first, stride = option, len(answers)/len(others)
	}
	for i, p := range others {
		sum += float64(p * float64(values[answers[first+i*stride]]))
	}
	return sum
}

func (s *Solution) decide(point int, slot int32, answers []int32, p *plan, how picking) {
	both := s.stancesAt(point)
	switch free := bit(both[0].Chances != nil); {
	case both[0].Chances == nil && both[1].Chances == nil && how == asPlanned:
		both[0].Chances, both[1].Chances = p.mixes[point][0], p.mixes[point][1]
	case both[free].Chances == nil && how == asPlanned:
		both[free].Chances = Sure(int(p.picks[point]), len(answers)/len(both[1-free].Chances))
	case both[0].Chances == nil && both[1].Chances == nil:
		mixes := s.mix(point, answers, both)
		p.mixes[point], both[0].Chances, both[1].Chances = mixes, mixes[0], mixes[1]
	case both[free].Chances == nil:
		best := s.pick(point, answers, free, both, &p.picks[point], how == improving)
		if s.scores[slot] = best; s.haste != nil {
			s.haste.decide(slot, answers, free, Sure(int(p.picks[point]), len(answers)/len(both[1-free].Chances)), both[1-free].Chances)
		}
		return
	}
	sum := 0.0
	for option, chance := range both[0].Chances {
		sum += float64(chance * against(s.scores, answers, 0, option, both[1].Chances))
	}
	if s.scores[slot] = sum; s.haste != nil {
		s.haste.decide(slot, answers, 0, both[0].Chances, both[1].Chances)
	}
}

// mayBeSure reports that a score could be that of a fight which a side is sure to win.
func (s *Solution) mayBeSure(sign, score float64) bool {
	margin := float64(2 * (1 - sure) * s.scale)
	return sign > 0 && score >= s.leastWin-margin || sign < 0 && score <= s.mostLoss+margin
}

// pick takes the best option, and returns its score. Of equals it takes the habit; but the quickest, if the side is
// sure to win. Going round a loop again it keeps what it had, since coming back is only as good as leaving.
func (s *Solution) pick(point int, answers []int32, choice int, both [2]Stance, picked *uint8, isRepeat bool) float64 {
	sign, habit := float64(s.simple[point].sign), int(s.simple[point].habit)
	if sign == 0 {
		c := &s.Points[point].Choices[choice]
		sign, habit = s.sign(c), c.Habit
	}
	struck, others := both[choice].Struck, both[1-choice].Chances
	best, gains := math.Inf(-1), s.room[:0]
	for option := range len(answers) / len(others) {
		gain := math.Inf(-1)
		if struck == nil || !struck[option] {
			gain = sign * against(s.scores, answers, choice, option, others)
		}
		if gains = append(gains, gain); gain > best {
			best = gain
		}
	}
	s.room = gains
	enough, taken := best-float64(tie*s.scale), habit
	if isRepeat {
		taken = int(*picked)
	}
	if gains[taken] < enough {
		taken = slices.IndexFunc(gains, func(gain float64) bool { return gain >= enough })
	}
	for option, gain := range gains {
		switch {
		case option == taken || gain < enough || !s.mayBeSure(sign, sign*best):
		case s.haste == nil:
			s.needsHaste = true
		case !isRepeat && s.haste.prefers(option, taken, sign, answers, choice, others):
			taken = option
		}
	}
	*picked = uint8(taken)
	return sign * best
}

// mix solves a secret choice. Each side's habit is put first, so that it wins ties.
func (s *Solution) mix(point int, answers []int32, both [2]Stance) (mixes [2][]float64) {
	const mixWork = 3000
	s.work += mixWork
	choices := s.Points[point].Choices
	var allowed [2][]int
	for i, c := range choices {
		mixes[i] = make([]float64, len(c.Options))
		for n := range c.Options {
			if option := (c.Habit + n) % len(c.Options); both[i].Struck == nil || !both[i].Struck[option] {
				allowed[i] = append(allowed[i], option)
			}
		}
	}
	payoffs, sign := make(game.Payoffs, len(allowed[0])), s.sign(&choices[0])
	fill := func(of func(slot int32) float64) (spread float64) {
		low, high := math.Inf(1), math.Inf(-1)
		for i, row := range allowed[0] {
			payoffs[i] = payoffs[i][:0]
			for _, column := range allowed[1] {
				x := sign * of(answers[row*len(mixes[1])+column])
				payoffs[i], low, high = append(payoffs[i], x), min(low, x), max(high, x)
			}
		}
		for _, row := range payoffs { // the solver's idea of a tie is for payoffs near 1
			for j := range row {
				row[j] = (row[j] - low) / max(high-low, tie/game.Tie*s.scale, math.SmallestNonzeroFloat64)
			}
		}
		return high - low
	}
	first := answers[allowed[0][0]*len(mixes[1])+allowed[1][0]]
	if score := s.scores[first]; fill(func(slot int32) float64 { return s.scores[slot] }) <= tie*s.scale && (s.mayBeSure(1, score) || s.mayBeSure(-1, score)) {
		if s.needsHaste = s.needsHaste || s.haste == nil; s.haste != nil && math.Abs(float64(s.haste.lead[first])) > sure { // all that is left is how soon
			fill(func(slot int32) float64 { return -float64(s.haste.lead[first]) * float64(s.haste.time[slot]) })
		}
	}
	for i, weights := range game.Solve(payoffs).Mixes {
		portable.Normalise(weights)
		for n, option := range allowed[i] {
			mixes[i][option] = weights[n]
		}
	}
	return mixes
}
