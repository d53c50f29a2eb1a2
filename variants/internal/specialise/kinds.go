package specialise

import (
	"slices"

	"riposte/engine"
	"riposte/variants/internal/value"
)

// This file finds the kinds of fighter in a matchup, and what stays true of each.

// markChange says that some hook may give a mark a new value.
type markChange struct {
	cell  int32
	whose value.Value
	to    value.Value // isWhole or varies
}

// kindOfFighter is those of one side who start alike.
type kindOfFighter struct {
	side, kind int32 // the engine's
	actions    int
	cells      facts
	start      facts // those cells, as a fight begins
}

func (s *Specialiser) kindsOfFighter(state *engine.State) (kinds []kindOfFighter, kindOf []int) {
	cells := make(facts, state.Stride)
	for f, fighter := range state.Fighters {
		for i, cell := range state.Start[f*state.Stride:][:state.Stride] {
			cells[i] = value.Value(cell)
		}
		cells[s.m.Layout.Label.At] = varies
		at := slices.IndexFunc(kinds, func(k kindOfFighter) bool { return k.kind == fighter.Kind && slices.Equal(k.cells, cells) })
		if at < 0 {
			at = len(kinds)
			kinds = append(kinds, kindOfFighter{fighter.Side, fighter.Kind, len(fighter.Plan), slices.Clone(cells), slices.Clone(cells)})
		}
		kindOf = append(kindOf, at)
	}
	length := 0
	for _, r := range s.m.Routines[s.m.General:] {
		length += int(r.End - r.Entry)
	}
	if len(kinds)*length > maxForMatchup {
		common := kinds[0].cells
		for i := range kinds {
			common.meet(kinds[i].cells)
			kinds[i].cells = common
		}
	}
	return kinds, kindOf
}

// forgetChangingMarks reports whether any mark that was taken as steady turned out not to be.
func (s *Specialiser) forgetChangingMarks(matchup Matchup, kinds []kindOfFighter) (forgot bool) {
	for i, kind := range kinds {
		for _, change := range s.copiesFor(matchup, kind).changes {
			for j, other := range kinds {
				reached := true
				switch change.whose {
				case isMe:
					reached = j == i
				case isAnAlly:
					reached = other.side == kind.side
				case isFoe, isSomeFoe:
					reached = other.side != kind.side
				}
				if cell := &other.cells[change.cell]; reached && *cell != either(*cell, change.to) {
					*cell, forgot = either(*cell, change.to), true
				}
			}
		}
	}
	return forgot
}
