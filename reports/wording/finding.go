package wording

import (
	"fmt"
	"strings"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/space"
	"riposte/internal/numeral"
	"riposte/internal/shell"
	"riposte/variants"
)

// Claim gives a finding in one sentence.
func Claim(claim fact.Claim) string {
	switch c := claim.(type) {
	case fact.MoreIsAlwaysWorse:
		return Qualified(fmt.Sprintf("More %[1]s makes a fighter worse at every step where it matters: %[1]s %[2]s wins only %[3]s against %[4]s.",
			Spoken(c.Stat), c.First.Loser, c.First.Share.Brief(), c.First.Winner), c.First.Partial)
	case fact.StepsBack:
		return stepsBack(c)
	case fact.ExtremeWeapons:
		return Qualified(extremeWeapons(c), c.Partial)
	case fact.FirstStrike:
		return Qualified(firstStrike(c), c.Partial)
	case fact.UselessPlans:
		return uselessPlans(c)
	case fact.IdleField:
		return idleField(c)
	case fact.IdleSetting:
		return fmt.Sprintf("Raising %s from %s to %s buys nothing: between %s it changes neither who wins nor how long it takes%s.",
			Spoken(c.Name), c.From, c.To, equals(c.Between), foes(c.Foes))
	case fact.IdleStat:
		if c.OnlyB {
			return fmt.Sprintf("Side b's %s changes nothing: from %s to %s, the fight is the same.", leaf(c.Stat), c.From, c.To)
		}
		return fmt.Sprintf("The stat %s changes nothing here: from %s to %s, for either side, the fight is the same.",
			Spoken(c.Stat), c.From, c.To)
	case fact.OneSided:
		why := Spoken(c.Stat) + " is not worth the same to both"
		if c.Share != nil {
			why = "with the same settings for both, a gets " + c.Share.Brief() + " of the wins"
		}
		if c.Role != "" {
			why = "they differ in " + Spoken(c.Role)
		}
		return "The rules treat the sides differently (" + why + "), so the findings are about the matchup as it is set."
	case fact.AsSet:
		return "As the matchup is set, " + Small(About{}.Ends(c.Ends))
	case fact.Lever:
		place := func(label string) string {
			return either(c.Stat == "weapon", "with ", "at "+Spoken(c.Stat)+" ") + label
		}
		return Qualified(fmt.Sprintf("Against b as it is set, a's share of the wins %s.", trendAt(c.Share, place)), c.Partial)
	case fact.Stall:
		text := fmt.Sprintf("Fights between equals stall %s: %sthey take %s rounds", stretch(c.Where), atWorst(c.Where, c.Worst), c.Rounds.Brief())
		if c.Where.Stat == "" {
			text = fmt.Sprintf("As the matchup is set, fights stall: they take %s rounds", c.Rounds.Brief())
		}
		if c.Unfinished != nil {
			text += fmt.Sprintf(", and %s are unfinished after %s", c.Unfinished.Brief(), c.MaxRounds)
		}
		return text + "."
	case fact.SuddenEnd:
		text := fmt.Sprintf("Fights between equals can end at once %s: %s%s are over in the first round",
			stretch(c.Where), atWorst(c.Where, c.Worst), c.FirstRound.Brief())
		if c.Where.Stat == "" {
			text = fmt.Sprintf("As the matchup is set, fights can end at once: %s are over in the first round", c.FirstRound.Brief())
		}
		if c.OneBlow != nil {
			text += fmt.Sprintf(", and %s of wounds would fell an unhurt fighter in one action", c.OneBlow.Brief())
		}
		return text + "."
	case fact.Luck:
		return luck(c)
	}
	return claim.Kind()
}

// Evidence spells the arguments of the command that shows a finding.
func Evidence(e fact.Evidence) string {
	words := []string{e.Command, shell.Quote(e.Rules)}
	if len(e.Set) > 0 {
		words = append(words, space.Spell(e.Set))
	}
	if len(e.Show) > 0 {
		words = append(words, "--show", shell.Quote(strings.Join(e.Show, ",")))
	}
	words = append(words, "--method auto")
	for _, word := range e.Tables.Flags() {
		words = append(words, shell.Quote(word))
	}
	return strings.Join(words, " ")
}

func equals(e fact.Equals) string { return "equals of " + Spoken(e.Stat) + " " + e.Value.String() }

// foes ends a sentence with the weapons that it was tried against.
func foes(f fact.Foes) string {
	switch {
	case f.Of < 2:
		return ""
	case f.Tried < f.Of:
		return fmt.Sprintf(", whichever of the first %d weapons the foe holds", f.Tried)
	}
	return ", whatever weapon the foe holds"
}

// stretch names places along a stat, joining runs.
func stretch(s fact.Stretch) string {
	if len(s.At) == len(s.Values) && len(s.At) > 1 {
		return "at every " + Spoken(s.Stat)
	}
	var runs []string
	for i := 0; i < len(s.At); {
		end := i
		for end+1 < len(s.At) && s.At[end+1] == s.At[end]+1 {
			end++
		}
		run := s.Values[s.At[i]].String()
		if end > i {
			run += " to " + s.Values[s.At[end]].String()
		}
		runs = append(runs, run)
		i = end + 1
	}
	return "at " + Spoken(s.Stat) + " " + List(runs, "and")
}

