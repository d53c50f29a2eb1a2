package wording

import (
	"fmt"
	"slices"
	"strings"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/internal/numeral"
)

// Place names a matchup by how it differs from the one that is set.
func Place(p fact.Place) string {
	switch p.Varied {
	case fact.GoingFirst:
		return "a going first"
	case fact.BothStats:
		return "both at " + Spoken(p.Stat) + " " + p.A
	case fact.OwnStat:
		return "a at " + Spoken(p.Stat) + " " + p.A
	case fact.WeaponPair:
		return p.A + " against " + p.B
	case fact.FighterPair:
		return "one " + p.A + " against one " + p.B
	case fact.OtherSettings:
		return space.Recite(p.Set)
	}
	return "the matchup as set"
}

// MovePlace names where a move is, and what else it stands for.
func MovePlace(c fact.Change) string {
	m, text := c.Move, Place(c.Move.Place)
	if c.Area == fact.InPlans {
		text = "a's " + Spoken(m.Place.Stat) + " " + m.Place.A
	}
	if len(m.Alike) > 0 {
		text += fmt.Sprintf(" (and %d alike)", len(m.Alike))
	}
	if m.Moved > 1 {
		text += fmt.Sprintf(" (most of %d)", m.Moved)
	}
	return text
}

// ShortMetric names a metric where there is little room.
func ShortMetric(m *metrics.Metric) string {
	switch {
	case m.Quantity == metrics.Rounds:
		return "rounds"
	case m.Quantity == metrics.Share:
		return metrics.Sides[m.Side] + "'s share of wins"
	case m.Cost == metrics.FallenAny && m.Fighter != "":
		return "chance of losing " + owner(m)
	case m.Quantity == metrics.Event && m.Form == metrics.PerAttack && !m.Defending:
		if m.ByFoe {
			return metrics.Sides[1-m.Side] + "'s " + Spoken(strings.TrimPrefix(m.Event, "foe_")) + " rate in defence"
		}
		return owner(m) + "'s " + Spoken(m.Event) + " rate"
	}
	return Metric(m)
}

// MovesNote says how to read a table of moves, of which some were left out.
func MovesNote(changes []fact.Change, left int) string {
	var sentences []string
	if slices.ContainsFunc(changes, func(c fact.Change) bool { return c.Move != nil && c.Move.Moved > 1 }) {
		sentences = append(sentences, "“Most of N” is where a figure moved most, of N matchups in which it did.")
	}
	if left > 0 {
		sentences = append(sentences, Count(left, "smaller move")+either(left == 1, " is", " are")+
			" not shown; --json and --csv have them all.")
	}
	return strings.Join(sentences, " ")
}

// Pair writes two values with enough digits to tell them apart.
func Pair(older, newer *estimate.Estimate) (string, string) {
	switch {
	case older == nil:
		return "not counted", newer.Brief()
	case newer == nil:
		return older.Brief(), "not counted"
	case older.Percent != newer.Percent: // a rate that has passed 1
		x, y := *older, *newer
		x.Percent, y.Percent = false, false
		return Pair(&x, &y)
	case older.Brief() == newer.Brief(), !older.Percent && (older.Value < 5) != (newer.Value < 5):
		return older.Digits(), newer.Digits()
	}
	return older.Brief(), newer.Brief()
}

// Change says one thing that an edit did.
func Change(c fact.Change) string {
	switch {
	case c.Choice != nil:
		return newBest(c.Choice)
	case c.Finding != nil && c.Finding.Old == nil:
		return "A new finding: " + Claim(c.Finding.New.Claim)
	case c.Finding != nil && c.Finding.New == nil:
		return "No longer found: " + Claim(c.Finding.Old.Claim)
	case c.Finding != nil:
		return "Now: " + Claim(c.Finding.New.Claim) + " Before: " + Claim(c.Finding.Old.Claim)
	}
	m := c.Move
	where := "With " + Place(m.Place)
	if m.Place.Varied == fact.Nothing {
		where = "In " + Place(m.Place)
	} else if m.Place.Varied == fact.GoingFirst {
		where = "When a goes first"
	} else if c.Area == fact.InPlans {
		where = "With " + m.Place.A + " as a's " + Spoken(m.Place.Stat)
	}
	older, newer := Pair(m.Old, m.New)
	if m.By == nil {
		return fmt.Sprintf("Only the %s rules count %s. %s, %s: %s.",
			either(m.Old == nil, "new", "old"), Spoken(m.Metric.Event), where, Metric(m.Metric), either(m.Old == nil, newer, older))
	}
	text := fmt.Sprintf("%s, %s: %s from %s to %s.", where, Metric(m.Metric), either(m.By.Value > 0, "up", "down"), older, newer)
	subjects := map[metrics.Quantity]string{metrics.Share: Metric(m.Metric), metrics.Rounds: "the average number of rounds"}
	if subject := subjects[m.Metric.Quantity]; subject != "" {
		text = fmt.Sprintf("%s, %s %s from %s to %s.", where, subject, either(m.By.Value > 0, "rises", "falls"), older, newer)
	}
	if m.Moved > 1 {
		text += fmt.Sprintf(" It moves in %d such matchups, and most in this one.", m.Moved)
	}
	return text
}

