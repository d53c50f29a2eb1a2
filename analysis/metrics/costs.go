package metrics

import (
	"slices"
	"strings"

	"riposte/engine"
	"riposte/variants"
)

// Cost is a word for what a fight cost, or for who did what in it.
type Cost string

// The costs. The shares are only of a named fighter.
const (
	FallenCount    Cost = "fallen"
	FallenAny      Cost = "fallen_any"
	HPLeftTotal    Cost = "hp_left"
	DamagePerDuel  Cost = "damage_per_duel"
	DamagePerRound Cost = "damage_per_round"
	DamageTaken    Cost = "damage_taken"
	HealingTotal   Cost = "healing"
	DamageShare    Cost = "damage_share"
	TakenShare     Cost = "taken_share"
	LeftCount      Cost = "left"
	JoinedCount    Cost = "joined"
)

var (
	sideCosts    = []Cost{FallenCount, FallenAny, HPLeftTotal, DamagePerDuel, DamagePerRound, DamageTaken, HealingTotal}
	fighterCosts = append(slices.Clone(sideCosts), DamageShare, TakenShare)
)

// Owner is whom a metric is about: a side, or its fighters of one name.
type Owner struct {
	Side    int
	Fighter string
}

// Prefix starts the names of the owner's metrics, as in "a." or "a.knight.".
func (o Owner) Prefix() string {
	if o.Fighter == "" {
		return Sides[o.Side] + "."
	}
	return Sides[o.Side] + "." + o.Fighter + "."
}

// Name returns the name of one of the owner's costs under some rules.
func (o Owner) Name(rules *variants.RuleSet, c Cost) string { return o.Prefix() + c.spelled(rules) }

func (o Owner) costs() []Cost {
	if o.Fighter == "" {
		return sideCosts
	}
	return fighterCosts
}

func (o Owner) total(kind engine.MeasureKind) []engine.Measure {
	return []engine.Measure{{Kind: kind, Side: o.Side, Fighter: o.Fighter}}
}

// taken is the total of the owner's lost hit points. A side's is its foes' damage.
func (o Owner) taken() []engine.Measure {
	if o.Fighter == "" {
		return total(engine.Damage, 1-o.Side)
	}
	return o.total(engine.Taken)
}

// spelled gives way to the file's own events: beside an event "fallen", the cost is team_fallen.
func (c Cost) spelled(rules *variants.RuleSet) string {
	word := string(c)
	for isOwnEvent(rules, strings.TrimSuffix(word, "_any")) {
		word = "team_" + word
	}
	return word
}

func isOwnEvent(rules *variants.RuleSet, name string) bool {
	return slices.Contains(rules.Events, name) || rules.OpenEvents && rules.Mentions(name)
}

// parseCost returns nil if a word is not one of the owner's costs.
func parseCost(rules *variants.RuleSet, o Owner, name, word string) *Metric {
	costs := slices.Concat(o.costs(), []Cost{LeftCount, JoinedCount})
	at := slices.IndexFunc(costs, func(c Cost) bool { return strings.HasSuffix(word, string(c)) && word == c.spelled(rules) })
	if at < 0 {
		return nil
	}
	m := &Metric{Name: name, Side: o.Side, Fighter: o.Fighter, Cost: costs[at], Form: PerFight, Under: total(engine.Fights, 0)}
	switch m.Cost {
	case FallenCount:
		m.Quantity, m.Over = Fallen, o.total(engine.Fallen)
	case FallenAny:
		m.Quantity, m.Form, m.Over = Fallen, OfFights, o.total(engine.AnyFallen)
	case HPLeftTotal:
		m.Quantity, m.Over = HPLeft, o.total(engine.HPLeft)
	case LeftCount:
		m.Quantity, m.Over = Left, o.total(engine.Left)
	case JoinedCount:
		m.Quantity, m.Over = Joined, o.total(engine.Joined)
	case HealingTotal:
		m.Quantity, m.Over = Healing, o.total(engine.Healing)
	case DamagePerDuel:
		m.Quantity, m.Over = Damage, o.total(engine.Damage)
	case DamagePerRound:
		m.Quantity, m.Form, m.Over, m.Under = Damage, PerRound, o.total(engine.Damage), total(engine.Rounds, 0)
	case DamageShare:
		m.Quantity, m.Form, m.Over, m.Under = Damage, OfSide, o.total(engine.Damage), total(engine.Damage, o.Side)
	case DamageTaken:
		m.Quantity, m.Over = Taken, o.taken()
	case TakenShare:
		m.Quantity, m.Form, m.Over, m.Under = Taken, OfSide, o.taken(), Owner{Side: o.Side}.taken()
	}
	return m
}

// splitOwner takes a fighter's name off what follows "a." or "b.", unless the whole is an event's.
func splitOwner(rules *variants.RuleSet, rest string) (fighter, word string) {
	fighter, word, dotted := strings.Cut(rest, ".")
	event := strings.TrimSuffix(strings.TrimSuffix(rest, "_per_duel"), "_any")
	if !dotted || isOwnEvent(rules, event) || !slices.Contains(rules.FighterNames(), fighter) {
		return "", rest
	}
	return fighter, word
}

// CostNames lists an owner's costs.
func CostNames(rules *variants.RuleSet, o Owner) []string {
	var names []string
	for _, c := range o.costs() {
		names = append(names, o.Name(rules, c))
	}
	return names
}

// FighterNames lists a named fighter's metrics, but for EVENT_any.
func FighterNames(rules *variants.RuleSet, o Owner, events []string) []string {
	names := CostNames(rules, o)
	for _, c := range comings(rules) {
		names = append(names, o.Name(rules, c))
	}
	return append(names, eventNames(o, events)...)
}

// Fielded lists the named fighters on a side, in the order in which they first appear.
func Fielded(m *variants.Matchup, side int) []Owner {
	var owners []Owner
	for _, group := range slices.Concat(m.Teams(side)...) {
		if o := (Owner{side, group.Name}); group.Name != "" && !slices.Contains(owners, o) {
			owners = append(owners, o)
		}
	}
	return owners
}

// Strength returns how many fighters an owner has in a matchup, over all its
// fights, and their hit points at the start. Those are 0 if they cannot be told.
func (o Owner) Strength(m *variants.Matchup) (fighters int, hp float64) {
	isKnown := true
	for _, group := range slices.Concat(m.Teams(o.Side)...) {
		if o.Fighter == "" || o.Fighter == group.Name {
			each, isNumber := m.Value(Owner{o.Side, group.Name}.Prefix() + "hp").Number()
			fighters, hp, isKnown = fighters+group.Count, hp+float64(each*float64(group.Count)), isKnown && isNumber
		}
	}
	if !isKnown {
		hp = 0
	}
	return fighters, hp
}

// ForParty lists what usually matters about some encounters beside who wins: who
// falls, where side a has more than one fighter, and what is left.
func ForParty(rules *variants.RuleSet, matchups ...*variants.Matchup) []string {
	a := Owner{Side: engine.A}
	if slices.ContainsFunc(matchups, a.IsSeveral) {
		return []string{a.Name(rules, FallenAny), a.Name(rules, FallenCount), a.Name(rules, HPLeftTotal)}
	}
	return []string{a.Name(rules, HPLeftTotal)}
}

// IsSeveral reports that an owner has more than one fighter in a matchup.
func (o Owner) IsSeveral(m *variants.Matchup) bool {
	fighters, _ := o.Strength(m)
	return fighters > 1
}
