package engine

import (
	"context"

	"riposte/internal/wyrand"
)

// player plays one fight at a time, with dice.
type player struct {
	*State
	runner Runner
	ledger *ledger
	// timeline asks for each side's strength after every round.
	timeline      bool
	ignoresRounds bool // nothing need know when one ends
	observe       func(step Step, result float64)

	tactics [2]Tactic
	view    View
	foes    Decision // of a decideFoe
	chances []float64
	thought float64 // the work of the decisions so far, in about nanoseconds
	// decided, if set, hears which option each choice takes.
	decided func(choice, option int) error
	asked   int   // the choice in hand
	halt    error // why a decision stopped the step in hand

	keys  []uint64
	order []int32
}

func newPlayer(ctx context.Context, rules Rules) (*player, error) {
	runner, err := rules.Open(ctx)
	if err != nil {
		return nil, err
	}
	p := &player{State: runner.State(), runner: runner}
	p.ledger = newLedger(len(p.Kinds))
	p.isPlayed, p.Decide, p.view = true, p.decide, View{State: p.State, runner: runner}
	if !p.Exchanges {
		p.actor = runner
	}
	if guided, isGuided := rules.(Guided); isGuided {
		p.tactics = guided.Tactics
	}
	return p, nil
}

// play plays one fight, or several in a row, and returns how it ended and in which round.
func (p *player) play(seed uint64) (Verdict, int, error) {
	p.begin(seed)
	return p.playFrom(1, nil)
}

func (p *player) begin(seed uint64) {
	p.runner.Refresh()
	p.seed, p.halt = seed, nil
	p.Reset()
}

// playFrom goes on from the start of a round. atStart, if it is set, is called at that and each later one.
func (p *player) playFrom(rounds int, atStart func(round int) (stop bool)) (Verdict, int, error) {
	for ; ; rounds++ {
		if atStart != nil && atStart(rounds) {
			return 0, rounds, errCutShort
		}
		p.view.Elapsed = rounds
		spare := (p.MaxRounds - rounds) * bit(p.ignoresRounds)
		p.spareRounds = spare
		last, err := p.playRound()
		rounds += spare - p.spareRounds
		switch {
		case p.halt == errStalled:
			p.finish()
			return TimedOut, rounds, nil
		case p.halt != nil:
			return 0, rounds, p.halt
		case err != nil:
			return 0, 0, p.runner.Explain(err)
		case last == FightOver:
			return p.verdict, rounds, nil
		case rounds == p.MaxRounds:
			return TimedOut, rounds, nil
		case p.timeline:
			p.ledger.round(rounds).going.add(p.strength(), 1)
		}
		if p.observe != nil {
			p.observe(Step{Hook: last}, 0)
		}
	}
}

// playRound takes steps up to a RoundOver or a FightOver, which it returns.
func (p *player) playRound() (last Hook, err error) {
	for {
		step := p.Next()
		if step.Hook == RoundOver || step.Hook == FightOver {
			return step.Hook, nil
		} else if p.failure != nil || !p.take(step) {
			err, p.failure = p.failure, nil
			return step.Hook, err
		}
	}
}

// watch has observe called after every step.
func (p *player) watch(observe func(step Step, result float64)) { p.observe, p.actor = observe, nil }

// take reports that a step has not failed.
func (p *player) take(step Step) (worked bool) {
	result, dice := 0.0, p.beginStep(step)
	switch step.Hook {
	case flipCoin:
		result = float64(below(dice, 2))
	case drawLots:
		p.drawLots()
	case decideFoe:
		result, p.failure = p.decideFoe(step)
	default:
		if step.Hook == Act && p.Exchanges { // a's fighter can have several in a round
			p.stepDice = wyrand.Stream(dice, uint64(p.Fighters[step.Foe].Number)<<48)
		}
		result, p.failure = p.runner.Play(step, p.stepDice)
	}
	if p.failure != nil {
		return false
	}
	if p.busy {
		p.finish()
	}
	if p.accept(step, result); p.observe != nil {
		p.observe(step, result)
	}
	return true
}

