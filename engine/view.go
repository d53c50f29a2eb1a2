package engine

import (
	"hash/maphash"
	"slices"
)

// View is a fight at a decision.
type View struct {
	*State
	*Decision
	// Elapsed is the round, counting those of earlier fights in a row. It is 0 in a Game, where it may be any.
	Elapsed int

	runner Runner
	digest uint64 // or 0 until it is wanted
	key    []byte
	cells  []uint64
}

func (v *View) look(d *Decision) { v.Decision, v.digest = d, 0 }

// Read returns a mark as a tactic sees it.
func (v *View) Read(cell uint64) Reading { return v.runner.Read(cell) }

// PointsSeen returns a fighter's hit points as a side knows them, which is without the damage hidden from it.
func (v *View) PointsSeen(f, side int32, pool int) int32 {
	h := &v.Health[f]
	if v.Fighters[f].Side == side {
		return h.Points[pool]
	}
	return max(0, h.Points[pool]-h.Hidden[pool])
}

// StandingSeen lists a side's standing fighters, as the same or the other side knows them.
func (v *View) StandingSeen(of, side int32) []int32 {
	if of == side {
		return v.Standing(side)
	}
	return v.targets(side)
}

// IsForgotten reports that a fighter's marks are no part of the state, as no rule can read them again.
func (v *View) IsForgotten(f int32) bool { return v.forgotten(int(f)) }

// RoundRead is the round, as far as the rules tell one from another.
func (v *View) RoundRead() int { return min(int(v.round), v.LastRound) }

// GoesFirst reports that a side starts each round, where that is settled for the whole fight.
func (v *View) GoesFirst(side int32) bool { return !v.byFighters && v.first == side }

// TurnsUntil is how many turns of this round begin before a fighter's, and whether it has one still to come.
func (v *View) TurnsUntil(f int32) (turns int, isToCome bool) {
	for _, side := range [...]int32{v.side & 1, 1 - v.side&1} {
		q := &v.queues[side]
		rest := q.order[min(int(q.at), len(q.order)):]
		if at := slices.Index(rest, f); at >= 0 {
			return turns + at, true
		}
		turns += len(rest)
	}
	return turns + max(slices.Index(v.queues[0].order, f), slices.Index(v.queues[1].order, f)), false
}

var digestSeed = maphash.MakeSeed() // digests are only compared, so no answer depends on it

// Digest is the same for decisions that have the same future, whichever Runner meets them.
func (v *View) Digest() uint64 {
	if v.digest != 0 {
		return v.digest
	}
	// A cell that holds text or a tuple has a number of its Runner's own, so its digest stands in for it.
	v.cells = v.cells[:0]
	swap := func(cells []uint64) {
		for i, cell := range cells {
			if v.cells = append(v.cells, cell); cell>>32 >= smallKinds {
				cells[i] = v.runner.Digest(cell)
			}
		}
	}
	v.eachMarks(swap)
	v.key = append(v.Encode(v.key[:0]), byte(v.Step.Hook), v.Step.Action)
	v.key = appendWord(appendWord(appendWord(v.key, uint64(v.Step.Me)), uint64(v.Step.Foe)), v.Place)
	saved := v.cells
	v.eachMarks(func(cells []uint64) { saved = saved[copy(cells, saved):] })
	v.digest = maphash.Bytes(digestSeed, v.key) | 1
	return v.digest
}

func (v *View) eachMarks(visit func(cells []uint64)) {
	for _, team := range v.Teams {
		for f := team.From; f < team.To; f++ {
			visit(v.Marks(f))
		}
	}
	visit(v.Shared())
}
