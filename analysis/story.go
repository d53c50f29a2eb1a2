package analysis

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"riposte/configs"
	"riposte/engine"
	"riposte/variants"
)

// Log is one fight, throw by throw.
type Log struct {
	Question Question // with any "best" replaced by the plan drawn for this fight
	*engine.Story
}

// Log plays one fight die by die.
func (l *Lab) Log(ctx context.Context, q Question) (*Log, error) {
	q, rules, err := l.decide(ctx, q)
	if err != nil {
		return nil, err
	}
	l.doubt(q.Rules)
	story, err := engine.Tell(ctx, rules, q.Seed)
	return &Log{q, story}, err
}

// decide draws a plan from its best mix for each side that is left to choose.
func (l *Lab) decide(ctx context.Context, q Question) (Question, variants.Rules, error) {
	m, err := q.Rules.Resolve(q.Set)
	if err != nil {
		return q, nil, err
	}
	if len(m.Undecided(engine.A))+len(m.Undecided(engine.B)) == 0 {
		rules, err := m.Rules()
		return q, rules, err
	}
	r, err := l.measure(ctx, q, ignore)
	if err != nil {
		return q, nil, err
	}
	random := rand.New(rand.NewPCG(q.Seed, 0))
	for side, path := range r.Tactics.Paths {
		plans := r.Tactics.Plans[side]
		for left := random.Float64(); len(plans) > 1 && plans[1].Weight > 0 && left > plans[0].Weight; plans = plans[1:] {
			left -= plans[0].Weight
		}
		if path != "" {
			q = q.With(setting(path, plans[0].Name))
		}
	}
	return l.decide(ctx, q)
}

// Odds is one way that an attack can go.
type Odds struct {
	Events string
	Chance *Estimate
	Damage []Share // the chance of each amount together with these events
}

// firstAttack returns the exact odds of a's first attack, or nil if they cannot be had.
func (l *Lab) firstAttack(ctx context.Context, q Question) ([]Odds, error) {
	q, rules, err := l.decide(ctx, q.With(configs.Setting{Path: "fight.initiative", Value: "a"}))
	if err != nil {
		return nil, err
	}
	story, err := engine.Tell(ctx, rules, q.Seed)
	if err != nil {
		return nil, err
	}
	acts := slices.DeleteFunc(story.Entries, func(e engine.Entry) bool { return e.Step.Kind != engine.Act || e.Step.Side != engine.A })
	if len(acts) == 0 {
		return nil, nil
	}
	first := max(0, slices.IndexFunc(acts, func(e engine.Entry) bool {
		return slices.ContainsFunc(e.Outcome.Events, func(event engine.Event) bool { return event.Name == engine.Attack })
	}))
	outcomes, err := rules.Outcomes(ctx, acts[first].Step)
	if large := (*engine.TooLarge)(nil); errors.As(err, &large) {
		return nil, nil
	}
	chances := map[string]map[int]float64{}
	for _, o := range outcomes {
		events := DescribeEvents(o.Events, [2]string{"", "b"})
		if chances[events] == nil {
			chances[events] = map[int]float64{}
		}
		chances[events][int(o.Harm[engine.Foe].Damage[0])] += o.P
	}
	var all []Odds
	for events, amounts := range chances {
		odds, total := Odds{Events: events}, 0.0
		for amount, p := range amounts {
			odds.Damage, total = append(odds.Damage, Share{amount, exactly(p, true)}), total+p
		}
		slices.SortFunc(odds.Damage, func(x, y Share) int { return x.Of - y.Of })
		odds.Chance = exactly(total, true)
		all = append(all, odds)
	}
	slices.SortFunc(all, func(x, y Odds) int {
		if order := slices.Compare([]float64{y.Chance.Value}, []float64{x.Chance.Value}); order != 0 {
			return order
		}
		return strings.Compare(x.Events, y.Events)
	})
	return all, err
}

// DescribeEvents lists a step's events. owners names Me and Foe; an empty name is left unsaid.
func DescribeEvents(events []engine.Event, owners [2]string) string {
	var parts []string
	for _, e := range events {
		part := e.Name
		if e.Times != 1 {
			part += fmt.Sprintf(" ×%d", e.Times)
		}
		if owners[e.For] != "" {
			part += " for " + owners[e.For]
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

// list joins words as in "x, y and z".
func list(words []string, and string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + and + " " + words[len(words)-1]
}
