package battle

import (
	"context"
	"slices"

	"riposte/engine"
)

// teller turns one played encounter into a story.
type teller struct {
	*player
	story *engine.Story
	notes []string // written by the rules, and not yet among the lines
	lines []engine.Line
	round int
}

// Tell plays one encounter and returns all that happened.
func (e *Encounter) Tell(ctx context.Context, seed uint64) (*engine.Story, error) {
	p, err := e.newPlayer(ctx)
	if err != nil {
		return nil, err
	}
	defer p.runner.Close()
	t := &teller{player: p, story: &engine.Story{}, round: 1}
	for _, f := range p.Fighters {
		member := engine.Combatant{Side: int(f.Side), Fight: max(1, int(f.Team)), Name: p.Kinds[f.Kind].Name, Label: f.Label}
		for pool, name := range p.Pools {
			member.Pools = append(member.Pools, engine.HitPoints{Name: name, HP: int(f.Full[pool])})
		}
		t.story.Cast = append(t.story.Cast, member)
	}
	p.runner.Log(&t.notes)
	p.Story, p.observe = t.effect, t.step
	v, rounds, err := p.play(seed)
	if err != nil {
		return nil, err
	}
	t.story.Verdict, t.story.Rounds = verdictMeasures[v], rounds
	return t.story, nil
}

func (t *teller) takeNotes() {
	for _, note := range t.notes {
		t.lines = append(t.lines, engine.Line{Kind: engine.NoteLine, Text: note})
	}
	t.notes = t.notes[:0]
}

func (t *teller) effect(e Effect, before Health) {
	t.takeNotes()
	line := engine.Line{Who: int(e.Fighter), Amount: int(e.Amount)}
	add := func(kind engine.LineKind) {
		line.Kind = kind
		t.lines = append(t.lines, line)
	}
	if e.Kind == Count {
		if line.Text = t.runner.Events()[e.Slot]; e.Amount > 0 {
			add(engine.CountLine)
		}
		return
	}
	// Hidden damage is told as it will be once it shows.
	after := t.Health[e.Fighter]
	before.Reveal(t.Body(e.Fighter))
	after.Reveal(t.Body(e.Fighter))
	for _, pool := range slices.Compact([]int32{0, e.Slot}) {
		line.Pool, line.Left = int(pool), int(after.Points[pool])
		if e.Kind == Hurt && e.Amount > 0 {
			add(engine.HurtLine)
		} else if line.Amount = line.Left - int(before.Points[pool]); e.Kind == Heal && line.Amount > 0 {
			add(engine.HealLine)
		}
	}
	line = engine.Line{Who: line.Who}
	switch {
	case after.Dropped && !before.Dropped:
		add(engine.DropLine)
	case before.Standing && !after.Standing:
		add(engine.FallLine)
	case after.Standing && !before.Standing:
		add(engine.RiseLine)
	}
}

func (t *teller) step(step Step, result float64) {
	t.takeNotes()
	m := engine.Moment{Round: t.round, Fight: int(t.fight), Who: int(step.Me), Foe: -1, Lines: t.lines}
	t.lines = nil
	switch step.Hook {
	case roundOver:
		t.round++
		return
	case pickFoe:
		return
	case flipCoin:
		m.Step, m.Who, m.Result = engine.CoinMoment, -1, result
	case drawLots:
		m.Step, m.Who = engine.OrderMoment, -1
		for _, f := range t.queues[0].order {
			m.Order = append(m.Order, int(f))
		}
	case Act:
		if m.Step, m.Foe, m.Action = HookNames[Act], int(step.Foe), t.Fighters[step.Me].Plan[step.Action]; t.Exchanges {
			m.Step = "exchange"
		}
	case ChooseFoe:
		m.Step, m.Foe = HookNames[ChooseFoe], int(result)
	default:
		m.Step, m.Result = HookNames[step.Hook], result
	}
	t.story.Moments = append(t.story.Moments, m)
}
