package rating

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"riposte/analysis/fact"
	"riposte/internal/portable"
)

const (
	fitRounds, mostExtraRounds = 3, 4
	// Some unevenness is needed to tell the slope. In log-odds, this is 82 to 18.
	mostLean    = 1.5
	fewFighters = 16 // a smaller bestiary gets as many matchups as one of this size
)

// fit finds the points of the fighters in the pool, and leaves out those that no points fit.
func (r *rater) fit(ctx context.Context) error {
	r.model = newModel(len(r.roster))
	if err := r.guess(ctx); err != nil || len(r.pool) == 0 {
		return err
	}
	if err := r.measureOrder(ctx); err != nil {
		return err
	}
	perRound := r.perFighter * max(fewFighters, len(r.pool))
	r.lab.Progress.Begin("points", fitRounds*perRound)
	for round := range fitRounds {
		stream := fmt.Sprint("fit ", round)
		bouts := r.closeBouts(stream, perRound, r.needs(), r.fittingBout)
		err := r.play(ctx, stream, bouts, r.fights, r.lab.Progress.Advance)
		if err != nil {
			return err
		}
		r.fitted = append(r.fitted, bouts...)
		if r.model, err = r.model.refit(ctx, r.fitted, 30); err != nil {
			return err
		}
	}
	// A weakling counts for so little in a random team that it may need teams of its own.
	for round := 0; ; round++ {
		doubts := r.doubts()
		if len(doubts) == 0 || round == mostExtraRounds {
			r.leaveOut(func(f int) fact.Unpriced { return doubts[f] })
			return nil
		}
		stream := fmt.Sprint("own kind ", round)
		var bouts []*bout
		for _, f := range slices.Sorted(maps.Keys(doubts)) {
			others := r.picker(fmt.Sprint(stream, " ", f), r.pool).without(f)
			for range r.perFighter / 2 {
				bouts = append(bouts, r.boutOf(ownKind(f, others), others))
			}
		}
		r.lab.Progress.Begin("the least sure", len(bouts))
		err := r.play(ctx, stream, bouts, r.fights, r.lab.Progress.Advance)
		if r.fitted = append(r.fitted, bouts...); err == nil {
			r.model, err = r.model.refit(ctx, r.fitted, 30)
		}
		if err != nil {
			return err
		}
	}
}

// doubts finds the fighters whose points the fights so far do not pin down.
func (r *rater) doubts() map[int]fact.Unpriced {
	const mostError = 0.35 // a factor of two either way
	spread, middle, doubts := r.model.uncertainty(r.fitted), r.middle(), r.oneSided(slices.Concat(r.guessed, r.fitted))
	for _, f := range r.pool {
		if doubts[f] == "" && spread.between(f, middle) > mostError {
			doubts[f] = fact.Unsettled
		}
	}
	return doubts
}

// guess brings the points near enough for close matchups to be chosen, in short
// rounds that have no part in the final fit. Most of the first are routs, which tell
// only who is stronger, so a wide bestiary takes more rounds to spread out.
func (r *rater) guess(ctx context.Context) error {
	const leastRounds, mostRounds, perFighter, fights, settled = 4, 14, 5, 16, 0.25
	if len(r.pool) == 0 {
		return nil
	}
	perRound := perFighter * max(fewFighters, len(r.pool))
	r.lab.Progress.Begin("first guesses", mostRounds*perRound)
	for round := range mostRounds {
		stream := fmt.Sprint("guess ", round)
		bouts := r.closeBouts(stream, perRound, nil, r.closeBout)
		err := r.play(ctx, stream, bouts, fights, r.lab.Progress.Advance)
		if err != nil {
			return err
		}
		before, middle, moved := r.model, r.middle(), 0.0
		r.guessed = append(r.guessed, bouts...)
		if r.model, err = r.model.refit(ctx, r.guessed, 8); err != nil {
			return err
		}
		for _, f := range r.pool {
			moved = max(moved, math.Abs(r.model.params[f]-before.params[f]-r.model.params[middle]+before.params[middle]))
		}
		if round+1 >= leastRounds && moved < settled {
			break
		}
	}
	apart := r.outOfReach()
	r.leaveOut(func(f int) fact.Unpriced { return apart[f] })
	return nil
}

func (r *rater) middle() int { return r.model.ranked(r.pool)[len(r.pool)/2] }

// outOfReach finds the fighters that no team could match with the main body of
// the bestiary: the longest run in which each is within a team's reach of the next.
func (r *rater) outOfReach() map[int]fact.Unpriced {
	ranked, from, to, start := r.model.ranked(r.pool), 0, 0, 0
	for i := range ranked {
		if i > 0 && r.model.points[ranked[i]] > largestTeam*r.model.points[ranked[i-1]] {
			start = i
		}
		if i-start > to-from {
			from, to = start, i
		}
	}
	apart := map[int]fact.Unpriced{}
	for i, f := range ranked {
		if i < from {
			apart[f] = fact.TooWeak
		} else if i > to {
			apart[f] = fact.TooStrong
		}
	}
	return apart
}

