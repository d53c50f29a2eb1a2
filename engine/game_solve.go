package engine

import (
	"math"
	"slices"

	"riposte/internal/game"
)

const (
	// tie is the share of the largest payoff within which options are equally good.
	tie = 1e-12
	// settled is the change in a round under which earlier rounds are taken to be alike. Over the
	// most rounds there can be, that loses under 1e-9.
	settled = 1e-13
	// sure is the lead from which a side will not dawdle. It is as near to 1 as a float32's sums stay.
	sure = 1 - 1e-5
	// A decision counts as this much of a round, so that of equally quick ways the shortest is taken.
	decisionTime = 1.0 / 64
	// sweepWork is for one node or edge, in about nanoseconds.
	sweepWork = 4
)

// Stance is how one choice is made. The zero Stance takes the best of all the options.
type Stance struct {
	Chances []float64 // of each option, if they are fixed
	Struck  []bool    // otherwise, the options that it may not take
}

// Stances gives the Stance for one of a Point's choices.
type Stances func(point, choice int) Stance

// prospect is what a fight holds from some node on.
type prospect struct {
	score float64
	lead  float32 // a's chance of winning, less b's
	time  float32 // in rounds
}

// Solution is the best play of a Game, for the choices that are left free.
type Solution struct {
	Score float64

	*Game
	stances Stances
	rounds  []*plan    // from round 1. Rounds that are alike share one
	now     []prospect // by node, in the earliest round of its stage
	later   []prospect // by node, for the entries of the round after the one in hand
	work    float64
	scores  []float64 // of the options in hand
}

// plan is how one round is played.
type plan struct {
	picks []uint16             // by Point: the option of its one free choice
	mixes map[int][2][]float64 // by Point, where both choices are free
	after []float64            // by entry: the scores of the following round, unless this one has a stage to itself
}

// Solve works back from the last round: a die averages, a takes the most and b the least,
// and a secret choice is a matrix game. Any number of Solves can run at once.
func (g *Game) Solve(stances Stances) (*Solution, error) {
	s := &Solution{Game: g, stances: stances, rounds: make([]*plan, g.MaxRounds)}
	s.now, s.later = make([]prospect, len(g.nodes)), make([]prospect, len(g.nodes))
	picks := make([]uint16, len(g.Points))
	for round := g.MaxRounds; round >= 1; round-- {
		p := &plan{picks: picks, mixes: map[int][2][]float64{}}
		for i := 0; round >= len(g.stages) && i < len(g.entries); i++ {
			p.after = append(p.after, s.later[g.entries[i]].score)
		}
		if err := s.solveRound(round, p); err != nil {
			return nil, err
		}
		s.rounds[round-1] = p
		if round < len(g.stages) { // no other round has its Points
			s.endRound()
			continue
		}
		isSame := round < g.MaxRounds && slices.Equal(picks, s.rounds[round].picks)
		if isSame {
			p.picks = s.rounds[round].picks
		} else {
			p.picks = slices.Clone(picks)
		}
		if hasSettled := s.endRound(); hasSettled && isSame {
			for ; round > len(g.stages); round-- {
				s.rounds[round-2] = p
			}
		}
	}
	s.Score = s.now[0].score
	return s, nil
}

// endRound hands the entries' prospects to the round before, and reports that they have stopped changing.
func (s *Solution) endRound() (hasSettled bool) {
	hasSettled = true
	for _, n := range s.entries {
		now, later := s.now[n], s.later[n]
		if math.Abs(now.score-later.score) > settled*s.scale || math.Abs(float64(now.lead-later.lead)) > (1-sure)/100 {
			hasSettled = false
		}
		s.later[n] = now
	}
	return hasSettled
}

func (g *Game) stageOf(round int) []int32 { return g.stages[min(round, len(g.stages))-1] }

// solveRound goes over a round once; or, if a step can come back to a decision, until nothing changes.
// Such a loop starts as worth an unfinished fight, which is what it is worth if nobody leaves it.
func (s *Solution) solveRound(round int, p *plan) error {
	for _, n := range s.loops {
		s.now[n] = prospect{score: s.nodes[n].worth}
	}
	before := make([]float64, len(s.loops))
	for pass := 0; ; pass++ {
		for i, n := range s.loops {
			before[i] = s.now[n].score
		}
		s.sweep(round, p, pass > 0)
		if s.work > s.budget {
			return tooLarge("the best play takes too many rounds to settle")
		} else if err := s.ctx.Err(); err != nil {
			return err
		}
		change := 0.0
		for i, n := range s.loops {
			change = max(change, math.Abs(s.now[n].score-before[i]))
		}
		if change <= settled*s.scale {
			return nil
		}
	}
}

var leads = [Verdicts]float32{AWon: 1, BWon: -1}

func (s *Solution) sweep(round int, p *plan, isRepeat bool) {
	now, count := s.now, 0
	for _, n := range s.stageOf(round) {
		at := &s.nodes[n]
		edges := s.edges[at.first:at.last]
		count += 1 + len(edges)
		switch {
		case at.point > 0:
			now[n] = s.decide(int(at.point-1), edges, p, isRepeat)
			now[n].time += decisionTime
		case at.exit == 0:
			var sum blend
			for _, e := range edges {
				sum.add(now[e.to], e.p)
			}
			now[n] = sum.prospect()
		case at.exit == FightOver:
			now[n] = prospect{score: at.worth, lead: leads[at.verdict]}
		case round == s.MaxRounds:
			now[n] = prospect{score: at.worth}
		default:
			now[n] = s.later[edges[0].to]
			now[n].time++
		}
	}
	s.work += float64(sweepWork * count)
}

