package planner

import (
	"context"
	"slices"
	"sync"

	"riposte/engine"
	"riposte/engine/learn"
)

// This file is fights whose sides must think. A side that plays best is solved where that fits, against
// the other as it is set. One that is learned learns against a foe who learns too, if that foe thinks.

// guidance is how the sides play, as far as that has been worked out.
type guidance struct {
	sync.Mutex
	learned  *learn.Tactics
	declined error // why it cannot be solved
	tactics  *[2]engine.Tactic
	played   Played
}

// Played says how each side took its decisions. It is "" for a side that is known to have had none.
type Played [2]engine.Manner

// Played is good once the fight has been solved or sampled.
func (f *Fight) Played() Played {
	f.guidance.Lock()
	defer f.guidance.Unlock()
	if !f.rules.Setup().NeedsTactics() {
		return f.playedAsSet()
	}
	return f.guidance.played
}

func (f *Fight) playedAsSet() (p Played) {
	for side, decides := range f.rules.Setup().Decides {
		if decides {
			p[side] = f.rules.Setup().Conduct[side].Play
		}
	}
	return p
}

// Teacher returns what the sides of a fight learn. A Fight needs one if a side may be learned.
type Teacher func(ctx context.Context) (learn.Tactics, error)

func (f *Fight) learn(ctx context.Context) (learn.Tactics, error) {
	if f.guidance.learned == nil {
		tactics, err := f.Teacher(ctx)
		if err != nil {
			return tactics, err
		}
		f.guidance.learned = &tactics
	}
	return *f.guidance.learned, nil
}

// Game is a fight's engine.Game, with the stances of its sides as they are set.
type Game struct {
	*engine.Game
	AsSet  engine.Stances
	Played Played
}

// NewGame finds every state that a fight's decisions can lead to, unless they are plainly too many. It must be closed.
func (f *Fight) NewGame(ctx context.Context, watches []engine.Watch, meet func(int, *engine.View) error) (*Game, error) {
	if survey, err := f.Survey(ctx); err != nil {
		return nil, err
	} else if survey.States > mostGameStates {
		return nil, errTooManyStates
	}
	played := f.playedAsSet()
	var fixed [][2][]float64 // by point and choice: the chances of a learned side
	if slices.Contains(played[:], engine.PlayLearned) {
		tactics, err := f.learn(ctx)
		if err != nil {
			return nil, err
		}
		meet = withChances(meet, played, tactics, &fixed)
	}
	g, err := engine.NewGame(ctx, f.rules, watches, gameBudget, meet)
	if err != nil {
		return nil, err
	}
	asSet := func(point, choice int) engine.Stance {
		switch c := &g.Points[point].Choices[choice]; played[g.Fighters[c.Fighter].Side] {
		case engine.PlayRandom:
			return engine.Stance{Chances: engine.Even(len(c.Options))}
		case engine.PlayLearned:
			return engine.Stance{Chances: fixed[point][choice]}
		}
		return engine.Stance{}
	}
	game := &Game{g, asSet, played}
	for side := range int32(2) {
		if g.Thinks(side) && !g.HasPoints(side) {
			game.Played[side] = ""
		}
	}
	return game, nil
}

// withChances has meet also note how the learned sides take each point.
func withChances(meet func(int, *engine.View) error, played Played, tactics learn.Tactics, into *[][2][]float64) func(int, *engine.View) error {
	return func(point int, v *engine.View) error {
		var both [2][]float64
		for i, c := range v.Choices {
			if side := v.Fighters[c.Fighter].Side; played[side] == engine.PlayLearned && len(c.Options) > 1 {
				both[i] = make([]float64, len(c.Options))
				if err := tactics[side].Weigh(v, i, both[i]); err != nil {
					return err
				}
				if sure := slices.Index(both[i], 1); sure >= 0 {
					both[i] = engine.Sure(sure, len(c.Options))
				}
			}
		}
		if *into = append(*into, both); meet == nil {
			return nil
		}
		return meet(point, v)
	}
}

// solveGame returns the best play, whose Game must be closed.
func (f *Fight) solveGame(ctx context.Context, watches []engine.Watch, meet func(int, *engine.View) error) (solution *engine.Solution, err error) {
	if f.guidance.declined != nil {
		return nil, f.guidance.declined
	}
	g, err := f.NewGame(ctx, watches, meet)
	if err == nil {
		if solution, err = g.Solve(g.AsSet); err != nil {
			g.Close()
		}
	}
	if isTooLarge(err) {
		f.guidance.declined = err
	}
	if err != nil {
		return nil, err
	}
	f.guidance.played = g.Played
	return solution, nil
}

func (f *Fight) solveDecisions(ctx context.Context, ask engine.Ask) (engine.Tally, error) {
	f.guidance.Lock()
	defer f.guidance.Unlock()
	solution, err := f.solveGame(ctx, ask.Watches, nil)
	if err != nil {
		return nil, err
	}
	defer solution.Close()
	return solution.Tally(ask.Timeline)
}

// Guided returns the fight's rules, with a tactic for each side that needs one.
func (f *Fight) Guided(ctx context.Context) (engine.Guided, error) {
	f.guidance.Lock()
	defer f.guidance.Unlock()
	if !f.rules.Setup().NeedsTactics() {
		return engine.Guided{Rules: f.rules}, nil
	}
	if f.guidance.tactics == nil {
		tactics, err := f.findTactics(ctx)
		if err != nil {
			return engine.Guided{}, err
		}
		f.guidance.tactics = &tactics
	}
	return engine.Guided{Rules: f.rules, Tactics: *f.guidance.tactics}, nil
}

func (f *Fight) findTactics(ctx context.Context) (tactics [2]engine.Tactic, err error) {
	if played := f.playedAsSet(); slices.Contains(played[:], engine.PlayBest) {
		var digests []uint64
		solution, err := f.solveGame(ctx, nil, func(_ int, v *engine.View) error {
			digests = append(digests, v.Digest())
			return nil
		})
		if err == nil {
			solution.Close()
			solved := solution.Tactic(digests)
			return [2]engine.Tactic{solved, solved}, nil
		} else if !isTooLarge(err) {
			return tactics, err
		}
	}
	learned, err := f.learn(ctx)
	if err != nil {
		return tactics, err
	}
	f.guidance.played = f.playedAsSet()
	for side, tactic := range learned {
		if tactic != nil && tactic.HasDecided() {
			f.guidance.played[side] = engine.PlayLearned
		} else if tactic != nil {
			f.guidance.played[side] = ""
		}
	}
	return learned.Guide(f.rules).Tactics, nil
}
