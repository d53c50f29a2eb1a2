package engine

import (
	"context"
	"errors"
)

var errCutShort = errors.New("the fight was cut short")

// Trial plays single fights for one who would try a decision several ways. It must be closed.
type Trial struct {
	p      *player
	starts []*State // of each round of the fight last begun
	seed   uint64
}

// NewTrial returns one for a single goroutine.
func NewTrial(ctx context.Context, rules Guided) (*Trial, error) {
	p, err := newPlayer(ctx, rules)
	return &Trial{p: p}, err
}

// Close gives the rules' runner back.
func (t *Trial) Close() { t.p.runner.Close() }

// Work is what the fights have taken so far, in about nanoseconds.
func (t *Trial) Work() float64 {
	const rulesShare = 2 // a Runner counts low, and leaves out the scheduler
	return float64(rulesShare*t.p.runner.Work()) + t.p.thought
}

// Fight plays one from its start, and returns a's payoff. With a watcher, who is shown
// the start of each round, it can be played Again.
func (t *Trial) Fight(seed uint64, watch func(*View)) (float64, error) {
	t.seed = seed
	t.p.begin(seed)
	if watch == nil {
		return t.finish(1, nil)
	}
	return t.finish(1, func(round int) bool {
		if round > len(t.starts) {
			t.starts = append(t.starts, NewState(t.p.Setup))
		}
		t.starts[round-1].CopyFrom(t.p.State)
		watch(&t.p.view)
		return false
	})
}

// Again plays the last fight from the start of one of its rounds, with the dice that it had.
// If it comes to the start of round until, it stops, and returns what the judge makes of that.
func (t *Trial) Again(round, until int, judge func(*View) float64) (float64, error) {
	t.p.CopyFrom(t.starts[round-1])
	t.p.Versions[A], t.p.Versions[B] = t.p.Versions[A]+1, t.p.Versions[B]+1
	t.p.setSeed(t.seed)
	t.p.halt = nil
	payoff, err := t.finish(round, func(round int) bool { return round == until })
	if err == errCutShort {
		return judge(&t.p.view), nil
	}
	return payoff, err
}

// Reseed is for a Tactic to call. It changes all the dice that are still to come.
func (t *Trial) Reseed(seed uint64) {
	t.p.setSeed(seed)
	t.p.stepDice = seed
	t.p.runner.Reseed(seed)
}

func (t *Trial) finish(round int, atStart func(round int) bool) (float64, error) {
	v, _, err := t.p.playFrom(round, atStart)
	if err != nil {
		return 0, err
	}
	return t.p.payoff(v)
}
