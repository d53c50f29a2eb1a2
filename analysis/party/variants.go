// Package party asks of an encounter what its designer would: who does what in
// it, and how it changes with one thing at a time. It lists the changes to try
// as settings that a command could repeat, plays them, and reads facts from their results.
package party

import (
	"slices"
	"strconv"
	"strings"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/engine"
	"riposte/variants"
)

// How much is tried, so that a report takes seconds whatever the teams.
const (
	// MostKinds is how many of a side's names are each left out, or moved in its order.
	MostKinds   = 8
	mostCounted = 3  // of b's names, whose numbers vary
	mostCounts  = 13 // for each
	mostPermute = 3  // parts, of which every order is tried
)

// longestName is the longest order that is spelled out. A longer one would not fit beside a bar.
const longestName = 36

// Change is something to try.
type Change struct {
	fact.Variation
	Set []configs.Setting
}

// Encounter is a matchup with teams and every choice made.
type Encounter struct {
	analysis.Request
	Matchup *variants.Matchup
}

// changed returns the matchup under more settings, or nil if they make none, as when a team is left empty.
func (e Encounter) changed(settings ...configs.Setting) *variants.Matchup {
	m, err := e.Rules.Resolve(e.With(settings...).Set)
	if err != nil || m.Key() == e.Matchup.Key() {
		return nil
	}
	return m
}

// count returns an owner's count setting. It is the most in any one fight.
func (e Encounter) count(o metrics.Owner) int {
	if n, isOne := e.Matchup.Value(o.Prefix() + "count").Number(); isOne {
		return int(n)
	}
	most := 1
	for _, g := range slices.Concat(e.Matchup.Teams(o.Side)...) {
		if g.Name == o.Fighter {
			most = max(most, g.Count)
		}
	}
	return most
}

// Counted lists the foes whose number is worth varying, the most numerous first.
func (e Encounter) Counted() []metrics.Owner {
	owners := metrics.Fielded(e.Matchup, engine.B)
	if len(owners) == 0 {
		return []metrics.Owner{{Side: engine.B}}
	}
	slices.SortStableFunc(owners, func(x, y metrics.Owner) int { return e.count(y) - e.count(x) })
	return owners[:min(mostCounted, len(owners))]
}

// Counts returns an axis from none of a foe to twice as many, or at least four, as far as teams may be so.
// Where there are decisions it goes only one either way, since each count has tactics of its own to work out.
func (e Encounter) Counts(o metrics.Owner) space.Axis {
	axis, present := space.Axis{Name: o.Prefix() + "count"}, e.count(o)
	most := max(4, 2*present)
	stride := (most + mostCounts - 2) / (mostCounts - 1)
	least := present % stride
	if e.Matchup.NeedsTactics() {
		least, most, stride = present-1, present+1, 1
	}
	for n := least; n <= most; n += stride {
		set := []configs.Setting{space.Setting(axis.Name, strconv.Itoa(n))}
		if _, err := e.Rules.Resolve(e.With(set...).Set); err == nil {
			step, _ := space.NewStep(e.Rules, set) // it resolves
			step.Label = set[0].Value
			axis.Steps = append(axis.Steps, step)
		}
	}
	return axis
}

// Targets tries each other way for a side to choose its foe, if it ever has a choice. present names its own.
func (e Encounter) Targets(side int) (present fact.Variation, changes []Change) {
	path := metrics.Sides[side] + ".targeting"
	_, p, err := e.Rules.Param(path, configs.Place{})
	hasChoice := slices.ContainsFunc(e.Matchup.Teams(1-side), func(team []variants.Group) bool { return len(team) > 1 || team[0].Count > 1 })
	if err != nil || !hasChoice || slices.Contains(e.Rules.Stats, p) {
		return present, nil
	}
	present.Value = "mixed"
	for _, v := range p.Choices {
		set := []configs.Setting{space.Setting(path, v)}
		// A fighter's own setting would beat the side's.
		for _, o := range metrics.Fielded(e.Matchup, side) {
			if m, err := e.Rules.Resolve(e.With(set...).Set); err == nil && m.Value(o.Prefix()+"targeting") != v {
				set = append(set, space.Setting(o.Prefix()+"targeting", v))
			}
		}
		if v == e.Matchup.Value(path) {
			present.Value = v.String()
		} else if e.changed(set...) != nil {
			changes = append(changes, Change{fact.Variation{Value: v.String()}, set})
		}
	}
	return present, changes
}

