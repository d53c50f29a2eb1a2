package engine

import (
	"context"
	"errors"
	"math/rand/v2"
)

// Story is one fight, step by step.
type Story struct {
	Setup   Setup
	Entries []Entry
	Verdict Measure // Wins, Draws or Unfinished
	Rounds  int

	// An encounter has these in place of Entries.
	Cast    []Combatant
	Moments []Moment
}

// Entry is one step of a Story. Its pairs are by role: Me, then Foe.
type Entry struct {
	Round    int
	Step     Step
	Fighters [2]int // numbered from 0; -1 for none
	Notes    []string
	Outcome  Outcome
	Before   [2][MaxPools]int32
	Dropped  [2]bool
}

// Tell plays one fight and returns all that happened.
func Tell(ctx context.Context, rules Rules, seed uint64) (*Story, error) {
	story, err := tell(ctx, rules, seed)
	if compiled, ok := rules.(Compiled); ok && errors.As(err, new(*TooLarge)) {
		if story, err = compiled.Battle().Tell(ctx, mix(seed, 0)); err == nil {
			story.Setup = rules.Setup()
		}
	}
	return story, err
}

func tell(ctx context.Context, rules Rules, seed uint64) (*Story, error) {
	rules, release, err := borrow(ctx, rules, 0)
	if err != nil {
		return nil, err
	}
	defer release()
	p := newPlainPlayer(rules, mix(seed, 0), nil)
	p.story = &Story{Setup: p.Setup}
	v, rounds, err := p.fight(ctx)
	if err != nil {
		return nil, err
	}
	p.story.Verdict, p.story.Rounds = verdictMeasures[v], rounds
	return p.story, nil
}

// plainPlayer runs the rules anew at every step. It tells the fights that tables
// could hold, and plays those of Rules that are not Compiled and are too large for tables.
type plainPlayer struct {
	*referee
	rules   Rules
	dice    *rand.Rand
	sums    *accumulator
	watches []Watch
	fired   []bool
	ends    bool      // Fallen and HPLeft are wanted
	at      situation // of the fight in hand, or as the last ended
	story   *Story
	steps   int64
	result  result
}

func newPlainPlayer(rules Rules, seed uint64, watches []Watch) *plainPlayer {
	r := newReferee(rules.Setup(), [2]bool{true, true})
	watches, ends := splitWatches(watches)
	return &plainPlayer{
		referee: r, rules: rules, dice: rand.New(rand.NewPCG(seed, mix(seed, 1))),
		sums: newAccumulator(nil, r.MaxRounds), watches: watches, fired: make([]bool, len(watches)), ends: ends,
	}
}

func (p *plainPlayer) play(ctx context.Context, duels int64, progress func(int64)) (*accumulator, error) {
	for range duels {
		if len(p.marks.values)+len(p.points.values) > 10_000 {
			p.forget()
		}
		clear(p.fired)
		v, rounds, err := p.fight(ctx)
		if err != nil {
			return nil, err
		}
		p.sums.ends[rounds*verdicts+int(v)]++
		p.countEnding()
		progress(1)
	}
	return p.sums, nil
}

// countEnding counts what is known only once a fight is over.
func (p *plainPlayer) countEnding() {
	add := func(m Measure, amount int32) { p.credit([]credit{{p.measures.number(m), float64(amount)}}) }
	c := p.census(&p.at, [2]int32{})
	for i, w := range p.watches {
		add(Measure{Kind: Seen, Name: w.Name}, int32(bit(p.fired[i] || c.fires(w))))
	}
	if p.ends {
		for i, amount := range c.amounts() {
			add(endMeasures[i], amount)
		}
	}
}

func (p *plainPlayer) credit(credits []credit) {
	p.sums.measures = p.measures.values
	for len(p.sums.totals) < len(p.sums.measures) {
		p.sums.totals = append(p.sums.totals, 0)
	}
	p.sums.credit(credits, 1)
}

func (p *plainPlayer) fight(ctx context.Context) (verdict, int, error) {
	p.at, _ = p.opening()
	for round := 1; ; {
		if err := ctx.Err(); err != nil {
			return going, 0, err
		}
		tr, err := p.take(ctx, &p.at, round)
		switch {
		case err != nil || tr.verdict != going:
			return tr.verdict, round, err
		case tr.newRound && round == p.MaxRounds:
			return timedOut, round, nil
		case tr.newRound:
			round++
		}
	}
}

// take plays the step that a situation is waiting for.
func (p *plainPlayer) take(ctx context.Context, s *situation, round int) (transition, error) {
	t := p.turn(s)
	step := p.step(s, t)
	var notes *[]string
	if p.story != nil {
		notes = new([]string)
	}
	var o Outcome
	var err error
	if t.kind == FlipCoin {
		o = coin(step)[p.dice.IntN(2)]
	} else if o, err = p.rules.Play(ctx, step, p.dice, notes); err != nil {
		return transition{}, err
	}
	p.steps++
	p.record(t.side, &o, &p.result)
	p.credit(p.result.credits)
	for i, w := range p.watches {
		p.fired[i] = p.fired[i] || w.fires(&p.result, p.measures.values)
	}
	before := *s
	tr := p.apply(s, t, &p.result, 0)
	if p.story != nil {
		e := Entry{Round: round, Step: step, Notes: *notes, Outcome: o}
		for side, who := range t.who {
			role := side ^ t.side
			if e.Fighters[role] = who; who >= 0 {
				e.Before[role] = p.points.values[before.fighters[side][who].health]
				e.Dropped[role] = before.standing[side] != s.standing[side]
			}
		}
		p.story.Entries = append(p.story.Entries, e)
	}
	return tr, nil
}
