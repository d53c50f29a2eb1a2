package wording

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"riposte/analysis/fact"
	"riposte/analysis/metrics"
)

// About words facts about some matchups, calling their sides what a designer would.
type About fact.Opponents

// Capital starts a sentence.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Under says which rule set a remark is about.
func Under(rules, remark string) string { return "Under " + rules + ", " + Small(remark) }

// Small undoes Capital, unless the first word is a name that the study gave.
func Small(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if slices.Contains(openers, word) {
		return strings.ToLower(word) + text[len(word):]
	}
	return text
}

// openers is the words of our own that start a remark.
var openers = strings.Fields("A Against As At Between Change Criticals Fighter Fights Fumbles Going Half In It Keep Leaving More " +
	"Neither No Not Nothing Of On Raising Side Striking That The Under Use With")

// Side names a side, as in "the light fighter".
func (v About) Side(side int) string {
	kind := either(v.Many[0] || v.Many[1], "side", "fighter")
	switch {
	case v.Given[side] != "":
		return v.Given[side]
	case v.Team[side] != "" && !strings.ContainsAny(v.Team[side], " +>0123456789"):
		return "the " + Spoken(v.Team[side])
	case v.Weapon[side] != "":
		return "the " + Spoken(v.Weapon[side]) + " " + kind
	}
	return kind + " " + metrics.Sides[side]
}

func (v About) owner(side int) string {
	name := v.Side(side)
	return name + either(strings.HasSuffix(name, "s"), "'", "'s")
}

// NeedsIntroduction reports that the sides differ, and their names do not say how.
func (v About) NeedsIntroduction() bool {
	return len(v.Differences) > 0 && strings.HasSuffix(v.Side(0), " a") && strings.HasSuffix(v.Side(1), " b")
}

// Introduction says who the sides are, or "" if they are alike.
func (v About) Introduction() string {
	if len(v.Differences) == 0 && v.Given == [2]string{} {
		return ""
	}
	var sides [2]string
	for side, letter := range metrics.Sides {
		var has []string
		for _, d := range v.Differences {
			named := v.Given[side] == "" && strings.HasPrefix(v.Side(side), "the "+Spoken(d.Values[side])) &&
				(d.Setting == "weapon" || d.Setting == "team")
			if d.Values[side] != "" && !named {
				has = append(has, trait(d.Setting, d.Values[side]))
			} else if d.Varies[side] && d.Setting == "team" {
				has = append(has, "a team that varies")
			}
		}
		if name := v.Side(side); !strings.HasSuffix(name, " "+letter) {
			sides[side] = "side " + letter + " is " + name + either(len(has) > 0, ", with "+List(has, "and"), "")
		} else {
			sides[side] = name + either(len(has) > 0, " has "+List(has, "and"), " is the other")
		}
	}
	return Capital(sides[0]) + "; " + sides[1] + "."
}

func trait(setting, value string) string {
	if setting == "count" {
		return value + either(value == "1", " fighter", " fighters")
	}
	text, _ := valued(leaf(setting), value)
	return text
}

// event gives an event's name and, if it is sure to be a noun, its plural.
func (v About) event(name string) (one, many string) {
	switch name {
	case "":
		return "", ""
	case "crit", "critical":
		return "critical", "criticals"
	case "hit", "fumble", "attack", "throw":
		return name, name + "s"
	}
	return Spoken(name), ""
}