// oneSided finds the fighters whose teams won, or lost, nearly every fight of every
// matchup that they led. Those matchups bound the points on one side only.
func (r *rater) oneSided(bouts []*bout) map[int]fact.Unpriced {
	const rout = 0.1
	won, lost := make([]bool, len(r.roster)), make([]bool, len(r.roster))
	for _, b := range bouts {
		for side, t := range b.teams {
			for _, f := range t {
				if b.decided() > 0 && !slices.Contains(b.teams[1-side], f) && r.partOf(f, t) >= 1.0/3 {
					won[f], lost[f] = won[f] || b.wins[side] > rout*b.decided(), lost[f] || b.wins[1-side] > rout*b.decided()
				}
			}
		}
	}
	lean := map[int]fact.Unpriced{}
	for _, f := range r.pool {
		switch {
		case !won[f] && !lost[f]:
			lean[f] = fact.Unsettled
		case !lost[f]:
			lean[f] = fact.TooStrong
		case !won[f]:
			lean[f] = fact.TooWeak
		}
	}
	return lean
}

// partOf returns the part of a team's points that are one kind of fighter's.
func (r *rater) partOf(f int, t team) float64 {
	count := 0.0
	for _, member := range t {
		if member == f {
			count++
		}
	}
	return count * r.model.points[f] / total(r.model.points, t)
}

// needs returns how many matchups each of the pool should get, against the others:
// more for those whose points are least sure. It is nil before any are fitted.
func (r *rater) needs() []float64 {
	if len(r.fitted) == 0 {
		return nil
	}
	spread, needs := r.model.uncertainty(r.fitted), make([]float64, len(r.pool))
	yardsticks := r.model.ranked(r.pool)
	for i, f := range r.pool {
		for _, part := range []int{1, 2, 3} {
			se := spread.between(f, yardsticks[part*len(yardsticks)/4])
			needs[i] += float64(se * se)
		}
	}
	usual := median(needs)
	for i := range needs {
		needs[i] = min(3*usual, max(usual/2, needs[i])) + 1e-9
	}
	return needs
}

// closeBouts returns about so many matchups that the model calls close, shared among the pool by need.
func (r *rater) closeBouts(stream string, count int, needs []float64, draw func(f int, others picker) *bout) (bouts []*bout) {
	if needs == nil {
		needs = slices.Repeat([]float64{1}, len(r.pool))
	}
	all, due, whole := r.picker(stream, r.pool), 0.0, portable.Sum(needs)
	for i, f := range r.pool {
		others := all.without(f)
		for due += float64(count) * needs[i] / whole; float64(len(bouts))+0.5 < due; {
			bouts = append(bouts, draw(f, others))
		}
	}
	return bouts
}

// fittingBout gives a fighter a random team, and random foes that come close.
// Where worth does not quite add up, those are the teams that points should suit:
// a weakling is worth more beside giants, whose blows it draws, than in a horde.
// A few minor bouts keep hold of a fighter that counts for too little in such teams.
func (r *rater) fittingBout(f int, others picker) *bout {
	const tries, minorOneIn = 400, 8
	if others.IntN(minorOneIn) == 0 {
		b := r.closeBout(f, others)
		b.isMinor = true
		return b
	}
	for range tries {
		own, foes := others.any(others.within(1, usualTeam)), others.any(others.within(1, usualTeam))
		own[0] = f
		if off := gap(total(others.points, own), total(others.points, foes)); off < 0.5 && off*r.model.slope(len(own), len(foes)) < mostLean {
			return &bout{teams: [2]team{own, foes}}
		}
	}
	return r.closeBout(f, others)
}

// closeBout gives a fighter a team, and makes foes to match. Half its teams are of
// any company. The rest are of its own kind and its like, in which even the
// weakest fighter counts for enough to be measured.
func (r *rater) closeBout(f int, others picker) *bout {
	own, points := others.any(others.within(1, usualTeam)), others.points[f]
	own[0] = f
	if others.IntN(2) == 0 {
		for i := 1; i < len(own); i++ {
			own[i] = others.near(points, points/3, points*3)
			if others.IntN(2) == 0 || gap(points, others.points[own[i]]) > 2 {
				own[i] = f
			}
		}
	}
	return r.boutOf(own, others)
}

// boutOf makes foes that come close to a team, whose first fighter is the one being measured.
func (r *rater) boutOf(own team, others picker) *bout {
	own = others.sized(own, 1, usualTeam)
	lean := others.either() * min(0.5, mostLean/r.model.slope(len(own), len(own)))
	return &bout{teams: [2]team{own, others.worth(total(others.points, own)*portable.Exp(lean), 1, usualTeam)}}
}
