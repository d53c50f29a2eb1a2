package schema

import "riposte/engine"

// Member is one single fighter, with every value settled.
type Member struct {
	Name          string  // "" for a plain fighter
	Stats, Weapon []Value // by the Declarations' Stats and Fields; a plan is its text
	Targeting     string  // first, random, weakest, strongest, spread or rules
}

// Lineup is all that a player needs to know of a matchup. Equal members share
// their slices, so none may be changed.
type Lineup struct {
	A                 []Member
	B                 [][]Member // one team for each fight in a row
	Options           []Value
	Turns, Initiative string
	MaxRounds         int
}

// Lineup lists who fights, and how. Ask Playable before playing it.
func (m *Matchup) Lineup() Lineup {
	return Lineup{
		A: m.sides[engine.A].teams[0], B: m.sides[engine.B].teams, Options: m.options,
		Turns: m.turns.String(), Initiative: m.Value("fight.initiative").String(), MaxRounds: m.Value("fight.max_rounds").of.(int),
	}
}