// blend is an average of prospects.
type blend struct{ score, lead, time float64 }

func (b *blend) add(x prospect, weight float64) {
	b.score += float64(weight * x.score)
	b.lead += float64(weight * float64(x.lead))
	b.time += float64(weight * float64(x.time))
}

func (b *blend) prospect() prospect { return prospect{b.score, float32(b.lead), float32(b.time)} }

var certain = []float64{1}

// stancesAt gives a second choice of one option to a decision that has none.
func (s *Solution) stancesAt(point int) (both [2]Stance) {
	both[1].Chances = certain
	for i, c := range s.Points[point].Choices {
		if both[i].Chances = certain; len(c.Options) > 1 {
			both[i] = s.stances(point, i)
		}
	}
	return both
}

// outlook is the prospect of one option of a choice, given the chances of the other's.
func (s *Solution) outlook(answers []edge, choice, option int, others []float64) prospect {
	if len(others) == 1 {
		return s.now[answers[option].to]
	}
	var sum blend
	first, stride := option*len(others), 1
	if choice == 1 {
		first, stride = option, len(answers)/len(others)
	}
	for i, p := range others {
		sum.add(s.now[answers[first+i*stride].to], p)
	}
	return sum.prospect()
}

func (s *Solution) decide(point int, answers []edge, p *plan, isRepeat bool) prospect {
	both := s.stancesAt(point)
	switch {
	case both[0].Chances == nil && both[1].Chances == nil:
		mixes := s.mix(point, answers, both)
		p.mixes[point], both[0].Chances, both[1].Chances = mixes, mixes[0], mixes[1]
	case both[0].Chances == nil:
		return s.pick(point, answers, 0, both, &p.picks[point], isRepeat)
	case both[1].Chances == nil:
		return s.pick(point, answers, 1, both, &p.picks[point], isRepeat)
	}
	var sum blend
	for option, chance := range both[0].Chances {
		sum.add(s.outlook(answers, 0, option, both[1].Chances), chance)
	}
	return sum.prospect()
}

// sign makes a side's aim the largest number.
func (g *Game) sign(c *Choice) float64 { return float64(1 - 2*g.Fighters[c.Fighter].Side) }

// pick takes the best option. Of equals it takes the habit; but the quickest, if the side is sure to win.
// Going round a loop again it keeps what it had, since coming back is only as good as leaving.
func (s *Solution) pick(point int, answers []edge, choice int, both [2]Stance, picked *uint16, isRepeat bool) prospect {
	c := &s.Points[point].Choices[choice]
	sign, struck, others := s.sign(c), both[choice].Struck, both[1-choice].Chances
	best, scores := math.Inf(-1), s.scores[:0]
	for option := range c.Options {
		score := math.Inf(-1)
		if struck == nil || !struck[option] {
			score = sign * s.outlook(answers, choice, option, others).score
		}
		if scores = append(scores, score); score > best {
			best = score
		}
	}
	s.scores = scores
	enough, taken := best-float64(tie*s.scale), c.Habit
	if isRepeat {
		taken = int(*picked)
	}
	if scores[taken] < enough {
		taken = slices.IndexFunc(scores, func(score float64) bool { return score >= enough })
	}
	outlook := s.outlook(answers, choice, taken, others)
	for option := 0; !isRepeat && option < len(scores); option++ {
		if option == taken || scores[option] < enough {
			continue
		}
		other := s.outlook(answers, choice, option, others)
		isSure := func(x prospect) bool { return float32(sign)*x.lead > sure }
		if isSure(other) && (!isSure(outlook) || other.time < outlook.time*sure) {
			taken, outlook = option, other
		}
	}
	*picked, outlook.score = uint16(taken), sign*best
	return outlook
}

// mix solves a secret choice. Each side's habit is put first, so that it wins ties.
func (s *Solution) mix(point int, answers []edge, both [2]Stance) (mixes [2][]float64) {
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
	fill := func(of func(prospect) float64) (spread float64) {
		low, high := math.Inf(1), math.Inf(-1)
		for i, row := range allowed[0] {
			payoffs[i] = payoffs[i][:0]
			for _, column := range allowed[1] {
				x := of(s.now[answers[row*len(mixes[1])+column].to])
				payoffs[i], low, high = append(payoffs[i], x), min(low, x), max(high, x)
			}
		}
		for _, row := range payoffs { // the solver's idea of a tie is for payoffs near 1
			for j := range row {
				row[j] = (row[j] - low) / max(high-low, 1000*tie*s.scale, math.SmallestNonzeroFloat64)
			}
		}
		return high - low
	}
	spread := fill(func(x prospect) float64 { return sign * x.score })
	if lead := s.now[answers[0].to].lead; spread <= tie*s.scale && max(lead, -lead) > sure { // all that is left is how soon
		fill(func(x prospect) float64 { return -sign * float64(lead) * float64(x.time) })
	}
	for i, weights := range game.Solve(payoffs).Mixes {
		total := 0.0
		for _, weight := range weights {
			total += weight
		}
		for n, option := range allowed[i] {
			mixes[i][option] = weights[n] / total
		}
	}
	return mixes
}