// teams returns a side's teams as its team setting has them, before the side's count copies them.
func (e Encounter) teams(side int) (teams [][]variants.Group, copies configs.Setting) {
	copies = space.Setting(metrics.Sides[side]+".count", e.Matchup.Value(metrics.Sides[side]+".count"))
	if once := e.changed(space.Setting(copies.Path, 1)); once != nil {
		return once.Teams(side), copies
	}
	return e.Matchup.Teams(side), configs.Setting{}
}

// Orders tries other orders of a side's team or, where there are fights in a row, of those.
func (e Encounter) Orders(side int) (kind int, present fact.Variation, changes []Change, isAll bool) {
	teams, copies := e.teams(side)
	kind, parts := fact.FightOrder, len(teams)
	if parts == 1 {
		kind, parts = fact.TeamOrder, len(teams[0])
	}
	seen, isLong := map[string]bool{}, len(spell(teams)) > longestName
	for i, order := range orders(parts) {
		var moved [][]variants.Group
		if kind == fact.TeamOrder {
			moved = append(moved, pick(teams[0], order))
		} else {
			moved = pick(teams, order)
		}
		set := []configs.Setting{space.Setting(metrics.Sides[side]+".team", spell(moved))}
		if copies.Path != "" {
			set = append(set, copies)
		}
		variation := fact.Variation{Value: set[0].Value}
		if isLong {
			variation = fact.Variation{Order: &fact.Order{Places: order}}
			if kind == fact.TeamOrder {
				variation.Order.Team = teams[0]
			}
		}
		if i == 0 {
			present = variation
		} else if m := e.changed(set...); m != nil && !seen[m.Key()] && sameFighters(e.Matchup, m, side, "") {
			seen[m.Key()] = true
			changes = append(changes, Change{variation, set})
		}
	}
	return kind, present, changes, parts <= mostPermute
}

// sameFighters reports that a side has as many of every name but one in two matchups.
func sameFighters(x, y *variants.Matchup, side int, but string) bool {
	return !slices.ContainsFunc(append(metrics.Fielded(x, side), metrics.Fielded(y, side)...), func(o metrics.Owner) bool {
		before, _ := o.Strength(x)
		after, _ := o.Strength(y)
		return before != after && o.Fighter != but
	})
}

func pick[T any](items []T, places []int) (picked []T) {
	for _, place := range places {
		picked = append(picked, items[place])
	}
	return picked
}

// orders starts with the present one. Then come the reverse, and each part moved to
// the front and to the back: for up to three parts, that is every order.
func orders(parts int) [][]int {
	present := make([]int, parts)
	for i := range present {
		present[i] = i
	}
	reversed := slices.Clone(present)
	slices.Reverse(reversed)
	all := [][]int{present, reversed}
	for part := range min(parts, MostKinds) {
		others := slices.Delete(slices.Clone(present), part, part+1)
		all = append(all, slices.Concat([]int{part}, others), append(others, part))
	}
	return all
}

// spell writes teams as the team setting takes them.
func spell(teams [][]variants.Group) string {
	var fights []string
	for _, team := range teams {
		var terms []string
		for _, g := range team {
			terms = append(terms, g.Name)
			if g.Count > 1 {
				terms[len(terms)-1] = strconv.Itoa(g.Count) + "x" + g.Name
			}
		}
		fights = append(fights, strings.Join(terms, "+"))
	}
	return strings.Join(fights, " then ")
}
