package variants

import (
	"slices"
	"strings"
)

// EventFor returns the event that the file says is its "hit", "fumble" or
// "critical". It is "" if the file says that it has none, or says nothing.
func (r *RuleSet) EventFor(role string) (event string, said bool) {
	event, said = r.declared.Roles.Named[role]
	return event, said
}

// IsByFoe reports that an event is counted for an attack, but is the defender's doing.
func (r *RuleSet) IsByFoe(event string) bool {
	return strings.HasPrefix(event, "foe_") || slices.Contains(r.declared.Roles.ByFoe, event)
}

// SaysTactic returns whether the file calls a stat a choice of how to fight, if it says either way.
func (r *RuleSet) SaysTactic(stat string) (isTactic, said bool) {
	isTactic, said = r.declared.Tactics[stat]
	return isTactic, said
}