// atWorst picks out one place of a stretch, unless it has no other.
func atWorst(s fact.Stretch, worst variants.Value) string {
	return either(len(s.At) > 1, "at "+worst.String()+", ", "")
}

func firstStrike(c fact.FirstStrike) string {
	switch {
	case c.Second != nil:
		return fmt.Sprintf("Going first is %s: as the matchup is set, a gets %s of the wins when it goes first, and %s when b does.",
			either(c.Handicap, "a handicap", "a large edge"), c.Share.Brief(), c.Second.Brief())
	case c.Handicap:
		return fmt.Sprintf("Going first is a handicap: in a mirror match it gets only %s of the wins.", c.Share.Brief())
	}
	return fmt.Sprintf("Striking first is a large edge: in a mirror match it is worth %s of the wins.", c.Share.Brief())
}

func stepsBack(c fact.StepsBack) string {
	stat := Spoken(c.Stat)
	var cases []string
	for _, u := range c.Upsets {
		text := fmt.Sprintf("%s %s loses to %s %s, winning only %s.", stat, u.Loser, stat, u.Winner, u.Share.Brief())
		cases = append(cases, strings.TrimSuffix(Qualified(text, u.Partial), "."))
	}
	return either(c.Rising, "More "+stat+" can make a fighter worse", "A step along "+stat+" goes the wrong way") +
		": " + strings.Join(cases, "; ") + "."
}

func extremeWeapons(c fact.ExtremeWeapons) string {
	var shares []string
	for _, p := range c.Shares {
		shares = append(shares, p.Value.Brief()+" against "+p.At)
	}
	verdict := either(c.Dominant, "dominates: it loses to no other weapon", "is outclassed: it beats no other weapon")
	wins := either(c.Dominant, "wins", "wins only")
	if len(c.Weapons) > 1 {
		verdict = "are even with each other and " +
			either(c.Dominant, "dominate: they lose to no other weapon", "are outclassed: they beat no other weapon")
		wins = c.Weapons[0] + " " + wins
	}
	text := fmt.Sprintf("Between %s, %s %s%s, and %s %s%s", equals(c.Between), List(c.Weapons, "and"), verdict,
		either(c.Nearly, " by more than a point", ""), wins, List(shares, "and"), either(c.Abridged, ", with the rest in between", ""))
	if len(c.Level) > 0 {
		text += "; it is even with " + List(c.Level, "and")
	}
	return text + "."
}

func uselessPlans(c fact.UselessPlans) string {
	var never []string
	for _, p := range c.Plans {
		if p.Never && len(never) < 2 {
			never = append(never, p.Name+" scores "+p.Score.Brief())
		}
	}
	best := mix(c.Plans, func(p fact.Plan) string { return " (" + estimate.Exactly(p.Weight, true).Brief() + ")" })
	where, against := "Between "+equals(c.Between), "against the best fixed "+Spoken(c.Stat)
	if c.Between.Stat == "" {
		where, against = "For a, as the matchup is set,", "against this foe"
	}
	if c.MayBeInborn {
		return fmt.Sprintf("%s the strongest %s is %s: %s, %s.",
			where, Spoken(c.Stat), List(best, "mixed with"), either(c.Between.Stat == "", against, "against that"), List(never, "and"))
	}
	return fmt.Sprintf("%s the best %s is %s, and %d of the %d choices %s never worth choosing: %s, %s.",
		where, Spoken(c.Stat), List(best, "mixed with"), c.Useless, c.Choices, either(c.Useless == 1, "is", "are"),
		against, List(never, "and"))
}

func idleField(c fact.IdleField) string {
	var weapons []string
	for _, w := range space.Thin(c.Weapons, 6) {
		weapons = append(weapons, fmt.Sprintf("%s (from %s to %s)", w.Name, w.From, w.To))
	}
	return fmt.Sprintf("Raising %s buys nothing for %s: in a duel between %s, it moves the wins by under %s points%s.",
		Spoken(c.Field), List(weapons, "or"), equals(c.Between), numeral.Fixed(100*c.Margin, 1), foes(c.Foes))
}

func luck(c fact.Luck) string {
	stat := Spoken(c.Stat)
	rate := trend(c.FixedFoe, stat+" ")
	if equal := trend(c.EqualFoe, stat+" "); equal != rate {
		rate = fmt.Sprintf("%s against a foe of %s %s, and %s %s",
			rate, stat, c.Foe, equal, either(c.Mirror, "between equals", "against a foe of equal "+stat))
	}
	verb := [...]string{fact.Independent: "do not follow", fact.Follows: "follow", fact.Varies: "vary with"}[c.Dependence]
	return fmt.Sprintf("%s %s %s: the %s rate per attack %s.", either(c.Fumbles, "Fumbles", "Criticals"), verb, stat, Spoken(c.Event), rate)
}
