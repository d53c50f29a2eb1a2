package metrics

import (
	"slices"

	"riposte/engine"
	"riposte/variants"
)

// EndingNames lists the metrics of some endings, and of each side's comings and goings where the rules have any.
func EndingNames(rules *variants.RuleSet, endings []string) (names []string) {
	for _, ending := range endings {
		names = append(names, engine.EndingPrefix+ending)
	}
	for _, c := range comings(rules) {
		names = append(names, Owner{Side: engine.A}.Name(rules, c), Owner{Side: engine.B}.Name(rules, c))
	}
	return names
}

func comings(rules *variants.RuleSet) (costs []Cost) {
	if rules.Comings().Leaves {
		costs = append(costs, LeftCount)
	}
	if rules.Comings().Joins {
		costs = append(costs, JoinedCount)
	}
	return costs
}

// Possible is Fielded, followed by those who may join.
func Possible(m *variants.Matchup, side int) []Owner {
	owners := Fielded(m, side)
	for _, name := range m.Reserves() {
		if o := (Owner{side, name}); !slices.Contains(owners, o) {
			owners = append(owners, o)
		}
	}
	return owners
}

// MayGrow reports that some of an owner's fighters may join a fight, so that its Strength is no ceiling.
func (o Owner) MayGrow(m *variants.Matchup) bool {
	return slices.ContainsFunc(m.Reserves(), func(name string) bool { return o.Fighter == "" || o.Fighter == name })
}
