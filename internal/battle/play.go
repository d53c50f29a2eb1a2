package battle

import (
	"context"
	"math/bits"

	"riposte/engine"
	"riposte/internal/wyrand"
)

// Encounter is an engine.Battle.
type Encounter struct{ rules Rules }

// New returns the player and solver for some rules.
func New(rules Rules) *Encounter { return &Encounter{rules} }

// player plays one fight at a time, with dice.
type player struct {
	*State
	runner Runner
	ledger *ledger
	// timeline asks for each side's strength after every round.
	timeline bool
	// onlyTurns says that nothing comes between the turns of one round and those of the next.
	onlyTurns bool
	// observe, if set, is called after every step.
	observe func(step Step, result float64)
	seats   []seat
	lots    []lot
	order   []int32
}

func (e *Encounter) newPlayer(ctx context.Context) (*player, error) {
	runner, err := e.rules.Open(ctx)
	if err != nil {
		return nil, err
	}
	s := runner.State()
	return &player{State: s, runner: runner, seats: s.seats(), ledger: newLedger(len(s.Kinds))}, nil
}

// Each step's dice come from a stream named by the round, the fighter and the
// hook. It goes by a fighter's place in its team, so that a change to one side
// leaves the other's dice as they were.

func (p *player) roundStream(seed uint64) uint64 {
	return wyrand.Stream(seed, uint64(p.round)<<32|uint64(p.fight)<<16)
}

func fighterStream(round uint64, f *Fighter) uint64 {
	return wyrand.Stream(round, uint64(f.Number)<<9|uint64(f.Side)<<8)
}

func stepStream(fighter uint64, hook Hook, action uint8) uint64 {
	return wyrand.Stream(wyrand.Stream(fighter, uint64(hook)<<4), uint64(action))
}

func (p *player) stream(seed uint64, step Step) uint64 {
	if step.Hook == ChooseFoe || step.Hook == pickFoe {
		step.Action = p.queues[p.side&1].action
	} else if step.Hook == Act && p.Exchanges { // a's fighter can have several in a round
		seed = wyrand.Stream(seed, uint64(p.Fighters[step.Foe].Number)<<48)
	}
	return stepStream(fighterStream(p.roundStream(seed), &p.Fighters[step.Me]), step.Hook, step.Action)
}

// below draws one of the numbers under n from a stream.
func below(stream uint64, n int) uint64 {
	_, random := wyrand.Next(stream)
	at, _ := bits.Mul64(random, uint64(n))
	return at
}

func (p *player) take(step Step, stream uint64) (result float64, err error) {
	if result, err = p.runner.Play(step, stream); p.busy {
		p.finish()
	}
	return result, err
}

// play plays one encounter, and returns how it ended and in which round.
func (p *player) play(seed uint64) (verdict, int, error) {
	p.runner.Refresh()
	p.Reset()
	for rounds := 1; ; {
		step := p.next()
		var result float64
		var err error
		switch step.Hook {
		case fightOver:
			return p.verdict, rounds, nil
		case roundOver:
			if rounds == p.MaxRounds {
				return unfinished, rounds, nil
			}
			rounds = p.pass(rounds)
		case wholeTurns:
			for err = p.takeTurns(seed); p.onlyTurns && err == nil && !p.decided() && rounds < p.MaxRounds; err = p.takeTurns(seed) {
				rounds, p.round = p.pass(rounds), p.round+1
			}
		case flipCoin:
			result = float64(below(p.stream(seed, step), 2))
		case pickFoe:
			foes := p.targets(p.Fighters[step.Me].Side)
			result = float64(foes[below(p.stream(seed, step), len(foes))])
		case drawLots:
			err = p.drawLots(seed)
		default:
			result, err = p.take(step, p.stream(seed, step))
		}
		if err != nil {
			return 0, 0, p.runner.Explain(err)
		}
		p.accept(step, result)
		if p.observe != nil {
			p.observe(step, result)
		}
	}
}

// pass notes that an encounter goes on after so many rounds, and returns the number of the next.
func (p *player) pass(rounds int) int {
	if p.timeline {
		p.ledger.round(rounds).going.add(p.strength(), 1)
	}
	return rounds + 1
}

// watcher counts the fights in which a watch fired.
type watcher struct {
	engine.Watch
	columns []int
	kinds   []int32
	total   float64 // of all that it watches, after the last fight
	fired   float64
}

func (w *watcher) check(p *player) {
	total := 0.0
	for _, column := range w.columns {
		total += float64(p.counts[column])
	}
	for _, kind := range w.kinds {
		total += p.ledger.fallen[kind]
	}
	if total != w.total {
		w.total, w.fired = total, w.fired+1
	}
}

// Play plays one group of fights.
func (e *Encounter) Play(ctx context.Context, seed uint64, duels int64, watches []engine.Watch, progress func(int64)) (engine.Tally, error) {
	const workBetweenChecks = 2e6
	p, err := e.newPlayer(ctx)
	if err != nil {
		return nil, err
	}
	defer p.runner.Close()
	p.inOnePiece = !p.simultaneous && !p.Exchanges && p.Turns != Alternate
	p.onlyTurns = !p.Has[EachRound] && !p.Has[StartRound] && !p.Has[EndRound] && p.Initiative != engine.EachRound
	watches, p.timeline = sortWatches(watches)
	watchers, columns := make([]watcher, len(watches)), 0
	reported, checkAt := int64(0), 0.0
	for n := range duels {
		v, rounds, err := p.play(wyrand.At(seed, uint64(n)))
		if err != nil {
			return nil, err
		}
		round := p.ledger.round(rounds)
		if round.ends[v]++; p.timeline {
			round.ended.add(p.strength(), 1)
		}
		p.ledger.addSurvivors(p.State, 1)
		for i := range watchers {
			w := &watchers[i]
			if columns != len(p.counts) { // at first, and when the rules make up a new event
				w.Watch = watches[i]
				w.columns, w.kinds = p.watched(w.Watch, p.runner.Events())
			}
			w.check(p)
		}
		columns = len(p.counts)
		if work := p.runner.Work(); work >= checkAt {
			progress(n + 1 - reported)
			reported, checkAt = n+1, work+workBetweenChecks
			if err := ctx.Err(); err != nil {
				return nil, err
			}
		}
	}
	progress(duels - reported)
	return p.tally(watchers), nil
}

func (p *player) tally(watchers []watcher) engine.Tally {
	t := sums{}
	p.ledger.post(t, p.Setup, p.timeline)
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
				t[engine.Measure{Kind: engine.Blows, Side: side, Size: size}] = float64(n)
			}
		}
	}
	for b, n := range p.largeBlows {
		t[engine.Measure{Kind: engine.Blows, Side: b.side, Size: int(b.size)}] += float64(n)
	}
	for _, w := range watchers {
		t[engine.Measure{Kind: engine.Seen, Name: w.Name}] = w.fired
	}
	return t.tally()
}
