package engine

// undo is what an outcome may overwrite, so that the next can start from the same state.
type undo struct {
	savedHealths []Health
	savedCells   []uint64
	savedEnding  ending
	savedFoe     int32
	savedRanks   []float64
}

func (s *State) cellSetBy(e *Effect) *uint64 {
	if e.Kind == SetShared {
		return &s.Shared()[e.Slot]
	}
	return &s.Cells[int(e.Fighter)*s.Stride+int(e.Slot)]
}

func (g *graph) save(effects []Effect) {
	g.savedHealths, g.savedCells, g.savedEnding, g.savedFoe = g.savedHealths[:0], g.savedCells[:0], g.ending, g.foe
	if g.phase == ordering {
		g.savedRanks = append(g.savedRanks[:0], g.ranks...)
	}
	for i := range effects {
		if e := &effects[i]; e.Kind <= Drop {
			g.savedHealths = append(g.savedHealths, g.Health[e.Fighter])
		} else if e.Kind <= SetShared {
			g.savedCells = append(g.savedCells, *g.cellSetBy(e))
		}
	}
}

func (g *graph) restore(effects []Effect) {
	healths, cells := g.savedHealths, g.savedCells
	if g.ending, g.foe = g.savedEnding, g.savedFoe; g.phase == ordering {
		copy(g.ranks, g.savedRanks)
	}
	for i := range effects {
		if e := &effects[i]; e.Kind <= Drop {
			stood := g.Health[e.Fighter].Standing
			if g.Health[e.Fighter] = healths[0]; stood != healths[0].Standing || g.Hiding || e.Kind == Join {
				g.list(g.Fighters[e.Fighter].Side)
			}
			healths = healths[1:]
		} else if e.Kind <= SetShared {
			*g.cellSetBy(e), cells = cells[0], cells[1:]
		}
	}
}
