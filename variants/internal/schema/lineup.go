package schema

import (
	"slices"

	"riposte/engine"
)

// Member is one single fighter, with every value settled.
type Member struct {
	Name          string  // "" for a plain fighter
	Stats, Weapon []Value // by the Declarations' Stats and Fields; a plan is its text
	Targeting     string  // first, random, weakest, strongest, spread or rules
	Arrives       int
}

// Equal reports that two members are alike in everything.
func (m Member) Equal(other Member) bool {
	return m.Name == other.Name && m.Targeting == other.Targeting && m.Arrives == other.Arrives &&
		slices.Equal(m.Stats, other.Stats) && slices.Equal(m.Weapon, other.Weapon)
}

// Lineup is all that a player needs to know of a matchup. Equal members share
// their slices, so none may be changed.
type Lineup struct {
	A                 []Member
	B                 [][]Member  // one team for each fight in a row
	Reserves          [2][]Member // by side: those who may join, in the same order
	Options           []Value
	Turns, Initiative string
	MaxRounds         int
}

// Lineup lists who fights, and how. Ask Playable before playing it.
func (m *Matchup) Lineup() Lineup {
	var reserves [2][]Member
	for side, f := range m.sides {
		for _, kind := range f.reserves {
			reserves[side] = append(reserves[side], kind.Member)
		}
	}
	return Lineup{
		Reserves: reserves,
		A:        m.sides[engine.A].teams[0], B: m.sides[engine.B].teams, Options: m.options,
		Turns: m.turns.String(), Initiative: m.Value("fight.initiative").String(), MaxRounds: m.Value("fight.max_rounds").of.(int),
	}
}
