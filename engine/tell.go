package engine

import (
	"context"
	"errors"
	"slices"
)

// teller turns one played fight into a story.
type teller struct {
	*player
	story   *Story
	notes   []string // written by the rules, and not yet among the lines
	lines   []Line
	secrets []Line
	round   int
}

// ErrWaiting is from a Tactic that has no answer yet, such as a person.
var ErrWaiting = errors.New("waiting for a decision")

// Tell plays one fight and returns all that happened.
func Tell(ctx context.Context, rules Rules, seed uint64) (*Story, error) {
	p, err := newPlayer(ctx, rules)
	if err != nil {
		return nil, err
	}
	defer p.runner.Close()
	t := &teller{player: p, story: &Story{}, round: 1}
	for _, f := range p.Fighters {
		member := Combatant{Side: int(f.Side), Fight: max(1, int(f.Team)), Name: p.Kinds[f.Kind].Name, Label: f.Label, Arrives: int(f.Arrives)}
		for pool, name := range p.Pools {
			member.Pools = append(member.Pools, HitPoints{Name: name, HP: int(f.Full[pool])})
		}
		t.story.Cast = append(t.story.Cast, member)
	}
	p.runner.Log(&t.notes)
	p.Story, p.decided = t.effect, t.decision
	p.watch(t.step)
	v, rounds, err := p.play(GroupSeed(seed, 0))
	if err == ErrWaiting {
		t.step(p.Step, float64(p.foe))
		t.story.Waiting, t.story.Rounds = t.offered(p.asked), rounds
		return t.story, nil
	} else if err != nil {
		return nil, err
	}
	t.story.Verdict, t.story.Rounds = VerdictMeasures[v], rounds
	if p.ending.number != 0 {
		t.story.Ending = p.EndingName(p.ending.number, p.runner.Events())
	}
	return t.story, nil
}

func (t *teller) takeNotes() {
	for _, note := range t.notes {
		t.lines = append(t.lines, Line{Kind: NoteLine, Text: note})
	}
	t.notes = t.notes[:0]
}

func (t *teller) offered(choice int) *Decided {
	c := &t.view.Choices[choice]
	d := &Decided{Name: c.Name, Who: int(c.Fighter), Play: t.Conduct[t.Fighters[c.Fighter].Side].Play, IsSecret: len(t.view.Choices) > 1}
	for _, o := range c.Options {
		if o.Fighter >= 0 {
			o.Text = t.Fighters[o.Fighter].Label
		}
		d.Options = append(d.Options, o.Text)
	}
	return d
}

// decision holds back the first of two secret choices until both are made.
func (t *teller) decision(choice, option int) (err error) {
	d := t.offered(choice)
	if d.Taken = option; t.chances[option] < 1 {
		d.Chances = slices.Clone(t.chances)
	}
	if scorer, knows := t.tactics[t.Fighters[d.Who].Side].(Scorer); knows && len(d.Options) > 1 {
		d.Scores, err = scorer.Scores(&t.view, choice)
	}
	t.takeNotes()
	t.secrets = append(t.secrets[:choice], Line{Kind: DecisionLine, Who: d.Who, Decided: d})
	if choice+1 == len(t.view.Choices) {
		t.lines = append(t.lines, t.secrets...)
	}
	return err
}

func (t *teller) effect(e Effect, before Health) {
	t.takeNotes()
	line := Line{Who: int(e.Fighter), Amount: int(e.Amount)}
	add := func(kind LineKind) {
		line.Kind = kind
		t.lines = append(t.lines, line)
	}
	switch {
	case e.Kind == Count:
		if line.Text = t.runner.Events()[e.Slot]; e.Amount > 0 {
			add(CountLine)
		}
		return
	case e.Kind == Finish:
		line.Text = t.EndingName(e.Slot, t.runner.Events())
		add(FinishLine)
		return
	case before.Presence == Expected: // which is no part of any step
		add(ArriveLine)
		t.step(Step{Hook: ArrivalMoment, Me: e.Fighter}, 0)
		return
	case e.Kind == Join:
		add(JoinLine)
		return
	}
	// Hidden damage is told as it will be once it shows.
	after := t.Health[e.Fighter]
	before.Reveal(t.Body(e.Fighter))
	after.Reveal(t.Body(e.Fighter))
	for _, pool := range slices.Compact([]int32{0, e.Slot}) {
		line.Pool, line.Left = int(pool), int(after.Points[pool])
		if e.Kind == Hurt && e.Amount > 0 {
			add(HurtLine)
		} else if line.Amount = line.Left - int(before.Points[pool]); e.Kind == Heal && line.Amount > 0 {
			add(HealLine)
		}
	}
	line = Line{Who: line.Who}
	switch {
	case after.Presence == Gone:
		add(LeaveLine)
	case after.Dropped && !before.Dropped:
		add(DropLine)
	case before.Standing && !after.Standing:
		add(FallLine)
	case after.Standing && !before.Standing:
		add(RiseLine)
	}
}

func (t *teller) step(step Step, result float64) {
	t.takeNotes()
	m := Moment{Round: t.round, Fight: int(t.fight), Hook: step.Hook, Who: int(step.Me), Foe: -1, Result: result, Lines: t.lines}
	m.IsShared, t.lines = t.ServesBoth(step.Hook), nil
	switch step.Hook {
	case RoundOver:
		t.round++
		return
	case flipCoin:
		m.Who = -1
	case drawLots:
		m.Who = -1
		for _, f := range t.queues[0].order {
			m.Order = append(m.Order, int(f))
		}
	case Act:
		m.Foe, m.Action = int(step.Foe), t.Fighters[step.Me].Plan[step.Action]
	case ChooseFoe, decideFoe:
		m.Foe = int(result)
	}
	t.story.Moments = append(t.story.Moments, m)
}
