package party

import (
	"context"
	"slices"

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
	Base    *analysis.Result // the matchup as it is set, with its distributions and its Course
	Roles   [2][]fact.Role
	Numbers []Foes
	Worth   []Absences
	Choices []Choice
}

// Foes is an encounter along the number of one of b's fighters.
type Foes struct {
	fact.Numbers
	Grid *analysis.Grid
}

// Absences is an encounter without each of a side's fighters in turn.
type Absences struct {
	fact.Worth
	Comparison *compare.Comparison
}

// Choice is an encounter under each of a side's choices of target, or of order.
type Choice struct {
	fact.Sway
	Present    string // names the choice as it is set
	Comparison *compare.Comparison
}

// The duels for an encounter as it is set, and for each change to it, if they are quick to play.
const (
	BaseDuels    = 500_000
	changedDuels = 100_000
)

// Run measures an encounter, and the changes to it.
func Run(ctx context.Context, l *analysis.Lab, asked analysis.Question) (*Party, error) {
	q := analysis.Request{Question: asked, Quick: true, DefaultDuels: BaseDuels, Course: true}
	base, err := l.Duel(ctx, q)
	if err != nil {
		return nil, err
	}
	p := &Party{Base: base, Roles: [2][]fact.Role{Roles(base, engine.A), Roles(base, engine.B)}}
	if q, _, err = l.Decide(ctx, q); err != nil {
		return nil, err
	}
	// Every change gets as many duels, so that one command can give each plot's numbers.
	q.Course, q.DefaultDuels = false, changedDuels
	if q.Precision == 0 {
		if q.Duels, err = l.Affords(ctx, q); err != nil {
			return nil, err
		}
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
	for _, o := range e.Counted() {
		if axis := e.Counts(o); len(axis.Steps) > 1 {
			g, err := l.Grid(ctx, "foes", q, []space.Axis{axis})
			if err != nil {
				return nil, err
			}
			p.Numbers = append(p.Numbers, Foes{Numbers(g, o), g})
		}
	}
	return p, changeParty(ctx, l, e, p)
}

// changeParty tries each side without its fighters, with other targets, and in other orders.
func changeParty(ctx context.Context, l *analysis.Lab, e Encounter, p *Party) (err error) {
	try := func(changes []Change) (c *compare.Comparison, tried []Tried) {
		var drafts []compare.Draft
		for _, change := range changes {
			drafts = append(drafts, compare.Draft{Name: change.Name, Set: change.Set})
		}
		if len(drafts) == 0 || err != nil {
			return nil, nil
		}
		if c, err = compare.Run(ctx, l, e.Request, drafts, ""); err != nil {
			return nil, nil
		}
		for _, d := range c.Drafts {
			tried = append(tried, Tried{Name: d.Name, Result: d.Result})
		}
		return c, tried
	}
	choose := func(side, kind int, present string, changes []Change, isAll bool) {
		if c, tried := try(changes); c != nil {
			tried = slices.Insert(tried, 0, Tried{Name: present, Result: c.Present})
			p.Choices = append(p.Choices, Choice{Sway(side, kind, tried, isAll), present, c})
		}
	}
	for side, name := range metrics.Sides {
		if c, tried := try(e.Absences(side)); c != nil {
			p.Worth = append(p.Worth, Absences{Worth(side, c.Present, tried), c})
		}
		if len(p.Roles[side]) > MostKinds {
			l.Warn("kinds "+name, "only the first %d of %s's named fighters are left out or moved in turn; compare can try the others.", MostKinds, name)
		}
		present, changes := e.Targets(side)
		choose(side, fact.Targets, present, changes, true)
		kind, present, changes, isAll := e.Orders(side)
		choose(side, kind, present, changes, isAll)
	}
	return err
}
