package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"

	"riposte/analysis/internal/measure"
	"riposte/analysis/internal/party"
	"riposte/configs"
	"riposte/engine"
	"riposte/internal/fact"
	"riposte/internal/metrics"
	"riposte/internal/wording"
)

// Party is the standard look at a matchup with teams: what it costs, who does
// what, and how it changes with one thing at a time. Its pairs are by side.
type Party struct {
	Base    *Result // the matchup as it is set, with its distributions and its Course
	Roles   [2][]fact.Role
	Numbers []Foes
	Worth   []Absences
	Choices []Choice
}

// Foes is an encounter along the number of one of b's fighters.
type Foes struct {
	fact.Numbers
	Grid *Grid
}

// Absences is an encounter without each of a side's fighters in turn.
type Absences struct {
	fact.Worth
	Comparison *Comparison
}

// Choice is an encounter under each of a side's choices of target, or of order.
type Choice struct {
	fact.Sway
	Present    string // names the choice as it is set
	Comparison *Comparison
}

// The duels for an encounter as it is set, and for each change to it, if they are quick to play.
const (
	partyDuels   = 500_000
	changedDuels = 100_000
)

// hasTeams reports that a question's matchup has named fighters.
func hasTeams(q Question) bool {
	m, err := q.Rules.Resolve(q.Set)
	return err == nil && m.HasTeams()
}

func (l *Lab) party(ctx context.Context, asked Question) (*Party, error) {
	q := measure.Request{Question: asked, Quick: true, DefaultDuels: partyDuels, Course: true}
	base, err := l.lab.Duel(ctx, q)
	if err != nil {
		return nil, err
	}
	p := &Party{Base: base, Roles: [2][]fact.Role{party.Roles(base, engine.A), party.Roles(base, engine.B)}}
	if q, _, err = l.decide(ctx, q); err != nil {
		return nil, err
	}
	// Every change gets as many duels, so that one command can give each plot's numbers.
	q.Course, q.DefaultDuels = false, changedDuels
	if q.Precision == 0 {
		if q.Duels, err = l.lab.Affords(ctx, q); err != nil {
			return nil, err
		}
	}
	if base.Duels > 0 {
		q.Method = configs.Sample // trying to solve each would be in vain
	} else if q.Method == "" {
		q.Method = configs.Auto
	}
	e := party.Encounter{Request: q}
	if e.Matchup, err = q.Rules.Resolve(q.Set); err != nil {
		return nil, err
	}
	for _, o := range e.Counted() {
		if axis := e.Counts(o); len(axis.Steps) > 1 {
			g, err := l.lab.Grid(ctx, "foes", q, []Axis{axis})
			if err != nil {
				return nil, err
			}
			p.Numbers = append(p.Numbers, Foes{party.Numbers(g, o), g})
		}
	}
	return p, l.changeParty(ctx, e, p)
}

// changeParty tries each side without its fighters, with other targets, and in other orders.
func (l *Lab) changeParty(ctx context.Context, e party.Encounter, p *Party) (err error) {
	try := func(changes []party.Change) (c *Comparison, tried []party.Tried) {
		var drafts []Draft
		for _, change := range changes {
			drafts = append(drafts, Draft{Name: change.Name, Set: change.Set})
		}
		if len(drafts) == 0 || err != nil {
			return nil, nil
		}
		if c, err = l.compare(ctx, e.Request, drafts, ""); err != nil {
			return nil, nil
		}
		for _, d := range c.Drafts {
			tried = append(tried, party.Tried{Name: d.Name, Result: d.Result})
		}
		return c, tried
	}
	choose := func(side, kind int, present string, changes []party.Change, isAll bool) {
		if c, tried := try(changes); c != nil {
			tried = slices.Insert(tried, 0, party.Tried{Name: present, Result: c.Present})
			p.Choices = append(p.Choices, Choice{party.Sway(side, kind, tried, isAll), present, c})
		}
	}
	for side, name := range metrics.Sides {
		if c, tried := try(e.Absences(side)); c != nil {
			p.Worth = append(p.Worth, Absences{party.Worth(side, c.Present, tried), c})
		}
		if len(p.Roles[side]) > party.MostKinds {
			l.lab.Warn("kinds "+name, "only the first %d of %s's named fighters are left out or moved in turn; compare can try the others.", party.MostKinds, name)
		}
		present, changes := e.Targets(side)
		choose(side, fact.Targets, present, changes, true)
		kind, present, changes, isAll := e.Orders(side)
		choose(side, kind, present, changes, isAll)
	}
	return err
}

// explainParty opens with what the encounter costs, then what matters most to it. The rest goes with the plots.
func (s *Section) explainParty(p *Part) {
	lead := func(text string) { s.say(p, Remark{Text: text, Lead: true}) }
	if lead(DescribeToll(p.Party.Base)); len(s.Parts) > 1 {
		return // more of each would bury the comparison
	}
	if roles := p.Party.Roles[engine.A]; len(roles) > 1 {
		lead(wording.Roles(engine.A, roles))
	}
	if worth := p.Party.Worth; len(worth) > 0 && worth[0].Side == engine.A {
		lead(wording.Worth(worth[0].Worth, true))
	}
	if i := slices.IndexFunc(p.Party.Numbers, func(n Foes) bool { return n.Above != nil }); i >= 0 {
		lead(wording.Tipping(p.Party.Numbers[i].Numbers))
	} else if len(p.Party.Numbers) > 0 {
		lead(wording.Numbers(p.Party.Numbers[0].Numbers))
	}
	const leastNews = 0.01
	if choices := p.Party.Choices; len(choices) > 0 {
		widest := slices.MaxFunc(choices, func(x, y Choice) int { return cmp.Compare(math.Abs(x.Gap.Value), math.Abs(y.Gap.Value)) })
		if widest.Clear && math.Abs(widest.Gap.Value) >= leastNews {
			lead(wording.Sway(widest.Sway))
		}
	}
}

// DescribeCourse says what is left of each side halfway through a result that has a Course.
func DescribeCourse(r *Result) string { return wording.Attrition(party.Attrition(r)) }
