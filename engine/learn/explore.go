package learn

import (
	"context"
	"math/rand/v2"
	"slices"

	"riposte/engine"
	"riposte/engine/sight"
	"riposte/internal/wyrand"
)

const (
	triedInFight = 3    // decisions, on average
	repeats      = 3    // of each way to take one
	rowWork      = 6000 // to fit one row in all the passes that keep it, in about nanoseconds
	mostWays     = 9
)

// slips is how often a side takes any option at all on its way to the decisions that are tried, fight by
// fight. So it learns what to do in places where its tactic would not go, but where a foe's might take it.
var slips = [...]float64{0, 0, 0.05, 0.25}

// findings is what an explorer brings back.
type findings struct {
	trials  [2]map[string][]trial // by side and decision
	courses []course
}

// explorer gathers trials. It is the engine.Tactic of both sides, for one goroutine.
type explorer struct {
	*engine.Trial
	tactics [2]*Tactic
	learns  [2]bool
	random  *rand.Rand
	mind    mind
	fitting float64 // the work that what it has found will take
	met     float64 // decisions that could have been tried
	fights  float64
	critic  *critic // or nil
	found   findings

	// For the fight in hand.
	slip       float64
	course     course
	taken      []int // at each choice so far
	roundStart []int // where each round begins among those
	chosen     []chosen
	// While one is being tried: which, how it is to be taken, the dice after it, and the choice in hand.
	trying *chosen
	way    int
	dice   uint64
	at     int
}

// chosen is a decision that is to be tried.
type chosen struct {
	at, round int
	others    int // the options of the second choice, if it is tried too; or else 1
	views     []view
}

// view is one chooser's rows, by way.
type view struct {
	side int32
	name string
	rows [][]int32
}

func (x *explorer) Weigh(v *engine.View, choice int, chances []float64) error {
	side, at := v.Fighters[v.Choices[choice].Fighter].Side, x.at
	x.at++
	switch c := x.trying; {
	case c == nil:
		x.wander(v, choice, side, chances)
	case at < c.at:
		chances[x.taken[at]] = 1
	case at == c.at:
		chances[x.way/c.others] = 1
		x.Reseed(x.dice)
	case at == c.at+1 && c.others > 1:
		chances[x.way%c.others] = 1
	default:
		x.tactics[side].weigh(&x.mind, v, choice, chances)
	}
	return nil
}

// wander takes a choice in the first playing of a fight, and may note it to be tried.
func (x *explorer) wander(v *engine.View, choice int, side int32, chances []float64) {
	for len(x.roundStart) < v.Elapsed {
		x.roundStart = append(x.roundStart, len(x.taken))
	}
	contest := sight.IsContest(v, choice) && x.learns == [2]bool{true, true}
	if contest && choice == 0 || !contest && x.learns[side] {
		if x.met++; x.random.Float64()*x.met < triedInFight*x.fights {
			x.note(v, choice, contest)
		}
	}
	option := x.random.IntN(len(chances))
	if x.random.Float64() >= x.slip {
		x.tactics[side].weigh(&x.mind, v, choice, chances)
		option = engine.DrawFrom(chances, x.random.Uint64())
		clear(chances)
	} else if rounds := x.course.slipped; len(rounds) > 0 {
		rounds[len(rounds)-1] = true
	}
	chances[option], x.taken = 1, append(x.taken, option)
}

func (x *explorer) note(v *engine.View, choice int, contest bool) {
	c, last := chosen{at: len(x.taken), round: v.Elapsed, others: 1}, choice
	if contest {
		c.others, last = len(v.Choices[1].Options), 1
	}
	for i := choice; i <= last; i++ {
		rows := x.mind.Look(v, i, contest)
		seen := view{side: v.Fighters[v.Choices[i].Fighter].Side, name: v.Choices[i].Name}
		for way := range rows.Len() {
			if i > choice { // the second chooser has its own options moving slowest
				way = way%c.others*(rows.Len()/c.others) + way/c.others
			}
			seen.rows = append(seen.rows, slices.Clone(x.mind.row.fill(rows.At(way))))
		}
		c.views = append(c.views, seen)
	}
	x.chosen = append(x.chosen, c)
}

// try plays a decision to the end in each way, on the same dice.
func (x *explorer) try(c *chosen) error {
	ways := x.random.Perm(len(c.views[0].rows))
	ways = ways[:min(len(ways), mostWays)]
	scores := make([]float64, len(ways))
	until, judge := 0, func(v *engine.View) float64 {
		x.mind.place(v)
		return x.critic.judge(&x.mind.row)
	}
	if x.critic != nil {
		until = c.round + horizon
	}
	for range repeats {
		x.trying, x.dice = c, x.random.Uint64()
		for i, way := range ways {
			x.way, x.at = way, x.roundStart[c.round-1]
			payoff, err := x.Again(c.round, until, judge)
			if err != nil {
				return err
			}
			scores[i] += payoff / repeats
		}
	}
	for _, seen := range c.views {
		t := trial{weight: 1, isContest: c.others > 1}
		for i, way := range ways {
			t.rows, t.scores = append(t.rows, seen.rows[way]), append(t.scores, float64(1-2*seen.side)*scores[i])
		}
		x.fitting += float64(rowWork * len(ways))
		x.found.trials[seen.side][seen.name] = append(x.found.trials[seen.side][seen.name], t)
	}
	return nil
}

// watch notes the start of each round of a duel.
func (x *explorer) watch(v *engine.View) {
	if isDuel(v.Setup) {
		x.course.places = append(x.course.places, slices.Clone(x.mind.place(v)))
		x.course.slipped, x.fitting = append(x.course.slipped, false), x.fitting+placeWork
	}
}

// explore plays fights until it has done so much work.
func (x explorer) explore(ctx context.Context, rules engine.Rules, seed uint64, work float64) (found findings, err error) {
	source := wyrand.Source(seed)
	x.random, x.found.trials = rand.New(&source), [2]map[string][]trial{{}, {}}
	if x.Trial, err = engine.NewTrial(ctx, engine.Guided{Rules: rules, Tactics: [2]engine.Tactic{&x, &x}}); err != nil {
		return found, err
	}
	defer x.Close()
	isSpent := func() bool { return x.Work()+x.fitting >= work }
	for err == nil && !isSpent() {
		x.fights++
		x.slip, x.trying, x.at, x.course = slips[x.random.IntN(len(slips))], nil, 0, course{}
		x.taken, x.roundStart, x.chosen = x.taken[:0], x.roundStart[:0], x.chosen[:0]
		if x.course.payoff, err = x.Fight(x.random.Uint64(), x.watch); len(x.course.places) > 0 {
			x.found.courses = append(x.found.courses, x.course)
		}
		for i := 0; err == nil && i < len(x.chosen) && (i == 0 || !isSpent()); i++ {
			err = x.try(&x.chosen[i])
		}
		if err == nil {
			err = ctx.Err()
		}
	}
	return x.found, err
}
