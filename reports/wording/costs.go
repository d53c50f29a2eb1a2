package wording

import "riposte/analysis/metrics"

// owner names whom a metric is about, as in "a" or "a's knight".
func owner(m *metrics.Metric) string {
	return metrics.Sides[m.Side] + either(m.Fighter == "", "", "'s "+Spoken(m.Fighter))
}

// costMetric says in a few words what a cost is.
func costMetric(m *metrics.Metric) string {
	who, side := owner(m), metrics.Sides[m.Side]
	dealt := "damage to " + metrics.Sides[1-m.Side] + either(m.Fighter == "", "", " by "+who)
	switch m.Cost {
	case metrics.FallenCount:
		return either(m.Fighter == "", side+"'s fighters down at the end", who+": how many are down at the end")
	case metrics.FallenAny:
		return either(m.Fighter == "", "fights that end with any of "+side+" down",
			"fights that end with any "+Spoken(m.Fighter)+" of "+side+"'s down")
	case metrics.LeftCount:
		return either(m.Fighter == "", side+"'s fighters who leave", who+": how many leave")
	case metrics.JoinedCount:
		return either(m.Fighter == "", "fighters who join "+side, who+": how many join")
	case metrics.HPLeftTotal:
		return "hit points left to " + who
	case metrics.HealingTotal:
		return "hit points restored to " + who + " per fight"
	case metrics.DamagePerDuel:
		return dealt + " per fight"
	case metrics.DamagePerRound:
		return dealt + " per round"
	case metrics.DamageTaken:
		return "damage to " + who + " per fight"
	case metrics.DamageShare:
		return "share of the damage to " + metrics.Sides[1-m.Side] + " dealt by " + who
	}
	return "share of the damage to " + side + " taken by its " + Spoken(m.Fighter)
}