// Measure names a metric in a sentence. It is always singular.
func (v About) Measure(m *metrics.Metric) string {
	whose := either(v.Alike, "the", v.owner(m.Side))
	who := either(v.Alike, either(v.Many[0], "a side", "a fighter"), v.Side(m.Side))
	one, many := v.event(m.Event)
	defending := either(m.Defending, " (defence included)", "")
	if m.Fighter != "" {
		who, v.Alike = v.owner(m.Side)+" "+Spoken(m.Fighter), false
		whose = who + "'s"
	}
	switch {
	case m.Cost != "":
		return v.cost(m)
	case m.Quantity == metrics.Rounds:
		return "the average number of rounds"
	case m.Quantity == metrics.Ending:
		return "the chance that a fight ends as " + Ending(m.Ending)
	case m.Quantity == metrics.Draw:
		return "the chance of a draw"
	case m.Quantity == metrics.Unfinished:
		return "the chance that a fight is left unfinished"
	case m.Quantity == metrics.Win:
		return v.owner(m.Side) + " chance to win"
	case m.Quantity == metrics.Score:
		return v.owner(m.Side) + either(m.Form == metrics.PerFight, " mean payoff", " score")
	case m.Quantity == metrics.Share:
		return v.owner(m.Side) + " share of the wins"
	case m.Quantity == metrics.Wound:
		return "the wound rate per attack" + either(v.Alike, "", " by "+who)
	case m.Quantity == metrics.Damage:
		return either(v.Alike, "the damage per attack",
			"the damage to "+v.Side(1-m.Side)+" per attack"+either(m.Fighter != "", " by "+who, ""))
	}
	if m.ByFoe && !m.Defending {
		one, many = v.event(strings.TrimPrefix(m.Event, "foe_"))
		defending = " (in defence" + either(m.Fighter != "", ", against "+who, "") + ")"
		whose, who = either(v.Alike, "the defender's", v.owner(1-m.Side)), "the defender"
	}
	if v.Alike && m.Form != metrics.PerAttack {
		whose = who + "'s"
	}
	switch {
	case m.Form == metrics.OfFights:
		return fmt.Sprintf("%s chance of at least one %s in a fight%s", whose, one, defending)
	case m.Form == metrics.PerFight && many != "":
		return fmt.Sprintf("%s number of %s per fight%s", whose, many, defending)
	case m.Form == metrics.PerFight:
		return fmt.Sprintf("%s %s count per fight%s", whose, one, defending)
	case m.Event == "throw":
		return whose + " number of throws per attack"
	}
	return fmt.Sprintf("%s %s rate per attack%s", whose, one, defending)
}

// cost is Measure for what a fight cost.
func (v About) cost(m *metrics.Metric) string {
	side, foe := v.Side(m.Side), v.Side(1-m.Side)
	who := either(m.Fighter == "", side, v.owner(m.Side)+" "+Spoken(m.Fighter))
	dealt := "the damage to " + foe + either(m.Fighter == "", "", " by "+who)
	switch m.Cost {
	case metrics.FallenCount:
		return "the number of fallen among " + who
	case metrics.FallenAny:
		if m.Fighter != "" {
			return "the chance that " + side + " ends with any " + Spoken(m.Fighter) + " down"
		}
		return "the chance that any of " + who + " is down at the end"
	case metrics.LeftCount:
		return "the number who leave among " + who
	case metrics.JoinedCount:
		return "the number " + either(m.Fighter == "", "", "of "+Spoken(m.Fighter)+" ") + "who join " + side
	case metrics.HPLeftTotal:
		return "the number of hit points left to " + who
	case metrics.HealingTotal:
		return "the healing of " + who + " per fight"
	case metrics.DamagePerDuel:
		return dealt + " per fight"
	case metrics.DamagePerRound:
		return dealt + " per round"
	case metrics.DamageTaken:
		return "the damage to " + who + " per fight"
	}
	return "the " + costMetric(m)
}

// Label names a metric on an axis or over a column, as in "Fumbles per attack".
func (v About) Label(m *metrics.Metric) string {
	one, many := v.event(m.Event)
	by, defending := either(m.Side == 0 && !v.OfB, "", " by "+metrics.Sides[m.Side]), either(m.Defending, ", defence too", "")
	if m.ByFoe && !m.Defending {
		one, many = v.event(strings.TrimPrefix(m.Event, "foe_"))
		by = " by " + either(by == "", "the foe", metrics.Sides[1-m.Side])
	}
	switch {
	case m.Cost != "" || m.Fighter != "":
		return Capital(strings.TrimPrefix(v.Measure(m), "the "))
	case m.Quantity == metrics.Rounds:
		return "Rounds per fight"
	case m.Quantity == metrics.Wound:
		return "Wounds per attack" + by
	case m.Quantity == metrics.Damage:
		return "Damage per attack" + by
	case m.Quantity != metrics.Event:
		return Capital(strings.TrimPrefix(v.Measure(m), "the "))
	case m.Form == metrics.OfFights:
		return "Fights with any " + one + by + defending
	}
	return Capital(cmp.Or(many, "“"+one+"”")) + by + either(m.Form == metrics.PerFight, " per fight", " per attack") + defending
}

// Title names a metric over a plot.
func (v About) Title(m *metrics.Metric) string { return Capital(v.Measure(m)) }

// Option names something that is compared, after "under".
func (v About) Option(o fact.Option) string {
	parts := []string{o.Rules, either(o.Draft != "", "“"+o.Draft+"”", ""), v.Place(o.Settings)}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// under is Option with its preposition.
func (v About) under(o fact.Option) string {
	if cmp.Or(o.Rules, o.Draft) == "" {
		return strings.TrimSpace(v.where(o.Settings))
	}
	return "under " + v.Option(o)
}
