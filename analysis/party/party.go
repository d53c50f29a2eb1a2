package party

import (
	"context"

	"riposte/analysis"
	"riposte/analysis/compare"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/engine"
)

// Party is the standard look at a matchup with teams: what it costs, who does
// what, and how it changes with one thing at a time. Its pairs are by side.
type Party struct {
	Base    *analysis.Result // the matchup as it is set, with its distributions and its Timeline
	Roles   [2][]fact.Role
	Numbers []Foes
	Worth   []Absences
	Choices []Choice
	Known   analysis.Known // all the results
}

// Foes is an encounter along the number of one of b's fighters.
type Foes struct {
	fact.Numbers
	Grid *analysis.Grid
}

// Absences is an encounter without each of a side's fighters in turn.
type Absences struct {
	fact.Worth
	Drafts
}

// Choice is an encounter under each of a side's choices of target, or of order.
type Choice struct {
	fact.ChoiceEffect
	Present fact.Variation // the choice as it is set
	Drafts
}

// The duels for an encounter as it is set, and for each change to it: if they are quick to play, and the
// least that tell anything. A slow fight gets the least unless that is over tenfold what it can afford.
const (
	baseDuels, leastBaseDuels       = 500_000, 4_000
	changedDuels, leastChangedDuels = 100_000, 1_000
	mostOverBudget                  = 10
)

// withDuels gives a request that names no number of duels what it can afford of the usual, or the least.
func withDuels(ctx context.Context, l *analysis.Lab, q analysis.Request, usual, least int64) (analysis.Request, error) {
	q.DefaultDuels = usual
	if q.Duels != 0 || q.Precision != 0 {
		return q, nil
	}
	affords, err := l.Affords(ctx, q)
	q.Duels = max(affords, min(least, mostOverBudget*affords))
	return q, err
}

// Run measures an encounter, and the changes to it.
func Run(ctx context.Context, l *analysis.Lab, asked analysis.Question) (*Party, error) {
	q := analysis.Request{Question: asked, Quick: true, DefaultDuels: baseDuels, Timeline: true}
	first := q
	if m, err := q.Rules.Resolve(q.Set); err != nil {
		return nil, err
	} else if len(m.Undecided(engine.A))+len(m.Undecided(engine.B)) == 0 {
		if first, err = withDuels(ctx, l, q, baseDuels, leastBaseDuels); err != nil {
			return nil, err
		}
	}
	base, err := l.Duel(ctx, first)
	if err != nil {
		return nil, err
	}
	p := &Party{Base: base, Roles: [2][]fact.Role{Roles(base, engine.A), Roles(base, engine.B)}}
	if q, _, err = l.Decide(ctx, q); err != nil {
		return nil, err
	}
	// Every change gets as many duels, so that one command can give each plot's numbers.
	q.Timeline = false
	if q, err = withDuels(ctx, l, q, changedDuels, leastChangedDuels); err != nil {
		return nil, err
	}
	if base.Duels > 0 {
		q.Method = configs.Sample // trying to solve each would be in vain
	} else if q.Method == "" {
		q.Method = configs.Auto
	}
	e := Encounter{Request: q}
	if e.Matchup, err = q.Rules.Resolve(q.Set); err != nil {
		return nil, err
	}
	// A matchup that is met twice, as the encounter itself is by every change, keeps its first sample.
	p.Known = analysis.Known{}
	if e.Known = p.Known; base.Tactics == nil || !isMixed(base.Tactics) {
		p.Known[e.Matchup.Key()] = base
	}
	p.Known.Add(base)
	counted := e.Counted()
	if base.Play.IsLearned() {
		counted = counted[:1]
	}
	for _, o := range counted {
		if axis := e.Counts(o); len(axis.Steps) > 1 {
			g, err := l.Grid(ctx, "foes", e.Request, []space.Axis{axis})
			if err != nil {
				return nil, err
			}
			p.Known.Add(g.Cells...)
			p.Numbers = append(p.Numbers, Foes{Numbers(g, o), g})
		}
	}
	return p, p.tryChanges(ctx, l, e)
}

func isMixed(t *fact.Tactics) bool {
	return len(fact.Played(t.Plans[engine.A])) > 1 || len(fact.Played(t.Plans[engine.B])) > 1
}

// Drafts is some changes to an encounter, played beside it.
type Drafts struct {
	Comparison *compare.Comparison
	Each       []Tried // one for each of the comparison's drafts
}

func (e Encounter) try(ctx context.Context, l *analysis.Lab, changes []Change) (d Drafts, err error) {
	var drafts []compare.Draft
	for _, change := range changes {
		drafts = append(drafts, compare.Draft{Name: space.Recite(change.Set), Set: change.Set})
	}
	if d.Comparison, err = compare.Run(ctx, l, e.Request, drafts, ""); err != nil {
		return d, err
	}
	for i, draft := range d.Comparison.Drafts {
		d.Each = append(d.Each, Tried{changes[i].Variation, draft.Result})
		e.Known.Add(draft.Result)
	}
	return d, nil
}

// tryChanges tries each side without its fighters, with other targets, and in other orders.
// A tactic takes seconds to learn, so where that is needed it tries only a without its fighters.
func (p *Party) tryChanges(ctx context.Context, l *analysis.Lab, e Encounter) error {
	for side, name := range metrics.Sides {
		if changes := e.Absences(side); len(changes) > 0 {
			d, err := e.try(ctx, l, changes)
			if err != nil {
				return err
			}
			p.Worth = append(p.Worth, Absences{Worth(side, d.Comparison.Present, d.Each), d})
		}
		if len(p.Roles[side]) > MostKinds {
			l.Warn("kinds "+name, "only the first %d of %s's named fighters are left out or moved in turn; compare can try the others.",
				MostKinds, name)
		}
		if p.Base.Play.IsLearned() {
			return nil
		}
		choose := func(kind int, present fact.Variation, changes []Change, isAll bool) error {
			if len(changes) == 0 {
				return nil
			}
			d, err := e.try(ctx, l, changes)
			if err != nil {
				return err
			}
			all := append([]Tried{{present, d.Comparison.Present}}, d.Each...)
			p.Choices = append(p.Choices, Choice{ChoiceEffect(side, kind, all, isAll), present, d})
			return nil
		}
		present, changes := e.Targets(side)
		if err := choose(fact.Targets, present, changes, true); err != nil {
			return err
		}
		if err := choose(e.Orders(side)); err != nil {
			return err
		}
	}
	return nil
}
