package engine

import "slices"

// census says who stands after a transition, and with what: all that Fallen
// and HPLeft need if the fight ends there. Its pairs are by side.
type census struct {
	fallen, hp [2]int32
	outside    [2]bool // hp leaves out the front fighter, whose health a player or the solver holds
}

// census counts the fighters of a situation that has just been reached.
func (r *referee) census(s *situation, fresh [2]int32) census {
	var c census
	for side := range r.Sides {
		for who := range r.Sides[side].Count {
			switch {
			case s.standing[side]>>who&1 == 0:
				c.fallen[side]++
			case !s.heldOutside(side, who):
				c.hp[side] += r.points.values[s.fighters[side][who].health][0]
			case fresh[side] != 0:
				c.hp[side] += r.points.values[fresh[side]][0]
			default:
				c.outside[side] = true
			}
		}
	}
	return c
}

// fires reports whether a fight that ends so is one that the watch looks for.
func (c census) fires(w Watch) bool {
	return slices.ContainsFunc(w.Of, func(m Measure) bool {
		return m == Measure{Kind: Fallen, Side: m.Side} && c.fallen[m.Side] > 0 ||
			m == Measure{Kind: HPLeft, Side: m.Side} && (c.hp[m.Side] > 0 || c.outside[m.Side])
	})
}

// asksForEnds reports that the watch is only a request for Fallen and HPLeft.
func (w Watch) asksForEnds() bool {
	return slices.ContainsFunc(w.Of, func(m Measure) bool { return m.Kind == Ends })
}

// splitWatches returns the watches that have a Seen, and whether any other asks for the ends.
func splitWatches(all []Watch) (seen []Watch, ends bool) {
	seen = slices.DeleteFunc(slices.Clone(all), Watch.asksForEnds)
	return seen, len(seen) < len(all)
}

// endMeasures are the totals that a census gives, in the order of its credits.
var endMeasures = [...]Measure{{Kind: Fallen, Side: A}, {Kind: Fallen, Side: B}, {Kind: HPLeft, Side: A}, {Kind: HPLeft, Side: B}}

func (c census) amounts() [len(endMeasures)]int32 {
	return [...]int32{c.fallen[A], c.fallen[B], c.hp[A], c.hp[B]}
}

// ending is what to count when a fight ends with some census.
type ending struct {
	credits []credit
	outside [2]int32 // by side: the column for the hit points held outside, or 0
}

// creditEnding counts so many fights that ended alike. outside is the sum over
// them of each front fighter's hit points.
func (a *accumulator) creditEnding(e *ending, times float64, outside [2]float64) {
	a.credit(e.credits, times)
	for side, column := range e.outside {
		if column != 0 {
			a.totals[column] += outside[side]
		}
	}
}

// withEndings returns the same fight, counting Fallen and HPLeft as well.
func (g *graph) withEndings() *graph {
	counted, first := *g, int32(len(g.measures))
	counted.measures = slices.Concat(g.measures, endMeasures[:])
	counted.endings = make([]ending, len(g.censuses))
	for n, c := range g.censuses {
		e := &counted.endings[n]
		for i, amount := range c.amounts() {
			e.credits = append(e.credits, credit{first + int32(i), float64(amount)})
		}
		for side, outside := range c.outside {
			if outside {
				e.outside[side] = first + int32(slices.Index(endMeasures[:], Measure{Kind: HPLeft, Side: side}))
			}
		}
	}
	return &counted
}

// watchedEndings returns the endings for a graph made by watching: those of
// fights in which the watch has yet to fire, then the others. It returns nil
// if no ending can fire it.
func (g *graph) watchedEndings(w Watch) []ending {
	var endings []ending
	for n, c := range g.censuses {
		if !c.fires(w) {
			continue
		}
		if endings == nil {
			endings = make([]ending, 2*len(g.censuses))
		}
		endings[n].credits = []credit{{0, 1}}
	}
	return endings
}

// countEndings notes how the stopped fights end, if they do. It runs before
// finishSteps, and only when asked for, so that the usual loop pays nothing.
func (p *packedPlayer) countEndings(stopped []uint16, into *accumulator) {
	for _, i := range stopped {
		fight := p.fights[i]
		taken, felled := fight&p.branchMask, bit(fight&p.fallen[A] != 0)+2*bit(fight&p.fallen[B] != 0)
		if t := &p.transitions[p.transitionOf[taken][felled]]; t.verdict == verdicts && (fight+t.round)&p.round.guard() == 0 {
			continue
		}
		e := &p.endings[p.censusOf[taken][felled]]
		var outside [2]float64
		for side, column := range e.outside {
			if column == 0 {
				continue
			}
			lane, word := p.pools[side][0], fight
			if lane.word > 0 {
				word = p.words[lane.word-1][i]
			}
			outside[side] = float64(lane.left(word))
		}
		into.creditEnding(e, 1, outside)
	}
}

// countEndings counts the part of a situation's mass whose next step is its last.
func (s *solver) countEndings(n int32, lastRound bool, into *accumulator) {
	width := s.sides[B].count
	mass := s.now.mass[int(n)*s.size:][:s.size]
	for _, m := range s.merged[n] {
		for felled := range m.branch {
			tr := &m.branch[felled]
			if !tr.exists || tr.verdict == going && !(tr.newRound && lastRound) {
				continue
			}
			total, outside := 0.0, [2]float64{}
			for row, after := range m.effects[A].after {
				if (after < 0) != (felled&1 != 0) {
					continue
				}
				from, sum := mass[row*width:][:width], 0.0
				if felled&2 != 0 {
					for _, column := range m.effects[B].falls {
						sum += from[column]
					}
				} else {
					for _, move := range m.effects[B].survives {
						sum += from[move[0]]
						outside[B] += float64(from[move[0]] * s.sides[B].hp[move[1]])
					}
				}
				if total += sum; after >= 0 {
					outside[A] += float64(sum * s.sides[A].hp[after])
				}
			}
			into.creditEnding(&s.endings[tr.census], m.p*total, [2]float64{m.p * outside[A], m.p * outside[B]})
		}
	}
}
