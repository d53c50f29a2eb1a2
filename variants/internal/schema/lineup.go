package schema

import (
	"slices"

	"go.starlark.net/starlark"
)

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

// Evaluator calls a stat's function, with the options that it may read. It
// must be safe for concurrent use.
type Evaluator func(f Function, me starlark.Value, options []Value) (starlark.Value, error)

// Lineup lists who fights, and how. It is playable only if nothing is Undecided.
func (m *Matchup) Lineup() Lineup {
	var teams [2][]Member
	for side := range teams {
		teams[side] = slices.Repeat([]Member{{Stats: m.stats[side], Weapon: m.held[side], Targeting: "first"}}, m.stat(side, "count").of.(int))
	}
	return Lineup{
		A: teams[0], B: teams[1:], Options: m.options,
		Turns: "sides", Initiative: m.Value("fight.initiative").String(), MaxRounds: m.Value("fight.max_rounds").of.(int),
	}
}
