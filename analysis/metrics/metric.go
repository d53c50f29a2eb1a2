// Package metrics says what can be measured. A name such as a.crit_per_duel is
// parsed into a [Metric], a ratio of the engine's totals, and all other code
// reads that and never the name.
//
// A new metric is a [Quantity], a case in [Parse], an entry in [Names] and a
// description in package wording. What a fight cost is a [Cost], in costs.go.
package metrics

import (
	"slices"
	"strings"
	"sync"

	"riposte/engine"
	"riposte/variants"
)

// Sides names the sides, by the engine's numbers for them.
var Sides = [2]string{"a", "b"}

// Form is what a metric is divided by, and so what interval suits it.
type Form int

// The forms.
const (
	OfFights Form = iota // a share of fights
	PerAttack
	PerFight
	PerRound
	OfSide // a fighter's part of its side's total
)

// Quantity is what a metric counts.
type Quantity int

// The quantities. Those before Win belong to neither side.
const (
	Draw Quantity = iota
	Unfinished
	Rounds
	Ending
	Win
	Share
	Score
	Wound
	Damage
	Event
	Fallen
	HPLeft
	Healing
	Taken
	Left
	Joined
)

// Metric is a ratio of the engine's totals.
type Metric struct {
	Name        string
	Quantity    Quantity
	Side        int
	Fighter     string // if it is about the side's fighters of one name
	Form        Form
	Over, Under []engine.Measure

	Cost      Cost          // if it is one
	Ending    string        // if it is about one
	Event     string        // if it is about one
	ByFoe     bool          // it is counted for this side's attacks, but the other side does it
	Defending bool          // the rules count a foe_EVENT for the other side, and that is in it too
	Watch     *engine.Watch // if the engine must follow it fight by fight
}

// Owner returns whom the metric is about.
func (m *Metric) Owner() Owner { return Owner{m.Side, m.Fighter} }

func (o Owner) counted(event string) engine.Measure {
	return engine.Measure{Kind: engine.Counted, Side: o.Side, Fighter: o.Fighter, Name: event}
}

func total(kind engine.MeasureKind, side int) []engine.Measure {
	return []engine.Measure{{Kind: kind, Side: side}}
}

// ScoreName is the mean payoff, which a plays to raise and b to lower.
const ScoreName = "a.score"

// Outcome names the metric that says how well a did: its share of the wins, unless the rules have a payoff.
func Outcome(rules *variants.RuleSet) string {
	if rules.HasPayoff() {
		return ScoreName
	}
	return "a.share"
}

// ScoreOf returns that metric, even where an event has its name.
func ScoreOf(rules *variants.RuleSet) *Metric {
	fights, wins := total(engine.Fights, 0), total(engine.Wins, engine.A)
	if rules.HasPayoff() {
		return &Metric{Name: ScoreName, Quantity: Score, Form: PerFight, Over: total(engine.Score, 0), Under: fights}
	}
	halves := slices.Concat(wins, wins, total(engine.Draws, 0), total(engine.Unfinished, 0))
	return &Metric{Name: ScoreName, Quantity: Score, Form: OfFights, Over: halves, Under: slices.Concat(fights, fights)}
}

// Parse reads a properly spelled name. Whatever it does not know after "a." or
// "b." and a fighter's name is an event. all_EVENT adds the other side's foe_EVENT, unless the rules
// count an event of that very name.
func Parse(rules *variants.RuleSet, name string) *Metric {
	if ending, isEnding := strings.CutPrefix(name, engine.EndingPrefix); isEnding {
		over := []engine.Measure{{Kind: engine.Ended, Name: ending}}
		return &Metric{Name: name, Quantity: Ending, Ending: ending, Form: OfFights, Over: over, Under: total(engine.Fights, 0)}
	}
	prefix, rest, _ := strings.Cut(name, ".")
	side := max(0, slices.Index(Sides[:], prefix))
	o := Owner{Side: side}
	o.Fighter, rest = splitOwner(rules, rest)
	if cost := parseCost(rules, o, name, rest); cost != nil {
		return cost
	}
	fights, attacks := total(engine.Fights, 0), []engine.Measure{o.counted(engine.Attack)}
	ratio := func(q Quantity, f Form, over, under []engine.Measure) *Metric {
		return &Metric{Name: name, Quantity: q, Side: side, Fighter: o.Fighter, Form: f, Over: over, Under: under}
	}
	switch {
	case name == "draw":
		return ratio(Draw, OfFights, total(engine.Draws, 0), fights)
	case name == "unfinished":
		return ratio(Unfinished, OfFights, total(engine.Unfinished, 0), fights)
	case name == "rounds":
		return ratio(Rounds, PerFight, total(engine.Rounds, 0), fights)
	case rest == "win" && o.Fighter == "":
		return ratio(Win, OfFights, total(engine.Wins, side), fights)
	case rest == "share" && o.Fighter == "":
		return ratio(Share, OfFights, total(engine.Wins, side), append(total(engine.Wins, engine.A), total(engine.Wins, engine.B)...))
	case name == ScoreName && !isOwnEvent(rules, "score"):
		return ScoreOf(rules)
	case rest == "wound":
		return ratio(Wound, PerAttack, o.total(engine.Wounds), attacks)
	case rest == "damage":
		return ratio(Damage, PerAttack, o.total(engine.Damage), attacks)
	}
	m := ratio(Event, PerAttack, nil, attacks)
	m.Event = rest
	if event, found := strings.CutSuffix(rest, "_per_duel"); found {
		m.Form, m.Under, m.Event = PerFight, fights, event
	} else if event, found := strings.CutSuffix(rest, "_any"); found {
		m.Form, m.Under, m.Event = OfFights, fights, event
	}
	m.Over = []engine.Measure{o.counted(m.Event)}
	if event, found := strings.CutPrefix(m.Event, "all_"); found && o.Fighter == "" && !rules.Mentions(m.Event) {
		m.Event, m.Defending = event, rules.Mentions("foe_"+event)
		m.Over = []engine.Measure{o.counted(event), Owner{Side: 1 - side}.counted("foe_" + event)}
	}
	m.ByFoe = rules.IsByFoe(m.Event)
	if m.Form == OfFights {
		m.Watch, m.Over = &engine.Watch{Name: name, Of: m.Over}, []engine.Measure{{Kind: engine.Seen, Name: name}}
	}
	return m
}

// IsAmount reports that a metric is a number of things, and not a share or a rate.
func (m *Metric) IsAmount() bool {
	return m.Form == PerFight || m.Quantity == Damage && m.Form != OfSide
}

// NameFor returns the name of the same metric of another event.
func (m *Metric) NameFor(event string) string {
	name := m.Owner().Prefix()
	if m.Defending {
		name += "all_"
	}
	return name + event + [...]string{OfFights: "_any", PerAttack: "", PerFight: "_per_duel"}[m.Form]
}

// Catalog parses each of a rule set's metrics once, however many matchups and workers ask.
type Catalog struct {
	rules  *variants.RuleSet
	parsed sync.Map
}

// NewCatalog returns the catalog of a rule set.
func NewCatalog(rules *variants.RuleSet) *Catalog { return &Catalog{rules: rules} }

// Rules returns the rule set that the catalog is of.
func (c *Catalog) Rules() *variants.RuleSet { return c.rules }

// Get returns the metric of a properly spelled name.
func (c *Catalog) Get(name string) *Metric {
	m, known := c.parsed.Load(name)
	if !known {
		m, _ = c.parsed.LoadOrStore(name, Parse(c.rules, name))
	}
	return m.(*Metric)
}