func newBest(c *fact.NewBest) string {
	spell := func(plans []fact.Plan) string {
		return either(len(plans) > 1, "a mix of ", "") +
			List(mix(plans, func(p fact.Plan) string { return " (" + estimate.Exactly(p.Weight, true).Brief() + ")" }), "and")
	}
	against := either(c.Reply, "the foe as it is set", "the foe's best fixed "+Spoken(c.Stat))
	text := fmt.Sprintf("Against %s, %s's best %s is now %s, where it was %s.",
		against, metrics.Sides[c.Side], Spoken(c.Stat), spell(c.New), spell(c.Old))
	if c.Before != nil && c.Before.Weight == 0 {
		text += fmt.Sprintf(" Before, %s scored %s.", c.New[0].Name, c.Before.Score.Brief())
	}
	return text
}

// Edit says how two rule files declare something.
func Edit(e fact.Edit) string {
	if e.OnlyIn == "" && e.Kind == "decision" {
		return fmt.Sprintf("The options of %s are %s, and were %s.", e.Name, e.New, e.Old)
	} else if e.OnlyIn == "" {
		return fmt.Sprintf("%s is %s, and was %s.", e.Name, e.New, e.Old)
	}
	name := e.Name
	if value := e.Old + e.New; value != "" {
		name += "=" + value
	}
	return fmt.Sprintf("Only the %s rules have the %s %s.", e.OnlyIn, e.Kind, name)
}

func areas(all []fact.Area, stat string) (names []string) {
	for _, area := range all {
		switch area {
		case fact.InMatchup:
			names = append(names, "the matchup as set")
		case fact.InSkills:
			names = append(names, "the range of "+Spoken(stat))
		case fact.InSettings:
			names = append(names, "other settings")
		default:
			names = append(names, string(area))
		}
	}
	return names
}

// DiffAnswer says what an edit did, in a few sentences: a new best choice, the largest moves in who
// wins and in anything else, and whether findings changed.
func DiffAnswer(changes []fact.Change, s fact.Coverage) []string {
	if len(changes) == 0 {
		switch {
		case !s.Effort.IsExact():
			return []string{"Nothing moved beyond noise."}
		case s.Slight > 0:
			return []string{"Nothing moved by as much as " + numeral.Fixed(100*s.Least, 2) + " points."}
		}
		return []string{"Nothing moved."}
	}
	var sentences []string
	var told []int
	tell := func(is func(fact.Change) bool) {
		if at := slices.IndexFunc(changes, is); at >= 0 && !slices.Contains(told, at) && len(told) < 3 {
			sentences = append(sentences, Change(changes[at]))
			told = append(told, at)
		}
	}
	tell(func(c fact.Change) bool { return c.Choice != nil })
	tell(func(c fact.Change) bool { return c.IsWhoWins() && c.Move.Place.Varied == fact.Nothing })
	tell(fact.Change.IsWhoWins)
	tell(func(c fact.Change) bool {
		return c.Move != nil && !c.IsWhoWins() && (len(told) < 2 || c.Size >= changes[0].Size)
	})
	if findings := len(slices.DeleteFunc(slices.Clone(changes), func(c fact.Change) bool { return c.Finding == nil })); findings > 0 {
		sentences = append(sentences, Count(findings, "finding")+either(findings == 1, " has", " have")+" changed.")
	}
	return sentences
}

// Survey says how far a diff looked, and what it could have missed.
func Survey(s fact.Coverage, seed uint64) string {
	sentences := []string{fmt.Sprintf("Compared in %s: %s.", Count(s.Matchups, "matchup"), List(areas(s.Areas, s.Stat), "and"))}
	if len(s.Thinned) > 0 {
		sentences = append(sentences, "Only some of the "+List(areas(s.Thinned, s.Stat), "and")+" were tried.")
	}
	if s.Effort.IsExact() {
		sentences = append(sentences, "Every figure is exact.")
	} else {
		sentences = append(sentences, fmt.Sprintf("%s from up to %s each, seed %d, and a move counts only if it is far beyond noise.",
			either(slices.Contains(s.Effort, 0), "Some are sampled,", "They are sampled"), Count(slices.Max(s.Effort), "duel"), seed))
	}
	if len(s.Plays) > 0 {
		sentences = append(sentences, Plays(s.Plays))
	}
	if s.Unseen > 0 {
		sentences = append(sentences, "In the matchup as set, noise could hide about "+
			numeral.Fixed(max(0.1, 100*s.Unseen), 1)+" points of the wins. More duels would lower that.")
	}
	if s.Slight > 0 {
		sentences = append(sentences, "Moves of under "+numeral.Fixed(100*s.Least, 2)+" points, or "+
			numeral.Fixed(200*s.Least, 1)+"% of an amount, are left out.")
	}
	return strings.Join(sentences, " ")
}