// takeInPlace has the actor take a step, which saves the scheduler finding its place again.
// If there is none, or it fails, the driver must be given the step.
func (s *State) takeInPlace(step Step) (done bool) {
	if s.actor == nil {
		return false
	}
	result, err := s.actor.Play(step, s.beginStep(step))
	if err != nil {
		s.failure = err
		return false
	}
	if s.busy {
		s.finish()
	}
	s.accept(step, result)
	return true
}

// watcher counts the fights in which a watch fired.
type watcher struct {
	Watch
	columns []int
	total   float64 // of all that it watches, after the last fight
	fired   float64
}

func (w *watcher) check(p *player) {
	total := 0.0
	for _, column := range w.columns {
		total += float64(p.counts[column])
	}
	if total != w.total {
		w.total, w.fired = total, w.fired+1
	}
}

// Play plays one group of fights, and returns a tally of that one group.
func Play(ctx context.Context, rules Rules, seed uint64, duels int64, ask Ask, progress func(duels int64)) (Tally, error) {
	const workBetweenChecks = 2e6 // so that a cancellation is heard within a few milliseconds
	const turnWork = 20           // about the least, in nanoseconds
	if _, isGuided := rules.(Guided); !isGuided && rules.Setup().NeedsTactics() {
		return nil, errUndecided
	}
	p, err := newPlayer(ctx, rules)
	if err != nil {
		return nil, err
	}
	defer p.runner.Close()
	defer p.addDeeds() // which the runner keeps, and must not find half counted
	p.timeline, p.takesTrees = ask.Timeline, !p.Exchanges && p.Initiative != AtOnce
	p.IsBrief, p.ignoresRounds = ask.Brief, !ask.Timeline && !p.NeedsTactics()
	watchers, columns := make([]watcher, len(ask.Watches)), 0
	reported, checkAt, turns := int64(0), 0.0, 0
	for n := range duels {
		v, rounds, err := p.play(wyrand.At(seed, uint64(n)))
		if err != nil {
			return nil, err
		}
		round := p.ledger.round(rounds)
		round.ends[v]++
		if p.timeline {
			round.ended.add(p.strength(), 1)
		}
		p.ledger.addSurvivors(p.State, 1)
		if p.Has[Payoff] {
			worth, err := p.payoff(v)
			if err != nil {
				return nil, err
			}
			p.ledger.score += worth
		}
		for i := range watchers {
			w := &watchers[i]
			p.addDeeds()
			if columns != len(p.counts) { // at first, and when the rules make up a new event
				w.Watch = ask.Watches[i]
				w.columns = p.watched(w.Watch, p.runner.Events())
			}
			w.check(p)
		}
		columns = len(p.counts)
		turns += rounds * len(p.Fighters) // as the runner hears nothing of those that follow a tree
		if work := p.runner.Work() + float64(turns*turnWork); work >= checkAt {
			progress(n + 1 - reported)
			reported, checkAt = n+1, work+workBetweenChecks
			if err := ctx.Err(); err != nil {
				return nil, err
			}
		}
	}
	progress(duels - reported)
	if p.addDeeds(); ask.Brief {
		return p.briefTally(), nil
	}
	return p.tally(watchers), nil
}

func (p *player) briefTally() Tally {
	t := sums{}
	p.ledger.postVerdicts(t)
	for k, kind := range p.Kinds {
		t[Measure{Kind: Damage, Side: 1 - kind.Side}] += float64(p.counts[takenRow*p.kinds+k])
	}
	return t.tally()
}

func (p *player) tally(watchers []watcher) Tally {
	t := make(sums, len(p.counts)+64) // as growing it takes longer than a few fights do
	p.ledger.post(t, p.Setup, p.runner.Events(), p.timeline)
	for column, n := range p.counts {
		if n > 0 {
			for _, m := range p.measures(column, p.runner.Events()) {
				t[m] += float64(n)
			}
		}
	}
	for side := range p.blows {
		for size, n := range &p.blows[side] {
			if n > 0 {
				t[Measure{Kind: Blows, Side: side, Size: size}] = float64(n)
			}
		}
	}
	for b, n := range p.largeBlows {
		t[Measure{Kind: Blows, Side: b.side, Size: int(b.size)}] += float64(n)
	}
	for _, w := range watchers {
		t[Measure{Kind: Seen, Name: w.Name}] = w.fired
	}
	return t.tally()
}
