package wording

import (
	"slices"
	"strings"

	"riposte/analysis/metrics"
)

// counted reads a count that is not simply a side's number of fighters: that of one
// named fighter, as b.goblin.count is, or of the copies of a team of several.
// what is "" for any other setting.
func (v About) counted(path string) (what, where string) {
	parts := strings.Split(path, ".")
	side := slices.Index(metrics.Sides[:], parts[0])
	isBand := func(team string) bool { return strings.ContainsAny(team, " +") || team != "" && isFigure(team[:1]) }
	where = either(side < 0, " a side", " on side "+parts[0])
	switch {
	case parts[len(parts)-1] != "count" || side < 0 && parts[0] != "both":
	case len(parts) == 3 && parts[1] != "weapon":
		return Spoken(parts[1]), where
	case len(parts) == 2 && side >= 0 && isBand(v.Team[side]), len(parts) == 2 && side < 0 && slices.ContainsFunc(v.Team[:], isBand):
		return "the team", where
	}
	return "", ""
}

// teamCount words such a count with some values, as in "4 × goblin on side b".
func (v About) teamCount(path, values string) (text string, isOne bool) {
	what, where := v.counted(path)
	return either(values == "0", "no", values+" ×") + " " + what + where, what != ""
}

// teamCountName names such a count, or is "".
func (v About) teamCountName(path string) string {
	what, where := v.counted(path)
	return either(what == "", "", "count of "+what+where)
}
