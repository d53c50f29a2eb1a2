package tables

import (
	"slices"

	"riposte/engine"
)

// census says who stands after a transition, and with what: all that Fallen
// and HPLeft need if the fight ends there. Its pairs are by side.
type census struct {
	fallen, hp [2]int32
	outside    [2]bool // hp leaves out the front fighter, whose health a player or the solver holds
}

// census counts the fighters of the state in hand, some of whom have just come to the front with fresh health.
func (m *builder) census(fresh [2]int32) census {
	var c census
	for f := range m.Health {
		h, side := &m.Health[f], m.Fighters[f].Side
		switch {
		case !h.Standing:
			c.fallen[side]++
		case !h.IsUnknown():
			c.hp[side] += h.Points[0]
		case fresh[side] != 0:
			c.hp[side] += m.points.values[fresh[side]][0]
		default:
			c.outside[side] = true
		}
	}
	return c
}

// ended is how many fights end with each census.
type ended struct {
	fights  float64
	outside [2]float64 // the sum over them of each front fighter's hit points
}

// withEndings returns the same fight, counting Fallen, AnyFallen and HPLeft as well.
func (g *graph) withEndings() *graph {
	counted := *g
	counted.countsEndings = true
	return &counted
}

// addEndings adds one group's totals for the side, and for its fighter's name if it has one.
func (s *accumulator) addEndings(t engine.Tally, group, groups int) {
	for side, name := range s.graph.names {
		var fallen, anyFallen, hp float64
		for n, e := range s.endings {
			c := &s.graph.censuses[n]
			fallen += float64(e.fights * float64(c.fallen[side]))
			anyFallen += float64(e.fights * float64(min(1, c.fallen[side])))
			hp += float64(e.fights*float64(c.hp[side])) + float64(e.outside[side]*float64(bit(c.outside[side])))
		}
		for _, fighter := range slices.Compact([]string{"", name}) {
			t.AddTo(engine.Measure{Kind: engine.Fallen, Side: side, Fighter: fighter}, group, groups, fallen)
			t.AddTo(engine.Measure{Kind: engine.AnyFallen, Side: side, Fighter: fighter}, group, groups, anyFallen)
			t.AddTo(engine.Measure{Kind: engine.HPLeft, Side: side, Fighter: fighter}, group, groups, hp)
		}
	}
}

// countEndings notes how the stopped fights end, if they do. It runs before
// finishSteps, and only when asked for, so that the usual loop pays nothing.
func (p *packedPlayer) countEndings(stopped []uint16) {
	a, b := p.hpLane(engine.A), p.hpLane(engine.B)
	fallen, branchMask, roundGuard := p.fallen, p.branchMask, p.round.guard()
	endOf, sums := p.endOf, p.endSums
	for _, i := range stopped {
		i &= lockstep - 1
		fight := p.fights[i]
		felled := bit(fight&fallen[engine.A] != 0) + 2*bit(fight&fallen[engine.B] != 0)
		end := &endOf[fight&branchMask][felled&3]
		if !end.isLast && (fight+end.round)&roundGuard == 0 {
			continue
		}
		sum := &sums[end.census]
		sum.fights++
		sum.lanes[engine.A] += a.words[i] >> (a.at & 63) & a.mask
		sum.lanes[engine.B] += b.words[i] >> (b.at & 63) & b.mask
	}
}

// packedEnd is what countEndings needs of a transition, in one place.
type packedEnd struct {
	round  uint64 // as in its packedTransition
	census int32
	isLast bool
}

// endSum is an ended in whole numbers, with the lanes as they stand.
type endSum struct {
	fights uint64
	lanes  [2]uint64
}

// laneReader reads one lane of every fight.
type laneReader struct {
	words *[lockstep]uint64
	at    int
	mask  uint64
}

func (p *packedPlayer) hpLane(side int) laneReader {
	lane, words := p.pools[side][0], &p.fights
	if lane.word > 0 {
		words = &p.words[lane.word-1]
	}
	return laneReader{words, lane.at, lane.mask() >> lane.at}
}

// collectEndings turns the sums into hit points, and clears them for the next batch.
func (p *packedPlayer) collectEndings(into *accumulator) {
	for n, sum := range p.endSums {
		into.endings[n].fights = float64(sum.fights)
		for side, held := range sum.lanes {
			// A lane counts up to its guard, so what is left is the way that it has still to go.
			into.endings[n].outside[side] = float64(int64(sum.fights<<p.pools[side][0].width - held))
		}
	}
	clear(p.endSums)
}

// countEndings counts the part of a situation's mass whose next step is its last.
func (s *solver) countEndings(n int32, lastRound bool, into *accumulator) {
	mass, width := s.matrices[n].in(&s.now), s.matrices[n].width
	for _, m := range s.merged[n] {
		survives, falls := m.effects[engine.B].among(width)
		for felled := range m.branch {
			tr := &m.branch[felled]
			if !tr.exists || tr.verdict == going && !(tr.newRound && lastRound) {
				continue
			}
			total, outside := 0.0, [2]float64{}
			for row, after := range m.effects[engine.A].after[:s.matrices[n].rows] {
				if (after < 0) != (felled&1 != 0) {
					continue
				}
				from, sum := mass[row*width:][:width], 0.0
				if felled&2 != 0 {
					for _, column := range falls {
						sum += from[column]
					}
				} else {
					for _, move := range survives {
						sum += from[move[0]]
						outside[engine.B] += float64(from[move[0]] * s.sides[engine.B].hp[move[1]])
					}
				}
				total += sum
				if after >= 0 {
					outside[engine.A] += float64(sum * s.sides[engine.A].hp[after])
				}
			}
			e := &into.endings[tr.census]
			e.fights += float64(m.p * total)
			e.outside[engine.A] += float64(m.p * outside[engine.A])
			e.outside[engine.B] += float64(m.p * outside[engine.B])
		}
	}
}
