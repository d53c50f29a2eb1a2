package engine

// Shortcut is what the scheduler may do for a fighter in place of running its hooks.
type Shortcut struct {
	Targeting Targeting   // what choose_foe comes to, if it is one of the usual ways
	Runs      [Hooks]bool // false for a hook that would do nothing
	// Sides is 0 unless initiative comes to one die of so many, and a Bonus.
	Sides, Bonus int32
	// Calm is by hook: some marks with which it would do nothing, if there are such.
	Calm *[Hooks][]Mark
}

// Mark is a value in one of a fighter's cells.
type Mark struct {
	Cell  int32
	Value uint64
}

// seat is all that most steps need to know of a fighter, in one place.
type seat struct {
	Shortcut
	side, kind int32
	actions    uint8
	stream     uint64 // what it adds to a round's dice
}

func seatOf(f *Fighter, has [Hooks]bool) seat {
	shortcut := Shortcut{Targeting: f.Targeting, Runs: has, Calm: &neverCalm}
	return seat{Shortcut: shortcut, side: f.Side, kind: f.Kind, actions: uint8(len(f.Plan)), stream: streamOf(f)}
}

var neverCalm [Hooks][]Mark

// SetShortcut is for a Runner to call when it is refreshed.
func (s *State) SetShortcut(f int, shortcut Shortcut) { s.seats[f].Shortcut = shortcut }

// isStirred reports that a hook which Runs may do something, with the marks that a fighter has now.
func (s *State) isStirred(f int32, hook Hook) bool {
	calm := s.seats[f].Calm[hook]
	for _, mark := range calm {
		if s.Cells[int(f)*s.Stride+int(mark.Cell)] != mark.Value {
			return true
		}
	}
	return len(calm) == 0
}
