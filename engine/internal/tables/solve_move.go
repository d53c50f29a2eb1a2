package tables

import (
	"riposte/engine"
	"riposte/internal/portable"
)

// This file is the solver's inner loops.

const tiny = 1e-150 // below this, arithmetic soon turns slow

// target is where a transition puts mass. A row or column that is not -1 takes all
// of it, whatever the health was: there is a new fighter, or the fight is over.
type target struct {
	mass        []float64
	row, column int
	width       int
}

func (s *solver) target(tr *transition, lastRound bool) target {
	switch {
	case tr.verdict != going:
		return target{mass: s.ends[tr.verdict:]}
	case tr.newRound && lastRound:
		return target{mass: s.ends[engine.TimedOut:]}
	}
	to := &s.now
	if tr.newRound {
		to = &s.later
	}
	to.used[tr.next] = true
	t := target{s.matrices[tr.next].in(to), -1, -1, s.matrices[tr.next].width}
	if tr.fresh[engine.A] != 0 {
		t.row = s.sides[engine.A].fresh[tr.fresh[engine.A]]
	}
	if tr.fresh[engine.B] != 0 {
		t.column = s.sides[engine.B].fresh[tr.fresh[engine.B]]
	}
	return t
}

// propagate moves all of a situation's mass on by one step, and returns how much it was.
func (s *solver) propagate(n int32, sums []float64, lastRound bool) float64 {
	mass, width, total := s.matrices[n].in(&s.now), s.matrices[n].width, 0.0
	sums = sums[:s.matrices[n].rows]
	for row := range sums {
		sums[row] = portable.Sum(mass[row*width:][:width])
		total += sums[row]
	}
	for i := 0; i < len(s.merged[n]) && total > tiny; i++ {
		m := &s.merged[n][i]
		var targets [4]target
		for felled := range targets {
			if tr := &m.branch[felled]; tr.exists {
				targets[felled] = s.target(tr, lastRound)
			}
		}
		if m.effects[engine.B].shift >= 0 {
			shiftRows(mass, sums, width, m, &targets)
		} else {
			moveRows(mass, sums, width, m, &targets)
		}
	}
	clear(mass)
	s.now.used[n] = false
	return total
}

func (t *target) rowFor(row int) []float64 {
	if t.row >= 0 {
		row = t.row
	}
	return t.mass[row*t.width:]
}

// moveRows sends a situation's mass along an edge. The targets are by who is felled: a's fighter, plus two for b's.
func moveRows(mass, sums []float64, width int, m *mergedEdge, targets *[4]target) {
	p := m.p
	moves, felled := m.effects[engine.B].among(width)
	for row, after := range m.effects[engine.A].after[:len(sums)] {
		if sums[row] <= tiny {
			continue
		}
		from, survives, falls := mass[row*width:][:width], &targets[bit(after < 0)], &targets[bit(after < 0)|2]
		switch {
		case survives.mass == nil || len(moves) == 0:
		case survives.column >= 0:
			sum := 0.0
			for _, move := range moves {
				sum += from[move[0]]
			}
			survives.rowFor(int(after))[survives.column] += float64(p * sum)
		default:
			to := survives.rowFor(int(after))
			for _, move := range moves {
				to[move[1]] += float64(p * from[move[0]])
			}
		}
		if falls.mass != nil && len(felled) > 0 {
			sum := 0.0
			for _, i := range felled {
				sum += from[i]
			}
			falls.rowFor(int(after))[falls.column] += float64(p * sum)
		}
	}
}

// shiftRows is moveRows for the usual blow, which needs no lists of healths.
func shiftRows(mass, sums []float64, width int, m *mergedEdge, targets *[4]target) {
	p, shift := m.p, min(width, m.effects[engine.B].shift)
	for row, after := range m.effects[engine.A].after[:len(sums)] {
		if sums[row] <= tiny {
			continue
		}
		from, survives, falls := mass[row*width:][:width], &targets[bit(after < 0)], &targets[bit(after < 0)|2]
		switch left := from[shift:]; {
		case survives.mass == nil || len(left) == 0:
		case survives.column < 0:
			to := survives.rowFor(int(after))[:len(left)]
			for i, x := range left {
				to[i] += float64(p * x)
			}
		case shift == 0:
			survives.rowFor(int(after))[survives.column] += float64(p * sums[row])
		default:
			survives.rowFor(int(after))[survives.column] += float64(p * portable.Sum(left))
		}
		if falls.mass != nil && shift > 0 {
			falls.rowFor(int(after))[falls.column] += float64(p * portable.Sum(from[:shift]))
		}
	}
}
