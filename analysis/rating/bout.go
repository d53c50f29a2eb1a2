package rating

import (
	"context"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/space"
	"riposte/engine"
)

// team lists fighters by their places in the roster. It has no order: see play.
type team []int

// bout is a matchup of two teams. Half its fights are played each way round, so
// that no price includes the luck of being side a.
type bout struct {
	teams      [2]team
	wins       [2]float64 // by team
	winsOfA    float64    // by whichever was side a
	hurts      [2]bool    // the team did some harm
	fights     float64
	unfinished float64
	isMinor    bool // it counts for little in the fit
}

func (b *bout) decided() float64 { return b.wins[0] + b.wins[1] }

// share is the first team's share of the wins, and a half if there were none.
func (b *bout) share() float64 {
	if b.decided() == 0 {
		return 0.5
	}
	return b.wins[0] / b.decided()
}

// isStalled reports that too few fights had a winner for the share to mean much.
func (b *bout) isStalled() bool { return b.decided() < b.fights/4 }

// unfinished is of all the fights that the points rest on.
func (r *rater) unfinished() (fact.Unfinished, error) {
	var unfinished, fights float64
	for _, b := range r.fitted {
		unfinished, fights = unfinished+b.unfinished, fights+b.fights
	}
	m, err := r.q.Rules.Resolve(r.q.Set)
	if err != nil || fights == 0 {
		return fact.Unfinished{}, err
	}
	return fact.UnfinishedIn(estimate.Exactly(unfinished/fights, true), m.Value("fight.max_rounds").String()), nil
}

// spell writes a team as it is typed, in the order that it is listed.
func (r *rater) spell(t team) string {
	var terms []string
	for len(t) > 0 {
		n := 1
		for n < len(t) && t[n] == t[0] {
			n++
		}
		if name := r.roster[t[0]].Name; n == 1 {
			terms = append(terms, name)
		} else {
			terms = append(terms, fmt.Sprintf("%dx%s", n, name))
		}
		t = t[n:]
	}
	return strings.Join(terms, "+")
}

func (t team) sorted() team { return slices.Sorted(slices.Values(t)) }

func (t team) isMixed() bool { return slices.Min(t) != slices.Max(t) }

// random returns the generator of one part of the work.
func (r *rater) random(stream string) *rand.Rand {
	digest := fnv.New64a()
	digest.Write([]byte(stream))
	return rand.New(rand.NewPCG(r.q.Seed, digest.Sum64()))
}

// play plays bouts side by side, each in as many marching orders as it takes to average those out. advance hears of each.
func (r *rater) play(ctx context.Context, stream string, bouts []*bout, fights int64, advance func(float64)) error {
	return r.lab.Pool.Each(ctx, len(bouts), func(i int) error {
		defer advance(1)
		b, stream, orders := bouts[i], fmt.Sprint(stream, " ", i), int64(2)
		if b.teams[0].isMixed() || b.teams[1].isMixed() {
			orders = r.orders(fights)
		}
		shuffler, teams := picker{Rand: r.random(stream)}, [2]team{slices.Clone(b.teams[0]), slices.Clone(b.teams[1])}
		for n := range orders {
			// An order and its reverse cancel much of each other's luck.
			for _, t := range teams {
				if slices.Reverse(t); n%2 == 0 {
					shuffler.shuffled(t)
				}
			}
			if err := r.playOrder(ctx, fmt.Sprint(stream, " ", n), b, teams, int(n%2), (fights+orders-1)/orders); err != nil {
				return err
			}
			// Fighters that cannot hurt one another go on to the last round, which takes longest and tells nothing.
			const endless = 20
			if b.fights >= endless && b.unfinished == b.fights {
				b.fights, b.unfinished = float64(fights), float64(fights)
				break
			}
		}
		return nil
	})
}

// playOrder adds to a bout the fights of its teams in one order, with the first or the second as side a.
func (r *rater) playOrder(ctx context.Context, stream string, b *bout, teams [2]team, first int, fights int64) error {
	q := r.q.With(space.Setting("a.team", r.spell(teams[first])), space.Setting("b.team", r.spell(teams[1-first])))
	q.Duels, q.Stream, q.Brief = fights, stream, true
	played, err := r.lab.PlayFew(ctx, q)
	if err != nil {
		return err
	}
	for side := range 2 {
		wins := played.Total(engine.Measure{Kind: engine.Wins, Side: side})
		b.wins[side^first] += wins
		b.hurts[side^first] = b.hurts[side^first] ||
			wins+played.Total(engine.Measure{Kind: engine.Damage, Side: side}, engine.Measure{Kind: engine.Draws}) > 0
	}
	b.winsOfA += played.Total(engine.Measure{Kind: engine.Wins, Side: engine.A})
	b.unfinished += played.Total(engine.Measure{Kind: engine.Unfinished})
	b.fights += float64(fights)
	return nil
}

// screen fills the pool, leaving out the fighters that never hurt anyone or are
// never hurt. Each meets the others in turn, itself too, until both have happened.
func (r *rater) screen(ctx context.Context) error {
	const copies, fights = 4, 32 // several, so that not all fall before they can act
	for f := range r.roster {
		if r.roster[f].Why == "" {
			r.pool = append(r.pool, f)
		}
	}
	reasons := make([]fact.Unpriced, len(r.roster))
	r.lab.Progress.Begin("fighters", len(r.pool))
	err := r.lab.Pool.Each(ctx, len(r.pool), func(i int) error {
		defer r.lab.Progress.Advance(1)
		var hurts, isHurt bool
		for n := 0; n < len(r.pool) && !(hurts && isHurt); n++ {
			b := &bout{teams: [2]team{slices.Repeat(team{r.pool[i]}, copies), slices.Repeat(team{r.pool[(i+n)%len(r.pool)]}, copies)}}
			if err := r.play(ctx, fmt.Sprint("screen ", i, n), []*bout{b}, fights, analysis.Unwatched); err != nil {
				return err
			}
			hurts, isHurt = hurts || b.hurts[0], isHurt || b.hurts[1]
		}
		switch f := r.pool[i]; {
		case !hurts && !isHurt:
			reasons[f] = fact.Untouched
		case !hurts:
			reasons[f] = fact.Harmless
		case !isHurt:
			reasons[f] = fact.Unhurt
		}
		return nil
	})
	r.leaveOut(func(f int) fact.Unpriced { return reasons[f] })
	return err
}
